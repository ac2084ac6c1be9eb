//! One element of a world's `patterns`, which places maps by the numbers in their names.

use std::collections::BTreeSet;

use regex_lite::{Regex, RegexBuilder};

use super::entry::{Flaw, whole_number};
use super::json::Json;
use crate::document::limits::{MAX_COORDINATE, exceeded};

/// Tiled shows a map that `maps` and a pattern both name twice, and has no list of maps to leave
/// out. Its regular expressions can look ahead, though, so names are left out by putting them
/// between the first two of these, and the designer's own expression between the last two. Tiled
/// matches whole paths as well as names.
const EXCEPT: [&str; 3] = ["^(?!(?:.*/)?(?:", ")$).*?(?:", ")"];

/// The most memory that one compiled expression may take, which also bounds the time of a match.
const MAX_REGEX_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    regex: Regex,
    /// The names that it leaves out, escaped.
    exceptions: BTreeSet<String>,
    multiplier: [f64; 2],
    offset: [f64; 2],
    pub size: [f64; 2],
}

impl Pattern {
    pub fn read(json: &Json) -> Result<Self, Flaw> {
        let flaw = |key, cause: String| Flaw { key, cause };
        let written = json.get("regexp").and_then(Json::as_string);
        let written = written.ok_or_else(|| flaw("regexp", "a pattern has no `regexp`".into()))?;
        let unusable = |cause: &str| {
            let cause = format!("the regexp `{written:.200}` cannot be used: {cause}");
            flaw("regexp", cause)
        };
        let (exceptions, own) = split(&written).unwrap_or((BTreeSet::new(), &written));
        let regex = RegexBuilder::new(own).size_limit(MAX_REGEX_BYTES).build();
        let regex = regex.map_err(|error| unusable(&error.to_string()))?;
        if regex.captures_len() != 3 {
            return Err(unusable("it must capture two numbers, x and then y"));
        }
        let pair = |[x, y]: [&'static str; 2], default: [f64; 2]| {
            let x = whole_number(json, x)?.unwrap_or(default[0]);
            Ok([x, whole_number(json, y)?.unwrap_or(default[1])])
        };
        let multipliers = ["multiplierX", "multiplierY"];
        let multiplier = pair(multipliers, [1.0; 2])?;
        if let Some(axis) = multiplier.iter().position(|it| *it == 0.0) {
            let key = multipliers[axis];
            return Err(flaw(key, format!("`{key}` cannot be 0")));
        }
        let sides = ["mapWidth", "mapHeight"];
        let size = pair(sides, multiplier.map(f64::abs))?;
        if let Some(axis) = size.iter().position(|it| *it <= 0.0) {
            let key = sides[axis];
            return Err(flaw(key, format!("`{key}` must be more than 0")));
        }
        Ok(Self {
            regex,
            exceptions,
            multiplier,
            offset: pair(["offsetX", "offsetY"], [0.0; 2])?,
            size,
        })
    }

    /// Whether it takes the file of this name, in the world's folder.
    pub fn takes(&self, name: &str) -> bool {
        self.regex.is_match(name) && !self.exceptions.contains(&regex_lite::escape(name))
    }

    /// Its `regexp`, once that leaves out the file of this name too.
    pub fn regexp_without(&self, name: &str) -> String {
        let ([start, middle, end], name) = (EXCEPT, regex_lite::escape(name));
        let names = Vec::from_iter(self.exceptions.iter().chain([&name]).map(String::as_str));
        [start, &names.join("|"), middle, self.regex.as_str(), end].concat()
    }

    /// Where it puts a file that it takes.
    pub fn position(&self, name: &str) -> Result<[f64; 2], String> {
        let captures = self.regex.captures(name);
        let along = |axis: usize| {
            let text = captures.as_ref().and_then(|all| all.get(axis + 1));
            let text = text.map_or("", |it| it.as_str());
            let count = text.trim().parse::<i64>();
            let count = count.map_err(|_| format!("\"{text}\" is not a whole number"))?;
            let length = count as f64 * self.multiplier[axis] + self.offset[axis];
            match length.abs() > MAX_COORDINATE {
                true => Err(exceeded("its position", MAX_COORDINATE)),
                false => Ok(length),
            }
        };
        Ok([along(0)?, along(1)?])
    }
}

/// The exceptions and the designer's own expression, if `written` has any exceptions.
fn split(written: &str) -> Option<(BTreeSet<String>, &str)> {
    let inner = written.strip_prefix(EXCEPT[0])?.strip_suffix(EXCEPT[2])?;
    let (names, own) = inner.split_once(EXCEPT[1])?;
    // A name ends in a letter of its extension, so a bar after a backslash is part of one.
    let names = names.replace("\\|", "\0");
    let names = names.split('|').map(|name| name.replace('\0', "\\|"));
    Some((names.collect(), own))
}
