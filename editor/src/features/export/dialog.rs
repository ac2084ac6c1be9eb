//! The export dialog: the choices, the wait, and what the designer does about a refusal.

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

use egui::{Context, ProgressBar, Ui};
use jumpline_level::document::reference;
use jumpline_level::edit::Edit;
use jumpline_level::files::{Disk, folder_of};
use jumpline_level::game_file::{GameEdit, Rule};
use jumpline_level::level::{Level, Role};
use jumpline_level::{Error, Problem};

use super::build::Report;
use super::issue::{Issue, Remedy};
use super::outcome::{self, Answer};
use super::progress::{Progress, Step};
use super::{Request, Target, Unproven, copying};
use crate::job::Job;
use crate::registry::Finding;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::{Launch, Tab, Workspace};

pub(super) struct Dialog {
    /// The `game.toml`.
    game: PathBuf,
    target: Target,
    out: PathPicker,
    /// Empty for the runtime that is at hand.
    runtime: String,
    /// The game's own program for this computer, once an export has asked for that.
    prover: Option<String>,
    consent: Consent,
    page: Page,
    /// An issue that the designer asked to see, whose level may still be opening.
    destination: Option<Finding>,
}

/// What the designer has agreed to since they last saw the choices.
#[derive(Default)]
struct Consent {
    unproven: Vec<PathBuf>,
    replaces_files: bool,
    builds_web_runtime: bool,
}

enum Page {
    Choosing,
    /// An export reads the disk, so it waits for the game's edits to get there.
    Saving,
    Working(Job<News>, Step),
    Done(Report),
}

enum News {
    Progress(Step),
    End(Report),
}

impl Dialog {
    pub(super) fn new(game: &Path, out: &Path) -> Self {
        Self {
            game: game.to_owned(),
            target: Target::default(),
            out: PathPicker::new(Pick::Folder, out),
            runtime: String::new(),
            prover: None,
            consent: Consent::default(),
            page: Page::Choosing,
            destination: None,
        }
    }

    pub(super) fn is_for(&self, game: &Path) -> bool {
        self.game == game
    }

    /// Moves the export along. When that ends, gives whether the dialog should be open.
    pub(super) fn poll(&mut self, workspace: &mut Workspace) -> Option<bool> {
        (self.destination).take_if(|finding| go_to(finding, workspace));
        if matches!(self.page, Page::Saving) && !workspace.is_saving() {
            if !self.unsaved(workspace).is_empty() {
                // The save has failed or asks a question, which this dialog must not cover.
                let advice = "Nothing was exported. Save the game's changes, and export again.";
                workspace.notices.warn(advice);
                self.back();
                return Some(false);
            }
            self.work(workspace);
        }
        let Page::Working(job, step) = &mut self.page else {
            return None;
        };
        while let Some(news) = job.poll() {
            match news {
                News::Progress(latest) => *step = latest,
                News::End(report) => {
                    self.page = Page::Done(report);
                    return Some(true);
                }
            }
        }
        job.is_finished().then(|| {
            self.refuse(Problem::error("The export stopped unexpectedly.").into());
            true
        })
    }

    /// Returns whether the dialog stays open. An export that has begun goes on without it.
    pub(super) fn show(&mut self, workspace: &mut Workspace, ctx: &Context) -> bool {
        let answer = widgets::dialog(ctx, "Export", |ui| match &self.page {
            Page::Choosing => self.choices(workspace, ui),
            Page::Saving => wait(ui, Step::start("Saving the game", 0)),
            Page::Working(_, step) => wait(ui, *step),
            Page::Done(report) => outcome::show(ui, report, folder_of(&self.game)),
        });
        match answer.unwrap_or(Some(Answer::Close)) {
            None => return true,
            Some(Answer::Back) => {
                self.back();
                return true;
            }
            Some(Answer::Apply(remedy)) => {
                let asks_more = remedy == Remedy::NameProver;
                match self.apply(remedy, workspace) {
                    Ok(()) if asks_more => self.back(),
                    Ok(()) => self.start(workspace),
                    Err(error) => self.refuse(error.into()),
                }
                return true;
            }
            Some(Answer::Run(program)) => {
                workspace.launch(Launch::of(program), "The game could not be played");
                return true;
            }
            Some(Answer::ShowFolder(folder)) => {
                workspace.launch(Launch::showing(&folder), "The folder could not be shown");
                return true;
            }
            Some(Answer::GoTo(finding)) => {
                if workspace.tab_at(&finding.level).is_none() {
                    workspace.request_open(&finding.level);
                }
                self.destination = Some(finding);
                ctx.request_repaint();
            }
            Some(Answer::Close) => {}
        }
        if !matches!(self.page, Page::Saving | Page::Working(..)) {
            self.back();
        }
        false
    }

