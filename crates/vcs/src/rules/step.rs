//! The processor under the rules. As with none, each opcode has a function of its own, which is compiled once.

use beamrace_machine::{Location, Observer};
use beamrace_mos6502::doubt::Operand;
use beamrace_mos6502::{Cpu, every_opcode};

use super::tap::Tap;
use super::{CART_RAM_PORT, Inspector, MOST_READS, beam};
use crate::board::{Board, Chip, Outlets};
use crate::cartridge::{Code, Fetcher, Place};
use crate::processor;

const JSR: u8 = 0x20;
const TXS: u8 = 0x9a;

type Step = fn(&mut Board, &mut Outlets, &mut Cpu, u32, &mut Inspector);

macro_rules! steps {
    ($($opcode:literal)*) => { [$(step::<$opcode>),*] };
}

static STEPS: [Step; 256] = every_opcode!(steps);

/// Most instructions touch nothing in doubt and stir nothing up, and then there is nothing to conclude.
fn step<const OPCODE: u8>(
    board: &mut Board,
    outlets: &mut Outlets,
    cpu: &mut Cpu,
    code: u32,
    inspector: &mut Inspector,
) {
    let before = *cpu;
    inspector.trail.clear();
    cpu.step_known::<OPCODE>(code, &mut Tap { inspector, board, outlets, code: OPCODE });
    processor::hand_back_if_jammed::<OPCODE>(board);
    if OPCODE == TXS {
        inspector.stack.move_to(cpu.s);
    }
    if inspector.is_stirred || inspector.values.concern(OPCODE) {
        inspector.conclude(&before, board);
    }
}

impl Inspector {
    /// Runs one instruction, and goes on until [`Board::yield_at`]. Gives false if the observer paused first.
    #[inline(never)]
    pub(crate) fn run<O: Observer>(
        &mut self,
        board: &mut Board,
        outlets: &mut Outlets,
        cpu: &mut Cpu,
        rom: &[u8],
        observer: &mut O,
    ) -> bool {
        let (mut fetcher, cycle) = (Fetcher::new(rom), board.television.cycle());
        loop {
            let before = *cpu;
            let code =
                fetcher.code(&board.cartridge, cpu).and_then(|code| self.vouch_for(code, cpu.pc, board));
            let opcode = if let Some((code, at)) = code {
                if observer.instruction(at, cycle * board.cycles).is_break() {
                    return false;
                }
                self.case.at = at;
                STEPS[usize::from(code as u8)](board, outlets, cpu, code, self);
                code as u8
            } else {
                if observer.instruction(board.locate(cpu.pc), cycle * board.cycles).is_break() {
                    return false;
                }
                fetcher.let_go();
                self.step_slowly(board, outlets, cpu)
            };
            if opcode == JSR {
                observer.call(board.locate(cpu.pc), board.locate(before.pc.wrapping_add(3)));
            }
            if O::HEARS_EVENTS {
                self.tell(opcode, [&before, cpu], board, observer);
            }
            self.report(observer);
            if board.cycles >= board.yield_at.0 {
                return true;
            }
        }
    }

    /// The bytes at `pc` and its packed location, if no rule has anything to say about fetching them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn vouch_for(&self, Code { bytes, place }: Code, pc: u16, board: &Board) -> Option<(u32, u32)> {
        let image_offset = match place {
            Place::Rom(offset) => Some(offset),
            Place::ReadPort(offset)
                if !board.cartridge.scheme().superchip && self.values.is_sure_in_cartridge::<3>(offset) =>
            {
                None
            }
            _ => return None,
        };
        Some((bytes, Location { address: pc.into(), image_offset }.pack()))
    }

    /// Runs an instruction whose bytes are not vouched for, and gives its opcode.
    #[cold]
    pub(crate) fn step_slowly(&mut self, board: &mut Board, outlets: &mut Outlets, cpu: &mut Cpu) -> u8 {
        if Chip::at(cpu.pc) == Chip::Tia {
            board.settle(outlets);
        }
        let (before, code) = (*cpu, board.peek(cpu.pc));
        self.trail.clear();
        if cpu.is_jammed() {
            processor::step_slowly(board, outlets, cpu);
            return 0;
        }
        let previous = std::mem::replace(&mut self.case.at, board.locate(cpu.pc));
        if runs_in_superchip(board, cpu.pc) && !runs_in_superchip(board, previous as u16) {
            let message = format!(
                "this leads to code at ${:04X} in Superchip RAM, which is too slow to run it",
                cpu.pc
            );
            self.case.find(&CART_RAM_PORT, previous, message);
        }
        cpu.step_slowly(&mut Tap { inspector: self, board, outlets, code });
        if code == TXS {
            self.stack.move_to(cpu.s);
        }
        self.conclude(&before, board);
        code
    }

    /// Judges the instruction that has just run, given the processor as it was before it.
    #[inline(never)]
    fn conclude(&mut self, before: &Cpu, board: &Board) {
        let written = self.trail.written();
        if let Some(address) = self.spoilt.take().filter(|&address| written != Some(address)) {
            let message = format!(
                "${address:04X} is in the write port of the cartridge's RAM, and a dummy read touches it"
            );
            self.case.find(&CART_RAM_PORT, self.case.at, message);
        }
        let mut reads = [Operand::default(); MOST_READS];
        for ((read, value), doubt) in reads.iter_mut().zip(self.trail.values()).zip(&mut self.doubts) {
            *read = Operand { value, doubt: std::mem::take(doubt) };
        }
        self.values.follow(before, &reads[..self.trail.values().len()], written, board, &mut self.case);
        self.is_stirred = false;
        if !self.case.found.is_empty() {
            self.beam = beam(board);
        }
    }
}

fn runs_in_superchip(board: &Board, pc: u16) -> bool {
    board.cartridge.scheme().superchip && pc & 0x1f80 == 0x1080
}
