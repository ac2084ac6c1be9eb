//! Object templates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::xml::{Element, Fault};
use super::{Object, TilesetRef};
use crate::Error;
use crate::files::{Files, normalize};

/// A `.tx` file: an object that others inherit from.
#[derive(Clone, Debug)]
pub struct Template(Arc<TemplateData>);

#[derive(Debug)]
struct TemplateData {
    path: PathBuf,
    object: Object,
    tileset: Option<TilesetRef>,
}

impl Template {
    /// Reads the bytes of the `.tx` file at `path`.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (_, root) = super::source::read(bytes.into(), path, "template")?;
        Self::read(&root, path).map_err(|fault| fault.in_file(path))
    }

    /// Reads a `.tx` file.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::parse(&files.read(path)?, path)
    }

    fn read(root: &Element, path: &Path) -> Result<Self, Fault> {
        let element = root
            .child("object")
            .ok_or_else(|| root.fault("the template has no object"))?;
        let object = Object::read(element.clone(), &mut Vec::new())?;
        if object.template.is_some() {
            return Err(
                element.fault("a template cannot use a template, as that could form a cycle")
            );
        }
        let tileset = root
            .child("tileset")
            .map(|tileset| TilesetRef::read(tileset.clone(), path));
        Ok(Self(Arc::new(TemplateData {
            path: normalize(path),
            object,
            tileset: tileset.transpose()?,
        })))
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The object to inherit from.
    pub fn object(&self) -> &Object {
        &self.0.object
    }

    /// The tileset that the object's gid counts in.
    pub fn tileset(&self) -> Option<&TilesetRef> {
        self.0.tileset.as_ref()
    }
}
