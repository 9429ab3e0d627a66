//! A place in a timeline, and running on from it.

use beamrace_machine::{Controls, Nanos, Output, Stop};

use super::history::History;
use super::lookout::Lookout;
use super::probe::Probe;
use crate::Session;
use crate::calls::Calls;
use crate::check::Underway;
use crate::waits::Waits;

/// Where a run can stand still: between two frames, or just before an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// How many frames have ended.
    pub frame: u64,
    /// 0 between frames. That is also the next instruction's moment, unless an interrupt or a wait comes first.
    pub step: u32,
}

impl Moment {
    pub fn after(frames: u64) -> Self {
        Self { frame: frames, step: 0 }
    }

    pub fn frames_begun(self) -> u64 {
        self.frame + u64::from(self.step > 0)
    }
}

#[derive(Clone)]
pub(crate) struct Cursor {
    pub(crate) session: Session,
    pub(crate) calls: Calls,
    underway: Underway,
    step: u32,
    /// Whether a lookout has stopped for the frame's first instruction, and is to let it go by now.
    has_looked: bool,
}

impl Cursor {
    pub(super) fn new(session: Session) -> Self {
        let calls = Calls::new(session.description());
        Self { session, calls, underway: Underway::default(), step: 0, has_looked: false }
    }

    pub(super) fn snapshot(&self) -> Self {
        Self { has_looked: false, ..self.clone() }
    }

    pub(crate) fn moment(&self) -> Moment {
        Moment { frame: self.session.frame(), step: self.step }
    }

    /// Runs to the end of the frame, or until the lookout has seen something. `live` counts only if this begins a
    /// frame that has no inputs yet. With `waits`, a new frame's times go in the log.
    pub(crate) fn run(
        &mut self,
        history: &mut History,
        lookout: &mut Lookout,
        mut waits: Option<&mut Waits>,
        live: &Controls,
        output: &mut Output,
    ) -> Stop {
        let (began, has_looked) = (self.moment(), std::mem::take(&mut self.has_looked));
        if began.step == 0 {
            history.snapshots.keep(self);
        }
        let controls = history.controls_for(began.frame, live);
        lookout.prepare(&self.session, history.snapshots.at_or_before(began.frame), history.next_edit(began));
        history.checker.follow(&self.session);
        history.checker.resume(&self.underway);
        let mut probe = Probe {
            checker: &mut history.checker,
            log: &mut history.log,
            calls: &mut self.calls,
            waits: waits.as_deref_mut(),
            lookout,
            moment: began,
            standing: Some((self.session.next_location(), self.session.time())),
            has_looked,
        };
        let stop = self.session.run(&controls, output, &mut probe);
        probe.hear_checker();
        self.step = probe.moment.step;
        self.underway = history.checker.underway();
        match stop {
            // A machine that has begun its frame is not quite the one that stood between the frames.
            Stop::Paused if self.step == 0 => {
                *self = Self { has_looked: true, ..history.snapshots.at_or_before(began.frame).clone() };
            }
            Stop::Paused => history.apply_edits(self),
            Stop::FrameEnd(length) => self.end_frame(length, history, lookout, waits),
        }
        stop
    }

    fn end_frame(
        &mut self,
        length: Nanos,
        history: &mut History,
        lookout: &mut Lookout,
        waits: Option<&mut Waits>,
    ) {
        self.step = 0;
        let (moment, cycles) = (self.moment(), |time| self.session.cycles(time) as u32);
        if let Some(waits) = waits {
            history.log.end_frame(moment.frame - 1, cycles(length), cycles(waits.waited()));
            waits.end_frame(self.session.cycle(), &mut Vec::new());
        }
        history.checker.end_frame(length, self.session.next_location());
        history.hear_checker(moment, lookout);
        self.session.apply_pokes(&history.recording);
        history.apply_edits(self);
        lookout.look_between_frames(moment, &self.session, &self.calls);
    }

    /// Runs to a moment that has been reached before.
    pub(crate) fn run_to(&mut self, moment: Moment, history: &mut History, output: &mut Output) {
        let mut lookout = Lookout::until(moment);
        while self.moment() < moment {
            self.run(history, &mut lookout, None, &Controls::default(), output);
        }
    }
}
