//! Surfaces and zones: what tunes and carries a body while it is in contact.

use jumpline_physics::Piece;
use std::borrow::Cow;
use std::cmp::Reverse;

use jumpline_physics::{Influence, Length, Rect, SolidKind, Tuning, Vec2};
use smallvec::SmallVec;

use super::contact::{SKIN, Sides};
use super::{Sighting, View};
use crate::{Parts, Source};

/// One kind of thing that is felt, however many of it are touched.
#[derive(Clone, Copy)]
struct Felt<'s> {
    parts: &'s Parts,
    /// The first of them in the file.
    source: Source,
    how: How,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum How {
    /// With this much of the feet on it.
    Underfoot(Length),
    Inside,
    Beside,
}

type Feelings<'s> = SmallVec<[Felt<'s>; 4]>;

impl<'s: 'g, 'g> View<'s, 'g> {
    /// Gives the influence that the player moves under, and changes their `tuning` to suit.
    #[inline]
    pub(super) fn feel_of_player(&self, tuning: &mut Cow<'g, Tuning>) -> Influence {
        let (player, mut felt) = (&self.game.controller, Feelings::new());
        self.gather_felt(player.rect(), player.contacts().grounded(), None, &mut felt);
        if felt.is_empty() {
            return Influence::default();
        }
        for it in &felt {
            it.parts.feel.tune.apply_often(tuning);
        }
        let mut influence = influence(&felt);
        if influence.wind.y < Length::ZERO {
            tuning.to_mut().max_fall_speed = fall_limit(tuning.max_fall_speed, influence.wind);
        }
        influence.is_at_surface = tuning.swim && self.has_head_out(player.rect(), &felt);
        influence
    }

    /// How far a crate is carried.
    pub(super) fn push_on(&self, body: &Sighting<'_>, is_resting: bool) -> Vec2 {
        let mut felt = Feelings::new();
        self.gather_felt(
            body.bounds(),
            is_resting,
            Some(body.entity.source),
            &mut felt,
        );
        let Influence { belt, wind, .. } = influence(&felt);
        belt + wind
    }

    #[inline]
    fn gather_felt(
        &self,
        rect: Rect,
        is_grounded: bool,
        own: Option<Source>,
        felt: &mut Feelings<'s>,
    ) {
        self.zones_in(rect.expanded(SKIN), |thing| {
            // The body has yet to follow what has moved in this tick.
            let rect = rect.translated(thing.velocity());
            let sides = Sides::of(&thing, rect);
            let how = match thing.entity.body {
                _ if Some(thing.entity.source) == own || !sides.any() || !self.is_there(&thing) => {
                    return;
                }
                Some(_) if sides.below && is_grounded => {
                    How::Underfoot(shared_width(thing.bounds(), rect))
                }
                Some(SolidKind::Solid) if !is_grounded => How::Beside,
                None | Some(SolidKind::Ladder) if sides.inside => How::Inside,
                _ => return,
            };
            add(felt, &thing, how);
        });
        if felt.is_empty() {
            return;
        }
        if felt.iter().any(|it| matches!(it.how, How::Underfoot(_))) {
            self.choose_floor(rect, felt);
        }
        felt.sort_unstable_by_key(|it| it.source);
    }

    /// Of unlike floors, plain ground included, only the one with most of the feet is felt.
    fn choose_floor(&self, rect: Rect, felt: &mut Feelings<'s>) {
        let width = |it: &Felt<'_>| match it.how {
            How::Underfoot(width) => Some(width),
            _ => None,
        };
        let soles = rect.swept(Vec2::new(Length::ZERO, SKIN));
        let mut plain = -felt
            .iter()
            .filter_map(width)
            .fold(Length::ZERO, |sum, it| sum + it);
        self.scene().pieces_in(soles, |piece| {
            let (soles, rect) = (
                soles.translated(piece.velocity()),
                rect.translated(piece.velocity()),
            );
            if piece.overlaps(soles) && !piece.overlaps(rect) && !self.is_mid_ladder(&piece) {
                plain += shared_width(piece.bounds(), rect);
            }
        });
        let floors = felt.iter().filter(|it| width(it) >= Some(plain));
        let best = floors
            .max_by_key(|it| (width(it), Reverse(it.source)))
            .map(|it| it.source);
        felt.retain(|it| width(it).is_none() || Some(it.source) == best);
    }

    /// A ladder is in several pieces where it crosses a chunk or a room, and only the highest has a floor on top.
    fn is_mid_ladder(&self, piece: &Piece) -> bool {
        let top = Rect::new(
            piece.bounds().min,
            Vec2::new(piece.bounds().width(), Length(-1)),
        );
        let mut goes_on = false;
        if piece.kind == SolidKind::Ladder {
            (self.scene()).pieces_in(top, |it| {
                goes_on |= it.kind == SolidKind::Ladder && it.overlaps(top)
            });
        }
        goes_on
    }

    /// With no water that is a thing, the whole level is under water.
    fn has_head_out(&self, rect: Rect, felt: &Feelings<'_>) -> bool {
        let crown = Rect::new(rect.min, Vec2::new(rect.width(), Length(1)));
        let mut is_out = felt.iter().any(|it| it.parts.feel.tune.is_water());
        self.zones_in(crown, |thing| {
            is_out &= !(thing.entity.parts.feel.tune.is_water()
                && thing.overlaps(crown)
                && self.is_there(&thing));
        });
        is_out
    }
}

/// Things of one kind count once. So do floors that feel alike, and things of no kind that do.
fn add<'s>(felt: &mut Feelings<'s>, thing: &Sighting<'s>, how: How) {
    let (parts, source) = (&*thing.entity.parts, thing.entity.source);
    let is_alike = |other: &&mut Felt<'_>| {
        let is_floor = |how| matches!(how, How::Underfoot(_));
        let names = [other.parts, parts].map(|it| it.kind.as_ref().map(|kind| &kind.name));
        is_floor(other.how) == is_floor(how)
            && names[0] == names[1]
            && (names[0].is_some() && !is_floor(how) || other.parts.feel == parts.feel)
    };
    let Some(known) = felt.iter_mut().find(is_alike) else {
        return felt.push(Felt { parts, source, how });
    };
    known.how = match (known.how, how) {
        (How::Underfoot(known), How::Underfoot(more)) => How::Underfoot(known + more),
        (How::Beside, how) | (how, _) => how,
    };
    if source < known.source {
        (known.parts, known.source) = (parts, source);
    }
}

fn influence(felt: &Feelings<'_>) -> Influence {
    let mut influence = Influence::default();
    for it in felt {
        match it.how {
            How::Underfoot(_) => influence.belt += it.parts.feel.push,
            How::Inside => influence.wind += it.parts.feel.push,
            How::Beside => {}
        }
    }
    influence
}

/// The fastest fall in a `wind`, where 0 is no limit. An updraught carries, so nothing falls through it.
pub(super) fn fall_limit(usual: Length, wind: Vec2) -> Length {
    let limits = [usual, (-wind.y + Length(1)) / 2].into_iter();
    limits
        .filter(|&limit| limit > Length::ZERO)
        .min()
        .unwrap_or_default()
}

fn shared_width(a: Rect, b: Rect) -> Length {
    a.max.x.min(b.max.x) - a.min.x.max(b.min.x)
}
