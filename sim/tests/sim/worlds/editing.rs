//! The stage of a world that is being edited.

use jumpline_level::edit::{Documents, Edit, History, MapEdit, ObjectRef};
use jumpline_sim::Stage;

use super::drawing::row;
use crate::mechanics::scene::{Form, misses};

/// With one object of one room moved to the right.
fn moved(stage: &Stage, room: usize, id: u32, dx: f64) -> Stage {
    let world = stage.rooms().expect("a world");
    let level = world.rooms()[room].level.as_ref().expect("it was read");
    let mut documents = Documents::new(world.files().clone());
    documents.insert_saved(level.map().clone());
    let object = ObjectRef::Id(id);
    let edit = Edit::new(
        level.path(),
        MapEdit::MoveObject {
            object,
            dx,
            dy: 0.0,
        },
    );
    History::default()
        .extend(&mut documents, "Move", &[edit])
        .expect("it is there");
    stage
        .updated_world(&world.updated(&documents))
        .expect("it still plays")
}

#[test]
fn an_edit_reaches_the_rooms_next_door_and_those_that_lead_to_it_and_no_others() {
    let stage = row(
        "Pd ## / .# ## / .. ## / .. ## / X. ##",
        "d: door, to=e.tmx#exit",
    )
    .stage(Form::Rectangles);
    let untouched = |edited: &Stage| {
        let pairs = stage.each_room().zip(edited.each_room());
        Vec::from_iter(pairs.map(|(old, new)| old.is_same(new)))
    };
    let wall_at_the_edge = moved(&stage, 1, 3, -32.0);
    assert_eq!(
        misses(&wall_at_the_edge, "40 right", "room=0 x=52"),
        [""; 0]
    );
    assert_eq!(
        untouched(&wall_at_the_edge),
        [false, false, false, true, true]
    );

    let other_exit = moved(&stage, 4, 1, 20.0);
    assert_eq!(misses(&other_exit, "8 right, 1 up", "room=4 x=36"), [""; 0]);
    assert!(untouched(&other_exit)[2]);
}
