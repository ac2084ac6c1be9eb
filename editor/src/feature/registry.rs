//! The one list of actions, panels and menus, each tied to the feature that it belongs to.

use egui::{KeyboardShortcut, Ui};

use super::Action;
use crate::features::Features;
use crate::theme::Icon;
use crate::tool::{Tool, ToolInfo, Toolbox};
use crate::workspace::{ActionInfo, Dock, Menu, PanelInfo, Workspace};

type Show<F> = fn(&mut F, &mut Workspace, &mut Ui);
type BoundShow = Box<dyn Fn(&mut Features, &mut Workspace, &mut Ui)>;
type BoundRun = Box<dyn Fn(&mut Parts, &mut Workspace)>;
/// Whether an action is enabled, and whether it is checked.
type BoundState = Box<dyn Fn(&Parts, &Workspace) -> (bool, Option<bool>)>;

/// The state of every feature and every tool.
pub(crate) struct Parts {
    pub(crate) features: Features,
    pub(crate) toolbox: Toolbox,
}

/// Finds one feature among them all, so that its code never has to see the others.
pub(crate) struct Lens<F> {
    pub(crate) get: fn(&Features) -> &F,
    pub(crate) get_mut: fn(&mut Features) -> &mut F,
}

/// A panel of the feature `F`.
pub(crate) struct Panel<F> {
    info: PanelInfo,
    show: Show<F>,
}

impl<F> Panel<F> {
    /// A panel that is drawn only while a level is open. It brings its own scroll area.
    pub(crate) fn new(title: &'static str, icon: Icon, dock: Dock, show: Show<F>) -> Self {
        Self {
            info: PanelInfo { title, icon, dock },
            show,
        }
    }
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
}

impl Registry {
    /// Every action as it stands now.
    pub(crate) fn actions(&self, parts: &Parts, workspace: &Workspace) -> Vec<ActionInfo> {
        let current = |action: &BoundAction| {
            let (enabled, checked) = (action.state)(parts, workspace);
            ActionInfo {
                enabled,
                checked,
                ..action.info
            }
        };
        self.actions.iter().map(current).collect()
    }

    /// Runs the action with this label, if it is enabled.
    pub(crate) fn run(&self, label: &str, parts: &mut Parts, workspace: &mut Workspace) {
        workspace.catch_up();
        let action = self
            .actions
            .iter()
            .find(|action| action.info.label == label);
        if let Some(action) = action.filter(|action| (action.state)(parts, workspace).0) {
            (action.run)(parts, workspace);
            parts.toolbox.follow(&mut parts.features, workspace);
            workspace.ctx().request_repaint();
        }
    }

    pub(crate) fn panels(&self) -> Vec<PanelInfo> {
        self.panels.iter().map(|(info, _)| *info).collect()
    }

    pub(crate) fn show_panel(
        &self,
        title: &str,
        features: &mut Features,
        workspace: &mut Workspace,
        ui: &mut Ui,
    ) {
        if let Some((_, show)) = self.panels.iter().find(|(info, _)| info.title == title) {
            show(features, workspace, ui);
        }
    }

    /// Adds an action that works through whichever tool is current.
    pub(crate) fn tool_action(&mut self, action: Action<Parts>) {
        self.bind(action, |parts| parts, |parts| parts);
    }

    fn bind<F: 'static>(
        &mut self,
        action: Action<F>,
        get: impl Fn(&Parts) -> &F + 'static,
        get_mut: impl Fn(&mut Parts) -> &mut F + 'static,
    ) {
        let Action {
            info,
            run,
            enabled,
            checked,
        } = action;
        self.actions.push(BoundAction {
            info,
            run: Box::new(move |parts, workspace| run(get_mut(parts), workspace)),
            state: Box::new(move |parts, workspace| {
                let feature = get(parts);
                (
                    enabled(feature, workspace),
                    checked.map(|checked| checked(feature, workspace)),
                )
            }),
        });
    }
}

/// The registry as the feature `F` sees it.
pub(crate) struct Registrar<'a, F> {
    pub(crate) registry: &'a mut Registry,
    pub(crate) toolbox: &'a mut Toolbox,
    pub(crate) lens: Lens<F>,
}

impl<F: 'static> Registrar<'_, F> {
    pub(crate) fn action(&mut self, action: Action<F>) {
        let Lens { get, get_mut } = self.lens;
        self.registry.bind(
            action,
            move |parts| get(&parts.features),
            move |parts| get_mut(&mut parts.features),
        );
    }

    /// Adds a panel to its dock and to View > Panels.
    pub(crate) fn panel(&mut self, panel: Panel<F>) {
        self.registry
            .panels
            .push((panel.info, self.bound(panel.show)));
    }

    /// Adds a submenu whose entries change.
    pub(crate) fn submenu(&mut self, title: &'static str, menu: Menu, rank: u8, show: Show<F>) {
        let show = self.bound(show);
        self.registry.submenus.push(Submenu {
            title,
            place: (menu, rank),
            show,
        });
    }

    /// Adds to what the window shows while no level is open.
    pub(crate) fn welcome(&mut self, show: Show<F>) {
        self.registry.welcome.push(self.bound(show));
    }

    /// Adds a tool, and the action that chooses it.
    pub(crate) fn tool(&mut self, info: ToolInfo, tool: impl Tool<F> + 'static) {
        let Lens { get, get_mut } = self.lens;
        self.toolbox.add(info, tool, Lens { get, get_mut });
        let shortcut = info
            .key
            .map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key));
        self.registry.actions.push(BoundAction {
            info: ActionInfo {
                label: info.name,
                icon: info.icon,
                place: Some((Menu::Tools, info.group as u8 * 10)),
                shortcuts: [shortcut, None],
                repeats: false,
                enabled: false,
                checked: None,
            },
            run: Box::new(move |_, workspace| workspace.choose_tool(info.name)),
            state: Box::new(move |_, workspace| {
                let enabled = workspace.tab().is_some() && (info.available)(workspace);
                (enabled, Some(workspace.tool() == info.name))
            }),
        });
    }

    fn bound(&self, show: Show<F>) -> BoundShow {
        let get_mut = self.lens.get_mut;
        Box::new(move |features, workspace, ui| show(get_mut(features), workspace, ui))
    }
}
