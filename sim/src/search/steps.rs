//! A run, told in words.

use crate::InRoom;
use jumpline_level::world::RoomId;
use jumpline_physics::{Rect, Vec2};

use super::words;
use crate::{Entity, Event, EventKind, Run, Source, Stage, State, step};

/// Something that a run does on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The tick on which it is done, or begun.
    pub tick: u32,
    /// Where the player's feet are then.
    pub feet: Vec2,
    /// The room that they are in.
    pub room: RoomId,
    /// What is done, such as `Take the red key at (80, 304)`.
    pub text: String,
}

/// Something that the player does to a thing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deed<'a> {
    pub verb: Verb,
    pub entity: &'a Entity,
    tick: u32,
    feet: InRoom<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Take,
    Open,
    Break,
    Cross,
    Use,
    Enter,
    Hold,
    Push,
    Beat,
    Suffer,
    Reach,
}

/// The steps of `run`, from the spawn. Running and jumping go without saying.
pub fn steps(stage: &Stage, run: &Run) -> Vec<Step> {
    let (deeds, deaths) = play(stage, run);
    let is_alike = |a: &Deed<'_>, b: &Deed<'_>| {
        a.verb == b.verb && words::sort_of(a.entity) == words::sort_of(b.entity)
    };
    let step = |alike: &[Deed<'_>]| {
        let Deed {
            verb,
            entity,
            tick,
            feet,
        } = alike[0];
        let more = match alike.len() - 1 {
            0 => String::new(),
            more => format!(", and {more} more"),
        };
        let thing = match entity.moves() && verb != Verb::Push {
            true => format!(
                "{} near {}",
                words::sort_of(entity),
                words::place(stage, feet)
            ),
            false => words::thing(stage, entity),
        };
        let text = format!("{} {thing}{more}", words::capitalised(verb.forms()[0]));
        Step {
            tick,
            feet: feet.at,
            room: feet.room,
            text,
        }
    };
    let mut steps = Vec::from_iter(deeds.chunk_by(is_alike).map(step));
    steps.extend(deaths);
    steps.sort_by_key(|step| step.tick);
    steps
}

/// All that `run` does to things, in order.
pub(super) fn deeds<'a>(stage: &'a Stage, run: &Run) -> Vec<Deed<'a>> {
    play(stage, run).0
}

/// The deeds of `run`, and a step for each of its deaths.
fn play<'a>(stage: &'a Stage, run: &Run) -> (Vec<Deed<'a>>, Vec<Step>) {
    let mut deaths = Vec::new();
    let (mut state, mut events) = (State::start(stage), Vec::new());
    let mut deeds: Vec<Deed<'a>> = Vec::new();
    for input in run.inputs() {
        events.clear();
        step(stage, &mut state, input, &mut events);
        let respawns = events.iter().filter(|it| it.kind == EventKind::Respawned);
        deaths.extend(respawns.map(|event| Step {
            tick: state.tick(),
            feet: event.at,
            room: event.room,
            text: format!(
                "Die, and come back at {}",
                words::place(stage, state.place())
            ),
        }));
        let done = events.iter().filter_map(|it| deed_in(stage, &state, it));
        let pushed = pushed_crate(stage, &state).map(|it| (Verb::Push, it));
        for (verb, entity) in done.chain(pushed) {
            // A push goes on while the crate is on a plate.
            let mut recent = deeds
                .iter()
                .rev()
                .take(1 + usize::from(matches!(verb, Verb::Push | Verb::Hold)));
            let is_going_on = recent.any(|last| {
                last.entity.source == entity.source && (last.verb != verb || verb != Verb::Use)
            });
            if !is_going_on {
                deeds.push(Deed {
                    verb,
                    entity,
                    tick: state.tick(),
                    feet: state.place(),
                });
            }
        }
    }
    (deeds, deaths)
}

