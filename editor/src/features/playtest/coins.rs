//! Lays coins along the trail.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use jumpline_game::analysis::coin_spots;
use jumpline_level::document::Gid;
use jumpline_level::edit::{Edit, ObjectFields};
use jumpline_level::level::{Level, ResolvedObject, Role};

use super::Playtest;
use super::playthrough::Playthrough;
use super::transport::Transport;
use crate::Point;
use crate::object_edits::{NewObject, layer_among};
use crate::workspace::{Tab, Workspace};

/// Coins are this many tiles apart.
const SPACING: f64 = 1.5;

/// What a new coin looks like: the level's own coins, if it has any.
struct Pattern {
    size: [f64; 2],
    /// From a coin's middle to its position in the file.
    anchor: Point,
    gid: Option<Gid>,
}

pub(super) fn lay(playtest: &mut Playtest, workspace: &mut Workspace) {
    let (Some(playthrough), Some(tab)) = (playtest.playthrough(), workspace.tab()) else {
        return;
    };
    let (recording, ticks) = (
        playthrough.recording(),
        stretch(playthrough, playtest.transport),
    );
    let passed = (recording.trail().iter()).take(*ticks.end() as usize + 1);
    let rooms = BTreeSet::from_iter(passed.skip(*ticks.start() as usize).map(|point| point.room));
    // The current room's come first, and are selected.
    let (mut edits, mut own) = (Vec::new(), 0);
    for room in rooms {
        let stage = playthrough.stage().room(room);
        let level = stage.level();
        let spacing = SPACING * level.tile_size()[0];
        let spots = coin_spots(stage, recording, ticks.clone(), spacing);
        if spots.is_empty() {
            continue;
        }
        let pattern = Pattern::of(level, tab);
        let coins = spots.iter().map(|&spot| NewObject {
            fields: pattern.at(spot),
            properties: Vec::new(),
        });
        let is_current = level.path() == tab.level().path();
        let layer = layer_among(level.layers(), tab.layer.filter(|_| is_current));
        let added = (layer.adding(coins).into_iter()).map(|edit| Edit::new(level.path(), edit));
        if is_current {
            own = spots.len();
            edits.splice(..0, added);
        } else {
            edits.extend(added);
        }
    }
    if edits.is_empty() {
        return workspace
            .notices
            .info("This stretch of the trail has no room for a coin.");
    }
    if let Some(created) = workspace.edit("Lay Coins", edits) {
        workspace.select(created.objects.into_iter().take(own));
    }
    // Any later, the player would already have taken them.
    if playtest.transport != Transport::Stopped {
        playtest.seek(workspace, *ticks.start());
    }
}

/// The stretch chosen on the timeline; or else the jump under a paused playhead; or else all.
fn stretch(playthrough: &Playthrough, transport: Transport) -> RangeInclusive<u32> {
    let jump = playthrough
        .jump_at(playthrough.playhead())
        .filter(|_| transport == Transport::Paused);
    let flight = jump.map(|jump| jump.flight.start..=jump.flight.end);
    playthrough
        .stretch
        .clone()
        .or(flight)
        .unwrap_or(0..=playthrough.recording().ticks())
}

impl Pattern {
    /// A room that has no coin takes the size of another's. Its tile may mean nothing here.
    fn of(level: &Level, tab: &Tab) -> Self {
        fn model(level: &Level) -> Option<&ResolvedObject> {
            let mut coins = level.objects_with(Role::Coin);
            coins.find(|coin| coin.rotation == 0.0 && coin.size[0] > 0.0)
        }
        match model(level) {
            Some(coin) => Self {
                size: coin.size,
                anchor: [0, 1].map(|axis| coin.position[axis] - coin.bounds.center()[axis]),
                gid: coin.gid,
            },
            None => {
                let size = tab.levels().find_map(model).map(|coin| coin.size);
                let size = size.unwrap_or([level.tile_size()[1] / 2.0; 2]);
                Self {
                    size,
                    anchor: size.map(|side| -side / 2.0),
                    gid: None,
                }
            }
        }
    }

    fn at(&self, middle: Point) -> ObjectFields {
        let [x, y] = [0, 1].map(|axis| Some((middle[axis] + self.anchor[axis]).round()));
        ObjectFields {
            class: Some(Role::Coin.name().into()),
            x,
            y,
            width: Some(self.size[0]),
            height: Some(self.size[1]),
            gid: self.gid,
            ..ObjectFields::default()
        }
    }
}
