//! Stages with any tuning, and searches that no slow machine cuts short.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::time::Duration;

use jumpline_sim::search::{self, Options, Report, Verdict};
use jumpline_sim::{Run, Stage, StageOptions, Status, replay};

use crate::level::{load, tmx};

/// No limit on time, and little memory, so that a hopeless search ends soon.
pub fn patient() -> Options<'static> {
    let mut options = Options::default();
    options.budget = Duration::MAX;
    options.memory = 32 << 20;
    options
}

/// `tuning` is as for `--set`, with spaces between the keys.
pub fn tuned(tmx: &str, tuning: &str) -> Stage {
    let mut options = StageOptions::default();
    let pairs = tuning
        .split_whitespace()
        .map(|pair| pair.split_once('=').unwrap());
    options.set = pairs
        .map(|(key, value)| (key.into(), value.into()))
        .collect();
    Stage::new(&load(tmx), &options).unwrap()
}

pub fn drawn(picture: &str, objects: &str, tuning: &str) -> Stage {
    tuned(&tmx(picture, objects), tuning)
}

/// A map of `size` tiles of `tile` px that holds nothing but `objects`.
pub fn object_map([width, height]: [i32; 2], tile: i32, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="{tile}" tileheight="{tile}">
<objectgroup id="1" name="Things">{objects}</objectgroup></map>"#
    )
}

pub fn rect(class: &str, [x, y, width, height]: [f64; 4]) -> String {
    format!(r#"<object type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

pub fn spawn([x, y]: [f64; 2]) -> String {
    format!(r#"<object type="spawn" x="{x}" y="{y}"><point/></object>"#)
}

pub fn solve(stage: &Stage) -> Verdict {
    search::solve(stage, &patient())
}

pub fn check(stage: &Stage) -> Report {
    search::check(stage, &patient(), |_| {})
}

/// The route, which is seen to win.
#[track_caller]
pub fn route(stage: &Stage, name: &str) -> Run {
    let verdict = solve(stage);
    let Some(route) = verdict.route() else {
        panic!("{name}: {verdict}");
    };
    assert_eq!(replay(stage, route).status(), Status::Won, "{name}");
    route.clone()
}
