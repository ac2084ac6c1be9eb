//! The dialog that makes a terrain by laying a template over the sheet.

use std::collections::BTreeMap;

use egui::{
    Color32, ComboBox, Context, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use jumpline_game::view::LevelView;
use jumpline_level::document::{CellRect, Gid};
use jumpline_level::edit::{Edit, TilesetEdit, WangKind};
use jumpline_level::level::{Level, Role, Tile, TilesetSlot, Transformations};
use jumpline_level::vocabulary::ROLE;

use super::marks::draw_marks;
use super::terrains::{self, flip_switches, set_transformations};
use crate::features::tiles::TileKit;
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::terrain::marks::{self, Marks};
use crate::features::tiles::terrain::template::{Layout, TEMPLATES, Template};
use crate::features::tiles::terrain::{self, Member, SetId, TerrainId, WangSet, Want};
use crate::ids::ToolId;
use crate::theme;
use crate::widgets::{self, field};
use crate::workspace::Workspace;

const TITLE: &str = "New Terrain";
const WIDTH: f32 = 860.0;
const SHEET: Vec2 = vec2(500.0, 440.0);

/// What the preview paints: a block with a hole, steps, a pillar, a ledge and a lone cell.
const SAMPLE: [&str; 7] = [
    "................",
    ".#####....###.#.",
    ".#####..........",
    ".##.####...#....",
    ".#######...#.##.",
    ".##############.",
    ".##############.",
];
const PLATFORMS: [&str; 5] = [
    "..........",
    ".#####..#.",
    "..........",
    "...##.###.",
    "..........",
];

pub(super) struct NewTerrain {
    /// The level that numbers the tileset, and its index there.
    level: Level,
    index: usize,
    template: &'static Template,
    layout: &'static Layout,
    /// The place in the sheet of the template's top left.
    origin: Cell,
    /// Each piece of the template, and its place in the sheet.
    pieces: Vec<(Cell, Marks)>,
    /// The piece that is being dragged on its own.
    held: Option<usize>,
    /// The terrain that gets the tiles, unless a new one does.
    target: Option<TerrainId>,
    name: String,
    is_one_way: bool,
    flips: Transformations,
    view: LevelView,
}

impl NewTerrain {
    /// Begins over the tiles that are chosen, with the template of their size.
    pub(super) fn new(kit: &mut TileKit, workspace: &mut Workspace) -> Option<Self> {
        kit.fit_tilesets(workspace);
        let level = kit.level(workspace)?.clone();
        let tileset = &level.tilesets().get(kit.tileset)?.tileset;
        let layouts = TEMPLATES
            .iter()
            .flat_map(|it| it.layouts.iter().map(move |layout| (it, layout)));
        let (template, layout) =
            layouts.min_by_key(|(_, layout)| layout.size() != kit.stamp.size())?;
        let columns = Some(tileset.columns()).filter(|columns| *columns > 0)?;
        let chosen = kit.chosen_tiles(&level).into_iter();
        let first = chosen
            .chain(
                tileset
                    .ids()
                    .filter_map(|id| tileset.tile(id))
                    .filter(|it| !it.is_blank()),
            )
            .next();
        let origin = first.map_or([0; 2], |it| {
            [it.id() % columns, it.id() / columns].map(|at| at as i32)
        });
        let mut dialog = Self {
            name: terrains::name_for(tileset.terrains().len()),
            flips: tileset.transformations(),
            index: kit.tileset,
            template,
            layout,
            origin,
            pieces: Vec::new(),
            held: None,
            target: None,
            is_one_way: true,
            view: LevelView::default(),
            level,
        };
        dialog.lay(origin);
        Some(dialog)
    }

    fn slot(&self) -> &TilesetSlot {
        &self.level.tilesets()[self.index]
    }

    fn sheet_area(&self) -> CellRect {
        let tileset = &self.slot().tileset;
        let count = tileset.ids().next_back().map_or(0, |last| last + 1);
        CellRect::new(
            [0, 0],
            [tileset.columns(), count.div_ceil(tileset.columns())],
        )
    }

    fn tile(&self, cell: Cell) -> Option<Tile> {
        let (area, [x, y]) = (self.sheet_area(), cell.map(|at| at as u32));
        area.contains(cell)
            .then(|| self.slot().tileset.tile(y * area.width + x))?
    }

    fn drawn_tile(&self, cell: Cell) -> Option<Tile> {
        self.tile(cell).filter(|tile| !tile.is_blank())
    }

    /// Puts the template's top left at `origin`. Some sheets leave a blank tile between any two.
    fn lay(&mut self, origin: Cell) {
        let is_drawn = |offset: Cell| self.drawn_tile(cells::add(origin, offset)).is_some();
        let is_spaced = |[x, y]: Cell| {
            !is_drawn([x, y]) && is_drawn([2 * x, 2 * y]) && !is_drawn([3 * x, 3 * y])
        };
        let steps = [[1, 0], [0, 1]].map(|way| 1 + i32::from(is_drawn([0, 0]) && is_spaced(way)));
        let place = |[x, y]: Cell| cells::add(origin, [x * steps[0], y * steps[1]]);
        self.pieces = self
            .layout
            .tiles()
            .map(|(cell, marks)| (place(cell), marks))
            .collect();
        self.origin = origin;
    }

    /// The terrains whose sets can hold what the template marks.
    fn targets(&self) -> Vec<(TerrainId, &str)> {
        let sets = self.slot().tileset.terrains().iter().enumerate();
        let fitting = sets.filter(|(_, set)| match set.kind {
            WangKind::Edge => !self.template.has_inner_corners,
            kind => kind == WangKind::Mixed,
        });
        let tileset = self.index;
        let terrains = fitting.flat_map(|(index, set)| {
            let id = move |number| TerrainId {
                set: SetId { tileset, index },
                number,
            };
            (1..=u8::MAX)
                .zip(&set.terrains)
                .map(move |(number, it)| (id(number), &*it.name))
        });
        terrains.collect()
    }

    fn kind(&self) -> WangKind {
        let sets = self.slot().tileset.terrains();
        self.target
            .map_or(self.template.kind, |it| sets[it.set.index].kind)
    }

    /// The tiles under the template, by id. Blank ones are left out.
    fn members(&self) -> BTreeMap<u32, Member> {
        let (kind, terrain) = (self.kind(), self.target.map_or(1, |it| it.number));
        let member = |(cell, marks): &(Cell, Marks)| {
            let marks = marks::of_kind(kind, marks.map(|mark| mark * terrain));
            Some((self.drawn_tile(*cell)?.id(), Member { terrain, marks }))
        };
        self.pieces.iter().filter_map(member).collect()
    }

    /// Gives false once it is closed.
    pub(super) fn show(
        &mut self,
        kit: &mut TileKit,
        workspace: &mut Workspace,
        ctx: &Context,
    ) -> bool {
        let pressed = widgets::wide_dialog(ctx, TITLE, WIDTH, |ui| {
            self.choices(ui);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(SHEET.x);
                    self.sheet(ui);
                    widgets::note(
                        ui,
                        "Click the top left tile. Shift+drag moves one piece to another tile.",
                    );
                });
                ui.add_space(8.0);
                ui.vertical(|ui| {
                    self.sample(ui);
                    self.fields(ui);
                });
            });
            let verb = if self.target.is_some() {
                "Add Tiles"
            } else {
                "Make Terrain"
            };
            widgets::dialog_buttons(ui, &[verb, "Cancel"])
        });
        match pressed {
            Some(None) => true,
            Some(Some(0)) => !self.apply(kit, workspace),
            _ => false,
        }
    }

    fn choices(&mut self, ui: &mut Ui) {
        let before = self.layout;
        ui.horizontal(|ui| {
            for template in &TEMPLATES {
                let is_chosen = std::ptr::eq(template, self.template);
                if ui
                    .add(egui::Button::new(template.name).selected(is_chosen))
                    .clicked()
                {
                    (self.template, self.layout) = (template, &template.layouts[0]);
                }
            }
            if self.template.layouts.len() > 1 {
                ui.separator();
                for layout in self.template.layouts {
                    if ui
                        .selectable_label(std::ptr::eq(layout, self.layout), layout.name)
                        .clicked()
                    {
                        self.layout = layout;
                    }
                }
            }
        });
        if !std::ptr::eq(before, self.layout) {
            self.lay(self.origin);
            self.target = self
                .target
                .filter(|id| self.targets().iter().any(|it| it.0 == *id));
        }
    }

    /// How large a tile is shown, if so many are to fit in `room`.
    fn step(&self, room: Vec2, [columns, rows]: [u32; 2], least: f32) -> Vec2 {
        let [width, height] = self
            .slot()
            .tileset
            .tile_size()
            .map(|side| side.max(1) as f32);
        let shape = vec2(1.0, (height / width).clamp(0.25, 4.0));
        let fitting = (room / (vec2(columns as f32, rows as f32) * shape)).min_elem();
        (shape * fitting.clamp(least, 56.0)).floor()
    }

    fn sheet(&mut self, ui: &mut Ui) {
        let area = self.sheet_area();
        let step = self.step(SHEET, [area.width, area.height], 18.0);
        let scroll = ScrollArea::both()
            .max_height(SHEET.y)
            .min_scrolled_height(SHEET.y)
            .auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            let size = vec2(area.width as f32, area.height as f32) * step;
            let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response
                .widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Grid, true, "Sheet"));
            let cell_at =
                |at: Pos2| <[f32; 2]>::from((at - rect.min) / step).map(|at| at.floor() as i32);
            let place = |[x, y]: Cell| {
                Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * step, step)
            };
            match response.interact_pointer_pos().map(cell_at) {
                Some(cell) if area.contains(cell) => self.drag(ui, cell),
                Some(_) => {}
                None => self.held = None,
            }
            ui.painter().rect_filled(rect, 0, theme::BACKDROP);
            let shown = CellRect::between(cell_at(ui.clip_rect().min), cell_at(ui.clip_rect().max));
            for cell in cells::common(shown, area).cells() {
                let tile = self.tile(cell);
                self.view
                    .paint_swatch(ui.painter(), place(cell), &self.level, tile);
            }
            for (cell, marks) in self.pieces.iter().filter(|(cell, _)| area.contains(*cell)) {
                let color = match self.drawn_tile(*cell) {
                    Some(_) => theme::ACCENT,
                    None => theme::TEXT_DIM.gamma_multiply(0.5),
                };
                draw_marks(ui, place(*cell), self.kind(), *marks, |_| {
                    Some(color.gamma_multiply(0.6))
                });
                ui.painter()
                    .rect_stroke(place(*cell), 0, (1.5, color), StrokeKind::Inside);
            }
            if let Some(cell) = response.hover_pos().map(cell_at) {
                ui.painter()
                    .rect_stroke(place(cell), 0, (1.0, theme::TEXT), StrokeKind::Inside);
            }
        });
    }

    /// The pointer is held down over `cell`.
    fn drag(&mut self, ui: &Ui, cell: Cell) {
        let (is_new, is_shifted) = ui.input(|it| (it.pointer.any_pressed(), it.modifiers.shift));
        if is_new && is_shifted {
            self.held = self.pieces.iter().rposition(|(own, _)| *own == cell);
        }
        match self.held.and_then(|index| self.pieces.get_mut(index)) {
            Some((own, _)) => *own = cell,
            None if is_shifted => {}
            None => self.lay(cell),
        }
    }

    /// Some ground, painted as the terrain would paint it.
    fn sample(&mut self, ui: &mut Ui) {
        let sets = self.slot().tileset.terrains();
        let mut members =
            (self.target).map_or_else(BTreeMap::new, |it| terrain::members(&sets[it.set.index]));
        members.extend(self.members());
        let set = WangSet::new(self.slot(), self.kind(), members, self.flips);
        let rows: &[&str] = if self.template.is_platform() && self.target.is_none() {
            &PLATFORMS
        } else {
            &SAMPLE
        };
        let area = CellRect::new(
            [0, 0],
            [rows[0].len(), rows.len()].map(|count| count as u32),
        );
        let is_ground = |cell @ [x, y]: Cell| {
            area.contains(cell) && rows[y as usize].as_bytes()[x as usize] == b'#'
        };

        let room = vec2(ui.available_width(), 170.0);
        let step = self.step(room, [area.width, area.height + 1], 1.0);
        let (rect, response) = ui.allocate_exact_size(room, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "Sample"));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::VOID);
        let origin =
            (rect.center() - vec2(area.width as f32, area.height as f32) * step / 2.0).round();
        let terrain = self.target.map_or(1, |it| it.number);
        for cell @ [x, y] in area.cells().filter(|cell| is_ground(*cell)) {
            let joins = std::array::from_fn(|side| is_ground(marks::beyond(cell, side)));
            let marks = marks::joined(terrain, joins);
            let gid = set
                .pick(Want::Joined(Member { terrain, marks }), cell)
                .unwrap_or(Gid::EMPTY);
            let place = Rect::from_min_size(origin + vec2(x as f32, y as f32) * step, step);
            if !gid.is_empty() {
                self.view
                    .paint_tile(ui.painter(), place, &self.level, gid, Color32::WHITE);
            }
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        match [self.members().len(), self.pieces.len()] {
            [0, _] => _ = ui.colored_label(theme::DANGER, "There are no tiles under the template."),
            [found, all] if found < all => widgets::note(
                ui,
                &format!(
                    "{found} of {all} pieces have a tile. Flips, or the closest tiles, stand in for the rest."
                ),
            ),
            _ => widgets::note(ui, "A sample, painted with these tiles."),
        }
        ui.add_space(4.0);
        let (targets, mut target) = (self.targets(), self.target);
        if !targets.is_empty() {
            const NEW: &str = "A new terrain";
            let caption = targets
                .iter()
                .find(|it| Some(it.0) == target)
                .map_or(NEW, |it| it.1);
            field(ui, "Add to", |ui| {
                let menu = ComboBox::from_id_salt("target")
                    .selected_text(caption)
                    .truncate();
                let menu = menu.show_ui(ui, |ui| {
                    ui.selectable_value(&mut target, None, NEW);
                    for (id, name) in &targets {
                        ui.selectable_value(&mut target, Some(*id), *name);
                    }
                });
                menu.response
            });
        }
        self.target = target;
        if target.is_none() {
            field(ui, "Terrain name", |ui| {
                ui.text_edit_singleline(&mut self.name)
            });
            if self.template.is_platform() {
                field(ui, "Collision", |ui| {
                    ui.checkbox(&mut self.is_one_way, "One-way")
                });
            }
        }
        flip_switches(ui, &mut self.flips);
    }

    fn apply(&self, kit: &mut TileKit, workspace: &mut Workspace) -> bool {
        let (members, sets) = (self.members(), self.slot().tileset.terrains());
        if members.is_empty() {
            return false;
        }
        let new = SetId {
            tileset: self.index,
            index: sets.len(),
        };
        let id = self.target.unwrap_or(TerrainId {
            set: new,
            number: 1,
        });
        let (set, mut changes) = (id.set.index, Vec::new());
        if self.target.is_none() {
            let (name, kind) = (self.name.clone(), self.kind());
            changes.push(TilesetEdit::AddWangSet {
                name: name.clone(),
                kind,
            });
            changes.push(TilesetEdit::AddWangColor {
                set,
                name,
                color: terrains::color_for(set),
            });
        }
        for (tile, Member { marks: wang_id, .. }) in members {
            changes.push(TilesetEdit::SetWangTile { set, tile, wang_id });
            if wang_id == Marks::default() {
                changes.push(terrains::set_lone_tile(set, id.number, tile));
            }
            if self.is_one_way && self.template.is_platform() && self.target.is_none() {
                let (tile, property) = (Some(tile), ROLE.with(Role::OneWay.name()));
                changes.push(TilesetEdit::SetTileProperty { tile, property });
            }
        }
        changes.extend(
            (self.flips != self.slot().tileset.transformations())
                .then(|| set_transformations(self.flips)),
        );
        let (map, files) = (self.level.map(), &**self.level.files());
        let edits = changes
            .into_iter()
            .filter_map(|it| Edit::tileset(map, self.index, files, it));
        let is_done = workspace.edit(TITLE, edits.collect()).is_some();
        if is_done {
            kit.take_terrain(id);
            workspace.choose_tool(ToolId::TERRAIN);
        }
        is_done
    }
}
