//! The table of the keys that hold a plain value. Reading, editing, the editor's settings and the
//! export all go by it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{GameFile, Word};

/// What a key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyType {
    /// One line of text.
    Text,
    /// Text that may have many lines.
    LongText,
    /// A colour, written `#rrggbb`.
    Color,
    /// The path of an image.
    Image,
    /// The path of a sound.
    Sound,
    /// The path of a TrueType or OpenType font.
    Font,
    /// The path of a map or a world.
    Map,
    /// The path of a tileset.
    Tileset,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A list of some of these words, in any order.
    Choices(&'static [&'static str]),
    /// A list of paths of maps and worlds.
    Maps,
    /// A list of paths of folders.
    Folders,
}

/// The keys that are shown together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`label` says what each is")]
pub enum KeyGroup {
    Game,
    Face,
    Colors,
    Hud,
    Words,
}

impl KeyGroup {
    /// Every group, in the order to show them.
    pub const ALL: [Self; 5] = [Self::Game, Self::Face, Self::Colors, Self::Hud, Self::Words];

    /// Its heading.
    pub fn label(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Face => "Logo, font and credits",
            Self::Colors => "Colours",
            Self::Hud => "HUD",
            Self::Words => "Words",
        }
    }
}

/// A key of `game.toml` that holds a plain value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// `title` at the top of the file, or `face.logo` for `logo` in `[face]`.
    pub path: Cow<'static, str>,
    /// Its name beside a field.
    pub label: Cow<'static, str>,
    /// What it holds.
    pub holds: KeyType,
    /// Where it is shown.
    pub group: KeyGroup,
    /// What counts when it is not set, with `, ` between a list's entries. It may be empty.
    pub default: &'static str,
    /// What it is for.
    pub help: &'static str,
}

/// What a [`Key`] is set to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum KeyValue {
    /// Text, a colour, a path or a choice.
    Text(String),
    /// A list.
    List(Vec<String>),
}

macro_rules! keys {
    ($($name:ident $path:literal $label:literal $group:ident $holds:expr, $default:literal $help:literal;)*) => {
        $(#[doc = $help]
        pub const $name: Key = Key {
            path: Cow::Borrowed($path),
            label: Cow::Borrowed($label),
            holds: $holds,
            group: KeyGroup::$group,
            default: $default,
            help: $help,
        };)*

        /// Every key but the words and the flags' icons. [`GameFile::keys`] has those too.
        pub const FIXED: &[Key] = &[$($name),*];
    };
}

use KeyType::{Choice, Choices, Color, Folders, Font, Image, LongText, Map, Maps, Sound, Text};

const HUD_ITEMS: KeyType = Choices(&["health", "coins", "deaths", "timer", "flags"]);
const FLAG_ICONS: &str = "flag_icons";
const WORDS: &str = "words";
/// The tables that hold nothing but how the game presents itself.
pub(super) const FACE_TABLES: &[&str] = &["face", "colors", "hud", "icons", FLAG_ICONS, WORDS];

