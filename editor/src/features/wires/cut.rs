//! What cutting a wire writes.

use jumpline_level::edit::{Edit, MapEdit};
use jumpline_level::formula::{Assignment, Condition, Flag, Operand};
use jumpline_level::level::{Level, ResolvedLayer, ResolvedObject, User};
use jumpline_level::vocabulary::{Definition, FLAG, TO, Takes, WHEN};

use super::connect::{clauses, is_own_flag, without_layers};
use super::set;
use super::wiring::{Terminal, Wire, Wiring};
use crate::workspace::Tab;

/// Frees one end of a wire, or says why neither can be.
pub(super) fn plan(tab: &Tab, wiring: &Wiring, wire: &Wire) -> Result<Vec<Edit>, String> {
    let site = |Terminal { room, at }| {
        let level = tab.level_of(room)?;
        Some(match at {
            User::Object(key) => (level, level.object(key)),
            User::Cells(..) => (level, None),
        })
    };
    let edits = match &wire.flag {
        None => site(wire.from).and_then(|(level, door)| {
            Some(vec![Edit::new(level.path(), clear(level, door?, &TO)?)])
        }),
        Some(flag) => {
            // The end that has no other wire goes, so that the others stay.
            let net = wiring.net(flag);
            let is_shared = net.is_some_and(|net| net.readers.len() == 1 && net.setters.len() > 1);
            let end = if is_shared { wire.from } else { wire.to };
            let free_end = |end: Terminal| {
                let (level, object) = site(end)?;
                let own = object.and_then(|object| free(level, wiring, object, flag));
                let edits = own
                    .into_iter()
                    .flatten()
                    .chain(in_layers(level, end.at, flag));
                let edits = Vec::from_iter(edits.map(|edit| Edit::new(level.path(), edit)));
                (!edits.is_empty()).then_some(edits)
            };
            // A tile is never changed, so what sets its flag goes, if that has no other wire.
            let is_alone = net.is_some_and(|net| net.readers.len() == 1);
            free_end(end).or_else(|| free_end(wire.from).filter(|_| is_alone))
        }
    };
    edits.ok_or_else(|| {
        "This wire comes from a tile or a kind, so it must be changed there.".to_owned()
    })
}

/// Takes `flag` from the `when` of a thing's layer, and of the groups around that.
fn in_layers(level: &Level, user: User, flag: &Flag) -> Vec<MapEdit> {
    let layer = match user {
        User::Object(key) => level.object(key).and_then(|it| level.layer(it.layer)),
        User::Cells(layer, _) => level.layer(layer),
    };
    let edit = |layer: &ResolvedLayer| {
        let properties = &layer.source().properties;
        let text = WHEN.get(properties)?.to_string();
        Some(
            match &*without(&text, &WHEN, FLAG.text(properties), flag)? {
                "" => MapEdit::RemoveProperty {
                    owner: layer.key.into(),
                    name: WHEN.name.to_owned(),
                },
                rest => set(layer.key, &WHEN, rest),
            },
        )
    };
    let lineage = std::iter::successors(layer, |it| level.layer(it.parent?));
    lineage.filter_map(edit).collect()
}

fn free(
    level: &Level,
    wiring: &Wiring,
    object: &ResolvedObject,
    flag: &Flag,
) -> Option<Vec<MapEdit>> {
    if is_own_flag(object, flag) {
        let unused = wiring.unused_flag(flag.name())?;
        return Some(vec![set(object.key, &FLAG, unused.name())]);
    }
    let uses = object.flag_uses.iter().filter(|it| it.flag == *flag);
    uses.map(|it| remove(level, object, it.property, flag))
        .collect()
}

/// Takes from a property the clauses or the changes that mention `flag`.
fn remove(
    level: &Level,
    object: &ResolvedObject,
    property: &Definition,
    flag: &Flag,
) -> Option<MapEdit> {
    let (text, own) = (without_layers(object, property)?, FLAG.text(&object.parts));
    match &*without(&text, property, own, flag)? {
        "" => clear(level, object, property),
        rest => Some(set(object.key, property, rest)),
    }
}

/// What is left of a property's `text` without `flag`, if it mentions that. `$flag` is `own`.
fn without(text: &str, property: &Definition, own: Option<&str>, flag: &Flag) -> Option<String> {
    let (pieces, joint) = match property.takes {
        Takes::Condition => (clauses(text).unwrap_or_else(|| vec![text]), " and "),
        _ => (text.split([';', '\n']).map(str::trim).collect(), "; "),
    };
    let operand = Operand::Flag(flag.clone());
    let mentions = |piece: &&str| match property.takes {
        Takes::Condition => Condition::parse(piece, own)
            .is_ok_and(|it| it.operands().into_iter().any(|other| *other == operand)),
        Takes::Assignments => (Assignment::parse_list(piece, own).into_iter().flatten())
            .any(|it| it.flag == *flag || it.change.is_some_and(|(_, read)| read == operand)),
        _ => true,
    };
    let pieces = pieces.into_iter().filter(|piece| !piece.is_empty());
    let (dropped, kept): (Vec<_>, Vec<_>) = pieces.partition(mentions);
    (!dropped.is_empty()).then(|| kept.join(joint))
}

/// Leaves an object without a property, unless its kind would then give it.
fn clear(level: &Level, object: &ResolvedObject, property: &Definition) -> Option<MapEdit> {
    let source = level.map().object(object.key)?;
    let kind = object.kind.as_ref();
    if kind.is_some_and(|kind| property.get(&kind.parts).is_some()) {
        (property.takes == Takes::Condition).then(|| set(object.key, property, "true"))
    } else if source.template.is_some()
        || (object.tile.iter()).any(|it| property.get(it.properties()).is_some())
    {
        // One that is left blank is not set, and hides what it would inherit.
        Some(set(object.key, property, ""))
    } else {
        Some(MapEdit::RemoveProperty {
            owner: object.key.into(),
            name: property.name.to_owned(),
        })
    }
}
