//! Coming too late to wait for the timer.

use beamrace_mos6502::{Mode, OPCODES, Opcode};

use super::{Case, TIMER_OVERRUN};
use crate::board::Board;
use crate::riot::Timer;

#[derive(Clone, Debug, Default)]
pub(super) struct TimerUse {
    /// Whether the program has set the timer and has not yet seen it at its end.
    is_pending: bool,
    /// The last instruction to read it since it was set.
    reader: Option<u32>,
    /// How often that one has read it again.
    turns: u8,
    /// The cycles that were left when a wait began, until an observer has heard of them.
    pub(super) slack: Option<i64>,
}

impl TimerUse {
    pub(super) fn set(&mut self) {
        *self = Self { is_pending: true, ..Self::default() };
    }

    /// Just before the cycle in which an instruction reads the timer or its flag.
    pub(super) fn read(&mut self, board: &Board, opcode: Opcode, case: &mut Case) {
        let (timer, cycle) = (&board.riot.timer, board.cycles + 1);
        let is_waiting_already = self.reader.replace(case.at) == Some(case.at);
        self.turns = if is_waiting_already { self.turns.saturating_add(1) } else { 0 };
        if self.is_pending
            && !is_waiting_already
            && leads_to_branch(board, (case.at as u16).wrapping_add(opcode.length().into()))
        {
            self.slack = Some(timer.left(cycle));
            if let Some(late) = timer.overdue(cycle) {
                let message = match late {
                    0 => "the timer ran out just as this wait began".into(),
                    1 => "the timer ran out 1 cycle before this wait began".into(),
                    _ => format!("the timer ran out {late} cycles before this wait began"),
                };
                case.find(&TIMER_OVERRUN, case.at, message);
            }
        }
        self.see(timer, cycle);
    }

    /// The program reads the timer at this cycle.
    pub(super) fn see(&mut self, timer: &Timer, cycle: u64) {
        self.is_pending &= timer.overdue(cycle).is_none() && timer.value(cycle) != 0;
    }

    /// Whether the instruction at this packed location has made the last three reads.
    pub(super) fn has_turned_twice(&self, reader: u32) -> bool {
        self.reader == Some(reader) && self.turns >= 2
    }
}

/// A wait branches on what it reads, at once or after a compare. Any other read may be for a random number.
fn leads_to_branch(board: &Board, address: u16) -> bool {
    let opcode = |address| OPCODES[usize::from(board.peek(address))];
    let second = address.wrapping_add(opcode(address).length().into());
    [address, second].iter().any(|&at| opcode(at).mode == Mode::Relative)
}
