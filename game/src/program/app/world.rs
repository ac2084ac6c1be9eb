//! What a world needs of the running game: its bookmark, its music and its map.

use jumpline_level::game_file::Word;

use super::App;
use crate::Stage;
use crate::program::journey::Journey;
use crate::program::map::{Chart, WorldMap};
use crate::program::pages::Page;
use crate::program::platform;
use crate::program::session::Session;

impl App {
    /// That of the world which is being played, and not merely shown behind the menus.
    pub(super) fn journey(&self) -> Option<&Journey> {
        self.attempt
            .as_ref()
            .and(self.session.as_ref()?.journey.as_ref())
    }

    /// A session of a level, from its bookmark if it has one.
    pub(super) fn session_of(&mut self, level: usize, stage: Stage) -> Session {
        if stage.rooms().is_none() || !self.game.keeps_progress() {
            return Session::new(stage);
        }
        match self
            .profile
            .save
            .bookmarks
            .get(&self.game.levels[level].key)
        {
            Ok(Some(bookmark)) => Session::resume(stage, bookmark),
            Ok(None) => Session::new(stage),
            Err(cause) => {
                self.notify(self.game.face.phrase(Word::CheckpointUnreadable, &[&cause]));
                Session::new(stage)
            }
        }
    }

    /// Saves at a checkpoint, and keeps the music in step with the rooms. Neither waits for anything.
    pub(super) fn follow_journey(&mut self) {
        let journey = self.session.as_mut().and_then(|it| it.journey.as_mut());
        if journey.is_some_and(Journey::take_due) {
            self.note_bookmark();
        }
        if let Err(error) = self.profile.write_in_background() {
            self.notify(self.game.face.phrase(Word::SaveFailed, &[&error]));
        }
        if let Some(session) = self.session.as_ref().filter(|_| self.journey().is_some()) {
            let (music, next) = (self.game.music(session.music_level()), session.next_music());
            if let Err(error) = (self.audio).follow_music(&self.game.files, music.as_deref(), &next)
            {
                self.notify(error);
            }
        }
    }

    /// Brings the bookmark's time, deaths and map up to date, for the next write.
    pub(super) fn note_bookmark(&mut self) {
        if let (Some(attempt), true) = (&self.attempt, self.game.keeps_progress())
            && let Some(bookmark) = self.session.as_ref().and_then(Session::bookmark)
        {
            let key = &self.game.levels[attempt.level].key;
            self.profile.set_bookmark(key, Some(bookmark));
        }
    }

    pub(super) fn forget_bookmark(&mut self, level: usize) {
        let key = &self.game.levels[level].key;
        if self.game.keeps_progress()
            && (self.profile.is_behind() || self.profile.save.bookmarks.has(key))
        {
            self.profile.set_bookmark(key, None);
        }
    }

    pub(super) fn open_map(&mut self) {
        let chart = (self.session.as_ref().zip(self.journey()))
            .and_then(|(it, journey)| Chart::new(&it.stage, &it.state, &journey.visited));
        self.map = chart.map(WorldMap::new);
        if self.map.is_some() {
            self.open(Page::Map);
        }
    }
}

/// A window can be closed at any moment, and a write that has begun must end.
impl Drop for App {
    fn drop(&mut self) {
        self.note_bookmark();
        if self.profile.is_behind()
            && let Err(error) = self.profile.write()
        {
            platform::log(self.game.face.phrase(Word::SaveFailed, &[&error]));
        }
    }
}
