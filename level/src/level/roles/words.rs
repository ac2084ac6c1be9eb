//! The built-in rules' vocabulary: what the names that other games use usually mean.

use super::Role;

/// What a name says about the layer, tile or object that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// It has this role. [`Role::Solid`] here is explicit: the name is about collision.
    Is(Role),
    /// It looks like ground, and is solid unless the map marks what collides in another way.
    Ground,
    /// It is art behind the player, or trimming.
    Scenery,
    /// It is art in front of the player, though some games keep their ground there.
    Foreground,
}

/// Which names a row applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Of {
    Anything,
    /// Tiles and objects. A layer of "stars" is a sky, but an object named "star" is a pickup.
    Things,
    /// A tile layer named "world" is the ground, but an object named so is the camera's limit.
    TileLayers,
    ObjectLayers,
}

use Meaning::{Foreground, Ground, Is, Scenery};
use Of::{Anything, Things, TileLayers};

/// The first row with a word that is in the name wins. So "enemy spawn" is no spawn, "ground
/// decoration" no ground, and "door destination" no door.
#[rustfmt::skip]
const NAMES: &[(Meaning, Of, &[&str])] = &[
    (Is(Role::None),       Anything,   &["nocollision", "nocollide", "noncollid", "nonsolid", "notsolid", "noclip"]),
    (Is(Role::None),       Anything,   &["destination", "dest", "target", "waypoint", "patrol", "route", "camera", "navmesh", "npc", "sound", "music"]),
    (Is(Role::Checkpoint), Anything,   &["checkpoint", "savepoint", "respawn"]),
    (Is(Role::Hazard),     Anything,   &["hazard", "spike", "lava", "acid", "saw", "thorn", "bomb", "trap", "pit", "kill", "killzone", "killer",
                                         "death", "deathzone", "deadzone", "deadly", "lethal", "danger", "damage", "hurt", "harmful", "donttouch"]),
    (Is(Role::Ladder),     Anything,   &["ladder", "climbable", "climb"]),
    (Is(Role::OneWay),     Anything,   &["oneway", "semisolid", "unisolid", "jumpthrough", "jumpthru", "passthrough", "dropthrough", "fallthrough"]),
    (Is(Role::Spring),     Anything,   &["spring", "bouncepad", "bouncer", "jumppad", "trampoline"]),
    (Is(Role::Coin),       Anything,   &["coin", "gem", "pickup", "collectible", "collectable"]),
    (Is(Role::Coin),       Things,     &["star", "diamond", "fruit", "cherry"]),
    (Is(Role::Solid),      Anything,   &["collision", "collide", "collidable", "solid", "impassable", "blocking", "blocked", "physics"]),
    (Is(Role::Enemy),      Anything,   &["enemy", "enemies", "monster"]),
    (Scenery,              Anything,   &["background", "backdrop", "back", "bg", "behind", "below", "far", "sky", "parallax", "deco", "decor",
                                         "decorat", "decal", "detail", "scenery", "prop", "shadow", "shading", "light", "overlay", "water"]),
    (Foreground,           Anything,   &["foreground", "front", "fg", "above", "fringe"]),
    (Ground,               Anything,   &["ground", "platform", "terrain", "floor", "wall", "ceiling", "block", "brick", "ledge", "bridge",
                                         "slope", "ramp", "pipe", "land", "obstacle", "obstruction"]),
    (Is(Role::Spawn),      Anything,   &["spawn", "spawnpoint", "start", "startpoint", "entrance", "entry"]),
    (Is(Role::Goal),       Anything,   &["goal", "exit", "finish", "win", "victory", "nextlevel", "levelend", "endlevel"]),
    (Is(Role::Goal),       Things,     &["door", "end", "flag", "portal", "celebration", "metrigger", "levelentity"]),
    (Is(Role::Spawn),      Anything,   &["player", "hero"]),
    (Ground,               TileLayers, &["level", "world", "main", "stage"]),
];

