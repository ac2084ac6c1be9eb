//! What the player is doing, as far as art is concerned.

use jumpline_level::level::{Tile, Tileset};
use jumpline_physics::{Buttons, Controller, Length, Stance};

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

    pub(super) fn tile(self, tileset: &Tileset) -> Option<Tile> {
        let named = self.classes().iter().find_map(|it| tileset.animation(it));
        named.or_else(|| tileset.tile(tileset.ids().next()?))
    }
}
