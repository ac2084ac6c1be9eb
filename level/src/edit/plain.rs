//! Files that the editor does not show, but that a step may have to change along with others.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::properties;
use crate::Error;
use crate::document::{Property, source};
use crate::files::normalize;

/// A template, a run or a list of rule maps, as its bytes. Clones share them.
#[derive(Clone, Debug)]
pub struct PlainFile(Arc<(PathBuf, Vec<u8>)>);

impl PlainFile {
    /// The file at `path` that holds `bytes`.
    pub fn new(path: &Path, bytes: &[u8]) -> Self {
        Self(Arc::new((normalize(path), bytes.to_vec())))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0.0
    }

    /// What it holds.
    pub fn bytes(&self) -> &[u8] {
        &self.0.1
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// This template, once its object has `property`.
    pub(super) fn with_template_property(&self, property: &Property) -> Result<Self, Error> {
        let (envelope, mut root) = source::read(self.bytes().into(), self.path(), "template")?;
        root.update_where(|it| it.is("object"), |it| properties::set(it, property))
            .map_err(|fault| Error::new(self.path(), fault.cause))?;
        Ok(Self::new(self.path(), &envelope.to_bytes(&root)))
    }
}
