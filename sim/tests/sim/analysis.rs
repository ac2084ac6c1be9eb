//! Guides, forgiveness and read-outs, each checked against really playing.

use jumpline_physics::{Length, Side};
use jumpline_sim::analysis::{
    Abilities, Guide, GuideEnd, GuideKind, Jump, Leeway, coin_spots, footing,
};
use jumpline_sim::{Recording, Stage, StageOptions, State, Status, replay};

use crate::level::{load, run};

fn object(class: &str, rect: [i32; 4]) -> String {
    crate::level::object(0, class, rect, &[])
}

/// A level of 32 px tiles that holds nothing but `objects`.
fn stage([columns, rows]: [u32; 2], objects: &[String], set: &[(&str, &str)]) -> Stage {
    let map = format!(
        r#"<map width="{columns}" height="{rows}" tilewidth="32" tileheight="32"><objectgroup>{}</objectgroup></map>"#,
        objects.concat()
    );
    let mut options = StageOptions::default();
    (options.set).extend(set.iter().map(|&(key, value)| (key.into(), value.into())));
    Stage::new(&load(map), &options).expect("a stage")
}

const PRESETS: [&str; 2] = ["classic", "modern"];
const RAMP: &str =
    r#"<object type="solid" x="600" y="400"><polygon points="0,0 200,-90 200,0"/></object>"#;

fn yard(preset: &str) -> Stage {
    let objects = [
        object("solid", [0, 400, 900, 32]),
        object("one_way", [200, 320, 90, 16]),
        object("solid", [420, 290, 60, 30]),
        object("hazard", [20, 384, 40, 16]),
        object("spawn", [100, 400, 0, 0]),
        RAMP.into(),
    ];
    stage([40, 15], &objects, &[("preset", preset)])
}

#[test]
fn the_footing_is_the_nearest_surface_that_the_player_fits_on() {
    let stage = yard("modern");
    let height =
        |x, y| footing(&stage, [x, y], 32.0, &State::start(&stage)).map(|feet| feet.y.px().round());
    assert_eq!(height(240.0, 300.0), Some(320.0));
    assert_eq!(height(240.0, 330.0), Some(320.0));
    assert_eq!(height(240.0, 380.0), Some(400.0));
    assert_eq!(height(688.0, 370.0), Some(355.0));
    assert_eq!(height(100.0, 100.0), None);
}

#[test]
fn a_guide_ends_where_the_player_really_does() {
    let mut ends = Vec::new();
    for stage in PRESETS.map(yard) {
        let places = (80..900)
            .step_by(37)
            .flat_map(|x| [300.0, 390.0].map(|y| [f64::from(x), y]));
        for feet in places.filter_map(|point| footing(&stage, point, 60.0, &State::start(&stage))) {
            for guide in Guide::all_from(&stage, feet, &State::start(&stage)) {
                let end = replay(&stage.starting_at(Some(guide.start.px())), &guide.keys);
                assert_eq!(guide.path.last(), Some(&end.position()));
                assert_eq!(guide.end == GuideEnd::Dies, end.status() == Status::Dead);
                assert!(guide.end != GuideEnd::Lands || end.is_grounded());
                ends.push(guide.end);
            }
        }
    }
    assert!(ends.len() > 200 && ends.contains(&GuideEnd::Dies));
}

#[test]
fn a_running_jump_takes_off_at_the_pointer_and_goes_furthest() {
    let stage = stage([40, 15], &[object("solid", [0, 400, 1280, 32])], &[]);
    let feet = footing(&stage, [500.0, 400.0], 1.0, &State::start(&stage)).unwrap();
    let guides = Guide::all_from(&stage, feet, &State::start(&stage));
    let [tap, full, running] = [GuideKind::Tap, GuideKind::Full, GuideKind::Running].map(|kind| {
        let guide = guides
            .iter()
            .find(|guide| guide.kind == kind && guide.side == Side::Right)
            .unwrap();
        assert_eq!(guide.path[0], feet);
        guide.path.last().unwrap().x
    });
    assert!(feet.x < tap && tap < full && full < running);
}

/// A floor that ends at x = 300, a gap, and another floor.
fn gap(width: i32, preset: &str) -> Stage {
    let objects = [
        object("solid", [0, 400, 300, 80]),
        object("solid", [300 + width, 400, 900, 80]),
        object("spawn", [100, 400, 0, 0]),
    ];
    stage([60, 15], &objects, &[("preset", preset)])
}

