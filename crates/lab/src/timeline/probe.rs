//! The observer that a timeline runs under. It counts the moments, and passes on all that it hears.

use std::ops::ControlFlow;

use beamrace_machine::{Event, Nanos, Observer, Violation};

use super::Moment;
use super::log::Log;
use super::lookout::Lookout;
use crate::calls::Calls;
use crate::check::Checker;
use crate::waits::Waits;

pub(super) struct Probe<'a> {
    pub(super) checker: &'a mut Checker,
    pub(super) log: &'a mut Log,
    pub(super) calls: &'a mut Calls,
    pub(super) waits: Option<&'a mut Waits>,
    pub(super) lookout: &'a mut Lookout,
    /// That of the instruction that is running.
    pub(super) moment: Moment,
    /// Where and when the machine stood still, until it announces an instruction.
    pub(super) standing: Option<(u32, Nanos)>,
    pub(super) has_looked: bool,
}

impl Probe<'_> {
    /// Lays what the checker has just found at the running instruction.
    #[inline]
    pub(super) fn hear_checker(&mut self) {
        if self.checker.has_news() {
            self.log.hear(self.checker, self.moment, self.lookout);
        }
    }

    /// Out of line, so that each machine's loop does not get a copy.
    #[inline(never)]
    fn arrive(&mut self, location: u32, time: Nanos) -> bool {
        let standing = self.standing.take();
        if standing.is_some() && self.moment.step > 0 {
            // This is the instruction that it paused at, announced again.
            return false;
        }
        let _ = self.checker.instruction(location, time);
        self.hear_checker();
        self.calls.instruction(location);
        if let Some(waits) = &mut self.waits {
            waits.instruction(location, time);
        }
        let is_standing = standing == Some((location, time));
        self.moment.step += u32::from(!is_standing);
        !(is_standing && self.has_looked) && self.lookout.look(self.moment, location, time, self.calls)
    }
}

impl Observer for Probe<'_> {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;
    const HEARS_HOLDS: bool = false;

    #[inline]
    fn instruction(&mut self, location: u32, time: Nanos) -> ControlFlow<()> {
        if self.arrive(location, time) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    #[inline(never)]
    fn call(&mut self, routine: u32, return_address: u32) {
        self.checker.call(routine, return_address);
    }

    #[inline(never)]
    fn event(&mut self, event: Event) {
        self.calls.event(event);
        if let Some(waits) = &mut self.waits {
            waits.event(event, self.calls.is_in_handler());
        }
        if let Event::Write(access) | Event::PortWrite(access) = event {
            self.log.note_write(access, self.moment.frame);
        }
        self.lookout.hear(self.moment, event);
    }

    fn violation(&mut self, violation: Violation) {
        self.checker.violation(violation);
    }
}
