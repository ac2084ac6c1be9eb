//! Pads on Linux, read straight from the kernel, which needs no library to build or to run.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{fs, thread};

use evdev::{AbsInfo, AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};

use super::{PadButton, PadEvent};

const DEVICES: &str = "/dev/input";
const SCAN_INTERVAL: Duration = Duration::from_secs(1);
/// While nobody polls, readers wait at this many events; `evdev` catches up afterwards.
const BACKLOG: usize = 256;

/// Listens to every pad that is or will be plugged in, until it is dropped.
pub(in crate::controls) struct Source {
    events: Receiver<(usize, PadEvent)>,
    _alive: Arc<()>,
}

impl Source {
    pub(in crate::controls) fn open(context: &egui::Context) -> Option<Self> {
        let (sender, events) = mpsc::sync_channel(BACKLOG);
        let alive = Arc::new(());
        let (context, owner) = (context.clone(), Arc::downgrade(&alive));
        let scanner = thread::Builder::new().name("pad scanner".into());
        let started = scanner.spawn(move || scan(&owner, &sender, &context));
        started.ok().map(|_| Self {
            events,
            _alive: alive,
        })
    }

    pub(in crate::controls) fn next(&mut self) -> Option<(usize, PadEvent)> {
        self.events.try_recv().ok()
    }
}

