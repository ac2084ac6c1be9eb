//! What comes out of the speakers, which here are the null sink of a private PulseAudio.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Folder;
use crate::screen::{Running, Screen, wait_for};
use crate::worlds::{self, Room};

const RATE: usize = 8000;

struct Speakers {
    address: String,
    recorder: Running,
    _server: Running,
}

/// One of PulseAudio's programs, which keeps all its files in `folder`.
fn private(program: &str, folder: &Folder) -> Command {
    let mut command = Command::new(program);
    for name in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"] {
        command.env(name, folder.0.path());
    }
    command.stderr(Stdio::null());
    command
}

impl Speakers {
    /// Their socket is where `PULSE_RUNTIME_PATH` would lead, if it named the folder.
    fn new(folder: &Folder) -> Self {
        let socket = folder.0.path().join("native");
        _ = fs::remove_file(&socket);
        let listen = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        );
        let modules = ["module-null-sink", "module-stream-restore", &listen];
        let server = Running::start(
            private("pulseaudio", folder)
                .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"])
                .args(modules.iter().flat_map(|module| ["-L", module])),
        );
        wait_for("the sound server", || socket.exists());
        let address = format!("unix:{}", socket.display());
        let recorder = Running::start(
            private("parec", folder)
                .args([
                    "--server",
                    &address,
                    "--device=null.monitor",
                    "--latency-msec=50",
                ])
                .args(["--format=s16le", "--channels=1", &format!("--rate={RATE}")])
                .stdout(Stdio::piped()),
        );
        Self {
            address,
            recorder,
            _server: server,
        }
    }

    /// The pitch in Hz of the next tenth of a second, which is 0 for silence.
    fn pitch(&mut self) -> usize {
        let mut bytes = [0; RATE / 10 * 2];
        (self.recorder.0.stdout.as_mut().unwrap())
            .read_exact(&mut bytes)
            .unwrap();
        let samples = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair));
        let mut signs = Vec::from_iter(
            samples
                .filter(|it| it.unsigned_abs() > 200)
                .map(i16::signum),
        );
        // Gaps, which a busy machine leaves, do not count as time.
        let sounding = signs.len().max(100);
        signs.dedup();
        signs.len() * RATE / sounding / 2
    }

    /// Whether the pitch passes a test at some time in the next second.
    fn hears(&mut self, test: impl Fn(usize) -> bool) -> bool {
        (0..10).any(|_| test(self.pitch()))
    }
}

/// Half a second of a square wave, as an 8-bit WAV file.
fn tone(hertz: usize) -> Vec<u8> {
    let samples = (0..RATE / 2).map(|index| [64, 192][index * hertz * 2 / RATE % 2]);
    let word = |number: usize| (number as u32).to_le_bytes();
    let header: [&[u8]; 10] = [
        b"RIFF",
        &word(36 + samples.len()),
        b"WAVEfmt ",
        &word(16),
        &[1, 0, 1, 0],
        &word(RATE),
        &word(RATE),
        &[1, 0, 8, 0],
        b"data",
        &word(samples.len()),
    ];
    header.concat().into_iter().chain(samples).collect()
}

fn listen(game_toml: &str, check: impl FnOnce(&Screen, &mut Speakers)) {
    let (screen, folder) = (Screen::new(), Folder::new());
    folder.write("game.toml", game_toml);
    folder.write("500.wav", tone(500));
    folder.write("music.ogg", include_bytes!("../../../assets/music/day.ogg"));
    let mut speakers = Speakers::new(&folder);
    let mut command = folder.command("a.tmx");
    let _game = screen.open(command.env("PULSE_SERVER", &speakers.address), "^A$");
    check(&screen, &mut speakers);
}

#[test]
#[ignore = "needs PulseAudio, Xvfb and xdotool"]
fn a_jump_plays_the_sound_that_the_game_gives_it() {
    listen("[sounds]\njump = '500.wav'", |screen, speakers| {
        assert_eq!(speakers.pitch(), 0);
        wait_for("the jump's pitch", || {
            screen.keys("key space");
            speakers.hears(|pitch| pitch.abs_diff(500) < 25)
        });
    });
}

