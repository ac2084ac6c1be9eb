//! Which of a pad's buttons and axes is which. The kernel's names for them differ from pad to pad.

use evdev::{AbsInfo, AbsoluteAxisCode as Axis, EventSummary, InputId, KeyCode};

use super::super::{PadButton, PadEvent};

/// The Linux rows of SDL's controller database. `cargo xtask pads` writes it.
const DATABASE: &str = include_str!("database.txt");
/// How far an axis must go to count as a button. A second stick rests at 0, and a trigger at -1.
const PRESSED: f32 = 0.5;

/// What the kernel says of a pad.
pub(super) struct Description {
    pub(super) id: InputId,
    /// Both in the order of their codes.
    pub(super) keys: Vec<KeyCode>,
    pub(super) axes: Vec<(Axis, AbsInfo)>,
}

#[derive(Clone, Copy)]
enum Input {
    Key(KeyCode),
    /// With -1 for an axis that counts the other way.
    Axis(Axis, f32),
}

#[derive(Clone, Copy)]
enum Output {
    Button(PadButton),
    StickX,
    StickY,
}

/// Turns one pad's kernel events into ours.
pub(super) struct Mapping {
    ranges: Vec<(Axis, AbsInfo)>,
    bindings: Vec<(Input, Output)>,
}

impl Mapping {
    /// `own_rows` are the player's, in the database's format, and come before it.
    pub(super) fn of(pad: Description, own_rows: &str) -> Self {
        let bindings = match row_for(&pad.id, own_rows).or_else(|| row_for(&pad.id, DATABASE)) {
            Some(row) => Vec::from_iter(row.split(',').filter_map(|field| {
                let (output, input) = field.split_once(':')?;
                Some((pad.input(input)?, Output::named(output)?))
            })),
            None => by_convention(pad.id.vendor()),
        };
        let ranges = pad.axes;
        Self { ranges, bindings }
    }

    pub(super) fn translate(&self, event: EventSummary) -> Vec<PadEvent> {
        let events = self.bindings.iter().filter_map(|&(input, output)| {
            let value = match (input, &event) {
                (Input::Key(key), &EventSummary::Key(_, code, value)) if code == key => {
                    f32::from(value != 0)
                }
                (Input::Axis(axis, sign), &EventSummary::AbsoluteAxis(_, code, value))
                    if code == axis =>
                {
                    sign * self.tilt(axis, value)?
                }
                _ => return None,
            };
            Some(match output {
                Output::Button(button) => PadEvent::Button(button, value > PRESSED),
                Output::StickX => PadEvent::StickX(value),
                Output::StickY => PadEvent::StickY(value),
            })
        });
        events.collect()
    }

    /// From -1 to 1.
    fn tilt(&self, axis: Axis, value: i32) -> Option<f32> {
        let (_, range) = self.ranges.iter().find(|(known, _)| *known == axis)?;
        let (low, high) = (range.minimum() as f32, range.maximum() as f32);
        Some((2.0 * value as f32 - low - high) / (high - low).max(1.0))
    }
}

/// A row starts with the pad's bus, vendor, product and version, each as eight hex digits of which
/// the first four count. Without a row for this version, one for another will do.
fn row_for<'a>(id: &InputId, rows: &'a str) -> Option<&'a str> {
    let wanted = [id.bus_type().0, id.vendor(), id.product(), id.version()];
    let agreement = |row: &str| {
        let number = |part: usize| u16::from_str_radix(row.get(8 * part..)?.get(..4)?, 16).ok();
        let agrees = |part: &usize| number(*part) == Some(wanted[*part].swap_bytes());
        (0..wanted.len()).take_while(agrees).count()
    };
    [4, 3]
        .into_iter()
        .find_map(|parts| rows.lines().find(|row| agreement(row) == parts))
}

