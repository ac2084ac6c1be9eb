//! How each state was reached. States are large and few are kept; the way to one is twelve bytes.

use super::history::History;
use super::moves::Move;
use super::survey::Survey;
use crate::{Run, State};

/// A state that the search may go on from.
#[derive(Clone)]
pub(super) struct Node {
    pub state: State,
    pub link: Link,
    /// What the way here asks of a person, in the heuristic's units.
    pub cost: u32,
    pub history: History,
    /// The objective's own note of the way here. Each state takes it from the one before.
    pub note: u32,
    /// The objective's own mark on the way here.
    pub is_marked: bool,
}

impl Node {
    pub fn root(survey: &Survey<'_>, state: State) -> Self {
        Self {
            history: History::starting_at(survey, &state),
            state,
            link: Link::default(),
            cost: 0,
            note: 0,
            is_marked: false,
        }
    }
}

/// The last move on the way to a state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    /// Where the move began. The default is the start.
    pub from: Fork,
    pub keys: Move,
    pub ticks: u32,
}

/// A state in a [`Trail`] that moves begin from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fork(u32);

/// The tree of moves that a search has made.
#[derive(Default)]
pub(super) struct Trail {
    /// The link to each fork but the start.
    links: Vec<Link>,
}

impl Trail {
    /// How many forks there are.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Makes the end of `link` a place that moves can begin from.
    pub fn fork(&mut self, link: Link) -> Fork {
        self.links.push(link);
        Fork(self.links.len() as u32)
    }

    /// The run from the start to the end of `last`.
    pub fn run(&self, last: Link) -> Run {
        let before = |link: &Link| Some(self.links[link.from.0.checked_sub(1)? as usize]);
        let links: Vec<_> = std::iter::successors(Some(last), before).collect();
        let mut run = Run::default();
        for Link { keys, ticks, .. } in links.into_iter().rev() {
            run.push(keys.opening().into(), ticks.min(1));
            run.push(keys.held.into(), ticks.saturating_sub(1));
        }
        run
    }
}
