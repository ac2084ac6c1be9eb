//! How a tileset's image is cut into tiles, and how those are numbered.

/// How tiles lie in an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cut {
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
}

impl Cut {
    /// The columns and rows of tiles in an image. The last needs no spacing or margin after it.
    pub fn grid(self, image_size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            let tile = self.tile_size[axis];
            let after_first = image_size[axis]
                .checked_sub(self.margin.saturating_add(tile))
                .filter(|_| tile > 0);
            after_first.map_or(0, |rest| rest / tile.saturating_add(self.spacing) + 1)
        })
    }

    /// The x, y, width and height of the tile in a column and a row.
    pub fn rect(self, place: [u32; 2]) -> Option<[u32; 4]> {
        let start = |axis: usize| {
            let step = self.tile_size[axis].checked_add(self.spacing)?;
            place[axis].checked_mul(step)?.checked_add(self.margin)
        };
        Some([start(0)?, start(1)?, self.tile_size[0], self.tile_size[1]])
    }
}

/// Which tile of an image each id means.
///
/// Ids count along rows as long as the tileset's file remembers them, however wide the image is
/// now. So resizing the image moves no tile, in any of the maps and templates that use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    /// How many ids there are to a row.
    pub columns: u32,
    /// The columns and rows that the image has now.
    pub grid: [u32; 2],
}

impl Numbering {
    /// How many ids it takes up, those of any columns that the image has lost included.
    pub fn count(self) -> u32 {
        self.columns.saturating_mul(self.grid[1])
    }

    /// Whether the image has gained or lost columns since the ids were given out.
    pub fn is_outdated(self) -> bool {
        self.columns != self.grid[0]
    }

    /// The column and row of a tile, if the image has it.
    pub fn place(self, id: u32) -> Option<[u32; 2]> {
        let place = [id.checked_rem(self.columns)?, id / self.columns];
        (place[0] < self.grid[0] && place[1] < self.grid[1]).then_some(place)
    }

    /// The id of the same tile when there are `columns` to a row, unless its own is not among them.
    pub fn renumbered(self, id: u32, columns: u32) -> Option<u32> {
        let column = id.checked_rem(self.columns).filter(|own| *own < columns)?;
        (id / self.columns)
            .checked_mul(columns)?
            .checked_add(column)
    }
}
