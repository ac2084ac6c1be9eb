//! Runs: what a player held on each tick, and the `.run` text that stores it.

use std::num::{IntErrorKind, ParseIntError};
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use jumpline_level::files::Files;
use jumpline_level::{Error, text};
use jumpline_physics::Buttons;

use crate::{Aim, Input};

/// The inputs of a playthrough, tick by tick. It prints as the text of a `.run` file.
///
/// ```
/// # use jumpline_sim::Run;
/// let run = Run::parse(b"30 right\n20 right jump # over the gap\n45", "gap.run".as_ref())?;
/// assert_eq!(run.ticks(), 95);
/// assert_eq!(run.to_string(), "30 right\n20 right jump\n45\n");
/// # Ok::<(), jumpline_level::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    spans: Vec<Span>,
    ticks: u32,
}

/// One input held for some ticks: a line of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// How long it is held.
    pub ticks: u32,
    /// What is held.
    pub input: Input,
}

impl Run {
    /// The length of the longest run: a day of play.
    pub const MAX_TICKS: u32 = 24 * 60 * 60 * 60;

    /// Reads the contents of a `.run` file. `path` is for errors.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (text, _) = text::decode(bytes, path)?;
        let mut run = Self::default();
        // A lone CR ends a line too, or a comment would swallow the rest of such a file.
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (index, line) in lines.enumerate() {
            run.push_line(line)
                .map_err(|cause| Error::new(path, cause).at_line(index + 1))?;
        }
        Ok(run)
    }

    /// Reads a `.run` file.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::parse(&files.read(path)?, path)
    }

    /// Where the clear run of the level at `level` is kept.
    pub fn path_beside(level: &Path) -> PathBuf {
        level.with_extension("run")
    }

    /// As [`path_beside`](Self::path_beside), or the file that is there in another letter case.
    /// Where that is the run of another level, such as `A.run` of `A.tmx` beside `a.tmx`, it is not.
    pub fn find_beside(files: &dyn Files, level: &Path) -> PathBuf {
        let usual = Self::path_beside(level);
        let is_free = |run: &PathBuf| {
            let namesake = run.with_extension(level.extension().unwrap_or_default());
            !files.exists(&namesake) || files.identity(&namesake) == files.identity(level)
        };
        files.in_any_case(&usual).filter(is_free).unwrap_or(usual)
    }

    /// Holds `input` for `ticks` more ticks, as far as [`Run::MAX_TICKS`] allows.
    pub fn push(&mut self, input: Input, ticks: u32) {
        let ticks = ticks.min(Self::MAX_TICKS - self.ticks);
        self.ticks += ticks;
        match self.spans.last_mut() {
            Some(last) if last.input == input => last.ticks += ticks,
            _ if ticks > 0 => self.spans.push(Span { ticks, input }),
            _ => {}
        }
    }

    /// How many ticks the run lasts.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The lines of the run. No two in a row hold the same input.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The input of each tick in turn.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        let held = |span: &Span| iter::repeat_n(span.input, span.ticks as usize);
        self.spans.iter().flat_map(held)
    }

    fn push_line(&mut self, line: &str) -> Result<(), Fault> {
        let uncommented = line.split_once('#').map_or(line, |(before, _)| before);
        let mut words = uncommented.split_whitespace();
        let Some(count) = words.next() else {
            return Ok(());
        };
        let ticks = parse_count(count)?;
        if ticks > Self::MAX_TICKS - self.ticks {
            return Err(Fault::TooLong);
        }
        self.push(words.try_fold(Input::default(), add_word)?, ticks);
        Ok(())
    }
}

fn parse_count(word: &str) -> Result<u32, Fault> {
    word.parse().map_err(|error: ParseIntError| {
        if *error.kind() == IntErrorKind::PosOverflow {
            Fault::TooLong
        } else {
            Fault::Count(word.into())
        }
    })
}

fn add_word(mut input: Input, word: &str) -> Result<Input, Fault> {
    let is_named = |(name, _): &&(&str, _)| word.eq_ignore_ascii_case(name);
    if let Some(&(_, button)) = Buttons::NAMED.iter().find(is_named) {
        input.buttons |= button;
        return Ok(input);
    }
    match word.split_once('=') {
        Some((name, degrees)) if name.eq_ignore_ascii_case("aim") => match degrees.parse() {
            Ok(_) if input.aim.is_some() => Err(Fault::TwoAims),
            Ok(degrees) => Ok(input.aiming(Some(Aim::from_degrees(degrees)))),
            Err(_) => Err(Fault::Angle(degrees.into())),
        },
        _ => Err(Fault::Key(word.into())),
    }
}

/// What can be wrong with a line.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("a line starts with a whole number of ticks, as in `30 right`, not with `{0:.40}`")]
    Count(String),
    #[error("`{0:.40}` is not a key; use left, right, up, down, jump, dash or aim=DEGREES")]
    Key(String),
    #[error("aim takes a whole number of degrees, not `{0:.40}`")]
    Angle(String),
    #[error("a line can aim only one way")]
    TwoAims,
    #[error("the run is longer than the limit of {} ticks", Run::MAX_TICKS)]
    TooLong,
}

impl FromIterator<Input> for Run {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut run = Self::default();
        inputs.into_iter().for_each(|input| run.push(input, 1));
        run
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|Span { ticks, input }| {
            if *input == Input::default() {
                writeln!(f, "{ticks}")
            } else {
                writeln!(f, "{ticks} {input}")
            }
        })
    }
}
