//! The observer that notes what one frame did.

use std::ops::ControlFlow;

use beamrace_machine::{Controls, Event, Nanos, Observer, Output, Stop, Target, Violation};

use super::state::State;
use crate::calls::Calls;
use crate::check::Checker;
use crate::coverage::ByLocation;
use crate::waits::Waits;
use crate::{Limit, Slack};

/// A cell of RAM that ended a frame with another value than it began with.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) cell: u32,
    pub(super) address: u32,
    /// The instruction that wrote it last.
    pub(super) writer: u32,
    /// `None` if the program had not written it.
    pub(super) before: Option<u32>,
    pub(super) after: u32,
}

/// What one instruction did in a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub(super) runs: u16,
    /// How far below the top of memory it pushed, or 0.
    pub(super) push_depth: u16,
}

/// The code that one line of play has run.
#[derive(Default)]
pub(super) struct Novelty(ByLocation<bool>);

impl Novelty {
    /// Whether the last frame added to it.
    pub(super) fn is_in(&mut self, watch: &Watch) -> bool {
        watch.ran.iter().filter(|&&location| !std::mem::replace(self.0.entry(location), true)).count() > 0
    }
}

pub(super) struct Watch {
    pub(super) checker: Checker,
    calls: Calls,
    waits: Waits,
    output: Output,
    here: u32,
    uses: ByLocation<Use>,
    /// For each cell, one more than its index in `changes`.
    written: Vec<u32>,
    /// These three are of the last frame. The firmware's instructions and writes are left out.
    pub(super) ran: Vec<u32>,
    pub(super) changes: Vec<Change>,
    pub(super) slacks: Vec<Slack>,
}

impl Watch {
    pub(super) fn new(checker: Checker, state: &State) -> Self {
        Self {
            checker,
            calls: state.calls.clone(),
            waits: Waits::default(),
            output: Output::default(),
            here: 0,
            uses: ByLocation::default(),
            written: Vec::new(),
            ran: Vec::new(),
            changes: Vec::new(),
            slacks: Vec::new(),
        }
    }

    pub(super) fn use_of(&self, location: u32) -> Use {
        self.uses.get(location)
    }

    /// For when the next frame does not follow the last.
    pub(super) fn forget(&mut self) {
        self.checker.forget_calls();
        self.waits.forget_turn();
    }

    pub(super) fn run_frame(&mut self, state: &mut State, controls: &Controls) {
        for location in self.ran.drain(..) {
            *self.uses.entry(location) = Use::default();
        }
        self.changes.clear();
        self.checker.follow(&state.session);
        let mut output = std::mem::take(&mut self.output);
        std::mem::swap(&mut self.calls, &mut state.calls);
        let stop = state.session.run(controls, &mut output, self);
        std::mem::swap(&mut self.calls, &mut state.calls);
        self.output = output;
        if let Stop::FrameEnd(length) = stop {
            self.checker.end_frame(length, state.session.next_location());
        }
        self.sift(state);
    }

    fn sift(&mut self, state: &mut State) {
        self.ran.retain(|&location| {
            let is_own = !state.session.is_firmware(location);
            if !is_own {
                *self.uses.entry(location) = Use::default();
            }
            is_own
        });
        self.changes.retain_mut(|change| {
            self.written[change.cell as usize] = 0;
            change.before = state.words.get(change.cell);
            let is_changed = change.before != Some(change.after);
            if is_changed {
                state.words.set(change.cell, change.after);
            }
            is_changed && !state.session.is_firmware(change.writer)
        });
        self.slacks.clear();
        self.waits.end_frame(state.session.cycle(), &mut self.slacks);
        // The frame in which a long job such as loading ends has little slack by chance.
        if !std::mem::replace(&mut state.had_slack, !self.slacks.is_empty()) {
            self.slacks.retain(|slack| slack.limit != Limit::FrameEnd);
        }
        self.slacks.extend(self.checker.slacks());
    }

    fn note_write(&mut self, cell: u32, address: u32, after: u32) {
        if self.written.len() <= cell as usize {
            self.written.resize(cell as usize + 1, 0);
        }
        let change = Change { cell, address, writer: self.here, before: None, after };
        match &mut self.written[cell as usize] {
            number @ 0 => {
                self.changes.push(change);
                *number = self.changes.len() as u32;
            }
            number => self.changes[*number as usize - 1] = change,
        }
    }
}

impl Observer for Watch {
    const CHECKS_RULES: bool = true;
    const HEARS_EVENTS: bool = true;
    const HEARS_HOLDS: bool = false;

    #[inline]
    fn instruction(&mut self, address: u32, time: Nanos) -> ControlFlow<()> {
        self.here = address;
        let it = self.uses.entry(address);
        if it.runs == 0 {
            self.ran.push(address);
        }
        it.runs = it.runs.saturating_add(1);
        self.calls.instruction(address);
        self.waits.instruction(address, time);
        self.checker.instruction(address, time)
    }

    #[inline]
    fn lets_idling_pass(&self) -> bool {
        true
    }

    #[inline]
    fn call(&mut self, routine: u32, return_address: u32) {
        self.checker.call(routine, return_address);
    }

    #[inline]
    fn event(&mut self, event: Event) {
        if let Event::Write(access) = event
            && let Target::Ram(cell) = access.target
        {
            if !access.is_stack {
                self.note_write(cell, access.address, access.value);
            } else if let it @ Use { runs: 1.., .. } = self.uses.entry(self.here) {
                it.push_depth = it.push_depth.max(!(access.address as u16));
            }
        }
        self.waits.event(event, self.calls.is_in_handler());
        self.calls.event(event);
    }

    fn violation(&mut self, violation: Violation) {
        self.checker.violation(violation);
    }
}
