//! A thing's parts, in the units of the simulation. Each is read from its properties by a file here.
//!
//! A value that cannot be used is left out: the level has reported it, and gets no verdict.

mod emitter;
mod feel;
mod firing;
mod flags;
mod harm;
mod life;
mod motion;
mod player;
mod presence;
mod progress;
mod retune;

use std::sync::Arc;

use jumpline_level::document::Properties;
use jumpline_level::formula::{Condition, Operand};
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Level, Role};
use jumpline_level::vocabulary::{CAMERA, Definition, FADE, JOINED, PHASE};
use jumpline_physics::{Length, TICKS_PER_SECOND};

pub(crate) use emitter::Emitter;
pub(crate) use firing::Cue;
pub(crate) use motion::{Drive, Walk};
pub(crate) use player::Target;
pub use presence::Cycle;
pub(crate) use retune::Retune;
pub use retune::check_tuning;

/// What a thing does. The things of a kind share one, unless they have properties of their own.
#[derive(Debug, Default)]
pub struct Parts {
    /// Its kind, if it has one.
    pub kind: Option<Arc<Kind>>,
    /// Its role.
    pub role: Role,
    /// The properties that all the rest was read from.
    pub properties: Properties,
    pub(crate) presence: presence::Presence,
    pub(crate) firing: firing::Firing,
    pub(crate) flags: flags::Flags,
    pub(crate) life: life::Life,
    pub(crate) progress: progress::Progress,
    pub(crate) harm: harm::Harm,
    pub(crate) player: player::Player,
    pub(crate) feel: feel::Feel,
    pub(crate) motion: motion::Motion,
    pub(crate) emitter: Option<Emitter>,
    pub(crate) is_joined: bool,
    is_viewed: bool,
    /// What is wrong with its properties, each as the rest of a sentence about it.
    pub(crate) faults: Vec<String>,
}

/// The properties that parts are read from.
struct Reader<'a> {
    level: &'a Level,
    properties: &'a Properties,
    faults: Vec<String>,
}

impl Parts {
    pub(crate) fn read(
        level: &Level,
        role: Role,
        kind: Option<&Arc<Kind>>,
        properties: &Properties,
    ) -> Self {
        let mut parts = Self::read_passive(level, role, kind, properties);
        let mut reader = Reader::new(level, properties);
        parts.emitter = Emitter::read(&mut reader);
        parts.faults.append(&mut reader.faults);
        parts
    }

    /// All but the emitter, which a shot cannot have.
    fn read_passive(
        level: &Level,
        role: Role,
        kind: Option<&Arc<Kind>>,
        properties: &Properties,
    ) -> Self {
        let reader = &mut Reader::new(level, properties);
        Self {
            kind: kind.cloned(),
            role,
            properties: properties.clone(),
            presence: presence::Presence::read(reader),
            firing: firing::Firing::read(reader),
            flags: flags::Flags::read(reader),
            life: life::Life::read(reader),
            progress: progress::Progress::read(reader),
            harm: harm::Harm::read(reader),
            player: player::Player::read(reader),
            feel: feel::Feel::read(reader),
            motion: motion::Motion::read(reader),
            emitter: None,
            is_joined: reader.is(&JOINED),
            is_viewed: reader.is(&CAMERA) || reader.is(&FADE),
            faults: std::mem::take(&mut reader.faults),
        }
    }

    /// Its cycle of coming and going, if it has one.
    pub fn cycle(&self) -> Option<Cycle> {
        self.presence.cycle
    }

    /// For how many ticks it stays after firing, if it then goes.
    pub fn vanishes_after(&self) -> Option<u32> {
        self.life.vanish_after
    }

    /// Whether it is an enemy, as `enemies` counts them.
    pub fn is_enemy(&self) -> bool {
        self.role == Role::Enemy || self.harm.is_stompable
    }

    /// Whether touching it can hurt.
    pub fn is_harmful(&self) -> bool {
        self.harm.damage > 0
    }

    /// The length of its cycle.
    pub(crate) fn period(&self) -> Option<u32> {
        self.presence.cycle.map(|cycle| cycle.period)
    }

    /// Whether time passes between its firing and its going, or its coming back.
    pub(crate) fn has_timer(&self) -> bool {
        self.is_removable() && self.longest_wait() > 0
    }

    /// The longest that it takes to come or go by itself.
    pub(crate) fn longest_wait(&self) -> u32 {
        let waits = [
            self.period(),
            self.life.vanish_after,
            self.life.return_after,
        ];
        waits.into_iter().flatten().fold(0, u32::saturating_add)
    }

