//! The one step that gets the web runtime built. Scripts stand in for Rust's tools.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::time::SystemTime;

use super::Desk;
use crate::support::Ending;

const RUSTC: (&str, &str) = ("rustc", r#"echo "$XDG_DATA_HOME/std""#);
const RUSTUP: (&str, &str) = ("rustup", r#"/bin/mkdir "$XDG_DATA_HOME/std""#);
const CARGO: (&str, &str) = (
    "cargo",
    r#"[ -d "$XDG_DATA_HOME/std" ] && [ -d xtask ] || exit 1
    [ "$1" != xtask ] || { /bin/mkdir -p "$3" && /bin/cp "$XDG_DATA_HOME"/web/* "$3"; }"#,
);

/// An editor that has no web runtime near it, as `cargo install` leaves one.
fn installed() -> Desk {
    let desk = Desk::within(env!("CARGO_TARGET_TMPDIR").as_ref());
    fs::create_dir(desk.path("bin")).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_jumpline"), desk.path("bin/jumpline")).unwrap();
    desk
}

fn add_tool(desk: &Desk, (name, script): (&str, &str)) {
    let name = format!("bin/{name}");
    desk.write(&name, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(desk.path(&name), Permissions::from_mode(0o755)).unwrap();
}

fn export(desk: &Desk, options: &str) -> Ending {
    let mut command = desk.command(desk.path("bin/jumpline"));
    let args = format!("export game --out out --web {options}");
    Ending::of((command.env("PATH", desk.path("bin"))).args(args.split_whitespace()))
}

#[test]
fn each_missing_thing_is_named_and_then_the_runtime_is_built_and_kept() {
    let desk = installed();
    assert!(export(&desk, "").errors.contains("add --build-runtime"));
    let broken_cargo = ("cargo", "echo 'error: no network' >&2; exit 101");
    for (expected, next_tool) in [
        ("It needs Rust", RUSTC),
        ("lacks the target wasm32-unknown-unknown", RUSTUP),
        ("`cargo` did not start", broken_cargo),
        ("error: no network", CARGO),
    ] {
        let Ending { errors, .. } = export(&desk, "--build-runtime");
        assert!(errors.contains(expected), "{errors}");
        assert!(!desk.path("out").exists());
        add_tool(&desk, next_tool);
    }
    for options in ["--build-runtime", "--build-runtime", ""] {
        assert_eq!(export(&desk, options).errors, "");
        fs::remove_dir_all(desk.path("out")).unwrap();
    }
}

#[test]
fn a_runtime_that_an_earlier_editor_built_is_not_used() {
    let desk = installed();
    for tool in [RUSTC, RUSTUP, CARGO] {
        add_tool(&desk, tool);
    }
    assert_eq!(export(&desk, "--build-runtime").errors, "");
    for file in super::files_in(&desk.path("jumpline")).keys() {
        let file = File::open(desk.path("jumpline").join(file)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    assert!(export(&desk, "").errors.contains("add --build-runtime"));
}

#[test]
fn a_named_folder_without_the_runtime_is_refused() {
    let errors = Desk::new().refused("game --out out --web --runtime shared");
    assert!(errors.contains("shared: the web runtime is not here"));
}
