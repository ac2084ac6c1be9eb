//! The one list of actions, panels and menus, each tied to the feature that it belongs to.

mod action;
mod feature;
mod toolbox;

use std::collections::BTreeSet;
use std::marker::PhantomData;

use egui::{KeyboardShortcut, Ui};

pub(crate) use crate::workspace::{Dock, Menu};
pub(crate) use action::Action;
pub(crate) use feature::{Feature, FeatureSet, Finding, Scene};

use self::toolbox::Toolbox;
use crate::classes::Class;
use crate::ids::{ActionId, PanelId};
use crate::tool::{Tool, ToolInfo};
use crate::workspace::{ActionInfo, PanelInfo, Workspace};

type Show<F> = fn(&mut F, &mut Workspace, &mut Ui);
type BoundShow = Box<dyn Fn(&mut FeatureSet, &mut Workspace, &mut Ui)>;
type BoundRun = Box<dyn Fn(&mut Plugins, &mut Workspace)>;
/// Whether an action is enabled, and whether it is checked.
type BoundState = Box<dyn Fn(&Plugins, &Workspace) -> (bool, Option<bool>)>;

/// The state of every feature and every tool.
#[derive(Default)]
pub(crate) struct Plugins {
    pub(crate) features: FeatureSet,
    pub(crate) toolbox: Toolbox,
}

pub(crate) struct Submenu {
    pub(crate) title: &'static str,
    pub(crate) place: (Menu, u8),
    pub(crate) show: BoundShow,
}

struct BoundAction {
    info: ActionInfo,
    run: BoundRun,
    state: BoundState,
}

#[derive(Default)]
pub(crate) struct Registry {
    actions: Vec<BoundAction>,
    panels: Vec<(PanelInfo, BoundShow)>,
    pub(crate) submenus: Vec<Submenu>,
    pub(crate) welcome: Vec<BoundShow>,
    pub(crate) classes: Vec<&'static Class>,
    /// The key of every id that has been declared.
    declared: Vec<&'static str>,
}

impl Registry {
    /// Takes a feature in, with all that it offers.
    pub(crate) fn add<F: Feature>(&mut self, plugins: &mut Plugins, feature: F) {
        F::register(&mut Registrar {
            registry: self,
            toolbox: &mut plugins.toolbox,
            feature: PhantomData,
        });
        plugins.features.0.push(Box::new(feature));
    }

    /// The keys of the ids that are not registered exactly once.
    pub(crate) fn misregistered(&self) -> BTreeSet<&'static str> {
        let actions = self.actions.iter().map(|action| action.info.id.key);
        let panels = self.panels.iter().map(|(info, _)| info.id.key);
        let registered: Vec<_> = actions.chain(panels).collect();
        let count = |keys: &[&str], key: &str| keys.iter().filter(|&&it| it == key).count();
        let keys = self.declared.iter().chain(&registered).copied();
        keys.filter(|&key| count(&self.declared, key) != count(&registered, key))
            .collect()
    }

    /// Every action as it stands now.
    pub(crate) fn actions(&self, plugins: &Plugins, workspace: &Workspace) -> Vec<ActionInfo> {
        let current = |action: &BoundAction| {
            let (enabled, checked) = (action.state)(plugins, workspace);
            ActionInfo {
                enabled,
                checked,
                ..action.info
            }
        };
        self.actions.iter().map(current).collect()
    }

    /// Runs an action, if it is enabled.
    pub(crate) fn run(&self, id: ActionId, plugins: &mut Plugins, workspace: &mut Workspace) {
        workspace.catch_up();
        let action = self.actions.iter().find(|action| action.info.id == id);
        if let Some(action) = action.filter(|action| (action.state)(plugins, workspace).0) {
            (action.run)(plugins, workspace);
            plugins.toolbox.follow(&mut plugins.features, workspace);
            workspace.ctx().request_repaint();
        }
    }

    pub(crate) fn panels(&self) -> Vec<PanelInfo> {
        self.panels.iter().map(|(info, _)| *info).collect()
    }

    pub(crate) fn show_panel(
        &self,
        id: PanelId,
        features: &mut FeatureSet,
        workspace: &mut Workspace,
        ui: &mut Ui,
    ) {
        if let Some((_, show)) = self.panels.iter().find(|(info, _)| info.id == id) {
            show(features, workspace, ui);
        }
    }

    fn bind<F: 'static>(
        &mut self,
        action: Action<F>,
        get: impl Fn(&Plugins) -> &F + 'static,
        get_mut: impl Fn(&mut Plugins) -> &mut F + 'static,
    ) {
        let (info, run) = (action.info, action.run);
        let (enabled, checked) = (action.enabled, action.checked);
        self.actions.push(BoundAction {
            info,
            run: Box::new(move |plugins, workspace| run(get_mut(plugins), workspace)),
            state: Box::new(move |plugins, workspace| {
                let feature = get(plugins);
                let checked = checked.map(|checked| checked(feature, workspace));
                (enabled(feature, workspace), checked)
            }),
        });
    }
}

