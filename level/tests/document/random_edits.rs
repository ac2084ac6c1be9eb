//! Whatever the edits, a saved map means what the edited one did, and undo restores the bytes.

use std::path::Path;

use fastrand::Rng;
use jumpline_level::document::*;
use jumpline_level::edit::*;
use proptest::prelude::{ProptestConfig, any, proptest};
use proptest::test_runner::RngSeed;

use crate::support::*;

const AWKWARD: [&str; 16] = [
    "\"", "'", "&", "&amp;", "<", ">", "]]>", "<!--", "\n", "\r\n", "\r", "\t", " ", "跳", "é🙂",
    "a",
];

pub fn words(random: &mut Rng) -> String {
    (0..random.usize(..5))
        .filter_map(|_| random.choice(AWKWARD))
        .collect()
}

pub fn number(random: &mut Rng) -> f64 {
    f64::from(random.i32(-40..400)) / 8.0
}

fn maybe<T>(random: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    random.bool().then(|| make(random))
}

fn value(random: &mut Rng) -> Value {
    match random.u8(..10) {
        0 => Value::Int(random.i32(..).into()),
        1 => Value::Float(random.f64() * 1e-5),
        2 => Value::Bool(random.bool()),
        3 => Value::Color(maybe(random, |random| {
            Color::from_rgba(random.u32(..).to_le_bytes())
        })),
        4 => Value::File(words(random)),
        5 => Value::Object(random.u32(..9)),
        6 => Value::Class(
            ["a", "b"][..random.usize(..3)]
                .iter()
                .map(|name| (*name, value(random)))
                .collect(),
        ),
        7 => Value::List(
            (0..random.u8(..3))
                .map(|_| Property::new("", value(random)))
                .collect(),
        ),
        _ => Value::String(words(random)),
    }
}

fn object_fields(random: &mut Rng) -> ObjectFields {
    let shape = |random: &mut Rng| match random.u8(..5) {
        0 => Shape::Rectangle,
        1 => Shape::Ellipse,
        2 => Shape::Point,
        3 => Shape::Polygon((0..3).map(|_| [number(random), number(random)]).collect()),
        _ => Shape::Text(Box::new(Text::new(words(random)))),
    };
    ObjectFields {
        name: maybe(random, words),
        class: maybe(random, words),
        x: maybe(random, number),
        width: maybe(random, number),
        rotation: maybe(random, number),
        visible: maybe(random, Rng::bool),
        shape: maybe(random, shape),
        ..ObjectFields::default()
    }
}

fn layer_fields(random: &mut Rng) -> LayerFields {
    LayerFields {
        name: maybe(random, words),
        visible: maybe(random, Rng::bool),
        offset: maybe(random, |random| [number(random), 0.0]),
        encoding: random
            .choice(TileEncoding::ALL)
            .copied()
            .filter(|_| random.u8(..3) == 0),
        ..LayerFields::default()
    }
}

