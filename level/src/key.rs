//! What names a layer or an object while a map is edited, and a room of a world.

macro_rules! keys {
    ($(#[$doc:meta] $name:ident,)*) => {$(
        #[$doc]
        ///
        /// Ids in a file may be missing or repeated. Keys never are.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The key as a small number. Keys count up from 0 in file order.
            pub const fn index(self) -> u32 {
                self.0
            }

            /// The key with this [`index`](Self::index).
            pub(crate) const fn from_index(index: u32) -> Self {
                Self(index)
            }
        }
    )*};
}

keys! {
    /// Names a layer for as long as its map is open, through edits and undo.
    LayerKey,
    /// Names an object for as long as its map is open, through edits and undo.
    ObjectKey,
}

/// A room's place among those of its world. The default is also the one room of a plain level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(u16);

impl RoomId {
    /// Its place, counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The id with this [`index`](Self::index), which must be below the limit on rooms.
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }
}
