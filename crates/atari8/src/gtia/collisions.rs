//! Collisions, for a group of eight colour clocks at once. A word has a byte for each, the first lowest.

use std::ops::Range;

use crate::EACH_BIT;

/// Objects collide only here, which is a little more than a television shows. Every playfield starts within it.
const VISIBLE: Range<usize> = 34..222;
const ONES: u64 = u64::MAX / 255;
/// In the byte of each player, its own bit.
const ITSELF: u64 = 0x8040_2010;

/// All ones in the bytes of a group that lie among `clocks`.
#[inline]
pub(super) fn within(group: usize, clocks: &Range<usize>) -> u64 {
    if clocks.start <= 8 * group && 8 * group + 8 <= clocks.end {
        return u64::MAX;
    }
    let from = |clock: usize| u64::MAX.unbounded_shl(8 * clock.saturating_sub(8 * group) as u32);
    from(clocks.start) & !from(clocks.end)
}

/// The objects that are in any of a group's colour clocks, as a 1 in the byte of each.
#[inline]
fn any_of(objects: u64) -> u64 {
    EACH_BIT[[32, 16, 8].into_iter().fold(objects, |all, half| all | all >> half) as usize % 256]
}

/// For each playfield and then each player, the objects that have met it in each colour clock of any group.
#[derive(Default)]
pub(super) struct Meetings([u64; 8]);

impl Meetings {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(
        &mut self,
        group: usize,
        objects: u64,
        signals: u64,
        is_hires: bool,
        window: &Range<usize>,
    ) {
        let bytes_with = |word: u64, bit: usize| (word >> bit & ONES) * 0xff;
        let crowded = objects & ((objects | ONES << 7) - ONES);
        if crowded != 0 {
            let objects = objects & within(group, &VISIBLE);
            for player in 0..4 {
                self.0[4 + player] |= objects & bytes_with(objects, player);
            }
        }
        let over = objects & bytes_with(signals, 2);
        if over != 0 {
            let over = over & within(group, &(window.start..window.end.min(VISIBLE.end)));
            let [low, high] = [0, 1].map(|bit| bytes_with(signals, bit));
            if is_hires {
                self.0[2] |= over & (low | high);
            } else {
                for (met, clocks) in
                    self.0.iter_mut().zip([!high & !low, !high & low, high & !low, high & low])
                {
                    *met |= over & clocks;
                }
            }
        }
    }

    /// A byte for each object: the other players that it has touched, above the playfields.
    #[inline]
    pub(super) fn hits(&self) -> u64 {
        let met = self.0.iter().enumerate().filter(|&(_, &objects)| objects != 0);
        met.fold(0, |hits, (bit, &objects)| hits | any_of(objects) << bit) & !ITSELF
    }
}

/// The hits of one colour clock, in which objects meet the `solid` playfields.
#[inline]
pub(super) fn in_clock(clock: usize, objects: u8, solid: u8) -> u64 {
    let hits = EACH_BIT[usize::from(objects)] * u64::from(objects << 4 | solid);
    if VISIBLE.contains(&clock) { hits & !ITSELF } else { 0 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_group_collides_as_its_clocks_do(
            group in 0..29_usize,
            objects in prop::array::uniform8(prop_oneof![6 => Just(0_u8), 3 => (0..8).prop_map(|bit| 1_u8 << bit), 1 => any::<u8>()]),
            signals in prop::array::uniform8(prop::sample::select(&[0, 0, 0, 4, 5, 6, 7_u8])),
            window in prop::sample::select(&[0..0, 64..192, 48..208, 44..224]),
            is_hires: bool,
        ) {
            let each = (8 * group..).zip(objects).zip(signals).map(|((clock, objects), signal)| {
                let solid = match signal {
                    _ if !window.contains(&clock) => 0,
                    5.. if is_hires => 4,
                    4.. if !is_hires => 1 << (signal - 4),
                    _ => 0,
                };
                in_clock(clock, objects, solid)
            });
            let [objects, signals] = [objects, signals].map(u64::from_le_bytes);
            let mut meetings = Meetings::default();
            meetings.add(group, objects, signals, is_hires, &window);
            prop_assert_eq!(meetings.hits(), each.fold(0, |all, hits| all | hits));
        }
    }
}
