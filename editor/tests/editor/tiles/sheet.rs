//! Getting around a tileset, and choosing its tiles.

use egui::{Event, Rect};
use jumpline::ActionId;

use super::palette::{tile, tsx};
use super::*;

fn sheet(s: &Session) -> Rect {
    s.harness.get_by_label("Tiles of t").rect()
}

#[test]
fn ctrl_adds_tiles_to_the_stamp_and_takes_them_out_and_its_holes_paint_nothing() {
    type Sweeps = &'static [(char, char)];
    let cases: [(Sweeps, [&str; 3]); 4] = [
        (&[('k', 'k')], ["app", "ppp", "ppk"]),
        (&[('c', 'k'), ('g', 'g')], ["apc", "ppp", "ppk"]),
        (&[('b', 'k'), ('f', 'g')], ["abc", "ppp", "pjk"]),
        (&[('a', 'a')], ["ppp", "ppp", "ppp"]),
    ];
    for (sweeps, rows) in cases {
        let mut s = with_rows(&["ppp"; 3]);
        s.choose('a', 'a');
        for &(from, to) in sweeps {
            s.with(Modifiers::COMMAND, |s| s.choose(from, to));
        }
        s.click(at(1, 1));
        assert_eq!(s.rows(), rows, "{sweeps:?}");
    }
}

#[test]
fn the_sheet_zooms_about_the_pointer_pans_and_fits_again() {
    let mut s = with_rows(&[]);
    let (fitted, pointer) = (sheet(&s), s.in_palette('f', [0.5; 2]));
    s.point_at(pointer);
    s.send(Event::Zoom(4.0));
    s.frames(2);
    assert_eq!(sheet(&s).size(), fitted.size() * 4.0);
    assert!(s.in_palette('f', [0.5; 2]).distance(pointer) < 1.0);

    let (zoomed, by) = (sheet(&s), vec2(40.0, 30.0));
    s.drag_in_window(pointer, pointer + by, PointerButton::Middle);
    s.hold(Key::Space);
    s.drag_in_window(pointer, pointer + by, PointerButton::Primary);
    s.let_go(Key::Space);
    assert!(sheet(&s).min.distance(zoomed.min + 2.0 * by) < 1.0);
    s.key(Key::B);
    s.click(at(1, 1));
    assert!(s.steps().is_empty(), "panning chooses nothing");

    s.click_label("Zoom tileset out");
    assert!((fitted.width() + 1.0..zoomed.width()).contains(&sheet(&s).width()));
    s.click_label("Fit tileset to panel");
    assert_eq!(sheet(&s), fitted);
}

#[test]
fn a_probability_goes_to_every_chosen_tile_and_1_is_not_written() {
    let mut s = with_rows(&[]);
    s.choose('a', 'a');
    s.with(Modifiers::COMMAND, |s| s.choose('c', 'c'));
    s.action(ActionId::EDIT_TILE);
    s.fill("Probability", "0.25");
    assert_eq!(
        [0, 1, 2].map(|id| tile(&s, id).probability()),
        [0.25, 1.0, 0.25]
    );
    assert!(tsx(&s).contains(r#"<tile id="2" probability="0.25"/>"#));
    assert_eq!(s.steps(), ["Set Tile Probability"]);
    s.fill("Probability", "1");
    assert!(!tsx(&s).contains("<tile "), "{}", tsx(&s));
}
