//! Where the six layers meet: collisions, priority and colour.

use super::object::STRETCHED;
use super::{BALL, FIELD, HALF, M0, M1, P0, P1, Pixels};

/// The two layers behind each collision latch. Latches `2n` and `2n + 1` are bits 6 and 7 of register `n`.
#[rustfmt::skip]
const LATCHES: [(usize, usize); 16] = [
    (M0, P0), (M0, P1), (M1, P1), (M1, P0), (P0, BALL), (P0, FIELD), (P1, BALL), (P1, FIELD),
    (M0, BALL), (M0, FIELD), (M1, BALL), (M1, FIELD), (NOTHING, NOTHING), (BALL, FIELD), (M0, M1), (P0, P1),
];
const NOTHING: usize = 6;

/// For each set of layers, the latches that they can set.
pub(super) static LATCHES_AMONG: [u16; 64] = {
    let mut table = [0; 64];
    let mut entry = 0;
    while entry < 64 * 16 {
        let (layers, latch) = (entry / 16, entry % 16);
        table[layers] |= ((layers >> LATCHES[latch].0 & layers >> LATCHES[latch].1 & 1) as u16) << latch;
        entry += 1;
    }
    table
};

/// Which of the latches in `wanted` these layers set.
#[inline]
pub(super) fn collide(layers: &[Pixels; 6], mut wanted: u16) -> u16 {
    let mut set = 0;
    while wanted != 0 {
        let latch = wanted.trailing_zeros();
        let (one, other) = LATCHES[latch as usize];
        set |= u16::from(layers[one] & layers[other] != 0) << latch;
        wanted &= wanted - 1;
    }
    set
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Colours {
    /// COLUP0, COLUP1, COLUPF and COLUBK.
    pub(super) registers: [u8; 4],
    pub(super) score_mode: bool,
    pub(super) playfield_in_front: bool,
}

impl Colours {
    /// Paints `length` pixels from `x`, all in one half of the line, at the start of `row`. Up to seven more are
    /// made black, which is what they are until the beam gets there.
    #[inline]
    pub(super) fn paint(&self, layers: &[Pixels; 6], x: u32, length: usize, row: &mut [u8]) {
        let [p0, p1, field, background] = self.registers.map(|colour| u64::from_ne_bytes([colour; 8]));
        let (first, second) = (layers[P0] | layers[M0], layers[P1] | layers[M1]);
        let back_to_front = match (self.playfield_in_front, self.score_mode) {
            (true, _) => [(second, p1), (first, p0), (layers[FIELD] | layers[BALL], field)],
            (_, true) if x < HALF => [(layers[BALL], field), (second, p1), (first | layers[FIELD], p0)],
            (_, true) => [(layers[BALL], field), (second | layers[FIELD], p1), (first, p0)],
            _ => [(layers[FIELD] | layers[BALL], field), (second, p1), (first, p0)],
        };
        let back_to_front = back_to_front.map(|(pixels, colour)| (pixels.to_le_bytes(), colour));
        for group in 0..length.div_ceil(8).min(16) {
            let eight = back_to_front.iter().fold(background, |under, (pixels, colour)| {
                under ^ (under ^ colour) & STRETCHED[3][usize::from(pixels[group])]
            });
            let wanted = (length - 8 * group).min(8);
            let bytes = (eight & u64::MAX >> (64 - 8 * wanted)).to_le_bytes();
            match row[8 * group..].first_chunk_mut() {
                Some(chunk) => *chunk = bytes,
                None => row[8 * group..][..wanted].copy_from_slice(&bytes[..wanted]),
            }
        }
    }
}
