//! The tiles that a rule is made of, and the maps that are built from them on the side.

use std::collections::{BTreeMap, BTreeSet};

use jumpline_level::Error;
use jumpline_level::document::{Gid, LayerKey, Map};
use jumpline_level::edit::{Created, Documents, Edit, LayerFields, MapEdit, NewLayer};
use jumpline_level::level::Level;

/// A level's tilesets, with that level's gids, and then any others that a rule uses.
pub(super) struct Palette {
    level: Level,
    documents: Documents,
}

/// A map that is edited outside any history.
pub(super) struct Scratch {
    map: Map,
    documents: Documents,
}

impl Palette {
    pub fn of(level: &Level, documents: &Documents) -> Result<Self, Error> {
        let firsts = Vec::from_iter(level.tilesets().iter().map(|slot| Gid(slot.first_gid)));
        let empty = Map::parse(level.map().copy_tilesets(&firsts).as_bytes(), level.path())?;
        Ok(Self {
            level: level.with_map(empty),
            documents: documents.clone(),
        })
    }

    /// A level of one cell that has those tilesets.
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn scratch(&self, map: Map) -> Scratch {
        let documents = self.documents.clone();
        Scratch { map, documents }
    }

    /// As [`Scratch::bring`].
    pub fn bring(
        &mut self,
        from: &Map,
        gids: impl Iterator<Item = Gid>,
    ) -> Result<BTreeMap<Gid, Gid>, Error> {
        let mut scratch = self.scratch(self.level.map().clone());
        let own = scratch.bring(from, gids)?;
        self.level = self.level.with_map(scratch.map().clone());
        Ok(own)
    }
}

impl Scratch {
    pub fn apply(&mut self, edit: MapEdit) -> Result<Created, Error> {
        self.documents.insert_unsaved(self.map.clone());
        let created = self.documents.apply(&[Edit::new(self.map.path(), edit)])?;
        self.map = self.documents.open_map(self.map.path())?.clone();
        Ok(created)
    }

    /// Gives it the tilesets of these tiles of another map, and says which gid each has here.
    pub fn bring(
        &mut self,
        from: &Map,
        gids: impl Iterator<Item = Gid>,
    ) -> Result<BTreeMap<Gid, Gid>, Error> {
        let theirs = Vec::from_iter(BTreeSet::from_iter(gids.filter(|gid| !gid.is_empty())));
        let (tmx, gids) = (from.copy_tilesets(&theirs), theirs.clone());
        let ours = self.apply(MapEdit::PasteTiles { tmx, gids })?.tiles;
        Ok(theirs.into_iter().zip(ours).collect())
    }

    pub fn add_layer(
        &mut self,
        name: &str,
        cells: Vec<([i32; 2], Gid)>,
    ) -> Result<LayerKey, Error> {
        let add = MapEdit::AddLayer {
            kind: NewLayer::Tiles,
            parent: None,
            index: None,
            fields: LayerFields {
                name: Some(name.to_owned()),
                ..LayerFields::default()
            },
        };
        let key = self.apply(add)?.layers[0];
        self.apply(MapEdit::SetTiles {
            layer: key.into(),
            cells,
        })?;
        Ok(key)
    }

    pub fn documents_with(&self, other: Map) -> Documents {
        let mut documents = self.documents.clone();
        documents.insert_unsaved(other);
        documents
    }

    pub fn map(&self) -> &Map {
        &self.map
    }
}
