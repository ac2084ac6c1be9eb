//! After any edits, what Tiled saves of our file loads as the same level.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use jumpline_level::document::{LayerKind, Map, Properties, TileEncoding, Value};
use jumpline_level::edit::{Documents, EditList};
use jumpline_level::files::Disk;
use jumpline_level::level::{Level, ResolvedObject, Tile};
use serde_json::{Value as Json, json};

use crate::random_edits::{self, number};
use crate::support::*;

const TEMPLATES: [(&str, &str); 4] = [
    (
        "box.tx",
        r#"<object name="box" type="solid" width="32" height="8" rotation="90" visible="0"/>"#,
    ),
    (
        "ball.tx",
        r#"<object type="hazard" width="8" height="8"><properties><property name="story" value="old"/></properties><ellipse/></object>"#,
    ),
    (
        "rail.tx",
        r#"<object><polyline points="0,0 8,8"/></object>"#,
    ),
    (
        "sign.tx",
        r#"<object width="40" height="20"><text bold="1">Hi</text></object>"#,
    ),
];

/// Tiled makes every line end a plain one.
fn words(random: &mut Rng) -> String {
    random_edits::words(random).replace('\r', "")
}

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// A value for each field of any op. It holds only what Tiled 1.8 knows of, since that drops the
/// rest: the classes of maps, layers and tilesets, lists, capsules and the opacity of objects.
fn field(name: &str, op: &str, random: &mut Rng, map: &Map) -> Json {
    let size = |random: &mut Rng| pick(random, &[0.0, 4.0, 16.0, 20.5]);
    let pair =
        |random: &mut Rng, choices: &[f64]| json!([pick(random, choices), pick(random, choices)]);
    let objects = Vec::from_iter(map.objects());
    let object = random.choice(&objects);
    match (name, op) {
        ("x" | "y" | "width" | "height", "set_tile" | "set_tiles" | "fill_tiles") => {
            json!(random.u8(..3))
        }
        ("name", _) if op.contains("property") => {
            json!(pick(random, &["story", "path", "é \"<&>\"\n"]))
        }
        ("to", "restack_object") => json!(pick(random, &["front", "back", "forward", "backward"])),
        ("kind", "add_layer") => json!(pick(random, &["tiles", "objects", "image", "group"])),
        ("offset", "set_tileset") => pair(random, &[0.0, -3.0]),
        ("index", _) if op.contains("wang") => json!(1),
        ("file", _) => json!("new.tsx"),
        ("source", _) => json!(pick(random, &["new.tsx", "tiles.tsx"])),
        ("kind", _) => json!(pick(random, &["corner", "edge", "mixed"])),
        ("id", _) => json!(object.map(|it| it.id)),
        ("ids", _) => json!([object.map(|it| it.id)]),
        ("tmx", _) => json!(map.copy_objects(&Vec::from_iter(object.map(|it| it.key)))),
        ("layer" | "parent", _) => json!(
            random
                .choice(Vec::from_iter(map.all_layers()))
                .map(|it| it.id)
        ),
        ("x" | "y" | "dx" | "dy" | "rotation", _) => {
            json!(number(random) * f64::from(random.u8(..2)))
        }
        ("width" | "height", _) => json!(size(random)),
        ("name" | "class" | "text" | "to", _) => json!(words(random)),
        ("visible" | "locked" | "infinite", _) => json!(random.bool()),
        ("flip_x" | "flip_y" | "rotate" | "prefer_untransformed", _) => json!(random.bool()),
        ("gid", _) => json!(random.u32(..9) | random.u32(..8) << 29),
        ("rows", _) => json!([[random.u32(..9), null], [0, 1]]),
        ("template", _) => json!(pick(
            random,
            &["", "coin.tx", "box.tx", "ball.tx", "rail.tx", "sign.tx"]
        )),
        ("shape", _) => json!(pick(random, &["rectangle", "ellipse", "point"])),
        ("points", _) => json!([[0, 0], [number(random), 8], [4, number(random)]]),
        ("value", _) => {
            let values = [
                json!(words(random)),
                json!(number(random)),
                json!(true),
                json!(-7),
                json!(1_i64 << 40),
            ];
            pick(random, &values)
        }
        ("opacity" | "probability", _) => json!(pick(random, &[0.0, 0.25, 1.0])),
        ("tint" | "color" | "background" | "transparent", _) => {
            json!(pick(random, &["#102030", "#80ff0000"]))
        }
        ("offset" | "parallax_origin", _) => pair(random, &[0.0, 8.0, -2.5]),
        ("parallax", _) => pair(random, &[0.0, 0.5, 1.0]),
        ("repeat", _) => json!([random.bool(), random.bool()]),
        ("image", _) => json!("tiles.png"),
        ("draw_order", _) => json!(pick(random, &["index", "topdown"])),
        ("render_order", _) => json!(pick(random, &["right-down", "left-up"])),
        ("encoding", _) => json!(pick(random, TileEncoding::ALL).name()),
        ("left" | "top" | "right" | "bottom", _) => json!(random.i8(-1..3)),
        ("tile_width" | "tile_height", _) => json!(pick(random, &[8, 16])),
        ("margin" | "spacing" | "index", _) => json!(random.u8(..2)),
        ("tileset", _) => json!(random.usize(..map.tilesets().len().max(1))),
        ("tile", _) => json!(random.u8(..6)),
        ("set", _) => json!(0),
        ("frames", _) => json!([[random.u8(..4), 100], [1, random.u8(..2)]]),
        ("shapes", _) => json!([{"x": 1, "y": 2, "width": size(random), "height": 4}]),
        ("wang_id", _) => json!([0, 1, 0, random.u8(..2), 0, 0, 0, 0]),
        _ => unreachable!("{name} of {op}"),
    }
}

