//! A designer's own art and sounds: bringing them in, and using them in every level.

mod intake;
mod list;
mod parallax;
mod props;
mod tilesets;

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use jumpline::ActionId;
use jumpline_level::level::{Level, ResolvedObject};

use crate::support::{Session, png, png_from_fn};

const WAV: &[u8] =
    b"RIFF&\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0D\xac\0\0\x88X\x01\0\x02\0\x10\0data\x02\0\0\0\0\x40";

/// 4x4 tiles of 16 px.
const ROCK: &str = r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="rock.png" width="64" height="64"/>
 <tile id="5" type="ledge"><objectgroup><object id="1" x="0" y="8" width="16" height="8"/></objectgroup></tile>
 <tile id="15" type="last"/>
</tileset>"#;

/// A map of 120x40 tiles of 16 px.
fn map(inside: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="120" height="40" tilewidth="16" tileheight="16" nextlayerid="20" nextobjectid="200000">
{inside}
</map>"#
    )
}

/// A tile layer with these gids at the start of its first row.
fn ground(attributes: &str, gids: &[u32]) -> String {
    let cells = (0..120 * 40).map(|index| gids.get(index).unwrap_or(&0).to_string());
    let cells = Vec::from_iter(cells).join(",");
    format!(
        r#"<layer name="Ground" width="120" height="40" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

/// Opens the first level of the game in `game/`. `files` replace its own, or lie beside it.
fn game(files: &[(&str, &[u8])]) -> Session {
    let (level, rock) = (
        map(&(ground("", &[]) + r#"<objectgroup name="Things"/>"#)),
        png(64, 64),
    );
    let own: [(&str, &[u8]); 5] = [
        (
            "game/game.toml",
            b"title = 'T'\nlevels = ['a.tmx', 'b.tmx']\n",
        ),
        ("game/a.tmx", level.as_bytes()),
        ("game/b.tmx", level.as_bytes()),
        ("game/art/rock.tsx", ROCK.as_bytes()),
        ("game/art/rock.png", &rock),
    ];
    let mut s = Session::with_files(&[&own, files].concat(), "game");
    s.look_from([200.0, 120.0]);
    s
}

/// Where in its image the tile of each of a level's first cells is.
fn places(level: &Level, count: i32) -> Vec<Option<[u32; 4]>> {
    let grid = level.layers().iter().find_map(|it| it.tiles()).unwrap();
    Vec::from_iter((0..count).map(|x| Some(level.tile(grid.get(x, 0))?.picture()?.rect)))
}

impl Session {
    fn look_from(&mut self, center: [f64; 2]) {
        self.tab_mut().look_at(center);
        self.tab_mut().camera.zoom = 1.0;
        self.frames(2);
    }

    fn game_files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let folder = self.dir().join("game");
        let paths = walkdir::WalkDir::new(&folder)
            .into_iter()
            .map(|it| it.unwrap().into_path());
        let read = |path: PathBuf| {
            Some((
                path.strip_prefix(&folder).unwrap().to_owned(),
                std::fs::read(&path).ok()?,
            ))
        };
        paths.filter_map(read).collect()
    }

    /// Drops files, and waits for the question about them.
    fn drop_assets(&mut self, names: &[&str]) {
        self.drop_files(names);
        self.wait_for_label("Add Assets");
    }

    /// Clicks the top left tile of a tileset in the palette.
    fn take_first_tile(&mut self, tileset: &str) {
        self.frames(40);
        let sheet = self
            .harness
            .get_by_label(&format!("Tiles of {tileset}"))
            .rect();
        self.point_at(sheet.min + vec2(6.0, 6.0));
        self.button(PointerButton::Primary, true);
        self.release();
    }

    fn sole_object(&self) -> &ResolvedObject {
        assert_eq!(self.level().objects().count(), 1);
        self.level().objects().next().unwrap()
    }
}
