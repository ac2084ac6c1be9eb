//! A role, and the reason for it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::kinds::Kind;
use crate::vocabulary::Role;

/// A role, and why something has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ruling {
    /// What it is.
    pub role: Role,
    /// Its kind, if it has one.
    pub kind: Option<Arc<Kind>>,
    /// Why.
    pub reason: Reason,
}

/// Why something has its role. It prints as a phrase: `its layer is named "Lava" (built-in rule)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub(in crate::level) basis: Basis,
    pub(in crate::level) evidence: Option<Evidence>,
    /// Whether it is a goal or a spawn only for want of a plainer one, or has yielded to that.
    pub(in crate::level) is_weak: bool,
    phrase: Cow<'static, str>,
}

/// What a reason rests on, firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::level) enum Basis {
    Stated,
    GameRule,
    /// A rule of the game that stands in for a built-in one.
    ForeignRule,
    /// A built-in rule about the thing itself.
    Itself,
    /// Its layer's class is the name of a role. That is no guess, but what a thing says of itself comes first.
    LayerClass,
    /// A built-in rule about its layer.
    Layer,
    LastResort,
    Nothing,
}

/// Which fact about a thing decided its role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::level) enum Evidence {
    Layer,
    Class,
    Name,
    /// The name of a property, in lower case.
    Property(Box<str>),
    /// The collision shapes of its tile.
    Shapes,
}

impl Evidence {
    pub fn property(name: &str) -> Self {
        Self::Property(name.trim().to_lowercase().into())
    }
}

impl Basis {
    pub fn is_guess(self) -> bool {
        matches!(self, Self::Itself | Self::Layer | Self::LastResort)
    }
}

impl Reason {
    /// Whether a built-in rule decided, rather than the designer.
    pub fn is_guess(&self) -> bool {
        self.basis.is_guess()
    }

    /// Whether it is read as in another engine's map: by a built-in rule, or by the designer's answer to one.
    pub fn is_foreign(&self) -> bool {
        self.is_guess() || matches!(self.basis, Basis::ForeignRule | Basis::LayerClass)
    }

    /// Whether nothing gives it a role: no property, no class and no rule.
    pub fn is_absent(&self) -> bool {
        self.basis == Basis::Nothing
    }

    /// The phrase, without saying whose rule it is.
    pub fn fact(&self) -> &str {
        &self.phrase
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.is_guess().then_some(" (built-in rule)");
        write!(f, "{}{}", self.phrase, source.unwrap_or_default())
    }
}

impl Ruling {
    pub(in crate::level) fn new(
        role: Role,
        basis: Basis,
        phrase: impl Into<Cow<'static, str>>,
    ) -> Self {
        let reason = Reason {
            basis,
            evidence: None,
            is_weak: false,
            phrase: phrase.into(),
        };
        Self {
            role,
            kind: None,
            reason,
        }
    }

    pub(super) fn of_kind(kind: &Arc<Kind>, basis: Basis, phrase: String) -> Self {
        Self {
            kind: Some(kind.clone()),
            ..Self::new(kind.role, basis, phrase)
        }
    }

    /// Says which fact decided.
    pub(super) fn on(mut self, evidence: Evidence) -> Self {
        self.reason.evidence = Some(evidence);
        self
    }

    /// The same basis for another role, with one more fact.
    pub(super) fn amended(mut self, role: Role, fact: impl fmt::Display) -> Self {
        self.reason.phrase = format!("{}, and {fact}", self.reason.phrase).into();
        Self { role, ..self }
    }
}
