//! Searching for routes while the level is drawn.

pub(crate) mod flaws;
mod floors;
mod ids;
mod live_search;
mod marks;
mod overlay;
mod panel;
mod reach;
mod summary;
mod tool;
mod way;

use egui::{Key, Modifiers, Ui};
use jumpline_game::search::{Report, Verdict};
use jumpline_game::{InRoom, Run};
use jumpline_level::Problem;
use jumpline_physics::Vec2;
use rustc_hash::FxHashMap;

use crate::Point;
use crate::canvas::Canvas;
use crate::geometry::difference;
use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Feature, Finding, Menu, Registrar};
use crate::widgets;
use crate::workspace::{Broadcast, Playback, TabId, Workspace};
use flaws::{Flaw, Way};
use live_search::{LiveSearch, Question};
use marks::Marks;
use overlay::Overlay;
use summary::Summary;
pub(crate) use summary::on_guesses;

/// Searching for routes while the level is drawn.
#[derive(Default)]
pub struct Routes {
    /// Whether each open level can be won. The others wait while the one in front is searched.
    checks: FxHashMap<TabId, LiveSearch>,
    /// The point of "Route to Here", and the level that it is in.
    probe: Option<(TabId, LiveSearch)>,
    shows_reach: bool,
    /// The flaw whose row in the panel is under the pointer, in this frame.
    pointed: Option<usize>,
}

impl Routes {
    /// What is known so far about the level in front, as it is now.
    pub fn report(&self, workspace: &Workspace) -> Option<&Report> {
        self.check(workspace)?.report()
    }

    /// Whether there is a route to the point that was last asked about.
    pub fn verdict_on_point(&self, workspace: &Workspace) -> Option<&Verdict> {
        Some(&self.probe(workspace)?.report()?.verdict)
    }

    /// Whether a search is running, or is about to.
    pub fn is_searching(&self, workspace: &Workspace) -> bool {
        let mut searches = self
            .check(workspace)
            .into_iter()
            .chain(self.probe(workspace));
        searches.any(LiveSearch::is_busy)
    }

    fn check(&self, workspace: &Workspace) -> Option<&LiveSearch> {
        self.checks.get(&workspace.tab()?.id())
    }

    fn probe(&self, workspace: &Workspace) -> Option<&LiveSearch> {
        let (tab, probe) = self.probe.as_ref()?;
        (*tab == workspace.tab()?.id()).then_some(probe)
    }

    /// The run that is drawn: to the point, or else to the goal, or as near as the search came.
    fn shown_way(&self, workspace: &Workspace) -> Option<&Way> {
        self.probe(workspace).or(self.check(workspace))?.way()
    }

    fn flaws(&self, workspace: &Workspace) -> &[Flaw] {
        self.check(workspace).map_or(&[], LiveSearch::flaws)
    }

    /// Lights up a flaw of the level in front, or none. Gives the one that was lit.
    fn choose(&mut self, workspace: &Workspace, flaw: Option<usize>) -> Option<usize> {
        let check = self.checks.get_mut(&workspace.tab()?.id())?;
        workspace.ctx().request_repaint();
        std::mem::replace(&mut check.chosen, flaw)
    }

    /// Puts a flaw's route on the timeline, and plays it or pauses it at a tick.
    fn watch_flaw(&mut self, workspace: &mut Workspace, index: usize, pause_at: Option<u32>) {
        if let Some(flaw) = self.flaws(workspace).get(index) {
            workspace.broadcast(Broadcast::WatchRun(Playback {
                run: flaw.way.run.clone(),
                caption: Some(format!("{}: {}", flaw.title(), flaw.cause)),
                pause_at,
            }));
            self.choose(workspace, Some(index));
        }
    }

    fn watch_next_flaw(&mut self, workspace: &mut Workspace) {
        let chosen = self.check(workspace).and_then(|check| check.chosen);
        let next = chosen.map(|index| index + 1);
        let next = next.filter(|&next| next < self.flaws(workspace).len());
        self.watch_flaw(workspace, next.unwrap_or(0), None);
    }

