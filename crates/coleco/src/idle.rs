//! Finding loops that only an NMI can end, so that their turns can be counted and not run.

use beamrace_z80::{Cpu, IdleTurn};

use crate::board::{Board, M1_WAIT};

/// The cycles from one look to the next.
const INTERVAL: u64 = 1000;
/// A program that has gone further than this since the last look is not worth a closer one.
const NEAR: u16 = 16;

pub(crate) fn cycles_of(turn: IdleTurn) -> u64 {
    turn.t_states + M1_WAIT * turn.m1_cycles
}

pub(crate) struct Lookout {
    /// The cycle of the next look.
    pub(crate) next: u64,
    last_pc: u16,
    /// The loop that the rules are being shown two turns of.
    shown: Option<IdleTurn>,
}

impl Lookout {
    /// One that is not wanted never looks.
    pub(crate) fn new(now: u64, is_wanted: bool) -> Self {
        Self { next: if is_wanted { now + INTERVAL } else { u64::MAX }, last_pc: 0, shown: None }
    }

    /// Gives the turn of a loop that can be passed over from here. `is_calm` is whether the rules have had nothing
    /// to note since the last look, if they are on.
    pub(crate) fn look(&mut self, cpu: &Cpu, board: &Board, is_calm: Option<bool>) -> Option<IdleTurn> {
        self.next = board.now + INTERVAL;
        if let Some(turn) = self.shown.take() {
            return (is_calm == Some(true)).then_some(turn);
        }
        if std::mem::replace(&mut self.last_pc, cpu.pc).abs_diff(cpu.pc) > NEAR {
            return None;
        }
        let memory = &board.memory;
        let is_plain = |address| !memory.cartridge.is_selector(address) && !memory.is_gap(address);
        let turn = cpu.idle_turn(&|address| is_plain(address).then(|| memory.peek(address)))?;
        if is_calm.is_none() {
            return Some(turn);
        }
        (self.shown, self.next) = (Some(turn), board.now + 2 * cycles_of(turn));
        None
    }
}
