//! From kinds as they are written to kinds with all that they inherit.

use std::sync::Arc;

use super::{Kind, Kinds, STOCK_FILE, STOCK_TILE, unknown};
use crate::document::{Properties, Property, Value};
use crate::game_file::{GameFile, KindTable};
use crate::vocabulary::{self, FLAG, ONE_WAY, Owner, PROPERTIES, Role, Takes, Unit, same_name};
use crate::{Error, Place, Problem, spelling};

/// How many kinds can be each like the next.
const MAX_LIKENESS: usize = 32;

pub(super) fn all(game: Option<&GameFile>, tile_height: f64) -> Kinds {
    let own = game.map_or(&[][..], GameFile::kinds);
    let resolver = Resolver {
        own,
        scale: tile_height / STOCK_TILE,
    };
    let stock = STOCK_FILE.kinds().iter();
    // One that replaces a stock kind takes its place, so that a list does not jump when a kind is changed.
    let stock = Vec::from_iter(stock.map(|stock| resolver.own(&stock.name).unwrap_or(stock)));
    let others = (own.iter()).filter(|own| stock.iter().all(|it| !std::ptr::eq(*it, *own)));
    let mut kinds = Kinds::default();
    let mut faults = Vec::new();
    for table in stock.iter().copied().chain(others) {
        match resolver.resolve(table, &mut Vec::new()) {
            Ok(kind) => kinds.all.push(Arc::new(kind)),
            Err(fault) => faults.push(fault),
        }
    }
    faults.extend(own.iter().flat_map(|table| mistakes(table, &kinds)));
    let Some(game) = game else {
        return kinds;
    };
    let of_rules = (1..).zip(game.rules()).filter_map(|(number, rule)| {
        let cause = kinds.check(rule.kind.as_ref()?).err()?;
        Some(Error::new(game.path(), format!("rule {number}: {cause}")))
    });
    let errors =
        (faults.into_iter()).map(|(place, cause)| Error::new(game.path(), cause).at(place));
    let problems = errors
        .chain(of_rules)
        .map(|it| Problem::gap(it.to_string()));
    kinds.problems = problems.collect();
    kinds
}

type Fault = (Place, String);

struct Resolver<'a> {
    own: &'a [KindTable],
    scale: f64,
}

