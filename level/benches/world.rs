//! What it costs to open a world of many rooms from the disk, and to follow one edit of it.
//!
//! `cargo bench --bench world`

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jumpline_level::edit::{Documents, Edit, MapEdit, ObjectRef};
use jumpline_level::files::Disk;
use jumpline_level::world::{World, WorldFile};

const REPEATS: u32 = 50;
const COLUMNS: usize = 20;
/// Of a room, which has 40 by 23 cells.
const SIZE: [f64; 2] = [640.0, 368.0];

fn name(index: usize) -> String {
    format!("room_{index}.tmx")
}

/// A room with two tile layers, 20 things, and a door into the room `next`.
fn room(random: &mut fastrand::Rng, next: &str) -> Result<String, Box<dyn Error>> {
    let mut tmx = String::from(
        r#"<map width="40" height="23" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>"#,
    );
    for layer in ["Background", "Ground"] {
        let cells = (0..40 * 23).map(|_| random.u32(..128).saturating_sub(64).to_string());
        let cells = Vec::from_iter(cells).join(",");
        write!(
            tmx,
            r#"<layer name="{layer}" width="40" height="23"><data encoding="csv">{cells}</data></layer>"#
        )?;
    }
    tmx += "<objectgroup>";
    for id in 1..=20 {
        let class = ["coin", "hazard", "key", "lock", "spring"][id % 5];
        let [x, y] = [random.u32(..640), random.u32(..368)];
        write!(
            tmx,
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="16" height="16"/>"#
        )?;
    }
    write!(
        tmx,
        r#"<object id="21" name="in" type="door" width="16" height="32"><properties>
        <property name="to" value="{next}#in"/></properties></object></objectgroup></map>"#
    )?;
    Ok(tmx)
}

fn write_world(path: &Path, count: usize) -> Result<(), Box<dyn Error>> {
    let (mut random, beside) = (fastrand::Rng::with_seed(1), |it: &str| {
        path.with_file_name(it)
    });
    let names = Vec::from_iter((0..count).map(name));
    for (index, name) in names.iter().enumerate() {
        fs::write(
            beside(name),
            room(&mut random, &names[(index + 7) % count])?,
        )?;
    }
    let rooms = names.iter().enumerate().map(|(index, name)| {
        let [column, row] = [index % COLUMNS, index / COLUMNS].map(|it| it as f64);
        (&**name, [column * SIZE[0], row * SIZE[1]], SIZE)
    });
    fs::write(path, WorldFile::of_rooms(path, rooms)?.to_bytes())?;
    fs::write(beside("game.toml"), "jumpline = 2\nlevels = ['w.world']")?;
    let tileset =
        r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>"#;
    fs::write(beside("t.tsx"), tileset)?;
    Ok(image::RgbaImage::new(1024, 1024).save(beside("t.png"))?)
}

fn mean<T>(work: impl Fn() -> T) -> Duration {
    let start = Instant::now();
    (0..REPEATS).for_each(|_| _ = black_box(work()));
    start.elapsed() / REPEATS
}

fn main() -> Result<(), Box<dyn Error>> {
    let columns = [
        "open",
        "problems",
        "all joins",
        "no edit",
        "object",
        "+problems",
        "move room",
    ];
    println!(
        "{:>6}{}",
        "rooms",
        columns.map(|it| format!(" {it:>10}")).concat()
    );
    for count in [400, 4000] {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("w.world");
        write_world(&path, count)?;
        print!("{count:>6}");
        let start = Instant::now();
        let world = World::load(Arc::new(Disk), &path, None)?;
        print!(" {:>10.1?}", start.elapsed());
        let start = Instant::now();
        black_box(world.problems());
        print!(" {:>10.1?}", start.elapsed());
        let start = Instant::now();
        (world.rooms().iter()).for_each(|room| _ = black_box(world.joins(room.id)));
        print!(" {:>10.1?}", start.elapsed());

        let room = &world.rooms()[count / 2];
        let mut documents = Documents::new(world.files().clone());
        documents.insert_saved(world.file().clone());
        documents.insert_saved(world.level_of(room.id)?.map().clone());
        let after = |edits: &[Edit]| {
            let mut documents = documents.clone();
            documents.apply(edits).map(|_| world.updated(&documents))
        };
        let (object, [dx, dy]) = (ObjectRef::Id(3), [8.0; 2]);
        let nudge = [Edit::new(
            &room.path,
            MapEdit::MoveObject { object, dx, dy },
        )];
        let moving = world.moving(room.id, [-640.0, 0.0]);
        after(&nudge).and(after(&moving))?;
        for time in [
            mean(|| world.updated(&documents)),
            mean(|| after(&nudge)),
            mean(|| after(&nudge).map(|world| world.problems().len())),
            mean(|| after(&moving).map(|world| world.joins(room.id).len())),
        ] {
            print!(" {time:>10.1?}");
        }
        println!();
    }
    Ok(())
}
