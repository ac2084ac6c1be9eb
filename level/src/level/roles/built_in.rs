//! The built-in rules: how the vocabulary in `words` is weighed for one tile or object.
//!
//! What a thing says about itself comes before what its layer says, and any other role comes before
//! solid, since games mark spikes and ledges on top of marking them as colliding.

use std::borrow::Cow;

use super::words::{self, Meaning, Of};
use super::{Basis, Evidence, Form, LayerFacts, Role, Ruling, Subject, Twin, is_truthy};
use crate::document::{Properties, Property, Value};
use crate::vocabulary::ONE_WAY;

pub(super) fn ruling(subject: Subject) -> Ruling {
    let layer = layer_hint(subject.layer);
    let meaning = layer.as_ref().map(|hint| hint.meaning);
    match &subject.layer.twin {
        Some(Twin::Original(name)) if matches!(meaning, None | Some(Meaning::Ground)) => {
            return art(format!("its layer looks like a hidden draft of \"{name}\""));
        }
        Some(Twin::Values(name)) => return art(format!("its layer is the art for \"{name}\"")),
        _ => {}
    }
    let own = own_hint(subject);
    let ruling = special_role(subject, own.as_ref(), layer.as_ref())
        .or_else(|| solidity(subject, own.as_ref(), layer.as_ref()))
        .or_else(|| last_resort(subject))
        .or_else(|| {
            layer
                .filter(Hint::is_art)
                .map(|hint| hint.gives(Role::None, Basis::Layer))
        })
        .unwrap_or_else(|| Ruling::new(Role::None, Basis::Nothing, "no rule gives it a role"));
    match one_way_hint(subject, meaning).filter(|_| ruling.role == Role::Solid) {
        Some(hint) => {
            let mut ruling = ruling.amended(Role::OneWay, hint.phrase);
            if hint.evidence != Evidence::Layer {
                ruling.reason.basis = Basis::Itself;
            }
            ruling.on(hint.evidence)
        }
        None => yielding(confirmed_by_class(ruling, subject), subject),
    }
}

fn confirmed_by_class(mut ruling: Ruling, subject: Subject) -> Ruling {
    let layer = subject.layer.labels.first();
    if ruling.reason.basis == Basis::Layer && layer.is_some_and(|it| it.class == ruling.role.name())
    {
        ruling.reason.basis = Basis::LayerClass;
    }
    ruling
}

/// A weak guess yields to a plain one.
fn yielding(ruling: Ruling, subject: Subject) -> Ruling {
    let has_plainer = match ruling.role {
        Role::Goal => subject.layer.habits.has_plainer_goal,
        Role::Spawn => subject.layer.habits.has_plainer_spawn,
        _ => false,
    };
    if !(has_plainer && ruling.reason.is_weak) {
        return ruling;
    }
    let fact = format!("that is too weak a sign of a {} here", ruling.role);
    ruling.amended(Role::None, fact)
}

/// What its layer makes art.
fn art(phrase: impl Into<Cow<'static, str>>) -> Ruling {
    Ruling::new(Role::None, Basis::Layer, phrase).on(Evidence::Layer)
}

/// Whether it is a cell of a layer that seems to be there only to be seen.
pub(super) fn is_art_cell(subject: Subject) -> bool {
    let is_art = || layer_hint(subject.layer).is_some_and(|hint| hint.is_art());
    let LayerFacts { twin, habits, .. } = subject.layer;
    subject.object.is_none()
        && !habits.last_resort
        && (twin.is_some() || habits.is_traced || is_art())
}

/// Something that a name or a property says.
#[derive(Clone)]
struct Hint {
    meaning: Meaning,
    evidence: Evidence,
    /// Whether it says goal or spawn in words that may well mean something else.
    is_weak: bool,
    phrase: String,
}

impl Hint {
    fn new(meaning: Meaning, evidence: Evidence, phrase: String) -> Self {
        Self {
            meaning,
            evidence,
            is_weak: false,
            phrase,
        }
    }

    /// Weighs the words of the `name` that it was read from.
    fn weighed(mut self, name: &str) -> Self {
        let is_landmark = matches!(self.meaning, Meaning::Is(Role::Goal | Role::Spawn));
        self.is_weak = is_landmark && !words::is_plain(name);
        self
    }

    fn gives(&self, role: Role, basis: Basis) -> Ruling {
        let mut ruling = Ruling::new(role, basis, self.phrase.clone()).on(self.evidence.clone());
        ruling.reason.is_weak = self.is_weak;
        ruling
    }

