//! Drawing, selecting, arranging and inspecting objects.

mod arranging;
mod clipboard;
mod crowds;
mod drawing;
mod inspector;
mod placing;
mod points;
mod selecting;

use jumpline::Point;
use jumpline_level::level::ResolvedObject;

use crate::support::{Session, map_with};

/// A level whose solids have these boxes, and ids from 1.
fn solids(boxes: &[[u32; 4]]) -> Session {
    let element = |(id, [x, y, width, height]): (u32, &[u32; 4])| {
        format!(
            r#"  <object id="{id}" type="solid" x="{x}" y="{y}" width="{width}" height="{height}"/>"#
        )
    };
    let elements: Vec<_> = (1..).zip(boxes).map(element).collect();
    Session::with_map(&map_with(&elements.join("\n")))
}

/// Solid 1 at (128, 256), which follows path 2 from its middle.
const MOVER: &str = r#"  <object id="1" type="solid" x="128" y="256" width="128" height="64">
   <properties>
    <property name="path" type="object" value="2"/>
   </properties>
  </object>
  <object id="2" x="192" y="288">
   <polyline points="0,0 320,0"/>
  </object>"#;

fn object(session: &Session, id: u32) -> &ResolvedObject {
    session.level().object_by_id(id).expect("the object exists")
}

fn box_of(object: &ResolvedObject) -> [f64; 4] {
    let bounds = object.bounds;
    [
        bounds.min[0],
        bounds.min[1],
        bounds.width(),
        bounds.height(),
    ]
}

fn corner(session: &Session, id: u32) -> Point {
    object(session, id).bounds.min
}

fn selected_ids(session: &Session) -> Vec<u32> {
    session.tab().selected().map(|object| object.id).collect()
}

#[track_caller]
fn only_selected(session: &Session) -> &ResolvedObject {
    assert_eq!(session.tab().selection.len(), 1);
    session.tab().selected().next().unwrap()
}

fn count(session: &Session) -> usize {
    session.level().map().object_count()
}
