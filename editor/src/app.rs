//! The editor as a whole: what it is made of, and the order of a frame.

use std::path::Path;

use egui::{Context, Id, KeyboardShortcut, Pos2, RawInput, Rect, Ui, UiBuilder, ViewportCommand};

use crate::ids::{ActionId, PanelId};
use crate::registry::{Plugins, Registry};
use crate::shell::{self, CanvasArea, InputQueue, Keyboard, Shell, Typing};
use crate::workspace::{Layout, Tab, TabId, Workspace};
use crate::{Host, Point, features, memory, theme};

const LAYOUT_KEY: &str = "layout";
const PREFERENCES_KEY: &str = "preferences";
/// Room for a title bar and a task bar, in points.
const DECORATIONS_HEIGHT: f32 = 80.0;

/// The editor's window.
pub struct Editor {
    workspace: Workspace,
    plugins: Plugins,
    registry: Registry,
    canvas: CanvasArea,
    input_queue: InputQueue,
    typing: Typing,
    /// Who had the keys when the last frame ended. By now egui has already acted on Esc and Tab.
    keyboard: Keyboard,
    known_tabs: Vec<TabId>,
    title: String,
}

impl Editor {
    /// Makes an editor, which starts to open the level or game at `path`.
    pub fn new(ctx: &Context, host: Host, path: Option<&Path>) -> Self {
        memory::keep_what_is_freed();
        theme::install(ctx);
        let mut workspace = Workspace::new(ctx, host);
        let (mut registry, mut plugins) = (Registry::default(), Plugins::default());
        registry.add(&mut plugins, Shell::default());
        features::add_all(&mut registry, &mut plugins, &workspace);
        let wrong = registry.misregistered();
        debug_assert!(wrong.is_empty(), "not registered exactly once: {wrong:?}");
        workspace.classes.extend(&registry.classes);
        workspace.layout = Layout::new(registry.panels());
        for feature in plugins.features.all_mut() {
            feature.start(&mut workspace, path);
        }
        Self {
            workspace,
            plugins,
            registry,
            canvas: CanvasArea::default(),
            input_queue: InputQueue::default(),
            typing: Typing::default(),
            keyboard: Keyboard::Free,
            known_tabs: Vec::new(),
            title: String::new(),
        }
    }

    /// Takes up the layout and the preferences of the last run.
    pub fn restore(&mut self, storage: &dyn eframe::Storage) {
        self.workspace.preferences =
            eframe::get_value(storage, PREFERENCES_KEY).unwrap_or_default();
        let stored = eframe::get_value(storage, LAYOUT_KEY);
        let is_restored = stored.is_some_and(|stored| self.workspace.layout.restore(stored));
        if !is_restored && storage.get_string(LAYOUT_KEY).is_some() {
            let notice = "The stored layout is damaged, so the panels are in their first places.";
            self.workspace.notices.warn(notice);
        }
    }

    /// Everything that a frame does before it draws.
    pub fn update(&mut self) {
        let (workspace, plugins) = (&mut self.workspace, &mut self.plugins);
        workspace.begin_frame();
        self.typing.notice_leaving(workspace);
        shell::handle_keys(self.keyboard, &self.registry, plugins, workspace);
        plugins.features.update(workspace);
        shell::gather_problems(&mut plugins.features, workspace);
        plugins.toolbox.follow(&mut plugins.features, workspace);
        self.notice_closed_tabs();
        self.update_title();
    }

    /// Draws a frame, and acts on the pointer.
    pub fn show(&mut self, ui: &mut Ui) {
        let (workspace, plugins) = (&mut self.workspace, &mut self.plugins);
        let (registry, canvas) = (&self.registry, &mut self.canvas);
        workspace.actions.all = registry.actions(plugins, workspace);
        let is_canvas_alone = workspace.layout.is_canvas_alone && workspace.tab().is_some();
        if !is_canvas_alone {
            shell::menu_bar(ui, registry, &mut plugins.features, workspace);
            shell::status_bar(ui, plugins, workspace);
        }
        if workspace.tab().is_some() {
            let mut room = ui.available_rect_before_wrap();
            if !is_canvas_alone {
                shell::toolbar(ui, plugins, workspace);
                self.typing.around(workspace, |workspace| {
                    room = shell::docks(ui, registry, &mut plugins.features, workspace);
                });
            }
            let middle = UiBuilder::new().scope_id(Id::unique("middle"));
            let mut middle = ui.new_child(middle.max_rect(room));
            middle.shrink_clip_rect(room);
            if !is_canvas_alone {
                shell::tab_bar(&mut middle, workspace);
            }
            plugins.toolbox.follow(&mut plugins.features, workspace);
            let keys_are_free = self.keyboard == Keyboard::Free;
            canvas.show(&mut middle, plugins, workspace, keys_are_free);
        } else {
            shell::welcome(ui, registry, &mut plugins.features, workspace);
        }
        for feature in plugins.features.all_mut() {
            feature.dialogs(workspace, ui.ctx());
        }
        self.typing.settle(workspace);
        workspace.settle();
        for action in workspace.actions.take_invoked() {
            self.typing.end(workspace);
            registry.run(action, plugins, workspace);
        }
        shell::toasts(ui.ctx(), workspace);
        self.keyboard = Keyboard::of(ui.ctx());
    }

