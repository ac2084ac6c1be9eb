//! The built-in rules: how the vocabulary in `words` is weighed for one tile or object.
//!
//! What a thing says about itself comes before what its layer says, and any other role comes before
//! solid, since games mark spikes and ledges on top of marking them as colliding.

use super::words::{self, Meaning, Of};
use super::{Basis, Form, LayerFacts, Role, Ruling, Subject, is_truthy};
use crate::document::{Properties, Value};
use crate::vocabulary::ONE_WAY;

pub(super) fn ruling(subject: Subject) -> Ruling {
    let layer = layer_clue(subject.layer);
    let meaning = layer.as_ref().map(|clue| clue.meaning);
    if let Some(original) = &subject.layer.draft_of
        && matches!(meaning, None | Some(Meaning::Ground))
    {
        let phrase = format!("its layer looks like a hidden draft of \"{original}\"");
        return Ruling::new(Role::None, Basis::Layer, phrase);
    }
    let own = own_clue(subject);
    let ruling = special_role(subject, own.as_ref(), layer.as_ref())
        .or_else(|| solidity(subject, own.as_ref(), layer.as_ref()))
        .or_else(|| last_resort(subject))
        .or_else(|| {
            layer
                .filter(Clue::is_art)
                .map(|clue| clue.gives(Role::None, Basis::Layer))
        })
        .unwrap_or_else(|| Ruling::new(Role::None, Basis::Nothing, "no rule gives it a role"));
    match one_way_fact(subject, meaning).filter(|_| ruling.role == Role::Solid) {
        Some(fact) => ruling.amended(Role::OneWay, fact),
        None => ruling,
    }
}

/// Something that a name or a property says.
#[derive(Clone)]
struct Clue {
    meaning: Meaning,
    phrase: String,
}

