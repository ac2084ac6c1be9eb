//! The Problems panel: what is wrong with the levels, and where.

use std::cmp::Reverse;
use std::ops::Range;

use egui::{Button, Color32, RichText, ScrollArea, Ui, vec2};
use jumpline_level::world::World;
use jumpline_level::{Problem, ProblemKind, Severity};
use rustc_hash::FxHashSet;

use super::audit::Audit;
use super::lettering::Lettering;
use crate::canvas::Canvas;
use crate::geometry::sum;
use crate::ids::PanelId;
use crate::registry::Finding;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::{Broadcast, Tab, Workspace};

/// A longer list has one line for each problem, so that only those in view are laid out.
const MOST_WRAPPED: usize = 200;
/// The list is made anew in every frame, and a map can have a problem for each of its objects.
const MOST_LISTED: usize = 1000;

/// In a room that looks narrower than this, in points, flags would hide the room.
const NARROWEST_FLAGGED: f64 = 180.0;

#[derive(Default)]
pub(crate) struct Problems {
    findings: Vec<Finding>,
    audit: Audit,
    lettering: Lettering,
    /// A problem that was clicked, whose level is still being opened.
    destination: Option<Finding>,
}

/// What the open levels and their stages have to say for themselves.
pub(crate) fn findings_in_tabs(workspace: &Workspace) -> Vec<Finding> {
    let in_tab = |tab: &Tab| {
        let of_stage = tab.whole_stage().map_or(&[][..], |stage| stage.problems());
        let own = tab
            .world()
            .map_or_else(|| tab.level().problems(), World::problems);
        let problems = abridged(own).chain(abridged(of_stage));
        let all = problems.chain(tab.stage_error().cloned().map(Problem::from));
        all.map(|problem| Finding::new(tab.path(), problem))
            .collect::<Vec<_>>()
    };
    workspace.tabs().iter().flat_map(in_tab).collect()
}

fn abridged(problems: &[Problem]) -> impl Iterator<Item = Problem> {
    let (listed, rest) = problems.split_at(problems.len().min(MOST_LISTED));
    let remark = (!rest.is_empty()).then(|| {
        let more = rest.len();
        Problem::warning(format!("And {more} more; `jumpline info` lists them all"))
    });
    listed.iter().cloned().chain(remark)
}

impl Problems {
    pub(crate) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Takes this frame's findings: the current level's first, and errors before warnings.
    pub(crate) fn replace(&mut self, mut findings: Vec<Finding>, workspace: &mut Workspace) {
        findings.extend_from_slice(self.lettering.findings(workspace));
        self.audit.update(workspace);
        findings.extend(self.audit.findings(workspace));
        if let Some(tab) = workspace.tab().filter(|tab| tab.world().is_some()) {
            // What a feature has found of the current room counts as the world's.
            for finding in (findings.iter_mut()).filter(|it| it.level == tab.level().path()) {
                finding.level = tab.path().to_owned();
                finding.problem.room = finding.problem.room.or(Some(tab.room_id()));
            }
        }
        let current = workspace.tab().map(Tab::path);
        findings.sort_by_key(|finding| {
            (
                Some(finding.level.as_path()) != current,
                Reverse(finding.problem.severity),
            )
        });
        findings.dedup();
        self.findings = findings;
        if let Some(finding) = self
            .destination
            .take_if(|finding| workspace.tab_at(&finding.level).is_some())
        {
            self.go_to(finding, workspace);
        }
    }

