//! The inspector's sections for blobs, and for a blob level.

use std::f64::consts::PI;

use egui::{RichText, Ui};
use jumpline_game::Blobs as BlobState;
use jumpline_level::vocabulary::PLAYER;
use jumpline_physics::blobs::Blob;

use super::object;
use crate::ids::ActionId;
use crate::widgets::inputs::{Shared, labelled, number};
use crate::workspace::Workspace;
use crate::{theme, widgets};

pub(super) fn show_blobs(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let (level, count) = (tab.level().clone(), tab.selection.len());
    let blobs: Vec<_> = object::selected(workspace)
        .filter_map(|blob| level.object(blob.key))
        .collect();
    if blobs.is_empty() || blobs.len() != count {
        return;
    }
    let density = workspace
        .stage()
        .map_or(1.0, |stage| stage.settings().blobs.blob_density.get());
    widgets::section(ui, "Blob", |ui| {
        if let [blob] = blobs[..] {
            let mut is_player = object::is_player(blob);
            if widgets::field(ui, PLAYER.label, |ui| ui.checkbox(&mut is_player, "")).changed() {
                object::choose_player(workspace, is_player.then_some(blob.key));
            }
        }
        let radii = Shared::of(blobs.iter().map(|blob| object::radius(blob)));
        let field = labelled(ui, "Radius", |ui| number(ui, radii, 0.5..=100_000.0, "px"));
        if let Some((widget, radius)) = field.get() {
            let edits = blobs
                .iter()
                .map(|blob| object::resizing(blob, &level, radius));
            workspace.adjust_map(&widget, "Resize blob", edits);
        }
        let mass: f64 = blobs
            .iter()
            .map(|blob| PI * object::radius(blob).powi(2) * density)
            .sum();
        reading(ui, "Mass", format!("{mass:.0}"));
    });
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
            let (verdict, color) = match (outlook.next_larger, outlook.can_become_largest) {
                (None, _) => ("The player is already the largest.", theme::WARNING),
                (_, true) => ("There is enough mass to win.", theme::GOOD),
                (_, false) => ("There is not enough mass to win.", theme::WARNING),
            };
            ui.label(RichText::new(verdict).color(color));
        }
        if ui.button("Scatter blobs…").clicked() {
            workspace.invoke(ActionId::SCATTER_BLOBS);
        }
    });
}

fn reading(ui: &mut Ui, label: &str, text: String) {
    widgets::field(ui, label, |ui| ui.label(text));
}
