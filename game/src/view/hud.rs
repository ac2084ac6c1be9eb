//! What the game and a playtest both write over a level: the HUD's items, and speech.

use egui::{Color32, Pos2, Rect, TextureHandle, Vec2, vec2};
use jumpline_level::game_file::{FlagTable, Key, keys};
use jumpline_level::level::Level;

use super::canvas::{Canvas, Pen};
use super::{Director, color32};
use crate::draw::palette::flag_color;
use crate::{Stage, State};

pub(crate) const INSET: f32 = 10.0;
pub(crate) const CHIP_HEIGHT: f32 = 28.0;
const GAP: f32 = 6.0;
/// More health than this is written as a number.
const MOST_HEARTS: u16 = 8;
/// The side of the room for a picture.
const PICTURE: f32 = 24.0;

/// The figures that only the game's own HUD has. Those that are `None` are not shown.
#[derive(Default)]
pub(crate) struct Figures {
    pub(crate) coins: Option<String>,
    pub(crate) deaths: Option<String>,
    pub(crate) time: Option<String>,
    pub(crate) speed: Option<String>,
}

/// Draws the HUD's items, with the game's figures among them.
pub(crate) fn draw(canvas: &Canvas, stage: &Stage, director: &Director, figures: &Figures) {
    let chips = |place: &Key| {
        let items = canvas.face().list(place).into_iter();
        Vec::from_iter(items.flat_map(|item| chips(canvas, item, stage, director.state(), figures)))
    };
    let bounds = canvas.bounds().shrink(INSET);
    let speed = figures.speed.clone();
    let speed = speed.map(|text| Chip::new(Icon::Symbol("▶", canvas.colors().accent), text));
    let mut right = bounds.right_top();
    for chip in chips(&keys::HUD_RIGHT).into_iter().rev().chain(speed) {
        right.x -= chip.width(canvas);
        chip.draw(canvas, right);
        right.x -= GAP;
    }
    // On a narrow screen, what the row has no room for goes to the top of the column.
    let (mut corner, mut row) = (
        bounds.left_top(),
        chips(&keys::HUD_LEFT).into_iter().peekable(),
    );
    while let Some(chip) = row.next_if(|chip| corner.x + chip.width(canvas) <= right.x) {
        chip.draw(canvas, corner);
        corner.x += chip.width(canvas) + GAP;
    }
    corner = bounds.left_top();
    for chip in row.chain(chips(&keys::HUD_BELOW)) {
        corner.y += CHIP_HEIGHT + GAP;
        chip.draw(canvas, corner);
    }
}

/// How far down the picture the top row and the column reach.
pub(crate) fn height(stage: &Stage) -> f32 {
    let level = stage.level();
    let flags = shown_flags(stage).count();
    let column = level.face().list(&keys::HUD_BELOW).into_iter();
    let rows: usize = column
        .map(|item| if item == "flags" { flags } else { 1 })
        .sum();
    INSET + (rows + 1) as f32 * (CHIP_HEIGHT + GAP) + GAP
}

/// The flags that are marked `show`, except those that only the game's other levels use.
fn shown_flags(stage: &Stage) -> impl Iterator<Item = &FlagTable> {
    let tables = stage.level().flag_tables().iter();
    tables.filter(|it| it.show && stage.uses_flag(&it.flag))
}

/// What there is to show for one of the HUD's items.
fn chips(
    canvas: &Canvas,
    item: &str,
    stage: &Stage,
    state: &State,
    figures: &Figures,
) -> Vec<Chip> {
    let room = stage.room_of(state);
    let (level, accent) = (room.level(), canvas.colors().accent);
    let figure = |text: &Option<String>, key: &Key, symbol| {
        let icon = || Icon::of(canvas, level, key, symbol, accent);
        Vec::from_iter(text.clone().map(|text| Chip::new(icon(), text)))
    };
    match (item, state.platformer()) {
        ("coins", _) => figure(&figures.coins, &keys::COIN_ICON, "●"),
        ("deaths", _) => figure(&figures.deaths, &keys::DEATHS_ICON, "×"),
        ("timer", _) => figure(&figures.time, &keys::TIMER_ICON, ""),
        ("health", Some(game)) => Vec::from_iter(hearts(
            canvas,
            level,
            game.health(),
            game.tuning(room).health,
        )),
        ("flags", Some(game)) => {
            let chips = shown_flags(stage).map(|table| {
                let (flag, value) = (&table.flag, game.flag(&table.flag));
                let tint = match canvas.face().has_colors() {
                    true => accent,
                    false => color32(flag_color(flag)),
                };
                match Icon::of(canvas, level, &Key::of_flag_icon(flag.name()), "★", tint) {
                    icon @ Icon::Picture(..) => Chip::new(icon, value.to_string()),
                    icon => Chip::new(icon, format!("{} {value}", flag.name().replace('_', " "))),
                }
            });
            chips.collect()
        }
        _ => Vec::new(),
    }
}

