//! The board as the processor sees it, and the one copy of the processor that every kind of run shares.

use std::hint::cold_path;

use beamrace_machine::Output;
use beamrace_z80::{Bus, Cpu, Next};

use crate::board::{Board, M1_WAIT};
use crate::cartridge::FIRST_SELECTOR;
use crate::firmware;

/// From here an instruction's own bytes may select a bank.
const NEAR_SELECTORS: u16 = FIRST_SELECTOR - 4;

/// It keeps the time, so that this stays in one of the host's registers. The board is given it before a port is
/// used, and at the end.
pub(crate) struct Wired<'a> {
    board: &'a mut Board,
    output: &'a mut Output,
    now: u64,
}

impl<'a> Wired<'a> {
    #[inline]
    pub(crate) fn new(board: &'a mut Board, output: &'a mut Output) -> Self {
        Self { now: board.now, board, output }
    }

    /// Lets something out of line use the board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lend<T>(&mut self, to: impl FnOnce(&mut Board, &mut Output) -> T) -> T {
        self.board.now = self.now;
        let result = to(self.board, self.output);
        self.now = self.board.now;
        result
    }
}

impl Drop for Wired<'_> {
    #[inline]
    fn drop(&mut self) {
        self.board.now = self.now;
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
        self.now += u64::from(t_states) + M1_WAIT * u64::from(m1_cycles);
    }
}

/// Runs one instruction, and may go on until the board's deadline, a halt or a gap in the firmware.
#[inline(never)]
pub(crate) fn run_to_deadline(cpu: &mut Cpu, board: &mut Board, last_own: &mut u16, output: &mut Output) {
    let (mut pc, mut bus) = (cpu.pc, Wired::new(board, output));
    loop {
        if (firmware::SIZE as u16..NEAR_SELECTORS).contains(&pc) {
            *last_own = pc;
        } else {
            cold_path();
            if bus.board.memory.is_gap(pc) {
                return;
            }
            if !bus.board.memory.is_firmware(pc) {
                *last_own = pc;
            }
            // With this apart, the compiler can leave the test for a selector out of every other fetch.
            if pc >= NEAR_SELECTORS {
                return bus.lend(|board, output| interpret(cpu, board, output));
            }
        }
        // This changes nothing, but saves a load.
        cpu.pc = pc;
        pc = match cpu.step_plain(&mut bus) {
            Next::At(next) => next,
            Next::Halted => return,
            Next::Prefixed(prefix) => {
                bus.lend(|board, output| cpu.step_prefixed(&mut Wired::new(board, output), prefix));
                if cpu.is_halted() {
                    return;
                }
                cpu.pc
            }
        };
        if bus.now >= bus.board.deadline.0 {
            return;
        }
    }
}

#[cold]
#[inline(never)]
fn interpret(cpu: &mut Cpu, board: &mut Board, output: &mut Output) {
    cpu.interpret(&mut Wired::new(board, output));
}
