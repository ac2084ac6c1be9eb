//! Jumpline's workspace, as cargo describes it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target: PathBuf,
    /// Its members.
    pub packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    /// None for a member of the workspace.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        metadata(&["--no-deps"])
    }
}

pub fn metadata<T: DeserializeOwned>(options: &[&str]) -> Result<T> {
    let json = cargo(&[&["metadata", "--format-version=1"], options].concat())?;
    Ok(serde_json::from_str(&json)?)
}

/// Runs cargo on the workspace, with its lock file as it is, and returns what it printed.
pub fn cargo(args: &[&str]) -> Result<String> {
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
        .arg("--locked")
        .args(args)
        .stderr(Stdio::inherit())
        .output()
        .context("cargo did not start")?;
    ensure!(output.status.success(), "`cargo {}` failed", args.join(" "));
    Ok(String::from_utf8(output.stdout)?)
}