fn scan(owner: &Weak<()>, sender: &SyncSender<(usize, PadEvent)>, context: &egui::Context) {
    // Opening a device is slow, so each is opened once. One that refuses is tried again, since
    // permission is granted a moment after it appears.
    let mut opened = BTreeSet::new();
    let mut next_id = 0;
    while owner.strong_count() > 0 {
        let present = device_nodes();
        opened.retain(|node| present.contains(node));
        for node in present {
            if opened.contains(&node) {
                continue;
            }
            let Ok(device) = Device::open(&node.0) else {
                continue;
            };
            opened.insert(node);
            if is_pad(&device) {
                next_id += 1;
                let (sender, context) = (sender.clone(), context.clone());
                let report = move |event| {
                    let heard = sender.send((next_id, event)).is_ok();
                    context.request_repaint();
                    heard
                };
                let reader = thread::Builder::new().name("pad reader".into());
                _ = reader.spawn(move || read(device, report));
            }
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

/// Each path with its inode, which tells a pad from the one that had its name a second ago.
fn device_nodes() -> BTreeSet<(PathBuf, u64)> {
    use std::os::unix::fs::DirEntryExt;
    let entries = fs::read_dir(DEVICES).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
        .map(|entry| (entry.path(), entry.ino()))
        .collect()
}

fn is_pad(device: &Device) -> bool {
    let has = |key| device.supported_keys().is_some_and(|all| all.contains(key));
    has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_TRIGGER)
}

/// Reports a pad's events until it is unplugged or `report` says that nobody listens.
fn read(mut device: Device, report: impl Fn(PadEvent) -> bool) {
    let layout = PadModel::of(&device);
    while let Ok(events) = device.fetch_events() {
        let mut events = events.flat_map(|event| layout.translate(event.destructure()));
        if !events.all(&report) {
            return;
        }
    }
    report(PadEvent::Unplugged);
}

/// What differs from one make of pad to another.
struct PadModel {
    axes: Vec<(Axis, AbsInfo)>,
    /// Sony's and Nintendo's drivers name buttons by their place. The rest follow the Xbox driver,
    /// which calls the left button `BTN_X`, the same code as `BTN_NORTH`.
    named_by_place: bool,
}

impl PadModel {
    fn of(device: &Device) -> Self {
        const SONY: u16 = 0x054c;
        const NINTENDO: u16 = 0x057e;
        Self {
            axes: device.get_absinfo().into_iter().flatten().collect(),
            named_by_place: matches!(device.input_id().vendor(), SONY | NINTENDO),
        }
    }

    fn translate(&self, event: EventSummary) -> Vec<PadEvent> {
        match event {
            EventSummary::Key(_, key, value) => {
                Vec::from_iter(self.button(key).map(|b| PadEvent::Button(b, value != 0)))
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value),
            _ => Vec::new(),
        }
    }

    fn button(&self, key: KeyCode) -> Option<PadButton> {
        Some(match key {
            KeyCode::BTN_NORTH if self.named_by_place => PadButton::North,
            KeyCode::BTN_WEST if self.named_by_place => PadButton::West,
            // The second of each pair is how a plain USB joystick numbers its buttons.
            KeyCode::BTN_SOUTH | KeyCode::BTN_TRIGGER => PadButton::South,
            KeyCode::BTN_EAST | KeyCode::BTN_THUMB => PadButton::East,
            KeyCode::BTN_NORTH | KeyCode::BTN_THUMB2 => PadButton::West,
            KeyCode::BTN_WEST | KeyCode::BTN_TOP => PadButton::North,
            KeyCode::BTN_TL | KeyCode::BTN_TOP2 => PadButton::LeftBumper,
            KeyCode::BTN_TR | KeyCode::BTN_PINKIE => PadButton::RightBumper,
            KeyCode::BTN_TL2 | KeyCode::BTN_BASE => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 | KeyCode::BTN_BASE2 => PadButton::RightTrigger,
            KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => PadButton::Select,
            KeyCode::BTN_START | KeyCode::BTN_BASE4 => PadButton::Start,
            // The second of each pair is a wireless Xbox 360 pad's.
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => PadButton::Right,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => PadButton::Down,
            _ => return None,
        })
    }

    fn axis(&self, axis: Axis, value: i32) -> Vec<PadEvent> {
        let Some((_, range)) = self.axes.iter().find(|(known, _)| *known == axis) else {
            return Vec::new();
        };
        let (low, high) = (range.minimum() as f32, range.maximum() as f32);
        let tilt = (2.0 * value as f32 - low - high) / (high - low).max(1.0);
        let hat = |negative, positive| {
            let halves = [(negative, tilt < -0.5), (positive, tilt > 0.5)];
            Vec::from(halves.map(|(button, down)| PadEvent::Button(button, down)))
        };
        // On a plain joystick these axes are a second stick, which rests in the middle.
        let trigger = |button| vec![PadEvent::Button(button, tilt > 0.5)];
        match axis {
            Axis::ABS_X => vec![PadEvent::StickX(tilt)],
            Axis::ABS_Y => vec![PadEvent::StickY(tilt)],
            Axis::ABS_HAT0X => hat(PadButton::Left, PadButton::Right),
            Axis::ABS_HAT0Y => hat(PadButton::Up, PadButton::Down),
            Axis::ABS_Z | Axis::ABS_BRAKE => trigger(PadButton::LeftTrigger),
            Axis::ABS_RZ | Axis::ABS_GAS => trigger(PadButton::RightTrigger),
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use evdev::{EventType, InputEvent};

    use super::*;
    use crate::Clock;
    use crate::controls::Controls;

    #[test]
    fn a_tap_from_before_play_began_is_no_jump() {
        let (pad, events) = mpsc::channel();
        let mut controls = Controls {
            source: Some(Source {
                events,
                _alive: Arc::new(()),
            }),
            ..Controls::default()
        };
        for (button, down) in [
            (PadButton::South, true),
            (PadButton::South, false),
            (PadButton::Right, true),
        ] {
            pad.send((1, PadEvent::Button(button, down))).unwrap();
        }
        controls.release_all();
        let mut clock = Clock::default();
        controls.feed(&mut clock, false);
        clock.advance(Duration::from_millis(17));
        assert_eq!(clock.next_tick().unwrap().to_string(), "right");
    }

    #[test]
    fn kernel_events_become_buttons_and_tilts() {
        let range = |low, high| AbsInfo::new(0, low, high, 0, 0, 0);
        let layout = PadModel {
            axes: vec![
                (Axis::ABS_X, range(0, 255)),
                (Axis::ABS_HAT0Y, range(-1, 1)),
            ],
            named_by_place: false,
        };
        let translate = |kind: EventType, code, value| {
            layout.translate(InputEvent::new(kind.0, code, value).destructure())
        };
        let axis = |axis: Axis, value| translate(EventType::ABSOLUTE, axis.0, value);
        let button = PadEvent::Button;

        assert_eq!(axis(Axis::ABS_X, 0), [PadEvent::StickX(-1.0)]);
        assert_eq!(axis(Axis::ABS_X, 255), [PadEvent::StickX(1.0)]);
        assert_eq!(axis(Axis::ABS_Y, 9), []);
        assert_eq!(
            axis(Axis::ABS_HAT0Y, -1),
            [button(PadButton::Up, true), button(PadButton::Down, false)]
        );
        assert_eq!(
            translate(EventType::KEY, KeyCode::BTN_NORTH.0, 1),
            [button(PadButton::West, true)]
        );
    }
}
