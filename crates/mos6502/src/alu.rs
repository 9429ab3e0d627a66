//! What each operation does to the registers, apart from the bus.

use crate::{Cpu, Operation as O, flag};

/// `ane` and `lxa` OR the accumulator with a value that differs from chip to chip. This is the usual one.
const UNSTABLE_BITS: u8 = 0xee;

impl Cpu {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has(&self, flag: u8) -> bool {
        self.p & flag != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set(&mut self, flag: u8, on: bool) {
        self.p = self.p & !flag | if on { flag } else { 0 };
    }

    /// Sets N and Z from a value, and gives it back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tested(&mut self, value: u8) -> u8 {
        self.set(flag::NEGATIVE, value & 0x80 != 0);
        self.set(flag::ZERO, value == 0);
        value
    }

    /// Whether this branch is taken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn takes(&self, branch: O) -> bool {
        let tested = match branch {
            O::Bpl | O::Bmi => flag::NEGATIVE,
            O::Bvc | O::Bvs => flag::OVERFLOW,
            O::Bcc | O::Bcs => flag::CARRY,
            _ => flag::ZERO,
        };
        self.has(tested) == matches!(branch, O::Bmi | O::Bvs | O::Bcs | O::Beq)
    }

    /// An operation with no operand that leaves the stack alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn internal(&mut self, operation: O) {
        match operation {
            O::Clc | O::Sec => self.set(flag::CARRY, operation == O::Sec),
            O::Cld | O::Sed => self.set(flag::DECIMAL, operation == O::Sed),
            O::Cli | O::Sei => self.set(flag::NO_IRQ, operation == O::Sei),
            O::Clv => self.set(flag::OVERFLOW, false),
            O::Dex => self.x = self.tested(self.x.wrapping_sub(1)),
            O::Dey => self.y = self.tested(self.y.wrapping_sub(1)),
            O::Inx => self.x = self.tested(self.x.wrapping_add(1)),
            O::Iny => self.y = self.tested(self.y.wrapping_add(1)),
            O::Tax => self.x = self.tested(self.a),
            O::Tay => self.y = self.tested(self.a),
            O::Tsx => self.x = self.tested(self.s),
            O::Txa => self.a = self.tested(self.x),
            O::Tya => self.a = self.tested(self.y),
            O::Txs => self.s = self.x,
            O::Nop => {}
            _ => self.a = self.modify(operation, self.a),
        }
    }

    /// An operation that reads `value`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn consume(&mut self, operation: O, value: u8) {
        match operation {
            O::Lda => self.a = self.tested(value),
            O::Ldx => self.x = self.tested(value),
            O::Ldy => self.y = self.tested(value),
            O::Ora | O::Slo => self.a = self.tested(self.a | value),
            O::And | O::Rla => self.a = self.tested(self.a & value),
            O::Eor | O::Sre => self.a = self.tested(self.a ^ value),
            O::Adc | O::Rra => self.add(value),
            O::Sbc | O::Isb => self.subtract(value),
            O::Cmp | O::Dcp => _ = self.compare(self.a, value),
            O::Cpx => _ = self.compare(self.x, value),
            O::Cpy => _ = self.compare(self.y, value),
            O::Sbx => self.x = self.compare(self.a & self.x, value),
            O::Bit => {
                self.set(flag::ZERO, self.a & value == 0);
                self.p = self.p & 0x3f | value & 0xc0;
            }
            O::Lax => [self.a, self.x] = [self.tested(value); 2],
            O::Las => [self.a, self.x, self.s] = [self.tested(value & self.s); 3],
            O::Lxa => [self.a, self.x] = [self.tested((self.a | UNSTABLE_BITS) & value); 2],
            O::Ane => self.a = self.tested((self.a | UNSTABLE_BITS) & self.x & value),
            O::Anc => {
                self.a = self.tested(self.a & value);
                self.set(flag::CARRY, self.has(flag::NEGATIVE));
            }
            // A call to `modify` here would be a recursion, which keeps both from being inlined.
            O::Asr => {
                self.set(flag::CARRY, self.a & value & 1 != 0);
                self.a = self.tested((self.a & value) >> 1);
            }
            O::Arr => self.and_rotate(value),
            _ => {}
        }
    }

    /// The byte that a read-modify-write puts back. The undocumented ones go on to use it as a read does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn modify(&mut self, operation: O, value: u8) -> u8 {
        let carry = self.p & flag::CARRY;
        let (result, carry) = match operation {
            O::Asl | O::Slo => (value << 1, value >> 7),
            O::Rol | O::Rla => (value << 1 | carry, value >> 7),
            O::Lsr | O::Sre => (value >> 1, value & 1),
            O::Ror | O::Rra => (value >> 1 | carry << 7, value & 1),
            O::Inc | O::Isb => (value.wrapping_add(1), carry),
            _ => (value.wrapping_sub(1), carry),
        };
        self.set(flag::CARRY, carry != 0);
        self.tested(result);
        self.consume(operation, result);
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.set(flag::CARRY, register >= value);
        self.tested(register.wrapping_sub(value))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_binary(&mut self, value: u8) {
        let (sum, carry) = self.a.carrying_add(value, self.has(flag::CARRY));
        self.set(flag::CARRY, carry);
        self.set(flag::OVERFLOW, (self.a ^ sum) & (value ^ sum) & 0x80 != 0);
        self.a = self.tested(sum);
    }

    /// In decimal mode Z is that of the binary sum, and N and V are taken before the high digit is corrected.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: u8) {
        let (before, carry) = (self.a, self.p & flag::CARRY);
        self.add_binary(value);
        if self.has(flag::DECIMAL) {
            let low = (before & 0xf) + (value & 0xf) + carry;
            let low = if low > 9 { (low + 6) & 0xf | 0x10 } else { low };
            let sum = u16::from(before & 0xf0) + u16::from(value & 0xf0) + u16::from(low);
            self.set(flag::NEGATIVE, sum & 0x80 != 0);
            self.set(flag::OVERFLOW, (before ^ sum as u8) & (value ^ sum as u8) & 0x80 != 0);
            self.set(flag::CARRY, sum >= 0xa0);
            self.a = if sum >= 0xa0 { sum + 0x60 } else { sum } as u8;
        }
    }

    /// In decimal mode all the flags are those of the binary difference.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn subtract(&mut self, value: u8) {
        let low_borrows = (self.a & 0xf) + (self.p & flag::CARRY) <= value & 0xf;
        self.add_binary(!value);
        if self.has(flag::DECIMAL) {
            let low = self.a.wrapping_sub(if low_borrows { 6 } else { 0 }) & 0xf;
            self.a = (self.a & 0xf0 | low).wrapping_sub(if self.has(flag::CARRY) { 0 } else { 0x60 });
        }
    }

    /// `arr` goes through the adder, and so gets its overflow and its decimal correction.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn and_rotate(&mut self, value: u8) {
        let masked = self.a & value;
        self.a = self.tested(masked >> 1 | (self.p & flag::CARRY) << 7);
        self.set(flag::OVERFLOW, (masked ^ self.a) & 0x40 != 0);
        if !self.has(flag::DECIMAL) {
            return self.set(flag::CARRY, masked & 0x80 != 0);
        }
        if masked & 0xf >= 5 {
            self.a = self.a & 0xf0 | self.a.wrapping_add(6) & 0xf;
        }
        self.set(flag::CARRY, masked >= 0x50);
        self.a = self.a.wrapping_add(if masked >= 0x50 { 0x60 } else { 0 });
    }
}
