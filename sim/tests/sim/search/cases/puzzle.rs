//! Rooms that are drawn in the text files beside this one.
//!
//! A room starts with `== its name`, and has fields, as `name: value`, and an indented picture. A digit
//! in the line that starts with `~` says how many more times that column may be repeated, and a digit
//! after a row says so for the row. All round the picture is rock, but for the way in at `<` and the
//! way out at `>`. In a field, `@` stands for a colour that is the room's own.

use std::iter::repeat_n;

use fastrand::Rng;

/// One room of a text file.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    pub name: String,
    fields: Vec<(String, String)>,
    spare_columns: Vec<usize>,
    rows: Vec<(String, usize)>,
}

impl Puzzle {
    pub fn all_in(file: &str) -> Vec<Self> {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sim/search/cases");
        let text = std::fs::read_to_string(format!("{folder}/{file}")).unwrap();
        text.split("\n== ").skip(1).map(Self::parse).collect()
    }

    fn parse(text: &str) -> Self {
        let mut lines = text.lines().filter(|line| !line.is_empty());
        let mut puzzle = Self {
            name: lines.next().unwrap().into(),
            ..Self::default()
        };
        for line in lines {
            if let Some(marks) = line.strip_prefix("~ ") {
                let spare = |mark: char| mark.to_digit(10).unwrap_or(0) as usize;
                puzzle.spare_columns = marks.chars().map(spare).collect();
            } else if let Some(row) = line.strip_prefix("  ") {
                let (row, spare) = row.split_once(' ').unwrap_or((row, "0"));
                puzzle.rows.push((row.into(), spare.parse().unwrap()));
            } else {
                let (name, value) = line.split_once(": ").unwrap();
                puzzle.fields.push((name.into(), value.into()));
            }
        }
        let width = puzzle.rows[0].0.len();
        let is_even = puzzle.rows.iter().all(|(row, _)| row.len() == width);
        assert!(is_even, "the rows of `{}` differ in length", puzzle.name);
        puzzle.spare_columns.resize(width, 0);
        puzzle
    }

    /// All the lines of a field, joined by `gap`. It is empty if there are none.
    pub fn field(&self, name: &str, gap: &str) -> String {
        let lines = self.fields.iter().filter(|field| field.0 == name);
        Vec::from_iter(lines.map(|field| &*field.1)).join(gap)
    }

    pub fn is(&self, tag: &str) -> bool {
        self.field("is", " ").split(' ').any(|it| it == tag)
    }

    /// The picture, stretched at random.
    pub fn drawn(&self, rng: &mut Rng) -> Vec<Vec<char>> {
        let counts = Vec::from_iter(self.spare_columns.iter().map(|&it| 1 + rng.usize(..=it)));
        let stretched = |(row, spare): &(String, usize)| {
            let letters = row.chars().zip(&counts);
            let row = Vec::from_iter(letters.flat_map(|(letter, &count)| repeat_n(letter, count)));
            repeat_n(row, 1 + rng.usize(..=*spare))
        };
        self.rows.iter().flat_map(stretched).collect()
    }
}
