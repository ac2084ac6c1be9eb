//! Opening, saving, reloading and recovering levels, and the commands that write them.

mod commands;
mod games;
mod meanwhile;
mod recovery;
mod reloading;
mod saving;

use std::fs;
use std::path::Path;

use egui::Key;

use crate::support::Session;

/// Draws a solid, each time a little further down.
fn draw(session: &mut Session) {
    let count = session.level().map().object_count();
    let top = 96.0 + 32.0 * (count % 8) as f64;
    session.tab_mut().look_at([320.0, 240.0]);
    session.key(Key::R);
    session.drag([256.0, top], [384.0, top + 32.0]);
    assert_eq!(session.level().map().object_count(), count + 1);
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn is_unsaved(session: &Session) -> bool {
    session.editor().title().contains('*')
}

fn has_notice(session: &Session, words: &str) -> bool {
    session
        .editor()
        .notices()
        .any(|notice| notice.contains(words))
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
