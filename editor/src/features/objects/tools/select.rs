//! The Select tool: picks, moves, resizes and reshapes objects.

use egui::{CursorIcon, Stroke, StrokeKind};
use jumpline_level::document::ObjectKey;
use jumpline_level::level::Bounds;

use super::carry::Carry;
use super::points::Points;
use super::resize::{Frame, Resize};
use super::rotate::{Knob, Rotate};
use super::{displaced, tag_below};
use crate::canvas::{Canvas, Pointer};
use crate::features::objects::Objects;
use crate::features::objects::markers::draw_outline;
use crate::features::objects::pick::{next_below, objects_at, objects_in};
use crate::features::objects::snapping::{Snapped, snap_point};
use crate::geometry::{between, difference};
use crate::theme;
use crate::tool::{Command, Tool};
use crate::workspace::{Selection, Tab, Workspace};

#[derive(Default)]
pub(super) struct Select {
    state: SelectState,
    /// The point that was last touched, which Delete removes in place of its object.
    active_point: Option<(ObjectKey, usize)>,
    snapped: Snapped,
    cursor: CursorIcon,
}

#[derive(Default)]
enum SelectState {
    #[default]
    Idle,
    /// Down, and not yet known to be a click or a drag.
    Pressed,
    Boxing {
        before: Selection,
        area: Bounds,
    },
    Moving(Carry),
    /// Let go, with the objects still on their way.
    Landing(Carry),
    Resizing {
        resize: Resize,
        /// Where the pointer has taken the frame, once it has moved.
        to: Option<Frame>,
    },
    Rotating(Rotate),
    Reshaping {
        points: Points,
        index: usize,
    },
}

impl Select {
    /// Takes hold of a point of the selected polygon or path, if the pointer is on one.
    fn press_on_points(
        &mut self,
        workspace: &mut Workspace,
        mut points: Points,
        pointer: &Pointer,
    ) -> Option<SelectState> {
        let Pointer {
            at, zoom, double, ..
        } = *pointer;
        let index = if let Some(index) = points.point_at(at, zoom) {
            if double {
                workspace.preview_map("Remove point", points.removing(index));
                return Some(SelectState::Idle);
            }
            index
        } else if double {
            let index = points.edge_at(at, zoom)?;
            points.insert(index, at);
            workspace.preview_map("Add point", [points.moving(index, at.map(f64::round))]);
            index
        } else {
            let index = points.middle_at(at, zoom)?;
            points.insert(index, at);
            return Some(SelectState::Reshaping { points, index });
        };
        self.active_point = Some((points.key, index));
        Some(SelectState::Reshaping { points, index })
    }
}

/// What a press turns into once it is dragged.
fn begin_drag(tab: &mut Tab, pointer: &Pointer) -> SelectState {
    let under = objects_at(tab, pointer.origin, pointer.zoom);
    let selected = under
        .iter()
        .copied()
        .find(|&key| tab.selection.contains(key));
    let grabbed = selected.or(under.first().copied().filter(|_| !pointer.modifiers.shift));
    let Some((key, grabbed)) = grabbed.and_then(|key| Some((key, tab.level().object(key)?.bounds)))
    else {
        return SelectState::Boxing {
            before: tab.selection.clone(),
            area: between(pointer.origin, pointer.at),
        };
    };
    if selected.is_none() {
        tab.select_objects([key]);
    }
    SelectState::Moving(Carry::begin(tab, grabbed))
}

fn click(tab: &mut Tab, pointer: &Pointer) {
    let under = objects_at(tab, pointer.origin, pointer.zoom);
    let picked = if pointer.modifiers.alt {
        next_below(tab, &under)
    } else {
        under.first().copied()
    };
    match picked {
        Some(key) if pointer.modifiers.shift => tab.selection.toggle(key),
        None if pointer.modifiers.shift => {}
        _ => tab.select_objects(picked),
    }
}

/// The pointer as the selection's handles see it: they are shown on a mover wherever it has got
/// to, but they edit it where it is drawn.
fn on_handles(workspace: &Workspace, pointer: &Pointer) -> Pointer {
    let displacement = workspace.tab().and_then(Tab::selection_displacement);
    Pointer {
        at: difference(pointer.at, displacement.unwrap_or_default()),
        ..*pointer
    }
}

fn snap_handle(workspace: &Workspace, pointer: &Pointer) -> Snapped {
    let pointer = &on_handles(workspace, pointer);
    snap_point(workspace, pointer, pointer.at, |key| {
        workspace
            .tab()
            .is_some_and(|tab| tab.selection.contains(key))
    })
}

