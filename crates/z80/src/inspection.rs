//! What tools ask of any machine that has this processor.

use crate::{Bus, Cpu, Opcode, Operand, Pair, Register as R};

macro_rules! registers {
    ($($name:literal $legend:literal $bits:literal,)*) => {
        &[$(beamrace_machine::Register { name: $name, legend: $legend, bits: $bits }),*]
    };
}

pub const REGISTERS: &[beamrace_machine::Register] = registers![
    "pc" "program counter" 16,
    "sp" "stack pointer" 16,
    "bc" "bc" 16,
    "de" "de" 16,
    "hl" "hl" 16,
    "ix" "ix" 16,
    "iy" "iy" 16,
    "a" "accumulator" 8,
    "f" "flags" 8,
    "b" "b" 8,
    "c" "c" 8,
    "d" "d" 8,
    "e" "e" 8,
    "h" "h" 8,
    "l" "l" 8,
    "i" "interrupt page" 8,
    "r" "refresh" 8,
];

/// The index of the flags in [`REGISTERS`], and a letter for each.
pub const FLAG_LETTERS: (usize, &str) = (8, "sz-h-pnc");

/// Those of [`REGISTERS`] that follow `pc`.
const PAIRS: [Pair; 6] = [Pair::Sp, Pair::Bc, Pair::De, Pair::Hl, Pair::Ix, Pair::Iy];
const BYTES: [R; 10] = [R::A, R::F, R::B, R::C, R::D, R::E, R::H, R::L, R::I, R::R];

/// The most instructions in a loop that [`Cpu::endless_loop`] finds.
const LONGEST_LOOP: usize = 32;
/// The same for [`Cpu::idle_turn`], which is asked far more often.
const LONGEST_TURN: usize = 8;
const LD_R_A: [u8; 2] = [0xed, 0x4f];

/// What it takes to go once round a loop that does nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdleTurn {
    pub t_states: u64,
    pub m1_cycles: u64,
}

/// A bus that changes nothing, and notes whether a real one could have.
struct Probe<'a> {
    peek: &'a dyn Fn(u16) -> Option<u8>,
    may_change: bool,
    has_written: bool,
    spent: IdleTurn,
}

impl<'a> Probe<'a> {
    fn new(peek: &'a dyn Fn(u16) -> Option<u8>) -> Self {
        Self { peek, may_change: false, has_written: false, spent: IdleTurn::default() }
    }

    /// Runs an instruction, and gives whether the processor can go on as if it were on the real bus.
    fn step(&mut self, cpu: &mut Cpu) -> bool {
        let bytes = [0, 1, 2, 3].map(|offset| (self.peek)(cpu.pc.wrapping_add(offset)).unwrap_or(0));
        let reads_refresh = Opcode::decode(bytes).operands[1] == Some(Operand::Register(R::R));
        cpu.interpret(self);
        !(self.may_change || reads_refresh || cpu.is_halted)
    }
}

impl Bus for Probe<'_> {
    fn read(&mut self, address: u16) -> u8 {
        let byte = (self.peek)(address);
        self.may_change |= byte.is_none();
        byte.unwrap_or(0)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.may_change |= (self.peek)(address) != Some(value);
        self.has_written = true;
    }

    fn input(&mut self, _: u16) -> u8 {
        self.may_change = true;
        0
    }

    fn output(&mut self, _: u16, _: u8) {
        self.may_change = true;
    }

    fn spend(&mut self, t_states: u8, m1_cycles: u8) {
        self.spent.t_states += u64::from(t_states);
        self.spent.m1_cycles += u64::from(m1_cycles);
    }
}

impl Cpu {
    /// The one at this index of [`REGISTERS`].
    pub fn register(&self, index: usize) -> u32 {
        match index {
            0 => self.pc.into(),
            1..=6 => self.pair(PAIRS[index - 1]).into(),
            _ => self.get(BYTES[index - 7]).into(),
        }
    }

    /// Setting `pc` ends a halt.
    pub fn set_register(&mut self, index: usize, value: u32) {
        match index {
            0 => (self.pc, self.is_halted) = (value as u16, false),
            1..=6 => self.set_pair(PAIRS[index - 1], value as u16),
            _ => self.set(BYTES[index - 7], value as u8),
        }
    }

    /// The lowest address of the loop that it is in, if only an interrupt can end that loop.
    /// `peek` gives `None` where a read has an effect.
    pub fn endless_loop(&self, peek: &dyn Fn(u16) -> Option<u8>) -> Option<u16> {
        let (mut cpu, mut probe, mut lowest) = (*self, Probe::new(peek), self.pc);
        for _ in 0..LONGEST_LOOP {
            if !probe.step(&mut cpu) {
                return None;
            }
            if (cpu.pc, cpu.registers, cpu.others) == (self.pc, self.registers, self.others) {
                return Some(lowest);
            }
            lowest = lowest.min(cpu.pc);
        }
        None
    }

    /// If it is in a short loop that writes nothing and changes only R, so that a machine can put [`Cpu::idle`] in
    /// place of any number of turns. `peek` is as for [`Cpu::endless_loop`].
    pub fn idle_turn(&self, peek: &dyn Fn(u16) -> Option<u8>) -> Option<IdleTurn> {
        let (mut cpu, mut probe) = (*self, Probe::new(peek));
        for _ in 0..LONGEST_TURN {
            let sets_refresh = [0, 1].map(|offset| peek(cpu.pc.wrapping_add(offset))) == LD_R_A.map(Some);
            if sets_refresh || !probe.step(&mut cpu) || probe.has_written {
                return None;
            }
            if cpu.pc == self.pc {
                return (Self { refresh: self.refresh, ..cpu } == *self).then_some(probe.spent);
            }
        }
        None
    }
}
