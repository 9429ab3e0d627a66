//! Follows, bit by bit, values that a program has no right to rely on.
//!
//! A machine says which bits of each byte read are in doubt, and why. [`Doubts::follow`] carries them through
//! one instruction, and tells when they decide a branch or an address. Masking a bit off ends the doubt about it.

use crate::opcodes::Access;
use crate::touched::{self, TOUCHED};
use crate::{Cpu, Mode, OPCODES, Opcode, Operation as O, flag};

/// The bits of a byte that might be otherwise on another machine. `source` means nothing if there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubt<S> {
    pub bits: u8,
    pub source: S,
}

/// A byte that an instruction read and did not throw away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Operand<S> {
    pub value: u8,
    pub doubt: Doubt<S>,
}

/// What a doubtful value settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Branch,
    Address,
    Opcode,
}

impl Decision {
    /// For a message.
    pub fn words(self) -> &'static str {
        match self {
            Self::Branch => "a branch",
            Self::Address => "an address",
            Self::Opcode => "an opcode",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome<S> {
    /// About the last byte that the instruction wrote.
    pub written: Doubt<S>,
    pub decided: Option<(Decision, S)>,
}

/// The doubt about each register. That of a flag is in bit 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubts<S> {
    a: Doubt<S>,
    x: Doubt<S>,
    y: Doubt<S>,
    s: Doubt<S>,
    carry: Doubt<S>,
    zero: Doubt<S>,
    decimal: Doubt<S>,
    overflow: Doubt<S>,
    negative: Doubt<S>,
    /// Which of those have any bits in doubt, as [`TOUCHED`] has them.
    doubted: u16,
}

impl<S: Copy> Doubt<S> {
    fn with(self, bits: u8) -> Self {
        Self { bits, ..self }
    }

    fn bit(self, mask: u8) -> Self {
        self.with(u8::from(self.bits & mask != 0))
    }

    fn or(self, other: Self) -> Self {
        if self.bits == 0 { other } else { self.with(self.bits | other.bits) }
    }

    fn spread(self) -> Self {
        self.with(if self.bits == 0 { 0 } else { 0xff })
    }
}

impl<S: Copy + Default> Operand<S> {
    fn sure(value: u8) -> Self {
        Self { value, doubt: Doubt::default() }
    }

    fn inverted(self) -> Self {
        Self { value: !self.value, ..self }
    }

    fn least(self) -> u8 {
        self.value & !self.doubt.bits
    }

    fn most(self) -> u8 {
        self.value | self.doubt.bits
    }

    fn and(self, other: Self) -> Self {
        let masked = |it: Self, by: Self| it.doubt.with(it.doubt.bits & by.most());
        Self { value: self.value & other.value, doubt: masked(self, other).or(masked(other, self)) }
    }

    fn xor(self, other: Self) -> Self {
        Self { value: self.value ^ other.value, doubt: self.doubt.or(other.doubt) }
    }

    /// Whether it is zero is in doubt unless some bit is surely set.
    fn zero(self) -> Doubt<S> {
        self.doubt.bit(if self.least() == 0 { 0xff } else { 0 })
    }

    /// The sum and its carry. A carry is in doubt where the least sum and the greatest differ.
    fn add(self, other: Self, carry: Self) -> (Self, Doubt<S>) {
        let sum = |of: fn(Self) -> u8| [self, other, carry].map(|it| u16::from(of(it))).iter().sum::<u16>();
        let [low, high] = (sum(Self::least) ^ sum(Self::most)).to_le_bytes();
        let doubt = self.doubt.or(other.doubt).or(carry.doubt);
        (Self { value: sum(|it| it.value) as u8, doubt: doubt.with(doubt.bits | low) }, doubt.with(high))
    }
}

impl<S: Copy + Default> Doubts<S> {
    /// Every register in doubt, as at power-on.
    pub fn about_everything(source: S) -> Self {
        let [a, x, y, s] = [Doubt { bits: 0xff, source }; 4];
        let [carry, zero, decimal, overflow, negative] = [Doubt { bits: 1, source }; 5];
        Self { a, x, y, s, carry, zero, decimal, overflow, negative, doubted: touched::EVERYTHING }
    }

    /// Whether this opcode reads or writes a register in doubt. If not, and it reads no doubtful byte, there is
    /// nothing to follow.
    #[inline]
    pub fn concern(&self, opcode: u8) -> bool {
        TOUCHED[usize::from(opcode)] & self.doubted != 0
    }

    /// Follows an instruction that has run. `reads` start with its opcode. A register that has decided something
    /// is trusted from then on, so that one mistake is told once.
    #[inline]
    pub fn follow(&mut self, before: &Cpu, reads: &[Operand<S>]) -> Outcome<S> {
        let is_concerned = reads.first().is_some_and(|opcode| self.concern(opcode.value));
        if is_concerned || reads.iter().any(|read| read.doubt.bits != 0) {
            self.carry_through(before, reads)
        } else {
            Outcome::default()
        }
    }

