//! The table of properties, and the manual's copy of it.

use jumpline_level::game_file::GameFile;
use jumpline_level::kinds::STOCK;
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

#[test]
fn the_manual_describes_every_part_and_stock_kind() {
    let manual = include_str!("../../../docs/mechanics.md");
    for property in PROPERTIES.iter().filter(|it| it.part.is_some()) {
        assert!(
            manual.contains(&format!("`{}", property.name)),
            "{}",
            property.name
        );
    }
    let stock = GameFile::parse(STOCK.as_bytes(), "stock.toml".as_ref()).unwrap();
    for kind in stock.kinds() {
        let row = format!("| `{}` | {} |", kind.name, kind.help.as_ref().unwrap());
        assert!(
            manual.contains(&row),
            "docs/mechanics.md should have:\n{row}"
        );
    }
}