    /// Puts the run that is drawn on the timeline, and plays it or pauses it at a tick.
    fn watch_route(&mut self, workspace: &mut Workspace, pause_at: Option<u32>) {
        if let Some(way) = self.shown_way(workspace) {
            workspace.broadcast(Broadcast::WatchRun(Playback {
                run: way.run.clone(),
                caption: None,
                pause_at,
            }));
            self.choose(workspace, None);
        }
    }

    /// The flaw of the level in front that a problem is about.
    fn flaw_of(&self, workspace: &Workspace, problem: &Problem) -> Option<usize> {
        (self.flaws(workspace).iter()).position(|flaw| flaw.is_told_by(problem))
    }

    fn route(&self, workspace: &Workspace) -> Option<&Run> {
        self.report(workspace)?.verdict.route()
    }

    fn route_to(&mut self, workspace: &Workspace, point: Point) {
        self.probe = workspace
            .tab()
            .zip(workspace.whole_stage())
            .map(|(tab, stage)| {
                let room = tab
                    .neighbour_at(point, 0.0)
                    .map_or(tab.room_id(), |it| it.id);
                let [x, y] = difference(point, tab.offset_of(room));
                let at = Vec2::from_px(x, y);
                (
                    tab.id(),
                    LiveSearch::new(Question::Point(InRoom { room, at }), stage),
                )
            });
        workspace.ctx().request_repaint();
    }

    /// Searches the level in front afresh: something has changed that is no part of its stage.
    fn search_again(&mut self, workspace: &mut Workspace) {
        if let Some(tab) = workspace.tab() {
            self.checks.remove(&tab.id());
            workspace.ctx().request_repaint();
        }
    }
}

impl Feature for Routes {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        let watch =
            |routes: &mut Self, workspace: &mut Workspace| routes.watch_route(workspace, None);
        let keep = |routes: &mut Self, workspace: &mut Workspace| {
            if let Some(run) = routes.route(workspace).cloned() {
                workspace.broadcast(Broadcast::KeepRun(run));
            }
        };
        let route_to_pointer =
            |routes: &mut Self, workspace: &mut Workspace| match workspace.pointer() {
                Some(point) => routes.route_to(workspace, point),
                None => workspace.choose_tool(tool::INFO.id),
            };
        let toggle_reach = |routes: &mut Self, _: &mut Workspace| routes.shows_reach ^= true;
        registry.actions([
            Action::new(ActionId::WATCH_ROUTE, watch)
                .menu(Menu::Play, 50)
                .shortcut(Modifiers::NONE, Key::F8)
                .enabled(|routes, workspace| routes.shown_way(workspace).is_some()),
            Action::new(ActionId::WATCH_NEXT_SOFTLOCK_OR_SKIP, Self::watch_next_flaw)
                .menu(Menu::Play, 50)
                .shortcut(Modifiers::NONE, Key::F9)
                .enabled(|routes, workspace| !routes.flaws(workspace).is_empty()),
            Action::new(ActionId::ROUTE_TO_THE_POINTER, route_to_pointer)
                .menu(Menu::Play, 51)
                .shortcut(Modifiers::SHIFT, Key::F8)
                .enabled(|_, workspace| tool::is_available(workspace)),
            Action::new(ActionId::KEEP_ROUTE_AS_CLEAR_RUN, keep)
                .menu(Menu::Play, 52)
                .enabled(|routes, workspace| routes.route(workspace).is_some()),
            Action::new(ActionId::SEARCH_AGAIN, Self::search_again).menu(Menu::Play, 53),
            Action::new(ActionId::SHOW_ROUTE_AND_REACH, toggle_reach)
                .menu(Menu::View, 36)
                .shortcut(Modifiers::NONE, Key::H)
                .checked(|routes, _| routes.shows_reach),
        ]);
        registry.tool(tool::INFO, tool::RouteToHere);
        registry.panel(PanelId::ROUTES, Dock::Right, panel::show);
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.pointed = None;
        let front = workspace.tab().map(crate::workspace::Tab::id);
        if let Some((tab, stage)) = front.zip(workspace.whole_stage()) {
            let new = || LiveSearch::new(Question::Level, stage);
            self.checks.entry(tab).or_insert_with(new);
        }
        // A level whose tuning is not valid has no stage, and no verdict either.
        let stage_of = |tab: TabId| workspace.tab_by_id(tab)?.whole_stage();
        self.checks.retain(|&tab, _| stage_of(tab).is_some());
        self.probe
            .take_if(|(tab, probe)| stage_of(*tab).is_none_or(|it| !probe.applies_to(it)));

