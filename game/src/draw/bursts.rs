//! The dust, sparks and rubble that fly when something happens.

use std::f64::consts::{PI, TAU};

use jumpline_level::level::{Bounds, Point};

use super::effects::impact;
use super::{Color, Depth, DrawList, Play, area, between, moved, palette, stand_ins, swatch};
use crate::cue::{Cue, Deed};
use crate::look::Look;
use crate::{EventKind, Source};

/// However large a thing is, it bursts in no more places than this along each side.
const MOST_ORIGINS: f64 = 8.0;

/// Specks that fly out from where an event happened. Lengths are in heights of the player.
#[derive(Clone, Copy)]
struct Burst {
    specks: u32,
    color: Color,
    ticks: f64,
    reach: [f64; 2],
    size: f64,
    /// The directions that specks take, in radians clockwise from the right.
    fan: [f64; 2],
    /// How far they have dropped by the end.
    sag: f64,
}

const DUST: Burst = Burst {
    specks: 6,
    color: palette::PALE,
    ticks: 20.0,
    reach: [0.7, 0.2],
    size: 0.13,
    fan: [-PI, 0.0],
    sag: -0.1,
};

const SPARKS: Burst = Burst {
    specks: 8,
    color: palette::COIN,
    ticks: 22.0,
    reach: [0.8, 0.8],
    size: 0.12,
    fan: [0.0, TAU],
    sag: 0.0,
};

pub(super) fn draw(list: &mut DrawList, play: &Play) {
    list.set_depth(Depth::Effects);
    let height = play.stage.settings().movement.player_height.px();
    let (level, tile) = (play.stage.level(), play.stage.level().tile_size()[1]);
    let has_art = level.face().has_art_particles();
    for (age, event) in play.effects.aged(play.tick()) {
        if let Some(burst) = Burst::of(event.kind, height).filter(|it| age < it.ticks) {
            let art = has_art.then(|| match thing_of(event.kind) {
                Some(thing) => swatch::of_thing(level, thing),
                None => swatch::of_player(level),
            });
            burst.draw(list, &art.unwrap_or_default(), event.at.px(), height, age);
        }
    }
    for (age, cue) in play.effects.aged_cues(play.tick()) {
        if let Some(burst) = Burst::of_cue(cue).filter(|it| age < it.ticks) {
            let art = has_art.then(|| swatch::of_cue(level, cue));
            for origin in origins(area(cue.bounds), tile) {
                burst.draw(list, art.as_deref().unwrap_or_default(), origin, tile, age);
            }
        }
    }
}

/// The thing that an event's specks fly from, unless that is the player.
fn thing_of(event: EventKind) -> Option<Source> {
    use EventKind::{Checkpoint, Coin, Spring, Stomped};
    match event {
        Coin(thing) | Checkpoint(thing) | Spring(thing) | Stomped(thing) => Some(thing),
        _ => None,
    }
}

/// About one place in each tile of an area.
fn origins(area: Bounds, tile: f64) -> impl Iterator<Item = Point> {
    let shares = move |side: f64| {
        let count = (side / tile).round().clamp(1.0, MOST_ORIGINS);
        (0..count as u32).map(move |index| (f64::from(index) + 0.5) / count)
    };
    let at = move |axis: usize, share| between(area.min, area.max, share)[axis];
    shares(area.height())
        .flat_map(move |down| shares(area.width()).map(move |across| [at(0, across), at(1, down)]))
}

impl Burst {
    /// Its lengths are in tiles.
    fn of_cue(cue: &Cue) -> Option<Self> {
        let look = cue.look?;
        let color = stand_ins::color(look, &cue.parts.properties);
        let puff = Self {
            color,
            specks: 5,
            reach: [0.55; 2],
            ..SPARKS
        };
        let rubble = Self {
            specks: 7,
            ticks: 36.0,
            size: 0.36,
            sag: 2.2,
            ..puff
        };
        Some(match (cue.deed, look) {
            (Deed::Vanished, Look::Crumble) => rubble,
            (Deed::Vanished, Look::Breakable | Look::Crate | Look::Lock) => Self {
                reach: [1.3; 2],
                size: 0.28,
                ..rubble
            },
            (Deed::Vanished, Look::Key | Look::Heart | Look::Refill) => Self { color, ..SPARKS },
            (Deed::Vanished, Look::Ability) => SPARKS.grand(color, 2.2),
            (Deed::Vanished | Deed::Appeared, Look::Gate | Look::Shot)
            | (Deed::Appeared, Look::Crumble | Look::Refill) => puff,
            (Deed::Caused(EventKind::Fired(_)), Look::Crumble) => Self {
                size: 0.1,
                sag: 1.2,
                ..puff
            },
            (
                Deed::Caused(EventKind::Fired(_) | EventKind::Held(_)),
                Look::Switch | Look::Plate,
            ) => Self {
                fan: [-PI, 0.0],
                ..puff
            },
            (Deed::Entered | Deed::Left, Look::Water) => Self {
                color: palette::ICE,
                fan: [-PI * 0.85, -PI * 0.15],
                reach: [0.9, 1.1],
                sag: 0.8,
                ..SPARKS
            },
            (Deed::Emitted, _) => Self {
                color: palette::PALE,
                reach: [0.8; 2],
                ..puff
            },
            _ => return None,
        })
    }