fn deed_in<'a>(stage: &'a Stage, state: &State, event: &Event) -> Option<(Verb, &'a Entity)> {
    let (verb, source) = match event.kind {
        EventKind::Fired(source) => (None, source),
        EventKind::Coin(source) => (Some(Verb::Take), source),
        EventKind::Checkpoint(source) => (Some(Verb::Reach), source),
        EventKind::Stomped(source) => (Some(Verb::Beat), source),
        EventKind::Held(source) => (Some(Verb::Hold), source),
        EventKind::Hurt(source) => (Some(Verb::Suffer), source),
        EventKind::Won => {
            let distance = |goal: &&Entity| (goal.bounds.center() - event.at).length();
            return Some((
                Verb::Reach,
                stage.room(event.room).goals().min_by_key(distance)?,
            ));
        }
        _ => return None,
    };
    let entity = entity_at(stage, state, source, event)?;
    let verb = verb.unwrap_or_else(|| Verb::of_firing(entity));
    // A shot's firing is told as the hit.
    (entity.stream().is_none() || verb == Verb::Suffer).then_some((verb, entity))
}

fn entity_at<'a>(
    stage: &'a Stage,
    state: &State,
    source: Source,
    event: &Event,
) -> Option<&'a Entity> {
    let (mut found, area) = (None, Rect::from_corners(event.at, event.at));
    // The player may have left its room since, and what is borrowed from next door is measured there.
    if source.room() != state.room() {
        let home = area.translated(stage.between(event.room, source.room()));
        stage.room(source.room()).entities_in(home, |it| {
            found = found.or(Some(it).filter(|it| it.source == source));
        });
        return found;
    }
    let area = area.translated(stage.between(event.room, state.room()));
    state.view(stage)?.things_in(area, |it| {
        if it.entity.source == source && (found.is_none() || it.shot > 0) {
            found = Some(it.entity);
        }
    });
    found
}

fn pushed_crate<'a>(stage: &'a Stage, state: &State) -> Option<&'a Entity> {
    let (view, body) = (state.view(stage)?, state.platformer()?.controller().rect());
    let mut pushed = None;
    view.awake_crates(|it| {
        let side = (it.bounds().center().x - body.center().x).signum();
        let is_beside = it.bounds().min.y < body.max.y && body.min.y < it.bounds().max.y;
        if is_beside
            && it.velocity().x.signum() == side
            && it.bounds().touches(body.expanded(it.velocity().x.abs()))
        {
            pushed = Some(it.entity);
        }
    });
    pushed
}

impl Verb {
    pub fn of_firing(entity: &Entity) -> Self {
        let parts = &entity.parts;
        match parts.life.vanish_after {
            _ if parts.player.to.is_some() => Self::Enter,
            _ if parts.progress.wins || parts.progress.is_checkpoint => Self::Reach,
            _ if parts.flags.holds.is_some() => Self::Hold,
            _ if parts.motion.is_pushable => Self::Push,
            _ if parts.harm.is_stompable => Self::Beat,
            _ if parts.player.bounce.is_some() => Self::Use,
            None if entity.body.is_none() && parts.feel.acts() => Self::Enter,
            None => Self::Use,
            Some(_) if entity.body.is_none() => Self::Take,
            Some(_) if parts.firing.needs.is_some() => Self::Open,
            Some(0) => Self::Break,
            Some(_) => Self::Cross,
        }
    }

    /// As an order, and as said of a player.
    pub fn forms(self) -> [&'static str; 2] {
        match self {
            Self::Take => ["take", "takes"],
            Self::Open => ["open", "opens"],
            Self::Break => ["break", "breaks"],
            Self::Cross => ["cross", "crosses"],
            Self::Use => ["use", "uses"],
            Self::Enter => ["go through", "goes through"],
            Self::Hold => ["hold down", "holds down"],
            Self::Push => ["push", "pushes"],
            Self::Beat => ["stomp", "stomps"],
            Self::Suffer => ["take a hit from", "takes a hit from"],
            Self::Reach => ["reach", "reaches"],
        }
    }
}
