//! A Zilog Z80 with its undocumented opcodes and flags, MEMPTR and Q.
//!
//! The processor owns only its registers, and borrows a [`Bus`] for each instruction. It keeps no time: it tells
//! the bus what each instruction takes, so a machine adds its wait states there. [`OPCODES`] drives execution, and
//! has what an assembler or a listing needs. Of the two interrupts, only NMI can be raised.

mod alu;
mod blocks;
mod cpu;
pub mod doubt;
mod execute;
mod inspection;
mod opcodes;
mod operands;
mod table;

pub use cpu::{Cpu, flag};
pub use inspection::{FLAG_LETTERS, IdleTurn, REGISTERS};
pub use opcodes::{Opcode, Operation, Page};
pub use operands::{Condition, Operand, Pair, Register};
pub use table::OPCODES;

/// What the processor is wired to.
pub trait Bus {
    fn read(&mut self, address: u16) -> u8;

    /// Reads a byte of the instruction itself. All of those are read before any data is.
    #[inline]
    fn fetch(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    fn write(&mut self, address: u16, value: u8);

    fn input(&mut self, port: u16) -> u8;

    fn output(&mut self, port: u16, value: u8);

    /// Time passes. An instruction's is spent before it uses a port, and what a taken jump or a repeat adds, after.
    fn spend(&mut self, t_states: u8, m1_cycles: u8);
}
