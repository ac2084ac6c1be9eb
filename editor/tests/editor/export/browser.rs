//! Chromium, driven over its DevTools pipe, with an exported game in it.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use egui::{Pos2, Rect};
use serde_json::{Value, json};

use super::Desk;
use crate::support::screen::{Running, Screen};

/// Chromium reads commands from descriptor 3 and answers on 4. Root cannot use its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: &str = "--remote-debugging-pipe --no-first-run --disable-quic --test-type --mute-audio \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    --password-store=basic --use-angle=swiftshader --enable-unsafe-swiftshader \
    --window-position=0,0 --window-size=800,620";
/// Names what the game's page, or the one in its frame, says of itself.
const STATUS: &str = "var game = window[0] ?? window, now = game.jumpline?.status(), \
    label = (text) => now.labels.find((it) => it.text == text);";

pub struct Browser {
    process: Running,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
}

impl Browser {
    pub fn open(desk: &Desk) -> Self {
        Self::with_density(desk, 1.0)
    }

    pub fn with_density(desk: &Desk, density: f32) -> Self {
        let density = format!("--force-device-scale-factor={density}");
        Self::attach(Running::start(
            Self::command(desk).args(["--headless", &density]),
        ))
    }

    pub fn in_window(desk: &Desk, screen: &Screen) -> Self {
        Self::attach(screen.start(&mut Self::command(desk)))
    }

    fn command(desk: &Desk) -> Command {
        let mut command = desk.command("sh");
        command
            .args(["-c", LAUNCH, "sh"])
            .args(FLAGS.split_whitespace())
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!(
                "--user-data-dir={}",
                desk.path("profile").display()
            ))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        command
    }

    fn attach(mut process: Running) -> Self {
        let mut browser = Self {
            answers: BufReader::new(process.0.stdout.take().unwrap()),
            process,
            session: None,
            calls: 0,
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.process.0.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium is missing, or has stopped");
            let mut answer: Value = serde_json::from_slice(&bytes).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].take();
            }
        }
    }

    pub fn visit(&mut self, address: &str) {
        self.call("Page.navigate", json!({"url": address}));
    }

    /// Visits a page, and waits for the game's title screen.
    pub fn start(&mut self, address: &str) {
        self.visit("about:blank");
        self.wait_until("!now");
        self.visit(address);
        self.wait_until("label('Settings')");
    }

    /// Runs a script in every page from now on, before the page's own.
    pub fn prepare_pages(&mut self, script: &str) {
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": script}),
        );
    }

    /// The value of a script, which is null if it throws. It can use the names of [`STATUS`].
    pub fn eval(&mut self, script: &str) -> Value {
        let script = format!("{STATUS} {script}");
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    /// A rectangle that a script gives as its left, top, right and bottom.
    pub fn rect(&mut self, script: &str) -> Rect {
        let [left, top, right, bottom]: [f32; 4] =
            serde_json::from_value(self.eval(script)).unwrap();
        Rect::from_x_y_ranges(left..=right, top..=bottom)
    }

    /// Waits for a label, and returns its middle on the page.
    #[track_caller]
    pub fn place(&mut self, label: &str) -> Pos2 {
        self.wait_until(&format!("label({label:?})"));
        let corner = "(({x, y}) => [x, y, x, y])(game.document.querySelector('canvas').getBoundingClientRect())";
        self.rect(&format!("label({label:?}).box")).center() + self.rect(corner).min.to_vec2()
    }

    /// Clicks a row, once a click is no longer a stray second one.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let Pos2 { x, y } = self.settled_place(label);
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    #[track_caller]
    pub fn settled_place(&mut self, label: &str) -> Pos2 {
        self.place(label);
        thread::sleep(Duration::from_millis(500));
        self.wait_for_frames();
        self.place(label)
    }

    pub fn wait_for_frames(&mut self) {
        self.eval("(async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) })()");
    }

    /// How many colours a screenshot has.
    pub fn colors(&mut self) -> u64 {
        let shot = self.call("Page.captureScreenshot", json!({}));
        let script = format!(
            "(async () => {{
                const image = await createImageBitmap(await (await fetch('data:;base64,' + {})).blob());
                const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
                pen.drawImage(image, 0, 0);
                return new Set(new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer)).size;
            }})()",
            shot["data"]
        );
        self.eval(&script).as_u64().unwrap()
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: &str) {
        let holds = (0..1200).any(|_| {
            thread::sleep(Duration::from_millis(100));
            self.eval(&format!("Boolean({condition})")) == true
        });
        let page = self.eval("[game.document.body.innerText, now]");
        assert!(
            holds,
            "gave up waiting for {condition}; the page says {page}"
        );
    }

    /// Presses or releases a key, through the browser's own input handling.
    pub fn key(&mut self, code: &str, down: bool) {
        self.key_marked(code, code, down);
    }

    pub fn press(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// As [`key`](Self::key), on a keyboard that has `mark` at that place.
    pub fn key_marked(&mut self, code: &str, mark: &str, down: bool) {
        let kind = if down { "keyDown" } else { "keyUp" };
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": kind, "key": mark, "code": code}),
        );
    }
}

impl Drop for Browser {
    /// Waiting closes the pipe, upon which Chromium leaves with all its helpers.
    fn drop(&mut self) {
        _ = self.process.0.wait();
    }
}
