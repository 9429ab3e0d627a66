//! What each display list mode fetches, and the signals that it sends GTIA for a byte.
//!
//! A signal is the three AN lines for one colour clock: 0 for the background, or 4 and a playfield's number. In the
//! high-resolution modes those two bits are the two pixels.

use crate::EACH_BIT;

pub(crate) const PLAYFIELD: u8 = 4;

/// The signals for the four colour clocks of two cycles, the first in the low byte.
pub(super) type Four = u32;

const fn table(is_hires: bool, third: u8) -> [Four; 256] {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 4 * 256 {
        let (byte, place) = (entry / 4, entry % 4);
        let signal = match (byte >> (6 - 2 * place) & 3) as u8 {
            bits if is_hires => PLAYFIELD + bits,
            0 => 0,
            3 => PLAYFIELD + third,
            bits => PLAYFIELD + bits - 1,
        };
        table[byte] |= (signal as u32) << (8 * place);
        entry += 1;
    }
    table
}

pub(super) static HIRES: [Four; 256] = table(true, 0);
/// For a plain character or a bitmap, and for a character whose name has its top bit set.
pub(super) static FOUR_COLOUR: [[Four; 256]; 2] = [table(false, 2), table(false, 3)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mode(pub(super) u8);

impl Mode {
    pub(super) fn is_blank(self) -> bool {
        self.0 < 2
    }

    pub(super) fn is_text(self) -> bool {
        (2..8).contains(&self.0)
    }

    pub(super) fn is_hires(self) -> bool {
        matches!(self.0, 2 | 3 | 15)
    }

    pub(super) fn last_row(self) -> u8 {
        [0, 0, 7, 9, 7, 15, 7, 15, 7, 3, 3, 1, 0, 1, 0, 0][usize::from(self.0 & 15)]
    }

    /// Cycles from one byte to the next.
    pub(super) fn period(self) -> u32 {
        [2, 2, 2, 2, 2, 2, 4, 4, 8, 8, 4, 4, 4, 2, 2, 2][usize::from(self.0 & 15)]
    }

    /// Fills the colour clocks of a byte in one of the slower modes. `name` is for a character.
    #[inline]
    pub(super) fn spread(self, name: u8, byte: u8, signals: &mut [u8]) {
        let one_bit = |bits: u8, playfield: u8| {
            (EACH_BIT[usize::from(bits)] * u64::from(PLAYFIELD + playfield)).to_be_bytes()
        };
        let two_bits = || FOUR_COLOUR[0][usize::from(byte)].to_le_bytes();
        match self.0 {
            6 | 7 => signals[..8].copy_from_slice(&one_bit(byte, name >> 6)),
            8 => signals[..16].copy_from_slice(two_bits().map(|signal| [signal; 4]).as_flattened()),
            9 => signals[..16].copy_from_slice(one_bit(byte, 0).map(|signal| [signal; 2]).as_flattened()),
            10 => signals[..8].copy_from_slice(two_bits().map(|signal| [signal; 2]).as_flattened()),
            _ => signals[..8].copy_from_slice(&one_bit(byte, 0)),
        }
    }
}
