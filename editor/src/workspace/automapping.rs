//! The automapping rules of the open levels, which follow whatever paints a cell.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jumpline_level::automap::{Rules, Scope, is_rule_map};
use jumpline_level::edit::{Change, Document, Documents, Edit, History, MapEdit};

use super::{Tab, Workspace};

/// Of a world's rooms, only this many keep their rules: more than one stroke reaches.
const MOST_KEPT: usize = 9;

/// The rules for one map.
pub(super) struct KnownRules {
    map: PathBuf,
    rules: Rules,
    /// Those of their files that were open when they were read.
    open: Vec<Document>,
}

fn open_files<'a>(rules: &Rules, documents: &'a Documents) -> impl Iterator<Item = &'a Document> {
    (documents.iter()).filter(|document| rules.files().contains(document.path()))
}

impl KnownRules {
    fn is_current(&self, documents: &Documents) -> bool {
        let mut known = self.open.iter();
        open_files(&self.rules, documents).all(|now| known.next().is_some_and(|it| it.is_same(now)))
            && known.next().is_none()
    }
}

impl Tab {
    /// The rules of the level or the current room, as of the start of the frame.
    pub(crate) fn rules(&self) -> Option<&Rules> {
        let known = self.rules.iter().find(|it| it.map == self.level().path());
        known.map(|known| &known.rules)
    }

    pub(super) fn has_rule_file(&self, path: &Path) -> bool {
        self.rules.iter().any(|it| it.rules.files().contains(path))
    }
}

impl Workspace {
    /// The rules for a map of the tab in front, as their files are edited.
    pub(crate) fn rules_for(&mut self, map: &Path) -> Rules {
        let documents = self.documents.clone();
        let Some(tab) = self.tab_mut() else {
            return Rules::default();
        };
        if let Some(known) = tab
            .rules
            .iter()
            .find(|it| it.map == map && it.is_current(&documents))
        {
            return known.rules.clone();
        }
        let rules = read_rules(&documents, map);
        tab.rules.retain(|known| known.map != map);
        tab.rules.truncate(MOST_KEPT - 1);
        tab.rules.insert(
            0,
            KnownRules {
                map: map.to_owned(),
                open: open_files(&rules, &documents).cloned().collect(),
                rules: rules.clone(),
            },
        );
        rules
    }

    /// The rules that have been read for the open levels.
    pub(crate) fn known_rules(&self) -> impl Iterator<Item = &Rules> {
        let known = self.tabs.iter().flat_map(|tab| &tab.rules);
        known.map(|known| &known.rules)
    }

    /// Has the rules that come from any of these files read again.
    pub(crate) fn forget_rules_of(&mut self, changed: &[PathBuf]) {
        let is_stale = |rules: &Rules| changed.iter().any(|path| rules.files().contains(path));
        for tab in &mut self.tabs {
            tab.rules.retain(|known| !is_stale(&known.rules));
        }
    }

    /// The edits by which rules catch up with what `edits` are about to paint.
    pub(super) fn dressing_for(&mut self, edits: &[Edit], replaces_gesture: bool) -> Vec<Edit> {
        if !self.preferences.automap_while_drawing {
            return Vec::new();
        }
        let dress = |path| {
            let rules = self.rules_for(path);
            let gesture = self.tab().map(Tab::history).filter(|_| replaces_gesture);
            dressing(path, rules, &self.documents, gesture)
        };
        painted_maps(edits).into_iter().filter_map(dress).collect()
    }
}

/// [`Workspace::dressing_for`] for a preview on another thread, which reads the rules afresh.
pub(super) fn dressing_afresh(
    edits: &[Edit],
    documents: &Documents,
    history: &History,
) -> Vec<Edit> {
    let dress = |path| dressing(path, read_rules(documents, path), documents, Some(history));
    painted_maps(edits).into_iter().filter_map(dress).collect()
}

/// A rule map has no rules of its own.
fn read_rules(documents: &Documents, map: &Path) -> Rules {
    match documents.map(map).is_some_and(is_rule_map) {
        true => Rules::default(),
        false => Rules::find(documents, map),
    }
}

fn painted_maps(edits: &[Edit]) -> BTreeSet<&Path> {
    let paints = |edit: &&Edit| {
        matches!(
            edit.change,
            Change::Map(MapEdit::SetTiles { .. } | MapEdit::FillTiles { .. })
        )
    };
    edits.iter().filter(paints).map(|it| &*it.file).collect()
}

/// Counts from the map as it is, or as it was before the gesture that is being `replaced`.
fn dressing(
    path: &Path,
    rules: Rules,
    documents: &Documents,
    replaced: Option<&History>,
) -> Option<Edit> {
    let before = match replaced.and_then(|history| history.before_gesture(path)) {
        Some(Document::Map(map)) => map,
        _ => documents.map(path)?,
    };
    let scope = Scope::Since(before.clone());
    (!rules.is_empty()).then(|| Edit::new(path, MapEdit::Automap { rules, scope }))
}

/// Adds `dressing` to the open gesture. If that is refused, the gesture stands without it, and this
/// gives the warning.
pub(super) fn dress(
    history: &mut History,
    documents: &mut Documents,
    label: &str,
    dressing: &[Edit],
) -> Option<String> {
    if dressing.is_empty() {
        return None;
    }
    let refusal = history.extend(documents, label, dressing).err()?;
    Some(format!("The automapping rules were not applied. {refusal}"))
}
