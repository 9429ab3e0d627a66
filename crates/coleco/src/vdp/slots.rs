//! The moments in a line of the picture at which the VDP lets the processor have VRAM.
//!
//! They are those that openMSX's authors measured, in ticks of which a line has 1368. The lead is chosen to give
//! what they also measured: losses at a spacing of 26 cycles, and none at 27.

use crate::television::LINE;

const TICKS_IN_A_CYCLE: u64 = 6;
/// An access must come this many ticks before a slot to be served in it.
const LEAD: u64 = 30;

/// For each cycle of a line, for how many more cycles an access made then goes on waiting.
pub(super) struct Slots {
    waits: [u8; LINE as usize],
    longest: u8,
}

const fn is_slot(tick: u64, is_multicolour: bool) -> bool {
    match tick % (LINE * TICKS_IN_A_CYCLE) {
        4 | 12 | 20 | 28 | 116 | 124 | 132 | 140 | 1236 | 1244 | 1364 => true,
        // One among every four cells, and in multicolour the turn that each cell's colour would have had.
        tick @ 220..=1220 => (tick - 220) % 128 == 0 || is_multicolour && (tick - 220) % 32 == 8,
        _ => false,
    }
}

impl Slots {
    pub(super) const GRAPHICS: Self = Self::new(false);
    pub(super) const MULTICOLOUR: Self = Self::new(true);

    const fn new(is_multicolour: bool) -> Self {
        let (mut slots, mut cycle) = (Self { waits: [0; LINE as usize], longest: 0 }, 0);
        while cycle < LINE {
            let mut ticks = LEAD;
            while !is_slot(cycle * TICKS_IN_A_CYCLE + ticks, is_multicolour) {
                ticks += 1;
            }
            let wait = (ticks / TICKS_IN_A_CYCLE) as u8;
            slots.waits[cycle as usize] = wait;
            slots.longest = if wait > slots.longest { wait } else { slots.longest };
            cycle += 1;
        }
        slots
    }

    pub(super) fn wait(&self, cycle: u64) -> u64 {
        self.waits[cycle as usize].into()
    }

    pub(super) fn longest_wait(&self) -> u64 {
        self.longest.into()
    }
}
