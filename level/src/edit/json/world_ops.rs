//! The ops that change a world's rooms, as values. What they come to depends on the whole world.

use super::fields::Fields;

/// Each names a room, as `--room` would.
#[derive(Debug)]
pub(crate) enum RoomOp {
    Add { position: [f64; 2], source: Source },
    Move { x: Option<i32>, y: Option<i32> },
    Resize([i32; 4]),
    Rename { to: String },
    Remove,
    Start,
}

/// Where the map of a new room comes from.
#[derive(Debug)]
pub(crate) enum Source {
    /// Its file, which is there already.
    File,
    CopyOf(String),
    /// An empty map of so many cells. Without a tile size, it has the starting room's.
    Blank {
        size: [u32; 2],
        tile_size: [Option<u32>; 2],
    },
}

impl RoomOp {
    /// Whether `op` means nothing outside a world.
    pub(super) fn needs_world(op: &str) -> bool {
        op.ends_with("_room")
    }

    /// The op of this name, unless it is one that any map takes as it is.
    pub(super) fn read(op: &str, fields: &mut Fields) -> Result<Option<Self>, String> {
        Ok(Some(match op {
            "add_room" => Self::Add {
                position: [fields.required::<i32>("x")?, fields.required("y")?].map(f64::from),
                source: source(fields)?,
            },
            "move_room" => Self::Move {
                x: fields.optional("x")?,
                y: fields.optional("y")?,
            },
            "resize_map" => {
                let [left, top, right, bottom] =
                    ["left", "top", "right", "bottom"].map(|side| fields.or_default(side));
                Self::Resize([left?, top?, right?, bottom?])
            }
            "rename_room" => Self::Rename {
                to: fields.required("to")?,
            },
            "remove_room" => Self::Remove,
            "start_in_room" => Self::Start,
            _ if Self::needs_world(op) => {
                return Err(
                    "there is no such op; those for rooms are add_room, move_room, \
                            rename_room, remove_room and start_in_room"
                        .into(),
                );
            }
            _ => return Ok(None),
        }))
    }
}

fn source(fields: &mut Fields) -> Result<Source, String> {
    if let Some(original) = fields.optional("copy_of")? {
        Ok(Source::CopyOf(original))
    } else if fields.has("width") || fields.has("height") {
        Ok(Source::Blank {
            size: [fields.required("width")?, fields.required("height")?],
            tile_size: [
                fields.optional("tile_width")?,
                fields.optional("tile_height")?,
            ],
        })
    } else {
        Ok(Source::File)
    }
}
