//! The editor's colours, type and spacing.

use egui::epaint::text::{GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph};
use egui::{
    Align2, Color32, ColorImage, Context, CornerRadius, FontData, FontId, FontTweak, Margin,
    Painter, Pos2, Shadow, Stroke, Style, TextStyle, Theme, Visuals, vec2,
};

use jumpline_game::draw::palette;
use jumpline_level::formula::Flag;
use jumpline_level::level::Role;
pub(crate) use lucide_icons::Icon;

/// Wells: text fields, bars, and the canvas around the map.
pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x16, 0x19, 0x1f);
/// The canvas between the rooms of a world. It is lighter than an empty room.
pub(crate) const VOID: Color32 = Color32::from_rgb(0x29, 0x2e, 0x39);
/// Behind the tiles of a sheet. It is light enough for a shadow or a black outline to show.
pub(crate) const BEHIND_ART: Color32 = Color32::from_rgb(0x3e, 0x46, 0x54);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1e, 0x22, 0x2a);
/// Buttons, menus and dialogs.
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x2a, 0x30, 0x3a);
pub(crate) const HOVERED: Color32 = Color32::from_rgb(0x36, 0x3e, 0x4b);
pub(crate) const BORDER: Color32 = Color32::from_rgb(0x31, 0x37, 0x43);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe6, 0xea, 0xf0);
pub(crate) const TEXT_DIM: Color32 = Color32::from_rgb(0xa0, 0xaa, 0xb9);
/// Whatever is selected or current.
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xff);
/// The ground under something selected.
pub(crate) const SELECTED: Color32 = Color32::from_rgb(0x27, 0x42, 0x63);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x58, 0xd6, 0x8d);
pub(crate) const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x5c);
pub(crate) const DANGER: Color32 = Color32::from_rgb(0xff, 0x7b, 0x72);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(0xc2, 0x9b, 0xff);
pub(crate) const CYAN: Color32 = Color32::from_rgb(0x5f, 0xd7, 0xe0);

pub(crate) const RADIUS: CornerRadius = CornerRadius::same(4);
/// The height of a field, a button or a list row.
pub(crate) const ROW_HEIGHT: f32 = 22.0;

/// Gives a context the editor's look.
pub(crate) fn install(ctx: &Context) {
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(FontTweak {
        y_offset_factor: 0.1,
        ..FontTweak::default()
    });
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("icons".into(), icons.into());
    // Behind the text font, and ahead of egui's own symbols, which share the private use area.
    for names in fonts.families.values_mut() {
        names.insert(1, "icons".into());
    }
    ctx.set_fonts(fonts);
    ctx.add_glyph_rasterizer(GlyphRasterizer::new("copy sign", copy_sign));
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, restyle);
    ctx.options_mut(|options| {
        // Ctrl+Plus and Ctrl+0 belong to the canvas.
        options.zoom_with_keyboard = false;
        // A field hands in its text before a press on the canvas can change the selection.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

/// Two sheets, for the one emoji in egui's colour picker. That is not worth a font of emoji.
fn copy_sign(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let side = (request.cluster == "📋").then_some(request.font_size_px as usize)?;
    let (line, shift) = (side.div_ceil(14), side / 4);
    let is_in = |x, y, from, to| (from..to).contains(&x) && (from..to).contains(&y);
    let pixels = (0..side * side).map(|index| {
        let (x, y) = (index % side, index / side);
        let is_inked = match is_in(x, y, shift, side) {
            true => !is_in(x, y, shift + line, side - line),
            false => is_in(x, y, 0, side - shift) && !is_in(x, y, line, side - shift - line),
        };
        Color32::from_white_alpha(u8::from(is_inked) * u8::MAX)
    });
    let bitmap = GlyphBitmap {
        image: ColorImage::new([side; 2], pixels.collect()),
        offset_px: vec2(0.0, (-0.85 * request.font_size_px).round()),
        is_color: false,
    };
    Some(RasterizedGlyph {
        bitmap,
        advance_px: request.font_size_px,
    })
}

fn restyle(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(36.0, ROW_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(14);
    spacing.icon_width = 15.0;
    spacing.indent = 14.0;
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 360.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    recolor(&mut style.visuals);
}

fn recolor(visuals: &mut Visuals) {
    let shadow = Shadow {
        offset: [0, 6],
        blur: 18,
        spread: 0,
        color: Color32::from_black_alpha(110),
    };
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(6);
    visuals.window_shadow = shadow;
    visuals.popup_shadow = shadow;
    visuals.extreme_bg_color = BACKDROP;
    visuals.faint_bg_color = RAISED.gamma_multiply(0.4);
    visuals.weak_text_color = Some(TEXT_DIM);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = DANGER;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT.lerp_to_gamma(TEXT, 0.4));
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle editor awake.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (state, fill, border) in [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, BORDER)),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, HOVERED, Stroke::new(1.0, HOVERED)),
        (&mut widgets.active, SELECTED, Stroke::new(1.0, ACCENT)),
        (&mut widgets.open, HOVERED, Stroke::NONE),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = border;
        state.fg_stroke = Stroke::new(1.2, TEXT);
        state.corner_radius = RADIUS;
        state.expansion = 0.0;
    }
    // Checkboxes and slider rails need more contrast than buttons.
    widgets.inactive.bg_fill = HOVERED;
}

/// Paints an icon of this size around `center`.
pub(crate) fn paint_icon(painter: &Painter, center: Pos2, icon: Icon, size: f32, color: Color32) {
    let font = FontId::proportional(size);
    painter.text(center, Align2::CENTER_CENTER, icon.unicode(), font, color);
}

/// The colour that stands for a role in outlines, icons and the minimap.
pub(crate) fn role_color(role: Role) -> Color32 {
    match role {
        Role::Solid => Color32::from_rgb(0x7f, 0x9b, 0xbd),
        Role::OneWay => CYAN,
        Role::Hazard => DANGER,
        Role::Enemy => Color32::from_rgb(0xff, 0x9b, 0x5e),
        Role::Coin => WARNING,
        Role::Ladder => Color32::from_rgb(0xc9, 0xa2, 0x77),
        Role::Spawn | Role::Goal => GOOD,
        Role::Spring | Role::Path => VIOLET,
        Role::Sign | Role::None => TEXT_DIM,
        _ => ACCENT,
    }
}

/// The colour that the game gives the things of a flag.
pub(crate) fn flag_color(flag: &Flag) -> Color32 {
    let [red, green, blue, _] = palette::flag_color(flag).channels();
    Color32::from_rgb(red, green, blue)
}
