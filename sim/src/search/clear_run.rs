//! A level's clear run: the evidence that it can be won.

use jumpline_level::level::Level;
use jumpline_level::{Error, Problem};

use crate::{Death, Event, EventKind, Replay, Run, Stage, State, Status};

/// A clear run, and how it ends on a stage as that is now.
#[derive(Clone, Debug)]
pub struct ClearRun {
    name: String,
    run: Run,
    end: State,
    death: Option<Death>,
}

impl ClearRun {
    /// Reads the run that lies beside `level`, if one does.
    pub fn read(level: &Level) -> Result<Option<Run>, Error> {
        let files = &**level.files();
        let path = Run::find_beside(files, level.path());
        files
            .exists(&path)
            .then(|| Run::load(files, &path))
            .transpose()
    }

    /// Reads and plays the run that lies beside the stage's level, if one does.
    pub fn beside(stage: &Stage) -> Result<Option<Self>, Error> {
        Ok(Self::read(stage.level())?.map(|run| Self::judge(stage, run)))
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
        let path = Run::find_beside(&**stage.level().files(), stage.level().path());
        Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            end: replay.state().clone(),
            death: replay.events().iter().find_map(death_in),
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
        let (name, tick, [x, y]) = (&self.name, self.end.tick(), self.end.position().px());
        let message = format!(
            "The clear run {name} no longer wins: {ending} at ({x:.0}, {y:.0}), on tick {tick}."
        );
        Some(Problem::error(message).at([x, y]))
    }
}