    fn of(event: EventKind, player_height: f64) -> Option<Self> {
        Some(match event {
            EventKind::Jumped | EventKind::DroppedThrough => Self { specks: 4, ..DUST },
            EventKind::Landed { fall_distance } => {
                let impact = impact(fall_distance.px(), player_height);
                Self {
                    specks: (impact * 16.0) as u32,
                    reach: [0.5 + impact * 1.2, 0.15 + impact * 0.25],
                    ..DUST
                }
            }
            EventKind::AirJumped => Self {
                fan: [0.0, PI],
                reach: [0.7, 0.35],
                ..DUST
            },
            EventKind::WallJumped | EventKind::Dashed => Self {
                fan: [0.0, TAU],
                reach: [0.5, 0.5],
                ..DUST
            },
            EventKind::Swam => Self {
                color: palette::ICE,
                specks: 4,
                fan: [0.0, PI],
                sag: -0.8,
                ..DUST
            },
            EventKind::Hurt(_) => SPARKS.grand(palette::HAZARD, 1.1),
            EventKind::Travelled { .. } => SPARKS.grand(palette::MAGIC, 1.3),
            EventKind::Coin(_) => SPARKS,
            EventKind::Checkpoint(_) => SPARKS.grand(palette::CHECKPOINT, 1.4),
            EventKind::Spring(_) => Self {
                color: palette::SPRING,
                fan: [-PI * 0.8, -PI * 0.2],
                ..SPARKS
            },
            EventKind::Stomped(_) => SPARKS.grand(palette::ENEMY, 1.3),
            EventKind::Died(_) => SPARKS.grand(palette::HAZARD, 2.2),
            EventKind::Won => Self {
                ticks: 55.0,
                ..SPARKS.grand(palette::COIN, 3.2)
            },
            _ => return None,
        })
    }

    fn grand(self, color: Color, scale: f64) -> Self {
        Self {
            specks: (f64::from(self.specks) * scale) as u32,
            color,
            ticks: 30.0,
            reach: self.reach.map(|reach| reach * scale),
            size: self.size * 1.5,
            sag: 0.3 * scale,
            ..self
        }
    }

    /// Each speck has one of the colours of `art`, if there are any.
    fn draw(self, list: &mut DrawList, art: &[Color], origin: Point, scale: f64, age: f64) {
        let life = age / self.ticks;
        let mut dice = fastrand::Rng::with_seed(origin[0].to_bits() ^ origin[1].to_bits());
        for speck in 0..self.specks {
            let share = (f64::from(speck) + 0.2 + dice.f64() * 0.6) / f64::from(self.specks);
            let (sin, cos) = (self.fan[0] + (self.fan[1] - self.fan[0]) * share).sin_cos();
            let flown = (1.0 - (1.0 - life).powi(3)) * (0.55 + dice.f64() * 0.45) * scale;
            let drop = self.sag * life * life * scale;
            let [x, y] = moved(
                origin,
                [
                    cos * self.reach[0] * flown,
                    sin * self.reach[1] * flown + drop,
                ],
            );
            let side = self.size * scale * (1.0 - life * 0.7) * (0.7 + dice.f64() * 0.6);
            let color = fastrand::Rng::with_seed(dice.get_seed())
                .choice(art)
                .map_or(self.color, |color| *color);
            let color = color.faded((2.0 * (1.0 - life)).min(0.9) as f32);
            list.rect(Bounds::new(x - side / 2.0, y - side, side, side), color);
        }
    }
}
