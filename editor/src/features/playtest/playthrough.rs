//! One level's recorded playtest, kept true to the level as it is edited.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::Context;
use jumpline_game::analysis::Jump;
use jumpline_game::draw::{Effects, Moment};
use jumpline_game::view::{Director, Shot};
use jumpline_game::{
    Event, EventKind, Input, Mark, Recording, Run, Stage, State, TrailPoint, step,
};
use jumpline_level::world::RoomId;
use jumpline_physics::{Buttons, Length};

use super::parked::Parked;
use super::start::Start;
use crate::job::Job;
use crate::workspace::same_room;

/// A recording of more ticks than this, counted once for each body that they move, would stall a
/// frame, and so follows edits in the background. For a platformer that is ten minutes.
const MOST_TICKS_IN_A_FRAME: usize = 36_000;

pub(super) struct Playthrough {
    /// Its room, like every other here, is one of `source`.
    start: Start,
    /// The tab's whole stage, as of the last edit that was followed.
    source: Stage,
    /// `source`, starting at `start`.
    stage: Stage,
    recording: Arc<Recording>,
    /// Whether the level changed in mid-play, so that the early ticks were played on another stage.
    is_patched: bool,
    /// Whether the room that it starts in is gone. An undo may bring that back.
    is_set_aside: bool,
    /// A jump that was taken over stays held, unless the designer holds it too.
    inherited_jump: Option<Hold>,

    resimulation: Option<Job<Future>>,
    /// The recording from before the edit that is being made, or was made last.
    baseline: Option<(Stage, Arc<Recording>)>,
    parting: Option<u32>,
    is_mid_gesture: bool,
    /// Holds the state at the playhead.
    director: Director,
    jumps: Vec<Jump>,
    judging: Judging,
    /// What the run shows, until the level or the run changes.
    pub(super) caption: Option<String>,
    /// The ticks chosen on the timeline.
    pub(super) stretch: Option<RangeInclusive<u32>>,
    /// The designer's own view, while the playtest has moved the tab's camera.
    pub(super) parked_view: Option<Parked>,
}

/// The trail from before an edit.
pub(super) struct Former<'a> {
    pub(super) stage: &'a Stage,
    pub(super) recording: &'a Recording,
    /// The first tick at which the new trail differs.
    pub(super) parting: u32,
}

/// A recording's inputs, played on an edited stage.
struct Future {
    start: Start,
    source: Stage,
    stage: Stage,
    recording: Recording,
}

enum Judging {
    Due,
    Running(Job<Vec<Jump>>),
    Done,
}

impl Future {
    fn of(source: &Stage, start: Start, play: impl FnOnce(&Stage) -> Recording) -> Self {
        let stage = start.on(source);
        Self {
            start,
            source: source.clone(),
            recording: play(&stage),
            stage,
        }
    }

    /// The first tick at which it differs from an `old` recording on an earlier `stage`.
    fn parts_from(&self, stage: &Stage, old: &Recording) -> Option<u32> {
        let mut last: Option<(RoomId, Option<RoomId>)> = None;
        let differ = |(new, old): (&TrailPoint, &TrailPoint)| {
            last.take_if(|(room, _)| *room != old.room);
            let find = || (old.room, same_room(stage, old.room, self.stage.rooms()));
            let (_, room) = *last.get_or_insert_with(find);
            (new.position, Some(new.room), new.status) != (old.position, room, old.status)
        };
        let mut pairs = self.recording.trail().iter().zip(old.trail());
        Some(pairs.position(differ)? as u32)
    }
}

/// For how long the jump button stays down.
struct Hold {
    /// The tick up to which the recording has it down.
    until: u32,
    /// The recording ends with it down, so it stays so to the top of the jump.
    is_unfinished: bool,
}

impl Playthrough {
    /// Plays `run` from `start` and leaves the playhead at the first tick.
    pub(super) fn new(source: &Stage, start: Start, run: &Run) -> Self {
        let played = Future::of(source, start, |stage| Recording::of(stage, run));
        Self {
            start: played.start,
            director: Director::new(&played.stage, played.recording.start()),
            source: played.source,
            stage: played.stage,
            recording: Arc::new(played.recording),
            is_patched: false,
            is_set_aside: false,
            inherited_jump: None,

            resimulation: None,
            baseline: None,
            parting: None,
            is_mid_gesture: false,
            jumps: Vec::new(),
            judging: Judging::Due,
            caption: None,
            stretch: None,
            parked_view: None,
        }
    }

