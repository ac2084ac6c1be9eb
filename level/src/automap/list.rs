//! `rules.txt`: where it is, what it lists, and changes to its lines.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::limits::MAX_FILES;
use crate::document::limits::exceeded;
use crate::document::reference;
use crate::files::{Files, folders_above, has_extension, normalize, resolve, tiled_project_in};
use crate::text::Encoding;
use crate::{Error, text};

/// The name of the list that applies to the maps in its folder.
pub const FILE_NAME: &str = "rules.txt";

/// A rule map, and where it is listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    /// Its file.
    pub path: PathBuf,
    /// The list that names it and the line there, counted from 0, unless it stands alone.
    pub line: Option<(PathBuf, usize)>,
    /// How many rules it has, if it can be used.
    pub rules: Option<usize>,
}

enum Line<'a> {
    Comment,
    /// What follows is only for maps whose file names fit this pattern.
    Filter(&'a str),
    File(&'a str),
}

impl<'a> Line<'a> {
    fn of(text: &'a str) -> Self {
        let text = text.trim();
        match text.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            Some(pattern) => Self::Filter(pattern),
            None if text.is_empty() || text.starts_with('#') || text.starts_with("//") => {
                Self::Comment
            }
            None => Self::File(text),
        }
    }
}

/// The text of a list of rule maps. A change leaves its other lines as they are.
#[derive(Clone, Debug)]
pub struct RuleList {
    path: PathBuf,
    lines: Vec<String>,
    encoding: Encoding,
    line_end: &'static str,
}

impl RuleList {
    /// An empty list for the file at `path`.
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            lines: Vec::new(),
            encoding: Encoding::Utf8,
            line_end: "\n",
        }
    }

    /// Whether the file at `path` is read as a list, and not as a rule map.
    pub fn is_list(path: &Path) -> bool {
        has_extension(path, "txt")
    }

    /// Reads the list at `path`.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let bytes = files.read(path)?;
        let (text, encoding) = text::decode(&bytes, path)?;
        Ok(Self {
            path: path.into(),
            lines: text.lines().map(String::from).collect(),
            encoding,
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
        })
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes of that file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let lines = self.lines.iter().flat_map(|line| [line, self.line_end]);
        self.encoding.encode(&String::from_iter(lines))
    }

    /// Lists a rule map last, for every map.
    pub fn push(&mut self, rule_map: &Path) {
        let mut lines = self.lines.iter().map(|line| Line::of(line));
        let filter = lines.rfind(|line| matches!(line, Line::Filter(_)));
        if !matches!(filter, None | Some(Line::Filter("*"))) {
            self.lines.push("[*]".into());
        }
        self.lines.push(self.line_for(rule_map));
    }

    /// Has a line, counted from 0, name another rule map.
    pub fn set(&mut self, line: usize, rule_map: &Path) {
        let text = self.line_for(rule_map);
        if let Some(line) = self.lines.get_mut(line) {
            *line = text;
        }
    }

    fn line_for(&self, rule_map: &Path) -> String {
        let name = reference(&self.path, rule_map);
        match Line::of(&name) {
            Line::File(_) => name,
            _ => format!("./{name}"),
        }
    }

    /// Removes a line, counted from 0.
    pub fn remove(&mut self, line: usize) {
        if line < self.lines.len() {
            self.lines.remove(line);
        }
    }

    /// Swaps two lines and gives true, unless a filter between them would make that change which
    /// maps they are for.
    pub fn swap(&mut self, a: usize, b: usize) -> bool {
        let is_filter = |line: &String| matches!(Line::of(line), Line::Filter(_));
        let between = self.lines.get(a.min(b)..=a.max(b));
        let is_free = between.is_some_and(|lines| !lines.iter().any(is_filter));
        if is_free {
            self.lines.swap(a, b);
        }
        is_free
    }
}

/// The list or rule map for `map`. The files that would make a difference are added to `seen`.
pub(super) fn find(
    files: &dyn Files,
    map: &Path,
    seen: &mut BTreeSet<PathBuf>,
) -> Result<Option<PathBuf>, Error> {
    let beside = normalize(&map.with_file_name(FILE_NAME));
    seen.insert(beside.clone());
    if files.exists(&beside) {
        return Ok(Some(beside));
    }
    let Some(project) = folders_above(map).find_map(|it| tiled_project_in(files, &it)) else {
        return Ok(None);
    };
    seen.insert(project.clone());
    let bytes = files.read(&project)?;
    let json: serde_json::Value = serde_json::from_str(&text::decode(&bytes, &project)?.0)
        .map_err(|cause| Error::new(&project, format!("this is not a Tiled project: {cause}")))?;
    let named = json["automappingRulesFile"].as_str();
    Ok((named.filter(|name| !name.is_empty())).map(|name| resolve(files, &project, name)))
}

