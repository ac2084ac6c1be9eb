//! The ops that change a `game.toml`.

use serde_json::Value as Json;

use super::fields::Fields;
use crate::Problem;
use crate::game_file::{GameEdit, GameFile};
use crate::kinds::{Kinds, STOCK_TILE};
use crate::vocabulary::{FORMAT, Role};

/// The edit that `op` names, with its values written as the file would have them.
pub(super) fn read(op: &str, mut fields: Fields, game: &GameFile) -> Result<GameEdit, String> {
    if let Some(mut rule) = fields.optional::<Json>("rule")? {
        let kind = rule["role"].as_str().filter(|it| Role::named(it).is_none());
        if let Some(kind) = kind.filter(|_| game.format() >= FORMAT) {
            rule["kind"] = kind.into();
            rule["role"] = Role::None.name().into();
        }
        fields.insert("rule", rule);
    }
    match fields.optional("value")? {
        Some(Json::Array(items)) if op == "set_kind_key" => {
            let word = |item: &Json| item.as_str().map_or_else(|| item.to_string(), Into::into);
            fields.insert("value", Vec::from_iter(items.iter().map(word)).join(", "));
        }
        Some(value) => fields.insert("value", value),
        None => {}
    }
    fields.into_tagged(op)
}

/// Refuses edits that leave a game with more wrong than it had. This is asked of the whole list, so
/// that a kind may be used before it is made.
pub(super) fn check(old: &GameFile, new: &GameFile) -> Result<(), String> {
    let [old, new] = [old, new].map(problems);
    let added = new.iter().rfind(|problem| !old.contains(problem));
    match added.filter(|_| new.len() > old.len()) {
        Some(problem) => Err(format!(
            "these edits would leave an error: {}",
            problem.message
        )),
        None => Ok(()),
    }
}

fn problems(game: &GameFile) -> Vec<Problem> {
    let kinds = Kinds::new(Some(game), game.format() >= FORMAT, STOCK_TILE);
    [game.problems(), kinds.problems()].concat()
}
