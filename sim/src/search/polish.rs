//! Makes a route fit for a person: fewer changes of keys, each in the middle of its window.
//!
//! Each change to the route is played, and kept only if the route still gets there.

use jumpline_physics::{Buttons, Controller, Length};

use super::objective::Aim;
use super::survey::Survey;
use crate::{Event, Input, Run, Span, State, Status, step};

/// The most spans that one change replaces.
const WIDEST_CHANGE: usize = 4;
/// How many ticks earlier and later each change of keys is tried.
const MOST_SLACK: i32 = 18;
/// The last keys may be held this much longer, for a change that arrives a little late.
const OVERTIME: u32 = 90;
/// The ticks that may be simulated for each tick of the route, and for any route at all.
const WORK_PER_TICK: u64 = 200;
const LEAST_WORK: u64 = 600_000;

/// The part of `run` that ends `aim` without a death on the way, if it does so in time.
pub(super) fn verified(
    survey: &Survey<'_>,
    aim: &impl Aim,
    start: &State,
    run: &Run,
) -> Option<Run> {
    let (mut state, mut events, mut played) = (start.clone(), Vec::new(), Run::default());
    for (ticks, input) in (1..).zip(run.inputs()) {
        events.clear();
        step(survey.stage, &mut state, input, &mut events);
        played.push(input, 1);
        if events.iter().any(|event| aim.forbids(event.kind)) {
            break;
        } else if aim.ends_at(&state, &events) {
            return Some(played);
        } else if state.status() != Status::Playing || survey.budget.runs_out_at(ticks) {
            break;
        }
    }
    None
}

/// A plainer route than `route`, which must end `aim`.
pub(super) fn polish(survey: &Survey<'_>, aim: &impl Aim, start: &State, route: Run) -> Run {
    let mut draft = Draft {
        survey,
        aim,
        spans: route.spans().to_vec(),
        marks: vec![start.clone()],
        events: Vec::new(),
        work_left: LEAST_WORK + WORK_PER_TICK * u64::from(route.ticks()),
    };
    if !draft.try_change(0, draft.spans.len(), route.spans()) {
        return route;
    }
    let reserve = draft.work_left / 3;
    while draft.simplify(reserve) {}
    draft.centre();
    let mut polished = Run::default();
    draft
        .spans
        .iter()
        .for_each(|span| polished.push(span.input, span.ticks));
    verified(survey, aim, start, &polished).unwrap_or(route)
}

/// A route that is being improved, and always arrives.
struct Draft<'a, Q> {
    survey: &'a Survey<'a>,
    aim: &'a Q,
    spans: Vec<Span>,
    /// The state before each span.
    marks: Vec<State>,
    events: Vec<Event>,
    work_left: u64,
}

/// A change that works: the spans from where it begins, up to the end or to where it makes no difference.
struct Trial {
    spans: Vec<Span>,
    marks: Vec<State>,
    /// The first old span that stays.
    rejoins: usize,
}

