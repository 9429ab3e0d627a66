//! The processor on the board, with no rules.
//!
//! Each opcode has a small function of its own, which is compiled once and in this crate. One loop with all of them
//! inlined is slower, since the compiler runs out of registers in it.

use beamrace_machine::Observer;
use beamrace_mos6502::{Bus, Cpu, OPCODES, Operation, every_opcode};

use crate::board::{Board, Chip, Outlets};
use crate::cartridge::{Code, Fetcher};

type Step = fn(&mut Board, &mut Outlets, &mut Cpu, u32);

macro_rules! steps {
    ($($opcode:literal)*) => { [$(step::<$opcode>),*] };
}

static STEPS: [Step; 256] = every_opcode!(steps);

fn step<const OPCODE: u8>(board: &mut Board, outlets: &mut Outlets, cpu: &mut Cpu, code: u32) {
    cpu.step_known::<OPCODE>(code, &mut Wired { board, outlets });
    hand_back_if_jammed::<OPCODE>(board);
}

#[inline]
pub(crate) fn hand_back_if_jammed<const OPCODE: u8>(board: &mut Board) {
    if const { matches!(OPCODES[OPCODE as usize].operation, Operation::Jam) } {
        board.hand_back();
    }
}

#[cold]
pub(crate) fn step_slowly(board: &mut Board, outlets: &mut Outlets, cpu: &mut Cpu) {
    cpu.step_slowly(&mut Wired { board, outlets });
}

/// Runs one instruction, and goes on until [`Board::yield_at`]. Gives false if the observer paused first.
#[inline(never)]
pub(crate) fn run<O: Observer>(
    board: &mut Board,
    outlets: &mut Outlets,
    cpu: &mut Cpu,
    rom: &[u8],
    observer: &mut O,
) -> bool {
    let mut fetcher = Fetcher::new(rom);
    loop {
        if O::HEARS_INSTRUCTIONS && observer.instruction(board.locate(cpu.pc), board.time()).is_break() {
            return false;
        }
        if let Some(Code { bytes, .. }) = fetcher.code(&board.cartridge, cpu) {
            STEPS[usize::from(bytes as u8)](board, outlets, cpu, bytes);
        } else {
            step_slowly(board, outlets, cpu);
            fetcher.let_go();
        }
        if board.cycles >= board.yield_at.0 {
            return true;
        }
    }
}

/// The board as the processor sees it.
pub(crate) struct Wired<'a, 'b> {
    pub(crate) board: &'a mut Board,
    pub(crate) outlets: &'a mut Outlets<'b>,
}

impl Bus for Wired<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        let board = &mut *self.board;
        board.cycles += 1;
        board.data_bus = if Chip::at(address) == Chip::Ram {
            board.riot.ram[usize::from(address & 0x7f)]
        } else if let Some(value) = board.plain_rom(address) {
            value
        } else if let Some((_, value)) = board.plain_ram(address) {
            value
        } else {
            board.read_chip(address, self.outlets)
        };
        board.data_bus
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dummy_read(&mut self, address: u16) {
        self.read(address);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known_read(&mut self, _: u16, value: u8) {
        self.board.cycles += 1;
        self.board.data_bus = value;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known_dummy_read(&mut self, address: u16, value: u8) {
        self.known_read(address, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        let board = &mut *self.board;
        board.cycles += 1;
        board.data_bus = value;
        match Chip::at(address) {
            Chip::Ram => board.riot.ram[usize::from(address & 0x7f)] = value,
            Chip::Tia => board.write_tia(address, value, self.outlets),
            Chip::Riot | Chip::Cartridge => board.write_chip(address, value),
        }
    }
}
