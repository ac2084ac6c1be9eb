//! Tiled's own cases, from the folder of real files.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::document::Map;
use jumpline_level::edit::{Documents, EditList};
use jumpline_level::files::{Disk, Files};

#[test]
#[ignore = "needs JUMPLINE_IMPORT_CORPUS"]
fn tileds_cases_give_tileds_results() {
    let corpus = std::env::var("JUMPLINE_IMPORT_CORPUS").expect("it names the folder");
    let cases = Path::new(&corpus).join("tiled/tests/automapping");
    let folders = Disk.names_in(&cases).into_iter().map(|it| cases.join(it));
    let folders = Vec::from_iter(folders.filter(|it| it.join("map-result.tmx").exists()));
    assert!(!folders.is_empty());
    let layers = |map: &Map| {
        let cells = map
            .all_layers()
            .map(|it| it.tiles().map(|grid| Vec::from_iter(grid.cells())));
        Vec::from_iter(map.all_layers().map(|it| it.name.clone()).zip(cells))
    };
    for folder in folders {
        let (path, mut documents) = (folder.join("map.tmx"), Documents::new(Arc::new(Disk)));
        let edits = EditList::parse(br#"[{"op": "automap"}]"#, &path, &path).unwrap();
        edits.apply(&mut documents).unwrap();
        let expected = Map::load(&Disk, &folder.join("map-result.tmx")).unwrap();
        assert_eq!(
            layers(documents.map(&path).unwrap()),
            layers(&expected),
            "{folder:?}"
        );
    }
}
