mod face;
mod menus;
mod phones;
mod scripts;
mod worlds;

use std::path::Path;

use egui::{Event, Key, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::*;
use crate::StageOptions;
use crate::controls::{PadButton, PadEvent};
use crate::pack::Pack;

const GAME: &str = "title = 'Test'\nending = 'Bye'\nlevels = ['one.tmx', 'two.tmx']";
/// A floor with a coin and a goal a few steps to the right of the spawn.
const LEVEL: &str = r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
 <objectgroup>
  <object id="1" type="solid" x="0" y="400" width="800" height="80"/>
  <object id="2" type="spawn" x="100" y="400"><point/></object>
  <object id="3" type="coin" x="140" y="380" width="16" height="16"/>
  <object id="4" type="goal" x="200" y="340" width="32" height="60"/>
 </objectgroup>
</map>"#;
/// The player starts in a thing that gives the dash, and has three pages to say about it.
const GIFT: &str = r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
 <properties><property name="jumpline" type="int" value="2"/></properties>
 <objectgroup>
  <object id="1" type="solid" x="0" y="400" width="800" height="80"/>
  <object id="2" type="spawn" x="100" y="400"><point/></object>
  <object id="3" type="ability" x="90" y="376" width="24" height="24">
   <properties><property name="say" value="First&#10;&#10;Second&#10;&#10;Third"/></properties>
  </object>
 </objectgroup>
</map>"#;
const BLOBS: &str = r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
 <properties><property name="mode" value="blobs"/></properties>
 <objectgroup>
  <object id="1" type="blob" x="380" y="220" width="40" height="40">
   <properties><property name="player" type="bool" value="true"/></properties><ellipse/>
  </object>
  <object id="2" type="blob" x="40" y="200" width="80" height="80"><ellipse/></object>
 </objectgroup>
</map>"#;

type Files = Vec<(String, Vec<u8>)>;

/// The whole game with no window, speakers or pads, and its save in a folder of its own.
struct Player {
    harness: Harness<'static, App>,
    files: Files,
    saves: TempDir,
}

impl Player {
    fn new() -> Self {
        Self::with([LEVEL, LEVEL], tempfile::tempdir().unwrap())
    }

    fn with(levels: [&'static str; 2], saves: TempDir) -> Self {
        let files = [
            ("game.toml", GAME),
            ("one.tmx", levels[0]),
            ("two.tmx", levels[1]),
        ];
        Self::of(
            files.map(|(path, text)| (path.into(), text.into())).into(),
            saves,
        )
    }

    fn of(files: Files, saves: TempDir) -> Self {
        Self::on(None, files, saves)
    }

    /// On a `phone` of this width, height and density, or else in a window.
    fn on(phone: Option<[f32; 3]>, files: Files, saves: TempDir) -> Self {
        let [width, height, density] = phone.unwrap_or([800.0, 480.0, 1.0]);
        let mut pack = Pack::default();
        for (path, bytes) in &files {
            pack.insert(Path::new(path), bytes.clone());
        }
        let game = Game::packed(pack, StageOptions::default()).unwrap();
        let devices = Devices {
            audio: Audio::silent(),
            controls: Controls::default(),
            store: Some(Store::in_folder(saves.path())),
            is_handheld: phone.is_some(),
        };
        let builder = Harness::builder()
            .with_size([width, height])
            .with_pixels_per_point(density)
            .with_step_dt(1.0 / 60.0);
        let harness = builder.build_eframe(|new| App::with_devices(&new.egui_ctx, game, devices));
        Self {
            harness,
            files,
            saves,
        }
    }

    fn playing(first: &'static str) -> Self {
        let mut player = Self::with([first, LEVEL], tempfile::tempdir().unwrap());
        player.choose("Play");
        player
    }

    fn restarted(self) -> Self {
        drop(self.harness);
        Self::of(self.files, self.saves)
    }

    /// Where the widget with this label is, in points.
    fn place(&self, label: &str) -> Option<Rect> {
        Some(self.harness.query_by_label(label)?.rect())
    }

    /// What the row with this label shows.
    fn value(&self, label: &str) -> String {
        self.harness.get_by_label(label).value().unwrap()
    }

    fn click(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.harness.drag_at(at);
        self.harness.drop_at(at);
        self.harness.run_steps(2);
    }

    fn sees(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// Clicks a row, and waits out any transition and the time in which a second click would be stray.
    fn choose(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(42);
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.harness.key_press(key);
            self.harness.run_steps(2);
        }
    }

    fn press_pad(&mut self, button: PadButton) {
        for down in [true, false] {
            (self.harness.state_mut().controls).note_pad(1, PadEvent::Button(button, down));
            self.harness.run_steps(2);
        }
    }

    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        self.harness.event(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        self.harness.run_steps(5);
    }

    fn win(&mut self) {
        self.harness.key_down(Key::ArrowRight);
        self.harness.run_steps(130);
        self.harness.key_up(Key::ArrowRight);
        self.harness.step();
        assert!(self.sees("Level complete!"));
    }

    fn state(&self) -> &crate::State {
        &self.harness.state().session.as_ref().unwrap().state
    }

    fn ticks_in_a_second(&mut self) -> u32 {
        let before = self.state().tick();
        self.harness.run_steps(60);
        self.state().tick() - before
    }
}

#[test]
fn a_game_goes_from_the_title_through_its_levels_to_the_ending() {
    let mut player = Player::new();
    player.choose("Play");
    player.win();
    assert!(player.sees("Coins 1/1") && player.sees("Deaths 0"));
    player.choose("Next level");
    player.win();
    player.choose("Finish");
    assert!(player.sees("Bye") && player.sees("Coins 2/2"));
    player.choose("Title screen");
    assert!(player.sees("Test"));
}

#[test]
fn a_level_opens_once_the_one_before_is_won_and_stays_open() {
    let mut player = Player::new();
    player.choose("Level select");
    player.choose("02  Two");
    assert!(player.sees("01  One"), "a locked level must not start");
    player.choose("01  One");
    player.win();

    let mut player = player.restarted();
    player.choose("Continue");
    assert_eq!(player.harness.state().pages().level, Some(1));
}

#[test]
fn a_pad_works_the_menus_and_its_press_there_is_no_jump() {
    let mut player = Player::playing(LEVEL);
    player.press_pad(PadButton::Start);
    player.press_pad(PadButton::Down);
    player.press_pad(PadButton::Down);
    player.press_pad(PadButton::South);
    assert!(player.sees("Music"));
    player.press_pad(PadButton::East);
    player.press_pad(PadButton::Up);
    player.press_pad(PadButton::Up);
    let standing = player.state().position();
    player.press_pad(PadButton::South);
    assert!(!player.sees("Paused"));
    assert_eq!(player.state().position(), standing);
}

#[test]
fn losing_the_focus_pauses() {
    let mut player = Player::playing(LEVEL);
    player.harness.event(Event::WindowFocused(true));
    player.harness.event(Event::WindowFocused(false));
    player.harness.step();
    assert!(player.sees("Paused"));
    assert_eq!(player.ticks_in_a_second(), 0);
}

#[test]
fn restarting_begins_the_level_again() {
    let mut player = Player::playing(LEVEL);
    player.harness.run_steps(100);
    player.press(&[Key::R]);
    player.harness.run_steps(20);
    assert!(player.state().tick() < 20);
}

#[test]
fn a_rebound_key_and_the_assist_speed_last_across_a_restart() {
    let mut player = Player::new();
    player.choose("Settings");
    player.press(&[Key::ArrowDown; 4]);
    player.press(&[Key::ArrowLeft; 5]);
    player.choose("Controls");
    player.choose("Jump");
    player.press(&[Key::C]);

    let mut player = player.restarted();
    player.choose("Play");
    assert!((29..=31).contains(&player.ticks_in_a_second()));
    let standing = player.state().position();
    player.press(&[Key::Space]);
    assert_eq!(player.state().position(), standing);
    player.press(&[Key::C]);
    assert!(player.state().position().y < standing.y);
}

#[test]
fn a_key_a_click_and_a_pad_each_turn_a_page() {
    let mut player = Player::playing(GIFT);
    assert!(player.sees("First"));
    player.press(&[Key::Enter]);
    player.choose("Second");
    assert!(player.sees("Third"));
    player.press_pad(PadButton::Up);
    assert!(!player.sees("Third"));
}

#[test]
fn a_blob_flees_the_pointer_changes_pace_and_can_be_lost() {
    let mut player = Player::playing(BLOBS);
    player.harness.drag_at(pos2(700.0, 240.0));
    player.harness.run_steps(60);
    assert!(player.state().velocity().x.px() < 0.0);
    player.harness.key_down(Key::Q);
    player.harness.step();
    assert!((14..=16).contains(&player.ticks_in_a_second()));
    player.harness.key_up(Key::Q);
    player.harness.key_down(Key::E);
    player.harness.run_steps(300);
    assert!(player.sees("Try again"));
}

#[test]
fn a_level_that_does_not_load_says_why_and_leaves_a_way_out() {
    let mut player = Player::with([LEVEL, "<map"], tempfile::tempdir().unwrap());
    player.choose("Play");
    player.win();
    player.choose("Next level");
    assert!(player.sees("two.tmx:1"));
    player.choose("Level select");
    assert!(player.sees("01  One"));
}
