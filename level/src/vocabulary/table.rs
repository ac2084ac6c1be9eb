//! Every property that has a meaning. A new one is one row here.

use super::Owner::{Is, Layer, Map, Mover, Thing};
use super::Takes::{
    Assignments, Bool, Choice, Choices, Condition, File, Number, Object, Text, Tuning,
};
use super::Unit::{Count, Degrees, Seconds, Speed};
use super::{Definition, Mode, Part, Role, Takes};

const TIME: Takes = Number(Seconds, 0.0..=3600.0);
/// A time that something is repeated in, and so is at least a tick.
const PERIOD: Takes = Number(Seconds, 0.01..=3600.0);
const VELOCITY: Takes = Number(Speed, -1e5..=1e5);
const AMOUNT: Takes = Number(Count, 0.0..=1e4);

/// Declares a constant for each row, and the list of them all. A row's doc comment is its help.
macro_rules! properties {
    ($(part: $part:expr, changes_play: $changes_play:literal => {$(
        #[doc = $help:literal]
        $constant:ident = $name:literal, $label:literal, $takes:expr, $on:expr;
    )+})+) => {
        $($(
            #[doc = $help]
            pub static $constant: Definition = Definition {
                name: $name,
                label: $label,
                takes: $takes,
                on: &$on,
                part: $part,
                changes_play: $changes_play,
                help: $help.trim_ascii(),
            };
        )+)+

        /// Every property, in the order in which the editor and the manual list them.
        pub static PROPERTIES: &[&Definition] = &[$($(&$constant,)+)+];
    };
}

