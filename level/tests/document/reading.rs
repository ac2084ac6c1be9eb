//! What a file means, and what is said about one that means nothing.

use std::path::Path;

use jumpline_level::document::*;
use jumpline_level::text::Encoding;

use crate::support::*;

fn cells(map: &Map) -> Vec<([i32; 2], u32)> {
    let grid = map.all_layers().find_map(Layer::tiles).unwrap();
    grid.cells().map(|(cell, gid)| (cell, gid.0)).collect()
}

#[test]
fn layers_and_objects_are_read_as_written() {
    let map = parse(EVERYTHING).unwrap();
    assert_eq!(
        map.header().background,
        Some(Color::from_rgba([0x10, 0x20, 0x30, 0x80]))
    );
    assert_eq!(map.header().render_order, RenderOrder::RightUp);
    let names = Vec::from_iter(map.all_layers().map(|layer| &*layer.name));
    assert_eq!(names, ["Sky", "World", "Ground", "Inner", "Things"]);
    assert_eq!(
        (map.layers()[0].parallax, map.layers()[1].offset),
        ([0.5, 1.0], [4.0, -2.0])
    );

    let object = |id| map.object_by_id(id).unwrap();
    assert_eq!((object(1).x, object(1).height), (0.5, Some(10.0)));
    assert_eq!(
        [1, 2].map(|id| object(id).class.as_deref()),
        [Some("solid"), Some("coin")]
    );
    assert_eq!(
        object(3).shape,
        Some(Shape::Polyline(vec![[0.0, 0.0], [16.0, -8.5]]))
    );
    assert_eq!(object(4).name.as_deref(), Some("A & B"));
    assert!(
        matches!(&object(4).shape, Some(Shape::Text(sign)) if sign.text == "Hi <you> " && sign.wrap)
    );
    assert_eq!(
        (object(5).template.as_deref(), object(5).width),
        (Some("coin.tx"), None)
    );

    let TilesetSource::Embedded(inner) = &map.tilesets()[1].source else {
        panic!("the second tileset is embedded");
    };
    assert_eq!(
        inner.image().unwrap().transparent,
        Some(Color::rgb(255, 0, 255))
    );
}

#[test]
fn a_file_means_the_same_and_comes_back_the_same_however_it_was_saved() {
    let plain = meaning(&parse(EVERYTHING).unwrap());
    for text in [
        EVERYTHING.to_owned(),
        EVERYTHING.replace('\n', "\r\n"),
        EVERYTHING.replace("\n <", "\n\n\t<"),
    ] {
        for encoding in [
            Encoding::Utf8,
            Encoding::Utf8Bom,
            Encoding::Utf16Le,
            Encoding::Utf16Be,
        ] {
            let bytes = encoding.encode(&text);
            let map = parse(&bytes).unwrap();
            assert_eq!(meaning(&map), plain);
            assert_eq!(map.properties().get("story"), Some(&"one\ntwo".into()));
            assert_eq!(map.to_bytes(), bytes);
        }
    }
}

#[test]
fn every_encoding_of_cells_is_read() {
    for data in [
        r#"<data encoding="csv">0,2147483649,0,1,2,2684354561</data>"#,
        "<data encoding=\"csv\"> 0 , 2147483649,0,&#13;\n<!-- 9,9 -->1,<![CDATA[2,]]>2684354561,\n</data>",
        r#"<data><tile/><tile gid="2147483649"/><tile gid="0"/><tile gid="1"/><tile gid="2"/><tile gid="2684354561"/></data>"#,
        "<data encoding=\"base64\">\n AAAAAAEAAIAAAAAAAQAAAAIAAAABAACg\n</data>",
        r#"<data encoding="base64" compression="zlib">eJxjYGBgYGRgaGCA0AxMEHoBAAlsASY=</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NgYGBgZGBoYIDQDEwQegEAEbXAyxgAAAA=</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/QRYwQAAAAAAAAEAAIAAAAAAAQAAAAIAAAABAACgn3VJxA==</data>"#,
    ] {
        let map = parse(map_with("", &format!("<layer>{data}</layer>"))).unwrap();
        let expected = [
            ([1, 0], 2147483649),
            ([0, 1], 1),
            ([1, 1], 2),
            ([2, 1], 2684354561),
        ];
        assert_eq!(cells(&map), expected, "{data}");
    }
    let turned = Gid(2684354561);
    assert_eq!(
        (
            turned.number(),
            turned.flip_x(),
            turned.flip_y(),
            turned.flip_diagonal()
        ),
        (1, true, false, true)
    );
}

