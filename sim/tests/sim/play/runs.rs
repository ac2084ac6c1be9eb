use jumpline_level::text::Encoding;
use jumpline_physics::Buttons;
use jumpline_sim::{Aim, Input, Run};
use proptest::prelude::*;

use crate::level::run;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Run, String> {
    Run::parse(bytes.as_ref(), "a.run".as_ref()).map_err(|error| error.to_string())
}

#[test]
fn a_run_reads_the_same_however_it_is_saved() {
    let expected = Ok(run("30 right, 20 right jump, 45"));
    for text in [
        "# over the gap\r\n30 right\r\n20 right jump\r\n45\r\n",
        "# over the gap\r30 right\r20 right jump\r45",
        "\n  30\tRIGHT  \n\n10 Jump right # now\n10 right jump\n0 left\n45",
    ] {
        for encoding in [
            Encoding::Utf8,
            Encoding::Utf8Bom,
            Encoding::Utf16Le,
            Encoding::Utf16Be,
        ] {
            assert_eq!(
                parse(encoding.encode(text)),
                expected,
                "{text:?} {encoding:?}"
            );
        }
    }
}

#[test]
fn a_malformed_run_names_its_line_and_the_cause() {
    for (line, cause) in [
        ("right", "not with `right`"),
        ("-3 left", "not with `-3`"),
        ("1.5 left", "not with `1.5`"),
        ("3 rihgt", "`rihgt` is not a key"),
        ("3 aim=up", "not `up`"),
        ("3 aim=1 aim=2", "only one way"),
        ("5184000", "limit of 5184000 ticks"),
        ("99999999999999999999", "limit of 5184000 ticks"),
    ] {
        let error = parse(format!("1 left\r\n\r\n{line}\r\n")).unwrap_err();
        assert!(
            error.starts_with("a.run:3: ") && error.contains(cause),
            "{error}"
        );
    }
}

proptest! {
    #[test]
    fn a_run_survives_its_text(held in prop::collection::vec((0..64u8, any::<Option<i32>>()), 0..40)) {
        let inputs = held.iter().map(|&(bits, aim)| {
            Input::from(Buttons::from_bits(bits)).aiming(aim.map(Aim::from_degrees))
        });
        let read = parse(inputs.clone().collect::<Run>().to_string()).unwrap();
        prop_assert!(read.inputs().eq(inputs));
    }
}