/// Properties that mark a role when they are true. `is`, `has` and `can` in front are ignored.
#[rustfmt::skip]
const FLAGS: &[(Role, &[&str])] = &[
    (Role::None,       &["noimport", "unityignore"]),
    (Role::Hazard,     &["hazard", "spike", "lava", "lethal", "deadly", "death", "kill", "danger", "dangerous", "damage", "hurt", "harmful"]),
    (Role::Ladder,     &["ladder", "climbable", "climb"]),
    (Role::OneWay,     &["oneway", "onewaycollision", "onewayplatform", "semisolid", "unisolid", "jumpthrough", "jumpthru", "passthrough", "dropthrough"]),
    (Role::Coin,       &["coin", "pickup", "collectible", "collectable"]),
    (Role::Goal,       &["goal", "exit", "finish"]),
    (Role::Checkpoint, &["checkpoint"]),
    (Role::Spring,     &["spring"]),
    (Role::Spawn,      &["spawn", "playerspawn", "playerstart"]),
    (Role::Solid,      &["solid", "collide", "collidable", "collision", "collider", "blocked", "blocking", "impassable", "obstacle", "wall", "static"]),
];

/// Properties that, when true, make something a trigger or a ghost rather than a solid.
pub(super) const SENSOR_FLAGS: &[&str] = &[
    "sensor",
    "trigger",
    "unityistrigger",
    "passable",
    "nocollision",
];
/// Properties that, when true, make a solid one-way but make nothing else solid.
pub(super) const ONE_WAY_FLAGS: &[&str] = &["floating", "platform", "cloud", "toponly"];
/// Properties whose text is a second class, as in maps from before tiles had one.
pub(super) const CLASS_PROPERTIES: &[&str] = &[
    "type",
    "class",
    "kind",
    "tag",
    "tiletype",
    "collision",
    "collider",
    "collisiontype",
    "unitylayer",
    "unitytag",
];
/// Classes of shapes that sense the player and do not block.
pub(super) const SENSOR_CLASSES: &[&str] = &["area", "area2d", "trigger", "sensor"];

/// Properties that give a tile object a life of its own, so that its shapes are a hit box.
pub(super) const ACTOR_PROPERTIES: &[&str] =
    &["gravity", "health", "hp", "animation", "tag", "mass"];

/// Words for a goal or a spawn that games use just as often for something else.
const AMBIGUOUS: &[&str] = &["door", "flag", "portal", "entrance", "entry"];
/// Words for what belongs to a goal or a spawn, and is neither: a "door switch" is no door.
const ACCESSORIES: &[&str] = &["switch", "lever", "button", "key", "lock", "sign"];
/// Words that only say where a goal or a spawn is, or how it is marked.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "point", "position", "pos", "location", "spot", "zone", "area", "region", "marker", "trigger", "tile", "object", "entity",
    "me", "level", "stage", "map", "game", "next", "main", "the", "of", "secret", "left", "right", "top", "bottom", "pole", "line", "p",
];

/// A word at least this long also counts inside a longer one, as in "groundlayer".
const DISTINCTIVE: usize = 6;

/// What `name` means, as the name or class of something `of` a kind.
pub(crate) fn meaning(name: &str, of: Of) -> Option<Meaning> {
    let words = split(name);
    if words.is_empty() {
        return None;
    }
    let pairs: Vec<_> = words.windows(2).map(<[String]>::concat).collect();
    let has = |known: &&str| {
        let holds = |word: &String| known.len() >= DISTINCTIVE && word.contains(known);
        let is = |word: &String| is_form_of(word, known);
        words.iter().any(|word| is(word) || holds(word)) || pairs.iter().any(is)
    };
    let mut rows = NAMES
        .iter()
        .filter(|(_, scope, _)| [Anything, of].contains(scope));
    let (meaning, ..) = rows.find(|(_, _, known)| known.iter().any(has))?;
    let is_word = |known: &&str| words.iter().any(|word| is_form_of(word, known));
    let is_landmark = matches!(meaning, Is(Role::Goal | Role::Spawn));
    (!(is_landmark && ACCESSORIES.iter().any(is_word))).then_some(*meaning)
}