/// The registry as the feature `F` sees it.
pub(crate) struct Registrar<'a, F> {
    registry: &'a mut Registry,
    toolbox: &'a mut Toolbox,
    feature: PhantomData<F>,
}

impl<F: 'static> Registrar<'_, F> {
    /// Promises that each of these ids will be registered, which is checked at the start.
    pub(crate) fn declare(&mut self, keys: &[&'static str]) {
        self.registry.declared.extend(keys);
    }

    /// Adds a card to the Objects panel, for levels whose mode uses its role.
    pub(crate) fn class(&mut self, class: &'static Class) {
        self.registry.classes.push(class);
    }

    /// Adds an action that works through whichever tool is current.
    pub(crate) fn tool_action(&mut self, action: Action<Plugins>) {
        self.registry
            .bind(action, |plugins| plugins, |plugins| plugins);
    }

    /// Adds a panel that other features draw parts of.
    pub(crate) fn shared_panel(&mut self, id: PanelId, dock: Dock, show: Show<FeatureSet>) {
        self.registry
            .panels
            .push((PanelInfo { id, dock }, Box::new(show)));
    }

    pub(crate) fn action(&mut self, action: Action<F>) {
        self.registry.bind(
            action,
            |plugins| plugins.features.get(),
            |plugins| plugins.features.get_mut(),
        );
    }

    pub(crate) fn actions(&mut self, actions: impl IntoIterator<Item = Action<F>>) {
        actions.into_iter().for_each(|action| self.action(action));
    }

    /// Adds a panel to View > Panels, and to the group that has most of the others of its dock. It
    /// is drawn only while a level is open, may have any size, and brings its own scroll area.
    pub(crate) fn panel(&mut self, id: PanelId, dock: Dock, show: Show<F>) {
        self.registry
            .panels
            .push((PanelInfo { id, dock }, bound(show)));
    }

    /// Adds a submenu whose entries change.
    pub(crate) fn submenu(&mut self, title: &'static str, menu: Menu, rank: u8, show: Show<F>) {
        let show = bound(show);
        self.registry.submenus.push(Submenu {
            title,
            place: (menu, rank),
            show,
        });
    }

    /// Adds to what the window shows while no level is open.
    pub(crate) fn welcome(&mut self, show: Show<F>) {
        self.registry.welcome.push(bound(show));
    }

    /// Adds a tool, and the action that chooses it.
    pub(crate) fn tool(&mut self, info: ToolInfo, tool: impl Tool<F> + 'static) {
        self.toolbox.add(info, tool);
        let mut face = action::info_of(info.id.into());
        face.place = Some((Menu::Tools, info.group as u8 * 10));
        face.shortcuts[0] =
            (info.key).map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key));
        self.registry.actions.push(BoundAction {
            info: face,
            run: Box::new(move |_, workspace| workspace.choose_tool(info.id)),
            state: Box::new(move |_, workspace| {
                let enabled = workspace.tab().is_some() && (info.available)(workspace);
                (enabled, Some(workspace.tool() == info.id))
            }),
        });
    }
}

fn bound<F: 'static>(show: Show<F>) -> BoundShow {
    Box::new(move |features, workspace, ui| show(features.get_mut(), workspace, ui))
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Careless;

    impl Feature for Careless {
        fn register(registry: &mut Registrar<'_, Self>) {
            registry.declare(&["CUT", "COPY", "PASTE"]);
            let ids = [
                ActionId::CUT,
                ActionId::COPY,
                ActionId::COPY,
                ActionId::UNDO,
            ];
            registry.actions(ids.map(|id| Action::new(id, |_, _| {})));
        }
    }

    #[test]
    fn missing_doubled_and_undeclared_ids_are_caught() {
        let mut registry = Registry::default();
        registry.add(&mut Plugins::default(), Careless);
        assert_eq!(
            Vec::from_iter(registry.misregistered()),
            ["COPY", "PASTE", "UNDO"]
        );
    }
}
