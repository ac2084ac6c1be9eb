//! Short messages for the designer, which never block their work.

use std::fmt::Display;

/// More would cover the canvas: the oldest give way.
const MOST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Info,
    Warning,
    Error,
}

pub(crate) struct Notice {
    pub(crate) tone: Tone,
    pub(crate) text: String,
    /// The window's time when it was first shown.
    pub(crate) since: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Notices {
    pub(crate) showing: Vec<Notice>,
}

impl Notices {
    pub(crate) fn info(&mut self, text: impl Display) {
        self.post(Tone::Info, text.to_string());
    }

    pub(crate) fn warn(&mut self, text: impl Display) {
        self.post(Tone::Warning, text.to_string());
    }

    /// An error stays until it is dismissed.
    pub(crate) fn error(&mut self, text: impl Display) {
        self.post(Tone::Error, text.to_string());
    }

    /// Shows the notices that were kept apart in `other`.
    pub(crate) fn append(&mut self, other: Self) {
        for notice in other.showing {
            self.post(notice.tone, notice.text);
        }
    }

    fn post(&mut self, tone: Tone, text: String) {
        self.showing.retain(|notice| notice.text != text);
        if self.showing.len() == MOST {
            let passing = self
                .showing
                .iter()
                .position(|notice| notice.tone != Tone::Error);
            self.showing.remove(passing.unwrap_or(0));
        }
        self.showing.push(Notice {
            tone,
            text,
            since: None,
        });
    }
}
