//! Small worlds from text.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::edit::{Documents, Edit, History};
use jumpline_level::files::{Files, Memory};
use jumpline_level::world::{RoomId, World};

pub const WORLD: &str = "w.world";
pub const GAME: &str = "jumpline = 2\nlevels = ['w.world']\n";
pub const SPAWN: &str = r#"<object id="1" type="spawn" x="8" y="16"><point/></object>"#;
pub const GOAL: &str = r#"<object id="2" type="goal" x="32" width="16" height="16"/>"#;
/// Puts `r_1_0.tmx` to the right of `r_0_0.tmx`.
pub const PATTERN: &str =
    r#"{"regexp": "r_(-?\\d+)_(-?\\d+)", "multiplierX": 160, "multiplierY": 80}"#;

/// A map of 160 by 80 px with these objects.
pub fn room(objects: &str) -> String {
    room_with("", objects)
}

/// As [`room`], after some tilesets or properties.
pub fn room_with(head: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="10" height="5" tilewidth="16" tileheight="16">{head}<objectgroup name="Things">{objects}</objectgroup></map>"#
    )
}

pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// An object of a class, with one property.
pub fn thing(class: &str, name: &str, value: &str) -> String {
    let inside = property(name, value);
    format!(r#"<object type="{class}" width="16" height="16">{inside}</object>"#)
}

/// A world's file that has these rooms in a row.
pub fn row(names: &[&str]) -> String {
    let entry = |(index, name): (usize, &&str)| {
        format!(r#"{{"fileName": {name:?}, "x": {}, "y": 0}}"#, index * 160)
    };
    let entries = Vec::from_iter(names.iter().enumerate().map(entry));
    format!("{{\"maps\": [\n{}\n]}}", entries.join(",\n"))
}

pub fn by_pattern() -> String {
    format!(r#"{{"patterns": [{PATTERN}]}}"#)
}

pub fn load_from(files: Arc<dyn Files>, path: &Path) -> World {
    World::load(files, path, None).expect("the world loads")
}

pub fn load(files: &[(&str, &str)]) -> World {
    let files = Memory::from_iter(files.iter().copied());
    load_from(Arc::new(files), WORLD.as_ref())
}

/// Each room as `a.tmx@160,0`.
pub fn places(world: &World) -> String {
    let rooms = world.rooms().iter();
    let places = rooms.map(|it| format!("{}@{},{}", it.name, it.position[0], it.position[1]));
    Vec::from_iter(places).join(" ")
}

pub fn messages(world: &World) -> Vec<String> {
    world.problems().iter().map(ToString::to_string).collect()
}

/// A world that is open for editing.
pub struct Editor {
    pub world: World,
    pub documents: Documents,
    history: History,
}

impl Editor {
    pub fn new(world: World) -> Self {
        let mut documents = Documents::new(world.files().clone());
        documents.insert_saved(world.file().clone());
        let history = History::default();
        Self {
            world,
            documents,
            history,
        }
    }

    pub fn id(&self, name: &str) -> RoomId {
        self.world.require(name).expect("the world has the room")
    }

    #[track_caller]
    pub fn step(&mut self, edits: &[Edit]) {
        let applied = self.history.apply(&mut self.documents, "Step", edits);
        applied.expect("the edits apply");
        self.world = self.world.updated(&self.documents);
    }

    pub fn undo(&mut self) {
        assert!(self.history.undo(&mut self.documents));
        self.world = self.world.updated(&self.documents);
    }

    pub fn redo(&mut self) {
        assert!(self.history.redo(&mut self.documents));
        self.world = self.world.updated(&self.documents);
    }

    pub fn text(&self, path: &str) -> String {
        let document = self.documents.get(path.as_ref()).expect("it is open");
        String::from_utf8(document.to_bytes()).expect("it is UTF-8")
    }

    /// The names of the files that a save would write, and after a `-`, remove.
    pub fn unsaved(&self) -> String {
        let names = self.documents.modified().map(|document| {
            let sign = if document.is_removed() { "-" } else { "" };
            format!("{sign}{}", document.path().display()).replace('\\', "/")
        });
        Vec::from_iter(names).join(" ")
    }
}
