//! An NMOS 6502 with all 256 opcodes, exact to each bus cycle.
//!
//! The processor owns only its registers, and borrows a [`Bus`] for each instruction. It keeps no time: each
//! call on the bus is one cycle, so a machine adds RDY and DMA there. [`OPCODES`] drives execution, and has
//! what an assembler or a listing needs.

mod alu;
mod cpu;
mod disassembly;
pub mod doubt;
mod every_opcode;
mod inspection;
mod opcodes;
mod poll;
mod touched;
mod trail;

pub use cpu::{Cpu, flag};
pub use disassembly::disassemble;
pub use inspection::{FLAG_LETTERS, REGISTERS};
pub use opcodes::{Mode, OPCODES, Opcode, Operation};
pub use poll::Poll;
pub use trail::Trail;

/// What the processor is wired to.
pub trait Bus {
    fn read(&mut self, address: u16) -> u8;

    fn write(&mut self, address: u16, value: u8);

    /// A read whose value the processor throws away. Hardware sees it as any other.
    #[inline]
    fn dummy_read(&mut self, address: u16) {
        self.read(address);
    }

    /// A read of one of the bytes that [`Cpu::step_known`] was given.
    #[inline]
    fn known_read(&mut self, address: u16, _value: u8) {
        self.read(address);
    }

    /// The same, for a byte that the processor throws away.
    #[inline]
    fn known_dummy_read(&mut self, address: u16, _value: u8) {
        self.dummy_read(address);
    }

    /// Whether IRQ is held low.
    #[inline]
    fn irq(&self) -> bool {
        false
    }

    /// Whether NMI has fallen since the last [`Bus::acknowledge_nmi`].
    #[inline]
    fn nmi(&self) -> bool {
        false
    }

    #[inline]
    fn acknowledge_nmi(&mut self) {}
}