#[test]
fn chunks_may_be_anywhere_and_of_any_size() {
    let chunks = r#"<chunk x="0" y="-16" width="2" height="1">7,0</chunk><chunk x="31" y="5" width="2" height="1">8,9</chunk>"#;
    let map = parse(map_with(
        "infinite='1'",
        &format!("<layer><data encoding='csv'>{chunks}</data></layer>"),
    ))
    .unwrap();
    assert_eq!(cells(&map), [([0, -16], 7), ([31, 5], 8), ([32, 5], 9)]);
    assert_eq!(
        map.layers()[0].tiles().unwrap().bounds(),
        Some(CellRect {
            x: 0,
            y: -16,
            width: 33,
            height: 22
        })
    );
}

#[test]
fn classes_and_lists_nest() {
    let properties = r##"<properties><property name="kit" type="class" propertytype="Kit"><properties>
        <property name="items" type="list"><item type="int" value="-3"/><item type="list"><item type="color" value="#80ff0000"/></item></property>
        <property name="on" type="bool" value="true"/>
    </properties></property></properties>"##;
    let map = parse(map_with("", properties)).unwrap();
    let kit = map.properties().iter().next().unwrap();
    assert_eq!(kit.custom_type.as_deref(), Some("Kit"));
    assert_eq!(
        kit.value.to_string(),
        "{items: [-3, [#80ff0000]], on: true}"
    );

    let own = Properties::from_iter([(
        "KIT",
        Value::Class(Properties::from_iter([("on", false.into())])),
    )]);
    assert_eq!(
        own.over(map.properties()).get("kit").unwrap().to_string(),
        "{items: [-3, [#80ff0000]], on: false}"
    );
}

#[test]
fn oddities_load_with_a_warning() {
    let children = r#"<properties><property name="g" type="float" value="1,5"/></properties>
<objectgroup id="1"><object id="4"/><object/></objectgroup>
<objectgroup id="1"><object id="4"/><object/></objectgroup>"#;
    let map = parse(map_with("", children)).unwrap();
    assert_eq!(
        (map.layers().len(), map.object_count(), map.next_object_id()),
        (2, 4, 7)
    );
    assert_ne!(map.layers()[0].key, map.layers()[1].key);
    assert_eq!(map.properties().get("g").unwrap().as_f64(), None);
    let warnings = Vec::from_iter(map.problems().iter().map(|problem| &*problem.message));
    assert_eq!(
        warnings,
        [
            "level.tmx:2:13: property \"g\" is not a valid float, so it is read as text",
            "level.tmx:4:1: duplicate layer id 1: an earlier layer has it too",
            "level.tmx:4:21: duplicate object id 4: an earlier object has it too",
        ]
    );
}

#[test]
fn a_tint_with_no_hash_is_ignored_as_in_tiled() {
    let tmx = map_with("", "<group name='g' tintcolor='123456'/>");
    let map = parse(&tmx).unwrap();
    assert_eq!((map.layers()[0].tint, map.problems().len()), (None, 1));
    let fixed = edited(
        &tmx,
        r##"[{"op":"set_layer","layer":"g","tint":"#123456"}]"##,
    );
    assert_eq!(fixed.layers()[0].tint, Some(Color::rgb(0x12, 0x34, 0x56)));
}

