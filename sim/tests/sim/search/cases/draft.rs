//! A grid of letters, and the level that it stands for.

use std::fmt::Write;
use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::level::Level;
use jumpline_sim::{Stage, StageOptions};

/// Cells of these classes that form a rectangle are drawn as one object, and so is all that is joined.
const MERGED: &str = "lock switch gate water wind conveyor ladder goal one_way breakable";

/// A letter, and the room whose legend says what it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub letter: char,
    pub room: usize,
}

/// A level as letters.
///
/// A legend reads `k: key, flag=red | ^: hazard, box=0 16 32 16`: a class, and then properties. A later
/// entry wins, and a letter with none is empty. `box` is the shape within the cell, and `path=DX DY`
/// makes a path. The class `point` is a point with a `name`, and `none` is nothing.
#[derive(Clone, Debug)]
pub struct Draft {
    pub tile: usize,
    pub rows: Vec<Vec<Cell>>,
    pub legends: Vec<String>,
    /// Lines of the `[tuning]` table, and then any other tables.
    pub game: String,
    /// Whether things are rectangle objects. Rock is always cells, and what has a path never is.
    pub has_objects: bool,
    /// Whether the legends were written for the rows' mirror image.
    pub is_mirrored: bool,
    /// The columns at which it can be cut into the rooms of a world, from left to right.
    pub cuts: Vec<usize>,
}

/// What a letter stands for.
struct Sort {
    cell: Cell,
    class: String,
    properties: String,
    shape: [usize; 4],
    path: Option<String>,
    name: String,
    is_merged: bool,
}

impl Draft {
    /// A draft of one room.
    pub fn of(rows: &[Vec<char>], tile: usize, legend: &str, game: &str) -> Self {
        let cells = |row: &Vec<char>| row.iter().map(|&letter| Cell { letter, room: 0 }).collect();
        Self {
            tile,
            rows: rows.iter().map(cells).collect(),
            legends: vec![legend.into()],
            game: game.into(),
            has_objects: false,
            is_mirrored: false,
            cuts: Vec::new(),
        }
    }

    pub fn picture(&self) -> String {
        let line = |row: &Vec<Cell>| String::from_iter(row.iter().map(|cell| cell.letter)) + "\n";
        self.rows.iter().map(line).collect()
    }

    /// The middle of the bottom edge of the lowest such cell.
    pub fn feet_at(&self, cell: Cell) -> [f64; 2] {
        let mut rows = self.rows.iter().enumerate().rev();
        let found = rows.find_map(|(y, row)| Some([row.iter().position(|it| *it == cell)?, y]));
        let [x, y] = found.unwrap_or_else(|| panic!("no {cell:?} in\n{}", self.picture()));
        [x as f64 + 0.5, y as f64 + 1.0].map(|tiles| tiles * self.tile as f64)
    }

    pub fn stage(&self) -> Stage {
        let head = "jumpline = 2\nlevels = [\"level.tmx\"]\n[tuning]";
        let game = format!("{head}\n{}", self.game);
        let files = Memory::from_iter([("level.tmx", self.tmx()), ("game.toml", game)]);
        let level = Level::load(Arc::new(files), "level.tmx".as_ref(), None).unwrap();
        let stage = Stage::new(&level, &StageOptions::default()).unwrap();
        assert_eq!(stage.gaps().next(), None, "\n{}", self.picture());
        stage
    }