    /// What a mark of being solid, or of not being so, makes of the thing that has it.
    fn as_mark(&self) -> Ruling {
        let is_solid = self.meaning == Meaning::Is(Role::Solid);
        self.gives(
            if is_solid { Role::Solid } else { Role::None },
            Basis::Itself,
        )
    }

    /// Of several hints, the one with the lowest rank counts.
    fn rank(&self) -> (bool, bool) {
        (self.special_role().is_none(), self.is_weak)
    }

    fn is_art(&self) -> bool {
        matches!(self.meaning, Meaning::Scenery | Meaning::Foreground)
    }

    /// The role that it names, unless that is solid.
    fn special_role(&self) -> Option<Role> {
        match self.meaning {
            Meaning::Is(role) if role != Role::Solid => Some(role),
            _ => None,
        }
    }
}

fn name_hint(what: &str, evidence: Evidence, name: &str) -> Option<Hint> {
    let meaning = words::meaning(name, Of::Things)?;
    Some(Hint::new(meaning, evidence, format!("{what} is \"{name}\"")).weighed(name))
}

/// What properties say, other than that their owner collides.
fn property_hint(owner: &str, properties: &Properties) -> Option<Hint> {
    let set = || {
        properties
            .iter()
            .filter(|property| is_truthy(&property.value))
    };
    let flags = set().filter_map(|property| Some((words::flag(&property.name)?, property)));
    let flag = flags
        .filter(|((_, role), _)| *role != Role::Solid)
        .min_by_key(|(flag, _)| *flag);
    if let Some(((_, role), property)) = flag {
        let phrase = format!("{owner} property {} is set", property.name);
        return Some(Hint::new(
            Meaning::Is(role),
            Evidence::property(&property.name),
            phrase,
        ));
    }
    set().find_map(|Property { name, value, .. }| match value {
        Value::Class(_) => name_hint(
            &format!("{owner} component"),
            Evidence::property(name),
            name,
        ),
        Value::String(text) if words::is_among(name, words::CLASS_PROPERTIES) => name_hint(
            &format!("{owner} property {name}"),
            Evidence::property(name),
            text,
        ),
        _ => None,
    })
}

/// The most telling of a thing's class, name and properties.
fn own_hint(subject: Subject) -> Option<Hint> {
    let (class, name) = (subject.class(), subject.object.map_or("", |it| it.name));
    let of_class = name_hint("its class", Evidence::Class, class);
    // A name often says what a thing belongs to, as that of a switch names its door.
    let is_sensor = words::is_among(class, words::SENSOR_CLASSES);
    let of_name =
        name_hint("its name", Evidence::Name, name).filter(|it| !(is_sensor && it.is_weak));
    let properties = subject
        .own_labels()
        .filter_map(|(owner, all)| property_hint(owner, all));
    let all = of_class.into_iter().chain(of_name).chain(properties);
    all.min_by_key(Hint::rank)
}

/// What the layer says, or else the nearest group that says anything.
fn layer_hint(facts: &LayerFacts) -> Option<Hint> {
    let hint = |meaning, phrase| Hint::new(meaning, Evidence::Layer, phrase);
    let owners = std::iter::once("its layer").chain(std::iter::repeat("its group"));
    let mut hints = owners.zip(&facts.labels).filter_map(|(owner, label)| {
        let named = label.meaning.map(|meaning| {
            let by_class = words::meaning(&label.class, Of::TileLayers).is_some();
            let (verb, word) = if by_class {
                ("has the class", &label.class)
            } else {
                ("is named", &label.name)
            };
            hint(meaning, format!("{owner} {verb} \"{word}\"")).weighed(word)
        });
        let owner = format!("{owner}'s");
        let marked = solid_mark(&owner, &label.properties);
        let hints = [property_hint(&owner, &label.properties), marked, named];
        let best = hints.into_iter().flatten().min_by_key(Hint::rank);
        best.map(|best| Hint {
            evidence: Evidence::Layer,
            ..best
        })
    });
    let nearest = hints.next();
    // "Walls" in a group named "Background" are art.
    let is_vague = nearest
        .as_ref()
        .is_none_or(|hint| hint.meaning == Meaning::Ground);
    if is_vague && facts.has_parallax {
        return Some(hint(Meaning::Scenery, "its layer has parallax".into()));
    }
    hints
        .find(|group| is_vague && group.meaning == Meaning::Scenery)
        .or(nearest)
}

