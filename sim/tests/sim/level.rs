//! Levels as ASCII pictures, and runs as one line.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::fmt::Write;
use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::level::Level;
use jumpline_sim::{EventKind, Recording, Run, Stage, StageOptions, State, replay};

/// What each tile is, from gid 1.
const TILES: [(char, &str); 8] = [
    ('#', "solid"),
    ('-', "one_way"),
    ('^', "hazard"),
    ('H', "ladder"),
    ('o', "coin"),
    ('G', "goal"),
    ('C', "checkpoint"),
    ('s', "spring"),
];

/// A map of 32 px cells, `P` for the spawn, with `objects` as TMX text.
pub fn tmx(picture: &str, objects: &str) -> String {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let (width, height) = (rows[0].len(), rows.len());
    let gid = |cell| {
        TILES
            .iter()
            .position(|tile| tile.0 == cell)
            .map_or(0, |i| i + 1)
    };
    let cells: Vec<String> = rows.concat().chars().map(|c| gid(c).to_string()).collect();
    let mut tiles = String::new();
    for (id, (_, role)) in TILES.iter().enumerate() {
        let property = format!(r#"<property name="role" value="{role}"/>"#);
        write!(
            tiles,
            r#"<tile id="{id}"><properties>{property}</properties></tile>"#
        )
        .unwrap();
    }
    let spawn = rows.concat().find('P').map_or(String::new(), |cell| {
        let (x, y) = (cell % width * 32 + 16, cell / width * 32 + 32);
        format!(r#"<object id="99" type="spawn" x="{x}" y="{y}"><point/></object>"#)
    });
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="32" tileheight="32" nextobjectid="100">
 <tileset firstgid="1" name="roles" tilewidth="32" tileheight="32" tilecount="8" columns="8">
  <image source="roles.png" width="256" height="32"/>{tiles}
 </tileset>
 <layer id="1" name="Cells" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>
 <objectgroup id="2" name="Things">{spawn}{objects}</objectgroup>
</map>"#,
        cells.join(",")
    )
}

pub fn load(tmx: impl AsRef<[u8]>) -> Level {
    let files = Memory::from_iter([("level.tmx", tmx)]);
    Level::load(Arc::new(files), "level.tmx".as_ref(), None).unwrap()
}

/// Speed is instant in `classic`, so a tick of running is 4 px.
pub fn classic() -> StageOptions {
    let mut options = StageOptions::default();
    options.set.push(("preset".into(), "classic".into()));
    options
}

pub fn stage(picture: &str, objects: &str) -> Stage {
    Stage::new(&load(tmx(picture, objects)), &classic()).unwrap()
}

/// A run with commas for line ends.
pub fn run(lines: &str) -> Run {
    Run::parse(lines.replace(',', "\n").as_bytes(), "test.run".as_ref()).unwrap()
}

pub fn end(stage: &Stage, lines: &str) -> State {
    replay(stage, &run(lines))
}

/// Everything that happens in a run, deaths and what follows them included.
pub fn events(stage: &Stage, lines: &str) -> Vec<EventKind> {
    let recording = Recording::of(stage, &run(lines));
    recording.marks().iter().map(|m| m.event.kind).collect()
}

/// A rectangle object with number or object properties.
pub fn object(id: u32, class: &str, [x, y, w, h]: [i32; 4], properties: &[(&str, i32)]) -> String {
    let mut text = format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{w}" height="{h}"><properties>"#
    );
    for (name, value) in properties {
        let kind = if *name == "path" { "object" } else { "float" };
        write!(
            text,
            r#"<property name="{name}" type="{kind}" value="{value}"/>"#
        )
        .unwrap();
    }
    text + "</properties></object>"
}

/// Object 1, which travels by `(dx, dy)` and back at `speed`, and its path.
pub fn mover(class: &str, rect: [i32; 4], [dx, dy]: [i32; 2], speed: i32) -> String {
    object(1, class, rect, &[("path", 2), ("speed", speed)])
        + &format!(r#"<object id="2" x="0" y="0"><polyline points="0,0 {dx},{dy}"/></object>"#)
}
