//! The parts that some things have, and a menu of the others. All of it comes from the property table.

mod target;

use egui::{Align, Layout, Response, RichText, Ui};
use jumpline_level::document::Value;
use jumpline_level::edit::Edit;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{
    BOUNCE, Definition, FLAG, HEAL, LAUNCH_Y, Owner, PROPERTIES, Part, REFILL, SPEED, SPRING_SPEED,
    Takes, Unit, WALK,
};

pub(crate) use super::thing::{Provenance, Source, Thing};

use super::inputs::{Changed, Shared};
use super::picker::{Offer, pick};
use super::property::{control, property_row};
use crate::theme::{self, Icon};
use crate::workspace::Workspace;

/// A property of a part.
type Row = (Part, &'static Definition);

/// The parts of the things that are being looked at.
pub(crate) struct Parts<'a> {
    pub(crate) level: &'a Level,
    pub(crate) things: &'a [Thing<'a>],
    pub(crate) owner: Owner,
    /// The properties that have a field elsewhere.
    pub(crate) elsewhere: &'a [&'static Definition],
}

/// The edits that give each of the things a value for a property, or take its own away.
type Setter<'a> = &'a dyn Fn(&Definition, Option<&Value>) -> Vec<Edit>;

impl Parts<'_> {
    /// Every property that they could have, part by part.
    fn possible(&self) -> Vec<Row> {
        let on_owner = PROPERTIES.iter().filter(|it| it.is_on(&[self.owner]));
        let mut rows = Vec::from_iter(on_owner.filter_map(|&it| Some((it.part?, it))));
        // `speed` belongs to whichever part reads it.
        let speed = [
            (Part::Motion, &WALK, &SPEED),
            (Part::Player, &BOUNCE, &SPRING_SPEED),
        ];
        let speed = speed.into_iter().find(|(_, reader, _)| self.has(reader));
        rows.extend(speed.map(|(part, _, speed)| (part, speed)));
        rows.retain(|(_, row)| self.elsewhere.iter().all(|other| other.name != row.name));
        rows.sort_by_key(|(part, _)| *part);
        rows
    }

    /// With no mark, a property of this name is some other engine's, and only a kind's counts.
    fn has(&self, definition: &Definition) -> bool {
        self.things
            .iter()
            .any(|thing| match self.level.has_mechanics() {
                true => thing.value(definition).is_some(),
                false => matches!(thing.inherited(definition), Some((Source::Kind(_), _))),
            })
    }

    fn is_shown(&self, definition: &Definition) -> bool {
        definition.part.is_none() || self.has(definition)
    }

    /// The properties that have a field here.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &'static Definition> {
        let rows = self.possible().into_iter();
        rows.map(|(_, it)| it).filter(|it| self.is_shown(it))
    }

    pub(crate) fn show(&self, ui: &mut Ui, workspace: &mut Workspace, set: Setter<'_>) {
        // A field that was added or typed in stays while it is empty.
        let id = ui.make_persistent_id("open parts");
        let mut open: Vec<&str> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let (shown, absent): (Vec<_>, Vec<_>) = (self.possible().into_iter())
            .partition(|(_, it)| self.is_shown(it) || open.contains(&it.name));
        let fresh: Option<&str> = ui.data_mut(|it| it.remove_temp(id.with("fresh"))).flatten();
        let mut added = None;
        for rows in shown.chunk_by(|a, b| a.0 == b.0) {
            let part = rows[0].0;
            let others = Vec::from_iter(absent.iter().copied().filter(|row| row.0 == part));
            added = added.or(heading(ui, part, &others));
            for &(_, definition) in rows {
                let is_open = open.contains(&definition.name);
                let (widget, is_unset) = self.row(ui, workspace, definition, is_open, set);
                if fresh == Some(definition.name) {
                    widget.request_focus();
                    widget.scroll_to_me(None);
                }
                if is_unset {
                    open.retain(|name| *name != definition.name);
                } else if widget.has_focus() && !is_open {
                    open.push(definition.name);
                }
                if let Some(advice) = advice(definition, workspace) {
                    super::note(ui, advice);
                }
            }
        }
        ui.add_space(2.0);
        let add = ui.button(format!("{}  Add a part", Icon::Plus.unicode()));
        let add = add.accessible_name("Add a part");
        if let Some(definition) = added.or(pick(&add, || offers(&absent))) {
            match first_value(definition, self.level) {
                Some(value) => {
                    let label = format!("Add {}", definition.name);
                    workspace.edit(&label, set(definition, Some(&value)));
                }
                None => {
                    open.push(definition.name);
                    ui.data_mut(|data| data.insert_temp(id.with("fresh"), Some(definition.name)));
                }
            }
        }
        ui.data_mut(|data| data.insert_temp(id, open));
    }

    /// Gives the row's control, and whether its button has removed the property.
    fn row(
        &self,
        ui: &mut Ui,
        workspace: &mut Workspace,
        definition: &Definition,
        is_open: bool,
        set: Setter<'_>,
    ) -> (Response, bool) {
        let shared = Shared::of(self.things.iter().map(|it| it.value(definition).cloned()));
        let mut provenance = Provenance::of(self.things, definition);
        provenance.is_own |= is_open && provenance.inherited.is_none();
        let own_flag = (self.things.first()).and_then(|it| it.value(&FLAG)?.as_str());
        let (mut naming, mut field) = (None, None);
        let changed = property_row(ui, definition, &provenance, |ui| {
            let changed = match (&definition.takes, workspace.tab()) {
                (Takes::Target, Some(tab)) => target::field(ui, tab, &shared).map(|(to, edit)| {
                    naming = edit;
                    Some(to)
                }),
                _ => control(
                    ui,
                    self.level,
                    workspace.world(),
                    definition,
                    &shared,
                    own_flag,
                ),
            };
            field = Some(changed.widget.id);
            changed
        });
        let Changed { widget, value } = changed;
        if let Some(value) = value {
            let is_set = value.as_ref().is_some_and(|it| it.as_str() != Some(""));
            let verb = if is_set { "Set" } else { "Remove" };
            let mut edits = set(definition, value.as_ref());
            edits.extend(naming);
            workspace.adjust(&widget, &format!("{verb} {}", definition.name), edits);
        }
        let is_unset = field != Some(widget.id);
        (widget, is_unset)
    }
}

