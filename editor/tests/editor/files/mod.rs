//! Opening, saving, reloading and recovering levels, and the commands that write them.

mod commands;
mod deleting;
mod folders;
mod games;
mod meanwhile;
mod mechanics;
pub mod recovery;
mod reloading;
mod renaming;
mod saving;
mod templates;
mod undoing;

use std::fs;
use std::path::Path;

use egui::Key;

use crate::support::{Session, make_read_only, map_with, png};

/// Draws a solid, each time a little further down.
fn draw(session: &mut Session) {
    let count = session.level().map().object_count();
    let top = 96.0 + 32.0 * (count % 8) as f64;
    session.tab_mut().look_at([320.0, 240.0]);
    session.key(Key::R);
    session.drag([256.0, top], [384.0, top + 32.0]);
    assert_eq!(session.level().map().object_count(), count + 1);
}

/// A game in the folder `g` with this `game.toml`, three empty levels and some more files. Its
/// first level is open, and so is the Levels panel.
fn game(toml: &str, more: &[(&str, &[u8])]) -> Session {
    let map = map_with("");
    let mut files = vec![("g/game.toml", toml.as_bytes())];
    files.extend(["g/a.tmx", "g/b.tmx", "g/c.tmx"].map(|name| (name, map.as_bytes())));
    files.extend(more);
    let mut session = Session::with_files(&files, "g");
    session.click_label("Levels panel");
    session
}

const ABC: &str = "title = 'Old'\nlevels = ['a.tmx', 'b.tmx', 'c.tmx']\n";

fn listed(session: &Session) -> &[String] {
    session.level().game().unwrap().levels()
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn is_unsaved(session: &Session) -> bool {
    session.editor().title().contains('*')
}

fn wait_for_tabs(session: &mut Session, count: usize) {
    session.wait_until(|session| {
        session.workspace().tabs().len() == count && !session.editor().files().is_loading()
    });
    session.frames(3);
}

/// Types into a dialog's field, and accepts the dialog with Enter.
fn answer(session: &mut Session, field: &str, text: &str) {
    session.fill(field, text);
    session.frames(3);
}

/// Writes as another program would, in one step, so that the editor sees one change.
fn write_at_once(path: &Path, text: &str) {
    let draft = path.with_extension("draft");
    fs::write(&draft, text).unwrap();
    fs::rename(draft, path).unwrap();
}
