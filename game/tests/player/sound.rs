//! What comes out of the speakers, which here are the null sink of a private PulseAudio.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::Folder;
use crate::screen::{Running, Screen, wait_for};
use crate::worlds::{self, Room};

const RATE: usize = 8000;

struct Speakers {
    address: String,
    recorder: Running,
    _server: Running,
}

impl Speakers {
    fn new(folder: &Folder) -> Self {
        let socket = folder.0.path().join("pulse-socket");
        let private = |program| {
            let mut command = Command::new(program);
            for name in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"] {
                command.env(name, folder.0.path());
            }
            command.stderr(Stdio::null());
            command
        };
        let listen = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        );
        let server = Running::start(private("pulseaudio").args([
            "-n",
            "--exit-idle-time=-1",
            "-L",
            "module-null-sink",
            "-L",
            &listen,
        ]));
        wait_for("the sound server", || socket.exists());
        let address = format!("unix:{}", socket.display());
        let recorder = Running::start(
            private("parec")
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
