//! Pads on Linux, read straight from the kernel, which needs no library to build or to run.

mod mapping;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{env, fs, thread};

use evdev::{Device, KeyCode};

use self::mapping::{Description, Mapping};
use super::PadEvent;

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
    let mapping = mapping_of(&device);
    while let Ok(events) = device.fetch_events() {
        let mut events = events.flat_map(|event| mapping.translate(event.destructure()));
        if !events.all(&report) {
            return;
        }
    }
    report(PadEvent::Unplugged);
}

fn mapping_of(device: &Device) -> Mapping {
    let keys = device.supported_keys().into_iter();
    let pad = Description {
        id: device.input_id(),
        keys: keys.flat_map(|keys| keys.iter()).collect(),
        axes: device.get_absinfo().into_iter().flatten().collect(),
    };
    // Steam sets this, and so can a player whose pad the database lacks.
    Mapping::of(
        pad,
        &env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default(),
    )
}

#[cfg(test)]
mod tests {
    use super::super::PadButton;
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
}
