//! Which of the things that a player did is to blame.

use crate::InRoom;
use jumpline_level::formula::Operator;
use jumpline_physics::Vec2;

use crate::search::atlas::{Atlas, Edge, End, LedgeId, SiteId};
use crate::search::wiring::{Memory, Thing, ThingId};
use crate::{EventKind, Source};

/// The one thing on an edge that does the harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Blunder {
    Firing(ThingId),
    Pushing(Source),
    /// Using up a thing that does nothing but be there.
    Wearing(ThingId),
    GettingHurt(Source),
    /// With the checkpoint that it leads back to.
    Dying(InRoom<Vec2>),
    Entering(LedgeId),
}

impl Blunder {
    /// Whether it needs a cure of its own, though it ends as another blunder does.
    pub fn is_a_choice(self, atlas: &Atlas<'_>) -> bool {
        match self {
            Self::Firing(id) => atlas.survey.wiring.things[id]
                .parts()
                .firing
                .needs
                .is_some(),
            _ => matches!(self, Self::Dying(_)),
        }
    }

    pub fn of(atlas: &Atlas<'_>, from: SiteId, edge: Edge) -> Self {
        let (passage, wiring) = (atlas.chart.passage(edge.passage), &atlas.survey.wiring);
        let (ledge, before) = (atlas.graph[edge.to].ledge, atlas.graph[from].situation);
        let takes_away = |&id: &ThingId| {
            let mut set = wiring.things[id].parts().flags.set.iter();
            wiring.things[id].is_writer()
                && !set.all(|it| matches!(it.change, Some((Operator::Add, _))))
        };
        if passage.end == End::Died {
            let givers = passage.deeds.iter().filter_map(|&it| wiring.giver_of(it));
            let respawn = atlas.situation_of(edge.to).respawn_point();
            return givers
                .rev()
                .find(takes_away)
                .map_or(Self::Dying(respawn), Self::Firing);
        } else if (atlas.graph.find(ledge, before))
            .is_some_and(|it| atlas.graph[it].doubt.is_some())
        {
            return Self::Entering(ledge);
        }
        let deeds = passage
            .deeds
            .iter()
            .rev()
            .filter(|it| !matches!(it, EventKind::Held(_)));
        let givers = Vec::from_iter(deeds.filter_map(|&it| wiring.giver_of(it)));
        let last = |is_it: fn(&Thing<'_>) -> bool| {
            givers.iter().copied().find(|&it| is_it(&wiring.things[it]))
        };
        let changes_a_door = atlas.situations[before].truths != atlas.situation_of(edge.to).truths;
        let hurt = passage
            .deeds
            .iter()
            .find(|it| matches!(it, EventKind::Hurt(_)));
        (last(|it| it.is_writer() && it.memory != Memory::Gain).map(Self::Firing))
            .or(last(|it| it.is_writer())
                .filter(|_| changes_a_door)
                .map(Self::Firing))
            .or(passage.crates.first().copied().map(Self::Pushing))
            .or(last(|it| it.parts().progress.is_checkpoint).map(Self::Firing))
            .or(hurt.and_then(|it| it.source()).map(Self::GettingHurt))
            .or(last(|it| it.memory == Memory::Wear).map(Self::Wearing))
            .unwrap_or(Self::Entering(ledge))
    }
}
