//! Levels that are winnable by construction: platforms are put under a random run as it is played.

use fastrand::Rng;
use jumpline_physics::{Buttons, Length, Motion, Rect, Repeat, Vec2};
use jumpline_sim::search::Verdict;
use jumpline_sim::{Recording, Run, Stage, Status, replay};

use super::support::{object_map, patient, rect, spawn, tuned};

const SIZE: [i32; 2] = [120, 50];
const ABILITIES: [&str; 6] = ["", "", "air_jumps=1", "dash=true", "wall_jump=true", "fast"];

/// A level that grows around `run`. Lengths are written for 32 px tiles, and scaled by `unit`.
#[derive(Clone)]
struct Builder {
    unit: f64,
    tuning: String,
    objects: Vec<String>,
    run: Run,
}

impl Builder {
    fn new(rng: &mut Rng) -> Self {
        let unit = [0.25, 0.5, 1.0, 1.0, 2.0, 4.0][rng.usize(..6)];
        let ability = match ABILITIES[rng.usize(..ABILITIES.len())] {
            "fast" => format!("run_speed={} gravity={}", 400.0 * unit, 1100.0 * unit),
            other => other.into(),
        };
        let preset = ["classic", "modern", "modern"][rng.usize(..3)];
        let floor = [200.0, 900.0, 200.0, 32.0].map(|length| length * unit);
        Self {
            unit,
            tuning: format!("preset={preset} {ability}"),
            objects: vec![spawn([300.0 * unit, floor[1]]), rect("solid", floor)],
            run: Run::default(),
        }
    }

    fn stage(&self) -> Stage {
        let tile = (32.0 * self.unit) as i32;
        tuned(
            &object_map(SIZE, tile, &self.objects.concat()),
            &self.tuning,
        )
    }

    fn length(&self, rng: &mut Rng, range: std::ops::Range<i32>) -> f64 {
        f64::from(rng.i32(range)) * self.unit
    }