properties! {
    part: None, changes_play: true => {
        /// What it is to the game, whatever its class and the rules say. It can name a kind.
        ROLE = "role", "Role", Takes::Role, [Layer, Thing];
        /// A solid with this blocks only from above.
        ONE_WAY = "one_way", "One-way", Bool, [Layer, Thing];
        /// The line that it follows, starting from where it is drawn.
        PATH = "path", "Path", Object, [Mover];
        /// How fast it follows its path, or walks. The default is two tiles a second.
        SPEED = "speed", "Speed", Number(Speed, 0.0..=1e6), [Mover];
        /// It goes round its path, and not back and forth. A polygon loops by default.
        LOOP = "loop", "Loop", Bool, [Mover];
        /// How fast it throws the player up. The default is the tuning's `spring_speed`.
        SPRING_SPEED = "speed", "Speed", Number(Speed, -1e6..=1e6), [Is(Role::Spring)];
        /// This is the blob that the player steers.
        PLAYER = "player", "Player", Bool, [Is(Role::Blob)];
        /// How fast it starts to drift to the right.
        VX = "vx", "Velocity X", Number(Speed, -1e5..=1e5), [Is(Role::Blob)];
        /// How fast it starts to drift down.
        VY = "vy", "Velocity Y", Number(Speed, -1e5..=1e5), [Is(Role::Blob)];
        /// With 2, the map has the words for [mechanics](mechanics.md), whatever its game has.
        JUMPLINE = "jumpline", "Format", Number(Count, 1.0..=2.0), [Map];
        /// What kind of game the level is.
        MODE = "mode", "Mode", Choice(&Mode::NAMES), [Map];
    }
    part: None, changes_play: false => {
        /// The level's name in the game's menus.
        TITLE = "title", "Title", Text, [Map];
        /// The level's own music, in place of the game's.
        MUSIC = "music", "Music", File, [Map];
        /// This layer and those above it are drawn in front of the player.
        FOREGROUND = "foreground", "Foreground", Bool, [Layer];
        /// The tile of the same tileset that a lit checkpoint, a fired spring, a switch that is on or a held plate shows.
        ACTIVE_TILE = "active_tile", "Active tile", Number(Count, 0.0..=1e9), [Thing];
        /// The way that its tile's picture faces, so that it is mirrored when it walks the other way. A tileset can say this for all its tiles.
        ART_FACES = "art_faces", "Art faces", Choice(&["right", "left"]), [Thing];
    }
    part: Some(Part::Presence), changes_play: true => {
        /// It is there only while this holds. On a layer or a group, that goes for all that is in it.
        WHEN = "when", "There when", Condition, [Layer, Thing];
        /// It comes and goes, once in this time.
        CYCLE = "cycle", "Cycle", PERIOD, [Thing];
        /// It is there for this long at the start of each cycle. The default is half of it.
        CYCLE_ON = "cycle_on", "There for", TIME, [Thing];
        /// How far into its cycle, its path and its emitting it is when the level starts.
        PHASE = "phase", "Phase", Number(Seconds, -3600.0..=3600.0), [Thing];
        /// Cells of its kind that touch are one thing.
        JOINED = "joined", "Joined", Bool, [Thing];
    }
    part: Some(Part::Firing), changes_play: true => {
        /// What fires it. The default is `touch`, which for a solid is on any side.
        ON = "on", "Fires on", Choices(&["touch", "stand", "bump", "dash", "stomp", "use"]), [Thing];
        /// It fires once for each contact, as soon as this holds.
        NEEDS = "needs", "Needs", Condition, [Thing];
        /// It is meant to be fired on every way through the level.
        REQUIRED = "required", "Required", Bool, [Thing];
    }
    part: Some(Part::Flags), changes_play: true => {
        /// The flag that `$flag` stands for in its other properties.
        FLAG = "flag", "Flag", Takes::Flag, [Layer, Thing];
        /// What it does to flags on firing, as in `a = 1; b += 2; c -= 1; toggle d`.
        SET = "set", "Sets", Assignments, [Thing];
        /// This flag is 1 while the player or a crate is in contact with anything that holds it.
        HOLDS = "holds", "Holds", Takes::Flag, [Thing];
        /// For how long the flag stays 1 after the contact ends.
        HOLD_TIME = "hold_time", "Hold time", TIME, [Thing];
    }
    part: Some(Part::Life), changes_play: true => {
        /// It goes this long after firing.
        VANISH_AFTER = "vanish_after", "Vanishes after", TIME, [Thing];
        /// It comes back this long after going. Without this, it is gone for good.
        RETURN_AFTER = "return_after", "Returns after", TIME, [Thing];
    }
    part: Some(Part::Progress), changes_play: true => {
        /// Firing it wins the level.
        WIN = "win", "Wins", Bool, [Thing];
        /// Firing it makes it the place to come back to after a death.
        CHECKPOINT = "checkpoint", "Checkpoint", Bool, [Thing];
        /// It counts as this many coins, the first time that it fires.
        COINS = "coins", "Coins", AMOUNT, [Thing];
    }
    part: Some(Part::Harm), changes_play: true => {
        /// The health that it takes on each tick of contact on which the player is not invulnerable.
        DAMAGE = "damage", "Damage", AMOUNT, [Thing];
        /// The health that it gives back on firing.
        HEAL = "heal", "Heals", AMOUNT, [Thing];
        /// A stomp defeats it, and bounces the player unharmed.
        STOMPABLE = "stompable", "Stompable", Bool, [Thing];
        /// A hazard spares a player who is moving this way. A walker starts this way, or else left.
        FACING = "facing", "Facing", Choice(&["left", "right", "up", "down"]), [Thing];
    }
    part: Some(Part::Player), changes_play: true => {
        /// Firing it sets the player's speed to the right.
        LAUNCH_X = "launch_x", "Launch X", VELOCITY, [Thing];
        /// Firing it sets the player's speed downwards. Below 0 is up.
        LAUNCH_Y = "launch_y", "Launch Y", VELOCITY, [Thing];
        /// As a spring does, it throws up a player who is not rising, at its `speed` or the tuning's `spring_speed`.
        BOUNCE = "bounce", "Bounces", Bool, [Thing];
        /// Firing it gives back the dashes and air jumps.
        REFILL = "refill", "Refills", Bool, [Thing];
        /// Firing it changes the tuning for the rest of the level, as in `dash = true; air_jumps += 1`.
        GRANT = "grant", "Grants", Tuning, [Thing];
        /// Firing it moves the player's feet to that object, with their speed.
        TO = "to", "Leads to", Takes::Target, [Thing];
    }
    part: Some(Part::Player), changes_play: false => {
        /// Text that is shown when it fires. An empty line starts a new page.
        SAY = "say", "Says", Text, [Thing];
    }
    part: Some(Part::Feel), changes_play: true => {
        /// Changes the tuning during contact, as in `gravity *= 0.3; wall_jump = false`.
        TUNE = "tune", "Tunes", Tuning, [Thing];
        /// It carries to the right a player or a crate that stands on it, or is inside it.
        PUSH_X = "push_x", "Push X", VELOCITY, [Thing];
        /// It carries them downwards. Below 0 is up.
        PUSH_Y = "push_y", "Push Y", VELOCITY, [Thing];
    }
    part: Some(Part::Motion), changes_play: true => {
        /// It rests for this long at each end of its path, or once a lap.
        WAIT = "wait", "Waits", TIME, [Thing];
        /// It starts and stops gently at the ends of its path.
        EASE = "ease", "Eases", Bool, [Thing];
        /// It moves only while this holds.
        MOVE_WHEN = "move_when", "Moves when", Condition, [Thing];
        /// It falls and walks. With `walls` it turns at walls, and with `ledges` at ledges too.
        WALK = "walk", "Walks", Choice(&["walls", "ledges"]), [Thing];
        /// It falls, is pushed along the floor by the player, and can be stood on.
        PUSHABLE = "pushable", "Pushable", Bool, [Thing];
    }
    part: Some(Part::Emitter), changes_play: true => {
        /// It sends things of this kind in a straight line from its middle.
        EMIT = "emit", "Emits", Takes::Kind, [Thing];
        /// The time from one to the next. The default is 2 s.
        EMIT_EVERY = "emit_every", "Every", PERIOD, [Thing];
        /// The way that they go: 0 is to the right, and 90 is down.
        EMIT_ANGLE = "emit_angle", "Angle", Number(Degrees, -360.0..=360.0), [Thing];
        /// How fast they go. The default is five tiles a second.
        EMIT_SPEED = "emit_speed", "Shot speed", Number(Speed, 1.0..=1e5), [Thing];
    }
    part: Some(Part::View), changes_play: false => {
        /// The camera stays inside it while the player does.
        CAMERA = "camera", "Holds the camera", Bool, [Thing];
        /// It fades while the player is behind it.
        FADE = "fade", "Fades", Bool, [Thing];
    }
}