impl<'a> Resolver<'a> {
    fn own(&self, name: &str) -> Option<&'a KindTable> {
        self.own.iter().find(|table| same_name(&table.name, name))
    }

    fn is_own(&self, table: &KindTable) -> bool {
        self.own.as_ptr_range().contains(&std::ptr::from_ref(table))
    }

    /// A kind that is like its own name is like the stock kind that it replaces.
    fn model_of(&self, table: &KindTable, name: &str) -> Result<&'a KindTable, Fault> {
        let own = (self.own(name)).filter(|own| self.is_own(table) && !std::ptr::eq(*own, table));
        let mut stock = STOCK_FILE.kinds().iter();
        let model = own.or_else(|| stock.find(|stock| same_name(&stock.name, name)));
        model.ok_or_else(|| {
            let names = STOCK_FILE.kinds().iter().chain(self.own);
            let cause = unknown(name, names.map(|kind| &*kind.name));
            (table.place, format!("the kind `{}`: {cause}", table.name))
        })
    }

    /// `waiting` has the kinds that are like this one, and so wait for it.
    fn resolve(
        &self,
        table: &'a KindTable,
        waiting: &mut Vec<&'a KindTable>,
    ) -> Result<Kind, Fault> {
        let is_ring = waiting.iter().any(|other| std::ptr::eq(*other, table));
        waiting.push(table);
        if is_ring || waiting.len() > MAX_LIKENESS {
            let names = Vec::from_iter(waiting.iter().map(|kind| &*kind.name)).join("` is like `");
            let fault = match is_ring {
                true => "a ring".to_owned(),
                false => format!("a chain past the limit of {MAX_LIKENESS}"),
            };
            return Err((waiting[0].place, format!("`like` makes {fault}: `{names}`")));
        }
        let body = table
            .role
            .as_deref()
            .and_then(Role::named)
            .filter(|role| !role.is_kind());
        let model = (table.like.as_deref()).or(table.role.as_deref().filter(|_| body.is_none()));
        let model = match model {
            Some(name) => Some(self.resolve(self.model_of(table, name)?, waiting)?),
            None => None,
        };
        Ok(self.derive(table, body, model.as_ref()))
    }

    fn derive(&self, table: &KindTable, body: Option<Role>, model: Option<&Kind>) -> Kind {
        let is_own = self.is_own(table);
        let scale = if is_own { 1.0 } else { self.scale };
        let own = Properties::from_iter(table.parts.iter().map(|(part, _)| scaled(part, scale)));
        let parts = model.map_or_else(|| own.clone(), |model| own.over(&model.parts));
        // A part that is left blank is one that the kind does without.
        let parts = Properties::from_iter(parts.iter().filter(|it| !is_blank(&it.value)).cloned());
        let by_name = Role::named(&table.name).filter(|role| role.is_kind());
        let role = body.or(model.map(|model| model.role)).or(by_name);
        let stock = Kinds::stock_name(&table.name).map(str::to_owned);
        let inherited = |own: &Option<String>, field: fn(&Kind) -> &Option<String>| {
            own.clone().or_else(|| field(model?).clone())
        };
        Kind {
            name: table.name.clone(),
            role: match (role.unwrap_or(Role::Sensor), ONE_WAY.bool(&parts)) {
                (Role::Solid, Some(true)) => Role::OneWay,
                (role, _) => role,
            },
            look: inherited(&table.look, |model| &model.look).or(stock),
            sound: inherited(&table.sound, |model| &model.sound),
            group: table.group.clone(),
            help: table.help.clone(),
            size: (table.size.or(model.map(|model| model.size))).unwrap_or([1.0; 2]),
            parts,
            is_own,
        }
    }
}

fn is_blank(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn scaled(part: &Property, scale: f64) -> Property {
    let takes = vocabulary::definition(&part.name).map(|known| &known.takes);
    match (takes, part.value.as_f64()) {
        (Some(Takes::Number(Unit::Speed, _)), Some(speed)) if scale != 1.0 => {
            Property::new(&part.name, Value::Float(speed * scale))
        }
        _ => part.clone(),
    }
}

/// A kind has no properties of its designer's own, so every unknown one is a mistake.
fn mistakes(table: &KindTable, kinds: &Kinds) -> Vec<Fault> {
    let owners = [Owner::Thing, Owner::Mover];
    let allowed = (PROPERTIES.iter()).filter(|it| it.is_on(&owners) && it.takes != Takes::Object);
    // Its things may give the flag, if it does not.
    let flag = kinds
        .get(&table.name)
        .and_then(|kind| FLAG.text(&kind.parts));
    let mut faults = Vec::new();
    for (Property { name, value, .. }, place) in &table.parts {
        let cause = match allowed.clone().find(|known| known.name == name) {
            Some(_) if is_blank(value) => None,
            Some(known) => match known.takes.check_with(value, flag.or(Some("flag"))) {
                Ok(()) if known.takes == Takes::Kind => kinds.check(&value.to_string()).err(),
                result => result.err(),
            },
            None => {
                let names = allowed
                    .clone()
                    .map(|known| known.name)
                    .chain(KindTable::KEYS);
                let advice = spelling::suggestion(name, names).map(|it| format!("; {it}"));
                Some(format!(
                    "there is no such property{}",
                    advice.unwrap_or_default()
                ))
            }
        };
        let about = |cause| format!("`{name}` of the kind `{}`: {cause}", table.name);
        faults.extend(cause.map(|cause| (*place, about(cause))));
    }
    if let Some(look) = table
        .look
        .as_ref()
        .filter(|look| Kinds::stock_name(look).is_none())
    {
        let cause = unknown(look, STOCK_FILE.kinds().iter().map(|kind| &*kind.name));
        faults.push((
            table.place,
            format!("`look` of the kind `{}`: {cause}", table.name),
        ));
    }
    faults
}
