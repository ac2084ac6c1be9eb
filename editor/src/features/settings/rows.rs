//! Every row of Game Settings, and the page that each is on.

use jumpline_game::audio;
use jumpline_level::game_file::{GameFile, Key, KeyGroup, KeyType};

use crate::ids::PanelId;
use crate::theme::Icon;
use crate::widgets;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Keys(KeyGroup),
    Sounds,
    Mechanics,
    Files,
}

impl Default for Page {
    fn default() -> Self {
        Self::Keys(KeyGroup::Game)
    }
}

impl Page {
    pub fn all() -> impl Iterator<Item = Self> {
        let rest = [Self::Sounds, Self::Mechanics, Self::Files];
        KeyGroup::ALL.into_iter().map(Self::Keys).chain(rest)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Keys(group) => group.label(),
            Self::Sounds => "Sounds",
            Self::Mechanics => "Mechanics",
            Self::Files => "Levels and files",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Keys(KeyGroup::Game) => Icon::Gamepad2,
            Self::Keys(KeyGroup::Face) => Icon::Type,
            Self::Keys(KeyGroup::Colors) => Icon::Palette,
            Self::Keys(KeyGroup::Hud) => Icon::Heart,
            Self::Keys(KeyGroup::Words) => Icon::Languages,
            Self::Sounds => Icon::Volume2,
            Self::Mechanics => Icon::Puzzle,
            Self::Files => Icon::FolderOpen,
        }
    }

    /// What is said above its rows.
    pub fn introduction(self) -> Option<&'static str> {
        match self {
            Self::Keys(KeyGroup::Words) => Some(
                "Every word of the menus, to reword or translate. The game fills in what is in {braces}.",
            ),
            Self::Sounds => Some("Each effect is built in until you choose a WAV or Ogg file."),
            _ => None,
        }
    }
}

pub(super) enum Field {
    Key(Key),
    /// The effect of this name.
    Sound(String),
    NewSound,
    View,
    Mark,
    Renamed,
    Sprites,
    /// A button to the panel that edits it.
    Panel(PanelId),
}

pub(super) struct Row {
    pub page: Page,
    /// Parts of a page that is long have headings.
    pub heading: Option<&'static str>,
    /// Its key or its table in `game.toml`.
    pub path: String,
    pub label: String,
    pub help: &'static str,
    pub field: Field,
}

impl Row {
    fn new(page: Page, path: &str, label: &str, field: Field, help: &'static str) -> Self {
        Self {
            page,
            heading: None,
            path: path.into(),
            label: label.into(),
            help,
            field,
        }
    }

    fn of_key(key: Key) -> Self {
        let page = match key.holds {
            KeyType::Maps | KeyType::Folders => Page::Files,
            _ => Page::Keys(key.group),
        };
        // A word's help is the part of the game that shows it.
        let heading = (key.group == KeyGroup::Words).then_some(key.help);
        let help = heading.map_or(key.help, |_| "");
        let row = Self::new(page, &key.path, &key.label, Field::Key(key.clone()), help);
        Self { heading, ..row }
    }

    fn of_sound(name: &str) -> Self {
        let mut letters = name.chars().map(|it| if it == '_' { ' ' } else { it });
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        let (label, path) = (
            String::from_iter(first.chain(letters)),
            format!("sounds.{name}"),
        );
        Self::new(Page::Sounds, &path, &label, Field::Sound(name.into()), "")
    }

    /// A search in brackets, such as `[hud]`, is for that key or table of the file alone.
    pub fn is_found(&self, search: &str) -> bool {
        if let Some(table) = search.trim().strip_prefix('[') {
            return self.path.split('.').next() == Some(table.trim_end_matches(']'));
        }
        let heading = self.heading.unwrap_or_default();
        widgets::is_found(search, &[&self.label, &self.path, heading, self.help])
    }
}

/// In the order of their pages.
pub(super) fn of(game: &GameFile) -> Vec<Row> {
    let mut rows = Vec::from_iter(game.keys().into_iter().map(Row::of_key));
    let own = game.sounds().iter().map(|sound| &*sound.key);
    let own = own.filter(|name| audio::built_in_names().all(|it| it != *name));
    rows.extend(audio::built_in_names().map(Row::of_sound));
    rows.extend(own.map(Row::of_sound));
    rows.extend(others());
    // On the first page, short fields come before the previews that would push them out of sight.
    let is_late = |row: &Row| match &row.field {
        Field::Key(key) => row.page == Page::default() && key.holds != KeyType::Text,
        other => matches!(other, Field::Sprites),
    };
    rows.sort_by_key(|row| (Page::all().position(|page| page == row.page), is_late(row)));
    rows
}

/// What holds no plain value.
fn others() -> [Row; 9] {
    let panel =
        |path, id: PanelId, help| Row::new(Page::Mechanics, path, id.label, Field::Panel(id), help);
    [
        Row::new(
            Page::default(),
            "sprites",
            "Sprites",
            Field::Sprites,
            "Make the player's sprite, or a kind's, from your own art.",
        ),
        Row::new(
            Page::default(),
            "tuning.view_width, view_height",
            "View size",
            Field::View,
            "How much of a level the camera shows.",
        ),
        Row::new(
            Page::Sounds,
            "sounds",
            "A sound of your own",
            Field::NewSound,
            "A kind plays it if its Sound is this name.",
        ),
        panel(
            "tuning",
            PanelId::TUNING,
            "How the player and the camera move.",
        ),
        panel("kind", PanelId::KINDS, "The game's own kinds of thing."),
        panel(
            "flag",
            PanelId::FLAGS,
            "What each flag starts at, how long it lasts, and whether the HUD shows it.",
        ),
        panel(
            "rule",
            PanelId::RULES,
            "How maps that were made for another engine are read.",
        ),
        Row::new(
            Page::Mechanics,
            "jumpline",
            "Mechanics are on",
            Field::Mark,
            "Gives words such as key, door and health their meaning in this game's maps.",
        ),
        Row::new(
            Page::Files,
            "renamed",
            "Former names",
            Field::Renamed,
            "Renaming a level notes its former name here, so that players keep their progress.",
        ),
    ]
}
