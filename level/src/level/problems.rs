//! Gathers what is wrong with a level.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::library::unreadable;
use super::mistakes::{self, about};
use super::roles::{self, Basis, RoleRules};
use super::{Bounds, Level, ResolvedLayer, Role, Tile, Tileset, flag_problems};
use crate::automap::is_rule_map;
use crate::document::Gid;
use crate::game_file::GameFile;
use crate::vocabulary::{Owner, ROLE, WIN};
use crate::{Problem, ProblemKind, Severity};

impl Level {
    /// What a designer should know about the level, though it loads. Errors come first.
    pub fn problems(&self) -> &[Problem] {
        self.0.problems.get_or_init(|| {
            let tilesets = self.all_tilesets();
            let mut all = self.map().problems().to_vec();
            all.extend(
                self.game()
                    .into_iter()
                    .flat_map(GameFile::problems)
                    .cloned(),
            );
            let of_map = mistakes::in_properties(
                self.map().properties(),
                &[Owner::Map],
                Basis::Nothing,
                self.role_rules(),
            );
            all.extend(of_map.into_iter().map(|mistake| about("The map", mistake)));
            all.extend(tilesets.iter().flat_map(|it| self.tileset_problems(it)));
            all.extend(self.images(&tilesets).filter_map(|image| {
                let message = unreadable("image", image.error()?, !image.is_missing());
                Some(Problem::warning(message).shared())
            }));
            for layer in self.layers() {
                all.extend(self.layer_problems(layer));
                all.extend(self.cell_problems(layer));
            }
            // Each of thousands of objects may have the same one, such as a missing template.
            let mut of_objects = Vec::from_iter(self.0.objects.problems());
            of_objects.dedup_by(|a, b| a.message == b.message);
            all.extend(of_objects.into_iter().cloned());
            all.extend(self.cut_off_tiles());
            all.extend(self.sprite_problems());
            all.extend((self.kinds().problems().iter()).map(|problem| problem.clone().shared()));
            if !self.is_room() {
                let of_flags = flag_problems(&[self], "level").into_iter();
                all.extend(of_flags.map(|(_, problem)| problem));
            }
            all.extend(self.mark_problem());
            all.extend(self.project_problem());
            all.extend(self.ground_problem());
            all.extend(self.spawn_problem());
            all.extend(self.goal_problem());
            all.sort_by_key(|problem| Reverse((problem.severity, problem.is_gap())));
            let mut seen = FxHashSet::default();
            all.retain(|problem| seen.insert(problem.message.clone()));
            all
        })
    }

    fn role_rules(&self) -> &RoleRules {
        &self.0.context.role_rules
    }

    /// A fault in a tileset is a gap only if the level is played with that tileset.
    fn tileset_problems(&self, tileset: &Tileset) -> Vec<Problem> {
        let mut problems = tileset.problems().to_vec();
        if problems.iter().any(Problem::is_gap) && !self.plays_with(tileset) {
            let is_unread = tileset
                .path()
                .and_then(|path| self.0.library.tileset_error(path))
                .is_some();
            for problem in &mut problems {
                problem.kind = ProblemKind::Other;
                if is_unread {
                    problem.severity = Severity::Warning;
                }
            }
        }
        // These become errors where the tile is used.
        for tile in tileset
            .described_tiles()
            .filter(|tile| ROLE.get(tile.properties()).is_some())
        {
            let found = mistakes::in_properties(
                tile.properties(),
                &[Owner::Thing],
                Basis::Nothing,
                self.role_rules(),
            );
            problems.extend(
                found
                    .into_iter()
                    .map(|it| about(&name_of(&tile), Problem::warning(it.message))),
            );
        }
        problems.into_iter().map(|it| of(tileset, it)).collect()
    }

    /// Whether any cell or object that is not stated to be art has a tile of `tileset`.
    fn plays_with(&self, tileset: &Tileset) -> bool {
        let layers = self.layers().iter().filter(|layer| !self.is_art(layer));
        let of_cells = layers.flat_map(|layer| layer.census.uses().map(|(_, used)| &used.tile));
        let objects = self
            .objects()
            .filter(|object| roles::stated_role(&object.properties) != Some(Role::None));
        let tiles = of_cells.chain(objects.map(|object| &object.tile)).flatten();
        // A template's own tileset may have been interpreted more than once.
        let place = (tileset.path(), tileset.home(), tileset.name());
        tiles
            .map(Tile::tileset)
            .any(|it| (it.path(), it.home(), it.name()) == place)
    }

    /// Whether the layer's cells are art, whatever their tiles say.
    fn is_art(&self, layer: &ResolvedLayer) -> bool {
        let ruling = self.layer_role(layer.key);
        (ruling.role, ruling.reason.basis) == (Role::None, Basis::Stated)
    }

    fn layer_problems(&self, layer: &ResolvedLayer) -> impl Iterator<Item = Problem> {
        let (source, ruling) = (layer.source(), self.layer_role(layer.key));
        let mut problems = mistakes::in_properties(
            &source.properties,
            &[Owner::Layer],
            ruling.reason.basis,
            self.role_rules(),
        );
        problems.extend(mistakes::in_class(
            &source.class,
            ruling.role,
            ruling.reason.basis,
            self.role_rules(),
        ));
        if layer.facts.habits.last_resort {
            problems.push(Problem::warning(
                "is taken as the ground, since nothing is marked as solid; set its role to settle this",
            ));
        }
        let strays = layer.census.uses().filter(|(_, used)| used.tile.is_none());
        if let Some(number) = strays.map(|(number, _)| number).min() {
            let mut problem = mistakes::stray_tile(Gid(number), self.is_art(layer));
            let cells = layer.census.cells(|used| used.tile.is_none());
            problem.message += &format!(" (cells with such tiles: {cells})");
            problem.position = self.first_cell(layer, number).map(Bounds::center);
            problems.push(problem);
        }
        let subject = format!("The layer \"{}\"", source.name);
        problems
            .into_iter()
            .map(move |problem| about(&subject, problem))
    }