impl Tool<Objects> for Select {
    fn hint(&self, _objects: &Objects, workspace: &Workspace) -> &'static str {
        match self.state {
            SelectState::Moving(_) => {
                "Shift keeps to one axis  ·  Ctrl inverts snapping  ·  Esc cancels"
            }
            SelectState::Rotating(_) => "Ctrl turns by single degrees  ·  Esc cancels",
            SelectState::Resizing { .. } => {
                "Shift keeps a corner in proportion  ·  Ctrl inverts snapping  ·  Esc cancels"
            }
            SelectState::Reshaping { .. } => "Ctrl inverts snapping  ·  Esc cancels",
            SelectState::Boxing { .. } => "Shift adds to the selection  ·  Esc cancels",
            _ if workspace.tab().and_then(Points::of).is_some() => {
                "Drag a point to move it, or a ring to add one  ·  Double-click a point to remove it"
            }
            _ if workspace
                .tab()
                .and_then(|tab| tab.selected().next()?.gid)
                .is_some() =>
            {
                "Drag to move, an edge to scale, or the knob to turn  ·  X and Y flip  ·  Z rotates  ·  Alt+Up and Alt+Down scale"
            }
            _ if workspace.has_selection() => {
                "Drag to move, or an edge to resize  ·  Arrows nudge  ·  Ctrl+D duplicates  ·  O toggles one-way"
            }
            _ => {
                "Click or drag a box to select  ·  Shift adds  ·  Alt or Shift+S picks what is below  ·  Space+drag pans"
            }
        }
    }

    fn press(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        self.active_point = None;
        self.snapped = Snapped::default();
        let Some(tab) = workspace.tab().filter(|_| !pointer.modifiers.alt) else {
            self.state = SelectState::Pressed;
            return;
        };
        let pointer = &on_handles(workspace, pointer);
        let (at, zoom, shift) = (pointer.at, pointer.zoom, pointer.modifiers.shift);
        let knob = Frame::of(tab).and_then(|frame| Knob::of(tab, frame, zoom));
        if let Some(knob) = knob.filter(|knob| knob.is_at(at, zoom)) {
            self.state = SelectState::Rotating(Rotate::begin(tab, knob));
            return;
        }
        let held = match (Points::of(tab), Frame::of(tab)) {
            (Some(_), _) if shift => None,
            (Some(points), _) => self.press_on_points(workspace, points, pointer),
            (None, Some(frame)) => {
                // Anywhere but on a corner, Shift adds to the selection.
                let grip = frame
                    .grip_at(at, zoom)
                    .filter(|grip| !shift || grip.is_corner());
                grip.map(|grip| SelectState::Resizing {
                    resize: Resize::begin(tab, frame, grip),
                    to: None,
                })
            }
            (None, None) => None,
        };
        self.state = held.unwrap_or(SelectState::Pressed);
    }

    fn drag(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        let Some(tab) = workspace.tab_mut().filter(|_| pointer.moved) else {
            return;
        };
        if matches!(self.state, SelectState::Pressed) {
            self.state = begin_drag(tab, pointer);
        }
        match &mut self.state {
            SelectState::Idle | SelectState::Pressed | SelectState::Landing(_) => {}
            SelectState::Boxing { before, area } => {
                *area = between(pointer.origin, pointer.at);
                let kept = before.iter().filter(|_| pointer.modifiers.shift);
                let touched = objects_in(tab, *area);
                tab.selection.set(kept.chain(touched));
            }
            SelectState::Moving(carry) => carry.follow(workspace, pointer),
            SelectState::Resizing { resize, to } => {
                self.snapped = snap_handle(workspace, pointer);
                *to = Some(resize.follow(workspace, self.snapped.value, pointer.modifiers.shift));
            }
            SelectState::Rotating(rotate) => {
                let at = on_handles(workspace, pointer).at;
                rotate.follow(workspace, at, pointer.modifiers.command);
            }
            SelectState::Reshaping { points, index } => {
                self.snapped = snap_handle(workspace, pointer);
                self.active_point = Some((points.key, *index));
                workspace.preview_map("Move point", [points.moving(*index, self.snapped.value)]);
            }
        }
    }

    fn release(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        match (std::mem::take(&mut self.state), workspace.tab_mut()) {
            (SelectState::Moving(carry), _) => self.state = SelectState::Landing(carry),
            (SelectState::Pressed | SelectState::Resizing { to: None, .. }, Some(tab)) => {
                click(tab, pointer)
            }
            _ => {}
        }
    }

    fn cancel(&mut self, _objects: &mut Objects, workspace: &mut Workspace) -> bool {
        self.active_point = None;
        match std::mem::take(&mut self.state) {
            SelectState::Idle | SelectState::Landing(_) => return false,
            SelectState::Boxing { before, .. } => workspace.select(before.iter()),
            _ => {}
        }
        true
    }

    fn command(
        &mut self,
        _objects: &mut Objects,
        workspace: &mut Workspace,
        command: Command,
    ) -> bool {
        let Some((key, index)) = self
            .active_point
            .take()
            .filter(|_| command == Command::Delete)
        else {
            return false;
        };
        let points = workspace
            .tab()
            .and_then(Points::of)
            .filter(|points| points.key == key);
        let Some(points) = points else { return false };
        match points.removing(index) {
            Some(removal) => _ = workspace.edit_map("Remove point", [removal]),
            None => workspace
                .notices
                .info("It needs all of its points. Press Delete again to remove the whole shape."),
        }
        true
    }

    fn overlay(&mut self, _objects: &Objects, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(tab) = workspace.tab() else { return };
        let (points, frame) = (Points::of(tab), Frame::of(tab));
        let displacement = tab.selection_displacement().unwrap_or_default();
        displaced(canvas, displacement, |canvas| {
            if let Some(points) = &points {
                let active = self.active_point.filter(|&(key, _)| key == points.key);
                points.draw(canvas, active.map(|(_, index)| index));
            }
            let is_stale =
                workspace.is_preview_deferred() || matches!(self.state, SelectState::Boxing { .. });
            if let Some(frame) = frame.filter(|_| !is_stale) {
                frame.draw(canvas);
                if let Some(knob) = Knob::of(tab, frame, canvas.camera.zoom) {
                    knob.draw(canvas);
                }
            }
        });
        match self.state {
            SelectState::Landing(ref carry) if workspace.is_preview_deferred() => {
                carry.draw(workspace, tab, canvas)
            }
            SelectState::Idle | SelectState::Landing(_) => {
                self.cursor = hover(canvas, tab, points.as_ref(), frame)
            }
            SelectState::Boxing { area, .. } => {
                let fill = theme::ACCENT.gamma_multiply(0.12);
                canvas.painter.rect(
                    canvas.screen_rect(area),
                    0,
                    fill,
                    (1.0, theme::ACCENT),
                    StrokeKind::Inside,
                );
            }
            SelectState::Moving(ref carry) => carry.draw(workspace, tab, canvas),
            SelectState::Resizing { to: Some(to), .. } => {
                self.snapped.draw_guides(canvas);
                if workspace.is_preview_deferred() {
                    displaced(canvas, displacement, |canvas| to.draw(canvas));
                }
                if let Some(bounds) = tab.selection_bounds() {
                    let shown = bounds.translated(displacement);
                    tag_below(canvas, workspace, shown, to.size(), " × ");
                }
            }
            SelectState::Rotating(ref rotate) => rotate.draw(canvas),
            SelectState::Reshaping { .. } => self.snapped.draw_guides(canvas),
            SelectState::Pressed | SelectState::Resizing { .. } => {}
        }
    }

    fn cursor(&self) -> CursorIcon {
        match &self.state {
            SelectState::Moving(_) => CursorIcon::Move,
            SelectState::Rotating(_) => CursorIcon::Grabbing,
            SelectState::Resizing { resize, .. } => resize.grip.cursor(),
            _ => self.cursor,
        }
    }
}

