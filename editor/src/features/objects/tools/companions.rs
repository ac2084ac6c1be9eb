//! What a newly placed thing needs if it is to work at once.

use jumpline_game::tuning::{self, Origin};
use jumpline_level::document::{Property, Value};
use jumpline_level::edit::{MapEdit, Owner};
use jumpline_level::level::Bounds;
use jumpline_level::vocabulary::{HEAL, TO};
use jumpline_physics::Rect;

use crate::classes::Class;
use crate::object_edits::NewObject;
use crate::workspace::Workspace;

/// How many tiles from a door its other end is put, best first.
const DISTANCES: [f64; 8] = [4.0, -4.0, 3.0, -3.0, 2.0, -2.0, 1.0, -1.0];
/// The health that the first heart gives a level.
const FIRST_HEALTH: i64 = 3;

/// Worked out from the level as it is before the placing.
#[derive(Default)]
pub(super) struct Companions {
    pair: Option<Pair>,
    raises_health: bool,
}

/// Two doors that lead to each other.
struct Pair {
    names: [String; 2],
    /// Where the second is until it is dragged.
    other_end: Bounds,
}

impl Companions {
    pub(super) fn of(class: &Class, first: Bounds, workspace: &Workspace) -> Self {
        let heals = (class.kind.as_ref()).is_some_and(|kind| HEAL.number(&kind.parts) > Some(0.0));
        let is_health_unchosen = (workspace.stage().zip(tuning::key("health")))
            .is_some_and(|(stage, key)| stage.settings().origin(key) == Origin::Preset);
        Self {
            pair: (class.is_pair().then(|| Pair::new(class, first, workspace))).flatten(),
            raises_health: heals && is_health_unchosen,
        }
    }

    /// The boxes of a pair, whose second end may have been dragged somewhere.
    pub(super) fn ends(&self, first: Bounds, dragged: Option<Bounds>) -> Option<Vec<Bounds>> {
        let pair = self.pair.as_ref()?;
        Some(vec![first, dragged.unwrap_or(pair.other_end)])
    }

    /// Names the ends of a pair, and leads each to the other.
    pub(super) fn link(&self, objects: &mut [NewObject]) {
        let Some(Pair { names, .. }) = &self.pair else {
            return;
        };
        for ((object, name), other) in objects.iter_mut().zip(names).zip(names.iter().rev()) {
            object.fields.name = Some(name.clone());
            object.properties.push(TO.with(format!("#{other}")));
        }
    }

    /// With the usual health of 1, every hit kills, and a heart would have nothing to give back.
    pub(super) fn edit(&self) -> Option<MapEdit> {
        self.raises_health.then(|| MapEdit::SetProperty {
            owner: Owner::Map,
            property: Property::new("health", Value::Int(FIRST_HEALTH)),
        })
    }

    pub(super) fn notice(&self) -> Option<String> {
        self.raises_health.then(|| {
            format!(
                "The player now has {FIRST_HEALTH} health in this level, so that there is some to \
                 give back. Change it in the Tuning panel."
            )
        })
    }
}

impl Pair {
    fn new(class: &Class, first: Bounds, workspace: &Workspace) -> Option<Self> {
        let level = workspace.level()?;
        let is_free = |name: &String| {
            level
                .objects()
                .all(|it| !it.name.eq_ignore_ascii_case(name))
        };
        let mut names =
            (1..).map(|number| ["a", "b"].map(|end| format!("{}_{number}{end}", class.name)));
        let is_solid = |area: Bounds| {
            let rect = Rect::from_px(area.min[0], area.min[1], area.width(), area.height());
            (workspace.stage()).is_some_and(|stage| stage.world().blocks(rect, 0))
        };
        let places = DISTANCES.map(|tiles| first.translated([tiles * level.tile_size()[0], 0.0]));
        let rank = |place: &Bounds| {
            let has_floor = is_solid(place.translated([0.0, 1.0]));
            (
                is_solid(*place),
                !level.bounds().contains(place.center()),
                !has_floor,
            )
        };
        Some(Self {
            names: names.find(|names| names.iter().all(is_free))?,
            other_end: places.into_iter().min_by_key(rank)?,
        })
    }
}