    fn take_stock(&mut self) {
        let registers = [
            (touched::A, self.a),
            (touched::X, self.x),
            (touched::Y, self.y),
            (touched::S, self.s),
            (touched::CARRY, self.carry),
            (touched::ZERO, self.zero),
            (touched::DECIMAL, self.decimal),
            (touched::OVERFLOW, self.overflow),
            (touched::NEGATIVE, self.negative),
        ];
        self.doubted = registers.iter().map(|(bit, doubt)| bit * u16::from(doubt.bits != 0)).sum();
    }

    #[inline(never)]
    fn carry_through(&mut self, before: &Cpu, reads: &[Operand<S>]) -> Outcome<S> {
        let Some((first, rest)) = reads.split_first() else { return Outcome::default() };
        let Opcode { operation, mode } = OPCODES[usize::from(first.value)];
        let takes_data = match (operation, mode) {
            (O::Pla | O::Plp, _) => true,
            (O::Jmp | O::Jsr | O::Nop, _) | (_, Mode::Implied | Mode::Relative) => false,
            _ => operation.access() != Access::Write,
        };
        let (data, address) = match rest {
            [flags, address @ ..] if operation == O::Rti => (*flags, address),
            [address @ .., data] if takes_data => (*data, address),
            _ => (Operand::default(), rest),
        };
        let (decision, deciding) = match self.decider(operation, mode) {
            Some((decision, register)) => (decision, std::mem::take(register)),
            None => (Decision::Address, Doubt::default()),
        };
        let address = address.iter().filter(|_| operation != O::Nop).map(|byte| byte.doubt);
        let deciders = [
            (Decision::Opcode, first.doubt),
            (decision, deciding),
            (Decision::Address, address.fold(Doubt::default(), Doubt::or)),
        ];
        let decided = deciders.iter().find(|(_, doubt)| doubt.bits != 0);
        let written = self.execute(operation, mode, before, data);
        self.take_stock();
        Outcome { written, decided: decided.map(|&(decision, doubt)| (decision, doubt.source)) }
    }

    fn decider(&mut self, operation: O, mode: Mode) -> Option<(Decision, &mut Doubt<S>)> {
        Some(match (operation, mode) {
            (O::Nop, _) => return None,
            (O::Bcc | O::Bcs, _) => (Decision::Branch, &mut self.carry),
            (O::Beq | O::Bne, _) => (Decision::Branch, &mut self.zero),
            (O::Bmi | O::Bpl, _) => (Decision::Branch, &mut self.negative),
            (O::Bvc | O::Bvs, _) => (Decision::Branch, &mut self.overflow),
            (O::Pha | O::Php | O::Pla | O::Plp | O::Jsr | O::Rts | O::Rti | O::Brk, _) => {
                (Decision::Address, &mut self.s)
            }
            (_, Mode::ZeroPageX | Mode::AbsoluteX | Mode::IndirectX) => (Decision::Address, &mut self.x),
            (_, Mode::ZeroPageY | Mode::AbsoluteY | Mode::IndirectY) => (Decision::Address, &mut self.y),
            _ => return None,
        })
    }

