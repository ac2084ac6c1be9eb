//! Keys, and jumps given by height and time.

use jumpline_physics::{Length, Preset, Tuning};
use proptest::prelude::*;

use crate::properties::config;
use crate::scene::*;

/// The height and the rising ticks of a held jump, as played.
fn played(tuning: &Tuning) -> (Length, u32) {
    let mut player = Player::new(&[ground()], at(0, 0), tuning.clone());
    let trace = player.hold(tuning.jump_time() + 5, JUMP);
    (
        peak(&trace),
        trace
            .iter()
            .take_while(|state| state.velocity().y < px(0))
            .count() as u32,
    )
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_jump_reaches_the_height_asked_for_in_the_time_asked_for(
        preset in prop::sample::select(Preset::ALL),
        height in 40.0..2000.0,
        ticks in 1_u32..50,
    ) {
        let mut tuning = preset.tuning();
        tuning.set_jump_height(px(height));
        let (reached, _) = played(&tuning);
        prop_assert!(px(height) <= reached && reached < px(height + 0.05), "{reached:?}");
        prop_assert_eq!(tuning.gravity, preset.tuning().gravity);

        tuning.set_jump(px(height), ticks);
        prop_assert_eq!(played(&tuning), (tuning.jump_height(), ticks));
        prop_assert!(px(height) <= tuning.jump_height() && tuning.jump_height() < px(height + 0.05));
    }

    #[test]
    fn any_values_in_range_play_without_a_panic(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut tuning = Tuning::from_values(|key| [key.min, key.max, key.default_in(Preset::Modern, 32.0)][rng.usize(..3)]);
        tuning.set_jump(tuning.jump_height(), rng.u32(..600));
        let parts = [ground(), ramp(40, -60, 90, 60), ladder(-16, -90, 32, 90), block(-90, -50, 20, 9).moving(1, 0)];
        let mut player = Player::new(&parts, at(0, 0), tuning);
        for _ in 0..30 {
            player.hold(3, jumpline_physics::Buttons::from_bits(rng.u8(..)));
        }
    }
}

#[test]
fn a_bad_value_is_named_with_its_range() {
    let error = |name, text| {
        Tuning::KEYS
            .iter()
            .find(|key| key.name == name)
            .unwrap()
            .parse(text)
            .unwrap_err()
    };
    for text in ["-1", "100001", "NaN", "inf", "fast", ""] {
        let expected = format!("`run_speed` must be a number from 0 to 100000 px/s, not `{text}`");
        assert_eq!(error("run_speed", text).to_string(), expected);
    }
    assert_eq!(
        error("air_jumps", "1.5").to_string(),
        "`air_jumps` must be a whole number from 0 to 1000, not `1.5`"
    );
    assert_eq!(
        error("dash", "2").to_string(),
        "`dash` must be true or false, not `2`"
    );
}
