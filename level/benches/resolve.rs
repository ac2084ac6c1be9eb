//! What it costs to resolve a large map, and to follow one edit of it.
//!
//! `cargo bench --bench resolve`

use std::error::Error;
use std::fmt::Write;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jumpline_level::document::{Gid, Map};
use jumpline_level::edit::{LayerFields, MapEdit};
use jumpline_level::files::Memory;
use jumpline_level::level::{Bounds, Level};

const REPEATS: u32 = 200;

fn map(side: u32, objects: u32) -> Result<Map, Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(1);
    let cells: Vec<_> = (0..side * side)
        .map(|_| random.u32(..24).saturating_sub(7).to_string())
        .collect();
    let mut tmx = format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
        <layer name="Ground" width="{side}" height="{side}"><data encoding="csv">{}</data></layer><objectgroup>"#,
        cells.join(","),
    );
    for id in 1..=objects {
        let class = ["solid", "coin", "Spikes", "Lamp"][id as usize % 4];
        let [x, y] = [(); 2].map(|()| random.u32(..side * 16));
        writeln!(
            tmx,
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="32" height="16"/>"#
        )?;
    }
    tmx += "</objectgroup></map>";
    Ok(Map::parse(tmx.as_bytes(), "bench.tmx".as_ref())?)
}

fn mean<T>(work: impl Fn() -> T) -> Duration {
    let start = Instant::now();
    (0..REPEATS).for_each(|_| _ = black_box(work()));
    start.elapsed() / REPEATS
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{:>10} {:>8} {:>9} {:>9} {:>9} {:>9} {:>9}",
        "cells", "objects", "resolve", "paint", "move", "fade", "in view"
    );
    for (side, objects) in [(1024, 10_000), (3238, 100_000)] {
        let map = map(side, objects)?;
        let start = Instant::now();
        let level = Level::new(Arc::new(Memory::default()), map.path(), map.clone(), None)?;
        black_box(level.problems());
        print!("{:>10} {objects:>8} {:>9.1?}", side * side, start.elapsed());

        let layer = level.layers()[0].key;
        let object = level.object_by_id(7).ok_or("the map has no objects")?.key;
        let faded = LayerFields {
            opacity: Some(0.5),
            ..LayerFields::default()
        };
        for edit in [
            MapEdit::SetTiles {
                layer: layer.into(),
                cells: vec![([500, 500], Gid(99))],
            },
            MapEdit::MoveObject {
                object: object.into(),
                dx: 900.0,
                dy: 0.0,
            },
            MapEdit::SetLayer {
                layer: layer.into(),
                fields: faded,
            },
        ] {
            let edited = map.apply(&edit)?;
            let follow = || {
                let next = level.with_map(edited.clone());
                (next.changes_since(&level), next.problems().len())
            };
            print!(" {:>9.1?}", mean(follow));
        }
        let view = Bounds::new(5000.0, 5000.0, 1280.0, 720.0);
        println!(" {:>9.1?}", mean(|| level.objects_in(view).len()));
    }
    Ok(())
}
