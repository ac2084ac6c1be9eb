//! Decides what each tile and object is: by a `role` property, then by our own classes, then by the
//! game's rules, and last by built-in rules for other games' conventions.

mod built_in;
mod nature;
mod ruling;
mod slopes;
mod subject;
pub(crate) mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use built_in::{
    Likelihood, is_bare, is_marked_solid, likelihood_of_ground, marks_one_way,
};
pub(super) use ruling::{Basis, Evidence};
pub use ruling::{Reason, Ruling};
pub(super) use slopes::slope_rises;
pub(super) use subject::{Form, Habits, Label, LayerFacts, Subject, Thing, Twin};

use crate::document::{Properties, Property, Value};
use crate::game_file::Rule;
use crate::kinds::Kinds;
use crate::vocabulary::{self, Mode, ONE_WAY, ROLE, Role, same_name};

/// The rules of one level.
#[derive(Clone, Debug)]
pub(super) struct RoleRules {
    pub rules: Vec<Rule>,
    pub mode: Mode,
    pub kinds: Arc<Kinds>,
    /// The names that some `to` leads to, in lower case. They say nothing of a role.
    pub targets: Arc<BTreeSet<String>>,
}

impl PartialEq for RoleRules {
    fn eq(&self, other: &Self) -> bool {
        (&self.rules, self.mode, &self.targets) == (&other.rules, other.mode, &other.targets)
            && (Arc::ptr_eq(&self.kinds, &other.kinds) || self.kinds == other.kinds)
    }
}

impl RoleRules {
    pub fn ruling(&self, subject: Subject) -> Ruling {
        let ruling = (self.switched_off(subject))
            .or_else(|| self.by_own_words(subject))
            .or_else(|| self.by_rule(subject))
            .unwrap_or_else(|| built_in::ruling(subject));
        let ruling = self.with_kind(subject, ruling);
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

    /// What a `role` property or one of our classes says.
    fn by_own_words(&self, subject: Subject) -> Option<Ruling> {
        // Another engine's "Door" need not be ours.
        let names_class =
            |rule: &Rule| rule.foreign && rule.class.is_some() && matches(rule, subject);
        let is_ours = !self.rules.iter().any(names_class);
        let on_layer = || subject.layer_labels().find_map(|label| self.stated(label));
        (is_ours.then(|| self.by_kind(subject)).flatten())
            .or_else(|| subject.own_labels().find_map(|label| self.stated(label)))
            .or_else(|| Some(on_layer()?.on(Evidence::Layer)))
            .or_else(|| self.by_class(subject).filter(|_| is_ours))
    }

    /// Whether a rule gives this property a meaning, on something that has its role on `basis`.
    pub fn reads(&self, property: &Property, basis: Basis) -> bool {
        let is_built_in = basis > Basis::GameRule
            && words::flag(&property.name).is_some()
            && vocabulary::definition(&property.name).is_none_or(|known| !self.knows(known));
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

    /// Whether this property means anything here.
    pub fn knows(&self, property: &vocabulary::Definition) -> bool {
        property.part.is_none() || self.kinds.has_mechanics()
    }

    fn role_named(&self, name: &str) -> Option<Role> {
        Role::named(name).filter(|role| *role != Role::Sensor || self.kinds.has_mechanics())
    }

    /// What the `role` among some properties says. The nearest one that says anything wins.
    fn stated(&self, (owner, properties): (&str, &Properties)) -> Option<Ruling> {
        let name = ROLE.text(properties)?;
        let phrase = |name: &str| format!("{owner} role property is \"{name}\"");
        Some(match self.role_named(name) {
            Some(role) => Ruling::new(role, Basis::Stated, phrase(role.name())),
            None => Ruling::of_kind(self.kinds.get(name)?, Basis::Stated, phrase(name)),
        })
    }

    /// A layer whose role is `none` makes all its tiles art.
    fn switched_off(&self, subject: Subject) -> Option<Ruling> {
        let mut layers = subject.layer_labels().filter(|_| subject.object.is_none());
        let ruling = layers.find_map(|label| self.stated(label));
        Some(
            ruling
                .filter(|it| it.role == Role::None)?
                .on(Evidence::Layer),
        )
    }

    fn by_class(&self, subject: Subject) -> Option<Ruling> {
        let by_class = self.role_named(subject.class()).filter(|role| match role {
            Role::Blob => self.mode.uses(*role) && subject.object.is_some(),
            Role::Sign | Role::Path => subject.object.is_some(),
            _ => true,
        });
        if let Some(role) = by_class {
            let phrase = format!("its class is \"{}\"", subject.class());
            return Some(Ruling::new(role, Basis::Stated, phrase).on(Evidence::Class));
        }
        (subject.form() == Form::Text).then(|| Ruling::new(Role::Sign, Basis::Stated, "it is text"))
    }

    fn by_rule(&self, subject: Subject) -> Option<Ruling> {
        let holds = |rule| matches(rule, subject) && !(rule.foreign && gives_way(rule, subject));
        let (number, rule) = (1..).zip(&self.rules).find(|(_, rule)| holds(rule))?;
        let phrase = format!("rule {number} of game.toml matches {rule}");
        let basis = match rule.foreign {
            true => Basis::ForeignRule,
            false => Basis::GameRule,
        };
        let ruling = match rule.kind.as_ref().and_then(|name| self.kinds.get(name)) {
            Some(kind) => Ruling::of_kind(kind, basis, phrase),
            None => Ruling::new(rule.role, basis, phrase),
        };
        Some(ruling.on(evidence_for(rule)))
    }
}

/// The most telling of a rule's keys.
pub(super) fn evidence_for(rule: &Rule) -> Evidence {
    match rule {
        Rule { class: Some(_), .. } => Evidence::Class,
        Rule { name: Some(_), .. } => Evidence::Name,
        Rule {
            property: Some(name),
            ..
        } => Evidence::property(name),
        Rule {
            tileset: Some(_), ..
        } => Evidence::Shapes,
        _ => Evidence::Layer,
    }
}

/// Whether a foreign rule leaves a thing alone, because the built-in rules know more of it. To say
/// that a layer is the ground, or that `collides` means solid, is not to say so of the spikes.
fn gives_way(rule: &Rule, subject: Subject) -> bool {
    let (guess, evidence) = (built_in::ruling(subject), evidence_for(rule));
    let role = rule.kind.is_none().then_some(rule.role);
    let is_own = guess.reason.basis == Basis::Itself;
    if guess.reason.evidence.as_ref() == Some(&evidence) || role == Some(guess.role) {
        false
    } else if evidence == Evidence::Layer {
        is_own && (guess.role != Role::Solid || role == Some(Role::None))
    } else if guess.role == Role::None && !is_own {
        let is_marked = subject
            .tile
            .is_some_and(|it| is_marked_solid(it.properties()));
        let is_crate = is_marked && subject.object.is_some() && rule.property.is_some();
        built_in::is_art_cell(subject) || is_crate && role == Some(Role::Solid)
    } else {
        role == Some(Role::Solid) && guess.reason.basis != Basis::LastResort
    }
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

pub(super) fn same_text(a: &str, b: &str) -> bool {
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
pub(super) fn is_truthy(value: &Value) -> bool {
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