fn hearts(canvas: &Canvas, level: &Level, health: u16, most: u16) -> Option<Chip> {
    let colors = canvas.colors();
    let full = Icon::of(canvas, level, &keys::HEART_ICON, "♥", colors.heart);
    let lost = match (
        Icon::of(canvas, level, &keys::LOST_HEART_ICON, "♥", colors.edge),
        &full,
    ) {
        (Icon::Symbol(..), Icon::Picture(heart, tint)) => {
            Icon::Picture(heart.clone(), tint.gamma_multiply(0.25))
        }
        (lost, _) => lost,
    };
    let heart = |index| if index < health { &full } else { &lost }.clone();
    match most {
        0 | 1 => None,
        2..=MOST_HEARTS => Some(Chip {
            icons: (0..most).map(heart).collect(),
            text: String::new(),
        }),
        _ => Some(Chip::new(full, format!("{health}/{most}"))),
    }
}

#[derive(Clone)]
enum Icon {
    Symbol(&'static str, Color32),
    Picture(TextureHandle, Color32),
}

impl Icon {
    /// The game's picture for `key`, or the sprite of what it counts, or else the symbol.
    fn of(canvas: &Canvas, level: &Level, key: &Key, symbol: &'static str, tint: Color32) -> Self {
        let kinds = [(keys::COIN_ICON, "coin"), (keys::HEART_ICON, "heart")];
        let picture = canvas.picture(key).or_else(|| {
            let (_, kind) = kinds.iter().find(|it| it.0 == *key)?;
            let tile = level.sprite_named(kind)?.resting_tile()?.at_time(0);
            let picture = tile.picture()?;
            canvas.cut_out(key, picture.image, picture.rect)
        });
        picture.map_or(Self::Symbol(symbol, tint), |it| {
            Self::Picture(it, Color32::WHITE)
        })
    }

    fn pitch(&self) -> f32 {
        match self {
            Self::Symbol("", _) => 0.0,
            Self::Symbol(..) => 18.0,
            Self::Picture(..) => PICTURE + 2.0,
        }
    }
}

/// Icons and a figure on a dark plate.
struct Chip {
    icons: Vec<Icon>,
    text: String,
}

impl Chip {
    fn new(icon: Icon, text: String) -> Self {
        Self {
            icons: vec![icon],
            text,
        }
    }

    /// How far in from the plate's left the text starts.
    fn indent(&self) -> f32 {
        let icons: f32 = self.icons.iter().map(Icon::pitch).sum();
        if icons > 0.0 { icons + 12.0 } else { 10.0 }
    }

    fn width(&self, canvas: &Canvas) -> f32 {
        match self.text.is_empty() {
            true => self.indent() + 2.0,
            false => self.indent() + canvas.width(&self.text, 2.0) + 10.0,
        }
    }

    fn draw(&self, canvas: &Canvas, corner: Pos2) {
        let rect = Rect::from_min_size(corner, vec2(self.width(canvas), CHIP_HEIGHT));
        canvas.plate(rect, canvas.colors().dark.gamma_multiply(0.6));
        let mut left = rect.left_center() + vec2(7.0, 0.0);
        for icon in &self.icons {
            let at = left + vec2(icon.pitch() / 2.0, 0.0);
            match icon {
                Icon::Symbol(symbol, tint) => _ = canvas.symbol(at, symbol, Pen::new(*tint)),
                Icon::Picture(picture, tint) => {
                    canvas.draw_picture(
                        picture,
                        Rect::from_center_size(at, Vec2::splat(PICTURE)),
                        *tint,
                    );
                }
            }
            left.x += icon.pitch();
        }
        let pen = Pen::new(canvas.colors().text).aligned(egui::Align::Min);
        canvas.text(
            rect.left_center() + vec2(self.indent(), 0.0),
            &self.text,
            pen,
        );
    }
}
