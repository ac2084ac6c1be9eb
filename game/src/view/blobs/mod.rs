//! How a blob level looks.

mod looks;
mod stars;

use jumpline_level::game_file::{Word, keys};
use jumpline_level::level::{Bounds, Face};
use jumpline_physics::blobs::Blob;

use super::focus::Focus;
use crate::draw::palette::own_color;
use crate::draw::{Color, Depth, DrawList, Label, area, between};
use crate::face::Font;
use crate::{Blobs, Stage};
use looks::Look;

/// The camera backs off until the player's radius is this share of the view's height.
const PLAYER_SHARE_OF_VIEW: f64 = 0.05;
const NEAREST_ZOOM: f64 = 1.25;
/// The camera looks this many seconds of drift ahead.
const LOOK_AHEAD: f64 = 0.5;
const BORDER: Color = Color::rgb(0x5a_78_b4);

pub(super) fn focus(stage: &Stage, blobs: &Blobs) -> Focus {
    let ([width, height], arena) = (stage.settings().view.px(), area(stage.bounds()));
    let whole_arena = (width / arena.width()).min(height / arena.height());
    let for_player =
        |player: &Blob| height * PLAYER_SHARE_OF_VIEW / player.radius(&stage.settings().blobs);
    let zoom = blobs
        .player()
        .map_or(whole_arena, for_player)
        .max(whole_arena)
        .min(NEAREST_ZOOM);
    let furthest = height / zoom / 6.0;
    Focus {
        at: blobs.position().px(),
        zoom,
        lead: blobs
            .velocity()
            .speed()
            .map(|speed| (speed * LOOK_AHEAD).clamp(-furthest, furthest)),
    }
}

pub(super) fn draw(
    list: &mut DrawList,
    stage: &Stage,
    previous: &Blobs,
    current: &Blobs,
    alpha: f32,
) {
    list.set_depth(Depth::Backdrop);
    stars::draw(list);
    draw_border(list, area(stage.bounds()));
    draw_blobs(list, stage, previous, current, alpha);
    if current
        .outlook()
        .is_some_and(|outlook| !outlook.can_become_largest)
    {
        draw_banner(list, stage.level().face());
    }
}

/// Adds the blobs alone, `alpha` of the way from one tick to the next, each tinted by how it
/// compares with the player.
pub fn draw_blobs(
    list: &mut DrawList,
    stage: &Stage,
    previous: &Blobs,
    current: &Blobs,
    alpha: f32,
) {
    let (tuning, alpha, sight) = (
        &stage.settings().blobs,
        f64::from(alpha),
        list.viewport().area(),
    );
    let player = current.player();
    let mut shown: Vec<_> = (current.swarm().blobs().iter())
        .filter(|blob| {
            sight
                .expanded(blob.radius(tuning) * looks::REACH)
                .contains(blob.position().px())
        })
        .collect();
    // The eater covers its prey.
    shown.sort_by_key(|blob| blob.mass());
    list.set_depth(Depth::Actors);
    for blob in shown {
        let before = previous.swarm().get(blob.id()).unwrap_or(blob);
        let radius = before.radius(tuning) + (blob.radius(tuning) - before.radius(tuning)) * alpha;
        Look::of(blob, player).draw(
            list,
            between(before.position().px(), blob.position().px(), alpha),
            radius,
        );
    }
}

fn draw_border(list: &mut DrawList, Bounds { min, max }: Bounds) {
    let corners = [min, [max[0], min[1]], max, [min[0], max[1]]];
    let pixel = 1.0 / list.viewport().zoom();
    for (index, &corner) in corners.iter().enumerate() {
        let side = [corner, corners[(index + 1) % corners.len()]];
        list.line(&side, 14.0 * pixel, BORDER.faded(0.15));
        list.line(&side, 4.0 * pixel, BORDER);
    }
}

fn draw_banner(list: &mut DrawList, face: &Face) {
    let sight = list.viewport().area();
    let line = (sight.height() / 28.0).min(sight.width() / 42.0);
    let banner = Bounds::new(
        sight.min[0],
        sight.max[1] - 5.0 * line,
        sight.width(),
        2.2 * line,
    );
    list.set_depth(Depth::Overlay);
    list.rect(
        banner,
        own_color(face, &keys::DARK, Color::rgb(0x2a_0c_18)).faded(0.85),
    );
    list.label(Label {
        text: face.word(Word::BlobsLost).to_owned(),
        font: Font::of(face),
        origin: banner.min,
        size: [banner.width(), banner.height()],
        angle: 0.0,
        font_size: line,
        color: own_color(face, &keys::TEXT, Color::WHITE),
        align: [0.5; 2],
        wrap: false,
        bold: false,
        italic: false,
        underline: false,
        strikeout: false,
    });
}

/// The blob level's lines of the F3 console.
pub(super) fn readings(blobs: &Blobs) -> Vec<String> {
    let mut lines = vec![format!("blobs    {:>9}", blobs.swarm().blobs().len())];
    if let Some((player, outlook)) = blobs.player().zip(blobs.outlook()) {
        let [x, y] = player.momentum().get();
        let next = outlook.next_larger.map_or("none".to_owned(), |next| {
            format!("{:.1}", next.mass().get())
        });
        lines.extend([
            format!("mass     {:>9.1}", player.mass().get()),
            format!("momentum {x:>9.0} {y:>9.0}"),
            format!("edible   {:>9.1}", outlook.edible.get()),
            format!("next up  {next:>9}"),
        ]);
    }
    lines
}
