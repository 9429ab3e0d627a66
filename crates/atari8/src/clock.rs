//! Which cycles the processor gets.
//!
//! It is given a stretch of a line at a time, up to the next cycle in which a chip has something to do. Within a
//! stretch a cycle costs one subtraction, and where the beam is gets worked out only when someone asks.

use std::ops::Range;

use crate::{Cycles, LINE, NEVER};

/// WSYNC lets the processor go on in this cycle.
const RELEASE: u64 = 105;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    /// The cycle at which this line began.
    pub(crate) line_start: u64,
    /// The stretch's cycles that the processor has yet to use.
    pub(crate) left: i32,
    /// All of them, how many they are, and where the stretch ends.
    free: Cycles,
    count: i32,
    /// How many are among the line's first 64.
    early_count: i32,
    pub(crate) stop: u32,
    /// How many the processor has been given since power-on.
    given: u64,
    /// When RDY is low.
    pub(crate) halt: Range<u64>,
}

/// For each byte, the places of its set bits in order.
static PLACES: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 1);
    while byte < 256 {
        let others = u64::from_le_bytes(table[byte & (byte - 1)]);
        table[byte] = (others << 8 | byte.trailing_zeros() as u64).to_le_bytes();
        byte += 1;
    }
    table
};

/// The place of the set bit that has `rank` others below it.
#[inline]
fn select(bits: u64, rank: u64) -> u32 {
    const BYTES: u64 = u64::MAX / 255;
    let pairs = bits - (bits >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
    let passed = (((rank | 0x80) * BYTES) - totals) >> 7 & BYTES;
    let shift = 8 * (passed.wrapping_mul(BYTES) >> 56) as u32;
    let rank = rank - (totals << 8 >> shift & 0xff);
    shift + u32::from(PLACES[(bits >> shift) as usize % 256][rank as usize % 8])
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self {
            line_start: 0,
            left: 0,
            free: 1,
            count: 1,
            early_count: 1,
            stop: 1,
            given: 0,
            halt: NEVER..NEVER,
        }
    }

    /// The cycle of the line in which the processor last ran.
    #[inline]
    pub(crate) fn x(&self) -> u32 {
        let rank = (self.count - 1 - self.left).max(0);
        let (base, before) = if rank < self.early_count { (0, 0) } else { (64, self.early_count) };
        base + select((self.free >> base) as u64, (rank - before) as u64)
    }

    #[inline]
    pub(crate) fn at(&self, x: u32) -> u64 {
        self.line_start + u64::from(x)
    }

    pub(crate) fn processor_cycles(&self) -> u64 {
        self.given - self.left as u64
    }

    /// Starts a stretch, and takes its first cycle. `owed` more were used before it.
    #[inline]
    pub(crate) fn begin(&mut self, free: Cycles, stop: u32, owed: i32) {
        let [early, late] = [free, free >> 64].map(|half| (half as u64).count_ones() as i32);
        (self.free, self.stop, self.count, self.early_count) = (free, stop, early + late, early);
        self.left = self.count - 1 + owed;
        self.given += (self.count + owed) as u64;
    }

    /// Ends the stretch with the present cycle, `x`, since what was planned may have changed.
    #[inline]
    pub(crate) fn cut(&mut self, x: u32) {
        self.given -= self.left as u64;
        (self.free, self.stop, self.count, self.left) = (1 << x, x + 1, 1, 0);
        self.early_count = (x < 64).into();
    }

    /// A write to WSYNC. RDY falls after one more cycle, so the second write of an `inc` adds nothing, unless it
    /// comes as the first is being let go.
    pub(crate) fn wait_for_sync(&mut self, x: u32) {
        if self.halt.start == self.at(x) + 1 && self.halt.end != self.halt.start {
            return;
        }
        let from = self.at(x) + 2;
        let release = self.line_start + RELEASE;
        self.halt = from..if from > release { release + u64::from(LINE) } else { release };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_beam_is_at_each_free_cycle_in_turn() {
        for free in [1, 1 << 113, crate::cycles_before(LINE), 0x2_5555_0000_ff00_8001_1248_aaaa_fffe] {
            let mut clock = Clock::new();
            clock.begin(free, LINE, 0);
            for x in (0..LINE).filter(|x| free >> x & 1 != 0) {
                assert_eq!(clock.x(), x);
                clock.left -= 1;
            }
            assert_eq!(clock.left, -1);
        }
    }
}
