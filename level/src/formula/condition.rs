//! Conditions, such as `key > 0 and not (alarm or coins < 3)`.

use super::reader::Reader;
use super::{Mistake, Operand};

/// How deep brackets and `not` can be nested.
pub const MAX_NESTING: usize = 32;

/// Something that is true or false of the flags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// Two numbers, compared. A bare flag is compared with 0.
    Compare(Operand, Comparison, Operand),
    /// The opposite.
    Not(Box<Self>),
    /// Every one of these.
    All(Vec<Self>),
    /// At least one of these.
    Any(Vec<Self>),
}

/// How two numbers are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

/// A symbol comes before any that it starts with.
const COMPARISONS: [(&str, Comparison); 7] = [
    ("==", Comparison::Equal),
    ("=", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    ("<", Comparison::Less),
    (">=", Comparison::AtLeast),
    (">", Comparison::More),
];

impl Condition {
    /// Reads a condition. `own_flag` is what `$flag` stands for.
    pub fn parse(text: &str, own_flag: Option<&str>) -> Result<Self, Mistake> {
        let mut reader = Reader::new(text, own_flag).within_limit()?;
        let condition = any(&mut reader, 0)?;
        reader.end("`and`, `or` or the end")?;
        Ok(condition)
    }

    /// Whether it is true, given the `value` of each flag and reading.
    pub fn holds(&self, value: &impl Fn(&Operand) -> u32) -> bool {
        match self {
            Self::Compare(left, comparison, right) => {
                let order = left.value(value).cmp(&right.value(value));
                match comparison {
                    Comparison::Equal => order.is_eq(),
                    Comparison::Unequal => order.is_ne(),
                    Comparison::Less => order.is_lt(),
                    Comparison::AtMost => order.is_le(),
                    Comparison::More => order.is_gt(),
                    Comparison::AtLeast => order.is_ge(),
                }
            }
            Self::Not(condition) => !condition.holds(value),
            Self::All(conditions) => conditions.iter().all(|it| it.holds(value)),
            Self::Any(conditions) => conditions.iter().any(|it| it.holds(value)),
        }
    }

    /// Every number that it reads.
    pub fn operands(&self) -> Vec<&Operand> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Not(condition) => condition.operands(),
            Self::All(all) | Self::Any(all) => all.iter().flat_map(Self::operands).collect(),
        }
    }
}

type Parsed = Result<Condition, Mistake>;

fn any(reader: &mut Reader<'_>, depth: usize) -> Parsed {
    joined(reader, "or", Condition::Any, |reader| {
        joined(reader, "and", Condition::All, |reader| {
            single(reader, depth)
        })
    })
}

fn joined(
    reader: &mut Reader<'_>,
    keyword: &str,
    join: fn(Vec<Condition>) -> Condition,
    read: impl Fn(&mut Reader<'_>) -> Parsed,
) -> Parsed {
    let mut conditions = vec![read(reader)?];
    while reader.take_keyword(keyword) {
        conditions.push(read(reader)?);
    }
    Ok(match conditions.len() {
        1 => conditions.remove(0),
        _ => join(conditions),
    })
}

fn single(reader: &mut Reader<'_>, depth: usize) -> Parsed {
    if depth > MAX_NESTING {
        return Err(reader.mistake(format!("it is nested past the limit of {MAX_NESTING}")));
    } else if reader.take_keyword("not") {
        return Ok(Condition::Not(Box::new(single(reader, depth + 1)?)));
    } else if reader.take_symbol("(") {
        let inner = any(reader, depth + 1)?;
        let is_closed = reader.take_symbol(")");
        return is_closed
            .then_some(inner)
            .ok_or_else(|| reader.expected("`)`"));
    }
    let left = reader.operand()?;
    let mut comparisons = COMPARISONS.into_iter();
    Ok(
        match comparisons.find(|(symbol, _)| reader.take_symbol(symbol)) {
            Some((_, comparison)) => Condition::Compare(left, comparison, reader.operand()?),
            None => Condition::Compare(left, Comparison::More, Operand::Number(0)),
        },
    )
}
