//! A level with 200 automapping rules: applying them all, and painting while they follow.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use jumpline::{ActionId, Camera};

use crate::level::{Size, write_layer};
use crate::window::Bench;
use crate::{print_heading, print_row};

const RULES: u32 = 200;
const NON_EMPTY: u32 = 19;
const EMPTY: u32 = 20;
const IGNORE: u32 = 18;

/// What rule `index` asks of the ground in each of its three by three cells. The rules take turns
/// to dress tops, undersides and each side, of any tile and then of one tile after another.
fn ground(index: u32, cell: [u32; 2]) -> u32 {
    let (tile, far) = (index / 4 % 17, index / 68);
    match cell {
        [1, 1] if tile == 0 => NON_EMPTY,
        [1, 1] => tile,
        _ if cell == place(index) => EMPTY,
        [0, 0] | [2, 2] if far == 1 => EMPTY,
        [0, 2] | [2, 0] if far == 2 => EMPTY,
        _ => IGNORE,
    }
}

/// The cell that rule `index` puts its tile in.
fn place(index: u32) -> [u32; 2] {
    [[1, 0], [1, 2], [0, 1], [2, 1]][index as usize % 4]
}

/// Writes each rule as a rule map of its own, as the editor does. Each chooses between two tiles,
/// and every other one asks about the background too.
pub fn write_rules(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut list = String::new();
    for index in 0..RULES {
        let mut tmx = r#"<map orientation="orthogonal" width="3" height="3" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="art" tilewidth="32" tileheight="32" tilecount="16" columns="4"><image source="art.png" width="128" height="128"/></tileset>
<tileset firstgid="17" source=":/automap-tiles.tsx"/>
"#.to_owned();
        let only = |at: [u32; 2], gid: u32| move |x, y| if [x, y] == at { gid } else { 0 };
        write_layer(&mut tmx, "input_Ground", [3; 2], |x, y| {
            ground(index, [x, y])
        })?;
        write_layer(
            &mut tmx,
            "input_Background",
            [3; 2],
            only([1, 1], index % 2 * NON_EMPTY),
        )?;
        for choice in [1, 2] {
            let name = format!("output{choice}_Details {}", index % 2);
            write_layer(
                &mut tmx,
                &name,
                [3; 2],
                only(place(index), 1 + (index + choice) % 16),
            )?;
        }
        fs::write(folder.join(format!("{index}.tmx")), tmx + "</map>")?;
        list += &format!("{index}.tmx\n");
    }
    Ok(fs::write(folder.join("rules.txt"), list)?)
}

pub fn measure(bench: &mut Bench, size: Size) {
    let cells = |bench: &mut Bench| {
        let layers = bench.tab().level().map().layers().iter();
        let dressing = layers.filter(|layer| layer.name.starts_with("Details"));
        dressing
            .filter_map(|it| it.tiles())
            .flat_map(|it| it.cells())
            .count()
    };
    let start = Instant::now();
    bench.editor.run(ActionId::AUTOMAP);
    let mut frames = vec![start.elapsed()];
    while bench.editor.workspace().is_preview_deferred() {
        frames.push(bench.frame([]));
    }
    let (elapsed, dressed) = (start.elapsed(), cells(bench));
    assert!(dressed > 0, "the rules matched");
    println!("{RULES} rules dress {dressed} cells, and the window shows them, in {elapsed:.0?}");

    print_heading();
    print_row("applying all rules", bench.tab().camera.zoom, frames);
    let whole = f64::from(bench.editor.canvas_rect().height()) / size.pixels();
    for zoom in [1.0, 0.5, 0.25, 0.1, whole] {
        let center = [size.pixels() / 2.0; 2];
        bench.look(Camera { center, zoom });
        print_row("painting, with rules", zoom, bench.painting());
        print_row("terrain, with rules", zoom, bench.painting_terrain());
    }
    print_row("undoing all rules", whole, bench.perform(ActionId::UNDO));
    assert_eq!(
        cells(bench),
        0,
        "the strokes were undone with their dressing"
    );
}
