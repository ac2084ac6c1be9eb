//! Worlds as pictures of their rooms.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_sim::{Stage, StageOptions};

use crate::level::classic;
use crate::mechanics::scene::{Form, misses, scene};

/// Rooms named `a.tmx`, `b.tmx` and so on. Each is its place in tiles and its picture, as for a [`scene`].
#[derive(Clone, Debug)]
pub struct Drawing {
    pub rooms: Vec<([i32; 2], String)>,
    pub legend: String,
    pub game: String,
}

pub fn world(rooms: &[([i32; 2], &str)], legend: &str) -> Drawing {
    Drawing {
        rooms: rooms.iter().map(|&(at, it)| (at, it.to_owned())).collect(),
        legend: legend.to_owned(),
        game: String::new(),
    }
}

/// Rooms side by side, with `/` between two spaces to part them.
pub fn row(pictures: &str, legend: &str) -> Drawing {
    let mut left = 0;
    let place = |picture| {
        let width = str::split_whitespace(picture).next().unwrap().len() as i32;
        left += width;
        ([left - width, 0], picture)
    };
    world(&Vec::from_iter(pictures.split(" / ").map(place)), legend)
}

pub fn load(files: Memory, options: &StageOptions) -> Stage {
    Stage::load(Arc::new(files), "w.world".as_ref(), None, options).unwrap()
}

impl Drawing {
    pub fn in_game(self, game: &str) -> Self {
        let game = game.to_owned();
        Self { game, ..self }
    }

    pub fn files(&self, form: Form) -> Memory {
        let mut files = Memory::default();
        let entry = |(letter, ([x, y], picture)): (char, &([i32; 2], String))| {
            files.insert(
                format!("{letter}.tmx"),
                scene(picture, &self.legend).tmx(form),
            );
            format!(
                r#"{{"fileName": "{letter}.tmx", "x": {}, "y": {}}}"#,
                x * 32,
                y * 32
            )
        };
        let maps = Vec::from_iter(('a'..).zip(&self.rooms).map(entry)).join(", ");
        files.insert("w.world", format!(r#"{{"maps": [{maps}]}}"#));
        files.insert(
            "game.toml",
            format!("jumpline = 2\nlevels = [\"w.world\"]\n{}", self.game),
        );
        files
    }

    pub fn stage(&self, form: Form) -> Stage {
        load(self.files(form), &classic())
    }

    /// Plays `lines`, through any deaths, in every form. `room` counts from 0.
    #[track_caller]
    pub fn expect(self, lines: &str, expected: &str) -> Self {
        for form in [Form::Rectangles, Form::TileObjects, Form::Cells] {
            let stage = self.stage(form);
            assert_eq!(stage.gaps().next(), None, "{self:?} as {form:?}");
            let missed = misses(&stage, lines, expected);
            assert!(
                missed.is_empty(),
                "{self:?} as {form:?}, after {lines}: {missed:?}"
            );
        }
        self
    }
}

/// `files`, with some text of one of them replaced.
pub fn edited(files: &Memory, name: &str, from: &str, to: &str) -> Memory {
    let (_, bytes) = files.iter().find(|(path, _)| path.ends_with(name)).unwrap();
    let (text, mut files) = (str::from_utf8(bytes).unwrap(), files.clone());
    assert!(text.contains(from), "{name} lacks {from}");
    files.insert(name, text.replace(from, to));
    files
}
