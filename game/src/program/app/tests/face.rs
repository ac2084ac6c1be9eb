//! A game with its own words, font, colours and pictures.

use std::collections::BTreeSet;
use std::io::Cursor;

use egui::{Color32, Shape, TextureId};
use epaint_default_fonts::HACK_REGULAR;
use jumpline_level::game_file::{KeyGroup, keys};

use super::worlds::fixture::{self, Room};
use super::*;
use crate::controls::Action;

const SIGN: &str = r#"<objectgroup><object id="90" x="200" y="60" width="90" height="20"><text>знак</text></object></objectgroup>"#;
const SPRITE: &str = r#"<tileset name="s" tilewidth="4" tileheight="4" tilecount="1" columns="1"><image source="dot.png" width="4" height="4"/></tileset>"#;

/// A world with speech, a coin, hearts, a shown flag and a sign, and `more` of `game.toml`.
fn game(more: &str) -> Files {
    let hall = Room::new("1", [0, 0])
        .with("spawn", [280, 160, 0, 0], &[])
        .with("npc", [270, 140, 20, 20], &[("say", "привет")])
        .with("coin", [100, 140, 12, 12], &[])
        .with("goal", [8, 128, 16, 32], &[]);
    let hall = Room {
        head: SIGN.into(),
        ..hall
    };
    let mine = Room::new("2", [320, 0]).with("key", [200, 140, 12, 12], &[("flag", "gems")]);
    let mut files = fixture::files(&[hall, mine]);
    let top = fixture::GAME.replace("w.world", "1.world");
    files[0].1 = format!("ending = 'всё'\n{top}health = 3\n{more}").into();
    files[1].0 = "1.world".into();
    let mut png = Cursor::new(Vec::new());
    let dot = image::RgbaImage::from_pixel(4, 4, image::Rgba([0, 255, 0, 255]));
    dot.write_to(&mut png, image::ImageFormat::Png).unwrap();
    files.extend([
        ("dot.png".into(), png.into_inner()),
        ("dot.tsx".into(), SPRITE.into()),
        ("own.ttf".into(), HACK_REGULAR.into()),
    ]);
    files
}

fn player(more: &str) -> Player {
    let mut player = Player::of(game(more), tempfile::tempdir().unwrap());
    player.harness.run_steps(15);
    player
}

/// What a frame was made of.
#[derive(Default)]
struct Seen {
    texts: Vec<(Pos2, String)>,
    colors: BTreeSet<[u8; 4]>,
    pictures: usize,
}

impl Seen {
    fn add(&mut self, player: &Player) {
        for clipped in &player.harness.output().shapes {
            let mut color = |color: Color32| _ = self.colors.insert(color.to_array());
            match &clipped.shape {
                Shape::Text(text) => {
                    color(text.fallback_color);
                    self.texts.push((text.pos, text.galley.text().to_owned()));
                }
                Shape::Mesh(mesh) if mesh.texture_id != TextureId::default() => self.pictures += 1,
                Shape::Mesh(mesh) => mesh.vertices.iter().for_each(|it| color(it.color)),
                Shape::Circle(circle) => color(circle.fill),
                Shape::Rect(rect) => color(rect.fill),
                _ => {}
            }
        }
    }

    fn of(player: &Player) -> Self {
        let mut seen = Self::default();
        seen.add(player);
        seen
    }

    fn place_of(&self, text: &str) -> Option<Pos2> {
        Some(self.texts.iter().find(|it| it.1 == text)?.0)
    }
}

/// Shows every page, and the level under the HUD, for each kind of device.
fn tour(player: &mut Player) -> Seen {
    let score = |ticks| Score {
        ticks,
        coins: 1,
        coin_count: 1,
        deaths: 0,
    };
    let results = |best| Page::Results {
        score: score(100),
        best_before: Some(score(best)),
    };
    let mut seen = Seen::of(player);
    for device in 0..3 {
        player.harness.state_mut().arrive(Destination::Level(0));
        match device {
            0 => player.press(&[Key::ArrowUp]),
            1 => player.press_pad(PadButton::Up),
            _ => [TouchPhase::Start, TouchPhase::End]
                .into_iter()
                .for_each(|it| player.touch(1, it, pos2(400.0, 470.0))),
        }
        seen.add(player);
        player.harness.state_mut().open_map();
        for page in [
            Page::Map,
            Page::Title,
            Page::Levels,
            Page::Paused,
            Page::Restarting,
            Page::Settings,
            Page::Controls,
            Page::Rebinding(Action::Jump),
            Page::Erasing,
            Page::Credits(0),
            results(50),
            results(500),
            Page::Lost,
            Page::Ending,
            Page::Failed("беда".into()),
        ] {
            player.harness.state_mut().open(page);
            player.harness.run_steps(10);
            seen.add(player);
        }
    }
    seen
}

