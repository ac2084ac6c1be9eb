//! What is seen and heard of things that have parts.

use std::collections::BTreeMap;

use image::RgbaImage;
use jumpline_game::draw::palette::flag_color;
use jumpline_game::draw::{Moment, RenderOptions, render};
use jumpline_game::view::{Director, LevelView};
use jumpline_game::{Stage, StageOptions, State, step};
use jumpline_level::formula::Flag;
use jumpline_level::level::Level;

use crate::screen::{Screen, count};
use crate::support::{GREEN, RED, layer, level_with, run};

const PLAYER: [u8; 4] = [0x58, 0xd6, 0x8d, 255];

/// An object, whose properties are written as `name=value|name=value`.
pub fn thing(class: &str, [x, y, width, height]: [i32; 4], own: &str) -> String {
    format!(
        r#"<object name="{class}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}">{}</object>"#,
        properties(own)
    )
}

fn properties(own: &str) -> String {
    let pairs = own.split('|').filter_map(|pair| pair.split_once('='));
    let each = pairs.map(|(name, value)| {
        let value = value.replace('\n', "&#10;").replace('<', "&lt;");
        format!(r#"<property name="{name}" value="{value}"/>"#)
    });
    format!("<properties>{}</properties>", String::from_iter(each))
}

/// A floor at y = 128 with the spawn at x = 24, in tiles of 16 px. The view is 160 px each way.
fn level(layers: &str, things: &[String], game: &str) -> Level {
    let (floor, spawn) = (
        thing("solid", [0, 128, 960, 32], ""),
        thing("spawn", [24, 128, 0, 0], ""),
    );
    let body = format!(
        "{layers}<objectgroup>{floor}{spawn}{}</objectgroup>",
        things.concat()
    );
    let game = format!(
        "jumpline = 2\nlevels = ['level.tmx']\n[tuning]\nview_width = 160\nview_height = 160\n{game}"
    );
    level_with(
        r#"width="60" height="10""#,
        &body,
        &[("game.toml", game.as_bytes())],
    )
}

/// Tile 1, which is green, has these properties.
fn tileset(class: &str, own: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
        <image source="tiles.png" width="64" height="16"/><tile id="1" type="{class}">{}</tile></tileset>"#,
        properties(own)
    )
}

/// A layer with the green tile in these cells.
fn cells(cells: &[[usize; 2]]) -> String {
    let row = |y| {
        Vec::from_iter((0..60).map(|x| if cells.contains(&[x, y]) { "2" } else { "0" })).join(",")
    };
    layer("", &Vec::from_iter((0..10).map(row)).join("\n"))
}

pub struct Game {
    stage: Stage,
    director: Director,
    heard: Vec<String>,
}

impl Game {
    pub fn new(level: &Level) -> Self {
        let stage = Stage::new(level, &StageOptions::default()).expect("a stage");
        let director = Director::new(&stage, &State::start(&stage));
        Self {
            stage,
            director,
            heard: Vec::new(),
        }
    }

    fn of(things: &[String]) -> Self {
        Self::new(&level("", things, ""))
    }

    pub fn play(&mut self, keys: &str) -> &mut Self {
        let mut state = self.director.state().clone();
        for input in run(keys).inputs() {
            let mut events = Vec::new();
            step(&self.stage, &mut state, input, &mut events);
            self.director.tick(&self.stage, &state, &events);
            self.heard.extend_from_slice(self.director.sounds());
        }
        self
    }

    pub fn x(&self) -> f64 {
        self.director.state().position().x.px()
    }

    pub fn walk_to(&mut self, x: f64) -> &mut Self {
        for _ in 0..600 {
            if self.x() < x {
                self.play("1 right");
            }
        }
        assert!(self.x() >= x, "stuck at {}", self.x());
        self
    }

    fn moment(&self) -> Moment {
        self.director.moment(&self.stage, 1.0)
    }

    /// The first 160 px of the level.
    pub fn picture_at(&self, moment: &Moment) -> RgbaImage {
        let mut screen = Screen::new([160; 2], 1.0);
        screen.blends = true;
        screen.frame(|painter, rect| {
            LevelView::default().paint(painter, rect, [80.0; 2], 1.0, self.stage.level(), moment);
        })
    }

    pub fn picture(&self) -> RgbaImage {
        self.picture_at(&self.moment())
    }

    fn camera(&self) -> f64 {
        self.director.shot(1.0).center[0]
    }

    fn lines(&self) -> Option<Vec<String>> {
        Some(self.director.speech()?.lines().to_vec())
    }
}

