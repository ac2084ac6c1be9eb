//! Changes to the tuning, as `grant` and `tune` make them.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use jumpline_level::formula::{Mistake, Operator, TuningChange};
use jumpline_level::spelling;
use jumpline_physics::{Length, TICKS_PER_SECOND, Tuning};

use crate::tuning::{self, JUMP_HEIGHT, JUMP_TIME};

#[derive(Clone, Debug, Default)]
pub(crate) struct Retune {
    changes: Vec<(Setting, Operator, f64)>,
    /// The changes as a formula.
    pub text: Arc<str>,
    /// The first tuning that it was often applied to, and what came of that.
    known: OnceLock<Box<[Tuning; 2]>>,
}

impl PartialEq for Retune {
    fn eq(&self, other: &Self) -> bool {
        self.changes == other.changes
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    /// By its place in [`Tuning::KEYS`].
    Key(usize),
    JumpHeight,
    JumpTime,
}

/// Accepts the changes of a `grant`, which `last`, or of a `tune`.
///
/// # Errors
/// If one names no key, or a key that cannot change so, or is out of its range.
pub fn check_tuning(changes: &[TuningChange], last: bool) -> Result<(), Mistake> {
    Retune::of(changes, last).map(drop)
}

impl Retune {
    /// Only changes that are meant to `last` can be to the player's health.
    pub fn of(changes: &[TuningChange], last: bool) -> Result<Self, Mistake> {
        let read = |change: &TuningChange| {
            let setting = setting(change, last).map_err(|cause| Mistake {
                character: change.character,
                cause,
            })?;
            Ok((setting, change.operator, change.number))
        };
        Ok(Self {
            changes: changes.iter().map(read).collect::<Result<_, _>>()?,
            text: Vec::from_iter(changes.iter().map(ToString::to_string))
                .join("; ")
                .into(),
            known: OnceLock::new(),
        })
    }

    /// The grant that has this [text](Self::text), or one that does nothing.
    pub fn of_text(text: &str) -> Self {
        let grant = TuningChange::parse_list(text).and_then(|it| Self::of(&it, true));
        grant.unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// As [`apply`](Self::apply), for every tick of a contact. A jump's height or time takes a search to set.
    pub fn apply_often<'a>(&'a self, tuning: &mut Cow<'a, Tuning>) {
        if self.is_empty() {
            return;
        }
        let [before, after] = &**self.known.get_or_init(|| {
            let mut after = Tuning::clone(tuning);
            self.apply(&mut after);
            Box::new([Tuning::clone(tuning), after])
        });
        if **tuning == *before {
            *tuning = Cow::Borrowed(after);
        } else {
            self.apply(tuning.to_mut());
        }
    }

    pub fn apply(&self, tuning: &mut Tuning) {
        for &(setting, operator, number) in &self.changes {
            let change = |old| operator.apply(old, number);
            match setting {
                Setting::Key(index) => tuning.change(index, change),
                Setting::JumpHeight if tuning.gravity > Length::ZERO => {
                    let height = change(tuning.jump_height().px()).clamp(0.0, JUMP_HEIGHT.max);
                    tuning.set_jump_height(Length::from_px(height));
                }
                Setting::JumpHeight => {}
                Setting::JumpTime => {
                    let second = f64::from(TICKS_PER_SECOND);
                    let time = change(f64::from(tuning.jump_time()) / second);
                    let ticks = (time.clamp(JUMP_TIME.min, JUMP_TIME.max) * second).round();
                    tuning.set_jump(tuning.jump_height(), ticks as u32);
                }
            }
        }
    }

    /// Whether it makes the player swim.
    pub fn is_water(&self) -> bool {
        let is_swim =
            |setting| matches!(setting, Setting::Key(index) if Tuning::KEYS[index].name == "swim");
        (self.changes.iter()).any(|&(setting, _, number)| number > 0.0 && is_swim(setting))
    }
}

fn setting(change: &TuningChange, lasts: bool) -> Result<Setting, String> {
    let Some(key) = tuning::key(&change.key) else {
        let advice = spelling::suggestion(&change.key, tuning::keys().map(|key| key.name));
        let advice = advice
            .map(|advice| format!("; {advice}"))
            .unwrap_or_default();
        return Err(format!("`{:.40}` is not a tuning key{advice}", change.key));
    };
    if change.operator == Operator::Set {
        key.parse(&change.number.to_string())
            .map_err(|error| error.to_string())?;
    }
    let index = Tuning::KEYS.iter().position(|other| other.name == key.name);
    match (key.name, index) {
        ("player_width" | "player_height", _) => Err("the player's size cannot change".to_owned()),
        ("health", _) if !lasts => Err("`health` can be granted, but not tuned".to_owned()),
        (_, Some(index)) => Ok(Setting::Key(index)),
        (name, None) if name == JUMP_HEIGHT.name => Ok(Setting::JumpHeight),
        (name, None) if name == JUMP_TIME.name => Ok(Setting::JumpTime),
        (name, None) => Err(format!("`{name}` cannot change during play")),
    }
}
