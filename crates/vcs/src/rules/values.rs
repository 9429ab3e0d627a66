//! Values that differ from console to console: memory never written, and bits that nothing drives.

use beamrace_machine::rules::{STACK_OVERFLOW, UNINITIALIZED_READ};
use beamrace_mos6502::Cpu;
use beamrace_mos6502::doubt::{Doubt, Doubts, Operand};

use super::{Case, UNDRIVEN_READ};
use crate::board::{Board, Chip, UNDRIVEN};
use crate::cartridge::Place;
use crate::tia::registers::WRITABLE;

const RIOT_RAM: usize = 128;

/// Where a doubtful value came from. The numbers are the address that was read, and the instruction that read it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Source {
    #[default]
    Register,
    /// Still where it was at power-on.
    Unread,
    Unwritten(u16, u32),
    Undriven(u16, u32),
    PulledFromTia(u16, u32),
}

#[derive(Clone, Debug)]
pub(super) struct Values {
    registers: Doubts<Source>,
    /// The bits in doubt in the RIOT's RAM and then the cartridge's, and the source of each byte's doubt.
    bits: Vec<u8>,
    sources: Vec<Source>,
}

#[inline]
pub(crate) fn cell(board: &Board, address: u16) -> Option<usize> {
    match (Chip::at(address), board.cartridge.place(address)) {
        (Chip::Ram, _) => Some(usize::from(address) % RIOT_RAM),
        (Chip::Cartridge, Place::ReadPort(offset) | Place::WritePort(offset)) => {
            Some(RIOT_RAM + offset as usize)
        }
        _ => None,
    }
}

impl Values {
    pub(super) fn footprint(board: &Board) -> usize {
        (RIOT_RAM + board.cartridge.ram.len()) * (1 + size_of::<Source>())
    }

    pub(super) fn new(board: &Board, at_power_on: bool) -> Self {
        let unknown = |is_so: bool| if is_so { 0xff } else { 0 };
        let mut bits = vec![unknown(at_power_on); RIOT_RAM];
        bits.resize(
            RIOT_RAM + board.cartridge.ram.len(),
            unknown(at_power_on && !board.cartridge.has_kept_ram()),
        );
        let registers =
            if at_power_on { Doubts::about_everything(Source::Register) } else { Doubts::default() };
        Self { registers, sources: vec![Source::Unread; bits.len()], bits }
    }

    /// Whether this opcode reads or writes a register in doubt.
    #[inline]
    pub(super) fn concern(&self, opcode: u8) -> bool {
        self.registers.concern(opcode)
    }

    /// For an address in the RIOT's RAM.
    #[inline]
    pub(super) fn is_sure(&self, address: u16) -> bool {
        self.bits.get(usize::from(address) % RIOT_RAM) == Some(&0)
    }

    /// For so many bytes from an offset in the cartridge's RAM.
    #[inline]
    pub(super) fn is_sure_in_cartridge<const LENGTH: usize>(&self, offset: u32) -> bool {
        let cell = RIOT_RAM + offset as usize;
        self.bits.get(cell..cell + LENGTH) == Some(&[0; LENGTH])
    }

    fn doubt_at(&self, board: &Board, address: u16) -> Doubt<Source> {
        let doubt = |cell: usize| Doubt { bits: self.bits[cell], source: self.sources[cell] };
        cell(board, address).map(doubt).unwrap_or_default()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn trust_memory(&mut self, board: &Board, address: u16) {
        if let Some(cell) = cell(board, address) {
            self.bits[cell] = 0;
        }
    }

    pub(super) fn is_unset(&self, board: &Board, address: u16) -> bool {
        let doubt = self.doubt_at(board, address);
        doubt.bits != 0 && matches!(doubt.source, Source::Unread | Source::Unwritten(..))
    }

    pub(super) fn trust_registers(&mut self) {
        self.registers = Doubts::default();
    }

    /// The timer is as unknown at power-on as anything, but reading it then is the usual way to get a random seed.
    #[inline]
    pub(super) fn doubt_about(&self, board: &Board, address: u16, is_pull: bool, at: u32) -> Doubt<Source> {
        if Chip::at(address) == Chip::Tia {
            let source =
                if is_pull { Source::PulledFromTia(address, at) } else { Source::Undriven(address, at) };
            return Doubt { bits: UNDRIVEN, source };
        }
        match self.doubt_at(board, address) {
            Doubt { bits, source: Source::Unread } => Doubt { bits, source: Source::Unwritten(address, at) },
            doubt => doubt,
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
        match Chip::at(address) {
            Chip::Tia => {
                let register = WRITABLE.get(usize::from(address & 0x3f));
                if let Some((name, _)) = register.filter(|(_, heeded)| doubt.bits & heeded != 0) {
                    blame(doubt.source, &format!("what is written to {name}"), case);
                }
            }
            Chip::Riot if doubt.bits != 0 && address & 0x14 != 0x04 => {
                blame(doubt.source, "what is written to the RIOT", case);
            }
            Chip::Cartridge if matches!(board.cartridge.place(address), Place::ReadPort(_)) => {}
            _ => {
                if let Some(cell) = cell(board, address) {
                    (self.bits[cell], self.sources[cell]) = (doubt.bits, doubt.source);
                }
            }
        }
    }
}

/// The finding is put at the instruction that read the value, since that is where the slip is.
#[cold]
fn blame(source: Source, what: &str, case: &mut Case) {
    let (rule, at, value) = match source {
        Source::Register | Source::Unread => {
            (&UNINITIALIZED_READ, case.at, "a register or flag that was never set".into())
        }
        Source::Unwritten(address, at) => {
            (&UNINITIALIZED_READ, at, format!("${address:02X} was never written, and its value"))
        }
        Source::Undriven(address, at) => (
            &UNDRIVEN_READ,
            at,
            format!("the TIA does not drive the low six bits of ${address:02X}, and one of them"),
        ),
        Source::PulledFromTia(address, at) => {
            (&STACK_OVERFLOW, at, format!("the stack has left RAM, and a byte pulled from ${address:04X}"))
        }
    };
    let elsewhere = if at == case.at { String::new() } else { format!(" at ${:04X}", case.at & 0xffff) };
    case.find(rule, at, format!("{value} decides {what}{elsewhere}"));
}
