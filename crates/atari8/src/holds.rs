//! The cycles of an instruction in which the processor stood still, and why.

use std::ops::Range;

use beamrace_machine::{Event, Hold, Observer};

use crate::board::Board;

/// The clock as an instruction begins.
pub(crate) struct Moment {
    cycles: u64,
    processor_cycles: u64,
    /// A write to WSYNC takes hold in the instruction after it, which may itself write there.
    halt: Range<u64>,
}

impl Moment {
    #[inline]
    pub(crate) fn of(board: &Board) -> Self {
        let clock = &board.clock;
        Self { cycles: board.cycles(), processor_cycles: clock.processor_cycles(), halt: clock.halt.clone() }
    }

    /// What ANTIC takes while WSYNC holds the processor costs it nothing, and counts as the wait.
    #[inline]
    pub(crate) fn tell_holds(&self, board: &Board, observer: &mut impl Observer) {
        let (now, cycle) = (board.cycles(), board.television.cycle());
        let used = board.clock.processor_cycles().wrapping_sub(self.processor_cycles);
        let lost = now.wrapping_sub(self.cycles).saturating_sub(used);
        let waited = self.halt.end.min(now).saturating_sub(self.halt.start.max(self.cycles)).min(lost);
        if waited > 0 {
            observer.event(Event::Held(Hold::Device, cycle * waited));
        }
        if lost > waited {
            observer.event(Event::Held(Hold::Dma, cycle * (lost - waited)));
        }
    }
}
