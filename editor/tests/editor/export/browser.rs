//! Headless Chromium, driven over its DevTools pipe, and a server for it on this machine.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

/// Chromium reads commands from descriptor 3 and answers on 4. Root cannot use its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --disable-quic \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=800,620";

/// Serves files under a sub-folder, as itch.io does, and returns the page's address.
pub fn serve(files: BTreeMap<String, Vec<u8>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!(
        "http://{}/html/7/index.html",
        listener.local_addr().unwrap()
    );
    let files = Arc::new(files);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let files = files.clone();
            thread::spawn(move || respond(stream, &files));
        }
    });
    address
}

fn respond(mut stream: TcpStream, files: &BTreeMap<String, Vec<u8>>) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let name = request
        .first()?
        .split(' ')
        .nth(1)?
        .strip_prefix("/html/7/")?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html",
        "js" => "text/javascript",
        _ => "application/octet-stream",
    };
    let body = files.get(name)?;
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n").ok()?;
    stream.write_all(body).ok()
}

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
}

impl Browser {
    pub fn open(profile: &Path) -> Self {
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH, "sh"])
            .args(FLAGS.split_whitespace())
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!("--user-data-dir={}", profile.display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Self {
            answers: BufReader::new(process.stdout.take().unwrap()),
            process,
            session: None,
            calls: 0,
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{call}\0").unwrap();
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

    /// The value of a script, which is null if it throws.
    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        let holds = (0..1200).any(|_| {
            thread::sleep(Duration::from_millis(100));
            self.eval(condition) == true
        });
        let page = self.eval("document.body.innerText");
        assert!(
            holds,
            "gave up waiting for {condition}; the page says {page}"
        );
    }

    /// Presses or releases a key, through the browser's own input handling.
    pub fn key(&mut self, code: &str, down: bool) {
        let kind = if down { "keyDown" } else { "keyUp" };
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": kind, "key": code, "code": code}),
        );
    }
}

impl Drop for Browser {
    /// Waiting closes the pipe, upon which Chromium leaves with all its helpers.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
