//! The states that a sprite can show, and the names that artists give them.

use crate::names::numbered;

/// Which states something has, and what they mean for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cast {
    Player,
    Thing,
    /// It is on or off: a switch, a plate or a checkpoint.
    Switch,
    /// It is there or not.
    Gate,
}

pub(super) struct State {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    /// Its other names, the likeliest first, each with its words run together.
    also: &'static str,
}

const fn state(name: &'static str, help: &'static str, also: &'static str) -> State {
    State { name, help, also }
}

const STILL: &str = "stand standing still default rest breathe";

const PLAYER: &[State] = &[
    state("idle", "Shown while standing.", STILL),
    state(
        "run",
        "Shown while moving on the ground.",
        "running walk walking move moving sprint",
    ),
    state(
        "jump",
        "Shown while rising.",
        "jumping jumpup rise rising leap",
    ),
    state(
        "fall",
        "Shown while falling.",
        "falling jumpdown jumpfall drop",
    ),
    state("climb", "Shown on a ladder.", "climbing ladder"),
    state(
        "wall_slide",
        "Shown while sliding down a wall.",
        "wallgrab wallcling wallhang walljump wall",
    ),
    state("dash", "Shown while dashing.", "dashing roll dodge"),
    state("swim", "Shown while swimming.", "swimming"),
    state("push", "Shown while pushing a crate or a wall.", "pushing"),
    state(
        "crouch",
        "Shown while standing with down held.",
        "crouching duck ducking",
    ),
    state(
        "hurt",
        "Plays once on losing health.",
        "hit damage damaged takehit pain",
    ),
    state(
        "death",
        "Plays once on dying.",
        "die dying dead dies defeat ko",
    ),
    state(
        "win",
        "Plays once on winning.",
        "victory won celebrate cheer",
    ),
];

const IDLE: State = state("idle", "Shown while it is still.", STILL);
const MOVING: State = state(
    "moving",
    "Shown while it moves.",
    "move walk walking run running fly flying swim roll",
);
const FIRED: State = state(
    "fired",
    "Plays once when it fires, is taken, is stomped or sends out a shot.",
    "fire shoot death die dead collect collected pickup bounce break explode hit hurt",
);
const THING: &[State] = &[
    IDLE,
    MOVING,
    FIRED,
    state(
        "on",
        "Shown while it is active, as a spring is that has just fired.",
        "active lit open opened",
    ),
    state(
        "off",
        "Shown while it is not active.",
        "inactive unlit closed",
    ),
];
const SWITCH: &[State] = &[
    state("off", "Shown while it is off.", "inactive unlit up closed"),
    state(
        "on",
        "Shown while it is on, held or the current checkpoint.",
        "active lit down pressed open opened",
    ),
    FIRED,
    IDLE,
    MOVING,
];
const GATE: &[State] = &[
    state("on", "Shown while it is there.", "closed shut active"),
    state(
        "off",
        "Shown while it is not there.",
        "open opened inactive",
    ),
    FIRED,
    IDLE,
    MOVING,
];

impl Cast {
    /// The first two are what the first two rows of a sheet are taken for.
    pub(super) fn states(self) -> &'static [State] {
        match self {
            Self::Player => PLAYER,
            Self::Thing => THING,
            Self::Switch => SWITCH,
            Self::Gate => GATE,
        }
    }

    pub(super) fn state(self, name: &str) -> Option<&'static State> {
        (self.states().iter()).find(|state| state.name.eq_ignore_ascii_case(name))
    }

    /// A name for each of some animations: the state that it seems to be, or else its own. No two
    /// are alike, and none is `taken`.
    pub(super) fn name_all(self, given: &[String], taken: &[String]) -> Vec<String> {
        if given.len() == 1 && taken.is_empty() {
            return vec![IDLE.name.into()];
        }
        let words = Vec::from_iter(given.iter().map(|name| words(name)));
        let mut names = vec![None::<String>; given.len()];
        let is_free = |name: &str, names: &[Option<String>]| {
            !(taken.iter().chain(names.iter().flatten())).any(|it| it.eq_ignore_ascii_case(name))
        };
        // A whole name goes first, so that "Walk" beats "Crouch Walk". Then two words, and then one.
        for span in [None, Some(2), Some(1)] {
            for state in self.states() {
                let own = state.name.replace('_', "");
                let found = [&*own]
                    .into_iter()
                    .chain(state.also.split(' '))
                    .find_map(|name| {
                        let is_it = |words: &Vec<String>| {
                            let mut runs = words.windows(span.unwrap_or(words.len().max(1)));
                            runs.any(|run| run.concat() == name)
                        };
                        (0..given.len()).find(|&it| names[it].is_none() && is_it(&words[it]))
                    });
                if let Some(index) = found.filter(|_| is_free(state.name, &names)) {
                    names[index] = Some(state.name.into());
                }
            }
        }
        for index in 0..names.len() {
            if names[index].is_none() {
                let own = Some(words[index].join(" ")).filter(|it| !it.is_empty());
                let mut choices = numbered(&own.unwrap_or("unnamed".into()), ' ');
                names[index] = choices.find(|name| is_free(name, &names));
            }
        }
        names.into_iter().flatten().collect()
    }
}

/// The words and numbers of a name, in lower case: `WallSlide_2` has three.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let runs = letters.chunk_by(|a, b| {
        a.is_numeric() && b.is_numeric()
            || a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    });
    let runs = runs.filter(|run| run[0].is_alphanumeric());
    runs.map(|run| String::from_iter(run).to_lowercase())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn artists_names_find_their_states() {
        for (cast, given, expected) in [
            (
                Cast::Player,
                "Idle,Walk,Die,Crouch,Attack",
                "idle,run,death,crouch,attack",
            ),
            (Cast::Player, "Walk,Run", "walk,run"),
            (
                Cast::Player,
                "Crouch Walk,Walk,Duck",
                "crouch walk,run,crouch",
            ),
            (
                Cast::Player,
                "HeroWallSlide,hero_jump_down,Jump",
                "wall_slide,fall,jump",
            ),
            (Cast::Player, "Run,run,", "run,run 2,unnamed"),
            (Cast::Thing, "Walk,Death,Idle", "moving,fired,idle"),
            (Cast::Thing, "eagle-attack", "idle"),
            (Cast::Switch, "crank-down,crank-up", "on,off"),
            (Cast::Gate, "door-opened,closed", "off,on"),
        ] {
            let given = Vec::from_iter(given.split(',').map(String::from));
            assert_eq!(cast.name_all(&given, &[]).join(","), expected);
        }
    }
}
