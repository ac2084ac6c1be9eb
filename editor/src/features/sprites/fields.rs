//! The fields of the chosen animation, and those of the whole sprite.

use egui::Ui;
use jumpline_level::document::Property;
use jumpline_level::edit::{FrameSheet, TilesetEdit};
use jumpline_level::level::{REPEATS, Tile};
use jumpline_level::vocabulary::ART_FACES;

use super::art::{Animation, USUAL_MILLIS};
use super::hit_box::{HitBox, SIDES};
use super::shown::{Draft, Shown, SpriteWindow};
use super::states::Cast;
use crate::widgets::inputs::{self, Shared, labelled};
use crate::widgets::{self};
use crate::workspace::Workspace;

pub(super) fn show(
    ui: &mut Ui,
    window: &mut SpriteWindow,
    workspace: &mut Workspace,
    shown: &Shown<'_>,
) {
    if let Some(holder) = &shown.animation {
        widgets::section(ui, "Animation", |ui| {
            ui.push_id(holder.id(), |ui| {
                animation(ui, window, workspace, shown, holder)
            });
        });
    }
    widgets::section(ui, "Art", |ui| {
        facing(ui, workspace, shown);
        cut(ui, window, shown);
    });
    if !shown.sprite.repeats() {
        widgets::section(ui, "Hit box", |ui| hit_box(ui, window, shown));
    }
}

fn animation(
    ui: &mut Ui,
    window: &mut SpriteWindow,
    workspace: &mut Workspace,
    shown: &Shown<'_>,
    holder: &Tile,
) {
    let (animation, tile) = (Animation::of(holder), holder.id());
    let name = labelled(ui, "Name", |ui| {
        inputs::text(ui, "name", (*animation.name).into())
    });
    if let Some((widget, name)) = name.get() {
        let class = name.trim().to_owned();
        // A name that is typed letter by letter must not take another's on the way.
        if !class.is_empty()
            && shown
                .sprite
                .animation(&class)
                .is_none_or(|it| it.id() == tile)
        {
            window.chosen = Some(tile);
            workspace.adjust(
                &widget,
                "Rename an animation",
                shown.edits([TilesetEdit::SetTileClass { tile, class }]),
            );
        }
    }
    let unused =
        "The game shows only animations that are named after a state. Pick one in the list.";
    widgets::note(
        ui,
        shown
            .cast
            .state(&animation.name)
            .map_or(unused, |it| it.help),
    );
    let millis = match holder.duration() {
        0 => f64::from(USUAL_MILLIS),
        all => all as f64 / animation.frames.len() as f64,
    };
    let rate = (10_000.0 / millis).round() / 10.0;
    let rate = labelled(ui, "Rate", |ui| {
        inputs::number(ui, rate.into(), 0.5..=60.0, "fps")
    });
    if let Some((widget, rate)) = rate.get() {
        let frames = animation
            .frames
            .iter()
            .map(|(id, _)| (*id, (1000.0 / rate).round() as u32));
        let frames = frames.collect();
        workspace.adjust(
            &widget,
            "Set an animation's rate",
            shown.edits([TilesetEdit::SetTileAnimation { tile, frames }]),
        );
    }
    if let Some(tag) = &animation.tag {
        widgets::note(
            ui,
            &format!(
                "It follows the tag {tag}, whose frames and times come back when they are changed in Aseprite."
            ),
        );
    }
    if ui.button("Delete Animation").clicked() {
        workspace.edit("Delete an animation", shown.edits(animation.removal(tile)));
    }
}

