//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        DRIFT_PATHS = "Drift Paths",
        MAKE_PLAYER_BLOB = "Make Player Blob",
        NEW_BLOB_LEVEL = "New Blob Level",
        SCATTER_BLOBS = "Scatter Blobs",
    }
    ToolId {
        BLOB = "Blob",
        VELOCITY = "Velocity",
    }
}
