//! Imports run one way, in every crate of the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// The only modules of the editor that are built on its features.
const ABOVE_FEATURES: [&str; 3] = ["app", "cli", "features"];

/// A path from the crate's root.
type Item<'a> = Vec<&'a str>;

/// Words and signs, without comments and literals. `::` is one sign.
fn tokens(mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        let through = |end: &str, from: usize| {
            source[from..]
                .find(end)
                .map_or(source.len(), |at| from + at + end.len())
        };
        let word = source.find(|it: char| !it.is_alphanumeric() && it != '_');
        let mut escaped = false;
        let (length, is_code) = match source.as_bytes() {
            [b'/', b'/', ..] => (through("\n", 2), false),
            [b'r', b'#', b'"', ..] => (through("\"#", 3), false),
            [b'r', b'#', b'#', b'"', ..] => (through("\"##", 4), false),
            [b'r', b'"', ..] => (through("\"", 2), false),
            [b'\'', b'\\', ..] => (through("'", 3), false),
            [b'\'', _, b'\'', ..] => (3, false),
            [b'"', rest @ ..] => {
                let end = rest.iter().position(|&byte| {
                    let ends = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    ends
                });
                (end.unwrap() + 2, false)
            }
            [b':', b':', ..] => (2, true),
            [b'b', b'r', b'#' | b'"', ..] => (1, false),
            _ => (
                word.unwrap_or(source.len()).max(first.len_utf8()),
                !first.is_whitespace(),
            ),
        };
        tokens.extend(is_code.then(|| &source[..length]));
        source = &source[length..];
    }
    tokens
}

/// Every path in the `a::{b, c::d}` that `tokens` begin with, starting from the module `at`.
fn expand<'a>(tokens: &mut &[&'a str], mut at: Item<'a>, found: &mut Vec<Item<'a>>) {
    while let Some(&token) = tokens.split_off_first() {
        match token {
            "{" => {
                while tokens[0] != "}" {
                    expand(tokens, at.clone(), found);
                    let end = tokens
                        .iter()
                        .position(|it| [",", "}"].contains(it))
                        .unwrap();
                    *tokens = &tokens[end + usize::from(tokens[end] == ",")..];
                }
                return *tokens = &tokens[1..];
            }
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            name => at.push(name),
        }
        match tokens.strip_prefix(&["::"]) {
            Some(rest) => *tokens = rest,
            None => return found.push(at),
        }
    }
}

/// What the file of `module` names by `crate::` and `super::`, or in the root by `use`.
fn imports<'a>(module: &[&'a str], tokens: &[&'a str]) -> Vec<Item<'a>> {
    let (mut found, mut blocks) = (Vec::new(), Vec::new());
    for end in 1..tokens.len() {
        let starts = match tokens[..=end] {
            [.., "mod", name, "{"] => {
                blocks.push(Some(name));
                false
            }
            [.., "{"] => {
                blocks.push(None);
                false
            }
            [.., "}"] => {
                blocks.pop();
                false
            }
            [.., "use", _] if module.is_empty() => true,
            [.., before, "crate" | "super"] => before != "::" && tokens[end + 1] == "::",
            _ => false,
        };
        if starts {
            let here = module.iter().chain(blocks.iter().flatten()).copied();
            expand(&mut &tokens[end..], here.collect(), &mut found);
        }
    }
    found
}

/// All that can be reached from `start` by one arrow or more.
fn reach<'a>(arrows: &BTreeSet<(&'a str, &'a str)>, start: &'a str) -> BTreeSet<&'a str> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(next) = pending.pop() {
        pending.extend(
            arrows
                .iter()
                .filter(|(from, to)| *from == next && seen.insert(*to))
                .map(|(_, to)| *to),
        );
    }
    seen
}