#[test]
fn no_english_is_left_on_any_page_when_every_word_is_replaced() {
    let english = |words: &str| {
        let face = format!("[face]\nfont = 'own.ttf'\ncredits = 'мы'\n[words]\n{words}");
        let seen = tour(&mut player(&face));
        assert!(seen.place_of("привет").and(seen.place_of("знак")).is_some());
        // A key that is a letter, and a pad's bumpers, are called what is printed on them.
        let words = seen
            .texts
            .iter()
            .flat_map(|it| it.1.split(|it: char| !it.is_ascii_alphabetic()));
        BTreeSet::from_iter(
            words
                .filter(|it| it.len() > 1 && !["LB", "RB"].contains(it))
                .map(str::to_owned),
        )
    };
    let untouched = english("");
    for word in [
        "Untitled",
        "Unexplored",
        "Flawless",
        "choose",
        "Stick",
        "Room",
        "Credits",
    ] {
        assert!(untouched.contains(word), "the tour misses {word}");
    }
    let line = |word: &Word| {
        format!(
            "{} = 'слово {}'\n",
            word.name(),
            String::from_iter(word.blanks())
        )
    };
    assert_eq!(
        english(&String::from_iter(Word::ALL.iter().map(line))),
        BTreeSet::new()
    );
}

#[test]
fn none_of_the_built_in_colours_is_left_when_all_are_replaced() {
    let colors = || {
        keys::FIXED
            .iter()
            .filter(|key| key.group == KeyGroup::Colors)
    };
    // The built-in looks of things have colours too, so only what a page adds to a bare level counts.
    let of_pages = |more: &str| {
        let mut files = game(&format!("[flag.gems]\nshow = true\n{more}"));
        files[2].1 =
            fixture::files(&[Room::empty("1", [0, 0]).with("spawn", [280, 160, 0, 0], &[])])[2]
                .1
                .clone();
        let mut player = Player::of(files, tempfile::tempdir().unwrap());
        player.harness.run_steps(15);
        let mut colors = tour(&mut player).colors;
        let player = crate::draw::palette::PLAYER.channels();
        colors.retain(|it| ![player, crate::draw::palette::BACKGROUND.channels()].contains(it));
        colors.retain(|[red, green, blue, _]| red != green || green != blue);
        colors
    };
    assert!(of_pages("").len() >= 8);
    let greys = (1..)
        .zip(colors())
        .map(|(shade, key)| format!("{} = '#{}'\n", key.path, format!("{shade}0").repeat(3)));
    let greys = String::from_iter(greys).replace("colors.", "");
    assert_eq!(of_pages(&format!("[colors]\n{greys}")), BTreeSet::new());
}

#[test]
fn the_title_screen_has_the_logo_and_no_signs() {
    let plain = Seen::of(&player("[face]\nfont = 'own.ttf'"));
    assert!(plain.place_of("Untitled").is_some() && plain.place_of("знак").is_none());
    let own = Seen::of(&player("[face]\nfont = 'own.ttf'\nlogo = 'dot.png'"));
    assert_eq!(
        (own.place_of("Untitled"), own.pictures),
        (None, plain.pictures + 1)
    );
}

#[test]
fn a_font_that_cannot_be_used_gives_way_and_is_told_of() {
    let player = player("[face]\nfont = 'dot.png'");
    let (notice, _) = player.harness.state().notice.as_ref().unwrap();
    assert!(
        notice.contains("dot.png") && player.sees("Play"),
        "{notice}"
    );
}

#[test]
fn the_hud_has_the_items_and_the_icons_that_the_game_lists() {
    let hud = |more: &str| {
        let mut player = player(&format!(
            "[flag.gems]\nshow = true\n[face]\nfont = 'own.ttf'\n{more}"
        ));
        player.choose("Play");
        Seen::of(&player)
    };
    let usual = hud("");
    assert!(usual.place_of("gems 0").unwrap().y > usual.place_of("0/1").unwrap().y);
    assert!(usual.texts.iter().any(|it| it.1.starts_with("0:00")));
    let own = hud(
        "[hud]\nleft = ['health']\nright = ['flags', 'coins']\nbelow = []\n\
        [icons]\nheart = 'dot.png'\ncoin = 'dot.png'\n[flag_icons]\nGems = 'dot.png'",
    );
    let [gems, coins] = ["0", "0/1"].map(|text| own.place_of(text).unwrap());
    assert!(400.0 < gems.x && gems.x < coins.x && gems.y == coins.y);
    assert!(!own.texts.iter().any(|it| it.1.starts_with("0:00")));
    assert_eq!(own.pictures, usual.pictures + 5);
    assert_eq!(
        hud("[sprites]\nheart = 'dot.tsx'").pictures,
        usual.pictures + 3
    );
}

#[test]
fn long_credits_are_paged_and_a_game_without_any_has_no_such_row() {
    assert!(!player("").sees("Credits"));
    let names = String::from_iter((1..=9).map(|it| format!("Name {it}\\n")));
    let mut player = player(&format!("[face]\ncredits = \"{names}# Music\\nLast\""));
    player.choose("Credits");
    assert!(player.sees("Name 9") && !player.sees("Music"));
    player.press(&[Key::ArrowRight]);
    assert!(player.sees("Music") && player.sees("Last") && !player.sees("Name 9"));
    player.press(&[Key::ArrowRight, Key::ArrowLeft, Key::ArrowLeft]);
    assert!(player.sees("Name 1"));
}
