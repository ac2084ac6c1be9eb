//! Which things set and read each flag.

use std::collections::BTreeMap;

use super::{Level, Point};
use crate::document::{Gid, LayerKey, ObjectKey, Properties};
use crate::formula::{Assignment, Flag, Operand, Operator, Reading};
use crate::kinds::Kinds;
use crate::vocabulary::{Definition, EMIT, HOLDS, MOVE_WHEN, NEEDS, SET, WHEN};
use crate::{Problem, spelling};

/// The most flags that one level can use.
pub const MAX_FLAGS: usize = 4096;

/// One mention of a flag.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlagUse {
    /// The flag.
    pub flag: Flag,
    /// The property that mentions it.
    pub property: &'static Definition,
    /// Whether it is set, and not read.
    pub is_set: bool,
    /// Whether it can be made more than 0 here, which taking away from it cannot do.
    is_raised: bool,
}

/// What has parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    /// An object.
    Object(ObjectKey),
    /// Every cell of a layer that has this tile.
    Cells(LayerKey, Gid),
}

/// The flags that `parts` mention, and those that the things which they emit do.
pub(super) fn uses_in(parts: &Properties, kinds: &Kinds) -> Vec<FlagUse> {
    let emitted = EMIT.text(parts).and_then(|name| kinds.get(name));
    let mut uses = Vec::new();
    let mut note = |flag: &Flag, property, is_set, is_raised| {
        let flag = flag.clone();
        uses.push(FlagUse {
            flag,
            property,
            is_set,
            is_raised,
        });
    };
    for parts in [parts].into_iter().chain(emitted.map(|kind| &kind.parts)) {
        for property in [&WHEN, &NEEDS, &MOVE_WHEN] {
            let condition = property.condition(parts);
            for operand in condition.iter().flat_map(|it| it.operands()) {
                if let Operand::Flag(flag) = operand {
                    note(flag, property, false, false);
                }
            }
        }
        for Assignment { flag, change } in SET.assignments(parts) {
            let is_lowered = matches!(
                change,
                Some((Operator::Subtract, _) | (_, Operand::Number(0)))
            );
            note(&flag, &SET, true, !is_lowered);
            if let Some((_, Operand::Flag(read))) = change {
                note(&read, &SET, false, false);
            }
        }
        HOLDS
            .flag(parts)
            .iter()
            .for_each(|flag| note(flag, &HOLDS, true, true));
    }
    uses
}

impl Level {
    /// Every mention of a flag by the level's objects and cells, their kinds' and layers' included.
    pub fn flag_uses(&self) -> Vec<(User, FlagUse)> {
        if !self.has_mechanics() {
            return Vec::new();
        }
        let mut all = Vec::new();
        for object in self.objects() {
            let user = User::Object(object.key);
            all.extend(object.flag_uses.iter().map(|it| (user, it.clone())));
        }
        for layer in self.layers() {
            let mut tiles = Vec::from_iter(layer.census.uses());
            tiles.sort_unstable_by_key(|(number, _)| *number);
            for (number, used) in tiles.into_iter().filter(|(_, it)| it.role.is_tangible()) {
                let uses = uses_in(&used.parts, self.kinds());
                let user = User::Cells(layer.key, Gid(number));
                all.extend(uses.into_iter().map(|it| (user, it)));
            }
        }
        all
    }

    /// The middle of an object, or of the first of some cells.
    pub fn place_of(&self, user: User) -> Option<Point> {
        match user {
            User::Object(key) => Some(self.object(key)?.bounds.center()),
            User::Cells(layer, gid) => {
                Some(self.first_cell(self.layer(layer)?, gid.number())?.center())
            }
        }
    }
}

/// The flags that are read in one of `levels` and set in none, each with the index of a level that
/// reads it, or else that the `whole` which they make has more flags than the limit.
pub(crate) fn flag_problems(levels: &[&Level], whole: &str) -> Vec<(Option<usize>, Problem)> {
    let mut flags = BTreeMap::<&Flag, Option<(usize, User)>>::new();
    for (index, level) in levels.iter().enumerate() {
        for (user, mention) in level.known_flag_uses() {
            if mention.is_raised {
                flags.insert(&mention.flag, None);
            } else if !mention.is_set {
                flags.entry(&mention.flag).or_insert(Some((index, *user)));
            }
        }
    }
    if flags.len() > MAX_FLAGS {
        let message = format!("The {whole} has more than the limit of {MAX_FLAGS} flags");
        return vec![(None, Problem::gap(message))];
    }
    let tables = levels.first().map_or(&[][..], |level| level.flag_tables());
    for table in tables.iter().filter(|table| table.start > 0) {
        flags.insert(&table.flag, None);
    }
    let set = flags.iter().filter(|(_, reader)| reader.is_none());
    let known = set
        .map(|(flag, _)| flag.name())
        .chain(Reading::ALL.map(Reading::name));
    let warning = |(flag, reader): (&&Flag, &Option<(usize, User)>)| {
        let (name, (index, reader)) = (flag.name(), (*reader)?);
        let advice = spelling::suggestion(name, known.clone()).map(|it| format!("; {it}"));
        let advice = advice.unwrap_or_default();
        let mut problem =
            Problem::warning(format!("The flag `{name}` is read, but never set{advice}"));
        problem.position = levels[index].place_of(reader);
        if let User::Object(key) = reader {
            problem = problem.on(key);
        }
        Some((Some(index), problem))
    };
    let mut problems = Vec::from_iter(flags.iter().filter_map(warning));
    problems.sort_by(|(_, a), (_, b)| a.message.cmp(&b.message));
    problems
}
