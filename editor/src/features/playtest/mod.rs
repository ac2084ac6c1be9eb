//! Playtesting: play in the canvas, see the jump, rewind, and edit the future.

mod actions;
mod clear_run_checks;
mod clear_runs;
mod coins;
mod guides;
mod hud;
mod ids;
mod music;
mod parked;
mod playthrough;
mod previews;
mod real_time;
mod rooms;
mod ruler;
mod start;
mod timeline;
mod trail;
mod transport;
mod tuning;
mod words;

use std::path::PathBuf;

use egui::{Context, Event, Ui};
use jumpline_game::analysis::{Guide, Jump};
use jumpline_game::draw::Moment;
use jumpline_game::{Recording, State};
use rustc_hash::FxHashMap;

use self::clear_run_checks::ClearRunChecks;
use self::guides::Guides;
use self::playthrough::Playthrough;
use self::real_time::RealTime;
use self::start::{HeadStart, Offer};
use self::transport::{Transport, player_room};
use self::tuning::TuningPanel;
use crate::canvas::Canvas;
use crate::ids::ActionId;
use crate::registry::{Feature, Finding, Registrar, Scene};
use crate::widgets;
use crate::workspace::{Broadcast, Tab, TabId, Workspace};

const PLAYING: &str = "Arrows or WASD move  ·  Space jumps  ·  The mouse still edits";
/// The buttons of a playtest that is under way, from the right.
const CONTROLS: [ActionId; 3] = [
    ActionId::FILL_WINDOW,
    ActionId::STOP,
    ActionId::PAUSE_OR_RESUME,
];

/// The playtest, each level's last recording, and the views of them.
pub struct Playtest {
    playthroughs: FxHashMap<TabId, Playthrough>,
    /// The tab that `transport` is about.
    tab: Option<TabId>,
    transport: Transport,
    real_time: RealTime,
    /// What each level's playtests from the pointer start with.
    head_starts: FxHashMap<TabId, HeadStart>,
    /// What the Head Start dialog offers, while it is open.
    offer: Option<Offer>,
    guides: Guides,
    shows_previews: bool,
    shows_trail: bool,
    shows_debug: bool,
    tuning: TuningPanel,
    clear_runs: ClearRunChecks,
}

impl Playtest {
    pub(crate) fn new() -> Self {
        Self {
            playthroughs: FxHashMap::default(),
            tab: None,
            transport: Transport::Stopped,
            real_time: RealTime::default(),
            head_starts: FxHashMap::default(),
            offer: None,
            guides: Guides::default(),
            shows_previews: true,
            shows_trail: true,
            shows_debug: false,
            tuning: TuningPanel::default(),
            clear_runs: ClearRunChecks::default(),
        }
    }

    /// Whether the keys are moving the player.
    pub fn is_playing(&self) -> bool {
        self.transport == Transport::Playing
    }

    /// The current level's last playtest.
    pub fn recording(&self) -> Option<&Recording> {
        self.playthrough().map(Playthrough::recording)
    }

    /// The state at the timeline's playhead.
    pub fn state(&self) -> Option<&State> {
        self.playthrough().map(Playthrough::state)
    }

    /// The first tick at which the last edit changed the recorded run.
    pub fn parting(&self) -> Option<u32> {
        self.playthrough()?.former().map(|former| former.parting)
    }

    /// The recording's jumps, as far as they have been judged.
    pub fn jumps(&self) -> &[Jump] {
        self.playthrough().map_or(&[], Playthrough::jumps)
    }

    /// The jump guides under the pointer.
    pub fn guides(&self) -> &[Guide] {
        self.guides.pointed()
    }

    /// The jump guides that are pinned.
    pub fn pinned_guides(&self) -> &[Guide] {
        self.guides.pinned()
    }

    /// Whether clear runs are being replayed in the background.
    pub fn is_checking(&self) -> bool {
        self.clear_runs.is_busy()
    }

    /// The file of the music that should be heard now.
    pub fn music(&self, workspace: &Workspace) -> Option<PathBuf> {
        music::at_playhead(
            self.playthrough()
                .filter(|_| self.is_rolling() && workspace.preferences.music)?,
        )
    }

    /// Whether time passes, in play or in a playback.
    fn is_rolling(&self) -> bool {
        matches!(self.transport, Transport::Playing | Transport::Watching)
    }

    fn playthrough(&self) -> Option<&Playthrough> {
        (self.playthroughs.get(&self.tab?)).filter(|it| !it.is_set_aside())
    }

    fn playthrough_mut(&mut self) -> Option<&mut Playthrough> {
        (self.playthroughs.get_mut(&self.tab?)).filter(|it| !it.is_set_aside())
    }

    /// Lets the tools find each thing where the canvas shows it.
    fn share_state(&self, workspace: &mut Workspace) {
        let shown = self
            .playthrough()
            .filter(|_| self.transport != Transport::Stopped);
        if let Some(tab) = workspace.tab_mut() {
            tab.shown_state = shown.map(|it| it.state().clone());
        }
    }

