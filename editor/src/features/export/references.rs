//! The places in which one file of a game names another.

use std::ops::Range;
use std::path::{Path, PathBuf};

use jumpline_level::document::{Map, Template, TilesetFile, read_xml};
use jumpline_level::files::{Disk, Files, resolve};
use jumpline_level::game_file::{self, GameEdit, GameFile, KeyType, KeyValue};
use jumpline_level::vocabulary::TO;
use jumpline_level::world::is_world;
use jumpline_level::{Error, text};
use roxmltree::{Node, ParsingOptions};

/// Elements that only editors read.
const EDITORS_ONLY: [&str; 3] = ["editorsettings", "wangsets", "terraintypes"];

/// What a file is named as, whatever it really holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    World,
    Map,
    Tileset,
    Template,
    Image,
    Sound,
    Font,
    Credits,
    /// What a file property names. The game never opens it, so it does not ship.
    Mention,
    /// What a `to` leads to. It ships only as a room of its world.
    Door,
}

/// A path in a map, tileset or template.
pub(super) struct Reference {
    pub(super) written: String,
    pub(super) file: PathBuf,
    pub(super) kind: Kind,
    range: Range<usize>,
}

/// A map, tileset or template as text.
pub(super) struct Xml {
    text: String,
    encoding: text::Encoding,
    pub(super) references: Vec<Reference>,
    /// Comments, and all else that players have no use for.
    private: Vec<Range<usize>>,
}

impl Xml {
    /// Reads the file, if files of this kind are XML or Tiled's JSON.
    pub(super) fn load(path: &Path, kind: Kind) -> Result<Option<Self>, Error> {
        let check: fn(&[u8], &Path) -> Result<(), Error> = match kind {
            Kind::Map => |bytes, path| Map::parse(bytes, path).map(drop),
            Kind::Tileset => |bytes, path| TilesetFile::parse(bytes, path).map(drop),
            Kind::Template => |bytes, path| Template::parse(bytes, path).map(drop),
            _ => return Ok(None),
        };
        let bytes = Disk.read(path)?;
        check(&bytes, path)?;
        Self::parse(bytes, path, kind).map(Some)
    }

    /// `bytes` must be those of a valid document, which keeps them within the parser's limits.
    pub(super) fn parse(bytes: Vec<u8>, path: &Path, kind: Kind) -> Result<Self, Error> {
        let root_name = match kind {
            Kind::Tileset => "tileset",
            Kind::Template => "template",
            _ => "map",
        };
        let (text, encoding) = read_xml(bytes, path, root_name)?;
        let options = ParsingOptions {
            allow_dtd: true,
            ..ParsingOptions::default()
        };
        let tree = roxmltree::Document::parse_with_options(&text, options);
        let tree = tree.map_err(|cause| Error::new(path, cause))?;
        let root = tree.root_element();
        let is_private = |node: &Node| {
            node.is_comment() || node.is_pi() || EDITORS_ONLY.contains(&node.tag_name().name())
        };
        let private = root.descendants().filter(is_private).map(|it| it.range());
        let around = [0..root.range().start, root.range().end..text.len()];
        let references = root.descendants().filter_map(|node| reference(node, path));
        Ok(Self {
            private: private.chain(around).collect(),
            references: references.collect(),
            text,
            encoding,
        })
    }

    /// The file with each path for which `new_path` gives another replaced.
    pub(super) fn repointed(&self, new_path: impl FnMut(&Reference) -> Option<String>) -> Vec<u8> {
        self.encoding.encode(&self.spliced(&[], new_path))
    }

    /// As [`repointed`](Self::repointed), with only what the game needs.
    pub(super) fn stripped(&self, new_path: impl FnMut(&Reference) -> Option<String>) -> Vec<u8> {
        self.spliced(&self.private, new_path).into_bytes()
    }

    fn spliced(
        &self,
        cuts: &[Range<usize>],
        mut new_path: impl FnMut(&Reference) -> Option<String>,
    ) -> String {
        let paths = self.references.iter().filter_map(|reference| {
            let path = html_escape::encode_quoted_attribute(&new_path(reference)?).into_owned();
            Some((&reference.range, path))
        });
        let cuts = cuts.iter().map(|range| (range, String::new()));
        let mut changes = Vec::from_iter(cuts.chain(paths));
        changes.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in changes {
            // One that starts earlier lies within what was just cut.
            if range.start >= done {
                text.extend([&self.text[done..range.start], &new]);
                done = range.end;
            }
        }
        text + &self.text[done..]
    }
}

