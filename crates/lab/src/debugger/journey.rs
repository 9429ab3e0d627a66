//! Carrying out an order, and deciding what stops it.

use beamrace_machine::{Controls, Output, Stop};

use super::Debugger;
use super::breakpoints::deed;
use super::search::Search;
use crate::timeline::{Cause, Cursor, Hit, Lookout};
use crate::{Breach, Moment, Program};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It went as far as it was told to.
    Arrived,
    PowerOn,
    /// It was interrupted, or has come to where a replay pauses.
    Paused,
    /// With the breakpoint's id.
    Breakpoint(u32),
    Rule(Breach),
    /// The search for an instruction is over, and it stands at that one.
    Found,
    /// The search found nothing, and it has not moved.
    NotFound,
}

/// Why the debugger stands still.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Halt {
    pub reason: Reason,
    /// The same for a person. It is empty after a plain step.
    pub account: String,
    /// Whether it is for what the instruction does, which is known only once that has run.
    is_deed: bool,
}

impl Halt {
    pub(super) fn new(reason: Reason, account: impl Into<String>) -> Self {
        Self { reason, account: account.into(), is_deed: false }
    }
}

/// Where the debugger last stood still. What has been seen there stops nothing.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) moment: Moment,
    /// Whether it has also stopped there for what the instruction does.
    pub(super) is_deed_told: bool,
}

pub(super) enum Journey {
    Forward(Box<Lookout>),
    /// With no stops on the way. `is_landing` ends it at a rule that the last frame is the first to break.
    Straight {
        to: Moment,
        is_landing: bool,
    },
    Backward(Box<Search>),
}

impl Journey {
    pub(super) fn lookout_for_breakpoints(&mut self) -> Option<&mut Lookout> {
        match self {
            Self::Forward(lookout) => Some(lookout),
            Self::Backward(search) => search.lookout_for_breakpoints(),
            Self::Straight { .. } => None,
        }
    }
}

impl Debugger {
    /// The frame that a journey has come to, if it is on one.
    pub fn progress(&self) -> Option<u64> {
        self.journey.as_ref().map(|journey| match journey {
            Journey::Backward(search) => search.frame(),
            _ => self.moment().frame,
        })
    }

    /// Runs at most a frame of the journey. `None` if there is more to do, or if it is on none.
    pub fn work(&mut self) -> Option<Halt> {
        let mut journey = self.journey.take()?;
        let halt = match &mut journey {
            Journey::Forward(lookout) => self.work_forward(lookout),
            Journey::Straight { to, is_landing } => self.work_straight(*to, *is_landing),
            Journey::Backward(search) => self.work_backward(search),
        };
        if halt.is_none() {
            // One search may have given way to another.
            self.journey.get_or_insert(journey);
        }
        halt
    }

    /// Stands still where it is. A search backward is given up, and has not moved it.
    pub fn interrupt(&mut self) -> Halt {
        self.stop_at(self.moment(), Halt::new(Reason::Paused, ""))
    }

    /// Stands still if the frame that has just run is the one at which the replay pauses.
    pub fn stop_at_pause(&mut self) -> Option<Halt> {
        self.timeline.is_at_pause().then(|| {
            let account = format!("The replay stops here, after frame {}", self.moment().frame);
            self.stop_at(self.moment(), Halt::new(Reason::Paused, account))
        })
    }

    pub(super) fn stop_at(&mut self, moment: Moment, halt: Halt) -> Halt {
        self.timeline.seek(moment);
        self.stand(halt.is_deed);
        halt
    }

    /// Runs on to the frame's end or the lookout's next pause, and goes to the first hit if there was one.
    pub(super) fn run_forward(
        &mut self,
        lookout: &mut Lookout,
        live: &Controls,
        output: &mut Output,
    ) -> Result<Stop, Halt> {
        let stop = self.timeline.run(lookout, live, output);
        let origin = self.origin;
        let is_new = |(moment, halt): &(Moment, Halt)| {
            origin.is_none_or(|it| {
                *moment > it.moment || *moment == it.moment && halt.is_deed && !it.is_deed_told
            })
        };
        let first = self.sift(None, stop, lookout, false).into_iter().find(is_new);
        first.map_or(Ok(stop), |(moment, halt)| Err(self.stop_at(moment, halt)))
    }

    fn work_forward(&mut self, lookout: &mut Lookout) -> Option<Halt> {
        let held = self.held;
        loop {
            match self.run_forward(lookout, &held, &mut Output::default()) {
                Err(halt) => return Some(halt),
                Ok(Stop::Paused) => {}
                Ok(Stop::FrameEnd(_)) => return self.stop_at_pause(),
            }
        }
    }

    fn work_straight(&mut self, to: Moment, is_landing: bool) -> Option<Halt> {
        self.timeline.approach(to);
        if self.moment() < to {
            let held = self.held;
            self.run_forward(&mut Lookout::until(to), &held, &mut Output::default()).ok();
            return None;
        }
        let breaches = self.timeline.breaches();
        let breach =
            breaches.into_iter().find(|it| if is_landing { it.frame == to.frame } else { it.moment == to });
        let (moment, halt) = match breach {
            Some(breach) => (breach.moment, rule_halt(self.program(), breach.clone())),
            None => (self.moment(), Halt::new(Reason::Arrived, "")),
        };
        Some(self.stop_at(moment, halt))
    }

    /// Judges the assertions if a frame has ended, and gives the lookout's hits that count, in order. They are
    /// judged on `cursor`, or with none on the present.
    pub(super) fn sift(
        &mut self,
        cursor: Option<&mut Cursor>,
        stop: Stop,
        lookout: &mut Lookout,
        is_inquiry: bool,
    ) -> Vec<(Moment, Halt)> {
        let (history, cursor) = (&mut self.timeline.history, cursor.unwrap_or(&mut self.timeline.now));
        if stop != Stop::Paused && !self.assertions.is_empty() {
            let (here, checker) = (cursor.session.next_location(), &mut history.checker);
            let verdict = self
                .judge
                .look_at(&mut cursor.session, |engine| checker.judge(&self.assertions, engine, here));
            history.trouble = verdict.err().or(history.trouble.take());
            history.hear_checker(cursor.moment(), lookout);
        }
        let mut hits = std::mem::take(&mut lookout.hits);
        // At one moment, a rule or a breakpoint has more to say than the end of a step.
        hits.sort_by_key(|hit| (hit.moment, matches!(hit.cause, Cause::Goal)));
        let halts = hits.into_iter().filter_map(|Hit { moment, cause }| {
            let (session, is_deed) = (&mut cursor.session, matches!(cause, Cause::Spot(_, Some(_))));
            let halt = match cause {
                Cause::Goal => Halt::new(Reason::Arrived, ""),
                Cause::Rule(breach) => rule_halt(session.program(), breach),
                Cause::Spot(_, event) if is_inquiry => Halt::new(Reason::Found, deed(event?, session)),
                Cause::Spot(index, event) => self.breakpoints.confirm(index, event, session, &self.judge)?,
            };
            Some((moment, Halt { is_deed: is_deed || halt.is_deed, ..halt }))
        });
        let mut halts: Vec<_> = halts.collect();
        halts.dedup_by_key(|(moment, _)| *moment);
        halts
    }
}

fn rule_halt(program: &Program, breach: Breach) -> Halt {
    let violation = &breach.violation;
    let place = program.describe_place(violation.address);
    let account = format!("{}: {}, at {place}", violation.rule.name, violation.message);
    Halt { is_deed: true, ..Halt::new(Reason::Rule(breach), account) }
}