/// Whether a name says no more than that it is a goal or a spawn, and in words that mean little else.
/// "Level exit" and "player start" are plain, and "door" and "slime spawn" are not.
pub(super) fn is_plain(name: &str) -> bool {
    let rows = (NAMES.iter()).filter(|row| matches!(row.0, Is(Role::Goal | Role::Spawn)));
    let known = rows.flat_map(|(_, _, known)| known.iter());
    let is_known = |word: &String| known.clone().any(|known| is_form_of(word, known));
    let is_in = |word: &String, list: &[&str]| list.iter().any(|known| is_form_of(word, known));
    let mut words = split(name);
    if is_known(&words.concat()) {
        words = vec![words.concat()];
    }
    words
        .iter()
        .all(|word| is_known(word) || is_in(word, FILLERS))
        && words
            .iter()
            .any(|word| is_known(word) && !is_in(word, AMBIGUOUS))
}

/// The role that a property of this name marks, and its rank: the lowest of several wins.
pub(super) fn flag(name: &str) -> Option<(usize, Role)> {
    let row_of = |name: String| {
        let has = |known: &[&str]| known.iter().any(|known| is_form_of(&name, known));
        FLAGS.iter().position(|(_, known)| has(known))
    };
    flag_names(name)
        .find_map(row_of)
        .map(|row| (row, FLAGS[row].0))
}

/// Whether `name` is one of `known`, however it is spelled.
pub(super) fn is_among(name: &str, known: &[&str]) -> bool {
    flag_names(name).any(|name| known.contains(&&*name))
}

/// A name as one word: whole, and then without an engine's prefix, such as `nez:`.
fn flag_names(name: &str) -> impl Iterator<Item = String> {
    let unprefixed = name.rsplit_once([':', '.', '/']).map(|(_, rest)| rest);
    let names = std::iter::once(name).chain(unprefixed);
    names.map(|name| match &split(name)[..] {
        [first, rest @ ..] if ["is", "has", "can"].contains(&&**first) => rest.concat(),
        words => words.concat(),
    })
}

fn is_form_of(word: &str, known: &str) -> bool {
    matches!(word.strip_prefix(known), Some("" | "s" | "es"))
}

/// The lower-case words of a name: `mainPlayer_2` has `main` and `player`.
pub(crate) fn split(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars().filter(|c| !matches!(c, '\'' | '’')) {
        if letter.is_alphabetic() {
            let continues =
                previous.is_alphabetic() && !(previous.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                Some(word) if continues => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
        previous = letter;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_mean_what_their_authors_meant() {
        for (name, of, expected) in [
            ("Don't Touch", TileLayers, Some(Is(Role::Hazard))),
            ("Ground Decoration", TileLayers, Some(Scenery)),
            ("BACKGROUND2", TileLayers, Some(Scenery)),
            ("back_ground", TileLayers, Some(Scenery)),
            ("groundlayer", TileLayers, Some(Ground)),
            ("Foreground Collisions", TileLayers, Some(Is(Role::Solid))),
            ("non-solid", TileLayers, Some(Is(Role::None))),
            ("Impassable", TileLayers, Some(Is(Role::Solid))),
            ("semi_solids", TileLayers, Some(Is(Role::OneWay))),
            ("Stars", TileLayers, None),
            ("TopLayer", TileLayers, None),
            ("World", TileLayers, Some(Ground)),
            ("World", Things, None),
            ("OneWayTopPlatform", Things, Some(Is(Role::OneWay))),
            ("EnemySpawn", Things, Some(Is(Role::Enemy))),
            ("player-start", Things, Some(Is(Role::Spawn))),
            ("PlayerExit", Things, Some(Is(Role::Goal))),
            ("Door 1 Destination", Things, Some(Is(Role::None))),
            ("me.Trigger", Things, Some(Is(Role::Goal))),
            ("friend", Things, None),
            ("DoorSwitch", Things, None),
            ("exit_sign", Things, None),
        ] {
            assert_eq!(meaning(name, of), expected, "{name}");
        }
    }
}
