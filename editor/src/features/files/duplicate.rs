//! Duplicate Level: a copy of a map, or of a world and its rooms, listed after the original.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::Run;
use jumpline_level::Error;
use jumpline_level::document::{Map, reference};
use jumpline_level::edit::{Documents, Edit};
use jumpline_level::files::{Disk, Files, folder_of};
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::level::Level;
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::{World, is_world};

use super::{LevelFiles, name_of, world_copy};
use crate::names::{numbered, short_name};
use crate::workspace::{Loaded, Workspace};

/// Copies the level at `path`, which `game` lists, as it is edited, and shows the copy.
pub(super) fn run(files: &mut LevelFiles, workspace: &mut Workspace, game: &GameFile, path: &Path) {
    let (game, path) = (game.clone(), path.to_owned());
    let open = workspace.documents().clone();
    files.load(
        workspace,
        format!("a copy of {}", name_of(&path)),
        move || {
            let loaded = copy(&open, &game, &path)?.warmed();
            Ok(Box::new(move |files, workspace| {
                let copy = loaded.path().to_owned();
                files.show_level(workspace, loaded, false);
                let game = workspace.documents().game(game.path()).unwrap_or(&game);
                let original = game.level_paths(&Disk).iter().position(|it| *it == path);
                let listing = GameEdit::AddLevel {
                    path: reference(game.path(), &copy),
                    index: original.map(|index| index + 1),
                };
                let edits = vec![Edit::new(game.path(), listing)];
                workspace.edit("Add level to game", edits);
            }))
        },
    );
}

fn copy(open: &Documents, game: &GameFile, from: &Path) -> Result<Loaded, Error> {
    let (to, game) = (free_path(open, from), Some(game.clone()));
    let mut batch = Batch::default();
    let run = Run::find_beside(&Disk, from);
    if run.is_file() {
        batch.file(&Run::path_beside(&to), Disk.read(&run)?, Replace::Nothing);
    }
    if is_world(from) {
        let world = World::new(Arc::new(Disk), open.current_world(from)?, game.clone())?;
        let loaded = world_copy::write(&world.updated(open), &to, game, open)?;
        batch.commit()?;
        return Ok(loaded);
    }
    let map = (open.map(from).cloned()).map_or_else(|| Map::load(&Disk, from), Ok)?;
    let map = map.moved_to(&to)?;
    let level = Level::new(Arc::new(Disk), &to, map.clone(), game)?;
    batch.document(&map.into(), Replace::Nothing).commit()?;
    Ok(level.into())
}

/// A world's copy gets a folder, in which its rooms keep the names that its doors know them by.
fn free_path(open: &Documents, original: &Path) -> PathBuf {
    let folder = folder_of(original);
    let is_free = |name: &String| {
        let mut rivals = ["tmx", "world", "run"].iter();
        !folder.join(name).exists()
            && !rivals.any(|it| open.is_taken(&folder.join(format!("{name}.{it}"))))
    };
    let mut names = numbered(&format!("{} copy", short_name(original)), ' ');
    let name = names.find(is_free).unwrap_or_default();
    match is_world(original) {
        true => folder.join(&name).join(format!("{name}.world")),
        false => folder.join(format!("{name}.tmx")),
    }
}
