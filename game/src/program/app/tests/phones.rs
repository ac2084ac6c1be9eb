//! The game on a phone, with nothing but fingers.

use egui::accesskit::Role;
use egui::{Vec2, vec2};
use egui_kittest::kittest::NodeT;

use super::worlds::fixture::{self, Room};
use super::*;

/// Widths, heights and densities.
const PHONES: [[f32; 3]; 9] = [
    [390.0, 750.0, 2.0],
    [390.0, 750.0, 3.0],
    [844.0, 360.0, 3.0],
    [412.0, 780.0, 2.625],
    [320.0, 480.0, 1.0],
    [568.0, 300.0, 2.0],
    [280.0, 650.0, 3.0],
    [640.0, 320.0, 1.5],
    [820.0, 1100.0, 2.0],
];
const EIGHT_WAYS: &str = "dash = true\ndash_directions = 8\n";

fn hall() -> Room {
    Room::new("hall", [0, 0]).with("spawn", [160, 160, 0, 0], &[])
}

fn door_hall() -> Room {
    hall()
        .with("door", [150, 128, 20, 32], &[("to", "#exit")])
        .with("exit", [280, 160, 0, 0], &[("role", "none")])
}

fn files(rooms: &[Room], tuning: &str) -> Files {
    let mut files = fixture::files(rooms);
    files[0].1.extend(tuning.bytes());
    files
}

impl Player {
    fn holding(phone: [f32; 3], files: Files) -> Self {
        Self::on(Some(phone), files, tempfile::tempdir().unwrap())
    }

    fn playing_on(phone: [f32; 3], files: Files) -> Self {
        let mut player = Self::holding(phone, files);
        player.tap("Play");
        player
    }

    fn middle(&self, label: &str) -> Pos2 {
        self.place(label)
            .unwrap_or_else(|| panic!("no {label}"))
            .center()
    }

    /// A browser tells of a tap both as a touch and as a click.
    fn tap(&mut self, label: &str) {
        let at = self.middle(label);
        self.harness.hover_at(at);
        self.harness.drag_at(at);
        self.touch(9, TouchPhase::Start, at);
        self.harness.drop_at(at);
        self.touch(9, TouchPhase::End, at);
        self.harness.run_steps(40);
    }

    fn swipe(&mut self, from: Pos2, way: Vec2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for share in [0.5, 1.0] {
            self.harness.hover_at(from + way * share);
        }
        self.harness.run_steps(12);
        self.harness.drop_at(from + way);
        self.harness.run_steps(2);
    }

    fn buttons(&self) -> Vec<(String, Rect)> {
        let buttons = self.harness.query_all_by_role(Role::Button);
        (buttons.map(|it| (it.accesskit_node().label().unwrap(), it.rect()))).collect()
    }

    fn held(&self) -> String {
        self.harness.state().controls.held().to_string()
    }

    /// Checks the buttons, and returns the labels of those that are large enough to tap.
    fn tappable(&self) -> Vec<String> {
        let (buttons, screen) = (self.buttons(), self.harness.ctx.content_rect());
        for (index, (label, rect)) in buttons.iter().enumerate() {
            assert!(screen.contains_rect(*rect), "{label} at {rect} on {screen}");
            let overlap = buttons[..index]
                .iter()
                .find(|it| it.1.intersects(rect.shrink(0.1)));
            assert_eq!(overlap, None, "{label} on {screen}");
        }
        let large = buttons
            .into_iter()
            .filter(|it| it.1.size().min_elem() >= 44.0);
        large.map(|it| it.0).collect()
    }
}

#[test]
fn the_picture_spans_the_screen_and_each_button_is_large_apart_and_does_its_own_job() {
    for phone in PHONES {
        let mut player = Player::playing_on(phone, files(&[door_hall()], EIGHT_WAYS));
        let spare = vec2(phone[0], phone[1]) - player.harness.state().picture.size();
        assert!(spare.min_elem().abs() < 1.0, "{phone:?}: {spare}");
        assert_eq!(player.tappable().len(), 8, "{phone:?}");
        for (label, rect) in player.buttons().into_iter().filter(|it| it.0 != "Pause") {
            let rim = [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN, Vec2::ZERO];
            for way in rim {
                let at = rect.center() + way * rect.width() * 0.3;
                player.touch(1, TouchPhase::Start, at);
                assert_eq!(
                    player.held(),
                    label.replace("Use", "up").to_lowercase(),
                    "{phone:?}"
                );
                player.touch(1, TouchPhase::End, at);
            }
        }
    }
}

