//! Eighteen-bit ones' complement arithmetic.

use beamrace_machine::Nanos;
use beamrace_pdp1_isa::{SIGN, WORD, end_around_add};

#[inline]
fn without_minus_zero(word: u32) -> u32 {
    if word == WORD { 0 } else { word }
}

#[inline]
fn negate_if(negative: bool, word: u32) -> u32 {
    if negative { word ^ WORD } else { word }
}

#[inline]
pub(crate) fn is_negative(word: u32) -> bool {
    word & SIGN != 0
}

#[inline]
fn overflowing_add(a: u32, b: u32) -> (u32, bool) {
    let sum = end_around_add(a, b);
    (sum, is_negative((a ^ sum) & (b ^ sum)))
}

/// The sum and whether it overflowed.
#[inline]
pub(crate) fn add(ac: u32, operand: u32) -> (u32, bool) {
    let (sum, overflow) = overflowing_add(ac, operand);
    (without_minus_zero(sum), overflow)
}

/// The machine complements AC, adds and complements again, so (-0) - (+0) stays -0.
#[inline]
pub(crate) fn subtract(ac: u32, operand: u32) -> (u32, bool) {
    let (sum, overflow) = overflowing_add(ac ^ WORD, operand);
    (sum ^ WORD, overflow)
}

#[inline]
pub(crate) fn increment(word: u32) -> u32 {
    // Both the end-around carry and the step past minus zero take away the same.
    if word >= WORD - 1 { word + 1 - WORD } else { word + 1 }
}

/// `mus`: one step of a multiplication. Gives AC and IO.
pub(crate) fn multiply_step(ac: u32, io: u32, operand: u32) -> (u32, u32) {
    let sum = if io & 1 == 0 { ac } else { end_around_add(ac, operand) };
    (sum >> 1, io >> 1 | (sum & 1) << 17)
}

/// `dis`: one step of a non-restoring division. Gives AC and IO.
pub(crate) fn divide_step(ac: u32, io: u32, operand: u32) -> (u32, u32) {
    let shifted = (ac << 1 | io >> 17) & WORD;
    let (addend, quotient_bit) = if is_negative(ac) { (operand + 1, 0) } else { (operand ^ WORD, 1) };
    (without_minus_zero(end_around_add(shifted, addend)), io << 1 & WORD | quotient_bit)
}

/// What the Type 10 option leaves behind, and its time beyond the instruction's two cycles.
pub(crate) struct Outcome {
    pub(crate) ac: u32,
    pub(crate) io: u32,
    pub(crate) skips: bool,
    pub(crate) extra_time: Nanos,
}

/// `mul`: 34 bits of product in AC and IO, with the sign at both ends.
pub(crate) fn multiply(ac: u32, operand: u32) -> Outcome {
    let multiplier = negate_if(is_negative(ac), ac);
    let product = (u64::from(multiplier) * u64::from(negate_if(is_negative(operand), operand))) << 1;
    let negative = is_negative(ac ^ operand) && product != 0;
    // Sixteen shifts, and an addition for each one bit. The seventeenth step overlaps the next fetch.
    let additions = (multiplier & 0xffff).count_ones();
    Outcome {
        ac: negate_if(negative, (product >> 18) as u32),
        io: negate_if(negative, product as u32 & WORD),
        skips: false,
        extra_time: Nanos(2350) + Nanos(700) * additions.into(),
    }
}

/// `div`: the quotient in AC and the remainder in IO. Skips unless the quotient would not fit.
pub(crate) fn divide(ac: u32, io: u32, operand: u32) -> Outcome {
    let negative = is_negative(ac);
    let divisor = negate_if(is_negative(operand), operand);
    let high = negate_if(negative, ac);
    if high >= divisor {
        return Outcome { ac, io, skips: false, extra_time: Nanos(1300) };
    }
    let dividend = u64::from(high) << 17 | u64::from(negate_if(negative, io) >> 1);
    let quotient = (dividend / u64::from(divisor)) as u32;
    let remainder = (dividend % u64::from(divisor)) as u32;
    // A step after a zero bit of the quotient needs a carry more than the others.
    let long_steps = 18 - quotient.count_ones();
    Outcome {
        ac: negate_if(is_negative(ac ^ operand) && quotient != 0, quotient),
        io: negate_if(negative && remainder != 0, remainder),
        skips: true,
        extra_time: Nanos(16_600) + Nanos(500) * long_steps.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_increment_is_the_addition_of_one() {
        assert!((0..=WORD).all(|word| increment(word) == add(word, 1).0));
    }
}
