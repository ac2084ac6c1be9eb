//! `jumpline render`: a level or a world as a PNG.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::sync::Arc;

use image::{ImageFormat, RgbaImage, imageops};
use jumpline_game::cli::GameArg;
use jumpline_game::draw::{MAX_RENDER_PIXELS, RenderOptions, picture_frame, render};
use jumpline_level::files::Disk;
use jumpline_level::level::{Bounds, Level};
use jumpline_level::world::{World, is_world};
use jumpline_level::{Error, Problem, save};

use super::output::{Kind, Output};
use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level: a .tmx or a .world file
    level: PathBuf,
    /// The picture to write: a .png file
    #[arg(value_name = "OUT.png")]
    out: PathBuf,
    /// Draw only this room of a world
    #[arg(long, value_name = "FILE")]
    room: Option<String>,
    /// Add the backdrop, and the built-in look of objects that have no art
    #[arg(long)]
    as_played: bool,
    /// Let the picture replace any file, and not only an earlier output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameArg,
}

pub(super) fn run(args: &Args, _out: &mut dyn Write) -> Result<Outcome, Failure> {
    let output = Output::new(&args.out, Kind::Picture, args.force)?;
    let (game, mut options) = (args.game.game.as_deref(), RenderOptions::default());
    options.as_played = args.as_played;
    let save = |picture: RgbaImage, levels: &[&Level], problems: &[Problem]| {
        let mut png = Cursor::new(Vec::new());
        (picture.write_to(&mut png, ImageFormat::Png)).map_err(|it| Error::new(&args.out, it))?;
        let png = png.get_ref();
        let replace = output.may_replace(&args.level, levels, |old| old == png)?;
        save::file(&args.out, png, replace)?;
        for problem in problems {
            _ = writeln!(io::stderr(), "{}: {problem}", args.level.display());
        }
        Ok(Outcome::Success)
    };
    if !is_world(&args.level) {
        if args.room.is_some() {
            let cause = "--room is for a world, and this level is one map";
            return Err(Error::new(&args.level, cause).into());
        }
        let level = Level::load(Arc::new(Disk), &args.level, game)?;
        return save(render(&level, &options)?, &[&level], level.problems());
    }
    let world = World::load(Arc::new(Disk), &args.level, game)?;
    let picture = match &args.room {
        Some(name) => render(world.level_of(world.require(name)?)?, &options)?,
        None => render_world(&world, &options)?,
    };
    let levels = Vec::from_iter(world.rooms().iter().flat_map(|room| &room.level));
    save(picture, &levels, world.problems())
}

/// Each room that can be read at its place and within its bounds, with later rooms in front.
fn render_world(world: &World, options: &RenderOptions) -> Result<RgbaImage, Error> {
    let readable = world.rooms().iter();
    let rooms = Vec::from_iter(readable.filter_map(|room| Some((room, room.level.as_ref()?))));
    let Some(whole) = (rooms.iter().map(|(room, _)| room.bounds)).reduce(Bounds::union) else {
        let why = world.problems().first().map_or("", |it| &it.message);
        let cause = format!("there is nothing to draw: {why}");
        return Err(Error::new(world.path(), cause));
    };
    let (width, height) = (whole.width(), whole.height());
    if width * height > MAX_RENDER_PIXELS as f64 {
        let cause = format!(
            "the picture would be {width} x {height} px, and a render can have at most \
             {MAX_RENDER_PIXELS} pixels (16384 x 16384); draw one room with --room"
        );
        return Err(Error::new(world.path(), cause));
    }
    let mut picture = RgbaImage::new(width.ceil() as u32, height.ceil() as u32);
    for (room, level) in rooms {
        let (own, origin) = (level.bounds(), picture_frame(level, options.as_played).min);
        let mut part = RgbaImage::new(own.width().ceil() as u32, own.height().ceil() as u32);
        let [x, y] = [0, 1].map(|axis| (origin[axis] - own.min[axis]) as i64);
        imageops::replace(&mut part, &render(level, options)?, x, y);
        let [x, y] = [0, 1].map(|axis| (room.bounds.min[axis] - whole.min[axis]) as i64);
        imageops::overlay(&mut picture, &part, x, y);
    }
    Ok(picture)
}
