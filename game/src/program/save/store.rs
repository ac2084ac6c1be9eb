//! Where a save is kept: a file in the platform's data folder, or the browser's local storage.

use std::path::{Path, PathBuf};

use jumpline_level::{Digest, Error};

/// The place of one game's save.
#[derive(Clone)]
pub(in crate::program) struct Store(PathBuf);

impl Store {
    /// The usual place for the game with this id or title, if the platform has one.
    pub(in crate::program) fn of_game(id: &str) -> Option<Self> {
        Some(Self::in_folder(&platform::root()?.join(folder_name(id))))
    }

    pub(in crate::program) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("save.json"))
    }

    /// The place for the game with this id, when the save is another game's. Ids such as `Jump!`
    /// and `Jump+` have the same folder.
    pub(super) fn beside_for(&self, id: &str) -> Self {
        Self((self.0).with_file_name(format!("save-{}.json", Digest::of(id))))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn read(&self) -> Result<Option<Vec<u8>>, Error> {
        platform::read(&self.0)
    }

    /// Stores the text that `change` makes of what is stored now.
    pub(super) fn update(
        &self,
        change: impl FnMut(Option<&[u8]>) -> Result<String, Error>,
    ) -> Result<(), Error> {
        platform::update(&self.0, change)
    }

    /// Moves the save to a name that nothing has yet, and returns that.
    pub(super) fn set_aside(&self) -> Result<PathBuf, Error> {
        let mut number = 1_u32;
        loop {
            let aside = (self.0).with_file_name(format!("save-unreadable-{number}.json"));
            if platform::read(&aside)?.is_none() {
                return platform::rename(&self.0, &aside).map(|()| aside);
            }
            number += 1;
        }
    }
}

/// A name that every file system accepts. Saves are found by it, so it must never change.
pub(in crate::program) fn folder_name(id: &str) -> String {
    let words = id.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(60).collect();
    format!("jumpline-{name}")
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::fs;
    use std::path::{Path, PathBuf};

    use jumpline_level::Error;
    use jumpline_level::files::{Disk, Files};
    pub(super) use jumpline_level::save::update;

    pub(super) fn root() -> Option<PathBuf> {
        Some(directories::BaseDirs::new()?.data_dir().to_owned())
    }

    pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
        let exists = path.try_exists().map_err(|cause| Error::new(path, cause))?;
        exists.then(|| Disk.read(path)).transpose()
    }

    pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Error> {
        fs::rename(from, to).map_err(|cause| Error::new(from, cause))
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use std::path::{Path, PathBuf};

    use jumpline_level::Error;
    use wasm_bindgen::JsValue;
    use web_sys::Storage;

    pub(super) fn root() -> Option<PathBuf> {
        Some(PathBuf::new())
    }

    fn with_storage<T>(
        path: &Path,
        act: impl FnOnce(&Storage, &str) -> Result<T, JsValue>,
    ) -> Result<T, Error> {
        let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
        let done = storage.and_then(|storage| act(&storage, &path.to_string_lossy()).ok());
        done.ok_or_else(|| Error::new(path, "the browser's storage is full or switched off"))
    }

    pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
        Ok(with_storage(path, Storage::get_item)?.map(String::into_bytes))
    }

    pub(super) fn update(
        path: &Path,
        mut change: impl FnMut(Option<&[u8]>) -> Result<String, Error>,
    ) -> Result<(), Error> {
        write(path, &change(read(path)?.as_deref())?)
    }

    fn write(path: &Path, text: &str) -> Result<(), Error> {
        with_storage(path, |storage, key| storage.set_item(key, text))
    }

    pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Error> {
        let text = with_storage(from, Storage::get_item)?;
        write(to, &text.unwrap_or_default())?;
        with_storage(from, Storage::remove_item)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_names_one_plain_folder() {
        for (title, folder) in [
            ("Moss & Stone", "jumpline-moss-stone"),
            ("../../Été <2>", "jumpline-été-2"),
            ("CON", "jumpline-con"),
        ] {
            assert_eq!(super::folder_name(title), folder);
        }
    }
}
