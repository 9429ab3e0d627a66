//! The four shift registers that make noise. They step every cycle, so each is a table to look the time up in.

use std::sync::LazyLock;

/// The register's top eight bits at each step from all ones. `tap` is added to its lowest bit and fed in at the top.
fn sequence(bits: u32, tap: u32, shown_from: u32) -> Vec<u8> {
    let step = |state: &u32| Some(state >> 1 | ((state ^ state >> tap) & 1) << (bits - 1));
    let all_ones = (1 << bits) - 1;
    let states = std::iter::successors(Some(all_ones), step).skip(1).take(all_ones as usize);
    states.map(|state| (state >> shown_from) as u8).collect()
}

static FOUR: LazyLock<Vec<u8>> = LazyLock::new(|| sequence(4, 1, 0));
static FIVE: LazyLock<Vec<u8>> = LazyLock::new(|| sequence(5, 2, 0));
static NINE: LazyLock<Vec<u8>> = LazyLock::new(|| sequence(9, 5, 0));
static SEVENTEEN: LazyLock<Vec<u8>> = LazyLock::new(|| sequence(17, 5, 8));

pub(super) fn four(steps: u64) -> bool {
    FOUR[(steps % 15) as usize] & 1 != 0
}

pub(super) fn five(steps: u64) -> bool {
    FIVE[(steps % 31) as usize] & 1 != 0
}

/// What RANDOM reads.
pub(super) fn long(steps: u64, is_nine_bits: bool) -> u8 {
    if is_nine_bits { NINE[(steps % 511) as usize] } else { SEVENTEEN[(steps % 131_071) as usize] }
}

#[cfg(test)]
mod tests {
    /// A register of n bits that goes through every state but zero gives 2^(n-1) ones.
    #[test]
    fn each_has_the_longest_period_that_it_could() {
        for table in [&super::FOUR, &super::FIVE, &super::NINE, &super::SEVENTEEN] {
            assert_eq!(table.iter().filter(|&byte| byte & 1 != 0).count(), table.len().div_ceil(2));
        }
    }
}
