//! What every part of a search knows about its stage before it starts.

use jumpline_level::formula::{Operand, Reading};
use jumpline_physics::{Controller, Length, Ratio, Rect, Stance, Tuning, Vec2};

use super::movers::Movers;
use super::options::{Budget, Options};
use super::scale::{Scale, cell_of};
use super::wiring::Wiring;
use crate::platformer::SourceSet;
use crate::stage::Way;
use crate::{Entity, Stage, State};

/// A larger map gets larger cells in the heuristic's grid.
pub(super) const MOST_CELLS: i128 = 1_200_000;
/// What the heuristic holds for each of them.
const CELL_BYTES: usize = 8;
/// What a search keeps beside each state, with the slack that its lists grow by.
const NODE_EXTRA_BYTES: usize = 112;
/// The lists of a state that mechanisms have changed.
const CHANGES_BYTES: usize = 384;

/// A platformer stage, measured for the search. Every position in a search is on its plan.
pub(super) struct Survey<'a> {
    pub stage: &'a Stage,
    pub tuning: &'a Tuning,
    pub scale: Scale,
    pub movers: Movers<'a>,
    pub wiring: Wiring<'a>,
    /// Whether something that is read can change with no event to tell of it.
    pub has_timed_flags: bool,
    /// Every entity, in order of source.
    pub entities: Vec<&'a Entity>,
    /// The map with all that sticks out of it, and room to jump above. The top of a map is open, and
    /// some tunings climb for ever, so a player who is higher than this only coasts.
    pub arena: Rect,
    /// That room to jump.
    pub headroom: Length,
    pub budget: Budget<'a>,
    pub threads: usize,
    /// The bytes that are left for searching, once the survey and its heuristic have theirs.
    pub memory: usize,
    /// The bytes that one kept state takes.
    pub node_bytes: usize,
}

impl<'a> Survey<'a> {
    /// Of a [plan](Stage::plan). Gives nothing for a kind of level that cannot be searched.
    pub fn new(stage: &'a Stage, options: &Options<'a>, budget: Budget<'a>) -> Option<Self> {
        super::is_searchable(stage).then_some(())?;
        let tuning = &stage.settings().movement;
        let scale = Scale::of(tuning, Length::from_px(stage.level().tile_size()[1]));

        let mut entities: Vec<_> = stage.entities().collect();
        entities.sort_by_key(|entity| (entity.source, entity.bounds.min));

        let start = Rect::from_feet(stage.spawn(), tuning.size());
        let landmarks = stage.goals().chain(stage.checkpoints()).map(Entity::reach);
        let mut arena = landmarks.fold(stage.bounds().union(start), Rect::union);
        let headroom = (scale.rise * 2).min(scale.cell * 64) + tuning.player_height * 4;
        arena.min.y -= headroom;

        let movers = Movers::new(stage, &entities, scale);
        let wiring = Wiring::of(stage, &entities);
        let is_kept_track_of =
            |it: &Entity| it.is_removable() || wiring.counts_coins() && it.parts.progress.coins > 0;
        let removable = entities.iter().filter(|it| is_kept_track_of(it)).count();
        let cells = cell_count(arena, scale.cell * 2).min(MOST_CELLS) as usize;
        let own_bytes =
            size_of_val(&entities[..]) + movers.bytes() + wiring.bytes() + cells * CELL_BYTES;
        let has_timed_flags = (wiring.things.iter()).any(|it| it.parts().flags.holds.is_some())
            || (wiring.variable(&Operand::Reading(Reading::Enemies))).is_some();
        let changes_bytes = CHANGES_BYTES * usize::from(stage.has_mechanisms());
        Some(Self {
            stage,
            tuning,
            scale,
            movers,
            wiring,
            has_timed_flags,
            entities,
            arena,
            headroom,
            budget,
            threads: options.threads.max(1),
            memory: options.memory.saturating_sub(own_bytes),
            node_bytes: size_of::<State>()
                + NODE_EXTRA_BYTES
                + changes_bytes
                + SourceSet::unshared_bytes(removable),
        })
    }

