//! Kinds: named sets of defaults for a thing's parts. The stock ones are in `stock.toml`.

mod resolve;

use std::sync::{Arc, LazyLock};

use crate::Problem;
use crate::document::Properties;
use crate::game_file::GameFile;
use crate::vocabulary::{Role, same_name};

/// The stock kinds, as a game would write them.
pub const STOCK: &str = include_str!("stock.toml");
/// The height of tile that the stock kinds are written for.
pub(crate) const STOCK_TILE: f64 = 32.0;

static STOCK_FILE: LazyLock<GameFile> = LazyLock::new(|| {
    GameFile::parse(STOCK.as_bytes(), "stock.toml".as_ref()).expect("a test reads the stock kinds")
});

/// What things of one kind have in common, with all that it takes from the kind that it is like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Kind {
    /// Its name, which is its things' class.
    pub name: String,
    /// The role of its things. One that is like a coin or an enemy, say, has that role.
    pub role: Role,
    /// The defaults of its things' properties.
    pub parts: Properties,
    /// The stock kind whose look and sound it has, if any.
    pub look: Option<String>,
    /// The name of the sound that it makes on firing, in place of its look's.
    pub sound: Option<String>,
    /// The heading that the editor lists it under.
    pub group: Option<String>,
    /// A sentence on what it does.
    pub help: Option<String>,
    /// The size at which the editor places it, in tiles.
    pub size: [f64; 2],
    /// Whether the game defines it.
    pub is_own: bool,
}

/// The kinds that one level can use.
#[derive(Debug, Default, PartialEq)]
pub struct Kinds {
    all: Vec<Arc<Kind>>,
    offered: Vec<Arc<Kind>>,
    problems: Vec<Problem>,
    has_mechanics: bool,
}

impl Kinds {
    /// A map with no mark has only the kinds that are roles too.
    pub(crate) fn new(game: Option<&GameFile>, has_mechanics: bool, tile_height: f64) -> Self {
        let mut kinds = resolve::all(game.filter(|_| has_mechanics), tile_height);
        kinds.has_mechanics = has_mechanics;
        kinds.offered = kinds.all.clone();
        (kinds.all).retain(|kind| has_mechanics || Role::named(&kind.name).is_some());
        kinds
    }

    /// The stock kinds alone, for tiles of this height.
    pub fn stock(tile_height: f64) -> Self {
        Self::new(None, true, tile_height)
    }

    /// The name of the stock kind that `name` spells, in any letter case.
    pub fn stock_name(name: &str) -> Option<&'static str> {
        let mut names = STOCK_FILE.kinds().iter().map(|kind| &*kind.name);
        names.find(|stock| same_name(stock, name))
    }

    /// Whether the level has the mark `jumpline = 2`, and so the words for mechanics.
    pub fn has_mechanics(&self) -> bool {
        self.has_mechanics
    }

    /// The kind of this name, whatever its letter case and separators.
    pub fn get(&self, name: &str) -> Option<&Arc<Kind>> {
        let mut kinds = self.all.iter().filter(|_| !name.is_empty());
        kinds.find(|kind| same_name(&kind.name, name))
    }

    /// The stock kinds or those that replace them, and then the rest of the game's own.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> + Clone {
        self.all.iter()
    }

    /// As [`iter`](Self::iter), with the stock kinds that only the mark would give the level.
    pub fn offered(&self) -> impl Iterator<Item = &Arc<Kind>> + Clone {
        self.offered.iter()
    }

    /// Accepts the name of a kind, or says what may have been meant.
    pub fn check(&self, name: &str) -> Result<(), String> {
        match self.get(name) {
            Some(_) => Ok(()),
            None => Err(unknown(name, self.iter().map(|kind| &*kind.name))),
        }
    }

    /// What is wrong with the game's own kinds.
    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let advice = crate::spelling::suggestion(name, known).map(|advice| format!("; {advice}"));
    format!("\"{name}\" is not a kind{}", advice.unwrap_or_default())
}
