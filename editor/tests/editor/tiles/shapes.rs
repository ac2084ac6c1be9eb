//! Drawing collision shapes on tiles.

use jumpline::ActionId;
use jumpline_level::level::{Bounds, Outline};

use super::palette::{tile, tsx};
use super::*;

/// The board, with the tiles from `a` to `last` of a tileset that says this of them.
fn drawing_on(last: char, tiles: &str) -> Session {
    let object =
        r#"<objectgroup name="o"><object id="1" type="coin" x="300" y="200"/></objectgroup>"#;
    let mut s = open(&map(&(layer("Ground", &["ab"]) + object)), &tileset(tiles));
    s.choose('a', last);
    s.action(ActionId::EDIT_TILE);
    s.click_label("Draw Shapes");
    s
}

impl Session {
    /// Where a point of the 32 px tile is, which the board enlarges by a whole number.
    fn on_board(&self, [x, y]: [f32; 2]) -> Pos2 {
        let board = self.harness.get_by_label("Shape board").rect();
        let zoom = ((board.size().min_elem() - 24.0) / 32.0).floor();
        board.center() + vec2(x - 16.0, y - 16.0) * zoom
    }

    fn pull(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.drag_in_window(
            self.on_board(from),
            self.on_board(to),
            PointerButton::Primary,
        );
    }

    fn tap(&mut self, point: [f32; 2]) {
        self.pull(point, point);
    }

