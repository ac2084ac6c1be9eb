//! An editor with no display, in a temporary folder of its own.

mod input;

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Modifiers, OutputCommand, Pos2, ViewportCommand, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder};
use jumpline::{Editor, Host};
use jumpline::{Tab, Workspace};
use jumpline_level::level::Level;
use tempfile::TempDir;

use super::Memory;

const FIRST_SIZE: [f32; 2] = [1440.0, 900.0];

/// A 40x20 map of 32 px tiles whose one layer holds these `<object>` elements, with ids below 100.
pub fn map_with(objects: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="40" height="20" tilewidth="32" tileheight="32" infinite="0" nextlayerid="2" nextobjectid="100">
 <objectgroup id="1" name="Objects">
{objects}
 </objectgroup>
</map>
"#
    )
}

/// An editor of its first size, with frames of 1/60 s. Points are on the map, in pixels.
pub struct Session {
    pub harness: Harness<'static, Editor>,
    /// Stands in for the system's.
    pub clipboard: String,
    pointer: Pos2,
    modifiers: Modifiers,
    dir: TempDir,
}

impl Session {
    /// An empty map, saved as `level.tmx`.
    pub fn new() -> Self {
        Self::with_map(&map_with(""))
    }

    pub fn with_map(tmx: &str) -> Self {
        Self::with_files(&[("level.tmx", tmx.as_bytes())], "level.tmx")
    }

    /// Writes these files, and opens one of them or their folder.
    pub fn with_files(files: &[(&str, &[u8])], open: &str) -> Self {
        Self::opened(files, open, FIRST_SIZE)
    }

    /// Laid out as a real [`Window`](super::Window) is, so that it says where things are in one.
    pub fn like_a_window(tmx: &str) -> Self {
        Self::opened(
            &[("level.tmx", tmx.as_bytes())],
            "level.tmx",
            [1280.0, 720.0],
        )
    }

    fn opened(files: &[(&str, &[u8])], open: &str, size: [f32; 2]) -> Self {
        let dir = TempDir::new().unwrap();
        for (name, bytes) in files {
            super::write(&dir, name, bytes);
        }
        Self::started(dir, Some(open), size).with_its_level()
    }

    /// Starts an editor on a file of `dir`, and waits until it is open.
    pub fn editing(dir: TempDir, open: &str) -> Self {
        Self::in_dir(dir, Some(open)).with_its_level()
    }

    fn with_its_level(mut self) -> Self {
        self.wait_until(|session| {
            let refusal = session.editor().notices().next();
            assert!(
                session.workspace().tab().is_some() || refusal.is_none(),
                "{refusal:?}"
            );
            session.workspace().tab().is_some()
        });
        self.frames(2);
        self
    }

    /// [`Self::with_files`], for files that are all text.
    pub fn with_texts(files: &[(&str, &str)], open: &str) -> Self {
        let files = files.iter().map(|(name, text)| (*name, text.as_bytes()));
        Self::with_files(&Vec::from_iter(files), open)
    }

    /// No level open.
    pub fn empty() -> Self {
        Self::in_dir(TempDir::new().unwrap(), None)
    }

    /// Starts an editor in `dir`, with its own data in `.data` there. Does not wait for `open`.
    pub fn in_dir(dir: TempDir, open: Option<&str>) -> Self {
        Self::started(dir, open, FIRST_SIZE)
    }

    fn started(dir: TempDir, open: Option<&str>, size: [f32; 2]) -> Self {
        Self::built(dir, open, None, Harness::builder().with_size(size))
    }

    /// As [`Self::in_dir`], with all that a designer would be shown after the runs in `memory`.
    pub fn on_a_desktop(dir: TempDir, open: Option<&str>, memory: &Memory) -> Self {
        Self::built(
            dir,
            open,
            Some(memory),
            Harness::builder().with_size(FIRST_SIZE),
        )
    }

    /// With `memory` of earlier runs, the editor starts as it does on a desktop.
    pub fn built(
        dir: TempDir,
        open: Option<&str>,
        memory: Option<&dyn eframe::Storage>,
        builder: HarnessBuilder<Editor>,
    ) -> Self {
        let host = Host {
            data_dir: Some(dir.path().join(".data")),
            start_dir: dir.path().to_owned(),
            desktop: memory.is_some(),
        };
        let path = open.map(|name| dir.path().join(name));
        // Most tests' maps have guesses, whose list would cover the Tilesets panel.
        let undisturbed = Memory([("preferences".into(), "(opens_guesses: false)".into())].into());
        let harness = builder.with_step_dt(1.0 / 60.0).build_eframe(|creation| {
            let mut editor = Editor::new(&creation.egui_ctx, host, path.as_deref());
            editor.restore(memory.unwrap_or(&undisturbed));
            editor
        });
        Self {
            harness,
            clipboard: String::new(),
            pointer: Pos2::ZERO,
            modifiers: Modifiers::NONE,
            dir,
        }
    }

    /// Ends the editor with no farewell, as a crash would, and keeps its folder.
    pub fn into_dir(self) -> TempDir {
        self.dir
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn workspace(&self) -> &Workspace {
        self.editor().workspace()
    }

    pub fn tab(&self) -> &Tab {
        self.workspace().tab().expect("a level is open")
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        self.harness
            .state_mut()
            .workspace_mut()
            .tab_mut()
            .expect("a level is open")
    }

    pub fn level(&self) -> &Level {
        self.tab().level()
    }

    /// The map as it would be saved now.
    pub fn bytes(&self) -> Vec<u8> {
        self.level().map().to_bytes()
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    pub fn has_notice(&self, words: &str) -> bool {
        self.editor().notices().any(|it| it.contains(words))
    }

    pub fn has_problem(&self, words: &str) -> bool {
        self.editor().problems().any(|it| it.contains(words))
    }

    /// The labels of the steps that are done, oldest first.
    pub fn steps(&self) -> Vec<&str> {
        let history = self.tab().history();
        history.labels().take(history.position()).collect()
    }

    /// A save, a reload or a large preview that begins in one of these frames also ends.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame();
            while self.workspace().is_preview_deferred()
                || self.editor().files().is_busy() && !self.workspace().in_gesture()
            {
                std::thread::sleep(Duration::from_millis(1));
                self.frame();
            }
        }
    }

    fn frame(&mut self) {
        self.harness.step();
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        if output.viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::RequestPaste)
        {
            self.harness.event(Event::Paste(self.clipboard.clone()));
        }
    }

    /// Runs frames until something that a background job does has happened.
    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(
                Instant::now() < deadline,
                "gave up; notices: {:?}; on screen: {:?}",
                Vec::from_iter(self.editor().notices()),
                Vec::from_iter(
                    (self.harness.query_all_by(|_| true))
                        .filter_map(|it| it.accesskit_node().label().or(it.value()))
                )
            );
            std::thread::sleep(Duration::from_millis(2));
            self.frames(1);
        }
    }

    #[track_caller]
    pub fn wait_for_label(&mut self, label: &str) {
        self.wait_until(|session| session.has_label(label));
        self.frames(3);
    }
}
