//! A file is always the old one or the new one, whole.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use jumpline_level::save::{self, Batch, Replace, SaveError};
use jumpline_level::{Digest, Error};
use tempfile::TempDir;

/// Set in a copy of this test program that is to save the file that it names.
const CHILD_SAVES: &str = "JUMPLINE_TEST_SAVES";

fn old_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("level.tmx");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Ok(save::file(path, bytes, Replace::Anything)?)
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
        write(&path, b"new").unwrap_err().cause(),
        "cannot save: the file is read-only"
    );
    assert_untouched(&path);
}

#[test]
fn files_that_belong_together_are_all_saved_or_none() {
    let (folder, path) = old_file();
    let error = Batch::default()
        .file(&path, "new", Replace::Anything)
        .file(&folder.path().join("no/game.toml"), "new", Replace::Nothing)
        .commit()
        .unwrap_err();
    assert_eq!(
        Error::from(error).cause(),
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
    write(&fresh, b"new").unwrap();
    assert_eq!(mode(&fresh), mode(&path));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("level.tmx", &link).unwrap();
    write(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (fs::read(&path).unwrap(), mode(&path)),
        (b"new".into(), 0o640)
    );

    symlink("circle.tmx", &circle).unwrap();
    assert!(write(&circle, b"new").unwrap_err().cause().contains("loop"));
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
            .for_each(|bytes| write(path.as_ref(), bytes).unwrap());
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
        let error = write(path.as_ref(), &vec![0; 1 << 20]).unwrap_err();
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

#[test]
fn a_write_replaces_only_what_it_says_that_it_may() {
    let is = |wanted: &'static str| {
        Replace::only_if(move |old| (old == wanted.as_bytes()).then_some(()).ok_or("no".into()))
    };
    for (case, (replace, is_allowed)) in [
        (Replace::Nothing, false),
        (Replace::Seen(Digest::of("older")), false),
        (Replace::Seen(Digest::of("old")), true),
        (is("other"), false),
        (is("old"), true),
        (Replace::Anything, true),
    ]
    .into_iter()
    .enumerate()
    {
        let (_folder, path) = old_file();
        match save::file(&path, "new", replace) {
            Ok(()) if is_allowed => assert_eq!(fs::read(&path).unwrap(), b"new"),
            Err(SaveError::InTheWay(error)) if !is_allowed && error.file() == path => {
                assert_untouched(&path)
            }
            other => panic!("case {case}: {other:?}"),
        }
    }
}

/// Bytes that do something else when they are about to be written.
struct Meanwhile<F>(F);

impl<F: Fn()> AsRef<[u8]> for Meanwhile<F> {
    fn as_ref(&self) -> &[u8] {
        self.0();
        b"new"
    }
}

#[test]
fn a_change_made_while_the_temporary_file_exists_is_kept() {
    let (folder, path) = old_file();
    let intruder = Meanwhile(|| {
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        fs::write(&path, "theirs").unwrap();
    });
    let written = Batch::default()
        .file(&path, "ours", Replace::Seen(Digest::of("old")))
        .file(&folder.path().join("second"), intruder, Replace::Nothing)
        .commit();
    assert!(matches!(written, Err(SaveError::InTheWay(_))));
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_rename_that_fails_undoes_those_before_it() {
    let ((folder, replaced), (_elsewhere, removed)) = (old_file(), old_file());
    let (_last_folder, last) = old_file();
    let becomes_a_folder = Replace::only_if(|_| {
        fs::remove_file(&last).unwrap();
        fs::create_dir(&last).unwrap();
        Ok(())
    });
    let written = Batch::making_folders()
        .file(&replaced, "new", Replace::Anything)
        .file(&folder.path().join("a/b/made"), "new", Replace::Nothing)
        .removal(&removed, Replace::Anything)
        .file(&last, "new", becomes_a_folder)
        .commit();
    assert!(matches!(written, Err(SaveError::Failed(error)) if error.file() == last));
    assert_untouched(&replaced);
    assert_untouched(&removed);
}

#[test]
fn one_file_under_two_names_is_refused() {
    let (folder, path) = old_file();
    let written = Batch::making_folders()
        .file(&path, "one", Replace::Anything)
        .file(
            &folder.path().join("a/../level.tmx"),
            "two",
            Replace::Anything,
        )
        .commit();
    assert!(written.unwrap_err().to_string().contains("the same file"));
    assert_untouched(&path);
}

#[test]
fn writers_take_turns_and_none_loses_its_change() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/tally");
    let add = || save::update(&path, |old| Ok([old.unwrap_or_default(), b"x"].concat())).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| (0..10).for_each(|_| add()));
        }
    });
    assert_eq!(fs::read(&path).unwrap().len(), 60);
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
}