    fn choices(&mut self, workspace: &mut Workspace, ui: &mut Ui) -> Option<Answer> {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.target, Target::Desktop, "Download");
            ui.radio_value(&mut self.target, Target::Web, "Web page");
        });
        let (makes, runtime) = match self.target {
            Target::Desktop => (
                "One program that holds the whole game, with its licence notices, and a zip.",
                "This platform's, another's, or your own",
            ),
            Target::Web => (
                "A page that plays the game in a browser, and a zip that is ready for itch.io.",
                "The editor's own, or a web-runtime folder",
            ),
        };
        widgets::note(ui, makes);
        self.out.show(ui, "Export into", &workspace.host);
        widgets::field(ui, "Runtime", |ui| {
            let field = egui::TextEdit::singleline(&mut self.runtime).hint_text(runtime);
            ui.add(field).accessible_name("Runtime")
        });
        if let Some(prover) = &mut self.prover {
            widgets::field(ui, "Prove with", |ui| {
                let hint = "Your program, built for this computer";
                let field = egui::TextEdit::singleline(prover).hint_text(hint);
                ui.add(field).accessible_name("Prove with")
            });
        }
        let start = match self.unsaved(workspace).is_empty() {
            true => "Export Game",
            false => "Save All and Export",
        };
        if widgets::dialog_buttons(ui, &[start, "Cancel"])? == 1 {
            return Some(Answer::Close);
        }
        self.start(workspace);
        None
    }

    /// Returns to the choices, which cancels an export that is under way.
    fn back(&mut self) {
        (self.page, self.consent) = (Page::Choosing, Consent::default());
    }

    fn refuse(&mut self, issue: Issue) {
        self.page = Page::Done(Report {
            issues: vec![issue],
            written: None,
        });
    }

    fn start(&mut self, workspace: &mut Workspace) {
        let unsaved = self.unsaved(workspace);
        if !unsaved.is_empty() {
            workspace.request_save(unsaved);
        }
        self.page = Page::Saving;
        workspace.ctx().request_repaint();
    }

    fn work(&mut self, workspace: &Workspace) {
        let path = |typed: &str| {
            let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
            Some(workspace.host.start_dir.join(typed))
        };
        let request = Request {
            game: self.game.clone(),
            out: self.out.path(&workspace.host),
            target: self.target,
            runtime: path(&self.runtime),
            prover: self.prover.as_deref().and_then(path),
            builds_web_runtime: mem::take(&mut self.consent.builds_web_runtime),
            is_strict: false,
            unproven: Unproven::Only(self.consent.unproven.clone()),
            is_forced: mem::take(&mut self.consent.replaces_files),
        };
        let job = Job::stream(workspace.ctx(), move |worker| {
            worker.send(News::End(request.run(&Progress {
                tell: &|step| worker.send(News::Progress(step)),
                cancel: worker.flag(),
            })));
        });
        self.page = Page::Working(job, Step::start("Starting", 0));
    }

    fn apply(&mut self, remedy: Remedy, workspace: &mut Workspace) -> Result<(), Error> {
        let game = self.game.clone();
        let open_level = workspace.tab().map(|tab| reference(&game, tab.path()));
        let mut edit =
            |label, edit: GameEdit| _ = workspace.edit(label, vec![Edit::new(&game, edit)]);
        match remedy {
            Remedy::AddId(id) => edit("Add the Game's Id", GameEdit::SetId { id }),
            Remedy::AllowFolder(path) => edit("Allow a Folder", GameEdit::AllowFolder { path }),
            Remedy::MarkAsArt(class) => {
                let mut rule = Rule::new(Role::None);
                rule.class = Some(class);
                edit(
                    "Mark a Class as Art",
                    GameEdit::AddRule { rule, index: None },
                );
            }
            Remedy::ListLevel => {
                if let Some(path) = open_level {
                    edit("Add Level", GameEdit::AddLevel { path, index: None });
                }
            }
            Remedy::CopyIn(uses) => copying::copy_in(workspace, &game, &uses)?,
            // All that were shown, since searching the others again would only refuse them again.
            Remedy::ExportUnproven(_) => {
                if let Page::Done(report) = &self.page {
                    let levels = report.issues.iter().filter_map(Issue::unproven_level);
                    self.consent.unproven.extend(levels.map(Path::to_owned));
                }
            }
            Remedy::ReplaceFiles => self.consent.replaces_files = true,
            Remedy::UseOwnRuntime => self.runtime.clear(),
            Remedy::BuildWebRuntime => self.consent.builds_web_runtime = true,
            Remedy::NameProver => _ = self.prover.get_or_insert_default(),
            Remedy::ExportDownload => {
                (self.target, self.runtime) = (Target::Desktop, String::new())
            }
        }
        Ok(())
    }

    /// This game's files that have edits. A level that was never saved is in no game yet.
    fn unsaved(&self, workspace: &Workspace) -> Vec<PathBuf> {
        let open = workspace.documents();
        let listed = open.game(&self.game).into_iter();
        let listed = listed.flat_map(|game| [game.level_paths(&Disk), game.map_paths(&Disk)]);
        let mut listed = BTreeSet::from_iter(listed.flatten());
        // A room that has just been added is in no file yet.
        let worlds = Vec::from_iter(open.worlds().filter(|it| listed.contains(it.path())));
        let rooms = worlds.into_iter().flat_map(|world| world.rooms(&Disk));
        listed.extend(rooms.flatten().map(|room| room.path));
        let is_ours =
            |path: &Path| path.starts_with(folder_of(&self.game)) || listed.contains(path);
        let levels = workspace.tabs().iter().map(Tab::level);
        let slots = levels
            .filter(|it| is_ours(it.path()))
            .flat_map(Level::tilesets);
        let tilesets = Vec::from_iter(slots.filter_map(|slot| slot.tileset.path()));
        let is_draft = |path: &Path| {
            let mut tabs = workspace.tabs().iter();
            tabs.any(|tab| tab.is_untitled() && tab.path() == path) && !path.is_file()
        };
        (workspace.unsaved_work().map(|document| document.path()))
            .filter(|path| (is_ours(path) || tilesets.contains(path)) && !is_draft(path))
            .map(Path::to_owned)
            .collect()
    }
}

/// Returns whether the level is open yet.
fn go_to(Finding { level, problem, .. }: &mut Finding, workspace: &mut Workspace) -> bool {
    // The export read the file afresh, and edits may have given the open map other keys.
    let tab = workspace
        .tab_at(level)
        .and_then(|id| workspace.tab_by_id(id));
    if let Some(tab) = tab {
        let center = |key| Some(tab.level().object(key)?.bounds.center());
        problem
            .object
            .take_if(|key| center(*key) != problem.position);
    }
    workspace.show_problem(level, problem)
}

fn wait(ui: &mut Ui, Step { doing, done, total }: Step) -> Option<Answer> {
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(match total {
            0 => format!("{doing}…"),
            _ => format!("{doing}: {done} of {total}"),
        });
    });
    let bar = ProgressBar::new(done as f32 / total.max(1) as f32);
    ui.add_visible(total > 0, bar.desired_height(6.0));
    match widgets::dialog_buttons(ui, &["Hide", "Cancel"])? {
        0 => Some(Answer::Close),
        _ => Some(Answer::Back),
    }
}
