//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        DRIFT_PATHS = ("Drift Paths", Waypoints),
        MAKE_PLAYER_BLOB = ("Make Player Blob", CircleUser),
        NEW_BLOB_LEVEL = ("New Blob Level", Orbit),
        SCATTER_BLOBS = ("Scatter Blobs", Dices),
    }
    ToolId {
        BLOB = ("Blob", CircleDot),
        VELOCITY = ("Velocity", MoveUpRight),
    }
}
