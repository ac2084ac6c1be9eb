//! All that lasts from one ledge to the next.

use crate::InRoom;
use jumpline_level::formula::{Operand, Reading};
use jumpline_physics::{Rect, Vec2};
use rustc_hash::FxHashMap;

use super::passage::{End, Passage};
use crate::search::digest::digest;
use crate::search::history::{CratePlace, crate_places};
use crate::search::parking::{self, Parked};
use crate::search::survey::Survey;
use crate::search::wiring::{Memory, ThingId, Variable};
use crate::{Platformer, State};

pub(in crate::search) type SituationId = u32;

/// The flags, grants, health, checkpoint, crates and spent things, as far as they can make a difference.
pub(in crate::search) struct Situation {
    /// A game that has all of it. Where its player is means nothing.
    pub game: Platformer,
    /// For each of the wiring's variables and conditions.
    pub values: Vec<u32>,
    pub truths: Vec<bool>,
    /// The things that are remembered as spent, in order.
    pub spent: Box<[ThingId]>,
    pub crates: Vec<(CratePlace, Rect)>,
    pub parked: Vec<Parked>,
    pub grants: u64,
    /// A hash of the keys, switches, grants and health.
    pub choices: u64,
    /// A hash of all but the room and the checkpoint.
    pub but_for_checkpoint: u64,
    /// A hash of all but the gains and the wear.
    pub core: u64,
    /// A hash of all but the gains.
    pub rest: u64,
    /// The values of the variables that only rise.
    ahead: Vec<u32>,
    /// About how many gains have been made.
    pub gains: u32,
    /// How many things are worn away or pushed about.
    pub wear: u32,
    /// Stands for the last of those, on the way by which it was first reached.
    pub latest_wear: u64,
}

impl Situation {
    /// `game` is settled. Of the remembered things, only the `suspects` can be spent.
    pub fn of(
        survey: &Survey<'_>,
        game: Platformer,
        mut suspects: Vec<ThingId>,
        parked: Vec<Parked>,
    ) -> Self {
        let (wiring, view) = (&survey.wiring, game.view(survey.stage, 0));
        suspects.sort_unstable();
        suspects.dedup();
        suspects.retain(|&id| {
            let thing = &wiring.things[id];
            thing.is_remembered() && game.is_spent(thing.entity.source)
        });
        let spent = |memory| {
            Vec::from_iter(
                suspects
                    .iter()
                    .filter(|&&id| wiring.things[id].memory == memory),
            )
        };
        let values = Vec::from_iter(wiring.values(view));
        let truths = Vec::from_iter(wiring.conditions.iter().map(|it| view.holds(it)));
        let crates = Vec::from_iter(crate_places(survey, &game));
        let places = Vec::from_iter(crates.iter().map(|(place, _)| place));
        let others = (wiring.variables.iter().zip(&values)).filter(|(it, _)| !it.is_one_way);
        // The count of enemies falls, and those that are beaten are among the spent things.
        let rises =
            |it: &Variable| it.is_one_way && it.operand != Operand::Reading(Reading::Enemies);
        let ahead = Vec::from_iter(
            wiring
                .variables
                .iter()
                .zip(&values)
                .filter(|it| rises(it.0))
                .map(|it| *it.1),
        );
        let (grants, worn) = (digest(&game.granted()), spent(Memory::Wear));
        let choices = digest(&(
            Vec::from_iter(others.map(|it| it.1)),
            &truths,
            spent(Memory::Choice),
            (grants, game.health()),
        ));
        let core = digest(&(choices, game.room(), game.respawn_point()));
        let stops = Vec::from_iter(parked.iter().map(Parked::place));
        let wear = digest(&(&worn, &places, stops));
        Self {
            choices,
            but_for_checkpoint: digest(&(choices, wear, &values, &suspects)),
            core,
            rest: digest(&(core, wear)),
            gains: (ahead.iter().copied().fold(0, u32::saturating_add))
                .max(spent(Memory::Gain).len() as u32),
            wear: (worn.len() + crates.len() + parked.len()) as u32,
            latest_wear: 0,
            ahead,
            grants,
            values,
            truths,
            spent: suspects.as_slice().into(),
            crates,
            parked,
            game,
        }
    }

    pub fn key(&self) -> u64 {
        digest(&(self.rest, &self.values, &self.spent))
    }

