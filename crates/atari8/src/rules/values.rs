//! Values that differ from one switching on to the next: memory and registers that were never written.

use std::collections::BTreeMap;

use beamrace_machine::rules::UNINITIALIZED_READ;
use beamrace_mos6502::Cpu;
use beamrace_mos6502::doubt::{Doubt, Doubts, Operand};

use super::Case;
use crate::board::Board;
use crate::memory::BLOCK;

/// The address that was read and the instruction that read it, or `None` for a register.
pub(super) type Source = Option<(u16, u16)>;

#[derive(Clone, Debug)]
pub(super) struct Values {
    registers: Doubts<Source>,
    /// The bits in doubt in each byte of RAM, and the source of those that have been stored there.
    memory: Vec<u8>,
    stored: BTreeMap<usize, Source>,
}

/// Whether what is written to a chip's register matters, as it does not to a strobe.
fn heeds(address: u16) -> bool {
    match address.to_be_bytes() {
        [0xd0, register] => register & 0x1f != 0x1e,
        [0xd2, register] => !matches!(register & 15, 0x9..=0xc),
        [0xd4, register] => matches!(register & 15, 0..=5 | 0x7 | 0x9 | 0xe),
        [page, _] => page == 0xd3,
    }
}

impl Values {
    pub(super) fn new(board: &Board, at_power_on: bool) -> Self {
        let registers = if at_power_on { Doubts::about_everything(None) } else { Doubts::default() };
        Self {
            registers,
            memory: vec![0xff * u8::from(at_power_on); board.memory.ram_size()],
            stored: BTreeMap::new(),
        }
    }

    pub(super) fn is_unset(&self, offset: usize) -> bool {
        self.memory[offset] != 0
    }

    #[inline]
    pub(super) fn trust_memory(&mut self, offset: usize) {
        self.memory[offset] = 0;
    }

    pub(super) fn trust_registers(&mut self) {
        self.registers = Doubts::default();
    }

    /// Whether this opcode uses a register that is in doubt.
    #[inline]
    pub(super) fn concern(&self, code: u8) -> bool {
        self.registers.concern(code)
    }

    /// For all the bytes of an instruction. It is false near the end of a block, since the next may be anywhere.
    #[inline]
    pub(super) fn is_code_sure(&self, board: &Board, pc: u16, length: u8) -> bool {
        let are_sure = |doubts: &[u8; 4]| u32::from_le_bytes(*doubts) << (32 - 8 * length) == 0;
        usize::from(pc) % BLOCK <= BLOCK - 4
            && board
                .memory
                .ram_offset(pc)
                .is_none_or(|offset| self.memory[offset..].first_chunk().is_some_and(are_sure))
    }

    #[inline]
    pub(super) fn is_sure(&self, board: &Board, address: u16) -> bool {
        board.memory.ram_offset(address).is_none_or(|offset| self.memory.get(offset) == Some(&0))
    }

    #[inline]
    pub(super) fn doubt_about(&self, board: &Board, address: u16, at: u16) -> Doubt<Source> {
        match board.memory.ram_offset(address).map(|offset| (offset, self.memory[offset])) {
            None | Some((_, 0)) => Doubt::default(),
            Some((offset, bits)) => Doubt { bits, source: self.source(offset, address, at) },
        }
    }

    #[cold]
    fn source(&self, offset: usize, address: u16, at: u16) -> Source {
        self.stored.get(&offset).copied().unwrap_or(Some((address, at)))
    }

    #[inline]
    fn store(&mut self, offset: usize, doubt: Doubt<Source>) {
        self.memory[offset] = doubt.bits;
        if doubt.bits != 0 {
            self.stored.insert(offset, doubt.source);
        }
    }

    /// An interrupt pushes the flags as `brk` does.
    pub(super) fn interrupt(&mut self, before: &Cpu, written: Option<u16>, board: &Board) {
        let flags = self.registers.follow(before, &[Operand::default()]).written;
        if let Some(offset) = written.and_then(|address| board.memory.ram_offset(address)) {
            self.store(offset, flags);
        }
    }

    /// Follows an instruction that has run, and whose last write was to `written`.
    #[inline]
    pub(super) fn follow(
        &mut self,
        before: &Cpu,
        reads: &[Operand<Source>],
        written: Option<u16>,
        board: &Board,
        case: &mut Case,
    ) {
        let outcome = self.registers.follow(before, reads);
        if let Some((decision, source)) = outcome.decided {
            blame(source, decision.words(), case);
        }
        let (Some(address), doubt) = (written, outcome.written) else { return };
        match board.memory.ram_offset(address) {
            Some(offset) => self.store(offset, doubt),
            None if doubt.bits != 0 && heeds(address) => {
                blame(doubt.source, &format!("what is written to ${address:04X}"), case);
            }
            None => {}
        }
    }
}

/// The finding is put at the instruction that read the value, since that is where the slip is.
#[cold]
fn blame(source: Source, what: &str, case: &mut Case) {
    let (at, value) = source.map_or_else(
        || (case.at, "a register or flag that was never set".into()),
        |(address, at)| (at, format!("${address:04X} was never written, and its value")),
    );
    let elsewhere = if at == case.at { String::new() } else { format!(" at ${:04X}", case.at) };
    case.found.push((&UNINITIALIZED_READ, at, format!("{value} decides {what}{elsewhere}")));
}
