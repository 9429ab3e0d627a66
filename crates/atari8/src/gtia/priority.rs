//! Which colour registers reach the screen. It is select logic, not a ranking: those chosen are ORed together.

use std::sync::LazyLock;

const MIXES_PLAYERS: u8 = 0x20;

/// By PRIOR's low four bits and its bit 5, then by the players and playfields present.
static SELECTED: LazyLock<Vec<[u16; 256]>> = LazyLock::new(|| {
    (0..32)
        .map(|rule| std::array::from_fn(|layers| select(rule & 15 | rule << 1 & MIXES_PLAYERS, layers as u8)))
        .collect()
});

/// A bit for each of the nine colour registers. `layers` has the players in its low half and the playfields above.
fn select(prior: u8, layers: u8) -> u16 {
    let [p0, p1, p2, p3, f0, f1, f2, f3] = std::array::from_fn(|bit| layers >> bit & 1 != 0);
    let rule = |bits: u8| prior & bits != 0;
    let (p01, p23, f01, f23) = (p0 || p1, p2 || p3, f0 || f1, f2 || f3);
    let front_players = !(f01 && rule(0b1100) || f23 && rule(0b0100));
    let back_players = !(p01 || f23 && rule(0b0110) || f01 && !rule(0b0001));
    let back_fields = !(p23 && rule(0b1001) || p01 && !rule(0b0100));
    let f3 = f3 && back_fields;
    let front_fields = !(f3 || p23 && rule(0b0001) || p01 && rule(0b0011));
    let chosen = [
        p0 && front_players,
        p1 && front_players && (!p0 || rule(MIXES_PLAYERS)),
        p2 && back_players,
        p3 && back_players && (!p2 || rule(MIXES_PLAYERS)),
        f0 && front_fields,
        f1 && front_fields,
        f2 && back_fields && !f3,
        f3,
        layers == 0,
    ];
    chosen.iter().zip(0..).map(|(&is_chosen, bit)| u16::from(is_chosen) << bit).sum()
}

#[inline]
pub(super) fn colour(prior: u8, layers: u8, colours: &[u8; 9]) -> u8 {
    let mut chosen = SELECTED[usize::from(prior & 15 | (prior & MIXES_PLAYERS) >> 1)][usize::from(layers)];
    let mut colour = 0;
    while chosen != 0 {
        colour |= colours[chosen.trailing_zeros() as usize];
        chosen &= chosen - 1;
    }
    colour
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