    /// How far from its start a drive has stopped.
    pub fn shift_of(&self, clock: u64) -> [i64; 2] {
        self.parked
            .iter()
            .find(|it| it.clock == clock)
            .map_or([0, 0], |it| it.shift)
    }

    pub fn is_spent(&self, thing: ThingId) -> bool {
        self.spent.binary_search(&thing).is_ok()
    }

    /// Whether it is `other`, with the same gains or more.
    pub fn includes(&self, other: &Self) -> bool {
        self.rest == other.rest
            && self.gains >= other.gains
            && self
                .ahead
                .iter()
                .zip(&other.ahead)
                .all(|(own, theirs)| own >= theirs)
            && other.spent.iter().all(|&it| self.is_spent(it))
    }

    /// The same for situations that agree on all that is in `area`.
    pub fn within(&self, survey: &Survey<'_>, area: Rect) -> u64 {
        let (wiring, mut near) = (&survey.wiring, Vec::new());
        if !wiring.has_memory() {
            return 0;
        }
        (survey.stage).entities_in(area, |it| near.extend(wiring.things_of(it.source)));
        near.sort_unstable();
        near.dedup();
        // Only what is gone or holds is listed, so that areas which have none of that agree.
        let status = |id: ThingId| {
            let thing = &wiring.things[id];
            let truths = thing.conditions.iter().map(|&it| self.truths[it]);
            let bits = match self.is_spent(id) {
                _ if thing.memory == Memory::Gain && !thing.is_felt() => 0,
                true => u64::MAX,
                false => truths.fold(0, |bits, it| bits << 1 | u64::from(it)),
            };
            (bits != 0).then_some((id, bits))
        };
        let crates = Vec::from_iter(
            self.crates
                .iter()
                .filter(|it| it.1.touches(area))
                .map(|it| it.0),
        );
        let things = Vec::from_iter(near.into_iter().filter_map(status));
        digest(&(things, crates, self.grants, self.game.health()))
    }

    /// The player of `moment`, in this situation.
    pub fn at(&self, survey: &Survey<'_>, moment: &State) -> State {
        let theirs = moment.platformer().unwrap_or(&self.game);
        let mut game = self.game.at_moment(survey.stage, theirs);
        // A crate's place is only rough, and the player may stand right up against it.
        let places = Vec::from_iter(crate_places(survey, theirs).map(|(place, _)| place));
        let moved = theirs.moved_crates(0).chain(self.game.moved_crates(0));
        for (source, ..) in moved {
            let ours = self
                .crates
                .iter()
                .map(|it| it.0)
                .find(|it| it.source == source);
            if ours == places.iter().copied().find(|it| it.source == source) {
                game.suppose_crate(source, theirs);
            }
        }
        // An enemy that is not remembered comes back, but not right on top of the player.
        let around = survey.body(moment).expanded(survey.scale.cell * 4);
        survey.stage.entities_in(around, |it| {
            let is_remembered = survey.wiring.things_of(it.source).next().is_some();
            if it.parts.is_enemy() && !is_remembered && theirs.is_gone(it.source) {
                game.suppose(survey.stage, it, crate::EventKind::Stomped(it.source));
            }
        });
        game.settle(survey.stage, moment.clock());
        for (theirs, has_stopped) in
            Vec::from_iter(parking::drives(survey, &moment.with(game.clone())))
        {
            if has_stopped && theirs.shift != self.shift_of(theirs.clock) {
                let ours = self.parked.iter().find(|it| it.clock == theirs.clock);
                game.suppose_clock_stopped(theirs.clock, ours.map_or(0, |it| it.reading));
            }
        }
        moment.with(game)
    }