/// What is wrong with a crate that has these files, by their paths in `src`.
fn faults(files: &[(String, String)]) -> BTreeSet<String> {
    let mut modules = BTreeMap::new();
    for (path, source) in files {
        let names = path.trim_end_matches(".rs").split(['/', '\\']);
        let module: Item = names
            .filter(|name| !["mod", "lib"].contains(name))
            .collect();
        modules.insert(module, tokens(source));
    }
    let exports = imports(&[], &modules.remove(&Vec::new()).unwrap_or_default());
    // An id is a constant of a core type, so using one needs no import of its feature.
    let mut ids = BTreeMap::new();
    for (module, tokens) in modules.iter().filter(|(it, _)| it.ends_with(&["ids"])) {
        let mut kind = "";
        for pair in tokens.windows(2) {
            match *pair {
                [name, "{"] => kind = name,
                [name, "="] => _ = ids.insert([kind, "::", name], module.clone()),
                _ => {}
            }
        }
    }
    let (mut arrows, mut faults) = (BTreeSet::new(), BTreeSet::new());
    for (from, tokens) in &modules {
        let of_ids = tokens.windows(3).filter_map(|path| ids.get(path).cloned());
        for to in imports(from, tokens).into_iter().chain(of_ids) {
            let is_module = |name| modules.keys().any(|module| module.first() == name);
            let export = exports
                .iter()
                .find(|it| it.last() == to.first() && !is_module(to.first()));
            let to = export.unwrap_or(&to);
            match (&from[..], &to[..]) {
                (["features", own, ..], ["features", other @ ..]) if other.first() != Some(own) => {
                    faults.insert(format!("feature {own} imports {}", to.join("::")));
                }
                ([core, ..], ["features", ..]) if !ABOVE_FEATURES.contains(core) => {
                    faults.insert(format!("core {core} imports {}", to.join("::")));
                }
                ([from, ..], [to, ..]) if from != to => _ = arrows.insert((*from, *to)),
                _ => {}
            }
        }
    }
    let cycles = arrows
        .iter()
        .filter(|(from, to)| reach(&arrows, to).contains(from));
    faults.extend(cycles.map(|(from, to)| format!("cycle through {from} -> {to}")));
    faults
}

fn toml(name: &str) -> toml_edit::DocumentMut {
    fs::read_to_string(Path::new(ROOT).join(name))
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn imports_run_one_way_in_every_crate() {
    let manifest = toml("Cargo.toml");
    for member in manifest["workspace"]["members"].as_array().unwrap() {
        let src = Path::new(ROOT).join(member.as_str().unwrap()).join("src");
        let paths = WalkDir::new(&src)
            .into_iter()
            .map(|it| it.unwrap().into_path());
        let sources = paths.filter(|path| path.extension().is_some_and(|it| it == "rs"));
        let files = Vec::from_iter(sources.map(|path| {
            let name = path.strip_prefix(&src).unwrap().display().to_string();
            (name, fs::read_to_string(path).unwrap())
        }));
        assert_eq!(faults(&files), BTreeSet::new(), "in {member}");
    }
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let files = [
        ("lib.rs", "pub use b::{Thing};"),
        (
            "a.rs",
            "use crate::{c::{self as d}, Thing}; // crate::features",
        ),
        ("b/mod.rs", "mod inner { use super::super::a::A; }"),
        (
            "c.rs",
            r#"fn f() { ("crate::a", '"', crate::features::x::f()); }"#,
        ),
        ("features/x/ids.rs", "declare_ids! { ToolId { PEN = () } }"),
        ("features/x/mod.rs", "use super::y::Y;"),
        ("features/y/mod.rs", "const TOOL: ToolId = ToolId::PEN;"),
    ];
    let found = faults(&files.map(|(path, source)| (path.into(), source.into())));
    let expected = [
        "core c imports features::x::f",
        "cycle through a -> b",
        "cycle through b -> a",
        "feature x imports features::y::Y",
        "feature y imports features::x::ids",
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn the_simulation_needs_no_window_sound_or_drawing() {
    let (lock, mut arrows) = (toml("Cargo.lock"), BTreeSet::new());
    for package in lock["package"].as_array_of_tables().unwrap() {
        let needs = package.get("dependencies").and_then(|it| it.as_array());
        let needs = needs
            .into_iter()
            .flatten()
            .filter_map(|it| it.as_str()?.split(' ').next());
        arrows.extend(needs.map(|need| (package["name"].as_str().unwrap(), need)));
    }
    let barred = "cpal eframe egui epaint gilrs glow kira rodio tiny-skia wgpu winit";
    let barred_in = |name| {
        Vec::from_iter(
            barred
                .split(' ')
                .filter(|it| reach(&arrows, name).contains(it)),
        )
    };
    assert_eq!(barred_in("jumpline-sim"), [""; 0]);
    assert!(barred_in("jumpline-game").contains(&"winit"));
}
