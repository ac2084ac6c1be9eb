//! The list of features, and the few calls that pass between them.

pub mod blobs;
pub(crate) mod export;
pub mod files;
pub(crate) mod inspector;
pub(crate) mod objects;
pub mod playtest;
pub mod routes;
pub mod tiles;

use self::blobs::Blobs;
use self::export::Export;
use self::files::LevelFiles;
use self::inspector::Inspector;
use self::objects::Objects;
use self::playtest::Playtest;
use self::routes::Routes;
use self::tiles::Tiles;
use crate::feature::{Feature, Lens, Parts, Registrar, Registry};
use crate::shell::{self, Shell};
use crate::tool::Toolbox;
use crate::workspace::Workspace;

/// Declares [`Features`] and everything that has to visit each of its fields.
macro_rules! features {
    ($($field:ident: $feature:ty,)*) => {
        /// Every feature's state. Overlays are drawn, and hooks are called, in this order.
        pub(crate) struct Features {
            $(pub(crate) $field: $feature,)*
        }

        impl Features {
            fn new(workspace: &Workspace) -> Self {
                Self { $($field: <$feature>::new(workspace),)* }
            }

            fn register(registry: &mut Registry, toolbox: &mut Toolbox) {
                $(<$feature>::register(&mut Registrar {
                    registry,
                    toolbox,
                    lens: Lens { get: |all| &all.$field, get_mut: |all| &mut all.$field },
                });)*
            }

            pub(crate) fn all(&self) -> impl DoubleEndedIterator<Item = &dyn Feature> {
                [$(&self.$field as &dyn Feature,)*].into_iter()
            }

            pub(crate) fn all_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut dyn Feature> {
                [$(&mut self.$field as &mut dyn Feature,)*].into_iter()
            }
        }
    };
}

features! {
    shell: Shell,
    objects: Objects,
    inspector: Inspector,
    tiles: Tiles,
    files: LevelFiles,
    blobs: Blobs,
    export: Export,
    routes: Routes,
    playtest: Playtest,
}

/// Makes every feature, and registers all that they offer.
pub(crate) fn assemble(workspace: &Workspace) -> (Registry, Parts) {
    let (mut registry, mut toolbox) = (Registry::default(), Toolbox::default());
    shell::register_edit_actions(&mut registry);
    // The inspector's panel is made of every feature's sections, so it alone sees them all.
    let mut everything = Registrar {
        registry: &mut registry,
        toolbox: &mut toolbox,
        lens: Lens {
            get: |all| all,
            get_mut: |all| all,
        },
    };
    everything.panel(inspector::panel());
    Features::register(&mut registry, &mut toolbox);
    let features = Features::new(workspace);
    (registry, Parts { features, toolbox })
}

impl Features {
    /// Gives each feature its turn, and passes on what one has for another.
    pub(crate) fn update(&mut self, workspace: &mut Workspace) {
        for path in workspace.take_open_requests() {
            self.files.open_path(workspace, &path);
        }
        for feature in self.all_mut() {
            feature.update(workspace);
        }
        match self.routes.take_request() {
            Some(routes::Request::Watch(run)) => self.playtest.watch(workspace, &run),
            Some(routes::Request::Keep(run)) => self.playtest.keep(workspace, &run),
            None => {}
        }
        if self.playtest.take_kept() {
            self.routes.search_again(workspace);
        }
        let mut findings = shell::findings_in_tabs(workspace);
        for feature in self.all() {
            feature.problems(workspace, &mut findings);
        }
        self.shell.problems.replace(findings, workspace);
    }
}