    fn after(&self, survey: &Survey<'_>, passage: &Passage) -> Self {
        let (stage, mut game, mut suspects) =
            (survey.stage, self.game.clone(), self.spent.to_vec());
        let mut latest_wear = self.latest_wear;
        let mut entries = passage.entries().peekable();
        for (index, &deed) in passage.deeds.iter().enumerate() {
            if let Some((_, room)) = entries.next_if(|it| it.0 == index) {
                game.settle(stage, 0);
                game.suppose_entry(stage, room);
                latest_wear = 0;
            } else if let Some(id) = survey.wiring.giver_of(deed) {
                let thing = &survey.wiring.things[id];
                game.suppose(stage, thing.entity, deed);
                suspects.push(id);
                if thing.memory == Memory::Wear {
                    latest_wear = digest(&id);
                }
            }
        }
        if let Some(theirs) = passage.arrival.platformer() {
            for &source in &passage.crates {
                game.suppose_crate(source, theirs);
                let place = crate_places(survey, &game).find(|(it, _)| it.source == source);
                latest_wear = digest(&(source, place.map(|(it, _)| it)));
            }
        }
        if let Some(health) = passage.health {
            game.suppose_health(health);
        }
        if passage.end == End::Died {
            game.suppose_death(stage);
            latest_wear = 0;
        }
        game.settle(stage, 0);
        let parked = match passage.end {
            End::Died => Vec::new(),
            _ => self.parked_after(survey, passage, &game),
        };
        if !passage.drives.is_empty() {
            latest_wear = digest(&Vec::from_iter(parked.iter().map(Parked::place)));
        }
        Self {
            latest_wear,
            ..Self::of(survey, game, suspects, parked)
        }
    }

    /// A drive that has stopped in `game` stays where it was, unless it ran before or on the passage.
    fn parked_after(
        &self,
        survey: &Survey<'_>,
        passage: &Passage,
        game: &Platformer,
    ) -> Vec<Parked> {
        let [before, after] = [&self.game, game].map(|it| it.view(survey.stage, 0));
        let driven = survey.wiring.driven_in(passage.arrival.room());
        let drives = driven.filter_map(|it| it.parts.motion.drive.as_ref());
        let is_new_visit = passage.entries().next().is_some();
        let both = drives.zip(parking::drives(survey, &passage.arrival));
        let stopped = both.filter(|(drive, _)| !after.holds(&drive.condition));
        let places = stopped.filter_map(|(drive, (theirs, _))| {
            match is_new_visit
                || before.holds(&drive.condition)
                || passage.drives.contains(&drive.clock)
            {
                true => Some(theirs),
                false => self
                    .parked
                    .iter()
                    .copied()
                    .find(|it| it.clock == drive.clock),
            }
        });
        places.filter(|it| it.shift != [0, 0]).collect()
    }

    fn bytes(&self, survey: &Survey<'_>) -> usize {
        size_of::<Self>() + survey.node_bytes + 5 * self.values.len() + size_of_val(&self.spent[..])
    }

    pub fn respawn_point(&self) -> InRoom<Vec2> {
        self.game.respawn_point()
    }
}

/// Every situation that has come up, each once. The first is the start's.
pub(in crate::search) struct Situations {
    all: Vec<Situation>,
    by_key: FxHashMap<u64, SituationId>,
    /// What each effect makes of each situation.
    outcomes: FxHashMap<(SituationId, u64), SituationId>,
    bytes: usize,
}

impl Situations {
    pub fn new(survey: &Survey<'_>, start: Platformer) -> Self {
        let mut situations = Self {
            all: Vec::new(),
            by_key: FxHashMap::default(),
            outcomes: FxHashMap::default(),
            bytes: 0,
        };
        situations.intern(survey, Situation::of(survey, start, Vec::new(), Vec::new()));
        situations
    }

    pub fn bytes(&self) -> usize {
        self.bytes + 32 * self.outcomes.len()
    }

    /// What `passage` makes of a situation.
    pub fn after(
        &mut self,
        survey: &Survey<'_>,
        id: SituationId,
        passage: &Passage,
    ) -> SituationId {
        if passage.effect == 0 {
            return id;
        } else if let Some(&known) = self.outcomes.get(&(id, passage.effect)) {
            return known;
        }
        let next = self.intern(survey, self[id].after(survey, passage));
        self.outcomes.insert((id, passage.effect), next);
        next
    }

    fn intern(&mut self, survey: &Survey<'_>, situation: Situation) -> SituationId {
        *self.by_key.entry(situation.key()).or_insert_with(|| {
            self.bytes += situation.bytes(survey);
            self.all.push(situation);
            self.all.len() as SituationId - 1
        })
    }
}

impl std::ops::Index<SituationId> for Situations {
    type Output = Situation;

    fn index(&self, id: SituationId) -> &Situation {
        &self.all[id as usize]
    }
}
