//! What a caller can choose about a stage.

use std::fmt;
use std::sync::Arc;

use jumpline_level::formula::{Flag, TuningChange};
use jumpline_level::level::ResolvedObject;

use super::Behaviour;

/// How to turn a level into a [`Stage`](crate::Stage). The default plays the level as it is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StageOptions {
    /// Where the player's feet start, in pixels, in place of the level's spawn.
    pub at: Option<[f64; 2]>,
    /// In a world, the room to start in: at [`at`](Self::at), or else at that room's own spawn.
    pub room: Option<String>,
    /// Tuning keys and their values, which win over the game's and the level's.
    pub set: Vec<(String, String)>,
    /// The values that flags start with, in place of their own.
    pub flags: Vec<(Flag, u32)>,
    /// What the player starts with, each as a `grant` gives it.
    pub grants: Vec<Vec<TuningChange>>,
    classes: Vec<CustomClass>,
}

/// A behaviour for an object, or what is wrong with the object.
type Built = Result<Arc<dyn Behaviour>, String>;

#[derive(Clone)]
struct CustomClass {
    name: String,
    build: Arc<dyn Fn(&ResolvedObject) -> Built + Send + Sync>,
}

impl fmt::Debug for CustomClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CustomClass").field(&self.name).finish()
    }
}

impl StageOptions {
    /// Adds a kind of object: each object of class `name`, in any letter case, gets the behaviour
    /// that `build` makes for it. An error from `build` becomes one of the stage's problems.
    #[must_use]
    pub fn with_class<B: Behaviour + 'static>(
        mut self,
        name: impl Into<String>,
        build: impl Fn(&ResolvedObject) -> Result<B, String> + Send + Sync + 'static,
    ) -> Self {
        self.classes.push(CustomClass {
            name: name.into(),
            build: Arc::new(move |object| Ok(Arc::new(build(object)?))),
        });
        self
    }

    /// The name of each class that was [added](Self::with_class).
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().map(|class| &*class.name)
    }

    /// What is left once nothing is said of where play starts.
    pub(super) fn for_any_room(&self) -> Self {
        Self {
            at: None,
            room: None,
            ..self.clone()
        }
    }

    /// The behaviour of `object`, if its class is a custom one.
    pub(super) fn behaviour_of(&self, object: &ResolvedObject) -> Option<Built> {
        let mut classes = self.classes.iter();
        let class = classes.find(|class| class.name.eq_ignore_ascii_case(&object.class))?;
        Some((class.build)(object))
    }
}