#[test]
fn only_the_buttons_that_a_level_has_a_use_for_are_shown() {
    let with = |class, properties| hall().with(class, [20, 100, 16, 60], properties);
    let gift = hall().with("ability", [150, 140, 20, 20], &[]);
    for (room, tuning, more) in [
        (hall(), "", ""),
        (hall(), "dash_directions = 8", ""),
        (hall(), "dash = true", "Dash"),
        (hall(), "dash = true\ndash_directions = 4", "Up Down Dash"),
        (gift, "", "Dash"),
        (with("ladder", &[]), "", "Up Down"),
        (with("ladder", &[]), "ladders = false", ""),
        (with("one_way", &[]), "", "Down"),
        (with("one_way", &[]), "drop_through = false", ""),
        (with("water", &[]), "", "Up Down"),
        (door_hall(), "", "Use"),
    ] {
        let mut labels = Player::playing_on(PHONES[0], files(&[room], tuning)).tappable();
        labels.retain(|it| !["Left", "Right", "Jump", "Pause"].contains(&&**it));
        assert_eq!(labels.join(" "), more, "{tuning}");
    }
}

#[test]
fn thumbs_slide_between_buttons_aim_a_dash_at_a_corner_and_use_a_door() {
    let mut player = Player::playing_on(PHONES[2], files(&[door_hall()], EIGHT_WAYS));
    player.tap("Use");
    assert_eq!(player.state().position().x.px(), 280.0);
    let [left, right, up, jump, dash] =
        ["Left", "Right", "Up", "Jump", "Dash"].map(|it| player.middle(it));
    for (finger, phase, at, held) in [
        (1, TouchPhase::Start, right, "right"),
        (1, TouchPhase::Move, left, "left"),
        (2, TouchPhase::Start, jump, "left jump"),
        (1, TouchPhase::Move, pos2(left.x, up.y), "left up jump"),
        (2, TouchPhase::Move, dash, "left up dash"),
    ] {
        player.touch(finger, phase, at);
        assert_eq!(player.held(), held);
    }
    let [x, y] = player.state().velocity().px();
    assert!(x < 0.0 && x == y, "{x}, {y}");
    player.touch(3, TouchPhase::Start, player.middle("Pause"));
    assert!(player.sees("Paused"));
}

#[test]
fn every_row_of_every_page_can_be_tapped_and_back_is_always_in_view() {
    let mut files = files(
        &[hall(), Room::new("cave", [320, 0])],
        "[face]\ncredits = 'Us'",
    );
    let names = Vec::from_iter((1..=12).map(|it| format!("{it}.tmx")));
    let listing = format!("w.world', '{}", names.join("', '"));
    files[0].1 = String::from_utf8_lossy(&files[0].1)
        .replace("w.world", &listing)
        .into();
    files.extend(names.into_iter().map(|name| (name, LEVEL.into())));
    for phone in PHONES {
        let mut player = Player::playing_on(phone, files.clone());
        player.tap("Pause");
        player.tap("Map");
        assert!(player.tappable().contains(&"Back".into()), "{phone:?}");
        player.tap("Back");
        let results = Page::Results {
            score: player.harness.state().session.as_ref().unwrap().score(),
            best_before: None,
        };
        for (page, has_back) in [
            (Page::Title, false),
            (Page::Levels, true),
            (Page::Paused, false),
            (Page::Restarting, false),
            (Page::Settings, true),
            (Page::Controls, true),
            (Page::Rebinding(Action::Jump), false),
            (Page::Erasing, false),
            (Page::Credits(0), true),
            (results, false),
            (Page::Lost, false),
            (Page::Ending, false),
        ] {
            let rows = player
                .harness
                .state()
                .pages()
                .sheet(&page)
                .unwrap()
                .rows
                .len();
            player.harness.state_mut().open(page.clone());
            player.harness.step();
            let mut seen = std::collections::BTreeSet::new();
            for _ in 0..60 {
                let tappable = player.tappable();
                assert!(!has_back || tappable.contains(&"Back".into()));
                seen.extend(tappable);
                if seen.len() == rows {
                    break;
                }
                player.swipe(pos2(phone[0], phone[1]) / 2.0, vec2(0.0, -50.0));
            }
            assert_eq!(seen.len(), rows, "{page:?} on {phone:?}: {seen:?}");
            assert_eq!(
                player.harness.state().page(),
                Some(&page),
                "a swipe chooses nothing"
            );
        }
    }
}

