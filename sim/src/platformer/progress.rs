//! A player's progress at a checkpoint, in words that outlast an update of the game.

use std::collections::{BTreeMap, BTreeSet};

use jumpline_level::formula::Flag;
use jumpline_level::game_file::Lasts;
use jumpline_level::level::Level;
use jumpline_physics::{Length, Vec2};
use serde::{Deserialize, Serialize};

use super::{Platformer, SourceSet, starts};
use crate::fingerprint::fingerprint;
use crate::parts::Retune;
use crate::{Entity, InRoom, Source, Stage};

/// A checkpoint this many tiles from one that is gone is taken to have replaced it.
const NEAR_TILES: f64 = 4.0;

/// All that a death would leave a player with, ready to be saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The room of the checkpoint, or else of the spawn.
    room: String,
    checkpoint: Option<Name>,
    feet: [f64; 2],
    ticks: u32,
    deaths: u32,
    coins: u32,
    flags: BTreeMap<String, u32>,
    grants: Vec<String>,
    /// For each room, the things that are gone for good.
    gone: BTreeMap<String, BTreeSet<Name>>,
    /// For each room, the things whose coins are counted, and that are no plain coins.
    counted: BTreeMap<String, BTreeSet<Name>>,
}

/// What a thing is called in its room, whatever else is edited.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
enum Name {
    /// Its id in the file.
    Object(u32),
    /// The name of its layer, its column and row, and its kind.
    Cell(String, i32, i32, String),
}

impl Name {
    fn of(level: &Level, source: Source) -> Option<Self> {
        match source {
            Source::Object { key, .. } => Some(Self::Object(level.object(key)?.id)),
            Source::Cell {
                layer: key, x, y, ..
            } => {
                let layer = level.layer(key)?;
                let (kind, _) = level.cell_parts(key, layer.tiles()?.get(x, y))?;
                let kind = kind.map(|it| it.name.clone()).unwrap_or_default();
                Some(Self::Cell(layer.source().name.clone(), x, y, kind))
            }
        }
    }
}

impl Progress {
    /// The level's timer, in ticks.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How many coins have been taken.
    pub fn coins(&self) -> u32 {
        self.coins
    }

    /// The file of the room that play resumes in, unless that is gone.
    pub fn room(&self) -> &str {
        &self.room
    }

    /// The checkpoint, or one that has taken its place. Any other might be past something that the player lacks.
    fn checkpoint_in<'s>(&self, stage: &'s Stage) -> Option<&'s Entity> {
        let (name, room) = (self.checkpoint.as_ref()?, room_named(stage, &self.room)?);
        let near = Length::from_px(room.level().tile_size()[1] * NEAR_TILES);
        let distance =
            |it: &Entity| (it.feet() - Vec2::from_px(self.feet[0], self.feet[1])).length();
        let is_it = |it: &&Entity| Name::of(room.level(), it.source).as_ref() == Some(name);
        let nearest =
            || (room.checkpoints().filter(|it| distance(it) <= near)).min_by_key(|it| distance(it));
        let found = room.checkpoints().find(is_it).or_else(nearest)?;
        starts::fault(room, found.feet(), true)
            .is_none()
            .then_some(found)
    }
}

fn room_named<'s>(stage: &'s Stage, name: &str) -> Option<&'s Stage> {
    let room = stage.rooms()?.find_saved(name)?;
    Some(stage.room(room)).filter(|it| it.room_id() == room)
}

fn names(stage: &Stage, sets: &[&SourceSet]) -> BTreeMap<String, BTreeSet<Name>> {
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    for source in sets.iter().flat_map(|set| set.members()) {
        let room = stage.room_name(source.room()).unwrap_or_default();
        let name = Name::of(stage.room(source.room()).level(), source);
        names.entry(room.to_owned()).or_default().extend(name);
    }
    names
}

/// The things that still have these names.
fn things<'s>(stage: &'s Stage, names: &BTreeMap<String, BTreeSet<Name>>) -> Vec<&'s Entity> {
    let mut things = Vec::new();
    for (room, names) in names {
        let Some(room) = room_named(stage, room) else {
            continue;
        };
        things.extend(room.entities().filter(|it| {
            it.source.room() == room.room_id()
                && it.stream().is_none()
                && Name::of(room.level(), it.source).is_some_and(|name| names.contains(&name))
        }));
    }
    things.sort_by_key(|it| (it.source, it.bounds.min));
    things.dedup_by_key(|it| it.source);
    things
}

impl Platformer {
    pub(crate) fn progress(&self, stage: &Stage, tick: u32) -> Option<Progress> {
        let InRoom { room, at } = self.respawn.place;
        let mut game = self.clone();
        game.put_everything_back(stage, 0);
        let changes = game.changes.unwrap_or_default();
        // One that is back at 0 is noted too, or it would start afresh.
        let tables = stage.level().flag_tables().iter().map(|it| (&it.flag, 0));
        let flags = tables.chain(changes.flags.iter().map(|(flag, value)| (flag, *value)));
        Some(Progress {
            room: stage.room_name(room)?.to_owned(),
            checkpoint: (self.checkpoint()).and_then(|it| Name::of(stage.room(room).level(), it)),
            feet: at.px(),
            ticks: tick,
            deaths: self.deaths,
            coins: self.coins,
            flags: flags
                .map(|(flag, value)| (flag.name().to_owned(), value))
                .collect(),
            grants: changes.grants.iter().map(ToString::to_string).collect(),
            gone: names(stage, &[&self.taken, &changes.kept.things]),
            counted: names(stage, &[&changes.counted]),
        })
    }

    pub(crate) fn resume(stage: &Stage, progress: &Progress) -> Self {
        let checkpoint = progress.checkpoint_in(stage);
        let place = checkpoint.map_or(stage.start(), Entity::as_checkpoint);
        let mut game = Self::start(stage, place, 0);
        game.respawn.checkpoint = checkpoint.map(|it| it.source);
        (game.entered_at, game.deaths, game.coins) =
            (progress.ticks, progress.deaths, progress.coins);

        let tables = stage.level().flag_tables();
        let is_kept = |flag: &Flag| {
            tables
                .iter()
                .all(|it| it.flag != *flag || it.lasts == Lasts::Level)
        };
        for (name, value) in &progress.flags {
            if let Some(flag) = Flag::parse(name).ok().filter(is_kept) {
                game.set_flag(&flag, *value);
            }
        }
        for text in &progress.grants {
            game.grant(stage, &Retune::of_text(text));
        }
        for thing in things(stage, &progress.gone) {
            if thing.parts.is_plain_coin() {
                game.mark_counted(thing);
            } else if thing.parts.is_removable() {
                let place = fingerprint(&thing.bounds);
                (game.changes_mut().kept).add(thing.source, place, thing.parts.is_enemy());
            }
        }
        for thing in things(stage, &progress.counted) {
            game.mark_counted(thing);
        }
        game.health = game.tuning(stage).health;
        game.put_down(stage, place.at, 0);
        game
    }
}