/// Any role but solid.
fn special_role(subject: Subject, own: Option<&Hint>, layer: Option<&Hint>) -> Option<Ruling> {
    let on_art = subject.object.is_none() && layer.is_some_and(Hint::is_art);
    if let Some((hint, role)) = own.and_then(|hint| Some((hint, hint.special_role()?))) {
        // An engine that needs `collides` on a spike also picks the layers on which that counts.
        let picks_layers = subject
            .tile
            .is_some_and(|tile| is_marked_solid(tile.properties()));
        let is_picture = matches!(role, Role::Goal | Role::Spawn | Role::Enemy);
        let ignored = on_art && (picks_layers || is_picture) && !subject.layer.habits.last_resort;
        let is_marker =
            role == Role::None && layer.is_some_and(|l| l.meaning == Meaning::Is(Role::Solid));
        if !ignored && !is_marker {
            return Some(hint.gives(role, Basis::Itself));
        }
    }
    let role = layer?.special_role()?;
    let fits = match role {
        Role::Spawn => subject
            .object
            .is_some_and(|o| o.form != Form::Tile && o.class.is_empty()),
        Role::OneWay | Role::Ladder => subject.form() != Form::Point,
        // A line among movers is the way that one of them goes.
        Role::Enemy | Role::Coin => subject.form() != Form::Line,
        _ => true,
    };
    fits.then(|| layer.map(|hint| hint.gives(role, Basis::Layer)))?
}

/// Whether it is solid, if anything says so or says that it is not.
fn solidity(subject: Subject, own: Option<&Hint>, layer: Option<&Hint>) -> Option<Ruling> {
    if subject.form() == Form::Point {
        return None;
    }
    let own_mark = || solid_mark("its", subject.object?.properties);
    if let Some(mark) = sensor_hint(subject).or_else(own_mark) {
        return Some(mark.as_mark());
    }
    let own_meaning = own.map(|hint| hint.meaning);
    let on_art = layer.is_some_and(Hint::is_art);
    match own_meaning {
        Some(Meaning::Is(Role::Solid) | Meaning::Ground) if !on_art => {
            return own.map(|hint| hint.gives(Role::Solid, Basis::Itself));
        }
        Some(Meaning::Scenery) => return own.map(|hint| hint.gives(Role::None, Basis::Itself)),
        _ if on_art => return None,
        _ => {}
    }
    let layer_meaning = layer.map(|hint| hint.meaning);
    if layer_meaning == Some(Meaning::Is(Role::Solid)) && subject.object.is_some() {
        return layer.map(|hint| hint.gives(Role::Solid, Basis::Layer));
    }
    // Engines apply a tile's marks to cells. A tile object may be a crate or a creature.
    let tile = subject
        .tile
        .filter(|_| subject.object.is_none() || layer.is_some());
    if let Some(mark) = tile.and_then(|tile| solid_mark("its tile's", tile.properties())) {
        return Some(mark.as_mark());
    }
    // A creature or a pickup has shapes too, and has settings for its engine to read.
    let is_actor = || {
        let mut all = subject.own_labels().flat_map(|(_, properties)| properties);
        all.any(|it| words::is_among(&it.name, words::ACTOR_PROPERTIES))
    };
    let has_shapes = subject.tile.is_some_and(|tile| !tile.shapes().is_empty())
        && (tile.is_some() || !is_actor());
    let marks = subject.layer.habits.marks_solids;
    match layer_meaning {
        Some(Meaning::Is(Role::Solid)) => layer.map(|hint| hint.gives(Role::Solid, Basis::Layer)),
        Some(Meaning::Ground) if subject.layer.habits.is_traced && !has_shapes => {
            Some(art("a collision layer follows the surface of its layer"))
        }
        Some(Meaning::Ground) if !marks => layer.map(|hint| hint.gives(Role::Solid, Basis::Layer)),
        _ if has_shapes => {
            let phrase = "its tile has a collision shape";
            Some(Ruling::new(Role::Solid, Basis::Itself, phrase).on(Evidence::Shapes))
        }
        _ if marks => Some(art(
            "others on its layer are marked as solid, and it is not",
        )),
        _ => None,
    }
}

fn last_resort(subject: Subject) -> Option<Ruling> {
    let habits = subject.layer.habits;
    let is_marked =
        |tile: &crate::level::Tile| is_marked_solid(tile.properties()) || !tile.shapes().is_empty();
    let fits = match subject.object {
        Some(object) => is_bare(object.name, object.class, object.form),
        None => !habits.marks_solids || subject.tile.is_some_and(is_marked),
    };
    let phrase = "nothing in the map is marked as solid, and its layer is the likeliest ground";
    (habits.last_resort && fits)
        .then(|| Ruling::new(Role::Solid, Basis::LastResort, phrase).on(Evidence::Layer))
}

/// Whether an object is a plain area that says nothing about itself.
pub(in crate::level) fn is_bare(name: &str, class: &str, form: Form) -> bool {
    form == Form::Area && name.is_empty() && class.is_empty()
}