/// An edit that may well be refused.
fn edit(random: &mut Rng, map: &Map) -> MapEdit {
    let key = random
        .choice(Vec::from_iter(map.objects().map(|object| object.key)))
        .unwrap_or_default();
    let layers = Vec::from_iter(map.all_layers().map(|layer| layer.key));
    let [layer, other] =
        [(); 2].map(|()| LayerRef::Key(random.choice(&layers).copied().unwrap_or_default()));
    let (object, parent) = (key.into(), maybe(random, |_| other));
    let owner = random
        .choice([
            Owner::Map,
            Owner::Layer(layer.clone()),
            Owner::Object(object),
        ])
        .unwrap();
    let name = random
        .choice(["story", "path", "é \"<&>\"\n"])
        .unwrap()
        .to_owned();
    let mut side = || random.i32(-1..3);
    let [left, top, right, bottom] = [side(), side(), side(), side()];
    match random.u8(..22) {
        0 | 1 => MapEdit::AddObject {
            layer: parent,
            fields: object_fields(random),
            properties: Properties::default(),
        },
        2 | 3 => MapEdit::SetObject {
            object,
            fields: object_fields(random),
        },
        4 => MapEdit::MoveObject {
            object,
            dx: random.f64(),
            dy: number(random),
        },
        5 => MapEdit::RemoveObject { object },
        6 => MapEdit::RestackObject {
            object,
            to: *random.choice(Stacking::ALL).unwrap(),
        },
        7 => MapEdit::MoveObjectToLayer { object, layer },
        8 => MapEdit::PasteObjects {
            layer: None,
            tmx: map.copy_objects(&[key]),
            dx: 1.0,
            dy: 0.0,
        },
        9 | 10 => MapEdit::SetProperty {
            owner,
            property: Property::new(name, value(random)),
        },
        11 => MapEdit::RemoveProperty { owner, name },
        12 => MapEdit::AddLayer {
            kind: *random.choice(NewLayer::ALL).unwrap(),
            parent,
            index: None,
            fields: layer_fields(random),
        },
        13 => MapEdit::SetLayer {
            layer,
            fields: layer_fields(random),
        },
        14 => MapEdit::MoveLayer {
            layer,
            parent,
            index: random.usize(..3),
        },
        15 if random.bool() => MapEdit::DuplicateLayer { layer },
        15 => MapEdit::RemoveLayer { layer },
        16 => MapEdit::ResizeMap {
            left,
            top,
            right,
            bottom,
        },
        17 => MapEdit::SetMap {
            fields: MapFields {
                infinite: Some(random.bool()),
                ..MapFields::default()
            },
        },
        _ => MapEdit::SetTiles {
            layer,
            cells: vec![([left, top], Gid(random.u32(..5) | random.u32(..8) << 29))],
        },
    }
}

/// Checks that what an edit was given is what the map now says.
fn assert_took(edit: &MapEdit, map: &Map) {
    match edit {
        MapEdit::SetObject {
            object: ObjectRef::Key(key),
            fields,
        } => {
            let object = map.object(*key).unwrap();
            assert!(
                fields
                    .name
                    .iter()
                    .all(|name| *name == object.name.clone().unwrap_or_default())
            );
            assert!(
                fields
                    .shape
                    .iter()
                    .all(|shape| *shape == object.shape.clone().unwrap_or_default())
            );
        }
        MapEdit::SetProperty {
            owner: Owner::Map,
            property,
        } => {
            assert_eq!(map.properties().get(&property.name), Some(&property.value));
        }
        _ => {}
    }
}

/// Makes `count` random edits to the map at `path`, and then undoes and redoes them all.
pub fn exercise(mut documents: Documents, path: &Path, seed: u64, count: usize) {
    let (mut random, mut history) = (Rng::with_seed(seed), History::default());
    let bytes = |documents: &Documents| documents.map(path).unwrap().to_bytes();
    let original = bytes(&documents);
    for _ in 0..count {
        let edit = edit(&mut random, documents.map(path).unwrap());
        if history
            .apply(&mut documents, "", &[Edit::new(path, edit.clone())])
            .is_ok()
        {
            let reloaded = Map::parse(&bytes(&documents), path)
                .unwrap_or_else(|error| panic!("{error} after {edit:?}"));
            assert_eq!(
                meaning(&reloaded),
                meaning(documents.map(path).unwrap()),
                "after {edit:?}"
            );
            assert_took(&edit, documents.map(path).unwrap());
            if random.u8(..8) == 0 {
                history.replace(&mut documents, "", reloaded.into());
            }
        }
        if random.u8(..8) == 0 {
            history.undo(&mut documents);
        }
    }
    let (last, position) = (bytes(&documents), history.position());
    history.go_to(&mut documents, 0);
    assert!(bytes(&documents) == original && !documents.is_modified(path));
    history.go_to(&mut documents, position);
    assert!(bytes(&documents) == last);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_survive_a_save_and_are_undone_to_the_byte(seed in any::<u64>(), style in 0..3_usize) {
        let one_line = EVERYTHING.lines().map(str::trim_start).collect();
        let styles = [EVERYTHING.to_owned(), EVERYTHING.replace('\n', "\r\n"), one_line];
        exercise(documents(&styles[style]), LEVEL.as_ref(), seed, 40);
    }
}
