//! What tools ask of any machine that has this processor.

use beamrace_machine::Register;

use crate::{Cpu, Mode, OPCODES, Opcode, Operation, flag};

pub const REGISTERS: &[Register] = &[
    Register { name: "pc", legend: "program counter", bits: 16 },
    Register { name: "a", legend: "accumulator", bits: 8 },
    Register { name: "x", legend: "x", bits: 8 },
    Register { name: "y", legend: "y", bits: 8 },
    Register { name: "s", legend: "stack pointer", bits: 8 },
    Register { name: "p", legend: "flags", bits: 8 },
];

/// The index of the flags in [`REGISTERS`], and a letter for each.
pub const FLAG_LETTERS: (usize, &str) = (5, "nv--dizc");

impl Cpu {
    /// The one at this index of [`REGISTERS`].
    pub fn register(&self, index: usize) -> u32 {
        let Self { pc, a, x, y, s, p, .. } = *self;
        [pc, a.into(), x.into(), y.into(), s.into(), p.into()][index].into()
    }

    pub fn set_register(&mut self, index: usize, value: u32) {
        let Self { pc, a, x, y, s, p, .. } = self;
        match index.checked_sub(1) {
            Some(index) => *[a, x, y, s, p][index] = value as u8,
            None => *pc = value as u16,
        }
    }

    /// Where and how it is stuck, if it is jammed or on an instruction that leads only to itself.
    pub fn stuck(&self, peek: impl Fn(u16) -> u8) -> Option<(u16, String)> {
        let pc = self.pc.wrapping_sub(self.is_jammed().into());
        let [code, low, high] = [0, 1, 2].map(|offset| peek(pc.wrapping_add(offset)));
        let Opcode { operation, mode } = OPCODES[usize::from(code)];
        // A branch's top two bits name a flag, and the next is the value that takes it.
        let tested = [flag::NEGATIVE, flag::OVERFLOW, flag::CARRY, flag::ZERO][usize::from(code >> 6)];
        let is_taken = self.has(tested) == (code & 0x20 != 0);
        let message = match (operation, mode) {
            _ if self.is_jammed() => format!("the opcode ${code:02X} jams the processor"),
            (Operation::Jmp, Mode::Absolute) if u16::from_le_bytes([low, high]) == pc => {
                "the program jumps to itself".into()
            }
            (_, Mode::Relative) if low == 0xfe && is_taken => "the program branches to itself".into(),
            _ => return None,
        };
        Some((pc, message))
    }
}
