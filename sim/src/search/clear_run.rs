//! A level's clear run: the evidence that it can be won.

use super::words;
use jumpline_level::files::Files;
use jumpline_level::level::Level;
use jumpline_level::{Error, Problem};
use std::path::Path;

use crate::{Death, Event, EventKind, Replay, Run, Stage, State, Status};

/// A clear run, and how it ends on a stage as that is now.
#[derive(Clone, Debug)]
pub struct ClearRun {
    name: String,
    run: Run,
    end: State,
    death: Option<Death>,
    /// The room that it ends in, in a world.
    room: Option<String>,
}

impl ClearRun {
    /// Reads the run that lies beside `level`, if one does.
    pub fn read(level: &Level) -> Result<Option<Run>, Error> {
        Self::read_beside(&**level.files(), level.path())
    }

    /// Reads the run that lies beside the map or the world at `path`, if one does.
    pub fn read_beside(files: &dyn Files, path: &Path) -> Result<Option<Run>, Error> {
        let path = Run::find_beside(files, path);
        files
            .exists(&path)
            .then(|| Run::load(files, &path))
            .transpose()
    }

    /// Reads and plays the run that lies beside the stage's level, if one does.
    pub fn beside(stage: &Stage) -> Result<Option<Self>, Error> {
        let run = Self::read_beside(&**stage.level().files(), stage.path())?;
        Ok(run.map(|run| Self::judge(stage, run)))
    }

    /// Plays `run` as the stage's clear run: until it wins, dies or ends.
    pub fn judge(stage: &Stage, run: Run) -> Self {
        let mut replay = Replay::new(stage, &run);
        replay.finish(|| false);
        Self::ending_as(stage, &run, &replay)
    }

    /// As [`judge`](Self::judge), but with no answer if `should_stop` says so before the end.
    pub fn judge_until(stage: &Stage, run: Run, should_stop: impl Fn() -> bool) -> Option<Self> {
        let mut replay = Replay::new(stage, &run);
        replay
            .finish(should_stop)
            .then(|| Self::ending_as(stage, &run, &replay))
    }

    fn ending_as(stage: &Stage, run: &Run, replay: &Replay<'_>) -> Self {
        let death_in = |event: &Event| match event.kind {
            EventKind::Died(death) => Some(death),
            _ => None,
        };
        let path = Run::find_beside(&**stage.level().files(), stage.path());
        Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            end: replay.state().clone(),
            death: replay.events().iter().find_map(death_in),
            room: stage.room_name(replay.state().room()).map(str::to_owned),
            run: run.clone(),
        }
    }

    /// The run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The state in which it ends.
    pub fn end(&self) -> &State {
        &self.end
    }

    /// Whether it wins.
    pub fn wins(&self) -> bool {
        self.end.status() == Status::Won
    }

    /// An error that says where and how it ends, unless it wins.
    pub fn problem(&self) -> Option<Problem> {
        let ending = match self.death {
            _ if self.wins() => return None,
            None => "it runs out",
            Some(Death::Hazard) => "the player hits a hazard",
            Some(Death::Enemy) => "the player meets an enemy",
            Some(Death::Crushed) => "the player is crushed",
            Some(Death::Fell) => "the player falls out of the map",
            Some(Death::Absorbed) => "the player is absorbed",
        };
        let (name, tick, feet) = (&self.name, self.end.tick(), self.end.position());
        let place = words::place_in(feet, self.room.as_deref());
        let message =
            format!("The clear run {name} no longer wins: {ending} at {place}, on tick {tick}.");
        let mut problem = Problem::error(message).at(feet.px());
        problem.room = self.room.as_ref().map(|_| self.end.room());
        Some(problem)
    }
}