impl<Q: Aim> Draft<'_, Q> {
    fn can_work(&self, reserve: u64) -> bool {
        self.work_left > reserve && !self.survey.budget.is_spent()
    }

    /// Goes once along the route, and says whether it got any plainer.
    fn simplify(&mut self, reserve: u64) -> bool {
        let (mut at, mut has_changed) = (0, false);
        while at < self.spans.len() && self.can_work(reserve) {
            let widths = (2..=WIDEST_CHANGE + 1)
                .rev()
                .filter(|width| at + width <= self.spans.len());
            let changes: Vec<_> = widths
                .flat_map(|width| plainer(&self.spans[at..at + width]).map(move |new| (width, new)))
                .collect();
            if changes
                .iter()
                .any(|(width, new)| self.try_change(at, *width, new))
            {
                has_changed = true;
            } else {
                at += 1;
            }
        }
        has_changed
    }

    /// Moves each change of keys to the middle of the ticks on which it works.
    fn centre(&mut self) {
        let mut at = 0;
        while at + 1 < self.spans.len() && self.can_work(0) {
            let pair = [self.spans[at], self.spans[at + 1]];
            let [early, late] = [-1, 1].map(|direction| self.slack(at, direction));
            if let Some(new) =
                shifted(pair, (late - early) / 2).filter(|_| (late - early).abs() > 1)
            {
                self.try_change(at, 2, &new);
            }
            at += 1;
        }
    }

    /// By how many ticks the change of keys after span `at` can move in `direction`.
    fn slack(&mut self, at: usize, direction: i32) -> i32 {
        let pair = [self.spans[at], self.spans[at + 1]];
        // A trial that works may have to be played to the end, so bisect, from the far side.
        let (mut works, mut fails, mut by) = (0, MOST_SLACK + 1, MOST_SLACK);
        while fails - works > 1 {
            match shifted(pair, by * direction).and_then(|new| self.play(at, 2, &new)) {
                Some(_) => works = by,
                None => fails = by,
            }
            by = i32::midpoint(works, fails);
        }
        works
    }

    /// Puts `new` in place of `width` spans from `at`, if the route then still arrives.
    fn try_change(&mut self, at: usize, width: usize, new: &[Span]) -> bool {
        let Some(trial) = self.play(at, width, new) else {
            return false;
        };
        self.spans.splice(at..trial.rejoins, trial.spans);
        self.marks
            .splice(at..trial.rejoins.min(self.marks.len()), trial.marks);
        for index in (1..self.spans.len()).rev() {
            if self.spans[index].input == self.spans[index - 1].input {
                self.spans[index - 1].ticks += self.spans.remove(index).ticks;
                self.marks.remove(index);
            }
        }
        true
    }

    fn play(&mut self, at: usize, width: usize, new: &[Span]) -> Option<Trial> {
        if self.survey.budget.is_spent() {
            return None;
        }
        let mut state = self.marks[at].clone();
        let mut trial = Trial {
            spans: Vec::new(),
            marks: Vec::new(),
            rejoins: self.spans.len(),
        };
        let count = new.len() + self.spans.len() - (at + width);
        for index in 0..count {
            let old = index.checked_sub(new.len()).map(|later| at + width + later);
            if let Some(old) = old {
                if self.is_same(&state, &self.marks[old]) {
                    return Some(Trial {
                        rejoins: old,
                        ..trial
                    });
                } else if self.has_strayed(&state, &self.marks[old]) {
                    return None;
                }
            }
            let span = old.map_or_else(|| new[index], |old| self.spans[old]);
            let ticks = span.ticks + if index + 1 == count { OVERTIME } else { 0 };
            trial.marks.push(state.clone());
            let arrival = self.hold(&mut state, span.input, ticks)?;
            trial.spans.push(Span {
                ticks: arrival.unwrap_or(ticks),
                ..span
            });
            if arrival.is_some() {
                return Some(trial);
            }
        }
        None
    }

    /// Plays one span. Gives nothing at a death, and else the tick on which the route arrives, if so.
    fn hold(&mut self, state: &mut State, input: Input, ticks: u32) -> Option<Option<u32>> {
        for tick in 1..=ticks {
            self.events.clear();
            step(self.survey.stage, state, input, &mut self.events);
            if !self.events.is_empty() && !self.survey.wiring.counts_coins() {
                state.forget_coins();
            }
            self.work_left = self.work_left.saturating_sub(1);
            if self.events.iter().any(|it| self.aim.forbids(it.kind)) {
                return None;
            } else if self.aim.ends_at(state, &self.events) {
                return Some(Some(tick));
            } else if state.status() != Status::Playing
                || self.survey.budget.runs_out_at(tick.into())
            {
                return None;
            }
        }
        Some(None)
    }

    /// Whether the same keys lead to the same end from both.
    fn is_same(&self, a: &State, b: &State) -> bool {
        let player = |state: &State| state.platformer().map(|game| *game.controller());
        let players: [Option<Controller>; 2] = [a, b].map(player);
        if self.survey.movers.is_empty() && !self.survey.stage.has_mechanisms() {
            players[0] == players[1] && a.room() == b.room()
        } else {
            let games = a.platformer().zip(b.platformer());
            a.clock() == b.clock() && games.is_some_and(|(a, b)| a.plays_like(b))
        }
    }

    /// Whether a trial is so far from the route that playing on would be a waste.
    fn has_strayed(&self, a: &State, b: &State) -> bool {
        let apart = a.position() - b.position();
        let distance: Length = apart.x.abs().max(apart.y.abs());
        distance > self.survey.scale.cell * 12
    }
}

/// Ways to do with fewer spans what `old` does.
fn plainer(old: &[Span]) -> impl Iterator<Item = Vec<Span>> + use<> {
    let (first, last) = (old[0], old[old.len() - 1]);
    let total: u32 = old.iter().map(|span| span.ticks).sum();
    let lasting = |span: Span, ticks| Span { ticks, ..span };
    let sides = Buttons::LEFT | Buttons::RIGHT;
    // The same jumps, steering one way throughout; and the same steering, with one jump or none.
    let keeping = |keys: Buttons, like: Span| {
        let mut run = Run::default();
        for span in old {
            let held = span.input.buttons.without(keys) | (like.input.buttons & keys);
            run.push(held.into(), span.ticks);
        }
        run.spans().to_vec()
    };
    let ways = [
        vec![last],
        vec![first, last],
        vec![lasting(first, total)],
        vec![lasting(last, total)],
        vec![lasting(first, total - last.ticks), last],
        vec![first, lasting(last, total - first.ticks)],
        keeping(sides, first),
        keeping(sides, last),
        keeping(Buttons::JUMP, first),
    ];
    let count = old.len();
    ways.into_iter().filter(move |new| new.len() < count)
}

/// The pair with the change of keys between them `by` ticks later.
fn shifted([first, second]: [Span; 2], by: i32) -> Option<[Span; 2]> {
    let resized = |span: Span, by| {
        let ticks = span
            .ticks
            .checked_add_signed(by)
            .filter(|&ticks| ticks > 0)?;
        Some(Span { ticks, ..span })
    };
    Some([resized(first, by)?, resized(second, -by)?])
}
