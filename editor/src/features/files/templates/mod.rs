//! The games that File > New Game and `jumpline new` make.

mod blocks;
mod scaling;
mod starter;

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use include_dir::{Dir, include_dir};
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::{Disk, absolute};
use jumpline_level::game_file::{FILE_NAME, GameEdit, GameFile};
use jumpline_level::save::{Batch, Replace};
use jumpline_level::{Error, tiled_project};

use super::{name_of, projects};

const GAME_FILE: &str = include_str!("game.toml");
/// The level that [`GAME_FILE`] lists.
const FIRST_LEVEL: &str = "levels/01.tmx";

pub(super) const TILE_SIZES: RangeInclusive<u32> = 8..=64;
/// What the camera shows unless it is told otherwise, in tiles.
const USUAL_VIEW: [u32; 2] = [25, 15];
/// In tiles. A smaller view could not show where a jump lands.
const LEAST_VIEW: [u32; 2] = [8, 6];
const MOST_VIEW: [u32; 2] = [120, 80];
const MOST_VIEW_PX: [u32; 2] = [3840, 2160];

/// What a new game starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Template {
    /// One level, with art and music that are yours to use
    Starter,
    /// A floor, a spawn and a goal, with no art or music
    Empty,
    /// Three rooms with a key, a lock and a checkpoint, with no art or music
    World,
}

/// The designer's choices for a new game.
pub(crate) struct NewGame {
    /// If it is blank, the folder's name is the title.
    pub title: String,
    pub template: Template,
    pub tile_size: u32,
    /// In pixels. With none, it follows the tile size.
    pub view: Option<[u32; 2]>,
}

/// What a template adds to a game.
#[derive(Default)]
struct Contents {
    documents: Vec<Document>,
    other_files: Vec<(PathBuf, Vec<u8>)>,
    settings: Vec<GameEdit>,
}

impl NewGame {
    pub fn view(&self) -> [u32; 2] {
        self.view.unwrap_or(self.usual_view())
    }

    fn usual_view(&self) -> [u32; 2] {
        USUAL_VIEW.map(|tiles| tiles * self.tile_size)
    }

    fn view_in_tiles(&self) -> [u32; 2] {
        self.view().map(|side| side.div_ceil(self.tile_size))
    }

    /// Says why no game can be made at these sizes, if none can.
    pub fn check(&self) -> Result<(), String> {
        let tile = self.tile_size;
        if !TILE_SIZES.contains(&tile) {
            let (least, most) = TILE_SIZES.into_inner();
            return Err(format!(
                "the tile size must be from {least} to {most} px, not {tile}"
            ));
        }
        let least = LEAST_VIEW.map(|tiles| tiles * tile);
        let most = [0, 1].map(|axis| MOST_VIEW_PX[axis].min(MOST_VIEW[axis] * tile));
        let view = self.view();
        if (0..2).all(|axis| (least[axis]..=most[axis]).contains(&view[axis])) {
            return Ok(());
        }
        let [least, most, view] = [least, most, view].map(|[x, y]| format!("{x}x{y}"));
        Err(format!(
            "with {tile} px tiles, the view must be from {least} to {most} px, not {view}"
        ))
    }

    /// Makes the game in `folder`: all of it or none.
    pub fn create(&self, folder: &Path) -> Result<(), Error> {
        self.check().map_err(|cause| Error::new(folder, cause))?;
        require_empty(folder)?;
        let contents = match self.template {
            Template::Starter => starter::contents(self, folder),
            Template::Empty => blocks::empty(self, folder),
            Template::World => blocks::world(self, folder),
        }?;
        let game = GameFile::parse(GAME_FILE.as_bytes(), &folder.join(FILE_NAME))?;
        let mut settings = self.settings(folder).into_iter().chain(contents.settings);
        let game = settings.try_fold(game, |game, edit| game.apply(&edit))?;

        let mut batch = Batch::making_folders();
        for (path, bytes) in contents.other_files {
            batch.file(&path, bytes, Replace::Nothing);
        }
        let mut documents = Documents::new(Arc::new(Disk));
        for document in contents.documents {
            batch.document(&document, Replace::Nothing);
            documents.insert_unsaved(document);
        }
        ignore_exports(&mut batch, folder);
        tiled_project::add_to(&mut batch, &game, &documents, &projects::tuning_keys())?;
        batch.file(game.path(), game.to_bytes(), Replace::Nothing);
        Ok(batch.commit()?)
    }

    fn settings(&self, folder: &Path) -> Vec<GameEdit> {
        let title = match self.title.trim() {
            "" => name_of(&absolute(folder)),
            title => title.to_owned(),
        };
        let mut edits = vec![
            GameEdit::SetTitle { title },
            GameEdit::SetId { id: new_id() },
        ];
        if self.view() != self.usual_view() {
            let sides = ["view_width", "view_height"].into_iter().zip(self.view());
            edits.extend(sides.map(|(key, side)| GameEdit::SetTuning {
                key: key.into(),
                value: Some(f64::from(side).into()),
            }));
        }
        edits
    }
}

/// Keeps a new game's exports out of its repository.
pub(super) fn ignore_exports(batch: &mut Batch<'_>, folder: &Path) {
    let ignored = folder.join(".gitignore");
    if !ignored.exists() {
        batch.file(&ignored, "/export/\n", Replace::Nothing);
    }
}

/// An id that no other game has, so that no other shares its players' saves.
pub(super) fn new_id() -> String {
    // The system's own randomness seeds this hasher.
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// Refuses a folder that has anything in it but hidden files, such as a repository's.
pub(super) fn require_empty(folder: &Path) -> Result<(), Error> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    match fs::read_dir(folder).map(|entries| entries.flatten().any(is_visible)) {
        Ok(true) => Err(Error::new(
            folder,
            "this folder is not empty; choose a new or empty one",
        )),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::new(folder, cause)),
        _ => Ok(()),
    }
}

pub(super) static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets");
