//! Which wires are drawn: as many as can be read, and those that are asked about.

use jumpline_level::level::{Bounds, User};
use jumpline_level::world::RoomId;
use rustc_hash::FxHashSet;

use super::pointing::pointed_object;
use super::wiring::{Net, Terminal, Wire, Wiring, reads};
use crate::Point;
use crate::canvas::Canvas;
use crate::geometry::distance;
use crate::workspace::Tab;

/// How far a wire arches at most, in points on the screen.
pub(super) const ARCH: f64 = 70.0;

/// A flag with more wires than this shows them only for what is selected or pointed at.
const MOST_OF_A_FLAG: usize = 12;
/// With more wires than this in view, the same goes for them all.
const MOST_IN_VIEW: usize = 48;
/// A thing that is selected or pointed at shows its wires to this many of the nearest.
const MOST_OF_A_THING: usize = 24;
const MOST_IN_FOCUS: usize = 8;

/// A wire to draw.
#[derive(PartialEq)]
pub(super) struct Chosen {
    pub wire: Wire,
    /// On the canvas.
    pub ends: [Point; 2],
}

pub(super) struct Choice<'a> {
    pub canvas: &'a Canvas<'a>,
    pub tab: &'a Tab,
    pub wiring: &'a Wiring,
}

impl Choice<'_> {
    /// The wires of the current room and those between rooms. If they are too many, only those of
    /// the current room and the one that is pointed at, and if those are too, none.
    pub fn plain(&self) -> Vec<Chosen> {
        let (tab, here) = (self.tab, self.tab.room_id());
        let pointed = (self.canvas.pointer).and_then(|at| Some(tab.neighbour_at(at, 0.0)?.id));
        let is_near =
            |wire: &Wire| wire.touches(here) || pointed.is_some_and(|it| wire.touches(it));
        let few = self.if_few(|_| true);
        let few = few.or_else(|| tab.world().and_then(|_| self.if_few(is_near)));
        few.unwrap_or_default()
    }

    fn if_few(&self, is_wanted: impl Fn(&Wire) -> bool) -> Option<Vec<Chosen>> {
        let (here, is_far) = (
            self.tab.room_id(),
            self.canvas.shows_specks(self.tab.level()),
        );
        let of_flags = self.wiring.nets.iter().flat_map(|net| few_of(net, here));
        let wires = of_flags.chain(self.wiring.links.iter().cloned());
        // From afar, one wire stands for all that a flag, or doors, have between two rooms.
        let mut bundles = FxHashSet::default();
        let mut is_first = |Wire { flag, from, to }: &Wire| {
            bundles.insert((flag.clone(), from.room.min(to.room), from.room.max(to.room)))
        };
        let is_far = is_far && self.tab.world().is_some();
        let is_told = |wire: &Wire| wire.crosses_rooms() || wire.touches(here) && !is_far;
        let wires = wires.filter(|wire| is_told(wire) && is_wanted(wire));
        let in_view = wires.filter_map(|wire| self.in_view(wire));
        let distinct = in_view.filter(|it| !is_far || is_first(&it.wire));
        Some(Vec::from_iter(distinct.take(MOST_IN_VIEW + 1))).filter(|it| it.len() <= MOST_IN_VIEW)
    }

    /// A wire between rooms that only passes over would say nothing.
    fn in_view(&self, wire: Wire) -> Option<Chosen> {
        let (ends, visible) = (
            [self.place(wire.from)?, self.place(wire.to)?],
            self.canvas.visible(),
        );
        let reach = Bounds::between(ends[0], ends[1]).expanded(ARCH / self.canvas.camera.zoom);
        let is_seen = match wire.crosses_rooms() {
            true => ends.iter().any(|&end| visible.contains(end)),
            false => reach.intersects(visible),
        };
        is_seen.then_some(Chosen { wire, ends })
    }

    fn place(&self, terminal: Terminal) -> Option<Point> {
        self.wiring.place(self.tab, terminal)
    }

    /// The wires of what is pointed at, and of a small selection.
    pub fn focused(&self) -> Vec<Chosen> {
        let Self {
            canvas,
            tab,
            wiring,
        } = self;
        let pointed = (canvas.pointer).and_then(|at| pointed_object(tab, at, canvas.camera.zoom));
        let selected = (tab.selected()).take_while(|_| tab.selection.len() <= MOST_IN_FOCUS);
        let mut wires = Vec::new();
        for (room, object) in selected.map(|it| (tab.room_id(), it)).chain(pointed) {
            let at = User::Object(object.key);
            let end = Terminal { room, at };
            let links = wiring
                .links
                .iter()
                .filter(|it| it.from == end || it.to == end);
            let mut own = Vec::from_iter(links.cloned());
            for net in (object.flag_uses.iter()).filter_map(|it| wiring.net(&it.flag)) {
                own.extend(self.nearest(net, end, reads(&object.flag_uses, &net.flag)));
            }
            for wire in own {
                wires.extend((!wires.contains(&wire)).then_some(wire));
            }
        }
        wires
            .into_iter()
            .filter_map(|it| self.in_view(it))
            .collect()
    }

    /// The wires from one end of a net to the nearest at its other.
    fn nearest(&self, net: &Net, end: Terminal, is_reader: bool) -> Vec<Wire> {
        let others = if is_reader {
            &net.setters
        } else {
            &net.readers
        };
        let here = self.place(end);
        let far = |&other| Some((distance(here?, self.place(other)?), other));
        let mut others = Vec::from_iter(others.iter().filter_map(far));
        if others.len() > MOST_OF_A_THING {
            others.select_nth_unstable_by(MOST_OF_A_THING, |a, b| a.0.total_cmp(&b.0));
            others.truncate(MOST_OF_A_THING);
        }
        let wire = |(_, other)| match is_reader {
            true => net.wire(other, end),
            false => net.wire(end, other),
        };
        others.into_iter().map(wire).collect()
    }
}

/// All of a flag's wires if they are few, or else those that touch a room, or else those within it.
fn few_of(net: &Net, room: RoomId) -> impl Iterator<Item = Wire> {
    let all = [&net.setters[..], &net.readers[..]];
    let [setters, readers] = all.map(|ends| {
        let from_here = &ends[ends.partition_point(|it| it.room < room)..];
        &from_here[..from_here.partition_point(|it| it.room == room)]
    });
    let count = |[from, to]: [&[Terminal]; 2]| from.len() * to.len();
    let touching = count([setters, all[1]]) + count([all[0], readers]) - count([setters, readers]);
    let (pairs, incoming) = if count(all) <= MOST_OF_A_FLAG {
        (all, [&[][..]; 2])
    } else if touching <= MOST_OF_A_FLAG {
        ([setters, all[1]], [all[0], readers])
    } else if count([setters, readers]) <= MOST_OF_A_FLAG {
        ([setters, readers], [&[][..]; 2])
    } else {
        Default::default()
    };
    between(net, pairs).chain(between(net, incoming).filter(Wire::crosses_rooms))
}

fn between(net: &Net, [setters, readers]: [&[Terminal]; 2]) -> impl Iterator<Item = Wire> {
    let from = move |&from| readers.iter().map(move |&to| net.wire(from, to));
    // With no reader, a million setters need no look.
    (setters.iter().take_while(move |_| !readers.is_empty())).flat_map(from)
}
