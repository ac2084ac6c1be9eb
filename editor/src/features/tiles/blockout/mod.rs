//! Turns solids that were drawn as shapes into painted terrain that collides just as they did.

mod cover;
mod layout;
mod plan;

use egui::{Key, Modifiers};
use jumpline_level::level::Level;

use super::terrain::Neighbour;
use super::{TileLayer, Tiles, tools};
use crate::ids::ActionId;
use crate::job::Job;
use crate::registry::{Action, Menu, Registrar};
use crate::workspace::Workspace;
use plan::{Plan, Request};

/// A plan that is being made on another thread.
pub(super) struct Conversion {
    level: Level,
    job: Job<Result<Plan, &'static str>>,
}

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    registry.action(
        Action::new(ActionId::PAINT_SOLIDS, begin)
            .menu(Menu::Object, 13)
            .shortcut(Modifiers::SHIFT, Key::T)
            .enabled(|_, workspace| workspace.has_selection()),
    );
}

fn begin(tiles: &mut Tiles, workspace: &mut Workspace) {
    let kit = tiles.kit_mut(workspace);
    kit.fit_tilesets(workspace);
    let terrain = kit.terrain_id(workspace).filter(|it| it.number > 0);
    let Some((terrain, tab)) = terrain.zip(workspace.tab()) else {
        return tools::ask_for("or make a terrain", workspace);
    };
    let request = Request {
        level: tab.level().clone(),
        rooms: tab.levels().cloned().collect(),
        neighbours: Neighbour::all(tab),
        documents: workspace.documents().clone(),
        joining: kit.joining(workspace),
        layer: TileLayer::find(kit, workspace).map(|layer| layer.key()),
        selected: tab.selection.iter().collect(),
        terrain,
    };
    tiles.conversion = Some(Conversion {
        level: request.level.clone(),
        job: Job::run(workspace.ctx(), move || request.plan()),
    });
}

impl Conversion {
    /// Carries the plan out once it is ready. Gives true when nothing is left to wait for.
    pub(super) fn poll(&mut self, workspace: &mut Workspace) -> bool {
        let is_current = !workspace.in_gesture()
            && (workspace.level()).is_some_and(|it| it.map().is_same(self.level.map()));
        match self.job.poll() {
            None => return self.job.is_finished(),
            Some(Err(refusal)) => workspace.notices.warn(refusal),
            Some(Ok(plan)) if is_current => carry_out(plan, workspace),
            Some(Ok(_)) => {
                let notice = "The level changed meanwhile, so no solids were turned into terrain";
                workspace.notices.warn(notice);
            }
        }
        true
    }
}

fn carry_out(plan: Plan, workspace: &mut Workspace) {
    match plan.left.is_empty() {
        true => workspace.notices.info(plan.summary()),
        false => workspace.notices.warn(plan.summary()),
    }
    if plan.converted > 0 {
        let label = ActionId::PAINT_SOLIDS.label;
        workspace.preview_cells(label, plan.cost, move || plan.edits.clone());
        workspace.let_go();
    }
    workspace.select(plan.left.iter().map(|(key, _)| *key));
}
