//! Joysticks, paddles and the console's switches, as the chips' pins see them.

use beamrace_machine::{Button, Controls, SwitchRow};

pub(crate) const SWITCH_ROWS: &[SwitchRow] = &[
    SwitchRow { legend: "black and white", names: &["bw"] },
    SwitchRow { legend: "difficulty A", names: &["left-a", "right-a"] },
];
pub(crate) const BLACK_AND_WHITE: u64 = 1;
pub(crate) const LEFT_A: u64 = 2;
pub(crate) const RIGHT_A: u64 = 4;

/// SWCHA. A pin is low while its switch is closed. A paddle's button is on a joystick's right or left pin.
pub(crate) fn joystick_port(controls: &Controls) -> u8 {
    let stick = |player: usize| {
        let pins = [Button::Up, Button::Down, Button::Left, Button::Right].into_iter().zip(0..);
        pins.map(|(button, pin)| u8::from(controls.holds(player, button)) << pin).sum::<u8>()
    };
    let paddle =
        |player: usize| u8::from(controls.paddles[player].is_some() && controls.holds(player, Button::Fire));
    !(stick(0) << 4 | stick(1) | paddle(0) << 7 | paddle(1) << 6)
}

/// Whether each joystick's button is down. A player with a paddle has none.
pub(crate) fn fire_buttons(controls: &Controls) -> [bool; 2] {
    [0, 1].map(|player| controls.paddles[player].is_none() && controls.holds(player, Button::Fire))
}

/// SWCHB. Game Reset is what starts a game, so `start` presses it too.
pub(crate) fn switch_port(controls: &Controls, switches: u64) -> u8 {
    let held = |button| controls.holds(0, button) || controls.holds(1, button);
    let low = [
        (held(Button::Reset) || held(Button::Start), 0x01),
        (held(Button::Select), 0x02),
        (switches & BLACK_AND_WHITE != 0, 0x08),
        (switches & LEFT_A == 0, 0x40),
        (switches & RIGHT_A == 0, 0x80),
    ];
    !low.iter().filter(|(is_low, _)| *is_low).map(|(_, pin)| pin).sum::<u8>()
}
