//! Several histories that change one game or one tileset.

use std::path::Path;

use jumpline_level::document::Property;
use jumpline_level::edit::*;
use jumpline_level::game_file::{GameEdit, GameFile};

use crate::support::*;

const GAME: &str = "game/game.toml";
const TILES: &str = "game/tiles.tsx";

struct Tabs {
    documents: Documents,
    histories: Vec<History>,
}

impl Tabs {
    /// Makes each edit in a tab of its own.
    fn after(edits: &[Edit]) -> Self {
        let mut documents = documents(EVERYTHING);
        let text = b"title = 'Game' # kept\nlevels = [\n  'a', # first\n  'b',\n  'c',\n]\n";
        documents.insert_saved(GameFile::parse(text, GAME.as_ref()).unwrap());
        documents.open(TILES.as_ref()).unwrap();
        let mut histories = vec![History::default(); edits.len()];
        for (history, edit) in histories.iter_mut().zip(edits.chunks(1)) {
            history.apply(&mut documents, "Edit", edit).unwrap();
        }
        Self {
            documents,
            histories,
        }
    }

    fn go(&mut self, tab: usize, position: usize) {
        let mut others = Vec::from_iter(&mut self.histories);
        others
            .remove(tab)
            .step_towards(&mut self.documents, position, &mut others);
    }

    fn game(&self) -> &GameFile {
        self.documents.game(GAME.as_ref()).unwrap()
    }

    /// The lines of both files, since keys and tiles may come back in another order.
    fn lines(&self) -> Vec<String> {
        let bytes =
            [GAME, TILES].map(|path| self.documents.get(Path::new(path)).unwrap().to_bytes());
        let text = String::from_utf8(bytes.concat()).unwrap();
        let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
        lines.sort();
        lines
    }
}

fn random_edit(rng: &mut fastrand::Rng, value: usize) -> Edit {
    let (name, tile, text) = (
        ["gravity", "speed"][rng.usize(..2)],
        rng.u32(..3),
        format!("v{value}"),
    );
    let game = |edit: GameEdit| Edit::new(GAME, edit);
    let tiles = |edit: TilesetEdit| Edit::new(TILES, edit);
    match rng.u8(..6) {
        0 => game(GameEdit::SetTitle { title: text }),
        1 => game(GameEdit::SetTuning {
            key: name.into(),
            value: Some((value as f64).into()),
        }),
        2 => game(GameEdit::AddLevel {
            path: text,
            index: None,
        }),
        3 => tiles(TilesetEdit::SetTileClass { tile, class: text }),
        4 => tiles(TilesetEdit::SetTileProperty {
            tile: Some(tile),
            property: Property::new(name, &*text),
        }),
        _ => tiles(TilesetEdit::SetTileAnimation {
            tile,
            frames: vec![(0, 1 + value as u32)],
        }),
    }
}

#[test]
fn in_any_order_of_undo_and_redo_the_files_hold_just_the_steps_that_are_done() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let edits = Vec::from_iter((0..5).map(|value| random_edit(&mut rng, value)));
        let (mut tabs, mut done) = (Tabs::after(&edits), [true; 5]);
        for _ in 0..12 {
            let tab = rng.usize(..5);
            done[tab] ^= true;
            tabs.go(tab, done[tab].into());
            let left = edits.iter().zip(done).filter(|(_, is_done)| *is_done);
            let expected = Tabs::after(&Vec::from_iter(left.map(|(edit, _)| edit.clone())));
            assert_eq!(
                tabs.lines(),
                expected.lines(),
                "seed {seed}: {edits:?} {done:?}"
            );
        }
    }
}

#[test]
fn a_change_to_the_list_of_levels_is_undone_beside_a_later_one() {
    let moved = |from, to| GameEdit::MoveLevel { from, to };
    let renamed = |index| GameEdit::RenameLevel {
        index,
        path: "z".into(),
    };
    let removed = |index| GameEdit::RemoveLevel { index };
    for (first, second, expected) in [
        (moved(1, 0), moved(2, 1), "acb"),
        (moved(0, 2), renamed(2), "zbc"),
        (moved(0, 2), removed(0), "ac"),
        (removed(1), moved(0, 1), "cab"),
        (renamed(0), moved(0, 2), "bca"),
    ] {
        let mut tabs = Tabs::after(&[first, second].map(|edit| Edit::new(GAME, edit)));
        let both = tabs.game().levels().to_vec();
        tabs.go(0, 0);
        assert_eq!(tabs.game().levels().concat(), expected);
        tabs.go(0, 1);
        assert_eq!(tabs.game().levels(), both);
        tabs.go(0, 0);
        tabs.go(1, 0);
        assert_eq!(tabs.documents.modified().count(), 0, "{expected}");
    }
}
