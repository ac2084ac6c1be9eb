//! Lists of changes: to flags, as in `a = 1; toggle b`, and to tuning, as in `gravity *= 0.3`.

use super::reader::Reader;
use super::{Flag, Mistake, Operand};

/// How a change combines the old value with its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Operator {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
}

const OPERATORS: [(&str, Operator); 5] = [
    ("=", Operator::Set),
    ("+=", Operator::Add),
    ("-=", Operator::Subtract),
    ("*=", Operator::Multiply),
    ("/=", Operator::Divide),
];

/// One change to a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The flag that changes.
    pub flag: Flag,
    /// Setting, adding or subtracting a number. With none, the flag is toggled.
    pub change: Option<(Operator, Operand)>,
}

impl Assignment {
    /// Reads a list of them. `own_flag` is what `$flag` stands for.
    pub fn parse_list(text: &str, own_flag: Option<&str>) -> Result<Vec<Self>, Mistake> {
        list(Reader::new(text, own_flag), |reader| {
            let is_toggle = reader.take_keyword("toggle");
            let flag = reader.flag()?;
            let change = if is_toggle {
                None
            } else {
                Some((operator(reader, &OPERATORS[..3])?, reader.operand()?))
            };
            Ok(Self { flag, change })
        })
    }

    /// The flag's new value, given the `value` of each flag and reading. It is never below 0.
    pub fn result(&self, old: u32, value: &impl Fn(&Operand) -> u32) -> u32 {
        match &self.change {
            None => u32::from(old == 0),
            Some((Operator::Add, operand)) => old.saturating_add(operand.value(value)),
            Some((Operator::Subtract, operand)) => old.saturating_sub(operand.value(value)),
            Some((_, operand)) => operand.value(value),
        }
    }
}

/// One change to a tuning key.
#[derive(Clone, Debug, PartialEq)]
pub struct TuningChange {
    /// The key, as it was written. Whether there is such a key is the simulation's to say.
    pub key: String,
    /// Where the key is in the text, counted from 1.
    pub character: usize,
    /// What is done with `number`.
    pub operator: Operator,
    /// In the key's unit. `true` is 1 and `false` is 0.
    pub number: f64,
}

impl TuningChange {
    /// Reads a list of them.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, Mistake> {
        list(Reader::new(text, None), |reader| {
            let (key, character) = (reader.word(), reader.mistake("").character);
            if key.is_empty() {
                return Err(reader.expected("a tuning key"));
            }
            reader.skip(key.len());
            let operator = operator(reader, &OPERATORS)?;
            let sign = if reader.take_symbol("-") { -1.0 } else { 1.0 };
            let number = match reader.take_truth() {
                Some(truth) => f64::from(truth),
                None => number(reader, operator)?,
            };
            Ok(Self {
                key: key.to_owned(),
                character,
                operator,
                number: sign * number,
            })
        })
    }
}

impl std::fmt::Display for TuningChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let symbols = OPERATORS.iter().filter(|(_, it)| *it == self.operator);
        let symbol = String::from_iter(symbols.map(|(symbol, _)| *symbol));
        write!(f, "{} {symbol} {}", self.key, self.number)
    }
}

impl Operator {
    /// `old` changed by `number`.
    pub fn apply(self, old: f64, number: f64) -> f64 {
        match self {
            Self::Set => number,
            Self::Add => old + number,
            Self::Subtract => old - number,
            Self::Multiply => old * number,
            Self::Divide => old / number,
        }
    }
}

fn number(reader: &mut Reader<'_>, operator: Operator) -> Result<f64, Mistake> {
    let word = reader.word();
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    match number.ok_or_else(|| reader.expected("a number, `true` or `false`"))? {
        0.0 if operator == Operator::Divide => Err(reader.mistake("it divides by 0")),
        number => {
            reader.skip(word.len());
            Ok(number)
        }
    }
}

fn operator(reader: &mut Reader<'_>, allowed: &[(&str, Operator)]) -> Result<Operator, Mistake> {
    match allowed
        .iter()
        .find(|(symbol, _)| reader.take_symbol(symbol))
    {
        Some(&(_, operator)) => Ok(operator),
        None => {
            let symbols = Vec::from_iter(allowed.iter().map(|(symbol, _)| *symbol));
            Err(reader.expected(&format!("`{}`", symbols.join("` or `"))))
        }
    }
}

/// Changes are kept apart by `;` or by the end of a line.
fn list<T>(
    reader: Reader<'_>,
    read: impl Fn(&mut Reader<'_>) -> Result<T, Mistake>,
) -> Result<Vec<T>, Mistake> {
    let (mut reader, mut changes) = (reader.within_limit()?, Vec::new());
    while !reader.is_at_end() {
        changes.push(read(&mut reader)?);
        if !reader.take_symbol(";") && !reader.is_on_new_line() {
            reader.end("`;` or the end")?;
        }
    }
    Ok(changes)
}
