//! What memory and registers hold before a program has written them.

/// Bytes from a seed, the same on every host. Seed 0 gives only zeros: the kindest machine that there could be.
#[derive(Clone, Debug)]
pub struct PowerOnNoise(Option<u64>);

impl PowerOnNoise {
    pub fn new(seed: u64) -> Self {
        Self((seed != 0).then_some(seed))
    }

    pub fn is_quiet(&self) -> bool {
        self.0.is_none()
    }

    /// The top of the next `SplitMix64` number.
    pub fn byte(&mut self) -> u8 {
        let Some(state) = &mut self.0 else { return 0 };
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 56) as u8
    }
}
