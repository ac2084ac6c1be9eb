//! The dialog that makes a terrain by laying a template over the sheet.

mod laying;
mod sample;

use std::collections::BTreeMap;

use egui::{ComboBox, Context, TextEdit, Ui, Vec2, vec2};
use jumpline_game::view::LevelView;
use jumpline_level::edit::{Edit, TilesetEdit, WangKind};
use jumpline_level::level::{Level, Role, TilesetSlot, Transformations};
use jumpline_level::vocabulary::ROLE;

use super::terrain_settings::{self, flip_switches, set_transformations};
use crate::features::tiles::TileKit;
use crate::features::tiles::cells::Cell;
use crate::features::tiles::terrain::marks::{self, Marks};
use crate::features::tiles::terrain::template::{Layout, TEMPLATES, Template};
use crate::features::tiles::terrain::{Member, SetId, TerrainId};
use crate::ids::ToolId;
use crate::theme;
use crate::widgets::{self, field};
use crate::workspace::Workspace;

const TITLE: &str = "New Terrain";
const WIDTH: f32 = 860.0;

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
    /// What has been typed for its name.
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
            name: String::new(),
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

    /// The name that it gets if none is typed.
    fn usual_name(&self) -> String {
        match self.template.is_platform() {
            true => self.template.name.into(),
            false => terrain_settings::name_for(self.slot().tileset.terrains().len()),
        }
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
                    ui.set_width(laying::SHEET.x);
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
                let usual = self.usual_name();
                ui.add(TextEdit::singleline(&mut self.name).hint_text(usual))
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
            let typed = Some(self.name.trim()).filter(|name| !name.is_empty());
            let (name, kind) = (
                typed.map_or_else(|| self.usual_name(), Into::into),
                self.kind(),
            );
            changes.push(TilesetEdit::AddWangSet {
                name: name.clone(),
                kind,
            });
            changes.push(TilesetEdit::AddWangColor {
                set,
                name,
                color: terrain_settings::color_for(set),
            });
        }
        for (tile, Member { marks: wang_id, .. }) in members {
            changes.push(TilesetEdit::SetWangTile { set, tile, wang_id });
            if wang_id == Marks::default() {
                changes.push(terrain_settings::set_lone_tile(set, id.number, tile));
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
