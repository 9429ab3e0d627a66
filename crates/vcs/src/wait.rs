//! Waits for the timer, which fill much of most frames. Their turns are worked out and not run.

use beamrace_mos6502::{Cpu, Poll};

use crate::board::{Board, Chip};

/// The loop that polls the RIOT, if the processor stands just after its read.
pub(crate) fn find(cpu: &Cpu, board: &Board) -> Option<Poll> {
    let poll = Poll::around(cpu.pc, |address| board.cartridge.quiet_rom(address))?;
    (Chip::at(poll.address) == Chip::Riot && !cpu.is_jammed()).then_some(poll)
}

/// Goes on to the end of a later read: the one that ends the wait, or else the last before the timer or the frame
/// runs out.
pub(crate) fn pass(poll: &Poll, cpu: &mut Cpu, board: &mut Board) {
    let (riot, turn) = (&board.riot, u32::from(poll.cycles));
    // A whole turn is left in the frame, so that an observer hears an instruction after the wait.
    let in_frame = board.frame_end as i64 - board.cycles as i64 - i64::from(turn);
    let Ok(room) = u32::try_from(in_frame.min(riot.timer.left(board.cycles))) else { return };
    let (mut passed, mut next, last) = (0, turn, room - room % turn);
    while passed < last {
        let cycle = board.cycles + u64::from(next);
        let Some(steady) = riot.steady_until(poll.address, cycle) else { break };
        let value = riot.peek(poll.address, cycle);
        let Some(turned) = poll.turn(*cpu, value) else { break };
        (*cpu, board.data_bus, passed) = (turned, value, next);
        // Every turn that reads the same value goes the same way.
        next = last.min(passed + ((steady - cycle) as u32 / turn + 1) * turn);
    }
    board.cycles += u64::from(passed);
}
