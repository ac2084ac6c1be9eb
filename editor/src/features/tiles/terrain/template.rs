//! The usual ways in which the tiles of a terrain are laid out in a sheet.

use jumpline_level::edit::WangKind;

use super::marks::Marks;
use crate::features::tiles::cells::Cell;

/// A number of tiles that make a terrain.
pub struct Template {
    pub name: &'static str,
    pub kind: WangKind,
    pub has_inner_corners: bool,
    pub layouts: &'static [Layout],
}

/// Where each of a template's tiles is.
pub struct Layout {
    pub name: &'static str,
    /// Each tile has a bit for each neighbour that is ground, clockwise from 1 for the top.
    rows: &'static [&'static [i16]],
}

/// A place that has no tile.
const GAP: i16 = -1;

pub static TEMPLATES: [Template; 5] = [
    Template {
        name: "3×3",
        kind: WangKind::Mixed,
        has_inner_corners: false,
        layouts: &[Layout {
            name: "Block",
            rows: &[&[28, 124, 112], &[31, 255, 241], &[7, 199, 193]],
        }],
    },
    Template {
        name: "3×3 with inner corners",
        kind: WangKind::Mixed,
        has_inner_corners: true,
        layouts: &[
            Layout {
                name: "Corners in a square",
                rows: &[
                    &[28, 124, 112, 247, 223],
                    &[31, 255, 241, 253, 127],
                    &[7, 199, 193, GAP, GAP],
                ],
            },
            Layout {
                name: "Corners round a hole",
                rows: &[
                    &[28, 124, 112, 247, GAP, 223],
                    &[31, 255, 241, GAP, GAP, GAP],
                    &[7, 199, 193, 253, GAP, 127],
                ],
            },
        ],
    },
    Template {
        name: "16 tiles",
        kind: WangKind::Edge,
        has_inner_corners: false,
        layouts: &[
            Layout {
                name: "Block first",
                rows: &[
                    &[28, 124, 112, 16],
                    &[31, 255, 241, 17],
                    &[7, 199, 193, 1],
                    &[4, 68, 64, 0],
                ],
            },
            Layout {
                name: "Column first",
                rows: &[
                    &[16, 28, 124, 112],
                    &[17, 31, 255, 241],
                    &[1, 7, 199, 193],
                    &[0, 4, 68, 64],
                ],
            },
        ],
    },
    Template {
        name: "47 tiles",
        kind: WangKind::Mixed,
        has_inner_corners: true,
        layouts: &[
            Layout {
                name: "As in Godot",
                rows: &[
                    &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
                    &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
                    &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
                    &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
                ],
            },
            Layout {
                name: "As in the sample game",
                rows: &[
                    &[28, 124, 112, 16, 5, 20, 21, 23, 29, 65, 69, 71],
                    &[31, 255, 241, 17, 80, 81, 84, 85, 87, 92, 93, 95],
                    &[7, 199, 193, 1, 113, 116, 117, 119, 125, 127, 197, 209],
                    &[4, 68, 64, 0, 213, 215, 221, 223, 245, 247, 253, GAP],
                ],
            },
        ],
    },
    Template {
        name: "Platform",
        kind: WangKind::Edge,
        has_inner_corners: false,
        layouts: &[
            Layout {
                name: "Two ends and a middle",
                rows: &[&[4, 68, 64]],
            },
            Layout {
                name: "With a lone tile",
                rows: &[&[4, 68, 64, 0]],
            },
        ],
    },
];

impl Template {
    pub fn is_platform(&self) -> bool {
        self.layouts[0].size()[1] == 1
    }
}

impl Layout {
    pub fn size(&self) -> [u32; 2] {
        [self.rows[0].len(), self.rows.len()].map(|count| count as u32)
    }

    /// The place of each tile, with 1 at the edges and corners where its ground goes on.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Marks)> + use<> {
        (0..).zip(self.rows).flat_map(|(y, row)| {
            let tiles = (0..).zip(*row).filter(|(_, bits)| **bits != GAP);
            tiles.map(move |(x, bits)| {
                (
                    [x, y],
                    std::array::from_fn(|side| u8::from(bits >> side & 1 == 1)),
                )
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::marks;
    use super::*;

    #[test]
    fn every_layout_of_a_template_has_each_of_its_shapes_once() {
        for (template, count) in TEMPLATES.iter().zip([9, 13, 16, 47]) {
            for layout in template.layouts {
                let shapes = BTreeSet::from_iter(layout.tiles().map(|(_, marks)| marks));
                let is_possible = |it: &Marks| marks::joined(1, it.map(|mark| mark == 1)) == *it;
                assert_eq!(
                    [shapes.len(), layout.tiles().count()],
                    [count; 2],
                    "{}",
                    layout.name
                );
                assert!(shapes.iter().all(is_possible), "{}", layout.name);
            }
        }
    }
}