    /// Each thing that counts as coins and is no shot.
    pub fn coins(&self) -> impl Iterator<Item = &'a Entity> {
        let is_coin = |it: &&Entity| it.parts.progress.coins > 0 && it.stream().is_none();
        let things = self.entities.chunk_by(|a, b| a.source == b.source);
        things.filter_map(move |shapes| shapes.iter().copied().find(is_coin))
    }

    /// `offset` in whole tiles, to the nearest.
    pub fn in_tiles(&self, offset: Vec2) -> [i64; 2] {
        let half = self.scale.cell;
        cell_of(offset + Vec2::new(half, half), half * 2)
    }

    /// The player's body in `state`.
    pub fn body(&self, state: &State) -> Rect {
        Rect::from_feet(state.position(), self.tuning.size())
    }

    /// Whether the player is above their room, and too high to meet anything.
    pub fn is_above_all(&self, state: &State) -> bool {
        let top = match self.stage.rooms() {
            Some(_) => self.stage.room_of(state).bounds().min.y - self.headroom,
            None => self.arena.min.y,
        };
        state.position().y < top
    }

    /// Whether letting go of jump would change the player's flight.
    pub fn holding_jump_matters(&self, player: &Controller) -> bool {
        let Tuning {
            jump_cut,
            apex_gravity,
            ..
        } = *self.tuning;
        player.holding_jump_matters() && [jump_cut, apex_gravity] != [Ratio::ONE; 2]
    }

    /// Whether the player is at rest or at a full run, as they are before most jumps.
    pub fn is_steady(&self, player: &Controller) -> bool {
        let speed = player.velocity().x.abs();
        speed == Length::ZERO || speed == self.tuning.run_speed
    }

    /// Whether nothing that stays in place is in or near `area`.
    pub fn is_clear(&self, area: Rect) -> bool {
        let (around, mut is_clear) = (area.expanded(self.scale.cell * 3), true);
        self.stage
            .world()
            .pieces_in(around, 0, |piece| is_clear &= piece.is_moving());
        self.stage.entities_in(around, |entity| {
            is_clear &= matches!(entity.way(), Way::Along(_) | Way::Shots(_));
        });
        is_clear
    }

    /// For how many more ticks a timer runs that the player would want to beat.
    pub fn time_left(&self, state: &State) -> u32 {
        let game = state.platformer().filter(|_| !self.wiring.is_blank());
        game.map_or(0, |game| game.time_left(state.clock()))
    }

    /// Whether a timer runs whose end could change what the player can do elsewhere.
    pub fn is_ticking(&self, state: &State) -> bool {
        let mut timers = state
            .platformer()
            .into_iter()
            .flat_map(|game| game.timers());
        self.time_left(state) > 0
            || timers.any(|(source, is_for_good)| {
                is_for_good
                    || self
                        .wiring
                        .things_of(source)
                        .any(|it| self.wiring.things[it].is_writer())
            })
    }

    /// Whether walls may not keep the player from a target: a game's own code may move the player,
    /// a goal, a checkpoint or a way through may be brought to who knows where, or the player's size may change.
    pub fn walls_prove_nothing(&self) -> bool {
        let mut rooms = self.stage.each_room();
        rooms.any(|room| room.settings().movement.size() != self.tuning.size())
            || self.entities.iter().any(|entity| {
                let (parts, way) = (&entity.parts, entity.way());
                let is_landmark = parts.progress.wins
                    || parts.progress.is_checkpoint
                    || parts.player.to.is_some();
                let leads_to_mover = entity.exit().is_some_and(|it| it.path.is_some());
                entity.behaviour().is_some()
                    || leads_to_mover
                    || is_landmark && matches!(way, Way::Pushed | Way::Shots(_))
            })
    }
}

/// Whether the player could stay where they are.
pub(super) fn has_hold(player: &Controller) -> bool {
    player.contacts().grounded() || player.stance() == Stance::Climbing
}

/// How many squares of side `cell` cover `arena`.
pub(super) fn cell_count(arena: Rect, cell: Length) -> i128 {
    let count = |length: Length| i128::from(length.0 / cell.0 + 2);
    count(arena.width()) * count(arena.height())
}
