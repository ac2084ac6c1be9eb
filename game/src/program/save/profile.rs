//! A save in use: what this player has done, merged with what is stored at each write.

use jumpline_level::Error;

use super::matching::Listed;
use super::stored::Stored;
use super::{Save, Score, Store};
use crate::program::game::Game;
use crate::program::settings::Settings;

/// A change to the player's progress.
enum ProgressChange {
    Won(String, Score),
    Erased,
}

/// A save together with the place where it is kept.
pub(in crate::program) struct Profile {
    pub(in crate::program) save: Save,
    store: Option<Store>,
    /// The game's `id`, if it has one.
    id: Option<String>,
    levels: Option<Vec<Listed>>,
    /// The save as it was last read or written.
    stored: Stored,
    written_settings: Settings,
    unwritten: Vec<ProgressChange>,
}

impl Profile {
    /// Loads the save, or starts a new one and says why. What cannot be read is never overwritten.
    pub(in crate::program) fn open(store: Option<Store>, game: &Game) -> (Self, Option<String>) {
        let id = game.file.as_ref().and_then(|file| file.id());
        let mut profile = Self {
            save: Save::default(),
            store,
            id: id.map(str::to_owned),
            levels: Listed::all_of(game),
            stored: Stored::default(),
            written_settings: Settings::default(),
            unwritten: Vec::new(),
        };
        let unread = |error| Some(format!("Progress could not be loaded: {error}"));
        let notice = profile.read().unwrap_or_else(unread);
        profile.written_settings = profile.stored.settings();
        profile.save.settings = profile.written_settings.clone();
        let merged = profile.merged(profile.stored.clone());
        profile.save = Save::of(&merged, profile.written_settings.clone());
        if profile.stored != Stored::default() && profile.stored != merged {
            // So that the next update finds today's levels noted. The next write tries again.
            _ = profile.write();
        }
        (profile, notice)
    }

    /// Notes a win for the next write, and returns the best before it.
    pub(in crate::program) fn record(&mut self, level: &str, score: Score) -> Option<Score> {
        self.unwritten
            .push(ProgressChange::Won(level.to_owned(), score));
        self.save.levels.get(level).copied()
    }

    /// Makes the next write erase all progress, wherever it was made.
    pub(in crate::program) fn erase_progress(&mut self) {
        self.unwritten = vec![ProgressChange::Erased];
    }

    /// Merges with what is stored. After a failure the changes still hold, and wait for the next.
    pub(in crate::program) fn write(&mut self) -> Result<(), Error> {
        let read = self.read();
        let mut merged = self.merged(self.stored.clone());
        let written = read.and_then(|_| {
            let Some(store) = &self.store else {
                return Ok(());
            };
            store.update(|bytes| {
                if let Some(bytes) = bytes {
                    merged = self.merged(Stored::parse(bytes, store.path())?);
                }
                Ok(merged.to_json())
            })
        });
        self.save = Save::of(&merged, self.save.settings.clone());
        written?;
        (self.stored, self.written_settings) = (merged, self.save.settings.clone());
        self.unwritten.clear();
        Ok(())
    }

    /// Reads the store, and says so if a damaged save had to be set aside.
    fn read(&mut self) -> Result<Option<String>, Error> {
        let Some(store) = &mut self.store else {
            return Ok(None);
        };
        let own = self.id.as_deref().map(|id| store.beside_for(id));
        if let Some(own) = own.clone().filter(|own| matches!(own.read(), Ok(Some(_)))) {
            *store = own;
        }
        let Some(bytes) = store.read()? else {
            return Ok(None);
        };
        match (Stored::parse(&bytes, store.path()), own) {
            (Ok(theirs), Some(own))
                if theirs
                    .owner()
                    .is_some_and(|it| Some(it) != self.id.as_deref()) =>
            {
                *store = own;
                self.stored = theirs.unowned();
            }
            (Ok(stored), _) => self.stored = stored,
            (Err(error), _) => {
                let (cause, kept) = (error.cause(), store.set_aside()?);
                let kept = kept.display();
                return Ok(Some(format!(
                    "Starting afresh: {cause}. It was kept as {kept}"
                )));
            }
        }
        Ok(None)
    }

    fn merged(&self, mut stored: Stored) -> Stored {
        if let Some(id) = &self.id {
            stored.claim(id);
        }
        stored.merge_settings(&self.written_settings, &self.save.settings);
        if let Some(levels) = &self.levels {
            stored.follow(levels);
            for event in &self.unwritten {
                match event {
                    ProgressChange::Won(level, score) => stored.record(level, *score),
                    ProgressChange::Erased => stored.erase_progress(),
                }
            }
            stored.note(levels);
        }
        stored
    }
}
