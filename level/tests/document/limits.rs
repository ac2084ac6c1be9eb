//! Past a limit, reading and editing refuse, and name it.

use std::io::Write;

use base64::Engine;
use jumpline_level::document::limits::*;

use crate::support::*;

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    let attributes: String = (0..=MAX_ELEMENT_ATTRIBUTES)
        .map(|index| format!("a{index}='' "))
        .collect();
    let scattered: String = (0..400 * 400)
        .map(|i| {
            format!(
                "<chunk x='{}' y='{}' width='1' height='1'/>",
                i % 400 * 32,
                i / 400 * 32
            )
        })
        .collect();
    for (children, what) in [
        (
            "<layer width='100000' height='100000'/>".into(),
            "number of cells",
        ),
        (
            "<layer width='1' height='1000000'/>".repeat(5),
            "number of cells",
        ),
        (
            format!("<layer><data>{scattered}</data></layer>"),
            "number of cells",
        ),
        ("<layer width='2000000'/>".into(), "width"),
        ("<object/>".repeat(MAX_OBJECTS + 1), "number of objects"),
        ("<group/>".repeat(MAX_LAYERS + 1), "number of layers"),
        ("<tileset/>".repeat(MAX_TILESETS + 1), "number of tilesets"),
        ("<".repeat(MAX_TAGS), "number of XML tags"),
        (format!("<a {attributes}/>"), "attributes on one element"),
        (
            nested("<a b='/>'>", "</a>", 100_000),
            "nesting of XML elements",
        ),
        (
            nested("<group>", "</group>", MAX_NESTING + 2),
            "nesting of groups",
        ),
        (
            nested(
                "<properties><property type='class'>",
                "</property></properties>",
                MAX_NESTING + 2,
            ),
            "nesting of properties",
        ),
    ] {
        let error = parse(map_with("", &children)).expect_err(what).to_string();
        assert!(
            error.contains(what) && error.contains("over the limit of"),
            "{error}"
        );
    }
}

#[test]
fn entity_declarations_are_refused() {
    for doctype in [
        "<!DOCTYPE map [<!ENTITY a 'b'>]>",
        "<!DOCTYPE map SYSTEM '<!--' [<!ENTITY a SYSTEM 'b'>]><!-- -->",
    ] {
        let error = parse(doctype.to_owned() + &map_with("", "")).unwrap_err();
        assert!(error.cause().contains("entity declarations"), "{error}");
    }
}

#[test]
fn compressed_data_that_is_too_long_is_refused() {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![0; 1 << 20]).unwrap();
    let data = base64::prelude::BASE64_STANDARD.encode(encoder.finish().unwrap());
    let layer = format!("<layer><data encoding='base64' compression='zlib'>{data}</data></layer>");
    assert!(
        parse(map_with("", &layer))
            .unwrap_err()
            .cause()
            .contains("more than 3x2")
    );
}

#[test]
fn an_edit_cannot_make_a_map_that_would_not_open() {
    let deep = "[".repeat(MAX_NESTING + 2) + &"]".repeat(MAX_NESTING + 2);
    for edit in [
        r#"{"op":"resize_map","right":100000,"bottom":100000}"#,
        r#"{"op":"resize_map","left":-2147483648}"#,
        r#"{"op":"move_object","id":1,"dx":1e300}"#,
        r#"{"op":"set_map","tile_width":4294967295}"#,
        r#"{"op":"fill_tiles","layer":"Ground","x":0,"y":0,"width":4294967295,"height":4294967295,"gid":1}"#,
        &format!(r#"{{"op":"set_property","name":"deep","value":{deep}}}"#),
    ] {
        let error = run(&mut documents(EVERYTHING), format!("[{edit}]")).expect_err(edit);
        assert!(error.cause().contains("over the limit of"), "{error}");
    }
}
