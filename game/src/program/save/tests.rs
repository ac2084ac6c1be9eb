use std::fs;

use egui::Key;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::StageOptions;
use crate::controls::{Action, Control};
use crate::pack::Pack;
use crate::program::game::Game;
use crate::program::settings::Setting;

/// A game whose levels are written as `path:contents`, with more lines for its `game.toml`.
fn game(levels: &str, more: &str) -> Game {
    let (mut pack, mut paths) = (Pack::default(), Vec::new());
    for (path, contents) in levels.split(' ').filter_map(|level| level.split_once(':')) {
        let map = format!(
            r#"<map class="{contents}" width="9" height="9" tilewidth="32" tileheight="32">
            <objectgroup><object id="1" type="spawn" x="40" y="40"/></objectgroup></map>"#
        );
        pack.insert(path.as_ref(), map.into());
        paths.push(path);
    }
    let file = format!("levels = {paths:?}\n{more}");
    pack.insert("game.toml".as_ref(), file.into());
    Game::packed(pack, StageOptions::default()).unwrap()
}

fn score(ticks: u32, coins: u32, deaths: u32) -> Score {
    Score {
        ticks,
        coins,
        coin_count: 9,
        deaths,
    }
}

/// A player's machine.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(save: &Value) -> Self {
        let machine = Self::new();
        fs::write(machine.0.path().join("save.json"), save.to_string()).unwrap();
        machine
    }

    fn start(&self, game: &Game) -> Profile {
        let (profile, notice) = Profile::open(Some(Store::in_folder(self.0.path())), game);
        assert_eq!(notice, None);
        profile
    }

    fn stored(&self) -> Value {
        serde_json::from_slice(&fs::read(self.0.path().join("save.json")).unwrap()).unwrap()
    }

    /// For each level, its best time, or `o` if it is only open, or `-` if it is locked.
    fn standing(&self, game: &Game) -> String {
        let Save { levels, open, .. } = self.start(game).save;
        let marks = game
            .levels
            .iter()
            .map(|level| match levels.get(&level.key) {
                Some(best) => best.ticks.to_string(),
                None if open.contains(&level.key) => "o".into(),
                None => "-".into(),
            });
        marks.collect()
    }
}

fn win(profile: &mut Profile, level: &str, ticks: u32) {
    profile.record(level, score(ticks, 0, 0));
    profile.write().unwrap();
}

fn turn_down(profile: &mut Profile, setting: Setting) {
    profile.save.settings.adjust(setting, -1);
    profile.write().unwrap();
}

fn rebind(profile: &mut Profile, action: Action, key: Key) {
    (profile.save.settings.bindings).rebind(action, Control::Key(key));
    profile.write().unwrap();
}

fn action_of(profile: &Profile, key: Key) -> Option<Action> {
    profile.save.settings.bindings.action(Control::Key(key))
}

const FOUR: &str = "a:A b:B c:C d:D";

#[test]
fn progress_follows_its_levels_through_any_update() {
    for (levels, renamed, standing) in [
        ("a:A2 b:B2 c:C2 d:D", "", "12o-"),
        ("a:A x:B2 c:C d:D", "b = 'x'", "12o-"),
        ("a:A x:B c:C d:D", "", "12o-"),
        ("w/a:A2 w/b:B2 w/c:C2 w/d:D2", "", "12o-"),
        ("a:A x:B2 c:C d:D", "", "1oo-"),
        ("b:A a:B c:C d:D", "", "12o-"),
        ("b:A2 a:B2 c:C d:D", "a = 'b'\nb = 'a'", "12o-"),
        (
            "a:A b:N c:B2 d:C2 e:D2",
            "b = 'c'\nc = 'd'\nd = 'e'",
            "1o2o-",
        ),
        ("a:A b:N c:B d:C e:D", "", "1o2o-"),
        ("a:A b:C c:D", "", "1o-"),
        ("n:N a:A b:B m:M k:K c:C d:D", "", "o12o-o-"),
        ("d:D c:C b:B a:A", "", "oo21"),
        ("a:A d:D c:C", "", "1oo"),
    ] {
        let (machine, before) = (Machine::new(), game(FOUR, ""));
        let mut profile = machine.start(&before);
        win(&mut profile, "a", 1);
        win(&mut profile, "b", 2);
        let renamed = format!("[renamed]\n{renamed}");
        // A second start, and then an update that edits every level, change nothing more.
        for levels in [levels, levels, &levels.replace(':', ":edited")] {
            let found = machine.standing(&game(levels, &renamed));
            assert_eq!(found, standing, "{levels} {renamed}");
        }
    }
}

