//! Object layers: tile objects, signs, and shapes that have a role.

use jumpline_level::document::{HAlign, LayerKey, Shape, Text, VAlign};
use jumpline_level::game_file::keys;
use jumpline_level::level::{Bounds, Level, Outline, Point, ResolvedObject, Role};
use jumpline_level::vocabulary::{ACTIVE_TILE, PATH};
use rustc_hash::FxHashMap;

use super::layer_pass::{LayerPass, StandIns, has_art};
use super::showing::Showing;
use super::sprites::{self, Actor};
use super::stand_ins::{self, Thing};
use super::texture::Cutout;
use super::tile_look::Flips;
use super::{Color, DrawList, Label, Moment, Viewport, area, moved, palette};
use crate::face::Font;
use crate::look::Look;

/// What the object layers of one picture have in common.
pub(super) struct ObjectPass {
    stand_ins: StandIns,
    has_art: bool,
    /// For each layer, where the movers that have come into sight were drawn.
    arrivals: FxHashMap<LayerKey, Bounds>,
}

/// The text of every sign in a level, as a game sets it.
pub(crate) fn signs(level: &Level) -> Vec<Label> {
    let pass = ObjectPass {
        stand_ins: StandIns::Drawn,
        has_art: has_art(level),
        arrivals: FxHashMap::default(),
    };
    let signs = level.objects().filter_map(|object| match &object.shape {
        Shape::Text(text) => Some(pass.label(level, object, text, [0.0; 2], Color::WHITE)),
        _ => None,
    });
    signs.collect()
}

impl ObjectPass {
    pub(super) fn new(
        level: &Level,
        moment: &Moment,
        viewport: Viewport,
        stand_ins: StandIns,
    ) -> Self {
        let mut arrivals = FxHashMap::<LayerKey, Bounds>::default();
        let sight = viewport
            .area()
            .expanded(sprites::overhang(level).max(level.tile_size()[1]));
        for (key, drawn, motion) in moment.play().iter().flat_map(|play| play.stage.movers()) {
            let home = area(drawn);
            if !sight.intersects(home)
                && sight.intersects(area(motion.reach(drawn)))
                && let Some(object) = level.object(key)
                && sight.intersects(
                    object
                        .bounds
                        .translated(moment.on_path(moment.source(key)).0),
                )
            {
                let homes = arrivals.entry(object.layer).or_insert(home);
                *homes = homes.union(home);
            }
        }
        Self {
            stand_ins,
            has_art: has_art(level),
            arrivals,
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, pass: LayerPass) {
        let LayerPass { level, moment, .. } = pass;
        // A flag or a glow stands a little outside its object.
        let margin = sprites::overhang(level).max(2.0 * level.tile_size()[1]);
        let sight = list.viewport().area().expanded(margin);
        let mut sight = sight.translated(pass.drift.map(|length| -length));
        if let Some(&homes) = self.arrivals.get(&pass.layer.key) {
            sight = sight.union(homes);
        }
        for (_, home) in pass.cast.strays(pass.layer.key) {
            sight = sight.union(home);
        }
        for object in level.layer_objects_in(pass.layer.key, sight) {
            // In play, the player stands where a picture of it marked the spawn.
            let is_replaced = object.role == Role::Spawn && moment.play().is_some();
            if object.visible && !is_replaced {
                let showing = pass
                    .cast
                    .showing(pass.moment.source(object.key), &object.parts);
                let hides_player = showing.fade.is_some();
                list.in_front(hides_player, |list| {
                    self.draw_object(list, pass, object, showing)
                });
            }
        }
    }

    fn draw_object(
        &self,
        list: &mut DrawList,
        pass: LayerPass,
        object: &ResolvedObject,
        showing: Showing,
    ) {
        let LayerPass { level, moment, .. } = pass;
        let shift = moved(pass.drift, showing.shift(level, moment));
        let tint = pass.tint_of(&showing).faded(object.opacity as f32);
        let is_seen = !showing.is_absent || moment.is_for_editing();
        if object.tile.is_some() || object.gid.is_some() {
            if is_seen {
                draw_tile(list, moment, object, &showing, shift, tint);
            }
        } else if let Shape::Text(text) = &object.shape {
            if is_seen && moment.shows_signs() {
                let mut label = self.label(level, object, text, shift, tint);
                label.text = moment.control_names.fill(&label.text, level.face());
                let plate = self.plate(level, &label);
                list.sign(label, plate);
            }
        } else if self.is_meant_to_show(object) {
            let look = Look::of(object.role, object.kind.as_deref(), &object.parts);
            let sprite = sprites::of(level, object.kind.as_deref(), look);
            let look = look.filter(|_| self.stand_ins == StandIns::Drawn);
            if look.is_none() && sprite.is_none() {
                return;
            }
            let covered = match look {
                Some(Look::Water) if sprite.is_none() => water_above(pass, object, &showing),
                _ => Vec::new(),
            };
            let thing = Thing {
                covered: &covered,
                showing,
                tint,
                is_round: object.shape == Shape::Ellipse,
                has_path: PATH.get(&object.properties).is_some(),
                ..Thing::new(level, moment, &object.outline, object.role, &object.parts)
                    .shifted(shift)
            };
            // What is absent may have left something behind.
            let thing = Thing {
                tint: if is_seen {
                    tint
                } else {
                    pass.tint.faded(object.opacity as f32)
                },
                ..thing
            };
            match (sprite, look) {
                (Some(sprite), _) => actor(object, thing).draw(list, sprite),
                (_, Some(look)) if is_seen => stand_ins::draw(list, look, &thing),
                (_, Some(look)) => stand_ins::draw_trace(list, look, &thing),
                (None, None) => {}
            }
        }
    }

    /// A map made for another engine marks its collision with shapes that nobody is meant to see.
    fn is_meant_to_show(&self, object: &ResolvedObject) -> bool {
        let is_scenery = matches!(
            object.role,
            Role::Solid | Role::OneWay | Role::Hazard | Role::Ladder
        );
        let is_plain = (object.kind.as_ref()).is_none_or(|kind| kind.name == object.role.name());
        !(self.has_art && is_scenery && is_plain && object.reason.is_foreign())
    }

    /// A light plate for dark text, and a dark one for light.
    fn plate(&self, level: &Level, label: &Label) -> Option<Color> {
        let [rgb @ .., alpha] = label.color.channels();
        let is_dark = rgb.iter().all(|&channel| channel < 110);
        let plate = if is_dark {
            palette::own_color(level.face(), &keys::TEXT, palette::GOAL)
        } else {
            palette::own_color(level.face(), &keys::DARK, palette::BACKGROUND)
        };
        let is_wanted = self.stand_ins == StandIns::Drawn && !label.text.trim().is_empty();
        is_wanted.then(|| plate.faded(0.72 * f32::from(alpha) / 255.0))
    }

    fn label(
        &self,
        level: &Level,
        object: &ResolvedObject,
        text: &Text,
        shift: Point,
        tint: Color,
    ) -> Label {
        // Tiled's default is black, which nobody could read on our default backdrop.
        let is_on_dark = self.stand_ins == StandIns::Drawn
            && !self.has_art
            && level.map().header().background.is_none();
        let color = match text.color.to_rgba() {
            [0, 0, 0, u8::MAX] if is_on_dark => {
                palette::own_color(level.face(), &keys::TEXT, palette::PALE)
            }
            channels => Color::rgba(channels),
        };
        let across = match text.halign {
            HAlign::Left | HAlign::Justify => 0.0,
            HAlign::Center => 0.5,
            HAlign::Right => 1.0,
        };
        let down = match text.valign {
            VAlign::Top => 0.0,
            VAlign::Center => 0.5,
            VAlign::Bottom => 1.0,
        };
        Label {
            text: text.text.clone(),
            font: Font::of(level.face()),
            origin: moved(object.position, shift),
            size: object.size,
            angle: object.rotation.to_radians(),
            font_size: text.pixel_size,
            color: color.tinted(tint),
            align: [across, down],
            wrap: text.wrap,
            bold: text.bold,
            italic: text.italic,
            underline: text.underline,
            strikeout: text.strikeout,
        }
    }
}

fn actor<'a>(object: &ResolvedObject, thing: Thing<'a>) -> Actor<'a> {
    let is_turned = object.rotation != 0.0 && !object.size.contains(&0.0);
    Actor {
        source: Some(thing.moment.source(object.key)),
        corners: match is_turned {
            true => object.corners().map(|corner| moved(corner, thing.shift)),
            false => thing.area.corners(),
        },
        thing,
    }
}

