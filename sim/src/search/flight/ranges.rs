//! All the values that each variable could ever have, whatever is fired in whatever order.

use jumpline_level::formula::{Comparison, Condition, Operand, Operator, Reading};
use jumpline_level::game_file::Lasts;

use crate::View;
use crate::search::survey::Survey;
use crate::search::wiring::{Thing, Wiring};

#[derive(Clone)]
pub(super) struct Ranges<'a> {
    wiring: &'a Wiring<'a>,
    all: Vec<Range>,
}

#[derive(Clone, Copy)]
struct Range {
    least: u32,
    /// The most that it is set to, and all that can be added to that.
    base: u32,
    added: u32,
}

impl Range {
    const ANY: Self = Self {
        least: 0,
        base: u32::MAX,
        added: 0,
    };

    fn only(value: u32) -> Self {
        Self {
            least: value,
            base: value,
            added: 0,
        }
    }

    fn include(&mut self, value: u32) {
        (self.least, self.base) = (self.least.min(value), self.base.max(value));
    }

    fn most(self) -> u32 {
        self.base.saturating_add(self.added)
    }
}

impl<'a> Ranges<'a> {
    /// With nothing fired yet, but for what time or a death can do.
    pub fn from(survey: &'a Survey<'a>, view: &View<'_, '_>) -> Self {
        let wiring = &survey.wiring;
        let all = wiring.variables.iter().map(|it| match it.operand {
            Operand::Flag(_) | Operand::Reading(Reading::Coins) => {
                Range::only(view.value(&it.operand))
            }
            _ => Range::ANY,
        });
        let mut ranges = Self {
            wiring,
            all: all.collect(),
        };
        for table in
            (survey.stage.level().flag_tables().iter()).filter(|it| it.lasts != Lasts::Level)
        {
            ranges.change(Operand::Flag(table.flag.clone()), |it| {
                it.include(table.start)
            });
        }
        for flag in wiring
            .things
            .iter()
            .filter_map(|it| it.parts().flags.holds.as_ref())
        {
            // A crate may get to any plate.
            let is_held = survey.stage.has_crates().into();
            ranges.change(Operand::Flag(flag.clone()), |it| {
                [0, is_held].into_iter().for_each(|value| it.include(value))
            });
        }
        ranges
    }

    fn change(&mut self, operand: Operand, change: impl FnOnce(&mut Range)) {
        if let Some(index) = self.wiring.variable(&operand) {
            change(&mut self.all[index]);
        }
    }

    /// Takes in that `thing` can fire. Its coins count if it `has_coins` still.
    pub fn fire(&mut self, thing: &Thing<'_>, has_coins: bool) {
        let parts = thing.parts();
        for assignment in &parts.flags.set {
            self.change(
                Operand::Flag(assignment.flag.clone()),
                |range| match assignment.change {
                    None => [0, 1].into_iter().for_each(|value| range.include(value)),
                    Some((Operator::Subtract, _)) => range.least = 0,
                    Some((Operator::Set, Operand::Number(number))) => range.include(number),
                    Some((Operator::Add, Operand::Number(number))) if thing.is_single_use() => {
                        range.added = range.added.saturating_add(number);
                    }
                    Some((Operator::Add, _)) => range.added = u32::MAX,
                    Some(_) => *range = Range::ANY,
                },
            );
        }
        if let Some(flag) = &parts.flags.holds {
            self.change(Operand::Flag(flag.clone()), |range| range.include(1));
        }
        let coins = match thing.entity.stream() {
            Some(_) if parts.progress.coins > 0 => u32::MAX,
            _ => u32::from(parts.progress.coins) * u32::from(has_coins),
        };
        self.change(Operand::Reading(Reading::Coins), |it| {
            it.added = it.added.saturating_add(coins)
        });
    }

    /// The least and the most that `operand` can be.
    pub fn of(&self, operand: &Operand) -> [u32; 2] {
        let range = match (operand, self.wiring.variable(operand)) {
            (Operand::Number(number), _) => Range::only(*number),
            (_, Some(index)) => self.all[index],
            (_, None) => Range::ANY,
        };
        [range.least, range.most()]
    }

    /// Whether `condition` could ever be `truth`.
    pub fn allow(&self, condition: &Condition, truth: bool) -> bool {
        could_be(condition, truth, &|operand| self.of(operand))
    }
}

/// Whether `condition` is `truth` for some values in each operand's `range`.
pub(super) fn could_be(
    condition: &Condition,
    truth: bool,
    range: &impl Fn(&Operand) -> [u32; 2],
) -> bool {
    match condition {
        Condition::Not(inner) => could_be(inner, !truth, range),
        Condition::All(all) | Condition::Any(all) => {
            let mut each = all.iter().map(|it| could_be(it, truth, range));
            match matches!(condition, Condition::All(_)) == truth {
                true => each.all(|it| it),
                false => each.any(|it| it),
            }
        }
        Condition::Compare(left, comparison, right) => {
            let ([low, high], [other_low, other_high]) = (range(left), range(right));
            let (less, more) = (low < other_high, high > other_low);
            let equal = low <= other_high && other_low <= high;
            let (can_hold, can_fail) = match comparison {
                Comparison::Equal => (equal, less || more),
                Comparison::Unequal => (less || more, equal),
                Comparison::Less => (less, equal || more),
                Comparison::AtMost => (less || equal, more),
                Comparison::More => (more, less || equal),
                Comparison::AtLeast => (more || equal, less),
            };
            if truth { can_hold } else { can_fail }
        }
    }
}
