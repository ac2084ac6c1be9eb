//! Making platforms one-way, and solid again.

use jumpline_level::document::ObjectKey;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{ResolvedObject, Role};
use jumpline_level::vocabulary::{ONE_WAY, ROLE};

use crate::workspace::{Tab, Workspace};

pub(crate) fn is_platform(object: &ResolvedObject) -> bool {
    matches!(object.role, Role::Solid | Role::OneWay)
}

/// Whether the selection has platforms, and all of them are one-way.
pub(crate) fn is_one_way(tab: &Tab) -> bool {
    let mut platforms = tab
        .selected()
        .filter(|object| is_platform(object))
        .peekable();
    platforms.peek().is_some() && platforms.all(|object| object.role == Role::OneWay)
}

/// Makes every selected platform one-way, or solid, as one step.
pub(crate) fn set_one_way(workspace: &mut Workspace, one_way: bool) {
    let (wanted, label) = if one_way {
        (Role::OneWay, "Make one-way")
    } else {
        (Role::Solid, "Make solid")
    };
    // A template, a rule or a `role` can outrank the plainest way to say it, so each stronger
    // way is tried only on those that are still wrong.
    let ways: [&dyn Fn(ObjectKey) -> MapEdit; 3] = [
        &|key| MapEdit::property(key, &ONE_WAY, one_way.then_some(true)),
        &|key| MapEdit::property(key, &ONE_WAY, Some(one_way)),
        &|key| MapEdit::property(key, &ROLE, Some(wanted.name())),
    ];
    let selected = workspace.tab().into_iter().flat_map(Tab::selected);
    let mut wrong: Vec<_> = selected
        .filter(|object| is_platform(object))
        .map(|object| object.key)
        .collect();
    workspace.commit();
    for way in ways {
        wrong.retain(|&key| {
            workspace
                .level()
                .and_then(|level| level.object(key))
                .is_some_and(|object| object.role != wanted)
        });
        workspace.extend_map(label, wrong.iter().copied().map(way));
    }
    workspace.commit();
}
