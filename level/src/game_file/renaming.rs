//! Giving a kind another name, wherever `game.toml` has it.

use toml_edit::{Item, Key, Table, TableLike};

use super::spelling::{quoted, replace, spelling};
use crate::vocabulary::{EMIT, ROLE, same_name};

pub(super) fn rename_kind(root: &mut Table, from: &str, to: &str) -> Result<(), String> {
    let missing = || format!("the game has no kind `{from}`");
    let (kinds, rules) = (spelling(root, "kind"), spelling(root, "rule"));
    let kinds = root.get_mut(&kinds).and_then(Item::as_table_like_mut);
    let kinds = kinds.ok_or_else(missing)?;
    let names = Vec::from_iter(kinds.iter().map(|(name, _)| name.to_owned()));
    let old = names.iter().find(|name| same_name(name, from));
    let old = old.ok_or_else(missing)?;
    if names.iter().any(|name| name != old && same_name(name, to)) {
        return Err(format!("the game has a kind `{to}` already"));
    }
    // A key cannot be changed in place, so each is put back in its turn.
    for name in &names {
        let (Some(mut key), Some(mut kind)) = (kinds.key(name).cloned(), kinds.remove(name)) else {
            continue;
        };
        // A kind that is like its own name is like the stock kind that it replaces.
        let keys = ["like", ROLE.name, EMIT.name];
        follow(
            &mut kind,
            &keys[if name == old { 2 } else { 0 }..],
            from,
            to,
        );
        if name == old {
            key = Key::new(to).with_leaf_decor(key.leaf_decor().clone());
        }
        kinds.entry_format(&key).or_insert(kind);
    }
    let mut index = 0;
    while let Some(rule) = root.get_mut(&rules).and_then(|rules| rules.get_mut(index)) {
        follow(rule, &[ROLE.name], from, to);
        index += 1;
    }
    let sprites = root.get_mut(&spelling(root, "sprites"));
    if let Some(sprites) = sprites.and_then(Item::as_table_like_mut) {
        let old = sprites.iter().find(|(name, _)| same_name(name, from));
        let old = old.map(|(name, _)| name.to_owned());
        if let Some(path) = old.and_then(|old| sprites.remove(&old)) {
            sprites.insert(to, path);
        }
    }
    Ok(())
}

fn follow(table: &mut Item, keys: &[&str], from: &str, to: &str) {
    let entries = table.as_table_like_mut().map(TableLike::iter_mut);
    for (key, item) in entries.into_iter().flatten() {
        if keys.iter().any(|it| it.eq_ignore_ascii_case(key.get()))
            && let Some(value) = item.as_value_mut()
            && value.as_str().is_some_and(|name| same_name(name, from))
        {
            replace(value, quoted(to));
        }
    }
}
