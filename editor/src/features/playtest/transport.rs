//! Play, pause, scrub and stop.

use egui::Vec2;
use jumpline_game::analysis::footing;
use jumpline_game::view::Scaling;
use jumpline_game::{Input, Run, Stage, State, Status};
use jumpline_physics::Rect;

use super::Playtest;
use super::playthrough::Playthrough;
use super::start::Start;
use crate::Point;
use crate::camera::Camera;
use crate::ids::PanelId;
use crate::workspace::{Playback, Workspace};

/// What the canvas is doing with the recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transport {
    /// Showing the level as it is drawn.
    Stopped,
    /// Showing the playhead's tick through the designer's camera.
    Paused,
    /// Paused until a game key is pressed, and then playing.
    Ready,
    /// Recording the keys.
    Playing,
    /// Playing the recording back.
    Watching,
}

impl Playtest {
    /// Starts a new recording.
    pub(super) fn play(&mut self, workspace: &mut Workspace, start: Start) {
        if self.begin_take(workspace, start, &Run::default()) {
            self.real_time.set_speed(1.0);
            self.roll(workspace, Transport::Playing);
        }
    }

    pub(super) fn play_from_pointer(&mut self, workspace: &mut Workspace) {
        let point = workspace
            .pointer()
            .or(workspace.tab().map(|tab| tab.camera.center));
        let chosen = self.tab.and_then(|tab| self.head_starts.get(&tab));
        let start = point
            .zip(workspace.stage())
            .map_or(Start::Spawn, |(point, stage)| {
                let head_start = chosen.cloned().unwrap_or_default().within(stage);
                let ahead = Start::At(point, head_start.clone()).on(stage);
                Start::At(clear_of_walls(&ahead, point), head_start)
            });
        self.play(workspace, start);
    }

    /// Puts a run from the spawn on the timeline, and plays it back.
    pub(crate) fn watch(&mut self, workspace: &mut Workspace, run: &Run) {
        let playback = Playback {
            run: run.clone(),
            caption: None,
            pause_at: None,
        };
        self.play_back(workspace, &playback);
    }

    pub(super) fn play_back(&mut self, workspace: &mut Workspace, playback: &Playback) {
        if !self.begin_take(workspace, Start::Spawn, &playback.run) {
            return;
        }
        if let Some(playthrough) = self.playthrough_mut() {
            playthrough.caption.clone_from(&playback.caption);
        }
        workspace.layout.reveal(PanelId::TIMELINE);
        match playback.pause_at {
            Some(tick) => {
                self.transport = Transport::Paused;
                self.seek(workspace, tick);
            }
            None => self.roll(workspace, Transport::Watching),
        }
    }

    fn begin_take(&mut self, workspace: &mut Workspace, start: Start, run: &Run) -> bool {
        self.follow_tab(workspace);
        let (Some(tab), Some(stage)) = (self.tab, workspace.stage()) else {
            workspace
                .notices
                .warn("This level cannot be played until its problems are fixed.");
            workspace.layout.reveal(PanelId::PROBLEMS);
            return false;
        };
        let mut playthrough = Playthrough::new(stage, start, run);
        playthrough.parked_view = self.playthrough().and_then(|old| old.parked_view);
        self.playthroughs.insert(tab, playthrough);
        true
    }

    /// Records anew from the playhead. If keys were down there, it waits for the designer's hands.
    pub(super) fn take_over(&mut self, workspace: &mut Workspace) {
        let Some(playthrough) = self.playthrough() else {
            return;
        };
        let was_steered = playthrough.last_input() != Input::default();
        self.roll(workspace, Transport::Ready);
        if !was_steered {
            self.play_on();
        }
    }

    fn play_on(&mut self) {
        if let Some(playthrough) = self.playthrough_mut() {
            playthrough.take_over();
            self.transport = Transport::Playing;
        }
    }

    /// Resuming watches what is recorded after the playhead, or plays on if nothing is.
    pub(super) fn pause_or_resume(&mut self, workspace: &mut Workspace) {
        let transport = self.transport;
        let Some(playthrough) = self.playthrough_mut() else {
            return;
        };
        let has_won = playthrough.state().status() == Status::Won;
        match transport {
            Transport::Playing | Transport::Watching | Transport::Ready => self.pause(workspace),
            Transport::Paused if playthrough.is_at_end() && !has_won => self.take_over(workspace),
            Transport::Paused | Transport::Stopped => {
                if playthrough.is_at_end() {
                    playthrough.seek(0);
                }
                workspace.layout.reveal(PanelId::TIMELINE);
                self.roll(workspace, Transport::Watching);
            }
        }
    }

    fn pause(&mut self, workspace: &mut Workspace) {
        if matches!(self.transport, Transport::Playing | Transport::Watching) {
            self.share_camera(workspace);
        }
        self.transport = Transport::Paused;
        workspace.layout.reveal(PanelId::TIMELINE);
        workspace.ctx().request_repaint();
    }