    fn notice_closed_tabs(&mut self) {
        let open: Vec<_> = self.workspace.tabs().iter().map(Tab::id).collect();
        for &closed in self.known_tabs.iter().filter(|id| !open.contains(id)) {
            self.plugins
                .features
                .all_mut()
                .for_each(|feature| feature.tab_closed(closed));
        }
        self.known_tabs = open;
    }

    fn update_title(&mut self) {
        let title = self.title();
        if title != self.title {
            self.workspace
                .ctx()
                .send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// What tests and benchmarks read.
impl Editor {
    /// The documents and the tabs.
    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// The workspace, to set a view or a selection, or to invoke an action.
    pub fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }

    /// Runs an action at once, if it is enabled.
    pub fn run(&mut self, action: ActionId) {
        self.typing.end(&mut self.workspace);
        self.registry
            .run(action, &mut self.plugins, &mut self.workspace);
    }

    /// The window's title: the level, a star if it has unsaved changes, its room and its game.
    pub fn title(&self) -> String {
        let Some(tab) = self.workspace.tab() else {
            return "Jumpline".to_owned();
        };
        let mut title = tab.name();
        title.extend(self.workspace.is_unsaved(tab).then_some('*'));
        if let Some(room) = tab.room() {
            title += &format!(" - {}", room.name.replace(char::is_control, " "));
        }
        if let Some(game) = tab.level().game().and_then(|game| game.title()) {
            // A window system cannot show control characters, and X11 refuses some.
            title += &format!(" - {}", game.replace(char::is_control, " "));
        }
        title + " - Jumpline"
    }

    /// Every action's id, with its shortcuts.
    pub fn actions(&self) -> Vec<(ActionId, Vec<KeyboardShortcut>)> {
        let actions = self.registry.actions(&self.plugins, &self.workspace);
        actions
            .iter()
            .map(|action| (action.id, action.shortcuts().copied().collect()))
            .collect()
    }

    /// The messages that are on show.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.workspace
            .notices
            .showing
            .iter()
            .map(|notice| notice.text.as_str())
    }

    /// The messages in the Problems panel.
    pub fn problems(&self) -> impl Iterator<Item = &str> {
        let findings = self.feature::<Shell>().problems.findings();
        findings
            .iter()
            .map(|finding| finding.problem.message.as_str())
    }

    /// Where the canvas is in the window.
    pub fn canvas_rect(&self) -> Rect {
        self.workspace.layout.canvas
    }

    /// Whether a panel is in view, in front of the others in its group.
    pub fn shows(&self, panel: PanelId) -> bool {
        self.workspace.layout.is_showing(panel)
    }

    /// Where a point of the map was in the window in the last frame.
    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.canvas.camera.to_screen(self.canvas_rect(), point)
    }

    /// The feature of this type. Panics if there is none.
    pub fn feature<F: 'static>(&self) -> &F {
        self.plugins.features.get()
    }

    /// Opening, saving and recovery.
    pub fn files(&self) -> &features::files::LevelFiles {
        self.feature()
    }

    /// Tile tools and layers.
    pub fn tiles(&self) -> &features::tiles::Tiles {
        self.feature()
    }

    /// The playtest.
    pub fn playtest(&self) -> &features::playtest::Playtest {
        self.feature()
    }

    /// The route search.
    pub fn routes(&self) -> &features::routes::Routes {
        self.feature()
    }
}

impl eframe::App for Editor {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.input_queue.ration(ctx, input);
    }

    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        fit_small_screen(ctx);
        self.update();
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, PREFERENCES_KEY, &self.workspace.preferences);
        eframe::set_value(storage, LAYOUT_KEY, &self.workspace.layout.stored());
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.workspace.commit();
        for feature in self.plugins.features.all_mut() {
            feature.exit(&mut self.workspace);
        }
    }

    fn clear_color(&self, _visuals: &egui::Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }
}

/// Maximises a new window that is as tall as its screen, or its title bar would push the status bar
/// off the bottom.
fn fit_small_screen(ctx: &Context) {
    // The window is hidden during the first frame, and a hidden one cannot be maximised.
    if ctx.cumulative_frame_nr() != 1 {
        return;
    }
    let screen = ctx.input(|input| input.viewport().monitor_size);
    if screen.is_some_and(|screen| screen.y < ctx.viewport_rect().height() + DECORATIONS_HEIGHT) {
        ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}
