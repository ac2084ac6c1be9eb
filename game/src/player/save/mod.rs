//! What is remembered of a player: progress, best times and settings.

mod store;

use std::collections::BTreeMap;
use std::path::Path;

use jumpline_level::{Error, text};
use serde::{Deserialize, Serialize};

pub(super) use self::store::Store;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use self::store::folder_name;
use super::settings::Settings;

const VERSION: u32 = 1;

/// The contents of a player's save file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    pub(super) settings: Settings,
    /// The levels that were won, by their paths in `game.toml`.
    pub(super) levels: BTreeMap<String, Score>,
}

/// How a level was won. In a save, each figure is the best of any win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Score {
    pub(super) ticks: u32,
    pub(super) coins: u32,
    /// How many coins the level has.
    pub(super) coin_count: u32,
    pub(super) deaths: u32,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

impl Save {
    /// Reads a save of this version or an earlier one. `path` is for errors.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (text, _) = text::decode(bytes, path)?;
        let damaged = |cause: serde_json::Error| {
            Error::new(path, "the save is damaged").at_line(cause.line())
        };
        let Versioned::<()> { version, .. } = serde_json::from_str(&text).map_err(damaged)?;
        if version > VERSION {
            return Err(Error::new(
                path,
                "the save is from a newer version of the game",
            ));
        }
        serde_json::from_str(&text).map_err(damaged)
    }

    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string_pretty(&Versioned {
            version: VERSION,
            contents: self,
        })
    }

    /// Notes a win, and returns the best before it.
    pub(super) fn record(&mut self, level: &str, score: Score) -> Option<Score> {
        let best = self.levels.get(level).map_or(score, |old| Score {
            ticks: old.ticks.min(score.ticks),
            coins: old.coins.max(score.coins).min(score.coin_count),
            coin_count: score.coin_count,
            deaths: old.deaths.min(score.deaths),
        });
        self.levels.insert(level.to_owned(), best)
    }
}

/// A save together with the place where it is kept.
pub(super) struct Profile {
    pub(super) save: Save,
    /// None where writing would destroy something.
    store: Option<Store>,
}

impl Profile {
    /// Loads the save, or starts a new one and says why. What cannot be read is never overwritten.
    pub(super) fn open(store: Option<Store>) -> (Self, Option<String>) {
        let new = |save, store| Self { save, store };
        let Some(store) = store else {
            return (new(Save::default(), None), None);
        };
        let unsaved = |error: Error| format!("Progress will not be saved: {error}");
        let parsed = match store.read() {
            Ok(None) => Ok(Save::default()),
            Ok(Some(bytes)) => Save::parse(&bytes, store.path()),
            Err(error) => return (new(Save::default(), None), Some(unsaved(error))),
        };
        let cause = match parsed {
            Ok(save) => return (new(save, Some(store)), None),
            Err(error) => error.cause().to_owned(),
        };
        match store.set_aside() {
            Ok(kept) => {
                let notice = format!(
                    "Starting afresh: {cause}. It was kept as {}",
                    kept.display()
                );
                (new(Save::default(), Some(store)), Some(notice))
            }
            Err(error) => (new(Save::default(), None), Some(unsaved(error))),
        }
    }

    pub(super) fn write(&self) -> Result<(), Error> {
        let Some(store) = &self.store else {
            return Ok(());
        };
        let json = self.save.to_json();
        store.write(&json.map_err(|cause| Error::new(store.path(), cause))?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn score(ticks: u32, coins: u32, deaths: u32) -> Score {
        Score {
            ticks,
            coins,
            coin_count: 9,
            deaths,
        }
    }

    #[test]
    fn the_best_of_each_figure_is_kept_across_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let store = || Some(Store::in_folder(&folder.path().join("new")));
        let (mut profile, _) = Profile::open(store());
        profile.save.record("a.tmx", score(500, 7, 0));
        profile.save.record("a.tmx", score(300, 2, 4));
        profile.write().unwrap();

        let (profile, notice) = Profile::open(store());
        assert_eq!(profile.save.levels["a.tmx"], score(300, 7, 0));
        assert_eq!(notice, None);
    }

    #[test]
    fn a_save_that_cannot_be_used_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        let cases = [
            ("", "damaged"),
            (r#"{"version":1,"levels":{"a":"#, "damaged"),
            (r#"{"levels":{}}"#, "damaged"),
            (r#"{"version":2,"levels":[]}"#, "newer"),
        ];
        for (text, why) in cases {
            fs::write(folder.path().join("save.json"), text).unwrap();
            let (profile, notice) = Profile::open(Some(Store::in_folder(folder.path())));
            assert!(notice.as_ref().unwrap().contains(why), "{notice:?}");
            profile.write().unwrap();
        }
        for (number, (text, _)) in (1..).zip(cases) {
            let kept = folder.path().join(format!("save-unreadable-{number}.json"));
            assert_eq!(fs::read_to_string(kept).unwrap(), text);
        }
    }

    #[test]
    fn a_save_of_the_first_version_still_opens() {
        let save = Save::parse(include_bytes!("version-1.json"), Path::new("s")).unwrap();
        assert_eq!(save.levels["levels/01.tmx"], score(1234, 7, 2));
        assert_ne!(save.settings.bindings, Settings::default().bindings);
        assert_eq!(save.settings.speed(), 0.7);
    }
}