#[test]
fn a_level_that_was_taken_out_has_its_score_when_it_comes_back() {
    let machine = Machine::new();
    win(&mut machine.start(&game(FOUR, "")), "a", 1);
    assert_eq!(machine.standing(&game("a:B c:C", "")), "o-");
    assert_eq!(machine.standing(&game(FOUR, "")), "1o--");
}

#[test]
fn a_win_does_not_move_to_a_level_that_was_the_same() {
    let machine = Machine::new();
    win(&mut machine.start(&game("a:A b:A c:A", "")), "a", 1);
    assert_eq!(machine.standing(&game("a:A2 b:A c:C", "")), "1o-");
}

#[test]
fn progress_of_the_first_release_follows_an_update_too() {
    let disguised = format!("{} = 'x'", crate::pack::disguised("b"));
    for (levels, renamed, standing) in [
        (FOUR, "", "12o-"),
        ("a:A x:B c:C d:D", "b = 'x'", "12o-"),
        ("a:A x:B c:C d:D", &disguised, "12o-"),
        ("b:A a:B c:C d:D", "a = 'b'\nb = 'a'", "12o-"),
        ("a:A x:B c:C d:D", "", "1oo-"),
    ] {
        let scores = json!({"a": score(1, 0, 0), "b": score(2, 0, 0)});
        let machine = Machine::with(&json!({"version": 1, "levels": scores}));
        let game = game(levels, &format!("[renamed]\n{renamed}"));
        for _ in 0..2 {
            assert_eq!(machine.standing(&game), standing, "{levels} {renamed}");
        }
    }
}

#[test]
fn a_level_that_the_first_release_had_opened_stays_open_behind_a_new_one() {
    for (levels, renamed, standing) in [
        ("1-9:A 1-10-cave:B 1-11:C 2-1:D", "", "1o--"),
        ("1-9:A bonus:N 1-10-cave:B 1-11:C", "", "1oo-"),
        ("1-9:A 1-10:N 1-11:B 1-12:C", "1-10 = '1-11'", "1oo-"),
    ] {
        let machine = Machine::with(&json!({"version": 1, "levels": {"1-9": score(1, 0, 0)}}));
        let game = game(levels, &format!("[renamed]\n{renamed}"));
        assert_eq!(machine.standing(&game), standing, "{levels}");
    }
}

#[test]
fn what_a_later_build_wrote_is_used_as_far_as_it_can_be_and_kept() {
    let newer = json!({
        "version": 7,
        "medals": ["gold"],
        "settings": {
            "effects_volume": {"left": 1},
            "music_volume": 3,
            "subtitles": true,
            "bindings": {
                "jump": [{"key": "Hyper"}, {"pad": "north"}],
                "dash": [{"key": "V"}, {"mouse": 2}],
                "grapple": [{"key": "G"}],
            },
        },
        "levels": {"a": {"ticks": 5, "ghost": "rrj"}, "b": "won", "later": {"stars": 3}},
    });
    let (machine, game) = (Machine::with(&newer), game("a:A b:B c:C d:D e:E", ""));
    assert!(machine.standing(&game).starts_with("5oo"));
    let mut profile = machine.start(&game);
    assert_eq!(action_of(&profile, Key::V), Some(Action::Dash));
    assert_eq!(action_of(&profile, Key::Space), Some(Action::Jump));
    win(&mut profile, "a", 4);
    turn_down(&mut profile, Setting::Music);
    rebind(&mut profile, Action::Dash, Key::B);

    let stored = machine.stored();
    for kept in [
        "/version",
        "/medals",
        "/settings/effects_volume",
        "/settings/subtitles",
        "/settings/bindings/jump",
        "/settings/bindings/grapple",
        "/levels/a/ghost",
        "/levels/b",
        "/levels/later",
    ] {
        assert_eq!(stored.pointer(kept), newer.pointer(kept), "{kept}");
    }
    let settings = &stored["settings"];
    let dash = json!([{"key": "B"}, {"mouse": 2}]);
    assert_eq!(settings["bindings"]["dash"], dash);
    assert_eq!(settings["music_volume"], 2);
    assert_eq!(stored["levels"]["a"]["ticks"], 4);
}

#[test]
fn progress_in_a_shape_of_a_later_build_stays_beside_ours() {
    let machine = Machine::with(&json!({"version": 2, "levels": ["a"]}));
    win(&mut machine.start(&game(FOUR, "")), "a", 1);
    assert_eq!(machine.stored()["levels"], json!(["a"]));
    assert_eq!(machine.standing(&game(FOUR, "")), "1o--");
}

