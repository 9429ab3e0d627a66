//! Arithmetic and its flags. Each function gives a result and the new F.

use crate::Operation as O;
use crate::flag::{CARRY, COPIES, HALF_CARRY, PARITY, SIGN, SUBTRACT, ZERO};

/// The flags that 16-bit `add`, the accumulator's rotates and the carry instructions leave alone.
pub(crate) const KEPT: u8 = SIGN | ZERO | PARITY;

#[inline]
pub(crate) const fn when(is_set: bool, flag: u8) -> u8 {
    if is_set { flag } else { 0 }
}

#[inline]
pub(crate) const fn sign_and_zero(value: u8) -> u8 {
    value & (SIGN | COPIES) | when(value == 0, ZERO)
}

#[inline]
pub(crate) fn parity(value: u8) -> u8 {
    when(value.count_ones().is_multiple_of(2), PARITY)
}

#[inline]
pub(crate) fn logical(value: u8) -> u8 {
    sign_and_zero(value) | parity(value)
}

/// `wide` is the sum or the difference, with its ninth bit.
#[inline]
fn carried(a: u8, b: u8, wide: u16) -> (u8, u8) {
    let [result, high] = wide.to_le_bytes();
    let (carries, carry) = (a ^ b ^ result, high & CARRY);
    (result, sign_and_zero(result) | carries & HALF_CARRY | when(carries >> 7 != carry, PARITY) | carry)
}

#[inline]
pub(crate) fn add(a: u8, b: u8, carry: u8) -> (u8, u8) {
    carried(a, b, u16::from(a) + u16::from(b) + u16::from(carry))
}

#[inline]
pub(crate) fn subtract(a: u8, b: u8, borrow: u8) -> (u8, u8) {
    let (result, flags) = carried(a, b, u16::from(a).wrapping_sub(u16::from(b) + u16::from(borrow)));
    (result, flags | SUBTRACT)
}

/// By the result of an `inc` and of a `dec`, all the flags but the carry.
pub(crate) static COUNTED: [[u8; 256]; 2] = {
    let (mut table, mut value) = ([[0; 256]; 2], 0);
    while value < 256 {
        let result = value as u8;
        let shown = sign_and_zero(result);
        table[0][value] = shown | when(result & 15 == 0, HALF_CARRY) | when(result == 0x80, PARITY);
        table[1][value] =
            shown | when(result & 15 == 15, HALF_CARRY) | when(result == 0x7f, PARITY) | SUBTRACT;
        value += 1;
    }
    table
};

/// The eight operations between the accumulator and a byte.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn accumulate(operation: O, a: u8, b: u8, flags: u8) -> (u8, u8) {
    match operation {
        O::Add => add(a, b, 0),
        O::Adc => add(a, b, flags & CARRY),
        O::Sub => subtract(a, b, 0),
        O::Sbc => subtract(a, b, flags & CARRY),
        O::And => (a & b, logical(a & b) | HALF_CARRY),
        O::Xor => (a ^ b, logical(a ^ b)),
        O::Or => (a | b, logical(a | b)),
        _ => (a, subtract(a, b, 0).1 & !COPIES | b & COPIES),
    }
}

/// `add`, `adc` or `sbc` of two words, which the Z80 does a byte at a time.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn accumulate_words(operation: O, a: u16, b: u16, flags: u8) -> (u16, u8) {
    let ([a_low, a_high], [b_low, b_high]) = (a.to_le_bytes(), b.to_le_bytes());
    let (low, between) = accumulate(operation, a_low, b_low, flags);
    let (high, after) =
        accumulate(if operation == O::Sbc { O::Sbc } else { O::Adc }, a_high, b_high, between);
    let flags = if operation == O::Add { flags & KEPT | after & !KEPT } else { after & (between | !ZERO) };
    (u16::from_le_bytes([low, high]), flags)
}

/// Gives the result and the bit that fell out.
#[inline]
pub(crate) fn shift(operation: O, value: u8, carry: u8) -> (u8, u8) {
    let (top, bottom) = (value >> 7, value & 1);
    match operation {
        O::Rlc | O::Rlca => (value << 1 | top, top),
        O::Rl | O::Rla => (value << 1 | carry, top),
        O::Sla => (value << 1, top),
        O::Sll => (value << 1 | 1, top),
        O::Rrc | O::Rrca => (value >> 1 | bottom << 7, bottom),
        O::Rr | O::Rra => (value >> 1 | carry << 7, bottom),
        O::Sra => (value >> 1 | top << 7, bottom),
        _ => (value >> 1, bottom),
    }
}

/// `rld` or `rrd`. Gives the accumulator and the byte in memory.
#[inline]
pub(crate) fn rotate_digits(operation: O, a: u8, byte: u8) -> (u8, u8) {
    if operation == O::Rld {
        (a & 0xf0 | byte >> 4, byte << 4 | a & 0x0f)
    } else {
        (a & 0xf0 | byte & 0x0f, a << 4 | byte >> 4)
    }
}

pub(crate) fn decimal_adjust(a: u8, flags: u8) -> (u8, u8) {
    let carries = flags & CARRY != 0 || a > 0x99;
    let correction = when(flags & HALF_CARRY != 0 || a & 0x0f > 9, 0x06) | when(carries, 0x60);
    let result = if flags & SUBTRACT == 0 { a.wrapping_add(correction) } else { a.wrapping_sub(correction) };
    (result, logical(result) | (a ^ result) & HALF_CARRY | flags & SUBTRACT | when(carries, CARRY))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_sets_the_flags_of_a_sum_with_one() {
        for byte in 0..=255 {
            for (table, (result, flags)) in COUNTED.iter().zip([add(byte, 1, 0), subtract(byte, 1, 0)]) {
                assert_eq!(table[usize::from(result)], flags & !CARRY);
            }
        }
    }
}
