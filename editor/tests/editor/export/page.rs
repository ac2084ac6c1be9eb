//! The web page, in a browser where things go wrong.

use std::fs;

use serde_json::json;

use super::browser::Browser;
use super::site::Site;
use super::{Desk, GAME, LEVEL};

fn says(words: &str) -> String {
    format!("document.body.innerText.includes({words:?})")
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn a_download_that_is_cut_short_says_to_reload_which_then_gets_past_the_cache() {
    for ending in [".wasm", ".pack", ".js"] {
        let desk = Desk::new();
        let (site, mut browser) = (Site::of(&desk), Browser::open(&desk));
        let name = desk.part(ending).replace("out/", "");
        site.files
            .lock()
            .unwrap()
            .get_mut(&name)
            .unwrap()
            .truncate(300);
        browser.visit(&site.page());
        browser.wait_until(&says("did not download completely"));
        site.upload(&desk);
        browser.eval("document.querySelector('button:not([hidden])').click()");
        browser.wait_until("label('Play')");
    }
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn a_damaged_pack_is_explained_on_the_page() {
    let desk = Desk::new();
    let (site, mut browser) = (Site::of(&desk), Browser::open(&desk));
    let name = desk.part(".pack").replace("out/", "");
    site.files.lock().unwrap().get_mut(&name).unwrap().fill(0);
    browser.visit(&site.page());
    browser.wait_until(&says("damaged"));
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn an_update_plays_over_a_cached_version() {
    let desk = Desk::new();
    let (site, mut browser) = (Site::of(&desk), Browser::open(&desk));
    let retitle = |title: &str| {
        desk.write("game/game.toml", GAME.replace("Walk", title));
        site.upload(&desk);
    };
    // The page is kept, but its pack never arrives.
    let pack = desk.part(".pack").replace("out/", "");
    site.files.lock().unwrap().remove(&pack);
    browser.visit(&site.page());
    browser.wait_until(&says("did not download"));
    retitle("Second");
    browser.start(&site.page());
    browser.wait_until("label('Second')");

    retitle("Third");
    browser.start(&site.page());
    browser.wait_until("label('Second')");
    browser.call("Page.reload", json!({}));
    browser.wait_until("label('Third')");
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn a_lost_context_is_replaced_and_the_level_goes_on_or_the_page_says_to_reload() {
    const LOSE: &str = "document.querySelector('canvas').getContext('webgl2')
        .getExtension('WEBGL_lose_context').loseContext()";
    let desk = Desk::new();
    let floor = r#"<object id="8" gid="1" x="0" y="300" width="200" height="200"/>"#;
    desk.write("game/levels/a.tmx", super::level_with(floor));
    let art = image::RgbImage::from_fn(8, 8, |x, y| image::Rgb([x as u8 * 30, y as u8 * 30, 0]));
    art.save(desk.path("shared/t.png")).unwrap();
    let (site, mut browser) = (Site::of(&desk), Browser::open(&desk));
    browser.start(&site.page());
    browser.press("Enter");
    browser.key("ArrowLeft", true);
    browser.wait_until("now.level.x < 390");
    for _ in 0..2 {
        browser.eval(LOSE);
        browser.wait_until("label('Paused') && now.level.x < 390 && now.held == ''");
        browser.press("Escape");
        browser.wait_until("!label('Paused')");
        assert!(browser.colors() > 64, "the art is drawn again");
    }
    browser.eval(&format!(
        "{LOSE}; HTMLCanvasElement.prototype.getContext = () => null"
    ));
    browser.wait_until(&says("Reload to go on"));
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn with_storage_blocked_the_game_says_so_and_keeps_progress_for_the_visit() {
    let desk = Desk::new();
    desk.write(
        "game/game.toml",
        GAME.replace("a.tmx'", "a.tmx', 'levels/b.tmx'"),
    );
    desk.write("game/levels/b.tmx", LEVEL);
    let mut browser = Browser::open(&desk);
    browser.prepare_pages(
        "Object.defineProperty(window, 'localStorage', \
         { get() { throw new DOMException('denied', 'SecurityError') } })",
    );
    browser.start(&Site::of(&desk).page());
    browser.press("Enter");
    browser.key("ArrowRight", true);
    browser.wait_until("now.labels.some((it) => it.text.startsWith('Could not save'))");
    browser.click("Level select");
    browser.wait_until("label('02  B').value.includes('New')");
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn ctrl_is_refused_a_french_key_keeps_its_name_and_forbidden_full_screen_stays_off() {
    let desk = Desk::new();
    let mut browser = Browser::open(&desk);
    let page = Site::of(&desk).framed("allow=\"fullscreen 'none'\"");
    browser.start(&page);
    browser.click("Settings");
    browser.click("Full screen");
    browser.settled_place("Controls");
    assert_eq!(browser.eval("label('Full screen').value"), "Off");
    browser.click("Controls");
    browser.click("Jump");
    browser.place("Cancel");
    browser.key_marked("ControlLeft", "Control", true);
    browser.key_marked("ControlLeft", "Control", false);
    browser.wait_until("now.labels.some((it) => it.text.includes('taken by the system'))");
    browser.key_marked("KeyZ", "w", true);
    browser.wait_until("label('Jump').value.startsWith('W ')");

    browser.start(&page);
    browser.click("Settings");
    browser.click("Controls");
    browser.wait_until("label('Jump').value.startsWith('W ')");
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn a_world_plays_across_an_edge() {
    let desk = Desk::new();
    let maps =
        json!([{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 800, "y": 0}]);
    desk.write(
        "game/levels/w.world",
        json!({"type": "world", "maps": maps}).to_string(),
    );
    desk.write("game/game.toml", GAME.replace("a.tmx", "w.world"));
    desk.write("game/levels/a.tmx", LEVEL.replace("\"goal\"", "\"coin\""));
    desk.write("game/levels/b.tmx", LEVEL);
    fs::rename(
        desk.path("game/levels/a.run"),
        desk.path("game/levels/w.run"),
    )
    .unwrap();
    let mut browser = Browser::open(&desk);
    browser.start(&Site::of(&desk).page());
    browser.press("Enter");
    browser.wait_until("now.level.room == 'a.tmx'");
    browser.key("ArrowRight", true);
    browser.wait_until("now.level.room == 'b.tmx' && label('Level complete!')");
}