keys! {
    TITLE "title" "Title" Game Text, ""
        "Shown on the title screen and the window, and names the export.";
    ID "id" "Id" Game Text, ""
        "Names the players' saves. Never change it once the game has shipped.";
    LEVELS "levels" "Levels" Game Maps, "" "Maps and worlds, in playing order.";
    ICON "icon" "Icon" Game Image, "" "The icon of the window and the web page: a square image.";
    MUSIC "music" "Music" Game Sound, ""
        "Loops in the menus, and in every level that has none of its own.";
    BACKDROP "backdrop" "Backdrop" Game Map, ""
        "A map to show behind the menus, in place of the first level.";
    ENDING "ending" "Ending" Game LongText, "Thank you for playing!" "The words on the last screen.";
    PLAYER "player.tileset" "Player's sprite" Game KeyType::Tileset, ""
        "The tileset with the player's animations.";
    ALLOWED_FOLDERS "allowed_folders" "Allowed folders" Game Folders, ""
        "Folders outside the game's own from which an export may ship files.";

    LOGO "face.logo" "Logo" Face Image, "" "Shown on the title screen in place of the title.";
    FONT "face.font" "Font" Face Font, ""
        "A TrueType or OpenType font for the menus, the HUD, signs and speech.";
    CREDITS "face.credits" "Credits" Face LongText, ""
        "The text of a credits page. A line that starts with # is a heading.";
    PARTICLES "face.particles" "Particle colours" Face Choice(&["auto", "art", "built_in"]), "auto"
        "With auto, particles take their colours from the art once the game has a logo, a font or a colour of its own.";

    DARK "colors.dark" "Dark" Colors Color, "#0d101c"
        "Fades, shadows, the plates of the HUD and the text box, and the text of the chosen row.";
    PANEL "colors.panel" "Panel" Colors Color, "#1a2036" "The background of a menu.";
    EDGE "colors.edge" "Edge" Colors Color, "#3d4a73" "The border of a menu, buttons and lost hearts.";
    MUTED "colors.muted" "Muted text" Colors Color, "#6b779e" "Rows that cannot be chosen.";
    SOFT "colors.soft" "Soft text" Colors Color, "#b4c0e0" "Hints, remarks and values.";
    TEXT "colors.text" "Text" Colors Color, "#f6f2e4" "Headings, rows and speech.";
    ACCENT "colors.accent" "Accent" Colors Color, "#ffcd4f" "The chosen row, the title and praise.";
    HEART "colors.heart" "Heart" Colors Color, "#ff5c7a" "Hearts, and the map's unexplored ways.";

    HUD_LEFT "hud.left" "Top left" Hud HUD_ITEMS, "health, coins, deaths"
        "The items in a row at the top left.";
    HUD_RIGHT "hud.right" "Top right" Hud HUD_ITEMS, "timer" "The items in a row at the top right.";
    HUD_BELOW "hud.below" "Down the left" Hud HUD_ITEMS, "flags"
        "The items in a column down the left side.";
    COIN_ICON "icons.coin" "Coin icon" Hud Image, "" "Stands beside the count of coins.";
    HEART_ICON "icons.heart" "Heart icon" Hud Image, "" "One point of health.";
    LOST_HEART_ICON "icons.lost_heart" "Lost heart icon" Hud Image, ""
        "A lost point of health, in place of a faint heart.";
    DEATHS_ICON "icons.deaths" "Deaths icon" Hud Image, "" "Stands beside the count of deaths.";
    TIMER_ICON "icons.timer" "Timer icon" Hud Image, "" "Stands beside the time.";
}

impl Key {
    /// The key that replaces one of the menus' words.
    pub fn of_word(word: Word) -> Self {
        Self {
            path: format!("{WORDS}.{}", word.name()).into(),
            label: word.english().into(),
            holds: Text,
            group: KeyGroup::Words,
            default: word.english(),
            help: word.place(),
        }
    }

    /// The key of the icon that stands for a flag in the HUD.
    pub fn of_flag_icon(flag: &str) -> Self {
        Self {
            path: format!("{FLAG_ICONS}.{}", flag.to_lowercase()).into(),
            label: format!("Icon of {flag}").into(),
            holds: Image,
            group: KeyGroup::Hud,
            default: "",
            help: "Stands beside the flag's value, in place of its name.",
        }
    }

    /// The key with this path, in any letter case.
    pub fn named(path: &str) -> Option<Self> {
        let path = path.to_lowercase();
        match path.split_once('.') {
            Some((WORDS, name)) => Word::named(name).map(Self::of_word),
            Some((FLAG_ICONS, flag)) => Some(Self::of_flag_icon(flag)),
            _ => FIXED.iter().find(|key| key.path == path).cloned(),
        }
    }

    /// The flag whose icon this is.
    pub fn flag(&self) -> Option<&str> {
        self.path.strip_prefix(FLAG_ICONS)?.strip_prefix('.')
    }

