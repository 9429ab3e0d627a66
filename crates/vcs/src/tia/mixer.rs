//! Where the six layers meet: collisions, priority and colour.

use super::object::STRETCHED;
use super::{BALL, FIELD, HALF, M0, M1, P0, P1, Pixels, ones};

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
    /// Paints `length` pixels from `x` at the start of `row`. In score mode they must be in one half of the line.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn paint(&self, layers: &[Pixels; 6], x: u32, length: usize, row: &mut [u8]) {
        let [p0, p1, field, background] = self.registers.map(eight_of);
        let (first, second) = (layers[P0] | layers[M0], layers[P1] | layers[M1]);
        let back_to_front = match (self.playfield_in_front, self.score_mode) {
            (true, _) => [(second, p1), (first, p0), (layers[FIELD] | layers[BALL], field)],
            (_, true) if x < HALF => [(layers[BALL], field), (second, p1), (first | layers[FIELD], p0)],
            (_, true) => [(layers[BALL], field), (second | layers[FIELD], p1), (first, p0)],
            _ => [(layers[FIELD] | layers[BALL], field), (second, p1), (first, p0)],
        };
        fill(background, back_to_front, length, row);
    }

    /// The same, where no object is lit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn paint_playfield(&self, pixels: Pixels, x: u32, length: usize, row: &mut [u8]) {
        let [p0, p1, field, background] = self.registers;
        let colour = match (self.playfield_in_front, self.score_mode) {
            (false, true) if x < HALF => p0,
            (false, true) => p1,
            _ => field,
        };
        fill(eight_of(background), [(pixels, eight_of(colour))], length, row);
    }
}

#[inline]
fn eight_of(colour: u8) -> u64 {
    u64::from(colour) * 0x0101_0101_0101_0101
}

/// Lays colours over a background, eight pixels at a time. Up to seven pixels beyond `length` are made black, which
/// is what they are until the beam gets there.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fill<const N: usize>(
    background: u64,
    mut back_to_front: [(Pixels, u64); N],
    length: usize,
    row: &mut [u8],
) {
    let mut next_eight = || {
        back_to_front.iter_mut().fold(background, |under, (pixels, colour)| {
            let mask = STRETCHED[3][usize::from(*pixels as u8)];
            *pixels >>= 8;
            under ^ (under ^ *colour) & mask
        })
    };
    let (whole, rest) = row.split_at_mut(length / 8 * 8);
    for group in whole.as_chunks_mut().0 {
        *group = next_eight().to_le_bytes();
    }
    let left = length % 8;
    if left > 0 {
        let bytes = (next_eight() & ones(8 * left as u32)).to_le_bytes();
        match rest.first_chunk_mut() {
            Some(group) => *group = bytes,
            None => rest[..left].copy_from_slice(&bytes[..left]),
        }
    }
}