#[test]
#[ignore = "needs PulseAudio, Xvfb and xdotool"]
fn ogg_music_plays_until_its_volume_is_turned_down() {
    listen("music = 'music.ogg'", |screen, speakers| {
        wait_for("the music", || speakers.hears(|pitch| pitch > 50));
        screen.keys("key Escape Down Down Return Down Left Left Left Left Left Left Left");
        wait_for("silence", || {
            (0..3).all(|_| !speakers.hears(|pitch| pitch > 0))
        });
    });
}

#[test]
#[ignore = "needs PulseAudio, Xvfb and xdotool"]
fn a_room_brings_its_own_music_which_carries_on_into_the_next() {
    let (screen, folder) = (Screen::new(), Folder::new());
    let music = r#"<properties><property name="music" type="file" value="900.wav"/></properties>"#;
    let rooms = [
        Room::new("a", [0, 0]).with("spawn", [280, 160, 0, 0], &[]),
        Room {
            head: music.into(),
            ..Room::new("b", [320, 0])
        },
        Room::new("c", [640, 0]).with("checkpoint", [200, 136, 16, 24], &[]),
    ];
    for (name, bytes) in worlds::files(&rooms) {
        folder.write(&name, bytes);
    }
    folder.write(
        "game.toml",
        format!("title = 'W'\nmusic = '500.wav'\n{}", worlds::GAME),
    );
    folder.write("500.wav", tone(500));
    folder.write("900.wav", tone(900));
    let mut speakers = Speakers::new(&folder);
    let mut command = folder.command(".");
    let _game = screen.open(command.env("PULSE_SERVER", &speakers.address), "^W$");
    wait_for("the game's music", || {
        speakers.hears(|pitch| pitch.abs_diff(500) < 25)
    });
    wait_for("the checkpoint in the last room", || {
        screen.keys("key Return keydown Right");
        speakers.pitch();
        folder.0.path().join("jumpline-w/save.json").exists()
    });
    // Four seconds of it, which is more than was recorded in the room before. A busy machine leaves gaps.
    for _ in 0..40 {
        wait_for("the room's music", || {
            speakers.hears(|pitch| pitch.abs_diff(900) < 45)
        });
    }
}

fn humming_game() -> Folder {
    let folder = Folder::new();
    let game = "title = 'Hum'\nmusic = '500.wav'\nlevels = ['a.tmx']";
    folder.write("game.toml", game);
    folder.write("500.wav", tone(500));
    folder
}

#[test]
#[ignore = "needs PulseAudio, Xvfb and xdotool"]
fn the_game_finds_a_sound_server_that_starts_late_or_restarts() {
    let (screen, folder) = (Screen::new(), humming_game());
    let mut command = folder.command(".");
    let _game = screen.open(command.env("PULSE_RUNTIME_PATH", folder.0.path()), "^Hum$");
    for _ in 0..2 {
        let mut speakers = Speakers::new(&folder);
        wait_for("the music", || {
            speakers.hears(|pitch| pitch.abs_diff(500) < 25)
        });
    }
}

#[test]
#[ignore = "needs PulseAudio, Xvfb and xdotool"]
fn the_desktops_mixer_keeps_the_games_volume_under_its_title() {
    let (screen, folder) = (Screen::new(), humming_game());
    let speakers = Speakers::new(&folder);
    let pactl = |args: &str| {
        let mut command = private("pactl", &folder);
        command.args(["--server", &speakers.address, "--format=json"]);
        command.args(args.split(' ')).output().unwrap().stdout
    };
    let stream = || serde_json::from_slice::<Value>(&pactl("list sink-inputs")).unwrap()[0].clone();
    for volume in ["100%", "20%"] {
        wait_for("the last game to go", || stream().is_null());
        let mut command = folder.command(".");
        let _game = screen.open(command.env("PULSE_SERVER", &speakers.address), "^Hum$");
        wait_for("the game's stream", || !stream().is_null());
        let stream = stream();
        assert_eq!(stream["properties"]["application.name"], "Hum");
        assert_eq!(stream["volume"]["front-left"]["value_percent"], volume);
        pactl(&format!("set-sink-input-volume {} 20%", stream["index"]));
    }
}
