//! Making a world: a new one, or one whose first room is the current level.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::{Map, reference};
use jumpline_level::edit::Edit;
use jumpline_level::files::Disk;
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::{World, WorldEdit, WorldFile};

use super::{LevelFiles, name_of};
use crate::ids::ActionId;
use crate::workspace::{Loaded, Workspace};

/// The file of a world whose one room is `map`.
fn around(path: &Path, map: &Map) -> Result<WorldFile, Error> {
    WorldFile::new(path).apply(&WorldEdit::Add {
        room: reference(path, map.path()),
        position: [0.0; 2],
        size: map.size_in_pixels(),
    })
}

/// Writes a world at `path` and its `first` room, both or neither, and opens it.
pub(super) fn create(
    files: &mut LevelFiles,
    workspace: &mut Workspace,
    (path, first): (&Path, Map),
    game: Option<GameFile>,
) -> Result<(), Error> {
    let file = around(path, &first)?;
    Batch::making_folders()
        .document(&first.into(), Replace::Nothing)
        .document(&file.clone().into(), Replace::Nothing)
        .commit()?;
    let world = World::new(Arc::new(Disk), file, game)?;
    files.show_level(workspace, Loaded::of_world(world)?, false);
    Ok(())
}

/// Puts a world of the same name in the place of the current level, which is its first room.
pub(super) fn from_level(files: &mut LevelFiles, workspace: &mut Workspace) {
    files.in_turn(workspace, |files, workspace| {
        if let Err(error) = convert(files, workspace) {
            workspace.notices.error(error);
        }
    });
}

fn convert(files: &mut LevelFiles, workspace: &mut Workspace) -> Result<(), Error> {
    let Some(tab) = workspace.tab().filter(|tab| tab.world().is_none()) else {
        return Ok(());
    };
    let (id, untitled, level) = (tab.id(), tab.is_untitled(), tab.level().clone());
    if !level.path().is_file() {
        workspace
            .notices
            .info("Save the level first, so that its world has a folder");
        return Ok(());
    }
    let path = level.path().with_extension("world");
    let file = around(&path, level.map())?;
    Batch::default()
        .document(&file.clone().into(), Replace::Nothing)
        .commit()?;
    let loaded = Loaded::open_world(file, level.game().cloned(), workspace.documents())?;
    workspace.replace_level(id, loaded, untitled);
    if let Some(game) = level.game() {
        let listed = game.level_paths(&Disk).into_iter().enumerate();
        let relist = |(index, _)| {
            let path = reference(game.path(), &path);
            Edit::new(game.path(), GameEdit::RenameLevel { index, path })
        };
        let edits = listed.filter(|(_, own)| own == level.path()).map(relist);
        workspace.edit("List world in game", edits.collect());
    }
    files.note_recent_in(workspace, &path);
    let notice = format!(
        "Made {}. Drag beside this room to draw another.",
        name_of(&path)
    );
    workspace.notices.info(notice);
    workspace.invoke(ActionId::SHOW_WORLD);
    Ok(())
}