fn jump_after(stage: &Stage, ticks: u32) -> Recording {
    Recording::of(
        stage,
        &run(&format!("{ticks} right\n60 right jump\n30 right")),
    )
}

fn crosses(stage: &Stage, ticks: u32) -> bool {
    let end = jump_after(stage, ticks).last().clone();
    end.deaths() == 0 && end.is_grounded() && end.position().x > Length::from_px(330.0)
}

#[test]
fn leeway_is_exactly_the_presses_that_still_cross() {
    for preset in PRESETS {
        let stage = gap(190, preset);
        let working: Vec<u32> = (20..80).filter(|&ticks| crosses(&stage, ticks)).collect();
        let (first, last) = (working[0], working[working.len() - 1]);
        for &ticks in &working {
            let recording = jump_after(&stage, ticks);
            let leeway = Jump::all(&stage, &recording)
                .next()
                .unwrap()
                .leeway
                .unwrap();
            let expected = [ticks - first, last - ticks].map(|ticks| ticks.min(Leeway::MOST));
            assert_eq!(
                [leeway.earlier, leeway.later],
                expected,
                "{preset}, after {ticks}"
            );
        }
        let missed = jump_after(&stage, first - 1);
        assert_eq!(Jump::all(&stage, &missed).next().unwrap().leeway, None);
    }
}

#[test]
fn the_widest_gap_can_be_crossed_and_one_pixel_more_cannot() {
    for preset in PRESETS {
        let widest = Abilities::of(&gap(1, preset).settings().movement)
            .unwrap()
            .widest_gap as i32;
        let can_cross = |width| {
            let stage = gap(width, preset);
            // Where the run starts decides where in a stride the edge comes.
            let mut starts = (0..16)
                .map(|step| stage.starting_at(Some([99.999 + f64::from(step) / 4.0, 400.0])));
            starts.any(|stage| (45..70).any(|ticks| crosses(&stage, ticks)))
        };
        assert!(
            can_cross(widest) && !can_cross(widest + 1),
            "{preset}: {widest}"
        );
    }
}

#[test]
fn the_highest_ledge_can_be_reached_and_one_pixel_more_cannot() {
    for preset in PRESETS {
        let abilities = Abilities::of(&gap(1, preset).settings().movement).unwrap();
        let can_climb = |height: i32| {
            let objects = [
                object("solid", [0, 400, 900, 32]),
                object("solid", [200, 400 - height, 700, height]),
            ];
            let stage =
                stage([30, 15], &objects, &[("preset", preset)]).starting_at(Some([100.0, 400.0]));
            let tries = (1..40).map(|ticks| jump_after(&stage, ticks).last().position().y.px());
            tries.into_iter().any(|y| y < 400.0)
        };
        let highest = abilities.highest_ledge as i32;
        assert!(
            can_climb(highest) && !can_climb(highest + 1),
            "{preset}: {highest}"
        );
        assert!(preset != "classic" || abilities.jump_height == 109.25);
    }
}

#[test]
fn a_jump_that_never_comes_down_has_no_read_outs() {
    let stage = stage([10, 10], &[], &[("gravity", "0")]);
    assert_eq!(Abilities::of(&stage.settings().movement), None);
}

#[test]
fn the_run_collects_every_coin_laid_along_it_and_none_is_laid_twice() {
    let bare = gap(150, "modern");
    let recording = jump_after(&bare, 50);
    let spots = coin_spots(&bare, &recording, 40..=100, 48.0);
    let mut objects = vec![
        object("solid", [0, 400, 300, 80]),
        object("solid", [450, 400, 900, 80]),
        object("spawn", [100, 400, 0, 0]),
    ];
    objects.extend(
        spots
            .iter()
            .map(|&[x, y]| object("coin", [x as i32 - 8, y as i32 - 8, 16, 16])),
    );
    let laid = stage([60, 15], &objects, &[]);
    let again = recording.resimulated(&laid);
    assert!(spots.len() >= 6);
    assert_eq!(again.last().coins() as usize, spots.len());
    assert!(coin_spots(&laid, &again, 40..=100, 48.0).is_empty());
}
