//! Where each instruction takes doubts from, and where it leaves them.

use super::value::Value;
use super::{Decision, Doubt, Doubts, Route, Shadow};
use crate::Register::{A, B, C, F};
use crate::execute::exchange_registers;
use crate::flag::{CARRY, HALF_CARRY, PARITY, SIGN, ZERO};
use crate::{Cpu, Opcode, Operand, Operation as O, Pair, Register, alu};

/// One instruction's passage.
pub(super) struct Flow<'a, S, M> {
    pub(super) doubts: &'a mut Doubts<S>,
    pub(super) cpu: &'a Cpu,
    pub(super) shadow: &'a mut M,
    pub(super) operand_bytes: [u8; 2],
}

impl<S: Copy + Default, M: Shadow<S>> Flow<'_, S, M> {
    pub(super) fn follow(&mut self, opcode: &Opcode) {
        let (operation, [first, second, third]) = (opcode.operation, opcode.operands);
        let sure = Doubt::default();
        match (operation, first, second) {
            (O::Nop | O::Halt | O::Di | O::Ei | O::Im | O::Cpl | O::Ccf, ..) => {}
            (O::Scf, ..) => self.doubts.carry = sure,
            (O::Ld, Some(target), Some(source @ Operand::Pair(_)))
            | (O::Ld, Some(target @ Operand::Pair(_)), Some(source)) => {
                let word = self.word(source);
                self.set_word(target, word);
            }
            (O::Ld, Some(target), Some(source)) => {
                let value = self.byte(source);
                self.set_byte(target, value.doubt);
                if let Operand::Register(Register::I | Register::R) = source {
                    self.set_flags(value.flags());
                }
            }
            (O::Push, Some(source), _) => {
                let word = self.word(source);
                self.push(word);
            }
            (O::Pop, Some(target), _) => {
                let word = self.word(Operand::At(Pair::Sp));
                self.set_word(target, word);
            }
            (O::Ex, Some(top @ Operand::At(_)), Some(pair)) => {
                let (stacked, held) = (self.word(top), self.word(pair));
                self.set_word(top, held);
                self.set_word(pair, stacked);
            }
            (O::Ex | O::Exx, ..) => {
                self.doubts.registers[F as usize] = self.flags();
                exchange_registers(&mut self.doubts.registers, &mut self.doubts.others, second);
                self.doubts.carry = self.doubts.registers[F as usize].only(CARRY);
            }
            (O::Inc | O::Dec, Some(target @ Operand::Pair(_)), _) => self.count(operation, target),
            (O::Add | O::Adc | O::Sbc, Some(target @ Operand::Pair(_)), Some(source)) => {
                self.accumulate_words(operation, target, source);
            }
            (O::Add | O::Adc | O::Sbc, _, Some(source))
            | (O::Sub | O::And | O::Xor | O::Or | O::Cp, Some(source), _) => {
                let (a, byte, is_itself) =
                    (self.register(A), self.byte(source), source == Operand::Register(A));
                let (result, carry) = accumulate(operation, a, byte, is_itself, self.carry());
                self.doubts.carry = carry.doubt;
                self.set_flags(result.flags());
                self.doubts.registers[A as usize] = if operation == O::Cp { a.doubt } else { result.doubt };
            }
            (O::Bit, Some(Operand::Number(bit)), Some(source)) => {
                let tested = self.byte(source).and(Value::sure(1 << bit));
                self.set_flags(tested.flags());
            }
            (O::Res | O::Set, Some(Operand::Number(bit)), Some(target)) => {
                let doubt = self.byte(target).doubt.only(!(1 << bit));
                [Some(target), third].into_iter().flatten().for_each(|target| self.set_byte(target, doubt));
            }
            (
                O::Inc | O::Dec | O::Rlc | O::Rrc | O::Rl | O::Rr | O::Sla | O::Sra | O::Sll | O::Srl,
                Some(target),
                _,
            ) => {
                self.modify(operation, target, second);
            }
            (O::Rlca | O::Rrca | O::Rla | O::Rra, ..) => {
                let (a, carry) = self.register(A).shift(operation, self.carry());
                (self.doubts.registers[A as usize], self.doubts.carry) = (a.doubt, carry.doubt);
            }
            (O::Rld | O::Rrd | O::Daa | O::Neg, ..) => self.adjust(operation),
            (O::Jp | O::Jr | O::Djnz | O::Call | O::Rst | O::Ret | O::Reti | O::Retn, ..) => {
                self.jump(operation, first);
            }
            (O::In, Some(target), Some(port)) => {
                self.port(port);
                self.set_byte(target, sure);
                if port == Operand::PortC {
                    self.set_flags(sure);
                }
            }
            (O::Out, Some(port), Some(source)) => {
                let (port, value) = (self.port(port), self.byte(source));
                self.shadow.output(port, value.doubt);
            }
            _ => self.block(opcode),
        }
    }

    fn register(&self, register: Register) -> Value<S> {
        Value { byte: self.cpu.get(register), doubt: self.doubts.registers[register as usize] }
    }

    fn carry(&self) -> Value<S> {
        Value { byte: self.cpu.flags() & CARRY, doubt: self.doubts.carry }
    }

    fn flags(&self) -> Doubt<S> {
        self.doubts.registers[F as usize].only(!CARRY).or(self.doubts.carry)
    }

    /// All but the carry.
    fn set_flags(&mut self, doubt: Doubt<S>) {
        self.doubts.registers[F as usize] = doubt;
    }

    fn judge(&mut self, doubt: Doubt<S>, decision: Decision) {
        if doubt.bits != 0 {
            self.shadow.decide(decision, doubt.source);
        }
    }

    fn rely_on(&mut self, register: usize, decision: Decision) {
        let doubt = self.doubts.registers[register];
        self.doubts.registers[register].bits = 0;
        self.judge(doubt, decision);
    }

    fn rely_on_pair(&mut self, pair: Pair, decision: Decision) -> u16 {
        let [low, high] =
            [0, 1].map(|half| std::mem::take(&mut self.doubts.registers[2 * pair as usize + half]));
        self.judge(low.or(high), decision);
        self.cpu.pair(pair)
    }

    /// `None` for an operand that is not in memory.
    fn address(&mut self, operand: Operand) -> Option<(u16, Route)> {
        let (pair, displacement) = match operand {
            Operand::Absolute => return Some((u16::from_le_bytes(self.operand_bytes), Route::Named)),
            Operand::At(pair) => (pair, 0),
            Operand::Indexed(pair) => (pair, self.operand_bytes[0] as i8),
            _ => return None,
        };
        let address = self.rely_on_pair(pair, Decision::Address).wrapping_add(displacement as u16);
        Some((address, if pair == Pair::Sp { Route::Stack } else { Route::Pointer }))
    }

    fn read(&mut self, address: u16, route: Route) -> Value<S> {
        let (byte, doubt) = self.shadow.read(address, route);
        Value { byte, doubt }
    }

    fn byte(&mut self, operand: Operand) -> Value<S> {
        match (operand, self.address(operand)) {
            (Operand::Register(register), _) => self.register(register),
            (_, Some((address, route))) => self.read(address, route),
            _ => Value::sure(self.operand_bytes[0]),
        }
    }

    fn set_byte(&mut self, operand: Operand, doubt: Doubt<S>) {
        if let Operand::Register(register) = operand {
            self.doubts.registers[register as usize] = doubt;
        } else if let Some((address, route)) = self.address(operand) {
            self.shadow.write(address, route, doubt);
        }
    }

    fn word(&mut self, operand: Operand) -> [Value<S>; 2] {
        match (operand, self.address(operand)) {
            (Operand::Pair(Pair::Af), _) => {
                [Value { byte: self.cpu.flags(), doubt: self.flags() }, self.register(A)]
            }
            (Operand::Pair(pair), _) => [2 * pair as usize, 2 * pair as usize + 1]
                .map(|half| Value { byte: self.cpu.registers[half], doubt: self.doubts.registers[half] }),
            (_, Some((address, route))) => {
                [self.read(address, route), self.read(address.wrapping_add(1), route)]
            }
            _ => self.operand_bytes.map(Value::sure),
        }
    }

    fn set_word(&mut self, operand: Operand, [low, high]: [Value<S>; 2]) {
        if let Operand::Pair(pair) = operand {
            self.doubts.registers[2 * pair as usize..][..2].copy_from_slice(&[low.doubt, high.doubt]);
            if pair == Pair::Af {
                self.doubts.carry = low.doubt.only(CARRY);
            }
        } else if let Some((address, route)) = self.address(operand) {
            self.shadow.write(address, route, low.doubt);
            self.shadow.write(address.wrapping_add(1), route, high.doubt);
        }
    }

    fn push(&mut self, [low, high]: [Value<S>; 2]) {
        let top = self.rely_on_pair(Pair::Sp, Decision::Address);
        self.shadow.write(top.wrapping_sub(1), Route::Stack, high.doubt);
        self.shadow.write(top.wrapping_sub(2), Route::Stack, low.doubt);
    }

    /// Only the low byte of a port's address is taken to matter.
    fn port(&mut self, port: Operand) -> u8 {
        if port == Operand::Port {
            return self.operand_bytes[0];
        }
        self.rely_on(C as usize, Decision::Address);
        self.cpu.get(C)
    }

    /// `inc` or `dec` of a pair.
    fn count(&mut self, operation: O, target: Operand) {
        let ([low, high], zero) = (self.word(target), Value::sure(0));
        let step = if operation == O::Inc { Value::add } else { Value::subtract };
        let (low, carry) = step(low, zero, Value::sure(1));
        self.set_word(target, [low, step(high, zero, carry).0]);
    }

    fn accumulate_words(&mut self, operation: O, target: Operand, source: Operand) {
        let ([a_low, a_high], [b_low, b_high]) = (self.word(target), self.word(source));
        let (low, carry) = accumulate(operation, a_low, b_low, target == source, self.carry());
        let carrying = if operation == O::Sbc { O::Sbc } else { O::Adc };
        let (high, carry) = accumulate(carrying, a_high, b_high, target == source, carry);
        self.set_word(target, [low, high]);
        self.doubts.carry = carry.doubt;
        if operation != O::Add {
            let either = low.inverted().and(high.inverted()).inverted();
            self.set_flags(either.flags().only(!SIGN).or(high.doubt.only(SIGN)));
        }
    }

    fn modify(&mut self, operation: O, target: Operand, copy: Option<Operand>) {
        let (value, zero, one, carry) = (self.byte(target), Value::sure(0), Value::sure(1), self.carry());
        let (result, carry) = match operation {
            O::Inc => (value.add(one, zero).0, carry),
            O::Dec => (value.subtract(one, zero).0, carry),
            _ => value.shift(operation, carry),
        };
        self.doubts.carry = carry.doubt;
        self.set_flags(result.flags());
        [Some(target), copy].into_iter().flatten().for_each(|target| self.set_byte(target, result.doubt));
    }

    /// `rld`, `rrd`, `daa` and `neg`.
    fn adjust(&mut self, operation: O) {
        let (a, zero) = (self.register(A), Value::sure(0));
        let (a, carry) = match operation {
            O::Neg => zero.subtract(a, zero),
            O::Daa => {
                let doubt = a.doubt.or(self.flags().only(CARRY | HALF_CARRY));
                (Value { byte: 0, doubt: doubt.spread(0xff) }, Value { byte: 0, doubt: doubt.spread(1) })
            }
            _ => {
                let held = self.byte(Operand::At(Pair::Hl));
                let (kept, stored) = alu::rotate_digits(operation, a.doubt.bits, held.doubt.bits);
                let (byte, doubt) =
                    (alu::rotate_digits(operation, a.byte, held.byte).0, held.doubt.or(a.doubt));
                self.set_byte(Operand::At(Pair::Hl), doubt.with(stored));
                (Value { byte, doubt: doubt.with(kept) }, self.carry())
            }
        };
        (self.doubts.registers[A as usize], self.doubts.carry) = (a.doubt, carry.doubt);
        self.set_flags(a.flags());
    }

    fn jump(&mut self, operation: O, first: Option<Operand>) {
        match first {
            Some(Operand::Condition(condition)) => {
                let doubt = match condition.flag() {
                    CARRY => &mut self.doubts.carry,
                    _ => &mut self.doubts.registers[F as usize],
                };
                let tested = doubt.only(condition.flag());
                doubt.bits &= !tested.bits;
                self.judge(tested, Decision::Branch);
                if !self.cpu.holds(condition) {
                    return;
                }
            }
            Some(Operand::At(pair)) => _ = self.rely_on_pair(pair, Decision::Address),
            _ => {}
        }
        match operation {
            O::Djnz => self.rely_on(B as usize, Decision::Branch),
            O::Call | O::Rst => self.push([Value::sure(0); 2]),
            O::Ret | O::Reti | O::Retn => {
                let [low, high] = self.word(Operand::At(Pair::Sp));
                self.judge(low.doubt.or(high.doubt), Decision::Address);
            }
            _ => {}
        }
    }

    fn block(&mut self, opcode: &Opcode) {
        let (memory, repeats) = (Operand::At(Pair::Hl), opcode.t_states_taken != opcode.t_states);
        if let O::Ldi | O::Ldd | O::Ldir | O::Lddr | O::Cpi | O::Cpd | O::Cpir | O::Cpdr = opcode.operation {
            let value = self.byte(memory);
            let found = if let O::Ldi | O::Ldd | O::Ldir | O::Lddr = opcode.operation {
                self.set_byte(Operand::At(Pair::De), value.doubt);
                self.flags()
            } else {
                let found = self.register(A).subtract(value, Value::sure(0)).0.flags();
                self.judge(found.only(alu::when(repeats, ZERO)), Decision::Branch);
                found.only(alu::when(!repeats, 0xff))
            };
            if repeats {
                self.rely_on_pair(Pair::Bc, Decision::Branch);
            }
            self.count(O::Dec, Operand::Pair(Pair::Bc));
            let count = self.register(C).doubt.or(self.register(B).doubt);
            return self.set_flags(found.only(SIGN | ZERO).or(count.spread(PARITY)));
        }
        let port = self.port(Operand::PortC);
        if let O::Ini | O::Ind | O::Inir | O::Indr = opcode.operation {
            self.set_byte(memory, Doubt::default());
        } else {
            let value = self.byte(memory);
            self.shadow.output(port, value.doubt);
        }
        if repeats {
            self.rely_on(B as usize, Decision::Branch);
        }
        self.doubts.carry.bits = 0;
        self.modify(O::Dec, Operand::Register(B), None);
    }
}

/// The result and the carry. A byte taken from itself leaves nothing of itself, and added to itself is shifted.
fn accumulate<S: Copy + Default>(
    operation: O,
    a: Value<S>,
    b: Value<S>,
    is_itself: bool,
    carry: Value<S>,
) -> (Value<S>, Value<S>) {
    let zero = Value::sure(0);
    let carry = if let O::Adc | O::Sbc = operation { carry } else { zero };
    match operation {
        O::Add | O::Adc if is_itself => a.shift(O::Rl, carry),
        O::Sub | O::Sbc | O::Cp | O::Xor if is_itself => zero.subtract(zero, carry),
        O::Add | O::Adc => a.add(b, carry),
        O::And => (a.and(b), zero),
        O::Or => (a.inverted().and(b.inverted()).inverted(), zero),
        O::Xor => (a.xor(b), zero),
        _ => a.subtract(b, carry),
    }
}
