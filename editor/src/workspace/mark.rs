//! Adds the mark `jumpline = 2` to the step that first uses a word for mechanics.

use std::collections::BTreeSet;
use std::path::PathBuf;

use jumpline_level::document::Value;
use jumpline_level::edit::{Change, Edit, MapEdit, Owner};
use jumpline_level::game_file::GameEdit;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{FORMAT, JUMPLINE};

use super::{TabId, Workspace, new_words};

#[derive(Default)]
pub(super) struct Marking {
    /// What the open gesture has used.
    wanted: Option<FirstUse>,
    question: Option<MarkQuestion>,
    /// The words that the designer has chosen to use with no mark, by the file that would have it.
    declined: BTreeSet<(PathBuf, String)>,
}

struct FirstUse {
    word: String,
    affected: Vec<String>,
    is_needed: bool,
}

/// Whether to add a mark that changes what other things mean.
pub(crate) struct MarkQuestion {
    /// A sentence for each level whose meaning would change.
    pub(crate) affected: Vec<String>,
    /// The word that the last step has used, unless the mark itself was asked for.
    pub(crate) word: Option<String>,
    /// Whether that step can stand without the mark.
    pub(crate) can_decline: bool,
    tab: TabId,
    position: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkAnswer {
    Add,
    /// Keep the edit, whose word then means nothing to Jumpline.
    Decline,
    /// Take the edit back.
    Cancel,
}

/// The game has the mark for all its levels. A level with no game has its own.
fn mark(level: &Level) -> Edit {
    let of_map = MapEdit::SetProperty {
        owner: Owner::Map,
        property: JUMPLINE.with(Value::Int(FORMAT.into())),
    };
    match level.game() {
        Some(game) => Edit::new(game.path(), GameEdit::SetMark { on: true }),
        None => Edit::new(level.path(), of_map),
    }
}

/// Whether `game.toml` would refuse one of the `edits` for want of the mark, as it does a rule that gives a kind.
fn is_needed(edits: &[Edit], level: &Level) -> bool {
    let gives_a_kind = |edit: &Edit| match &edit.change {
        Change::Game(GameEdit::AddRule { rule, .. } | GameEdit::SetRule { rule, .. }) => {
            rule.kind.is_some()
        }
        _ => false,
    };
    level.game().is_some_and(|game| game.format() < FORMAT) && edits.iter().any(gives_a_kind)
}

fn consequence(level: &Level) -> Option<String> {
    let words = Vec::from_iter(new_words::in_level(level)).join(", ");
    let name = level.path().file_name()?.display();
    (!words.is_empty() && !level.has_mechanics()).then(|| format!("{name} uses {words}."))
}

impl Workspace {
    /// `edits`, with the mark if they need it and it changes nothing else. If it does, the designer
    /// is asked when the gesture ends.
    pub(super) fn with_mark(&mut self, mut edits: Vec<Edit>, replaces_gesture: bool) -> Vec<Edit> {
        let earlier = self.marking.wanted.take();
        let Some(level) = self.level().cloned() else {
            return edits;
        };
        let is_needed = is_needed(&edits, &level);
        if level.has_mechanics() && earlier.is_none() && !is_needed {
            return edits;
        }
        let mark = mark(&level);
        let is_declined =
            |word: &String| (self.marking.declined).contains(&(mark.file.clone(), word.clone()));
        let mut words = edits.iter().flat_map(|it| new_words::in_edit(it, &level));
        self.marking.wanted = match words.find(|word| is_needed || !is_declined(word)) {
            Some(word) => earlier.or_else(|| {
                let affected = consequence(&level).into_iter();
                let affected = affected.chain(self.affected_beside(&level)).collect();
                Some(FirstUse {
                    word,
                    affected,
                    is_needed,
                })
            }),
            None => earlier.filter(|_| !replaces_gesture),
        };
        match &self.marking.wanted {
            Some(wanted) if wanted.is_needed => edits.insert(0, mark),
            Some(wanted) if wanted.affected.is_empty() => edits.push(mark),
            _ => {}
        }
        edits
    }

    /// What the mark would change in the other levels of `level`'s game, as they are edited.
    fn affected_beside(&self, level: &Level) -> Vec<String> {
        let others = self.levels_beside(level);
        others.filter_map(|other| consequence(&other)).collect()
    }

    /// The gesture has ended, and has left a step or has not.
    pub(super) fn settle_mark(&mut self, has_step: bool) {
        let wanted = self.marking.wanted.take();
        if let Some(wanted) = wanted.filter(|it| has_step && !it.affected.is_empty()) {
            self.ask_about_mark(wanted.affected, Some(wanted.word), !wanted.is_needed);
        }
    }

    fn ask_about_mark(&mut self, affected: Vec<String>, word: Option<String>, can_decline: bool) {
        self.marking.question = self.tab().map(|tab| MarkQuestion {
            affected,
            word,
            can_decline,
            tab: tab.id(),
            position: tab.history().position(),
        });
        self.ctx.request_repaint();
    }

    /// Gives the current level's words their meaning, asking first if other levels would change.
    pub(crate) fn add_mark(&mut self) {
        let Some(level) = self.level() else { return };
        match self.affected_beside(level) {
            affected if affected.is_empty() => {
                _ = self.edit("Turn on mechanics", vec![mark(level)])
            }
            affected => self.ask_about_mark(affected, None, false),
        }
    }

    pub(crate) fn mark_question(&self) -> Option<&MarkQuestion> {
        self.marking.question.as_ref()
    }

    pub(crate) fn answer_mark(&mut self, answer: MarkAnswer) {
        let Some(question) = self.marking.question.take() else {
            return;
        };
        self.activate(question.tab);
        let Some(tab) = self.tab_mut().filter(|tab| tab.id() == question.tab) else {
            return;
        };
        let mark = mark(tab.level());
        let label = (question.word.as_ref())
            .filter(|_| tab.history.position() == question.position)
            .and_then(|_| tab.history.reopen());
        match answer {
            MarkAnswer::Add => {
                self.extend(label.as_deref().unwrap_or("Turn on mechanics"), vec![mark]);
            }
            MarkAnswer::Decline => {
                (self.marking.declined).extend(question.word.map(|word| (mark.file, word)));
            }
            MarkAnswer::Cancel => self.cancel(),
        }
        self.commit();
    }
}
