//! The sound effects by name: ours, and a game's own in their place.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use jumpline_level::files::Files;
use jumpline_level::game_file::GameFile;
use jumpline_level::{Error, Problem};
use kira::sound::static_sound::StaticSoundData;

use super::recipes::RECIPES;
use super::synth;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../../assets/sounds/", $name, ".ogg")))),*]
    };
}

const BUILT_IN: &[(&str, &[u8])] = built_in![
    "jump",
    "air_jump",
    "wall_jump",
    "dash",
    "land",
    "coin",
    "checkpoint",
    "spring",
    "stomp",
    "die",
    "respawn",
    "win",
    "eject",
    "absorb",
    "menu_move",
    "menu_select",
];

/// A game's sound effects by name.
pub(super) type Sounds = BTreeMap<String, StaticSoundData>;

/// Decoded once, since a playtest loads its sounds each time that it starts or resumes.
static DECODED: LazyLock<Sounds> = LazyLock::new(|| {
    let decoded = |&(name, bytes): &(&str, &[u8])| {
        Some((name.to_owned(), decode(bytes, name.as_ref()).ok()?))
    };
    let made = RECIPES
        .iter()
        .map(|&(name, notes)| (name.to_owned(), synth::sound(notes)));
    BUILT_IN.iter().filter_map(decoded).chain(made).collect()
});

/// The names of the built-in effects.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    let recorded = BUILT_IN.iter().map(|(name, _)| *name);
    recorded.chain(RECIPES.iter().map(|(name, _)| *name))
}

/// The built-in effects with the game's own in their place. One that fails keeps the built-in.
pub(super) fn load(files: &dyn Files, game: Option<&GameFile>) -> (Sounds, Vec<Problem>) {
    let mut effects = DECODED.clone();
    let mut problems = Vec::new();
    let Some(game) = game else {
        return (effects, problems);
    };
    for setting in game.sounds() {
        if setting.value.is_empty() {
            effects.remove(&setting.key);
            continue;
        }
        let path = game.resolve(files, &setting.value);
        match files.read(&path).and_then(|bytes| decode(&bytes, &path)) {
            Ok(sound) => _ = effects.insert(setting.key.clone(), sound),
            Err(error) => problems.push(error.into()),
        }
    }
    (effects, problems)
}

pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<StaticSoundData, Error> {
    let sound = super::decoded(path, || StaticSoundData::from_cursor(Cursor::new(bytes)))?;
    if sound.frames.is_empty() || sound.sample_rate == 0 {
        return Err(super::unplayable(path, "it is empty"));
    }
    Ok(sound)
}

#[cfg(test)]
mod tests {
    use jumpline_level::files::Memory;

    use super::*;

    const WAV: &[u8] =
        b"RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0D\xac\0\0\x88X\x01\0\x02\0\x10\0data\x02\0\0\0\0\x40";

    #[test]
    fn every_built_in_sound_decodes() {
        let (sounds, _) = load(&Memory::default(), None);
        assert_eq!(sounds.len(), BUILT_IN.len() + RECIPES.len());
        for (name, _) in RECIPES {
            let levels = sounds[*name].frames.iter().map(|frame| frame.left.abs());
            let peak = levels.fold(0.0, f32::max);
            assert!((0.04..0.9).contains(&peak), "{name} peaks at {peak}");
        }
    }

    #[test]
    fn a_game_replaces_silences_and_adds_sounds() {
        let files = Memory::from_iter([("own.wav", WAV), ("bad.ogg", b"OggS?")]);
        let text = "[sounds]\njump = 'own.wav'\nland = ''\nkey = 'own.wav'\nbell = 'own.wav'\ncoin = 'bad.ogg'";
        let game = GameFile::parse(text.as_bytes(), Path::new("game.toml")).unwrap();

        let (effects, problems) = load(&files, Some(&game));

        assert_eq!(effects["jump"].frames.len(), 1);
        assert_eq!(effects["key"].frames.len(), 1);
        assert_eq!(effects["bell"].frames.len(), 1);
        assert!(!effects.contains_key("land"));
        assert!(effects.contains_key("coin"));
        assert_eq!(problems.len(), 1);
        assert!(problems[0].message.starts_with("bad.ogg: "), "{problems:?}");
    }

    #[test]
    fn a_damaged_wav_is_an_error_or_a_sound_but_never_a_panic() {
        let path = Path::new("a.wav");
        assert!(decode(WAV, path).is_ok());
        for index in 0..WAV.len() - 4 {
            assert!(decode(&WAV[..index], path).is_err());
            for fill in [0, 0xff] {
                let mut bytes = WAV.to_vec();
                bytes[index..index + 4].fill(fill);
                _ = decode(&bytes, path);
            }
        }
    }
}
