//! Choosing a file or a folder, with or without a desktop's own dialog.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Frame, Id, Modifiers, Rangef, Response, ScrollArea, TextEdit, Ui, vec2};

use super::{icon_button, row};
use crate::Host;
use crate::job::Job;
use crate::theme::{self, Icon};

/// The listing takes this share of the screen's height, within these limits.
const LIST_SHARE: f32 = 0.2;
const LIST_HEIGHTS: Rangef = Rangef {
    min: 72.0,
    max: 176.0,
};

/// What a [`PathPicker`] is for.
#[derive(Clone, Copy)]
pub(crate) enum Pick {
    /// An existing file with one of these extensions, or any file if there are none.
    Open(&'static [&'static str]),
    /// Any number of existing files with these extensions, or a folder.
    Many(&'static [&'static str]),
    /// A file to write, which gets this extension if it is typed without one.
    Save(&'static str),
    Folder,
}

impl Pick {
    fn lists(self, file: &Path) -> bool {
        let has = |wanted: &str| {
            file.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
        };
        match self {
            Self::Open(extensions) | Self::Many(extensions) => {
                extensions.is_empty() || extensions.iter().copied().any(has)
            }
            Self::Save(extension) => has(extension),
            Self::Folder => false,
        }
    }

    fn ask_desktop(self, folder: &Path) -> Vec<PathBuf> {
        let dialog = rfd::FileDialog::new().set_directory(folder);
        let filtered = |types: &[&str]| dialog.clone().add_filter(types.join(", "), types);
        Vec::from_iter(match self {
            Self::Many(extensions) => return filtered(extensions).pick_files().unwrap_or_default(),
            Self::Open([]) => dialog.pick_file(),
            Self::Open(extensions) => filtered(extensions).pick_file(),
            Self::Save(extension) => filtered(&[extension]).save_file(),
            Self::Folder => dialog.pick_folder(),
        })
    }
}

/// A path to type, a listing of its folder to click through, and the desktop's dialog.
pub(crate) struct PathPicker {
    pick: Pick,
    typed: String,
    /// The files that are chosen besides the typed one.
    others: Vec<PathBuf>,
    listing: Listing,
    desktop_dialog: Option<Job<Vec<PathBuf>>>,
    wants_focus: bool,
}

#[derive(Default)]
struct Listing {
    folder: PathBuf,
    entries: Vec<FolderEntry>,
}

/// Sorts with folders first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FolderEntry {
    is_file: bool,
    name: String,
}

impl Listing {
    /// A folder that cannot be read lists nothing: opening the path says why.
    fn read(folder: PathBuf, pick: Pick) -> Self {
        let found = fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = found
            .filter_map(|entry| {
                let (path, name) = (entry.path(), entry.file_name().into_string().ok()?);
                let is_file = !path.is_dir();
                (!name.starts_with('.') && (!is_file || pick.lists(&path)))
                    .then_some(FolderEntry { is_file, name })
            })
            .collect();
        entries.sort();
        Self { folder, entries }
    }
}

impl PathPicker {
    pub(crate) fn new(pick: Pick, initial: &Path) -> Self {
        Self {
            pick,
            typed: spelled(initial),
            others: Vec::new(),
            listing: Listing::default(),
            desktop_dialog: None,
            wants_focus: true,
        }
    }

    /// Puts another path in the field, and leaves the keyboard where it is.
    pub(crate) fn suggest(&mut self, path: &Path) {
        (self.typed, self.wants_focus) = (spelled(path), false);
    }

