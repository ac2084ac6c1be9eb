//! The defaults that a `.tiled-project` gives the members of its classes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::document::limits::exceeded;
use crate::document::{Properties, Property, Value};
use crate::files::{Files, folders_above, tiled_project_in};
use crate::{Digest, Error, json, text, vocabulary};

/// The size of the largest project that is read.
pub const MAX_PROJECT_BYTES: usize = 8 << 20;
/// How many ids a name has. A type that the designer renames takes its id along.
const IDS_PER_NAME: u8 = 32;

/// The classes of the Tiled project that a map is in, with the defaults of their members.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassDefaults {
    project: Option<PathBuf>,
    classes: BTreeMap<String, Class>,
    error: Option<Error>,
}

#[derive(Clone, Debug, PartialEq)]
struct Class {
    uses: Vec<String>,
    members: Vec<Member>,
    defaults: Properties,
}

/// What has a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearer {
    Map,
    Layer,
    Object,
    Tile,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    #[serde(default)]
    property_types: Vec<CustomType>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CustomType {
    id: Option<u64>,
    name: String,
    #[serde(default)]
    use_as: Vec<String>,
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Member {
    name: String,
    #[serde(default, rename = "type")]
    type_name: String,
    #[serde(default)]
    value: Json,
}

impl ClassDefaults {
    /// Those of the nearest project in the folders above the map or world at `level`.
    pub fn find(files: &dyn Files, level: &Path) -> Self {
        let project = folders_above(level).find_map(|folder| tiled_project_in(files, &folder));
        project.map_or_else(Self::default, |project| Self::load(files, project))
    }

    /// Those of the project at `path`. If that cannot be read there are none, and an error.
    pub fn load(files: &dyn Files, path: PathBuf) -> Self {
        let read = files.read(&path).and_then(|bytes| classes(&bytes, &path));
        Self {
            project: Some(path),
            error: read.as_ref().err().cloned(),
            classes: read.unwrap_or_default(),
        }
    }

    /// The file that they are from.
    pub fn project(&self) -> Option<&Path> {
        self.project.as_deref()
    }

    /// Why that file cannot be read.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Whether no class has a default.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// A project with these defaults, and with nothing else of the designer's.
    pub fn to_bytes(&self) -> Vec<u8> {
        let types = self.classes.iter().map(|(name, class)| {
            json!({"name": name, "type": "class", "useAs": class.uses, "members": class.members})
        });
        json!({ "propertyTypes": Json::from_iter(types) })
            .to_string()
            .into()
    }

    /// The defaults of `class`, if it has any and the project lets `bearer` have that class.
    pub(crate) fn of(&self, class: &str, bearer: Bearer) -> Option<&Properties> {
        let usage = match bearer {
            Bearer::Map => "map",
            Bearer::Layer => "layer",
            Bearer::Object => "object",
            Bearer::Tile => "tile",
        };
        let class = self.classes.get(class)?;
        (class.uses.iter().any(|own| own == usage)).then_some(&class.defaults)
    }

    /// `own`, over the defaults of `class`.
    pub(crate) fn under(&self, own: &Properties, class: &str, bearer: Bearer) -> Properties {
        (self.of(class, bearer)).map_or_else(|| own.clone(), |defaults| own.over(defaults))
    }
}

fn classes(bytes: &[u8], path: &Path) -> Result<BTreeMap<String, Class>, Error> {
    if bytes.len() > MAX_PROJECT_BYTES {
        let limit = format!("{} MiB", MAX_PROJECT_BYTES >> 20);
        return Err(Error::new(path, exceeded("a project's file size", limit)));
    }
    let project: Project = json::parse(&text::decode(bytes, path)?.0, path)?;
    let class = |mut custom: CustomType| {
        // What Jumpline wrote there only mirrors its kinds, and may be out of date.
        let is_ours = custom
            .id
            .is_some_and(|id| own_ids(&custom.name).any(|own| own == id));
        let is_mirror = |member: &Member| is_ours && vocabulary::definition(&member.name).is_some();
        (custom.members).retain(|member| !is_mirror(member) && member.property().is_some());
        let class = Class {
            defaults: custom.members.iter().filter_map(Member::property).collect(),
            uses: custom.use_as,
            members: custom.members,
        };
        (!class.members.is_empty()).then_some((custom.name, class))
    };
    Ok(project
        .property_types
        .into_iter()
        .filter_map(class)
        .collect())
}

impl Member {
    /// A member that is blank says nothing. Nor does a file or an object, which are a map's own.
    fn property(&self) -> Option<Property> {
        let value = match (&*self.type_name, &self.value) {
            ("file" | "object", _) | (_, Json::Null | Json::Array(_)) => return None,
            (_, Json::Object(_)) => Value::Class(Properties::default()),
            (_, Json::String(text)) if text.is_empty() => return None,
            (type_name, Json::String(text)) => Value::parse(type_name, text)?,
            (type_name, other) => Value::parse(type_name, &other.to_string())?,
        };
        Some(Property::new(&self.name, value))
    }
}

/// The ids by which a type called `name` is known to be Jumpline's, since Tiled drops any other label.
///
/// They are far above the ids that Tiled starts with, and far enough below 2³¹ for it to count on.
pub(crate) fn own_ids(name: &str) -> impl Iterator<Item = u64> {
    (0..IDS_PER_NAME).map(move |attempt| {
        let digest = Digest::of_fragments([name.as_bytes(), &[attempt]]);
        1_000_000_000 + u64::from(digest) % 1_000_000_000
    })
}