/// Shows what a press would take hold of, and gives the cursor that says so.
fn hover(
    canvas: &Canvas<'_>,
    tab: &Tab,
    points: Option<&Points>,
    frame: Option<Frame>,
) -> CursorIcon {
    let Some(Pointer { at, zoom, .. }) = canvas.hovering() else {
        return CursorIcon::Default;
    };
    let as_drawn = difference(at, tab.selection_displacement().unwrap_or_default());
    if points.is_some_and(|points| {
        points
            .point_at(as_drawn, zoom)
            .or(points.middle_at(as_drawn, zoom))
            .is_some()
    }) {
        return CursorIcon::Crosshair;
    }
    let knob = frame.and_then(|frame| Knob::of(tab, frame, zoom));
    if knob.is_some_and(|knob| knob.is_at(as_drawn, zoom)) {
        return CursorIcon::Grab;
    }
    if let Some(grip) = frame.and_then(|frame| frame.grip_at(as_drawn, zoom)) {
        return grip.cursor();
    }
    let under = objects_at(tab, at, zoom);
    if under.iter().any(|&key| tab.selection.contains(key)) {
        return CursorIcon::Move;
    }
    if let Some(object) = under.first().and_then(|&key| tab.level().object(key)) {
        draw_outline(
            canvas,
            tab,
            object,
            Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.7)),
        );
    }
    CursorIcon::Default
}
