//! A blob level: absorb what is smaller, avoid what is larger, and become the largest.

mod cast;

use jumpline_level::Problem;
use jumpline_level::world::RoomId;
use jumpline_physics::blobs::{Blob, BlobId, Outlook, Swarm};
use jumpline_physics::{Buttons, Vec2};
use serde_json::{Value, json};

use crate::json::number;
use crate::{Aim, Death, Event, EventKind, Input, Stage, Status};
use cast::Cast;

/// The state of a blob level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blobs {
    swarm: Swarm,
    /// `None` in a level that has no player, which then only drifts.
    player: Option<BlobId>,
    /// Where the player is, or was absorbed.
    position: Vec2,
    /// Ticks until the player can push again.
    reload: u16,
}

impl Blobs {
    /// The blobs as the level places them.
    pub fn start(stage: &Stage) -> Self {
        Self::from_cast(&Cast::of(stage), stage)
    }

    fn from_cast(cast: &Cast<'_>, stage: &Stage) -> Self {
        let player = cast.players().next().map(|member| member.blob);
        Self {
            swarm: Swarm::new(cast.blobs()),
            player: player.map(|blob| blob.id()),
            position: player.map_or(stage.bounds().center(), |blob| blob.position()),
            reload: 0,
        }
    }

    /// Every blob.
    pub fn swarm(&self) -> &Swarm {
        &self.swarm
    }

    /// The player's blob, unless it has been absorbed.
    pub fn player(&self) -> Option<&Blob> {
        self.swarm.get(self.player?)
    }

    /// What the player can hope for, unless they have been absorbed.
    pub fn outlook(&self) -> Option<Outlook> {
        self.swarm.outlook(self.player?)
    }

    /// The centre of the player's blob, or where it was absorbed.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The velocity of the player's blob, per tick.
    pub fn velocity(&self) -> Vec2 {
        let [x, y] = self.player().map(Blob::velocity).unwrap_or_default();
        Vec2::from_speed(x, y)
    }

    /// Once the player is absorbed the rest drift on, and the level stays lost.
    pub(crate) fn step(
        &mut self,
        stage: &Stage,
        tick: u32,
        input: Input,
        events: &mut Vec<Event>,
    ) -> Status {
        self.thrust(stage, tick, input, events);
        let tuning = &stage.settings().blobs;
        for absorbed in self.swarm.tick(stage.world(), stage.bounds(), tuning, tick) {
            if Some(absorbed.blob) == self.player {
                events.push(EventKind::Died(Death::Absorbed).at(absorbed.at, RoomId::default()));
            } else if Some(absorbed.by) == self.player {
                events.push(EventKind::Absorbed.at(absorbed.at, RoomId::default()));
            }
        }
        let Some(id) = self.player else {
            return Status::Playing;
        };
        let Some(player) = self.swarm.get(id) else {
            return Status::Dead;
        };
        self.position = player.position();
        if self.swarm.is_largest(id) {
            events.push(EventKind::Won.at(self.position, RoomId::default()));
            return Status::Won;
        }
        Status::Playing
    }

    /// The fields that `replay` prints. Mass and momentum are not rounded, so that their totals can be checked exactly.
    pub(crate) fn report(&self) -> Value {
        let player = self.player().map(Blob::id);
        let blobs = self.swarm().blobs().iter().map(|blob| {
            let ([x, y], [px, py]) = (blob.position().px(), blob.momentum().get());
            json!({
                "id": blob.id().0,
                "player": Some(blob.id()) == player,
                "x": number(x),
                "y": number(y),
                "mass": blob.mass().get(),
                "px": px,
                "py": py,
            })
        });
        json!({ "blobs": blobs.collect::<Value>() })
    }

    fn thrust(&mut self, stage: &Stage, tick: u32, input: Input, events: &mut Vec<Event>) {
        self.reload = self.reload.saturating_sub(1);
        let tuning = &stage.settings().blobs;
        if self.reload == 0
            && let Some((player, aim)) = self.player.zip(heading(input))
            && let Some(ejected) =
                self.swarm
                    .eject(player, aim.degrees().into(), stage.world(), tuning, tick)
        {
            events.push(EventKind::Ejected.at(ejected.position(), RoomId::default()));
            self.reload = tuning.blob_eject_time;
        }
    }

    /// What is wrong with the blobs, and with the player's chances.
    pub(crate) fn problems(stage: &Stage) -> Vec<Problem> {
        let cast = Cast::of(stage);
        let start = Self::from_cast(&cast, stage);
        let verdict = start.outlook().and_then(|outlook| match outlook {
            Outlook { next_larger: None, .. } => Some("The player starts as the largest blob, and so wins at once."),
            Outlook { can_become_largest: false, .. } => Some(
                "There is not enough mass to win: even after absorbing everything in ascending order, \
                 the player would not be the largest.",
            ),
            _ => None,
        });
        let mut problems = cast.problems(stage);
        problems.extend(verdict.map(|message| Problem::warning(message).at(start.position.px())));
        problems
    }
}

/// Where the player wants to go: by the stick or the pointer, or else by the arrows.
fn heading(input: Input) -> Option<Aim> {
    let along = |less, more| input.buttons.axis(less, more) as f64;
    let arrows = || {
        Aim::towards(
            along(Buttons::LEFT, Buttons::RIGHT),
            along(Buttons::UP, Buttons::DOWN),
        )
    };
    input.aim.or_else(arrows)
}