fn facing(ui: &mut Ui, workspace: &mut Workspace, shown: &Shown<'_>) {
    let mut set = |label: &str, property: Property| {
        workspace.edit(
            label,
            shown.edits([TilesetEdit::SetTileProperty {
                tile: None,
                property,
            }]),
        );
    };
    let faces_left = shown.sprite.faces_left() == Some(true);
    widgets::field(ui, "Faces", |ui| {
        for (label, is_chosen) in [("Left", faces_left), ("Right", !faces_left)] {
            let button = ui
                .selectable_label(is_chosen, label)
                .accessible_name(format!("Faces {label}"));
            if button.clicked() && !is_chosen {
                set(
                    "Say which way the art faces",
                    ART_FACES.with(label.to_lowercase()),
                );
            }
        }
        ui.response()
    });
    if shown.cast != Cast::Player {
        let repeats = labelled(ui, "Repeats", |ui| {
            inputs::flag(ui, shown.sprite.repeats().into())
        });
        if let Some((_, repeats)) = repeats.get() {
            set(
                "Set whether a sprite repeats",
                Property::new(REPEATS, repeats),
            );
        }
        if shown.sprite.repeats() {
            widgets::note(ui, "The frame fills each thing's box, as tiles would.");
        }
    }
}

/// How the sheet that has the chosen animation is cut.
fn cut(ui: &mut Ui, window: &mut SpriteWindow, shown: &Shown<'_>) {
    let Some(art) = shown.art else { return };
    let first = shown.animation.as_ref().and_then(|it| it.frames().first());
    let index = first.and_then(|it| art.sheet_with(it.tile)).unwrap_or(0);
    let mut sheet: FrameSheet = match &window.draft {
        Some(Draft::Cut(drafted, sheet)) if *drafted == index => sheet.clone(),
        _ => art.sheets[index].clone(),
    };
    let (before, longest) = (
        sheet.clone(),
        sheet.image_size[0].max(sheet.image_size[1]).into(),
    );
    let shared = |sides: [u32; 2]| sides.map(|side| Shared::from(f64::from(side)));
    let size = labelled(ui, "Frame size", |ui| {
        inputs::pair(
            ui,
            ["Frame width", "Frame height"],
            shared(sheet.frame_size),
            1.0..=longest,
            "",
        )
    });
    if let Some((axis, side)) = size.value {
        sheet.frame_size[axis] = (side.round() as u32).min(sheet.image_size[axis]);
    }
    if art.sheets.len() == 1 {
        let gaps = labelled(ui, "Margin, gap", |ui| {
            inputs::pair(
                ui,
                ["Margin", "Gap between frames"],
                shared([sheet.margin, sheet.spacing]),
                0.0..=256.0,
                "",
            )
        });
        if let Some((which, gap)) = gaps.value {
            *[&mut sheet.margin, &mut sheet.spacing][which] = gap.round() as u32;
        }
    }
    if sheet != before {
        window.draft = Some(Draft::Cut(index, sheet));
    }
}

fn hit_box(ui: &mut Ui, window: &mut SpriteWindow, shown: &Shown<'_>) {
    let mut now = shown.hit_box;
    let size = labelled(ui, "Size", |ui| {
        inputs::pair(
            ui,
            ["Hit box width", "Hit box height"],
            now.size.map(Shared::from),
            SIDES,
            "",
        )
    });
    if let Some((axis, side)) = size.value {
        now.size[axis] = side.round();
    }
    let origin = labelled(ui, "Origin at", |ui| {
        inputs::pair(
            ui,
            ["Origin X", "Origin Y"],
            now.origin.map(Shared::from),
            -4096.0..=4096.0,
            "",
        )
    });
    if let Some((axis, at)) = origin.value {
        now.origin[axis] = at.round() + 0.0;
    }
    if ui
        .button("Fit to Pixels")
        .on_hover_text("Fit the box to the opaque pixels of this animation")
        .clicked()
    {
        let animation = shown
            .animation
            .clone()
            .or_else(|| shown.sprite.resting_tile());
        now = animation
            .and_then(|it| HitBox::around(&it, &window.owner, shown.level))
            .unwrap_or(now);
    }
    if now != shown.hit_box {
        window.draft = Some(Draft::HitBox(now));
    }
    let has_own = |key| shown.level.map().properties().get(key).is_some();
    widgets::note(
        ui,
        match shown.cast {
            Cast::Player if has_own("player_width") || has_own("player_height") => {
                "This level has a size of its own for the player, which wins over the game's."
            }
            Cast::Player => "This is what collides, in every level.",
            _ => {
                "This is the size of new things of the kind. Those that have it change with it, in every level."
            }
        },
    );
}
