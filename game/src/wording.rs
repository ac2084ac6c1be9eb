//! Every text that a game shows to its players.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::Shape;
use jumpline_level::files::Files;
use jumpline_level::game_file::{GameFile, Word, keys};
use jumpline_level::level::{Face, Level, ResolvedObject};
use jumpline_level::vocabulary::{Mode, SAY};
use jumpline_level::world::is_world;

use crate::controls::ControlNames;
use crate::face::{built_in, pixels};
use crate::pack::Pack;
use crate::program::{name_from_file, own_title};
use crate::{Stage, StageOptions};

/// What times, scores and settings are written with.
const FIGURES: &str = "0123456789:./%,";

/// One text, and where it comes from.
pub(crate) struct Text<'a> {
    pub(crate) words: String,
    /// What a message calls it.
    pub(crate) owner: String,
    pub(crate) object: Option<&'a ResolvedObject>,
    /// A sign is always set in outlines, where the rest may be in the pixel font.
    pub(crate) is_sign: bool,
}

impl Text<'_> {
    fn new(owner: impl Into<String>, words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            owner: owner.into(),
            object: None,
            is_sign: false,
        }
    }

    fn needs_outlines(&self) -> bool {
        self.is_sign || !self.words.chars().all(pixels::is_drawn)
    }
}

/// What `game.toml` says, and the words that it leaves as they are.
pub(crate) fn of_game(files: &dyn Files, game: &GameFile, face: &Face) -> Vec<Text<'static>> {
    let title = game.title().filter(|_| face.image(&keys::LOGO).is_none());
    let credits = face.credits().map(|text| text.replace('#', ""));
    let ending = game.ending().unwrap_or(keys::ENDING.default);
    let mut texts = vec![
        Text::new("the game's title", title.unwrap_or_default()),
        Text::new("the game's ending", ending),
        Text::new("the game's credits", credits.unwrap_or_default()),
        Text::new("the game's times and scores", FIGURES),
    ];
    for table in game.flags().iter().filter(|table| table.show) {
        let name = table.flag.name();
        if face.image(&keys::Key::of_flag_icon(name)).is_none() {
            let owner = format!("the name of the shown flag `{name}`");
            texts.push(Text::new(owner, name.replace('_', " ")));
        }
    }
    for path in game.level_paths(files).iter().filter(|it| is_world(it)) {
        let name = name_from_file(path);
        texts.extend(name.map(|name| Text::new(format!("the level's name {name:?}"), name)));
    }
    let mut english = String::new();
    for &word in Word::ALL {
        let text = face.phrase(word, &[&"", &""]);
        match face.word(word) == word.english() {
            true => english += &text,
            false => texts.push(Text::new(
                format!("the menus' word `{}`", word.name()),
                text,
            )),
        }
    }
    texts.push(Text::new(
        "the menus' words that are still in English",
        english,
    ));
    texts
}

/// The name, the signs and the speech of a level or a room.
pub(crate) fn of_level(level: &Level) -> Vec<Text<'_>> {
    let name = own_title(level).unwrap_or_default();
    let mut texts = vec![Text::new(format!("the map's name {name:?}"), name)];
    let filled = |words: &str| ControlNames::default().fill(words, level.face());
    for object in level.objects() {
        let id = object.id;
        if let Shape::Text(sign) = &object.shape
            && object.visible
            && level.layer(object.layer).is_some_and(|it| it.visible)
        {
            texts.push(Text {
                object: Some(object),
                is_sign: true,
                ..Text::new(format!("the sign that is object {id}"), filled(&sign.text))
            });
        }
        texts.extend(SAY.get(&object.parts).map(|said| Text {
            object: Some(object),
            ..Text::new(format!("what object {id} says"), filled(&said.to_string()))
        }));
    }
    for layer in level.layers() {
        for said in layer.cell_parts().filter_map(|parts| SAY.get(parts)) {
            let owner = format!("what a tile in the layer {:?} says", layer.source().name);
            texts.push(Text::new(owner, filled(&said.to_string())));
        }
    }
    texts
}

/// Puts the built-in outline font in the pack of a web page, if any text of `game` is set in it.
pub fn pack_font(pack: &mut Pack, files: &Arc<dyn Files>, game: &GameFile) -> Result<(), Error> {
    if let (true, Some(letters)) = (needs_built_in_font(files, game)?, built_in::letters()) {
        pack.insert(Path::new(built_in::LETTERS_IN_PACK), letters.to_vec());
    }
    Ok(())
}

fn needs_built_in_font(files: &Arc<dyn Files>, game: &GameFile) -> Result<bool, Error> {
    let face = Face::load(files, game);
    if face.font().is_some() {
        return Ok(false);
    }
    // A blob level that is lost says so as a sign does.
    let has_outlines = |level: &Level| {
        level.mode() == Mode::Blobs || of_level(level).iter().any(Text::needs_outlines)
    };
    for path in game.level_paths(&**files) {
        let stage = Stage::load(
            files.clone(),
            &path,
            Some(game.path()),
            &StageOptions::default(),
        )?;
        if stage.each_room().any(|room| has_outlines(room.level())) {
            return Ok(true);
        }
    }
    Ok((of_game(&**files, game, &face).iter()).any(Text::needs_outlines))
}