        let probe = self.probe.as_mut().map(|(tab, probe)| (&*tab, probe));
        let mut searches = Vec::from_iter(self.checks.iter_mut().chain(probe));
        searches.sort_by_key(|&(&tab, _)| (Some(tab) != front, tab));
        let mut is_idle = true;
        for (&tab, search) in searches {
            if let Some(stage) = stage_of(tab) {
                search.follow(stage, workspace.ctx(), is_idle || Some(tab) == front);
                is_idle &= !search.is_busy();
            }
        }
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        match message {
            Broadcast::ClearRunChanged => self.search_again(workspace),
            Broadcast::ShowProblem(problem) => {
                self.choose(workspace, self.flaw_of(workspace, problem));
            }
            Broadcast::WatchProblem(problem) => {
                if let Some(index) = self.flaw_of(workspace, problem) {
                    self.watch_flaw(workspace, index, None);
                }
            }
            _ => {}
        }
    }

    fn escape(&mut self, workspace: &mut Workspace) -> bool {
        self.probe(workspace).is_some() && self.probe.take().is_some()
            || self.choose(workspace, None).is_some()
    }

    /// Tints go below the wires and the names of rooms. The current room has yet to be painted.
    fn underlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let shown = workspace.tab().zip(self.check(workspace));
        if let Some((tab, check)) = shown.filter(|_| self.shows_reach && !canvas.playing)
            && let Some(check) = Overlay::of(canvas, tab, check)
        {
            reach::tint_rooms(&check, |level| level.path() != tab.level().path());
        }
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(tab) = workspace.tab().filter(|_| !canvas.playing) else {
            return;
        };
        let (probe, mut is_pointed_at) = (self.probe(workspace), false);
        if let Some(check) = (self.check(workspace)).and_then(|it| Overlay::of(canvas, tab, it)) {
            if self.shows_reach {
                reach::tint_rooms(&check, |level| level.path() == tab.level().path());
                reach::shade(&check);
            }
            let marks = Marks::new(&check, self.pointed);
            if !marks.draw_trail() && self.shows_reach && probe.is_none() {
                check.way();
            }
            check.faults();
            is_pointed_at = marks.is_pointed_at();
        }
        canvas.is_pointer_taken |= is_pointed_at;
        if let Some(probe) = probe {
            if let Some(answer) = Overlay::of(canvas, tab, probe) {
                answer.way();
                answer.closest_approach();
            }
            overlay::pin(canvas, tab, probe);
        }
    }

    fn top_overlay(&self, workspace: &Workspace, canvas: &Canvas<'_>) {
        let shown = workspace
            .tab()
            .zip(self.check(workspace))
            .filter(|_| !canvas.playing);
        if let Some(check) = shown.and_then(|(tab, check)| Overlay::of(canvas, tab, check)) {
            Marks::new(&check, self.pointed).draw();
            if self.shows_reach {
                reach::legend(&check);
            }
        }
    }

    fn toolbar(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some(summary) = self.check(workspace).map(Summary::of) else {
            return;
        };
        let badge = widgets::badge(ui, summary.icon, &summary.title, summary.color);
        if badge.on_hover_text(summary.detail).clicked() {
            self.shows_reach = true;
            workspace.layout.reveal(PanelId::ROUTES);
        }
    }

    fn problems(&self, workspace: &Workspace, found: &mut Vec<Finding>) {
        for tab in workspace.tabs() {
            let Some(check) = self.checks.get(&tab.id()) else {
                continue;
            };
            found.extend(check.problems().iter().map(|problem| Finding {
                has_route: check.flaws().iter().any(|flaw| flaw.is_told_by(problem)),
                ..Finding::new(tab.path(), problem.clone())
            }));
        }
    }
}
