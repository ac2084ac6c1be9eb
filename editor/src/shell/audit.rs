//! Looks in the background for the problems that no open level knows of: in the files that a game
//! names, in its closed levels, and in music.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::pack::unknown_classes;
use jumpline_game::player::level_music;
use jumpline_game::problems;
use jumpline_level::document::Map;
use jumpline_level::edit::Documents;
use jumpline_level::files::Files;
use jumpline_level::game_file::GameFile;
use jumpline_level::world::is_world;
use jumpline_level::{Error, Problem};

use crate::job::{Job, Worker};
use crate::registry::Finding;
use crate::workspace::{Loaded, Tab, Workspace};

/// A closed level shows this many errors. Opening it shows the rest.
const MOST_PER_LEVEL: usize = 5;

#[derive(Default)]
pub(super) struct Audit {
    /// What the open levels were when the last audit began.
    scope: Vec<AuditInput>,
    had_focus: bool,
    job: Option<Job<Vec<Finding>>>,
    findings: Vec<Finding>,
}

/// All of an open level that an audit depends on.
struct AuditInput {
    level: PathBuf,
    game: Option<GameFile>,
    music: Option<PathBuf>,
}

impl AuditInput {
    fn of(tab: &Tab) -> Self {
        let level = tab.level();
        Self {
            level: tab.path().to_owned(),
            game: level.game().cloned(),
            music: level_music(level),
        }
    }
}

impl PartialEq for AuditInput {
    fn eq(&self, other: &Self) -> bool {
        let same_game = match (&self.game, &other.game) {
            (Some(own), Some(other)) => own.is_same(other),
            (own, other) => own.is_none() && other.is_none(),
        };
        same_game && self.level == other.level && self.music == other.music
    }
}

impl Audit {
    pub(super) fn update(&mut self, workspace: &Workspace) {
        if let Some(findings) = self.job.as_mut().and_then(Job::poll) {
            self.findings = findings;
        }
        if workspace.in_gesture() {
            return;
        }
        // Another program may have changed a file that is not open.
        let has_focus = workspace.ctx().input(|input| input.focused);
        let is_back = !std::mem::replace(&mut self.had_focus, has_focus) && has_focus;
        let open = || workspace.tabs().iter();
        let scope: Vec<_> = open().map(AuditInput::of).collect();
        if is_back || scope != self.scope {
            let (open, documents) = (
                Vec::from_iter(open().map(|tab| tab.loaded().clone())),
                workspace.documents().clone(),
            );
            let work = move |worker: &Worker<_>| worker.send(audit(&open, &documents, worker));
            (self.scope, self.job) = (scope, Some(Job::stream(workspace.ctx(), work)));
        }
    }

    /// A problem of a game counts as one of the level in front, if that is in the game.
    pub(super) fn findings(&self, workspace: &Workspace) -> impl Iterator<Item = Finding> {
        let tabs = || workspace.tab().into_iter().chain(workspace.tabs());
        self.findings.iter().cloned().map(move |mut finding| {
            let is_in_game = |tab: &&Tab| {
                tab.level()
                    .game()
                    .is_some_and(|game| game.path() == finding.level)
            };
            if let Some(tab) = tabs().find(is_in_game) {
                finding.level = tab.path().to_owned();
            }
            finding
        })
    }
}

fn audit(open: &[Loaded], documents: &Documents, worker: &Worker<Vec<Finding>>) -> Vec<Finding> {
    let files: Arc<dyn Files> = Arc::new(WithTilesets(documents.clone()));
    let mut findings = Vec::new();
    let mut note = |path: &Path, problems: Vec<Problem>| {
        findings.extend(
            problems
                .into_iter()
                .map(|problem| Finding::new(path, problem)),
        );
    };
    for loaded in open.iter().take_while(|_| !worker.cancelled()) {
        note(loaded.path(), of_music(loaded));
    }
    let mut games: Vec<_> = open.iter().filter_map(|it| it.level().game()).collect();
    games.sort_by_key(|game| game.path());
    games.dedup_by_key(|game| game.path());
    for game in games.into_iter().take_while(|_| !worker.cancelled()) {
        // Each open level already tells of the game's keys.
        let is_news = |problem: &Problem| problem.is_error() && !game.problems().contains(problem);
        let of_game = problems::of_game(&files, game).into_iter();
        note(game.path(), of_game.filter(is_news).collect());
        let listed = game.level_paths(&**documents.files()).into_iter();
        let closed = listed.filter(|path| open.iter().all(|level| level.path() != path));
        for path in closed.take_while(|_| !worker.cancelled()) {
            let all = of_closed(&path, game, documents).unwrap_or_else(|error| vec![error.into()]);
            note(
                &path,
                all.into_iter()
                    .filter(is_news)
                    .take(MOST_PER_LEVEL)
                    .collect(),
            );
        }
    }
    findings
}

/// The files, with the open tilesets as edited. A new sprite has no file until it is saved.
#[derive(Debug)]
struct WithTilesets(Documents);

impl Files for WithTilesets {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let open = self.0.tileset(path).map(|it| it.to_bytes());
        open.map_or_else(|| self.0.files().read(path), Ok)
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.tileset(path).is_some() || self.0.files().exists(path)
    }

    fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        self.0.files().in_any_case(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.0.files().identity(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        self.0.files().names_in(folder)
    }
}

fn of_music(loaded: &Loaded) -> Vec<Problem> {
    match loaded.world() {
        Some(world) => problems::of_world_music(world),
        None => Vec::from_iter(problems::of_music(loaded.level())),
    }
}

/// A closed level is as on disk, under the game file and the tilesets as edited.
fn of_closed(path: &Path, game: &GameFile, documents: &Documents) -> Result<Vec<Problem>, Error> {
    let own = match is_world(path) {
        true => documents.current_world(path)?.into(),
        false => Map::load(&**documents.files(), path)?.into(),
    };
    let loaded = Loaded::of_document(&own, Some(game.clone()), documents)?.updated(documents);
    let stage = loaded.stage()?;
    let all = stage
        .all_problems()
        .cloned()
        .chain(of_music(&loaded))
        .chain(problems::of_stage_text(stage))
        .chain(loaded.levels().flat_map(unknown_classes));
    // An object's key means nothing once the level is read again.
    Ok(all
        .map(|mut problem| {
            problem.object = None;
            problem
        })
        .collect())
}
