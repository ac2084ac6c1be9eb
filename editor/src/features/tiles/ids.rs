//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        ADD_GROUP = "Add Group",
        ADD_IMAGE_LAYER = "Add Image Layer…",
        ADD_OBJECT_LAYER = "Add Object Layer",
        ADD_TILE_LAYER = "Add Tile Layer",
        COPY_SECTION = "Copy Section",
        DELETE_LAYER = "Delete Layer",
        DUPLICATE_LAYER = "Duplicate Layer",
        EDIT_RULES = "Edit Rules",
        EDIT_TILE = "Edit Tile",
        FLIP_HORIZONTALLY = "Flip Horizontally",
        FLIP_VERTICALLY = "Flip Vertically",
        IMPORT_TILESET = "Import Tileset…",
        LOCK_OR_UNLOCK_LAYER = "Lock or Unlock Layer",
        LOWER_LAYER = "Lower Layer",
        RAISE_LAYER = "Raise Layer",
        REMOVE_TILESET = "Remove Tileset",
        ROTATE_LEFT = "Rotate Left",
        ROTATE_RIGHT = "Rotate Right",
        SELECT_LAYER_ABOVE = "Select Layer Above",
        SELECT_LAYER_BELOW = "Select Layer Below",
        SHOW_COLLISION = "Show Collision",
        SHOW_OR_HIDE_LAYER = "Show or Hide Layer",
    }
    ToolId {
        ERASER = "Eraser",
        FILL = "Fill",
        PICK_TILES = "Pick Tiles",
        SELECT_TILES = "Select Tiles",
        STAMP = "Stamp",
        TERRAIN = "Terrain",
        TILE_LINE = "Tile Line",
        TILE_RECTANGLE = "Tile Rectangle",
    }
    PanelId {
        RULES = "Rules",
        TILE = "Tile",
    }
}
