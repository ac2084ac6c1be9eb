//! Text that the game's font cannot show, wherever a player would meet it.

use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::document::{Properties, Shape};
use jumpline_level::files::Files;
use jumpline_level::game_file::{GameFile, Word, keys};
use jumpline_level::level::{Face, Level};
use jumpline_level::vocabulary::SAY;
use jumpline_level::world::{World, is_world};

use crate::face::coverage::Coverage;
use crate::program::{name_from_file, own_title};
use crate::view::canvas::font;

/// What times, scores and settings are written with.
const FIGURES: &str = "0123456789:./%,";

fn in_menus(font: &Coverage, text: &str, owner: impl FnOnce() -> String) -> Option<Problem> {
    font.problem(
        &font.lacks_in_menus(text, |it| font::advance(it).is_some()),
        owner,
    )
}

/// The text of `game.toml` that cannot be shown.
pub(super) fn of_game(files: &Arc<dyn Files>, game: &GameFile, face: &Face) -> Vec<Problem> {
    let Some(font) = Coverage::of(face) else {
        return Vec::new();
    };
    let title = game.title().filter(|_| face.image(&keys::LOGO).is_none());
    let credits = face.credits().map(|text| text.replace('#', ""));
    let mut texts = vec![
        (
            "the game's title".to_owned(),
            title.unwrap_or_default().to_owned(),
        ),
        (
            "the game's ending".into(),
            game.ending().unwrap_or(keys::ENDING.default).into(),
        ),
        ("the game's credits".into(), credits.unwrap_or_default()),
        ("the game's times and scores".into(), FIGURES.into()),
    ];
    for table in game.flags().iter().filter(|table| table.show) {
        let name = table.flag.name();
        if face.image(&keys::Key::of_flag_icon(name)).is_none() {
            texts.push((
                format!("the name of the shown flag `{name}`"),
                name.replace('_', " "),
            ));
        }
    }
    for path in game.level_paths(&**files).iter().filter(|it| is_world(it)) {
        texts.extend(name_from_file(path).map(|name| (format!("the level's name {name:?}"), name)));
    }
    let mut english = String::new();
    for &word in Word::ALL {
        let text = face.phrase(word, &[&"", &""]);
        match face.word(word) == word.english() {
            true => english += &text,
            false => texts.push((format!("the menus' word `{}`", word.name()), text)),
        }
    }
    texts.push(("the menus' words that are still in English".into(), english));
    let problems = texts.into_iter();
    problems
        .filter_map(|(owner, text)| in_menus(&font, &text, || owner))
        .collect()
}

/// The signs, the speech and the name of a level or a room that the game's font cannot show.
pub fn of_text(level: &Level) -> Vec<Problem> {
    let Some(font) = Coverage::of(level.face()) else {
        return Vec::new();
    };
    let name = own_title(level).unwrap_or_default();
    let mut problems = Vec::from_iter(in_menus(&font, &name, || {
        format!("the map's name {name:?}")
    }));
    let of_speech = |parts: &Properties, speaker: &dyn Fn() -> String| {
        let text = SAY.get(parts)?.to_string();
        in_menus(&font, &text, || format!("what {} says", speaker()))
    };
    for object in level.objects() {
        let id = object.id;
        let of_sign = match &object.shape {
            Shape::Text(sign)
                if object.visible && level.layer(object.layer).is_some_and(|it| it.visible) =>
            {
                font.problem(&font.lacks(&sign.text), || {
                    format!("the sign that is object {id}")
                })
            }
            _ => None,
        };
        let own = of_sign
            .into_iter()
            .chain(of_speech(&object.parts, &|| format!("object {id}")));
        problems.extend(own.map(|problem| problem.on(object.key).at(object.bounds.center())));
    }
    for layer in level.layers() {
        let speaker = || format!("a tile in the layer {:?}", layer.source().name);
        problems.extend(
            layer
                .cell_parts()
                .filter_map(|parts| of_speech(parts, &speaker)),
        );
    }
    // A map that is in no game has nowhere to name a font, and may be another engine's.
    if level.game().is_none() {
        problems
            .iter_mut()
            .for_each(|it| it.severity = jumpline_level::Severity::Warning);
    }
    problems
}

/// As [`of_text`], for each room of a world, under the room's name.
pub fn of_world_text(world: &World) -> Vec<Problem> {
    let problems = world.rooms().iter().flat_map(|room| {
        (room.level.iter().flat_map(of_text)).map(move |problem| problem.in_room(room))
    });
    problems.collect()
}
