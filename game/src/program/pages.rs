//! What each page of the menus says and offers.

use super::game::Game;
use super::hud::time;
use super::save::{Save, Score};
use super::settings::Setting;
use super::ui::{Fact, Layout, Row, Sheet, Value};
use crate::controls::{Action, Control, Controls, Device};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Page {
    Title,
    Levels,
    Paused,
    /// The visited rooms of a world.
    Map,
    /// Asks before a world is started again.
    Restarting,
    Settings,
    Controls,
    /// Waiting for the key or button to give an action.
    Rebinding(Action),
    Erasing,
    Results {
        score: Score,
        best_before: Option<Score>,
    },
    Lost,
    Ending,
    /// A level did not load.
    Failed(String),
}

/// What choosing a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MenuCommand {
    Go(Destination),
    Back,
    OpenLevels,
    OpenMap,
    /// Starts the level again, but asks first if that would lose much.
    Restart,
    OpenSettings,
    OpenControls,
    Adjust(Setting),
    Rebind(Action),
    ResetControls,
    AskToErase,
    Erase,
    Quit,
}

/// Somewhere that is reached through a transition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Destination {
    /// A level, from its bookmark if it has one.
    Level(usize),
    /// A level from its start, which removes its bookmark.
    Afresh(usize),
    Title,
    Levels,
    Ending,
}

/// All that the pages read.
pub(super) struct MenuFacts<'a> {
    pub(super) game: &'a Game,
    pub(super) save: &'a Save,
    pub(super) controls: &'a Controls,
    /// The level that is being played.
    pub(super) level: Option<usize>,
    /// Whether that is a world.
    pub(super) is_in_world: bool,
}

