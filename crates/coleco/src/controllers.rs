//! The two hand controllers. Each shows either its stick and left button, or its keypad and right button.

use beamrace_machine::{Button, Controls};

/// The first keypad, and then the second.
#[rustfmt::skip]
pub(crate) const KEYS: [(&str, Option<char>); 24] = [
    ("0", Some('0')), ("1", Some('1')), ("2", Some('2')), ("3", Some('3')), ("4", Some('4')), ("5", Some('5')),
    ("6", Some('6')), ("7", Some('7')), ("8", Some('8')), ("9", Some('9')), ("star", Some('*')), ("hash", Some('#')),
    ("p2-0", None), ("p2-1", None), ("p2-2", None), ("p2-3", None), ("p2-4", None), ("p2-5", None),
    ("p2-6", None), ("p2-7", None), ("p2-8", None), ("p2-9", None), ("p2-star", None), ("p2-hash", None),
];

/// The nibble that each key reads as. Keys held together pull each other's lines low.
const CODES: [u8; 12] = [0xa, 0xd, 0x7, 0xc, 0x2, 0x3, 0xe, 0x5, 0x1, 0xb, 0x9, 0x6];
const IDLE: u8 = 0x7f;
const FIRE: u8 = 0x40;
const STICK: [(Button, u8); 5] =
    [(Button::Up, 1), (Button::Right, 2), (Button::Down, 4), (Button::Left, 8), (Button::Fire, FIRE)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Controllers {
    sticks: [u8; 2],
    keypads: [u8; 2],
    pub(crate) shows_keypads: bool,
}

impl Controllers {
    pub(crate) fn new() -> Self {
        Self { sticks: [IDLE; 2], keypads: [IDLE; 2], shows_keypads: false }
    }

    pub(crate) fn hold(&mut self, controls: &Controls) {
        for player in 0..2 {
            let pushed = STICK.iter().filter(|(button, _)| controls.holds(player, *button));
            self.sticks[player] = pushed.fold(IDLE, |lines, (_, line)| lines & !line);
            let keys = controls.keys >> (player * CODES.len());
            let pressed = CODES.iter().enumerate().filter(|(key, _)| keys >> key & 1 != 0);
            let button = if controls.holds(player, Button::Fire2) { IDLE & !FIRE } else { IDLE };
            self.keypads[player] = pressed.fold(button, |lines, (_, code)| lines & (0xf0 | code));
        }
    }

    pub(crate) fn read(&self, player: usize) -> u8 {
        if self.shows_keypads { self.keypads[player] } else { self.sticks[player] }
    }
}
