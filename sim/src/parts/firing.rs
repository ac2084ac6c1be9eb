//! What makes a thing act.

use jumpline_level::formula::Condition;
use jumpline_level::vocabulary::{NEEDS, ON, REQUIRED};

use super::Reader;

#[derive(Debug, Default)]
pub(crate) struct Firing {
    /// A bit for each [`Cue`]. With none, it fires on touch.
    cues: u8,
    pub needs: Option<Condition>,
    pub is_required: bool,
}

/// Something that the player does to a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Touch,
    Stand,
    Bump,
    Dash,
    Stomp,
    Use,
}

impl Cue {
    const NAMED: [(&str, Self); 6] = [
        ("touch", Self::Touch),
        ("stand", Self::Stand),
        ("bump", Self::Bump),
        ("dash", Self::Dash),
        ("stomp", Self::Stomp),
        ("use", Self::Use),
    ];
}

impl Firing {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        let names = ON.choices(reader.properties);
        let cues = Cue::NAMED
            .into_iter()
            .filter(|(name, _)| names.contains(name));
        Self {
            cues: cues.fold(0, |bits, (_, cue)| bits | 1 << cue as u8),
            needs: NEEDS.condition(reader.properties),
            is_required: reader.is(&REQUIRED),
        }
    }

    pub fn is_on(&self, cue: Cue) -> bool {
        self.cues.max(1 << Cue::Touch as u8) & 1 << cue as u8 != 0
    }

    pub fn has_cues(&self) -> bool {
        self.cues != 0
    }

    /// Whether a touch may not be enough.
    pub fn is_particular(&self) -> bool {
        self.needs.is_some() || !self.is_on(Cue::Touch)
    }
}
