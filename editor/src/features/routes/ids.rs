//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        KEEP_ROUTE_AS_CLEAR_RUN = "Keep Route as Clear Run",
        ROUTE_TO_THE_POINTER = "Route to the Pointer",
        SEARCH_AGAIN = "Search Again",
        SHOW_ROUTE_AND_REACH = "Show Route and Reach",
        WATCH_ROUTE = "Watch Route",
    }
    ToolId {
        ROUTE_TO_HERE = "Route to Here",
    }
    PanelId {
        ROUTES = "Routes",
    }
}