    /// The names that `table` can hold.
    pub(super) fn names_in(table: &str) -> Vec<&'static str> {
        let words = Word::ALL.iter().filter(|_| table == WORDS);
        let name = |key: &'static Self| key.path.strip_prefix(table)?.strip_prefix('.');
        (FIXED
            .iter()
            .filter_map(name)
            .chain(words.map(|it| it.name())))
        .collect()
    }

    /// The entries of a list's default.
    pub fn default_list(&self) -> Vec<&'static str> {
        self.default.split_terminator(", ").collect()
    }

    /// Whether it holds a list.
    pub fn is_list(&self) -> bool {
        matches!(self.holds, Choices(_) | Maps | Folders)
    }

    /// Says what is wrong with `value`, as the rest of a sentence that starts with the key.
    pub fn check(&self, value: &KeyValue) -> Result<(), String> {
        let one_of = |all: &[&str], word: &String| match all.contains(&&**word) {
            true => Ok(()),
            false => Err(format!("cannot have {word:?}; it takes {}", all.join(", "))),
        };
        match (self.holds, value) {
            (Choices(all), KeyValue::List(list)) => list.iter().try_for_each(|it| one_of(all, it)),
            (_, KeyValue::List(_)) if self.is_list() => Ok(()),
            (_, KeyValue::List(_)) => Err("must be text in quotes, not a list".into()),
            (_, KeyValue::Text(_)) if self.is_list() => Err("must be a list, in brackets".into()),
            (Choice(all), KeyValue::Text(word)) => one_of(all, word),
            (Color, KeyValue::Text(text)) if rgb(text).is_none() => Err(format!(
                "must be a colour such as \"#ffcd4f\", not {text:?}"
            )),
            (_, KeyValue::Text(text)) => {
                let word = self.path.strip_prefix("words.").and_then(Word::named);
                word.map_or(Ok(()), |word| word.check(text))
            }
        }
    }
}

/// The red, green and blue of `#rrggbb`.
pub fn rgb(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?;
    let is_plain = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    is_plain.then_some([red, green, blue])
}

impl GameFile {
    /// Every key that this game can set: the fixed ones, an icon for each flag that is shown or
    /// has one, and the words.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = FIXED.to_vec();
        let shown = self.flags().iter().filter(|table| table.show);
        let shown = shown.map(|table| Key::of_flag_icon(table.flag.name()));
        let given = self
            .0
            .contents
            .values
            .keys()
            .filter_map(|it| Key::named(it));
        let mut icons = Vec::from_iter(shown.chain(given.filter(|key| key.flag().is_some())));
        icons.sort_by(|one, other| one.path.cmp(&other.path));
        icons.dedup_by(|one, other| one.path == other.path);
        keys.extend(icons);
        keys.extend(Word::ALL.iter().copied().map(Key::of_word));
        keys
    }

    /// What the file sets a key to. A value that is wrong is in [`problems`](Self::problems) instead.
    pub fn value(&self, key: &Key) -> Option<&KeyValue> {
        self.0.contents.values.get(&*key.path)
    }

    /// What the file sets a key to, if that is no list. A path is as written.
    pub fn text(&self, key: &Key) -> Option<&str> {
        match self.value(key)? {
            KeyValue::Text(text) => Some(text),
            KeyValue::List(_) => None,
        }
    }

    /// The entries of a list, or else of its default.
    pub fn list(&self, key: &Key) -> Vec<&str> {
        match self.value(key) {
            Some(KeyValue::List(list)) => list.iter().map(String::as_str).collect(),
            _ => key.default_list(),
        }
    }

    /// The images and the font of the game's face, each with its key and as written.
    pub fn face_files(&self) -> Vec<(Key, &str)> {
        let paths = self
            .0
            .contents
            .values
            .keys()
            .filter(|it| !it.starts_with(WORDS));
        let keys = paths.filter_map(|path| Key::named(path));
        let files =
            keys.filter(|key| key.group != KeyGroup::Game && matches!(key.holds, Image | Font));
        files
            .filter_map(|key| self.text(&key).map(|path| (key, path)))
            .collect()
    }
}
