//! The settings that name a file.

use jumpline_game::audio;
use jumpline_level::document::Value;

use super::*;

#[test]
fn a_file_from_elsewhere_is_copied_in_and_previewed() {
    let mut session = settings();
    choose(&mut session, "Icon", "pack/a.png");
    assert_eq!(game(&session).icon(), Some("art/a.png"));
    assert!(session.dir().join("g/art/a.png").is_file() && session.has_label("Preview of a.png"));
    fs::remove_file(session.dir().join("g/art/a.png")).unwrap();
    session.frames(2);
    assert!(session.has_label("a.png: file not found"));
    session.click_label("Reset Icon");
    assert_eq!(game(&session).icon(), None);
}

#[test]
fn a_damaged_file_is_refused_by_name_and_changes_nothing() {
    for (label, name) in [
        ("Icon", "bad.png"),
        ("Logo", "wide.png"),
        ("Music", "bad.wav"),
        ("Font", "a.png"),
        ("Backdrop", "a.png"),
        ("Player's sprite", "a.wav"),
    ] {
        let mut session = settings();
        fs::write(session.dir().join("pack/wide.png"), png(2049, 1)).unwrap();
        search(&mut session, label);
        choose(&mut session, label, &format!("pack/{name}"));
        assert!(says(&session, &format!("{name}:")), "{label}");
        assert!(session.has_label("Cancel") && session.steps().is_empty());
        assert_eq!(fs::read_dir(session.dir().join("g")).unwrap().count(), 4);
    }
}

#[test]
fn a_sound_is_replaced_played_silenced_and_added() {
    let mut session = settings();
    session.click_label("Sounds settings");
    assert!(audio::built_in_names().all(|name| session.has_label(&format!("Play {name}"))));
    choose(&mut session, "Sound of jump", "pack/a.wav");
    assert_eq!(game(&session).sound("jump"), Some("sounds/a.wav"));
    session.click_label("Play jump");
    assert!(!says(&session, "cannot be played"));
    fs::write(session.dir().join("g/sounds/a.wav"), &WAV[..20]).unwrap();
    session.click_label("Play jump");
    assert!(says(&session, "cannot be played"));
    session.click_label("Silence jump");
    assert_eq!(game(&session).sound("jump"), Some(""));
    session.click_label("Reset Sound of jump");
    assert_eq!(game(&session).sound("jump"), None);

    search(&mut session, "own sound");
    session.fill("Name of a new sound", "Coin");
    assert!(says(&session, "already"));
    session.fill("Name of a new sound", "Big Bell");
    session.frames(3);
    session.fill("Sound of big_bell", "pack/a.wav");
    assert_eq!(game(&session).sound("big_bell"), Some("sounds/a-2.wav"));
}

#[test]
fn music_plays_until_it_is_stopped_or_the_window_closes() {
    let mut session = settings();
    choose(&mut session, "Music", "pack/a.wav");
    for way_out in ["Stop Music", "Close"] {
        session.click_label("Play Music");
        assert!(session.has_label("Stop Music"));
        session.click_label(way_out);
        session.action(ActionId::GAME_SETTINGS);
        assert!(session.has_label("Play Music"), "{way_out}");
    }
}

#[test]
fn a_levels_music_is_picked_and_played_in_the_inspector() {
    let mut session = desk();
    session.action(ActionId::LEVEL_PROPERTIES);
    session.click_label("Choose Level's Music…");
    session.frames(2);
    session.fill("Level's music", "pack/a.wav");
    session.frames(3);
    let music = Value::File("sounds/a.wav".into());
    assert_eq!(
        session.level().map().properties().get("music"),
        Some(&music)
    );
    fs::remove_file(session.dir().join("g/sounds/a.wav")).unwrap();
    session.click_label("Play Level's Music");
    assert!(session.has_notice("a.wav: file not found"));
    session.undo();
    assert_eq!(session.text(), map_with(""));
}
