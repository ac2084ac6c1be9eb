//! Exports, from the command line and from the window, and what players then do with them.

#[cfg(target_os = "linux")]
mod browser;
mod command;
mod credits;
mod dialog;
mod face;
#[cfg(target_os = "linux")]
mod focus;
mod gate;
mod mechanics;
mod own_rust;
#[cfg(target_os = "linux")]
mod page;
#[cfg(target_os = "linux")]
mod phones;
mod platforms;
#[cfg(target_os = "linux")]
mod played;
mod privacy;
mod replacing;
#[cfg(target_os = "linux")]
mod site;
mod sprites;
#[cfg(target_os = "linux")]
mod web_runtime;
#[cfg(target_os = "linux")]
mod wine;
mod worlds;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use jumpline_game::pack::{Pack, RUNTIME_MARK};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{png, write};

const GAME: &str =
    "title = 'Walk'\nid = 'walk'\nallowed_folders = ['../shared']\nlevels = ['levels/a.tmx']\n";
const TILESET: &str = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
 <image source="t.png" width="8" height="8"/>
</tileset>"#;
/// Won by walking right. Its art is outside the game's folder.
const LEVEL: &str = r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
 <tileset firstgid="1" source="../../shared/t.tsx"/>
 <objectgroup>
  <object id="1" type="solid" x="0" y="400" width="800" height="80"/>
  <object id="2" type="spawn" x="400" y="400"><point/></object>
  <object id="3" type="goal" x="500" y="340" width="32" height="60"/>
 </objectgroup>
</map>"#;
/// Shuts the player of [`LEVEL`] in, when it is put before `</objectgroup>`.
const CAGE: &str = r#"<object id="4" type="solid" x="440" y="0" width="32" height="400"/>
  <object id="5" type="solid" x="0" y="200" width="472" height="32"/>"#;
const DESKTOP: &str = "game --out out --runtime runtime";
const WEB: &str = "game --out out --web --runtime web";
/// Two samples of silence.
const WAV: &[u8] =
    b"RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0@\x1f\0\0@\x1f\0\0\x01\0\x08\0data\x02\0\0\0\x80\x80";

/// [`LEVEL`] with more objects.
fn level_with(objects: &str) -> String {
    LEVEL.replace("</objectgroup>", &format!("{objects}</objectgroup>"))
}

/// [`LEVEL`] with more children of the map.
fn map_with(elements: &str) -> String {
    LEVEL.replace("<objectgroup>", &format!("{elements}<objectgroup>"))
}

/// A designer's disk: `game/`, `shared/`, and stand-ins for the runtimes.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self::within(&std::env::temp_dir())
    }

    fn within(folder: &Path) -> Self {
        let desk = Self(tempfile::tempdir_in(folder).unwrap());
        desk.write("game/game.toml", GAME);
        desk.write("game/levels/a.tmx", LEVEL);
        desk.write("game/levels/a.run", "600 right");
        desk.write("shared/t.tsx", TILESET);
        desk.write("shared/t.png", png(8, 8));
        // Enough for an export to take them as runtimes, and quick to zip.
        desk.write("runtime", format!("\x7fELF {RUNTIME_MARK}"));
        desk.write("web/jumpline.js", "export function start() {}");
        desk.write("web/jumpline_bg.wasm", format!("\0asm {RUNTIME_MARK}"));
        desk
    }

    /// With the sample game in `sample/`.
    fn with_sample() -> Self {
        let desk = Self::new();
        for (name, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets")) {
            desk.write(&format!("sample/{name}"), bytes);
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        write(&self.0, name, bytes);
    }

    /// A program run here, with no display or sound, that keeps its saves here too.
    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.0)
            .env("XDG_DATA_HOME", self.0.path());
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "PULSE_SERVER",
            "XDG_RUNTIME_DIR",
        ] {
            command.env_remove(name);
        }
        command
    }

    fn try_export(&self, args: &str) -> Output {
        let mut command = self.command(env!("CARGO_BIN_EXE_jumpline"));
        command
            .arg("export")
            .args(args.split(' '))
            .output()
            .unwrap()
    }

    /// Returns the warnings.
    fn export(&self, args: &str) -> String {
        let output = self.try_export(args);
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{warnings}");
        warnings
    }

    /// Returns the errors.
    fn refused(&self, args: &str) -> String {
        let output = self.try_export(args);
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// The pack of the download in `out/`.
    fn pack(&self) -> Pack {
        Pack::attached_to(&self.path("out/Walk")).unwrap().unwrap()
    }

    /// The path of the file of the page in `out/` whose name ends so.
    fn part(&self, ending: &str) -> String {
        let mut names = files_in(&self.path("out")).into_keys();
        format!("out/{}", names.find(|it| it.ends_with(ending)).unwrap())
    }

    fn unzip(&self, zip: &str, into: &str) {
        let file = fs::File::open(self.path(zip)).unwrap();
        zip::ZipArchive::new(file)
            .unwrap()
            .extract(self.path(into))
            .unwrap();
    }
}

/// Something in the folder that cargo builds into.
fn built(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(path);
    assert!(path.exists(), "{} has not been built", path.display());
    path
}

/// Every file under a folder, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .map(Result::unwrap);
    let read = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(folder).unwrap().to_str().unwrap();
        (name.replace('\\', "/"), fs::read(file.path()).unwrap())
    };
    entries.filter(|it| it.path().is_file()).map(read).collect()
}
