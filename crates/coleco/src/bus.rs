//! The board as the processor sees it: plainly, and in a form that fits in the host's registers.

use std::hint::cold_path;

use beamrace_machine::Output;
use beamrace_z80::{Bus, Cpu};

use crate::board::{Board, M1_WAIT};
use crate::cartridge::FIRST_SELECTOR;

#[inline]
fn cycles(t_states: u8, m1_cycles: u8) -> u64 {
    u64::from(t_states) + M1_WAIT * u64::from(m1_cycles)
}

/// Does everything at once, and so suits any instruction.
pub(crate) struct Wired<'a> {
    board: &'a mut Board,
    output: &'a mut Output,
}

impl<'a> Wired<'a> {
    #[inline]
    pub(crate) fn new(board: &'a mut Board, output: &'a mut Output) -> Self {
        Self { board, output }
    }
}

impl Bus for Wired<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.board.memory.write(address, value);
    }

    #[inline]
    fn input(&mut self, port: u16) -> u8 {
        self.board.input(port as u8, self.output)
    }

    #[inline]
    fn output(&mut self, port: u16, value: u8) {
        self.board.output(port as u8, value, self.output);
    }

    #[inline]
    fn spend(&mut self, t_states: u8, m1_cycles: u8) {
        self.board.now += cycles(t_states, m1_cycles);
    }
}

/// The cycles past the board's deadline, over a count of the M1 cycles that R is owed. So one addition keeps both,
/// and its sign says whether to go on.
#[derive(Clone, Copy)]
pub(crate) struct Clock(i64);

impl Clock {
    const M1_BITS: u32 = 16;

    #[inline]
    pub(crate) fn of(board: &Board) -> Self {
        Self((board.now.wrapping_sub(board.deadline.0) as i64) << Self::M1_BITS)
    }

    #[inline]
    pub(crate) fn is_due(self) -> bool {
        self.0 >= 0
    }

    #[inline]
    fn m1_cycles(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    fn set_time(self, board: &mut Board) {
        board.now = board.deadline.0.wrapping_add_signed(self.0 >> Self::M1_BITS);
    }

    /// Brings the board's time and R up to date.
    #[inline]
    pub(crate) fn settle(self, cpu: &mut Cpu, board: &mut Board) {
        self.set_time(board);
        cpu.idle(self.m1_cycles().into());
    }
}

/// For one instruction whose own bytes are not selectors. It calls nothing unless a port is used.
pub(crate) struct Quick<'a> {
    pub(crate) board: &'a mut Board,
    pub(crate) output: &'a mut Output,
    pub(crate) clock: Clock,
    /// The last selector that was read. Its bank can wait for the end of the instruction, since all that may still
    /// be read is the next address: another selector, or 0.
    pub(crate) selector: Option<u16>,
}

impl Quick<'_> {
    /// Lets a port see the time, add to it, and move the deadline.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lend<T>(&mut self, to: impl FnOnce(&mut Board, &mut Output) -> T) -> T {
        self.clock.set_time(self.board);
        let result = to(self.board, self.output);
        self.clock = Clock(Clock::of(self.board).0 | i64::from(self.clock.m1_cycles()));
        result
    }
}

impl Bus for Quick<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        if address >= FIRST_SELECTOR {
            cold_path();
            if let Some(byte) = self.board.memory.cartridge.selected_byte(address) {
                self.selector = Some(address);
                return byte;
            }
        }
        self.board.memory.peek(address)
    }

    #[inline]
    fn fetch(&mut self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        self.board.memory.write(address, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn input(&mut self, port: u16) -> u8 {
        self.lend(|board, output| board.input(port as u8, output))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn output(&mut self, port: u16, value: u8) {
        self.lend(|board, output| board.output(port as u8, value, output));
    }

    #[inline]
    fn spend(&mut self, t_states: u8, m1_cycles: u8) {
        self.clock.0 += (cycles(t_states, m1_cycles) << Clock::M1_BITS) as i64 + i64::from(m1_cycles);
    }
}
