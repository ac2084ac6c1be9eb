//! Renaming a kind, in the game and in all of its levels and tilesets.

use std::collections::BTreeSet;

use egui::{Key, TextEdit, Ui, vec2};
use jumpline_level::document::Map;
use jumpline_level::document::{Gid, Properties, Property};
use jumpline_level::edit::{Edit, MapEdit, ObjectFields, Owner, TilesetEdit};
use jumpline_level::files::normalize;
use jumpline_level::game_file::GameEdit;
use jumpline_level::kinds::Kind;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{EMIT, ROLE};
use jumpline_level::world::is_world;

use super::make::new_name;
use crate::workspace::Workspace;
use crate::{theme, widgets};

/// The field for a kind's name. Each text is with the kind that it is about.
#[derive(Default)]
pub(super) struct Renaming {
    draft: Option<(String, String)>,
    refusal: Option<(String, String)>,
}

impl Renaming {
    /// Gives the kind's new name, once it has one.
    pub(super) fn field(
        &mut self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        level: &Level,
        kind: &Kind,
    ) -> Option<String> {
        let draft = self.draft.take().filter(|(of, _)| *of == kind.name);
        let mut typed = draft.map_or_else(|| kind.name.clone(), |(_, typed)| typed);
        let field = widgets::field(ui, "Name", |ui| {
            let field = TextEdit::singleline(&mut typed).margin(vec2(6.0, 3.0));
            ui.add(field).accessible_name("Name of the kind")
        });
        // Only the whole name is tried, since that takes a look at every level of the game.
        if field.has_focus() {
            self.draft = Some((kind.name.clone(), typed));
        } else if typed != kind.name && !ui.input(|input| input.key_pressed(Key::Escape)) {
            let planned = new_name(&typed, level)
                .and_then(|name| Ok((plan(workspace, level, kind, &name)?, name)));
            match planned {
                Ok((edits, name)) => {
                    self.refusal = None;
                    let label = format!("Rename kind {}", kind.name);
                    return workspace.edit(&label, edits).map(|_| name);
                }
                Err(reason) => self.refusal = Some((kind.name.clone(), reason)),
            }
        }
        if let Some((_, reason)) = self.refusal.as_ref().filter(|(of, _)| *of == kind.name) {
            ui.colored_label(theme::DANGER, reason);
        }
        None
    }
}

fn plan(workspace: &Workspace, level: &Level, kind: &Kind, to: &str) -> Result<Vec<Edit>, String> {
    let game = level.game().ok_or("This level is in no game.")?;
    let levels = [level.clone()].into_iter();
    let levels = Vec::from_iter(levels.chain(workspace.levels_beside(level)));
    let read = BTreeSet::from_iter(levels.iter().map(|it| normalize(it.path())));
    let files = &**level.files();
    let worlds = game
        .level_paths(files)
        .into_iter()
        .filter(|it| is_world(it));
    let unreadable = worlds.filter(|it| workspace.documents().current_world(it).is_err());
    for path in unreadable.chain(game.map_paths(files)) {
        // A room that has just been taken out of its world is still listed on disk.
        let is_read = read.contains(&normalize(&path))
            || Map::load(files, &path).is_ok_and(|it| it.header().is_orthogonal());
        if !is_read && workspace.documents().will_exist(&path) {
            let file = path.file_name().unwrap_or_default().display();
            return Err(format!("{file} may use the kind, and cannot be read."));
        }
    }
    let (from, to) = (kind.name.clone(), to.to_owned());
    let mut edits = Vec::new();
    let mut draft = workspace.documents().clone();
    // A tileset that several levels share is changed for the first of them.
    for level in &levels {
        let own = in_level(&level.updated(&draft), &from, &to);
        draft.apply(&own).map_err(|it| it.to_string())?;
        edits.extend(own);
    }
    let in_game = GameEdit::RenameKind {
        kind: from.clone(),
        to: to.clone(),
    };
    let in_game = [Edit::new(game.path(), in_game)];
    draft.apply(&in_game).map_err(|it| it.to_string())?;
    edits.extend(in_game);
    for level in &levels {
        if count(level, &from) != count(&level.updated(&draft), &to) {
            let file = level.path().file_name().unwrap_or_default().display();
            return Err(format!(
                "The new name would change which things in {file} are of this kind."
            ));
        }
    }
    Ok(edits)
}

/// What a template gives is overridden on each of its objects.
fn in_level(level: &Level, from: &str, to: &str) -> Vec<Edit> {
    let is_it = |name: &str| level.kinds().get(name).is_some_and(|it| it.name == from);
    let renamed = |properties: &Properties| -> Vec<Property> {
        let naming = [&ROLE, &EMIT].into_iter();
        let naming = naming.filter(|it| it.text(properties).is_some_and(is_it));
        naming.map(|it| it.with(to)).collect()
    };
    let on = |owner: Owner, properties: &Properties| {
        renamed(properties).into_iter().map(move |property| {
            let owner = owner.clone();
            MapEdit::SetProperty { owner, property }
        })
    };
    let mut changes = Vec::new();
    for layer in level.map().all_layers() {
        changes.extend(on(layer.key.into(), &layer.properties));
    }
    for written in level.map().objects() {
        let template = level.template_properties(written.key).unwrap_or_default();
        changes.extend(on(written.key.into(), &written.properties.over(&template)));
        let is_of_kind = level.object(written.key).is_some_and(|object| {
            let is_tiles = (object.tile.as_ref()).is_some_and(|it| it.class() == object.class);
            written.class.as_deref().is_some_and(is_it) || is_it(&object.class) && !is_tiles
        });
        changes.extend(is_of_kind.then(|| MapEdit::SetObject {
            object: written.key.into(),
            fields: ObjectFields {
                class: Some(to.to_owned()),
                ..ObjectFields::default()
            },
        }));
    }
    let mut edits = Vec::from_iter(changes.into_iter().map(|it| Edit::new(level.path(), it)));
    for (index, slot) in level.tilesets().iter().enumerate() {
        for tile in slot.tileset.described_tiles() {
            let class = is_it(tile.class()).then(|| TilesetEdit::SetTileClass {
                tile: tile.id(),
                class: to.to_owned(),
            });
            let properties = renamed(tile.properties()).into_iter().map(|property| {
                let tile = Some(tile.id());
                TilesetEdit::SetTileProperty { tile, property }
            });
            let edit = |change| Edit::tileset(level.map(), index, &**level.files(), change);
            edits.extend(properties.chain(class).filter_map(edit));
        }
    }
    edits
}

/// How many of a level's objects and cells are of a kind.
fn count(level: &Level, name: &str) -> usize {
    let objects = level.objects().filter_map(|it| it.kind.as_ref());
    let cells = level.layers().iter().flat_map(|layer| {
        let kind = |(_, gid): (_, Gid)| level.cell_parts(layer.key, gid)?.0;
        (layer.tiles().into_iter().flat_map(|it| it.cells())).filter_map(kind)
    });
    objects.chain(cells).filter(|it| it.name == name).count()
}