pub fn leftmost(picture: &RgbaImage, color: [u8; 4]) -> Option<u32> {
    let pixels = picture.enumerate_pixels();
    pixels
        .filter(|(.., it)| it.0 == color)
        .map(|(x, ..)| x)
        .min()
}

fn color_of(flag: &str) -> [u8; 4] {
    flag_color(&Flag::parse(flag).expect("a flag")).channels()
}

#[test]
fn each_stock_kind_has_a_picture_of_its_own_at_any_size() {
    let empty = Game::of(&[]);
    let mut seen = BTreeMap::from([(empty.picture_at(&Moment::default()).into_raw(), "nothing")]);
    for kind in empty.stage.level().kinds().iter() {
        let game = Game::of(&[thing(&kind.name, [64, 64, 32, 32], "")]);
        let twin = seen.insert(game.picture_at(&Moment::default()).into_raw(), &kind.name);
        assert_eq!(twin, None, "{} looks the same", kind.name);
        let odd = [
            [9, 9, 0, 0],
            [9, 9, 1, 90],
            [9, 9, 90, 0],
            [0, 0, 900_000, 900_000],
        ];
        Game::of(&odd.map(|area| thing(&kind.name, area, ""))).picture_at(&Moment::default());
    }
    assert_eq!(seen.len(), 31);
}

#[test]
fn each_stock_kind_makes_its_sound() {
    const AHEAD: [i32; 4] = [48, 112, 16, 16];
    const BENEATH: [i32; 4] = [8, 127, 32, 1];
    const TALL: [i32; 4] = [8, 64, 32, 64];
    let cases = [
        ("key", AHEAD, "", "60 right"),
        ("lock", AHEAD, "needs=health", "60 right"),
        ("switch", AHEAD, "", "60 right"),
        ("plate", AHEAD, "", "60 right"),
        ("gate", [96, 0, 16, 16], "when=spent = 0", "5 dash"),
        ("crumble", BENEATH, "", "2 jump\n120"),
        ("breakable", AHEAD, "", "30 right dash"),
        ("blink", AHEAD, "", "70"),
        ("crate", AHEAD, "", "60 right"),
        ("conveyor", BENEATH, "push_x=1", "2 jump\n90"),
        ("ice", BENEATH, "", "2 jump\n90"),
        ("water", AHEAD, "", "60 right"),
        ("wind", AHEAD, "", "60 right"),
        ("refill", AHEAD, "needs=health", "60 right"),
        ("ability", AHEAD, "", "60 right"),
        ("heart", AHEAD, "", "60 right"),
        ("cannon", [96, 0, 16, 16], "", "130"),
        ("shot", AHEAD, "", "60 right"),
        ("door", TALL, "to=#spawn", "2\n2 up"),
        ("portal", AHEAD, "to=#spawn", "60 right"),
        ("npc", AHEAD, "", "60 right"),
        ("secret", AHEAD, "", "60 right"),
    ];
    let mut silent = Vec::new();
    for (kind, area, own, keys) in cases {
        let hop = thing(
            "ability",
            [0, 100, 30, 28],
            "grant=dash = true|vanish_after=0",
        );
        let things = [
            thing(kind, area, own),
            if keys.contains("dash") {
                hop
            } else {
                String::new()
            },
        ];
        let mut game = Game::new(&level("", &things, ""));
        let keys = keys.replace("5 dash", "3 jump\n5 dash");
        if !game.play("1").play(&keys).heard.iter().any(|it| it == kind) {
            silent.push((kind, game.heard));
        }
    }
    assert_eq!(silent, []);
}

#[test]
fn a_kind_takes_the_look_and_the_sound_that_it_names() {
    let kinds = "[kind.gem]\nlike = 'coin'\nlook = 'heart'\nsound = 'chime'";
    let [mut gem, heart] = ["gem", "heart"]
        .map(|it| Game::new(&level("", &[thing(it, [48, 112, 16, 16], "")], kinds)));
    assert!(gem.picture() == heart.picture());
    assert_eq!(gem.play("60 right").heard, ["chime"]);
}

