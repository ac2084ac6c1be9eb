//! Sections, list rows, and the words that stand in for them.

use egui::accesskit::Role;
use egui::collapsing_header::CollapsingState;
use egui::{
    Align2, Color32, FontId, Label, Response, RichText, Sense, TextStyle, TextWrapMode, Ui,
    UiBuilder, WidgetInfo, WidgetText, vec2,
};

use crate::theme::{self, Icon};

/// A titled part of a panel, which folds away when its title is clicked.
pub(crate) fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let mut state = folding(ui, title);
    let id = state.id();
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0);
    let (rect, header) = ui.allocate_exact_size(size, Sense::click());
    header.widget_info(|| {
        let name = format!("{title} section");
        WidgetInfo::selected(Role::DisclosureTriangle, true, state.is_open(), name)
    });
    if header.clicked() {
        state.toggle(ui);
    }
    let lit = header.hovered() || header.has_focus();
    let color = if lit { theme::TEXT } else { theme::TEXT_DIM };
    let chevron = if state.is_open() {
        Icon::ChevronDown
    } else {
        Icon::ChevronRight
    };
    let caption = format!("{} {}", chevron.unicode(), title.to_uppercase());
    let painter = ui.painter();
    let font = FontId::proportional(11.0);
    let text = painter.text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        caption,
        font,
        color,
    );
    let rule = (text.right() + 8.0).min(rect.right())..=rect.right();
    painter.hline(rule, rect.center().y, (1.0, theme::BORDER));

    if state.is_open() {
        // Its fields keep their ids, and so the keyboard, while what is typed adds a section above.
        ui.scope_builder(UiBuilder::new().scope_id(id.with("contents")), contents);
        ui.add_space(4.0);
    }
    state.store(ui.ctx());
}

/// Opens the [`section`] with this title, which `ui` is about to show.
pub(crate) fn unfold(ui: &Ui, title: &str) {
    let mut state = folding(ui, title);
    state.set_open(true);
    state.store(ui.ctx());
}

fn folding(ui: &Ui, title: &str) -> CollapsingState {
    let id = ui.make_persistent_id(("section", title));
    CollapsingState::load_with_default_open(ui.ctx(), id, true)
}

/// A list row as wide as the panel, which can be clicked and dragged.
pub(crate) fn row(ui: &mut Ui, icon: Icon, text: &str, selected: bool) -> Response {
    tinted_row(ui, icon, theme::TEXT_DIM, text, selected)
}

/// A [`row`] whose icon has a colour of its own.
pub(crate) fn tinted_row(
    ui: &mut Ui,
    icon: Icon,
    tint: Color32,
    text: &str,
    selected: bool,
) -> Response {
    row_of_lines(
        ui,
        Lead::Icon(icon, tint),
        text,
        selected,
        TextWrapMode::Truncate,
    )
}

/// A [`tinted_row`] that grows to show all of its text.
pub(crate) fn wrapped_row(ui: &mut Ui, icon: Icon, tint: Color32, text: &str) -> Response {
    row_of_lines(ui, Lead::Icon(icon, tint), text, false, TextWrapMode::Wrap)
}

/// A [`wrapped_row`] that starts with a time in place of an icon.
pub(crate) fn timed_row(ui: &mut Ui, time: &str, text: &str) -> Response {
    row_of_lines(ui, Lead::Time(time), text, false, TextWrapMode::Wrap)
}

/// Shows a `row` with a play button of this name at its end, and gives them both.
pub(crate) fn with_play_button(
    ui: &mut Ui,
    name: &str,
    row: impl FnOnce(&mut Ui) -> Response,
) -> (Response, Response) {
    let both = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = vec2(ui.available_width() - theme::ROW_HEIGHT - 2.0, 0.0);
        let row = ui.allocate_ui(room, row).inner;
        (row, super::icon_button(ui, Icon::Play, name))
    });
    both.inner
}

/// What stands before a row's text.
#[derive(Clone, Copy)]
enum Lead<'a> {
    Icon(Icon, Color32),
    Time(&'a str),
}

fn row_of_lines(
    ui: &mut Ui,
    lead: Lead<'_>,
    text: &str,
    selected: bool,
    wrap: TextWrapMode,
) -> Response {
    const PADDING: f32 = 4.0;
    let inset = match lead {
        Lead::Icon(..) => 26.0,
        Lead::Time(_) => 46.0,
    };
    let room = ui.available_width() - inset - PADDING;
    let lay_out =
        |ui: &Ui| WidgetText::from(text).into_galley(ui, Some(wrap), room, TextStyle::Body);
    let height = match wrap {
        TextWrapMode::Wrap => theme::ROW_HEIGHT.max(lay_out(ui).size().y + 2.0 * PADDING),
        _ => theme::ROW_HEIGHT,
    };
    let size = vec2(ui.available_width(), height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, text));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter();
    if selected {
        painter.rect_filled(rect, theme::RADIUS, theme::SELECTED);
    } else if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, theme::RADIUS, theme::RAISED);
    }
    let middle = rect.min + vec2(inset, theme::ROW_HEIGHT) / 2.0;
    match lead {
        Lead::Icon(icon, tint) => theme::paint_icon(painter, middle, icon, 14.0, tint),
        Lead::Time(time) => {
            let (end, font) = (middle + vec2(16.0, 1.0), FontId::proportional(11.5));
            painter.text(end, Align2::RIGHT_CENTER, time, font, theme::TEXT_DIM);
        }
    }

    let galley = lay_out(ui);
    let elided = galley.elided;
    let text_at = rect.left_center() + vec2(inset, -galley.size().y / 2.0);
    painter.galley(text_at, galley, theme::TEXT);
    if elided {
        response.on_hover_text(text)
    } else {
        response
    }
}

/// What a panel shows when it has nothing to list.
pub(crate) fn empty(ui: &mut Ui, icon: Icon, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.2).clamp(4.0, 28.0));
        ui.label(RichText::new(icon.unicode()).size(24.0).weak());
        ui.add(Label::new(RichText::new(text).weak()).wrap());
    });
}

/// A small remark that wraps.
pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// A row with a dim remark at its right end, where there is room for one.
pub(crate) fn remarked_row(ui: &mut Ui, icon: Icon, text: &str, remark: &str) -> Response {
    const ROOM_IN_CHARACTERS: usize = 60;
    let row = row(ui, icon, text, false);
    if text.chars().count() + remark.chars().count() <= ROOM_IN_CHARACTERS {
        let font = TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            row.rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            remark,
            font,
            theme::TEXT_DIM,
        );
    }
    row
}
