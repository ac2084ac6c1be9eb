//! A game's own font, as egui sets it.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::epaint::text::{
    FontInsert, FontPriority, Fonts, InsertFontFamily, TextFormat, TextOptions,
};
use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId};
use jumpline_level::files::Files;
use jumpline_level::level::{Face, FontFile};
use jumpline_level::{Digest, Error};

use super::{built_in, direction};

/// The size at which letters are measured.
const TRIAL_SIZE: f32 = 100.0;
/// How many fonts are kept ready.
const MOST_KEPT: usize = 8;

/// A font that text can be set in. Clones share everything.
#[derive(Clone)]
pub struct Font(Arc<Inner>);

struct Inner {
    name: Arc<str>,
    data: FontData,
    /// Answers questions about letters where there is no window.
    alone: Mutex<Fonts>,
    /// The height of a capital, and how far its middle is from the top of a row, at a size of 1.
    capital: [f32; 2],
}

impl Font {
    /// Reads a font, and refuses one that is damaged or too large.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let damaged = || Error::new(path, "the font is damaged: no letter can be drawn from it");
        Self::of_file(&FontFile::load(files, path)?).ok_or_else(damaged)
    }

    /// The game's own font, if it has one that can be used.
    pub fn of(face: &Face) -> Option<Self> {
        Self::of_file(face.font()?)
    }

    /// Every sign asks on every frame, so the last few answers are kept.
    fn of_file(file: &FontFile) -> Option<Self> {
        static KEPT: Mutex<Vec<(Digest, Option<Font>)>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, font)) = kept.iter().find(|(digest, _)| *digest == file.digest()) {
            return font.clone();
        }
        let font = Self::new(file);
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (file.digest(), font.clone()));
        font
    }

    fn new(file: &FontFile) -> Option<Self> {
        let (name, data) = (
            format!("game {}", file.digest()),
            FontData::from_blob(file.bytes().clone(), 0),
        );
        let definitions = FontDefinitions {
            font_data: [(name.clone(), Arc::new(data.clone()))].into(),
            families: [(FontFamily::Proportional, vec![name.clone()])].into(),
        };
        let mut alone = Fonts::new(TextOptions::default(), definitions);
        let (mut fonts, trial) = (
            alone.with_pixels_per_point(1.0),
            FontId::proportional(TRIAL_SIZE),
        );
        let capital = match fonts.has_glyph(&trial, 'H') {
            true => 'H',
            false => *(fonts.characters(&trial.family).keys()).find(|it| it.is_alphanumeric())?,
        };
        let ink = fonts
            .layout_no_wrap(capital.into(), trial, Color32::WHITE)
            .mesh_bounds;
        ink.is_positive().then(|| {
            Self(Arc::new(Inner {
                name: name.into(),
                data,
                alone: Mutex::new(alone),
                capital: [ink.height(), ink.center().y].map(|length| length / TRIAL_SIZE),
            }))
        })
    }

    /// Its family in a window. The window may get it only on its next frame, and until then this
    /// is the window's own.
    pub fn family(&self, ctx: &Context) -> FontFamily {
        let family = self.own_family();
        if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family)) {
            return family;
        }
        self.install(ctx);
        ctx.request_repaint();
        FontFamily::Proportional
    }

    pub(crate) fn install(&self, ctx: &Context) {
        for (name, data) in self.faces() {
            let family = InsertFontFamily {
                family: self.own_family(),
                priority: FontPriority::Lowest,
            };
            ctx.add_font(FontInsert::new(&name, data, vec![family]));
        }
    }

    fn own_family(&self) -> FontFamily {
        FontFamily::Name(self.0.name.clone())
    }

    /// The names of keys and the causes of errors cannot be checked beforehand, so the built-in
    /// letters stand behind it. On the web, the browser's do.
    fn faces(&self) -> Vec<(String, FontData)> {
        let spare = built_in::letters().map(|file| {
            (
                format!("{} spare", self.0.name),
                FontData::from_static(file),
            )
        });
        let own = (self.0.name.to_string(), self.0.data.clone());
        [own].into_iter().chain(spare).collect()
    }

    /// Fonts whose proportional family is this one.
    pub(crate) fn definitions(&self) -> FontDefinitions {
        let faces = self.faces();
        let names = Vec::from_iter(faces.iter().map(|(name, _)| name.clone()));
        FontDefinitions {
            font_data: (faces.into_iter().map(|(name, data)| (name, Arc::new(data)))).collect(),
            families: [(FontFamily::Proportional, names)].into(),
        }
    }

    fn alone(&self) -> MutexGuard<'_, Fonts> {
        self.0.alone.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether it has a character.
    pub fn has(&self, character: char) -> bool {
        self.alone().has_glyph(&FontId::default(), character)
    }

    /// The size at which a capital is about `height` tall. Fonts of one size differ widely in that.
    pub(crate) fn size_for(&self, height: f32) -> f32 {
        height / self.0.capital[0].clamp(0.4, 1.1)
    }

    /// How far the middle of a capital is from the top of its row.
    pub(crate) fn middle(&self, size: f32) -> f32 {
        self.0.capital[1] * size
    }

    /// Of a line, once it is shaped.
    pub(crate) fn width(&self, line: &str, size: f32) -> f32 {
        let format = TextFormat::simple(FontId::proportional(size), Color32::WHITE);
        let job = Arc::new(direction::job(line, format));
        self.alone().layout_uncached(1.0, job).size().x
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({})", self.0.name)
    }
}
