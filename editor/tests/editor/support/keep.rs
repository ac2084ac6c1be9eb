//! A small world to play, search and wire, and a look at what the canvas paints of it.

use egui::epaint::{ColorMode, PathShape};
use egui::{Color32, Pos2, Shape};
use jumpline::{Camera, Point};

use super::Session;

/// Each room's name and place. They are corridors of 320 x 192 px, with a floor at y = 176.
const ROOMS: [(&str, [i32; 2]); 5] = [
    ("hall", [0, 0]),
    ("west", [-320, 0]),
    ("east", [320, 0]),
    ("vault", [0, 384]),
    ("attic", [0, -192]),
];

/// An object that stands on the floor and reaches the ceiling, with `name: value | name: value`.
pub fn post(id: u32, class: &str, x: u32, properties: &str) -> String {
    let property = |text: &str| {
        let (name, value) = text.split_once(": ")?;
        Some(format!(r#"<property name="{name}" value="{value}"/>"#))
    };
    let properties = String::from_iter(properties.split(" | ").filter_map(property));
    format!(
        r#"<object id="{id}" name="{class}{id}" type="{class}" x="{x}" y="128" width="16" height="48"><properties>{properties}</properties></object>"#
    )
}

/// The files of a game of one world. From the hall, the key is in the west, the lock and then a
/// portal are in the east, and that leads to the goal in the vault. Nothing leads to the attic.
/// `more` adds to the objects of a room.
pub fn keep_files(more: &[(&str, String)]) -> Vec<(String, String)> {
    let things = [
        r#"<object id="1" type="spawn" x="160" y="176"><point/></object>"#.to_owned(),
        post(1, "key", 256, ""),
        post(1, "lock", 64, "") + &post(2, "portal", 160, "to: vault.tmx#mark1"),
        post(1, "mark", 48, "") + &post(2, "goal", 160, ""),
        String::new(),
    ];
    let map = |((name, _), things): (&(&str, _), String)| {
        let more = more.iter().filter(|(room, _)| room == name);
        let more = String::from_iter(more.map(|(_, objects)| &**objects));
        let map = format!(
            r#"<map orientation="orthogonal" width="20" height="12" tilewidth="16" tileheight="16" nextlayerid="2" nextobjectid="100">
<objectgroup id="1" name="Things">{things}{more}
<object id="90" type="solid" x="0" y="176" width="320" height="16"/>
<object id="91" type="solid" x="0" y="0" width="320" height="128"/>
</objectgroup></map>"#
        );
        (format!("{name}.tmx"), map)
    };
    let entry = |(name, [x, y]): (&str, [i32; 2])| {
        format!(r#"{{"fileName": "{name}.tmx", "x": {x}, "y": {y}, "width": 320, "height": 192}}"#)
    };
    let world = format!(
        r#"{{"maps": [{}], "type": "world"}}"#,
        ROOMS.map(entry).join(", ")
    );
    let game = "jumpline = 2\ntitle = \"Keep\"\nlevels = [\"keep.world\"]\n".to_owned();
    let rest = [("keep.world".into(), world), ("game.toml".into(), game)];
    ROOMS.iter().zip(things).map(map).chain(rest).collect()
}

/// Replaces a piece of one of these files.
pub fn amend(files: &mut [(String, String)], name: &str, old: &str, new: &str) {
    let (_, text) = files.iter_mut().find(|it| it.0 == name).unwrap();
    assert!(text.contains(old));
    *text = text.replacen(old, new, 1);
}

impl Session {
    /// Opens one of these files, with all of the keep in view.
    pub fn in_keep(files: &[(String, String)], open: &str) -> Self {
        let files = Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text)));
        let mut session = Self::with_texts(&files, open);
        session.look([160.0, 190.0], 0.6);
        session
    }

    pub fn keep(more: &[(&str, String)]) -> Self {
        Self::in_keep(&keep_files(more), "keep.world")
    }

    /// Aims the canvas at a point of the world.
    pub fn look(&mut self, at: Point, zoom: f64) {
        let center = self.on_canvas(at);
        self.tab_mut().camera = Camera { center, zoom };
        self.frames(2);
    }

    /// Makes a room current.
    pub fn enter(&mut self, room: &str) {
        let id = self.room(room).id;
        self.harness.state_mut().workspace_mut().enter_room(id);
        self.frames(2);
    }

    /// Where a point of the world is in the window.
    pub fn on_screen(&self, at: Point) -> Pos2 {
        self.editor().to_screen(self.on_canvas(at))
    }

    fn shapes_on_canvas(&self) -> impl Iterator<Item = &Shape> {
        let (all, canvas) = (&self.harness.output().shapes, self.editor().canvas_rect());
        let all = all
            .iter()
            .filter(move |it| canvas.expand(1.0).contains_rect(it.clip_rect));
        all.map(|it| &it.shape)
    }

    /// The lines of this width that the last frame has on the canvas, but for dark casings.
    pub fn painted_lines(&self, width: f32) -> Vec<&[Pos2]> {
        let is_it = |path: &PathShape| {
            let is_casing = |color: Color32| color.r() == 0 && color.g() == 0;
            !path.closed
                && path.stroke.width == width
                && matches!(path.stroke.color, ColorMode::Solid(color) if !is_casing(color))
        };
        let lines = self.shapes_on_canvas().filter_map(|shape| match shape {
            Shape::Path(path) if is_it(path) => Some(&path.points[..]),
            _ => None,
        });
        lines.collect()
    }

    /// Where the last frame has this text on the canvas.
    pub fn painted_text(&self, text: &str) -> Vec<Pos2> {
        let places = self.shapes_on_canvas().filter_map(|shape| match shape {
            Shape::Text(it) if it.galley.text() == text => Some(it.visual_bounding_rect().center()),
            _ => None,
        });
        places.collect()
    }

    /// The rooms that these lines go through, in the world's order.
    pub fn rooms_under(&self, lines: &[&[Pos2]]) -> Vec<&str> {
        let rooms = self.world().rooms().iter().filter(|room| {
            let [min, max] = [room.bounds.min, room.bounds.max].map(|it| self.on_screen(it));
            let inside = egui::Rect::from_min_max(min, max).shrink(3.0);
            lines.concat().iter().any(|&point| inside.contains(point))
        });
        rooms.map(|room| &*room.name).collect()
    }
}
