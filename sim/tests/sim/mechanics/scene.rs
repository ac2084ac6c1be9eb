//! Levels with mechanics as pictures, and what a run must leave behind as one line.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::formula::Flag;
use jumpline_level::level::Level;
use jumpline_sim::{Recording, Stage, State, Status};

use crate::level::{classic, run};

/// What a level's things are made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Rectangles,
    TileObjects,
    Cells,
}

/// A map of 32 px cells. In the picture, `P` is the spawn, `X` a point named `exit`, `#` a solid,
/// `-` a one-way, `/` a slope, `^` a hazard and `G` a goal.
///
/// `legend` gives the other letters, as `k: key, flag=red | s: , role=solid`: a class, and then
/// properties. `path=DX DY` makes a path, and `slope=true` makes the shape rise to the right,
/// or `slope=falling` fall.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub picture: &'a str,
    pub legend: &'a str,
    /// What follows the mark in `game.toml`.
    pub game: &'a str,
}

const COMMON: &str = "#: solid | -: one_way | /: solid, slope=true | ^: hazard | G: goal";

pub fn scene<'a>(picture: &'a str, legend: &'a str) -> Scene<'a> {
    Scene {
        picture,
        legend,
        game: "",
    }
}

struct Sort<'a> {
    letter: char,
    class: &'a str,
    properties: String,
    path: Option<&'a str>,
    slope: Option<&'a str>,
}

impl<'a> Sort<'a> {
    fn parse(text: &'a str) -> Self {
        let (letter, rest) = text.trim().split_once(':').unwrap();
        let mut items = rest.split(", ").map(str::trim);
        let mut sort = Self {
            letter: letter.parse().unwrap(),
            class: items.next().unwrap(),
            properties: String::new(),
            path: None,
            slope: None,
        };
        for (name, value) in items.map(|item| item.split_once('=').unwrap()) {
            let value_as_xml = value.replace('<', "&lt;");
            match name {
                "path" => sort.path = Some(value),
                "slope" => sort.slope = Some(value),
                _ => {
                    sort.properties +=
                        &format!(r#"<property name="{name}" value="{value_as_xml}"/>"#)
                }
            }
        }
        sort
    }

    fn outline(&self) -> &'static str {
        match self.slope {
            Some("falling") => r#"<polygon points="0,0 32,32 0,32"/>"#,
            Some(_) => r#"<polygon points="0,32 32,0 32,32"/>"#,
            None => "",
        }
    }

    fn tile(&self, id: usize) -> String {
        let Self {
            class, properties, ..
        } = self;
        let shape = self.slope.map(|_| {
            format!(
                "<objectgroup><object>{}</object></objectgroup>",
                self.outline()
            )
        });
        let shape = shape.unwrap_or_default();
        format!(
            r#"<tile id="{id}" type="{class}"><properties>{properties}</properties>{shape}</tile>"#
        )
    }

