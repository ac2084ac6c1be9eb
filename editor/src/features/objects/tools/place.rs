//! The Place tool: puts the palette's current item on the map.

use egui::{StrokeKind, Ui};
use jumpline_level::document::{Gid, ObjectKey};
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Bounds, Level, Outline, Role};

use super::companions::Companions;
use super::rectangle::BoxDrag;
use crate::canvas::{Canvas, Pointer};
use crate::classes::{Class, Form};
use crate::features::objects::Objects;
use crate::features::objects::arrange::moving;
use crate::features::objects::clipboard::preview_pasted;
use crate::features::objects::markers::player_size;
use crate::features::objects::palette::{self, Item, ObjectPalette};
use crate::geometry::{between, difference, size_of, standing_at, sum};
use crate::ids::{ActionId, PanelId};
use crate::object_edits::{NewObject, is_platform, landed, preview_additions};
use crate::tool::Tool;
use crate::workspace::Workspace;
use crate::{Point, theme};

/// A longer row than this is a slip of the hand at a far zoom.
const LONGEST_ROW: f64 = 256.0;

#[derive(Default)]
pub(super) struct Place {
    placing: Option<Placing>,
}

struct Placing {
    drag: BoxDrag,
    /// Where the press put the item.
    first: Bounds,
    /// The level's spawn and its feet, if this is moving it: a second spawn would do nothing.
    spawn: Option<(ObjectKey, Point)>,
    companions: Companions,
}

/// The box that a click would give the palette's item.
fn spot(palette: &ObjectPalette, workspace: &Workspace, pointer: &Pointer) -> Option<Bounds> {
    let (tab, class) = (workspace.tab()?, palette.class()?);
    let (level, tile) = (tab.level(), tab.level().tile_size());
    let size = match palette.item {
        Item::Tile(gid) => level.tile(gid)?.size(),
        _ if class.role == Role::Spawn => player_size(tab),
        _ => [0, 1].map(|axis| class.size[axis] * tile[axis]),
    };
    let step = workspace.snap_step(pointer.modifiers).unwrap_or([1.0; 2]);
    let corner = [0, 1].map(|axis| (pointer.at[axis] / step[axis]).floor() * step[axis]);
    let middle = sum(corner, step.map(|side| (side / 2.0).floor()));
    Some(match class.form {
        Form::Block | Form::Text => Bounds {
            min: corner,
            max: sum(corner, size),
        },
        Form::Floating | Form::Ellipse => standing_at([middle[0], middle[1] + size[1] / 2.0], size),
        Form::Standing | Form::Feet => {
            let ground = ground_near(level, [middle[0], pointer.at[1]])
                .filter(|_| !pointer.modifiers.command);
            // What is wider than a tile starts at the grid, so that it ends there too.
            let x = match size[0] > tile[0] && class.form == Form::Standing {
                true => corner[0] + size[0] / 2.0,
                false => middle[0],
            };
            standing_at([x, ground.unwrap_or(corner[1] + step[1])], size)
        }
    })
}

/// The top of a platform just below or above a point, which need not be on the grid.
fn ground_near(level: &Level, [x, y]: Point) -> Option<f64> {
    let tile = level.tile_size()[1];
    let range = y - tile / 4.0..=y + tile;
    let near = level.objects_in(Bounds::new(x, *range.start(), 0.0, 1.25 * tile));
    let boxes = near
        .into_iter()
        .filter(|object| is_platform(object) && matches!(object.outline, Outline::Rect(_)));
    boxes
        .map(|object| object.bounds.min[1])
        .filter(|top| range.contains(top))
        .min_by(f64::total_cmp)
}

/// One box for each tile's length from `first` to `last`.
fn row(first: Bounds, last: Bounds, tile: [f64; 2]) -> Vec<Bounds> {
    let span = difference(last.min, first.min);
    let steps = f64::max(span[0].abs() / tile[0], span[1].abs() / tile[1])
        .round()
        .min(LONGEST_ROW);
    let at = |index: u32| {
        first.translated(span.map(|side| (side * f64::from(index) / steps.max(1.0)).round()))
    };
    (0..=steps as u32).map(at).collect()
}

/// The edits that add tile objects which fill these boxes.
fn adding_tiles(
    workspace: &mut Workspace,
    label: &str,
    gid: Gid,
    boxes: &[Bounds],
    adding: impl Fn(Vec<NewObject>) -> Vec<MapEdit>,
) -> Option<Vec<MapEdit>> {
    let shifted = |shift: Point| {
        let tile = |bounds: &Bounds| {
            let mut object = NewObject::filling("", bounds.translated(shift));
            object.fields.gid = Some(gid);
            object
        };
        adding(boxes.iter().map(tile).collect())
    };
    // Which point of a tile object its position names depends on its tileset, so try and see.
    let trial = workspace.preview_map(label, shifted([0.0; 2]))?;
    let landed = landed(workspace, *trial.objects.first()?)?;
    Some(shifted(difference(boxes.first()?.min, landed.min)))
}

