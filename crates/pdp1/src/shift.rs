//! The shift and rotate group.

use beamrace_pdp1_isa::{SIGN, WORD};

/// The number of places is the number of ones in the instruction's last nine bits.
const PLACES: [u8; 512] = {
    let mut table = [0; 512];
    let mut bits = 0_usize;
    while bits < table.len() {
        table[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    table
};

/// AC and IO after a shift-group instruction. One that names neither register does nothing.
#[expect(clippy::inline_always, reason = "as a call, it makes the processor spill its registers")]
#[inline(always)]
pub(crate) fn shift(instruction: u32, ac: u32, io: u32) -> (u32, u32) {
    let places = u32::from(PLACES[(instruction & 0o777) as usize]);
    let left = |word: u32, incoming: u32| (word << places | incoming >> (18 - places)) & WORD;
    let right = |word: u32, incoming: u32| (word >> places | incoming << (18 - places)) & WORD;
    // Arithmetic shifts keep the sign and fill with copies of it, leftward too.
    let fill = |word: u32| if word & SIGN == 0 { 0 } else { WORD };
    let signed_left = |word: u32, incoming: u32| word & SIGN | left(word, incoming) & !SIGN;
    match instruction >> 9 & 0o17 {
        0o01 => (left(ac, ac), io),
        0o02 => (ac, left(io, io)),
        0o03 => (left(ac, io), left(io, ac)),
        0o05 => (signed_left(ac, fill(ac)), io),
        0o06 => (ac, signed_left(io, fill(io))),
        0o07 => (signed_left(ac, io), left(io, fill(ac))),
        0o11 => (right(ac, ac), io),
        0o12 => (ac, right(io, io)),
        0o13 => (right(ac, io), right(io, ac)),
        0o15 => (right(ac, fill(ac)), io),
        0o16 => (ac, right(io, fill(io))),
        0o17 => (right(ac, fill(ac)), right(io, ac)),
        _ => (ac, io),
    }
}