    /// Adds a random leap, and something to land on, if the run then still holds.
    fn leap(mut self, rng: &mut Rng) -> Option<Self> {
        let side = if rng.u8(..4) == 0 {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        let steer = |rng: &mut Rng| [side, side, side, Buttons::NONE][rng.usize(..4)];
        let extra = [Buttons::NONE, Buttons::JUMP, Buttons::DASH][rng.usize(..3)];
        self.run.push(side.into(), rng.u32(1..16));
        self.run.push((side | Buttons::JUMP).into(), rng.u32(4..28));
        self.run.push(steer(rng).into(), rng.u32(1..10));
        self.run.push((steer(rng) | extra).into(), rng.u32(1..36));
        let end = replay(&self.stage(), &self.run);
        if end.status() != Status::Playing || end.velocity().y <= Length::ZERO {
            return None;
        }
        let [x, y] = end.position().px();
        let width = self.length(rng, 16..140);
        let area = [
            x - width * rng.f64(),
            y.ceil(),
            width,
            self.length(rng, 8..64),
        ];
        let platform = self.platform(rng, area, end.tick());
        let is_moving = platform.contains("path");
        self.objects.push(platform);
        self.run.push(
            Buttons::NONE.into(),
            rng.u32(if is_moving { 20..200 } else { 8..20 }),
        );
        let end = replay(&self.stage(), &self.run);
        let is_on_it = is_moving || (end.position().y.px() - area[1]).abs() < 1.0;
        (end.status() == Status::Playing && end.is_grounded() && is_on_it).then_some(self)
    }

    /// A platform that is at `area` at `tick`.
    fn platform(&self, rng: &mut Rng, [x, y, width, height]: [f64; 4], tick: u32) -> String {
        let one_way = format!(
            r#"<property name="one_way" type="bool" value="{}"/>"#,
            rng.u8(..3) == 0
        );
        let (mut at, mut motion, mut path) = ([x, y], String::new(), String::new());
        if rng.u8(..5) == 0 {
            let [dx, dy] = [self.length(rng, -100..400), self.length(rng, -250..100)];
            let (speed, id) = (self.length(rng, 25..140), 1000 + self.objects.len());
            let points = [Vec2::ZERO, Vec2::from_px(dx, dy)];
            let travel = Motion::new(&points, Length::from_speed(speed), Repeat::BackAndForth);
            at = (Vec2::from_px(x, y) - travel.offset_at(tick)).px();
            motion = format!(
                r#"<property name="path" type="object" value="{id}"/><property name="speed" type="float" value="{speed}"/>"#
            );
            path = format!(
                r#"<object id="{id}" x="0" y="0"><polyline points="0,0 {dx},{dy}"/></object>"#
            );
        }
        let [x, y] = at;
        format!(
            r#"<object type="solid" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{one_way}{motion}</properties></object>{path}"#
        )
    }

    /// Crowds the run with walls and hazards that it just misses, and ends it at a goal.
    fn finish(mut self, rng: &mut Rng) -> Stage {
        let stage = self.stage();
        let size = stage.settings().movement.size();
        let recording = Recording::of(&stage, &self.run);
        let bodies: Vec<_> = recording
            .trail()
            .iter()
            .map(|point| Rect::from_feet(point.position, size))
            .collect();
        let clearance = Length::from_px(4.0 * self.unit);
        let swept: Vec<_> = bodies
            .windows(2)
            .map(|pair| pair[0].union(pair[1]).expanded(clearance))
            .collect();
        for _ in 0..120 {
            let [x, y] = bodies[rng.usize(..bodies.len())].center().px();
            let corner = [x, y].map(|centre| centre + self.length(rng, -130..100));
            let area = [
                corner[0],
                corner[1],
                self.length(rng, 8..96),
                self.length(rng, 8..96),
            ];
            let obstacle = Rect::from_px(area[0], area[1], area[2], area[3]);
            if !swept.iter().any(|body| body.overlaps(obstacle)) {
                self.objects
                    .push(rect(["solid", "hazard"][rng.usize(..2)], area));
                if replay(&self.stage(), &self.run).position() != recording.last().position() {
                    self.objects.pop();
                }
            }
        }
        self.objects
            .push(rect("goal", bodies[bodies.len() - 1].px()));
        let stage = self.stage();
        assert_eq!(
            replay(&stage, &self.run).status(),
            Status::Won,
            "the level's own run"
        );
        stage
    }
}

fn generate(seed: u64) -> Stage {
    let mut rng = Rng::with_seed(seed);
    let (mut builder, mut leaps) = (Builder::new(&mut rng), rng.u32(8..20));
    for _ in 0..400 {
        if let Some(longer) = builder.clone().leap(&mut rng).filter(|_| leaps > 0) {
            (builder, leaps) = (longer, leaps - 1);
        } else if leaps == 0 {
            break;
        }
    }
    builder.finish(&mut rng)
}

/// The seeds of the levels that are not solved.
fn unsolved(seeds: std::ops::Range<u64>) -> Vec<u64> {
    let mut options = patient();
    options.memory = jumpline_sim::search::Options::default().memory;
    let is_unsolved = |&seed: &u64| {
        let stage = generate(seed);
        let verdict = jumpline_sim::search::solve(&stage, &options);
        assert_ne!(verdict, Verdict::Unreachable, "seed {seed}");
        verdict
            .route()
            .is_none_or(|route| replay(&stage, route).status() != Status::Won)
    };
    seeds.filter(is_unsolved).collect()
}

#[test]
fn solves_a_dozen_levels_built_around_random_runs() {
    assert_eq!(unsolved(0..12), [0; 0]);
}

#[test]
#[ignore = "needs a minute or two"]
fn solves_98_percent_of_levels_built_around_random_runs() {
    let unsolved = unsolved(100..300);
    println!("unsolved: {unsolved:?}");
    assert!(unsolved.len() <= 4, "{unsolved:?}");
}
