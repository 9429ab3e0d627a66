//! Follows, bit by bit, values that a program has no right to rely on.
//!
//! A machine keeps a [`Shadow`] of its memory, which says what bits of each byte are in doubt, and why.
//! [`Doubts::follow`] carries them through one instruction, and tells when they decide a branch or an address.
//! Masking a bit off ends the doubt about it.

mod flow;
mod footprint;
mod value;

use crate::{Cpu, Opcode, Pair, Register};
use flow::Flow;

/// The bits of a byte that might be otherwise on another machine. `source` means nothing if there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubt<S> {
    pub bits: u8,
    pub source: S,
}

/// What a doubtful value settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Branch,
    Address,
}

/// How an instruction came to a byte of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// It holds the address.
    Named,
    Pointer,
    Stack,
}

/// Hears of every byte of data that an instruction is about to move.
pub trait Shadow<S> {
    /// True only if [`Shadow::read`] would find no doubt.
    fn is_sure(&self, _address: u16) -> bool {
        false
    }

    /// The byte, and the doubt about it.
    fn read(&mut self, address: u16, route: Route) -> (u8, Doubt<S>);

    fn write(&mut self, address: u16, route: Route, doubt: Doubt<S>);

    fn output(&mut self, port: u8, doubt: Doubt<S>);

    fn decide(&mut self, decision: Decision, source: S);
}

/// The doubt about each register. What is read from a port, or from R, is sure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubts<S> {
    registers: [Doubt<S>; 16],
    others: [Doubt<S>; 8],
    /// It outlives the other flags, so it needs a source of its own. F's bit 0 is not used.
    carry: Doubt<S>,
    /// Which of those have any doubt, as a footprint has them.
    doubted: u32,
}

impl<S: Copy + Default> Doubts<S> {
    /// As at power-on, which sets only SP, I and R.
    pub fn about_everything(source: S) -> Self {
        let doubt = Doubt { bits: 0xff, source };
        let mut registers = [doubt; 16];
        registers[2 * Pair::Sp as usize..].fill(Doubt::default());
        let mut doubts = Self { registers, others: [doubt; 8], carry: doubt.with(1), doubted: 0 };
        doubts.take_stock();
        doubts
    }

    /// Follows the instruction in `bytes`, which `cpu` is about to run. A register that has decided something is
    /// trusted from then on, so that one mistake is told once.
    pub fn follow(&mut self, cpu: &Cpu, opcode: &Opcode, bytes: [u8; 4], shadow: &mut impl Shadow<S>) {
        Flow { doubts: self, cpu, shadow, operand_bytes: opcode.operand_bytes(bytes) }.follow(opcode);
        self.take_stock();
    }

    fn take_stock(&mut self) {
        let any = |doubts: &[Doubt<S>]| u32::from(doubts.iter().any(|doubt| doubt.bits != 0));
        let each = self.registers.iter().rev().fold(0, |set, doubt| set << 1 | u32::from(doubt.bits != 0));
        self.doubted =
            each | any(&[self.carry]) << Register::F as u32 | (any(&self.others) * footprint::OTHERS);
    }
}
