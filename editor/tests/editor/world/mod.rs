//! Worlds in the window: their rooms, their files, and what passes between rooms.

mod across;
mod files;
mod rooms;

use std::fs;

use egui::{Key, Modifiers};
use jumpline::{ActionId, Camera, Point};
use jumpline_level::level::Level;
use jumpline_level::world::{Room, World};

use crate::support::{Session, png};

pub const GAME: &str = "jumpline = 2\ntitle = \"Caves\"\nlevels = [\"caves.world\"]\n";

/// Two rooms side by side and one far below, spelt as no program would write them again.
pub const WORLD: &str = r#"{ "maps": [
  {"fileName": "a.tmx",  "x": 0,   "y": 0,   "width": 320, "height": 192},
  {"fileName": "b.tmx",  "x": 320, "y": 0,   "width": 320, "height": 192},
  {"fileName": "c.tmx",  "x": 0,   "y": 384, "width": 320, "height": 192} ],
  "onlyShowAdjacentMaps": false, "type": "world" }
"#;

const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="16" columns="4"><image source="t.png" width="64" height="64"/></tileset>"#;

/// A room of 20 x 12 tiles of 16 px, whose floor is the second tile of `t.tsx`.
pub fn room(first_gid: u32, objects: &str) -> String {
    let cell = |index| if index >= 220 { first_gid + 1 } else { 0 };
    let cells = Vec::from_iter((0..240).map(|index| cell(index).to_string())).join(",");
    format!(
        r#"<map orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16" infinite="0" nextlayerid="3" nextobjectid="100">
 <tileset firstgid="{first_gid}" source="t.tsx"/>
 <layer id="1" name="Ground" width="20" height="12"><data encoding="csv">{cells}</data></layer>
 <objectgroup id="2" name="Things">{objects}</objectgroup>
</map>
"#
    )
}

const IN_A: &str = r#"<object id="1" type="spawn" x="48" y="176"><point/></object>
<object id="2" type="coin" x="96" y="96" width="16" height="16"/>
<object id="3" type="door" x="192" y="144" width="16" height="32"/>"#;
const IN_B: &str = r#"<object id="1" type="goal" x="256" y="144" width="16" height="32"/>
<object id="2" type="door" x="96" y="144" width="16" height="32"><properties><property name="to" value="c.tmx#cellar"/></properties></object>"#;
const IN_C: &str = r#"<object id="1" name="cellar" type="door" x="96" y="144" width="16" height="32"/>
<object id="2" type="door" x="192" y="144" width="16" height="32"/>"#;

/// The files of a game whose one level is [`WORLD`].
pub fn caves_files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("game.toml", GAME.into()),
        ("caves.world", WORLD.into()),
        ("a.tmx", room(1, IN_A).into()),
        ("b.tmx", room(101, IN_B).into()),
        ("c.tmx", room(1, IN_C).into()),
        ("t.tsx", TILESET.into()),
        ("t.png", png(64, 64)),
    ]
}

/// Opens `open` among those files and `more`, which may replace some, with all rooms in view.
pub fn caves_with(more: &[(&str, &str)], open: &str) -> Session {
    let own = caves_files();
    let own = own.iter().map(|(name, bytes)| (*name, &bytes[..]));
    let more = more.iter().map(|(name, text)| (*name, text.as_bytes()));
    let mut session = Session::with_files(&Vec::from_iter(own.chain(more)), open);
    session.see_all();
    session
}

pub fn caves() -> Session {
    caves_with(&[], "caves.world")
}

/// Points here are the world's, whichever room is current.
impl Session {
    pub fn world(&self) -> &World {
        self.tab().world().expect("a world is open")
    }

    pub fn room(&self, name: &str) -> &Room {
        let id = self.world().find(name);
        self.world()
            .room(id.unwrap_or_else(|| panic!("no room is called {name}")))
    }

    pub fn room_level(&self, name: &str) -> &Level {
        self.room(name).level.as_ref().unwrap()
    }

    pub fn current_room(&self) -> &str {
        &self.tab().room().expect("a room is current").name
    }

    pub fn on_canvas(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] - self.tab().origin()[axis])
    }

    fn see_all(&mut self) {
        let center = self.on_canvas([400.0, 270.0]);
        self.tab_mut().camera = Camera { center, zoom: 0.7 };
        self.frames(2);
    }

    pub fn click_world(&mut self, at: Point) {
        self.click(self.on_canvas(at));
    }

    pub fn drag_world(&mut self, from: Point, to: Point) {
        self.press(self.on_canvas(from));
        self.move_to(self.on_canvas([0, 1].map(|axis| from[axis].midpoint(to[axis]))));
        self.move_to(self.on_canvas(to));
        self.release();
    }

    fn take_rooms_tool(&mut self) {
        self.chord(Modifiers::SHIFT, Key::R);
    }

    /// A room's left, top, width and height.
    fn area(&self, name: &str) -> [f64; 4] {
        let bounds = self.room(name).bounds;
        [
            bounds.min[0],
            bounds.min[1],
            bounds.width(),
            bounds.height(),
        ]
    }

    fn room_names(&self) -> Vec<&str> {
        self.world().rooms().iter().map(|it| &*it.name).collect()
    }

    fn leads_to(&self, room: &str, id: u32) -> String {
        let to = self
            .room_level(room)
            .object_by_id(id)
            .unwrap()
            .parts
            .get("to");
        to.map(ToString::to_string).unwrap_or_default()
    }

    fn on_disk(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.dir().join(name)).ok()
    }

    fn has_unsaved_work(&self) -> bool {
        self.workspace().is_unsaved(self.tab())
    }

    fn rename_room(&mut self, name: &str) {
        self.action(ActionId::RENAME_ROOM);
        self.fill("Room name", name);
        self.frames(3);
    }
}
