//! Level > Scatter Blobs: a field of blobs from a seed and a range of sizes.

use std::collections::HashMap;
use std::f64::consts::TAU;

use egui::{Context, Ui};
use jumpline_game::Stage;
use jumpline_level::level::{Bounds, ResolvedObject, Role};
use jumpline_physics::Rect;

use super::object;
use crate::geometry::distance;
use crate::object_edits::{NewObject, add_objects};
use crate::workspace::Workspace;
use crate::{Point, widgets};

const TRIES_PER_BLOB: usize = 30;
/// The least room between two blobs, in pixels.
const GAP: f64 = 2.0;
/// Nothing starts within this many of the player's radii of its edge.
const PLAYER_ROOM: f64 = 2.0;

/// The dialog. It keeps its numbers from one use to the next.
#[derive(Default)]
pub(super) struct Scatter {
    field: Field,
    is_open: bool,
}

struct Field {
    seed: f64,
    count: f64,
    radii: [f64; 2],
    top_speed: f64,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            seed: 1.0,
            count: 60.0,
            radii: [4.0, 30.0],
            top_speed: 10.0,
        }
    }
}

impl Scatter {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    pub fn show(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if !self.is_open {
            return;
        }
        let choice = widgets::dialog(ctx, "Scatter a field of blobs", |ui| {
            self.field.show(ui);
            widgets::dialog_buttons(ui, &["Scatter", "Cancel"])
        });
        self.is_open = choice == Some(None);
        if let Some(stage) = workspace.stage().filter(|_| choice == Some(Some(0))) {
            let blobs = self.field.blobs(stage);
            if blobs.len() < self.field.count as usize {
                workspace.notices.warn(format!(
                    "There was room for only {} of the {} blobs.",
                    blobs.len(),
                    self.field.count
                ));
            }
            if !blobs.is_empty() {
                add_objects(workspace, "Scatter blobs", blobs);
            }
        }
    }
}

impl Field {
    fn show(&mut self, ui: &mut Ui) {
        let mut number = |label, value: &mut f64, range, unit| {
            widgets::field(ui, label, |ui| widgets::number(ui, value, range, unit));
        };
        number("Seed", &mut self.seed, 0.0..=1e9, "");
        number("Blobs", &mut self.count, 1.0..=10_000.0, "");
        number("Smallest radius", &mut self.radii[0], 1.0..=2000.0, "px");
        number("Largest radius", &mut self.radii[1], 1.0..=2000.0, "px");
        number("Top speed", &mut self.top_speed, 0.0..=2000.0, "px/s");
        (self.seed, self.count) = (self.seed.round(), self.count.round());
        widgets::note(
            ui,
            "Most are small. They keep clear of solids, of other blobs and of the player. The same seed gives the same field.",
        );
    }

    fn blobs(&self, stage: &Stage) -> Vec<NewObject> {
        let mut rng = fastrand::Rng::with_seed(self.seed as u64);
        let [one, other] = self.radii;
        let (smallest, largest) = (one.min(other), one.max(other));
        let mut radii: Vec<_> = (0..self.count as usize)
            .map(|_| smallest + (largest - smallest) * rng.f64().powi(3))
            .collect();
        // The large ones go in first, while there is room for them.
        radii.sort_by(|a, b| b.total_cmp(a));

        let [left, top, width, height] = stage.bounds().px();
        let mut taken = Taken {
            square: 2.0 * largest + GAP,
            discs: HashMap::new(),
        };
        let player = stage
            .level()
            .objects_with(Role::Blob)
            .find(|blob| object::is_player(blob));
        let place = |radius: f64| {
            let along = |start: f64, length: f64, share: f64| {
                start + radius + (length - 2.0 * radius) * share
            };
            let mut places = (0..TRIES_PER_BLOB)
                .map(|_| [along(left, width, rng.f64()), along(top, height, rng.f64())]);
            let center = places.find(|&center| {
                taken.has_room(center, radius) && has_room(stage, player, center, radius)
            })?;
            taken.add(center, radius);
            let (speed, (sin, cos)) = (rng.f64() * self.top_speed, (rng.f64() * TAU).sin_cos());
            Some(object::new_blob(center, radius, [cos * speed, sin * speed]))
        };
        radii
            .into_iter()
            .filter(|radius| 2.0 * radius < width.min(height))
            .filter_map(place)
            .collect()
    }
}

/// Whether a new blob would be clear of all that the level already has.
fn has_room(stage: &Stage, player: Option<&ResolvedObject>, center: Point, radius: f64) -> bool {
    let bounds = Bounds::between(center, center).expanded(radius + GAP);
    let is_clear = |blob, room: f64| {
        distance(object::center(blob), center) >= object::radius(blob) * (1.0 + room) + radius + GAP
    };
    let [x, y] = bounds.min;
    let rect = Rect::from_px(x, y, bounds.width(), bounds.height());
    player.is_none_or(|player| is_clear(player, PLAYER_ROOM))
        && !stage.world().blocks(rect, 0)
        && stage
            .level()
            .objects_in(bounds)
            .into_iter()
            .all(|other| other.role != Role::Blob || is_clear(other, 0.0))
}

/// The blobs placed so far, in squares so wide that only neighbouring ones can collide.
struct Taken {
    square: f64,
    discs: HashMap<[i64; 2], Vec<(Point, f64)>>,
}

impl Taken {
    fn square_of(&self, point: Point) -> [i64; 2] {
        point.map(|along| (along / self.square).floor() as i64)
    }

    fn add(&mut self, center: Point, radius: f64) {
        self.discs
            .entry(self.square_of(center))
            .or_default()
            .push((center, radius));
    }

    fn has_room(&self, center: Point, radius: f64) -> bool {
        let [x, y] = self.square_of(center);
        let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| [x, y]));
        let mut near = around
            .filter_map(|square| self.discs.get(&square))
            .flatten();
        near.all(|&(other, other_radius)| distance(center, other) >= radius + other_radius + GAP)
    }
}