#[test]
fn two_windows_keep_each_others_wins_bests_and_settings() {
    let (machine, game) = (Machine::new(), game(FOUR, "id = 'x'"));
    let [mut one, mut two] = [(); 2].map(|()| machine.start(&game));
    one.record("a", score(500, 7, 0));
    win(&mut one, "b", 2);
    turn_down(&mut one, Setting::Music);
    rebind(&mut one, Action::Jump, Key::V);
    two.record("a", score(300, 2, 4));
    turn_down(&mut two, Setting::Effects);
    rebind(&mut two, Action::Dash, Key::B);

    let both = machine.start(&game);
    assert_eq!(both.save.levels, two.save.levels);
    assert_eq!(both.save.levels["a"], score(300, 7, 0));
    assert!(both.save.open.contains("c"));
    let settings = &machine.stored()["settings"];
    assert_eq!(settings["music_volume"], 6);
    assert_eq!(settings["effects_volume"], 7);
    let actions = [Key::V, Key::B].map(|key| action_of(&both, key));
    assert_eq!(actions, [Some(Action::Jump), Some(Action::Dash)]);

    rebind(&mut two, Action::Restart, Key::V);
    let clashed = machine.start(&game);
    let actions = [Key::V, Key::Space].map(|key| action_of(&clashed, key));
    assert_eq!(actions, [Some(Action::Restart), Some(Action::Jump)]);
}

#[test]
fn erased_progress_is_not_brought_back_by_another_window() {
    let (machine, game) = (Machine::new(), game(FOUR, ""));
    let [mut one, mut two] = [(); 2].map(|()| machine.start(&game));
    win(&mut two, "a", 1);
    one.erase_progress();
    one.write().unwrap();
    turn_down(&mut two, Setting::Music);
    assert_eq!(machine.standing(&game), "o---");
}

#[test]
fn a_win_that_could_not_be_written_is_written_later() {
    let (machine, game) = (Machine::new(), game(FOUR, ""));
    let (mut profile, path) = (machine.start(&game), machine.0.path().join("save.json"));
    fs::create_dir(&path).unwrap();
    profile.record("a", score(1, 0, 0));
    assert!(profile.write().is_err() && profile.save.open.contains("b"));
    fs::remove_dir(&path).unwrap();
    turn_down(&mut profile, Setting::Music);
    assert_eq!(machine.standing(&game), "1o--");
}

#[test]
fn games_that_shared_a_save_each_keep_it_and_part_once_they_have_ids() {
    let machine = Machine::with(&json!({"version": 1, "levels": {"a": score(1, 0, 0)}}));
    let [one, two] = ["Jump!", "Jump+"].map(|title| {
        let without_id = game(FOUR, &format!("title = '{title}'"));
        let with_id = game(FOUR, &format!("id = '{}'", without_id.id()));
        assert_eq!(folder_name(with_id.id()), "jumpline-jump");
        with_id
    });
    win(&mut machine.start(&one), "b", 2);
    assert_eq!(machine.standing(&two), "1o--");
    win(&mut machine.start(&two), "b", 3);
    assert_eq!(
        [&one, &two].map(|it| machine.standing(it)),
        ["12o-", "13o-"]
    );
}

#[test]
fn a_damaged_save_is_set_aside_whole() {
    let machine = Machine::new();
    let (folder, cases) = (machine.0.path(), ["", r#"{"version":1,"levels":{"a":"#]);
    for text in cases {
        fs::write(folder.join("save.json"), text).unwrap();
        let (mut profile, notice) = Profile::open(Some(Store::in_folder(folder)), &game(FOUR, ""));
        assert!(notice.as_ref().unwrap().contains("damaged"), "{notice:?}");
        profile.write().unwrap();
    }
    for (number, text) in (1..).zip(cases) {
        let kept = folder.join(format!("save-unreadable-{number}.json"));
        assert_eq!(fs::read_to_string(kept).unwrap(), text);
    }
}

#[test]
fn the_first_release_and_this_one_read_each_others_saves() {
    let save = Save::parse(include_bytes!("version-1.json"), Path::new("s")).unwrap();
    assert_eq!(save.levels["levels/01.tmx"], score(1234, 7, 2));
    assert_ne!(save.settings.bindings, Settings::default().bindings);
    assert_eq!(save.settings.speed(), 0.7);

    let machine = Machine::new();
    win(&mut machine.start(&game(FOUR, "id = 'x'")), "a", 1);
    let stored = machine.stored();
    assert_eq!(stored["version"], 1);
    assert_eq!(stored["settings"], json!(Settings::default()));
    let entry = json!({"ticks": 1, "coins": 0, "coin_count": 9, "deaths": 0});
    assert_eq!(stored["levels"], json!({"a": entry}));
}
