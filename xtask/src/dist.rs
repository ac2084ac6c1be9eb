//! The release archive, for designers who have no Rust.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::workspace::{Workspace, cargo};
use crate::{notices, web};

const PROGRAMS: [&str; 2] = ["jumpline", "jumpline-game"];

pub fn build(workspace: &Workspace) -> Result<PathBuf> {
    let web_runtime = web::build(workspace, None)?;
    // One at a time, so that the game does not get the features that only the editor asks for.
    for program in PROGRAMS {
        cargo(&["build", "--release", "--package", program])?;
    }

    let editor = workspace.packages.iter().find(|it| it.name == PROGRAMS[0]);
    let version = &editor.context("the editor is not a member")?.version;
    let name = format!("jumpline-{version}-{OS}-{ARCH}");
    let folder = workspace.target.join("dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}.zip"));
    let mut zip = ZipWriter::new(File::create(&path)?);
    for program in PROGRAMS.map(|program| format!("{program}{EXE_SUFFIX}")) {
        let built = workspace.target.join("release").join(&program);
        ensure_self_contained(&built)?;
        add(&mut zip, &built, &format!("{name}/{program}"), 0o755)?;
    }
    for (source, inside) in [
        (web_runtime, "web-runtime"),
        (workspace.root.join("README.md"), "README.md"),
        (workspace.root.join("CHANGELOG.md"), "CHANGELOG.md"),
        (workspace.root.join("docs"), "docs"),
        (workspace.root.join(notices::PATH), "LICENSES.txt"),
    ] {
        add(&mut zip, &source, &format!("{name}/{inside}"), 0o644)?;
    }
    zip.finish()?;
    Ok(path)
}

/// `.cargo/config.toml` links the C runtime into a Windows program, unless `RUSTFLAGS` overrides it.
fn ensure_self_contained(program: &Path) -> Result<()> {
    const LIBRARY: &str = "VCRUNTIME140.dll";
    let bytes = fs::read(program)?;
    let mut names = bytes.windows(LIBRARY.len());
    ensure!(
        !names.any(|name| name.eq_ignore_ascii_case(LIBRARY.as_bytes())),
        "{} needs {LIBRARY}, which players may lack; is RUSTFLAGS set?",
        program.display()
    );
    Ok(())
}

/// Adds a file, or a folder with all that is in it.
fn add(zip: &mut ZipWriter<File>, source: &Path, name: &str, mode: u32) -> Result<()> {
    if source.is_dir() {
        let mut entries = fs::read_dir(source)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        return entries.iter().try_for_each(|entry| {
            let name = format!("{name}/{}", entry.file_name().display());
            add(zip, &entry.path(), &name, mode)
        });
    }
    let mut file = File::open(source).with_context(|| source.display().to_string())?;
    zip.start_file(name, SimpleFileOptions::DEFAULT.unix_permissions(mode))?;
    io::copy(&mut file, zip)?;
    Ok(())
}