    /// Pauses at a tick, with the player in view.
    pub(super) fn seek(&mut self, workspace: &mut Workspace, tick: u32) {
        let Some(playthrough) = self.playthrough() else {
            return;
        };
        let moves = playthrough.playhead() != tick;
        self.pause(workspace);
        let room = workspace.layout.canvas.size();
        if let (Some(playthrough), Some(tab)) = (self.playthrough_mut(), workspace.tab_mut())
            && moves
        {
            playthrough.seek(tick);
            let player = playthrough.state().position().px();
            let Camera { center, zoom } = &mut tab.camera;
            for axis in 0..2 {
                let slack = f64::from(room[axis].max(0.0)) * 0.36 / *zoom;
                center[axis] = center[axis].clamp(player[axis] - slack, player[axis] + slack);
            }
        }
        self.share_state(workspace);
    }

    pub(super) fn step_by(&mut self, workspace: &mut Workspace, ticks: i32) {
        if let Some(playthrough) = self.playthrough() {
            self.seek(
                workspace,
                playthrough.playhead().saturating_add_signed(ticks),
            );
        }
    }

    /// Goes back to editing, with the view from before the playtest.
    pub(super) fn stop(&mut self, workspace: &mut Workspace) {
        self.transport = Transport::Stopped;
        if let (Some(playthrough), Some(tab)) = (self.playthrough_mut(), workspace.tab_mut()) {
            playthrough.mend();
            tab.camera = playthrough.parked_view.take().unwrap_or(tab.camera);
        }
    }

    fn roll(&mut self, workspace: &Workspace, transport: Transport) {
        self.transport = transport;
        self.real_time.start(workspace);
        // Otherwise Enter would press whichever button was used last.
        workspace
            .ctx()
            .memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }

    /// In play an edit takes effect from now on. At any other time it rewrites the recording.
    pub(super) fn follow_edits(&mut self, workspace: &Workspace) {
        let is_playing = self.is_playing();
        let is_current = self.tab == workspace.tab().map(|tab| tab.id());
        match (
            self.playthrough_mut().filter(|_| is_current),
            workspace.stage(),
        ) {
            (Some(playthrough), Some(stage)) if is_playing => playthrough.patch(stage),
            (Some(playthrough), Some(stage)) => {
                playthrough.follow(stage, workspace.in_gesture(), workspace.ctx())
            }
            _ => {}
        }
    }

    /// Plays the ticks that are due.
    pub(super) fn run(&mut self, workspace: &mut Workspace) {
        if self.transport == Transport::Ready
            && let Some(playthrough) = self.tab.and_then(|tab| self.playthroughs.get(&tab))
            && self.real_time.hears_a_key(workspace, playthrough)
        {
            self.play_on();
        }
        let is_playing = match self.transport {
            Transport::Playing => true,
            Transport::Watching => false,
            Transport::Paused | Transport::Ready | Transport::Stopped => return,
        };
        let Some(playthrough) = self.tab.and_then(|tab| self.playthroughs.get_mut(&tab)) else {
            return;
        };
        if self.real_time.run(workspace, playthrough, is_playing) {
            self.share_camera(workspace);
        } else {
            self.pause(workspace);
        }
    }

    /// The game's view passes to the tab's camera, which the zoom label reads, and from which a
    /// paused playtest is panned and zoomed.
    fn share_camera(&mut self, workspace: &mut Workspace) {
        let camera = self
            .playthrough()
            .map(|playthrough| self.game_camera(playthrough, workspace));
        if let (Some(camera), Some(playthrough), Some(tab)) =
            (camera, self.playthrough_mut(), workspace.tab_mut())
        {
            playthrough
                .parked_view
                .get_or_insert(std::mem::replace(&mut tab.camera, camera));
        }
    }

    /// The game's view, fitted into the canvas.
    pub(super) fn game_camera(&self, playthrough: &Playthrough, workspace: &Workspace) -> Camera {
        let density = f64::from(workspace.ctx().pixels_per_point());
        let room: [f32; 2] = workspace.layout.canvas.size().max(Vec2::splat(1.0)).into();
        let room = room.map(|side| f64::from(side) * density);
        let scale = Scaling::Whole.factor(playthrough.stage().settings().view.px(), room);
        let shot = playthrough.shot(self.real_time.alpha());
        Camera {
            center: shot.center,
            zoom: scale * shot.zoom / density,
        }
    }
}

/// Pointing into the ground means on top of it.
fn clear_of_walls(stage: &Stage, point: Point) -> Point {
    let size = stage.settings().movement.size();
    let feet = jumpline_physics::Vec2::from_px(point[0], point[1]);
    let map = stage.bounds();
    let x = feet
        .x
        .min(map.max.x - size.x / 2)
        .max(map.min.x + size.x / 2);
    let point = [x.px(), point[1]];
    let body = Rect::from_feet(jumpline_physics::Vec2::new(x, feet.y), size);
    // With the player far off, no solid is waiting for room to appear.
    let away = State::start_at(stage, map.min - size, 0);
    let mut is_blocked = false;
    if let Some(view) = away.view(stage) {
        (view.scene()).pieces_in(body, |piece| is_blocked |= piece.blocks(body));
    }
    if !is_blocked {
        return point;
    }
    footing(stage, point, map.height().px(), &away).map_or(point, |feet| feet.px())
}
