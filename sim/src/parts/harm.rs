//! Damage and healing.

use jumpline_level::vocabulary::{DAMAGE, FACING, HEAL, STOMPABLE, WALK};

use super::Reader;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Harm {
    pub damage: u16,
    pub heal: u16,
    pub is_stompable: bool,
    /// The way in which a player who is moving is spared, as -1, 0 or 1 along x and along y.
    pub spares: [i64; 2],
}

impl Harm {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        // A walker's `facing` is only the way that it starts.
        let walks = WALK.choice(reader.properties).is_some();
        Self {
            damage: reader.count(&DAMAGE),
            heal: reader.count(&HEAL),
            is_stompable: reader.is(&STOMPABLE),
            spares: match FACING.choice(reader.properties).filter(|_| !walks) {
                Some("left") => [-1, 0],
                Some("right") => [1, 0],
                Some("up") => [0, -1],
                Some("down") => [0, 1],
                _ => [0, 0],
            },
        }
    }
}
