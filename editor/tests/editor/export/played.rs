//! Exports with real runtimes, played with their sources gone.

use std::fs;
use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions, replay, report_on};
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use serde_json::json;

use super::browser::Browser;
use super::site::Site;
use super::{Desk, files_in};
use crate::support::Window;

/// A level of the sample, with its clear run and the state in which that ends natively.
struct Evidence {
    level: String,
    run: String,
    end: String,
}

/// Exports the sample, unzips it under a path with spaces, and deletes everything else.
fn ship(desk: &Desk, options: &str, zip: &str) -> Vec<Evidence> {
    let game = GameFile::load(&Disk, &desk.path("sample/game.toml")).unwrap();
    let evidence = game.levels().iter().map(|written| {
        let path = game.resolve(&Disk, written);
        let stage = Stage::load(Arc::new(Disk), &path, None, &StageOptions::default()).unwrap();
        let run = Run::load(&Disk, &Run::path_beside(&path)).unwrap();
        Evidence {
            level: written.clone(),
            run: run.to_string(),
            end: report_on(&stage, &replay(&stage, &run)),
        }
    });
    let evidence = evidence.collect();
    // A first level that any hand can win, however slowly this machine draws.
    let text = fs::read_to_string(game.path()).unwrap();
    desk.write(
        "sample/game.toml",
        text.replace(
            "levels = [",
            "allowed_folders = ['..']\nlevels = ['../game/levels/a.tmx',",
        ),
    );
    assert_eq!(desk.export(&format!("sample --out out{options}")), "");
    desk.unzip(zip, "My Games/é 1");
    for source in ["sample", "game", "shared"] {
        fs::remove_dir_all(desk.path(source)).unwrap();
    }
    evidence
}

fn play_on_the_desktop(options: &str) {
    let desk = Desk::with_sample();
    let evidence = ship(&desk, options, "out/Sprout-linux.zip");
    let program = desk.path("My Games/é 1/Sprout");
    for Evidence { level, run, end } in evidence {
        desk.write("clear.run", run);
        let output = desk
            .command(&program)
            .args(["replay", &level, "clear.run"])
            .output();
        assert_eq!(
            String::from_utf8(output.unwrap().stdout).unwrap().trim(),
            end
        );
    }

    let window = Window::of(&mut desk.command(&program), "^Sprout$");
    let save = desk.path("jumpline-sprout/save.json");
    window.wait_for(|| {
        window.key("Return");
        window.hold("Right");
        fs::read_to_string(&save).is_ok_and(|text| text.contains("a.tmx"))
    });
    drop(window);

    let file = fs::File::options().write(true).open(&program).unwrap();
    file.set_len(file.metadata().unwrap().len() - 1000).unwrap();
    drop(file);
    let output = desk.command(&program).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("damaged"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_download_plays_anywhere_and_reports_damage() {
    play_on_the_desktop("");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_serves_as_a_runtime() {
    play_on_the_desktop(&format!(" --runtime {}", env!("CARGO_BIN_EXE_jumpline")));
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn the_web_page_plays_saves_and_agrees_with_the_native_game() {
    let desk = Desk::with_sample();
    let evidence = ship(&desk, " --web", "out/Sprout-web.zip");
    let files = files_in(&desk.path("My Games/é 1"));
    let size = fs::metadata(desk.path("out/Sprout-web.zip")).unwrap().len();
    assert!(size <= 3_500_000, "{size} bytes");
    let mut browser = Browser::open(&desk);
    browser.start(&Site::new(files).page());

    for Evidence { level, run, end } in evidence {
        let script = format!("jumpline.replay({}, {})", json!(level), json!(run));
        assert_eq!(browser.eval(&script), end);
    }

    browser.press("Enter");
    browser.key("ArrowRight", true);
    browser.wait_until("localStorage['jumpline-sprout/save.json'].includes('a.tmx')");
}
