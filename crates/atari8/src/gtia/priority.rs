//! Which colour registers reach the screen. It is select logic, not a ranking: the bits of those chosen are merged.

use crate::EACH_BIT;

const MIXES_PLAYERS: u8 = 0x20;

/// By PRIOR's low four bits and its bit 5, then by the players and playfields present.
static SELECTED: [[u8; 256]; 32] = {
    let (mut table, mut entry) = ([[0; 256]; 32], 0);
    while entry < 32 * 256 {
        let rule = (entry / 256) as u8;
        table[entry / 256][entry % 256] = select(rule & 15 | rule << 1 & MIXES_PLAYERS, entry as u8);
        entry += 1;
    }
    table
};

const fn has(byte: u8, bits: u8) -> bool {
    byte & bits != 0
}

/// A bit for each colour register but the background. `layers` has the players in its low half and the playfields above.
const fn select(prior: u8, layers: u8) -> u8 {
    let [p0, p1, p2, p3] = [has(layers, 1), has(layers, 2), has(layers, 4), has(layers, 8)];
    let [f0, f1, f2, f3] = [has(layers, 0x10), has(layers, 0x20), has(layers, 0x40), has(layers, 0x80)];
    let (p01, p23, f01, f23) = (p0 || p1, p2 || p3, f0 || f1, f2 || f3);
    let front_players = !(f01 && has(prior, 0b1100) || f23 && has(prior, 0b0100));
    let back_players = !(p01 || f23 && has(prior, 0b0110) || f01 && !has(prior, 0b0001));
    let back_fields = !(p23 && has(prior, 0b1001) || p01 && !has(prior, 0b0100));
    let f3 = f3 && back_fields;
    let front_fields = !(f3 || p23 && has(prior, 0b0001) || p01 && has(prior, 0b0011));
    (p0 && front_players) as u8
        | ((p1 && front_players && (!p0 || has(prior, MIXES_PLAYERS))) as u8) << 1
        | ((p2 && back_players) as u8) << 2
        | ((p3 && back_players && (!p2 || has(prior, MIXES_PLAYERS))) as u8) << 3
        | ((f0 && front_fields) as u8) << 4
        | ((f1 && front_fields) as u8) << 5
        | ((f2 && back_fields && !f3) as u8) << 6
        | (f3 as u8) << 7
}

/// The logic for one setting of PRIOR and the colours.
#[derive(Clone, Copy)]
pub(super) struct Priority {
    selected: &'static [u8; 256],
    colours: u64,
    background: u8,
}

impl Priority {
    #[inline]
    pub(super) fn new(prior: u8, [colours @ .., background]: [u8; 9]) -> Self {
        let selected = &SELECTED[usize::from(prior & 15 | (prior & MIXES_PLAYERS) >> 1)];
        Self { selected, colours: u64::from_le_bytes(colours), background }
    }

    #[inline]
    pub(super) fn colour(self, layers: u8) -> u8 {
        let chosen = self.colours & (EACH_BIT[usize::from(self.selected[usize::from(layers)])] * 0xff);
        let mixed = [32, 16, 8].into_iter().fold(chosen, |all, half| all | all >> half) as u8;
        if layers == 0 { self.background } else { mixed }
    }
}

#[cfg(test)]
mod tests {
    use super::select;

    /// The four orders in Atari's hardware manual, from front to back. Players are 0 to 3, and playfields 4 to 7.
    #[test]
    fn each_single_bit_gives_the_documented_order() {
        for (prior, order) in [
            (1, [0, 1, 2, 3, 4, 5, 6, 7]),
            (2, [0, 1, 4, 5, 6, 7, 2, 3]),
            (4, [4, 5, 6, 7, 0, 1, 2, 3]),
            (8, [4, 5, 0, 1, 2, 3, 6, 7]),
        ] {
            for (rank, front) in order.into_iter().enumerate() {
                for back in order[rank..].iter().filter(|&&back| back < 4 || front < 4) {
                    assert_eq!(select(prior, 1 << front | 1 << back), 1 << front, "{prior}: {front}, {back}");
                }
            }
        }
    }
}
