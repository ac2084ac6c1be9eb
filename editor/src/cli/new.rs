//! `jumpline new`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::features::export::quoted;
use crate::features::files::templates::{NewGame, Template};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make it in, which must be new or empty
    dir: PathBuf,
    /// The game's title [default: the folder's name]
    #[arg(long)]
    title: Option<String>,
    /// What the game starts with
    #[arg(long, value_enum, default_value = "starter")]
    template: Template,
    /// The side of a tile in pixels, from 8 to 64
    #[arg(long, value_name = "N", default_value_t = 32)]
    tile_size: u32,
    /// How much of a level the camera shows, in pixels [default: 25 by 15 tiles]
    #[arg(long, value_name = "WxH", value_parser = size)]
    view: Option<[u32; 2]>,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let game = NewGame {
        title: args.title.clone().unwrap_or_default(),
        template: args.template,
        tile_size: args.tile_size,
        view: args.view,
    };
    game.create(&args.dir)?;
    let dir = quoted(&args.dir);
    writeln!(out, "Made a game in {dir}")?;
    writeln!(out, "  Edit it:  jumpline {dir}")?;
    writeln!(out, "  Play it:  jumpline-game {dir}")?;
    Ok(Outcome::Success)
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    size.ok_or("expected a width and a height in pixels, as in 320x180")
}
