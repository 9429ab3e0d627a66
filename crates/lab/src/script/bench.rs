//! The machine that one test drives, with the record of what was done to it.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use beamrace_machine::{Call, Controls, Nanos, Output, Picture, Returned, Stop};
use beamrace_screen::{Look, Screen};

use super::Evidence;
use crate::expression::{Fallible, thrown};
use crate::replay::Poke;
use crate::{Program, Replay, Result, Rules, Runner, Session, Setup, files, save_image};

/// How much machine time one test may use. No frame counts for less than a sixtieth of a second.
const HOURS: u64 = 2;
const SHORTEST_FRAME: Nanos = Nanos::micros(16_667);
const CALL_LIMIT: Nanos = Nanos::SECOND;
const SNAPSHOTS: usize = 1000;
/// How many frames leave their afterglow on a tube, in a failure's screenshot.
const FRAMES_SEEN: usize = 60;
/// Bytes kept of what a script prints, and of what the machine types.
const TEXT_LIMIT: usize = 1 << 20;

/// All that `restore` puts back, besides the session.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub(super) held: Controls,
    pub(super) output: Output,
    pub(super) typed: String,
    replay: Replay,
    replay_is_inexact: bool,
    /// The last frames, newest last.
    frames: VecDeque<Rc<(Picture, Nanos)>>,
}

#[derive(Clone)]
pub(super) struct Snapshot(Rc<(Session, Record)>);

pub(super) struct Bench {
    pub(super) runner: Runner,
    pub(super) record: Record,
    pub(super) printed: String,
    program: Arc<Program>,
    setup: Setup,
    time_used: Nanos,
    snapshots_taken: usize,
}

impl Record {
    fn new(program: &Program, setup: &Setup) -> Self {
        Self { replay: setup.recording(program), output: Output::full(), ..Self::default() }
    }

    pub(super) fn last_frame(&self) -> Rc<(Picture, Nanos)> {
        self.frames.back().cloned().unwrap_or_default()
    }
}

pub(super) fn append_within_limit(text: &mut String, more: &str) {
    if text.len() + more.len() <= TEXT_LIMIT {
        text.push_str(more);
    }
}

impl Bench {
    pub(super) fn new(program: Arc<Program>, setup: Setup) -> Result<Self> {
        Ok(Self {
            runner: Runner::new(&program, setup.clone(), Rules::On)?,
            record: Record::new(&program, &setup),
            printed: String::new(),
            program,
            setup,
            time_used: Nanos::ZERO,
            snapshots_taken: 0,
        })
    }

    /// Starts again from power-on, with these settings changed.
    pub(super) fn power_on(&mut self, settings: &[(String, String)]) -> Fallible<()> {
        let mut setup = self.setup.clone();
        for (name, value) in settings {
            setup.set(name, value, "power_on");
        }
        self.spend(Nanos::SECOND)?;
        let session = Session::power_on(self.program.clone(), &setup).map_err(thrown)?;
        self.put_back(session, Record::new(&self.program, &setup));
        Ok(())
    }

    /// Runs to the end of the frame, or to where the checker is told to stop.
    pub(super) fn advance(&mut self) -> Fallible<Stop> {
        let record = &mut self.record;
        if !self.runner.session().is_in_mid_frame() {
            record.replay.record(self.runner.session().frame(), record.held.union(&self.setup.held));
        }
        let controls = record.replay.controls_at(self.runner.session().frame());
        let stop = self.runner.advance(&controls, &mut record.output).map_err(thrown)?;
        if let Stop::FrameEnd(length) = stop {
            append_within_limit(&mut record.typed, &record.output.typed);
            record.frames.push_back(Rc::new((record.output.picture.clone().unwrap_or_default(), length)));
            let kept = if record.last_frame().0.raster.is_some() { 1 } else { FRAMES_SEEN };
            record.frames.drain(..record.frames.len().saturating_sub(kept));
            self.spend(length.max(SHORTEST_FRAME))?;
        }
        self.obeys_rules().map(|()| stop)
    }

    pub(super) fn poke(&mut self, address: u32, value: u32) {
        let mut session = self.runner.session.borrow_mut();
        session.poke(address, value);
        self.record.replay_is_inexact |= session.is_in_mid_frame();
        self.record.replay.record_poke(Poke { frame: session.frame(), address, value });
    }

    pub(super) fn set_register(&mut self, index: usize, value: u32) {
        self.runner.session.borrow_mut().set_register(index, value);
        self.record.replay_is_inexact = true;
    }

    /// Gives the result, and the points that the routine drew.
    pub(super) fn call(&mut self, address: u32, argument: Option<u32>) -> Fallible<(Returned, Picture)> {
        let mut output = Output::drawn();
        self.record.replay_is_inexact = true;
        let mut session = self.runner.session.borrow_mut();
        self.runner.checker.follow(&session);
        self.runner.checker.forget_calls();
        let returned = session.call(
            Call { address, argument, limit: CALL_LIMIT },
            &mut output,
            &mut self.runner.checker,
        );
        drop(session);
        self.spend(returned.map_or(CALL_LIMIT, |returned| returned.took))?;
        self.obeys_rules()?;
        let returned =
            returned.ok_or_else(|| thrown("the routine did not return within a second of machine time"))?;
        Ok((returned, output.picture.unwrap_or_default()))
    }

    pub(super) fn snapshot(&mut self) -> Fallible<Snapshot> {
        self.snapshots_taken += 1;
        if self.snapshots_taken > SNAPSHOTS {
            return Err(thrown(format!("this passes the limit of {SNAPSHOTS} snapshots in one test")));
        }
        Ok(Snapshot(Rc::new((self.runner.session().clone(), self.record.clone()))))
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.put_back(snapshot.0.0.clone(), snapshot.0.1.clone());
    }

    fn put_back(&mut self, session: Session, record: Record) {
        self.runner.session.replace(session);
        self.runner.checker.forget_calls();
        self.record = record;
    }

    fn spend(&mut self, time: Nanos) -> Fallible<()> {
        self.time_used += time;
        if self.time_used > Nanos::SECOND * (HOURS * 3600) {
            return Err(thrown(format!(
                "this passes the limit of {HOURS} hours of machine time in one test"
            )));
        }
        Ok(())
    }

    pub(super) fn obeys_rules(&self) -> Fallible<()> {
        let first = self.runner.findings().first();
        first.map_or(Ok(()), |finding| Err(thrown(format!("the rule `{}` is broken", finding.rule.name))))
    }

    pub(super) fn is_unused(&self) -> bool {
        self.time_used == Nanos::ZERO
    }

    pub(super) fn leave_evidence(&self, mut evidence: Evidence) -> Result<Evidence> {
        evidence.replay_is_exact = !self.record.replay_is_inexact;
        files::write(&evidence.replay, self.record.replay.to_text(self.program.description()))?;
        let mut screen = Screen::new(self.runner.session().blank_raster());
        self.record.frames.iter().for_each(|frame| screen.expose(&frame.0, frame.1));
        save_image(&screen.image(Look::PlainScreenshot), &evidence.screenshot)?;
        Ok(evidence)
    }
}
