//! A field for each row of the property table that applies to what is inspected.

use egui::Ui;
use jumpline_level::document::Value;
use jumpline_level::edit::{ObjectRef, Owner};
use jumpline_level::level::{Level, ResolvedObject};
use jumpline_level::vocabulary::{
    self, ACTIVE_TILE, ART_FACES, Definition, JUMPLINE, LOOP, ONE_WAY, PATH, PLAYER, PROPERTIES,
    ROLE, SPEED, SPRING_SPEED, Takes,
};

use super::browse::Browse;
use super::properties;
use crate::ids::ActionId;
use crate::object_edits::{can_move, is_platform, path_of};
use crate::widgets;
use crate::widgets::inputs::Shared;
use crate::widgets::parts::{Provenance, Thing};
use crate::workspace::{Subject, Tab, Workspace};

/// The rows that have a field for `subject`, made here or by hand.
pub(super) fn definitions(tab: &Tab, subject: Subject) -> Vec<&'static Definition> {
    let applies = |definition: &&Definition| match subject {
        // The editor adds the mark by itself.
        Subject::Map if **definition == JUMPLINE => {
            JUMPLINE.get(tab.level().map().properties()).is_some()
        }
        Subject::Map => definition.is_on(&[vocabulary::Owner::Map]),
        Subject::Layer(_) => definition.is_on(&[vocabulary::Owner::Layer]),
        Subject::Objects => tab
            .selected()
            .all(|object| suits(definition, tab.level(), object)),
    };
    let plain = PROPERTIES.iter().copied().filter(|it| it.part.is_none());
    plain.filter(applies).collect()
}

fn suits(definition: &Definition, level: &Level, object: &ResolvedObject) -> bool {
    use vocabulary::Owner::{Is, Mover, Thing};
    if definition.is_on(&[Mover]) && can_move(object) && path_of(level, object).is_some() {
        return true;
    }
    definition.is_on(&[Thing, Is(object.role)])
        && (*definition != ONE_WAY || is_platform(object))
        && (![&ACTIVE_TILE, &ART_FACES].contains(&definition) || object.tile.is_some())
}

/// Whether its field does more than set the property, and so is made elsewhere.
fn is_made_by_hand(definition: &Definition, subject: Subject) -> bool {
    match subject {
        Subject::Map => false,
        Subject::Layer(_) => *definition == ROLE,
        Subject::Objects => [&ONE_WAY, &PATH, &PLAYER].contains(&definition),
    }
}

pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    subject: Subject,
    browse: &mut Option<Browse>,
) {
    let Some(tab) = workspace.tab() else { return };
    let level = tab.level().clone();
    let holders = properties::holders(&level, tab, subject);
    let owners = Vec::from_iter(holders.iter().map(|(owner, _)| owner.clone()));
    let things = properties::things(&level, tab, subject);
    for definition in definitions(tab, subject) {
        if is_made_by_hand(definition, subject) {
            continue;
        }
        let in_force = |(owner, thing): (&Owner, &Thing<'_>)| {
            let own = thing.value(definition).cloned();
            own.or_else(|| default(definition, workspace, owner))
        };
        let shared = Shared::of(owners.iter().zip(&things).map(in_force));
        let path = shared.first.clone().unwrap_or(Value::File(String::new()));
        let provenance = Provenance::of(&things, definition);
        match widgets::property_field(ui, &level, definition, &shared, &provenance).get() {
            Some((widget, Some(value))) => {
                properties::set(workspace, &widget, &owners, &definition.with(value))
            }
            Some((widget, None)) => {
                properties::unset(workspace, &widget, &owners, definition.name);
            }
            None => {}
        }
        if *definition == vocabulary::MUSIC {
            widgets::field(ui, "", |ui| {
                widgets::action_button(ui, workspace, ActionId::CHOOSE_LEVEL_MUSIC);
                widgets::action_button(ui, workspace, ActionId::PLAY_LEVEL_MUSIC)
            });
        } else if definition.takes == Takes::File {
            let label = format!("Choose {}…", definition.label.to_lowercase());
            if widgets::field(ui, "", |ui| ui.button(label)).clicked() {
                *browse = Browse::new(workspace, &owners, definition.with(path));
            }
        }
    }
}

/// What the game uses when the property is not set, where that depends on the level.
fn default(definition: &Definition, workspace: &Workspace, owner: &Owner) -> Option<Value> {
    let travel = || match owner {
        Owner::Object(ObjectRef::Key(key)) => {
            let level = workspace.level()?;
            level.travel(level.object(*key)?)
        }
        _ => None,
    };
    if *definition == SPEED {
        Some(travel()?.speed.into())
    } else if *definition == LOOP {
        Some(travel()?.looped.into())
    } else if *definition == SPRING_SPEED {
        Some(
            workspace
                .stage()?
                .settings()
                .movement
                .spring_speed
                .speed()
                .into(),
        )
    } else {
        None
    }
}
