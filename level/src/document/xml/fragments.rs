//! Text on its way to a file, which shares its long stretches with the source instead of copying them.

use super::Span;

/// A shorter stretch is cheaper to copy than to write on its own.
const SHORTEST_SHARED: usize = 1 << 14;

/// A part of a file's bytes.
pub(crate) enum Fragment {
    Text(Span),
    Bytes(Vec<u8>),
}

impl AsRef<[u8]> for Fragment {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

#[derive(Default)]
pub(super) struct Fragments {
    done: Vec<Span>,
    open: String,
}

impl Fragments {
    pub fn push_str(&mut self, text: &str) {
        self.open.push_str(text);
    }

    pub fn extend<const N: usize>(&mut self, texts: [&str; N]) {
        self.open.extend(texts);
    }

    pub fn share(&mut self, text: &Span) {
        if text.len() < SHORTEST_SHARED {
            return self.push_str(text);
        }
        let before = std::mem::take(&mut self.open).into();
        self.done.extend([before, text.clone()]);
    }

    pub fn finish(mut self) -> Vec<Span> {
        self.done.push(self.open.into());
        self.done
    }
}
