//! Playtesting a level whose things affect each other.

use egui::{Key, Modifiers};
use jumpline::ActionId;
use jumpline_game::{State, Status};
use jumpline_level::formula::Flag;

use crate::support::{Session, map_with};

/// A floor, a spawn at x = 128 and these objects.
fn yard(objects: &str) -> Session {
    let map = map_with(&format!(
        r#"<object id="1" type="solid" x="0" y="480" width="1280" height="64"/>
        <object id="2" type="spawn" x="128" y="480"><point/></object>{objects}"#
    ));
    let game = "jumpline = 2\ntitle = \"Yard\"\nlevels = [\"level.tmx\"]\n";
    Session::with_files(
        &[
            ("game.toml", game.as_bytes()),
            ("level.tmx", map.as_bytes()),
        ],
        "level.tmx",
    )
}

fn value(state: &State, flag: &str) -> u32 {
    state
        .platformer()
        .unwrap()
        .flag(&Flag::parse(flag).unwrap())
}

impl Session {
    fn run_to(&mut self, x: f64) {
        self.key(Key::F5);
        self.hold(Key::ArrowRight);
        self.play_until(|state| state.position().x.px() > x);
        self.let_go(Key::ArrowRight);
        self.key(Key::F6);
        self.frames(2);
    }
}

#[test]
fn a_head_start_is_had_only_from_the_pointer_and_proves_nothing() {
    let mut session = yard(
        r#"<object id="3" type="lock" x="192" y="416" width="32" height="64"/>
        <object id="4" type="goal" x="256" y="416" width="32" height="64"/>
        <object id="5" type="ability" x="900" y="416" width="32" height="32"/>"#,
    );
    session.action(ActionId::HEAD_START);
    session.fill("key", "2");
    session.action(ActionId::HEAD_START);
    session.click_label("dash = true");
    session.click_label("Done");
    let had = |session: &Session| {
        let (state, stage) = (session.state(), session.workspace().stage().unwrap());
        (
            value(state, "key"),
            state.platformer().unwrap().tuning(stage).dash,
        )
    };
    session.key(Key::F5);
    assert_eq!(had(&session), (0, false));
    session.key(Key::Escape);

    session.hover([128.0, 480.0]);
    session.chord(Modifiers::SHIFT, Key::F5);
    assert_eq!(had(&session), (2, true));
    session.hold(Key::ArrowRight);
    session.play_until(|state| state.status() == Status::Won);
    session.action(ActionId::KEEP_AS_CLEAR_RUN);
    assert!(!session.dir().join("level.run").exists());
}

#[test]
fn flags_rewind_and_follow_an_edit() {
    let mut session = yard(r#"<object id="3" type="key" x="192" y="448" width="32" height="32"/>"#);
    session.run_to(260.0);
    let keys = |session: &Session| {
        Vec::from_iter(
            session
                .recording()
                .tallies()
                .iter()
                .map(|it| it.flags.len()),
        )
    };
    assert_eq!(
        (value(session.state(), "key"), keys(&session)),
        (1, vec![0, 1])
    );
    session.drag([208.0, 464.0], [208.0, 336.0]);
    assert_eq!(
        (value(session.state(), "key"), keys(&session)),
        (0, vec![0])
    );
    session.undo();
    session.action(ActionId::GO_TO_FIRST_TICK);
    assert_eq!(
        (value(session.state(), "key"), keys(&session)),
        (0, vec![0, 1])
    );
    session.key(Key::F7);
    assert_eq!(keys(&session), [0]);
}

#[test]
fn a_pushed_crate_is_picked_and_jumped_from_where_it_has_got_to() {
    let mut session =
        yard(r#"<object id="3" type="crate" x="160" y="416" width="64" height="64"/>"#);
    session.run_to(230.0);
    let x = session.state().position().x.px() + 50.0;
    session.hover([x, 416.0]);
    let take_off = session.editor().playtest().guides()[0].path[0];
    assert_eq!(take_off.y.px(), 416.0);
    for (x, ids) in [(x, vec![3]), (170.0, vec![])] {
        session.click([x, 430.0]);
        assert_eq!(
            Vec::from_iter(session.tab().selected().map(|it| it.id)),
            ids
        );
    }
}

#[test]
fn the_dash_directions_are_a_choice() {
    let mut session = yard("");
    session.click_label("Tuning panel");
    let choice =
        egui_kittest::kittest::Queryable::get_by_label(&session.harness, "Dash directions 8");
    choice.click_accesskit();
    session.frames(3);
    assert_eq!(
        session
            .workspace()
            .stage()
            .unwrap()
            .settings()
            .movement
            .dash_directions,
        8
    );
}