impl Description {
    /// Reads `b3`, `h0.4`, `a1`, `-a1` or `a2~`, which count what the pad has as SDL does.
    fn input(&self, name: &str) -> Option<Input> {
        if let Some(number) = name.strip_prefix('b') {
            let first = self.keys.partition_point(|key| *key < KeyCode::BTN_TRIGGER);
            let (others, buttons) = self.keys.split_at(first);
            let key = buttons.iter().chain(others).nth(number.parse().ok()?)?;
            return Some(Input::Key(*key));
        }
        if let Some((number, direction)) = name.strip_prefix('h').and_then(|it| it.split_once('.'))
        {
            let [x, y] = self.hats().nth(number.parse().ok()?)?;
            return match direction {
                "1" => Some(Input::Axis(y, -1.0)),
                "2" => Some(Input::Axis(x, 1.0)),
                "4" => Some(Input::Axis(y, 1.0)),
                "8" => Some(Input::Axis(x, -1.0)),
                _ => None,
            };
        }
        let number = name.trim_matches(['+', '-', '~']).strip_prefix('a')?;
        let axes = self.axes.iter().map(|(axis, _)| *axis);
        let mut axes = axes.filter(|axis| !self.hats().any(|hat| hat.contains(axis)));
        let is_reversed = name.starts_with('-') != name.ends_with('~');
        let sign = if is_reversed { -1.0 } else { 1.0 };
        Some(Input::Axis(axes.nth(number.parse().ok()?)?, sign))
    }

    /// The pairs of axes that are d-pads. Some pads use their codes for touchpads and triggers.
    fn hats(&self) -> impl Iterator<Item = [Axis; 2]> {
        let pairs = (Axis::ABS_HAT0X.0..=Axis::ABS_HAT3X.0).step_by(2);
        pairs.map(|x| [Axis(x), Axis(x + 1)]).filter(|pair| {
            let present = self.axes.iter().filter(|(axis, _)| pair.contains(axis));
            let ranges = Vec::from_iter(present.map(|(_, range)| range));
            let has_three_steps = |it: &&AbsInfo| (it.minimum(), it.maximum()) == (-1, 1);
            let is_exact = |it: &&AbsInfo| [it.fuzz(), it.flat(), it.resolution()] == [0; 3];
            !ranges.is_empty()
                && (ranges.iter().all(has_three_steps) || ranges.iter().all(is_exact))
        })
    }
}

impl Output {
    fn named(name: &str) -> Option<Self> {
        Some(Self::Button(match name {
            "leftx" => return Some(Self::StickX),
            "lefty" => return Some(Self::StickY),
            "-leftx" => PadButton::StickLeft,
            "+leftx" => PadButton::StickRight,
            "-lefty" => PadButton::StickUp,
            "+lefty" => PadButton::StickDown,
            "a" => PadButton::South,
            "b" => PadButton::East,
            "x" => PadButton::West,
            "y" => PadButton::North,
            "leftshoulder" => PadButton::LeftBumper,
            "rightshoulder" => PadButton::RightBumper,
            "lefttrigger" => PadButton::LeftTrigger,
            "righttrigger" => PadButton::RightTrigger,
            "back" => PadButton::Select,
            "start" => PadButton::Start,
            "dpleft" => PadButton::Left,
            "dpright" => PadButton::Right,
            "dpup" => PadButton::Up,
            "dpdown" => PadButton::Down,
            _ => return None,
        }))
    }
}

