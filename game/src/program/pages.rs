//! What each page of the menus says and offers.

use jumpline_level::game_file::{Word, keys};

use super::credits;
use super::game::Game;
use super::hud::time;
use super::save::{Save, Score};
use super::settings::{Setting, either};
use super::ui::{Fact, Layout, Row, Sheet, Value};
use crate::controls::{Action, Controls, Device};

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
    /// This page of the credits.
    Credits(usize),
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
    OpenCredits,
    TurnCredits,
    Adjust(Setting),
    ToggleFullScreen,
    Rebind(Action),
    ResetControls,
    AskToErase,
    Erase,
    Quit,
}

impl MenuCommand {
    /// Whether its row is still there afterwards, to be chosen again.
    pub(super) fn stays_on_page(self) -> bool {
        matches!(
            self,
            Self::Adjust(_) | Self::ToggleFullScreen | Self::TurnCredits | Self::ResetControls
        )
    }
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
    pub(super) is_full_screen: bool,
    pub(super) is_handheld: bool,
}

impl MenuFacts<'_> {
    /// The map is the one page that is no sheet.
    pub(super) fn sheet(&self, page: &Page) -> Option<Sheet<MenuCommand>> {
        Some(match page {
            Page::Map => return None,
            Page::Restarting => {
                let rows = [back(self.word(Word::KeepPlaying))]
                    .into_iter()
                    .chain(self.again(self.word(Word::StartAgain)));
                Sheet::panel(self.word(Word::RestartQuestion), rows.collect())
                    .saying(self.word(Word::RestartWarning))
            }
            Page::Title => self.title(),
            Page::Levels => self.levels(),
            Page::Paused => self.paused(),
            Page::Settings => self.settings(),
            Page::Controls => self.controls(),
            Page::Rebinding(action) => Sheet::panel(
                self.word(action.label()),
                vec![back(self.word(Word::Cancel))],
            )
            .saying(self.word(Word::PressControl)),
            Page::Erasing => {
                let rows = vec![
                    back(self.word(Word::KeepIt)),
                    Row::new(self.word(Word::EraseIt), MenuCommand::Erase),
                ];
                Sheet::panel(self.word(Word::EraseQuestion), rows)
                    .saying(self.word(Word::EraseWarning))
            }
            Page::Results { score, best_before } => self.results(*score, *best_before),
            Page::Lost => {
                let rows = self
                    .again(self.word(Word::TryAgain))
                    .into_iter()
                    .chain(self.way_out());
                Sheet::panel(self.word(Word::GameOver), rows.collect())
            }
            Page::Ending => self.ending(),
            Page::Credits(page) => self.credits(*page),
            Page::Failed(cause) => {
                Sheet::panel(self.word(Word::LevelFailed), Vec::from_iter(self.way_out()))
                    .saying(cause)
                    .pinning_all_rows()
            }
        })
    }

    fn word(&self, word: Word) -> &str {
        self.game.face.word(word)
    }

    /// A web page cannot close itself.
    fn quit(&self) -> Option<Row<MenuCommand>> {
        cfg!(not(target_arch = "wasm32"))
            .then(|| Row::new(self.word(Word::Quit), MenuCommand::Quit))
    }

    fn to_credits(&self) -> Option<Row<MenuCommand>> {
        (self.game.face.credits())
            .map(|_| Row::new(self.word(Word::Credits), MenuCommand::OpenCredits))
    }

    fn credits(&self, page: usize) -> Sheet<MenuCommand> {
        let pages = credits::pages(&self.game.face);
        let place = Value::Option(format!("{}/{}", page + 1, pages.len()));
        let turn = Row::new(self.word(Word::Page), MenuCommand::TurnCredits).showing(place);
        let rows = (pages.len() > 1)
            .then_some(turn)
            .into_iter()
            .chain([back(self.word(Word::Back))]);
        Sheet {
            // Every page is as tall as the next, so that the rows stay under the pointer.
            least_lines: if pages.len() > 1 {
                credits::PAGE_LINES
            } else {
                0
            },
            credits: pages.into_iter().nth(page).unwrap_or_default(),
            ..Sheet::panel(self.word(Word::Credits), rows.collect()).pinning_all_rows()
        }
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
            true => self.quit(),
            false => Some(go(self.word(Word::LevelSelect), Destination::Levels)),
        }
    }

    fn title(&self) -> Sheet<MenuCommand> {
        let mut rows = Vec::new();
        let mut words = self.word(Word::NoLevels);
        if !self.game.levels.is_empty() {
            let next = self.next_level();
            let label = if next == 0 && !self.is_begun(next) {
                self.word(Word::Play)
            } else {
                self.word(Word::Continue)
            };
            rows.push(go(label, Destination::Level(next)));
            rows.push(Row::new(
                self.word(Word::LevelSelect),
                MenuCommand::OpenLevels,
            ));
            words = "";
        }
        rows.push(Row::new(
            self.word(Word::Settings),
            MenuCommand::OpenSettings,
        ));
        rows.extend(self.to_credits());
        rows.extend(self.quit());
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
                _ if self.is_begun(level) => self.word(Word::Continue).to_owned(),
                Some(best) => time(best.ticks),
                None if open => self.word(Word::New).to_owned(),
                None => self.word(Word::Locked).to_owned(),
            };
            let command = open.then_some(MenuCommand::Go(Destination::Level(level)));
            Row::new(label, command).showing(Value::Columns(coins.unwrap_or_default(), standing))
        };
        let rows = (0..self.game.levels.len())
            .map(row)
            .chain([back(self.word(Word::Back))]);
        Sheet::panel(self.word(Word::LevelSelect), rows.collect()).pinning_last_row()
    }

    fn paused(&self) -> Sheet<MenuCommand> {
        let mut rows = vec![back(self.word(Word::Resume))];
        rows.extend(
            self.is_in_world
                .then(|| Row::new(self.word(Word::Map), MenuCommand::OpenMap)),
        );
        rows.push(Row::new(
            self.word(Word::RestartLevel),
            MenuCommand::Restart,
        ));
        rows.push(Row::new(
            self.word(Word::Settings),
            MenuCommand::OpenSettings,
        ));
        if !self.game.is_lone_level {
            rows.extend(self.way_out());
        }
        rows.extend(self.quit());
        let name = self.level.map_or("", |level| self.game.level_name(level));
        Sheet::panel(self.word(Word::Paused), rows).saying(name)
    }

    fn settings(&self) -> Sheet<MenuCommand> {
        let face = &self.game.face;
        let row = |label, setting| {
            Row::new(self.word(label), MenuCommand::Adjust(setting))
                .showing(self.save.settings.value(setting, face))
        };
        let mut rows =
            vec![
                row(Word::SoundEffects, Setting::Effects),
                row(Word::Music, Setting::Music),
                Row::new(self.word(Word::FullScreen), MenuCommand::ToggleFullScreen)
                    .showing(either(face, self.is_full_screen, [Word::On, Word::Off])),
            ];
        rows.extend((!self.is_handheld).then(|| row(Word::Scaling, Setting::Scaling)));
        rows.push(row(Word::GameSpeed, Setting::Speed));
        rows.push(Row::new(
            self.word(Word::Controls),
            MenuCommand::OpenControls,
        ));
        if self.level.is_none() && !(self.save.levels.is_empty() && self.save.bookmarks.is_empty())
        {
            rows.push(Row::new(
                self.word(Word::EraseProgress),
                MenuCommand::AskToErase,
            ));
        }
        rows.push(back(self.word(Word::Back)));
        Sheet::panel(self.word(Word::Settings), rows).pinning_last_row()
    }

    fn controls(&self) -> Sheet<MenuCommand> {
        let names = |action, device| self.controls.names(action, device, &self.game.face);
        let mut rows = Vec::from(Action::ALL.map(|action| {
            let (keys, pad) = (names(action, Device::Keyboard), names(action, Device::Pad));
            Row::new(self.word(action.label()), MenuCommand::Rebind(action))
                .showing(Value::Columns(keys, pad))
        }));
        rows.push(Row::new(
            self.word(Word::ResetControls),
            MenuCommand::ResetControls,
        ));
        rows.push(back(self.word(Word::Back)));
        Sheet::panel(self.word(Word::Controls), rows)
            .saying(self.word(Word::ChooseControl))
            .pinning_last_row()
    }

    fn results(&self, score: Score, best_before: Option<Score>) -> Sheet<MenuCommand> {
        let mut facts = self.facts(score);
        if let Some(best) = best_before {
            facts[0].proud = score.ticks < best.ticks;
            facts[0].remark = match facts[0].proud {
                true => self.word(Word::NewBest).to_owned(),
                false => self.game.face.phrase(Word::Best, &[&time(best.ticks)]),
            };
        }
        let next = self.level.map_or(0, |level| level + 1);
        let onwards = match next < self.game.levels.len() {
            _ if self.game.is_lone_level => None,
            true => Some(go(self.word(Word::NextLevel), Destination::Level(next))),
            false => Some(go(self.word(Word::Finish), Destination::Ending)),
        };
        let rows = [
            onwards,
            self.again(self.word(Word::PlayAgain)),
            self.way_out(),
        ];
        Sheet {
            facts,
            ..Sheet::panel(
                self.word(Word::LevelComplete),
                rows.into_iter().flatten().collect(),
            )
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
        let mut rows = vec![go(self.word(Word::TitleScreen), Destination::Title)];
        rows.extend(self.to_credits());
        Sheet {
            facts: if bests.is_empty() {
                Vec::new()
            } else {
                self.facts(total)
            },
            ..Sheet::panel(self.word(Word::TheEnd), rows)
                .saying(words.unwrap_or(keys::ENDING.default))
                .pinning_all_rows()
        }
    }

    /// The time first, then the coins if there are any, then the deaths.
    fn facts(&self, score: Score) -> Vec<Fact> {
        let fact = |name: &str, figure, praise: Option<&str>| Fact {
            name: name.to_owned(),
            figure,
            remark: praise.unwrap_or_default().to_owned(),
            proud: praise.is_some(),
        };
        let mut facts = vec![fact(self.word(Word::Time), time(score.ticks), None)];
        if score.coin_count > 0 {
            let praise = (score.coins == score.coin_count).then_some(self.word(Word::AllCoins));
            let figure = format!("{}/{}", score.coins, score.coin_count);
            facts.push(fact(self.word(Word::Coins), figure, praise));
        }
        let praise = (score.deaths == 0).then_some(self.word(Word::NoDeaths));
        facts.push(fact(
            self.word(Word::Deaths),
            score.deaths.to_string(),
            praise,
        ));
        facts
    }
}

fn go(label: &str, destination: Destination) -> Row<MenuCommand> {
    Row::new(label, MenuCommand::Go(destination))
}

fn back(label: &str) -> Row<MenuCommand> {
    Row::new(label, MenuCommand::Back)
}