    fn outlines(&self, id: u32) -> Vec<Outline> {
        (tile(self, id).shapes().iter().map(|it| it.outline.clone())).collect()
    }
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> Outline {
    Outline::Rect(Bounds::new(x, y, width, height))
}

#[test]
fn a_box_is_drawn_moved_resized_and_deleted_on_several_tiles_at_once() {
    let mut s = drawing_on('b', "");
    type Act = fn(&mut Session);
    let story: [(Act, Outline); 6] = [
        (
            |s| s.pull([20.2, 23.8], [4.3, 7.9]),
            rect(4.0, 8.0, 16.0, 16.0),
        ),
        (
            |s| s.pull([9.0, 12.0], [11.0, 60.0]),
            rect(6.0, 16.0, 16.0, 16.0),
        ),
        (
            |s| s.pull([22.0, 16.0], [40.0, 12.0]),
            rect(6.0, 12.0, 26.0, 20.0),
        ),
        (
            |s| s.pull([6.0, 22.0], [2.0, 5.0]),
            rect(2.0, 12.0, 30.0, 20.0),
        ),
        (|s| s.key(Key::ArrowUp), rect(2.0, 11.0, 30.0, 20.0)),
        (
            |s| s.with(Modifiers::COMMAND, |s| s.pull([2.0, 11.0], [7.0, 15.0])),
            rect(8.0, 16.0, 24.0, 15.0),
        ),
    ];
    for (done, (act, outline)) in (1..).zip(story) {
        act(&mut s);
        assert_eq!(
            [s.outlines(0), s.outlines(1)],
            [[outline.clone()], [outline]]
        );
        assert_eq!(s.steps().len(), done);
    }
    assert!(tsx(&s).contains(r#"<object id="1" x="8" y="16" width="24" height="15"/>"#));
    s.key(Key::Delete);
    assert!(!tsx(&s).contains("<tile "), "{}", tsx(&s));
    (0..7).for_each(|_| s.undo());
    assert_eq!(tsx(&s), tileset(""));
}

#[test]
fn a_polygon_gains_and_loses_corners_and_another_reader_agrees() {
    let mut s = drawing_on('a', "");
    s.click_label("Draw a polygon");
    for corner in [[0.0, 32.0], [16.0, 8.0], [30.0, 2.0]] {
        s.tap(corner);
    }
    s.key(Key::Backspace);
    s.key(Key::Enter);
    assert!(s.steps().is_empty(), "two corners are no polygon");
    s.tap([32.0, 32.0]);
    s.tap([0.0, 32.0]);
    s.pull([24.0, 20.0], [30.0, 10.0]);
    s.pull([0.0, 32.0], [2.0, 30.0]);
    let apex = s.on_board([16.0, 8.0]);
    s.drag_in_window(apex, apex, PointerButton::Secondary);
    s.click_label("One-way shape");
    assert!(tile(&s, 0).shapes()[0].one_way);

    s.action(ActionId::SAVE);
    let saved = tiled::Loader::new()
        .load_tsx_tileset(s.dir().join("t.tsx"))
        .unwrap();
    let saved = saved.get_tile(0).unwrap().collision.clone().unwrap();
    let [object] = saved.object_data() else {
        panic!("{saved:?}");
    };
    let points = vec![(0.0, 0.0), (28.0, -20.0), (30.0, 2.0)];
    assert_eq!((object.x, object.y), (2.0, 30.0));
    assert_eq!(object.shape, tiled::ObjectShape::Polygon { points });
    assert_eq!(
        object.properties["one_way"],
        tiled::PropertyValue::BoolValue(true)
    );
    s.click_label("One-way shape");
    assert!(!tsx(&s).contains("properties"));
}

#[test]
fn a_change_touches_only_its_own_shape_on_the_tiles_that_have_it() {
    let muzzle = r#"<object id="7" name="muzzle" x="1" y="1"><point/></object>"#;
    let round =
        r#"<object id="3" type="oneway" x="4" y="4" width="12" height="12"><ellipse/></object>"#;
    let tiles = format!(
        r#"<tile id="0"><objectgroup draworder="index">{muzzle}{round}</objectgroup></tile>
        <tile id="1"><objectgroup><object id="1" x="0" y="24" width="32" height="8"/></objectgroup></tile>"#
    );
    let mut s = drawing_on('b', &tiles);
    s.pull([10.0, 10.0], [14.0, 10.0]);
    assert_eq!(tsx(&s), tileset(&tiles.replace(r#"x="4""#, r#"x="8""#)));
    s.click_label("One-way shape");
    assert!(!tile(&s, 0).shapes()[0].one_way);

    s.tap([16.0, 28.0]);
    s.click_label("Give to All");
    let floor = rect(0.0, 24.0, 32.0, 8.0);
    assert_eq!(
        (&s.outlines(0)[1], s.outlines(1)),
        (&floor, vec![floor.clone()])
    );
    assert!(tsx(&s).contains(muzzle) && tsx(&s).contains(r#"<object id="8""#));
}

#[test]
fn a_slope_that_properties_describe_stays_when_a_box_joins_it() {
    let mut s = drawing_on(
        'a',
        r#"<tile id="0"><properties><property name="LeftTop" type="int" value="0"/>
        <property name="RightTop" type="int" value="32"/></properties></tile>"#,
    );
    let slope = s.outlines(0).remove(0);
    s.pull([0.0, 0.0], [8.0, 8.0]);
    assert_eq!(s.outlines(0), [slope, rect(0.0, 0.0, 8.0, 8.0)]);
}

#[test]
fn esc_abandons_a_drag_and_del_goes_to_what_was_clicked_last() {
    let mut s = drawing_on('a', "");
    s.point_at(s.on_board([4.0, 4.0]));
    s.button(PointerButton::Primary, true);
    s.point_at(s.on_board([20.0, 20.0]));
    s.key(Key::Escape);
    s.release();
    assert!(s.steps().is_empty());

    s.pull([4.0, 4.0], [20.0, 20.0]);
    s.key(Key::S);
    s.click([300.0, 200.0]);
    s.key(Key::Delete);
    assert_eq!((s.level().objects().count(), s.outlines(0).len()), (0, 1));
}

#[test]
fn a_playtest_has_the_keys_although_a_shape_is_selected() {
    let mut s = drawing_on('a', "");
    s.pull([4.0, 4.0], [20.0, 20.0]);
    s.key(Key::F5);
    assert!(s.editor().playtest().is_playing());
    s.key(Key::ArrowRight);
    s.key(Key::Escape);
    assert!(!s.editor().playtest().is_playing());
    assert_eq!(s.steps(), ["Add Tile Shape"]);
}
