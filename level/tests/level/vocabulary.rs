//! The table of properties, and the manual's copy of it.

use jumpline_level::vocabulary::PROPERTIES;

#[test]
fn the_manual_lists_every_property_as_the_table_has_it() {
    let rows = PROPERTIES.iter().map(|property| {
        let on = Vec::from_iter(property.on.iter().map(ToString::to_string)).join(", ");
        let (name, takes, help) = (property.name, &property.takes, property.help);
        format!("| `{name}` | {on} | {takes} | {help} |\n")
    });
    let table = format!("|---|---|---|---|\n{}\n", String::from_iter(rows));
    let manual = include_str!("../../../docs/levels.md");
    assert!(
        manual.contains(&table),
        "docs/levels.md should have:\n{table}"
    );
}
