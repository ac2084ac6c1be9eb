//! Sprites that follow an Aseprite file, through a PNG of its frames that is kept beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jumpline_level::aseprite::{self, Aseprite};
use jumpline_level::document::{Property, Value, reference};
use jumpline_level::edit::{Edit, FrameSheet};
use jumpline_level::files::{Disk, Files, resolve};
use jumpline_level::level::{Level, Tileset};
use jumpline_level::save::{self, Replace};
use jumpline_level::{Digest, Error};

use super::art::{Animation, Art, holders, setting};
use super::owner::Owner;
use super::states::Cast;
use crate::job::Job;
use crate::names::numbered;
use crate::workspace::Workspace;

/// The tileset's properties that name its Aseprite file, and tell when that has new tags or times.
const SOURCE: &str = "aseprite";
const TIMING: &str = "aseprite_timing";

/// What a tileset says of its Aseprite file.
pub(super) struct Link {
    source: String,
    timing: String,
}

impl Link {
    pub(super) fn edits(self, home: &Path) -> [Edit; 2] {
        let source = Property::new(SOURCE, Value::File(self.source));
        [source, Property::new(TIMING, self.timing)].map(|it| setting(home, it))
    }
}

/// The Aseprite file that a sprite follows.
pub(super) fn source_of(sprite: &Tileset) -> Option<PathBuf> {
    let written = sprite.properties().get(SOURCE)?.to_string();
    Some(resolve(&Disk, sprite.path()?, &written)).filter(|_| !written.is_empty())
}

/// All that a sprite takes from an Aseprite file.
pub(super) struct Reading {
    png: Vec<u8>,
    art: Art,
}

impl Reading {
    pub(super) fn of(path: &Path) -> Result<Self, Error> {
        Self::parse(&Disk.read(path)?).map_err(|cause| Error::new(path, cause))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let file = Aseprite::parse(bytes)?;
        let pixels = file.sheet()?;
        let mut tags = Vec::from_iter(file.tags().into_iter().map(|tag| (tag.name, tag.frames)));
        if tags.is_empty() {
            tags.push(("idle".into(), file.frames()));
        }
        let animations = tags.into_iter().map(|(name, frames)| Animation {
            tag: Some(name.clone()),
            name,
            frames,
        });
        let sheet = FrameSheet {
            image: String::new(),
            image_size: pixels.dimensions().into(),
            frame_size: file.size(),
            margin: 0,
            spacing: 0,
        };
        Ok(Self {
            png: aseprite::to_png(&pixels)?,
            art: Art {
                sheets: vec![sheet],
                animations: animations.collect(),
            },
        })
    }

    /// Writes the PNG beside `source`, under the first name that holds nothing of anyone else's.
    pub(super) fn keep_beside(mut self, source: &Path, home: &Path) -> Result<(Art, Link), Error> {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        let is_ours = |path: &PathBuf| match Disk.in_any_case(path) {
            Some(old) => old == *path && Disk.read(path).is_ok_and(|it| aseprite::is_our_png(&it)),
            None => path.symlink_metadata().is_err(),
        };
        let mut paths = numbered(&name, '-').map(|name| source.with_file_name(name + ".png"));
        let path = paths.find(is_ours).unwrap_or_default();
        if !Disk.read(&path).is_ok_and(|old| old == self.png) {
            let test = |old: &[u8]| match aseprite::is_our_png(old) {
                true => Ok(()),
                false => Err("another program has changed this file".to_owned()),
            };
            save::file(&path, &self.png, Replace::only_if(test))?;
        }
        let sheet = &mut self.art.sheets[0];
        sheet.image = reference(home, &path);
        let sizes = [sheet.image_size, sheet.frame_size];
        let tags = Vec::from_iter(self.art.animations.iter().map(|it| (&it.name, &it.frames)));
        let timing = Digest::of(serde_json::json!([sizes, tags]).to_string()).to_string();
        let source = reference(home, source);
        Ok((self.art, Link { source, timing }))
    }
}

