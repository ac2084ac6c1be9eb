//! Real time, keys and sound, as the playtest meets them.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Event, Vec2};
use jumpline_game::audio::Audio;
use jumpline_game::controls::Controls;
use jumpline_game::draw::Effects;
use jumpline_game::{Clock, Input, Status};

use super::playthrough::Playthrough;
use crate::workspace::Workspace;

pub(super) const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

/// What turns real time and real keys into ticks.
pub(super) struct RealTime {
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

impl Default for RealTime {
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

impl RealTime {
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

    pub(super) fn start(&mut self, workspace: &Workspace) {
        if workspace.host.desktop && self.audio.is_none() {
            (self.controls, self.audio) = (
                Controls::new(workspace.ctx()),
                Some(Audio::open("Jumpline")),
            );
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

    /// Fades to a piece of music once that is ready, or to silence.
    pub(super) fn follow_music(&mut self, workspace: &Workspace, piece: Option<PathBuf>) {
        if let Some(audio) = &mut self.audio {
            // Problems lists a piece that cannot be played.
            drop(audio.follow_music(workspace.documents().files(), piece.as_deref(), &[]));
        }
    }

    /// Goes by the time of the frame, so that running twice in one frame adds nothing.
    fn keep_time(&mut self, now: f64) {
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        if elapsed > 0.0 {
            self.clock.advance(Duration::from_secs_f64(elapsed));
            self.frames_per_second += (elapsed.recip() as f32 - self.frames_per_second) * 0.05;
        }
    }

    fn listen(&mut self, workspace: &Workspace, playthrough: &Playthrough) {
        let ctx = workspace.ctx();
        // A field, a menu or a dialog gets the key-ups too, so keys would stick down.
        if ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
            self.controls.release_all();
        }
        self.controls
            .aim_away_from(push_from(workspace, playthrough));
        self.controls
            .feed(&mut self.clock, playthrough.state().platformer().is_none());
    }

    /// Whether the next tick would get any input. No time passes.
    pub(super) fn hears_a_key(&mut self, workspace: &Workspace, playthrough: &Playthrough) -> bool {
        self.listen(workspace, playthrough);
        let mut ahead = self.clock.clone();
        ahead.advance(Duration::from_secs(1));
        ahead
            .next_tick()
            .is_some_and(|input| input != Input::default())
    }

    /// Plays the ticks that are due: recording the keys if `is_playing`, or else playing them back.
    /// Gives false once the end has been on show for long enough.
    pub(super) fn run(
        &mut self,
        workspace: &Workspace,
        playthrough: &mut Playthrough,
        is_playing: bool,
    ) -> bool {
        let ctx = workspace.ctx();
        self.keep_time(ctx.input(|input| input.time));
        self.listen(workspace, playthrough);
        while let Some(input) = self.clock.next_tick() {
            let is_over = playthrough.state().status() == Status::Won
                || !is_playing && playthrough.is_at_end();
            self.overtime += u32::from(is_over);
            if is_playing {
                playthrough.record(input);
            } else {
                playthrough.advance();
            }
            if let Some(audio) = self.audio.as_mut().filter(|_| self.speed <= 2.0) {
                audio.hear(playthrough.director().sounds());
            }
        }
        ctx.request_repaint();
        self.overtime < Effects::MEMORY
    }
}

/// From the player to the pointer, while the right button is held: the left one is for editing.
fn push_from(workspace: &Workspace, playthrough: &Playthrough) -> Option<Vec2> {
    let is_held = workspace
        .ctx()
        .input(|input| input.pointer.secondary_down());
    let (pointer, player) = (
        workspace.pointer().filter(|_| is_held)?,
        playthrough.state().position().px(),
    );
    Some(
        [0, 1]
            .map(|axis| (pointer[axis] - player[axis]) as f32)
            .into(),
    )
}
