//! The observer that times each instruction of a frame.

use std::ops::ControlFlow;

use beamrace_machine::{Controls, Event, Hold, Nanos, Observer, Output, Stop, Violation};

use crate::calls::{Activation, Calls};
use crate::check::Checker;
use crate::waits::Waits;
use crate::{Session, Slack};

/// An instruction, or a stretch that belongs to none: the entry to a handler, or the rest of a hold from the frame
/// before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub(super) location: u32,
    pub(super) is_instruction: bool,
    /// The innermost of the frame's calls that was under way.
    pub(super) call: Option<u32>,
    pub(super) start: Nanos,
    pub(super) length: Nanos,
    /// Parts of its length.
    pub(super) dma: Nanos,
    pub(super) held: Nanos,
    /// Whether it is part of a loop that waits.
    pub(super) is_idle: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    pub(super) outer: Option<u32>,
    pub(super) activation: Activation,
}

pub(super) struct Meter {
    pub(super) checker: Checker,
    stack: Calls,
    waits: Waits,
    cycle: Nanos,
    /// The indices in `calls` of those that are under way.
    open: Vec<u32>,
    /// The cycles that the entry to a handler has just taken.
    entry: u32,
    /// These three are of the last frame.
    pub(super) steps: Vec<Step>,
    pub(super) calls: Vec<Call>,
    pub(super) slacks: Vec<Slack>,
    /// How many of those calls were made in earlier frames. They come first.
    pub(super) inherited: usize,
}

impl Meter {
    pub(super) fn new(checker: Checker, session: &Session) -> Self {
        Self {
            checker,
            stack: Calls::new(session.description()),
            waits: Waits::default(),
            cycle: session.cycle(),
            open: Vec::new(),
            entry: 0,
            steps: Vec::new(),
            calls: Vec::new(),
            slacks: Vec::new(),
            inherited: 0,
        }
    }

    pub(super) fn run_frame(&mut self, session: &mut Session, controls: &Controls, output: &mut Output) {
        let last = self.steps.last().map_or(session.next_location(), |step| step.location);
        self.steps.clear();
        // A call by the last frame's last instruction has not been counted yet.
        let inherited = self.open.len();
        self.calls.clear();
        self.open.clear();
        self.begin_step(last, session.time(), false);
        self.inherited = inherited.min(self.calls.len());
        self.checker.follow(session);
        if let Stop::FrameEnd(length) = session.run(controls, output, self) {
            self.checker.end_frame(length, session.next_location());
        }
        self.end_step(session.time());
        self.slacks.clear();
        self.waits.end_frame(self.cycle, &mut self.slacks);
        self.slacks.extend(self.checker.slacks());
    }

    fn end_step(&mut self, now: Nanos) {
        if let Some(step) = self.steps.last_mut() {
            step.length = now.max(step.start) - step.start;
        }
    }

    fn begin_step(&mut self, location: u32, start: Nanos, is_instruction: bool) {
        let start = self.steps.last().map_or(start, |last| start.max(last.start));
        self.end_step(start);
        let active = self.stack.active();
        let is_open =
            |depth: usize| active.get(depth) == Some(&self.calls[self.open[depth] as usize].activation);
        let kept = (0..self.open.len()).rfind(|&depth| is_open(depth)).map_or(0, |depth| depth + 1);
        self.open.truncate(kept);
        for &activation in &active[kept..] {
            self.calls.push(Call { outer: self.open.last().copied(), activation });
            self.open.push(self.calls.len() as u32 - 1);
        }
        self.steps.push(Step {
            location,
            is_instruction,
            call: self.open.last().copied(),
            start,
            ..Step::default()
        });
    }
}

impl Observer for Meter {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;

    fn instruction(&mut self, address: u32, time: Nanos) -> ControlFlow<()> {
        self.stack.instruction(address);
        self.waits.instruction(address, time);
        let entry = self.cycle * std::mem::take(&mut self.entry).into();
        if entry > Nanos::ZERO {
            self.begin_step(address, time.max(entry) - entry, false);
        }
        self.begin_step(address, time, true);
        self.checker.instruction(address, time)
    }

    fn call(&mut self, routine: u32, return_address: u32) {
        self.checker.call(routine, return_address);
    }

    fn event(&mut self, event: Event) {
        if let Some(began) = self.waits.event(event, self.stack.is_in_handler()) {
            self.steps
                .iter_mut()
                .rev()
                .skip(1)
                .take_while(|step| step.start >= began)
                .for_each(|it| it.is_idle = true);
        }
        self.stack.event(event);
        match (event, self.steps.last_mut()) {
            (Event::Spin, Some(step)) => step.is_idle = true,
            (Event::Held(Hold::Dma, time), Some(step)) => step.dma += time,
            (Event::Held(_, time), Some(step)) => step.held += time,
            (Event::Interrupt { cycles, .. }, _) => self.entry = cycles,
            _ => {}
        }
    }

    fn violation(&mut self, violation: Violation) {
        self.checker.violation(violation);
    }
}
