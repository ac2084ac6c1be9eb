//! What has properties, and where each of their values comes from.

use jumpline_level::document::{Properties, Value};
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Level, ResolvedObject};
use jumpline_level::vocabulary::Definition;

/// What a value can be inherited from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source<'a> {
    Template,
    Tile,
    Kind(&'a str),
}

/// An object, a tile, a layer or a kind.
pub(crate) struct Thing<'a> {
    own: Properties,
    /// Nearest first.
    inherited: Vec<(Source<'a>, Properties)>,
    /// Only a kind can do without a part that it would inherit.
    is_kind: bool,
}

/// Where the value that is in force for several things comes from.
#[derive(Clone, Default)]
pub(crate) struct Provenance<'a> {
    /// Whether any of them has a value of its own.
    pub(crate) is_own: bool,
    /// What the first has without that.
    pub(crate) inherited: Option<(Source<'a>, &'a Value)>,
    /// Whether a blank value would take that away.
    pub(crate) is_removable: bool,
}

impl Source<'_> {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Template => "template",
            Self::Tile => "tile",
            Self::Kind(_) => "kind",
        }
    }

    pub(crate) fn phrase(self) -> String {
        match self {
            Self::Kind(name) => format!("the kind {name}"),
            _ => format!("its {}", self.noun()),
        }
    }
}

impl<'a> Thing<'a> {
    pub(crate) fn new(own: &Properties, kind: Option<&'a Kind>) -> Self {
        let inherited = kind.map(|kind| (Source::Kind(&kind.name), kind.parts.clone()));
        Self {
            own: own.clone(),
            inherited: Vec::from_iter(inherited),
            is_kind: false,
        }
    }

    /// A kind that is like `model`.
    pub(crate) fn kind(own: &Properties, model: Option<&'a Kind>) -> Self {
        let mut thing = Self::new(own, model);
        for (_, parts) in &mut thing.inherited {
            let is_blank = |value: &Value| value.to_string().trim().is_empty();
            let kept = (parts.iter()).filter(|it| !own.get(&it.name).is_some_and(is_blank));
            *parts = kept.cloned().collect();
        }
        thing.is_kind = true;
        thing
    }

    pub(crate) fn object(level: &Level, object: &'a ResolvedObject) -> Self {
        let written = level.map().object(object.key);
        let own = written.map_or(&object.properties, |it| &it.properties);
        let mut thing = Self::new(own, object.kind.as_deref());
        let template = level.template_properties(object.key);
        let tile = (object.tile.as_ref()).map(|tile| (Source::Tile, tile.properties().clone()));
        let nearer = template.map(|it| (Source::Template, it)).into_iter();
        thing.inherited.splice(..0, nearer.chain(tile));
        thing
    }

    pub(crate) fn own(&self, definition: &Definition) -> Option<&Value> {
        definition.get(&self.own)
    }

    pub(crate) fn inherited(&self, definition: &Definition) -> Option<(Source<'a>, &Value)> {
        let mut inherited = self.inherited.iter();
        inherited.find_map(|(source, properties)| Some((*source, definition.get(properties)?)))
    }

    /// The value that is in force.
    pub(crate) fn value(&self, definition: &Definition) -> Option<&Value> {
        (self.own(definition)).or_else(|| Some(self.inherited(definition)?.1))
    }
}

impl<'a> Provenance<'a> {
    pub(crate) fn of(things: &'a [Thing<'a>], definition: &Definition) -> Self {
        Self {
            is_own: things
                .iter()
                .any(|it| it.own.get(definition.name).is_some()),
            inherited: things.first().and_then(|it| it.inherited(definition)),
            is_removable: things.iter().any(|it| it.is_kind),
        }
    }
}
