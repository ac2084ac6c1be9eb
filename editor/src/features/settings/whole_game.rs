//! Play Whole Game: the editor starts itself again as the game, and hands over what is unsaved.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

use jumpline_level::Error;
use jumpline_level::edit::Documents;
use jumpline_level::files::{Disk, Files, names_among, normalize};
use jumpline_level::game_file::GameFile;

use crate::workspace::{Launch, Workspace};

pub(super) fn play(workspace: &mut Workspace, game: &GameFile) {
    let launch = env::current_exe().and_then(|program| {
        Ok(Launch {
            program,
            args: vec!["try-out".into(), game.path().into()],
            input: Unsaved::of(workspace.documents()).to_bytes()?,
        })
    });
    match launch {
        Ok(launch) => workspace.launch(launch, "The game could not be played"),
        Err(cause) => (workspace.notices).error(format!("The game could not be started: {cause}")),
    }
}

/// The disk as it would be after Save All. A file that saving would remove has no bytes.
#[derive(Debug)]
pub struct Unsaved(BTreeMap<PathBuf, Option<Vec<u8>>>);

impl Unsaved {
    fn of(open: &Documents) -> Self {
        let files = open.modified().map(|document| {
            let bytes = (!document.is_removed()).then(|| document.to_bytes());
            (normalize(document.path()), bytes)
        });
        Self(files.collect())
    }

    /// A line of JSON with each file's path and length, and then the files.
    fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let lengths = self.0.iter();
        let lengths = lengths.map(|(path, bytes)| (path, bytes.as_ref().map(Vec::len)));
        let mut all = serde_json::to_vec(&Vec::from_iter(lengths))?;
        all.push(b'\n');
        self.0.values().flatten().for_each(|it| all.extend(it));
        Ok(all)
    }

    /// Reads what the editor hands over.
    pub fn parse(bytes: &[u8]) -> io::Result<Self> {
        let cut_short = || io::Error::from(io::ErrorKind::UnexpectedEof);
        let end = memchr::memchr(b'\n', bytes).ok_or_else(cut_short)?;
        let lengths: Vec<(PathBuf, Option<usize>)> = serde_json::from_slice(&bytes[..end])?;
        let (mut rest, mut files) = (&bytes[end + 1..], BTreeMap::new());
        for (path, length) in lengths {
            let own = length.map(|length| rest.split_off(..length).ok_or_else(cut_short));
            files.insert(path, own.transpose()?.map(<[u8]>::to_vec));
        }
        Ok(Self(files))
    }
}

impl Files for Unsaved {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        match self.0.get(&normalize(path)) {
            Some(bytes) => (bytes.clone()).ok_or_else(|| Error::new(path, "file not found")),
            None => Disk.read(path),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        (self.0.get(&normalize(path))).map_or_else(|| Disk.exists(path), Option::is_some)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let mut names = BTreeSet::from_iter(Disk.names_in(folder));
        names.extend(names_among(self.0.keys().map(PathBuf::as_path), folder));
        names.retain(|name| self.0.get(&normalize(&folder.join(name))) != Some(&None));
        names.into_iter().collect()
    }
}
