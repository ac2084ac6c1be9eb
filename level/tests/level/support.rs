//! Small maps from text.

use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::files::Memory;
use jumpline_level::level::{Bounds, Collider, Level, Outline};

/// A 20x20 map of 16 px tiles around `body`.
pub fn map(body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">{body}</map>"#
    )
}

/// A tileset of 4x4 tiles from `t.png` that starts at gid 1.
pub fn tileset(tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/>{tiles}</tileset>"#
    )
}

/// A [`tileset`] whose first tile has this class and these [`properties`].
pub fn tileset_with_tile(class: &str, pairs: &str) -> String {
    let inside = properties(pairs);
    tileset(&format!(r#"<tile id="0" type="{class}">{inside}</tile>"#))
}

/// A tile layer whose top row starts with `gids`.
pub fn layer(attributes: &str, inside: &str, gids: &[u32]) -> String {
    let cells: Vec<_> = (0..400)
        .map(|index| gids.get(index).unwrap_or(&0).to_string())
        .collect();
    format!(
        r#"<layer {attributes} width="20" height="20">{inside}<data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    )
}

pub fn objects(name: &str, inside: &str) -> String {
    format!(r#"<objectgroup name="{name}">{inside}</objectgroup>"#)
}

/// A `<properties>` element from `name=value` or `name:type=value` pairs.
pub fn properties(pairs: &str) -> String {
    let property = |pair: &str| {
        let (name, value) = pair.split_once('=').expect("a pair has `=`");
        let is_flag = ["true", "false"].contains(&value);
        let (name, kind) = name
            .split_once(':')
            .unwrap_or((name, if is_flag { "bool" } else { "string" }));
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!(
        "<properties>{}</properties>",
        pairs.split_whitespace().map(property).collect::<String>()
    )
}

pub fn png(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    crate::common::png_from_fn(width, height, |_, _| color)
}

/// Loads `a.tmx`, with `t.png` and `others` beside it.
pub fn try_load(tmx: &str, others: &[(&str, &[u8])]) -> Result<Level, Error> {
    let mut files = Memory::from_iter([("a.tmx", tmx.into()), ("t.png", png(64, 64, [9; 4]))]);
    for (path, bytes) in others {
        files.insert(path, bytes);
    }
    Level::load(Arc::new(files), "a.tmx".as_ref(), None)
}

pub fn load_with(body: &str, others: &[(&str, &[u8])]) -> Level {
    try_load(&map(body), others).expect("the level loads")
}

pub fn load(body: &str) -> Level {
    load_with(body, &[])
}

/// The counts as `solid=2 coin=1`.
pub fn counts(level: &Level) -> String {
    let counts = level
        .counts()
        .into_iter()
        .map(|(role, count)| format!("{role}={count}"));
    counts.collect::<Vec<_>>().join(" ")
}

pub fn pieces(level: &Level) -> Vec<Collider> {
    let mut pieces = Vec::new();
    for (layer, chunk) in level.chunks() {
        level.chunk_colliders(layer, chunk, |_, piece| pieces.push(piece));
    }
    pieces.extend(
        level
            .objects()
            .flat_map(|object| level.object_colliders(object)),
    );
    pieces
}

pub fn outlines(level: &Level) -> Vec<Outline> {
    pieces(level)
        .into_iter()
        .map(|piece| piece.outline)
        .collect()
}

pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Outline {
    Outline::Rect(Bounds::new(x, y, width, height))
}

#[track_caller]
pub fn assert_problem(level: &Level, words: &[&str]) {
    let mut messages = level.problems().iter().map(|problem| &problem.message);
    let found = messages.any(|message| words.iter().all(|word| message.contains(word)));
    assert!(found, "no problem has {words:?}: {:#?}", level.problems());
}
