//! The tabs of a group of panels, which show as much of their names as there is room for.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Color32, FontId, Galley, Id, Response, Sense, Ui, WidgetInfo, vec2};
use egui_tiles::TabState;

use crate::ids::{ActionId, PanelId};
use crate::theme;
use crate::workspace::Workspace;

pub(super) const HEIGHT: f32 = 30.0;
const MOST_PADDING: f32 = 9.0;
const LEAST_PADDING: f32 = 4.0;
const SQUEEZED_PADDING: f32 = 1.0;

/// How much of a panel's name its tab shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Caption {
    #[default]
    Full,
    Title,
    Icon,
}

impl Caption {
    fn of(self, ui: &Ui, panel: PanelId) -> Arc<Galley> {
        let icon = panel.icon.unicode();
        let text = match self {
            Self::Full => format!("{icon}  {}", panel.label),
            Self::Title => panel.label.to_owned(),
            Self::Icon => icon.to_string(),
        };
        (ui.painter()).layout_no_wrap(text, FontId::proportional(13.0), Color32::PLACEHOLDER)
    }
}

/// The look of one group's tabs.
#[derive(Clone, Copy, Default)]
pub(super) struct Captions {
    front: Caption,
    behind: Caption,
    padding: f32,
}

impl Captions {
    /// The fullest that fit in what is left of the row. If none do, the row scrolls.
    pub(super) fn fitting(ui: &Ui, panels: &[PanelId], front: PanelId) -> Self {
        use Caption::{Full, Icon, Title};
        let padded = |(for_front, behind): (Caption, Caption)| {
            let caption = |panel| if panel == front { for_front } else { behind };
            let widths = panels.iter().map(|&it| caption(it).of(ui, it).size().x);
            let spare = ui.available_width() - 1.0 - widths.sum::<f32>();
            Self {
                front: for_front,
                behind,
                padding: (spare / 2.0 / panels.len() as f32)
                    .floor()
                    .min(MOST_PADDING),
            }
        };
        let choices = [(Full, Full), (Title, Title), (Full, Icon), (Title, Icon)];
        let fitting = (choices.into_iter().map(padded)).find(|it| it.padding >= LEAST_PADDING);
        // Icons are squeezed together before the panel in front goes without its name.
        let squeezed = Some(padded((Title, Icon))).filter(|it| it.padding >= SQUEEZED_PADDING);
        let icons = Some(padded((Icon, Icon))).filter(|it| it.padding >= LEAST_PADDING);
        fitting.or(squeezed).or(icons).unwrap_or(Self {
            front: Icon,
            behind: Icon,
            padding: LEAST_PADDING,
        })
    }
}

/// A panel's tab. `id` is the one by which the tree knows that it is dragged.
pub(super) fn tab(
    ui: &mut Ui,
    id: Id,
    panel: PanelId,
    state: &TabState,
    captions: Captions,
    workspace: &mut Workspace,
) -> Response {
    let caption = if state.active {
        captions.front
    } else {
        captions.behind
    };
    let text = caption.of(ui, panel);
    let (_, rect) = ui.allocate_space(vec2(text.size().x + 2.0 * captions.padding, HEIGHT));
    let mut response = ui.interact(rect, id, Sense::click_and_drag());
    let name = || format!("{} panel", panel.label);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, state.active, name()));
    if state.active {
        ui.painter().rect_filled(rect, 0, theme::PANEL);
    }
    let is_lit = state.active || response.hovered() || response.has_focus();
    let color = if is_lit { theme::TEXT } else { theme::TEXT_DIM };
    (ui.painter()).galley(rect.center() - text.size() / 2.0, text, color);
    if caption == Caption::Icon {
        response = response.on_hover_text(panel.label);
    }

    if response.clicked() {
        workspace.layout.bring_forward(panel);
    } else if response.middle_clicked() {
        workspace.layout.close(panel);
    }
    response.context_menu(|ui| {
        if ui.button("Close Panel").clicked() {
            workspace.layout.close(panel);
        }
        if ui.button(ActionId::RESET_LAYOUT.label).clicked() {
            workspace.invoke(ActionId::RESET_LAYOUT);
        }
    });
    response
}
