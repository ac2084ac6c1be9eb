//! Image layers that repeat and scroll slowly, placed so that the game's camera sees them.

use std::path::PathBuf;

use jumpline_level::document::{Color, reference};
use jumpline_level::edit::{LayerFields, MapEdit, MapFields, NewLayer};
use jumpline_level::files::stem_of;
use jumpline_level::level::Image;

use super::is_backdrop;
use crate::ids::PanelId;
use crate::workspace::{Tab, Workspace};

const FARTHEST: f64 = 0.2;
/// Each nearer backdrop is half as far from this speed as the one behind it.
const NEAREST: f64 = 0.8;
/// How far down the view the top of a tall silhouette goes, which would otherwise hide the sky.
const HORIZON: f64 = 0.4;

/// The colour at the top of a picture that nothing shows through.
fn sky_of(image: &Image) -> Option<Color> {
    let pixels = image
        .pixels()
        .filter(|it| it.pixels().all(|pixel| pixel[3] == u8::MAX))?;
    Some(Color::from_rgba(pixels.get_pixel_checked(0, 0)?.0))
}

/// Adds the game's own `images` as one step, each in front of the backdrops that are there.
pub(in crate::features::tiles) fn add(workspace: &mut Workspace, images: &[PathBuf]) {
    let Some(files) = workspace.level().map(|level| level.files().clone()) else {
        return;
    };
    let images = images.iter().map(|path| Image::load(&files, path));
    let mut images = Vec::from_iter(images.map(|image| (sky_of(&image), image)));
    images.sort_by_key(|(sky, _)| sky.is_none());
    let mut added = None;
    workspace.commit();
    for (sky, image) in images {
        let edits = workspace.tab().map(|tab| adding(tab, &image, sky));
        let created = workspace.extend_map("Add Backdrop", edits.unwrap_or_default());
        added = created.and_then(|it| it.layers.first().copied()).or(added);
    }
    workspace.commit();
    if let Some((key, tab)) = added.zip(workspace.tab_mut()) {
        tab.select_layer(key);
        workspace.layout.reveal(PanelId::INSPECTOR);
    }
}

fn adding(tab: &Tab, image: &Image, sky: Option<Color>) -> Vec<MapEdit> {
    let (level, map) = (tab.level(), tab.level().map());
    let behind = Vec::from_iter(map.layers().iter().take_while(|layer| is_backdrop(layer)));
    let speed = match behind.last().filter(|_| sky.is_none()) {
        Some(last) => last.parallax[0].min(NEAREST).midpoint(NEAREST),
        None if sky.is_none() => FARTHEST.midpoint(NEAREST),
        None => FARTHEST,
    };
    let speed = (speed * 100.0).round() / 100.0;
    // It is placed for the lowest view, and from there can only sink as the camera climbs.
    let view = tab.game_view_at([0.0, level.bounds().max[1]]);
    let (height, climb) = (
        f64::from(image.size()[1]),
        level.bounds().height() - view.height(),
    );
    let rise = match sky {
        // A sky sinks no further than its picture reaches.
        Some(_) if climb > 0.0 => {
            (((height - view.height()) / climb * 100.0).floor() / 100.0).clamp(0.0, speed)
        }
        _ => speed,
    };
    let mut others = level
        .layers()
        .iter()
        .filter_map(|layer| layer.image.as_ref());
    let is_of_a_set = others.any(|other| other.size()[1] == image.size()[1]);
    let top = match sky.is_none() && !is_of_a_set && height > view.height() {
        true => view.min[1] + HORIZON * view.height(),
        false => view.max[1] - height,
    };
    let drift = (1.0 - rise) * (view.center()[1] - map.header().parallax_origin[1]);
    let layer = MapEdit::AddLayer {
        kind: NewLayer::Image,
        parent: None,
        index: Some(behind.len()),
        fields: LayerFields {
            name: Some(map.unused_layer_name(&stem_of(image.path()))),
            image: Some(reference(level.path(), image.path())),
            repeat: Some([true, false]),
            parallax: Some([speed, rise]),
            offset: Some([0.0, (top - drift).ceil() + 0.0]),
            ..LayerFields::default()
        },
    };
    // The sky goes on above its picture.
    let fields = sky.map(|sky| MapFields {
        background: Some(Some(sky)),
        ..MapFields::default()
    });
    [layer]
        .into_iter()
        .chain(fields.map(|fields| MapEdit::SetMap { fields }))
        .collect()
}
