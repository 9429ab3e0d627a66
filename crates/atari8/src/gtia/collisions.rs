//! Collisions, for a group of eight colour clocks at once. A word has a byte for each, the first lowest.

use std::ops::Range;

use crate::EACH_BIT;

/// Objects collide only here, which is a little more than a television shows.
const VISIBLE: Range<usize> = 34..222;
const ONES: u64 = u64::MAX / 255;
/// In the byte of each player, its own bit.
const ITSELF: u64 = 0x8040_2010;

/// All ones in the bytes of a group that lie among `clocks`.
#[inline]
fn within(group: usize, clocks: &Range<usize>) -> u64 {
    let from = |clock: usize| u64::MAX.unbounded_shl(8 * clock.saturating_sub(8 * group) as u32);
    from(clocks.start) & !from(clocks.end)
}

/// The objects that are in any of a group's colour clocks, as a 1 in the byte of each.
#[inline]
fn any_of(objects: u64) -> u64 {
    EACH_BIT[[32, 16, 8].into_iter().fold(objects, |all, half| all | all >> half) as usize % 256]
}

/// Gives a byte for each object: the other players that it touches, above the playfields.
#[inline]
pub(super) fn in_group(
    group: usize,
    objects: u64,
    signals: u64,
    is_hires: bool,
    window: &Range<usize>,
) -> u64 {
    let solid = signals >> 2 & ONES & if is_hires { signals | signals >> 1 } else { ONES };
    let crowded = objects & ((objects | ONES << 7) - ONES);
    if crowded | objects & (solid * 0xff) == 0 {
        return 0;
    }
    let objects = objects & within(group, &VISIBLE);
    let mut hits = 0;
    if crowded != 0 {
        for player in 0..4 {
            hits |= any_of(objects & ((objects >> player & ONES) * 0xff)) << (4 + player);
        }
    }
    let over = objects & (solid * 0xff) & within(group, window);
    if is_hires {
        hits |= any_of(over) << 2;
    } else if over != 0 {
        let [low, high] = [signals, signals >> 1].map(|bits| (bits & ONES) * 0xff);
        for (playfield, clocks) in
            [!high & !low, !high & low, high & !low, high & low].into_iter().enumerate()
        {
            hits |= any_of(over & clocks) << playfield;
        }
    }
    hits & !ITSELF
}

/// The same for one colour clock, in which objects hit the `solid` playfields.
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
            objects in prop::array::uniform8(prop_oneof![6 => Just(0), 3 => (0..8).prop_map(|bit| 1 << bit), 1 => any::<u8>()]),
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
            prop_assert_eq!(in_group(group, objects, signals, is_hires, &window), each.fold(0, |all, hits| all | hits));
        }
    }
}
