//! The names by which another engine's map says what its things are, and the rules that answer them.

use std::fmt;

use super::roles::{Evidence, evidence_for, is_truthy, same_text};
use super::{Level, ResolvedObject, Role, Tile};
use crate::document::{Gid, LayerKey, Properties, Property, Value};
use crate::game_file::{GameEdit, Rule, TileIds};

/// Something that cells and objects have in common, and that a rule can go by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// They are on a layer of this name.
    Layer(String),
    /// They have this class.
    Class(String),
    /// They are objects of this name.
    Name(String),
    /// They have this property, which is switched on or else has this value.
    Property(String, Option<String>),
    /// They are these tiles of this tileset, which have collision shapes.
    Shapes(String, TileIds),
}

/// A tile as one layer uses it, or an object.
#[derive(Clone, Copy)]
pub(super) struct Bearer<'a> {
    pub layer: &'a str,
    pub class: &'a str,
    pub name: &'a str,
    pub properties: Option<&'a Properties>,
    pub tile: Option<&'a Tile>,
}

impl<'a> Bearer<'a> {
    pub fn cell(layer: &'a str, tile: Option<&'a Tile>) -> Self {
        Self {
            layer,
            class: tile.map_or("", Tile::class),
            name: "",
            properties: tile.map(Tile::properties),
            tile,
        }
    }

    pub fn object(layer: &'a str, object: &'a ResolvedObject) -> Self {
        Self {
            layer,
            class: &object.class,
            name: &object.name,
            properties: Some(&object.properties),
            tile: object.tile.as_ref(),
        }
    }

    /// Its clue of the sort that `evidence` names.
    pub fn clue(self, evidence: &Evidence) -> Option<Clue> {
        let named = |name: &str| Some(name.trim().to_owned()).filter(|it| !it.is_empty());
        match evidence {
            Evidence::Layer => Some(Clue::Layer(self.layer.to_owned())),
            Evidence::Class => named(self.class).map(Clue::Class),
            Evidence::Name => named(self.name).map(Clue::Name),
            Evidence::Property(name) => self.properties?.find(name).map(Clue::of_property),
            Evidence::Shapes => {
                let tileset = self.tile.filter(|it| !it.shapes().is_empty())?.tileset();
                Some(Clue::Shapes(
                    tileset.name().to_owned(),
                    TileIds::from_iter([]),
                ))
            }
        }
    }

    fn has(self, clue: &Clue) -> bool {
        self.clue(&clue.evidence())
            .is_some_and(|own| own.key() == clue.key())
    }
}

impl Clue {
    pub(super) fn of_property(Property { name, value, .. }: &Property) -> Self {
        let is_flag =
            value.as_bool().is_some() || matches!(value, Value::Class(_) | Value::List(_));
        let value = (!is_flag || !is_truthy(value)).then(|| value.to_string());
        Self::Property(name.clone(), value)
    }

    fn evidence(&self) -> Evidence {
        evidence_for(&self.rule())
    }

    /// What is the same in two clues that one rule matches. Clues are listed in this order.
    pub(super) fn key(&self) -> (u8, String) {
        let sort = match self {
            Self::Layer(_) => 0,
            Self::Class(_) => 1,
            Self::Name(_) => 2,
            Self::Property(..) => 3,
            Self::Shapes(..) => 4,
        };
        (sort, self.to_string().trim().to_lowercase())
    }

    /// The foreign rule that matches it, with no role yet.
    fn rule(&self) -> Rule {
        let mut rule = Rule {
            foreign: true,
            ..Rule::default()
        };
        match self.clone() {
            Self::Layer(name) => rule.layer = Some(name),
            Self::Class(class) => rule.class = Some(class),
            Self::Name(name) => rule.name = Some(name),
            Self::Property(name, value) => (rule.property, rule.value) = (Some(name), value),
            Self::Shapes(name, tiles) => (rule.tileset, rule.tiles) = (Some(name), Some(tiles)),
        }
        rule
    }

    /// Where among `rules` the one is that has just this clue for its keys.
    pub fn rule_among(&self, rules: &[Rule]) -> Option<usize> {
        let own = self.rule().conditions();
        rules.iter().position(|rule| {
            let mut pairs = rule.conditions().into_iter().zip(&own);
            pairs.all(|((key, theirs), (_, own))| match (theirs, own) {
                (Some(theirs), Some(own)) => key == "tiles" || same_text(&theirs, own),
                (theirs, own) => theirs.is_none() && own.is_none(),
            })
        })
    }

    /// The edits that make it mean the role or kind called `meaning`, in a game with these `rules`,
    /// which are changed alike. With `overrides`, what else is known of a thing does not count.
    pub(super) fn answer(
        &self,
        meaning: &str,
        overrides: bool,
        rules: &mut Vec<Rule>,
    ) -> Vec<GameEdit> {
        let mut rule = self.rule().giving(meaning);
        rule.foreign = !overrides;
        let former = self.rule_among(rules);
        let mut edits = Vec::from_iter(former.map(|index| {
            rules.remove(index);
            GameEdit::RemoveRule { index }
        }));
        let index = rules
            .iter()
            .position(|other| precedence(other) > precedence(&rule));
        let index = index.unwrap_or(rules.len());
        rules.insert(index, rule.clone());
        match former == Some(index) {
            // In its old place, a rule keeps its comments.
            true => edits = vec![GameEdit::SetRule { index, rule }],
            false => edits.push(GameEdit::AddRule {
                rule,
                index: Some(index),
            }),
        }
        edits
    }
}

/// Where a rule belongs among others. The first that matches wins, so the vaguest go last.
fn precedence(rule: &Rule) -> u8 {
    let gives = |role: Role| rule.meaning() == role.name();
    match evidence_for(rule) {
        Evidence::Layer if gives(Role::None) && !rule.foreign => 0,
        Evidence::Layer => 5,
        _ if gives(Role::Solid) => 4,
        Evidence::Class => 1,
        Evidence::Name => 2,
        Evidence::Property(_) | Evidence::Shapes => 3,
    }
}

/// The words as the map has them: `Ground`, or `type = ice`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Property(name, Some(value)) => write!(f, "{name} = {value}"),
            Self::Layer(name)
            | Self::Class(name)
            | Self::Name(name)
            | Self::Property(name, None)
            | Self::Shapes(name, _) => f.write_str(name),
        }
    }
}

impl Level {
    /// Whether the cells with `gid` on this layer have `clue`.
    pub fn cell_has(&self, layer: LayerKey, gid: Gid, clue: &Clue) -> bool {
        let tile = self.tile(gid);
        (self.layer(layer))
            .is_some_and(|it| Bearer::cell(&it.source().name, tile.as_ref()).has(clue))
    }

    /// Whether one of its objects has `clue`.
    pub fn object_has(&self, object: &ResolvedObject, clue: &Clue) -> bool {
        (self.layer(object.layer))
            .is_some_and(|it| Bearer::object(&it.source().name, object).has(clue))
    }
}
