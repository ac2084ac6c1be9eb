//! The table of the keys of `game.toml` that hold a plain value.

use jumpline_level::game_file::{GameEdit, GameFile, KeyType, KeyValue, Word, keys};

fn game(text: &str) -> GameFile {
    GameFile::parse(text.as_bytes(), "game.toml".as_ref()).expect("a game")
}

#[test]
fn every_key_can_be_set_changed_and_cleared() {
    let start = game("jumpline = 2 # mine\n[flag.Gems]\nshow = true\n");
    assert!(start.keys().iter().any(|key| key.flag() == Some("gems")));
    for key in start.keys() {
        let mut file = start.clone();
        for turn in [Some(0), Some(1), None] {
            let value = turn.map(|turn| match key.holds {
                KeyType::Color => KeyValue::Text(format!("#12345{turn}")),
                KeyType::Choice(all) => KeyValue::Text(all[turn].into()),
                KeyType::Choices(all) => KeyValue::List(vec![all[turn].into()]),
                _ if key.is_list() => KeyValue::List(vec![format!("{turn}")]),
                _ => KeyValue::Text(format!("é \"{turn}\"")),
            });
            let edit = GameEdit::SetKey {
                key: key.path.to_string(),
                value: value.clone(),
            };
            file = file.apply(&edit).expect("an edit");
            assert_eq!(
                (file.value(&key), file.problems()),
                (value.as_ref(), &[][..]),
                "{}",
                key.path
            );
            assert!(String::from_utf8_lossy(&file.to_bytes()).contains("# mine"));
        }
    }
}

#[test]
fn a_mistake_in_the_face_is_an_error_with_its_line_and_the_game_still_opens() {
    for (text, cause) in [
        ("[colors]\naccent = 'gold'", "such as \"#ffcd4f\""),
        ("[colors]\nacent = '#000000'", "`accent`"),
        ("[hud]\nleft = ['coin']", "it takes health, coins"),
        ("[hud]\nleft = 'coins'", "a list"),
        ("[words]\nplya = 'Go'", "`play`"),
        ("[words]\nbest = 'Top {tiem}'", "{time}"),
        ("[face]\nfont = 3", "a path"),
    ] {
        let file = game(text);
        let [problem] = file.problems() else {
            panic!("{text}")
        };
        let message = &problem.message;
        assert!(
            problem.is_error() && message.contains(":2") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_designers_note_under_one_of_the_faces_names_is_only_a_warning() {
    let file = game("credits = 'me'\nfont = 'Comic'\ncolors = 'warm'\nwords = 'few'");
    assert_eq!(
        file.problems().iter().filter(|it| !it.is_error()).count(),
        4
    );
}

#[test]
fn the_manual_has_every_key_and_word() {
    let manual =
        include_str!("../../../docs/face.md").to_owned() + include_str!("../../../docs/games.md");
    for key in keys::FIXED {
        let name = key.path.rsplit('.').next().unwrap_or_default();
        assert!(manual.contains(&format!("{name}`")), "{name}");
    }
    for word in Word::ALL {
        let line = format!("{} = {:?}\n", word.name(), word.english());
        assert!(manual.replace('\r', "").contains(&line), "{line}");
    }
}