/// For a pad that the database lacks: what most drivers mean by each code.
fn by_convention(vendor: u16) -> Vec<(Input, Output)> {
    use {KeyCode as Key, PadButton as Button};
    const SONY: u16 = 0x054c;
    const NINTENDO: u16 = 0x057e;
    // Their drivers name buttons by place. The rest follow the Xbox driver, which calls the left
    // button `BTN_X`, the same code as `BTN_NORTH`.
    let (west, north) = match vendor {
        SONY | NINTENDO => (Key::BTN_WEST, Key::BTN_NORTH),
        _ => (Key::BTN_NORTH, Key::BTN_WEST),
    };
    // The second of each pair is a plain USB joystick's, or for the d-pad a wireless Xbox 360 pad's.
    let keys = [
        ([Key::BTN_SOUTH, Key::BTN_TRIGGER], Button::South),
        ([Key::BTN_EAST, Key::BTN_THUMB], Button::East),
        ([west, Key::BTN_THUMB2], Button::West),
        ([north, Key::BTN_TOP], Button::North),
        ([Key::BTN_TL, Key::BTN_TOP2], Button::LeftBumper),
        ([Key::BTN_TR, Key::BTN_PINKIE], Button::RightBumper),
        ([Key::BTN_TL2, Key::BTN_BASE], Button::LeftTrigger),
        ([Key::BTN_TR2, Key::BTN_BASE2], Button::RightTrigger),
        ([Key::BTN_SELECT, Key::BTN_BASE3], Button::Select),
        ([Key::BTN_START, Key::BTN_BASE4], Button::Start),
        ([Key::BTN_DPAD_LEFT, Key::BTN_TRIGGER_HAPPY1], Button::Left),
        (
            [Key::BTN_DPAD_RIGHT, Key::BTN_TRIGGER_HAPPY2],
            Button::Right,
        ),
        ([Key::BTN_DPAD_UP, Key::BTN_TRIGGER_HAPPY3], Button::Up),
        ([Key::BTN_DPAD_DOWN, Key::BTN_TRIGGER_HAPPY4], Button::Down),
    ];
    let axes = [
        (Axis::ABS_X, 1.0, Output::StickX),
        (Axis::ABS_Y, 1.0, Output::StickY),
        (Axis::ABS_HAT0X, -1.0, Output::Button(Button::Left)),
        (Axis::ABS_HAT0X, 1.0, Output::Button(Button::Right)),
        (Axis::ABS_HAT0Y, -1.0, Output::Button(Button::Up)),
        (Axis::ABS_HAT0Y, 1.0, Output::Button(Button::Down)),
        (Axis::ABS_Z, 1.0, Output::Button(Button::LeftTrigger)),
        (Axis::ABS_BRAKE, 1.0, Output::Button(Button::LeftTrigger)),
        (Axis::ABS_RZ, 1.0, Output::Button(Button::RightTrigger)),
        (Axis::ABS_GAS, 1.0, Output::Button(Button::RightTrigger)),
    ];
    let keys = keys.map(|(pair, button)| pair.map(|key| (Input::Key(key), Output::Button(button))));
    let axes = axes.map(|(axis, sign, output)| (Input::Axis(axis, sign), output));
    [keys.as_flattened(), &axes].concat()
}

#[cfg(test)]
mod tests {
    use evdev::{BusType, EventType, InputEvent};

    use super::*;
    use PadEvent::Button;

    fn pad(
        bus: BusType,
        [vendor, product, version]: [u16; 3],
        keys: impl IntoIterator<Item = u16>,
        axes: &[(&[u16], AbsInfo)],
    ) -> Description {
        let each = |&(codes, range): &(&[u16], _)| {
            Vec::from_iter(codes.iter().map(|it| (Axis(*it), range)))
        };
        Description {
            id: InputId::new(bus, vendor, product, version),
            keys: keys.into_iter().map(KeyCode).collect(),
            axes: axes.iter().flat_map(each).collect(),
        }
    }

    fn range(low: i32, high: i32, resolution: i32) -> AbsInfo {
        AbsInfo::new(0, low, high, 0, 0, resolution)
    }

    fn press(mapping: &Mapping, key: KeyCode) -> Vec<PadEvent> {
        mapping.translate(InputEvent::new(EventType::KEY.0, key.0, 1).destructure())
    }

    fn push(mapping: &Mapping, axis: Axis, value: i32) -> Vec<PadEvent> {
        mapping.translate(InputEvent::new(EventType::ABSOLUTE.0, axis.0, value).destructure())
    }

