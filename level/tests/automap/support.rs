//! Maps drawn as text: `.` is empty, `a` to `p` are tiles, and `A` to `P` are those mirrored. In a
//! rule, `!` is Negate, `-` Ignore, `#` NonEmpty, `_` Empty and `?` Other. Spaces part the rows.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::automap::{Rules, Scope};
use jumpline_level::document::{Gid, Map};
use jumpline_level::edit::{Documents, Edit, EditList, LayerRef, MapEdit};
use jumpline_level::files::Memory;

pub const LEVEL: &str = "level.tmx";
pub const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="16" columns="4"><image source="t.png" width="64" height="64"/></tileset>"#;

/// Properties, from text such as `ModX=2 Disabled=true`.
pub fn properties(text: &str) -> String {
    let pairs = text.split_whitespace().filter_map(|it| it.split_once('='));
    let each = pairs.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", String::from_iter(each))
}

/// A map of layers that are each `name properties: rows`, or XML. Its tiles start at `first_gid`.
fn tmx(options: &str, layers: &[&str], first_gid: u32) -> String {
    let gid = |letter: char| match "!-#_?".find(letter) {
        Some(special) => 100 + special as u32,
        None if letter == '.' => 0,
        None if letter.is_uppercase() => (first_gid + letter as u32 - 'A' as u32) | Gid::FLIP_X,
        None => first_gid + letter as u32 - 'a' as u32,
    };
    let (mut size, mut body) = (String::new(), String::new());
    for layer in layers {
        let Some((head, rows)) = layer.split_once(": ").filter(|_| !layer.starts_with('<')) else {
            body += layer;
            continue;
        };
        let (name, rows) = (
            head.split(' ').next().unwrap(),
            Vec::from_iter(rows.split(' ')),
        );
        let cells = Vec::from_iter(rows.concat().chars().map(|it| gid(it).to_string())).join(",");
        size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
        let (own, locked) = (properties(head), u8::from(head.ends_with(" locked")));
        body += &format!(
            r#"<layer name="{name}" locked="{locked}" {size}>{own}<data encoding="csv">{cells}</data></layer>"#
        );
    }
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16" infinite="0">{}<tileset firstgid="{first_gid}" source="t.tsx"/>{body}</map>"#,
        properties(options)
    )
}

pub fn level(layers: &[&str]) -> String {
    tmx("", layers, 1)
}

/// It numbers its tiles otherwise than a level does.
pub fn rule_map(options: &str, layers: &[&str]) -> String {
    let specials = r#"t.tsx"/><tileset firstgid="100" source=":/automap-tiles.tsx"/>"#;
    tmx(options, layers, 31).replacen(r#"t.tsx"/>"#, specials, 1)
}

/// A level with its files.
#[derive(Clone)]
pub struct Folder(pub Documents);

impl Folder {
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let all = [("t.tsx", TILESET)]
            .into_iter()
            .chain(files.iter().copied());
        let mut documents = Documents::new(Arc::new(Memory::from_iter(all)));
        documents.open(LEVEL.as_ref()).unwrap();
        Self(documents)
    }

    /// With a `rules.txt` that lists these rule maps.
    pub fn new(level: &str, rule_maps: &[String]) -> Self {
        let names = Vec::from_iter((0..rule_maps.len()).map(|index| format!("{index}.tmx")));
        let list = names.join("\n");
        let mut files = vec![(LEVEL, level), ("rules.txt", &list)];
        files.extend(
            names
                .iter()
                .zip(rule_maps)
                .map(|(name, text)| (&**name, &**text)),
        );
        let folder = Self::with_files(&files);
        assert_eq!(folder.rules().problems(), []);
        folder
    }

    pub fn map(&self) -> &Map {
        self.0.map(LEVEL.as_ref()).unwrap()
    }

    pub fn rules(&self) -> Rules {
        Rules::find(&self.0, LEVEL.as_ref())
    }

    pub fn edit(&mut self, edit: MapEdit) {
        self.0.apply(&[Edit::new(LEVEL, edit)]).unwrap();
    }

    pub fn automap(&mut self, scope: Scope) -> &mut Self {
        let rules = self.rules();
        self.edit(MapEdit::Automap { rules, scope });
        self
    }

    /// Paints cells with `a` to `p` or `.`, and has the rules follow.
    pub fn paint(&mut self, layer: &str, cells: &[([i32; 2], char)]) -> &mut Self {
        let before = self.map().clone();
        let gid = |letter: char| Gid((letter as u32).saturating_sub('a' as u32 - 1));
        self.edit(MapEdit::SetTiles {
            layer: LayerRef::Name(layer.into()),
            cells: cells
                .iter()
                .map(|&(cell, letter)| (cell, gid(letter)))
                .collect(),
        });
        self.automap(Scope::Since(before))
    }

    /// Runs a JSON list of edits, and gives its warnings.
    pub fn script(&mut self, json: &str) -> Result<Vec<String>, String> {
        let edits = EditList::parse(json.as_bytes(), Path::new("e.json"), LEVEL.as_ref()).unwrap();
        let created = edits.apply(&mut self.0).map_err(|it| it.to_string())?;
        Ok(created.warnings)
    }

    /// The rows of a layer, which is empty if the map lacks it.
    pub fn rows(&self, name: &str) -> String {
        let (map, header) = (self.map(), self.map().header());
        let grid = map
            .all_layers()
            .find(|it| it.name == name)
            .and_then(|it| it.tiles());
        let letter = |x, y| match grid.map_or(Gid::EMPTY, |it| it.get(x as i32, y as i32)) {
            gid if gid.is_empty() => '.',
            gid => char::from(if gid.flip_x() { b'A' } else { b'a' } + gid.number() as u8 - 1),
        };
        let row = |y| String::from_iter((0..header.width).map(|x| letter(x, y)));
        Vec::from_iter((0..header.height).map(row)).join(" ")
    }
}