/// The stretches of an object's top that lie under water, from left to right, as they are drawn.
fn water_above(pass: LayerPass, object: &ResolvedObject, showing: &Showing) -> Vec<[f64; 2]> {
    let (level, own) = (pass.level, object.bounds.translated(showing.offset));
    let above = own.min[1] - level.tile_size()[1] / 64.0;
    let line = Bounds::between([own.min[0], above], [own.max[0], above]);
    let stretch = |other: &ResolvedObject| {
        let look = Look::of(other.role, other.kind.as_deref(), &other.parts)?;
        let is_shown = other.visible && level.layer(other.layer)?.visible;
        let showing = pass
            .cast
            .showing(pass.moment.source(other.key), &other.parts);
        let area = other.bounds.translated(showing.offset);
        let is_box = matches!(other.outline, Outline::Rect(_));
        (look == Look::Water && is_box && is_shown && !showing.is_absent && area.intersects(line))
            .then(|| [area.min[0], area.max[0]].map(|x| x + pass.drift[0]))
    };
    let mut stretches = Vec::from_iter(level.objects_in(line).into_iter().filter_map(stretch));
    stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
    stretches
}

fn draw_tile(
    list: &mut DrawList,
    moment: &Moment,
    object: &ResolvedObject,
    showing: &Showing,
    shift: Point,
    tint: Color,
) {
    let cutout = object
        .tile
        .as_ref()
        .map_or_else(Cutout::placeholder, |tile| {
            let own = || {
                tile.tileset()
                    .tile(ACTIVE_TILE.number(&object.properties)? as u32)
            };
            let active = showing.is_active.then(own).flatten();
            Cutout::of_tile(&active.as_ref().unwrap_or(tile).at_time(moment.millis()))
        });
    let gid = object.gid.unwrap_or_default();
    let gid = showing.facing(gid, object.faces_left(), object.role, &object.parts);
    let corners = object.corners().map(|corner| moved(corner, shift));
    list.sprite(&cutout, Flips::of(gid).apply(corners), tint);
}
