//! The licences of everything that a runtime is built from, on any platform, as one text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::workspace::{Package, Workspace, cargo, metadata};

pub const PATH: &str = "editor/src/features/export/notices.txt";

const TARGETS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
];

const INTRODUCTION: &str = "\
Depending on the platform, it also contains Rust's standard library (MIT OR Apache-2.0) and the
packages below, with the fonts that they carry. All are used unchanged, and the source of each is
at https://crates.io/crates/NAME/VERSION. The numbers in brackets are those of the licence texts
that follow the list.";

pub fn write(workspace: &Workspace) -> Result<PathBuf> {
    let mut packages = metadata::<Workspace>(&[])?.packages;
    packages.retain(|package| package.source.is_some());
    packages.sort_by_key(label);
    let linked = linked()?;
    let (shipped, others): (Vec<_>, Vec<_>) =
        (packages.iter()).partition(|package| linked.contains(&label(package)));

    let own = fs::read_to_string(workspace.root.join("LICENSE"))?;
    let mut out = format!("This program is made with Jumpline.\n\n{own}\n{INTRODUCTION}\n\n");
    let mut texts = Texts::default();
    for package in shipped {
        let numbers = texts.of(package)?;
        writeln!(out, "{} {numbers:?}", line(package))?;
        if numbers.is_empty() {
            let authors = match package.authors.as_slice() {
                [] => "its authors".to_owned(),
                authors => authors.join(", "),
            };
            writeln!(
                out,
                "  Copyright {authors}; under the standard text of its licence."
            )?;
        }
    }
    for (number, text) in (1..).zip(&texts.in_order) {
        writeln!(out, "\n{:=^78}\n\n{text}", format!(" [{number}] "))?;
    }
    writeln!(
        out,
        "\n{:=^78}\n",
        " Named in the build, but in no program "
    )?;
    for package in others {
        writeln!(out, "{}", line(package))?;
    }
    let path = workspace.root.join(PATH);
    fs::write(&path, out)?;
    Ok(path)
}

fn label(package: &Package) -> String {
    format!("{} {}", package.name, package.version)
}

fn line(package: &Package) -> String {
    let license = package.license.as_deref().unwrap_or("see its text");
    format!("* {} ({license})", label(package))
}

/// The labels of the packages whose code ends up in the editor or the game.
fn linked() -> Result<BTreeSet<String>> {
    let mut args = vec![
        "tree",
        "--workspace",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
    ];
    args.extend(TARGETS.iter().flat_map(|target| ["--target", target]));
    let label = |line: &str| {
        let (name, rest) = line.split_once(" v")?;
        Some(format!("{name} {}", rest.split(' ').next()?))
    };
    Ok(cargo(&args)?.lines().filter_map(label).collect())
}

/// Licence texts, each kept once however many packages share it.
#[derive(Default)]
struct Texts {
    in_order: Vec<String>,
    /// By their words, since copies differ in spacing.
    numbers: BTreeMap<String, usize>,
}

impl Texts {
    fn of(&mut self, package: &Package) -> Result<Vec<usize>> {
        let folder = package.manifest_path.parent().context("no folder")?;
        let mut files = Vec::new();
        find_licences(folder, false, &mut files)?;
        files.sort();
        // Given the choice, take MIT, and leave out the long text that then does not apply.
        let named = |file: &PathBuf, word| upper_name(file).contains(word);
        let offer = package.license.as_deref().unwrap_or_default();
        if !offer.contains("AND") && files.iter().any(|file| named(file, "MIT")) {
            files.retain(|file| !named(file, "APACHE"));
        }
        let read = |file| Ok(self.number(&String::from_utf8_lossy(&fs::read(file)?)));
        files.iter().map(read).collect()
    }

    fn number(&mut self, text: &str) -> usize {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        *self.numbers.entry(words).or_insert_with(|| {
            let lines = Vec::from_iter(text.trim().lines().map(str::trim_end));
            self.in_order.push(lines.join("\n"));
            self.in_order.len()
        })
    }
}

fn upper_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_uppercase()
}

/// In a folder of fonts or of licences, every text file counts.
fn find_licences(folder: &Path, any_text: bool, found: &mut Vec<PathBuf>) -> Result<()> {
    const WORDS: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = upper_name(&path);
        let is_licence = WORDS.iter().any(|word| name.contains(word));
        if path.is_dir() && (is_licence || name == "FONTS") {
            find_licences(&path, true, found)?;
        } else if name == "SDL_GAMECONTROLLERDB" {
            find_licences(&path, false, found)?;
        } else if path.is_file() && (is_licence || (any_text && name.ends_with(".TXT"))) {
            found.push(path);
        }
    }
    Ok(())
}
