//! Finds the classes and properties that were meant for us, and would be ignored.
//!
//! A map may have any classes and properties of its own. So a name is a mistake only if it is very
//! like one of ours, and would have worked if it had been ours.
//!
//! Each message here is the rest of a sentence, for [`about`] to finish.

use super::roles::{Basis, RoleRules};
use super::{Picture, Role, Ruling, Tile};
use crate::document::{Gid, Properties, Property, Value};
use crate::kinds::Kinds;
use crate::vocabulary::{self, FLAG, Owner, PROPERTIES, Takes};
use crate::{Problem, spelling};

/// Puts the subject in front of a message.
pub(super) fn about(subject: &str, mut problem: Problem) -> Problem {
    problem.message = format!("{subject} {}", problem.message);
    problem
}

/// The mistakes in the properties of something that is each of `owners`, and has its role on `basis`.
pub(super) fn in_properties(
    properties: &Properties,
    owners: &[Owner],
    basis: Basis,
    role_rules: &RoleRules,
) -> Vec<Problem> {
    let ours = PROPERTIES
        .iter()
        .filter(|known| known.is_on(owners) && role_rules.knows(known));
    let mistake = |Property { name, value, .. }: &Property| {
        let exact = ours
            .clone()
            .find(|known| known.name.eq_ignore_ascii_case(name));
        let Some(known) = exact else {
            let unset = ours
                .clone()
                .filter(|known| properties.get(known.name).is_none());
            let meant = spelling::slip_of(name, unset.map(|known| known.name))?;
            let known = ours.clone().find(|known| known.name == meant)?;
            known.takes.check(value).ok()?;
            let message = format!("has the unknown property `{name}`; did you mean `{meant}`?");
            return Some(if known.changes_play {
                Problem::gap(message)
            } else {
                Problem::warning(message)
            });
        };
        if matches!(known.takes, Takes::Object) || value.to_string().trim().is_empty() {
            return None;
        }
        let cause = match known.takes {
            Takes::Role => check_role(&value.to_string(), role_rules),
            _ => known.takes.check(value),
        };
        let cause = cause.err()?;
        let message = format!("has a `{}` property that is ignored: {cause}", known.name);
        Some(if known.changes_play {
            Problem::gap(message)
        } else {
            Problem::error(message)
        })
    };
    let unread = properties
        .iter()
        .filter(|property| !role_rules.reads(property, basis));
    unread.filter_map(mistake).collect()
}

fn check_role(name: &str, role_rules: &RoleRules) -> Result<(), String> {
    let kinds = &role_rules.kinds;
    let role = name.parse::<Role>();
    if kinds.has_mechanics() {
        let of_kind = |of_role: String| match kinds.check(name) {
            Err(cause) if !cause.contains(';') => Err(format!("{of_role}, or a kind")),
            result => result,
        };
        role.map(drop).or_else(of_kind)
    } else if role == Ok(Role::Sensor) || role.is_err() && Kinds::stock_name(name).is_some() {
        Err(format!(
            "\"{name}\" needs the mark `jumpline = 2`, in game.toml or on the map"
        ))
    } else {
        role.map(drop)
    }
}

/// The mistakes that show only once a thing's parts are put together.
pub(super) fn in_parts(parts: &Properties, role_rules: &RoleRules) -> Vec<Problem> {
    let mistake = |Property { name, value, .. }: &Property| {
        let known = vocabulary::definition(name)?;
        let cause = match known.takes {
            Takes::Kind => role_rules.kinds.check(&value.to_string()).err()?,
            Takes::Condition | Takes::Assignments | Takes::Flag
                if known.takes.check(value).is_ok() =>
            {
                known.takes.check_with(value, FLAG.text(parts)).err()?
            }
            _ => return None,
        };
        let message = format!("has a `{}` property that is ignored: {cause}", known.name);
        Some(Problem::gap(message))
    };
    parts.iter().filter_map(mistake).collect()
}

/// The mistake in the class of something that was given `role` on `basis`, if it is one.
pub(super) fn in_class(
    class: &str,
    role: Role,
    basis: Basis,
    role_rules: &RoleRules,
) -> Option<Problem> {
    if class.is_empty() || basis <= Basis::ForeignRule || Role::named(class).is_some() {
        return None;
    }
    let classes = Role::ALL.iter().filter(|role| match role {
        Role::None | Role::Path | Role::Sensor => false,
        Role::Blob => role_rules.mode.uses(**role),
        _ => true,
    });
    let kinds = role_rules.kinds.iter().map(|kind| &*kind.name);
    let meant = spelling::slip_of(class, classes.map(|role| role.name()).chain(kinds))?;
    let message = format!(
        "has the unknown class `{class}`; did you mean `{meant}`? If not, give it a `role` property"
    );
    match Role::named(meant) {
        Some(meant) if meant == role => None,
        Some(Role::Sign) => Some(Problem::warning(message)),
        _ => Some(Problem::gap(message)),
    }
}

/// The mistakes in an object's class and properties, with those that it inherits.
pub(super) fn in_object(
    class: &str,
    properties: &Properties,
    ruling: &Ruling,
    role_rules: &RoleRules,
) -> Vec<Problem> {
    let Ruling { role, reason, .. } = ruling;
    // Another engine's enemy may have a `speed` that is none of our business.
    let is_ours = !reason.is_foreign()
        || properties
            .iter()
            .any(|it| matches!(it.value, Value::Object(_)));
    let owners = [Owner::Thing, Owner::Is(*role), Owner::Mover];
    let owners = if role.is_tangible() && is_ours {
        &owners[..]
    } else {
        &owners[..2]
    };
    let mut mistakes = in_properties(properties, owners, reason.basis, role_rules);
    mistakes.extend(in_class(class, *role, reason.basis, role_rules));
    mistakes
}

/// A tile that is in no tileset could have been anything, unless it is stated to be art.
pub(super) fn stray_tile(gid: Gid, is_art: bool) -> Problem {
    let message = format!("shows tile {}, which is in no tileset", gid.number());
    if is_art {
        Problem::warning(message)
    } else {
        Problem::gap(message)
    }
}

/// A gap, if only a missing image could tell how large a tile with this role is.
pub(super) fn unmeasured(tile: &Tile, role: Role) -> Option<Problem> {
    let Picture { image, rect } = tile.picture()?;
    let error = image.error().filter(|_| rect[2..].contains(&0))?;
    (role.is_tangible() || role == Role::Spawn).then(|| {
        Problem::gap(format!(
            "takes its size from an image that cannot be read: {error}"
        ))
    })
}
