//! The web page in a real window, under a window manager, as its player goes elsewhere.

use serde_json::json;

use super::browser::Browser;
use super::site::Site;
use super::{Desk, WAV};
use crate::support::screen::{Screen, wait_for};

const PAUSED: &str = "label('Paused') && now.held == ''";
const NOTE_SOUND: &str = "window.AudioContext = class extends AudioContext {
    constructor(...options) { super(...options); window.sound = this; }
}";

/// Clicks a place on the page with the real mouse.
fn click(screen: &Screen, browser: &mut Browser, [x, y]: [i32; 2]) {
    let top = browser
        .eval("screenY + outerHeight - innerHeight")
        .as_i64()
        .unwrap() as i32;
    screen.keys(&format!("mousemove {x} {} click 1", top + y));
}

/// Holds a key in the level, leaves, and lets go of it where the page cannot tell.
fn leave_running(screen: &Screen, browser: &mut Browser, leave: &str) {
    screen.keys("keydown Left");
    browser.wait_until("now.level && now.held == 'left' && !label('Paused')");
    screen.keys(leave);
}

fn resume(screen: &Screen, browser: &mut Browser) {
    browser.wait_until(PAUSED);
    browser.wait_until("game.document.hasFocus()");
    screen.keys("key Escape");
    browser.wait_until("!label('Paused') && now.held == ''");
}

#[test]
#[ignore = "needs Chromium, Xvfb, Openbox, xdotool and `cargo xtask web`"]
fn every_way_of_leaving_the_page_pauses_with_nothing_held_and_a_hidden_tab_is_silent() {
    let (desk, screen) = (Desk::new(), Screen::new());
    desk.write("game/game.toml", format!("{}music = 'a.wav'", super::GAME));
    desk.write("game/a.wav", WAV);
    let _manager = screen.start(&mut desk.command("openbox"));
    wait_for("the window manager", || {
        screen.xdotool("get_desktop").is_some()
    });
    let (site, mut browser) = (Site::of(&desk), Browser::in_window(&desk, &screen));
    browser.prepare_pages(NOTE_SOUND);
    browser.start(&site.page());
    click(&screen, &mut browser, [20, 20]);
    browser.wait_until("document.hasFocus()");
    screen.keys("key Return");
    browser.wait_until("sound.state == 'running'");

    leave_running(&screen, &mut browser, "key ctrl+1");
    browser.wait_until("document.hidden && sound.state == 'suspended'");
    screen.keys("keyup Left key ctrl+2");
    browser.wait_until("sound.state == 'running'");
    resume(&screen, &mut browser);

    leave_running(&screen, &mut browser, "mousemove 0 0");
    click(&screen, &mut browser, [400, -25]);
    browser.wait_until(PAUSED);
    screen.keys("keyup Left");
    click(&screen, &mut browser, [20, 20]);
    resume(&screen, &mut browser);

    screen.keys("key F11");
    browser.wait_until("document.fullscreenElement");
    leave_running(&screen, &mut browser, "keyup Left key Escape");
    browser.wait_until("!document.fullscreenElement");
    resume(&screen, &mut browser);

    let other =
        json!({"url": "about:blank", "newWindow": true, "left": 820, "width": 400, "height": 300});
    browser.call("Target.createTarget", other);
    browser.wait_until("!document.hasFocus()");
    click(&screen, &mut browser, [20, 20]);
    resume(&screen, &mut browser);
    leave_running(
        &screen,
        &mut browser,
        "keydown alt key Tab sleep 0.5 keyup alt",
    );
    browser.wait_until(PAUSED);
    screen.keys("keyup Left");

    browser.start(&site.framed(""));
    click(&screen, &mut browser, [20, 20]);
    browser.wait_until("game.document.hasFocus()");
    screen.keys("key Return");
    click(&screen, &mut browser, [700, 400]);
    browser.wait_until(&format!("{PAUSED} && !game.document.hasFocus()"));
}
