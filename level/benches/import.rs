//! What it costs to import an LDtk project, and one with ten times its levels.
//!
//! `cargo bench --bench import -- PROJECT.ldtk`, for a project that keeps its levels in its own file.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;
use std::{env, fs};

use jumpline_level::files::Disk;
use jumpline_level::import::Import;
use serde_json::Value;

/// Tells a process of its own which project to import, so that its peak of memory is the import's.
const PROJECT: &str = "JUMPLINE_BENCH_PROJECT";

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(path) = env::var_os(PROJECT) {
        return measure(path.into());
    }
    let Some(source) = env::args().find(|it| it.ends_with(".ldtk")) else {
        println!("Name an LDtk project to measure its import.");
        return Ok(());
    };
    let source = fs::canonicalize(source)?;
    let (project, folder) = (fs::read(&source)?, tempfile::tempdir()?);
    for copies in [1, 10] {
        let path = folder.path().join("project.ldtk");
        let larger = multiplied(serde_json::from_slice(&project)?, &source, copies);
        fs::write(
            &path,
            serde_json::to_vec(&larger.ok_or("it has no levels")?)?,
        )?;
        Command::new(env::current_exe()?)
            .env(PROJECT, path)
            .status()?;
    }
    Ok(())
}

/// The project with its levels so many times over, each set to the right of the last.
fn multiplied(mut project: Value, source: &Path, copies: i64) -> Option<Value> {
    for tileset in project["defs"]["tilesets"].as_array_mut()? {
        if let Some(image) = tileset["relPath"].as_str() {
            tileset["relPath"] = source.with_file_name(image).to_str()?.into();
        }
    }
    let levels = project["levels"].as_array_mut()?;
    let text = serde_json::to_string(levels).ok()?;
    for copy in 1..copies {
        let renamed = ["\"iid\":\"", "Iid\":\""]
            .iter()
            .fold(text.clone(), |text, key| {
                text.replace(key, &format!("{key}{copy}"))
            });
        for mut level in serde_json::from_str::<Vec<Value>>(&renamed).ok()? {
            level["identifier"] = format!("{}_{copy}", level["identifier"].as_str()?).into();
            level["worldX"] = (level["worldX"].as_i64()? + copy * 16_384).into();
            levels.push(level);
        }
    }
    Some(project)
}

fn measure(path: PathBuf) -> Result<(), Box<dyn Error>> {
    let (megabytes, start) = (path.metadata()?.len() as f64 / 1e6, Instant::now());
    let import = Import::read(Arc::new(Disk), &[path], "game".as_ref(), &[])?;
    let (time, status) = (start.elapsed(), fs::read_to_string("/proc/self/status"));
    let status = status.unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let peak = peak.map_or("unknown", str::trim);
    println!(
        "{megabytes:.1} MB, {} rooms: {time:.0?}, peak {peak}",
        import.maps
    );
    Ok(())
}
