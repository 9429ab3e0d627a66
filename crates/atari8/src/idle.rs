//! Passing over a loop that only an interrupt can end.
//!
//! Such a loop writes nothing, reads no chip and comes back to the same registers, so all that it does is use cycles.
//! The chips are run without it, and the cycles that they leave tell where in its turn the processor is.

use std::ops::Range;

use beamrace_mos6502::{Bus, Cpu, flag};

use crate::board::{Board, Outlets};
use crate::bus::Wired;
use crate::memory::is_chip;

/// In cycles.
const LONGEST_TURN: usize = 64;

/// A bus whose first cycles take no time, since they are only being tried or have already gone by.
struct Timeless<'a, 'b> {
    wired: Wired<'a, 'b>,
    cycle: usize,
    first_real: usize,
    /// What was read in each.
    bytes: [u8; LONGEST_TURN],
    has_effect: bool,
}

impl<'a, 'b> Timeless<'a, 'b> {
    fn new(board: &'a mut Board, outlets: &'a mut Outlets<'b>, first_real: usize) -> Self {
        Self { wired: Wired::new(board, outlets), cycle: 0, first_real, bytes: [0; _], has_effect: false }
    }

    #[inline(never)]
    fn step(&mut self, cpu: &mut Cpu) {
        cpu.step(self);
    }

    fn is_real(&self) -> bool {
        self.cycle >= self.first_real
    }
}

impl Bus for Timeless<'_, '_> {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        let value = if self.is_real() {
            self.wired.read(address)
        } else {
            self.wired.board().memory.view[usize::from(address)]
        };
        self.has_effect |= is_chip(address);
        self.bytes[self.cycle % LONGEST_TURN] = value;
        self.cycle += 1;
        value
    }

    fn write(&mut self, _: u16, _: u8) {
        self.has_effect = true;
    }

    fn irq(&self) -> bool {
        self.is_real() && self.wired.irq()
    }

    fn nmi(&self) -> bool {
        self.is_real() && self.wired.nmi()
    }
}

/// Once round an idle loop.
struct Turn {
    cycles: usize,
    bytes: [u8; LONGEST_TURN],
    heeds_irq: bool,
}

impl Turn {
    fn tried(start: Cpu, zone: &Range<u16>, board: &mut Board, outlets: &mut Outlets) -> Option<Self> {
        let (mut cpu, mut bus, mut heeds_irq) = (start, Timeless::new(board, outlets, usize::MAX), false);
        loop {
            bus.step(&mut cpu);
            heeds_irq |= cpu.p & flag::NO_IRQ == 0;
            if bus.has_effect || bus.cycle > LONGEST_TURN || !zone.contains(&cpu.pc) {
                return None;
            }
            if cpu == start {
                return Some(Self { cycles: bus.cycle, bytes: bus.bytes, heeds_irq });
            }
        }
    }

    fn is_disturbed(&self, board: &Board) -> bool {
        board.nmi || board.irq && self.heeds_irq || board.is_frame_over
    }

    /// Runs the chips to the cycle that disturbs it, and gives how many cycles of its last turn have gone by.
    fn repeat(&self, board: &mut Board, outlets: &mut Outlets) -> usize {
        let mut used = 0;
        loop {
            used += std::mem::take(&mut board.clock.left) as usize;
            if used > 0 {
                board.data_bus = self.bytes[(used - 1) % self.cycles];
            }
            board.next_stretch(false, outlets);
            used += 1;
            if self.is_disturbed(board) {
                board.data_bus = self.bytes[(used - 1) % self.cycles];
                return (used - 1) % self.cycles + 1;
            }
        }
    }
}

/// If the processor is in an idle loop within `zone`, takes it on until it is interrupted or the frame is over, and
/// gives the address of the last instruction.
#[inline(never)]
pub(crate) fn pass(
    cpu: &mut Cpu,
    zone: &Range<u16>,
    board: &mut Board,
    outlets: &mut Outlets,
) -> Option<u16> {
    if cpu.is_interrupted() || !zone.contains(&cpu.pc) {
        return None;
    }
    let turn = Turn::tried(*cpu, zone, board, outlets).filter(|turn| !turn.is_disturbed(board))?;
    let gone = turn.repeat(board, outlets);
    let mut bus = Timeless::new(board, outlets, gone);
    loop {
        let last = cpu.pc;
        bus.step(cpu);
        if bus.is_real() && (cpu.is_interrupted() || bus.wired.board().is_frame_over) {
            return Some(last);
        }
    }
}

/// Picks the jumps back after which [`pass`] is worth a try.
#[derive(Default)]
pub(crate) struct Lookout {
    /// Some of the registers, after the last jump.
    last: u32,
    repeats: u8,
}

impl Lookout {
    /// A loop that polls a chip also leaves the registers alone, so one that is refused is seldom tried again.
    #[inline]
    pub(crate) fn suspects(&mut self, cpu: &Cpu) -> bool {
        let now = u32::from_le_bytes([cpu.pc as u8, cpu.a, cpu.x, cpu.y]);
        let is_same = std::mem::replace(&mut self.last, now) == now;
        self.repeats = if is_same { (self.repeats + 1) % 64 } else { 0 };
        self.repeats == 1
    }
}
