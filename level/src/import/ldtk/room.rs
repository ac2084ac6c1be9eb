//! Writes one LDtk level as a map.

use std::path::Path;

use super::fields::{Fields, Points};
use super::pictures::{Cutout, Fit};
use super::project::{Entity, Layer, LayerKind, Level};
use super::stacking::{self, Grid, Placed, Sheet};
use super::tmx::{Attributes, Object, Outline, Tmx};
use super::{Importer, Refusal};
use crate::document::{Gid, reference};
use crate::level::words::{self, Meaning, Of};
use crate::level::{Role, VALUES};
use crate::vocabulary::{FOREGROUND, ROLE};

/// The class that tells the built-in rules that a layer of values is the ground.
const COLLISION: &str = "collision";

pub(super) struct Room<'a, 'p> {
    importer: &'a mut Importer<'p>,
    level: &'p Level,
    path: &'a Path,
    grid: Grid,
    tmx: Tmx,
    /// The id of the next entity. Theirs come first, so that other rooms can know them beforehand.
    next_entity: u32,
}

impl<'a, 'p> Room<'a, 'p> {
    /// The text of the map at `path`.
    pub fn write(
        importer: &'a mut Importer<'p>,
        level: &'p Level,
        path: &'a Path,
    ) -> Result<String, Refusal> {
        let grid = importer.grid_of(level);
        let mut room = Self {
            tmx: Tmx::new(
                grid,
                level.entities().count() as u32 + 1,
                importer.cells_left,
            ),
            next_entity: 1,
            importer,
            level,
            path,
            grid,
        };
        room.background()?;
        // The player is drawn where the entities are, or else above the ground.
        let is_players = |layer: &&Layer| layer.kind == LayerKind::Entities;
        let players = level.layers().rfind(is_players).map(|it| it.layer_def_uid);
        let mut is_in_front = false;
        for layer in level.layers() {
            room.layer(layer, is_in_front)?;
            is_in_front |= players == Some(layer.layer_def_uid);
        }
        let tuning_keys = room.importer.tuning_keys;
        let properties = room.fields().of_level(&level.field_instances, tuning_keys);
        room.importer.cells_left = room.tmx.cells_left;
        let color = level
            .background_color
            .as_ref()
            .and_then(|it| it.parse().ok());
        Ok(room.tmx.finish(path, color, &properties)?)
    }

