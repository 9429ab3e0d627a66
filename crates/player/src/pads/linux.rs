//! Pads through Linux's event devices, which need no C library.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use beamrace_machine::Button;
use evdev::{AbsoluteAxisCode as Axis, Device, KeyCode};

use super::{Pad, PadInput, combine};

const SEARCH_INTERVAL: Duration = Duration::from_secs(2);
/// The east button thrusts too, since leaning a stick up and sideways at once is awkward.
const BUTTONS: [(KeyCode, Button); 12] = [
    (KeyCode::BTN_SOUTH, Button::Fire),
    (KeyCode::BTN_EAST, Button::Up),
    (KeyCode::BTN_WEST, Button::Fire2),
    (KeyCode::BTN_NORTH, Button::Fire2),
    (KeyCode::BTN_START, Button::Start),
    (KeyCode::BTN_SELECT, Button::Select),
    (KeyCode::BTN_DPAD_LEFT, Button::Left),
    (KeyCode::BTN_DPAD_RIGHT, Button::Right),
    (KeyCode::BTN_DPAD_UP, Button::Up),
    (KeyCode::BTN_DPAD_DOWN, Button::Down),
    (KeyCode::BTN_TRIGGER, Button::Fire),
    (KeyCode::BTN_THUMB, Button::Fire2),
];

pub(crate) struct Pads {
    open: Vec<(PathBuf, Device)>,
    found: Receiver<Vec<(PathBuf, Device)>>,
}

fn is_pad(device: &Device) -> bool {
    device
        .supported_keys()
        .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER))
}

/// `None` once it is unplugged.
fn read(device: &Device) -> Option<Pad> {
    let keys = device.get_key_state().ok()?;
    let axes = device.get_abs_state().ok()?;
    let lean = |axis: Axis| {
        let state = axes[usize::from(axis.0)];
        let (low, high) = (state.minimum as f32, state.maximum as f32);
        if high > low { 2.0 * (state.value as f32 - low) / (high - low) - 1.0 } else { 0.0 }
    };
    Some(Pad {
        sticks: [[lean(Axis::ABS_X), -lean(Axis::ABS_Y)], [lean(Axis::ABS_HAT0X), -lean(Axis::ABS_HAT0Y)]],
        buttons: BUTTONS.iter().filter(|(code, _)| keys.contains(*code)).map(|(_, button)| *button).collect(),
        shoulders: [KeyCode::BTN_TL, KeyCode::BTN_TR].map(|code| keys.contains(code)),
    })
}

impl Pads {
    pub(crate) fn open() -> Self {
        let (sender, found) = mpsc::sync_channel(0);
        // Opening every input device can take a good part of a second, so it is kept off the window's thread.
        std::thread::spawn(move || {
            while sender.send(evdev::enumerate().filter(|(_, device)| is_pad(device)).collect()).is_ok() {
                std::thread::sleep(SEARCH_INTERVAL);
            }
        });
        Self { open: Vec::new(), found }
    }

    pub(crate) fn poll(&mut self) -> PadInput {
        for (path, device) in self.found.try_recv().unwrap_or_default() {
            if self.open.iter().all(|(known, _)| *known != path) {
                self.open.push((path, device));
            }
        }
        let mut pads = Vec::new();
        self.open.retain(|(_, device)| read(device).map(|pad| pads.push(pad)).is_some());
        combine(pads)
    }
}