/// A part's name, and a menu of its `others` properties. Gives the one that was chosen.
fn heading(ui: &mut Ui, part: Part, others: &[Row]) -> Option<&'static Definition> {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(part.label()).small().color(theme::ACCENT));
        let more = |ui: &mut Ui| {
            let add = super::icon_button(ui, Icon::Plus, &format!("Add to {}", part.label()));
            pick(&add, || offers(others))
        };
        let at_end = Layout::right_to_left(Align::Center);
        (!others.is_empty()).then(|| ui.with_layout(at_end, more).inner)
    });
    row.inner.flatten()
}

fn offers(rows: &[Row]) -> Vec<Offer<&'static Definition>> {
    let offer = |&(part, definition): &Row| Offer {
        value: definition,
        label: definition.label.into(),
        group: part.label(),
        help: format!(
            "{}\n\nIn a file it is {}.",
            definition.help, definition.name
        ),
    };
    rows.iter().map(offer).collect()
}

/// A value that does something at once. What must be typed or chosen has none.
fn first_value(definition: &Definition, level: &Level) -> Option<Value> {
    let tile = level.tile_size()[1];
    Some(match definition.takes {
        Takes::Bool => true.into(),
        Takes::Number(..) if *definition == LAUNCH_Y => (-24.0 * tile).into(),
        Takes::Number(Unit::Speed, _) => (5.0 * tile).into(),
        Takes::Number(Unit::Seconds, _) => 1.0.into(),
        Takes::Number(Unit::Degrees, _) => 0.0.into(),
        Takes::Number(Unit::Count, _) => Value::Int(1),
        Takes::Choice(words) | Takes::Choices(words) => (*words.first()?).into(),
        Takes::Kind => "shot".into(),
        _ => return None,
    })
}

/// Why a part would seem to do nothing under this level's tuning.
fn advice(definition: &Definition, workspace: &Workspace) -> Option<&'static str> {
    let tuning = &workspace.stage()?.settings().movement;
    if *definition == HEAL && tuning.health <= 1 {
        Some(
            "The player starts with 1 health, so there is none to give back. Raise Health in the Tuning panel.",
        )
    } else if *definition == REFILL && !tuning.dash && tuning.air_jumps == 0 {
        Some(
            "The player starts with no dash or air jump to give back. Place an Ability, or turn one on in the Tuning panel.",
        )
    } else {
        None
    }
}
