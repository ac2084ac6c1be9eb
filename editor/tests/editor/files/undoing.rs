//! Undo where tabs share a file, or where it has been saved or reloaded since.

use super::*;
use jumpline::ActionId;

fn title(session: &Session) -> &str {
    session.level().game().unwrap().title().unwrap()
}

fn show(session: &mut Session, row: &str) {
    session.click_label(row);
    session.wait_until(|session| row.ends_with(&session.tab().name()));
    session.frames(3);
}

#[test]
fn each_tab_undoes_its_own_change_to_the_game() {
    let mut session = game(ABC, &[]);
    session.fill("Game title", "New");
    show(&mut session, "3.  c.tmx");
    session.click_label("Play level earlier");
    show(&mut session, "1.  a.tmx");
    session.undo();
    assert_eq!(title(&session), "Old");
    assert_eq!(listed(&session), ["a.tmx", "c.tmx", "b.tmx"]);
    show(&mut session, "2.  c.tmx");
    session.undo();
    assert!(!is_unsaved(&session));
    show(&mut session, "1.  a.tmx");
    session.action(ActionId::REDO);
    assert_eq!((title(&session), &*listed(&session)[2]), ("New", "c.tmx"));
}

#[test]
fn a_reload_keeps_the_steps_that_can_be_redone() {
    let mut session = game(ABC, &[]);
    draw(&mut session);
    let edited = session.bytes();
    session.undo();
    write_at_once(
        &session.dir().join("g/game.toml"),
        &ABC.replace("Old", "Theirs"),
    );
    session.wait_until(|session| title(session) == "Theirs");
    session.action(ActionId::REDO);
    assert_eq!((session.bytes(), title(&session)), (edited, "Theirs"));
}

#[test]
fn closing_another_tab_leaves_the_current_one_on_show() {
    for reply in [None, Some("Save"), Some("Cancel")] {
        let mut session = game(ABC, &[]);
        reply.inspect(|_| draw(&mut session));
        show(&mut session, "2.  b.tmx");
        show(&mut session, "3.  c.tmx");
        session.click_label("Close a.tmx");
        session.frames(3);
        reply.inspect(|reply| session.click_label(reply));
        let left = 2 + usize::from(reply == Some("Cancel"));
        assert_eq!(session.workspace().tabs().len(), left);
        assert_eq!(session.tab().name(), "c.tmx");
    }
}
