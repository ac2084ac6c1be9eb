//! A save in use: what this player has done, merged with what is stored at each write.

use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::game_file::Word;
use jumpline_level::level::Face;

use super::matching::Listed;
use super::stored::Stored;
use super::{Bookmark, Save, Score, Store};
use crate::program::game::Game;
use crate::program::settings::Settings;
use crate::task::Task;

/// A change to the player's progress.
enum ProgressChange {
    Won(String, Score),
    /// A world has a new place to continue from, or none.
    Bookmarked(String, Option<Box<Bookmark>>),
    Erased,
}

/// A copy of a profile after it was written, and how that went.
type Written = (Box<Profile>, Result<(), Error>);

/// A save together with the place where it is kept.
pub(in crate::program) struct Profile {
    pub(in crate::program) save: Save,
    /// Has the words of its messages.
    face: Face,
    store: Option<Store>,
    /// The game's `id`, if it has one.
    id: Option<String>,
    levels: Option<Arc<[Listed]>>,
    /// The save as it was last read or written.
    stored: Stored,
    written_settings: Settings,
    unwritten: Vec<ProgressChange>,
    /// A copy of the profile that is being written, away from the frame.
    writing: Option<Task<Written>>,
    /// Whether a bookmark waits for its first try at being written.
    is_due: bool,
}

impl Profile {
    /// Loads the save, or starts a new one and says why. What cannot be read is never overwritten.
    pub(in crate::program) fn open(store: Option<Store>, game: &Game) -> (Self, Option<String>) {
        let id = game.file.as_ref().and_then(|file| file.id());
        let mut profile = Self {
            save: Save::default(),
            face: game.face.clone(),
            store,
            id: id.map(str::to_owned),
            levels: Listed::all_of(game).map(Arc::from),
            stored: Stored::default(),
            written_settings: Settings::default(),
            unwritten: Vec::new(),
            writing: None,
            is_due: false,
        };
        let unread = |error: Error| Some(game.face.phrase(Word::LoadFailed, &[&error]));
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
        self.set_bookmark(level, None);
        self.save.levels.get(level).copied()
    }

    /// Notes where to continue in a world, or that there is nowhere, for the next write.
    pub(in crate::program) fn set_bookmark(&mut self, level: &str, bookmark: Option<Bookmark>) {
        (self.unwritten)
            .retain(|it| !matches!(it, ProgressChange::Bookmarked(old, _) if old == level));
        let change = ProgressChange::Bookmarked(level.to_owned(), bookmark.map(Box::new));
        self.unwritten.push(change);
        self.is_due = true;
    }

    /// Writes any new bookmark without waiting for the disk, and tells how the last such write went.
    /// Call it on every frame.
    pub(in crate::program) fn write_in_background(&mut self) -> Result<(), Error> {
        if self.writing.as_ref().is_some_and(Task::is_done) {
            return self.finish_writing();
        }
        if self.writing.is_none() && std::mem::take(&mut self.is_due) {
            let mut copy = Self {
                save: Save {
                    settings: self.save.settings.clone(),
                    ..Save::default()
                },
                face: self.face.clone(),
                store: self.store.clone(),
                id: self.id.clone(),
                levels: self.levels.clone(),
                stored: std::mem::take(&mut self.stored),
                written_settings: self.written_settings.clone(),
                unwritten: std::mem::take(&mut self.unwritten),
                writing: None,
                is_due: false,
            };
            self.writing = Some(Task::start(move || {
                let result = copy.write();
                (Box::new(copy), result)
            }));
        }
        Ok(())
    }

    /// Waits for the copy that is being written, and takes over all that it has learnt or still owes.
    fn finish_writing(&mut self) -> Result<(), Error> {
        let Some(task) = self.writing.take() else {
            return Ok(());
        };
        let (mut copy, result) = task.finish();
        std::mem::swap(&mut copy.save.settings, &mut self.save.settings);
        copy.unwritten.append(&mut self.unwritten);
        copy.is_due = self.is_due;
        *self = *copy;
        result
    }

    /// Whether a bookmark has yet to reach the store.
    pub(in crate::program) fn is_behind(&self) -> bool {
        self.writing.is_some() || !self.unwritten.is_empty()
    }

    /// Makes the next write erase all progress, wherever it was made.
    pub(in crate::program) fn erase_progress(&mut self) {
        self.unwritten = vec![ProgressChange::Erased];
    }

    /// Merges with what is stored. After a failure the changes still hold, and wait for the next.
    pub(in crate::program) fn write(&mut self) -> Result<(), Error> {
        // If that failed, this write has its changes too.
        _ = self.finish_writing();
        self.is_due = false;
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
                return Ok(Some(
                    self.face.phrase(Word::SaveUnreadable, &[&cause, &kept]),
                ));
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
                    ProgressChange::Bookmarked(level, bookmark) => {
                        stored.set_bookmark(level, bookmark.as_deref())
                    }
                    ProgressChange::Erased => stored.erase_progress(),
                }
            }
            stored.note(levels);
        }
        stored
    }
}
