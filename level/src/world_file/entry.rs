//! One element of a world's `maps`.

use std::path::{Path, PathBuf};

use super::json::Json;
use crate::document::limits::{MAX_COORDINATE, exceeded};
use crate::files::normalize;

/// What is wrong with the value of one key of an entry or a pattern.
#[derive(Clone, Debug)]
pub(super) struct Flaw {
    pub key: &'static str,
    pub cause: String,
}

#[derive(Debug, Default)]
pub(super) struct Entry {
    /// Empty if it names no file.
    pub name: String,
    /// The same for all spellings of the name.
    pub path: PathBuf,
    pub position: [f64; 2],
    pub size: Option<[f64; 2]>,
    pub flaw: Option<Flaw>,
}

impl Entry {
    pub fn read(json: &Json, world: &Path) -> Self {
        let name = json.get("fileName").and_then(Json::as_string);
        let Some(name) = name.filter(|name| !name.trim().is_empty()) else {
            let (key, cause) = ("fileName", "this entry of `maps` has no `fileName`".into());
            return Self {
                flaw: Some(Flaw { key, cause }),
                ..Self::default()
            };
        };
        let position = ["x", "y"].map(|key| whole_number(json, key));
        let flaw = position.iter().find_map(|it| it.clone().err());
        // The map itself says how large it is. These only stand in while it cannot be read.
        let [width, height] =
            ["width", "height"].map(|key| whole_number(json, key).ok()?.filter(|side| *side > 0.0));
        Self {
            path: path_of(world, &name),
            position: position.map(|it| it.ok().flatten().unwrap_or(0.0)),
            size: width.zip(height).map(Into::into),
            flaw: flaw.map(|Flaw { key, cause }| Flaw {
                key,
                cause: format!("the room {name} has no place: {cause}"),
            }),
            name,
        }
    }
}

/// The file that `name` means in `world`, with either kind of separator.
pub(super) fn path_of(world: &Path, name: &str) -> PathBuf {
    let folder = world.parent().unwrap_or(Path::new(""));
    normalize(&folder.join(name.replace('\\', "/")))
}

/// The value of `key`, which may be written as `320`, `320.0` or `"320"`.
pub(super) fn whole_number(json: &Json, key: &'static str) -> Result<Option<f64>, Flaw> {
    let Some(value) = json.get(key) else {
        return Ok(None);
    };
    let text = value.as_string().unwrap_or_else(|| value.text());
    let cause = match text.trim().parse::<f64>() {
        Ok(number) if number.abs() > MAX_COORDINATE => {
            exceeded(&format!("`{key}`"), MAX_COORDINATE)
        }
        // Adding zero turns -0 into 0.
        Ok(number) if number.fract() == 0.0 => return Ok(Some(number + 0.0)),
        _ => format!("`{key}` must be a whole number, not {:.40}", value.text()),
    };
    Err(Flaw { key, cause })
}
