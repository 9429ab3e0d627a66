//! The board as the processor sees it.

use beamrace_mos6502::Bus;

use crate::board::{Board, Outlets};
use crate::memory::{block_bit, is_chip};

/// It keeps copies of what every cycle needs, so that they stay in the host's registers. Whatever lets the board
/// act must read them again.
pub(crate) struct Wired<'a, 'b> {
    board: &'a mut Board,
    outlets: &'a mut Outlets<'b>,
    left: i32,
    nmi: bool,
    irq: bool,
}

impl<'a, 'b> Wired<'a, 'b> {
    #[inline]
    pub(crate) fn new(board: &'a mut Board, outlets: &'a mut Outlets<'b>) -> Self {
        Self { left: board.clock.left, nmi: board.nmi, irq: board.irq, board, outlets }
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        self.board
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tick(&mut self, is_write: bool) {
        self.left -= 1;
        if self.left < 0 {
            self.board.next_stretch(is_write, self.outlets);
            (self.left, self.nmi, self.irq) = (self.board.clock.left, self.board.nmi, self.board.irq);
        }
        self.board.clock.left = self.left;
    }
}

impl Bus for Wired<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        self.tick(false);
        let value = if is_chip(address) {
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
            self.board.store(address, value, self.outlets);
            self.left = self.board.clock.left;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn irq(&self) -> bool {
        self.irq
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nmi(&self) -> bool {
        self.nmi
    }

    #[inline]
    fn acknowledge_nmi(&mut self) {
        (self.nmi, self.board.nmi) = (false, false);
    }
}
