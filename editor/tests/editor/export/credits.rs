//! The artists' credits ship, however they were saved.

use std::fs;

use jumpline_level::text::Encoding;

use super::{DESKTOP, Desk, WEB, files_in};

fn notices(desk: &Desk) -> String {
    fs::read_to_string(desk.path("out/LICENSES.txt")).unwrap()
}

#[test]
fn credits_of_any_usual_name_and_unicode_encoding_head_the_notices() {
    use Encoding::*;
    let names = [
        "game/credits.md",
        "game/LICENSE.md",
        "game/Licence",
        "game/COPYING.LESSER",
        "game/AUTHORS",
        "game/LICENSE-MIT",
        "game/Music Credits.TXT",
        "game/licenses/Some Font.txt",
        "shared/License.txt",
    ];
    let desk = Desk::new();
    let encodings = [Utf8, Utf8Bom, Utf16Le, Utf16Be].into_iter().cycle();
    for (name, encoding) in names.iter().zip(encodings) {
        desk.write(name, encoding.encode(&format!("Zoë 跳 in {name}.")));
    }
    for other in ["credits.tmx", "CREDITS.txt~", "notes.txt", "LICENSE.bak"] {
        desk.write(&format!("game/{other}"), "not for players");
    }
    assert_eq!(desk.export(DESKTOP), "");
    let notices = notices(&desk);
    for name in names {
        assert!(notices.contains(&format!("Zoë 跳 in {name}.")), "{name}");
    }
    assert!(!notices.contains("not for players"));
}

#[test]
fn credits_in_an_old_code_page_head_the_notices_and_ship_byte_for_byte() {
    let (western, cyrillic) = (b"Art by Ren\xe9e", b"\xc8\xe2\xe0\xed");
    for (args, zip) in [(DESKTOP, "Walk-linux.zip"), (WEB, "Walk-web.zip")] {
        let desk = Desk::new();
        desk.write("game/CREDITS.txt", "an earlier version \u{0}");
        desk.export(args);
        desk.write("game/CREDITS.txt", western);
        desk.write("game/licenses.txt", cyrillic);
        desk.export(&format!("{args} --strict"));
        desk.unzip(&format!("out/{zip}"), "unzipped");
        let files = files_in(&desk.path("unzipped"));
        assert_eq!(files["CREDITS.txt"], western);
        assert_eq!(files["2-licenses.txt"], cyrillic);
        assert_eq!(notices(&desk).lines().nth(2), Some("Art by Renée"));
        assert!(notices(&desk).contains("See also CREDITS.txt"));
    }
}

#[test]
fn a_name_that_may_be_private_stays_behind_but_not_in_silence() {
    let desk = Desk::new();
    desk.write("game/license-key.txt", "ABC-123");
    assert!(desk.export(DESKTOP).contains("license-key.txt"));
    assert!(!notices(&desk).contains("ABC-123"));
}

#[test]
#[cfg(unix)]
fn credits_that_cannot_be_read_block_the_export() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("gone", desk.path("game/CREDITS.txt")).unwrap();
    assert!(desk.refused(DESKTOP).contains("CREDITS.txt"));
}
