//! Layers with a blend mode, in a PNG and in a window.

use jumpline_game::draw::{Moment, RenderOptions, render};
use jumpline_game::view::LevelView;

use crate::screen::{Screen, count};
use crate::support::{GREEN, TILESET, layer, level_with, png};

#[test]
fn a_layer_adds_multiplies_or_screens_what_is_behind_it_and_nothing_else() {
    let [back, front] = [[200, 100, 0, 255], [102, 51, 255, 255]].map(|it| png(32, 16, |_, _| it));
    for (mode, opacity, expected) in [
        ("add", 1.0, [255, 151, 255, 255]),
        ("multiply", 1.0, [80, 20, 0, 255]),
        ("multiply", 0.5, [140, 60, 0, 255]),
        ("screen", 1.0, [222, 131, 255, 255]),
    ] {
        let body = format!(
            r#"{TILESET}<imagelayer><image source="back.png"/></imagelayer>
            <group mode="{mode}"><imagelayer opacity="{opacity}"><image source="front.png"/></imagelayer></group>{}"#,
            layer("", "0,2")
        );
        let files = [("back.png", &back[..]), ("front.png", &front)];
        let level = level_with(r#"width="2" height="1""#, &body, &files);
        let picture = render(&level, &RenderOptions::default()).unwrap();
        assert_eq!(
            [picture[(0, 0)].0, picture[(16, 0)].0],
            [expected, GREEN],
            "{mode}"
        );
        for zoom in [1_usize, 3] {
            let shown = Screen::new([101, 60], 1.0).frame(|painter, rect| {
                let (center, moment) = ([16.4, 8.0], Moment::default());
                LevelView::default().paint(painter, rect, center, zoom as f64, &level, &moment);
            });
            let counts = [expected, GREEN].map(|color| count(&shown, color));
            assert_eq!(counts, [256 * zoom * zoom; 2], "{mode} at {zoom}");
        }
    }
}