/// The rule maps that `root` has for `map`, and what is wrong with the lists on the way.
pub(super) fn walk(
    files: &dyn Files,
    root: &Path,
    map: &Path,
    seen: &mut BTreeSet<PathBuf>,
) -> (Vec<Listed>, Vec<Error>) {
    let mut walk = Walk {
        files,
        map,
        seen,
        open: Vec::new(),
        count: 0,
        listed: Vec::new(),
        errors: Vec::new(),
    };
    if let Err(error) = walk.visit(root, None, true) {
        (walk.listed, walk.errors) = (Vec::new(), vec![error]);
    }
    (walk.listed, walk.errors)
}

struct Walk<'a> {
    files: &'a dyn Files,
    map: &'a Path,
    seen: &'a mut BTreeSet<PathBuf>,
    /// The lists that are being read, outermost first.
    open: Vec<PathBuf>,
    count: usize,
    listed: Vec<Listed>,
    errors: Vec<Error>,
}

impl Walk<'_> {
    /// Fails only past the limit.
    fn visit(
        &mut self,
        path: &Path,
        line: Option<(&Path, usize)>,
        applies: bool,
    ) -> Result<(), Error> {
        let fault = |cause: &str| match line {
            Some((list, index)) => {
                Error::new(list, format!("{}: {cause}", path.display())).at_line(index + 1)
            }
            None => Error::new(path, cause),
        };
        self.count += usize::from(line.is_some());
        if self.count > MAX_FILES {
            return Err(fault(&exceeded("the number of rule files", MAX_FILES)));
        }
        let (identity, is_list) = (self.files.identity(path), RuleList::is_list(path));
        if identity == self.files.identity(self.map) {
            (self.errors).push(fault("a map cannot be its own rule map"));
            return Ok(());
        }
        self.seen.insert(path.to_owned());
        if self.open.contains(&identity) {
            self.errors.push(fault("this list includes itself"));
        } else if !self.files.exists(path) {
            let error = self.files.read(path).err();
            (self.errors).extend(error.map(|error| fault(error.cause())));
        } else if is_list {
            self.open.push(identity);
            self.read(path, applies)?;
            self.open.pop();
        } else if applies {
            self.listed.push(Listed {
                path: path.to_owned(),
                line: line.map(|(list, index)| (list.to_owned(), index)),
                rules: None,
            });
        }
        Ok(())
    }

    fn read(&mut self, path: &Path, mut applies: bool) -> Result<(), Error> {
        let list = RuleList::load(self.files, path).map_err(|error| self.errors.push(error));
        let mut filter = None;
        for (index, line) in list.iter().flat_map(|list| &list.lines).enumerate() {
            match Line::of(line) {
                Line::Comment => {}
                Line::Filter(pattern) => filter = Some(pattern),
                Line::File(name) => {
                    applies = filter.take().map_or(applies, |it| fits(it, self.map));
                    let file = resolve(self.files, path, name);
                    self.visit(&file, Some((path, index)), applies)?;
                }
            }
        }
        Ok(())
    }
}

/// Whether the whole name of `map` fits a pattern with the wildcards `*`, `?` and `[a-z]`.
fn fits(pattern: &str, map: &Path) -> bool {
    let mut is_in_set = false;
    let parts = pattern.chars().map(|letter| {
        is_in_set = letter == '[' || is_in_set && letter != ']';
        match letter {
            '[' | ']' => letter.to_string(),
            _ if is_in_set => letter.to_string(),
            '*' => ".*".into(),
            '?' => ".".into(),
            _ => regex_lite::escape(&letter.to_string()),
        }
    });
    let regex = format!("^{}$", String::from_iter(parts).replace("[!", "[^"));
    let name = map.file_name().unwrap_or_default().to_string_lossy();
    // Tiled takes a pattern that makes no sense for no filter.
    Regex::new(&regex).map_or(true, |regex| regex.is_match(&name))
}
