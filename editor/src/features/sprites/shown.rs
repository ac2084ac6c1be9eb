//! What the parts of the sprite editor's window share.

use jumpline_game::view::LevelView;
use jumpline_level::edit::{Edit, FrameSheet, TilesetEdit};
use jumpline_level::level::{Level, Tile, Tileset};

use super::art::Art;
use super::hit_box::HitBox;
use super::owner::Owner;
use super::states::Cast;

pub(super) struct SpriteWindow {
    pub(super) owner: Owner,
    /// The tile that holds the animation on show.
    pub(super) chosen: Option<u32>,
    /// What is being dragged or typed. It touches several files, so it is an edit only once it is let go.
    pub(super) draft: Option<Draft>,
    pub(super) view: LevelView,
    /// A sprite's sheets, which are slow to work out.
    pub(super) art: Option<(Tileset, Option<Art>)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Draft {
    HitBox(HitBox),
    /// Another way to cut the sheet at this index.
    Cut(usize, FrameSheet),
}

/// What every part of the window shows.
pub(super) struct Shown<'a> {
    pub(super) level: &'a Level,
    pub(super) sprite: &'a Tileset,
    pub(super) cast: Cast,
    /// The tile that holds the chosen animation.
    pub(super) animation: Option<Tile>,
    pub(super) hit_box: HitBox,
    /// `None` if its frames cannot be cut anew here.
    pub(super) art: Option<&'a Art>,
    pub(super) millis: u64,
}

impl Shown<'_> {
    pub(super) fn edits(&self, changes: impl IntoIterator<Item = TilesetEdit>) -> Vec<Edit> {
        let aimed = |change| Some(Edit::new(self.sprite.path()?, change));
        changes.into_iter().filter_map(aimed).collect()
    }
}
