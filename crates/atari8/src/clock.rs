//! Which cycles the processor gets.
//!
//! It is given a stretch of a line at a time, up to the next cycle in which a chip has something to do. Within a
//! stretch a cycle costs one subtraction, and where the beam is gets worked out only when someone asks.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::{Cycles, EACH_BIT, LINE, NEVER};

/// WSYNC lets the processor go on in this cycle.
const RELEASE: u64 = 105;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    /// The cycle at which this line began.
    pub(crate) line_start: u64,
    /// The stretch's cycles that the processor has yet to use.
    pub(crate) left: i32,
    /// All of them, the place of the first, and the rank among the line's slots of the last.
    count: i32,
    first: u32,
    last_rank: i32,
    /// Where the stretch ends.
    pub(crate) stop: u32,
    /// How many the processor has been given since power-on.
    given: u64,
    /// When RDY is low.
    pub(crate) halt: Range<u64>,
    slots: Slots,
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

/// The cycles of a line that the playfield and refresh leave.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Slots {
    stolen: Cycles,
    /// Each in turn, and for each cycle how many come before it.
    places: [u8; 128],
    ranks: [u8; 128],
}

impl Slots {
    /// Eight cycles at a time.
    #[inline(never)]
    fn fit_around(&mut self, stolen: Cycles) {
        const BYTES: u64 = u64::MAX / 255;
        let mut rank = 0;
        for (index, &free) in (!stolen).to_le_bytes()[..=LINE as usize / 8].iter().enumerate() {
            let places = u64::from_le_bytes(PLACES[usize::from(free)]) + 8 * index as u64 * BYTES;
            let totals = EACH_BIT[usize::from(free)].wrapping_mul(BYTES);
            self.places[rank as usize..][..8].copy_from_slice(&places.to_le_bytes());
            self.ranks[8 * index..][..8].copy_from_slice(&((totals << 8) + rank * BYTES).to_le_bytes());
            rank += totals >> 56;
        }
        self.stolen = stolen;
    }
}

impl Clock {
    pub(crate) fn new(stolen: Cycles) -> Self {
        let mut slots = Slots { stolen, places: [0; _], ranks: [0; _] };
        slots.fit_around(stolen);
        let halt = NEVER..NEVER;
        Self { line_start: 0, left: 0, count: 1, first: 0, last_rank: 0, stop: 1, given: 0, halt, slots }
    }

    /// A change must end the stretch.
    #[inline]
    pub(crate) fn leave_out(&mut self, stolen: Cycles) {
        if stolen != self.slots.stolen {
            self.slots.fit_around(stolen);
        }
    }

    /// The ranks of the slots among some cycles of the line.
    #[inline]
    pub(crate) fn slots_in(&self, cycles: Range<u32>) -> Range<i32> {
        let rank = |x: u32| self.slots.ranks[x as usize % 128].into();
        rank(cycles.start)..rank(cycles.end)
    }

    #[inline]
    fn place(&self, rank: i32) -> u32 {
        self.slots.places[rank as usize % 128].into()
    }

    /// The cycle of the line in which the processor last ran.
    #[inline]
    pub(crate) fn x(&self) -> u32 {
        select_unpredictable(self.left + 1 < self.count, self.place(self.last_rank - self.left), self.first)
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
    pub(crate) fn begin(&mut self, slots: Range<i32>, stop: u32, owed: i32) {
        (self.count, self.stop) = (slots.end - slots.start, stop);
        (self.first, self.last_rank) = (self.place(slots.start), slots.end - 1);
        self.left = self.count - 1 + owed;
        self.given += (self.count + owed) as u64;
    }

    /// Ends the stretch with the present cycle, `x`, since what was planned may have changed.
    #[inline]
    pub(crate) fn cut(&mut self, x: u32) {
        self.given -= self.left as u64;
        (self.first, self.stop, self.count, self.left) = (x, x + 1, 1, 0);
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
            let mut clock = Clock::new(!free);
            clock.begin(clock.slots_in(0..LINE), LINE, 0);
            for x in (0..LINE).filter(|x| free >> x & 1 != 0) {
                assert_eq!(clock.x(), x);
                clock.left -= 1;
            }
            assert_eq!(clock.left, -1);
        }
    }
}
