//! Tiled's automapping: rules that look for a pattern of tiles, and put a result in its place.
//!
//! [`Rules`] are read from a `rules.txt` and the rule maps that it lists, and are applied by
//! [`MapEdit::Automap`](crate::edit::MapEdit::Automap). Where Tiled throws dice, a choice here is a
//! function of the rule and the cell, so applying rules again changes nothing by chance.

mod board;
mod compile;
mod layers;
pub mod limits;
mod list;
mod options;
mod region;
mod rule;
mod run;
mod scan;
mod source;
mod stroke;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use layers::is_rule_map;
pub use list::{FILE_NAME, Listed, RuleList};
pub use options::{DISABLED, IGNORED_FLIPS, OVERFLOW_BORDER, PROBABILITY};
pub(crate) use rule::Target;
pub(crate) use run::{Halt, Outcome, Placement};
pub(crate) use source::cells_of;

use crate::document::Map;
use crate::files::{Files, normalize};
use crate::{Error, Problem};
use rule::Program;

/// A tile of Tiled's [own tileset for rules](crate::files::AUTOMAP_TILES), by its id there, or any
/// other tile with the same `MatchType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// Turns round what the other layers ask of its cell.
    Negate = 0,
    /// Asks nothing, and joins the parts of a rule.
    Ignore = 1,
    /// Matches any tile.
    NonEmpty = 2,
    /// Matches an empty cell, or as a result, empties one.
    Empty = 3,
    /// Matches whatever the rule does not name.
    Other = 4,
}

/// The rules for one map, ready to apply. Clones share them.
#[derive(Clone, Default)]
pub struct Rules(Arc<RulesData>);

#[derive(Default)]
struct RulesData {
    root: Option<PathBuf>,
    listed: Vec<Listed>,
    files: BTreeSet<PathBuf>,
    problems: Vec<Problem>,
    program: Program,
}

/// What [`Rules`] are to do to a map.
#[derive(Clone, Debug)]
pub enum Scope {
    /// Apply everywhere, as Tiled's AutoMap does.
    Whole,
    /// Catch up with the cells that were painted since this version of the map. What matches no
    /// longer has its result taken away.
    Since(Map),
    /// Take away the result of every match.
    Lift,
}

impl Rules {
    /// The rules of the `rules.txt` beside `map`, or else of its Tiled project, or else none.
    pub fn find(files: &dyn Files, map: &Path) -> Self {
        let mut data = RulesData::default();
        match list::find(files, map, &mut data.files) {
            Ok(root) => data.root = root,
            Err(error) => data.problems.push(error.into()),
        }
        data.read(files, map)
    }

    /// The rules that `root`, a list or a rule map, has for `map`. A file that cannot be used is
    /// one of the [problems](Self::problems), and the others still count.
    pub fn load(files: &dyn Files, root: &Path, map: &Path) -> Self {
        let data = RulesData {
            root: Some(normalize(root)),
            ..RulesData::default()
        };
        data.read(files, map)
    }

    /// The list or the rule map that they were read from.
    pub fn root(&self) -> Option<&Path> {
        self.0.root.as_deref()
    }

    /// The rule maps, in the order in which they apply.
    pub fn listed(&self) -> &[Listed] {
        &self.0.listed
    }

    /// Every file that was read or looked for.
    pub fn files(&self) -> &BTreeSet<PathBuf> {
        &self.0.files
    }

    /// An error for each file that was left out, and a warning for each thing that was ignored.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// Whether there is no rule to apply.
    pub fn is_empty(&self) -> bool {
        self.0.program.passes.is_empty()
    }

    /// What applying them to `map` comes to.
    pub(crate) fn run(
        &self,
        files: &dyn Files,
        map: &Map,
        scope: &Scope,
    ) -> Result<Outcome<'_>, Halt<'_>> {
        let mut run = run::Run::new(&self.0.program, files, map);
        match scope {
            Scope::Whole => run.apply_everywhere(map)?,
            Scope::Since(before) => run.follow_stroke(before)?,
            Scope::Lift => run.lift_everywhere(map)?,
        }
        Ok(run.finish())
    }
}

impl RulesData {
    fn read(mut self, files: &dyn Files, map: &Path) -> Rules {
        let (mut listed, errors) = match &self.root {
            Some(root) => list::walk(files, root, map, &mut self.files),
            None => Default::default(),
        };
        self.problems.extend(errors.into_iter().map(Problem::from));
        let mut compiler = compile::Compiler::new(files);
        for entry in &mut listed {
            match compiler.add(&entry.path) {
                Ok(count) => entry.rules = Some(count),
                Err(error) => self.problems.push(error.into()),
            }
        }
        let warning = |error: &Error| Problem::warning(error.to_string());
        self.problems.extend(compiler.warnings.iter().map(warning));
        self.files.extend(compiler.tileset_files.keys().cloned());
        (self.listed, self.program) = (listed, compiler.program);
        Rules(Arc::new(self))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({:?})", self.root())
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Since(a), Self::Since(b)) => a.is_same(b),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