    /// Leaving a tab ends its playtest, and coming back finds the view from before it.
    fn follow_tab(&mut self, workspace: &mut Workspace) {
        let tab = workspace.tab().map(Tab::id);
        if self.tab != tab {
            self.tab = tab;
            self.guides.unpin();
            self.stop(workspace);
        }
    }
}

/// With no toolbar, the way back is in a corner of the canvas.
fn float_controls(workspace: &mut Workspace, ctx: &Context) {
    let corner = egui::Area::new(egui::Id::unique("playtest controls"));
    corner
        .anchor(egui::Align2::RIGHT_BOTTOM, [-8.0; 2])
        .show(ctx, |ui| {
            egui::Frame::menu(ui.style())
                .inner_margin(3)
                .show(ui, |ui| {
                    ui.horizontal(|ui| {
                        for action in CONTROLS.into_iter().rev() {
                            widgets::action_button(ui, workspace, action);
                        }
                    });
                });
        });
}

impl Feature for Playtest {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        actions::register(registry);
    }

    fn raw_input(&mut self, _workspace: &mut Workspace, events: &mut Vec<Event>) {
        if matches!(self.transport, Transport::Playing | Transport::Ready) {
            self.real_time.take_keys(events);
        }
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.follow_tab(workspace);
        self.follow_edits(workspace);
        self.run(workspace);
        workspace.layout.is_canvas_alone =
            workspace.preferences.play_fills_window && self.is_rolling();
        let music = self.music(workspace);
        self.real_time.follow_music(workspace, music);
        self.share_state(workspace);
        self.clear_runs.update(workspace);
        if self.clear_runs.take_written() {
            workspace.broadcast(Broadcast::ClearRunChanged);
        }
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        match message {
            Broadcast::WatchRun(playback) => self.play_back(workspace, playback),
            Broadcast::KeepRun(run) => self.keep(workspace, run),
            Broadcast::PinGuides(point) => self.guides.pin_at(workspace, *point),
            _ => {}
        }
    }

    fn hint(&self) -> Option<(&'static str, &'static str)> {
        self.is_playing().then_some(("Playing", PLAYING))
    }

    fn escape(&mut self, workspace: &mut Workspace) -> bool {
        let was_running = self.transport != Transport::Stopped;
        self.stop(workspace);
        was_running
    }

    fn scene(&self, workspace: &Workspace) -> Option<Scene> {
        let tab = workspace.tab().filter(|tab| self.tab == Some(tab.id()))?;
        let playthrough = self.playthrough()?;
        // The canvas paints the current room, and any other than the player's is as it is drawn.
        let moment = |alpha| match player_room(playthrough, tab) == Some(tab.room_id()) {
            true => playthrough.moment(alpha),
            false => Moment::default().without_parallax(),
        };
        match self.transport {
            Transport::Stopped => None,
            Transport::Paused | Transport::Ready => Some(Scene {
                moment: moment(1.0).for_editing(),
                ..Scene::default()
            }),
            Transport::Playing | Transport::Watching => Some(Scene {
                camera: Some(self.game_camera(playthrough, workspace)),
                moment: moment(self.real_time.alpha()),
                playing: true,
            }),
        }
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        // The tool has just had its turn, so a drag redraws the future in this same frame.
        self.follow_edits(workspace);
        let Some(tab) = workspace.tab() else { return };
        let playthrough = self.tab.and_then(|tab| self.playthroughs.get(&tab));
        let playthrough = playthrough.filter(|it| !it.is_set_aside());
        let shown = playthrough.filter(|_| self.transport != Transport::Stopped);
        if let Some(playthrough) = shown {
            rooms::draw(canvas, tab, playthrough, self.real_time.alpha());
        }
        if let Some(playthrough) = playthrough.filter(|_| self.shows_trail && !self.is_playing()) {
            trail::draw(canvas, tab, playthrough, self.transport);
        }
        if self.shows_previews && !canvas.playing {
            previews::draw(canvas, tab);
        }
        if !canvas.playing {
            self.guides.show(workspace, canvas, shown);
        }
        if let Some(playthrough) = shown {
            let offset = player_room(playthrough, tab).map(|room| tab.offset_of(room));
            hud::draw(
                &canvas.shifted(offset.unwrap_or_default()),
                playthrough,
                self,
            );
        }
    }

    fn toolbar(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        for action in CONTROLS.into_iter().chain([ActionId::PLAY]) {
            widgets::action_button(ui, workspace, action);
        }
        if workspace.world().is_some() {
            widgets::action_button(ui, workspace, ActionId::PLAY_WORLD);
        }
    }

    fn problems(&self, _workspace: &Workspace, found: &mut Vec<Finding>) {
        found.extend(self.clear_runs.findings());
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if workspace.layout.is_canvas_alone {
            float_controls(workspace, ctx);
        }
        if let (Some(offer), Some(tab)) = (&self.offer, self.tab)
            && !self.head_starts.entry(tab).or_default().dialog(offer, ctx)
        {
            self.offer = None;
        }
    }

    fn tab_closed(&mut self, tab: TabId) {
        self.playthroughs.remove(&tab);
        self.head_starts.remove(&tab);
    }
}
