//! Joysticks, paddles and the console's keys, as the chips' pins see them. A pin is low while its switch is closed.

use beamrace_machine::{Button, Controls};

pub(crate) const START: u8 = 1;
const SELECT: u8 = 2;
pub(crate) const OPTION: u8 = 4;
/// What a paddle counts up to when it is fully left, or not there.
pub(crate) const POT_LIMIT: u8 = 228;

/// PORTA. The paddles' buttons are on the first joystick's left and right pins.
pub(crate) fn joystick_port(controls: &Controls) -> u8 {
    let mut closed = 0;
    for player in 0..2 {
        for (pin, button) in [Button::Up, Button::Down, Button::Left, Button::Right].into_iter().enumerate() {
            closed |= u8::from(controls.holds(player, button)) << (4 * player + pin);
        }
        closed |= u8::from(controls.paddles[player].is_some() && controls.holds(player, Button::Fire))
            << (2 + player);
    }
    !closed
}

/// A bit for each of TRIG0 to TRIG3. An XL has no third or fourth joystick, and the last pin senses a cartridge.
pub(crate) fn triggers(controls: &Controls, has_cartridge: bool) -> u8 {
    let is_up = |player: usize| controls.paddles[player].is_some() || !controls.holds(player, Button::Fire);
    u8::from(is_up(0)) | u8::from(is_up(1)) << 1 | 4 | u8::from(has_cartridge) << 3
}

/// A bit for each of Start, Select and Option that is down.
pub(crate) fn console_keys(controls: &Controls) -> u8 {
    let keys = [(Button::Start, START), (Button::Select, SELECT), (Button::Option, OPTION)];
    keys.into_iter().filter(|&(key, _)| is_held(controls, key)).map(|(_, bit)| bit).sum()
}

pub(crate) fn is_held(controls: &Controls, button: Button) -> bool {
    controls.holds(0, button) || controls.holds(1, button)
}

/// The count at which each paddle's capacitor is charged.
pub(crate) fn pots(controls: &Controls) -> [u8; 2] {
    let count = |position: u8| POT_LIMIT - (u32::from(position) * u32::from(POT_LIMIT - 1) / 255) as u8;
    controls.paddles.map(|paddle| paddle.map_or(POT_LIMIT, count))
}