type Refreshed = (PathBuf, Result<(Art, Link), Error>);

/// Brings sprites up to date when they are first seen, and whenever their files are saved.
#[derive(Default)]
pub(super) struct Links {
    /// Each tileset that is up to date, and its source.
    current: BTreeSet<(PathBuf, PathBuf)>,
    job: Option<Job<Refreshed>>,
}

impl Links {
    pub(super) fn look_again(&mut self, changed: &[PathBuf]) {
        self.current.retain(|(_, source)| !changed.contains(source));
    }

    pub(super) fn follow(&mut self, workspace: &mut Workspace) {
        if workspace.in_gesture() {
            return;
        }
        if let Some((home, refreshed)) = self.job.as_mut().and_then(Job::poll) {
            self.job = None;
            match refreshed {
                Ok((art, link)) => take_in(workspace, &home, art, link),
                Err(error) => {
                    (workspace.notices).warn(format!("{error}. The sprite stays as it was."))
                }
            }
        }
        self.job.take_if(|job| job.is_finished());
        if self.job.is_some() {
            return;
        }
        let sprites = workspace.level().into_iter().flat_map(Level::sprites);
        let linked = BTreeSet::from_iter(
            sprites.filter_map(|it| Some((it.path()?.to_owned(), source_of(it)?))),
        );
        // The files of a sprite that is out of sight may not be watched.
        self.current.retain(|it| linked.contains(it));
        if let Some((home, source)) = linked
            .into_iter()
            .find(|it| self.current.insert(it.clone()))
        {
            self.job = Some(Job::run(workspace.ctx(), move || {
                let refreshed = Reading::of(&source).and_then(|it| it.keep_beside(&source, &home));
                (home, refreshed)
            }));
        }
    }
}

/// New pixels need no edit: the level loads them as it does any image that changes.
fn take_in(workspace: &mut Workspace, home: &Path, fresh: Art, link: Link) {
    let Some(level) = &workspace.level().cloned() else {
        return;
    };
    let kinds = level
        .kinds()
        .offered()
        .map(|it| Owner::Kind(it.name.clone()));
    let mut owners = [Owner::Player].into_iter().chain(kinds);
    let Some((owner, sprite)) = owners.find_map(|owner| {
        let sprite = owner.sprite(level).filter(|it| it.path() == Some(home))?;
        Some((owner, sprite))
    }) else {
        return;
    };
    let image = sprite.image().map(|it| reference(home, it.path()));
    let timing = sprite.properties().get(TIMING).and_then(Value::as_str);
    if timing == Some(&link.timing) && image.as_ref() == Some(&fresh.sheets[0].image) {
        return;
    }
    let name = link
        .source
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_owned();
    let mut edits = merged(fresh, sprite, owner.cast(level)).edits(home);
    edits.extend(link.edits(home));
    if workspace.edit(&format!("Reload {name}"), edits).is_some() {
        workspace
            .notices
            .info(format!("Reloaded {name}, which changed on disk"));
    }
}

/// A tag keeps the state that it was given, and an animation that was made by hand stays.
fn merged(mut fresh: Art, sprite: &Tileset, cast: Cast) -> Art {
    let mut old = Vec::from_iter(holders(sprite).map(|it| Animation::of(&it)));
    let (mut kept, count) = (Art::default(), fresh.count());
    fresh.animations.retain(|new| {
        let known = old.iter().position(|it| it.tag == new.tag);
        let name = known.map(|index| old.remove(index).name);
        kept.animations.extend(name.map(|name| Animation {
            name,
            ..new.clone()
        }));
        known.is_none()
    });
    for mut own in old.into_iter().filter(|it| it.tag.is_none()) {
        own.frames.retain(|(id, _)| *id < count);
        kept.animations.push(own);
    }
    kept.add(fresh, cast);
    kept
}
