//! A level that follows edits is the level that a fresh load gives, and says what changed.

use std::collections::BTreeMap;

use fastrand::Rng;
use jumpline_level::document::{ChunkPos, Gid, LayerKey, ObjectKey, Property, Value};
use jumpline_level::edit::{Documents, Edit, LayerFields, MapEdit, ObjectFields, TilesetEdit};
use jumpline_level::game_file::{GameEdit, Rule};
use jumpline_level::level::{Bounds, Collider, Level, Role, Travel};

use crate::support::*;

fn start() -> (Level, Documents) {
    let tsx = format!(
        r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/><tile id="0">{}</tile></tileset>"#,
        properties("collides=true"),
    );
    let things: String = (1..=6)
        .map(|id| format!(r#"<object id="{id}" x="{id}0" width="9" height="9"/>"#))
        .collect();
    let body = format!(
        r#"<tileset firstgid="1" source="t.tsx"/>{}<group name="g">{}{}</group>"#,
        layer(r#"name="Ground""#, "", &[2, 3]),
        layer(r#"name="Ground2""#, "", &[4]),
        objects("o", &things),
    );
    let level = load_with(&body, &[("t.tsx", tsx.as_bytes()), ("game.toml", b"")]);
    let mut documents = Documents::new(level.files().clone());
    documents.insert_saved(level.map().clone());
    (level, documents)
}

fn pick<T>(random: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    random.choice(items.into_iter().collect::<Vec<_>>())
}

fn random_edit(random: &mut Rng, level: &Level) -> Option<Edit> {
    let object = pick(random, level.objects())?.key;
    let layer = pick(random, level.layers())?.key;
    let word = pick(
        random,
        [
            "Ground",
            "Collision",
            "Lava",
            "Background",
            "solid",
            "spawn",
            "",
        ],
    )
    .map(String::from);
    let property = match random.u8(..4) {
        0 => Property::new("role", Value::from(pick(random, Role::ALL)?.name())),
        1 => Property::new("collides", Value::Bool(random.bool())),
        _ => Property::new("path", Value::Object(random.u32(..9))),
    };
    let change = match random.u8(..12) {
        0..=2 => MapEdit::SetTiles {
            layer: pick(
                random,
                level
                    .layers()
                    .iter()
                    .filter(|layer| layer.tiles().is_some()),
            )?
            .key
            .into(),
            cells: vec![([random.i32(..).rem_euclid(3), 0], Gid(random.u32(..4)))],
        },
        3 => MapEdit::MoveObject {
            object: object.into(),
            dx: 700.0,
            dy: -3.0,
        },
        4 | 5 => MapEdit::SetProperty {
            owner: object.into(),
            property,
        },
        6 if random.bool() => MapEdit::RemoveObject {
            object: object.into(),
        },
        6 | 7 => MapEdit::AddObject {
            layer: None,
            fields: ObjectFields {
                class: word,
                width: Some(5.0),
                height: Some(5.0),
                ..Default::default()
            },
            properties: Default::default(),
        },
        8 => MapEdit::SetLayer {
            layer: layer.into(),
            fields: LayerFields {
                name: word,
                visible: Some(random.bool()),
                ..Default::default()
            },
        },
        9 => MapEdit::SetLayer {
            layer: layer.into(),
            fields: LayerFields {
                offset: Some([f64::from(random.u8(..2)), 0.0]),
                ..Default::default()
            },
        },
        10 if random.bool() => MapEdit::SetProperty {
            owner: layer.into(),
            property,
        },
        10 => MapEdit::DuplicateLayer {
            layer: layer.into(),
        },
        _ => {
            return Some(Edit::new(
                "t.tsx",
                TilesetEdit::SetTileProperty {
                    tile: Some(random.u32(..3)),
                    property,
                },
            ));
        }
    };
    Some(Edit::new("a.tmx", change))
}

/// What a stage would hold.
#[derive(Debug, Default, PartialEq)]
struct Played {
    chunks: BTreeMap<(LayerKey, ChunkPos), Vec<Collider>>,
    objects: BTreeMap<ObjectKey, (Vec<Collider>, Option<Travel>)>,
}

impl Played {
    fn of(level: &Level) -> Self {
        let mut played = Self::default();
        played.refresh(
            level,
            level.chunks().collect(),
            level.objects().map(|object| object.key).collect(),
        );
        played
    }

    fn refresh(
        &mut self,
        level: &Level,
        chunks: Vec<(LayerKey, ChunkPos)>,
        objects: Vec<ObjectKey>,
    ) {
        for (layer, chunk) in chunks {
            let mut pieces = Vec::new();
            level.chunk_colliders(layer, chunk, |_, piece| pieces.push(piece));
            self.chunks.insert((layer, chunk), pieces);
        }
        self.chunks.retain(|_, pieces| !pieces.is_empty());
        for key in objects {
            match level.object(key) {
                Some(object) => self
                    .objects
                    .insert(key, (level.object_colliders(object), level.travel(object))),
                None => self.objects.remove(&key),
            };
        }
    }
}

#[test]
fn following_random_edits_and_undos_gives_what_loading_gives() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let (mut level, mut documents) = start();
        let (mut played, mut history) = (Played::of(&level), Vec::new());
        for step in 0..30 {
            history.push(documents.clone());
            match random_edit(&mut random, &level).filter(|_| random.u8(..6) > 0) {
                Some(edit) => _ = documents.apply(&[edit]).unwrap(),
                None => documents = pick(&mut random, &history).unwrap().clone(),
            }
            let next = level.updated(&documents);
            match next.changes_since(&level) {
                changes if changes.everything => played = Played::of(&next),
                changes => played.refresh(&next, changes.chunks, changes.objects),
            }
            level = next;

            let fresh = Level::new(
                level.files().clone(),
                level.path(),
                level.map().clone(),
                level.game().cloned(),
            );
            let fresh = fresh.unwrap().updated(&documents);
            let survey = |level: &Level| {
                let found: Vec<_> = level
                    .objects_in(Bounds::new(0.0, -50.0, 800.0, 99.0))
                    .iter()
                    .map(|o| o.key)
                    .collect();
                (
                    level.counts(),
                    level.spawn(),
                    level.problems().to_vec(),
                    found,
                )
            };
            assert_eq!(survey(&level), survey(&fresh), "seed {seed}, step {step}");
            assert_eq!(played, Played::of(&fresh), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_small_edit_is_a_small_change() {
    let (level, documents) = start();
    let (ground, object) = (level.layers()[0].key, level.object_by_id(2).unwrap().key);
    let faded = LayerFields {
        opacity: Some(0.5),
        ..Default::default()
    };
    let on_map = |change| Edit::new("a.tmx", change);
    let on_game = |change| Edit::new("game.toml", change);
    for (edit, expected) in [
        (
            on_map(MapEdit::MoveObject {
                object: object.into(),
                dx: 1.0,
                dy: 0.0,
            }),
            (false, 0, 1),
        ),
        (
            on_map(MapEdit::SetTiles {
                layer: ground.into(),
                cells: vec![([5, 5], Gid(2))],
            }),
            (false, 1, 0),
        ),
        (
            on_map(MapEdit::SetLayer {
                layer: ground.into(),
                fields: faded,
            }),
            (false, 0, 0),
        ),
        (
            on_game(GameEdit::SetTuning {
                key: "gravity".into(),
                value: Some(9.0.into()),
            }),
            (false, 0, 0),
        ),
        (
            on_game(GameEdit::AddRule {
                rule: Rule::new(Role::Coin),
                index: None,
            }),
            (true, 0, 0),
        ),
    ] {
        let mut documents = documents.clone();
        documents.apply(&[edit]).unwrap();
        let next = level.updated(&documents);
        let changes = next.changes_since(&level);
        assert_eq!(
            (
                changes.everything,
                changes.chunks.len(),
                changes.objects.len()
            ),
            expected
        );
        assert!(!next.is_same(&level) && next.updated(&documents).is_same(&next));
    }
}
