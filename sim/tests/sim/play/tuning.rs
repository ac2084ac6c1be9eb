//! Where settings come from, and what is refused.

use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::level::Level;
use jumpline_physics::Length;
use jumpline_sim::tuning::{Origin, Preset, Settings, key, keys};

/// Each source is `key=value` pairs with spaces between.
fn resolve(tile: u32, game: &str, map: &str, set: &str) -> Result<Settings, String> {
    fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
        text.split_whitespace()
            .filter_map(|pair| pair.split_once('='))
    }
    let properties: String = pairs(map)
        .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
        .collect();
    let tmx = format!(
        r#"<map orientation="orthogonal" width="9" height="9" tilewidth="{tile}" tileheight="{tile}">
            <properties>{properties}</properties></map>"#
    );
    let files = Memory::from_iter([
        ("a.tmx", tmx),
        (
            "game.toml",
            format!("[tuning]\n{}", game.replace(' ', "\n")),
        ),
    ]);
    let level = Level::load(
        Arc::new(files),
        "a.tmx".as_ref(),
        Some("game.toml".as_ref()),
    )
    .expect("the files are sound");
    let set: Vec<_> = pairs(set)
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect();
    Settings::of(&level, &set).map_err(|error| error.to_string())
}

fn read(settings: &Settings, name: &str) -> (f64, Origin) {
    let key = key(name).expect("it is a key");
    (settings.value(key), settings.origin(key))
}

#[test]
fn later_sources_win_key_by_key_in_any_letter_case() {
    let settings = resolve(
        32,
        "run_speed=1 gravity=1 step_up=1",
        "Gravity=2 STEP_UP=2 weather=rain",
        "step_Up=3 Preset=Classic",
    )
    .unwrap();
    let expected = [
        (0.0, Origin::Preset),
        (1.0, Origin::Game),
        (2.0, Origin::Map),
        (3.0, Origin::CommandLine),
    ];
    assert_eq!(
        ["coyote_time", "run_speed", "gravity", "step_up"].map(|name| read(&settings, name)),
        expected
    );
    assert_eq!(
        (settings.preset, settings.movement.step_up),
        (Preset::Classic, Length::from_px(3.0))
    );
}

#[test]
fn a_presets_lengths_scale_with_the_tiles_and_a_users_never_do() {
    let settings = resolve(16, "", "run_speed=240", "preset=classic").unwrap();
    let names = [
        "player_height",
        "gravity",
        "view_width",
        "jump_height",
        "max_slope",
        "dash_time",
        "run_speed",
    ];
    assert_eq!(
        names.map(|name| read(&settings, name).0),
        [16.0, 750.0, 400.0, 109.25 / 2.0, 50.0, 0.15, 240.0]
    );
}

#[test]
fn a_jump_is_given_by_whichever_pair_of_keys_comes_last() {
    let jump = |game, set| {
        let tuning = resolve(32, game, "", set).unwrap().movement;
        (
            tuning.jump_height().px().round(),
            tuning.jump_time(),
            tuning.jump_speed.speed().round(),
        )
    };
    assert!(matches!(
        jump("jump_speed=100 gravity=9", "jump_height=96 jump_time=0.5"),
        (96.0, 30, _)
    ));
    assert!(matches!(
        jump("jump_height=96 jump_speed=100", ""),
        (96.0, ..)
    ));
    assert!(matches!(
        jump("jump_height=96 jump_time=0.5", "jump_speed=300"),
        (_, 30, 300.0)
    ));
    assert_eq!(jump("jump_time=0.5", "").0, jump("", "").0);
    assert_eq!(jump("jump_time=0.5", "gravity=1500"), jump("", ""));
}

#[test]
fn an_error_names_the_key_its_source_and_its_range() {
    let range = "`run_speed` must be a number from 0 to 100000 px/s, not `-5`";
    for ([game, map, set], expected) in [
        (
            ["gravity=1 run_speed=-5", "", ""],
            format!("game.toml:3: {range}"),
        ),
        (
            ["", "run_speed=-5", ""],
            format!("a.tmx: the map's property {range}"),
        ),
        (["", "", "run_speed=-5"], format!("--set: {range}")),
        (
            ["gravty=1", "", ""],
            "game.toml:2: `gravty` is not a tuning key; did you mean `gravity`?".into(),
        ),
        (
            ["", "", "weather=1"],
            "--set: `weather` is not a tuning key; docs/movement.md lists them".into(),
        ),
        (
            ["", "", "preset=fast"],
            "--set: `preset` must be classic or modern, not `fast`".into(),
        ),
        (
            ["", "", "gravity=0 jump_height=9"],
            "a.tmx: `jump_height` needs `gravity` above 0, or a `jump_time`".into(),
        ),
    ] {
        assert_eq!(resolve(32, game, map, set).unwrap_err(), expected);
    }
}

#[test]
fn the_manual_has_a_true_row_for_every_key_and_no_other() {
    let presets = [Preset::Classic, Preset::Modern]
        .map(|preset| resolve(32, "", "", &format!("preset={preset}")).unwrap());
    let rows = keys().map(|key| {
        let [classic, modern] = presets
            .each_ref()
            .map(|settings| key.format((settings.value(key) * 1e3).round() / 1e3));
        let range = format!(
            "{} to {} {}",
            key.format(key.min),
            key.format(key.max),
            key.unit.symbol()
        );
        let range = range.trim_end().replace("false to true", "true or false");
        format!(
            "| `{}` | {range} | {classic} | {modern} | {} |\n",
            key.name, key.help
        )
    });
    let manual = include_str!("../../../../docs/movement.md").lines();
    let found = manual
        .skip_while(|line| *line != "## Keys")
        .filter(|line| line.starts_with("| `"));
    let (found, rows): (String, String) = (
        found.map(|line| format!("{line}\n")).collect(),
        rows.collect(),
    );
    assert!(
        found == rows,
        "the rows of docs/movement.md should be:\n{rows}"
    );
}