    fn object(&self, id: usize, gid: Option<usize>, [x, y]: [usize; 2]) -> String {
        let (mut own, mut line) = (String::new(), String::new());
        if let Some(way) = self.path {
            own = format!(
                r#"<property name="path" type="object" value="{}"/>"#,
                id + 1
            );
            line = format!(
                r#"<object id="{}" x="0" y="0"><polyline points="0,0 {}"/></object>"#,
                id + 1,
                way.replace(' ', ",")
            );
        }
        let (head, outline) = match gid {
            Some(gid) => (format!(r#"gid="{gid}" y="{}""#, y + 32), ""),
            None => {
                own += &self.properties;
                (format!(r#"type="{}" y="{y}""#, self.class), self.outline())
            }
        };
        format!(
            r#"<object id="{id}" {head} x="{x}" width="32" height="32"><properties>{own}</properties>{outline}</object>{line}"#
        )
    }
}

impl<'a> Scene<'a> {
    pub fn in_game(self, game: &'a str) -> Self {
        Self { game, ..self }
    }

    pub fn tmx(self, form: Form) -> String {
        let entries = COMMON.split('|').chain(self.legend.split_terminator('|'));
        let sorts = Vec::from_iter(entries.map(Sort::parse));
        let rows = Vec::from_iter(self.picture.split_whitespace());
        let (width, height) = (rows[0].len(), rows.len());
        let (mut cells, mut objects) = (vec!["0".to_owned(); width * height], String::new());
        for (index, letter) in rows.concat().chars().enumerate() {
            let (id, at @ [x, y]) = (index * 2 + 1, [index % width * 32, index / width * 32]);
            let point = |what| {
                format!(
                    r#"<object id="{id}" {what} x="{}" y="{}"><point/></object>"#,
                    x + 16,
                    y + 32
                )
            };
            let gid = sorts
                .iter()
                .position(|sort| sort.letter == letter)
                .map(|it| it + 1);
            match (letter, gid) {
                ('.', _) => {}
                ('P', _) => objects += &point(r#"type="spawn""#),
                ('X', _) => objects += &point(r#"name="exit""#),
                (_, None) => panic!("the legend lacks {letter}"),
                (_, Some(gid)) => match (form, &sorts[gid - 1]) {
                    (Form::Cells, sort) if sort.path.is_none() => cells[index] = gid.to_string(),
                    (Form::Rectangles, sort) => objects += &sort.object(id, None, at),
                    (_, sort) => objects += &sort.object(id, Some(gid), at),
                },
            }
        }
        let tiles = String::from_iter(sorts.iter().enumerate().map(|(id, sort)| sort.tile(id)));
        format!(
            r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="32" tileheight="32" nextobjectid="99999">
 <tileset firstgid="1" name="sorts" tilewidth="32" tileheight="32" tilecount="32" columns="32">
  <image source="sorts.png" width="1024" height="32"/>{tiles}
 </tileset>
 <layer id="1" name="Cells" width="{width}" height="{height}"><data encoding="csv">{}</data></layer>
 <objectgroup id="2" name="Things">{objects}</objectgroup>
</map>"#,
            cells.join(",")
        )
    }

    pub fn stage_of(self, tmx: String) -> Stage {
        let game = format!("jumpline = 2\nlevels = [\"level.tmx\"]\n{}", self.game);
        let files = Memory::from_iter([("level.tmx", tmx), ("game.toml", game)]);
        let level = Level::load(Arc::new(files), "level.tmx".as_ref(), None).unwrap();
        Stage::new(&level, &classic()).unwrap()
    }

    pub fn stage(self, form: Form) -> Stage {
        self.stage_of(self.tmx(form))
    }

    /// Plays `lines`, through any deaths, in every form.
    #[track_caller]
    pub fn expect(self, lines: &str, expected: &str) -> Self {
        for form in [Form::Rectangles, Form::TileObjects, Form::Cells] {
            self.expect_as(form, lines, expected);
        }
        self
    }

    #[track_caller]
    pub fn expect_as(self, form: Form, lines: &str, expected: &str) -> Self {
        let stage = self.stage(form);
        assert_eq!(stage.gaps().next(), None, "{self:?} as {form:?}");
        let missed = misses(&stage, lines, expected);
        assert!(
            missed.is_empty(),
            "{self:?} as {form:?}, after {lines}: {missed:?}"
        );
        self
    }
}

/// Those of the claims in `expected`, such as `x>64 key=1 won=0`, that a run leaves false.
pub fn misses(stage: &Stage, lines: &str, expected: &str) -> Vec<String> {
    let recording = Recording::of(stage, &run(lines));
    let miss = |claim: &str| {
        let (name, number) = claim.split_once(['=', '<', '>']).unwrap();
        let (found, number) = (
            measure(recording.last(), name),
            number.parse::<f64>().unwrap(),
        );
        let is_true = match &claim[name.len()..=name.len()] {
            "=" => (found - number).abs() < 0.1,
            "<" => found < number,
            _ => found > number,
        };
        (!is_true).then(|| format!("{claim}, but it is {found}"))
    };
    expected.split_whitespace().filter_map(miss).collect()
}

/// `x` and `y` are the feet's. Any name that is not known is a flag's.
fn measure(state: &State, name: &str) -> f64 {
    let game = state.platformer().unwrap();
    match name {
        "x" => state.position().x.px(),
        "y" => state.position().y.px(),
        "vx" => state.velocity().x.speed(),
        "vy" => state.velocity().y.speed(),
        "room" => state.room().index() as f64,
        "tick" => state.tick().into(),
        "clock" => state.clock().into(),
        "won" => u8::from(state.status() == Status::Won).into(),
        "deaths" => state.deaths().into(),
        "coins" => state.coins().into(),
        "health" => game.health().into(),
        flag => game.flag(&Flag::parse(flag).unwrap()).into(),
    }
}
