//! Changes to the files of a level's rules. Each is one step, which dresses the level anew.

use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::automap::{FILE_NAME, Listed, RuleList, Rules, Scope};
use jumpline_level::document::Map;
use jumpline_level::edit::{Change, Edit, MapEdit, PlainFile};

use crate::workspace::Workspace;

/// The rules of one level, with what it takes to change them.
pub(super) struct RuleFiles {
    level: PathBuf,
    pub rules: Rules,
}

fn writing(list: &RuleList) -> Edit {
    Edit::replace(PlainFile::new(list.path(), &list.to_bytes()))
}

impl RuleFiles {
    pub fn of(workspace: &mut Workspace) -> Option<Self> {
        let level = workspace.level()?.path().to_owned();
        let rules = workspace.rules_for(&level);
        Some(Self { level, rules })
    }

    /// The list that a new rule goes in, which may not exist yet.
    fn list_path(&self) -> PathBuf {
        let list = self.rules.root().filter(|root| RuleList::is_list(root));
        list.map_or_else(|| self.level.with_file_name(FILE_NAME), Path::to_owned)
    }

    /// The folder for the rule map of a new rule.
    pub fn folder(&self) -> PathBuf {
        self.list_path().with_file_name("rules")
    }

    pub fn add(&self, workspace: &mut Workspace, rule_map: Map) -> Result<(), Error> {
        let (path, documents) = (self.list_path(), workspace.documents());
        let mut list = RuleList::new(&path);
        if documents.will_exist(&path) {
            list = RuleList::load(documents, &path)?;
        } else if let Some(lone) = self.rules.root().filter(|root| *root != path) {
            // A list beside the level takes the place of the project's rule map.
            list.push(lone);
        }
        list.push(rule_map.path());
        let edits = vec![Edit::create(rule_map), writing(&list)];
        self.commit(workspace, "Add Automapping Rule", None, edits)
    }

    /// Puts `rule_map`, which may have another name, in the place of `old`.
    pub fn change(
        &self,
        workspace: &mut Workspace,
        old: &Listed,
        rule_map: Map,
    ) -> Result<(), Error> {
        let edits = match &old.line {
            _ if old.path == rule_map.path() => vec![Edit::replace(rule_map)],
            Some((path, line)) => {
                let mut list = RuleList::load(workspace.documents(), path)?;
                list.set(*line, rule_map.path());
                vec![
                    Edit::new(&old.path, Change::Remove),
                    Edit::create(rule_map),
                    writing(&list),
                ]
            }
            None => return Err(Error::new(&old.path, "Tiled's project names this file")),
        };
        self.commit(workspace, "Change Automapping Rule", Some(old), edits)
    }

    /// Takes a rule map off its list. Its file goes too if `deletes`.
    pub fn remove(
        &self,
        workspace: &mut Workspace,
        old: &Listed,
        deletes: bool,
    ) -> Result<(), Error> {
        let Some((path, line)) = &old.line else {
            return Ok(());
        };
        let mut list = RuleList::load(workspace.documents(), path)?;
        list.remove(*line);
        let is_listed_once = self
            .rules
            .listed()
            .iter()
            .filter(|it| it.path == old.path)
            .count()
            == 1;
        let removal = (deletes && is_listed_once).then(|| Edit::new(&old.path, Change::Remove));
        let edits = [writing(&list)].into_iter().chain(removal).collect();
        self.commit(workspace, "Remove Automapping Rule", Some(old), edits)
    }

    pub fn swap(&self, workspace: &mut Workspace, a: &Listed, b: &Listed) -> Result<(), Error> {
        if let Some(((path, a), (other, b))) = a.line.as_ref().zip(b.line.as_ref()) {
            let mut list = RuleList::load(workspace.documents(), path)?;
            if path == other && list.swap(*a, *b) {
                return self.commit(
                    workspace,
                    "Reorder Automapping Rules",
                    None,
                    vec![writing(&list)],
                );
            }
        }
        let cause = "it cannot pass a rule map of another list, or one that is for other levels";
        Err(Error::new(&a.path, cause))
    }

    /// Makes `edits` to the files, in place of the rule map `old`.
    fn commit(
        &self,
        workspace: &mut Workspace,
        label: &str,
        old: Option<&Listed>,
        mut edits: Vec<Edit>,
    ) -> Result<(), Error> {
        let mut after = workspace.documents().clone();
        after.apply(&edits)?;
        if workspace.preferences.automap_while_drawing {
            let on_level = |rules, scope| Edit::new(&self.level, MapEdit::Automap { rules, scope });
            let old = old.map(|old| Rules::load(workspace.documents(), &old.path, &self.level));
            edits.extend(old.map(|rules| on_level(rules, Scope::Lift)));
            edits.push(on_level(Rules::find(&after, &self.level), Scope::Whole));
        }
        workspace.edit(label, edits);
        Ok(())
    }
}
