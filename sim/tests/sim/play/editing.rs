//! A stage that is derived edit by edit plays as the saved file does.

use jumpline_level::document::{Gid, Map};
use jumpline_level::edit::{LayerRef, MapEdit, ObjectFields, ObjectRef};
use jumpline_physics::Buttons;
use jumpline_sim::{Recording, Stage};

use crate::level::*;

/// Wide enough for two chunks.
const WIDTH: i32 = 40;

fn random_edit(random: &mut fastrand::Rng, map: &Map) -> MapEdit {
    let keys: Vec<_> = map
        .objects()
        .filter(|o| o.id != 99)
        .map(|o| o.key)
        .collect();
    let object = random.choice(keys).map(ObjectRef::Key);
    match (random.u8(0..6), object) {
        (0, Some(object)) => MapEdit::RemoveObject { object },
        (1 | 2, Some(object)) => MapEdit::MoveObject {
            object,
            dx: random.f64() * 80.0 - 40.0,
            dy: random.f64() * 20.0 - 10.0,
        },
        (3, _) => MapEdit::AddObject {
            layer: None,
            fields: ObjectFields {
                class: random
                    .choice(["solid", "coin", "spring", "checkpoint"])
                    .map(Into::into),
                x: Some(random.f64() * 400.0 + 850.0),
                y: Some(random.f64() * 100.0),
                width: Some(40.0),
                height: Some(12.5),
                ..Default::default()
            },
            properties: Default::default(),
        },
        _ => MapEdit::SetTiles {
            layer: LayerRef::Name("Cells".into()),
            cells: vec![(
                [random.i32(26..WIDTH), random.i32(1..5)],
                Gid(random.u32(0..6)),
            )],
        },
    }
}

#[test]
fn the_run_after_edits_is_a_fresh_replay_of_the_saved_file() {
    let (air, floor) = (".".repeat(WIDTH as usize), "#".repeat(WIDTH as usize));
    let picture = format!("{air} {air} {air} {}P{} {floor}", &air[..31], &air[32..]);
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut stage = stage(&picture, &mover("solid", [950, 90, 48, 8], [90, -30], 70));
        let held = |_| [Buttons::from_bits(random.u8(0..64)).into(); 12];
        let script = (0..30).flat_map(held).collect();
        for edit in 0..30 {
            let map = stage.level().map();
            let map = map.apply(&random_edit(&mut random, map)).unwrap();
            let saved = Stage::new(&load(map.to_bytes()), &classic()).unwrap();
            stage = stage.updated(&stage.level().with_map(map)).unwrap();

            let (live, fresh) = (
                Recording::of(&stage, &script),
                Recording::of(&saved, &script),
            );
            assert_eq!(live.parts_from(&fresh), None, "seed {seed}, edit {edit}");
            assert_eq!(live.last().hash(), fresh.last().hash());
            assert_eq!(stage.entities().count(), saved.entities().count());
            assert_eq!(stage.checkpoints().count(), saved.checkpoints().count());
            assert_eq!(stage.movers().count(), saved.movers().count());
        }
    }
}

#[test]
fn things_in_one_place_act_in_the_same_order_after_an_edit() {
    let spring = |id, speed| object(id, "spring", [32, 16, 32, 16], &[("speed", speed)]);
    let fresh = stage("P.. ###", &(spring(1, 300) + &spring(2, 900)));
    for id in [1, 2] {
        let there_and_back = [8.0, -8.0].into_iter().fold(fresh.clone(), |stage, dx| {
            let object = ObjectRef::Id(id);
            let edit = MapEdit::MoveObject {
                object,
                dx,
                dy: 0.0,
            };
            let map = stage.level().map().apply(&edit).unwrap();
            stage.updated(&stage.level().with_map(map)).unwrap()
        });
        let [_, speed] = end(&there_and_back, "2 right").velocity().speed();
        assert_eq!(speed, -300.0, "after moving spring {id}");
    }
}