impl Clue {
    fn gives(&self, role: Role, basis: Basis) -> Ruling {
        Ruling::new(role, basis, self.phrase.clone())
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

fn name_clue(what: &str, name: &str) -> Option<Clue> {
    Some(Clue {
        meaning: words::meaning(name, Of::Things)?,
        phrase: format!("{what} is \"{name}\""),
    })
}

/// What properties say, other than that their owner collides.
fn property_clue(owner: &str, properties: &Properties) -> Option<Clue> {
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
        return Some(Clue {
            meaning: Meaning::Is(role),
            phrase: format!("{owner} property {} is set", property.name),
        });
    }
    set().find_map(|property| match &property.value {
        Value::Class(_) => name_clue(&format!("{owner} component"), &property.name),
        Value::String(text) if words::is_among(&property.name, words::CLASS_PROPERTIES) => {
            name_clue(&format!("{owner} property {}", property.name), text)
        }
        _ => None,
    })
}

/// The most telling of a thing's class, name and properties.
fn own_clue(subject: Subject) -> Option<Clue> {
    let names = [
        ("its class", subject.class()),
        ("its name", subject.object.map_or("", |o| o.name)),
    ];
    let names = names
        .into_iter()
        .filter_map(|(what, name)| name_clue(what, name));
    let properties = subject
        .own_labels()
        .filter_map(|(owner, all)| property_clue(owner, all));
    names
        .chain(properties)
        .min_by_key(|clue| clue.special_role().is_none())
}

/// What the layer says, or else the nearest group that says anything.
fn layer_clue(facts: &LayerFacts) -> Option<Clue> {
    let clue = |meaning, phrase| Some(Clue { meaning, phrase });
    let owners = std::iter::once("its layer").chain(std::iter::repeat("its group"));
    let mut clues = owners.zip(&facts.labels).filter_map(|(owner, label)| {
        let named = label.meaning.and_then(|meaning| {
            let by_class = words::meaning(&label.class, Of::TileLayers).is_some();
            let (verb, word) = if by_class {
                ("has the class", &label.class)
            } else {
                ("is named", &label.name)
            };
            clue(meaning, format!("{owner} {verb} \"{word}\""))
        });
        let owner = format!("{owner}'s");
        let marked = solid_mark(&owner, &label.properties).and_then(|(solid, phrase)| {
            clue(
                if solid {
                    Meaning::Is(Role::Solid)
                } else {
                    Meaning::Scenery
                },
                phrase,
            )
        });
        let clues = [property_clue(&owner, &label.properties), marked, named];
        clues
            .into_iter()
            .flatten()
            .min_by_key(|clue| clue.special_role().is_none())
    });
    let nearest = clues.next();
    // "Walls" in a group named "Background" are art.
    let is_vague = nearest
        .as_ref()
        .is_none_or(|clue| clue.meaning == Meaning::Ground);
    if is_vague && facts.has_parallax {
        return clue(Meaning::Scenery, "its layer has parallax".into());
    }
    clues
        .find(|group| is_vague && group.meaning == Meaning::Scenery)
        .or(nearest)
}

/// Any role but solid.
fn special_role(subject: Subject, own: Option<&Clue>, layer: Option<&Clue>) -> Option<Ruling> {
    let on_art = subject.object.is_none() && layer.is_some_and(Clue::is_art);
    if let Some((clue, role)) = own.and_then(|clue| Some((clue, clue.special_role()?))) {
        // An engine that needs `collides` on a spike also picks the layers on which that counts.
        let picks_layers = subject
            .tile
            .is_some_and(|tile| is_marked_solid(tile.properties()));
        let is_picture = matches!(role, Role::Goal | Role::Spawn | Role::Enemy);
        let ignored = on_art && (picks_layers || is_picture) && !subject.layer.habits.last_resort;
        let is_marker =
            role == Role::None && layer.is_some_and(|l| l.meaning == Meaning::Is(Role::Solid));
        if !ignored && !is_marker {
            return Some(clue.gives(role, Basis::Itself));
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
    fits.then(|| layer.map(|clue| clue.gives(role, Basis::Layer)))?
}

/// Whether it is solid, if anything says so or says that it is not.
fn solidity(subject: Subject, own: Option<&Clue>, layer: Option<&Clue>) -> Option<Ruling> {
    let itself = |role, phrase: String| Some(Ruling::new(role, Basis::Itself, phrase));
    if subject.form() == Form::Point {
        return None;
    }
    if let Some(fact) = sensor_fact(subject) {
        return itself(Role::None, fact);
    }
    if let Some((solid, phrase)) = subject.object.and_then(|o| solid_mark("its", o.properties)) {
        return itself(if solid { Role::Solid } else { Role::None }, phrase);
    }
    let own_meaning = own.map(|clue| clue.meaning);
    let on_art = layer.is_some_and(Clue::is_art);
    match own_meaning {
        Some(Meaning::Is(Role::Solid) | Meaning::Ground) if !on_art => {
            return own.map(|clue| clue.gives(Role::Solid, Basis::Itself));
        }
        Some(Meaning::Scenery) => return own.map(|clue| clue.gives(Role::None, Basis::Itself)),
        _ if on_art => return None,
        _ => {}
    }
    let layer_meaning = layer.map(|clue| clue.meaning);
    if layer_meaning == Some(Meaning::Is(Role::Solid)) && subject.object.is_some() {
        return layer.map(|clue| clue.gives(Role::Solid, Basis::Layer));
    }
    // Engines apply a tile's marks to cells. A tile object may be a crate or a creature.
    let tile = subject
        .tile
        .filter(|_| subject.object.is_none() || layer.is_some());
    if let Some((solid, phrase)) = tile.and_then(|tile| solid_mark("its tile's", tile.properties()))
    {
        return itself(if solid { Role::Solid } else { Role::None }, phrase);
    }
    let has_shapes = tile.is_some_and(|tile| !tile.shapes().is_empty());
    let marks = subject.layer.habits.marks_solids;
    match layer_meaning {
        Some(Meaning::Is(Role::Solid)) => layer.map(|clue| clue.gives(Role::Solid, Basis::Layer)),
        Some(Meaning::Ground) if subject.layer.habits.is_traced && !has_shapes => {
            let phrase = "a collision layer follows the surface of its layer";
            Some(Ruling::new(Role::None, Basis::Layer, phrase))
        }
        Some(Meaning::Ground) if !marks => layer.map(|clue| clue.gives(Role::Solid, Basis::Layer)),
        _ if has_shapes => itself(Role::Solid, "its tile has a collision shape".into()),
        _ if marks => itself(
            Role::None,
            "others on its layer are marked as solid, and it is not".into(),
        ),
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
    (habits.last_resort && fits).then(|| Ruling::new(Role::Solid, Basis::LastResort, phrase))
}

/// Whether an object is a plain area that says nothing about itself.
pub(in crate::level) fn is_bare(name: &str, class: &str, form: Form) -> bool {
    form == Form::Area && name.is_empty() && class.is_empty()
}

/// How likely a layer is to be the ground of a map in which nothing is marked; higher is likelier.
pub(in crate::level) fn last_resort_rank(facts: &LayerFacts) -> Option<u8> {
    match layer_clue(facts).map(|clue| clue.meaning) {
        _ if facts.draft_of.is_some() => None,
        None => Some(1),
        Some(Meaning::Foreground) => Some(0),
        Some(_) => None,
    }
}

/// Whether properties say that their owner collides or that it does not, and in which words.
fn solid_mark(owner: &str, properties: &Properties) -> Option<(bool, String)> {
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
    Some((
        solid,
        format!(
            "{owner} property {} is \"{}\"",
            property.name, property.value
        ),
    ))
}

pub(in crate::level) fn is_marked_solid(properties: &Properties) -> bool {
    solid_mark("", properties).is_some_and(|(solid, _)| solid)
}

/// Whether one of a tile's collision shapes is marked as one-way.
pub(in crate::level) fn marks_one_way(class: &str, properties: &Properties) -> bool {
    if let Some(stated) = ONE_WAY.bool(properties) {
        return stated;
    }
    let clues = [name_clue("", class), property_clue("", properties)];
    clues
        .iter()
        .flatten()
        .any(|clue| clue.meaning == Meaning::Is(Role::OneWay))
}

fn set_flag(subject: Subject, known: &[&str]) -> Option<String> {
    subject.labels().find_map(|(owner, properties)| {
        let mut flags = properties
            .iter()
            .filter(|property| is_truthy(&property.value));
        let flag = flags.find(|property| words::is_among(&property.name, known))?;
        Some(format!("{owner} property {} is set", flag.name))
    })
}

fn sensor_fact(subject: Subject) -> Option<String> {
    let class = subject.class();
    let by_class = words::is_among(class, words::SENSOR_CLASSES);
    let by_class = by_class.then(|| format!("its class is \"{class}\""));
    by_class.or_else(|| set_flag(subject, words::SENSOR_FLAGS))
}

/// Why something that would be solid is one-way.
fn one_way_fact(subject: Subject, layer: Option<Meaning>) -> Option<String> {
    let shapes = subject.tile.map_or(&[][..], |tile| tile.shapes());
    if !shapes.is_empty() && shapes.iter().all(|shape| shape.one_way) {
        return Some("its collision shape is marked as one-way".into());
    }
    // Where all is solid anyway, "platform" can only be there to say something more.
    let stands_out = layer == Some(Meaning::Is(Role::Solid)) || subject.form() == Form::Line;
    if stands_out && words::is_among(subject.class(), &["platform"]) {
        return Some("a platform among collision shapes is one-way".into());
    }
    set_flag(subject, words::ONE_WAY_FLAGS)
}
