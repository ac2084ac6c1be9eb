//! The keys that are worth trying from a state.

use jumpline_physics::{Buttons, Controller, Length, SolidKind, Stance};

use super::survey::Survey;

/// Keys to hold for some time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Move {
    pub held: Buttons,
    /// Those of them that are down already, and are let go for one tick to make a new press.
    pub repressed: Buttons,
}

impl Move {
    pub fn hold(held: Buttons) -> Self {
        Self {
            held,
            repressed: Buttons::NONE,
        }
    }

    /// The keys on the move's first tick.
    pub fn opening(self) -> Buttons {
        self.held.without(self.repressed)
    }

    /// -1, 0 or 1.
    pub fn side(self) -> i64 {
        self.held.axis(Buttons::LEFT, Buttons::RIGHT)
    }

    /// The move that carries on from `player` as this one does, in the form that [`list`] gives it.
    pub fn continued(self, survey: &Survey<'_>, player: &Controller) -> Self {
        let held = self.held.without(Buttons::DASH);
        Self::hold(held.with(Buttons::JUMP, survey.holding_jump_matters(player)))
    }

    /// How much a person has to do for this move when they hold `before`.
    pub fn effort(self, before: Buttons) -> u32 {
        let presses = self.held.without(before) | self.repressed;
        let steering = (Buttons::LEFT | Buttons::RIGHT) & before.without(self.held);
        presses.bits().count_ones() + steering.bits().count_ones()
    }
}

/// Fills `moves` with every move that can make a difference to `player`, the plainest first.
pub(super) fn list(survey: &Survey<'_>, player: &Controller, tick: u32, moves: &mut Vec<Move>) {
    let press = |key: Buttons, with: Buttons| Move {
        held: key | with,
        repressed: key & player.held(),
    };
    let sides = match player.held().contains(Buttons::LEFT) {
        true => [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE],
        false => [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE],
    };
    let rising = Buttons::NONE.with(Buttons::JUMP, survey.holding_jump_matters(player));

    moves.clear();
    if !rising.is_empty() {
        moves.extend(sides.map(|side| Move::hold(side | rising)));
    }
    moves.extend(sides.map(Move::hold));
    if player.can_jump() || player.can_air_jump() || player.can_wall_jump() {
        moves.extend(sides.map(|side| press(Buttons::JUMP, side)));
    }
    if player.can_dash() {
        moves.extend([Buttons::RIGHT, Buttons::LEFT].map(|side| press(Buttons::DASH, side)));
    }

    let (mut at_ladder, mut on_one_way) = (player.stance() == Stance::Climbing, false);
    let around = player.rect().expanded(Length::PIXEL);
    survey.stage.world().pieces_in(around, tick, |piece| {
        at_ladder |= piece.kind == SolidKind::Ladder;
        on_one_way |= piece.kind != SolidKind::Solid && Some(piece.id) == player.contacts().floor;
    });
    if at_ladder {
        moves.extend([Buttons::UP, Buttons::DOWN].map(Move::hold));
    }
    if on_one_way {
        moves.push(press(Buttons::JUMP, Buttons::DOWN));
    }
}
