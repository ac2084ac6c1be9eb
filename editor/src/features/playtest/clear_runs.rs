//! Clear runs: keeping one, and watching one.

use jumpline_game::search::ClearRun;
use jumpline_game::{EventKind, Recording, Run, Status};
use jumpline_level::files::Disk;

use super::{Playtest, words};
use crate::workspace::Workspace;

impl Playtest {
    pub(super) fn has_won(&self) -> bool {
        self.recording()
            .is_some_and(|recording| recording.last().status() == Status::Won)
    }

    /// Keeps the playtest on the timeline as the clear run.
    pub(super) fn keep_clear_run(&mut self, workspace: &mut Workspace) {
        match self.playthrough() {
            Some(playthrough) if playthrough.starts_at_spawn() => {
                self.keep(workspace, &last_life(playthrough.recording()))
            }
            _ if workspace.world().is_some() => workspace.notices.warn(
                "A clear run must start where the world does. Choose Play > Play World from Start.",
            ),
            _ => workspace
                .notices
                .warn("A clear run must start at the spawn. Play with F5."),
        }
    }

    /// Saves `run` as the current level's clear run if it wins, as a step that can be undone.
    pub(crate) fn keep(&mut self, workspace: &mut Workspace, run: &Run) {
        let (Some(tab), Some(stage)) = (workspace.tab(), workspace.whole_stage()) else {
            return;
        };
        let noun = tab.noun();
        if tab.is_untitled() {
            return workspace.notices.warn(format!(
                "Save the {noun} first: its clear run is kept beside it."
            ));
        }
        let (clear, path) = (
            ClearRun::judge(stage, run.clone()),
            Run::find_beside(&Disk, tab.path()),
        );
        if !stage.is_whole() && path.exists() {
            return workspace.notices.warn(
                format!("Part of this {noun} is missing, so a win proves nothing and its clear run stays. See Problems."),
            );
        }
        if !clear.wins() {
            return workspace.notices.warn(
                "A clear run must win without dying. Rewind to before the death and take over.",
            );
        }
        let text = run.to_string();
        if let Err(error) = workspace.write_as_step("Keep clear run", path.clone(), text.as_bytes())
        {
            return workspace.notices.error(error);
        }
        let name = path.file_name().unwrap_or_default().display();
        let time = words::seconds(clear.end().tick());
        workspace
            .notices
            .info(format!("Kept {name}, which wins in {time}."));
    }

    pub(super) fn watch_clear_run(&mut self, workspace: &mut Workspace) {
        let Some(tab) = workspace.tab() else { return };
        let noun = tab.noun();
        match ClearRun::read_beside(&**tab.level().files(), tab.path()) {
            Ok(Some(run)) => self.watch(workspace, &run),
            Ok(None) => workspace.notices.info(format!(
                "This {noun} has no clear run yet. Win it, then choose Keep as Clear Run."
            )),
            Err(error) => workspace.notices.error(error),
        }
    }
}

/// The keys since the last respawn, which may well win from the start too.
fn last_life(recording: &Recording) -> Run {
    let mut marks = recording.marks().iter();
    let respawn = marks.rfind(|mark| matches!(mark.event.kind, EventKind::Respawned));
    recording.inputs()[respawn.map_or(0, |mark| mark.tick as usize)..]
        .iter()
        .copied()
        .collect()
}