/// Each op and its fields. One with a `?` is given only now and then.
const OPS: &str = "
    add_object x y layer? name? class? width? height? rotation? visible? gid? shape? points? text?
    add_object x y template name? class? width? height? rotation? visible? gid? shape?
    add_object x y tileset tile
    set_object id x? name? class? width? height? rotation? visible?
    set_object id template? gid? shape? points? text?
    move_object id dx dy
    remove_object id
    restack_object id to
    move_object_to_layer id layer
    paste_objects tmx layer? dx
    duplicate_objects ids dy
    set_property name value id? layer?
    remove_property name id? layer?
    rename_property name to id? layer?
    add_layer kind parent? index? name? offset? parallax?
    set_layer layer name? visible? locked? opacity? tint? offset? parallax?
    set_layer layer color? draw_order? image? repeat? encoding?
    move_layer layer parent? index
    duplicate_layer layer
    remove_layer layer
    set_tile layer x y gid
    set_tile layer x y tileset tile
    set_tiles layer x y rows
    fill_tiles layer x y width height gid
    set_map tile_width? tile_height? background? render_order? parallax_origin? infinite?
    resize_map left? top? right? bottom?
    new_tileset file image tile_width tile_height
    add_tileset source
    embed_tileset image tile_width tile_height margin? spacing? transparent?
    remove_tileset tileset
    fit_tilesets
    widen_tileset tileset
    set_tileset tileset name? offset?
    set_tile_class tileset tile class
    set_tile_property tileset tile? name value
    remove_tile_property tileset tile? name
    set_tile_probability tileset tile probability
    set_tile_shapes tileset tile shapes
    set_tile_animation tileset tile frames
    add_wang_set tileset name kind
    set_wang_set tileset set name? kind?
    remove_wang_set tileset set
    add_wang_color tileset set name color
    set_wang_color tileset set index name? color? tile?
    set_transformations tileset flip_x? flip_y? rotate? prefer_untransformed?
    remove_wang_color tileset set index
    set_wang_tile tileset set tile wang_id";

fn ops() -> Vec<Vec<&'static str>> {
    let lines = OPS.trim().lines();
    lines
        .map(|line| line.split_whitespace().collect())
        .collect()
}

/// An edit that may well be refused.
fn edit(random: &mut Rng, map: &Map) -> Json {
    let words = &pick(random, &ops());
    let mut edit = json!({"op": words[0]});
    for word in &words[1..] {
        if !word.ends_with('?') || random.u8(..3) == 0 {
            let name = word.trim_end_matches('?');
            edit[name] = field(name, words[0], random, map);
        }
    }
    edit
}

fn sorted(properties: &Properties) -> BTreeMap<&str, &Value> {
    (properties.iter().map(|it| (&*it.name, &it.value))).collect()
}