    /// Gives the doubt about what is written.
    fn execute(&mut self, operation: O, mode: Mode, cpu: &Cpu, data: Operand<S>) -> Doubt<S> {
        let [a, x, y, s] = [(cpu.a, self.a), (cpu.x, self.x), (cpu.y, self.y), (cpu.s, self.s)]
            .map(|(value, doubt)| Operand { value, doubt });
        let stepped = |it: Operand<S>, by: u8| it.add(Operand::sure(by), Operand::sure(0)).0;
        let carry = Operand { value: cpu.p & flag::CARRY, doubt: self.carry };
        match operation {
            O::Sta | O::Pha => return a.doubt,
            O::Stx | O::Shx => return x.doubt,
            O::Sty | O::Shy => return y.doubt,
            O::Sax | O::Sha | O::Shs => return a.and(x).doubt,
            O::Php | O::Brk => {
                let placed = self.flags().map(|(mask, doubt)| doubt.with(doubt.bits * mask));
                return placed.into_iter().fold(Doubt::default(), Doubt::or);
            }
            O::Plp | O::Rti => {
                self.flags().into_iter().for_each(|(mask, doubt)| *doubt = data.doubt.bit(mask));
            }
            O::Clc | O::Sec => self.carry.bits = 0,
            O::Cld | O::Sed => self.decimal.bits = 0,
            O::Clv => self.overflow.bits = 0,
            O::Lda | O::Pla => self.a = self.tested(data),
            O::Ldx => self.x = self.tested(data),
            O::Ldy => self.y = self.tested(data),
            O::Lax => [self.a, self.x] = [self.tested(data); 2],
            O::Las => [self.a, self.x, self.s] = [self.tested(data.and(s)); 3],
            O::Lxa => [self.a, self.x] = [self.tested(data.and(a)); 2],
            O::Ane => self.a = self.tested(data.and(a).and(x)),
            O::Tax => self.x = self.tested(a),
            O::Tay => self.y = self.tested(a),
            O::Tsx => self.x = self.tested(s),
            O::Txa => self.a = self.tested(x),
            O::Tya => self.a = self.tested(y),
            O::Txs => self.s = self.x,
            O::Inx => self.x = self.tested(stepped(x, 1)),
            O::Iny => self.y = self.tested(stepped(y, 1)),
            O::Dex => self.x = self.tested(stepped(x, 0xff)),
            O::Dey => self.y = self.tested(stepped(y, 0xff)),
            O::Cpx => _ = self.compare(x, data),
            O::Cpy => _ = self.compare(y, data),
            O::Sbx => self.x = self.compare(a.and(x), data),
            O::Bit => {
                self.zero = a.and(data).zero();
                (self.negative, self.overflow) = (data.doubt.bit(0x80), data.doubt.bit(0x40));
            }
            O::Anc => {
                self.a = self.tested(a.and(data));
                self.carry = self.negative;
            }
            O::Asr => self.a = self.shift(O::Lsr, a.and(data), carry).doubt,
            O::Arr => {
                self.a = self.shift(O::Ror, a.and(data), carry).doubt;
                (self.carry, self.overflow) = (self.a.bit(0x40), self.a.bit(0x60));
            }
            O::Asl | O::Lsr | O::Rol | O::Ror if mode == Mode::Implied => {
                self.a = self.shift(operation, a, carry).doubt;
            }
            O::Inc | O::Isb | O::Dec | O::Dcp => {
                let result = stepped(data, if matches!(operation, O::Inc | O::Isb) { 1 } else { 0xff });
                self.tested(result);
                self.accumulate(operation, cpu, result, carry.value);
                return result.doubt;
            }
            _ if operation.access() == Access::Modify => {
                let result = self.shift(operation, data, carry);
                self.accumulate(operation, cpu, result, data.value & 1);
                return result.doubt;
            }
            _ => self.accumulate(operation, cpu, data, carry.value),
        }
        Doubt::default()
    }

    /// The operations that bring the accumulator and a byte together.
    fn accumulate(&mut self, operation: O, cpu: &Cpu, data: Operand<S>, carry: u8) {
        let a = Operand { value: cpu.a, doubt: self.a };
        match operation {
            O::And | O::Rla => self.a = self.tested(a.and(data)),
            O::Ora | O::Slo => self.a = self.tested(a.inverted().and(data.inverted()).inverted()),
            O::Eor | O::Sre => self.a = self.tested(a.xor(data)),
            O::Cmp | O::Dcp => _ = self.compare(a, data),
            O::Adc | O::Rra | O::Sbc | O::Isb => {
                let data = if matches!(operation, O::Sbc | O::Isb) { data.inverted() } else { data };
                let (mut sum, mut carry) = a.add(data, Operand { value: carry, doubt: self.carry });
                if cpu.has(flag::DECIMAL) || self.decimal.bits != 0 {
                    sum.doubt = self.decimal.or(sum.doubt).spread();
                    carry = sum.doubt.bit(1);
                }
                self.a = self.tested(sum);
                (self.carry, self.overflow) = (carry, sum.doubt.bit(0x80));
            }
            _ => {}
        }
    }

    fn shift(&mut self, operation: O, data: Operand<S>, carry: Operand<S>) -> Operand<S> {
        let rotates = matches!(operation, O::Rol | O::Rla | O::Ror | O::Rra);
        let leftward = matches!(operation, O::Asl | O::Slo | O::Rol | O::Rla);
        let carry = if rotates { carry } else { Operand::sure(0) };
        let moved =
            |byte: u8, entering: u8| if leftward { byte << 1 | entering } else { byte >> 1 | entering << 7 };
        let doubt =
            data.doubt.with(moved(data.doubt.bits, 0)).or(carry.doubt.with(moved(0, carry.doubt.bits)));
        let result = Operand { value: moved(data.value, carry.value), doubt };
        self.carry = data.doubt.bit(if leftward { 0x80 } else { 1 });
        self.tested(result);
        result
    }

    fn compare(&mut self, register: Operand<S>, data: Operand<S>) -> Doubt<S> {
        let (difference, carry) = register.add(data.inverted(), Operand::sure(1));
        (self.carry, self.zero, self.negative) =
            (carry, register.xor(data).zero(), difference.doubt.bit(0x80));
        difference.doubt
    }

