//! The keys that are worth trying from a state.

use jumpline_physics::{Buttons, Controller, Length, SolidKind, Stance};

use super::survey::Survey;
use crate::State;
use crate::parts::Cue;

const LIFTS: [Buttons; 2] = [Buttons::UP, Buttons::DOWN];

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

/// Fills `moves` with every move that can make a difference in `state`, the plainest first.
pub(super) fn list(survey: &Survey<'_>, state: &State, moves: &mut Vec<Move>) {
    moves.clear();
    let Some((game, view)) = state.platformer().zip(state.view(survey.stage)) else {
        return;
    };
    let player = game.controller();
    let is_swimming = player.stance() == Stance::Swimming;
    let press = |key: Buttons, with: Buttons| Move {
        held: key | with,
        repressed: key & player.held(),
    };
    let sides = match player.held().contains(Buttons::LEFT) {
        true => [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE],
        false => [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE],
    };
    let rising = Buttons::NONE.with(Buttons::JUMP, survey.holding_jump_matters(player));

    if !rising.is_empty() {
        moves.extend(sides.map(|side| Move::hold(side | rising)));
    }
    moves.extend(sides.map(Move::hold));
    if player.can_jump() || player.can_air_jump() || player.can_wall_jump() || is_swimming {
        moves.extend(sides.map(|side| press(Buttons::JUMP, side)));
    }
    if player.can_dash() {
        moves.extend([Buttons::RIGHT, Buttons::LEFT].map(|side| press(Buttons::DASH, side)));
        let aims = match game.tuning(survey.stage).dash_directions {
            8 => &sides[..],
            4 => &[Buttons::NONE],
            _ => &[],
        };
        for lift in LIFTS {
            moves.extend(aims.iter().map(|&side| press(Buttons::DASH, side | lift)));
        }
    }
    for lift in LIFTS.into_iter().filter(|_| is_swimming) {
        moves.extend(sides.map(|side| Move::hold(side | lift)));
    }

    let (mut at_ladder, mut on_one_way) = (player.stance() == Stance::Climbing, false);
    let around = player.rect().expanded(Length::PIXEL);
    view.scene().pieces_in(around, |piece| {
        at_ladder |= piece.kind == SolidKind::Ladder;
        on_one_way |= piece.kind != SolidKind::Solid && Some(piece.id) == player.contacts().floor;
    });
    if at_ladder {
        moves.extend(LIFTS.map(Move::hold));
    }
    if on_one_way {
        moves.push(press(Buttons::JUMP, Buttons::DOWN));
    }
    let mut can_use = false;
    if survey.stage.has_mechanisms() {
        view.things_in(around, |it| {
            can_use |= it.entity.parts.firing.is_on(Cue::Use)
        });
    }
    if can_use {
        moves.push(press(Buttons::UP, Buttons::NONE));
    }
}
