//! Plays the game's sounds and music, for the designer to hear.

use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_game::audio::{self, Audio};
use jumpline_level::Error;
use jumpline_level::files::Disk;
use jumpline_level::game_file::{GameEdit, GameFile};

use crate::theme::Icon;
use crate::{Host, widgets};

#[derive(Default)]
pub(super) struct Speaker {
    /// Opened when first needed.
    audio: Option<Audio>,
    playing: Option<PathBuf>,
}

impl Speaker {
    fn audio(&mut self, host: &Host) -> &mut Audio {
        self.audio.get_or_insert_with(|| match host.desktop {
            true => Audio::open("Jumpline"),
            false => Audio::silent(),
        })
    }

    /// The music that is playing.
    pub fn playing(&self) -> Option<&Path> {
        self.playing.as_deref()
    }

    pub fn stop(&mut self) {
        if let (Some(audio), Some(_)) = (&mut self.audio, self.playing.take()) {
            // Silence cannot fail.
            _ = audio.play_music(&Disk, None);
        }
    }

    /// Starts this music, or stops it if it is playing.
    pub fn toggle(&mut self, host: &Host, music: &Path) -> Result<(), Error> {
        let was_playing = self.playing() == Some(music);
        self.stop();
        if !was_playing {
            if !music.is_file() {
                return Err(Error::new(music, "file not found"));
            }
            self.audio(host).play_music(&Disk, Some(music))?;
            self.playing = Some(music.to_owned());
        }
        Ok(())
    }

    /// Plays an effect once: the one in `file`, or else the built-in one of this name.
    pub fn effect(&mut self, host: &Host, name: &str, file: Option<&Path>) -> Result<(), Error> {
        file.map_or(Ok(()), |file| audio::check(&Disk, file))?;
        let game = GameFile::new("", "").apply(&GameEdit::SetSound {
            event: name.into(),
            path: file.map(|file| file.display().to_string()),
        })?;
        let audio = self.audio(host);
        // The one file that could fail has just been checked.
        drop(audio.load_sounds(&Disk, Some(&game)));
        audio.play(name);
        Ok(())
    }

    /// A button that starts and stops `music`, which is called `name`. Gives what came of a click.
    pub fn music_button(
        &mut self,
        ui: &mut Ui,
        host: &Host,
        name: &str,
        music: &Path,
    ) -> Option<Result<(), Error>> {
        let is_playing = self.playing() == Some(music);
        let (icon, verb) = match is_playing {
            true => (Icon::Square, "Stop"),
            false => (Icon::Play, "Play"),
        };
        let button = widgets::icon_toggle(ui, icon, &format!("{verb} {name}"), is_playing);
        button.clicked().then(|| self.toggle(host, music))
    }
}
