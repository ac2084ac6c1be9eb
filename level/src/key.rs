//! What names a layer or an object while a map is edited.

/// Names a layer for as long as its map is open, through edits and undo.
///
/// Ids in a file may be missing or repeated. Keys never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerKey(u32);

impl LayerKey {
    /// The key as a small number. Keys count up from 0 in file order.
    pub const fn index(self) -> u32 {
        self.0
    }

    /// The key with this [`index`](Self::index).
    pub(crate) const fn from_index(index: u32) -> Self {
        Self(index)
    }
}

/// Names an object for as long as its map is open, through edits and undo.
///
/// Ids in a file may be missing or repeated. Keys never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectKey(u32);

impl ObjectKey {
    /// The key as a small number. Keys count up from 0 in file order.
    pub const fn index(self) -> u32 {
        self.0
    }

    /// The key with this [`index`](Self::index).
    pub(crate) const fn from_index(index: u32) -> Self {
        Self(index)
    }
}
