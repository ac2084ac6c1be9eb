//! What a way needs that no door tells of: an ability, a bridge, a lift or a crate.

use jumpline_physics::Rect;

use super::Abilities;
use super::needs::{self, Need};
use super::planner::{MOST_OUTLOOKS, Planner, Target, outcome};
use crate::EventKind;
use crate::search::heuristic::{Going, Lift, Path, Paths};
use crate::search::wiring::{Thing, ThingId};

impl Planner<'_> {
    /// Those that are wanted however easy the way looks without them.
    pub fn abilities_to_fetch(&self) -> Vec<Target> {
        let grants = |id: &ThingId| !self.thing(*id).parts().player.grant.is_empty();
        let untried = (self.writers().filter(grants)).filter(|&id| self.is_untried(id, true));
        match self.abilities {
            Abilities::First => untried.map(|id| self.target(id)).collect(),
            Abilities::WhenInDoubt => Vec::new(),
        }
    }

    /// What may ease a way to the `options` that looks too hard: an ability, a bridge, a lift or a crate.
    /// With no options, anything that has not been tried.
    pub fn boons(&self, paths: &Paths<'_>, options: Option<&Vec<Target>>) -> Vec<Target> {
        let untried = self
            .writers()
            .filter(|&id| self.is_untried(id, options.is_some()));
        let Some(options) = options else {
            return untried.flat_map(|id| self.ways_to_fire(id)).collect();
        };
        let areas = Vec::from_iter(options.iter().map(|it| it.area));
        let doubts = |area| paths.to(area).map_or(u32::MAX, |way| way.doubts);
        let easiest = areas.iter().copied().min_by_key(|&it| doubts(it));
        let Some(way) = easiest
            .and_then(|it| paths.to(it))
            .filter(|it| it.doubts > 0)
        else {
            return Vec::new();
        };
        let mut untried =
            Vec::from_iter(untried.filter(|&id| doubts(self.target(id).area) < way.doubts));
        untried.sort_by_cached_key(|&id| paths.cost(self.target(id).area));
        let helps = |&id: &ThingId| {
            // What an ability or one lever of several is good for cannot be seen on the grid.
            self.thing(id).is_remembered()
                || !self.thing(id).parts().player.grant.is_empty()
                || self
                    .way_after(id, &areas)
                    .is_some_and(|after| after.doubts < way.doubts)
        };
        let helpful = untried.into_iter().take(MOST_OUTLOOKS).filter(helps);
        let pushes = way.first_doubt.into_iter().flat_map(|to| self.pushes(to));
        let pushes = pushes.filter(|it| doubts(it.area) < way.doubts);
        helpful
            .flat_map(|id| self.ways_to_fire(id))
            .chain(pushes)
            .collect()
    }

    /// The easiest way from a thing to any of `areas`, once it has fired.
    pub fn way_after(&self, id: ThingId, areas: &[Rect]) -> Option<Path> {
        let (survey, thing, mut game) = (self.going.survey, self.thing(id), self.game.clone());
        game.suppose(
            survey.stage,
            thing.entity,
            EventKind::Fired(thing.entity.source),
        );
        game.suppose_hold(thing.entity);
        let state = self.state.with(game);
        let (game, view) = state.platformer().zip(state.view(survey.stage))?;
        let going = Going {
            bars: &needs::bars(survey, game, &view, self.quest.without),
            lift: &Lift::of(survey, self.going.terrain, Some(&state)),
            ..self.going
        };
        let feet = if thing.entity.body.is_some() {
            self.state.position()
        } else {
            thing.reach.feet()
        };
        let paths = Paths::from(going, feet);
        areas
            .iter()
            .filter_map(|&it| paths.to(it))
            .min_by_key(|way| way.doubts)
    }

    /// Whether it leads to something new, and might change more than the doors that a plan knows of.
    fn is_untried(&self, id: ThingId, is_planned: bool) -> bool {
        let (survey, thing) = (self.going.survey, self.thing(id));
        let values = (survey.wiring.variables.iter())
            .map(|it| needs::value_after(thing, &self.view, &it.operand));
        let is_helpful = |other: &Thing<'_>| {
            let parts = other.parts();
            let is_danger = parts.is_harmful() || parts.emitter.is_some();
            let when = parts
                .presence
                .when
                .iter()
                .map(|it| Need::of(it, !is_danger));
            let drive = parts
                .motion
                .drive
                .iter()
                .map(|it| Need::of(&it.condition, true));
            let needs = (parts.firing.needs.iter()).filter(|_| !needs::is_solid(other));
            let mut all = when.chain(drive).chain(needs.map(|it| Need::of(it, true)));
            all.any(|need| need.is_helped_by(thing, &self.view))
        };
        let grants = !thing.parts().player.grant.is_empty();
        let outcome = outcome(values, self.game);
        grants && (thing.is_single_use() || self.game.granted().is_none())
            || !self.tried.contains(&outcome)
                && (!is_planned || survey.wiring.things.iter().any(is_helpful))
    }
}
