//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        KEEP_ROUTE_AS_CLEAR_RUN = ("Keep Route as Clear Run", BadgeCheck),
        ROUTE_TO_THE_POINTER = ("Route to the Pointer", MapPin),
        SEARCH_AGAIN = ("Search Again", RefreshCw),
        SHOW_ROUTE_AND_REACH = ("Show Route and Reach", Footprints),
        WATCH_ROUTE = ("Watch Route", Route),
    }
    ToolId {
        ROUTE_TO_HERE = ("Route to Here", Route),
    }
    PanelId {
        ROUTES = ("Routes", Route),
    }
}
