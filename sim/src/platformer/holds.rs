//! Flags that are 1 while the player or a crate is in contact with something.

use jumpline_level::formula::Flag;
use smallvec::SmallVec;

use super::contact::{SKIN, Sides};
use super::{Platformer, Sighting, View};
use crate::{Entity, Event, EventKind, Stage};

/// A flag that is held, or was a moment ago.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hold {
    pub flag: Flag,
    /// For how long it outlasts the contact.
    linger: u32,
    /// The tick at which it ends, once the contact has.
    pub ends_at: Option<u32>,
}

impl Hold {
    /// Ends the contact, and goes on by a clock that starts at this one's `now`. Gives whether any time is left.
    pub fn restart(&mut self, now: u32) -> bool {
        self.ends_at = Some(
            self.ends_at
                .map_or(self.linger, |end| end.saturating_sub(now)),
        );
        self.ends_at > Some(0)
    }
}

/// The things that are holding their flags in this tick.
pub(super) type Held<'s> = SmallVec<[Sighting<'s>; 8]>;

impl Platformer {
    /// Brings the flags up to date with what the player has `held`, and with the crates.
    pub(super) fn hold<'s>(
        &mut self,
        stage: &'s Stage,
        tick: u32,
        held: &mut Held<'s>,
        events: &mut Vec<Event>,
    ) {
        let view = View::new(stage, self, tick);
        view.awake_crates(|body| {
            let holds = |it: &Entity| it.parts.flags.holds.is_some();
            view.things_where(body.bounds().expanded(SKIN), holds, |thing| {
                let parts = &thing.entity.parts;
                if thing.entity.source != body.entity.source
                    && Sides::of(&thing, body.bounds()).any()
                    && view.is_there(&thing)
                    && view.is_there(&body)
                    && parts
                        .firing
                        .needs
                        .as_ref()
                        .is_none_or(|needs| view.holds(needs))
                {
                    held.push(thing);
                }
            });
        });
        let linger_of = |flag: &Flag| {
            let holders = held.iter().map(|it| &it.entity.parts.flags);
            holders
                .filter(|it| it.holds.as_ref() == Some(flag))
                .map(|it| it.hold_time)
                .max()
        };
        for index in (0..self.holds().len()).rev() {
            let hold = &self.holds()[index];
            let (linger, ends_at) = match linger_of(&hold.flag) {
                Some(linger) => (linger, None),
                None => (
                    hold.linger,
                    Some(hold.ends_at.unwrap_or(tick.saturating_add(hold.linger))),
                ),
            };
            if ends_at.is_some_and(|end| end <= tick) {
                let hold = self.changes_mut().holds.remove(index);
                self.set_flag(&hold.flag, 0);
            } else if (linger, ends_at) != (hold.linger, hold.ends_at) {
                let hold = &mut self.changes_mut().holds[index];
                (hold.linger, hold.ends_at) = (linger, ends_at);
            }
        }
        for thing in &*held {
            let Some(flag) = &thing.entity.parts.flags.holds else {
                continue;
            };
            if let Err(index) = self.holds().binary_search_by(|hold| hold.flag.cmp(flag)) {
                let (flag, linger) = (flag.clone(), linger_of(flag).unwrap_or(0));
                self.changes_mut().holds.insert(
                    index,
                    Hold {
                        flag,
                        linger,
                        ends_at: None,
                    },
                );
                events.push(
                    EventKind::Held(thing.entity.source).at(thing.bounds().center(), self.room),
                );
            }
            self.set_flag(flag, 1);
        }
    }

    fn holds(&self) -> &[Hold] {
        self.changes.as_ref().map_or(&[], |changes| &changes.holds)
    }
}
