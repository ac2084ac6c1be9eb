//! Keeping up with tilesets whose images are resized, which can change what every gid means.

use jumpline_level::document::Gid;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Level, Tileset, TilesetSlot};

use super::TileKit;
use crate::workspace::Workspace;

/// Where `level` has a tileset that another level has too.
fn index_of(other: &Tileset, level: &Level) -> Option<usize> {
    fn marks(it: &Tileset) -> impl PartialEq {
        (it.path(), it.name(), it.image().map(|image| image.path()))
    }
    (level.tilesets().iter()).position(|it| marks(&it.tileset) == marks(other))
}

/// The gid in `to` for what `gid` means in `from`, unless `to` lacks its tileset.
pub(super) fn carried(gid: Gid, from: &Level, to: &Level) -> Option<Gid> {
    let tile = from.tile(gid)?;
    let tileset = &to.tilesets()[index_of(tile.tileset(), to)?].tileset;
    Some(gid.with_number(to.gid(&tileset.tile(tile.id())?)?.number()))
}

impl TileKit {
    /// Gives a gid to every tile that lacks one, as a step of its own.
    pub(super) fn fit_tilesets(&mut self, workspace: &mut Workspace) {
        if !workspace.in_gesture() && workspace.level().is_some_and(Level::needs_fitting) {
            workspace.edit_map("Fit Tilesets", [MapEdit::FitTilesets]);
        }
        self.follow_numbering(workspace);
    }

    /// Readies the stamp to be put down.
    pub(super) fn prepare_stamp(&mut self, workspace: &mut Workspace) {
        self.fit_tilesets(workspace);
        if let Some(level) = self.level(workspace).cloned() {
            self.stamp.drop_blanks(&level);
        }
    }

    /// Fits the tilesets of a level that will be saved, so that Tiled reads it as we do. A level
    /// that is only looked at is left alone, and so is one whose steps are being undone.
    pub(super) fn keep_fitted(&mut self, workspace: &mut Workspace) {
        let Some(tab) = workspace.tab() else {
            return;
        };
        let is_due = workspace.documents().is_modified(tab.level().path())
            && !workspace.in_gesture()
            && tab.history().redo_label().is_none();
        if is_due && !std::mem::replace(&mut self.is_fitted, true) {
            self.fit_tilesets(workspace);
        }
        self.follow_numbering(workspace);
    }

    /// Carries the tiles in hand into another room, but for those that neither it nor the palette has.
    pub(super) fn follow_room(&mut self, workspace: &Workspace) {
        self.follow_guest(workspace);
        let level = self
            .level(workspace)
            .filter(|_| workspace.world().is_some());
        let Some(level) = &level.cloned() else {
            return;
        };
        let before = self.room.replace(level.clone());
        let Some(before) = before.filter(|it| it.path() != level.path()) else {
            return;
        };
        let section = self.section.iter_mut().flat_map(|it| &mut it.stamps);
        for stamp in section.chain([&mut self.stamp]) {
            *stamp = stamp.mapped(|gid| carried(gid, &before, level));
        }
        let shown = before.tilesets().get(self.tileset);
        self.tileset = shown
            .and_then(|it| index_of(&it.tileset, level))
            .unwrap_or_default();
        self.numbered_by = level.tilesets().to_vec();
        (self.region, self.layer, self.is_fitted) = (None, None, false);
    }

    /// Keeps the tiles in hand the same tiles, however the level has come to number them.
    pub(super) fn follow_numbering(&mut self, workspace: &Workspace) {
        self.follow_room(workspace);
        let Some(level) = &self.level(workspace).cloned() else {
            return;
        };
        let before = std::mem::replace(&mut self.numbered_by, level.tilesets().to_vec());
        let shown = before.get(self.tileset).and_then(|it| it.tileset.path());
        let is_shown = |slot: &TilesetSlot| shown.is_some() && slot.tileset.path() == shown;
        if !level.tilesets().get(self.tileset).is_some_and(is_shown) {
            self.tileset = level
                .tilesets()
                .iter()
                .position(is_shown)
                .unwrap_or(self.tileset);
        }
        let pairs = || before.iter().zip(level.tilesets());
        self.is_fitted &= before.len() == level.tilesets().len()
            && pairs()
                .all(|(old, new)| old.is_numbered_like(new) && old.tileset.is_same(&new.tileset));
        if pairs().all(|(old, new)| old.is_numbered_like(new)) {
            return;
        }
        let section = self.section.iter_mut().flat_map(|it| &mut it.stamps);
        for stamp in section.chain([&mut self.stamp]) {
            *stamp = stamp.mapped(|gid| level.renumbered(gid, &before));
        }
    }
}
