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
    #[command(flatten)]
    game: GameArg,
}

pub(super) fn run(args: &Args, _out: &mut dyn Write) -> Result<Outcome, Failure> {
    // A slip in the order of the arguments must not put a picture over a level.
    if args
        .out
        .extension()
        .is_some_and(|extension| !extension.eq_ignore_ascii_case("png"))
    {
        return Err(Error::new(
            &args.out,
            "the picture is a PNG, so its name must end in .png",
        )
        .into());
    }
    let level = Level::load(Arc::new(Disk), &args.level, args.game.game.as_deref())?;
    if level
        .dependencies()
        .iter()
        .any(|used| is_same_file(used, &args.out))
    {
        return Err(Error::new(&args.out, "the level uses this image; choose another name").into());
    }
    let mut options = RenderOptions::default();
    options.as_played = args.as_played;
    let mut png = Cursor::new(Vec::new());
    render(&level, &options)?
        .write_to(&mut png, ImageFormat::Png)
        .map_err(|cause| Error::new(&args.out, cause))?;
    save::write(&args.out, png.get_ref())?;
    for problem in level.problems() {
        _ = writeln!(io::stderr(), "{}: {problem}", args.level.display());
    }
    Ok(Outcome::Success)
}

fn is_same_file(one: &std::path::Path, other: &std::path::Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
