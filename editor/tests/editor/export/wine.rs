//! The real Windows programs, which `.ci/cross` builds, under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions, replay, report_on};
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use walkdir::WalkDir;

use super::{Desk, built, files_in};
use crate::support::{Ending, Window};

/// The libraries that the programs may load, all of which are part of Windows 10.
const SYSTEM_LIBRARIES: &str = "advapi32 bcryptprimitives combase dwmapi gdi32 imm32 kernel32 \
    mmdevapi msvcrt ntdll ole32 oleaut32 opengl32 propsys rpcrt4 shell32 uiautomationcore user32 \
    userenv uxtheme ws2_32";

/// A new Windows, whose drive C is in a designer's desk.
struct Windows(Desk);

impl Windows {
    fn new() -> Self {
        let windows = Self(Desk::new());
        succeed(windows.wine("wineboot").arg("--init"));
        let source = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/editor/export/process_prng.c"
        );
        let library = windows.drive_c("windows/system32/bcryptprimitives.dll");
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        succeed(compiler.args(["-shared", source, "-o"]).arg(library));
        windows
    }

    fn drive_c(&self, path: &str) -> PathBuf {
        self.0.path("wine/drive_c").join(path)
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = self.0.command(name);
        command.envs([
            ("WINEPREFIX", self.0.path("wine")),
            ("HOME", self.0.path("")),
            ("LC_ALL", "C.UTF-8".into()),
            ("WINEDEBUG", "-all".into()),
            // These would offer a download, or add to the desktop's menus.
            (
                "WINEDLLOVERRIDES",
                "mscoree,mshtml,winemenubuilder.exe=".into(),
            ),
        ]);
        command
    }

    fn wine(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.tool("wine");
        command.arg(program.as_ref());
        command
    }

    fn jumpline(&self, args: &[&str]) -> String {
        succeed(self.wine(built("windows/jumpline.exe")).args(args))
    }

    /// Wine keeps to the display that it first had, so each window needs a new start.
    fn open(&self, program: &mut Command, title: &str) -> Window {
        self.shut_down();
        Window::of(program, title)
    }

    fn shut_down(&self) {
        for option in ["--kill", "--wait"] {
            _ = self.tool("wineserver").arg(option).status();
        }
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        self.shut_down();
    }
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let Ending { code, out, errors } = Ending::of(command);
    assert_eq!(code, Some(0), "{command:?}: {out}{errors}");
    out
}

/// One test, since a new Windows takes long to make.
#[test]
#[ignore = "needs `.ci/cross`, Wine, MinGW, osslsigncode, Xvfb and xdotool"]
fn a_game_is_made_and_shipped_on_windows() {
    let windows = Windows::new();
    replays_are_as_on_linux(&windows);
    commands_take_windows_paths(&windows);
    the_editor_saves_what_is_drawn(&windows);
    a_signed_export_plays_and_saves(&windows);
}

fn replays_are_as_on_linux(windows: &Windows) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let on_drive_z = |path: &Path| format!("Z:{}", path.display()).replace('/', r"\");
    for game in ["assets", "cookbook"] {
        let game = GameFile::load(&Disk, &root.join(game).join("game.toml")).unwrap();
        for level in game.level_paths(&Disk) {
            let stage = Stage::load(Arc::new(Disk), &level, None, &StageOptions::default());
            let (stage, run) = (stage.unwrap(), Run::path_beside(&level));
            let end = replay(&stage, &Run::load(&Disk, &run).unwrap());
            let mut game = windows.wine(built("windows/jumpline-game.exe"));
            let printed = succeed(game.args(["replay", &on_drive_z(&level), &on_drive_z(&run)]));
            assert_eq!(printed.trim(), report_on(&stage, &end), "{level:?}");
        }
    }
}

fn commands_take_windows_paths(windows: &Windows) {
    let (game, level) = (r"C:\Été 1\Hop", r"c:\ÉTÉ 1\hop\levels\01.tmx");
    windows.jumpline(&["new", game]);
    let coin = r#"[{"op": "add_object", "class": "coin", "name": "added", "x": 64, "y": 64}]"#;
    windows.0.write("edits.json", coin);
    windows.jumpline(&["edit", level, r".\edits.json"]);
    let saved = fs::read_to_string(windows.drive_c("Été 1/Hop/levels/01.tmx")).unwrap();
    assert!(saved.contains("added") && !saved.contains('\\'));
    windows.jumpline(&["check", game]);
    for _ in 0..2 {
        windows.jumpline(&["export", game, "--out", r"C:\Été 1\out"]);
    }

    let mut linux = windows.0.command(env!("CARGO_BIN_EXE_jumpline"));
    linux.arg("export").arg(windows.drive_c("Été 1/Hop"));
    linux.args(["--out", "from-linux", "--runtime"]);
    succeed(linux.arg(built("windows/jumpline-game.exe")));
    assert!(files_in(&windows.drive_c("Été 1/out")) == files_in(&windows.0.path("from-linux")));
}

fn the_editor_saves_what_is_drawn(windows: &Windows) {
    let mut editor = windows.wine(built("windows/jumpline.exe"));
    let window = windows.open(editor.arg(r"game\levels\a.tmx"), "a.tmx.*Jumpline");
    window.wait_for(|| {
        window.key("r");
        window.drag([600, 250], [700, 300]);
        window.title().contains('*')
    });
    window.key("ctrl+s");
    let level = windows.0.path("game/levels/a.tmx");
    window.wait_for(|| {
        fs::read_to_string(&level)
            .unwrap()
            .contains(r#"<object id="4""#)
    });
}

fn a_signed_export_plays_and_saves(windows: &Windows) {
    let desk = &windows.0;
    let run = |line: &str| {
        let (program, args) = line.split_once(' ').unwrap();
        succeed(desk.command(program).args(args.split(' ')))
    };
    run("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -keyout key -out certificate");
    let sign = |from: &str, to: &str| {
        run(&format!(
            "osslsigncode sign -certs certificate -key key -in {from} -out {to}"
        ));
        run(&format!("osslsigncode verify -CAfile certificate -in {to}"));
    };
    // A runtime may have been signed itself.
    fs::copy(built("windows/jumpline-game.exe"), desk.path("bare.exe")).unwrap();
    sign("bare.exe", "runtime.exe");
    windows.jumpline(&["export", "game", "--out", "out", "--runtime", "runtime.exe"]);
    sign("out/Walk.exe", "Signed.exe");

    let headers = run("x86_64-w64-mingw32-objdump -p Signed.exe").to_lowercase();
    let libraries = headers
        .lines()
        .filter_map(|it| it.trim().strip_prefix("dll name: "));
    let libraries = Vec::from_iter(libraries.map(|name| name.trim_end_matches(".dll")));
    let is_system = |name: &&str| {
        name.starts_with("api-ms-win-") || SYSTEM_LIBRARIES.split(' ').any(|it| it == *name)
    };
    assert!(
        libraries.contains(&"kernel32") && libraries.iter().all(is_system),
        "{libraries:?}"
    );

    fs::remove_dir_all(desk.path("game")).unwrap();
    let window = windows.open(&mut windows.wine("Signed.exe"), "^Walk$");
    window.wait_for(|| {
        window.key("Return");
        window.hold("Right");
        let files = WalkDir::new(windows.drive_c("users")).into_iter().flatten();
        let mut saves = files.filter(|it| it.path().ends_with("jumpline-walk/save.json"));
        saves.any(|it| fs::read_to_string(it.path()).unwrap().contains("a.tmx"))
    });
}
