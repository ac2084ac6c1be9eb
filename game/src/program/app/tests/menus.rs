//! The menus under keys and a mouse that do the unexpected.

use egui::Modifiers;

use super::*;

fn with_game(game: &str) -> Player {
    let game = format!("{game}\nlevels = ['one.tmx']");
    let files = [("game.toml", &*game), ("one.tmx", LEVEL)];
    let files = files.map(|(path, text)| (path.into(), text.into()));
    Player::of(files.into(), tempfile::tempdir().unwrap())
}

fn at_controls() -> Player {
    let mut player = Player::new();
    player.choose("Settings");
    player.choose("Controls");
    player
}

/// Every line that is drawn, if the game has its own font, and whether all of it can be seen.
fn lines(player: &Player) -> Vec<(String, bool)> {
    let shapes = player.harness.output().shapes.iter();
    let lines = shapes.filter_map(|it| match &it.shape {
        egui::Shape::Text(text) => Some((
            text.galley.text().to_owned(),
            it.clip_rect.contains_rect(text.visual_bounding_rect()),
        )),
        _ => None,
    });
    lines.collect()
}

fn in_own_font(game: &str) -> Player {
    let mut player = with_game(&format!("{game}\nface.font = 'own.ttf'"));
    (player.files).push(("own.ttf".into(), epaint_default_fonts::HACK_REGULAR.into()));
    let mut player = player.restarted();
    player.harness.run_steps(15);
    player
}

#[test]
fn focus_that_is_lost_during_a_transition_pauses_the_level_with_nothing_held() {
    let mut player = Player::new();
    player.harness.event(Event::WindowFocused(true));
    player.harness.key_down(Key::ArrowRight);
    player.press(&[Key::Enter]);
    player.harness.event(Event::WindowFocused(false));
    player.harness.run_steps(60);
    assert!(player.sees("Paused") && player.state().tick() == 0);
    player.harness.event(Event::WindowFocused(true));
    player.choose("Resume");
    assert_eq!(player.state().position().x.px(), 100.0);
}

#[test]
fn menu_keys_work_in_menus_whatever_they_are_bound_to() {
    for action in [Action::Pause, Action::Restart] {
        let mut player = Player::playing(LEVEL);
        for key in [Key::Enter, Key::Space, Key::ArrowDown] {
            let bindings = &mut player.harness.state_mut().controls.bindings;
            bindings.rebind(action, crate::controls::Control::Key(key));
            player.press(&[Key::Escape, Key::ArrowDown, Key::ArrowDown]);
            player.press(&[if key == Key::Space { key } else { Key::Enter }]);
            assert!(player.sees("Music"), "{action:?} on {key:?}");
            player.press(&[Key::Escape, Key::Escape]);
        }
    }
}

#[test]
fn enter_on_cancel_cancels_and_a_swap_is_shown() {
    let mut player = at_controls();
    let before = player.value("Jump");
    player.choose("Jump");
    player.press(&[Key::Enter]);
    assert_eq!(player.value("Jump"), before);
    player.choose("Jump");
    player.press(&[Key::R]);
    assert!(player.sees("Restart is now on Space, Z, K"));
}

#[test]
fn a_key_that_cannot_work_is_refused_and_another_is_asked_for() {
    let mut player = at_controls();
    player.choose("Jump");
    player.press(&[Key::F3, Key::SuperLeft]);
    assert!(player.sees("taken by the system") && !player.harness.state().debug);
    player.press(&[Key::C]);
    assert!(player.value("Jump").starts_with("C ") && !player.sees("taken"));
}

#[test]
fn a_pad_is_not_left_waiting_at_the_question() {
    let mut player = at_controls();
    player.press_pad(PadButton::South);
    assert!(player.sees("Press a key"));
    player.harness.run_steps(310);
    assert!(player.sees("Choose one"));
}

#[test]
fn a_key_reads_as_it_is_marked_after_a_restart() {
    let mut player = at_controls();
    player.choose("Jump");
    player.harness.event(Event::Key {
        key: Key::W,
        physical_key: Some(Key::Z),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    player.harness.step();
    let mut player = player.restarted();
    player.choose("Settings");
    player.choose("Controls");
    assert!(player.value("Jump").starts_with("W "));
}

#[test]
fn a_new_page_ignores_a_stray_second_press() {
    for frames in [1, 10, 20, 30] {
        let mut player = with_game("ending = 'Bye'");
        player.choose("Play");
        player.win();
        player.harness.run_steps(30);
        player.press(&[Key::Enter]);
        player.harness.run_steps(frames);
        player.press(&[Key::Enter]);
        player.harness.run_steps(60);
        assert!(player.sees("Bye"), "after {frames} frames");

        player.choose("Title screen");
        for (label, then) in [("Settings", "Music"), ("Back", "Level select")] {
            player.harness.get_by_label(label).click();
            player.harness.run_steps(2 + frames / 2);
            let below = if label == "Back" {
                "Settings"
            } else {
                "Erase progress"
            };
            player.choose(below);
            assert!(player.sees(then), "after {frames} frames");
        }
    }
}

#[test]
fn a_click_on_a_notch_sets_the_volume_and_one_on_an_arrow_steps_it() {
    let mut player = Player::new();
    player.choose("Settings");
    let end = player.place("Sound effects").unwrap().right_center();
    let notch = |number: f32| end - egui::vec2(26.0 + 14.0 * (10.5 - number), 0.0);
    for (at, volume) in [
        (6.0, "6"),
        (10.0, "10"),
        (1.0, "1"),
        (0.0, "0"),
        (11.0, "1"),
        (-15.0, "1"),
    ] {
        player.click(notch(at));
        assert_eq!(player.value("Sound effects"), volume, "at {at}");
    }
}

#[test]
fn full_screen_stays_off_where_it_is_refused() {
    let mut player = Player::new();
    player.choose("Settings");
    player.choose("Full screen");
    assert_eq!(player.value("Full screen"), "Off");
    assert!(!player.harness.state().profile.save.settings.full_screen);
}

#[test]
fn a_long_ending_scrolls_to_its_last_line() {
    let ending = String::from_iter((1..=30).map(|it| format!("Line {it}\\n")));
    let mut player = in_own_font(&format!("ending = \"{ending}\""));
    player.harness.state_mut().arrive(Destination::Ending);
    player.harness.run_steps(15);
    assert!(player.sees("Arrows: move"));
    let mut read = std::collections::BTreeSet::new();
    for _ in 0..15 {
        read.extend(
            lines(&player)
                .into_iter()
                .filter(|it| it.1 && it.0.starts_with("Line")),
        );
        assert!(player.sees("Title screen"));
        player.press(&[Key::ArrowDown]);
    }
    assert_eq!(read.len(), 30);
}

#[test]
fn a_long_title_wraps() {
    let title =
        "The Very Long and Improbable Journey of a Small Green Sprout to the Far Side of the Sun";
    let player = in_own_font(&format!("title = '{title}'"));
    let mut lines = lines(&player);
    lines.dedup();
    let lines = Vec::from_iter(
        lines
            .iter()
            .filter(|it| it.1 && title.contains(&it.0))
            .map(|it| &*it.0),
    );
    assert_eq!(lines.join(" "), title);
}

#[test]
fn accents_and_other_alphabets_stay_in_the_pixel_font() {
    for title in ["Été", "Привет", "Ωμέγα", "Łódź ½"] {
        let mut player = with_game(&format!("title = '{title}'"));
        player.harness.run_steps(15);
        assert!(player.sees(title));
        assert_eq!(lines(&player), []);
    }
}
