//! The fields that an object has because of its role.

use egui::{Button, Ui};
use jumpline_level::document::{HAlign, Shape, Text, Value};
use jumpline_level::level::{ResolvedObject, Role};
use jumpline_level::vocabulary::{ONE_WAY, PATH};
use jumpline_physics::TICKS_PER_SECOND;

use super::inspected::Inspected;
use super::{Browse, Focus, described, properties};
use crate::ids::ActionId;
use crate::object_edits::{can_move, is_platform, path_of, set_one_way};
use crate::theme::Icon;
use crate::widgets::inputs::{self, Changed, labelled};
use crate::widgets::{self};
use crate::workspace::{Subject, Workspace};

pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    inspected: &Inspected<'_>,
    browse: &mut Option<Browse>,
) {
    if inspected.all(|object| text_of(object).is_some()) && !inspected.all(can_move) {
        if inspected.focus == Some(Focus::SignText) {
            widgets::unfold(ui, "Sign");
        }
        widgets::section(ui, "Sign", |ui| sign(ui, workspace, inspected));
    }
    widgets::section(ui, "Behaviour", |ui| {
        if inspected.all(is_platform) {
            let shared = inspected.shared(|object| object.role == Role::OneWay);
            let field = labelled(ui, ONE_WAY.label, |ui| inputs::flag(ui, shared));
            field.widget.on_hover_text(ONE_WAY.help);
            if let Some(one_way) = field.value {
                set_one_way(workspace, one_way);
            }
        }
        if inspected.all(can_move) {
            path(ui, workspace, inspected);
        }
        described::show(ui, workspace, Subject::Objects, browse);
        if let [only] = inspected.objects[..]
            && let Some(trip) = trip(workspace, only)
        {
            widgets::field(ui, "Takes", |ui| ui.label(trip));
        }
    });
}

#[derive(Clone, Copy)]
enum PathChoice {
    None,
    New,
    Existing(u32),
}

fn path(ui: &mut Ui, workspace: &mut Workspace, inspected: &Inspected<'_>) {
    if inspected.all(|object| object.property(PATH.name).is_none())
        && inspected.level.objects_with(Role::Path).next().is_none()
    {
        let add = Button::new(format!("{}  Add a path", Icon::Spline.unicode()));
        if widgets::field(ui, PATH.label, |ui| {
            ui.add(add).accessible_name("Add a path")
        })
        .clicked()
        {
            workspace.invoke(ActionId::ADD_PATH);
        }
        return;
    }
    let name = |path: &ResolvedObject| {
        if path.name.is_empty() {
            format!("Path {}", path.id)
        } else {
            path.name.clone()
        }
    };
    let shared = inspected.shared(|object| object.property(PATH.name));
    let current = match inspected
        .objects
        .first()
        .and_then(|first| path_of(inspected.level, first))
    {
        _ if shared.mixed => "Mixed".to_owned(),
        Some(path) => name(path),
        None if shared.first.is_some() => "Missing".to_owned(),
        None => "None".to_owned(),
    };
    let existing = inspected
        .level
        .objects_with(Role::Path)
        .map(|path| (PathChoice::Existing(path.id), name(path)));
    let options = [
        (PathChoice::None, "None".to_owned()),
        (PathChoice::New, "New path".to_owned()),
    ]
    .into_iter()
    .chain(existing);
    let chosen = labelled(ui, PATH.label, |ui| {
        inputs::choice(ui, PATH.name, &current, options)
    });
    match chosen.value {
        Some(PathChoice::None) => workspace.invoke(ActionId::REMOVE_PATH),
        Some(PathChoice::New) => workspace.invoke(ActionId::ADD_PATH),
        Some(PathChoice::Existing(id)) => {
            let movers = Vec::from_iter(inspected.objects.iter().map(|it| it.key.into()));
            properties::set(
                workspace,
                &chosen.widget,
                &movers,
                &PATH.with(Value::Object(id)),
            );
        }
        None => {}
    }
}

/// How long a mover takes over its path.
fn trip(workspace: &Workspace, mover: &ResolvedObject) -> Option<String> {
    let stage = workspace.stage()?;
    let (.., motion) = stage.movers().find(|(key, ..)| *key == mover.key)?;
    let travel = stage.level().travel(mover).filter(|it| it.speed > 0.0)?;
    let seconds = f64::from(motion.period()) / f64::from(TICKS_PER_SECOND);
    Some(match travel.looped {
        true => format!("{seconds:.2} s a lap"),
        false => format!("{:.2} s each way", seconds / 2.0),
    })
}

pub(super) fn has_only_signs(workspace: &Workspace) -> bool {
    let tab = workspace.tab().filter(|tab| !tab.selection.is_empty());
    tab.is_some_and(|tab| tab.selected().all(|object| text_of(object).is_some()))
}

fn text_of(object: &ResolvedObject) -> Option<&Text> {
    match &object.shape {
        Shape::Text(text) => Some(text),
        _ => None,
    }
}

fn sign(ui: &mut Ui, workspace: &mut Workspace, inspected: &Inspected<'_>) {
    let Some(first) = inspected.objects.first().copied().and_then(text_of) else {
        return;
    };
    let mut words = Changed::from(widgets::paragraph(ui, "words", &first.text));
    words.widget = words.widget.accessible_name("Sign text");
    if inspected.focus == Some(Focus::SignText) {
        widgets::start_typing(&words.widget, &first.text);
    }
    restyle(workspace, inspected, words, |text, words| {
        text.text.clone_from(words)
    });

    let shared = inspected.shared(|object| text_of(object).map_or(0.0, |text| text.pixel_size));
    let size = labelled(ui, "Text size", |ui| {
        inputs::number(ui, shared, 1.0..=512.0, "px")
    });
    restyle(workspace, inspected, size, |text, size| {
        text.pixel_size = size.round()
    });

    let color = labelled(ui, "Colour", |ui| inputs::color(ui, first.color));
    restyle(workspace, inspected, color, |text, &color| {
        text.color = color
    });

    let align = labelled(ui, "Align", |ui| alignment(ui, first.halign));
    restyle(workspace, inspected, align, |text, &align| {
        text.halign = align
    });

    let shared = inspected.shared(|object| text_of(object).is_some_and(|text| text.wrap));
    let wrap = labelled(ui, "Wrap", |ui| inputs::flag(ui, shared));
    restyle(workspace, inspected, wrap, |text, &wrap| text.wrap = wrap);
}

fn alignment(ui: &mut Ui, current: HAlign) -> Changed<HAlign> {
    let buttons = [
        (HAlign::Left, Icon::TextAlignStart, "Text left"),
        (HAlign::Center, Icon::TextAlignCenter, "Text centred"),
        (HAlign::Right, Icon::TextAlignEnd, "Text right"),
    ]
    .map(|(align, icon, label)| {
        (
            align,
            widgets::icon_toggle(ui, icon, label, align == current),
        )
    });
    let value = buttons
        .iter()
        .find(|(_, button)| button.clicked())
        .map(|&(align, _)| align);
    let [(_, widget), ..] = buttons;
    Changed { widget, value }
}

fn restyle<T>(
    workspace: &mut Workspace,
    inspected: &Inspected<'_>,
    field: Changed<T>,
    change: fn(&mut Text, &T),
) {
    inspected.set(workspace, "Edit sign", field, |fields, object, value| {
        fields.shape = text_of(object).cloned().map(|mut text| {
            change(&mut text, value);
            Shape::Text(Box::new(text))
        });
    });
}
