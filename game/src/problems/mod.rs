//! What is wrong with a game or a level, as checks, the editor and exports all report it.

mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use jumpline_level::files::Files;
use jumpline_level::formula::TuningChange;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::{Face, Image, Level, Tileset};
use jumpline_level::vocabulary::{FORMAT, GRANT, TUNE};
use jumpline_level::world::World;
use jumpline_level::{Error, Problem, ProblemKind};

pub use self::text::{of_text, of_world_text};
use crate::program::level_music;
use crate::{Stage, StageOptions, audio, check_tuning, face};

/// The problems of the game itself: of its `game.toml`, and of all that it names but its levels.
/// This decodes the game's sounds, so it is too slow to call on every frame.
pub fn of_game(files: &Arc<dyn Files>, game: &GameFile) -> Vec<Problem> {
    let mut problems = game.problems().to_vec();
    if game.levels().is_empty() {
        problems.push(Error::new(game.path(), "the game has no levels").into());
    }
    problems.extend(of_kinds(game).map(Problem::from));
    let named = |reference: Option<&str>| {
        let reference = reference.filter(|reference| !reference.is_empty())?;
        Some(game.resolve(&**files, reference))
    };
    let mut require = |what: &str, result: Result<(), Error>| {
        let message = |error| format!("{error}; it is the game's {what}");
        problems.extend(result.err().map(message).map(Problem::error));
    };
    if let Some(path) = named(game.backdrop()) {
        let stage = Stage::load(
            files.clone(),
            &path,
            Some(game.path()),
            &StageOptions::default(),
        );
        require(
            "backdrop",
            stage.and_then(|stage| usable(stage.level(), game)),
        );
    }
    if let Some(path) = named(game.icon()) {
        require("icon", check_image(&Image::load(files, &path)));
    }
    if let Some(path) = named(game.player_tileset()) {
        require("player tileset", Tileset::load(files, &path).map(drop));
    }
    for sprite in game.sprites() {
        if let Some(path) = named(Some(&sprite.value)) {
            let what = format!("`{}` sprite", sprite.key);
            require(&what, Tileset::load(files, &path).map(drop));
        }
    }
    if let Some(path) = named(game.music()) {
        require("music", audio::check(&**files, &path));
    }
    for sound in game.sounds() {
        if let Some(path) = named(Some(&sound.value)) {
            let what = format!("`{}` sound", sound.key);
            require(&what, audio::check(&**files, &path));
        }
    }
    problems.extend(face::unusable_files(files, game));
    problems.extend(text::of_game(files, game, &Face::load(files, game)));
    problems
}

/// The text of a level, or of every room of a world, that the game's font cannot show.
pub fn of_stage_text(stage: &Stage) -> Vec<Problem> {
    stage
        .rooms()
        .map_or_else(|| of_text(stage.level()), of_world_text)
}

/// Changes to tuning that cannot be made. A stage finds those only in the kinds that it uses.
fn of_kinds(game: &GameFile) -> impl Iterator<Item = Error> {
    let kinds = game.kinds().iter().filter(|_| game.format() >= FORMAT);
    kinds.flat_map(move |kind| {
        kind.parts.iter().filter_map(move |(part, place)| {
            let (name, text) = (&part.name, part.value.as_str()?);
            let definition = [&GRANT, &TUNE].into_iter().find(|it| it.name == name)?;
            let changes = TuningChange::parse_list(text).ok()?;
            let mistake = check_tuning(&changes, *definition == GRANT).err()?;
            let kind = &kind.name;
            let cause = format!("`{name}` of the kind `{kind}`: in \"{text:.80}\", {mistake}");
            Some(Error::new(game.path(), cause).at(*place))
        })
    })
}

/// The problem with a level's own music, if it has one. This decodes the music.
pub fn of_music(level: &Level) -> Option<Problem> {
    let error = audio::check(&**level.files(), &level_music(level)?).err()?;
    Some(of_unplayable(level, &error))
}

/// The problems with the music of a world's rooms, each under its room's name. This decodes each file once.
pub fn of_world_music(world: &World) -> Vec<Problem> {
    let mut checked = BTreeMap::new();
    let problems = world.rooms().iter().filter_map(|room| {
        let level = room.level.as_ref()?;
        let check = checked.entry(level_music(level)?);
        let result = check.or_insert_with_key(|path| audio::check(&**level.files(), path));
        Some(of_unplayable(level, result.as_ref().err()?).in_room(room))
    });
    problems.collect()
}

fn of_unplayable(level: &Level, music: &Error) -> Problem {
    let owner = if level.is_room() { "room" } else { "level" };
    let message = format!("{music}; it is the {owner}'s music");
    // A map that is in no game may be another engine's, where `music` need not be a file.
    match level.game() {
        Some(_) => Problem::error(message),
        None => Problem::warning(message),
    }
}

/// The first error of a backdrop, which needs no goal and no safe spawn.
fn usable(backdrop: &Level, game: &GameFile) -> Result<(), Error> {
    let mut own = backdrop
        .problems()
        .iter()
        .filter(|it| !game.problems().contains(it));
    let error = own.find(|it| it.is_error() && it.kind != ProblemKind::NoGoal);
    error.map_or(Ok(()), |error| {
        Err(Error::new(backdrop.path(), &error.message))
    })
}

/// Decodes an image, to find out whether it can be drawn.
pub fn check_image(image: &Image) -> Result<(), Error> {
    image.pixels();
    image.error().cloned().map_or(Ok(()), Err)
}
