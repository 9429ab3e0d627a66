//! The orders that start a journey.

use beamrace_machine::Nanos;

use super::Debugger;
use super::journey::{Journey, Origin};
use super::search::{Inquiry, Purpose};
use crate::Moment;
use crate::timeline::{Cells, Goal, Lookout, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stride {
    Instruction,
    /// One instruction, with any routine or interrupt that it leads to.
    OverInstruction,
    /// To another source line, or where there is no source to the next instruction.
    Into,
    /// The same, with any routine or interrupt on the way.
    Over,
    /// To the routine's caller.
    Out,
    /// To the first instruction in a line of the picture, or on a tube to one that sends a point.
    Scanline,
    /// To between two frames.
    Frame,
    /// Until a breakpoint or a rule stops it.
    Continue,
}

impl Debugger {
    /// Breakpoints and rules stop any stride short.
    pub fn go(&mut self, stride: Stride, direction: Direction) {
        let mut lookout = self.breakpoints.lookout();
        lookout.goal = self.goal_of(stride);
        let now = self.moment();
        // A run from a power-on that nobody has seen may stop at its first instruction.
        if self.origin.map_or(stride != Stride::Continue, |origin| origin.moment != now) {
            self.origin = Some(Origin { moment: now, is_deed_told: false });
        }
        let purpose =
            if matches!(stride, Stride::Into | Stride::Over) { Purpose::Line } else { Purpose::Stop };
        match direction {
            Direction::Forward => self.journey = Some(Journey::Forward(Box::new(lookout))),
            Direction::Backward => self.search_back(lookout, now, now, purpose),
        }
    }

    fn goal_of(&self, stride: Stride) -> Goal {
        let (depth, session) = (self.calls().active().len(), self.session());
        let line = || self.place().map(|place| self.code().stretches(place)).unwrap_or_default();
        match stride {
            Stride::Instruction => Goal::By(Nanos::NEVER),
            Stride::OverInstruction => Goal::Beyond { depth, code: Vec::new() },
            Stride::Into => Goal::Beyond { depth: usize::MAX, code: line() },
            Stride::Over => Goal::Beyond { depth, code: line() },
            Stride::Out => Goal::Beyond { depth: depth.saturating_sub(1), code: Vec::new() },
            Stride::Scanline => {
                let next_line = || {
                    let (scan, (_, y)) = session.scan().zip(session.beam())?;
                    let period = session.cycle() * scan.cycles_per_line.into();
                    Some(Goal::Every { period, start: session.time_of_beam(scan.first_x, y + 1)? })
                };
                next_line().unwrap_or(Goal::Point)
            }
            Stride::Frame => Goal::FrameEnd,
            Stride::Continue => Goal::None,
        }
    }

    /// Nothing stops it on the way.
    pub fn go_to(&mut self, moment: Moment) {
        self.journey = Some(Journey::Straight { to: moment, is_landing: false });
    }

    /// Goes to the frame at which the replay pauses, and in it to the instruction that breaks a rule. False if the
    /// replay has no pause.
    pub fn go_to_bad_frame(&mut self) -> bool {
        let pause = self.timeline.history.recording.pause();
        self.journey = pause.map(|frames| Journey::Straight { to: Moment::after(frames), is_landing: true });
        pause.is_some()
    }

    /// Goes back to the instruction that last wrote a word of memory or a chip's register.
    pub fn find_writer(&mut self, address: u32) {
        self.seek_writer(address, None, self.moment(), self.name_of(address));
    }

    /// Looks for the last write before a moment, or before the last write to `copier` until then.
    pub(super) fn seek_writer(&mut self, address: u32, copier: Option<u32>, before: Moment, subject: String) {
        let (session, first) = (self.session(), copier.unwrap_or(address));
        let cell = session.ram_cell(first);
        let is_logged = cell.is_some() || session.decoded_bits(first) == u32::MAX;
        let from =
            if is_logged { Moment::after(self.timeline.history.log.written_by(first, cell)) } else { before };
        let lookout = Lookout::for_spots(vec![Spot::Memory(Cells::word(session, first))]);
        let failure = format!("No instruction has written {subject} since power-on");
        let inquiry = Inquiry { subject, failure, then: copier.map(|_| address), floor: 0 };
        self.search_back(lookout, before, from, Purpose::Inquiry(inquiry));
    }
}
