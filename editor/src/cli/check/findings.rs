//! `--findings`: writes the route of each softlock, trap and skip, to be replayed.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use jumpline_level::Error;
use jumpline_level::save;

use super::entry::Entry;
use crate::features::routes::flaws::Flaw;

/// Only a file that starts so is replaced, which keeps clear runs safe.
const HEADING: &str = "# Found by `jumpline check`.";

/// Notes in each entry where its routes went. One that cannot be written stops no other.
pub(super) fn write(entries: &mut [Entry], folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder)
        .map_err(|cause| Error::new(folder, format!("cannot make this folder: {cause}")))?;
    let (mut taken, mut outcome) = (HashSet::new(), Ok(()));
    for entry in entries {
        let stem = entry.level.file_stem().unwrap_or_default().display();
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut stems = [stem.to_string()].into_iter().chain(numbered);
        let stem = (stems.find(|it| taken.insert(it.to_lowercase()))).unwrap_or_default();
        for (flaw, file) in &mut entry.flaws {
            let kind = flaw.kind.name().to_lowercase();
            let path = folder.join(format!("{stem}.{kind}-{}.run", flaw.number));
            let written = write_route(&path, flaw);
            *file = written.is_ok().then_some(path);
            outcome = outcome.and(written);
        }
    }
    outcome
}

fn write_route(path: &Path, flaw: &Flaw) -> Result<(), Error> {
    let cause = flaw.cause.replace(char::is_control, " ");
    save::update(path, |old| match old {
        Some(old) if !old.starts_with(HEADING.as_bytes()) => {
            let cause = "`--findings` did not write this file, so it is not replaced";
            Err(Error::new(path, cause))
        }
        _ => Ok(format!("{HEADING} {cause}\n{}", flaw.way.run)),
    })
}
