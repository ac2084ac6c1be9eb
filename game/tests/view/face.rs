//! A game's own font and particles, and text that cannot be shown.

use std::path::Path;
use std::sync::Arc;

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use jumpline_game::draw::{RenderOptions, render};
use jumpline_game::face::Font;
use jumpline_game::view::{Director, LevelView};
use jumpline_game::{Stage, StageOptions, State, problems, step};
use jumpline_level::files::Memory;
use jumpline_level::level::{Level, MAX_FONT_BYTES};

use crate::screen::Screen;
use crate::support::{TILESET, level_with, png, run};

const OWN: &str = "[face]\nfont = 'own.ttf'\n";
const GREEN_SPRITE: &[u8] =
    br#"<tileset name="s" tilewidth="16" tileheight="16" tilecount="4" columns="4">
    <image source="tiles.png" width="64" height="16"/><tile id="1" type="idle"/></tileset>"#;

fn level_and(game: &str, objects: &str, files: &[(&str, &[u8])]) -> Level {
    let game = format!("jumpline = 2\nlevels = ['level.tmx']\n{game}");
    let body = format!(
        r##"{TILESET}<objectgroup><object type="solid" y="128" width="160" height="32"/>
        <object type="spawn" x="24" y="128"/>{objects}</objectgroup>"##
    );
    let own = [("game.toml", game.as_bytes()), ("own.ttf", HACK_REGULAR)];
    level_with(r#"width="10" height="10""#, &body, &[&own, files].concat())
}

fn sign(text: &str) -> String {
    format!(
        r#"<object id="7" x="8" y="8" width="140" height="40"><text wrap="1">{text}</text></object>"#
    )
}

fn errors(level: &Level) -> Vec<String> {
    let of_game = problems::of_game(level.files(), level.game().expect("a game"));
    let all = of_game.into_iter().chain(problems::of_text(level));
    all.filter(|it| it.is_error())
        .map(|it| it.message)
        .collect()
}

#[test]
fn text_that_the_font_lacks_is_an_error_that_says_where() {
    let say = r#"<object id="8" type="npc" x="8" y="8" width="9" height="9">
        <properties><property name="say" value="a 日"/></properties></object>"#;
    for (top, tables, objects, place) in [
        (
            "",
            "",
            &*sign("日本日"),
            "日 (U+65E5), 本 (U+672C), used in the sign that is object 7",
        ),
        ("", "", say, "what object 8 says"),
        ("title = '日'\n", "", "", "title"),
        ("ending = '日'\n", "", "", "ending"),
        ("", "credits = '日'\n", "", "credits"),
        ("", "[words]\nplay = '日'\n", "", "word `play`"),
    ] {
        for (face, font) in [("[face]\n", "The built-in font"), (OWN, "The font own.ttf")] {
            let errors = errors(&level_and(&format!("{top}{face}{tables}"), objects, &[]));
            let [error] = &errors[..] else {
                panic!("{place}: {errors:?}")
            };
            assert!(
                error.starts_with(&format!("{font} lacks 日 (U+65E5)")) && error.contains(place),
                "{error}"
            );
        }
    }
}

#[test]
fn text_that_shows_or_is_never_shown_is_no_error() {
    let hidden = sign("日").replace("<object", r#"<object visible="0""#);
    for (game, objects) in [
        (
            "title = 'Été в горах'\nending = '★ ♥ ▶'",
            &*sign("Ça va? Привет, Ωμέγα…&#10;\t“ok” — ½\u{200b}"),
        ),
        ("", &hidden),
        ("title = '日'\n[face]\nlogo = 'tiles.png'", ""),
        (OWN, &sign("Բարեւ")),
    ] {
        assert_eq!(errors(&level_and(game, objects, &[])), [""; 0], "{game}");
    }
    assert_eq!(errors(&level_and("", &sign("Բարեւ"), &[])).len(), 1);
}

#[test]
fn a_render_sets_signs_in_the_games_font_and_follows_its_file() {
    let picture = |level: &Level| render(level, &RenderOptions::default()).expect("a picture");
    let with = |game, font| picture(&level_and(game, &sign("Hello"), &[("own.ttf", font)]));
    assert!(with("", HACK_REGULAR) != with(OWN, HACK_REGULAR));
    assert!(with("", HACK_REGULAR) == with(OWN, UBUNTU_LIGHT));

    let folder = tempfile::tempdir().expect("a folder");
    let path = |name: &str| folder.path().join(name);
    let level = level_and(OWN, &sign("Hello"), &[]);
    for name in ["level.tmx", "game.toml", "tiles.png", "own.ttf"] {
        std::fs::write(
            path(name),
            level.files().read(name.as_ref()).expect("a file"),
        )
        .expect("room");
    }
    let level = Level::load(
        Arc::new(jumpline_level::files::Disk),
        &path("level.tmx"),
        None,
    )
    .expect("a level");
    std::fs::write(path("own.ttf"), UBUNTU_LIGHT).expect("room");
    assert!(picture(&level.reloaded(&[path("own.ttf")])) == with(OWN, UBUNTU_LIGHT));
}

#[test]
fn a_bad_font_or_picture_is_an_error_with_its_name_and_cause() {
    let mut huge = HACK_REGULAR.to_vec();
    huge.resize(MAX_FONT_BYTES + 1, 0);
    let wide = png(2049, 1, |_, _| [0; 4]);
    for (key, bytes, cause) in [
        ("face.font", &b"words"[..], "not a TrueType"),
        ("face.font", &HACK_REGULAR[..9000], "cut short"),
        ("face.font", b"OTTO\0\0\0\0\0\0\0\0", "damaged"),
        ("face.font", &huge, "32 MiB"),
        ("face.logo", &wide, "2049x1"),
        ("icons.coin", &wide[..60], "cut short"),
        ("flag_icons.gems", b"words", "not a PNG"),
    ] {
        let errors = errors(&level_and(
            &format!("{key} = 'bad'"),
            &sign("Բ"),
            &[("bad", bytes)],
        ));
        assert!(
            errors[0].starts_with("bad: ") && errors[0].contains(cause),
            "{errors:?}"
        );
    }
}

#[test]
fn no_damage_to_a_font_makes_it_panic() {
    let (mut dice, mut refused) = (fastrand::Rng::with_seed(20), 0);
    for round in 0..120 {
        let mut bytes = HACK_REGULAR.to_vec();
        // The list of tables and the small tables are at the start.
        let reach = [300, 2000, bytes.len()][round % 3];
        (0..reach / 40).for_each(|_| bytes[dice.usize(4..reach)] = dice.u8(..));
        let files = Memory::from_iter([("own.ttf", &bytes[..])]);
        refused += usize::from(Font::load(&files, Path::new("own.ttf")).is_err());
        let level = level_and(
            OWN,
            &sign("The quick brown fox, שלום 12"),
            &[("own.ttf", &bytes)],
        );
        render(&level, &RenderOptions::default()).expect("a picture");
    }
    assert!((1..120).contains(&refused), "{refused}");
}

#[test]
fn particles_have_the_colours_of_the_art_in_a_game_with_a_face() {
    let coin = r#"<object type="coin" gid="2" x="40" y="128" width="16" height="16"/>"#;
    // How many pixels are the coin's green, and the built-in gold, just after it is taken.
    let specks_of = |game: &str, coin: &str| {
        let stage = Stage::new(
            &level_and(game, coin, &[("green.tsx", GREEN_SPRITE)]),
            &StageOptions::default(),
        )
        .expect("a stage");
        let mut state = State::start(&stage);
        let (mut director, mut since) = (Director::new(&stage, &state), 0);
        for input in run("120 right").inputs() {
            let mut events = Vec::new();
            step(&stage, &mut state, input, &mut events);
            director.tick(&stage, &state, &events);
            since += state.coins();
            if since == 6 {
                break;
            }
        }
        let mut screen = Screen::new([160; 2], 1.0);
        screen.blends = true;
        let picture = screen.frame(|painter, rect| {
            let moment = director.moment(&stage, 1.0);
            LevelView::default().paint(painter, rect, [80.0; 2], 1.0, stage.level(), &moment);
        });
        let has = |test: fn(&[u8; 4]) -> bool| picture.pixels().any(|it| test(&it.0));
        [
            has(|it| it[0] < 20 && it[1] > 200),
            has(|it| it[0] > 200 && it[2] < 100),
        ]
    };
    let (specks, bare) = (
        |game: &str| specks_of(game, coin),
        coin.replace(r#"gid="2" x="40" y="128""#, r#"x="40" y="112""#),
    );
    assert_eq!(specks_of(OWN, &bare), [false, true]);
    assert_eq!(
        specks_of(&format!("{OWN}[sprites]\ncoin = 'green.tsx'"), &bare),
        [true, false]
    );
    assert_eq!(specks(""), [false, true]);
    assert_eq!(specks(OWN), [true, false]);
    assert_eq!(specks("face.particles = 'art'"), [true, false]);
    assert_eq!(
        specks(&format!("{OWN}particles = 'built_in'")),
        [false, true]
    );
}
