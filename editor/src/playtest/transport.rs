//! Play, pause, scrub and stop.

use std::time::Duration;

use egui::{Event, Vec2};
use jumpline_game::analysis::footing;
use jumpline_game::audio::Audio;
use jumpline_game::controls::Controls;
use jumpline_game::draw::Effects;
use jumpline_game::view::Scaling;
use jumpline_game::{Clock, Run, Stage, Status};
use jumpline_physics::Rect;

use super::take::Take;
use super::{Playtest, timeline};
use crate::Point;
use crate::canvas::Camera;
use crate::workspace::Workspace;

pub(super) const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// What the canvas is doing with the recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transport {
    /// Showing the level as it is drawn.
    Stopped,
    /// Showing the playhead's tick through the designer's camera.
    Paused,
    /// Recording the keys.
    Playing,
    /// Playing the recording back.
    Watching,
}

/// What turns real time and real keys into ticks.
pub(super) struct Deck {
    clock: Clock,
    controls: Controls,
    /// Opened, with the pads, when first needed.
    audio: Option<Audio>,
    speed: f64,
    last_frame: Option<f64>,
    frames_per_second: f32,
    /// Ticks since the win or the recording's end, which is left on show for a moment.
    overtime: u32,
}

impl Default for Deck {
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            controls: Controls::default(),
            audio: None,
            speed: 1.0,
            last_frame: None,
            frames_per_second: 60.0,
            overtime: 0,
        }
    }
}

impl Deck {
    pub(super) fn take_keys(&mut self, events: &mut Vec<Event>) {
        self.controls.take_keys(events);
    }

    pub(super) fn alpha(&self) -> f32 {
        self.clock.alpha()
    }

    pub(super) fn speed(&self) -> f64 {
        self.speed
    }

    pub(super) fn frames_per_second(&self) -> f32 {
        self.frames_per_second
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        self.clock.set_speed(speed);
    }

    /// Goes up or down the list of speeds.
    pub(super) fn shift_speed(&mut self, by: isize) {
        let index = SPEEDS.iter().position(|&speed| speed == self.speed);
        if let Some(&speed) = index.and_then(|index| SPEEDS.get(index.checked_add_signed(by)?)) {
            self.set_speed(speed);
        }
    }

    fn start(&mut self, workspace: &Workspace) {
        if workspace.host.desktop && self.audio.is_none() {
            (self.controls, self.audio) = (Controls::new(workspace.ctx()), Some(Audio::open()));
        }
        if let (Some(audio), Some(level)) = (&mut self.audio, workspace.level()) {
            // The game itself reports a sound that does not load.
            drop(audio.load_sounds(&**level.files(), level.game()));
        }
        self.controls.release_all();
        self.clock.reset();
        (self.last_frame, self.overtime) = (None, 0);
        workspace.ctx().request_repaint();
    }

    /// Goes by the time of the frame, so that running twice in one frame adds nothing.
    fn keep_time(&mut self, now: f64) {
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        if elapsed > 0.0 {
            self.clock.advance(Duration::from_secs_f64(elapsed));
            self.frames_per_second += (elapsed.recip() as f32 - self.frames_per_second) * 0.05;
        }
    }
}

impl Playtest {
    /// Starts a new recording with the feet at `start`, or at the spawn.
    pub(super) fn play(&mut self, workspace: &mut Workspace, start: Option<Point>) {
        if self.begin_take(workspace, start, &Run::default()) {
            self.deck.set_speed(1.0);
            self.roll(workspace, Transport::Playing);
        }
    }

    pub(super) fn play_from_pointer(&mut self, workspace: &mut Workspace) {
        let point = workspace
            .pointer()
            .or(workspace.tab().map(|tab| tab.camera.center));
        let start = point
            .zip(workspace.stage())
            .map(|(point, stage)| clear_of_walls(stage, point));
        self.play(workspace, start);
    }

    /// Puts a run from the spawn on the timeline, and plays it back.
    pub(crate) fn watch(&mut self, workspace: &mut Workspace, run: &Run) {
        if self.begin_take(workspace, None, run) {
            workspace.layout.reveal(timeline::TITLE);
            self.roll(workspace, Transport::Watching);
        }
    }

    fn begin_take(&mut self, workspace: &mut Workspace, start: Option<Point>, run: &Run) -> bool {
        self.follow_tab(workspace);
        let (Some(tab), Some(stage)) = (self.tab, workspace.stage()) else {
            workspace
                .notices
                .warn("This level cannot be played until its problems are fixed.");
            workspace.layout.reveal("Problems");
            return false;
        };
        let mut take = Take::new(stage, start, run);
        take.parked_view = self.take().and_then(|old| old.parked_view);
        self.takes.insert(tab, take);
        true
    }

    /// Records anew from the playhead.
    pub(super) fn take_over(&mut self, workspace: &mut Workspace) {
        if let Some(take) = self.take_mut() {
            take.take_over();
            self.roll(workspace, Transport::Playing);
        }
    }

    /// Resuming watches what is recorded after the playhead, or plays on if nothing is.
    pub(super) fn pause_or_resume(&mut self, workspace: &mut Workspace) {
        let transport = self.transport;
        let Some(take) = self.take_mut() else { return };
        let has_won = take.state().status() == Status::Won;
        match transport {
            Transport::Playing | Transport::Watching => self.pause(workspace),
            Transport::Paused if take.is_at_end() && !has_won => self.take_over(workspace),
            Transport::Paused | Transport::Stopped => {
                if take.is_at_end() {
                    take.seek(0);
                }
                workspace.layout.reveal(timeline::TITLE);
                self.roll(workspace, Transport::Watching);
            }
        }
    }

