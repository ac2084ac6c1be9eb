//! Opening, editing and saving large maps: step by step, and as a whole beside Tiled.
//!
//! ```sh
//! cargo build --release --bin jumpline
//! cargo bench --bench edit
//! ```
//!
//! The second table needs `tiled` and GNU `time`. Given `-- FOLDER`, it leaves its maps there.

use std::env;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use jumpline_level::document::TileEncoding;
use jumpline_level::document::{Gid, Map};
use jumpline_level::edit::{Documents, Edit, History, LayerFields, LayerRef, MapEdit, ObjectRef};
use jumpline_level::files::Disk;
use jumpline_level::save::{self, Replace};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Cells along a side, and objects: the reference size, and ten times that.
const SIZES: [(u32, u32); 2] = [(1024, 10_000), (3240, 100_000)];
const LAYERS: [&str; 3] = ["Back", "Ground", "Front"];
const EDITS: &str = r#"[{"op":"move_object","id":5000,"dx":16,"dy":0},{"op":"set_tile","layer":"Ground","x":500,"y":500,"gid":256}]"#;
const RUNS: usize = 5;
/// What takes longer than this is run only once.
const PATIENCE_MS: f64 = 10_000.0;

fn generate(side: u32, objects: u32) -> Result<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut tmx = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
  <image source="tiles.png" width="256" height="256"/>
 </tileset>
"#
    );
    for name in LAYERS {
        // Half of the cells have a tile.
        let mut cell = |_| random.u32(..510).saturating_sub(255).to_string();
        let rows =
            Vec::from_iter((0..side).map(|_| Vec::from_iter((0..side).map(&mut cell)).join(",")));
        writeln!(
            tmx,
            r#" <layer name="{name}" width="{side}" height="{side}">"#
        )?;
        writeln!(
            tmx,
            "  <data encoding=\"csv\">\n{}\n</data>\n </layer>",
            rows.join(",\n")
        )?;
    }
    tmx += " <objectgroup name=\"Objects\">\n";
    for id in 1..=objects {
        let [x, y] = [(); 2].map(|()| random.u32(..side) * 16);
        write!(
            tmx,
            r#"  <object id="{id}" type="solid" x="{x}" y="{y}" width="64" height="16""#
        )?;
        tmx += match id % 4 {
            0 => {
                ">\n   <properties>\n    <property name=\"one_way\" type=\"bool\" value=\"true\"/>\n   </properties>\n  </object>\n"
            }
            _ => "/>\n",
        };
    }
    Ok(tmx + " </objectgroup>\n</map>\n")
}

/// Writes each size of map as CSV and as zlib.
fn write_maps(folder: &Path) -> Result<Vec<PathBuf>> {
    image::RgbaImage::new(256, 256).save(folder.join("tiles.png"))?;
    fs::write(folder.join("edits.json"), EDITS)?;
    let mut paths = Vec::new();
    for (side, objects) in SIZES {
        let [csv, zlib] =
            ["csv", "zlib"].map(|encoding| folder.join(format!("{side}-{encoding}.tmx")));
        fs::write(&csv, generate(side, objects)?)?;
        let fields = LayerFields {
            encoding: Some(TileEncoding::Zlib),
            ..LayerFields::default()
        };
        let compress = |map: Map, name: &&str| {
            map.apply(&MapEdit::SetLayer {
                layer: LayerRef::Name((*name).into()),
                fields: fields.clone(),
            })
        };
        fs::write(
            &zlib,
            LAYERS
                .iter()
                .try_fold(Map::load(&Disk, &csv)?, compress)?
                .to_bytes(),
        )?;
        paths.extend([csv, zlib]);
    }
    Ok(paths)
}

/// The milliseconds that the fastest of a few runs takes, and what the last one gives.
fn time<T>(mut work: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let mut once = || {
        let start = Instant::now();
        work().map(|result| (start.elapsed().as_secs_f64() * 1e3, result))
    };
    let first = once()?;
    let runs = if first.0 < PATIENCE_MS { RUNS } else { 1 };
    (1..runs).try_fold(first, |(best, _), _| {
        once().map(|(next, result)| (best.min(next), result))
    })
}

