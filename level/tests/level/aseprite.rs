//! Aseprite's files as pictures and as animations, and what is refused.

use std::sync::Arc;

use jumpline_level::aseprite::{Aseprite, is_our_png, to_png};
use jumpline_level::files::{Files, Memory};
use jumpline_level::level::Image;

use crate::common::png_from_fn;
use crate::made::{cel, figures, file, layer, linked_cel, tags};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const ALL: [u16; 4] = [0, 0, 2, 2];

fn load(bytes: &[u8]) -> Image {
    let files: Arc<dyn Files> = Arc::new(Memory::from_iter([("hero.aseprite", bytes)]));
    let image = Image::load(&files, "hero.aseprite".as_ref());
    image.pixels();
    image
}

#[test]
fn tags_have_their_frames_times_and_directions() {
    let named = [0, 1, 2, 3].map(|direction| ("Walk", 1, 3, direction));
    let bytes = figures(&[RED; 4], &named);
    let tags = Aseprite::parse(&bytes).unwrap().tags();
    let orders = [&[1, 2, 3][..], &[3, 2, 1], &[1, 2, 3, 2], &[3, 2, 1, 2]];
    let expected = orders.map(|order| Vec::from_iter(order.iter().map(|it| (*it, 50 + 10 * it))));
    assert_eq!(
        Vec::from_iter(tags.into_iter().map(|it| it.frames)),
        expected
    );
}

#[test]
fn a_picture_is_the_first_frame_as_aseprite_shows_it() {
    let plain = || layer(true, 0, 0, 0);
    for (above, opacity, expected) in [
        (vec![plain()], 255, BLUE),
        (vec![plain()], 0, RED),
        (vec![layer(false, 0, 0, 0)], 255, RED),
        (vec![layer(false, 1, 0, 0), layer(true, 0, 1, 0)], 255, RED),
        (vec![layer(false, 1, 0, 0), plain()], 255, BLUE),
        (vec![layer(true, 0, 0, 16)], 255, [255, 0, 255, 255]),
    ] {
        let cels = vec![
            cel(0, ALL, RED, 255),
            cel(above.len() as u16, ALL, BLUE, opacity),
        ];
        let first = [vec![plain()], above, cels].concat();
        let image = load(&file([2, 2], &[(100, first), (100, Vec::new())]));
        assert_eq!(
            (image.size(), image.pixels().unwrap()[(1, 1)].0),
            ([2, 2], expected)
        );
    }
}

#[test]
fn a_sheet_has_every_frame_and_its_png_is_known_until_it_is_changed() {
    let first = vec![layer(true, 0, 0, 0), cel(0, ALL, RED, 255)];
    let frames = [first, vec![cel(0, ALL, BLUE, 255)], vec![linked_cel(0, 0)]];
    let bytes = file([2, 2], &frames.map(|it| (100, it)));
    let mut png = to_png(&Aseprite::parse(&bytes).unwrap().sheet().unwrap()).unwrap();
    let sheet = image::load_from_memory(&png).unwrap().into_rgba8();
    assert_eq!([0, 2, 4].map(|x| sheet[(x, 0)].0), [RED, BLUE, RED]);
    assert!(is_our_png(&png));
    png[45] ^= 1;
    for other in [png, png_from_fn(6, 2, |_, _| RED), Vec::new()] {
        assert!(!is_our_png(&other));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_cause() {
    let one = |size, chunks| file(size, &[(100, chunks)]);
    let with = |chunk| one([2, 2], vec![layer(true, 0, 0, 0), chunk]);
    let in_layer = |layer| one([2, 2], vec![layer, cel(0, ALL, RED, 255)]);
    let mut boastful = cel(0, ALL, RED, 255);
    boastful[22..26].copy_from_slice(&[0, 16, 0, 16]);
    for (bytes, cause) in [
        (figures(&[RED; 2], &[])[..300].to_vec(), "cut short"),
        (figures(&[RED], &[])[..60].to_vec(), "cut short"),
        (one([65535; 2], Vec::new()), "65535x65535 is over the limit"),
        (one([0, 2], Vec::new()), "no width"),
        (file([2, 2], &[]), "0 frames"),
        (with(cel(1, ALL, RED, 255)), "a cel in frame 1"),
        (with(linked_cel(0, 0)), "a cel in frame 1"),
        (with(boastful), "a cel in frame 1"),
        (with(tags(&[("Run", 0, 5, 0)])), "\"Run\" reaches past"),
        (in_layer(layer(true, 0, 0, 12)), "blend mode Hue"),
        (in_layer(layer(true, 2, 0, 0)), "tilemap"),
    ] {
        let error = load(&bytes).error().expect(cause).to_string();
        assert!(
            error.starts_with("hero.aseprite") && error.contains(cause),
            "{error}"
        );
    }
    let many = file([4096; 2], &vec![(100, Vec::new()); 4096]);
    assert!(
        Aseprite::parse(&many)
            .unwrap()
            .sheet()
            .unwrap_err()
            .contains("over the limit")
    );
}

#[test]
fn no_damage_or_blend_mode_makes_it_panic() {
    let mut dice = fastrand::Rng::with_seed(20);
    let (mut drawn, mut refused) = (0, 0);
    for round in 0..6000 {
        let mut color = || [(); 4].map(|()| [0, 255, dice.u8(..)][dice.usize(..3)]);
        let layers = vec![layer(true, 0, 0, 0), layer(true, 0, 0, round % 20)];
        let cels = vec![cel(0, ALL, color(), 255), cel(1, ALL, color(), color()[0])];
        let first = [layers, cels, vec![tags(&[("Run", 0, 1, 2)])]].concat();
        let mut bytes = file([2, 2], &[(100, first), (100, vec![linked_cel(1, 0)])]);
        for _ in 0..round % 3 {
            let at = dice.usize(12..bytes.len());
            bytes[at] = [0, 1, 2, 255, dice.u8(..)][dice.usize(..5)];
        }
        match Aseprite::parse(&bytes).and_then(|it| Ok((it.tags(), it.sheet()?))) {
            Ok(_) => drawn += 1,
            Err(_) => refused += 1,
        }
    }
    assert!(drawn > 1000 && refused > 1000, "{drawn} {refused}");
}

#[test]
#[ignore = "needs JUMPLINE_IMPORT_CORPUS"]
fn files_that_aseprite_wrote_are_read() {
    let root = crate::common::import_corpus();
    let mut tags = 0;
    for name in ["combine", "default", "indexed", "layers", "tags"] {
        let bytes = std::fs::read(root.join(format!("aseprite/{name}.aseprite"))).unwrap();
        let file = Aseprite::parse(&bytes).expect(name);
        assert_eq!(load(&bytes).size(), file.size());
        let has_art = file.sheet().expect(name).pixels().any(|it| it[3] > 0);
        assert!(has_art || !matches!(name, "combine" | "indexed"), "{name}");
        tags += file.tags().len();
    }
    assert!(tags >= 3);
}