    /// The game's view passes to the tab's camera, so that it can be panned and zoomed from there.
    fn pause(&mut self, workspace: &mut Workspace) {
        let was_rolling = matches!(self.transport, Transport::Playing | Transport::Watching);
        let camera = self
            .take()
            .filter(|_| was_rolling)
            .map(|take| self.game_camera(take, workspace));
        if let (Some(camera), Some(take), Some(tab)) =
            (camera, self.take_mut(), workspace.tab_mut())
        {
            take.parked_view
                .get_or_insert(std::mem::replace(&mut tab.camera, camera));
        }
        self.transport = Transport::Paused;
        workspace.layout.reveal(timeline::TITLE);
        workspace.ctx().request_repaint();
    }

    /// Pauses at a tick, with the player in view.
    pub(super) fn seek(&mut self, workspace: &mut Workspace, tick: u32) {
        let Some(take) = self.take() else { return };
        let moves = take.playhead() != tick;
        self.pause(workspace);
        let room = workspace.layout.canvas.size();
        if let (Some(take), Some(tab)) = (self.take_mut(), workspace.tab_mut())
            && moves
        {
            take.seek(tick);
            let player = take.state().position().px();
            let Camera { center, zoom } = &mut tab.camera;
            for axis in 0..2 {
                let slack = f64::from(room[axis].max(0.0)) * 0.36 / *zoom;
                center[axis] = center[axis].clamp(player[axis] - slack, player[axis] + slack);
            }
        }
        self.share_tick(workspace);
    }

    pub(super) fn step_by(&mut self, workspace: &mut Workspace, ticks: i32) {
        if let Some(take) = self.take() {
            self.seek(workspace, take.playhead().saturating_add_signed(ticks));
        }
    }

    /// Goes back to editing, with the view from before the playtest.
    pub(super) fn stop(&mut self, workspace: &mut Workspace) {
        self.transport = Transport::Stopped;
        if let (Some(take), Some(tab)) = (self.take_mut(), workspace.tab_mut()) {
            take.mend();
            tab.camera = take.parked_view.take().unwrap_or(tab.camera);
        }
    }

    fn roll(&mut self, workspace: &Workspace, transport: Transport) {
        self.transport = transport;
        self.deck.start(workspace);
        // Otherwise Enter would press whichever button was used last.
        workspace
            .ctx()
            .memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
    }

    /// In play an edit takes effect from now on. At any other time it rewrites the recording.
    pub(super) fn follow_edits(&mut self, workspace: &Workspace) {
        let is_playing = self.is_playing();
        let is_current = self.tab == workspace.tab().map(|tab| tab.id());
        match (self.take_mut().filter(|_| is_current), workspace.stage()) {
            (Some(take), Some(stage)) if is_playing => take.patch(stage),
            (Some(take), Some(stage)) => {
                take.follow(stage, workspace.in_gesture(), workspace.ctx())
            }
            _ => {}
        }
    }

    /// Plays the ticks that are due.
    pub(super) fn run(&mut self, workspace: &mut Workspace) {
        let is_playing = match self.transport {
            Transport::Playing => true,
            Transport::Watching => false,
            Transport::Paused | Transport::Stopped => return,
        };
        let Some(take) = self.tab.and_then(|tab| self.takes.get_mut(&tab)) else {
            return;
        };
        let (deck, ctx) = (&mut self.deck, workspace.ctx());
        // A field, a menu or a dialog gets the key-ups too, so keys would stick down.
        if ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
            deck.controls.release_all();
        }
        deck.keep_time(ctx.input(|input| input.time));
        deck.controls.aim_away_from(push_from(workspace, take));
        deck.controls
            .feed(&mut deck.clock, take.state().platformer().is_none());
        while let Some(input) = deck.clock.next_tick() {
            let is_over = take.state().status() == Status::Won || !is_playing && take.is_at_end();
            deck.overtime += u32::from(is_over);
            let events = if is_playing {
                take.record(input)
            } else {
                take.advance()
            };
            if let Some(audio) = deck.audio.as_mut().filter(|_| deck.speed <= 2.0) {
                audio.hear(&events);
            }
        }
        ctx.request_repaint();
        if deck.overtime >= Effects::MEMORY {
            self.pause(workspace);
        }
    }

    /// The game's view, fitted into the canvas.
    pub(super) fn game_camera(&self, take: &Take, workspace: &Workspace) -> Camera {
        let density = f64::from(workspace.ctx().pixels_per_point());
        let room: [f32; 2] = workspace.layout.canvas.size().max(Vec2::splat(1.0)).into();
        let room = room.map(|side| f64::from(side) * density);
        let scale = Scaling::Whole.factor(take.stage().settings().view.px(), room);
        let shot = take.shot(self.deck.alpha());
        Camera {
            center: shot.center,
            zoom: scale * shot.zoom / density,
        }
    }
}

/// From the player to the pointer, while the right button is held: the left one is for editing.
fn push_from(workspace: &Workspace, take: &Take) -> Option<Vec2> {
    let is_held = workspace
        .ctx()
        .input(|input| input.pointer.secondary_down());
    let (pointer, player) = (
        workspace.pointer().filter(|_| is_held)?,
        take.state().position().px(),
    );
    Some(
        [0, 1]
            .map(|axis| (pointer[axis] - player[axis]) as f32)
            .into(),
    )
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
    if !stage.world().blocks(
        Rect::from_feet(jumpline_physics::Vec2::new(x, feet.y), size),
        0,
    ) {
        return point;
    }
    footing(stage, point, map.height().px(), 0).map_or(point, |feet| feet.px())
}
