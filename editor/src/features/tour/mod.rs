//! The welcome of a first launch, and a tour that shows what the editor is for.

mod cards;
mod ids;
mod lesson;

use egui::Context;

use self::cards::{Greeting, Reply};
use self::lesson::{Lesson, Topic};
use crate::ids::ActionId;
use crate::registry::{Action, Feature, Menu, Registrar};
use crate::workspace::{Broadcast, Region, Workspace};

#[derive(Default)]
pub(crate) struct Tour {
    greeting: Option<Greeting>,
    lesson: Option<Lesson>,
    /// The tour opens the timeline, and puts it away again unless it was open before.
    was_bottom_open: bool,
}

impl Tour {
    fn ask_to_begin(&mut self, workspace: &mut Workspace) {
        self.end(workspace);
        self.greeting = None;
        workspace.broadcast(Broadcast::CopySample);
    }

    fn end(&mut self, workspace: &mut Workspace) {
        if let Some(lesson) = self.lesson.take() {
            lesson.close(workspace);
            if workspace.layout.is_open(Region::Bottom) && !self.was_bottom_open {
                workspace.layout.toggle_region(Region::Bottom);
            }
        }
    }

    fn answer(&mut self, workspace: &mut Workspace, reply: Reply) {
        match reply {
            Reply::Show(topic) => {
                self.lesson = (self.lesson.take()).map(|it| it.turn_to(topic, workspace));
            }
            Reply::Finish => {
                self.end(workspace);
                // With no level open, the start screen has the same ways on.
                self.greeting = workspace.tab().map(|_| Greeting::AfterTour);
            }
            Reply::Leave => self.end(workspace),
        }
    }
}

impl Feature for Tour {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        let take = Action::new(ActionId::TAKE_THE_TOUR, Self::ask_to_begin);
        registry.action(take.menu(Menu::Help, 0).always());
        registry.welcome(|_, workspace, ui| cards::invitation(ui, workspace));
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        match message {
            Broadcast::Newcomer if !workspace.preferences.was_welcomed => {
                workspace.preferences.was_welcomed = true;
                self.greeting = Some(Greeting::First);
            }
            Broadcast::SampleCopied(folder) => {
                self.end(workspace);
                self.was_bottom_open = workspace.layout.is_open(Region::Bottom);
                match lesson::practice_level(folder) {
                    Ok(level) => self.lesson = Some(Lesson::open(level, Topic::Jumps, workspace)),
                    Err(error) => workspace.notices.error(error),
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, workspace: &mut Workspace) {
        // Whoever starts to play or to edit has answered the greeting.
        let is_busy = workspace.tab().is_some_and(|it| it.shown_state.is_some());
        if is_busy || workspace.in_gesture() {
            self.greeting = None;
        }
        match &mut self.lesson {
            Some(lesson) if lesson.is_open(workspace) => lesson.demonstrate(workspace),
            _ => self.end(workspace),
        }
    }

    fn escape(&mut self, _workspace: &mut Workspace) -> bool {
        self.greeting.take().is_some()
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if workspace.tab().is_some() {
            self.greeting.take_if(|it| !it.show(ctx, workspace));
        }
        if let Some(reply) = (self.lesson.as_ref()).and_then(|it| cards::lesson(ctx, it.topic)) {
            self.answer(workspace, reply);
        }
    }
}
