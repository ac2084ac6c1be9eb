//! Play, pause, scrub and stop.

use egui::Vec2;
use jumpline_game::analysis::footing;
use jumpline_game::view::Scaling;
use jumpline_game::{Input, Run, Stage, State, Status};
use jumpline_level::world::RoomId;
use jumpline_physics::Rect;

use super::Playtest;
use super::parked::{Parked, frame_room};
use super::playthrough::Playthrough;
use super::start::{HeadStart, Start};
use crate::Point;
use crate::camera::Camera;
use crate::geometry::{difference, sum};
use crate::ids::PanelId;
use crate::workspace::{Playback, Tab, Workspace, same_room};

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

    /// Plays the level, or the current room. If a playtest has led here, it starts over where that did.
    pub(super) fn play_here(&mut self, workspace: &mut Workspace) {
        self.follow_tab(workspace);
        let Some((tab, stage)) = workspace.tab().zip(workspace.whole_stage()) else {
            return self.play(workspace, Start::Spawn);
        };
        let shown = self
            .playthrough()
            .filter(|_| self.transport != Transport::Stopped);
        let room = shown
            .filter(|it| player_room(it, tab) == Some(tab.room_id()))
            .and_then(|it| same_room(it.stage(), it.stage().room_id(), tab.world()))
            .unwrap_or(tab.room_id());
        let start = match room == stage.room_id() {
            true => Start::Spawn,
            false => Start::In {
                room,
                feet: None,
                head_start: self.head_start(stage),
            },
        };
        self.play(workspace, start);
    }

    pub(super) fn play_from_pointer(&mut self, workspace: &mut Workspace) {
        let Some((tab, stage)) = workspace.tab().zip(workspace.whole_stage()) else {
            return self.play(workspace, Start::Spawn);
        };
        let point = workspace.pointer().unwrap_or(tab.camera.center);
        let room = tab
            .neighbour_at(point, 0.0)
            .map_or(tab.room_id(), |it| it.id);
        let point = difference(point, tab.offset_of(room));
        let start_at = |feet| Start::In {
            room,
            feet: Some(feet),
            head_start: self.head_start(stage),
        };
        let start = start_at(clear_of_walls(&start_at(point).on(stage), point));
        self.play(workspace, start);
    }

    fn head_start(&self, stage: &Stage) -> HeadStart {
        let chosen = self.tab.and_then(|tab| self.head_starts.get(&tab));
        chosen.cloned().unwrap_or_default().within(stage)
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
        let stage = (workspace.whole_stage()).filter(|&it| start.carried(it, it).is_some());
        let (Some(tab), Some(stage)) = (self.tab, stage) else {
            let noun = match (workspace.world(), start) {
                (None, _) => "level",
                (Some(_), Start::Spawn) => "world",
                (Some(_), Start::In { .. }) => "room",
            };
            let refusal = format!("This {noun} cannot be played until its problems are fixed.");
            workspace.notices.warn(refusal);
            workspace.layout.reveal(PanelId::PROBLEMS);
            return false;
        };
        let mut playthrough = Playthrough::new(stage, start, run);
        playthrough.parked_view = self.playthrough().and_then(|old| old.parked_view.clone());
        self.playthroughs.insert(tab, playthrough);
        true
    }

    /// Records anew from the playhead. If keys were down there, it waits for the designer's hands.
    pub(super) fn take_over(&mut self, workspace: &mut Workspace) {
        let Some(playthrough) = self.playthrough() else {
            return;
        };
        let was_steered = playthrough.last_input() != Input::default();
        self.show_player(workspace, false);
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
        if self.is_rolling() {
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
        if let Some(playthrough) = self.playthrough_mut().filter(|_| moves) {
            playthrough.seek(tick);
        }
        self.show_player(workspace, moves);
        self.share_state(workspace);
    }

    /// Makes the player's room current. If that is another, or they have `moved`, brings them into view.
    fn show_player(&self, workspace: &mut Workspace, moved: bool) {
        let (has_entered, canvas) = (self.enter_players_room(workspace), workspace.layout.canvas);
        let (Some(playthrough), Some(tab)) = (self.playthrough(), workspace.tab_mut()) else {
            return;
        };
        let player = playthrough.state().position().px();
        if has_entered && !tab.camera.visible(canvas).contains(player) {
            frame_room(tab, canvas, player);
        } else if moved || has_entered {
            let Camera { center, zoom } = &mut tab.camera;
            for axis in 0..2 {
                let slack = f64::from(canvas.size()[axis].max(0.0)) * 0.36 / *zoom;
                center[axis] = center[axis].clamp(player[axis] - slack, player[axis] + slack);
            }
        }
    }

    /// Gives whether that was not the current room.
    fn enter_players_room(&self, workspace: &mut Workspace) -> bool {
        let other = (self.playthrough().zip(workspace.tab())).and_then(|(playthrough, tab)| {
            player_room(playthrough, tab).filter(|&room| room != tab.room_id())
        });
        other.map(|room| workspace.enter_room(room)).is_some()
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
        let Some(playthrough) = self.tab.and_then(|tab| self.playthroughs.get_mut(&tab)) else {
            return;
        };
        let player = workspace.tab().and_then(|tab| {
            let offset = tab.offset_of(player_room(playthrough, tab)?);
            Some(sum(playthrough.state().position().px(), offset))
        });
        playthrough.mend();
        if let Some(parked) = playthrough.parked_view.take() {
            parked.restore(workspace, player);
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
            (self.tab.filter(|_| is_current)).and_then(|tab| self.playthroughs.get_mut(&tab)),
            workspace.whole_stage(),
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
        if self.transport != Transport::Stopped && self.playthrough().is_none() {
            return self.stop(workspace);
        }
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
        if let (Some(playthrough), Some(tab)) = (self.playthrough_mut(), workspace.tab()) {
            playthrough
                .parked_view
                .get_or_insert_with(|| Parked::of(tab));
        }
        self.enter_players_room(workspace);
        let camera =
            (self.playthrough()).map(|playthrough| self.game_camera(playthrough, workspace));
        if let (Some(camera), Some(tab)) = (camera, workspace.tab_mut()) {
            tab.camera = camera;
        }
    }

    /// The game's view, fitted into the canvas.
    pub(super) fn game_camera(&self, playthrough: &Playthrough, workspace: &Workspace) -> Camera {
        let density = f64::from(workspace.ctx().pixels_per_point());
        let room: [f32; 2] = workspace.layout.canvas.size().max(Vec2::splat(1.0)).into();
        let room = room.map(|side| f64::from(side) * density);
        let shot = playthrough.shot(self.real_time.alpha());
        let view = playthrough.stage().room(shot.room).settings().view;
        let scale = Scaling::Whole.factor(view.px(), room);
        let offset =
            (workspace.tab()).and_then(|tab| Some(tab.offset_of(player_room(playthrough, tab)?)));
        Camera {
            center: sum(shot.center, offset.unwrap_or_default()),
            zoom: scale * shot.zoom / density,
        }
    }
}

/// The room of the tab's world that the player is in at the playhead.
pub(super) fn player_room(playthrough: &Playthrough, tab: &Tab) -> Option<RoomId> {
    same_room(playthrough.stage(), playthrough.state().room(), tab.world())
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
