//! Players and missiles: shift registers that are loaded as the beam passes their positions.
//!
//! Each lags by itself, and leaves a trail of the colour clocks that it has lit, for painting and collisions to take.

use std::ops::Range;

use crate::EACH_BIT;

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

#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// A bit for each colour clock that has an object, and those objects. An image may start at 255.
    lit: [u64; 5],
    objects: [u8; 256 + 32],
}

impl Trail {
    pub(super) const EMPTY: Self = Self { lit: [0; _], objects: [0; _] };

    #[inline]
    fn add(&mut self, object: usize, clock: u8, mut image: u32) {
        let (word, wide) = (usize::from(clock / 64), u128::from(image) << (clock % 64));
        self.lit[word] |= wide as u64;
        self.lit[word + 1] |= (wide >> 64) as u64;
        for eight in self.objects[clock.into()..][..32].as_chunks_mut().0 {
            *eight = (u64::from_le_bytes(*eight) | EACH_BIT[image as usize % 256] << object).to_le_bytes();
            image >>= 8;
            if image == 0 {
                break;
            }
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.lit.iter().fold(0, |any, word| any | word) == 0
    }

    /// From the first colour clock that is lit to the last.
    #[inline]
    pub(super) fn extent(&self) -> Range<usize> {
        let first = self.lit.iter().position(|&word| word != 0);
        let last = self.lit.iter().rposition(|&word| word != 0);
        first.zip(last).map_or(0..0, |(first, last)| {
            64 * first + self.lit[first].trailing_zeros() as usize
                ..64 * last + self.lit[last].ilog2() as usize + 1
        })
    }

    /// Hands over those of 64 colour clocks that are lit and before `end`. The objects of each must be taken too.
    #[inline]
    pub(super) fn take(&mut self, word: usize, end: usize) -> u64 {
        let (lit, later) = (self.lit[word], u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32));
        self.lit[word] &= later;
        lit & !later
    }

    #[inline]
    pub(super) fn take_objects(&mut self, clock: usize) -> u8 {
        std::mem::take(&mut self.objects[clock])
    }
}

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

    /// Runs through some colour clocks, as the object with this number.
    #[inline]
    pub(super) fn run(&mut self, clocks: Range<u8>, number: usize, trail: &mut Trail) {
        if self.shifter == 0 {
            if !clocks.contains(&self.position) {
                return;
            }
            let image = IMAGES[usize::from(self.size & 3)][usize::from(self.graphics)];
            if u64::from(image) >> (clocks.end - self.position).min(32) == 0 {
                return trail.add(number, self.position, image);
            }
        }
        self.shift_through(clocks, number, trail);
    }

    /// For an image that is not begun and ended within the colour clocks.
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
            trail.lit[usize::from(clock / 64)] |= u64::from(shifter >> 7) << (clock % 64);
            trail.objects[usize::from(clock)] |= shifter >> 7 << number;
            phase = (phase + 1) & self.size;
            shifter <<= u8::from(phase == 0);
            clock += 1;
        }
        (self.shifter, self.phase) = (shifter, if shifter == 0 { 0 } else { phase });
    }
}