impl Placing {
    fn follow(&mut self, palette: &ObjectPalette, workspace: &mut Workspace, pointer: &Pointer) {
        if let Item::Saved(name) = &palette.item {
            if let Some(tmx) = palette.saved.tmx(name) {
                preview_pasted(
                    workspace,
                    &format!("Place {name}"),
                    &self.drag.target,
                    tmx,
                    pointer.at,
                    pointer.modifiers,
                );
            }
            return;
        }
        let (Some(class), Some(here)) = (palette.class(), spot(palette, workspace, pointer)) else {
            return;
        };
        let label = format!("Place {}", class.label.to_lowercase());
        if let Some((spawn, feet)) = self.spawn {
            workspace.preview_map(
                &label,
                [moving(
                    spawn,
                    difference([here.center()[0], here.max[1]], feet),
                )],
            );
            return workspace.select([spawn]);
        }
        let boxes = self.boxes(class, &palette.item, here, workspace, pointer);
        let adding = |mut objects: Vec<NewObject>| {
            self.companions.link(&mut objects);
            let mut edits = self.drag.target.adding(objects);
            edits.extend(self.companions.edit());
            edits
        };
        let edits = match palette.item {
            Item::Tile(gid) => adding_tiles(workspace, &label, gid, &boxes, adding),
            _ => Some(adding(boxes.iter().map(|&it| class.object(it)).collect())),
        };
        if let Some(edits) = edits {
            preview_additions(workspace, &label, edits);
        }
    }

    /// A drag lays a row of coins, carries a point, a picture or a door's other end, and gives anything else its size.
    fn boxes(
        &mut self,
        class: &Class,
        item: &Item,
        here: Bounds,
        workspace: &Workspace,
        pointer: &Pointer,
    ) -> Vec<Bounds> {
        let tile = workspace.level().map_or([1.0; 2], Level::tile_size);
        let far = size_of(between(pointer.origin, pointer.at))
            .into_iter()
            .any(|side| side > tile[0] / 2.0);
        let dragged = (pointer.moved && far).then_some(here);
        if let Some(ends) = self.companions.ends(self.first, dragged) {
            return ends;
        }
        match class.form {
            Form::Floating => row(self.first, here, tile),
            Form::Feet => vec![here],
            _ if matches!(item, Item::Tile(_)) => vec![here],
            _ if pointer.moved && far => vec![self.drag.follow(workspace, pointer)],
            _ => vec![self.first],
        }
    }
}

impl Tool<Objects> for Place {
    fn hint(&self, objects: &Objects, _workspace: &Workspace) -> &'static str {
        let class = objects.palette.class();
        match class.map(|class| class.form) {
            _ if class.is_some_and(Class::is_pair) => {
                "Click to place two that lead to each other, or drag from one to the other"
            }
            Some(Form::Floating) => {
                "Click to place one, or drag to lay a row  ·  Choose what in the Objects panel"
            }
            Some(Form::Feet) | None => "Click to place it  ·  Choose what in the Objects panel",
            Some(_) => {
                "Click to place it, or drag to give it a size  ·  Choose what in the Objects panel"
            }
        }
    }

    fn press(&mut self, objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        let palette = &objects.palette;
        let level = workspace.level().filter(|_| {
            palette
                .class()
                .is_some_and(|class| class.role == Role::Spawn)
        });
        let spawn = level.and_then(|level| level.objects_with(Role::Spawn).next());
        let first = spot(palette, workspace, pointer).unwrap_or(between(pointer.at, pointer.at));
        let companions = (palette.class()).map(|class| Companions::of(class, first, workspace));
        let placing = Placing {
            drag: BoxDrag::begin(workspace, pointer),
            first,
            companions: companions.unwrap_or_default(),
            spawn: spawn.map(|spawn| (spawn.key, spawn.feet())),
        };
        self.placing
            .insert(placing)
            .follow(palette, workspace, pointer);
    }

    fn drag(&mut self, objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        if let Some(placing) = self.placing.as_mut().filter(|_| pointer.moved) {
            placing.follow(&objects.palette, workspace, pointer);
        }
    }

    fn release(&mut self, objects: &mut Objects, workspace: &mut Workspace, _pointer: &Pointer) {
        if let Some(notice) = self.placing.take().and_then(|it| it.companions.notice()) {
            workspace.notices.info(notice);
        }
        let form = objects.palette.class().map(|class| class.form);
        if matches!(form, Some(Form::Text)) {
            workspace.invoke(ActionId::WRITE_ON_SIGN);
        }
    }

    fn cancel(&mut self, _objects: &mut Objects, _workspace: &mut Workspace) -> bool {
        self.placing.take().is_some()
    }

    fn overlay(&mut self, objects: &Objects, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if let Some(placing) = &self.placing {
            return placing.drag.draw(workspace, canvas);
        }
        let palette = &objects.palette;
        let Some(pointer) = canvas.hovering() else {
            return;
        };
        if let Item::Saved(name) = &palette.item {
            canvas.tag(canvas.to_screen(pointer.at) + egui::vec2(0.0, 26.0), name);
        } else if let (Some(class), Some(bounds), Some(level)) = (
            palette.class(),
            spot(palette, workspace, &pointer),
            workspace.level(),
        ) {
            let (ghost, color) = (canvas.screen_rect(bounds), theme::role_color(class.role));
            canvas.painter.rect(
                ghost,
                2,
                color.gamma_multiply(0.18),
                (1.0, color),
                StrokeKind::Inside,
            );
            let mut painter = canvas.painter.clone();
            painter.multiply_opacity(0.75);
            palette::paint(canvas.view, &painter, ghost, level, &palette.item, class);
        }
    }

    fn options(&mut self, objects: &mut Objects, workspace: &mut Workspace, ui: &mut Ui) {
        let name = match (&objects.palette.item, objects.palette.class()) {
            (Item::Saved(name), _) => name,
            (_, class) => class.map_or("Nothing chosen", |class| &class.label),
        };
        ui.weak("Placing");
        if ui
            .button(name)
            .accessible_name("Choose what to place")
            .clicked()
        {
            workspace.layout.reveal(PanelId::OBJECTS);
        }
    }
}
