//! What a download is on each platform. The runtimes here are stand-ins; `wine` has real ones.

use std::fs;
use std::io::Cursor;

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use image::{Rgba, RgbaImage};
use jumpline_game::pack::{Pack, RUNTIME_MARK};

use super::{DESKTOP, Desk, GAME, files_in};

const RED: [u8; 4] = [255, 0, 0, 255];

/// A console program for 64-bit Windows with one section, which holds the mark.
fn windows_runtime() -> Vec<u8> {
    let mut program = vec![0; 0x600];
    let fields: [(usize, &[u8]); 10] = [
        (0, b"MZ"),
        (0x3c, &[0x80]),
        (0x80, b"PE\0\0\x64\x86\x01"),
        (0x94, &[0xf0]),
        (0x98, &[0x0b, 0x02]),
        (0xb8, &[0, 0x10, 0, 0, 0, 0x02]),
        (0xdc, &[3]),
        (0x104, &[16]),
        (0x190, &[0, 2, 0, 0, 0, 0x10, 0, 0, 0, 2, 0, 0, 0, 4]),
        (0x400, RUNTIME_MARK.as_bytes()),
    ];
    for (offset, bytes) in fields {
        program[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    program
}

fn mac_runtime() -> Vec<u8> {
    [b"\xcf\xfa\xed\xfe", RUNTIME_MARK.as_bytes()].concat()
}

/// A game whose icon is a red bar, twice as wide as it is tall.
fn desk(title: &str, runtime: Vec<u8>) -> Desk {
    let desk = Desk::new();
    let game = GAME.replace("Walk", title);
    desk.write("game/game.toml", format!("{game}icon = 'icon.png'"));
    let icon = RgbaImage::from_pixel(8, 4, Rgba(RED));
    icon.save(desk.path("game/icon.png")).unwrap();
    desk.write("runtime", runtime);
    desk
}

fn assert_is_the_red_bar(rgba: &[u8], size: usize) {
    let middle_of_row = |y: usize| rgba.as_chunks::<4>().0[y * size + size / 2];
    assert_eq!([0, size / 2].map(middle_of_row), [[0; 4], RED]);
}

#[test]
fn a_windows_export_has_the_games_name_and_icon_and_opens_no_console() {
    let desk = desk("Été & Co", windows_runtime());
    desk.export(DESKTOP);
    let files = files_in(&desk.path("out"));
    assert!(files.contains_key("Été-Co-windows.zip"));

    let program = editpe::Image::parse(&files["Été-Co.exe"][..]).unwrap();
    assert_eq!(program.subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let resources = program.resource_directory().unwrap();
    let names = &resources.get_version_info().unwrap().unwrap().strings[0].strings;
    assert_eq!(names["FileDescription"], "Été & Co");
    // As a file, the picture has a header of 22 bytes, which ends with its length and its place.
    let picture = resources.get_main_icon().unwrap().unwrap();
    let header = [0x1_0000, 1, 0].map(u32::to_le_bytes);
    let extent = [picture.len() as u32, 22].map(u32::to_le_bytes);
    let file = [
        header.as_flattened(),
        &[0; 2],
        extent.as_flattened(),
        picture,
    ]
    .concat();
    let icon = ico::IconDir::read(Cursor::new(file)).unwrap().entries()[0].decode();
    assert_is_the_red_bar(icon.unwrap().rgba_data(), 256);
}

#[test]
fn a_windows_runtime_with_a_broken_header_is_refused() {
    let whole = windows_runtime();
    for runtime in [&whole[..2], &whole[..0x90], &whole[..0x1a0]] {
        let desk = desk("Walk", [runtime, RUNTIME_MARK.as_bytes()].concat());
        assert!(desk.refused(DESKTOP).contains("runtime: this program"));
    }
}

#[test]
fn a_mac_export_is_an_app_around_the_unchanged_runtime() {
    let desk = desk("Walk <&> Run", mac_runtime());
    desk.export(DESKTOP);
    desk.unzip("out/Walk-Run-mac.zip", "unzipped");
    let app = files_in(&desk.path("unzipped/Walk-Run.app/Contents"));
    assert!(app == files_in(&desk.path("out/Walk-Run.app/Contents")));

    let info = roxmltree::Document::parse(str::from_utf8(&app["Info.plist"]).unwrap()).unwrap();
    let value = |key| {
        let key = info.descendants().find(|it| it.text() == Some(key));
        key.unwrap().next_sibling_element().unwrap().text().unwrap()
    };
    assert_eq!(value("CFBundleName"), "Walk <&> Run");
    let program = format!("MacOS/{}", value("CFBundleExecutable"));
    assert_eq!(app[&program], mac_runtime());
    let icons = &app[&format!("Resources/{}", value("CFBundleIconFile"))];
    let icon = icns::IconFamily::read(&icons[..]).unwrap();
    let icon = icon.get_icon_with_type(icns::IconType::RGBA32_128x128);
    assert_is_the_red_bar(icon.unwrap().data(), 128);

    let program = desk.path(&format!("unzipped/Walk-Run.app/Contents/{program}"));
    assert!(Pack::attached_to(&program).unwrap().is_some());
    fs::remove_dir_all(desk.path("unzipped/Walk-Run.app/Contents/Resources")).unwrap();
    let error = Pack::attached_to(&program).unwrap_err();
    assert!(error.cause().contains("damaged"), "{error}");
}

#[test]
fn an_app_is_replaced_only_by_its_own_game_with_or_without_its_zip() {
    let desk = desk("Walk", mac_runtime());
    for ending in ["One", "Two", "Three"] {
        desk.write("game/game.toml", format!("{GAME}ending = '{ending}'"));
        desk.export(DESKTOP);
        if ending != "One" {
            fs::remove_file(desk.path("out/Walk-mac.zip")).unwrap();
        }
    }
    desk.write("game/game.toml", GAME.replace("'walk'", "'other'"));
    assert!(desk.refused(DESKTOP).contains("another game"));
}

#[test]
fn a_linux_export_states_the_glibc_that_its_runtime_needs() {
    let versions = "\0GLIBC_2.2.5\0GLIBC_2.28\0GLIBC_2.9\0GLIBC_PRIVATE\0";
    let desk = desk("Walk", format!("\x7fELF{versions}{RUNTIME_MARK}").into());
    let printed = String::from_utf8(desk.try_export(DESKTOP).stdout).unwrap();
    assert!(printed.contains("glibc 2.28 or later"), "{printed}");
}