    pub(super) fn stage(&self) -> &Stage {
        &self.stage
    }

    pub(super) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(super) fn starts_at_spawn(&self) -> bool {
        matches!(self.start, Start::Spawn)
    }

    pub(super) fn start(&self) -> &Start {
        &self.start
    }

    pub(super) fn state(&self) -> &State {
        self.director.state()
    }

    pub(super) fn playhead(&self) -> u32 {
        self.state().tick()
    }

    /// What was held on the tick that led to the playhead.
    pub(super) fn last_input(&self) -> Input {
        let past = self.recording.inputs().get(..self.playhead() as usize);
        past.and_then(<[_]>::last).copied().unwrap_or_default()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.playhead() >= self.recording.ticks()
    }

    pub(super) fn is_set_aside(&self) -> bool {
        self.is_set_aside
    }

    /// Each entry into a room up to the playhead, from the latest back.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Mark> {
        let marks = self.recording.marks();
        let past = &marks[..marks.partition_point(|mark| mark.tick <= self.playhead())];
        (past.iter().rev()).filter(|mark| matches!(mark.event.kind, EventKind::Entered { .. }))
    }

    pub(super) fn director(&self) -> &Director {
        &self.director
    }

    pub(super) fn moment(&self, alpha: f32) -> Moment {
        self.director.moment(&self.stage, alpha)
    }

    pub(super) fn shot(&self, alpha: f32) -> Shot {
        self.director.shot(alpha)
    }

    pub(super) fn former(&self) -> Option<Former<'_>> {
        let (stage, recording) = self.baseline.as_ref()?;
        Some(Former {
            stage,
            recording,
            parting: self.parting?,
        })
    }

    pub(super) fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The jump that is in the air on this tick.
    pub(super) fn jump_at(&self, tick: u32) -> Option<&Jump> {
        let begun = self.jumps.partition_point(|jump| jump.flight.start <= tick);
        self.jumps[..begun]
            .last()
            .filter(|jump| tick <= jump.flight.end)
    }

    /// Plays and records one more tick.
    pub(super) fn record(&mut self, mut input: Input) {
        let (tick, is_rising) = (self.playhead(), self.state().velocity().y < Length::ZERO);
        self.inherited_jump.take_if(|hold| {
            let is_over = tick >= hold.until && !(hold.is_unfinished && is_rising);
            is_over || input.buttons.contains(Buttons::JUMP)
        });
        if self.inherited_jump.is_some() {
            input.buttons |= Buttons::JUMP;
        }
        let marks = Arc::make_mut(&mut self.recording).push(&self.stage, input);
        let events: Vec<Event> = marks.iter().map(|mark| mark.event).collect();

        self.director
            .tick(&self.stage, self.recording.last(), &events);
    }

    /// Moves the playhead on by one recorded tick. At the end, only the effects go on.
    pub(super) fn advance(&mut self) {
        let (mut state, mut events) = (self.state().clone(), Vec::new());
        if let Some(&input) = self.recording.inputs().get(self.playhead() as usize) {
            step(&self.stage, &mut state, input, &mut events);
        }
        self.director.tick(&self.stage, &state, &events);
    }

    /// Moves the playhead, by way of the second before, so that the camera and the dust are right.
    pub(super) fn seek(&mut self, tick: u32) {
        self.mend();
        let tick = tick.min(self.recording.ticks());
        let from = tick.saturating_sub(Effects::MEMORY);
        self.director = Director::new(&self.stage, &self.recording.state_at(&self.stage, from));
        for _ in from..tick {
            self.advance();
        }
    }

    /// Drops all that comes after the playhead, for play to go on from there.
    pub(super) fn take_over(&mut self) {
        (self.judging, self.resimulation) = (Judging::Due, None);
        (self.baseline, self.parting, self.stretch) = (None, None, None);
        self.caption = None;
        let playhead = self.playhead();
        let jumps = |input: &Input| input.buttons.contains(Buttons::JUMP);
        let mut to_come = self.recording.inputs().iter().skip(playhead as usize);
        let release = to_come.position(|input| !jumps(input));
        let hold = Hold {
            until: release.map_or(self.recording.ticks(), |ticks| playhead + ticks as u32),
            is_unfinished: release.is_none(),
        };
        self.inherited_jump = jumps(&self.last_input()).then_some(hold);
        self.jumps.retain(|jump| jump.flight.end < playhead);
        Arc::make_mut(&mut self.recording).truncate(&self.stage, playhead);
    }

    /// Lets play go on from the present state on an edited stage, without going back in time.
    pub(super) fn patch(&mut self, source: &Stage) {
        let Some(start) = self.start_on_edited(source) else {
            return;
        };
        let keeps_its_id = |room: &Stage| {
            let id = room.room_id();
            same_room(&self.source, id, source.rooms()) == Some(id)
                && source.room(id).room_id() == id
        };
        if self.source.each_room().all(keeps_its_id) {
            (self.source, self.stage) = (source.clone(), start.on(source));
            (self.start, self.is_patched) = (start, true);
        } else {
            // A state knows rooms by their ids, so it cannot go on where those have changed.
            self.replay_on(source, start);
        }
    }

    /// Makes a recording that was patched in mid-play true to the level as it is now.
    pub(super) fn mend(&mut self) {
        if self.is_patched {
            self.replay_on(&self.source.clone(), self.start.clone());
        }
    }

    fn replay_on(&mut self, source: &Stage, start: Start) {
        self.baseline = Some((self.stage.clone(), Arc::clone(&self.recording)));
        self.adopt(Future::of(source, start, |stage| {
            self.recording.resimulated(stage)
        }));
    }

    /// The start in `source`, if that is new. Sets the recording aside if it has no start there.
    fn start_on_edited(&mut self, source: &Stage) -> Option<Start> {
        let is_new = !source.is_same(&self.source);
        let start = is_new.then(|| self.start.carried(&self.source, source));
        self.is_set_aside = matches!(start, Some(None));
        start.flatten()
    }

    /// Plays the recorded keys again if the level has changed, and judges the jumps.
    pub(super) fn follow(&mut self, source: &Stage, in_gesture: bool, ctx: &Context) {
        if let Some(job) = &mut self.resimulation {
            let (future, is_over) = (job.poll(), job.is_finished());
            if future.is_none() && !is_over {
                return;
            }
            self.resimulation = None;
            future.into_iter().for_each(|future| self.adopt(future));
        }
        if let Some(start) = self.start_on_edited(source) {
            if !self.is_mid_gesture {
                self.baseline = Some((self.stage.clone(), Arc::clone(&self.recording)));
            }
            self.is_mid_gesture = in_gesture;
            self.resimulate(source, start, ctx);
        }
        self.is_mid_gesture &= in_gesture;
        self.judge(ctx);
    }

    fn resimulate(&mut self, source: &Stage, start: Start, ctx: &Context) {
        let (source, recording) = (source.clone(), Arc::clone(&self.recording));
        let play = move || Future::of(&source, start, |stage| recording.resimulated(stage));
        let bodies = self.recording.start().bodies();
        if bodies.saturating_mul(self.recording.ticks() as usize) > MOST_TICKS_IN_A_FRAME {
            self.resimulation = Some(Job::run(ctx, play));
        } else {
            self.adopt(play());
            // Panels that were drawn before the canvas still show the old future.
            ctx.request_repaint();
        }
    }

    fn adopt(&mut self, future: Future) {
        let (playhead, was_at_end) = (self.playhead(), self.is_at_end());
        // Until they are judged again, the jumps that the edit did not reach keep their colours.
        let unchanged = future
            .parts_from(&self.stage, &self.recording)
            .unwrap_or(u32::MAX);
        self.jumps
            .retain(|jump| jump.flight.end < unchanged.min(future.recording.ticks()));
        self.parting =
            (self.baseline.as_ref()).and_then(|(stage, old)| future.parts_from(stage, old));
        (self.start, self.source, self.stage) = (future.start, future.source, future.stage);
        (self.recording, self.caption) = (Arc::new(future.recording), None);
        (self.is_patched, self.judging) = (false, Judging::Due);
        self.seek(if was_at_end { u32::MAX } else { playhead });
    }

    fn judge(&mut self, ctx: &Context) {
        match &mut self.judging {
            Judging::Due if !self.is_patched => {
                let (stage, recording) = (self.stage.clone(), Arc::clone(&self.recording));
                self.judging = Judging::Running(Job::stream(ctx, move |worker| {
                    let jumps = Jump::all(&stage, &recording);
                    worker.send(jumps.take_while(|_| !worker.cancelled()).collect());
                }));
            }
            Judging::Running(job) => {
                if let Some(jumps) = job.poll() {
                    (self.jumps, self.judging) = (jumps, Judging::Done);
                }
            }
            Judging::Due | Judging::Done => {}
        }
    }
}
