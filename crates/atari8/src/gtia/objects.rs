//! Players and missiles: shift registers that are loaded as the beam passes their positions.
//!
//! Each lags by itself, and leaves a trail of the colour clocks that it has lit, for painting and collisions to take.

use std::ops::Range;

use super::trail::Trail;

/// By size and graphics, the colour clocks of a whole image, the first in bit 0.
static IMAGES: [[u32; 256]; 4] = {
    let (mut table, mut entry) = ([[0; 256]; 4], 0);
    while entry < 4 * 256 * 8 {
        let (size, graphics, bit) = (entry / 2048, entry / 8 % 256, entry % 8);
        let width = [1, 2, 1, 4][size];
        table[size][graphics] |= ((graphics >> (7 - bit) & 1) as u32 * ((1 << width) - 1)) << (bit * width);
        entry += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Object {
    pub(super) position: u8,
    pub(super) size: u8,
    /// A missile's two bits are at the top.
    pub(super) graphics: u8,
    shifter: u8,
    /// It shifts when this comes round to 0. The size masks its count, and one change of size jams it.
    phase: u8,
}

impl Object {
    #[inline]
    pub(super) fn is_idle(self) -> bool {
        self.graphics | self.shifter == 0
    }

    /// Whether there is anything for [`Object::run`] to do.
    #[inline]
    pub(super) fn shows_in(self, clocks: Range<u8>) -> bool {
        self.shifter != 0 || self.graphics != 0 && clocks.contains(&self.position)
    }

    /// Runs through some colour clocks that it shows in, as the object with this number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run(&mut self, clocks: Range<u8>, number: usize, trail: &mut Trail) {
        if self.shifter == 0 {
            let image = IMAGES[usize::from(self.size & 3)][usize::from(self.graphics)];
            if u64::from(image) >> (clocks.end - self.position).min(32) == 0 {
                return trail.add(number, self.position, image);
            }
        }
        self.shift_through(clocks, number, trail);
    }

    /// For an image that is not begun and ended within the colour clocks.
    #[inline(never)]
    fn shift_through(&mut self, clocks: Range<u8>, number: usize, trail: &mut Trail) {
        let (mut clock, mut shifter, mut phase) = (clocks.start, self.shifter, self.phase);
        while clock < clocks.end {
            if shifter == 0 {
                if !(clock..clocks.end).contains(&self.position) {
                    break;
                }
                clock = self.position;
            }
            if clock == self.position {
                (shifter, phase) = (shifter << u8::from(phase != 0) | self.graphics, 0);
            }
            if shifter >> 7 != 0 {
                trail.add(number, clock, 1);
            }
            phase = (phase + 1) & self.size;
            shifter <<= u8::from(phase == 0);
            clock += 1;
        }
        (self.shifter, self.phase) = (shifter, if shifter == 0 { 0 } else { phase });
    }
}
