//! Reads a formula word by word, and says where it goes wrong.

use super::{Flag, Operand, Reading};

const OWN_FLAG: &str = "$flag";
const KEYWORDS: [&str; 6] = ["and", "or", "not", "toggle", "true", "false"];
/// The longest formula, in bytes.
const MAX_LENGTH: usize = 4096;

/// What is wrong with a formula, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {character}, {cause}")]
pub struct Mistake {
    /// The place in the text, counted from 1.
    pub character: usize,
    /// What is wrong there.
    pub cause: String,
}

pub(super) struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// What `$flag` stands for.
    own_flag: Option<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, own_flag: Option<&'a str>) -> Self {
        Self {
            text,
            rest: text.trim_start(),
            own_flag,
        }
    }

    /// Refuses a text that is too long to be meant.
    pub fn within_limit(self) -> Result<Self, Mistake> {
        if self.text.len() > MAX_LENGTH {
            return Err(self.mistake(format!("it is over the limit of {MAX_LENGTH} bytes")));
        }
        Ok(self)
    }

    pub fn mistake(&self, cause: impl Into<String>) -> Mistake {
        let read = &self.text[..self.text.len() - self.rest.len()];
        Mistake {
            character: read.chars().count() + 1,
            cause: cause.into(),
        }
    }

    pub fn expected(&self, what: &str) -> Mistake {
        let found = match (self.word(), self.rest.chars().next()) {
            (_, None) => "the end".to_owned(),
            ("", Some(symbol)) => format!("`{symbol}`"),
            (word, _) => format!("`{word:.40}`"),
        };
        self.mistake(format!("expected {what}, but found {found}"))
    }

    /// The name or number that comes next, which is empty at a symbol.
    pub fn word(&self) -> &'a str {
        let end = self.rest.find(|letter| !is_letter(letter));
        &self.rest[..end.unwrap_or(self.rest.len())]
    }

    pub fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    pub fn take_symbol(&mut self, symbol: &str) -> bool {
        let is_next = self.rest.starts_with(symbol);
        self.skip(if is_next { symbol.len() } else { 0 });
        is_next
    }

    pub fn take_keyword(&mut self, keyword: &str) -> bool {
        let is_next = self.word().eq_ignore_ascii_case(keyword);
        self.skip(if is_next { keyword.len() } else { 0 });
        is_next
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn end(&self, otherwise: &str) -> Result<(), Mistake> {
        self.is_at_end()
            .then_some(())
            .ok_or_else(|| self.expected(otherwise))
    }

    /// Whether a line ended just before what comes next.
    pub fn is_on_new_line(&self) -> bool {
        let read = &self.text[..self.text.len() - self.rest.len()];
        read[read.trim_end().len()..].contains('\n')
    }

    /// `true` is 1 and `false` is 0.
    pub fn take_truth(&mut self) -> Option<u32> {
        (0..)
            .zip(["false", "true"])
            .find_map(|(value, word)| self.take_keyword(word).then_some(value))
    }

    pub fn operand(&mut self) -> Result<Operand, Mistake> {
        if let Some(truth) = self.take_truth() {
            return Ok(Operand::Number(truth));
        }
        let word = self.word();
        let operand = if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            let wrong = |_| self.expected(&format!("a whole number up to {}", u32::MAX));
            Operand::Number(word.parse().map_err(wrong)?)
        } else if let Some(reading) = reading(word) {
            Operand::Reading(reading)
        } else if is_name(word) || word.eq_ignore_ascii_case(OWN_FLAG) {
            return self.flag().map(Operand::Flag);
        } else {
            return Err(self.expected("a flag or a number"));
        };
        self.skip(word.len());
        Ok(operand)
    }

    pub fn flag(&mut self) -> Result<Flag, Mistake> {
        let word = self.word();
        let name = match self.own_flag {
            Some(own) if word.eq_ignore_ascii_case(OWN_FLAG) => own.trim(),
            None if word.eq_ignore_ascii_case(OWN_FLAG) => {
                return Err(self.mistake("`$flag` needs a `flag` property to stand for"));
            }
            _ => word,
        };
        if reading(name).is_some() {
            return Err(self.mistake(format!("`{name}` can be read, but not set")));
        } else if !is_name(name) {
            return Err(self.expected("a flag's name, of letters, digits and `_`"));
        }
        self.skip(word.len());
        Ok(Flag::new(name))
    }
}

pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_.$".contains(letter)
}

fn reading(word: &str) -> Option<Reading> {
    (Reading::ALL.into_iter()).find(|reading| reading.name().eq_ignore_ascii_case(word))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
        && word
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_')
        && !KEYWORDS
            .iter()
            .any(|keyword| keyword.eq_ignore_ascii_case(word))
}