    fn fields(&mut self) -> Fields<'_> {
        Fields {
            project: self.importer.path,
            room: self.path,
            addresses: &self.importer.addresses,
            draft: self.importer.draft,
            next_id: &mut self.tmx.next_id,
        }
    }

    fn layer(&mut self, layer: &'p Layer, is_in_front: bool) -> Result<(), Refusal> {
        let definition = self.importer.layer_definition(layer)?;
        let mut attributes = Attributes {
            opacity: layer.opacity.unwrap_or(1.0),
            is_hidden: layer.visible == Some(false),
            parallax: [definition.parallax_factor_x, definition.parallax_factor_y]
                .map(|it| 1.0 - it),
            ..Attributes::named(&layer.identifier)
        };
        if layer.kind == LayerKind::Entities {
            attributes.offset = layer.offset().map(i64::from);
            return self.entities(layer, &attributes);
        }
        attributes
            .properties
            .extend(is_in_front.then(|| FOREGROUND.with(true)));
        if layer.kind == LayerKind::IntGrid {
            self.values(layer, attributes.clone())?;
        }
        // A layer of spikes may well be painted by hand, with no grid below it.
        let meaning = words::meaning(&layer.identifier, Of::TileLayers);
        let has_own_role = layer.kind == LayerKind::Tiles
            && matches!(meaning, Some(Meaning::Is(role)) if role != Role::Solid);
        if !self.importer.ground.is_empty() && !has_own_role {
            attributes.properties.push(ROLE.with(Role::None.name()));
        }
        self.tiles(layer, &attributes)
    }

    /// The cells of an int grid. They are shown only in a level that has no art.
    fn values(&mut self, layer: &'p Layer, mut attributes: Attributes) -> Result<(), Refusal> {
        let palette = self.importer.palette(layer)?;
        let first_gid = self.tmx.first_gid(&palette.written)?;
        let (side, offset) = (
            i64::from(layer.grid_size.max(1)),
            layer.offset().map(i64::from),
        );
        let tiles = Vec::from_iter(layer.values().map(|([column, row], value)| Placed {
            corner: [
                i64::from(column) * side + offset[0],
                (i64::from(row) + 1) * side + offset[1],
            ],
            gid: Gid(first_gid + palette.ids.get(&value).unwrap_or(&0)),
            alpha: u8::MAX,
        }));
        attributes.name += VALUES;
        attributes.is_hidden |= self.level.layers().any(|it| it.tiles().next().is_some());
        if self.importer.ground.contains(&layer.layer_def_uid) {
            attributes.class = COLLISION;
        }
        self.sheets(&tiles, side, &attributes, true)
    }

    fn tiles(&mut self, layer: &'p Layer, attributes: &Attributes) -> Result<(), Refusal> {
        if layer.tiles().next().is_none() {
            return Ok(());
        }
        let definition = self.importer.layer_definition(layer)?;
        let uid =
            (layer.tileset.or(definition.tileset_def_uid)).or(definition.auto_tileset_def_uid);
        let Some(atlas) = self.importer.atlas(uid, &layer.identifier)? else {
            return Ok(());
        };
        let (first_gid, side) = (self.tmx.first_gid(&atlas.written)?, i64::from(atlas.side()));
        // A tile that is painted by hand, and is not the size of its cell, hangs from its pivot.
        let spare = f64::from(layer.grid_size) - f64::from(atlas.side());
        let pivot = [definition.tile_pivot_x, definition.tile_pivot_y];
        let shift = pivot.map(|it| {
            if layer.kind == LayerKind::Tiles {
                it * spare
            } else {
                0.0
            }
        });
        let tiles = Vec::from_iter(layer.tiles().filter_map(|tile| {
            let along = |axis: usize| {
                i64::from((tile.px[axis] + shift[axis]).round() as i32)
                    + i64::from(layer.offset()[axis])
            };
            let flip = |bit, flag| if tile.flips & bit == 0 { 0 } else { flag };
            Some(Placed {
                corner: [along(0), along(1) + side],
                gid: Gid((first_gid + atlas.id_at(tile.src)?)
                    | flip(1, Gid::FLIP_X)
                    | flip(2, Gid::FLIP_Y)),
                alpha: (tile.alpha.unwrap_or(1.0) * 255.0).round() as u8,
            })
        }));
        if tiles.len() < layer.tiles().count() {
            let sentence = format!(
                "Tiles of {} that are not in their tileset's image.",
                layer.identifier
            );
            self.importer.draft.leave_out(sentence);
        }
        self.sheets(&tiles, side, attributes, false)
    }

    /// Writes the layers that `tiles` need. With `keeps_name`, they all have the one name.
    fn sheets(
        &mut self,
        tiles: &[Placed],
        side: i64,
        own: &Attributes,
        keeps_name: bool,
    ) -> Result<(), Refusal> {
        let sheets = stacking::sheets(tiles, side, self.grid);
        if sheets.is_empty() {
            // An empty grid is there to be painted on.
            self.tmx.tile_layer(own, &[])?;
        }
        for (number, Sheet { style, tiles }) in (1..).zip(sheets) {
            let mut attributes = own.clone();
            if number > 1 && !keeps_name {
                attributes.name += &format!("_{number}");
            }
            if let Some(style) = style {
                attributes.offset = style.offset;
                attributes.opacity *= f64::from(style.alpha) / 255.0;
                self.tmx.tile_layer(&attributes, &tiles)?;
                continue;
            }
            let objects = tiles.iter().map(|tile| Object {
                id: self.tmx.take_id(),
                position: [tile.corner[0], tile.corner[1] - side].map(|along| along as f64),
                opacity: f64::from(tile.alpha) / 255.0,
                outline: Outline::Tile(tile.gid, [side as f64; 2]),
                ..Object::default()
            });
            let objects = Vec::from_iter(objects);
            self.tmx.object_layer(&attributes, &objects)?;
        }
        Ok(())
    }

    fn entities(&mut self, layer: &'p Layer, attributes: &Attributes) -> Result<(), Refusal> {
        let mut objects = Vec::new();
        for entity in &layer.entity_instances {
            let (properties, lines) = self.fields().of_entity(entity);
            let address = entity
                .iid
                .as_deref()
                .and_then(|it| self.importer.addresses.get(it));
            let name = address.filter(|it| it.is_named).map(|it| it.name());
            let (position, outline) = self.outline(entity, layer)?;
            let [width, height] = outline.size();
            objects.push(Object {
                id: self.next_entity,
                name: name.unwrap_or_default(),
                class: entity.identifier.clone(),
                position,
                outline,
                properties,
                ..Object::default()
            });
            self.next_entity += 1;
            let middle = [position[0] + width / 2.0, position[1] + height / 2.0];
            objects.extend(
                lines
                    .into_iter()
                    .map(|line| points(line, middle, layer.grid_size.into())),
            );
        }
        Ok(self.tmx.object_layer(attributes, &objects)?)
    }

    /// The top left of an entity's box, and its picture if it has one.
    fn outline(
        &mut self,
        entity: &'p Entity,
        layer: &Layer,
    ) -> Result<([f64; 2], Outline), Refusal> {
        let definition = entity
            .def_uid
            .and_then(|uid| self.importer.entities.get(&uid).copied());
        let size = [
            entity.width.or(definition.and_then(|it| it.width)),
            entity.height.or(definition.and_then(|it| it.height)),
        ];
        let size = size.map(|side| side.unwrap_or(layer.grid_size.into()));
        let pivot = (entity
            .pivot
            .or(definition.map(|it| [it.pivot_x, it.pivot_y])))
        .unwrap_or_default();
        let position = [0, 1].map(|axis| entity.px[axis] - pivot[axis] * f64::from(size[axis]));
        let (name, plain) = (
            &entity.identifier,
            (position, Outline::Box(size.map(f64::from))),
        );
        let Some((tile, rect)) = entity.tile.as_ref().and_then(|it| Some((it, it.rect()?))) else {
            return Ok(plain);
        };
        let Some((_, image)) = self.importer.tileset(Some(tile.tileset_uid), name) else {
            return Ok(plain);
        };
        let mode = definition
            .and_then(|it| it.tile_render_mode.as_deref())
            .unwrap_or_default();
        if ["NineSlice", "FullSizeUncropped"].contains(&mode) && size != rect[2..] {
            let sentence =
                format!("The picture of {name} is fitted to its box, and not drawn as {mode}.");
            self.importer.draft.note_change(sentence);
        }
        let fit = Fit::of(mode, [rect[2], rect[3]], size, pivot);
        let gid = self.picture(Cutout { image, rect, fit }, name)?;
        Ok(gid.map_or(plain, |gid| {
            (position, Outline::Tile(gid, size.map(f64::from)))
        }))
    }

    fn picture(&mut self, cutout: Cutout, name: &str) -> Result<Option<Gid>, Refusal> {
        let Importer {
            pictures, draft, ..
        } = self.importer;
        let Some((tileset, id)) = pictures.tile(cutout, name, draft)? else {
            return Ok(None);
        };
        Ok(Some(Gid(self.tmx.first_gid(&tileset)? + id)))
    }

    fn background(&mut self) -> Result<(), Refusal> {
        let Some(written) = &self.level.bg_rel_path else {
            return Ok(());
        };
        let image = self.importer.draft.find(self.importer.path, written);
        let mut attributes = Attributes::named("Backdrop");
        let repeats = self.level.bg_pos.as_deref() == Some("Repeat");
        let Some(place) = self.level.background_place.as_ref().filter(|_| !repeats) else {
            let copy = reference(self.path, &self.importer.draft.copy_image(&image));
            return Ok(self.tmx.image_layer(&attributes, &copy, repeats)?);
        };
        let (rect, fit) = (place.crop_rect.map(|it| it.round() as u32), Fit::Stretched);
        let name = crate::files::stem_of(&image);
        let Some(gid) = self.picture(Cutout { image, rect, fit }, &name)? else {
            return Ok(());
        };
        let size = [0, 1].map(|axis| place.crop_rect[axis + 2] * place.scale[axis]);
        let object = Object {
            id: self.tmx.take_id(),
            position: place.top_left_px,
            outline: Outline::Tile(gid, size),
            ..Object::default()
        };
        attributes.properties.push(ROLE.with(Role::None.name()));
        Ok(self.tmx.object_layer(&attributes, &[object])?)
    }
}

/// The object for a field of points. A route starts at the `middle` of its entity, and stays level
/// with it, since its points are only cells.
fn points(line: Points, middle: [f64; 2], side: f64) -> Object {
    let start = middle.map(|along| (along / side).floor());
    let mut cells = line.cells;
    let position = match line.is_route {
        true => {
            cells.insert(0, start);
            middle
        }
        false => cells[0].map(|cell| (cell + 0.5) * side),
    };
    let relative = |cell: &[f64; 2]| [0, 1].map(|axis| (cell[axis] - cells[0][axis]) * side);
    Object {
        id: line.id,
        class: Role::Path.name().into(),
        position,
        outline: Outline::Line(cells.iter().map(relative).collect()),
        ..Object::default()
    }
}
