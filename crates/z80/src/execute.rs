//! What each row of the table does. An optimised build inlines all of this into each opcode's arm.

use std::mem::{swap, take};

use crate::Register::{A, B};
use crate::alu::{self, KEPT, when};
use crate::flag::{CARRY, COPIES, HALF_CARRY, PARITY, SIGN, SUBTRACT, ZERO};
use crate::{Bus, Cpu, Opcode, Operand, Operation as O, Pair, Register};

/// Where a byte is.
#[derive(Clone, Copy)]
enum Place {
    Register(Register),
    Memory(u16),
    Immediate(u8),
}

impl Cpu {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn execute(&mut self, bus: &mut impl Bus, opcode: &Opcode) {
        self.refresh = self.refresh.wrapping_add(opcode.m1_cycles());
        self.perform(bus, opcode);
    }

    /// For a machine that does its own dispatch: runs an instruction, with `pc` just past its prefix and opcode.
    /// R is left behind, until the machine gives [`Cpu::idle`] the M1 cycles that were spent. It is not for a prefix,
    /// or the pages of two prefixes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn perform(&mut self, bus: &mut impl Bus, opcode: &Opcode) {
        bus.spend(opcode.t_states, opcode.m1_cycles());
        let (operation, [first, second, _]) = (opcode.operation, opcode.operands);
        let (q, a, flags) = (take(&mut self.q), self.get(A), self.flags());
        match (operation, first, second) {
            (O::Nop, ..) => {}
            (O::Ld, Some(Operand::Pair(pair)), Some(source)) => self.load_pair(bus, pair, source),
            (O::Ld, _, Some(Operand::Pair(pair))) => {
                let (address, [low, high]) = (self.fetch_word(bus), self.pair(pair).to_le_bytes());
                self.memptr = address.wrapping_add(1);
                bus.write(address, low);
                bus.write(self.memptr, high);
            }
            (O::Ld, Some(target), Some(source)) => self.load_byte(bus, target, source),
            (O::Push, Some(Operand::Pair(pair)), _) => self.push(bus, self.pair(pair)),
            (O::Pop, Some(Operand::Pair(pair)), _) => {
                let word = self.pop(bus);
                self.set_pair(pair, word);
            }
            (O::Inc | O::Dec, Some(Operand::Pair(pair)), _) => {
                self.advance(pair, if operation == O::Inc { 1 } else { -1 });
            }
            (O::Add | O::Adc | O::Sbc, Some(Operand::Pair(pair)), Some(Operand::Pair(other))) => {
                let (word, flags) =
                    alu::accumulate_words(operation, self.pair(pair), self.pair(other), flags);
                self.memptr = self.pair(pair).wrapping_add(1);
                self.set_pair(pair, word);
                self.set_flags(flags);
            }
            (O::Add | O::Adc | O::Sbc, _, Some(source))
            | (O::Sub | O::And | O::Xor | O::Or | O::Cp, Some(source), _) => {
                let byte = self.byte(bus, source);
                self.set_accumulator(alu::accumulate(operation, a, byte, flags));
            }
            (O::Bit, Some(Operand::Number(bit)), Some(source)) => {
                let byte = self.byte(bus, source);
                let shown = if let Operand::Register(_) = source { byte } else { (self.memptr >> 8) as u8 };
                let tested = byte & 1 << bit;
                let found = tested & SIGN | when(tested == 0, ZERO | PARITY);
                self.set_flags(flags & CARRY | HALF_CARRY | shown & COPIES | found);
            }
            (O::Res | O::Set, Some(Operand::Number(bit)), Some(target)) => {
                let place = self.place(bus, target);
                let byte = self.load(bus, place) & !(1 << bit) | when(operation == O::Set, 1 << bit);
                self.store_and_copy(bus, place, opcode.operands[2], byte);
            }
            (
                O::Inc | O::Dec | O::Rlc | O::Rrc | O::Rl | O::Rr | O::Sla | O::Sra | O::Sll | O::Srl,
                Some(target),
                _,
            ) => {
                self.modify(bus, operation, target, second);
            }
            (O::Rlca | O::Rrca | O::Rla | O::Rra, ..) => {
                let (a, carry) = alu::shift(operation, a, flags & CARRY);
                self.set_accumulator((a, flags & KEPT | a & COPIES | carry));
            }
            (O::Rld | O::Rrd, ..) => {
                let address = self.pair(Pair::Hl);
                let (a, byte) = alu::rotate_digits(operation, a, bus.read(address));
                bus.write(address, byte);
                self.memptr = address.wrapping_add(1);
                self.set_accumulator((a, flags & CARRY | alu::logical(a)));
            }
            (O::Daa, ..) => self.set_accumulator(alu::decimal_adjust(a, flags)),
            (O::Neg, ..) => self.set_accumulator(alu::subtract(0, a, 0)),
            (O::Cpl, ..) => {
                self.set_accumulator((!a, flags & (KEPT | CARRY) | !a & COPIES | HALF_CARRY | SUBTRACT));
            }
            (O::Scf | O::Ccf, ..) => {
                let carry = if operation == O::Ccf && flags & CARRY != 0 { HALF_CARRY } else { CARRY };
                self.set_flags(flags & KEPT | (q ^ flags | a) & COPIES | carry);
            }
            (O::Jp | O::Jr | O::Djnz | O::Call | O::Rst | O::Ret | O::Reti | O::Retn, ..) => {
                self.jump(bus, opcode);
            }
            (O::Ex | O::Exx, ..) => self.exchange(bus, first, second),
            (O::In, Some(Operand::Register(target)), Some(port)) => self.input(bus, target, port),
            (O::Out, Some(port), Some(source)) => self.output(bus, port, source),
            (O::Di | O::Ei, ..) => [self.iff1, self.iff2] = [operation == O::Ei; 2],
            (O::Im, Some(Operand::Number(mode)), _) => self.interrupt_mode = mode,
            (O::Halt, ..) => self.is_halted = true,
            _ => self.block(bus, opcode),
        }
    }

    #[inline]
    fn set_accumulator(&mut self, (a, flags): (u8, u8)) {
        self.set(A, a);
        self.set_flags(flags);
    }

    /// Fetches whatever bytes the operand has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&mut self, bus: &mut impl Bus, operand: Operand) -> Place {
        Place::Memory(match operand {
            Operand::Register(register) => return Place::Register(register),
            Operand::At(pair) => self.pair(pair),
            Operand::Indexed(pair) => {
                self.memptr = self.pair(pair).wrapping_add(self.fetch(bus) as i8 as u16);
                self.memptr
            }
            Operand::Absolute => self.fetch_word(bus),
            _ => return Place::Immediate(self.fetch(bus)),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(&self, bus: &mut impl Bus, place: Place) -> u8 {
        match place {
            Place::Register(register) => self.get(register),
            Place::Memory(address) => bus.read(address),
            Place::Immediate(byte) => byte,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn byte(&mut self, bus: &mut impl Bus, operand: Operand) -> u8 {
        let place = self.place(bus, operand);
        self.load(bus, place)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_and_copy(&mut self, bus: &mut impl Bus, place: Place, copy: Option<Operand>, byte: u8) {
        match place {
            Place::Register(register) => self.set(register, byte),
            Place::Memory(address) => bus.write(address, byte),
            Place::Immediate(_) => {}
        }
        if let Some(Operand::Register(register)) = copy {
            self.set(register, byte);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_byte(&mut self, bus: &mut impl Bus, target: Operand, source: Operand) {
        let (to, from) = (self.place(bus, target), self.place(bus, source));
        let byte = self.load(bus, from);
        self.store_and_copy(bus, to, None, byte);
        match ((target, to), (source, from)) {
            ((Operand::At(Pair::Bc | Pair::De) | Operand::Absolute, Place::Memory(address)), _) => {
                self.memptr = u16::from_le_bytes([address.wrapping_add(1) as u8, byte]);
            }
            (_, (Operand::At(Pair::Bc | Pair::De) | Operand::Absolute, Place::Memory(address))) => {
                self.memptr = address.wrapping_add(1);
            }
            (_, (Operand::Register(Register::I | Register::R), _)) => {
                self.set_flags(self.flags() & CARRY | alu::sign_and_zero(byte) | when(self.iff2, PARITY));
            }
            _ => {}
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load_pair(&mut self, bus: &mut impl Bus, pair: Pair, source: Operand) {
        let word = match source {
            Operand::Pair(other) => self.pair(other),
            Operand::Word => self.fetch_word(bus),
            _ => {
                let address = self.fetch_word(bus);
                self.memptr = address.wrapping_add(1);
                u16::from_le_bytes([bus.read(address), bus.read(self.memptr)])
            }
        };
        self.set_pair(pair, word);
    }

    /// `inc`, `dec` and the shifts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn modify(&mut self, bus: &mut impl Bus, operation: O, target: Operand, copy: Option<Operand>) {
        let place = self.place(bus, target);
        let (byte, carry) = (self.load(bus, place), self.flags() & CARRY);
        let (byte, flags) = if let O::Inc | O::Dec = operation {
            let byte = if operation == O::Inc { byte.wrapping_add(1) } else { byte.wrapping_sub(1) };
            (byte, alu::COUNTED[usize::from(operation == O::Dec)][usize::from(byte)] | carry)
        } else {
            let (byte, carry) = alu::shift(operation, byte, carry);
            (byte, alu::logical(byte) | carry)
        };
        self.set_flags(flags);
        self.store_and_copy(bus, place, copy, byte);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn jump(&mut self, bus: &mut impl Bus, opcode: &Opcode) {
        let (is_taken, operand) = match (opcode.operation, opcode.operands) {
            (_, [Some(Operand::At(pair)), ..]) => return self.pc = self.pair(pair),
            (_, [Some(Operand::Condition(condition)), operand, _]) => (self.holds(condition), operand),
            (O::Djnz, [operand, ..]) => {
                self.set(B, self.get(B).wrapping_sub(1));
                (self.get(B) != 0, operand)
            }
            (_, [operand, ..]) => (true, operand),
        };
        let target = match operand {
            Some(Operand::Word) => {
                self.memptr = self.fetch_word(bus);
                self.memptr
            }
            Some(Operand::Number(address)) => address.into(),
            Some(_) => (self.fetch(bus) as i8 as u16).wrapping_add(self.pc),
            None if is_taken => self.pop(bus),
            None => return,
        };
        if is_taken {
            match opcode.operation {
                O::Call | O::Rst => self.push(bus, self.pc),
                O::Reti | O::Retn => self.iff1 = self.iff2,
                _ => {}
            }
            bus.spend(opcode.t_states_taken - opcode.t_states, 0);
            (self.pc, self.memptr) = (target, target);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exchange(&mut self, bus: &mut impl Bus, first: Option<Operand>, second: Option<Operand>) {
        match (first, second) {
            (Some(Operand::At(_)), Some(Operand::Pair(pair))) => {
                self.memptr = self.pop(bus);
                self.push(bus, self.pair(pair));
                self.set_pair(pair, self.memptr);
            }
            _ => exchange_registers(&mut self.registers, &mut self.others, second),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn port(&mut self, bus: &mut impl Bus, port: Operand) -> u16 {
        if port == Operand::Port {
            u16::from_le_bytes([self.fetch(bus), self.get(A)])
        } else {
            self.pair(Pair::Bc)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn input(&mut self, bus: &mut impl Bus, target: Register, port: Operand) {
        let address = self.port(bus, port);
        let (byte, carry) = (bus.input(address), self.flags() & CARRY);
        self.memptr = address.wrapping_add(1);
        self.set(target, byte);
        if port == Operand::PortC {
            self.set_flags(carry | alu::logical(byte));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn output(&mut self, bus: &mut impl Bus, port: Operand, source: Operand) {
        let address = self.port(bus, port);
        bus.output(address, if let Operand::Register(register) = source { self.get(register) } else { 0 });
        let next = address.wrapping_add(1);
        self.memptr = if port == Operand::Port { address & 0xff00 | next & 0xff } else { next };
    }
}

/// `exx`, `ex af,af'` or `ex de,hl`, told apart by the second operand.
#[inline]
pub(crate) fn exchange_registers<T>(registers: &mut [T; 16], others: &mut [T; 8], second: Option<Operand>) {
    match (second, registers) {
        (None, registers) => registers[..6].swap_with_slice(&mut others[..6]),
        (Some(Operand::OtherAf), registers) => registers[6..8].swap_with_slice(&mut others[6..]),
        (_, [_, _, e, d, l, h, ..]) => {
            swap(e, l);
            swap(d, h);
        }
    }
}
