//! Gets the art and text of the rooms that can be entered next ready, and lets go of the rest.

use std::collections::BTreeMap;

use egui::{Context, Painter};
use jumpline_level::level::{Image, Level};
use jumpline_level::world::RoomId;
use rustc_hash::FxHashSet;

use super::painter::{PreparedImage, Textures};
use crate::draw::{Label, needs_pixels, signs};
use crate::task::Task;
use crate::{Stage, State};

/// Small images are decoded and sent to the graphics card together, up to this many pixels a frame.
const PIXELS_PER_FRAME: u64 = 256 * 256;

/// The rooms around the player, as far as they have been looked at.
#[derive(Default)]
pub(super) struct Nearby {
    /// The player's room and the checkpoint's.
    place: Option<(RoomId, RoomId)>,
    /// The rooms that can be entered next, the player's own first.
    next: Vec<RoomId>,
    /// Those that could be from the room before. They are kept, since players often turn back.
    former: Vec<RoomId>,
    contents: BTreeMap<RoomId, Contents>,
    task: Option<Task<Prepared>>,
    /// The images that were sent for, so that one which does not decode is tried only once.
    ordered: FxHashSet<u64>,
    unset_signs: Vec<Label>,
    is_settled: bool,
}

/// What a room needs, and where it leads.
struct Contents {
    images: Vec<Image>,
    exits: Vec<RoomId>,
}

enum Prepared {
    Room(RoomId, Contents, Vec<Label>),
    Images(Vec<PreparedImage>),
}

impl Nearby {
    pub(super) fn next_rooms(&self) -> &[RoomId] {
        &self.next
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_settled && self.unset_signs.is_empty()
    }

    /// Does one frame's share of the work. `zoom` is in points to a map pixel.
    pub(super) fn prepare(
        &mut self,
        painter: &Painter,
        textures: &mut Textures,
        stage: &Stage,
        state: &State,
        zoom: f64,
    ) {
        let checkpoint = state.platformer().and_then(|game| game.checkpoint());
        let place = (
            state.room(),
            checkpoint.map_or(stage.room_id(), |it| it.room()),
        );
        let last_place = self.place.replace(place);
        if last_place != Some(place) {
            if last_place.is_some_and(|(room, _)| room != state.room()) {
                self.former = std::mem::take(&mut self.next);
            }
            self.is_settled = false;
        }
        if let Some(task) = self.task.take_if(|task| task.is_done()) {
            self.take_in(painter.ctx(), textures, task.finish());
        } else if let Some(sign) = self.unset_signs.pop() {
            // Setting a text once puts its letters in the font's atlas.
            sign.set_for(painter, zoom as f32);
        }
        if !self.is_settled {
            self.list_next(place);
            if self.task.is_none() {
                self.task = self.next_task(painter.ctx(), textures, stage);
                self.is_settled = self.task.is_none();
            }
        }
    }

    fn list_next(&mut self, (room, respawn): (RoomId, RoomId)) {
        let exits = self.contents.get(&room).into_iter();
        let exits = exits.flat_map(|it| it.exits.iter().copied());
        let others = exits.filter(|&it| it != respawn).chain([respawn]);
        self.next = vec![room];
        self.next.extend(others.filter(|&it| it != room));
    }

    fn take_in(&mut self, ctx: &Context, textures: &mut Textures, prepared: Prepared) {
        match prepared {
            Prepared::Room(room, contents, signs) => {
                self.contents.insert(room, contents);
                self.unset_signs.extend(signs);
            }
            Prepared::Images(images) => {
                images.into_iter().for_each(|it| textures.adopt(ctx, it));
            }
        }
    }

    /// First every room is looked at, then what none of them needs is let go, and then images are decoded.
    fn next_task(
        &mut self,
        ctx: &Context,
        textures: &mut Textures,
        stage: &Stage,
    ) -> Option<Task<Prepared>> {
        if let Some(&room) = self.next.iter().find(|it| !self.contents.contains_key(it)) {
            let stage = stage.clone();
            return Some(Task::start(move || look_at(&stage, room)));
        }
        (self.contents).retain(|room, _| self.next.contains(room) || self.former.contains(room));
        let kept = self.contents.values().flat_map(|it| &it.images);
        let kept = FxHashSet::from_iter(kept.map(Image::id));
        self.ordered.retain(|id| kept.contains(id));
        textures.keep_only(kept);

        let (mut batch, mut pixels) = (Vec::new(), 0);
        for image in self.next.iter().flat_map(|it| &self.contents[it].images) {
            if pixels < PIXELS_PER_FRAME && self.ordered.insert(image.id()) && !textures.has(image)
            {
                pixels += image.size().map(u64::from).iter().product::<u64>();
                batch.push(image.clone());
            }
        }
        let side = Textures::longest_side(ctx);
        let decode = move |image: &Image| PreparedImage::new(image, side);
        (!batch.is_empty())
            .then(|| Task::start(move || Prepared::Images(batch.iter().map(decode).collect())))
    }
}

fn look_at(stage: &Stage, room: RoomId) -> Prepared {
    let level = stage.room(room).level();
    let contents = Contents {
        images: images(level),
        exits: stage.rooms_next_to(room),
    };
    if needs_pixels(level, stage.room(room).settings().view.px()) {
        for image in &contents.images {
            image.pixels();
        }
    }
    Prepared::Room(room, contents, signs(level))
}

/// Every image that a picture of the level may need.
fn images(level: &Level) -> Vec<Image> {
    let mut tilesets = Vec::from_iter(level.tilesets().iter().map(|slot| &slot.tileset));
    tilesets.extend(level.sprites());
    // A template can bring a tileset of its own.
    for tile in level.objects().filter_map(|object| object.tile.as_ref()) {
        if !tilesets.iter().any(|known| known.is_same(tile.tileset())) {
            tilesets.push(tile.tileset());
        }
    }
    let shown = level.layers().iter().filter(|layer| layer.visible);
    let mut images = Vec::from_iter(shown.filter_map(|layer| layer.image.clone()));
    for tileset in tilesets {
        images.extend(tileset.image().cloned());
        let tiles = tileset.described_tiles();
        images.extend(tiles.filter_map(|tile| Some(tile.picture()?.image.clone())));
    }
    images.sort_by_key(Image::id);
    images.dedup_by_key(|image| image.id());
    images
}
