//! Game Settings, a level's music, and Play Whole Game.

mod files;
mod whole_game;

use std::fs;
use std::path::Path;

use egui::{Key as Press, Modifiers};
use egui_kittest::kittest::Queryable;
use jumpline::ActionId;
use jumpline_level::game_file::{GameFile, KeyGroup, KeyType, keys};

use crate::support::{Session, map_with, png};

const GAME: &str =
    "jumpline = 2\ntitle = 'Old' # ours\nlevels = ['a.tmx']\n[flag.gems]\nshow = true\n";
/// Two samples of silence.
const WAV: &[u8] =
    b"RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0@\x1f\0\0@\x1f\0\0\x01\0\x08\0data\x02\0\0\0\x80\x80";
const TILESET: &[u8] =
    br#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
 <image source="t.png" width="8" height="8"/></tileset>"#;

/// A game in `g`, and beside it a `pack` of the designer's files.
fn desk() -> Session {
    let (map, image) = (map_with(""), png(8, 8));
    let fonts = egui::FontDefinitions::default().font_data;
    let files: [(&str, &[u8]); 9] = [
        ("g/game.toml", GAME.as_bytes()),
        ("g/a.tmx", map.as_bytes()),
        ("g/t.tsx", TILESET),
        ("g/t.png", &image),
        ("pack/a.png", &image),
        ("pack/a.wav", WAV),
        ("pack/a.ttf", (*fonts["Hack"].font).as_ref()),
        ("pack/bad.png", &image[..40]),
        ("pack/bad.wav", &WAV[..20]),
    ];
    Session::with_files(&files, "g")
}

fn settings() -> Session {
    let mut session = desk();
    open(&mut session);
    session
}

fn open(session: &mut Session) {
    // The inspector has a Title and a Music too.
    session.action(ActionId::SHOW_SIDE_PANELS);
    session.chord(Modifiers::COMMAND, Press::Comma);
    session.frames(3);
}

fn game(session: &Session) -> &GameFile {
    session.level().game().unwrap()
}

fn search(session: &mut Session, words: &str) {
    session.fill("Search the settings", words);
    session.frames(2);
}

/// Gives a path to the chooser of the setting with this label.
fn choose(session: &mut Session, label: &str, path: &str) {
    session.click_label(&format!("Choose {label}"));
    session.frames(2);
    session.fill(label, path);
    session.frames(3);
}

fn says(session: &Session, words: &str) -> bool {
    let mut labels = session.harness.query_all_by_label_contains(words);
    labels.next().is_some()
}

#[test]
fn every_key_that_holds_a_value_has_a_field_that_sets_it_as_one_step() {
    let mut session = settings();
    for key in game(&session).keys() {
        search(&mut session, &key.path);
        let (label, before) = (&*key.label, game(&session).value(&key).cloned());
        match key.holds {
            KeyType::Text if key.group == KeyGroup::Words => {
                session.fill(&format!("{label} ({})", key.help), "Mot");
            }
            KeyType::Text => session.fill(label, "Mot"),
            KeyType::LongText => {
                session.type_into(label, "A\nB");
                session.key(Press::Escape);
            }
            KeyType::Color => session.fill(label, "102030"),
            KeyType::Image => choose(&mut session, label, "pack/a.png"),
            KeyType::Sound => choose(&mut session, label, "pack/a.wav"),
            KeyType::Font => choose(&mut session, label, "pack/a.ttf"),
            KeyType::Map => choose(&mut session, label, "g/a.tmx"),
            KeyType::Tileset => choose(&mut session, label, "g/t.tsx"),
            KeyType::Choice(words) => session.click_label(words[1]),
            KeyType::Choices(_) => {
                let first = game(&session).list(&key)[0].to_owned();
                session.click_label(&format!("Take {first} out of {label}"));
            }
            KeyType::Folders => {
                session.click_label("Add a Folder…");
                session.frames(2);
                session.fill(label, "pack");
            }
            KeyType::Maps => {
                assert!(session.has_label("Open the Levels Panel"));
                continue;
            }
        }
        session.frames(2);
        assert_ne!(game(&session).value(&key), before.as_ref(), "{}", key.path);
        assert_eq!(session.steps().len(), 1, "{}", key.path);
        session.undo();
        assert_eq!(game(&session).to_bytes(), GAME.as_bytes(), "{}", key.path);
    }
}

