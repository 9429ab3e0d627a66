//! Pads through gilrs.

use beamrace_machine::Button;
use gilrs::{Axis, Gilrs};

use super::{Pad, PadInput, combine};

const BUTTONS: [(gilrs::Button, Button); 10] = [
    (gilrs::Button::South, Button::Fire),
    (gilrs::Button::East, Button::Up),
    (gilrs::Button::West, Button::Fire2),
    (gilrs::Button::North, Button::Fire2),
    (gilrs::Button::Start, Button::Start),
    (gilrs::Button::Select, Button::Select),
    (gilrs::Button::DPadLeft, Button::Left),
    (gilrs::Button::DPadRight, Button::Right),
    (gilrs::Button::DPadUp, Button::Up),
    (gilrs::Button::DPadDown, Button::Down),
];

pub(crate) struct Pads(Option<Gilrs>);

impl Pads {
    pub(crate) fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub(crate) fn poll(&mut self) -> PadInput {
        let Some(gilrs) = &mut self.0 else { return PadInput::default() };
        while gilrs.next_event().is_some() {}
        combine(gilrs.gamepads().map(|(_, pad)| {
            Pad {
                sticks: [[Axis::LeftStickX, Axis::LeftStickY], [Axis::DPadX, Axis::DPadY]]
                    .map(|stick| stick.map(|axis| pad.value(axis))),
                buttons: BUTTONS
                    .iter()
                    .filter(|(code, _)| pad.is_pressed(*code))
                    .map(|(_, button)| *button)
                    .collect(),
                shoulders: [gilrs::Button::LeftTrigger, gilrs::Button::RightTrigger]
                    .map(|code| pad.is_pressed(code)),
            }
        }))
    }
}
