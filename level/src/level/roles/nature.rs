//! From a role to a thing's kind and parts.

use super::{Basis, Evidence, RoleRules, Ruling, Subject};
use crate::document::{Properties, Property, Value};
use crate::formula::Flag;
use crate::kinds::Kind;
use crate::vocabulary::{self, Definition, Part, Role, SPRING_SPEED, WHEN};

impl RoleRules {
    /// The kind that a class names, unless it is a role too and so follows the rules for roles.
    pub(super) fn by_kind(&self, subject: Subject) -> Option<Ruling> {
        let class = subject.class();
        let kind = Role::named(class).map_or_else(|| self.kinds.get(class), |_| None)?;
        let of_class = Ruling::of_kind(kind, Basis::Stated, format!("its class is \"{class}\""));
        let of_class = of_class.on(Evidence::Class);
        let own = subject.own_labels().find_map(|label| self.stated(label));
        Some(match own {
            Some(own) if own.kind.is_none() && own.role.is_body() => {
                of_class.amended(own.role, own.reason)
            }
            own => own.unwrap_or(of_class),
        })
    }

    /// Gives a role that is a kind its kind, and makes a sensor of what has parts and no role.
    pub(super) fn with_kind(&self, subject: Subject, ruling: Ruling) -> Ruling {
        let mut parts = self.own_parts(subject);
        // A name such as "door" or "exit" says less than parts do.
        let is_overruled = ruling.reason.basis == Basis::Itself
            && !ruling.role.is_body()
            && parts.clone().any(Part::acts);
        let has_no_role = ruling.role == Role::None && ruling.reason.basis > Basis::ForeignRule;
        if is_overruled || has_no_role && parts.next().is_some() {
            return Ruling::new(Role::Sensor, Basis::Stated, "it has parts, and no role");
        }
        let name = subject.object.map_or("", |object| object.name);
        if ruling.reason.basis == Basis::Itself
            && !ruling.role.is_body()
            && subject.class().is_empty()
            && !self.targets.is_empty()
            && self.targets.contains(&name.trim().to_lowercase())
        {
            return Ruling::new(Role::None, Basis::Stated, "a `to` leads to it");
        }
        match ruling
            .role
            .is_kind()
            .then(|| self.kinds.get(ruling.role.name()))
        {
            Some(Some(kind)) if ruling.kind.is_none() => Ruling {
                role: kind.role,
                kind: Some(kind.clone()),
                reason: ruling.reason,
            },
            _ => ruling,
        }
    }

    fn own_parts<'a>(&self, subject: Subject<'a>) -> impl Iterator<Item = Part> + Clone + use<'a> {
        let has_mechanics = self.kinds.has_mechanics();
        let labels = [
            subject.object.map(|it| it.properties),
            subject.tile.map(|it| it.properties()),
        ];
        let properties = labels.into_iter().flatten().filter(move |_| has_mechanics);
        let set = properties
            .flatten()
            .filter(|it| super::is_truthy(&it.value) || is_zero(it));
        set.filter_map(|property| vocabulary::definition(&property.name)?.part)
    }

    /// What a thing with these `own` properties, inherited ones included, goes by in play.
    pub fn parts(&self, subject: Subject, kind: Option<&Kind>, own: &Properties) -> Properties {
        let is_read = |property: &&Property| match vocabulary::definition(&property.name) {
            _ if property
                .value
                .as_str()
                .is_some_and(|text| text.trim().is_empty()) =>
            {
                false
            }
            Some(Definition { part: Some(_), .. }) => self.kinds.has_mechanics(),
            known => known.is_some_and(|known| known.name == SPRING_SPEED.name),
        };
        let mut read = own.iter().filter(is_read).peekable();
        let defaults = kind.map(|kind| kind.parts.clone()).unwrap_or_default();
        let parts = match read.peek() {
            Some(_) => Properties::from_iter(read.cloned()).over(&defaults),
            None => defaults,
        };
        self.under_layers(subject, parts)
    }

    /// A `when` on a layer or a group holds for all that is in it.
    fn under_layers(&self, subject: Subject, parts: Properties) -> Properties {
        let layers = subject
            .layer_labels()
            .filter(|_| self.kinds.has_mechanics());
        let mut conditions = Vec::from_iter(layers.filter_map(|(_, layer)| {
            let text = WHEN.get(layer)?.to_string();
            let own_flag = vocabulary::FLAG
                .text(layer)
                .filter(|it| Flag::parse(it).is_ok());
            Some(format!(
                "({})",
                text.replace("$flag", own_flag.unwrap_or("$flag"))
            ))
        }));
        if conditions.is_empty() {
            return parts;
        }
        conditions.extend(WHEN.get(&parts).map(|own| format!("({own})")));
        Properties::from_iter([WHEN.with(conditions.join(" and "))]).over(&parts)
    }
}

/// `vanish_after = 0` says something.
fn is_zero(property: &Property) -> bool {
    matches!(property.value, Value::Int(0) | Value::Float(0.0)) || property.value.to_string() == "0"
}