fn steps(path: &Path) -> Result<[f64; 5]> {
    let (open, map) = time(|| Ok(Map::load(&Disk, path)?))?;
    let (mut documents, mut history) = (Documents::new(Arc::new(Disk)), History::default());
    documents.insert_saved(map);
    let nudge = |id| {
        Edit::new(
            path,
            MapEdit::MoveObject {
                object: ObjectRef::Id(id),
                dx: 16.0,
                dy: 0.0,
            },
        )
    };
    let paint = MapEdit::SetTiles {
        layer: LayerRef::Name("Ground".into()),
        cells: vec![([500, 500], Gid(256))],
    };
    let mut with_undo = |edits: &[Edit]| {
        time(|| {
            history.apply(&mut documents, "", edits)?;
            Ok(history.undo(&mut documents))
        })
    };
    let (thousand, _) = with_undo(&Vec::from_iter((1..=1000).map(|index| nudge(index * 10))))?;
    let (one, _) = with_undo(&[nudge(5000), Edit::new(path, paint)])?;
    history.redo(&mut documents);
    let (splice, bytes) = time(|| Ok(documents.open_map(path)?.to_bytes()))?;
    let (save, ()) = time(|| {
        Ok(save::file(
            &path.with_file_name("saved.tmx"),
            &bytes,
            Replace::Anything,
        )?)
    })?;
    Ok([open, one, thousand, splice, save])
}

/// The milliseconds, the milliseconds of CPU and the peak megabytes of a command.
fn measure(folder: &Path, program: &Path, args: &[&str]) -> Result<[f64; 3]> {
    let mut command = Command::new("time");
    command
        .args(["-f", "%U %S %M"])
        .arg(program)
        .args(args)
        .current_dir(folder);
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", folder);
    let (elapsed, output) = time(|| {
        Ok(command
            .output()
            .map_err(|error| format!("GNU time: {error}"))?)
    })?;
    let report = String::from_utf8_lossy(&output.stderr);
    let figures = report
        .lines()
        .last()
        .unwrap_or_default()
        .split(' ')
        .flat_map(str::parse);
    match Vec::<f64>::from_iter(figures)[..] {
        [user, system, peak] if output.status.success() => {
            Ok([elapsed, (user + system) * 1e3, peak / 1024.0])
        }
        _ => Err(format!("{} failed: {report}", program.display()).into()),
    }
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = env::args_os()
        .skip(1)
        .find(|arg| arg != "--bench")
        .map_or_else(|| scratch.path().to_owned(), PathBuf::from);
    let maps = write_maps(&folder)?;
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();

    println!("ms                MB     open  edit+undo  1000 moves+undo   splice     save");
    for path in &maps {
        let size = path.metadata()?.len() as f64 / 1e6;
        let [open, one, thousand, splice, save] = steps(path)?;
        println!(
            "{:14} {size:5.1} {open:8.1} {one:10.3} {thousand:16.2} {splice:8.1} {save:8.1}",
            name(path)
        );
    }

    let jumpline =
        env::current_exe()?.with_file_name(format!("../jumpline{}", env::consts::EXE_SUFFIX));
    println!("\n                jumpline edit            tiled --export-map");
    println!("                   ms  CPU ms     MB       ms  CPU ms     MB   times faster");
    for map in maps.iter().map(|path| name(path)) {
        let ours = measure(
            &folder,
            &jumpline,
            &["edit", &map, "edits.json", "-o", "out.tmx", "--force"],
        )?;
        let theirs = measure(
            &folder,
            Path::new("tiled"),
            &["--export-map", "tmx", &map, "out.tmx"],
        )?;
        let [ours_text, theirs_text] =
            [ours, theirs].map(|[ms, cpu, peak]| format!("{ms:6.0} {cpu:7.0} {peak:6.0}"));
        println!(
            "{map:14} {ours_text}   {theirs_text} {:14.1}",
            theirs[0] / ours[0]
        );
    }
    Ok(())
}
