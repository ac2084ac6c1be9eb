//! Props: a tileset that is a collection of images, each of its own size.

use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::document::{TilesetFile, reference};
use jumpline_level::edit::{Edit, TilesetEdit};
use jumpline_level::level::{Image, Level};

use super::TileKit;
use crate::assets::Asset;
use crate::ids::PanelId;
use crate::names::{numbered, short_name};
use crate::workspace::Workspace;

const EMPTY: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="1" tileheight="1" tilecount="0" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
</tileset>
"#;

/// Adds checked images to the collection on show, or else to the game's `props`.
pub(super) fn add(
    kit: &mut TileKit,
    workspace: &mut Workspace,
    images: &[PathBuf],
) -> Result<(), Error> {
    let Some(level) = kit.level(workspace).cloned() else {
        return Ok(());
    };
    let shown = level.tilesets().get(kit.tileset).map(|slot| &slot.tileset);
    let shown = shown
        .filter(|it| it.image().is_none() && !it.is_missing())
        .and_then(|it| it.path());
    let tsx = shown.map_or_else(|| usual_collection(workspace, &level), Path::to_owned);
    let mut edits = Vec::new();
    if !workspace.documents().will_exist(&tsx) {
        edits.push(Edit::create(TilesetFile::parse(EMPTY.as_bytes(), &tsx)?));
        let (name, class, offset) = (Some(short_name(&tsx)), None, None);
        edits.push(Edit::new(
            &tsx,
            TilesetEdit::SetTileset {
                name,
                class,
                offset,
            },
        ));
    }
    let folder = Path::new(Asset::Image.folder()).join(short_name(&tsx));
    let images = workspace.game_folder().copy_in(&folder, images)?;
    let measured = |path: &PathBuf| {
        (
            reference(&tsx, path),
            Image::load(level.files(), path).size(),
        )
    };
    let images = images.iter().map(measured).collect();
    edits.push(Edit::new(&tsx, TilesetEdit::AddImages { images }));
    if workspace.edit("Add Props", edits).is_some() {
        kit.show_tileset(workspace, &tsx);
        workspace.layout.reveal(PanelId::TILESETS);
    }
    Ok(())
}

/// `props.tsx` among the game's art, with a number if something else has that name.
fn usual_collection(workspace: &Workspace, level: &Level) -> PathBuf {
    let (game, documents) = (workspace.game_folder(), workspace.documents());
    let art = game.path().map(|game| game.join(Asset::Image.folder()));
    let beside = art.map_or_else(|| level.path().to_owned(), |art| art.join("props"));
    let mut paths = numbered("props", '-').map(|name| beside.with_file_name(name + ".tsx"));
    let is_collection = |tsx: &Path| {
        documents
            .current_tileset(tsx)
            .is_ok_and(|it| it.image().is_none())
    };
    paths
        .find(|tsx| !documents.is_taken(tsx) || is_collection(tsx))
        .unwrap_or_default()
}
