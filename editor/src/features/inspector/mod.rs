//! The inspector: typed fields for the selected objects, a layer or the map.

mod behaviour;
mod browse;
mod described;
mod ids;
mod inspected;
mod map;
mod object;
mod parts;
mod properties;
mod resize_map;

use egui::{Button, Context, Key, Modifiers, Popup, ScrollArea, Ui, vec2};
use jumpline_level::vocabulary::Definition;

use crate::ids::{ActionId, PanelId, ToolId};
use crate::registry::{Action, Dock, Feature, FeatureSet, Menu, Registrar};
use crate::widgets;
use crate::workspace::{Subject, Tab, Workspace};
use browse::Browse;
use resize_map::ResizeMap;

/// Each field reads every selected object in every frame, which more would slow.
const MOST_INSPECTED: usize = 5000;

/// A field that an action can give the keyboard to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Name,
    SignText,
}

#[derive(Default)]
pub(crate) struct Inspector {
    /// The field that takes the keyboard when it is next shown.
    focus: Option<Focus>,
    /// The name so far of a property that is being renamed, whose row must stay whatever it reads.
    new_name: Option<String>,
    /// The properties that the Parts section has shown in this frame.
    parts: Vec<&'static Definition>,
    resize: Option<ResizeMap>,
    browse: Option<Browse>,
}

impl Inspector {
    fn rename(&mut self, workspace: &mut Workspace) {
        if workspace.has_selection() {
            self.go_to(Focus::Name, workspace);
        } else if workspace.tool() == ToolId::ROOMS {
            workspace.invoke(ActionId::RENAME_ROOM);
        } else {
            workspace.invoke(ActionId::RENAME_LAYER);
        }
    }

    fn go_to(&mut self, field: Focus, workspace: &mut Workspace) {
        self.focus = Some(field);
        workspace.layout.reveal(PanelId::INSPECTOR);
        let reason = "the field must have the keyboard before the next key";
        workspace.ctx().request_discard(reason);
    }

    /// For a huge selection, offers the fields and waits to be asked.
    fn shows_fields(&self, workspace: &Workspace, ui: &mut Ui) -> bool {
        let count = workspace.tab().map_or(0, |tab| tab.selection.len());
        let asked = ui.make_persistent_id("asked");
        if count <= MOST_INSPECTED || ui.data(|data| data.get_temp(asked)) == Some(true) {
            return true;
        }
        let note =
            format!("{count} objects. The editor is slow while it shows the fields of so many.");
        widgets::note(ui, &note);
        if ui.button("Show Fields").clicked() || self.focus.is_some() {
            ui.data_mut(|data| data.insert_temp(asked, true));
            ui.ctx().request_repaint();
        }
        false
    }

    fn custom_properties(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        if let Subject::Layer(_) = subject {
            widgets::section(ui, "Behaviour", |ui| {
                described::show(ui, workspace, subject, &mut self.browse)
            });
            self.parts = parts::show(ui, workspace, subject);
        }
        let Some(tab) = workspace.tab().filter(|tab| tab.has_map()) else {
            return;
        };
        let level = tab.level().clone();
        let holders = properties::holders(&level, tab, subject);
        let mut described = described::definitions(tab, subject);
        described.append(&mut self.parts);
        self.new_name.take_if(|_| !Popup::is_any_open(ui.ctx()));
        let shown_elsewhere = |name: &str| {
            self.new_name.as_deref() != Some(name)
                && described
                    .iter()
                    .any(|it| it.name.eq_ignore_ascii_case(name))
        };
        let rows = properties::rows(&holders, shown_elsewhere);
        let owners: Vec<_> = holders.into_iter().map(|(owner, _)| owner).collect();
        let browse = properties::show(ui, workspace, &owners, rows, &mut self.new_name);
        self.browse = self.browse.take().or(browse);
    }
}

impl Feature for Inspector {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.shared_panel(PanelId::INSPECTOR, Dock::Right, panel);
        registry.action(
            Action::new(ActionId::RENAME, Self::rename)
                .menu(Menu::Edit, 40)
                .shortcut(Modifiers::NONE, Key::F2),
        );
        let write = |inspector: &mut Self, workspace: &mut Workspace| {
            inspector.go_to(Focus::SignText, workspace);
        };
        registry.actions([
            Action::new(ActionId::WRITE_ON_SIGN, write)
                .menu(Menu::Edit, 41)
                .enabled(|_, workspace| behaviour::has_only_signs(workspace)),
            Action::new(ActionId::LEVEL_PROPERTIES, |_, workspace| {
                show_subject(workspace, Subject::Map);
                workspace.layout.reveal(PanelId::INSPECTOR);
            })
            .menu(Menu::Level, 10),
            Action::new(ActionId::RESIZE_LEVEL, |inspector: &mut Self, _| {
                inspector.resize = Some(ResizeMap::default())
            })
            .menu(Menu::Level, 11),
        ]);
    }

    fn inspect(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        match subject {
            Subject::Objects => {
                self.parts = object::show(ui, workspace, self.focus.take(), &mut self.browse);
            }
            Subject::Map if workspace.tab().is_some_and(Tab::has_map) => {
                map::show(ui, workspace, &mut self.browse);
            }
            Subject::Map | Subject::Layer(_) => {}
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.resize.take_if(|resize| !resize.show(ctx, workspace));
        self.browse.take_if(|browse| !browse.show(ctx, workspace));
    }
}

fn panel(features: &mut FeatureSet, workspace: &mut Workspace, ui: &mut Ui) {
    subject_switch(ui, workspace);
    let Some(tab) = workspace.tab() else { return };
    let subject = tab.inspected();
    // Text that was being typed for one thing must never be handed to another.
    let identity = (
        tab.id(),
        tab.room_id(),
        subject,
        tab.selection.iter().next(),
        tab.selection.len(),
    );
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.push_id(identity, |ui| {
            if !features.get_mut::<Inspector>().shows_fields(workspace, ui) {
                return;
            }
            for feature in features.all_mut() {
                feature.inspect(workspace, subject, ui);
            }
            features
                .get_mut::<Inspector>()
                .custom_properties(workspace, subject, ui);
        });
    });
}

/// Three buttons that say what is shown, and lead from the selection up to its layer and the map.
fn subject_switch(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let layer = tab
        .selected()
        .next()
        .map(|object| object.layer)
        .or(tab.layer);
    let choices = [
        (
            "Selection",
            Some(Subject::Objects).filter(|_| !tab.selection.is_empty()),
        ),
        ("Layer", layer.map(Subject::Layer)),
        (tab.world().map_or("Level", |_| "Room"), Some(Subject::Map)),
    ];
    let current = tab.inspected();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2(((ui.available_width() - 4.0) / 3.0).floor(), 24.0);
        for (label, subject) in choices {
            let button = Button::new(label)
                .selected(subject == Some(current))
                .frame_when_inactive(true);
            let button = ui
                .add_enabled_ui(subject.is_some(), |ui| ui.add_sized(size, button))
                .inner;
            let clicked = button.accessible_name(format!("Inspect {label}")).clicked();
            if let Some(subject) = subject.filter(|_| clicked) {
                show_subject(workspace, subject);
            }
        }
    });
    ui.add_space(2.0);
}

fn show_subject(workspace: &mut Workspace, subject: Subject) {
    match (workspace.tab_mut(), subject) {
        (Some(tab), Subject::Layer(key)) => tab.select_layer(key),
        (Some(tab), Subject::Map) => tab.select_map(),
        _ => {}
    }
}
