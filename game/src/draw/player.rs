//! The platformer's player: the game's sprite for each pose, or a plain figure.

use jumpline_level::document::Gid;
use jumpline_level::level::{Bounds, Point, Tile, Tileset};
use jumpline_level::vocabulary::PUSHABLE;
use jumpline_physics::{Buttons, Controller, Side, Vec2};

use super::pose::Pose;
use super::sprites::{millis, once};
use super::texture::Cutout;
use super::tile_look::Flips;
use super::{Color, Depth, DrawList, Effects, Play, bursts, palette, prompt};
use crate::look::has;
use crate::{EventKind, Status};

/// A player who cannot be hurt is dim for this many ticks, and then plain for as many.
const BLINK_TICKS: u32 = 5;
/// The player is dead for this many ticks.
const DEATH_TICKS: u32 = 30;
/// However short its animation, being hurt shows for this many ticks.
const LEAST_HURT_TICKS: f64 = 18.0;

/// The player in one picture.
struct Figure {
    feet: Point,
    /// 1 for right, -1 for left.
    facing: f64,
    /// What a squash or a stretch multiplies the width and the height by.
    scale: [f64; 2],
    tint: Color,
}

/// Adds the player of a platformer, and the effects around it.
pub(crate) fn draw_player(list: &mut DrawList, play: &Play) {
    bursts::draw(list, play);
    let Some(rules) = play.current.platformer() else {
        return;
    };
    let sprite = play.stage.level().player_tileset();
    let sprite = sprite.filter(|sprite| !sprite.is_missing());
    let act = sprite.and_then(|sprite| act(play, rules.controller(), sprite));
    let is_dead = play.current.status() == Status::Dead;
    if is_dead && act.is_none() {
        return;
    }
    let controller = rules.controller();
    let (pose, size) = (Pose::of(controller), controller.rect().size().px());
    let squash = play.effects.squash(play.tick(), size[1]);
    let wall = controller
        .contacts()
        .wall
        .filter(|_| pose == Pose::WallSlide);
    let tick = play.current.tick();
    let is_dimmed = !is_dead
        && rules.is_invulnerable(play.current.clock())
        && (tick / BLINK_TICKS).is_multiple_of(2);
    let figure = Figure {
        tint: Color::WHITE.faded(if is_dimmed { 0.3 } else { 1.0 }),
        feet: play.feet,
        facing: if wall.unwrap_or(controller.facing()) == Side::Left {
            -1.0
        } else {
            1.0
        },
        scale: [1.0 + squash * 0.8, 1.0 - squash],
    };
    if !is_dead {
        prompt::draw(list, play, controller.rect());
    }
    list.set_depth(Depth::Actors);
    let posed = || {
        Some(
            pose.tile(sprite?)?
                .at_time(pose_millis(play, pose, &figure)),
        )
    };
    match act.or_else(posed) {
        Some(frame) => figure.draw_sprite(list, &frame, sprite.and_then(Tileset::faces_left)),
        None if pose == Pose::Swim => figure.draw_swimmer(list, size, play.tick()),
        None => figure.draw_plain(list, size, pose),
    }
}

/// The frame that goes before the pose's, if the sprite has one for what is happening.
fn act(play: &Play, controller: &Controller, sprite: &Tileset) -> Option<Tile> {
    let (now, effects) = (play.tick(), &play.effects);
    match play.current.status() {
        Status::Dead => {
            let age = effects.age_of(now, |it| matches!(it, EventKind::Died(_)));
            let age = age.unwrap_or(DEATH_TICKS.into());
            return Some(once(&sprite.animation("death")?, age, DEATH_TICKS).0);
        }
        Status::Won => {
            return Some(
                sprite
                    .animation("win")?
                    .once_at(millis(effects.since_win())),
            );
        }
        Status::Playing => {}
    }
    let hurt = effects.age_of(now, |it| {
        matches!(it, EventKind::Hurt(_) | EventKind::Respawned)
    });
    let hurt =
        hurt.filter(|age| effects.age_of(now, |it| it == EventKind::Respawned) != Some(*age));
    if let Some((age, animation)) = hurt.zip(sprite.animation("hurt"))
        && let (frame, has_ended) = once(&animation, age, Effects::MEMORY - 1)
        && (!has_ended || age < LEAST_HURT_TICKS)
    {
        return Some(frame);
    }
    let held = controller.held();
    let animation = match Pose::of(controller) {
        Pose::Idle | Pose::Run
            if let Some(push) = sprite.animation("push")
                && is_pushing(play, controller) =>
        {
            push
        }
        Pose::Idle if !(held & Buttons::DOWN).is_empty() => sprite.animation("crouch")?,
        _ => return None,
    };
    Some(animation.at_time(millis(now)))
}