    fn plain(id: [u16; 3], bus: BusType) -> Description {
        let keys = [KeyCode::KEY_MENU.0].into_iter().chain(0x130..=0x139);
        let sticks: (&[u16], _) = (&[0, 1, 2, 3, 4, 5], range(0, 255, 0));
        pad(bus, id, keys, &[sticks, (&[16, 17], range(-1, 1, 0))])
    }

    #[test]
    fn start_is_start_on_an_xbox_pad_over_bluetooth() {
        for version in [0x0903, 0x0001] {
            let xbox = Mapping::of(plain([0x045e, 0x02e0, version], BusType::BUS_BLUETOOTH), "");
            assert_eq!(
                press(&xbox, KeyCode::BTN_TR),
                [Button(PadButton::Start, true)]
            );
            assert_eq!(
                press(&xbox, KeyCode::BTN_C),
                [Button(PadButton::West, true)]
            );
            let up = push(&xbox, Axis::ABS_HAT0Y, -1);
            assert_eq!(
                up,
                [Button(PadButton::Down, false), Button(PadButton::Up, true)]
            );
        }
    }

    #[test]
    fn the_steam_decks_back_buttons_and_touchpads_are_no_d_pad() {
        let face = [0x121, 0x122, 0x126, 0x130, 0x131, 0x133, 0x134];
        let keys = (face.into_iter().chain(0x136..=0x13e))
            .chain(0x220..=0x223)
            .chain(0x2c0..=0x2c3);
        let axes: [(&[u16], _); 2] = [
            (&[0, 1, 3, 4, 16, 17, 18, 19], range(-32767, 32767, 1638)),
            (&[20, 21], range(0, 32767, 5461)),
        ];
        let deck = pad(BusType::BUS_USB, [0x28de, 0x1205, 0x0111], keys, &axes);
        let deck = Mapping::of(deck, "");
        assert_eq!(press(&deck, KeyCode::BTN_TRIGGER_HAPPY1), []);
        assert_eq!(press(&deck, KeyCode::BTN_THUMB), []);
        assert_eq!(push(&deck, Axis::ABS_HAT0X, 32767), []);
        let left = press(&deck, KeyCode::BTN_DPAD_LEFT);
        assert_eq!(left, [Button(PadButton::Left, true)]);
        let trigger = push(&deck, Axis::ABS_HAT2Y, 32767);
        assert_eq!(trigger, [Button(PadButton::LeftTrigger, true)]);
    }

    #[test]
    fn a_players_own_row_wins_and_may_reverse_or_halve_an_axis() {
        let row = "junk\n0500abcd5e040000e002000003090000,Mine,a:b10,lefty:a1~,dpleft:-a0,b:b99";
        let mine = Mapping::of(plain([0x045e, 0x02e0, 0x0903], BusType::BUS_BLUETOOTH), row);
        assert_eq!(
            press(&mine, KeyCode::KEY_MENU),
            [Button(PadButton::South, true)]
        );
        assert_eq!(push(&mine, Axis::ABS_Y, 0), [PadEvent::StickY(1.0)]);
        assert_eq!(push(&mine, Axis::ABS_X, 0), [Button(PadButton::Left, true)]);
    }

    #[test]
    fn an_unknown_pad_goes_by_the_kernels_names() {
        let other = Mapping::of(plain([0xfffe, 1, 1], BusType::BUS_USB), "");
        assert_eq!(push(&other, Axis::ABS_X, 0), [PadEvent::StickX(-1.0)]);
        assert_eq!(push(&other, Axis::ABS_X, 255), [PadEvent::StickX(1.0)]);
        assert_eq!(push(&other, Axis::ABS_GAS, 9), []);
        let up = push(&other, Axis::ABS_HAT0Y, -1);
        assert_eq!(
            up,
            [Button(PadButton::Up, true), Button(PadButton::Down, false)]
        );
        assert_eq!(
            press(&other, KeyCode::BTN_NORTH),
            [Button(PadButton::West, true)]
        );
    }
}
