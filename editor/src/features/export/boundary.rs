//! Keeps files from outside a game's folder out of its export, unless `game.toml` allows them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use jumpline_level::Problem;
use jumpline_level::document::reference;
use jumpline_level::files::{Disk, folder_of};
use jumpline_level::game_file::{FILE_NAME, GameFile};

use super::issue::{Issue, Remedy};
use super::references::{Kind, Use};

/// Where a file really is, with every link followed.
fn real(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// One issue for each folder from which files would ship without leave.
pub(super) fn issues(game: &GameFile, uses: &[Use]) -> Vec<Issue> {
    let Some(home) = real(folder_of(game.path())) else {
        return Vec::new();
    };
    // Where the game is reached through a link, `..` may mean either of two folders.
    let meanings = |written: &String| [game.resolve(&Disk, written), home.join(written)];
    let allowed = game.allowed_folders().iter().flat_map(meanings);
    let allowed = Vec::from_iter(allowed.filter_map(|it| real(&it)).chain([home.clone()]));
    let stray_folder = |file: &Path| {
        let file = real(file).filter(|file| !allowed.iter().any(|it| file.starts_with(it)))?;
        Some(reference(&home.join(FILE_NAME), file.parent()?))
    };

    let mut strays = BTreeMap::<String, Vec<Use>>::new();
    for used in uses {
        if let Some(folder) = stray_folder(&used.file) {
            strays.entry(folder).or_default().push(used.clone());
        }
    }
    let of_game_file = stray_folder(game.path());
    if let Some(folder) = &of_game_file {
        strays.entry(folder.clone()).or_default();
    }
    let wanted = game.allowed_folders().iter().chain(strays.keys());
    let line = format!("allowed_folders = {}", toml_edit::Array::from_iter(wanted));
    let issue = |(folder, uses): (String, Vec<Use>)| {
        let own = (of_game_file.as_ref() == Some(&folder)).then_some(game.path());
        let files = uses.iter().map(|used| &*used.file).chain(own);
        let files = BTreeSet::from_iter(files.map(|file| file.display().to_string()));
        let message = format!(
            "{} would ship from {folder}, which is outside the game's folder. Copy what players \
             may have into the game, or put this line at the top of {FILE_NAME}:\n{line}",
            Vec::from_iter(files).join(", "),
        );
        let level = uses.iter().find_map(|used| used.level.clone());
        let can_copy = own.is_none() && uses.iter().all(|it| can_follow(it, &uses, &home));
        Issue::from(Problem::error(message))
            .in_level(level.as_deref())
            .with(can_copy.then_some(Remedy::CopyIn(uses)))
            .with([Remedy::AllowFolder(folder)])
    };
    strays.into_iter().map(issue).collect()
}

/// Whether `file` is a link that lies in the folder `home`, so that a copy can take its place.
pub(super) fn is_link_within(file: &Path, home: &Path) -> bool {
    let homes = real(folder_of(file)).zip(real(home));
    file.is_symlink() && homes.is_some_and(|(folder, home)| folder.starts_with(home))
}

/// Whether what names a file would find its copy, if all of `copied` were copied into `home`.
fn can_follow(used: &Use, copied: &[Use], home: &Path) -> bool {
    let (referrer, kind) = &used.referrer;
    // A copy would have another name, and no `to` would lead to it.
    if used.kind == Kind::World || *kind == Some(Kind::World) {
        return is_link_within(&used.file, home);
    }
    let is_ours = real(referrer).is_some_and(|referrer| referrer.starts_with(home));
    // The editor cannot change the paths in a template.
    let is_editable = is_ours && *kind != Some(Kind::Template);
    let moves_too = |other: &Use| other.file == *referrer && !is_link_within(referrer, home);
    is_editable || is_link_within(&used.file, home) || copied.iter().any(moves_too)
}