    fn tested(&mut self, result: Operand<S>) -> Doubt<S> {
        (self.zero, self.negative) = (result.zero(), result.doubt.bit(0x80));
        result.doubt
    }

    fn flags(&mut self) -> [(u8, &mut Doubt<S>); 5] {
        [
            (flag::ZERO, &mut self.zero),
            (flag::CARRY, &mut self.carry),
            (flag::NEGATIVE, &mut self.negative),
            (flag::OVERFLOW, &mut self.overflow),
            (flag::DECIMAL, &mut self.decimal),
        ]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::Bus;

    /// An opcode at 0, a zero operand, and `data` wherever else it reads, or as the immediate byte.
    struct Stage {
        opcode: u8,
        data: Operand<()>,
        reads: Vec<Operand<()>>,
        written: u8,
    }

    impl Bus for Stage {
        fn read(&mut self, address: u16) -> u8 {
            let is_immediate = OPCODES[usize::from(self.opcode)].mode == Mode::Immediate;
            self.reads.push(match address {
                0x8000 => Operand::sure(self.opcode),
                0x8001 if !is_immediate => Operand::sure(0),
                _ => self.data,
            });
            self.reads[self.reads.len() - 1].value
        }

        fn dummy_read(&mut self, _: u16) {}

        fn write(&mut self, _: u16, value: u8) {
            self.written = value;
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_opcode_leaves_alone_the_doubts_that_do_not_concern_it(values: [u8; 5], bits in 1..=255_u8, register in 0..9_usize) {
            let mut doubts = Doubts::<()>::default();
            let Doubts { a, x, y, s, carry, zero, decimal, overflow, negative, .. } = &mut doubts;
            [a, x, y, s, carry, zero, decimal, overflow, negative][register].bits = if register < 4 { bits } else { 1 };
            doubts.take_stock();
            let mut cpu = Cpu::default();
            [cpu.a, cpu.x, cpu.y, cpu.p, _] = values;
            for opcode in (0..=255).filter(|&opcode| !doubts.concern(opcode)) {
                let mut after = doubts;
                let outcome = after.carry_through(&cpu, &[opcode, values[4]].map(Operand::sure));
                prop_assert_eq!((outcome.written.bits, outcome.decided), (0, None), "{:02x}", opcode);
                prop_assert_eq!(format!("{after:?}"), format!("{doubts:?}"), "{:02x}", opcode);
            }
        }

        /// The processor itself is the judge: flip doubtful bits, and only doubtful bits may change.
        #[test]
        fn a_bit_that_is_trusted_does_not_depend_on_one_that_is_not(
            values: [u8; 5], masks: [u8; 5], thinning: [u8; 5], flips: [u8; 5],
        ) {
            let bits: [u8; 5] = std::array::from_fn(|at| masks[at] & thinning[at] & if at == 3 { 0xc3 } else { 0xff });
            for (opcode, Opcode { operation, mode }) in (0..=255).zip(OPCODES) {
                let is_plain = matches!(mode, Mode::Implied | Mode::Immediate | Mode::ZeroPage);
                if !is_plain || matches!(operation, O::Brk | O::Rts | O::Rti | O::Arr | O::Lxa | O::Ane) {
                    continue;
                }
                let doubt = |at: usize| Doubt { bits: bits[at], source: () };
                let run = |[a, x, y, p, data]: [u8; 5]| {
                    let mut cpu = Cpu::default();
                    (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.p) = (0x8000, a, x, y, p);
                    let (before, data) = (cpu, Operand { value: data, doubt: doubt(4) });
                    let mut stage = Stage { opcode, data, reads: Vec::new(), written: 0 };
                    cpu.step(&mut stage);
                    (before, stage.reads, [cpu.a, cpu.x, cpu.y, cpu.p & 0xcb, stage.written])
                };
                let (before, reads, first) = run(values);
                let (_, _, second) = run(std::array::from_fn(|at| values[at] ^ flips[at] & bits[at]));
                let mut doubts = Doubts { a: doubt(0), x: doubt(1), y: doubt(2), ..Doubts::default() };
                doubts.flags().into_iter().for_each(|(mask, flag)| *flag = doubt(3).bit(mask));
                doubts.take_stock();
                let written = doubts.follow(&before, &reads).written.bits;
                let flags = doubts.flags().iter().map(|(mask, flag)| flag.bits * mask).sum();
                for (at, bits) in [doubts.a.bits, doubts.x.bits, doubts.y.bits, flags, written].into_iter().enumerate() {
                    prop_assert_eq!((first[at] ^ second[at]) & !bits, 0, "{:?}, result {}", operation, at);
                }
            }
        }
    }
}