fn tile_facts(tile: &Tile) -> String {
    let (tileset, picture) = (tile.tileset(), tile.picture());
    let picture = picture.map(|it| (it.image.path().to_owned(), it.rect));
    let marks = tileset.terrains().iter();
    let marks =
        Vec::from_iter(marks.map(|set| (&set.name, &set.terrains, set.tiles.get(&tile.id()))));
    let said = (
        tile.class(),
        sorted(tile.properties()),
        tile.shapes(),
        tile.frames(),
    );
    format!("{:?}", (picture, tileset.offset(), said, marks))
}

fn object_facts(it: &ResolvedObject) -> String {
    let place = (it.position, it.size, it.rotation, it.visible, &it.shape);
    let tile = (it.tile.as_ref()).map(|tile| (tile_facts(tile), it.gid.map(|gid| gid.flags())));
    let said = (&it.name, &it.class, it.role, sorted(&it.properties));
    format!("object {} {said:?} {place:.2?} {tile:?}", it.id)
}

/// All that a level means, however its tiles are numbered and its file is spelt.
fn facts(level: &Level) -> Vec<String> {
    let map = level.map();
    let mut facts = vec![format!("{:?} {:?}", map.header(), sorted(map.properties()))];
    for it in level.layers() {
        let (own, looks) = (it.source(), (it.offset, it.parallax, it.opacity, it.tint));
        let kind = match &own.kind {
            LayerKind::Objects(objects) => format!("{:?}", (objects.color, objects.draw_order)),
            LayerKind::Image(image) => format!("{:?}", (image.repeat, &it.image)),
            _ => String::new(),
        };
        let said = (it.depth, it.visible, it.locked, sorted(&own.properties));
        facts.push(format!(
            "layer {} {:?} {said:?} {looks:.2?} {kind}",
            own.id, own.name
        ));
        for (cell, gid) in it.tiles().into_iter().flat_map(|grid| grid.cells()) {
            let tile = level.tile(gid).as_ref().map(tile_facts);
            facts.push(format!("cell {cell:?} {:x} {tile:?}", gid.flags()));
        }
        let objects = map.objects_of(it.key).filter_map(|it| level.object(it.key));
        facts.extend(objects.map(object_facts));
    }
    facts
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_saves_of_our_file_is_the_same_level() {
    let (mut applied, mut faults) = (BTreeSet::new(), Vec::new());
    for seed in 0..150 {
        let (mut random, folder) = (Rng::with_seed(seed), tempfile::tempdir().unwrap());
        let path = folder.path().join(LEVEL);
        let mut files = game(EVERYTHING.replace("class=", "type="));
        let tsx = include_str!("fixtures/tiles.tsx");
        files.insert("game/tiles.tsx", tsx.replace("class=", "type="));
        for (name, object) in TEMPLATES {
            files.insert(
                format!("game/{name}"),
                format!("<template>{object}</template>"),
            );
        }
        // The artist may have been at work since the files were saved.
        let [width, height] = pick(
            &mut random,
            &[[32, 32], [32, 32], [32, 48], [48, 32], [64, 48]],
        );
        files.insert("game/tiles.png", png(width, height));
        fs::create_dir(path.parent().unwrap()).unwrap();
        for (name, bytes) in files.iter() {
            fs::write(folder.path().join(name), bytes).unwrap();
        }

        let mut documents = Documents::new(Arc::new(Disk));
        for _ in 0..120 {
            let edit = edit(&mut random, documents.open_map(&path).unwrap());
            let list = EditList::parse(json!([edit]).to_string().as_bytes(), "e".as_ref(), &path);
            if list.unwrap().apply(&mut documents).is_ok() {
                applied.insert(edit["op"].as_str().unwrap().to_owned());
            }
        }
        for document in documents.modified() {
            fs::write(document.path(), document.to_bytes()).unwrap();
        }
        let ours = facts(&Level::load(Arc::new(Disk), &path, None).unwrap());
        let theirs = facts(&Level::load(Arc::new(Disk), &saved_by_tiled(&path), None).unwrap());
        assert_eq!(ours.len(), theirs.len(), "seed {seed}");
        let differences = ours.iter().zip(&theirs).filter(|(a, b)| a != b);
        faults.extend(differences.map(|(a, b)| format!("seed {seed}\n  ours {a}\n Tiled {b}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(applied, ops().iter().map(|op| op[0].to_owned()).collect());
}
