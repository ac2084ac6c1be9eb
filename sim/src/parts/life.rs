//! Whether a thing goes after firing, and comes back.

use jumpline_level::vocabulary::{RETURN_AFTER, VANISH_AFTER};

use super::Reader;

#[derive(Debug, Default)]
pub(crate) struct Life {
    pub vanish_after: Option<u32>,
    pub return_after: Option<u32>,
}

impl Life {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        Self {
            vanish_after: reader.ticks(&VANISH_AFTER),
            return_after: reader.ticks(&RETURN_AFTER),
        }
    }

    pub fn goes_at_once_for_good(&self) -> bool {
        (self.vanish_after, self.return_after) == (Some(0), None)
    }
}
