//! A file is always the old one or the new one, whole.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use jumpline_level::save;
use tempfile::TempDir;

/// Set in a copy of this test program that is to save the file that it names.
const CHILD_SAVES: &str = "JUMPLINE_TEST_SAVES";

fn old_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("level.tmx");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[track_caller]
fn assert_untouched(path: &Path) {
    assert_eq!(fs::read(path).unwrap(), b"old");
    assert_eq!(
        fs::read_dir(path.parent().unwrap()).unwrap().count(),
        1,
        "a temporary file was left"
    );
}

#[test]
fn a_read_only_file_is_refused() {
    let (_folder, path) = old_file();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(
        save::write(&path, b"new").unwrap_err().cause(),
        "cannot save: the file is read-only"
    );
    assert_untouched(&path);
}

#[test]
fn files_that_belong_together_are_all_saved_or_none() {
    let (folder, path) = old_file();
    let error = save::Batch::default()
        .file(&path, "new", save::Replace::Anything)
        .file(
            &folder.path().join("no/game.toml"),
            "new",
            save::Replace::Nothing,
        )
        .commit()
        .unwrap_err();
    assert_eq!(
        jumpline_level::Error::from(error).cause(),
        "cannot save: its folder does not exist"
    );
    assert_untouched(&path);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = old_file();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let [link, fresh, circle] =
        ["link.tmx", "fresh.tmx", "circle.tmx"].map(|name| folder.path().join(name));
    save::write(&fresh, b"new").unwrap();
    assert_eq!(mode(&fresh), mode(&path));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("level.tmx", &link).unwrap();
    save::write(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (fs::read(&path).unwrap(), mode(&path)),
        (b"new".into(), 0o640)
    );

    symlink("circle.tmx", &circle).unwrap();
    assert!(
        save::write(&circle, b"new")
            .unwrap_err()
            .cause()
            .contains("loop")
    );
}

#[test]
fn a_kill_during_any_of_200_saves_leaves_a_whole_file() {
    let versions = [vec![b'a'; 300_000], vec![b'b'; 200_000]];
    if let Some(path) = std::env::var_os(CHILD_SAVES) {
        eprintln!("saving");
        // Bounded, so that it ends even if its parent does not kill it.
        return versions
            .iter()
            .cycle()
            .take(10_000)
            .for_each(|bytes| save::write(path.as_ref(), bytes).unwrap());
    }
    let (_folder, path) = old_file();
    fs::write(&path, &versions[0]).unwrap();
    let (mut random, mut seen) = (fastrand::Rng::with_seed(11), [0; 2]);
    for _ in 0..200 {
        let mut copy = Command::new(std::env::current_exe().unwrap());
        copy.args(["a_kill_during_any", "--nocapture"])
            .env(CHILD_SAVES, &path);
        let mut child = copy
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(child.stderr.as_mut().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        std::thread::sleep(Duration::from_micros(random.u64(..20_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let found = fs::read(&path).unwrap();
        seen[versions
            .iter()
            .position(|version| *version == found)
            .expect("the file is whole")] += 1;
    }
    assert!(seen[0] > 0 && seen[1] > 0, "no save got through: {seen:?}");
}

/// A limit on the size of files fails a write halfway just as a full disk does, and needs no root.
#[cfg(unix)]
#[test]
fn running_out_of_room_keeps_the_old_file() {
    if let Some(path) = std::env::var_os(CHILD_SAVES) {
        let error = save::write(path.as_ref(), &vec![0; 1 << 20]).unwrap_err();
        return assert!(
            error.cause().starts_with("cannot save: there is no room"),
            "{error}"
        );
    }
    let (_folder, path) = old_file();
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 16; exec "$0" running_out_of_room"#,
    ]);
    let output = shell
        .arg(std::env::current_exe().unwrap())
        .env(CHILD_SAVES, &path)
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stdout).contains(" 1 passed"),
        "{output:?}"
    );
    assert_untouched(&path);
}