impl MenuFacts<'_> {
    /// The map is the one page that is no sheet.
    pub(super) fn sheet(&self, page: &Page) -> Option<Sheet<MenuCommand>> {
        Some(match page {
            Page::Map => return None,
            Page::Restarting => {
                let rows = [back("Keep playing")]
                    .into_iter()
                    .chain(self.again("Start again"));
                Sheet::panel("Restart level?", rows.collect()).saying(
                    "Your checkpoint, your map and all that you have found here will be lost.",
                )
            }
            Page::Title => self.title(),
            Page::Levels => self.levels(),
            Page::Paused => self.paused(),
            Page::Settings => self.settings(),
            Page::Controls => self.controls(),
            Page::Rebinding(action) => Sheet::panel(action.label(), vec![back("Cancel")])
                .saying("Press a key or a pad button"),
            Page::Erasing => {
                let rows = vec![back("Keep it"), Row::new("Erase it", MenuCommand::Erase)];
                Sheet::panel("Erase progress?", rows)
                    .saying("Levels will be locked again, and best times and checkpoints lost.")
            }
            Page::Results { score, best_before } => self.results(*score, *best_before),
            Page::Lost => {
                let rows = self.again("Try again").into_iter().chain(self.way_out());
                Sheet::panel("Game over", rows.collect())
            }
            Page::Ending => self.ending(),
            Page::Failed(cause) => {
                Sheet::panel("This level did not load", Vec::from_iter(self.way_out()))
                    .saying(cause)
            }
        })
    }

    /// The world that was left half-way, or the first level that has not been won, or the first of all.
    pub(super) fn next_level(&self) -> usize {
        let all = || 0..self.game.levels.len();
        let is_latest =
            |&level: &usize| self.save.bookmarks.is_latest(&self.game.levels[level].key);
        let unwon = || all().find(|&level| self.best(level).is_none());
        all().find(is_latest).or_else(unwon).unwrap_or(0)
    }

    fn is_begun(&self, level: usize) -> bool {
        self.game.keeps_progress() && self.save.bookmarks.has(&self.game.levels[level].key)
    }

    fn best(&self, level: usize) -> Option<Score> {
        self.save.levels.get(&self.game.levels[level].key).copied()
    }

    fn again(&self, label: &str) -> Option<Row<MenuCommand>> {
        Some(go(label, Destination::Afresh(self.level?)))
    }

    fn way_out(&self) -> Option<Row<MenuCommand>> {
        match self.game.is_lone_level {
            true => quit(),
            false => Some(go("Level select", Destination::Levels)),
        }
    }

    fn title(&self) -> Sheet<MenuCommand> {
        let mut rows = Vec::new();
        let mut words = "This game has no levels yet.";
        if !self.game.levels.is_empty() {
            let next = self.next_level();
            let label = if next == 0 && !self.is_begun(next) {
                "Play"
            } else {
                "Continue"
            };
            rows.push(go(label, Destination::Level(next)));
            rows.push(Row::new("Level select", MenuCommand::OpenLevels));
            words = "";
        }
        rows.push(Row::new("Settings", MenuCommand::OpenSettings));
        rows.extend(quit());
        Sheet {
            layout: Layout::Banner,
            ..Sheet::panel(self.game.title(), rows).saying(words)
        }
    }

    fn levels(&self) -> Sheet<MenuCommand> {
        let row = |level: usize| {
            let best = self.best(level);
            let open = self.save.open.contains(&self.game.levels[level].key);
            let open = open || !self.game.keeps_progress();
            let label = format!("{:02}  {}", level + 1, self.game.level_name(level));
            let coins = best.filter(|best| best.coin_count > 0).map(|best| {
                let mark = if best.coins == best.coin_count {
                    '★'
                } else {
                    '●'
                };
                format!("{}/{} {mark}", best.coins, best.coin_count)
            });
            let standing = match best {
                _ if self.is_begun(level) => "Continue".to_owned(),
                Some(best) => time(best.ticks),
                None if open => "New".to_owned(),
                None => "Locked".to_owned(),
            };
            let command = open.then_some(MenuCommand::Go(Destination::Level(level)));
            Row::new(label, command).showing(Value::Columns(coins.unwrap_or_default(), standing))
        };
        let rows = (0..self.game.levels.len()).map(row).chain([back("Back")]);
        Sheet::panel("Level select", rows.collect())
    }

    fn paused(&self) -> Sheet<MenuCommand> {
        let mut rows = vec![back("Resume")];
        rows.extend(
            self.is_in_world
                .then(|| Row::new("Map", MenuCommand::OpenMap)),
        );
        rows.push(Row::new("Restart level", MenuCommand::Restart));
        rows.push(Row::new("Settings", MenuCommand::OpenSettings));
        if !self.game.is_lone_level {
            rows.extend(self.way_out());
        }
        rows.extend(quit());
        let name = self.level.map_or("", |level| self.game.level_name(level));
        Sheet::panel("Paused", rows).saying(name)
    }

    fn settings(&self) -> Sheet<MenuCommand> {
        let mut rows = Vec::from(Setting::LABELLED.map(|(setting, label)| {
            Row::new(label, MenuCommand::Adjust(setting)).showing(self.save.settings.value(setting))
        }));
        rows.push(Row::new("Controls", MenuCommand::OpenControls));
        if self.level.is_none() && !(self.save.levels.is_empty() && self.save.bookmarks.is_empty())
        {
            rows.push(Row::new("Erase progress", MenuCommand::AskToErase));
        }
        rows.push(back("Back"));
        Sheet::panel("Settings", rows)
    }

    fn controls(&self) -> Sheet<MenuCommand> {
        let names = |action, device| {
            let controls = self.controls.bindings.controls(action, device);
            let label = |control: Control| self.controls.label(control);
            Vec::from_iter(controls.map(label)).join(", ")
        };
        let mut rows = Vec::from(Action::ALL.map(|action| {
            let (keys, pad) = (names(action, Device::Keyboard), names(action, Device::Pad));
            Row::new(action.label(), MenuCommand::Rebind(action)).showing(Value::Columns(keys, pad))
        }));
        rows.push(Row::new("Reset to defaults", MenuCommand::ResetControls));
        rows.push(back("Back"));
        Sheet::panel("Controls", rows).saying("Choose one to change its key or pad button")
    }

    fn results(&self, score: Score, best_before: Option<Score>) -> Sheet<MenuCommand> {
        let mut facts = facts(score);
        if let Some(best) = best_before {
            facts[0].proud = score.ticks < best.ticks;
            facts[0].remark = match facts[0].proud {
                true => "New best!".to_owned(),
                false => format!("Best {}", time(best.ticks)),
            };
        }
        let next = self.level.map_or(0, |level| level + 1);
        let onwards = match next < self.game.levels.len() {
            _ if self.game.is_lone_level => None,
            true => Some(go("Next level", Destination::Level(next))),
            false => Some(go("Finish", Destination::Ending)),
        };
        let rows = [onwards, self.again("Play again"), self.way_out()];
        Sheet {
            facts,
            ..Sheet::panel("Level complete!", rows.into_iter().flatten().collect())
        }
    }

    fn ending(&self) -> Sheet<MenuCommand> {
        let bests: Vec<_> = (0..self.game.levels.len())
            .filter_map(|level| self.best(level))
            .collect();
        let sum = |figure: fn(&Score) -> u32| bests.iter().map(figure).fold(0, u32::saturating_add);
        let total = Score {
            ticks: sum(|best| best.ticks),
            coins: sum(|best| best.coins),
            coin_count: sum(|best| best.coin_count),
            deaths: sum(|best| best.deaths),
        };
        let words = self.game.file.as_ref().and_then(|file| file.ending());
        let rows = vec![go("Title screen", Destination::Title)];
        Sheet {
            facts: if bests.is_empty() {
                Vec::new()
            } else {
                facts(total)
            },
            ..Sheet::panel("The end", rows).saying(words.unwrap_or("Thank you for playing!"))
        }
    }
}

/// The time first, then the coins if there are any, then the deaths.
fn facts(score: Score) -> Vec<Fact> {
    let fact = |name, figure, praise: Option<&str>| Fact {
        name,
        figure,
        remark: praise.unwrap_or_default().to_owned(),
        proud: praise.is_some(),
    };
    let mut facts = vec![fact("Time", time(score.ticks), None)];
    if score.coin_count > 0 {
        let praise = (score.coins == score.coin_count).then_some("All of them!");
        let figure = format!("{}/{}", score.coins, score.coin_count);
        facts.push(fact("Coins", figure, praise));
    }
    let praise = (score.deaths == 0).then_some("Flawless!");
    facts.push(fact("Deaths", score.deaths.to_string(), praise));
    facts
}

fn go(label: &str, destination: Destination) -> Row<MenuCommand> {
    Row::new(label, MenuCommand::Go(destination))
}

fn back(label: &str) -> Row<MenuCommand> {
    Row::new(label, MenuCommand::Back)
}

/// A web page cannot close itself.
fn quit() -> Option<Row<MenuCommand>> {
    cfg!(not(target_arch = "wasm32")).then(|| Row::new("Quit", MenuCommand::Quit))
}
