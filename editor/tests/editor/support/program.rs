//! The real program with no display, and the files that it is run on.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub struct Ending {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Ending {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self {
            code: output.status.code(),
            out,
            errors,
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// The program, to be run in `folder` with no display.
pub fn program(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jumpline"));
    command.current_dir(folder);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command
}

/// Runs the program in `folder`. Spaces part the arguments.
pub fn jumpline(folder: impl AsRef<Path>, args: &str) -> Ending {
    Ending::of(program(folder).args(args.split_whitespace()))
}

/// The JSON that Tiled itself makes of a map.
pub fn as_tiled_exports_it(map: &Path) -> String {
    let json = map.with_extension("json");
    let mut tiled = Command::new("tiled");
    tiled.arg("--export-map").args([map, &json]);
    tiled.env("QT_QPA_PLATFORM", "offscreen");
    tiled.env("XDG_CONFIG_HOME", map.parent().unwrap());
    assert!(tiled.status().expect("Tiled is needed").success());
    fs::read_to_string(json).unwrap()
}

/// Writes a file, and its folder if need be.
pub fn write(folder: impl AsRef<Path>, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.as_ref().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn make_read_only(path: &Path) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}
