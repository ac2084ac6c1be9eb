//! The world's index, against a plain list.

use jumpline_physics::{Rect, Shape, Solid, SolidId, Vec2, World};

/// Of any size from a line to millions of pixels, and near the origin or very far from it.
fn random_rect(rng: &mut fastrand::Rng) -> Rect {
    let spread = [1e3, 1e3, 1e4, 1e8][rng.usize(..4)];
    let [x, y] = [(); 2].map(|()| (rng.f64() - 0.5) * spread);
    let [width, height] =
        [(); 2].map(|()| rng.f64() * [0.0, 40.0, 40.0, 400.0, 4e3, 4e6][rng.usize(..6)]);
    Rect::from_px(x, y, width, height)
}

fn assert_finds(world: &World, solids: &[Solid], rng: &mut fastrand::Rng) {
    for _ in 0..200 {
        let area = random_rect(rng);
        let mut found = Vec::new();
        world.pieces_in(area, 0, |piece| found.push(piece.id));
        found.sort();
        let touching = solids
            .iter()
            .filter(|solid| solid.shape.bounds().touches(area));
        assert_eq!(found, touching.map(|solid| solid.id).collect::<Vec<_>>());
    }
}

#[test]
fn finds_each_solid_once_through_edits_and_leaves_clones_alone() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let solids: Vec<_> = (0..2000)
        .map(|id| Solid::new(SolidId(id), random_rect(rng)))
        .collect();
    let original: World = solids[..1800].iter().cloned().collect();

    let mut edited = original.clone();
    solids[1800..]
        .iter()
        .for_each(|solid| edited.insert(solid.clone()));
    for solid in &solids[..200] {
        edited.remove(solid.shape.bounds(), |id| id == solid.id);
    }
    assert_finds(&edited, &solids[200..], rng);
    assert_finds(&original, &solids[..1800], rng);
}

#[test]
fn a_scribble_of_a_polygon_stays_small_and_still_blocks() {
    let mut rng = fastrand::Rng::with_seed(1);
    let points: Vec<_> = (0..5000)
        .map(|_| Vec2::from_px(rng.f64() * 900.0, rng.f64() * 900.0))
        .collect();
    let shape = Shape::polygon(&points);
    let (area, world) = (
        shape.bounds(),
        World::from_iter([Solid::new(SolidId(0), shape)]),
    );
    let mut pieces = 0;
    world.pieces_in(area, 0, |_| pieces += 1);
    assert_eq!(pieces, points.len());
    assert!(world.blocks(Rect::from_px(400.0, 400.0, 24.0, 32.0), 0));
}
