//! Gathers what is wrong with a world.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Mention, Room, World};
use crate::level::{Level, Mode, flag_problems};
use crate::{Error, Problem, ProblemKind};

impl Problem {
    /// Says which room the problem is in, and puts the room's name before its message.
    #[must_use]
    pub fn in_room(self, room: &Room) -> Self {
        Self {
            message: format!("{}: {}", room.name, self.message),
            room: Some(room.id),
            ..self
        }
    }
}

impl World {
    /// What a designer should know about the world and all its rooms. Errors come first, and what
    /// is wrong with a file that many rooms use is there once.
    pub fn problems(&self) -> &[Problem] {
        self.0.problems.get_or_init(|| {
            let mut all = self.file_problems();
            let of_game = self.game().into_iter().flat_map(|game| game.problems());
            all.extend(of_game.cloned());
            for room in self.rooms() {
                all.extend(mode_problem(room));
                let own = room.level.iter().flat_map(Level::problems);
                all.extend(own.cloned().map(|problem| match problem.is_shared {
                    false => problem.in_room(room),
                    true => Problem {
                        room: problem.position.map(|_| room.id),
                        ..problem
                    },
                }));
            }
            all.extend(self.whole_problems());
            all.sort_by_key(|problem| Reverse((problem.severity, problem.is_gap())));
            let mut seen = FxHashSet::default();
            all.retain(|problem| seen.insert(problem.message.clone()));
            all
        })
    }

    /// The faults in the `.world` itself, and the rooms that it names and that cannot be read.
    fn file_problems(&self) -> Vec<Problem> {
        let (roster, places) = (&self.0.roster, self.file().places());
        let gap = |error: &Error| Problem::gap(error.to_string());
        let faults = self.file().faults(&roster.rooms, &places);
        let mut all = Vec::from_iter(roster.refusal.iter().chain(&faults).map(gap));
        let mut add = |room, by: Mention, cause: String| {
            let error = Error::new(self.path(), cause).at(places.of(by));
            all.push(Problem {
                room: Some(room),
                ..gap(&error)
            });
        };
        for (repeat, id) in &roster.repeats {
            let first = &roster.rooms[id.index()];
            let how = match first.by {
                Mention::Entry(_) => format!("as {}", first.name),
                Mention::Pattern(_) => "by the pattern".to_owned(),
            };
            let (name, line) = (&repeat.name, places.of(first.by).line);
            let cause = format!("the room {name} is listed twice: also {how} on line {line}");
            add(*id, repeat.by, cause);
        }
        for (room, listed) in self.rooms().iter().zip(&roster.rooms) {
            if let Some(error) = self.0.unread.get(&room.id) {
                let stand_in = match room.level {
                    Some(_) => "; its last good version stands in for it",
                    None => "",
                };
                let cause = format!("the room {} cannot be read: {error}{stand_in}", room.name);
                add(room.id, listed.by, cause);
            }
        }
        if self.rooms().is_empty() && roster.refusal.is_none() {
            let cause = match self.file().has_patterns() {
                true => "the world has no rooms: no map in its folder fits its patterns",
                false => "the world has no rooms",
            };
            all.push(gap(&Error::new(self.path(), cause)));
        }
        all
    }

    /// What a level must have, and a world may have in any of its rooms.
    fn whole_problems(&self) -> Vec<Problem> {
        let playable = self.rooms().iter().filter(|room| room.is_playable());
        let (rooms, levels): (Vec<_>, Vec<_>) = playable
            .filter_map(|room| Some((room, room.level.as_ref()?)))
            .unzip();
        let of_flags = flag_problems(&levels, "world").into_iter();
        let mut all = Vec::from_iter(of_flags.map(|(index, problem)| match index {
            Some(index) => problem.in_room(rooms[index]),
            None => problem,
        }));
        // Whatever seems to be lacking may be in a room that cannot be read.
        if rooms.is_empty() || rooms.len() < self.rooms().len() {
            all.retain(Problem::is_gap);
            return all;
        }
        if levels.iter().all(|level| level.spawn().is_none()) {
            all.push(Problem::warning(format!(
                "No room has a spawn, so the player starts on the first floor that is found in {}",
                rooms[0].name
            )));
        }
        let game = self.game();
        if !levels.iter().any(|level| level.is_known_to_have_goal())
            && game.is_some_and(|game| game.lists(&**self.files(), self.path()))
        {
            let message = "No room has a goal, so players of its game cannot get past the world";
            all.push(Problem::error(message).of_kind(ProblemKind::NoGoal));
        }
        all
    }
}

fn mode_problem(room: &Room) -> Option<Problem> {
    let mode = room.level.as_ref()?.mode();
    (mode != Mode::Platformer).then(|| {
        let name = mode.name();
        let message = format!("The map's mode is {name}, and only a platformer can be a room");
        Problem::gap(message).in_room(room)
    })
}
