//! The Guesses panel, where a designer says what the words of another engine's map mean.

mod overlay;
mod panel;

use std::collections::BTreeSet;

use egui::Context;
use jumpline_level::level::{Clue, Guessed, Level, Reading};

use crate::canvas::Canvas;
use crate::ids::{ActionId, PanelId};
use crate::job::Job;
use crate::registry::{Action, Dock, Feature, Menu, Registrar};
use crate::workspace::{Tab, TabId, Workspace};

/// The list of guesses.
#[derive(Default)]
pub struct Guesses {
    /// The tabs that have been looked at for guesses, which happens once.
    seen: BTreeSet<TabId>,
    survey: Option<Survey>,
    /// What is lit up: the row under the pointer, or else the one that was clicked.
    hovered: Option<Clue>,
    chosen: Option<Clue>,
}

/// The readings of one tab. While they are being made, those from before an edit stand in.
struct Survey {
    tab: TabId,
    levels: Vec<Level>,
    job: Option<Job<Vec<Reading>>>,
    readings: Vec<Reading>,
}

impl Guesses {
    /// Whether the list is behind the level.
    pub fn is_busy(&self) -> bool {
        self.survey.as_ref().is_some_and(|it| it.job.is_some())
    }

    fn follow(&mut self, tab: &Tab, ctx: &Context) {
        if self.survey.take_if(|it| it.tab != tab.id()).is_some() {
            self.chosen = None;
        }
        let survey = self.survey.get_or_insert_with(|| Survey {
            tab: tab.id(),
            levels: Vec::new(),
            job: None,
            readings: Vec::new(),
        });
        if let Some(readings) = survey.job.as_mut().and_then(Job::poll) {
            survey.readings = readings;
        }
        survey.job.take_if(|job| job.is_finished());
        let is_current = tab.levels().count() == survey.levels.len()
            && (tab.levels().zip(&survey.levels)).all(|(now, then)| now.is_same(then));
        if !is_current && survey.job.is_none() {
            survey.levels = tab.levels().cloned().collect();
            let levels = survey.levels.clone();
            survey.job = Some(Job::run(ctx, move || Reading::all(&levels)));
        }
    }
}

/// Whether play depends on a guess, in a level that has not been given our words.
fn is_foreign(level: &Level) -> bool {
    let is_made_up = |what| what != Guessed::Spawn || level.spawn().is_some();
    level.guesses().iter().any(|guess| is_made_up(guess.what))
        || level.game().is_none() && !level.unknown_classes().is_empty()
}

impl Feature for Guesses {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.panel(PanelId::GUESSES, Dock::LeftBottom, panel::show);
        let reveal = |_: &mut Self, it: &mut Workspace| it.layout.reveal(PanelId::GUESSES);
        registry.action(Action::new(ActionId::SETTLE_GUESSES, reveal).menu(Menu::Level, 30));
    }

    fn update(&mut self, workspace: &mut Workspace) {
        let Some(tab) = workspace.tab() else { return };
        let is_new = self.seen.insert(tab.id());
        if is_new && workspace.preferences.opens_guesses && tab.levels().any(is_foreign) {
            workspace.layout.reveal(PanelId::GUESSES);
        }
        match workspace
            .tab()
            .filter(|_| workspace.layout.is_showing(PanelId::GUESSES))
        {
            Some(tab) => self.follow(tab, workspace.ctx()),
            None => (self.survey, self.hovered, self.chosen) = (None, None, None),
        }
    }

    fn escape(&mut self, _: &mut Workspace) -> bool {
        self.chosen.take().is_some()
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let clue = self.hovered.as_ref().or(self.chosen.as_ref());
        if let Some((tab, clue)) = workspace.tab().zip(clue).filter(|_| !canvas.playing) {
            overlay::light_up(tab, clue, canvas);
        }
    }

    fn tab_closed(&mut self, tab: TabId) {
        self.seen.remove(&tab);
        self.survey.take_if(|survey| survey.tab == tab);
    }
}