    /// The same level as a world.
    pub fn in_rooms(&self) -> Stage {
        let (mut files, mut maps) = (Memory::default(), Vec::new());
        let ends = self.cuts.iter().copied().chain([self.rows[0].len()]);
        for (from, to) in [0].into_iter().chain(self.cuts.iter().copied()).zip(ends) {
            let rows = self.rows.iter().map(|row| row[from..to].to_vec()).collect();
            files.insert(
                format!("{from}.tmx"),
                Self {
                    rows,
                    ..self.clone()
                }
                .tmx(),
            );
            maps.push(format!(
                r#"{{"fileName": "{from}.tmx", "x": {}}}"#,
                from * self.tile
            ));
        }
        files.insert(
            "level.world",
            format!(r#"{{"maps": [{}]}}"#, maps.join(", ")),
        );
        files.insert(
            "game.toml",
            format!("jumpline = 2\n[tuning]\n{}", self.game),
        );
        Stage::load(
            Arc::new(files),
            "level.world".as_ref(),
            None,
            &StageOptions::default(),
        )
        .unwrap()
    }

    fn sort(&self, cell: Cell) -> Sort {
        let mut entries = self.legends[cell.room].rsplit('|').map(str::trim);
        let entry = entries.find_map(|it| it.strip_prefix(cell.letter)?.strip_prefix(": "));
        let mut items = entry.unwrap_or("none").split(", ");
        let class = items.next().unwrap();
        let mut sort = Sort {
            cell,
            class: class.into(),
            properties: String::new(),
            shape: [0, 0, self.tile, self.tile],
            path: None,
            name: String::new(),
            is_merged: MERGED.split(' ').any(|it| it == class),
        };
        let sign = if self.is_mirrored { -1 } else { 1 };
        for (name, value) in items.map(|item| item.split_once('=').unwrap()) {
            let number = |index| value.split(' ').nth(index).unwrap().parse::<i32>().unwrap();
            let mut set = |value: String| {
                _ = write!(
                    sort.properties,
                    r#"<property name="{name}" value="{value}"/>"#
                );
            };
            match name {
                "box" => sort.shape = [0, 1, 2, 3].map(|index| number(index) as usize),
                "path" => sort.path = Some(format!("{},{}", number(0) * sign, number(1))),
                "name" => sort.name = value.into(),
                "push_x" => set((number(0) * sign).to_string()),
                "emit_angle" if self.is_mirrored => set((180 - number(0)).to_string()),
                _ => set(value.replace('<', "&lt;")),
            }
            sort.is_merged |= matches!(name, "joined" | "path");
        }
        sort
    }

    pub fn tmx(&self) -> String {
        let (tile, width, height) = (self.tile, self.rows[0].len(), self.rows.len());
        let (mut sorts, mut objects) = (Vec::<Sort>::new(), String::new());
        let mut gids = vec!["0".to_owned(); width * height];
        let mut is_drawn = vec![false; width * height];
        for (index, &cell) in self.rows.iter().flatten().enumerate() {
            let known = sorts.iter().position(|sort| sort.cell == cell);
            let number = known.unwrap_or_else(|| {
                sorts.push(self.sort(cell));
                sorts.len() - 1
            });
            let (sort, [x, y]) = (&sorts[number], [index % width, index / width]);
            let is_rock = sort.class == "solid" && sort.properties.is_empty();
            let is_object = self.has_objects && !is_rock || sort.path.is_some();
            if sort.class == "none" || is_drawn[index] {
                continue;
            } else if sort.is_point() {
                objects += &sort.point(index * 2 + 1, [x * tile + tile / 2, (y + 1) * tile]);
            } else if is_object {
                let [across, down] = if sort.is_merged {
                    self.extent(x, y)
                } else {
                    [1, 1]
                };
                (0..down).for_each(|row| is_drawn[index + row * width..][..across].fill(true));
                let area = [x, y, across - 1, down - 1].map(|cells| cells * tile);
                objects += &sort.object(index * 2 + 1, area);
            } else {
                gids[index] = (number + 1).to_string();
            }
        }
        let tiles = String::from_iter(sorts.iter().enumerate().map(|(id, it)| it.tile(id, tile)));
        let (count, size) = (
            sorts.len(),
            format!(r#"tilewidth="{tile}" tileheight="{tile}""#),
        );
        format!(
            r#"<map orientation="orthogonal" width="{width}" height="{height}" {size} nextobjectid="99999">
 <tileset firstgid="1" name="sorts" {size} tilecount="{count}" columns="{count}">
  <image source="sorts.png" width="{}" height="{tile}"/>{tiles}
 </tileset>
 <layer id="1" name="Cells" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>
 <objectgroup id="2" name="Things">{objects}</objectgroup>
</map>"#,
            count * tile,
            gids.join(",")
        )
    }

    /// The size of the rectangle of like cells that has this top left corner.
    fn extent(&self, x: usize, y: usize) -> [usize; 2] {
        let is_like = |cell: &&Cell| **cell == self.rows[y][x];
        let run = |row: &Vec<Cell>| row[x..].iter().take_while(is_like).count();
        let across = run(&self.rows[y]);
        let below = self.rows[y..].iter().take_while(|row| run(row) == across);
        [across, below.count()]
    }
}

impl Sort {
    fn is_point(&self) -> bool {
        matches!(&*self.class, "spawn" | "point")
    }

    fn point(&self, id: usize, [x, y]: [usize; 2]) -> String {
        let what = match &*self.class {
            "spawn" => r#"type="spawn""#.into(),
            _ => format!(r#"name="{}""#, self.name),
        };
        format!(r#"<object id="{id}" {what} x="{x}" y="{y}"><point/></object>"#)
    }

    /// `area` is the first cell's corner, and how far the last cell's is from it.
    fn object(&self, id: usize, area: [usize; 4]) -> String {
        let [x, y, width, height] = [0, 1, 2, 3].map(|index| area[index] + self.shape[index]);
        let (class, mut properties, mut line) = (&self.class, self.properties.clone(), "".into());
        if let Some(end) = &self.path {
            let id = id + 1;
            properties += &format!(r#"<property name="path" type="object" value="{id}"/>"#);
            line =
                format!(r#"<object id="{id}" x="0" y="0"><polyline points="0,0 {end}"/></object>"#);
        }
        format!(
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties></object>{line}"#
        )
    }

    fn tile(&self, id: usize, size: usize) -> String {
        if self.class == "none" || self.is_point() {
            return String::new();
        }
        let (class, properties, [x, y, width, height]) =
            (&self.class, &self.properties, self.shape);
        let shape = if [width, height] == [size; 2] {
            String::new()
        } else {
            format!(
                r#"<objectgroup><object x="{x}" y="{y}" width="{width}" height="{height}"/></objectgroup>"#
            )
        };
        format!(
            r#"<tile id="{id}" type="{class}"><properties>{properties}</properties>{shape}</tile>"#
        )
    }
}
