//! The loop that runs instructions.
//!
//! Only its outside is generic over an observer, so the processor is compiled in this crate and not again for each tool.

use beamrace_machine::{Event, Hold, Observer, Output};
use beamrace_z80::{Cpu, IdleTurn};

use super::Coleco;
use crate::board::Board;
use crate::bus::Wired;
use crate::dispatch::run_to_deadline;
use crate::idle::{Lookout, cycles_of};
use crate::television::CYCLE;

/// A halted processor goes on fetching, as if it ran `nop`s.
const HALT: IdleTurn = IdleTurn { t_states: 4, m1_cycles: 1 };

impl Coleco {
    /// Runs until the cycle `end`, or until `is_done`. Gives false if the observer paused first. Only a called
    /// routine can be done early, and it gets no NMI.
    pub(super) fn run_until<O: Observer, const IS_CALL: bool>(
        &mut self,
        end: u64,
        output: &mut Output,
        observer: &mut O,
        is_done: impl Fn(&Cpu) -> bool,
    ) -> bool {
        let is_free = !IS_CALL && !O::CHECKS_RULES && !O::HEARS_INSTRUCTIONS;
        let Self { cpu, board, last_own, inspector, .. } = self;
        let mut inspector = inspector.0.as_deref_mut().filter(|_| O::CHECKS_RULES);
        let mut lookout = Lookout::new(board.now, is_free || !IS_CALL && O::CHECKS_RULES);
        while board.now < end && !is_done(cpu) {
            if board.memory.is_gap(cpu.pc) && !cpu.is_halted() {
                board.now = end;
            } else if board.vdp.nmi && !IS_CALL {
                board.vdp.nmi = false;
                if let Some(inspector) = &mut inspector {
                    inspector.interrupt(cpu, board, observer);
                }
                let before = *cpu;
                cpu.take_nmi(&mut Wired::new(board, output));
                if let Some(inspector) = inspector.as_mut().filter(|_| O::HEARS_EVENTS) {
                    inspector.tell_of_interrupt(&before, board, observer);
                }
            } else if cpu.is_halted() {
                idle(cpu, board, HALT, (end - board.now).div_ceil(cycles_of(HALT)), observer);
            } else if board.now >= lookout.next {
                let is_calm = inspector.as_mut().map(|inspector| !inspector.take_stir());
                if let Some(turn) =
                    lookout.look(cpu, board, is_calm).filter(|_| is_free || observer.lets_idling_pass())
                {
                    // A whole turn is left to run, for the sake of `last_own`.
                    idle(cpu, board, turn, ((end - board.now) / cycles_of(turn)).saturating_sub(1), observer);
                    lookout.next = end;
                }
            } else if is_free {
                board.deadline.0 = end.min(lookout.next);
                run_to_deadline(cpu, board, last_own, output);
            } else if let Some(inspector) = &mut inspector {
                // This goes on while none of the cases above can hold.
                let (mut pc, until) = (cpu.pc, end.min(lookout.next));
                loop {
                    let here = board.memory.locate(pc).pack();
                    if observer.instruction(here, CYCLE * board.now).is_break() {
                        return false;
                    }
                    pc = inspector.step(here, cpu, board, last_own, output, observer);
                    if IS_CALL
                        || board.now >= until
                        || board.vdp.nmi
                        || cpu.is_halted()
                        || board.memory.is_gap(pc)
                    {
                        break;
                    }
                }
            } else {
                if observer.instruction(board.memory.locate(cpu.pc).pack(), CYCLE * board.now).is_break() {
                    return false;
                }
                board.deadline.0 = 0;
                run_to_deadline(cpu, board, last_own, output);
            }
        }
        true
    }
}

fn idle<O: Observer>(cpu: &mut Cpu, board: &mut Board, turn: IdleTurn, turns: u64, observer: &mut O) {
    cpu.idle(turns * turn.m1_cycles);
    board.now += turns * cycles_of(turn);
    if O::HEARS_EVENTS && turns > 0 {
        observer.event(Event::Held(Hold::Halt, CYCLE * (turns * cycles_of(turn))));
    }
}
