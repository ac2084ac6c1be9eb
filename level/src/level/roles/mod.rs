//! Decides what each tile and object is: by a `role` property, then by our own classes, then by the
//! game's rules, and last by built-in rules for other games' conventions.

mod built_in;
mod subject;
mod words;

use std::borrow::Cow;
use std::fmt;

pub(super) use built_in::{is_bare, is_marked_solid, last_resort_rank, marks_one_way};
pub(super) use subject::{Form, Habits, Label, LayerFacts, Subject, Thing};

use crate::document::{Properties, Property, Value};
use crate::game_file::Rule;
use crate::vocabulary::{Mode, ONE_WAY, ROLE, Role, same_name};

/// A role, and why something has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ruling {
    /// What it is.
    pub role: Role,
    /// Why.
    pub reason: Reason,
}

/// Why something has its role. It prints as a phrase: `its layer is named "Lava" (built-in rule)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub(super) basis: Basis,
    phrase: Cow<'static, str>,
}

/// What a reason rests on, firmest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Stated,
    GameRule,
    /// A built-in rule about the thing itself.
    Itself,
    /// A built-in rule about its layer.
    Layer,
    LastResort,
    Nothing,
}

impl Reason {
    /// Whether a built-in rule decided, rather than the designer.
    pub fn is_guess(&self) -> bool {
        matches!(self.basis, Basis::Itself | Basis::Layer | Basis::LastResort)
    }

    /// Whether nothing gives it a role: no property, no class and no rule.
    pub fn is_absent(&self) -> bool {
        self.basis == Basis::Nothing
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = if self.is_guess() {
            " (built-in rule)"
        } else {
            ""
        };
        write!(f, "{}{source}", self.phrase)
    }
}

impl Ruling {
    pub(super) fn new(role: Role, basis: Basis, phrase: impl Into<Cow<'static, str>>) -> Self {
        let phrase = phrase.into();
        Self {
            role,
            reason: Reason { basis, phrase },
        }
    }

    /// The same basis for another role, with one more fact.
    fn amended(self, role: Role, fact: impl fmt::Display) -> Self {
        Self::new(
            role,
            self.reason.basis,
            format!("{}, and {fact}", self.reason.phrase),
        )
    }
}

/// The rules of one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct RoleRules {
    pub rules: Vec<Rule>,
    pub mode: Mode,
}

impl RoleRules {
    pub fn ruling(&self, subject: Subject) -> Ruling {
        let ruling = by_property(subject)
            .or_else(|| self.by_class(subject))
            .or_else(|| self.by_rule(subject))
            .unwrap_or_else(|| built_in::ruling(subject));
        let one_way = subject
            .labels()
            .find_map(|(_, properties)| ONE_WAY.get(properties));
        match (ruling.role, one_way.and_then(Value::as_bool)) {
            (Role::Solid, Some(true)) => ruling.amended(Role::OneWay, "one_way is true"),
            (Role::OneWay, Some(false)) if subject.object.is_some() => {
                ruling.amended(Role::Solid, "one_way is false")
            }
            _ => ruling,
        }
    }

    /// Whether a rule gives this property a meaning, on something that has its role on `basis`.
    pub fn reads(&self, property: &Property, basis: Basis) -> bool {
        let is_built_in = basis > Basis::GameRule
            && words::flag(&property.name).is_some()
            && !property.name.eq_ignore_ascii_case(ONE_WAY.name);
        is_built_in
            || self.rules.iter().any(|rule| {
                let is_named = rule
                    .property
                    .as_ref()
                    .is_some_and(|name| same_text(name, &property.name));
                is_named
                    && rule
                        .value
                        .as_ref()
                        .is_none_or(|wanted| same_value(&property.value, wanted))
            })
    }

    fn by_class(&self, subject: Subject) -> Option<Ruling> {
        let by_class = Role::named(subject.class()).filter(|role| match role {
            Role::Blob => self.mode.uses(*role) && subject.object.is_some(),
            Role::Sign | Role::Path => subject.object.is_some(),
            _ => true,
        });
        if let Some(role) = by_class {
            let phrase = format!("its class is \"{}\"", subject.class());
            return Some(Ruling::new(role, Basis::Stated, phrase));
        }
        (subject.form() == Form::Text).then(|| Ruling::new(Role::Sign, Basis::Stated, "it is text"))
    }

    fn by_rule(&self, subject: Subject) -> Option<Ruling> {
        let (number, rule) = (1..)
            .zip(&self.rules)
            .find(|(_, rule)| matches(rule, subject))?;
        let phrase = format!("rule {number} of game.toml matches {rule}");
        Some(Ruling::new(rule.role, Basis::GameRule, phrase))
    }
}

/// The nearest `role` property wins, but a layer whose role is `none` makes all its tiles art.
fn by_property(subject: Subject) -> Option<Ruling> {
    let stated = |(owner, properties)| Some((owner, stated_role(properties)?));
    let layer = subject.layer_labels().find_map(stated);
    let switched_off = layer.filter(|(_, role)| *role == Role::None && subject.object.is_none());
    let (owner, role) = switched_off.or_else(|| subject.labels().find_map(stated))?;
    Some(Ruling::new(
        role,
        Basis::Stated,
        format!("{owner} role property is \"{role}\""),
    ))
}

pub(super) fn stated_role(properties: &Properties) -> Option<Role> {
    Role::named(ROLE.text(properties)?)
}

fn matches(rule: &Rule, subject: Subject) -> bool {
    let holds = |key: &Option<String>, test: &dyn Fn(&str) -> bool| key.as_deref().is_none_or(test);
    let tile = subject.tile;
    let in_tileset = |name: &str| {
        let Some(tileset) = tile.map(super::Tile::tileset) else {
            return false;
        };
        let file = tileset
            .path()
            .into_iter()
            .flat_map(|path| [path.file_stem(), path.file_name()]);
        let mut names = file
            .filter_map(|name| name?.to_str())
            .chain([tileset.name()]);
        names.any(|own| same_text(own, name))
    };
    let has_property = |name: &str| {
        let value = subject
            .labels()
            .find_map(|(_, properties)| properties.get(name));
        value.is_some_and(|value| match &rule.value {
            Some(wanted) => same_value(value, wanted),
            None => is_truthy(value),
        })
    };
    holds(&rule.layer, &|name| {
        subject
            .layer
            .labels
            .iter()
            .any(|layer| same_text(&layer.name, name))
    }) && holds(&rule.class, &|class| same_text(subject.class(), class))
        && holds(&rule.name, &|name| {
            subject
                .object
                .is_some_and(|object| same_text(object.name, name))
        })
        && holds(&rule.property, &has_property)
        && holds(&rule.tileset, &in_tileset)
        && (rule.tiles.as_ref()).is_none_or(|ids| tile.is_some_and(|tile| ids.contains(tile.id())))
}

fn same_text(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.trim().chars().flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

fn same_value(value: &Value, wanted: &str) -> bool {
    let text = value.to_string();
    let number = |text: &str| text.trim().parse::<f64>().ok();
    same_text(&text, wanted) || number(&text).is_some_and(|own| Some(own) == number(wanted))
}

/// Whether a property is switched on. Old maps write booleans as text, and leave some empty.
fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Bool(flag) => *flag,
        Value::Class(_) | Value::List(_) => true,
        _ => {
            let text = value.to_string();
            let is_off = ["", "false", "no", "none", "off"]
                .iter()
                .any(|off| same_name(&text, off));
            !is_off && text.trim().parse() != Ok(0.0)
        }
    }
}