#[test]
fn hints_signs_and_speech_name_the_device_in_use() {
    let sign = r#"<objectgroup><object id="90" x="20" y="60" width="200" height="20"><text>{move}, {jump}, {up}, {x}</text></object></objectgroup>"#;
    let room = hall().with(
        "npc",
        [150, 140, 20, 20],
        &[("say", "Press {use}"), ("on", "touch")],
    );
    let mut player = Player::holding(
        PHONES[2],
        files(
            &[Room {
                head: sign.into(),
                ..room
            }],
            "",
        ),
    );
    assert!(player.sees("Tap to choose") && !player.sees("Enter"));
    player.tap("Play");
    assert!(player.sees("Press the ! button"));
    let sign = |player: &Player| {
        let mut shapes = player.harness.output().shapes.iter();
        let text = shapes.find_map(|it| match &it.shape {
            egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        });
        text.unwrap()
    };
    assert_eq!(sign(&player), "the arrows, the big button, Up, {x}");
    player.press_pad(PadButton::LeftBumper);
    assert_eq!(sign(&player), "the stick, A, Up, {x}");
    assert!(player.place("Jump").is_none());
    let bindings = &mut player.harness.state_mut().controls.bindings;
    bindings.rebind(Action::Left, crate::controls::Control::Key(Key::H));
    player.press(&[Key::Escape]);
    assert_eq!(sign(&player), "H/Right, Space, Up, {x}");
    assert!(player.sees("Enter: choose"));
}

#[test]
fn a_touch_that_the_system_cancels_stops_pushing_a_blob() {
    let files = [("game.toml", "levels = ['one.tmx']"), ("one.tmx", BLOBS)];
    let files = files.map(|(path, text)| (path.into(), text.into()));
    let mut player = Player::playing_on(PHONES[0], files.into());
    assert_eq!(player.tappable(), ["Speed up", "Slow down", "Pause"]);
    let at = pos2(300.0, 300.0);
    player.harness.drag_at(at);
    player.touch(1, TouchPhase::Start, at);
    assert!(player.held().starts_with("aim="));
    player.touch(1, TouchPhase::Cancel, at);
    assert_eq!(player.held(), "");
    player.touch(2, TouchPhase::Start, player.middle("Slow down"));
    assert!((14..=16).contains(&player.ticks_in_a_second()) && player.held().is_empty());
}

#[test]
fn a_wide_screen_shows_more_of_a_level_only_where_that_looks_right() {
    let backdrop = |attributes: &str| {
        format!(
            r#"<imagelayer parallaxx="0.5" {attributes}><image source="sky.png"/></imagelayer>"#
        )
    };
    let mut png = std::io::Cursor::new(Vec::new());
    let sky = image::RgbaImage::from_pixel(4, 4, image::Rgba([0, 0, 255, 255]));
    sky.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let wide = Room {
        size: [60, 12],
        ..hall()
    };
    for (room, width) in [
        (wide.clone(), 844.0),
        (
            Room {
                head: backdrop(r#"repeatx="1""#),
                ..wide.clone()
            },
            844.0,
        ),
        (
            Room {
                head: backdrop(""),
                ..wide.clone()
            },
            600.0,
        ),
        (wide.clone().with("camera", [0, 0, 320, 192], &[]), 600.0),
        (
            Room {
                size: [24, 12],
                ..hall()
            },
            720.0,
        ),
    ] {
        let mut files = files(&[room], "");
        files.push(("sky.png".into(), png.get_ref().clone()));
        let player = Player::playing_on(PHONES[2], files);
        let app = player.harness.state();
        assert!((app.picture.width() - width).abs() < 1.0, "{}", app.picture);
        let session = app.session.as_ref().unwrap();
        let seen = session.scene.director().shot(1.0).frame(&session.stage);
        assert!(seen.min[0].abs() < 0.01, "the camera stops at the edge");
    }
}
