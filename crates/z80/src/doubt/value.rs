//! Arithmetic on bytes of which only some bits are sure.

use super::Doubt;
use crate::flag::{COPIES, HALF_CARRY, PARITY, SIGN, ZERO};
use crate::{Operation, alu};

#[derive(Clone, Copy, Debug)]
pub(super) struct Value<S> {
    pub(super) byte: u8,
    pub(super) doubt: Doubt<S>,
}

impl<S: Copy> Doubt<S> {
    pub(super) fn with(self, bits: u8) -> Self {
        Self { bits, ..self }
    }

    pub(super) fn only(self, mask: u8) -> Self {
        self.with(self.bits & mask)
    }

    /// `bits`, if there is any doubt at all.
    pub(super) fn spread(self, bits: u8) -> Self {
        self.with(alu::when(self.bits != 0, bits))
    }

    pub(super) fn or(self, other: Self) -> Self {
        if self.bits == 0 { other } else { self.with(self.bits | other.bits) }
    }
}

impl<S: Copy + Default> Value<S> {
    pub(super) fn sure(byte: u8) -> Self {
        Self { byte, doubt: Doubt::default() }
    }

    pub(super) fn inverted(self) -> Self {
        Self { byte: !self.byte, ..self }
    }

    fn least(self) -> u8 {
        self.byte & !self.doubt.bits
    }

    fn most(self) -> u8 {
        self.byte | self.doubt.bits
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            byte: self.byte & other.byte,
            doubt: self.doubt.only(other.most()).or(other.doubt.only(self.most())),
        }
    }

    pub(super) fn xor(self, other: Self) -> Self {
        Self { byte: self.byte ^ other.byte, doubt: self.doubt.or(other.doubt) }
    }

    /// About the flags that describe it, but for the carry. It is surely not zero if some bit is surely set.
    pub(super) fn flags(self) -> Doubt<S> {
        let zero = alu::when(self.least() == 0, ZERO);
        self.doubt.only(SIGN | COPIES).or(self.doubt.spread(zero | PARITY | HALF_CARRY))
    }

    /// The sum and its carry. A carry is in doubt where the least sum and the greatest differ.
    pub(super) fn add(self, other: Self, carry: Self) -> (Self, Self) {
        let sum = |of: fn(Self) -> u8| u16::from(of(self)) + u16::from(of(other)) + u16::from(of(carry));
        let [low, high] = (sum(Self::least) ^ sum(Self::most)).to_le_bytes();
        let [byte, carried] = sum(|it| it.byte).to_le_bytes();
        let doubt = self.doubt.or(other.doubt).or(carry.doubt);
        (Self { byte, doubt: doubt.with(doubt.bits | low) }, Self { byte: carried, doubt: doubt.with(high) })
    }

    /// The difference and its borrow.
    pub(super) fn subtract(self, other: Self, borrow: Self) -> (Self, Self) {
        let (difference, carry) = self.add(other.inverted(), borrow.xor(Self::sure(1)));
        (difference, carry.xor(Self::sure(1)))
    }

    /// The result, and the bit that fell out.
    pub(super) fn shift(self, operation: Operation, carry: Self) -> (Self, Self) {
        let (byte, out) = alu::shift(operation, self.byte, carry.byte);
        let moving = if operation == Operation::Sll { Operation::Sla } else { operation };
        let (bits, out_bits) = alu::shift(moving, self.doubt.bits, carry.doubt.bits);
        let doubt = self.doubt.or(carry.doubt);
        (Self { byte, doubt: doubt.with(bits) }, Self { byte: out, doubt: doubt.with(out_bits) })
    }
}
