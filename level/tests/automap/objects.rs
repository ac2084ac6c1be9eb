//! Rules whose results are objects.

use jumpline_level::automap::Scope;

use crate::support::{Folder, level, rule_map};

/// A coin in the cell above each `a`, and a tile object on it.
fn coins(options: &str) -> String {
    let objects = r#"<objectgroup name="output_things"><object id="7" type="coin" x="24" y="8"><point/></object>
        <object id="8" gid="33" x="16" y="32" width="16" height="16"/></objectgroup>"#;
    rule_map(options, &["input_g: .. .a", objects])
}

fn objects(folder: &Folder) -> Vec<(f64, f64, Option<u32>)> {
    let all = folder.map().objects();
    all.map(|it| (it.x, it.y, it.gid.map(|gid| gid.0)))
        .collect()
}

#[test]
fn each_match_gets_its_copies_once() {
    let mut folder = Folder::new(&level(&["g: ... ... a.a"]), &[coins("")]);
    folder.automap(Scope::Whole).automap(Scope::Whole);
    let expected = [
        (8.0, 24.0, None),
        (0.0, 48.0, Some(3)),
        (40.0, 24.0, None),
        (32.0, 48.0, Some(3)),
    ];
    assert_eq!(objects(&folder), expected);
    assert_eq!(
        Vec::from_iter(folder.map().objects().map(|it| it.id)),
        [1, 2, 3, 4]
    );
}

#[test]
fn they_come_and_go_with_a_stroke() {
    let mut folder = Folder::new(&level(&["g: .. .."]), &[coins("")]);
    folder.paint("g", &[([0, 1], 'a'), ([1, 1], 'a')]);
    assert_eq!(objects(&folder).len(), 4);
    folder.paint("g", &[([0, 1], '.')]);
    assert_eq!(objects(&folder), [(24.0, 8.0, None), (16.0, 32.0, Some(3))]);
}

#[test]
fn delete_tiles_removes_those_over_an_input_layers_tiles() {
    let things = r#"<objectgroup name="things"><object id="1" x="4" y="4"/><object id="2" x="20" y="4"/></objectgroup>"#;
    let mut folder = Folder::new(&level(&["g: b.", things]), &[coins("DeleteTiles=true")]);
    assert_eq!(objects(folder.automap(Scope::Whole)), [(20.0, 4.0, None)]);
}
