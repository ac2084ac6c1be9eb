//! Rules that follow a stroke.

use jumpline_level::automap::Scope;

use crate::support::{Folder, level, rule_map};

#[test]
fn erasing_takes_the_dressing_away_and_leaves_handwork() {
    let grass = rule_map("", &["input_g: _ #", "output_d: b ."]);
    let mut folder = Folder::new(&level(&["g: ... ... ...", "d: ..p ... ..."]), &[grass]);
    assert_eq!(
        folder.paint("g", &[([0, 2], 'a'), ([1, 2], 'a')]).rows("d"),
        "..p bb. ..."
    );
    assert_eq!(folder.paint("g", &[([1, 1], 'a')]).rows("d"), ".bp b.. ...");
    assert_eq!(folder.paint("g", &[([0, 2], '.')]).rows("d"), ".bp ... ...");
    assert_eq!(folder.paint("d", &[([1, 0], 'p')]).rows("d"), ".pp ... ...");
    assert_eq!(folder.paint("g", &[([1, 1], '.')]).rows("d"), ".pp .b. ...");
}

#[test]
fn a_rule_that_changes_its_own_layer_puts_back_what_it_replaced() {
    let turf = rule_map("", &["input_g: _ a", "output_g: . b"]);
    let mut folder = Folder::new(&level(&["g: . . ."]), &[turf]);
    assert_eq!(folder.paint("g", &[([0, 2], 'a')]).rows("g"), ". . b");
    assert_eq!(folder.paint("g", &[([0, 1], 'a')]).rows("g"), ". b a");
    assert_eq!(folder.paint("g", &[([0, 1], '.')]).rows("g"), ". . b");
}

#[test]
fn choices_that_tiled_made_stay_when_a_neighbour_is_painted() {
    let layers = [
        "input_g: -#-",
        "output1_d: .b.",
        "output2_d: .c.",
        "output3_d: .d.",
    ];
    for dressing in [".b.", ".c.", ".d."] {
        let tmx = level(&["g: .a.", &format!("d: {dressing}")]);
        let mut folder = Folder::new(&tmx, &[rule_map("", &layers)]);
        assert_eq!(folder.paint("g", &[([0, 0], 'a')]).rows("d"), dressing);
        assert_eq!(folder.paint("g", &[([1, 0], '.')]).rows("d"), "...");
    }
}

#[test]
fn a_stroke_does_not_cut_into_results_that_must_not_overlap() {
    let pairs = rule_map("NoOverlappingOutput=true", &["input_g: aa", "output_d: bc"]);
    let mut folder = Folder::new(&level(&["g: ....."]), &[pairs]);
    assert_eq!(
        folder.paint("g", &[([2, 0], 'a'), ([3, 0], 'a')]).rows("d"),
        "..bc."
    );
    assert_eq!(folder.paint("g", &[([1, 0], 'a')]).rows("d"), "..bc.");
    assert_eq!(folder.paint("g", &[([0, 0], 'a')]).rows("d"), "bcbc.");
}

#[test]
fn lifting_undoes_applying() {
    let rules = rule_map("", &["input_g: _ a", "output_d: c .", "output_g: . b"]);
    let mut folder = Folder::new(&level(&["g: .. aa", "d: .. p."]), &[rules]);
    assert_eq!(folder.automap(Scope::Whole).rows("d"), "cc p.");
    folder.automap(Scope::Lift);
    assert_eq!([folder.rows("g"), folder.rows("d")], [".. aa", ".. p."]);
}

/// A rule map that looks at the layer `from`, and puts `tile` or `other` on the layer `to`.
fn random_rule(rng: &mut fastrand::Rng, [from, to]: [&str; 2], [tile, other]: [char; 2]) -> String {
    let mut pattern = Vec::from_iter((0..9).map(|_| {
        rng.choice(['-', '-', '-', '-', '-', '#', '_', 'a', 'b'])
            .unwrap()
    }));
    pattern[4] = '#';
    let rows = |cells: &[char]| Vec::from_iter(cells.chunks(3).map(String::from_iter)).join(" ");
    let place = rng.usize(..9);
    let result = |letter| {
        rows(&Vec::from_iter(
            (0..9).map(|at| if at == place { letter } else { '.' }),
        ))
    };
    let layers = [
        format!("input_{from}: {}", rows(&pattern)),
        format!("output1_{to}: {}", result(tile)),
        format!("output2_{to}: {}", result(other)),
    ];
    let options = [
        "",
        "WrapBorder=true",
        "OverflowBorder=true",
        "MatchOutsideMap=true ModX=3",
        "Probability=0.6",
        "MatchInOrder=true AutomappingRadius=2",
    ];
    rule_map(
        rng.choice(options).unwrap(),
        &layers.each_ref().map(String::as_str),
    )
}

#[test]
fn any_strokes_end_as_applying_the_rules_to_the_bare_map_would() {
    const SIZE: [i32; 2] = [68, 5];
    let blank = format!(
        "g: {}",
        vec![".".repeat(SIZE[0] as usize); SIZE[1] as usize].join(" ")
    );
    let mut dressed_cells = 0;
    for seed in 0..60 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let rules = [
            random_rule(rng, ["g", "d"], ['a', 'b']),
            random_rule(rng, ["g", "d"], ['c', 'd']),
            random_rule(rng, ["d", "e"], ['e', 'f']),
            random_rule(rng, ["g", "e"], ['g', 'h']),
        ];
        let mut live = Folder::new(&level(&[&blank]), &rules);
        let mut bare = Folder::new(&level(&[&blank]), &[]);
        for _ in 0..12 {
            // Across the edge of the map, and where two blocks of the search meet.
            let cell = |_| {
                (
                    [rng.i32(60..72) % SIZE[0], rng.i32(0..SIZE[1])],
                    rng.choice(['a', 'b', '.']).unwrap(),
                )
            };
            let stroke = Vec::from_iter((0..6).map(cell));
            live.paint("g", &stroke);
            bare.paint("g", &stroke);
        }
        let mut whole = Folder::new(&level(&[&format!("g: {}", bare.rows("g"))]), &rules);
        whole.automap(Scope::Whole);
        for layer in ["d", "e"] {
            assert_eq!(
                live.rows(layer),
                whole.rows(layer),
                "seed {seed}, layer {layer}"
            );
            dressed_cells += live.rows(layer).matches(char::is_alphabetic).count();
        }
    }
    assert!(dressed_cells > 200, "only {dressed_cells}");
}
