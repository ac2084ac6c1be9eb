//! Searching for routes while the level is drawn.

mod ids;
mod live_search;
mod overlay;
mod panel;
mod summary;
mod tool;

use egui::{Key, Modifiers, Ui};
use jumpline_game::Run;
use jumpline_game::search::{Report, Verdict};
use rustc_hash::FxHashMap;

use crate::Point;
use crate::canvas::Canvas;
use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Feature, Finding, Menu, Registrar};
use crate::widgets;
use crate::workspace::{Broadcast, TabId, Workspace};
use live_search::{LiveSearch, Question};
use summary::Summary;

/// Searching for routes while the level is drawn.
#[derive(Default)]
pub struct Routes {
    /// Whether each open level can be won. The others wait while the one in front is searched.
    checks: FxHashMap<TabId, LiveSearch>,
    /// The point of "Route to Here", and the level that it is in.
    probe: Option<(TabId, LiveSearch)>,
    shows_reach: bool,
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
    fn shown_run(&self, workspace: &Workspace) -> Option<&Run> {
        self.probe(workspace).or(self.check(workspace))?.run()
    }

    fn route(&self, workspace: &Workspace) -> Option<&Run> {
        self.report(workspace)?.verdict.route()
    }

    fn route_to(&mut self, workspace: &Workspace, point: Point) {
        let asked = workspace
            .tab()
            .and_then(|tab| Some((tab.id(), tab.stage()?)));
        self.probe =
            asked.map(|(tab, stage)| (tab, LiveSearch::new(Question::Point(point), stage)));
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
        let watch = |routes: &mut Self, workspace: &mut Workspace| {
            if let Some(run) = routes.shown_run(workspace).cloned() {
                workspace.broadcast(Broadcast::WatchRun(run));
            }
        };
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
                .enabled(|routes, workspace| routes.shown_run(workspace).is_some()),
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
        let front = workspace.tab().map(crate::workspace::Tab::id);
        if let Some((tab, stage)) = front.zip(workspace.stage()) {
            let new = || LiveSearch::new(Question::Level, stage);
            self.checks.entry(tab).or_insert_with(new);
        }
        // A level whose tuning is not valid has no stage, and no verdict either.
        let stage_of = |tab: TabId| workspace.tab_by_id(tab)?.stage();
        self.checks.retain(|&tab, _| stage_of(tab).is_some());
        self.probe.take_if(|(tab, _)| stage_of(*tab).is_none());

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
        if matches!(message, Broadcast::ClearRunChanged) {
            self.search_again(workspace);
        }
    }

    fn escape(&mut self, workspace: &mut Workspace) -> bool {
        self.probe(workspace).is_some() && self.probe.take().is_some()
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if canvas.playing {
            return;
        }
        let probe = self.probe(workspace);
        if let Some(check) = self.check(workspace) {
            if self.shows_reach {
                overlay::reach(canvas, check);
            }
            if self.shows_reach && probe.is_none() {
                overlay::way(canvas, check);
            }
            overlay::faults(canvas, check);
        }
        if let Some(probe) = probe {
            overlay::way(canvas, probe);
            overlay::pin(canvas, probe);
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
            let problems = self
                .checks
                .get(&tab.id())
                .map_or(&[][..], LiveSearch::problems);
            found.extend(problems.iter().map(|problem| Finding {
                level: tab.path().to_owned(),
                problem: problem.clone(),
            }));
        }
    }
}
