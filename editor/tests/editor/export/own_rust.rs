//! Games with a class that is written in Rust: the teleporter of `game/examples/custom_class.rs`.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use jumpline_game::pack::RUNTIME_MARK;

use super::{DESKTOP, Desk, WEB, built};
use crate::support::{Ending, Session};

/// Only the teleporter leads to its goal.
const LEVEL: &str = include_str!("../../../../game/examples/custom_class.tmx");
const OWN_MARK: &str = "THIS RUNTIME HAS CLASSES OF ITS OWN";

/// With the example's program as `own`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("game/levels/a.tmx", LEVEL);
    fs::remove_file(desk.path("game/levels/a.run")).unwrap();
    let example = built(&format!("debug/examples/custom_class{EXE_SUFFIX}"));
    fs::copy(example, desk.path("own")).unwrap();
    desk
}

/// Stands in for the example as built for the web, which is quick to zip.
fn write_web_runtime(desk: &Desk) {
    let module = format!("\0asm {RUNTIME_MARK} {OWN_MARK}");
    desk.write("web/jumpline_bg.wasm", module);
}

#[test]
#[ignore = "needs `cargo build --example custom_class`"]
fn a_game_ships_with_its_own_class_through_its_own_runtime() {
    let desk = desk();
    assert!(desk.refused(DESKTOP).contains("teleporter"));
    assert_eq!(desk.export("game --out out --runtime own --strict"), "");

    let route = Ending::of(
        desk.command(desk.path("own"))
            .args(["solve", "game/levels/a.tmx"]),
    );
    desk.write("found.run", route.out);
    fs::remove_dir_all(desk.path("game")).unwrap();
    let mut game = desk.command(desk.path("out/Walk"));
    let end = Ending::of(game.args(["replay", "levels/a.tmx", "found.run"]));
    assert_eq!(end.json()["status"], "won");
}

#[test]
#[ignore = "needs `cargo build --example custom_class`"]
fn the_games_own_program_judges_its_levels_for_any_platform() {
    let desk = desk();
    write_web_runtime(&desk);
    let args = format!("{WEB} --prove-with own");
    let unwinnable = LEVEL.replace(r#"type="goal""#, r#"type="coin""#);
    for (level, run, code, expected) in [
        (LEVEL.into(), "300 right", 0, ""),
        (LEVEL.into(), "9 left", 0, "another way to win"),
        (unwinnable, "", 1, "There is no proof"),
        (LEVEL.replace("to_x", "x2"), "", 2, "`to_x` must be"),
        (LEVEL.replace(r#""teleporter""#, r#""fan""#), "", 2, "fan"),
    ] {
        desk.write("game/levels/a.tmx", level);
        desk.write("game/levels/a.run", run);
        let output = desk.try_export(&args);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{said}");
        assert!(said.contains(expected), "{said}");
        assert_eq!(said.is_empty(), expected.is_empty(), "{said}");
    }
}

#[test]
fn a_runtime_and_its_prover_must_both_be_the_games_own() {
    let desk = Desk::new();
    let with_prover = format!("{WEB} --prove-with runtime");
    let errors = desk.refused(&with_prover);
    assert!(errors.contains("wasm: this program has no classes"));
    write_web_runtime(&desk);
    assert!(desk.refused(WEB).contains("--prove-with"));
    let errors = desk.refused(&with_prover);
    assert!(errors.contains("runtime: this program has no classes"));
}

#[test]
#[ignore = "needs `cargo build --example custom_class`"]
fn the_dialog_asks_for_a_program_that_runs_here() {
    let desk = desk();
    write_web_runtime(&desk);
    let mut session = Session::editing(desk.0, "game/levels/a.tmx");
    session.action(jumpline::ActionId::EXPORT);
    session.click_label("Web page");
    session.fill("Runtime", "web");
    session.wait_for_label("Name the Program");
    session.click_label("Name the Program");
    session.fill("Prove with", "own");
    session.wait_for_label("Copy the command");
}
