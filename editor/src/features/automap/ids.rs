//! The ids that only this feature uses.

crate::ids::declare_ids! {
    ActionId {
        AUTOMAP = ("Automap the Level", WandSparkles),
        AUTOMAP_WHILE_DRAWING = ("Automap While Drawing", Paintbrush),
        NEW_AUTOMAP_RULE = ("New Automapping Rule…", Sprout),
        SHOW_AUTOMAPPING = ("Show Automapping Rules", ListTree),
    }
    PanelId {
        AUTOMAPPING = ("Automapping", WandSparkles),
    }
}