    /// The path as it stands, made absolute.
    pub(crate) fn path(&self, host: &Host) -> PathBuf {
        let typed = Path::new(self.typed.trim());
        let mut path = match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => host.start_dir.join(typed),
        };
        if let Pick::Save(extension) = self.pick
            && !self.pick.lists(&path)
            && !path.is_dir()
        {
            path.add_extension(extension);
        }
        path
    }

    /// All that is chosen, for [`Pick::Many`].
    pub(crate) fn paths(&self, host: &Host) -> Vec<PathBuf> {
        self.others
            .iter()
            .cloned()
            .chain([self.path(host)])
            .collect()
    }

    /// Shows the picker. The response is the text field's, and is `changed` when the path is.
    pub(crate) fn show(&mut self, ui: &mut Ui, label: &str, host: &Host) -> Response {
        let before = self.typed.clone();
        if let Some(answer) = self.desktop_dialog.as_mut().and_then(Job::poll) {
            self.desktop_dialog = None;
            if !answer.is_empty() {
                self.choose(answer);
            }
        }
        let path = self.path(host);
        let folder = path
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(&host.start_dir);
        if self.listing.folder != folder {
            self.listing = Listing::read(folder.to_owned(), self.pick);
        }

        let caption = ui.weak(label);
        let id = ui.make_persistent_id(("path", label));
        let response = ui.horizontal(|ui| self.path_row(ui, id, &path, host)).inner;
        if response.changed() {
            self.others.clear();
        }
        let mut response = response.labelled_by(caption.id);
        let well = Frame::new()
            .fill(theme::BACKDROP)
            .corner_radius(theme::RADIUS)
            .inner_margin(4);
        well.show(ui, |ui| self.list(ui, id, &path));
        if self.typed != before {
            response.mark_changed();
        }
        response
    }

    fn path_row(&mut self, ui: &mut Ui, id: Id, path: &Path, host: &Host) -> Response {
        let folder = self.listing.folder.clone();
        if icon_button(ui, Icon::CornerLeftUp, "Parent folder").clicked() {
            self.enter(folder.parent().unwrap_or(&folder), path);
        }
        let browse_width = if host.desktop { 76.0 } else { 0.0 };
        let mut field = TextEdit::singleline(&mut self.typed)
            .id(id)
            .margin(vec2(6.0, 3.0))
            .desired_width(ui.available_width() - browse_width)
            .show(ui);
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            let end = CCursor::new(self.typed.chars().count());
            field
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(end)));
            field.state.store(ui.ctx(), id);
            field.response.request_focus();
        }
        if host.desktop && ui.button("Browse…").clicked() {
            let pick = self.pick;
            self.desktop_dialog = Some(Job::run(ui.ctx(), move || pick.ask_desktop(&folder)));
        }
        field.response.response
    }

    fn list(&mut self, ui: &mut Ui, id: Id, path: &Path) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        let Listing { folder, entries } = &self.listing;
        let height = LIST_HEIGHTS.clamp(ui.ctx().content_rect().height() * LIST_SHARE);
        ScrollArea::vertical()
            .id_salt(id)
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height)
            .show_rows(ui, theme::ROW_HEIGHT, entries.len(), |ui, rows| {
                for entry in &entries[rows] {
                    let icon = if entry.is_file {
                        Icon::File
                    } else {
                        Icon::Folder
                    };
                    let own = folder.join(&entry.name);
                    if row(
                        ui,
                        icon,
                        &entry.name,
                        own == path || self.others.contains(&own),
                    )
                    .clicked()
                    {
                        clicked = Some((own, entry.is_file));
                    }
                }
            });
        match clicked {
            Some((file, true)) => self.click(file, path, ui.input(|input| input.modifiers)),
            Some((folder, false)) => self.enter(&folder, path),
            None => {}
        }
    }

    /// Where several files can be chosen, Ctrl adds or removes one, and Shift takes a run of them.
    fn click(&mut self, file: PathBuf, current: &Path, modifiers: Modifiers) {
        let Listing { folder, entries } = &self.listing;
        let index = |path: &Path| entries.iter().position(|it| folder.join(&it.name) == path);
        let ends = index(current).zip(index(&file));
        let chosen = match ends.filter(|_| matches!(self.pick, Pick::Many(_))) {
            Some((a, b)) if modifiers.shift => {
                let run = entries[a.min(b)..=a.max(b)].iter();
                run.map(|it| folder.join(&it.name)).collect()
            }
            Some(_) if modifiers.command => {
                let mut chosen = [&self.others[..], &[current.to_owned()]].concat();
                match chosen.iter().position(|it| *it == file) {
                    Some(index) => _ = chosen.remove(index),
                    None => chosen.push(file),
                }
                chosen
            }
            _ => vec![file],
        };
        self.choose(chosen);
    }

    fn choose(&mut self, mut paths: Vec<PathBuf>) {
        self.typed = spelled(paths.pop().as_ref().unwrap_or(&self.listing.folder));
        (self.others, self.wants_focus) = (paths, true);
    }

    /// Moves to another folder, keeping the name of whatever is about to be made.
    fn enter(&mut self, folder: &Path, current: &Path) {
        self.others.clear();
        let is_new = !matches!(self.pick, Pick::Open(_) | Pick::Many(_)) && !current.is_dir();
        let name = current.file_name().filter(|_| is_new);
        self.typed = spelled(&name.map_or(folder.to_owned(), |name| folder.join(name)));
        self.wants_focus = true;
    }
}

/// A folder ends with a separator, so that a name can be typed straight after it.
fn spelled(path: &Path) -> String {
    let mut text = path.display().to_string();
    if path.is_dir() && !text.ends_with(MAIN_SEPARATOR) {
        text.push(MAIN_SEPARATOR);
    }
    text
}
