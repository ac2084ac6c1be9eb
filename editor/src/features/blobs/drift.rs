//! Where the blobs will drift in the coming seconds, worked out by the game's own simulation.

use std::collections::BTreeMap;

use egui::Stroke;
use jumpline_game::{Blobs as BlobState, Stage};
use jumpline_level::level::Bounds;
use jumpline_physics::TICKS_PER_SECOND;
use jumpline_physics::blobs::BlobId;

use crate::canvas::Canvas;
use crate::job::{Job, Worker};
use crate::workspace::{Tab, TabId, Workspace};
use crate::{Point, theme};

const TICKS: u32 = 8 * TICKS_PER_SECOND;
const TICKS_PER_POINT: u32 = 6;
/// More paths than this in view would hide the level, and slow the frame.
const MOST_DRAWN: usize = 2000;

#[derive(Default)]
struct Trail {
    points: Vec<Point>,
    is_absorbed: bool,
    bounds: Option<Bounds>,
}

#[derive(Default)]
pub(super) struct Drift {
    /// The blobs of the stage that was last drawn, as it starts.
    start: Option<(Stage, BlobState)>,
    /// What the trails are of, or will be once the job is done.
    source: Option<(TabId, Stage)>,
    job: Option<Job<Vec<Trail>>>,
    trails: Vec<Trail>,
}

impl Drift {
    pub fn start(&mut self, stage: &Stage) -> &BlobState {
        self.start.take_if(|(known, _)| !known.is_same(stage));
        &self
            .start
            .get_or_insert_with(|| (stage.clone(), BlobState::start(stage)))
            .1
    }

    pub fn paths(&self) -> impl Iterator<Item = &[Point]> {
        self.trails.iter().map(|trail| &trail.points[..])
    }

    pub fn is_behind(&self, stage: &Stage) -> bool {
        self.job.is_none()
            && self
                .source
                .as_ref()
                .is_none_or(|(_, known)| !known.is_same(stage))
    }

    /// A job is left to finish before the next starts, so that the paths keep up with a drag.
    pub fn follow(&mut self, workspace: &Workspace, is_wanted: bool) {
        let tab = workspace.tab().filter(|_| is_wanted);
        let current = tab.map(Tab::id).zip(tab.and_then(Tab::stage));
        if self.source.as_ref().map(|(id, _)| *id) != current.map(|(id, _)| id) {
            (self.source, self.job, self.trails) = (None, None, Vec::new());
        }
        if let Some(trails) = self.job.as_mut().and_then(Job::poll) {
            (self.job, self.trails) = (None, trails);
        }
        if let Some((id, stage)) = current.filter(|(_, stage)| self.is_behind(stage)) {
            self.source = Some((id, stage.clone()));
            let stage = stage.clone();
            self.job = Some(Job::stream(workspace.ctx(), move |worker| {
                worker.send(simulate(&stage, worker))
            }));
        }
    }

    pub fn draw(&self, canvas: &Canvas<'_>) {
        let (visible, color) = (canvas.visible(), theme::TEXT_DIM.gamma_multiply(0.45));
        let is_in_view = |trail: &&Trail| {
            trail
                .bounds
                .is_some_and(|bounds| bounds.intersects(visible))
        };
        for trail in self.trails.iter().filter(is_in_view).take(MOST_DRAWN) {
            canvas.line(&trail.points, Stroke::new(1.0, color));
            let Some(end) = trail.points.last().map(|&end| canvas.to_screen(end)) else {
                continue;
            };
            if trail.is_absorbed {
                for arm in [egui::vec2(3.0, 3.0), egui::vec2(3.0, -3.0)] {
                    canvas
                        .painter
                        .line_segment([end - arm, end + arm], Stroke::new(1.5, theme::DANGER));
                }
            } else {
                canvas.painter.circle_filled(end, 1.5, color);
            }
        }
    }
}

fn simulate(stage: &Stage, worker: &Worker<Vec<Trail>>) -> Vec<Trail> {
    let mut swarm = BlobState::start(stage).swarm().clone();
    let mut trails = BTreeMap::<BlobId, Trail>::new();
    for blob in swarm.blobs() {
        let trail = trails.entry(blob.id()).or_default();
        trail.points.push(blob.position().px());
    }
    for tick in (1..=TICKS).take_while(|_| !worker.cancelled()) {
        for absorbed in swarm.tick(stage.world(), stage.bounds(), &stage.settings().blobs, tick) {
            trails.entry(absorbed.blob).and_modify(|trail| {
                trail.points.push(absorbed.at.px());
                trail.is_absorbed = true;
            });
        }
        if tick % TICKS_PER_POINT == 0 {
            for blob in swarm.blobs() {
                trails
                    .entry(blob.id())
                    .and_modify(|trail| trail.points.push(blob.position().px()));
            }
        }
    }
    let mut trails: Vec<_> = trails.into_values().collect();
    for trail in &mut trails {
        trail.points.dedup();
        trail.bounds = Bounds::around(trail.points.iter().copied());
    }
    trails.retain(|trail| trail.is_absorbed || trail.points.len() > 1);
    trails
}
