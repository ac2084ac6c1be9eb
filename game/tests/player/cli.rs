use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use crate::{Folder, level};

fn replay(folder: &Folder, run: &str, options: &str) -> Vec<Value> {
    folder.write("a.run", run);
    let output = folder
        .command(&format!("replay a.tmx a.run {options}"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn replay_prints_the_last_state_or_every_one_and_stops_at_a_win() {
    let folder = Folder::new();
    let (last, trace) = (
        replay(&folder, "600 right", ""),
        replay(&folder, "600 right", "--trace"),
    );
    assert_eq!(last[0]["status"], "won");
    assert_eq!(last[0]["tick"], trace.len());
    assert_eq!(last, trace[trace.len() - 1..]);
}

#[test]
fn at_set_and_game_change_the_start() {
    let folder = Folder::new();
    folder.write(
        "other.toml",
        "[tuning]\nplayer_width = 10\nplayer_height = 10",
    );
    let state = &replay(
        &folder,
        "",
        "--at 50,-20 --game other.toml --set player_height=4",
    )[0];
    assert_eq!(
        (state["x"].as_f64(), state["y"].as_f64()),
        (Some(45.0), Some(-24.0))
    );
    assert_eq!(replay(&folder, "", "--at -5,-5").len(), 1);
}

#[test]
fn a_worlds_replay_names_the_room_and_can_start_in_any() {
    let folder = Folder::new();
    let empty = r#"<map width="9" height="9" tilewidth="32" tileheight="32"/>"#;
    let maps = r#"[{"fileName": "a.tmx"}, {"fileName": "far.tmx", "x": 9000}]"#;
    folder.write("far.tmx", empty);
    folder.write("w.world", format!(r#"{{"maps": {maps}}}"#));
    folder.write("a.run", "");
    let run = |args: &str| folder.command(&format!("replay {args}")).output().unwrap();
    let state = |args| serde_json::from_slice::<Value>(&run(args).stdout).unwrap();
    assert_eq!(state("w.world a.run")["room"], "a.tmx");
    assert_eq!(state("a.tmx a.run").get("room"), None);
    let far = state("w.world a.run --room far.tmx --at 50,60 --set player_width=10");
    assert_eq!(
        (far["room"].as_str(), far["x"].as_f64()),
        (Some("far.tmx"), Some(45.0))
    );
    for (args, expected) in [
        ("w.world a.run --room cave.tmx", "cave.tmx"),
        ("a.tmx a.run --room a.tmx", "world"),
    ] {
        let output = run(args);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(expected));
    }
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let folder = Folder::new();
    folder.write("a.run", "1");
    folder.write("bad.run", "1 left\n2 hop");
    folder.write("bad.tmx", "<map>\n<");
    for (args, expected) in [
        ("replay a.tmx bad.run", "bad.run:2"),
        ("replay bad.tmx a.run", "bad.tmx:"),
        ("replay none.tmx a.run", "none.tmx: file not found"),
        ("replay a.tmx a.run --at 1,NaN", "NaN"),
        ("replay a.tmx a.run --at 1", "two numbers"),
        ("replay a.tmx a.run --set gravty=1", "gravty"),
        ("replay a.tmx a.run --set gravity", "a key and a value"),
        ("bad.tmx", "bad.tmx:"),
        ("", "Usage:"),
        #[cfg(target_os = "linux")]
        (".", "`jumpline-game replay`"),
    ] {
        let output = folder.command(args).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{args}: {said}");
        assert!(said.contains(expected), "{args}: {said}");
    }
}

#[test]
fn solve_prints_a_run_that_wins_or_exits_with_1() {
    let folder = Folder::new();
    folder.write("a.run", "5 left");
    let output = folder.command("solve a.tmx").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("clear run"));
    let route = String::from_utf8(output.stdout).unwrap();
    assert_eq!(replay(&folder, &route, "")[0]["status"], "won");

    folder.write("b.tmx", level(270).replace("goal", "coin"));
    let output = folder.command("solve b.tmx").output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn hypot_does_not_raise_the_glibc_that_players_need() {
    let program = std::fs::read(env!("CARGO_BIN_EXE_jumpline-game")).unwrap();
    let needs = |version| memchr::memmem::find(&program, version).is_some();
    assert!(needs(b"GLIBC_2.17\0") && !needs(b"GLIBC_2.35\0"));
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let folder = Folder::new();
    folder.write("a.run", "100000");
    let mut command = folder.command("replay a.tmx a.run --trace");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}
