//! Gamepads. The first one plugged in is the first player's, and the second the second's.

#[cfg_attr(any(not(target_os = "linux"), feature = "portable-devices"), path = "portable.rs")]
#[cfg_attr(all(target_os = "linux", not(feature = "portable-devices")), path = "linux.rs")]
mod device;

use beamrace_machine::{Button, Controls};
pub(crate) use device::Pads;

/// How far a stick must lean to count.
const DEAD_ZONE: f32 = 0.45;

/// One pad at one moment, in the layout that most pads share.
#[derive(Clone, Debug, Default)]
struct Pad {
    /// The left stick and the hat, each from -1 to 1, rightward and upward.
    sticks: [[f32; 2]; 2],
    buttons: Vec<Button>,
    shoulders: [bool; 2],
}

/// What all the pads together hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PadInput {
    pub(crate) controls: Controls,
    pub(crate) rewind: bool,
    pub(crate) fast_forward: bool,
}

fn combine(pads: impl IntoIterator<Item = Pad>) -> PadInput {
    let mut input = PadInput::default();
    for (player, pad) in (0..2).zip(pads) {
        let leans =
            |[x, y]: [f32; 2]| [(-x, Button::Left), (x, Button::Right), (y, Button::Up), (-y, Button::Down)];
        let directions = pad.sticks.into_iter().flat_map(leans).filter(|(lean, _)| *lean > DEAD_ZONE);
        directions
            .map(|(_, button)| button)
            .chain(pad.buttons)
            .for_each(|button| input.controls.press(player, button));
        input.rewind |= pad.shoulders[0];
        input.fast_forward |= pad.shoulders[1];
    }
    input
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sticks_count_beyond_the_dead_zone_and_each_pad_is_a_player() {
        let first =
            Pad { sticks: [[-0.9, 0.3], [0.0, 0.0]], buttons: vec![Button::Fire], shoulders: [false; 2] };
        let second = Pad { sticks: [[0.0, 0.0], [0.0, 1.0]], buttons: Vec::new(), shoulders: [true, false] };
        let input = combine([first, second.clone(), second]);
        let machine = beamrace_lab::System::ALL[0].description();
        assert_eq!(input.controls.names(machine), ["left", "fire", "p2.up"]);
        assert!(input.rewind && !input.fast_forward);
    }
}
