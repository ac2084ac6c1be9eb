//! The tutorial does what it says.

mod steps;

use crate::support::{Session, jumpline, write};

#[test]
fn following_it_makes_a_sound_game() {
    let mut s = Session::empty();
    let manual = include_str!("../../../../docs/tutorial.md");
    steps::follow(&mut s, |_, picture| {
        assert!(manual.contains(&format!("(images/{picture}.png)")));
    });
    let report = &jumpline(s.dir(), "check Miner --strict --json").json()[0];
    assert_eq!(report["verdict"], "solved");
    assert_eq!(report.get("guessed"), None);
    for list in ["problems", "softlocks"] {
        assert_eq!(report[list], serde_json::json!([]), "{list}");
    }
    assert!(s.dir().join("Miner/levels/01.run").exists());
}
