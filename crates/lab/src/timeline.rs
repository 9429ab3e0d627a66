//! A session that a person plays: every input is recorded, so it can be rewound and saved as a replay.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use beamrace_machine::{Controls, Nanos, Observer, Output, Stop, Unwatched};

use crate::{Program, Replay, Result, Session, Setup};

/// Going back re-runs at most this many frames from a snapshot.
const FRAMES_PER_SNAPSHOT: u64 = 120;
/// Half an hour at sixty frames a second.
const SNAPSHOTS: usize = 900;
/// Prime, so that the glances do not fall in step with a program's loops.
const GLANCE_INTERVAL: Nanos = Nanos::micros(499);

/// Pauses at the first instruction on or after a moment.
pub(crate) struct Alarm(pub(crate) Nanos);

impl Observer for Alarm {
    #[inline]
    fn instruction(&mut self, _: u32, time: Nanos) -> ControlFlow<()> {
        if time >= self.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

pub struct Timeline {
    session: Session,
    setup: Setup,
    /// The setup's replay drives the frames before this one. Rewinding hands over to the player sooner.
    playback_end: u64,
    recording: Replay,
    snapshots: VecDeque<Session>,
}

impl Timeline {
    pub fn new(program: Arc<Program>, setup: Setup) -> Result<Self> {
        let recording = setup.recording(&program);
        let session = Session::power_on(program, &setup)?;
        Ok(Self {
            snapshots: [session.clone()].into(),
            session,
            playback_end: setup.replay.length(),
            recording,
            setup,
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What was held in the last frame.
    pub fn controls(&self) -> Controls {
        self.session.frame().checked_sub(1).map(|frame| self.recording.controls_at(frame)).unwrap_or_default()
    }

    /// Whether the next frame's controls come from the setup's replay.
    pub fn is_playing_back(&self) -> bool {
        self.session.frame() < self.playback_end
    }

    /// Whether the frame that has just run is the one at which the setup's replay asks for a pause.
    pub fn is_at_pause(&self) -> bool {
        self.setup.replay.pause() == Some(self.session.frame()) && self.session.frame() <= self.playback_end
    }

    /// Runs a frame and gives its length. `glance` sees the machine every half millisecond and at the end.
    pub fn advance(
        &mut self,
        live: &Controls,
        output: &mut Output,
        mut glance: impl FnMut(&Session),
    ) -> Nanos {
        let frame = self.session.frame();
        let playing_back = self.is_playing_back();
        let controls = if playing_back { self.setup.controls_at(frame) } else { self.setup.held.union(live) };
        self.recording.record(frame, controls);
        let length = loop {
            let mut alarm = Alarm(self.session.time() + GLANCE_INTERVAL);
            let stop = self.session.run(&controls, output, &mut alarm);
            glance(&self.session);
            if let Stop::FrameEnd(length) = stop {
                break length;
            }
        };
        if playing_back {
            self.setup.replay.pokes_at(frame + 1).for_each(|&poke| self.recording.record_poke(poke));
            self.session.apply_pokes(&self.recording);
        }
        if self.session.frame().is_multiple_of(FRAMES_PER_SNAPSHOT) {
            self.snapshots.push_back(self.session.clone());
            self.snapshots.drain(..self.snapshots.len().saturating_sub(SNAPSHOTS));
        }
        length
    }

    /// Goes back a frame, leaving in `output` the one before it, and gives that one's length.
    /// `None` at the start of what is remembered.
    pub fn step_back(&mut self, output: &mut Output) -> Option<Nanos> {
        let target =
            self.session.frame().checked_sub(1).filter(|&target| target > self.snapshots[0].frame())?;
        self.snapshots.retain(|snapshot| snapshot.frame() <= target);
        self.session = self.snapshots.iter().rfind(|snapshot| snapshot.frame() < target)?.clone();
        self.playback_end = self.playback_end.min(target);
        self.recording.end_at(target);
        let mut unseen = Output::default();
        loop {
            let frame = self.session.frame();
            let output = if frame + 1 == target { &mut *output } else { &mut unseen };
            let stop = self.session.run(&self.recording.controls_at(frame), output, &mut Unwatched);
            self.session.apply_pokes(&self.recording);
            if let Stop::FrameEnd(length) = stop
                && frame + 1 == target
            {
                return Some(length);
            }
        }
    }

    /// Everything from power-on to now.
    pub fn replay(&self) -> Replay {
        let mut replay = self.recording.clone();
        replay.end_at(self.session.frame());
        replay
    }
}
