//! A source-level debugger that runs both ways. It has no display: the window and the editor adapter both drive it.
//!
//! An order starts a journey, and [`Debugger::work`] does a frame of it at a time, so that a caller can stay awake.

mod breakpoints;
mod code;
mod disassembly;
mod journey;
mod orders;
mod picture;
mod search;
mod site;
mod values;

use std::cell::OnceCell;
use std::sync::Arc;

use beamrace_machine::{Controls, Nanos, Output, Stop};

pub use breakpoints::Breakpoint;
use breakpoints::Breakpoints;
use code::Code;
pub use code::{SourceFile, SourceLine};
pub use disassembly::Disassembled;
pub use journey::{Halt, Reason};
use journey::{Journey, Origin};
pub use orders::{Direction, Stride};
pub use picture::{Pixel, Sight};
pub use site::{Site, Trigger};
pub use values::StackFrame;

use crate::expression::Judge;
use crate::timeline::{GLANCE_INTERVAL, Lookout};
use crate::{Error, Expression, Moment, Program, Result, Session, Setup, Timeline};

pub struct Debugger {
    timeline: Timeline,
    judge: Judge,
    assertions: Vec<Expression>,
    breakpoints: Breakpoints,
    /// Made when it is first wanted, which in plain play is never.
    code: OnceCell<Code>,
    journey: Option<Journey>,
    origin: Option<Origin>,
    /// The times of the last two stops, and of the stopwatch's start.
    stops: [Nanos; 2],
    mark: Option<Nanos>,
    /// Held in frames that have no inputs yet, while it is on a journey.
    pub held: Controls,
}

impl Debugger {
    /// Stands at power-on, with every rule set to stop it.
    pub fn new(program: Arc<Program>, setup: Setup) -> Result<Self> {
        let written = program.assertions_with(&setup.replay);
        let mut timeline = Timeline::new(program, setup)?;
        let judge = Judge::new(timeline.session().clone());
        let assertions = written.iter().map(|it| judge.compile(&it.value, &it.place)).collect::<Result<_>>();
        let assertions =
            assertions.map_err(|trouble| timeline.history.trouble = Some(trouble)).unwrap_or_default();
        let session = timeline.session();
        Ok(Self {
            breakpoints: Breakpoints::new(session.description()),
            stops: [session.time(); 2],
            timeline,
            judge,
            assertions,
            code: OnceCell::new(),
            journey: None,
            origin: None,
            mark: None,
            held: Controls::default(),
        })
    }

    /// A debugger for another build, with the breakpoints moved as their lines have moved. With `keeps_inputs` it
    /// has this one's inputs too, and is on its way to the same frame.
    pub fn rebuilt(&self, program: Arc<Program>, mut setup: Setup, keeps_inputs: bool) -> Result<Self> {
        if keeps_inputs {
            setup.replay.adopt_inputs(&self.timeline.history.recording);
        }
        let mut debugger = Self::new(program, setup)?;
        debugger.inherit_breakpoints(self);
        if keeps_inputs {
            let bound_for =
                if let Some(Journey::Straight { to, .. }) = self.journey { to } else { self.moment() };
            debugger.go_to(Moment::after(bound_for.frames_begun()));
        }
        Ok(debugger)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn session(&self) -> &Session {
        self.timeline.session()
    }

    pub fn program(&self) -> &Arc<Program> {
        self.session().program()
    }

    pub fn moment(&self) -> Moment {
        self.timeline.moment()
    }

    /// Why some of the manifest's or the replay's checks are not being made.
    pub fn trouble(&self) -> Option<&Error> {
        self.timeline.history.trouble.as_ref()
    }

    /// Plays to the end of the frame, and gives its length. If it `is_armed`, breakpoints and rules stop it sooner.
    /// `glance` sees the machine every half millisecond and at the end.
    pub fn play(
        &mut self,
        live: &Controls,
        output: &mut Output,
        is_armed: bool,
        mut glance: impl FnMut(&Session),
    ) -> Result<Nanos, Halt> {
        self.journey = None;
        let mut lookout = if is_armed { self.breakpoints.lookout() } else { Lookout::default() };
        loop {
            lookout.alarm = Some(self.session().time() + GLANCE_INTERVAL);
            let stop = self.run_forward(&mut lookout, live, output)?;
            glance(self.session());
            if let Stop::FrameEnd(length) = stop {
                return Ok(length);
            }
        }
    }

    /// As [`Timeline::step_back`].
    pub fn rewind(&mut self, output: &mut Output) -> Option<Nanos> {
        self.timeline.step_back(output).inspect(|_| self.stand(false))
    }

    /// As [`Timeline::take_over`].
    pub fn take_over(&mut self) {
        self.journey = None;
        self.timeline.take_over();
    }

    /// Starts the stopwatch here, or puts it away.
    pub fn set_mark(&mut self, is_set: bool) {
        self.mark = is_set.then(|| self.session().time());
    }

    /// Negative before the mark.
    pub fn cycles_since_mark(&self) -> Option<i64> {
        self.mark.map(|mark| self.cycles_since(mark))
    }

    /// How far the last step or run went.
    pub fn cycles_since_last_stop(&self) -> i64 {
        self.cycles_since(self.stops[0])
    }

    /// Since the end of the last frame.
    pub fn cycles_into_frame(&self) -> i64 {
        let start = self.timeline.history.snapshots.at_or_before(self.moment().frame);
        if self.moment().step == 0 { 0 } else { self.cycles_since(start.session.time()) }
    }

    fn cycles_since(&self, time: Nanos) -> i64 {
        let session = self.session();
        session.cycles(session.time()) as i64 - session.cycles(time) as i64
    }

    fn stand(&mut self, is_for_deed: bool) {
        let moment = self.moment();
        let is_deed_told =
            is_for_deed || self.origin.is_some_and(|it| it.moment == moment && it.is_deed_told);
        (self.journey, self.origin) = (None, Some(Origin { moment, is_deed_told }));
        self.stops = [self.stops[1], self.session().time()];
    }

    fn code(&self) -> &Code {
        self.code.get_or_init(|| Code::new(self.session()))
    }
}