#[test]
fn a_fault_is_told_with_its_line_and_cause() {
    let object = |attributes: &str| {
        map_with(
            "",
            &format!("<objectgroup>\n<object {attributes}/></objectgroup>"),
        )
    };
    let data = |data: &str| map_with("", &format!("<layer>\n<data {data}</data></layer>"));
    for (tmx, line, cause) in [
        (
            object(r#"x="1,5""#),
            3,
            r#"x="1,5": expected a number, with a point and no comma"#,
        ),
        (object(r#"y="NaN""#), 3, "expected a finite number"),
        (object(r#"y="1e300""#), 3, "over the limit"),
        (object(r#"gid="4294967296""#), 3, "over the limit"),
        (object(r#"x="1" x="2""#), 3, "malformed XML"),
        (
            map_with(
                "",
                "<objectgroup><object><polygon points='0,0 1,inf'/></object></objectgroup>",
            ),
            2,
            "finite",
        ),
        (data("encoding='csv'>1,2,3,4,5"), 3, "fewer than 3x2 cells"),
        (
            data("encoding='csv'>1,2,3,4,5,6,7"),
            3,
            "more than 3x2 cells",
        ),
        (data("encoding='csv'>1,2,3,\n4,-5,6"), 4, "expected a gid"),
        (data("encoding='csv'>1,2,3\n4,5,6"), 3, "and then a comma"),
        (data("><tile/>"), 3, "fewer than"),
        (data("encoding='base64'>AAAA"), 3, "fewer than"),
        (data("encoding='base64'>?!"), 3, "damaged"),
        (
            data("encoding='base64' compression='zlib'>AAAAAAAA"),
            3,
            "damaged",
        ),
        (
            data("encoding='base64' compression='lzma'>AAAA"),
            3,
            "\"lzma\" is not",
        ),
        (
            map_with("", "<tileset source='a.tsx'/>"),
            2,
            "has no firstgid",
        ),
        (
            map_with("", "").replace("\"3\"", "\"-3\""),
            1,
            "cannot be negative",
        ),
        (
            map_with("", "").replace("\"16\"", "\"0\""),
            1,
            "under the limit of 1",
        ),
        (map_with("", "<<<<<<< HEAD"), 2, "merge conflict"),
        (
            map_with("", "<group>").replace("</map>\n", ""),
            3,
            "truncated",
        ),
        ("<svg/>".into(), 1, "not a TMX map: it starts with <svg>"),
        ("{\"width\": 3}".into(), 1, "JSON"),
        (String::new(), 1, "empty"),
    ] {
        let error = parse(&tmx).expect_err(&tmx);
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(
            (error.file(), error.place().unwrap().line),
            (Path::new(LEVEL), line),
            "{error}"
        );
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for length in 0..EVERYTHING.find("</map>").unwrap() + 5 {
        assert!(parse(&EVERYTHING[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_template_cannot_use_a_template() {
    let error = Template::parse(
        b"<template><object template='a.tx'/></template>",
        Path::new("a.tx"),
    );
    assert!(error.unwrap_err().cause().contains("cycle"));
}

#[test]
fn the_layers_of_a_large_map_keep_their_order_and_the_first_fault_is_told() {
    let layer = |gid: &str| {
        let cells = vec![gid; 256 * 256].join(",");
        format!(r#"<layer width="256" height="256"><data encoding="csv">{cells}</data></layer>"#)
    };
    let parse = |gids: [&str; 6]| {
        let [a, b, c, d, e, f] = gids.map(layer);
        let head = r#"<map orientation="orthogonal" width="256" height="256" tilewidth="8" tileheight="8">"#;
        let tmx = format!("{head}{a}\n<group>{b}\n<group>{c}</group>\n{d}</group>\n{e}\n{f}</map>");
        Map::parse(tmx.as_bytes(), "a.tmx".as_ref())
    };
    let map = parse(["1", "2", "3", "4", "5", "6"]).unwrap();
    let corners = map
        .all_layers()
        .filter_map(|layer| Some(layer.tiles()?.get(255, 255).0));
    assert_eq!(Vec::from_iter(corners), [1, 2, 3, 4, 5, 6]);
    let error = parse(["1", "2", "x", "4", "y", "6"]).unwrap_err();
    assert_eq!(error.place().map(|place| place.line), Some(3));
}
