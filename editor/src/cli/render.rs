//! `jumpline render`: a level as a PNG.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::sync::Arc;

use image::ImageFormat;
use jumpline_game::cli::GameArg;
use jumpline_game::draw::{RenderOptions, render};
use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use jumpline_level::{Error, save};

use super::output::{Kind, Output};
use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level: a .tmx file
    level: PathBuf,
    /// The picture to write: a .png file
    #[arg(value_name = "OUT.png")]
    out: PathBuf,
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
    let level = Level::load(Arc::new(Disk), &args.level, args.game.game.as_deref())?;
    let mut options = RenderOptions::default();
    options.as_played = args.as_played;
    let mut png = Cursor::new(Vec::new());
    render(&level, &options)?
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|cause| Error::new(&args.out, cause))?;
    let png = png.get_ref();
    let replace = output.may_replace(&args.level, &[&level], |old| old == png)?;
    save::file(&args.out, png, replace)?;
    for problem in level.problems() {
        _ = writeln!(io::stderr(), "{}: {problem}", args.level.display());
    }
    Ok(Outcome::Success)
}
