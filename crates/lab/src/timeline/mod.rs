//! A session that a person plays: every input is recorded, so any moment of it can be reached again.
//!
//! The past is snapshots and re-running. All of it runs under the rules, so that a debugger can be opened at any
//! time and find the call stack and the findings ready.

mod cursor;
mod history;
mod log;
mod lookout;
mod probe;
mod snapshots;

use std::sync::Arc;

use beamrace_machine::{Controls, Nanos, Output, Stop};

pub(crate) use cursor::Cursor;
pub use cursor::Moment;
pub(crate) use history::{Edit, History};
pub use log::{Breach, FrameMark};
pub(crate) use lookout::{Cause, Cells, Goal, Hit, Lookout, Spot, words_into};

use crate::waits::Waits;
use crate::{Program, Replay, Result, Session, Setup};

/// Prime, so that the glances do not fall in step with a program's loops.
pub(crate) const GLANCE_INTERVAL: Nanos = Nanos::micros(499);

pub struct Timeline {
    pub(crate) now: Cursor,
    pub(crate) history: History,
    waits: Waits,
}

impl Timeline {
    pub fn new(program: Arc<Program>, setup: Setup) -> Result<Self> {
        let now = Cursor::new(Session::power_on(program, &setup)?);
        Ok(Self { history: History::new(&now, setup), now, waits: Waits::default() })
    }

    pub fn session(&self) -> &Session {
        &self.now.session
    }

    pub fn moment(&self) -> Moment {
        self.now.moment()
    }

    /// What was held in the last frame, or is in this one.
    pub fn controls(&self) -> Controls {
        let last = self.moment().frames_begun().checked_sub(1);
        last.map(|frame| self.history.recording.controls_at(frame)).unwrap_or_default()
    }

    /// How many frames have their inputs settled, by the setup's replay or by being played.
    pub fn length(&self) -> u64 {
        self.history.recording.length()
    }

    /// Whether the next frame's controls are settled already.
    pub fn is_playing_back(&self) -> bool {
        self.moment().frames_begun() < self.length()
    }

    /// Whether the frame that has just run is the one at which the setup's replay asks for a pause.
    pub fn is_at_pause(&self) -> bool {
        self.history.recording.pause().map(Moment::after) == Some(self.moment())
    }

    /// What is known of the frame that starts when this many have run.
    pub fn mark(&self, frame: u64) -> Option<FrameMark> {
        self.history.log.mark(frame)
    }

    /// The first time that each rule was broken at each place, in order.
    pub fn breaches(&self) -> Vec<&Breach> {
        self.history.log.breaches()
    }

    /// Runs a frame and gives its length. `glance` sees the machine every half millisecond and at the end.
    pub fn advance(
        &mut self,
        live: &Controls,
        output: &mut Output,
        mut glance: impl FnMut(&Session),
    ) -> Nanos {
        let mut lookout = Lookout::default();
        loop {
            lookout.alarm = Some(self.session().time() + GLANCE_INTERVAL);
            let stop = self.run(&mut lookout, live, output);
            glance(self.session());
            if let Stop::FrameEnd(length) = stop {
                return length;
            }
        }
    }

    /// Goes back a frame and forgets what came after, leaving in `output` the frame before it. Gives that one's
    /// length, or `None` at the start.
    pub fn step_back(&mut self, output: &mut Output) -> Option<Nanos> {
        self.seek(Moment::after(self.moment().frames_begun().checked_sub(2)?));
        let length = self.advance(&Controls::default(), output, |_| {});
        self.take_over();
        Some(length)
    }

    /// Forgets the inputs that came after this moment, so that the player's count from here.
    pub fn take_over(&mut self) {
        self.history.forget_inputs_after(&self.now);
    }

    /// Everything from power-on to now, but see [`Timeline::is_repeatable`].
    pub fn replay(&self) -> Replay {
        self.history.replay(self.moment())
    }

    /// False after a change to a register, or to memory in mid-frame, which a replay cannot hold.
    pub fn is_repeatable(&self) -> bool {
        self.history.is_repeatable(self.moment())
    }

    /// Runs to the end of the frame, or until the lookout has seen something.
    pub(crate) fn run(&mut self, lookout: &mut Lookout, live: &Controls, output: &mut Output) -> Stop {
        self.history.snapshots.present = self.moment().frame;
        self.now.run(&mut self.history, lookout, Some(&mut self.waits), live, output)
    }

    /// Goes to the latest snapshot that is not after a moment, unless it is nearer already.
    pub(crate) fn approach(&mut self, moment: Moment) {
        let snapshot = self.history.snapshots.at_or_before(moment.frame);
        if !(snapshot.moment()..=moment).contains(&self.moment()) {
            self.now = snapshot.clone();
            self.waits.forget_frame();
        }
    }

    pub(crate) fn seek(&mut self, moment: Moment) {
        self.approach(moment);
        let mut lookout = Lookout::until(moment);
        while self.moment() < moment {
            self.run(&mut lookout, &Controls::default(), &mut Output::default());
        }
    }

    /// The inputs and edits that came after stay, but what came of them is forgotten.
    pub(crate) fn edit(&mut self, edit: Edit) {
        edit.apply(&mut self.now.session);
        self.history.add_edit(edit, &self.now);
    }
}
