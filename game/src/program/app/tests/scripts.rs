//! Other scripts, in real fonts.

use egui::epaint::text::Glyph;

use super::*;

/// The glyphs of each line of an ending that leave ink, from left to right.
fn ending_in(font: &str, ending: &str) -> Vec<Vec<Glyph>> {
    let game = format!("ending = '{ending}'\nlevels = ['one.tmx']\nface.font = 'own.ttf'");
    let font = std::fs::read(Path::new("/usr/share/fonts/truetype").join(font)).unwrap();
    let files = vec![
        ("game.toml".into(), game.into()),
        ("one.tmx".into(), LEVEL.into()),
        ("own.ttf".into(), font),
    ];
    let mut player = Player::of(files, tempfile::tempdir().unwrap());
    let app = player.harness.state_mut();
    let coverage = crate::face::coverage::Coverage::of(&app.game.face).unwrap();
    assert_eq!(String::from_iter(coverage.lacks(ending)), "");
    app.arrive(Destination::Ending);
    let soft = crate::face::Colors::of(&app.game.face).soft;
    player.harness.run_steps(15);
    let shapes = player.harness.output().shapes.iter();
    let lines = shapes.filter_map(|it| match &it.shape {
        egui::Shape::Text(text) if text.fallback_color == soft && !text.galley.is_ascii() => {
            let mut glyphs = text.galley.rows[0].glyphs.clone();
            glyphs.retain(|it| !it.uv_rect.is_nothing());
            Some(glyphs)
        }
        _ => None,
    });
    lines.collect()
}

fn letters(glyphs: &[Glyph]) -> String {
    glyphs.iter().map(|it| it.chr).collect()
}

#[test]
#[ignore = "needs fonts-dejavu-core"]
fn hebrew_and_arabic_run_to_the_left_around_their_numbers_and_arabic_is_joined() {
    let line = |text| ending_in("dejavu/DejaVuSans.ttf", text).remove(0);
    for (text, from_the_left) in [
        ("אב 12 גד!", "!דג12בא"),
        ("Go אב 12 now", "Go12באnow"),
        ("باب ١٢", "١٢باب"),
    ] {
        assert!(
            letters(&line(text)).chars().eq(from_the_left.chars()),
            "{text}"
        );
    }
    let width = |text| line(text).iter().map(|it| it.advance_width).sum::<f32>();
    assert!(width("ببب") < 2.0 * width("ب"));
    assert_eq!(line("A لا").len(), 2, "these two letters are one shape");
}

#[test]
#[ignore = "needs fonts-tlwg-loma-ttf"]
fn thai_marks_are_stacked_also_after_a_latin_word() {
    let glyphs = ending_in("tlwg/Loma.ttf", "A น้ำ").remove(0);
    // The vowel is in two parts, and its ring goes beneath the tone mark.
    let [_, letter, ring, tone, _] = &glyphs[..] else {
        panic!("{}", letters(&glyphs))
    };
    let [letter, ring, tone] = [letter, ring, tone].map(|it| it.uv_rect.offset.y);
    assert!(tone < ring && ring < letter);
}

#[test]
#[ignore = "needs fonts-vlgothic"]
fn japanese_wraps_with_no_line_starting_at_a_full_stop() {
    let text = "出口。".repeat(30);
    let lines = ending_in("vlgothic/VL-Gothic-Regular.ttf", &text);
    let lines = Vec::from_iter(lines.iter().map(|it| letters(it)));
    assert!(lines.len() > 1 && lines.iter().all(|it| !it.starts_with('。')));
    assert_eq!(lines.concat(), text);
}
