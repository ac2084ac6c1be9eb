//! Turning solids into terrain.

use egui::{Key, Modifiers};
use jumpline_game::{Replay, Run, Status};
use jumpline_level::level::Role;

use super::*;

fn solid(id: u32, [x, y, width, height]: [i32; 4], inside: &str) -> String {
    format!(
        r#"<object id="{id}" type="solid" x="{x}" y="{y}" width="{width}" height="{height}">{inside}</object>"#
    )
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// A floor, a gentle slope up to a step, a steep one down, and a one-way ledge.
fn course() -> String {
    let solids = [
        solid(1, [0, 192, 512, 64], ""),
        solid(
            2,
            [96, 192, 0, 0],
            r#"<polygon points="0,0 64,-32 128,-32 160,0"/>"#,
        ),
        solid(3, [288, 128, 96, 8], &property("one_way", "true")),
    ];
    solids.concat()
        + r#"<object id="4" type="spawn" x="32" y="192"><point/></object><object id="5" type="goal" x="480" y="0" width="32" height="192"/>"#
}

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="Objects">{objects}</objectgroup>"#)
}

impl Session {
    fn convert_all(&mut self) {
        let keys = Vec::from_iter(self.level().objects().map(|it| it.key));
        self.tab_mut().selection.set(keys);
        self.frames(1);
        self.chord(Modifiers::SHIFT, Key::T);
        self.wait_until(|s| s.editor().notices().next().is_some());
        self.frames(2);
    }

    /// Where the player is on each tick of some runs, all of which win.
    fn trails(&self) -> Vec<[f64; 2]> {
        let mut trail = Vec::new();
        for walk in [400, 10, 25, 40, 50, 60] {
            let run = format!("{walk} right\n25 right jump\n400 right\n");
            let run = Run::parse(run.as_bytes(), "a.run".as_ref()).unwrap();
            let mut replay = Replay::new(self.workspace().stage().unwrap(), &run);
            let mut status = Status::Playing;
            while let Some(state) = replay.advance() {
                trail.push(state.position().px());
                status = state.status();
            }
            assert_eq!(status, Status::Won);
        }
        trail
    }

    fn solid_ids(&self) -> Vec<u32> {
        let solids = self
            .level()
            .objects()
            .filter(|it| matches!(it.role, Role::Solid | Role::OneWay));
        solids.map(|it| it.id).collect()
    }
}

#[test]
fn solids_slopes_and_one_ways_become_tiles_that_play_the_same() {
    for layers in [
        String::new(),
        layer("Ground", &[]),
        layer("Background", &[]),
    ] {
        let mut s = with_sample_art(&(layers + &objects(&course())));
        let (trails, bytes) = (s.trails(), s.bytes());
        s.convert_all();
        assert!(
            s.has_notice("Turned 3 solids into terrain."),
            "{:?}",
            s.editor().notices().next()
        );
        assert_eq!(
            (s.solid_ids(), s.steps()),
            (vec![], vec!["Turn Solids into Terrain"])
        );
        assert!(s.trails() == trails);
        let ground = s
            .level()
            .layers()
            .iter()
            .find(|it| it.source().name == "Ground");
        let id = |x, y| ground.unwrap().tiles().unwrap().get(x, y).0 - 1;
        assert_eq!(
            [id(3, 5), id(4, 5), id(7, 5), id(3, 6), id(9, 4), id(11, 4)],
            [50, 51, 49, 62, 66, 68]
        );
        s.undo();
        assert_eq!(s.bytes(), bytes);
    }
}

#[test]
fn a_solid_that_tiles_cannot_stand_in_for_stays_selected_and_the_notice_says_why() {
    let odd = [
        solid(10, [5, 0, 32, 32], ""),
        solid(11, [64, 32, 0, 0], r#"<polygon points="0,0 96,-32 96,0"/>"#),
        solid(
            12,
            [192, 0, 32, 32],
            &property("path", "13").replace("value", r#"type="object" value"#),
        ),
        r#"<object id="13" type="path" x="192" y="0"><polyline points="0,0 32,0"/></object>"#
            .into(),
        solid(14, [-32, 0, 32, 32], ""),
        solid(15, [320, 0, 32, 32], ""),
        // This one is off the grid too, but only where it is inside the floor.
        solid(16, [0, 200, 40, 10], ""),
    ];
    let ladder = layer("Ground", &["..........a"]).replacen("0,1,", "0,71,", 1);
    let mut s = with_sample_art(&(ladder + &objects(&(course() + &odd.concat()))));
    let trails = s.trails();
    s.convert_all();
    assert_eq!(s.solid_ids(), [10, 11, 12, 14, 15]);
    assert_eq!(
        Vec::from_iter(s.tab().selected().map(|it| it.id)),
        s.solid_ids()
    );
    for cause in [
        "1 off the grid",
        "1 with a slope",
        "1 moving",
        "1 reaching outside",
        "1 over other tiles",
    ] {
        assert!(s.has_notice(cause), "{cause}");
    }
    assert!(s.trails() == trails);
}

#[test]
fn a_terrain_that_collides_otherwise_is_painted_as_art_over_hidden_solids() {
    let low = r##"<tile id="0"><objectgroup><object y="8" width="32" height="24"/></objectgroup></tile>
        <wangsets><wangset name="s" type="mixed"><wangcolor name="Moss" color="#ff0000"/><wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/></wangset></wangsets>"##;
    let mut s = open(&map(&objects(&course())), &tileset(low));
    let trails = s.trails();
    s.convert_all();
    assert_eq!(s.solid_ids(), [1, 2, 3]);
    assert!(
        s.has_notice("Painted over 1 solid"),
        "{:?}",
        s.editor().notices().next()
    );
    assert_eq!(s.rows()[6..], ["a".repeat(16), "a".repeat(16)]);
    assert!(
        s.has_notice("hidden and still collide") && !s.level().object_by_id(1).unwrap().visible
    );
    assert!(s.trails() == trails);
}
