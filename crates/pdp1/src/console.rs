//! The console's switches and the two Spacewar! control boxes.

use beamrace_machine::{Button, Controls, SwitchRow};
use beamrace_pdp1_isa::WORD;

#[rustfmt::skip]
pub(crate) const SWITCH_ROWS: &[SwitchRow] = &[
    SwitchRow {
        legend: "test word",
        names: &[
            "tw0", "tw1", "tw2", "tw3", "tw4", "tw5", "tw6", "tw7", "tw8",
            "tw9", "tw10", "tw11", "tw12", "tw13", "tw14", "tw15", "tw16", "tw17",
        ],
    },
    SwitchRow { legend: "sense switches", names: &["sense1", "sense2", "sense3", "sense4", "sense5", "sense6"] },
    SwitchRow { legend: "mus/dis", names: &["mus-dis"] },
];
const SWITCH_COUNT: u32 = 25;
/// As [`Controls`] counts them. The last changes the processor, and is none of a program's business.
pub(crate) const READABLE_SWITCHES: u64 = (1 << (SWITCH_COUNT - 1)) - 1;

/// All the switches in one word, with the first of [`SWITCH_ROWS`] as its highest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches(u32);

impl Switches {
    pub(crate) fn new(test_word: u32, sense: u32, mus_dis: bool) -> Self {
        Self(test_word << 7 | sense << 1 | u32::from(mus_dis))
    }

    #[inline]
    pub(crate) fn test_word(self) -> u32 {
        self.0 >> 7 & WORD
    }

    #[inline]
    pub(crate) fn sense(self) -> u32 {
        self.0 >> 1 & 0o77
    }

    /// Whether opcodes 54 and 56 do single steps rather than a whole multiply and divide.
    #[inline]
    pub(crate) fn mus_dis(self) -> bool {
        self.0 & 1 != 0
    }

    /// A bit for each switch, the first of [`SWITCH_ROWS`] lowest, as [`Controls`] counts them.
    pub(crate) fn in_listed_order(self) -> u64 {
        mirror(self.0).into()
    }

    pub(crate) fn thrown(self, controls: &Controls) -> Self {
        Self(self.0 ^ mirror(controls.switches as u32))
    }
}

fn mirror(bits: u32) -> u32 {
    bits.reverse_bits() >> (32 - SWITCH_COUNT)
}

/// What `iot 11` reads: left, right, thrust and fire, for one player at each end of the word.
pub(crate) fn control_boxes(controls: &Controls) -> u32 {
    // Pulling the thrust lever back closes both turning contacts, which Spacewar! takes for hyperspace.
    const CONTACTS: [(Button, u32); 5] =
        [(Button::Left, 8), (Button::Right, 4), (Button::Up, 2), (Button::Fire, 1), (Button::Down, 8 | 4)];
    let closed = |player| {
        CONTACTS
            .iter()
            .filter(|(button, _)| controls.holds(player, *button))
            .fold(0, |all, (_, bit)| all | bit)
    };
    closed(0) << 14 | closed(1)
}
