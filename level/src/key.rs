//! What names a layer or an object while a map is edited.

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
