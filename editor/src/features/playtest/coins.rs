//! Lays coins along the trail.

use std::ops::RangeInclusive;

use jumpline_game::analysis::coin_spots;
use jumpline_level::document::Gid;
use jumpline_level::edit::ObjectFields;
use jumpline_level::level::{Level, Role};

use super::Playtest;
use super::playthrough::Playthrough;
use super::transport::Transport;
use crate::Point;
use crate::object_edits::NewObject;
use crate::object_edits::add_objects;
use crate::workspace::Workspace;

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
    let Some(playthrough) = playtest.playthrough() else {
        return;
    };
    let (stage, ticks) = (
        playthrough.stage(),
        stretch(playthrough, playtest.transport),
    );
    let spacing = SPACING * stage.level().tile_size()[0];
    let spots = coin_spots(stage, playthrough.recording(), ticks.clone(), spacing);
    if spots.is_empty() {
        return workspace
            .notices
            .info("This stretch of the trail has no room for a coin.");
    }
    let pattern = Pattern::of(stage.level());
    let coins = spots.into_iter().map(|spot| NewObject {
        fields: pattern.at(spot),
        properties: Vec::new(),
    });
    add_objects(workspace, "Lay Coins", coins);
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
    fn of(level: &Level) -> Self {
        let mut coins = level.objects_with(Role::Coin);
        match coins.find(|coin| coin.rotation == 0.0 && coin.size[0] > 0.0) {
            Some(coin) => Self {
                size: coin.size,
                anchor: [0, 1].map(|axis| coin.position[axis] - coin.bounds.center()[axis]),
                gid: coin.gid,
            },
            None => {
                let side = level.tile_size()[1] / 2.0;
                Self {
                    size: [side; 2],
                    anchor: [-side / 2.0; 2],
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
