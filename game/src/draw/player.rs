//! The platformer's player: the game's sprite for each pose, or a plain figure.

use jumpline_level::document::Gid;
use jumpline_level::level::{Bounds, Point, Tile, Tileset};
use jumpline_physics::{Buttons, Controller, Length, Side, Stance, TICKS_PER_SECOND};

use super::texture::Cutout;
use super::tile_look::Flips;
use super::{Color, Depth, DrawList, Play, bursts, palette, prompt};
use crate::Status;

/// A player who cannot be hurt is dim for this many ticks, and then plain for as many.
const BLINK_TICKS: u32 = 5;

/// What the player is doing, as far as art is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pose {
    Idle,
    Run,
    Jump,
    Fall,
    Climb,
    WallSlide,
    Dash,
    Swim,
}

impl Pose {
    pub(super) fn of(controller: &Controller) -> Self {
        let velocity = controller.velocity();
        let steers = !(controller.held() & (Buttons::LEFT | Buttons::RIGHT)).is_empty();
        match controller.stance() {
            Stance::Climbing => Self::Climb,
            Stance::WallSliding => Self::WallSlide,
            Stance::Dashing => Self::Dash,
            Stance::Swimming => Self::Swim,
            Stance::Standing if steers && velocity.x != Length::ZERO => Self::Run,
            Stance::Standing => Self::Idle,
            _ if velocity.y < Length::ZERO => Self::Jump,
            _ => Self::Fall,
        }
    }

    /// The classes of the tiles that can show this pose, best first.
    fn classes(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle"],
            Self::Run => &["run", "idle"],
            Self::Jump => &["jump", "idle"],
            Self::Fall => &["fall", "jump", "idle"],
            Self::Climb => &["climb", "idle"],
            Self::WallSlide => &["wall_slide", "fall", "jump", "idle"],
            Self::Dash => &["dash", "run", "idle"],
            Self::Swim => &["swim", "fall", "jump", "idle"],
        }
    }

    fn tile(self, tileset: &Tileset) -> Option<Tile> {
        let tiles = || tileset.ids().filter_map(|id| tileset.tile(id));
        let of_class = |class| tiles().find(|tile| tile.class().eq_ignore_ascii_case(class));
        self.classes()
            .iter()
            .copied()
            .find_map(of_class)
            .or_else(|| tiles().next())
    }
}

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
    if play.current.status() == Status::Dead {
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
    let is_dimmed =
        rules.is_invulnerable(play.current.clock()) && (tick / BLINK_TICKS).is_multiple_of(2);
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
    prompt::draw(list, play, controller.rect());
    list.set_depth(Depth::Actors);
    let tileset = play
        .stage
        .level()
        .player_tileset()
        .filter(|tileset| !tileset.is_missing());
    match tileset.and_then(|tileset| pose.tile(tileset)) {
        Some(tile) => figure.draw_sprite(list, &tile.at_time(pose_millis(play, pose, &figure))),
        None if pose == Pose::Swim => figure.draw_swimmer(list, size, play.tick()),
        None => figure.draw_plain(list, size, pose),
    }
}

/// How far into its animation a pose is.
fn pose_millis(play: &Play, pose: Pose, figure: &Figure) -> u64 {
    let ticks = match pose {
        // Timed by height, so that hands stop when the player does.
        Pose::Climb => figure.feet[1].abs() / play.stage.settings().movement.climb_speed.px(),
        _ => play.tick() - f64::from(play.effects.pose_since(pose)),
    };
    (ticks * 1000.0 / f64::from(TICKS_PER_SECOND)) as u64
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

    fn draw_sprite(&self, list: &mut DrawList, frame: &Tile) {
        let (size, offset) = (frame.size(), frame.tileset().offset());
        let area = self.part([offset[0] - size[0] / 2.0, offset[1] - size[1]], size);
        let flips = Flips::of(Gid(if self.facing < 0.0 { Gid::FLIP_X } else { 0 }));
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
