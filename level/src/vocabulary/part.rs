//! The parts that a mechanic is made of.

/// A few properties that together do one thing. They are read only in a map that has the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// When it is there.
    Presence,
    /// What makes it act.
    Firing,
    /// What it does to flags.
    Flags,
    /// Whether it goes after firing, and comes back.
    Life,
    /// Winning, checkpoints and coins.
    Progress,
    /// Damage and healing.
    Harm,
    /// What it does to the player on firing.
    Player,
    /// What it does to the player while in contact.
    Feel,
    /// How it moves.
    Motion,
    /// What it sends out.
    Emitter,
    /// What it does to the picture.
    View,
}

impl Part {
    /// Its name, as the editor and the manual show it.
    pub fn label(self) -> String {
        format!("{self:?}")
    }

    /// Whether it gives a thing something to do, and does not only say when and where the thing is.
    pub fn acts(self) -> bool {
        !matches!(self, Self::Presence | Self::Motion | Self::Life)
    }
}
