//! The objects that are lit in each colour clock of a line, until painting and collisions take them.

use std::ops::Range;

use crate::EACH_BIT;

/// A group is eight colour clocks, with a byte for each and the first lowest.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// A bit for each group that may have an object.
    lit: u32,
    groups: [u64; 32],
}

impl Trail {
    pub(super) const EMPTY: Self = Self { lit: 0, groups: [0; _] };

    /// The image's bit 0 is at `clock`.
    #[inline]
    pub(super) fn add(&mut self, object: usize, clock: u8, image: u32) {
        let (mut group, mut image) = (usize::from(clock / 8), u64::from(image) << (clock % 8));
        while image != 0 {
            self.groups[group % 32] |= EACH_BIT[image as usize % 256] << object;
            self.lit |= 1 << (group % 32);
            (group, image) = (group + 1, image >> 8);
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.lit == 0
    }

    /// Colour clocks that take in all that are lit.
    #[inline]
    pub(super) fn extent(&self) -> Range<usize> {
        self.lit
            .checked_ilog2()
            .map_or(0..0, |last| 8 * self.lit.trailing_zeros() as usize..8 * last as usize + 8)
    }

    /// A bit for each group that has something before the colour clock `end`.
    #[inline]
    pub(super) fn groups_before(&self, end: usize) -> u32 {
        self.lit & ((1 << end.div_ceil(8)) - 1)
    }

    /// Hands over the part of a group that is before `end`.
    #[inline]
    pub(super) fn take(&mut self, group: usize, end: usize) -> u64 {
        let objects = self.groups[group];
        let later = if end < 8 * group + 8 { objects & u64::MAX << (8 * (end % 8)) } else { 0 };
        self.groups[group] = later;
        self.lit &= !(u32::from(later == 0) << group);
        objects ^ later
    }

    pub(super) fn take_objects(&mut self, clock: usize) -> u8 {
        let (group, shift) = (&mut self.groups[clock / 8], 8 * (clock % 8));
        let objects = (*group >> shift) as u8;
        *group &= !(0xff << shift);
        objects
    }
}