    pub(super) fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        if self.findings.is_empty() {
            return widgets::empty(
                ui,
                Icon::CircleCheck,
                "Nothing is wrong with the open levels.",
            );
        }
        let current = workspace.tab().map(Tab::path);
        let (mut clicked, mut to_watch, mut to_mark) = (None, None, None);
        ui.spacing_mut().item_spacing.y = 0.0;
        let count = self.findings.len();
        let wraps = count <= MOST_WRAPPED;
        let mut list = |ui: &mut Ui, rows: Range<usize>| {
            for finding in &self.findings[rows] {
                let (icon, color) = look(finding.problem.severity);
                let message = &finding.problem.message;
                let text = match finding.level.file_name() {
                    Some(name) if Some(finding.level.as_path()) != current => {
                        format!("{}: {message}", name.display())
                    }
                    _ => message.clone(),
                };
                let row = |ui: &mut Ui| match wraps {
                    true => widgets::wrapped_row(ui, icon, color, &text),
                    false => widgets::tinted_row(ui, icon, color, &text, false),
                };
                let row = if finding.has_route {
                    let (row, watch) = widgets::with_play_button(ui, "Watch it happen", row);
                    if watch.clicked() {
                        to_watch = Some(finding.clone());
                    }
                    row
                } else {
                    row(ui)
                };
                if row.clicked() {
                    clicked = Some(finding.clone());
                }
                if wraps && finding.problem.kind == ProblemKind::Unmarked {
                    let button = ui.indent("mark", |ui| ui.button("Turn On Mechanics"));
                    if button.inner.clicked() {
                        to_mark = Some(finding.level.clone());
                    }
                }
            }
        };
        let area = ScrollArea::vertical().auto_shrink(false);
        if wraps {
            area.show(ui, |ui| list(ui, 0..count));
        } else {
            area.show_rows(ui, theme::ROW_HEIGHT, count, list);
        }
        if let Some(tab) = to_mark.and_then(|level| workspace.tab_at(&level)) {
            workspace.activate(tab);
            workspace.add_mark();
        }
        if let Some(finding) = clicked {
            self.go_to(finding, workspace);
        }
        if let Some(finding) = to_watch
            && let Some(tab) = workspace.tab_at(&finding.level)
        {
            workspace.activate(tab);
            workspace.broadcast(Broadcast::WatchProblem(finding.problem));
        }
    }

    /// The count in the status bar, which opens the panel.
    pub(super) fn summary(&self, workspace: &mut Workspace, ui: &mut Ui) {
        let worst = self
            .findings
            .iter()
            .map(|finding| finding.problem.severity)
            .max();
        let (icon, color) = worst.map_or((Icon::CircleCheck, theme::TEXT_DIM), look);
        let text = match self.findings.len() {
            0 => "No problems".to_owned(),
            1 => "1 problem".to_owned(),
            count => format!("{count} problems"),
        };
        let caption = RichText::new(format!("{}  {text}", icon.unicode())).color(color);
        if ui
            .add(Button::new(caption).frame_when_inactive(false))
            .accessible_name(text)
            .clicked()
        {
            workspace.layout.toggle(PanelId::PROBLEMS);
        }
    }

    /// Puts a flag over each problem in view. Pointing at one gives its message.
    pub(super) fn flag_places(&self, workspace: &Workspace, canvas: &Canvas<'_>) {
        let Some(tab) = workspace.tab().filter(|_| !canvas.playing) else {
            return;
        };
        let pointer = canvas.pointer.map(|point| canvas.to_screen(point));
        // Errors come first, so a spot with several problems shows its worst.
        let (mut taken, mut message) = (FxHashSet::default(), None);
        for Finding { problem, .. } in self
            .findings
            .iter()
            // What has a route has a mark of its own.
            .filter(|finding| finding.level == tab.path() && !finding.has_route)
        {
            let Some(place) = problem.position else {
                continue;
            };
            let room = problem.room.and_then(|id| tab.room_by_id(id));
            if room.is_some_and(|it| it.bounds.width() * canvas.camera.zoom < NARROWEST_FLAGGED) {
                continue;
            }
            let offset = problem.room.map_or([0.0; 2], |room| tab.offset_of(room));
            let flag = canvas.to_screen(sum(place, offset)) + vec2(26.0, -18.0);
            let spot = [flag.x, flag.y].map(|at| (at / 8.0) as i32);
            if !canvas.rect.expand(12.0).contains(flag) || !taken.insert(spot) {
                continue;
            }
            let (icon, color) = look(problem.severity);
            canvas
                .painter
                .circle(flag, 10.0, theme::BACKDROP, (1.0, color));
            theme::paint_icon(canvas.painter, flag, icon, 12.0, color);
            if pointer.is_some_and(|pointer| pointer.distance(flag) < 12.0) {
                message = message.or(Some((flag, &problem.message)));
            }
        }
        if let Some((flag, message)) = message {
            canvas.tag_above(flag - vec2(0.0, 16.0), message);
        }
    }

    fn go_to(&mut self, finding: Finding, workspace: &mut Workspace) {
        if workspace.show_problem(&finding.level, &finding.problem) {
            workspace.broadcast(Broadcast::ShowProblem(finding.problem));
        } else {
            workspace.request_open(&finding.level);
            self.destination = Some(finding);
        }
    }
}

fn look(severity: Severity) -> (Icon, Color32) {
    match severity {
        Severity::Warning => (Icon::TriangleAlert, theme::WARNING),
        _ => (Icon::CircleAlert, theme::DANGER),
    }
}
