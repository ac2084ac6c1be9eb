//! What would be left with no kind if one were deleted.

use jumpline_level::document::Properties;
use jumpline_level::kinds::Kind;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{EMIT, ROLE};

/// The first thing in a level or its game that names `kind`, as a sentence's subject.
pub(super) fn first(level: &Level, kind: &Kind) -> Option<String> {
    let is_it = |name: &str| (level.kinds().get(name)).is_some_and(|it| it.name == kind.name);
    let is_named_in = |properties: &Properties| {
        let mut names = [&ROLE, &EMIT]
            .into_iter()
            .flat_map(|it| it.text(properties));
        names.any(is_it)
    };
    let file = level.path().file_name()?.display();
    let game = level.game()?;
    let mut objects = level.objects();
    if let Some(object) = objects.find(|it| is_it(&it.class) || is_named_in(&it.properties)) {
        return Some(format!("Object {} of {file}", object.id));
    }
    if let Some(layer) = (level.map().all_layers()).find(|it| is_named_in(&it.properties)) {
        return Some(format!("The layer {} of {file}", layer.name));
    }
    for tileset in level.tilesets().iter().map(|slot| &slot.tileset) {
        let mut tiles = tileset.described_tiles();
        if let Some(tile) = tiles.find(|it| is_it(it.class()) || is_named_in(it.properties())) {
            return Some(format!("Tile {} of {}", tile.id(), tileset.name()));
        }
    }
    for table in game.kinds().iter().filter(|table| table.name != kind.name) {
        let parts = Properties::from_iter(table.parts.iter().map(|(part, _)| part.clone()));
        if is_named_in(&parts) || table.like.iter().chain(&table.role).any(|it| is_it(it)) {
            return Some(format!("The kind {}", table.name));
        }
    }
    let mut rules = game.rules().iter();
    let index = rules.position(|rule| rule.kind.as_deref().is_some_and(is_it))?;
    Some(format!("Rule {}", index + 1))
}
