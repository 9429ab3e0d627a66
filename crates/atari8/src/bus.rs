//! The board as the processor sees it.

use std::hint::cold_path;

use beamrace_mos6502::{Bus, Cpu};

use crate::board::{Board, Outlets};
use crate::memory::{block_bit, is_chip};

/// It keeps the count of cycles, so that this stays in one of the host's registers. The board is given it before
/// it acts, and at the end.
pub(crate) struct Wired<'a, 'b> {
    board: &'a mut Board,
    outlets: &'a mut Outlets<'b>,
    left: i32,
}

impl<'a, 'b> Wired<'a, 'b> {
    #[inline]
    pub(crate) fn new(board: &'a mut Board, outlets: &'a mut Outlets<'b>) -> Self {
        Self { left: board.clock.left, board, outlets }
    }

    /// Its clock is behind.
    #[inline]
    pub(crate) fn board(&self) -> &Board {
        self.board
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick(&mut self, is_write: bool) {
        self.left -= 1;
        if self.left < 0 {
            cold_path();
            self.board.next_stretch(is_write, self.outlets);
            self.left = self.board.clock.left;
        }
    }
}

/// Runs one instruction. Every kind of run that goes one at a time shares this copy of the processor.
#[inline(never)]
pub(crate) fn step(cpu: &mut Cpu, board: &mut Board, outlets: &mut Outlets) {
    cpu.step(&mut Wired::new(board, outlets));
}

impl Drop for Wired<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        self.board.clock.left = self.left;
    }
}

impl Bus for Wired<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        self.tick(false);
        let value = if is_chip(address) {
            cold_path();
            self.board.clock.left = self.left;
            let value = self.board.read_chip(address, self.outlets);
            self.left = self.board.clock.left;
            value
        } else {
            self.board.memory.view[usize::from(address)]
        };
        self.board.data_bus = value;
        value
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dummy_read(&mut self, address: u16) {
        self.read(address);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        self.tick(true);
        self.board.data_bus = value;
        if self.board.slow_blocks & block_bit(address) == 0 {
            self.board.memory.view[usize::from(address)] = value;
        } else {
            cold_path();
            self.board.clock.left = self.left;
            self.board.store(address, value, self.outlets);
            self.left = self.board.clock.left;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn irq(&self) -> bool {
        self.board.irq
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nmi(&self) -> bool {
        self.board.nmi
    }

    #[inline]
    fn acknowledge_nmi(&mut self) {
        self.board.nmi = false;
    }
}
