//! Running one routine by itself, for a test.

use std::ops::ControlFlow;

use beamrace_machine::{Call, Machine, Nanos, Observer, Output, Returned, Stop, Violation};
use beamrace_pdp1_isa::ADDRESS;

use super::{Activity, Pdp1};
use crate::CYCLE;

/// Where a routine run by itself is told to return: in the loader's place, clear of most programs.
const CALL_RETURN: u32 = 0o7774;

/// Pauses when a routine returns, and passes everything on.
struct AwaitReturn<'a, O>(&'a mut O);

impl<O: Observer> Observer for AwaitReturn<'_, O> {
    const CHECKS_RULES: bool = O::CHECKS_RULES;

    fn instruction(&mut self, address: u32, time: Nanos) -> ControlFlow<()> {
        let _ = self.0.instruction(address, time);
        if address & ADDRESS >= CALL_RETURN { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn call(&mut self, routine: u32, return_address: u32) {
        self.0.call(routine, return_address);
    }

    fn violation(&mut self, violation: Violation) {
        self.0.violation(violation);
    }
}

impl Pdp1 {
    /// Calls as `jsp` does, or with an argument as `jda` does.
    pub(super) fn call_routine<O: Observer>(
        &mut self,
        call: Call,
        output: &mut Output,
        observer: &mut O,
    ) -> Option<Returned> {
        let (resume_at, activity, began) = (self.cpu.address(), self.activity, self.cpu.time);
        // The calling instruction is carried out here, so that no word of memory has to be borrowed for it.
        self.cpu.jump(call.address & !ADDRESS | CALL_RETURN);
        observer.call(call.address, self.cpu.address());
        self.cpu.ac = self.cpu.return_word();
        self.cpu.jump(call.address + u32::from(call.argument.is_some()));
        if let Some(argument) = call.argument {
            self.poke(call.address, argument);
        }
        let call_time = CYCLE * if call.argument.is_some() { 2 } else { 1 };
        self.activity = Activity::Running;
        // The routine's picture has all its own points and none of the frame's.
        let frames_display = self.inout.display.clone();
        self.inout.display.settle(Nanos::NEVER, &mut Output::default());
        let stop = self.run_for(call.limit, output, &mut AwaitReturn(observer));
        self.inout.display.settle(Nanos::NEVER, output);
        self.inout.display = frames_display;
        let skipped = self.cpu.pc.saturating_sub(CALL_RETURN);
        self.cpu.jump(resume_at);
        self.activity = activity;
        (stop == Stop::Paused).then(|| Returned {
            result: self.cpu.ac,
            took: self.cpu.time - began + call_time,
            skipped,
        })
    }
}
