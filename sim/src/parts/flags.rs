//! What a thing does to flags.

use jumpline_level::formula::{Assignment, Flag};
use jumpline_level::game_file::Lasts;
use jumpline_level::vocabulary::{HOLD_TIME, HOLDS, SET};

use super::Reader;

#[derive(Debug, Default)]
pub(crate) struct Flags {
    pub set: Vec<Assignment>,
    /// How long the longest-lived of the flags that it sets keeps its value.
    pub lasts: Option<Lasts>,
    pub holds: Option<Flag>,
    pub hold_time: u32,
}

impl Flags {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        let set = SET.assignments(reader.properties);
        let lasts = |flag: &Flag| {
            let table = reader
                .level
                .flag_tables()
                .iter()
                .find(|it| it.flag == *flag);
            table.map_or(Lasts::default(), |table| table.lasts)
        };
        Self {
            lasts: (Lasts::ALL.into_iter())
                .find(|&span| set.iter().any(|it| lasts(&it.flag) == span)),
            set,
            holds: HOLDS.flag(reader.properties),
            hold_time: reader.ticks(&HOLD_TIME).unwrap_or(0),
        }
    }
}
