//! What an instruction did, for the tools that follow a program closely.

use crate::Nanos;

/// Told after the instruction that caused it, and before the next is announced.
///
/// Routines and return addresses are packed [`crate::Location`]s. `stack` is the stack pointer as the instruction
/// leaves it, on a machine that has one. It grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Of data. An instruction's own bytes and dummy reads are left out.
    Read(Access),
    Write(Access),
    /// Of a chip's own memory or register, through a port. The address is the one that `peek` has for it.
    PortRead(Access),
    PortWrite(Access),
    Call {
        routine: u32,
        return_address: u32,
        stack: Option<u32>,
    },
    /// The next instruction is the first of a handler. This belongs to no instruction.
    Interrupt {
        return_address: u32,
        stack: Option<u32>,
        /// What the entry takes, unless an instruction asked for it.
        cycles: u32,
    },
    /// From a routine or a handler. With no stack, only a handler's is told.
    Return {
        stack: Option<u32>,
    },
    /// A point is sent to a tube.
    Plot {
        x: i16,
        y: i16,
    },
    /// The instruction jumps to itself, so all its time is spent waiting.
    Spin,
    /// This much of the time until the next instruction is not the processor's.
    Held(Hold, Nanos),
    /// The program begins to wait for a timer that has so many cycles left. They are negative if it comes late.
    TimerWait {
        cycles: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u32,
    pub value: u32,
    pub target: Target,
    /// Whether it is a push or a pull.
    pub is_stack: bool,
}

/// What answers at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The number of a word of RAM, which is the same through every mirror and port, and differs between banks.
    Ram(u32),
    /// A register or port that tells the time, so that a loop which reads it is a wait.
    Clock,
    Other,
}

/// Why the processor stands still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hold {
    /// The video chip has the bus.
    Dma,
    /// The program asked to wait for the end of a line, or for a device.
    Device,
    /// The program has nothing to do until an interrupt.
    Halt,
}
