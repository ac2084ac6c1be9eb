//! Times the editor's own work in a frame, tessellation included, on very large levels.
//!
//! `cargo bench --bench frame`, with `-- --tenfold` for a level ten times as large,
//! or `-- painting saving` for some rows alone. `-- --rules` gives the level 200 automapping rules.
//! `-- --world` measures worlds of 400 and 4,000 rooms instead.

mod automapping;
mod commands;
mod gestures;
mod level;
mod tiles;
mod window;
mod world;

use std::error::Error;
use std::time::Duration;

use jumpline::Camera;

use level::Size;
use window::Bench;

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().any(|arg| arg == "--world") {
        return [[20, 20], [50, 80]]
            .into_iter()
            .try_for_each(world::measure);
    }
    let size = if std::env::args().any(|arg| arg == "--tenfold") {
        Size {
            tiles: 3240,
            objects_across: 316,
        }
    } else {
        Size {
            tiles: 1024,
            objects_across: 100,
        }
    };
    let folder = tempfile::tempdir()?;
    size.write_to(folder.path())?;
    let has_rules = std::env::args().any(|arg| arg == "--rules");
    if has_rules {
        automapping::write_rules(folder.path())?;
    }
    let mut bench = Bench::open(folder.path(), level::FILE_NAME)?;

    println!(
        "{0}x{0} tiles, 3 layers, {1} objects, 1920x1080",
        size.tiles,
        size.objects_across.pow(2)
    );
    if has_rules {
        automapping::measure(&mut bench, size);
        return Ok(());
    }
    print_heading();
    let only = Vec::from_iter(std::env::args().skip(1).filter(|arg| !arg.starts_with('-')));
    let is_wanted = |name: &str| only.is_empty() || only.iter().any(|it| name.starts_with(it));
    let whole = f64::from(bench.editor.canvas_rect().height()) / size.pixels();
    let gestures = gestures::ALL.map(|row| (row, vec![1.0, 0.5, 0.25, 0.1, whole]));
    let commands = commands::ALL.map(|row| (row, vec![1.0]));
    for ((name, activity), zooms) in gestures.into_iter().chain(commands) {
        for zoom in zooms.into_iter().filter(|_| is_wanted(name)) {
            let center = [size.pixels() / 2.0; 2];
            bench.look(Camera { center, zoom });
            print_row(name, zoom, activity(&mut bench));
        }
    }
    Ok(())
}

fn print_heading() {
    println!(
        "{:<24}{:>8}{:>12}{:>12}{:>12}",
        "while", "zoom", "median ms", "95th ms", "worst ms"
    );
}

fn print_row(name: &str, zoom: f64, mut times: Vec<Duration>) {
    times.sort();
    let [median, slow, worst] =
        [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3);
    println!(
        "{name:<24}{:>7.1}%{median:>12.2}{slow:>12.2}{worst:>12.2}",
        zoom * 100.0
    );
}
