//! Checks a game, and collects exactly the files that it uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::pack::Pack;
use jumpline_game::search::ClearRun;
use jumpline_game::{Run, Stage, StageOptions, audio, player};
use jumpline_level::document::Template;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{self, GameFile};
use jumpline_level::level::{Image, Level, Tileset};
use jumpline_level::{Error, Problem, text};

use super::recorder::{Recorder, Seen};

/// Files in a game's folder whose text goes at the top of the licence notices.
const CREDITS: [&str; 4] = ["CREDITS.txt", "CREDITS.md", "LICENSE", "LICENSE.txt"];
const NO_CLEAR_RUN: &str =
    "it has no clear run (keep one from a playtest, or get one from `jumpline check --routes`)";

/// A game that is ready to be written out, unless one of its problems is an error.
pub(super) struct Gathered {
    pub(super) title: String,
    pub(super) pack: Pack,
    /// The bytes of an image file.
    pub(super) icon: Vec<u8>,
    pub(super) credits: String,
    pub(super) problems: Vec<Problem>,
}

/// Loads the game in `folder` just as the runtime will, noting each file on the way.
pub(super) fn gather(folder: &Path) -> Result<Gathered, Error> {
    let recorder = Arc::new(Recorder::new(folder)?);
    let game = GameFile::load(&*recorder, Path::new(game_file::FILE_NAME));
    let mut walk = Walk {
        game: game.map_err(|error| recorder.locate(&error))?,
        recorder,
        sounds: BTreeSet::new(),
        faults: Vec::new(),
        problems: Vec::new(),
    };
    walk.visit_levels();
    walk.decode_sounds();
    walk.decode_art();
    let icon = walk.icon();
    let title = walk.game.title().filter(|title| !title.trim().is_empty());
    let Seen { pack, unreadable } = walk.recorder.finish();
    walk.faults.extend(unreadable);
    Ok(Gathered {
        title: title.unwrap_or("Untitled").to_owned(),
        pack,
        icon: icon.unwrap_or_else(|| player::DEFAULT_ICON.to_vec()),
        credits: credits(folder),
        problems: walk.into_problems(),
    })
}

struct Walk {
    recorder: Arc<Recorder>,
    game: GameFile,
    sounds: BTreeSet<PathBuf>,
    /// Files that cannot be used. A level loads without most of them, but must not ship so.
    faults: Vec<Error>,
    problems: Vec<Problem>,
}

impl Walk {
    fn visit_levels(&mut self) {
        self.problems.extend_from_slice(self.game.problems());
        if self.game.levels().is_empty() {
            let empty = Problem::warning("the game has no levels");
            self.note(Path::new(game_file::FILE_NAME), empty);
        }
        for path in self.game.level_paths(&*self.recorder) {
            let Some(stage) = self.load(&path) else {
                continue;
            };
            for problem in stage.level().problems().iter().chain(stage.problems()) {
                if !self.game.problems().contains(problem) {
                    self.note(&path, problem.clone());
                }
            }
            if let Some(doubt) = self.doubt_of_a_win(&stage) {
                let message = format!("no proof that it can be won: {doubt}");
                self.note(&path, Problem::warning(message));
            }
        }
        if let Some(backdrop) = self.named(self.game.backdrop()) {
            self.load(&backdrop);
        }
    }

    fn load(&mut self, path: &Path) -> Option<Stage> {
        let level = Level::load(self.recorder.clone(), path, Some(self.game.path()));
        let level = self.require(level)?;
        self.sounds.extend(player::level_music(&level));
        let tilesets = level.tilesets().iter().map(|slot| &slot.tileset);
        for tileset in tilesets.chain(level.player_tileset()) {
            if let (true, Some(path)) = (tileset.is_missing(), tileset.path()) {
                self.require(Tileset::load(level.files(), path));
            }
        }
        self.require(Stage::new(&level, &StageOptions::default()))
    }

    fn doubt_of_a_win(&self, stage: &Stage) -> Option<String> {
        // Read past the recorder: a run is evidence, not part of the game.
        let path = Run::path_beside(&self.recorder.on_disk(stage.level().path()));
        match Run::load(&Disk, &path) {
            Ok(run) => Some(ClearRun::judge(stage, run).problem()?.message),
            Err(_) if !path.exists() => Some(NO_CLEAR_RUN.to_owned()),
            Err(error) => Some(error.to_string()),
        }
    }

    fn decode_sounds(&mut self) {
        let mut sounds = std::mem::take(&mut self.sounds);
        let effects = self.game.sounds().iter().map(|sound| Some(&*sound.value));
        sounds.extend(
            effects
                .chain([self.game.music()])
                .filter_map(|it| self.named(it)),
        );
        for path in sounds {
            self.require(audio::check(&*self.recorder, &path));
        }
    }

    /// Loading a level reads only the headers of its images, and gets by without a template.
    fn decode_art(&mut self) {
        for path in self.recorder.paths() {
            let extension = path.extension().unwrap_or_default();
            if image::ImageFormat::from_extension(extension).is_some() {
                self.decode_image(&path);
            } else if extension.eq_ignore_ascii_case("tx") {
                let bytes = self.recorder.read(&path);
                self.require(bytes.and_then(|bytes| Template::parse(&bytes, &path)));
            }
        }
    }

    fn decode_image(&mut self, path: &Path) {
        let files: Arc<dyn Files> = self.recorder.clone();
        let image = Image::load(&files, path);
        if image.pixels().is_none() {
            self.faults.extend(image.error().cloned());
        }
    }

    fn icon(&mut self) -> Option<Vec<u8>> {
        let path = self.named(self.game.icon())?;
        self.decode_image(&path);
        self.recorder.read(&path).ok()
    }

    fn named(&self, reference: Option<&str>) -> Option<PathBuf> {
        let reference = reference.filter(|reference| !reference.is_empty())?;
        Some(self.game.resolve(&*self.recorder, reference))
    }

    fn require<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.faults.push(error)).ok()
    }

    fn note(&mut self, file: &Path, mut problem: Problem) {
        let file = self.recorder.shown(file);
        problem.message = format!("{}: {}", file.display(), problem.message);
        self.problems.push(problem);
    }

    /// Each fault once, in place of the milder words that every level which uses the file has for it.
    fn into_problems(mut self) -> Vec<Problem> {
        let faults = BTreeSet::from_iter(self.faults.iter().map(Error::to_string));
        (self.problems).retain(|it| !faults.iter().any(|fault| it.message.contains(fault)));
        let located = self
            .faults
            .iter()
            .map(|it| self.recorder.locate(it).to_string());
        self.problems
            .extend(BTreeSet::from_iter(located).into_iter().map(Problem::error));
        self.problems
    }
}

fn credits(folder: &Path) -> String {
    let read = |name| {
        let path = folder.join(name);
        let bytes = Disk.read(&path).ok()?;
        let (text, _) = text::decode(&bytes, &path).ok()?;
        Some(format!("{}\n\n", text.trim_end()))
    };
    CREDITS.into_iter().filter_map(read).collect()
}
