//! Playtesting: play in the canvas, see the jump, rewind, and edit the future.

mod actions;
mod clear_run_checks;
mod clear_runs;
mod coins;
mod deck;
mod guides;
mod hud;
mod ids;
mod ruler;
mod take;
mod timeline;
mod trail;
mod transport;
mod tuning;
mod words;

use egui::{Event, Ui};
use jumpline_game::analysis::{Guide, Jump};
use jumpline_game::{Recording, State};
use rustc_hash::FxHashMap;

use self::clear_run_checks::ClearRunChecks;
use self::deck::Deck;
use self::guides::Guides;
use self::take::Take;
use self::transport::Transport;
use self::tuning::TuningPanel;
use crate::canvas::Canvas;
use crate::ids::ActionId;
use crate::registry::{Feature, Finding, Registrar, Scene};
use crate::widgets;
use crate::workspace::{Broadcast, Tab, TabId, Workspace};

const PLAYING: &str = "Arrows or WASD move  ·  Space jumps  ·  The mouse still edits";

/// The playtest, each level's last recording, and the views of them.
pub struct Playtest {
    takes: FxHashMap<TabId, Take>,
    /// The tab that `transport` is about.
    tab: Option<TabId>,
    transport: Transport,
    deck: Deck,
    guides: Guides,
    shows_trail: bool,
    shows_debug: bool,
    tuning: TuningPanel,
    clear_runs: ClearRunChecks,
}

impl Playtest {
    pub(crate) fn new() -> Self {
        Self {
            takes: FxHashMap::default(),
            tab: None,
            transport: Transport::Stopped,
            deck: Deck::default(),
            guides: Guides::default(),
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
        self.take().map(Take::recording)
    }

    /// The state at the timeline's playhead.
    pub fn state(&self) -> Option<&State> {
        self.take().map(Take::state)
    }

    /// The first tick at which the last edit changed the recorded run.
    pub fn parting(&self) -> Option<u32> {
        self.take()?.former().map(|former| former.parting)
    }

    /// The recording's jumps, as far as they have been judged.
    pub fn jumps(&self) -> &[Jump] {
        self.take().map_or(&[], Take::jumps)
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

    fn take(&self) -> Option<&Take> {
        self.takes.get(&self.tab?)
    }

    fn take_mut(&mut self) -> Option<&mut Take> {
        self.takes.get_mut(&self.tab?)
    }

    /// Lets the tools find each mover where the canvas shows it.
    fn share_tick(&self, workspace: &mut Workspace) {
        let shown = self.take().filter(|_| self.transport != Transport::Stopped);
        if let Some(tab) = workspace.tab_mut() {
            tab.shown_tick = shown.map_or(0, Take::playhead);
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

impl Feature for Playtest {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        actions::register(registry);
    }

    fn raw_input(&mut self, _workspace: &mut Workspace, events: &mut Vec<Event>) {
        if matches!(self.transport, Transport::Playing | Transport::Ready) {
            self.deck.take_keys(events);
        }
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.follow_tab(workspace);
        self.follow_edits(workspace);
        self.run(workspace);
        self.share_tick(workspace);
        self.clear_runs.update(workspace);
        if self.clear_runs.take_written() {
            workspace.broadcast(Broadcast::ClearRunChanged);
        }
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        match message {
            Broadcast::WatchRun(run) => self.watch(workspace, run),
            Broadcast::KeepRun(run) => self.keep(workspace, run),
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
        let take = self
            .take()
            .filter(|_| self.tab == workspace.tab().map(Tab::id))?;
        match self.transport {
            Transport::Stopped => None,
            Transport::Paused | Transport::Ready => Some(Scene {
                moment: take.moment(1.0),
                ..Scene::default()
            }),
            Transport::Playing | Transport::Watching => Some(Scene {
                camera: Some(self.game_camera(take, workspace)),
                moment: take.moment(self.deck.alpha()),
                playing: true,
            }),
        }
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        // The tool has just had its turn, so a drag redraws the future in this same frame.
        self.follow_edits(workspace);
        let take = self.tab.and_then(|tab| self.takes.get(&tab));
        if let Some(take) = take.filter(|_| self.shows_trail && !self.is_playing()) {
            trail::draw(canvas, take, self.transport);
        }
        if !canvas.playing {
            let paused = take.filter(|_| self.transport != Transport::Stopped);
            self.guides.show(workspace, canvas, paused);
        }
        if let Some(take) = take.filter(|_| self.transport != Transport::Stopped) {
            hud::draw(canvas, take, self);
        }
    }

    fn toolbar(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        for action in [ActionId::STOP, ActionId::PAUSE_OR_RESUME, ActionId::PLAY] {
            widgets::action_button(ui, workspace, action);
        }
    }

    fn problems(&self, _workspace: &Workspace, found: &mut Vec<Finding>) {
        found.extend(self.clear_runs.findings());
    }

    fn tab_closed(&mut self, tab: TabId) {
        self.takes.remove(&tab);
    }
}
