//! How forgiving a jump is: how much earlier or later it could have been pressed.

use std::ops::Range;

use jumpline_physics::{Buttons, Stance, TICKS_PER_SECOND};

use super::ground::same_surface;
use crate::{EventKind, Input, Recording, Source, Stage, State, Status, step};

/// A jump that has not come down by now is not judged.
const LONGEST_FLIGHT: u32 = 10 * TICKS_PER_SECOND;

/// One jump of a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jump {
    /// From the last tick before the take-off, to the landing or the next jump.
    pub flight: Range<u32>,
    /// `None` if the jump ends in a death, or the recording ends first.
    pub leeway: Option<Leeway>,
}

/// How many ticks a press can move, the other keys staying as they were, and still end on the
/// same surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leeway {
    /// Ticks earlier, up to [`Leeway::MOST`].
    pub earlier: u32,
    /// Ticks later, up to [`Leeway::MOST`].
    pub later: u32,
}

impl Leeway {
    /// The search stops this many ticks either way: nobody needs more.
    pub const MOST: u32 = 15;

    /// On how many ticks the press works. A frame-perfect jump has 1.
    pub fn window(self) -> u32 {
        self.earlier + 1 + self.later
    }
}

impl Jump {
    /// Judges each jump of `recording`, in order, as the iterator is advanced.
    pub fn all<'a>(stage: &'a Stage, recording: &'a Recording) -> impl Iterator<Item = Self> + 'a {
        let marks = recording.marks();
        let jumps = marks
            .iter()
            .enumerate()
            .filter(|(_, mark)| is_jump(mark.event.kind));
        jumps.map(move |(index, mark)| {
            let mut later = marks[index + 1..].iter();
            let next = later.find(|mark| is_jump(mark.event.kind) || ends_flight(mark.event.kind));
            Self {
                flight: mark.tick - 1..next.map_or(recording.ticks(), |mark| mark.tick),
                leeway: Press::behind(stage, recording, mark.tick).and_then(|press| press.leeway()),
            }
        })
    }
}

fn is_jump(event: EventKind) -> bool {
    matches!(
        event,
        EventKind::Jumped | EventKind::AirJumped | EventKind::WallJumped
    )
}

fn ends_flight(event: EventKind) -> bool {
    use EventKind::{Died, Landed, Spring, Stomped, Travelled, Won};
    matches!(
        event,
        Landed { .. } | Spring(_) | Stomped(_) | Travelled { .. } | Died(_) | Won
    )
}

/// One hold of the jump key.
struct Press<'a> {
    stage: &'a Stage,
    recording: &'a Recording,
    /// The inputs, by index, in which the key is down.
    held: Range<u32>,
    /// The inputs in which it could be down without running into the presses before and after.
    room: Range<u32>,
}

/// Where a jump comes down.
enum Arrival {
    Ground(State),
    Ladder(State),
    Bounce(Source),
    Goal,
}

impl<'a> Press<'a> {
    /// The press that caused the jump on this tick.
    fn behind(stage: &'a Stage, recording: &'a Recording, tick: u32) -> Option<Self> {
        let inputs = recording.inputs();
        let is_down = |input: &Input| input.buttons.contains(Buttons::JUMP);
        let find = |from: usize, down: bool| {
            let found = inputs[from..]
                .iter()
                .position(|input| is_down(input) == down);
            found.map(|offset| from + offset)
        };
        let during = inputs[..tick as usize].iter().rposition(is_down)?;
        let start = inputs[..during]
            .iter()
            .rposition(|input| !is_down(input))
            .map_or(0, |up| up + 1);
        let end = find(during, false);
        let earliest = inputs[..start]
            .iter()
            .rposition(is_down)
            .map_or(0, |down| down + 2);
        let latest = end
            .and_then(|end| find(end, true))
            .map_or(u32::MAX, |next| next as u32 - 1);
        Some(Self {
            stage,
            recording,
            held: start as u32..end.map_or(u32::MAX, |end| end as u32),
            room: earliest as u32..latest,
        })
    }

    fn leeway(&self) -> Option<Leeway> {
        let from = self.held.start.saturating_sub(Leeway::MOST);
        let state = self.recording.state_at(self.stage, from);
        let (as_played, tick) = self.arrival(state.clone(), from, 0)?;
        if tick > self.recording.ticks() {
            return None;
        }
        let [earlier, later] = [-1, 1].map(|direction| {
            let works = |&ticks: &u32| {
                let arrival = self.arrival(state.clone(), from, direction * ticks as i32);
                arrival.is_some_and(|(arrival, _)| arrival.matches(&as_played, self.stage))
            };
            (1..=Leeway::MOST).take_while(works).count() as u32
        });
        Some(Leeway { earlier, later })
    }

    /// Plays on from `state`, which is at tick `from`, with this press moved by `shift` ticks.
    fn arrival(&self, mut state: State, from: u32, shift: i32) -> Option<(Arrival, u32)> {
        let start = self
            .held
            .start
            .checked_add_signed(shift)
            .filter(|start| self.room.contains(start))?;
        let held = start
            ..self
                .held
                .end
                .saturating_add_signed(shift)
                .min(self.room.end);
        let (inputs, mut events, mut has_jumped) = (self.recording.inputs(), Vec::new(), false);
        for index in from..start + LONGEST_FLIGHT {
            let mut input = *inputs.get(index as usize).or(inputs.last())?;
            if self.room.contains(&index) {
                input.buttons = input.buttons.with(Buttons::JUMP, held.contains(&index));
            }
            step(self.stage, &mut state, input, &mut events);
            if index < start {
                events.clear();
                continue;
            }
            // A press that came to nothing must not take the credit for the next one.
            if state.status() == Status::Dead || !has_jumped && index > self.room.end {
                return None;
            }
            has_jumped |= events.iter().any(|event| is_jump(event.kind));
            let kinds = events.drain(..).map(|event| event.kind);
            if has_jumped && let Some(arrival) = Arrival::of(&state, kinds) {
                return Some((arrival, index + 1));
            }
        }
        None
    }
}

impl Arrival {
    fn of(state: &State, mut events: impl Iterator<Item = EventKind>) -> Option<Self> {
        let touched = events.find_map(|event| match event {
            EventKind::Spring(source) | EventKind::Stomped(source) => Some(Self::Bounce(source)),
            EventKind::Won => Some(Self::Goal),
            _ => None,
        });
        touched.or_else(|| match state.platformer()?.controller().stance() {
            Stance::Climbing => Some(Self::Ladder(state.clone())),
            _ => state.is_grounded().then(|| Self::Ground(state.clone())),
        })
    }

    /// Whether this is as good as what was played.
    fn matches(&self, played: &Self, stage: &Stage) -> bool {
        match (played, self) {
            (_, Self::Goal) => true,
            (Self::Ground(played), Self::Ground(tried)) => same_surface(stage, played, tried),
            (Self::Bounce(played), Self::Bounce(tried)) => played == tried,
            (Self::Ladder(played), Self::Ladder(tried)) => {
                let apart =
                    (played.position().x - tried.position_from(stage, played.room()).x).abs();
                apart <= stage.settings().movement.player_width * 2
            }
            _ => false,
        }
    }
}