fn reference(node: Node, referrer: &Path) -> Option<Reference> {
    let is = |node: Node, attribute: &str, word: &str| {
        (node.attribute(attribute)).is_some_and(|own| own.eq_ignore_ascii_case(word))
    };
    let is_of_map = || (node.ancestors().nth(2)).is_some_and(|owner| owner.has_tag_name("map"));
    let (attribute, kind) = match node.tag_name().name() {
        "tileset" => ("source", Kind::Tileset),
        "object" => ("template", Kind::Template),
        "image" => ("source", Kind::Image),
        "property" if is(node, "name", "music") && is_of_map() && holds_text(node) => {
            ("value", Kind::Sound)
        }
        "property" | "item" if is(node, "type", "file") => ("value", Kind::Mention),
        "property" if is(node, "name", TO.name) => ("value", Kind::Door),
        _ => return None,
    };
    let (written, range) = match node.attribute_node(attribute) {
        Some(attribute) => (attribute.value(), attribute.range_value()),
        None if attribute == "value" => (node.text()?, node.first_child()?.range()),
        None => return None,
    };
    let is_embedded = kind == Kind::Image && written.starts_with("data:");
    (!written.trim().is_empty() && !is_embedded).then(|| Reference {
        written: written.to_owned(),
        file: resolve(&Disk, referrer, written),
        kind,
        range,
    })
}

fn holds_text(property: Node) -> bool {
    let type_name = property.attribute("type").unwrap_or_default();
    matches!(&*type_name.to_ascii_lowercase(), "" | "string" | "file")
}

/// A key of `game.toml` that holds a path.
#[derive(Clone)]
pub(super) enum Key<'a> {
    Level(usize),
    Backdrop,
    PlayerTileset,
    Sprite(&'a str),
    Icon,
    Music,
    Sound(&'a str),
    /// The logo, the font or an icon of the HUD.
    Face(game_file::Key),
}

impl<'a> Key<'a> {
    /// Each path in the game file, as written. The levels come first, in their order.
    pub(super) fn all_in(game: &'a GameFile) -> impl Iterator<Item = (Self, &'a str)> {
        let levels = game.levels().iter().enumerate();
        let levels = levels.map(|(index, path)| (Self::Level(index), &**path));
        let single = [
            (Self::Backdrop, game.backdrop()),
            (Self::PlayerTileset, game.player_tileset()),
            (Self::Icon, game.icon()),
            (Self::Music, game.music()),
        ];
        let sounds = game.sounds().iter();
        let sounds = sounds.map(|sound| (Self::Sound(&sound.key), Some(&*sound.value)));
        let sprites = game.sprites().iter();
        let sprites = sprites.map(|it| (Self::Sprite(&it.key), Some(&*it.value)));
        let face = game
            .face_files()
            .into_iter()
            .map(|(key, path)| (Self::Face(key), Some(path)));
        let others = single.into_iter().chain(face).chain(sounds).chain(sprites);
        levels
            .chain(others.filter_map(|(key, path)| Some((key, path.filter(|it| !it.is_empty())?))))
    }

    /// What the key names, when its value is `file`.
    pub(super) fn kind(&self, file: &Path) -> Kind {
        match self {
            Self::Level(_) if is_world(file) => Kind::World,
            Self::Level(_) | Self::Backdrop => Kind::Map,
            Self::PlayerTileset | Self::Sprite(_) => Kind::Tileset,
            Self::Face(key) if key.holds == KeyType::Font => Kind::Font,
            Self::Icon | Self::Face(_) => Kind::Image,
            Self::Music | Self::Sound(_) => Kind::Sound,
        }
    }

    pub(super) fn set_to(&self, path: String) -> GameEdit {
        match *self {
            Self::Face(ref key) => GameEdit::SetKey {
                key: key.path.to_string(),
                value: Some(KeyValue::Text(path)),
            },
            Self::Level(index) => GameEdit::RenameLevel { index, path },
            Self::Backdrop => GameEdit::SetBackdrop { path: Some(path) },
            Self::PlayerTileset => GameEdit::SetPlayerTileset { path: Some(path) },
            Self::Sprite(kind) => GameEdit::SetSprite {
                kind: kind.to_owned(),
                path: Some(path),
            },
            Self::Icon => GameEdit::SetIcon { path: Some(path) },
            Self::Music => GameEdit::SetMusic { path: Some(path) },
            Self::Sound(event) => GameEdit::SetSound {
                event: event.to_owned(),
                path: Some(path),
            },
        }
    }
}

/// One file's use of another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Use {
    pub(super) file: PathBuf,
    pub(super) kind: Kind,
    /// The file that names it, and the kind of that unless it is `game.toml`.
    pub(super) referrer: (PathBuf, Option<Kind>),
    /// A level or a room that needs it.
    pub(super) level: Option<PathBuf>,
}
