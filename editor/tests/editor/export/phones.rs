//! The web page under real touches, on screens of several sizes and densities.

use egui::{Pos2, Rect, Vec2, vec2};
use serde_json::json;

use super::browser::Browser;
use super::site::Site;
use super::{Desk, GAME, LEVEL};

const BLOBS: &str = r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
 <properties><property name="mode" value="blobs"/></properties>
 <objectgroup>
  <object id="1" type="blob" x="340" y="180" width="120" height="120">
   <properties><property name="player" type="bool" value="true"/></properties><ellipse/>
  </object>
  <object id="2" type="blob" x="10" y="10" width="130" height="130"><ellipse/></object>
  <object id="3" type="blob" x="680" y="360" width="110" height="110"><ellipse/></object>
 </objectgroup>
</map>"#;

impl Browser {
    /// The `notches` take from the left, the top, the right and the bottom.
    fn phone(desk: &Desk, size: Vec2, density: f32, notches: [u32; 4]) -> Self {
        let mut browser = Self::with_density(desk, density);
        browser.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 5}),
        );
        let [left, top, right, bottom] = notches;
        let insets = json!({"left": left, "top": top, "right": right, "bottom": bottom});
        browser.call(
            "Emulation.setSafeAreaInsetsOverride",
            json!({"insets": insets}),
        );
        browser.resize(size, density);
        browser
    }

    fn resize(&mut self, size: Vec2, density: f32) {
        let [width, height] = [size.x, size.y].map(|it| it as u32);
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Sends a `touchStart`, `touchMove`, `touchEnd` or `touchCancel`, with the fingers that stay down.
    fn touch(&mut self, kind: &str, fingers: &[Pos2]) {
        let points = fingers
            .iter()
            .enumerate()
            .map(|(id, at)| json!({"id": id, "x": at.x, "y": at.y}));
        let event = json!({"type": kind, "touchPoints": Vec::from_iter(points)});
        self.call("Input.dispatchTouchEvent", event);
    }

    #[track_caller]
    fn tap(&mut self, label: &str) {
        let at = self.settled_place(label);
        let size = self.rect(&format!("label({label:?}).box")).size();
        assert!(size.min_elem() >= 44.0, "{label} is {size}");
        self.touch("touchStart", &[at]);
        self.touch("touchEnd", &[]);
    }

    fn canvas(&mut self) -> Rect {
        self.rect("(({left, top, right, bottom}) => [left, top, right, bottom])(document.querySelector('canvas').getBoundingClientRect())")
    }

    fn wait_until_the_picture_spans(&mut self, size: Vec2) {
        let Vec2 { x, y } = size;
        self.wait_until(&format!(
            "(([left, top, right, bottom]) => Math.abs(Math.min({x} - right + left, {y} - bottom + top)) < 1)(now.picture)"
        ));
    }
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn a_game_fills_a_phone_clear_of_its_notches_and_is_played_with_thumbs_alone() {
    let desk = Desk::new();
    desk.write(
        "game/game.toml",
        format!("jumpline = 2\n{GAME}[tuning]\ndash = true\ndash_directions = 8"),
    );
    // The goal is out of the way of the trials.
    desk.write(
        "game/levels/a.tmx",
        LEVEL.replace(r#"x="500" y="340""#, r#"x="760" y="0""#),
    );
    let site = Site::of(&desk);
    for (size, density, notches) in [
        (vec2(390.0, 750.0), 2.0, [0, 47, 0, 34]),
        (vec2(844.0, 360.0), 3.0, [47, 0, 47, 21]),
        (vec2(412.0, 780.0), 2.625, [0; 4]),
        (vec2(320.0, 480.0), 1.0, [0; 4]),
    ] {
        let mut browser = Browser::phone(&desk, size, density, notches);
        browser.start(&site.page());
        let [left, top, right, bottom] = notches.map(|it| it as f32);
        let safe = Rect::from_x_y_ranges(left..=size.x - right, top..=size.y - bottom);
        let canvas = browser.canvas();
        assert!(
            canvas.min.distance(safe.min) + canvas.max.distance(safe.max) < 1.0,
            "{canvas}"
        );
        browser.place("Tap to choose");
        for label in ["Level select", "Back", "Settings", "Back", "Play"] {
            browser.tap(label);
        }
        let [left, right, up, jump, dash] =
            ["Left", "Right", "Up", "Jump", "Dash"].map(|it| browser.place(it));
        browser.wait_until_the_picture_spans(safe.size());
        let corner = Pos2::new(left.x, up.y);
        for (kind, fingers, held) in [
            ("touchStart", &[right][..], "right"),
            ("touchMove", &[left], "left"),
            ("touchStart", &[left, jump], "left jump"),
            ("touchMove", &[corner, dash], "left up dash"),
            ("touchEnd", &[], ""),
        ] {
            browser.touch(kind, fingers);
            browser.wait_until(&format!("now.held == {held:?}"));
        }
        browser.resize(size.yx(), density);
        browser.wait_for_frames();
        let turned = browser.canvas().size();
        browser.wait_until_the_picture_spans(turned);
        browser.tap("Pause");
        browser.tap("Resume");
        browser.place("Jump");
    }
}

#[test]
#[ignore = "needs Chromium and `cargo xtask web`"]
fn a_touch_ends_when_the_system_cancels_it_or_it_is_lifted_outside_the_frame() {
    let desk = Desk::new();
    desk.write("game/levels/a.tmx", BLOBS);
    let mut browser = Browser::phone(&desk, vec2(980.0, 500.0), 1.0, [0; 4]);
    browser.start(&Site::of(&desk).framed(""));
    browser.tap("Play");
    let slow = browser.place("Slow down");
    browser.touch("touchStart", &[Pos2::new(100.0, 180.0)]);
    browser.wait_until("now.held.startsWith('aim')");
    browser.touch("touchCancel", &[]);
    browser.wait_until("now.held == ''");

    let outside = Pos2::new(700.0, 180.0);
    browser.touch("touchStart", &[Pos2::new(500.0, 180.0), slow]);
    browser.wait_until("now.held.startsWith('aim')");
    browser.touch("touchMove", &[outside, slow]);
    browser.call(
        "Input.dispatchTouchEvent",
        json!({"type": "touchEnd", "touchPoints": [{"id": 1, "x": slow.x, "y": slow.y}]}),
    );
    browser.wait_for_frames();
    browser.touch("touchEnd", &[]);
    browser.wait_until("now.held == ''");
}