#[test]
fn what_is_absent_is_not_drawn_but_for_a_ghost_while_editing() {
    let (when, at) = (properties("when=open"), [96, 32, 16, 16]);
    let picture =
        format!(r#"<object gid="2" x="96" y="48" width="16" height="16">{when}</object>"#);
    let art = tileset("", "");
    let cases = [
        (String::new(), thing("solid", at, "when=open")),
        (art.clone(), picture),
        (
            tileset("solid", "when=open") + &cells(&[[6, 2]]),
            String::new(),
        ),
        (
            format!("{art}<group>{when}{}</group>", cells(&[[6, 2]])),
            String::new(),
        ),
    ];
    for (layers, object) in cases {
        let level = level(
            &layers,
            &[object, thing("key", [48, 112, 16, 16], "flag=open")],
            "",
        );
        let mut options = RenderOptions::default();
        options.as_played = true;
        let mut game = Game::new(&level);
        let spot = |picture: RgbaImage| {
            (picture[(104, 40)] != picture[(8, 8)]).then(|| picture[(104, 40)])
        };
        assert_eq!(spot(game.picture()), None, "{layers}");
        assert_eq!(
            spot(render(&level, &options).expect("a picture")),
            None,
            "{layers}"
        );
        let ghost = spot(game.picture_at(&game.moment().for_editing()));
        assert_eq!(ghost, spot(game.picture_at(&Moment::default())), "{layers}");
        let there = spot(game.walk_to(56.0).picture());
        assert!(
            ghost.is_some() && there.is_some() && ghost != there,
            "{layers}"
        );
    }
}

#[test]
fn joined_cells_go_together() {
    let layers = tileset("lock", "") + &cells(&[[5, 5], [5, 6], [5, 7], [6, 5], [8, 2]]);
    let mut game = Game::new(&level(&layers, &[thing("key", [40, 112, 16, 16], "")], ""));
    assert_eq!(count(&game.picture(), GREEN), 5 * 256);
    assert_eq!(count(&game.walk_to(140.0).play("60").picture(), GREEN), 256);
}

#[test]
fn a_cell_that_walks_is_drawn_where_it_is_between_ticks() {
    let layers = tileset("walker", "speed=240") + &cells(&[[20, 7]]);
    let mut game = Game::new(&level(&layers, &[], ""));
    game.play("50");
    let at = |alpha| {
        leftmost(
            &game.picture_at(&game.director.moment(&game.stage, alpha)),
            GREEN,
        )
    };
    let now = at(1.0).expect("it has come into sight");
    assert_eq!(at(0.5), Some(now + 2));
    assert_eq!(count(&game.picture(), GREEN), 256);
}

#[test]
fn a_switch_that_is_on_and_a_plate_that_is_held_show_their_active_tile() {
    for (kind, stays) in [("switch", 256), ("plate", 0)] {
        let layers = tileset(kind, "active_tile=2") + &cells(&[[3, 7]]);
        let mut game = Game::new(&level(&layers, &[], ""));
        assert_eq!(count(&game.picture(), RED), 0);
        assert!(count(&game.walk_to(46.0).picture(), RED) > 0, "{kind}");
        assert_eq!(count(&game.walk_to(120.0).picture(), RED), stays, "{kind}");
    }
}

#[test]
fn wired_things_have_the_colour_of_their_flag() {
    for kind in ["key", "lock", "plate", "gate"] {
        let picture = Game::of(&[thing(kind, [64, 32, 48, 48], "flag=red_one")]).picture();
        assert!(count(&picture, color_of("red")) > 20, "{kind}");
    }
    let names = ["key", "key_2", "key_3", "key_4", "key_5", "switch"];
    let colors = std::collections::BTreeSet::from(names.map(color_of));
    assert_eq!(colors.len(), names.len());
}

#[test]
fn shots_are_drawn_in_flight() {
    const SHOT: [u8; 4] = [0xff, 0x96, 0x4a, 255];
    let mut game = Game::of(&[thing("cannon", [144, 32, 16, 16], "emit_speed=60")]);
    let first = leftmost(&game.play("30").picture(), SHOT).expect("a shot");
    assert_eq!(leftmost(&game.play("20").picture(), SHOT), Some(first - 20));
}

#[test]
fn a_cover_hides_the_player_and_then_fades() {
    let wall = Vec::from_iter((0..4).flat_map(|x| (4..8).map(move |y| [x, y])));
    let mut game = Game::new(&level(&(tileset("secret", "") + &cells(&wall)), &[], ""));
    assert_eq!(
        (
            count(&game.picture(), PLAYER),
            count(&game.picture(), GREEN)
        ),
        (0, 16 * 256)
    );
    assert_eq!(count(&game.play("20").picture(), GREEN), 0);
    assert_eq!(
        count(&game.walk_to(90.0).play("20").picture(), GREEN),
        16 * 256
    );
}

#[test]
fn a_camera_zone_is_unseen_and_holds_the_camera() {
    let zones = [[0, 0, 240, 160], [240, 0, 160, 160]].map(|area| thing("camera", area, ""));
    let mut game = Game::of(&zones);
    assert!(game.picture() == Game::of(&[]).picture());
    assert!(game.walk_to(232.0).camera() <= 160.0);
    for _ in 0..60 {
        let (before, keys) = (
            game.camera(),
            if game.x() < 250.0 { "1 right" } else { "1" },
        );
        assert!((0.0..12.0).contains(&(game.play(keys).camera() - before)));
    }
    assert_eq!(game.camera(), 320.0);
}

#[test]
fn the_camera_cuts_on_a_to() {
    let mut game = Game::of(&[
        thing("door", [8, 96, 32, 32], "to=#npc"),
        thing("npc", [792, 112, 16, 16], ""),
    ]);
    game.play("2\n1 up");
    assert!((game.director.shot(0.0).center[0] - 800.0).abs() < 1.0);
}

#[test]
fn the_player_blinks_while_invulnerable() {
    let mut game = Game::new(&level(
        "",
        &[thing("hazard", [24, 120, 8, 8], "")],
        "health = 3",
    ));
    let shown = Vec::from_iter((0..3).map(|_| count(&game.play("5").picture(), PLAYER) > 0));
    assert!(shown.contains(&true) && shown.contains(&false) && game.heard.contains(&"hurt".into()));
}

#[test]
fn speech_is_wrapped_and_paged_and_up_turns_the_page() {
    let long = "Mind the <b>gap</b> ahead. ".repeat(9) + &"é".repeat(70);
    let own = format!("on=use|say=Hello,\nfriend.\n \n\n{long}");
    let mut game = Game::of(&[thing("npc", [16, 112, 16, 16], &own)]);
    assert_eq!(game.play("5").lines(), None);
    assert_eq!(
        game.play("1 up\n600").lines(),
        Some(vec!["Hello,".into(), "friend.".into()])
    );
    let mut pages = Vec::new();
    while let Some(lines) = game.play("1 up\n1").lines().filter(|_| pages.len() < 9) {
        assert!(lines.len() <= 3 && lines.iter().all(|it| it.chars().count() < 70));
        pages.push(lines.concat());
    }
    assert_eq!(pages.len(), 3);
    assert_eq!(pages.concat().replace(' ', ""), long.replace(' ', ""));
}

#[test]
fn walking_away_ends_a_speech_unless_its_speaker_is_gone() {
    for (kind, later) in [("npc", None), ("heart", Some(vec!["Two".to_owned()]))] {
        let mut game = Game::of(&[thing(kind, [40, 112, 16, 16], "say=One\n\nTwo")]);
        assert_eq!(game.walk_to(48.0).lines(), Some(vec!["One".into()]));
        assert_eq!(game.play("90 right").lines(), later);
    }
}

#[test]
fn the_hud_shows_health_above_one_and_the_flags_that_ask_for_it() {
    const HEART: [u8; 4] = [0xff, 0x5c, 0x7a, 255];
    let shown = |tables: &str| {
        let gem = thing("key", [200, 16, 8, 8], "flag=gems");
        let game = Game::new(&level("", &[gem], tables));
        let picture = Screen::new([800, 480], 1.0).frame(|painter, rect| {
            jumpline_game::view::hud(painter, rect, &game.stage, &game.director);
        });
        [HEART, color_of("gems")].map(|color| count(&picture, color))
    };
    assert_eq!(shown("[flag.gems]\nstart = 2"), [0, 0]);
    let ([two, gems], [three, _]) = (
        shown("health = 2\n[flag.gems]\nshow = true"),
        shown("health = 3"),
    );
    assert!(two > 0 && two * 3 == three * 2 && gems > 0);
}

#[test]
fn the_hud_leaves_out_a_flag_that_the_level_does_not_use() {
    let shown = |flag: &str| {
        let key = thing("key", [200, 16, 8, 8], &format!("flag={flag}"));
        let game = Game::new(&level("", &[key], "[flag.gems]\nshow = true"));
        let picture = Screen::new([800, 480], 1.0).frame(|painter, rect| {
            jumpline_game::view::hud(painter, rect, &game.stage, &game.director);
        });
        count(&picture, color_of("gems"))
    };
    assert!(shown("gems") > 0);
    assert_eq!(shown("pearls"), 0);
}

#[test]
fn water_has_no_surface_where_more_water_lies_on_it() {
    let (upper, lower) = ([48, 32, 48, 48], [48, 80, 96, 48]);
    let picture = Game::of(&[upper, lower].map(|area| thing("water", area, ""))).picture();
    // Foam is lighter than the water, along the whole of a surface.
    let has_foam = |x: u32, y: u32| {
        let is_light = |x| (y - 3..y + 3).any(|y| picture.get_pixel(x, y).0[0] > 120);
        (x..x + 30).all(is_light)
    };
    assert!(has_foam(56, 32) && has_foam(104, 80) && !has_foam(56, 80));
}
