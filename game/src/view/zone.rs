//! The things that hold the camera.

use jumpline_level::vocabulary::CAMERA;
use jumpline_physics::{Length, Rect, Vec2};

use crate::look::has;
use crate::{Sighting, Source, Stage, State};

/// A thing that the camera stays inside.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    source: Source,
    /// The stage that it was measured on.
    stage: Stage,
    drawn: Rect,
    offset: Vec2,
}

impl Zone {
    /// The zone that the player's middle is in: the smallest of several, and of equals the `last`.
    pub(super) fn around_player(stage: &Stage, state: &State, last: Option<&Self>) -> Option<Self> {
        let view = (state.view(stage)).filter(|_| stage.level().kinds().has_mechanics())?;
        let middle = state.platformer()?.controller().rect().center();
        let (spot, mut zones) = (Rect::new(middle, Vec2::from_px(0.01, 0.01)), Vec::new());
        view.things_in(spot, |thing| {
            if has(&thing.entity.parts.properties, &CAMERA)
                && thing.overlaps(spot)
                && view.is_there(&thing)
            {
                zones.push(Self::of(stage, &thing, last));
            }
        });
        zones.into_iter().min_by_key(|zone| {
            let [width, height] = zone.drawn.size().px();
            let is_new = last.is_none_or(|last| last.source != zone.source);
            ((width * height) as u64, is_new, zone.source)
        })
    }

    fn of(stage: &Stage, thing: &Sighting<'_>, last: Option<&Self>) -> Self {
        let source = thing.entity.source;
        let known = last.filter(|last| last.source == source && last.stage.is_same(stage));
        Self {
            source,
            stage: stage.clone(),
            drawn: known.map_or_else(|| whole(stage, source, thing.entity.bounds), |it| it.drawn),
            offset: thing.offset(),
        }
    }

    pub(super) fn source(&self) -> Source {
        self.source
    }

    pub(super) fn bounds(&self) -> Rect {
        self.drawn.translated(self.offset)
    }
}

/// The box around all the shapes of a thing, such as joined cells, given the box of one.
fn whole(stage: &Stage, source: Source, mut bounds: Rect) -> Rect {
    loop {
        let known = bounds;
        let reach = known.width().max(known.height()) + Length::PIXEL;
        stage.entities_in(known.expanded(reach), |entity| {
            if entity.source == source {
                bounds = bounds.union(entity.bounds);
            }
        });
        if bounds == known {
            return bounds;
        }
    }
}
