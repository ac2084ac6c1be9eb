//! The properties by which a rule map, its layers and its rectangles steer the rules.

use super::limits::MAX_RADIUS;
use crate::document::limits::exceeded;
use crate::document::properties::same_name;
use crate::document::{Gid, Properties, Value};
use crate::spelling;

/// The chance that a rule applies where it matches, or the weight of one of its results.
pub const PROBABILITY: &str = "Probability";
/// Whether a rule is switched off.
pub const DISABLED: &str = "Disabled";
/// Whether the cells at the edge of the map count as going on beyond it.
pub const OVERFLOW_BORDER: &str = "OverflowBorder";

/// The options by which an input layer overlooks each flag of a gid.
pub const IGNORED_FLIPS: [(&str, u32); 4] = [
    ("IgnoreHorizontalFlip", Gid::FLIP_X),
    ("IgnoreVerticalFlip", Gid::FLIP_Y),
    ("IgnoreDiagonalFlip", Gid::FLIP_DIAGONAL),
    ("IgnoreHexRotate120", Gid::ROTATE_HEX),
];

/// What a pattern sees beyond the edge of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Border {
    /// Nothing: the pattern must be wholly inside.
    #[default]
    Closed,
    Empty,
    Overflow,
    Wrap,
}

pub(super) struct MapOptions {
    pub border: Border,
    pub deletes: bool,
    pub in_order: Option<bool>,
    /// What holds for each rule, unless a rectangle says otherwise.
    pub rules: RuleOptions,
}

#[derive(Clone, Copy)]
pub(super) struct RuleOptions {
    pub chance: f64,
    pub step: [u32; 2],
    pub offset: [i32; 2],
    pub radius: u32,
    pub avoids_overlap: bool,
    pub is_disabled: bool,
    pub ignores_lock: bool,
}

/// Reads options, and notes which of the properties are none.
pub(super) struct Reader<'a> {
    properties: &'a Properties,
    asked: Vec<&'static str>,
    faults: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(properties: &'a Properties) -> Self {
        Self {
            properties,
            asked: Vec::new(),
            faults: Vec::new(),
        }
    }

    fn get<T>(
        &mut self,
        name: &'static str,
        kind: &str,
        read: fn(&Value) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(name);
        let value = read(self.properties.get(name)?);
        if value.is_none() {
            (self.faults).push(format!("`{name}` is ignored, since it is not {kind}"));
        }
        value
    }

    fn flag(&mut self, name: &'static str) -> Option<bool> {
        self.get(name, "true or false", Value::as_bool)
    }

    fn is_on(&mut self, name: &'static str) -> bool {
        self.flag(name) == Some(true)
    }

    pub fn number(&mut self, name: &'static str) -> Option<f64> {
        self.get(name, "a number", Value::as_f64)
    }

    pub fn map_options(&mut self) -> MapOptions {
        let borders = ["WrapBorder", OVERFLOW_BORDER, "MatchOutsideMap"];
        let radius = self.number("AutomappingRadius").unwrap_or(0.0) as u32;
        if radius > MAX_RADIUS {
            (self.faults).push(exceeded("`AutomappingRadius`", MAX_RADIUS) + ", which is used");
        }
        let defaults = RuleOptions {
            chance: 1.0,
            step: [1; 2],
            offset: [0; 2],
            radius: radius.min(MAX_RADIUS),
            avoids_overlap: self.is_on("NoOverlappingRules"),
            is_disabled: false,
            ignores_lock: false,
        };
        MapOptions {
            border: match borders.map(|name| self.is_on(name)) {
                [true, ..] => Border::Wrap,
                [_, true, _] => Border::Overflow,
                [.., true] => Border::Empty,
                _ => Border::Closed,
            },
            deletes: self.is_on("DeleteTiles"),
            in_order: self.flag("MatchInOrder"),
            rules: self.rule_options(defaults),
        }
    }

    pub fn rule_options(&mut self, base: RuleOptions) -> RuleOptions {
        let step = ["ModX", "ModY"].map(|name| self.number(name));
        let offset = ["OffsetX", "OffsetY"].map(|name| self.number(name));
        RuleOptions {
            chance: self.number(PROBABILITY).unwrap_or(base.chance),
            step: [0, 1].map(|axis| step[axis].map_or(base.step[axis], |it| (it as u32).max(1))),
            offset: [0, 1].map(|axis| offset[axis].map_or(base.offset[axis], |it| it as i32)),
            radius: base.radius,
            avoids_overlap: (self.flag("NoOverlappingOutput")).unwrap_or(base.avoids_overlap),
            is_disabled: self.flag(DISABLED).unwrap_or(base.is_disabled),
            ignores_lock: self.flag("IgnoreLock").unwrap_or(base.ignores_lock),
        }
    }

    /// Whether the gaps of an input layer ask for empty cells.
    pub fn auto_empty(&mut self) -> bool {
        self.is_on("AutoEmpty") | self.is_on("StrictEmpty")
    }

    /// The flags of a gid that make no difference to an input layer.
    pub fn ignored_flips(&mut self) -> u32 {
        let ignored = IGNORED_FLIPS
            .into_iter()
            .filter(|(name, _)| self.is_on(name));
        ignored.map(|(_, flag)| flag).sum()
    }

    /// The properties that are not options.
    pub fn rest(&self) -> Properties {
        let is_asked = |name: &str| self.asked.iter().any(|asked| same_name(asked, name));
        let rest = self.properties.iter().filter(|it| !is_asked(&it.name));
        rest.cloned().collect()
    }

    /// Notes each property that is not an option as a fault.
    pub fn refuse_rest(&mut self) {
        for property in &self.rest() {
            let hint = spelling::suggestion(&property.name, self.asked.iter().copied());
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            let name = &property.name;
            (self.faults).push(format!("`{name}` is ignored, since it is no option{hint}"));
        }
    }

    /// What was wrong with the properties of `owner`.
    pub fn warnings(self, owner: &str) -> impl Iterator<Item = String> {
        (self.faults.into_iter()).map(move |fault| format!("on {owner}, {fault}"))
    }
}