    /// The mistakes in the tiles that a layer is played with.
    fn cell_problems(&self, layer: &ResolvedLayer) -> Vec<Problem> {
        if self.is_art(layer) {
            return Vec::new();
        }
        let mut problems = Vec::new();
        for (number, used) in layer.census.uses() {
            let Some(tile) = &used.tile else { continue };
            let owners = [Owner::Thing, Owner::Is(used.role)];
            let found =
                mistakes::in_properties(tile.properties(), &owners, used.basis, self.role_rules())
                    .into_iter()
                    .chain(mistakes::in_class(
                        tile.class(),
                        used.role,
                        used.basis,
                        self.role_rules(),
                    ))
                    .chain(mistakes::in_parts(&used.parts, self.role_rules()))
                    .chain(mistakes::unmeasured(tile, used.role));
            let found = found.map(|problem| of(tile.tileset(), about(&name_of(tile), problem)));
            problems.extend(found.map(|problem| (number, problem)));
        }
        problems.sort_by_key(|(number, _)| *number);
        problems.into_iter().map(|(_, problem)| problem).collect()
    }

    /// The tiles in use that their tileset describes, and that its image no longer holds.
    fn cut_off_tiles(&self) -> Vec<Problem> {
        let uses = self.layers().iter().flat_map(|layer| layer.census.uses());
        let of_objects = self.objects().map(|object| &object.tile);
        let tiles = uses.map(|(_, used)| &used.tile).chain(of_objects).flatten();
        let lost = tiles.filter(|tile| tile.picture().is_none());
        let messages = BTreeSet::from_iter(lost.filter_map(|tile| {
            let image = tile.tileset().image().filter(|it| !it.is_missing())?;
            let (tile, image) = (name_of(tile), image.path().display());
            Some(format!(
                "{tile} is in use, but has been cut off from {image}"
            ))
        }));
        (messages.into_iter().map(|it| Problem::error(it).shared())).collect()
    }

    /// A project that cannot be read is a gap if its classes might have given something a role.
    fn project_problem(&self) -> Option<Problem> {
        let error = self.class_defaults().error()?;
        let message = format!("{error}; the defaults of its classes do not count");
        Some(match self.unknown_classes().is_empty() {
            true => Problem::warning(message).shared(),
            false => Problem::gap(message).shared(),
        })
    }

    fn ground_problem(&self) -> Option<Problem> {
        let counts = self.counts();
        let has_cells = |layer: &ResolvedLayer| layer.census.uses().next().is_some();
        let is_lacking = self.mode().uses(Role::Spawn)
            && !(counts.contains_key(&Role::Solid) || counts.contains_key(&Role::OneWay))
            && self.layers().iter().any(has_cells)
            && !self.is_room()
            && !is_rule_map(self.map());
        is_lacking.then(|| {
            Problem::warning("Nothing in the level is solid; give the layer with its ground a role")
        })
    }

    fn spawn_problem(&self) -> Option<Problem> {
        if !self.mode().uses(Role::Spawn) || is_rule_map(self.map()) {
            return None;
        }
        let Some(spawn) = self.spawn() else {
            let message =
                "The level has no spawn, so the player starts on the first floor that is found";
            return (!self.is_room()).then(|| Problem::warning(message));
        };
        let stated = self
            .objects_with(Role::Spawn)
            .filter(|spawn| !spawn.reason.is_foreign());
        let count = stated.count();
        (count > 1).then(|| {
            Problem::warning(format!("The level has {count} spawns; the first is used")).at(spawn)
        })
    }

    pub(super) fn has_goal(&self) -> bool {
        if !self.has_mechanics() {
            return self.counts().contains_key(&Role::Goal);
        }
        let cells = self.layers().iter().flat_map(|layer| layer.census.uses());
        let cells = cells.map(|(_, used)| (used.role, &used.parts));
        let mut all = cells.chain(self.objects().map(|object| (object.role, &object.parts)));
        all.any(|(role, parts)| role.is_tangible() && WIN.bool(parts) == Some(true))
    }

    fn goal_problem(&self) -> Option<Problem> {
        if self.is_room() || !self.mode().uses(Role::Goal) || self.has_goal() {
            return None;
        }
        let is_listed = self.game()?.lists(&**self.files(), self.path());
        let message = "The level has no goal, so players of its game cannot get past it";
        is_listed.then(|| Problem::error(message).of_kind(ProblemKind::NoGoal))
    }
}

/// A problem with a tileset, which other levels share unless it is embedded.
fn of(tileset: &Tileset, problem: Problem) -> Problem {
    match tileset.path() {
        Some(_) => problem.shared(),
        None => problem,
    }
}

fn name_of(tile: &Tile) -> String {
    format!("Tile {} of \"{}\"", tile.id(), tile.tileset().name())
}
