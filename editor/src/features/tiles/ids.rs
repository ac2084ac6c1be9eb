//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        ADD_BACKDROP = ("Add Backdrop…", MountainSnow),
        ADD_GROUP = ("Add Group", Folder),
        ADD_IMAGE_LAYER = ("Add Image Layer…", Image),
        ADD_OBJECT_LAYER = ("Add Object Layer", Shapes),
        ADD_TILE_LAYER = ("Add Tile Layer", Grid3x3),
        COPY_SECTION = ("Copy Section", Layers),
        DELETE_LAYER = ("Delete Layer", Trash2),
        DUPLICATE_LAYER = ("Duplicate Layer", CopyPlus),
        EDIT_RULES = ("Edit Rules", Scale),
        EDIT_TILE = ("Edit Tile", SquarePen),
        // The flip icons are named after their mirror line, not after the way that things move.
        FLIP_HORIZONTALLY = ("Flip Horizontally", FlipVertical2),
        FLIP_VERTICALLY = ("Flip Vertically", FlipHorizontal2),
        IMPORT_TILESET = ("Import Tileset…", ImagePlus),
        LARGER_BRUSH = ("Larger Brush", Plus),
        LOCK_OR_UNLOCK_LAYER = ("Lock or Unlock Layer", Lock),
        LOWER_LAYER = ("Lower Layer", ArrowDown),
        MEND_TERRAIN = ("Mend Terrain Edges", Bandage),
        NEW_TERRAIN = ("New Terrain…", Mountain),
        RAISE_LAYER = ("Raise Layer", ArrowUp),
        RANDOM_MODE = ("Random Mode", Dices),
        REMOVE_TILESET = ("Remove Tileset", Trash2),
        ROTATE_LEFT = ("Rotate Left", RotateCcw),
        ROTATE_RIGHT = ("Rotate Right", RotateCw),
        SELECT_LAYER_ABOVE = ("Select Layer Above", ChevronUp),
        SELECT_LAYER_BELOW = ("Select Layer Below", ChevronDown),
        SHOW_COLLISION = ("Show Collision", ScanEye),
        SHOW_OR_HIDE_LAYER = ("Show or Hide Layer", Eye),
        SMALLER_BRUSH = ("Smaller Brush", Minus),
        STORE_STAMP = ("Store Stamp", BookmarkPlus),
        TILESET_SETTINGS = ("Tileset Settings…", Settings2),
    }
    ToolId {
        ERASER = ("Eraser", Eraser),
        FILL = ("Fill", PaintBucket),
        PICK_TILES = ("Pick Tiles", Pipette),
        SELECT_TILES = ("Select Tiles", SquareDashedMousePointer),
        STAMP = ("Stamp", Stamp),
        TERRAIN = ("Terrain", Mountain),
        TILE_ELLIPSE = ("Tile Ellipse", Circle),
        TILE_LINE = ("Tile Line", Slash),
        TILE_RECTANGLE = ("Tile Rectangle", Grid2x2),
    }
    PanelId {
        TILE = ("Tile", SquarePen),
        TILE_SHAPES = ("Tile Shapes", Pentagon),
    }
}
