//! Taking the designer to a problem.

use std::path::Path;

use jumpline_level::Problem;

use super::Workspace;

impl Workspace {
    /// Shows the place of a problem in a level or a world, and selects its object. False if that is not open.
    pub(crate) fn show_problem(&mut self, level: &Path, problem: &Problem) -> bool {
        if !self.go_to_file(level) {
            return false;
        }
        let world = self.tab().filter(|tab| tab.room_at(level).is_none());
        if let Some(room) = world.and_then(|tab| tab.room_by_id(problem.room?)) {
            self.go_to_file(&room.path.clone());
        }
        if let Some(tab) = self.tab_mut() {
            let object = problem.object.and_then(|key| tab.level().object(key));
            let object = object.map(|object| (object.key, object.bounds.center()));
            if let Some((key, _)) = object {
                tab.selection.set([key]);
            }
            if let Some(place) = problem.position.or(object.map(|(_, center)| center)) {
                tab.look_at(place);
            }
        }
        true
    }
}
