//! The art of the rooms around the current one, dimmed.

use std::path::PathBuf;

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Pos2, Rect, pos2};
use jumpline_game::draw::Moment;
use jumpline_game::view::LevelView;
use jumpline_level::level::Level;
use jumpline_level::world::Room;
use rustc_hash::FxHashMap;

use super::thumbnails::{self, Thumbnails};
use crate::canvas::Canvas;
use crate::ids::ToolId;
use crate::theme;
use crate::workspace::{Tab, Workspace};

/// With tiles of fewer pixels than this on the screen, one picture is far cheaper than its tiles.
const SMALLEST_DRAWN_TILE: f64 = 14.0;
/// So few rooms can be drawn tile by tile until their pictures are ready.
const FEW_ROOMS: usize = 12;

#[derive(Default)]
pub(super) struct RoomArt {
    pub thumbnails: Thumbnails,
    /// For the rooms that are drawn tile by tile, which share its textures.
    near: LevelView,
    /// For rooms too large for one picture. A view remembers one level's far-off tiles.
    large: FxHashMap<PathBuf, LevelView>,
}

/// How a room is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Near,
    Large,
    Thumbnail,
}

impl Way {
    /// `scale` is in pixels of the screen to one of the map.
    fn of(level: &Level, scale: f64) -> Self {
        if level.tile_size()[1] * scale >= SMALLEST_DRAWN_TILE {
            Self::Near
        } else if thumbnails::fits(level, scale) {
            Self::Thumbnail
        } else {
            Self::Large
        }
    }
}

impl RoomArt {
    pub fn draw(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(tab) = workspace.tab() else { return };
        let density = canvas.painter.pixels_per_point();
        let (rooms, scale) = (
            tab.rooms_in(canvas.visible()),
            canvas.camera.zoom * f64::from(density),
        );
        let readable = || (rooms.iter()).filter_map(|&room| Some((room, room.level.as_ref()?)));

        // The current room has one too, for the moment when it is left.
        let is_edited = |room: &Room| room.id == tab.room_id() && workspace.in_gesture();
        let small = readable().filter(|(_, level)| Way::of(level, scale) == Way::Thumbnail);
        let small = small.map(|(room, level)| (level, is_edited(room)));
        self.thumbnails.follow(canvas.painter.ctx(), small, scale);

        let (dimming, mut veils) = (dimming(workspace, tab, canvas), Mesh::default());
        let mut earlier = std::mem::take(&mut self.large);
        for (room, level) in readable().filter(|(room, _)| room.id != tab.room_id()) {
            let rect = canvas.screen_rect(tab.on_canvas(room.bounds));
            let rect = rect.round_to_pixels(density);
            let view = match (Way::of(level, scale), self.thumbnails.get(level)) {
                (Way::Large, _) => {
                    let view = earlier.remove(&room.path).unwrap_or_default();
                    self.large.entry(room.path.clone()).or_insert(view)
                }
                (Way::Thumbnail, Some(picture)) => {
                    let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                    let tint = Color32::from_gray((255.0 * (1.0 - dimming)) as u8);
                    canvas.painter.image(picture, rect, all, tint);
                    continue;
                }
                (Way::Thumbnail, None) if rooms.len() > FEW_ROOMS => {
                    veils.add_colored_rect(rect, theme::BACKDROP);
                    continue;
                }
                _ => &mut self.near,
            };
            let mut own = Canvas {
                view,
                ..canvas.shifted(tab.offset_of(room.id))
            };
            own.paint_level(rect, level, &Moment::default().without_parallax());
            let veil = Color32::from_black_alpha((255.0 * dimming) as u8);
            veils.add_colored_rect(rect.intersect(canvas.rect), veil);
        }
        canvas.painter.add(veils);
    }
}

/// How much of their light the other rooms lose. From afar, it is the whole that is looked at.
fn dimming(workspace: &Workspace, tab: &Tab, canvas: &Canvas<'_>) -> f32 {
    if workspace.tool() == ToolId::ROOMS {
        return 0.15;
    }
    let share = (canvas.screen_rect(tab.bounds()).size() / canvas.rect.size()).max_elem();
    egui::remap_clamp(share, 0.2..=0.5, 0.25..=0.5)
}
