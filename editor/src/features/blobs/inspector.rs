//! The inspector's sections for blobs, and for a blob level.

use std::f64::consts::PI;

use egui::{Response, RichText, Ui};
use jumpline_game::Blobs as BlobState;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Level, ResolvedObject};
use jumpline_physics::blobs::{Blob, Outlook};

use super::object;
use crate::workspace::Workspace;
use crate::{theme, widgets};

pub(super) fn show_blobs(ui: &mut Ui, workspace: &mut Workspace) {
    let Some((level, count)) = workspace
        .tab()
        .map(|tab| (tab.level().clone(), tab.selection.len()))
    else {
        return;
    };
    let blobs: Vec<_> = object::selected(workspace)
        .filter_map(|blob| level.object(blob.key))
        .collect();
    if blobs.is_empty() || blobs.len() != count {
        return;
    }
    let density = workspace
        .stage()
        .map_or(1.0, |stage| stage.settings().blobs.blob_density.get());
    let mut fields = Fields {
        workspace,
        level: &level,
        blobs: &blobs,
    };
    widgets::section(ui, "Blob", |ui| {
        if let [blob] = blobs[..] {
            let mut is_player = object::is_player(blob);
            if widgets::field(ui, "Player", |ui| ui.checkbox(&mut is_player, "")).changed() {
                object::choose_player(fields.workspace, is_player.then_some(blob.key));
            }
        }
        if let Some((field, radius)) =
            fields.number(ui, "Radius", 0.5..=100_000.0, "px", object::radius)
        {
            fields.adjust(&field, "Resize blob", |blob, level| {
                object::resizing(blob, level, radius)
            });
        }
        for (axis, label) in ["Speed across", "Speed down"].into_iter().enumerate() {
            let range = -Blob::MAX_SPEED..=Blob::MAX_SPEED;
            if let Some((field, speed)) = fields.number(ui, label, range, "px/s", |blob| {
                object::velocity(blob)[axis]
            }) {
                fields.adjust(&field, "Set velocity", |blob, level| {
                    object::steering(blob, level, axis, speed)
                });
            }
        }
        let mass: f64 = blobs
            .iter()
            .map(|blob| PI * object::radius(blob).powi(2) * density)
            .sum();
        reading(ui, "Mass", format!("{mass:.0}"));
    });
}

/// Fields that show what the selected blobs share, and change them all.
struct Fields<'a> {
    workspace: &'a mut Workspace,
    level: &'a Level,
    blobs: &'a [&'a ResolvedObject],
}

impl Fields<'_> {
    /// Gives the field and its value when it is changed.
    fn number(
        &self,
        ui: &mut Ui,
        label: &str,
        range: std::ops::RangeInclusive<f64>,
        unit: &str,
        read: impl Fn(&ResolvedObject) -> f64,
    ) -> Option<(Response, f64)> {
        let mut value = read(self.blobs.first()?);
        let is_mixed = self.blobs.iter().any(|blob| read(blob) != value);
        let field = widgets::field(ui, label, |ui| {
            widgets::mixed_number(ui, &mut value, is_mixed, range, unit)
        });
        field.changed().then_some((field, value))
    }

    fn adjust(
        &mut self,
        field: &Response,
        label: &str,
        edits: impl Fn(&ResolvedObject, &Level) -> MapEdit,
    ) {
        self.workspace.adjust_map(
            field,
            label,
            self.blobs.iter().map(|blob| edits(blob, self.level)),
        );
    }
}

pub(super) fn show_level(ui: &mut Ui, workspace: &mut Workspace, start: &BlobState) {
    widgets::section(ui, "Blobs", |ui| {
        let blobs = start.swarm().blobs();
        reading(ui, "Count", blobs.len().to_string());
        if let Some((player, outlook)) = start.player().zip(start.outlook()) {
            let largest = blobs.iter().map(Blob::mass).max().unwrap_or_default();
            for (label, mass) in [
                ("Player's mass", player.mass()),
                ("Edible mass", outlook.edible),
                ("Largest mass", largest),
            ] {
                reading(ui, label, format!("{:.0}", mass.get()));
            }
            let (verdict, color) = match outlook {
                Outlook {
                    next_larger: None, ..
                } => ("The player is already the largest.", theme::WARNING),
                Outlook {
                    can_become_largest: true,
                    ..
                } => ("There is enough mass to win.", theme::GOOD),
                _ => ("There is not enough mass to win.", theme::WARNING),
            };
            ui.label(RichText::new(verdict).color(color));
        }
        if ui.button("Scatter blobs…").clicked() {
            workspace.invoke("Scatter Blobs");
        }
    });
}

fn reading(ui: &mut Ui, label: &str, text: String) {
    widgets::field(ui, label, |ui| ui.label(text));
}
