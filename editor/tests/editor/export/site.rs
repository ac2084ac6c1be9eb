//! A server on this machine for an exported page, which lets browsers keep every file.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use super::{Desk, files_in};

type Files = BTreeMap<String, Vec<u8>>;

/// Serves files under a sub-folder, as itch.io does.
pub struct Site {
    folder: String,
    pub files: Arc<Mutex<Files>>,
}

impl Site {
    pub fn new(files: Files) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self {
            folder: format!("http://{}/html/7", listener.local_addr().unwrap()),
            files: Arc::new(Mutex::new(files)),
        };
        let files = site.files.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let files = files.clone();
                thread::spawn(move || respond(stream, &files));
            }
        });
        site
    }

    /// The desk's game, exported with the real runtime.
    pub fn of(desk: &Desk) -> Self {
        let site = Self::new(Files::new());
        site.upload(desk);
        site
    }

    pub fn upload(&self, desk: &Desk) {
        desk.export("game --out out --web --unproven");
        *self.files.lock().unwrap() = files_in(&desk.path("out"));
    }

    pub fn page(&self) -> String {
        format!("{}/index.html", self.folder)
    }

    /// The address of a page that has the game at its top left, in a frame with these attributes.
    pub fn framed(&self, attributes: &str) -> String {
        let frame = format!(
            "<body style='margin: 0; height: 100vh'>\
             <iframe src=index.html width=600 height=360 frameborder=0 {attributes}></iframe>"
        );
        (self.files.lock().unwrap()).insert("frame.html".into(), frame.into());
        format!("{}/frame.html", self.folder)
    }
}

fn respond(mut stream: TcpStream, files: &Mutex<Files>) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let path = request.first()?.split([' ', '?']).nth(1)?;
    let name = path.strip_prefix("/html/7/")?;
    let Some(body) = files.lock().unwrap().get(name).cloned() else {
        return write!(stream, "HTTP/1.0 404 Not Found\r\n\r\n").ok();
    };
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html",
        "js" => "text/javascript",
        _ => "application/octet-stream",
    };
    let head = format!("Content-Type: {kind}\r\nCache-Control: max-age=86400");
    write!(stream, "HTTP/1.0 200 OK\r\n{head}\r\n\r\n").ok()?;
    stream.write_all(&body).ok()
}