/// Whether the player steers into a wall or a crate.
fn is_pushing(play: &Play, controller: &Controller) -> bool {
    let (button, ahead) = match controller.facing() {
        Side::Left => (Buttons::LEFT, -1.0),
        Side::Right => (Buttons::RIGHT, 1.0),
    };
    let reach = controller.rect().swept(Vec2::from_px(ahead, 0.0));
    let mut is_met = controller.contacts().wall == Some(controller.facing());
    if let Some(view) = play.current.view(&play.stage) {
        view.things_in(reach, |thing| {
            is_met |= has(&thing.entity.parts.properties, &PUSHABLE)
                && thing.overlaps(reach)
                && view.is_there(&thing);
        });
    }
    is_met && !(controller.held() & button).is_empty()
}

/// How far into its animation a pose is.
fn pose_millis(play: &Play, pose: Pose, figure: &Figure) -> u64 {
    let ticks = match pose {
        // Timed by height, so that hands stop when the player does.
        Pose::Climb => figure.feet[1].abs() / play.stage.settings().movement.climb_speed.px(),
        _ => play.tick() - f64::from(play.effects.pose_since(pose)),
    };
    millis(ticks)
}

impl Figure {
    /// A box given from the feet, as if the player faced right and were not squashed.
    fn part(&self, [x, y]: Point, [width, height]: [f64; 2]) -> Bounds {
        let left = if self.facing < 0.0 { -x - width } else { x };
        let ([feet_x, feet_y], [wide, high]) = (self.feet, self.scale);
        Bounds::new(
            feet_x + left * wide,
            feet_y + y * high,
            width * wide,
            height * high,
        )
    }

    fn draw_sprite(&self, list: &mut DrawList, frame: &Tile, faces_left: Option<bool>) {
        let (size, offset) = (frame.size(), frame.tileset().offset());
        let facing = if faces_left == Some(true) {
            -self.facing
        } else {
            self.facing
        };
        let corner = [offset[0] - size[0] / 2.0, offset[1] - size[1]];
        let area = Self { facing, ..*self }.part(corner, size);
        let flips = Flips::of(Gid(if facing < 0.0 { Gid::FLIP_X } else { 0 }));
        list.sprite(
            &Cutout::of_tile(frame),
            flips.apply(area.corners()),
            self.tint,
        );
    }

    /// The plain figure, shorter by two kicking legs, with arms that paddle.
    fn draw_swimmer(&self, list: &mut DrawList, [width, height]: [f64; 2], tick: f64) {
        let (stroke, legs) = ((tick / 5.0).sin(), height * 0.22);
        for side in [-1.0, 1.0] {
            let leg = [(side * 0.25 + side * stroke * 0.1 - 0.15) * width, -legs];
            let arm = [
                (side * 0.62 - 0.16) * width,
                (side * stroke * 0.1 - 0.58) * height,
            ];
            for limb in [
                self.part(leg, [width * 0.3, legs]),
                self.part(arm, [width * 0.32, height * 0.13]),
            ] {
                list.rect(limb, palette::PLAYER.tinted(self.tint));
            }
        }
        let feet = [self.feet[0], self.feet[1] - legs * self.scale[1]];
        Self { feet, ..*self }.draw_plain(list, [width, height - legs], Pose::Swim);
    }

    /// The body's own box, with eyes that look where it is going.
    fn draw_plain(&self, list: &mut DrawList, [width, height]: [f64; 2], pose: Pose) {
        list.rect(
            self.part([-width / 2.0, -height], [width, height]),
            palette::PLAYER.tinted(self.tint),
        );
        let (eye_height, gaze) = match pose {
            Pose::Climb => return,
            Pose::Jump => (0.86, 0.06),
            Pose::Fall | Pose::WallSlide => (0.74, 0.06),
            Pose::Run | Pose::Dash | Pose::Swim => (0.8, 0.08),
            Pose::Idle => (0.8, 0.0),
        };
        for eye in [-0.125, 0.165] {
            let corner = [(eye + gaze) * width, -eye_height * height];
            list.rect(
                self.part(corner, [width / 8.0, height * 0.19]),
                palette::BACKGROUND.tinted(self.tint),
            );
        }
    }
}