/// How likely a layer is to be the ground of a map in which nothing is marked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::level) enum Likelihood {
    /// It is named as scenery, but there may be nothing else.
    Scenery,
    Foreground,
    /// Its name says nothing.
    Unnamed,
}

pub(in crate::level) fn likelihood_of_ground(facts: &LayerFacts) -> Option<Likelihood> {
    match layer_hint(facts).map(|hint| hint.meaning) {
        _ if facts.twin.is_some() => None,
        None => Some(Likelihood::Unnamed),
        Some(Meaning::Foreground) => Some(Likelihood::Foreground),
        Some(Meaning::Scenery) if !facts.has_parallax => Some(Likelihood::Scenery),
        Some(_) => None,
    }
}

/// What properties say of whether their owner collides: that it is solid, or that it is scenery.
fn solid_mark(owner: &str, properties: &Properties) -> Option<Hint> {
    let marks = properties.iter().filter_map(|property| {
        let (name, value) = (&property.name, &property.value);
        let solid = if words::is_among(name, &["bodytype", "body"]) {
            match &*value.as_str()?.to_lowercase() {
                "static" | "kinematic" => true,
                "dynamic" => false,
                _ => return None,
            }
        } else {
            (words::flag(name)?.1 == Role::Solid).then(|| is_truthy(value))?
        };
        Some((solid, property))
    });
    let (solid, property) = marks.max_by_key(|(solid, _)| *solid)?;
    let meaning = if solid {
        Meaning::Is(Role::Solid)
    } else {
        Meaning::Scenery
    };
    let Property { name, value, .. } = property;
    let phrase = format!("{owner} property {name} is \"{value}\"");
    Some(Hint::new(meaning, Evidence::property(name), phrase))
}

pub(in crate::level) fn is_marked_solid(properties: &Properties) -> bool {
    solid_mark("", properties).is_some_and(|mark| mark.meaning == Meaning::Is(Role::Solid))
}

/// Whether one of a tile's collision shapes is marked as one-way.
pub(in crate::level) fn marks_one_way(class: &str, properties: &Properties) -> bool {
    if let Some(stated) = ONE_WAY.bool(properties) {
        return stated;
    }
    let hints = [
        name_hint("", Evidence::Class, class),
        property_hint("", properties),
    ];
    hints
        .iter()
        .flatten()
        .any(|hint| hint.meaning == Meaning::Is(Role::OneWay))
}

/// What the nearest of the `known` flags that is set says, which is `meaning`.
fn set_flag(subject: Subject, known: &[&str], meaning: Meaning) -> Option<Hint> {
    let own = subject.own_labels().count();
    subject
        .labels()
        .enumerate()
        .find_map(|(index, (owner, properties))| {
            let mut flags = properties.iter().filter(|it| is_truthy(&it.value));
            let flag = flags.find(|property| words::is_among(&property.name, known))?;
            let evidence = match index < own {
                true => Evidence::property(&flag.name),
                false => Evidence::Layer,
            };
            Some(Hint::new(
                meaning,
                evidence,
                format!("{owner} property {} is set", flag.name),
            ))
        })
}

fn sensor_hint(subject: Subject) -> Option<Hint> {
    let (class, meaning) = (subject.class(), Meaning::Is(Role::None));
    let by_class = words::is_among(class, words::SENSOR_CLASSES);
    let by_class = by_class.then(|| {
        Hint::new(
            meaning,
            Evidence::Class,
            format!("its class is \"{class}\""),
        )
    });
    by_class.or_else(|| set_flag(subject, words::SENSOR_FLAGS, meaning))
}

/// Why something that would be solid is one-way.
fn one_way_hint(subject: Subject, layer: Option<Meaning>) -> Option<Hint> {
    let meaning = Meaning::Is(Role::OneWay);
    let hint = |evidence, phrase: &str| Some(Hint::new(meaning, evidence, phrase.into()));
    let shapes = subject.tile.map_or(&[][..], |tile| tile.shapes());
    if !shapes.is_empty() && shapes.iter().all(|shape| shape.one_way) {
        return hint(Evidence::Shapes, "its collision shape is marked as one-way");
    }
    // Where all is solid anyway, "platform" can only be there to say something more.
    let stands_out = layer == Some(Meaning::Is(Role::Solid)) || subject.form() == Form::Line;
    if stands_out && words::is_among(subject.class(), &["platform"]) {
        return hint(
            Evidence::Class,
            "a platform among collision shapes is one-way",
        );
    }
    set_flag(subject, words::ONE_WAY_FLAGS, meaning)
}