    /// Its `when`, its `needs` and its `move_when`.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let drive = self.motion.drive.as_ref().map(|drive| &drive.condition);
        let conditions = [
            self.presence.when.as_ref(),
            self.firing.needs.as_ref(),
            drive,
        ];
        conditions.into_iter().flatten()
    }

    /// All that its conditions and its `set` read.
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let changes = self.flags.set.iter().filter_map(|it| it.change.as_ref());
        (self.conditions().flat_map(Condition::operands)).chain(changes.map(|(_, operand)| operand))
    }

    /// Whether firing it a second time in one contact would make a difference.
    pub(crate) fn fires_once(&self) -> bool {
        !self.flags.set.is_empty()
            || self.firing.is_required
            || self.harm.heal > 0
            || self.player.acts()
            || self.life.vanish_after.is_some() && !self.is_plain_coin()
    }

    /// Whether it does anything on contact, but for its feel.
    pub(crate) fn reacts(&self) -> bool {
        self.progress.acts()
            || self.harm.damage > 0
            || self.harm.is_stompable
            || self.player.bounce.is_some()
            || self.flags.holds.is_some()
            || self.fires_once()
    }

    /// Whether it only counts as coins and is gone, so that nothing else can tell if it was taken.
    pub(crate) fn is_plain_coin(&self) -> bool {
        self.progress.coins > 0
            && self.life.goes_at_once_for_good()
            && !self.role.is_body()
            && self.flags.set.is_empty()
            && !self.player.acts()
            && self.harm == harm::Harm::default()
            && self.emitter.is_none()
    }

    /// Whether play can take it away.
    pub(crate) fn is_removable(&self) -> bool {
        self.life.vanish_after.is_some() || self.harm.is_stompable
    }

    /// Whether it is ever not there.
    pub(crate) fn can_be_absent(&self) -> bool {
        self.presence.is_conditional() || self.is_removable()
    }

    /// Whether it is always there and does nothing, as a wall does, so that it needs no identity.
    pub(crate) fn is_inert(&self) -> bool {
        !(self.reacts()
            || self.can_be_absent()
            || self.feel.acts()
            || self.motion.needs_state()
            || self.emitter.is_some()
            || self.is_viewed)
    }

    /// Whether it does no more than a goal, a coin, a checkpoint, a hazard, a spring or an enemy.
    pub(crate) fn is_simple(&self) -> bool {
        !(self.fires_once()
            || self.presence.is_conditional()
            || self.firing.is_particular()
            || self.flags.holds.is_some()
            || self.feel.acts()
            || self.motion.is_pushable
            || self.motion.drive.is_some()
            || self.emitter.is_some())
    }

    /// The order of things that are met at the same instant: in the player's favour.
    pub(crate) fn precedence(&self) -> u8 {
        match self {
            _ if self.is_harmful() => 6 - u8::from(self.harm.is_stompable),
            _ if self.player.bounce.is_some() => 4,
            _ if self.progress.wins => 2,
            _ => u8::from(!self.is_plain_coin()),
        }
    }
}

impl<'a> Reader<'a> {
    fn new(level: &'a Level, properties: &'a Properties) -> Self {
        Self {
            level,
            properties,
            faults: Vec::new(),
        }
    }

    fn is(&self, property: &Definition) -> bool {
        property.bool(self.properties) == Some(true)
    }

    fn count(&self, property: &Definition) -> u16 {
        property.number(self.properties).unwrap_or(0.0) as u16
    }

    fn signed_ticks(&self, property: &Definition) -> Option<i32> {
        let seconds = property.number(self.properties)?;
        Some((seconds * f64::from(TICKS_PER_SECOND)).round() as i32)
    }

    fn ticks(&self, property: &Definition) -> Option<u32> {
        self.signed_ticks(property).map(i32::unsigned_abs)
    }

    fn phase(&self) -> i32 {
        self.signed_ticks(&PHASE).unwrap_or(0)
    }

    fn speed(&self, property: &Definition) -> Option<Length> {
        property.number(self.properties).map(Length::from_speed)
    }

    /// A speed of so many tiles a second.
    fn tiles_a_second(&self, tiles: f64) -> Length {
        Length::from_speed(tiles * self.level.tile_size()[1])
    }

    fn retune(&mut self, property: &Definition, lasts: bool) -> Retune {
        let changes = property.tuning(self.properties);
        Retune::of(&changes, lasts).unwrap_or_else(|mistake| {
            let (name, text) = (
                property.name,
                property.text(self.properties).unwrap_or_default(),
            );
            let fault =
                format!("has a `{name}` property that is ignored: in \"{text:.80}\", {mistake}");
            self.faults.push(fault);
            Retune::default()
        })
    }
}