#[test]
fn every_key_and_table_that_the_reader_knows_has_a_row() {
    let unknown = GameFile::parse(b"zzzzzz = 'z'", Path::new("game.toml")).unwrap();
    let message = &unknown.problems()[0].message;
    let (_, known) = message.split_once("the keys here are ").unwrap();
    let mut session = settings();
    for name in known.split(", ") {
        search(&mut session, &format!("[{name}]"));
        assert!(!session.has_label("No setting is found."), "{name}");
    }
    // Brackets look for a key alone, so a word of some help cannot have passed for one.
    search(&mut session, "[camera_shows]");
    assert!(session.has_label("No setting is found."));
}

#[test]
fn every_page_opens_with_all_its_controls_named() {
    let mut session = settings();
    let groups = KeyGroup::ALL.map(KeyGroup::label).into_iter();
    for page in groups.chain(["Sounds", "Mechanics", "Levels and files"]) {
        session.click_label(&format!("{page} settings"));
        session.harness.check_accessibility();
    }
    search(&mut session, "[sprites]");
    session.click_label("Open the Sprite Editor");
    assert!(!session.has_label("Search the settings"));
    session.key(Press::Escape);
    session.action(ActionId::GAME_SETTINGS);
    session.click_label("Mechanics settings");
    session.click_label("Open the Tuning Panel");
    assert!(session.has_label("Preset") && !session.has_label("Search the settings"));
}

#[test]
fn a_wrong_value_is_explained_and_changes_nothing() {
    let mut session = settings();
    for (path, label, text, cause) in [
        ("colors.accent", "Accent", "gold", "must be a colour"),
        (
            "words.best",
            "Best {time} (Results)",
            "{temps}",
            "fills in {time}",
        ),
    ] {
        search(&mut session, path);
        session.fill(label, text);
        assert!(says(&session, cause), "{path}");
        assert!(session.steps().is_empty(), "{path}");
    }
}

#[test]
fn esc_leaves_a_field_first_and_saving_keeps_the_files_comments() {
    let mut session = settings();
    session.type_into("Title", "Oops");
    session.key(Press::Escape);
    assert!(session.has_label("Search the settings") && session.steps().is_empty());
    session.fill("Title", "New");
    session.fill("View width", "320");
    session.click_label("HUD settings");
    session.click_label("Add to Top right");
    session.click_label("coins");
    assert_eq!(game(&session).list(&keys::HUD_RIGHT), ["timer", "coins"]);
    session.click_label("Reset Top right");
    assert_eq!(game(&session).value(&keys::HUD_RIGHT), None);
    session.chord(Modifiers::COMMAND, Press::S);
    session.frames(2);
    let saved = fs::read_to_string(session.dir().join("g/game.toml")).unwrap();
    assert!(saved.contains("title = \"New\" # ours") && saved.contains("view_width = 320"));
    session.key(Press::Escape);
    session.frames(2);
    assert!(!session.has_label("Search the settings"));
}

#[test]
fn a_level_in_no_game_is_told_how_to_get_one() {
    let mut session = Session::new();
    session.action(ActionId::GAME_SETTINGS);
    assert!(session.has_notice("New Game") && !session.has_label("Search the settings"));
}

/// The harness fails a frame that has a character which no font has.
#[test]
fn the_colour_picker_has_a_sign_for_its_copy_button() {
    let mut s = desk();
    s.action(ActionId::GAME_SETTINGS);
    s.type_into("Search the settings", "Accent");
    s.frames(10);
    s.point_at(s.position_of("Pick Accent"));
    s.button(egui::PointerButton::Primary, true);
    s.release();
    s.frames(4);
    assert!(s.has_label("📋"));
}
