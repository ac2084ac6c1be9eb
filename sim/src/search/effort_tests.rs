//! Faults that cost only time. These tests count ticks, which a report does not show.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::document::Map;
use jumpline_level::files::Disk;
use jumpline_level::level::Level;

use super::route::RouteSearch;
use super::*;
use crate::{StageOptions, State};

/// Runs `test` on a search of a level that is 12 tiles high.
fn search_of(columns: u32, objects: &str, test: impl FnOnce(RouteSearch<'_>)) {
    let tmx = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="12" tilewidth="32" tileheight="32">
        <properties><property name="jumpline" type="int" value="2"/></properties>
        <objectgroup>{objects}</objectgroup></map>"#
    );
    let path = Path::new("level.tmx");
    let map = Map::parse(tmx.as_bytes(), path).unwrap();
    let level = Level::new(Arc::new(Disk), path, map, None).unwrap();
    let stage = Stage::new(&level, &StageOptions::default()).unwrap();
    let ran = surveying(&stage, &Options::default(), |survey| {
        let (goals, start) = (Destination::goals(survey), State::start(survey.stage));
        let search = RouteSearch::for_quest(survey, goals.quest(), start, survey.memory);
        test(search);
        Some(())
    });
    assert!(ran.is_some());
}

#[test]
fn a_swimmer_under_a_ceiling_is_not_followed_for_ever() {
    let sealed_pool = r#"<object type="solid" y="352" width="384" height="32"/>
        <object type="solid" y="96" width="384" height="32"/>
        <object type="water" y="128" width="384" height="224"/>
        <object type="spawn" x="48" y="352"><point/></object>
        <object type="goal" x="32" y="32" width="32" height="64"/>"#;
    search_of(12, sealed_pool, |mut search| {
        search.seek_for(50_000);
        let ticks_per_bucket = search.finds().work / search.buckets() as u64;
        assert!(ticks_per_bucket < 200, "{ticks_per_bucket}");
    });
}

#[test]
fn a_race_late_in_a_hard_level_does_not_wait_behind_all_that_came_before() {
    let race = r#"<object type="solid" y="352" width="2560" height="32"/>
        <object type="spawn" x="48" y="352"><point/></object>
        <object type="plate" x="2496" y="344" width="32" height="8">
         <properties><property name="hold_time" type="int" value="4"/></properties></object>
        <object type="solid" x="2656" y="352" width="96" height="32">
         <properties><property name="when" value="switch"/></properties></object>
        <object type="solid" x="2880" y="352" width="96" height="32">
         <properties><property name="when" value="switch"/></properties></object>
        <object type="solid" x="3104" y="352" width="96" height="32"/>
        <object type="goal" x="3136" y="288" width="32" height="64"/>"#;
    search_of(100, race, |mut search| {
        // As if it had come a long way, by many keys.
        (search.start.cost, search.shared.is_struggling) = (5000, true);
        search.seek_for(2_000_000);
        assert!(search.finds().work < 20_000, "{}", search.finds().work);
        assert!(search.finds().arrival.is_some());
    });
}
