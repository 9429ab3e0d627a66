//! One hunter's machine: it plays frames, notes what they show, and stops when its share of a round is used.
//!
//! A hunter is a future, so that its strategies read as plain loops and can still be halted at any frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use beamrace_machine::{Controls, rules};
use fastrand::Rng;

use super::archive::{Archive, Lesson, Sighting};
use super::brief::Brief;
use super::ladder::{Measure, Rung, Subject};
use super::method::Method;
use super::shorten::{Aim, Lead};
use super::state::State;
use super::wander::Habits;
use super::watch::Watch;
use crate::{Error, Result};

/// An hour. No line of play goes further than this beyond the prologue.
const DEEPEST: u64 = 216_000;

/// What a hunter hands in at the end of a round.
#[derive(Default)]
pub(super) struct Report {
    pub(super) lessons: Vec<Lesson>,
    pub(super) leads: Vec<Lead>,
    pub(super) error: Option<Error>,
}

/// Where the hunt and a hunter leave things for each other.
#[derive(Clone, Default)]
pub(super) struct Desk(Arc<Mutex<Papers>>);

#[derive(Default)]
pub(super) struct Papers {
    /// The archive, and the frames to play in this round.
    pub(super) orders: Option<(Arc<Archive>, u64)>,
    pub(super) report: Report,
}

impl Desk {
    pub(super) fn open(&self) -> MutexGuard<'_, Papers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Scout {
    brief: Arc<Brief>,
    /// At the end of the prologue.
    root: Arc<State>,
    desk: Desk,
    archive: Option<Arc<Archive>>,
    frames_left: u64,
    report: Report,
    pub(super) dice: Rng,
    pub(super) state: State,
    /// A copy of `state`, if there is one.
    snapshot: Option<Arc<State>>,
    pub(super) watch: Watch,
    /// Goes with each state that is kept.
    pub(super) method: Option<Method>,
    /// All that it has played.
    pub(super) frames: u64,
    reported: usize,
    crashes: u64,
    has_reached_goal: bool,
}

impl Scout {
    pub(super) fn new(brief: &Arc<Brief>, root: &Arc<State>, desk: Desk, dice: Rng) -> Result<Self> {
        Ok(Self {
            watch: Watch::new(brief.checker()?, root),
            brief: brief.clone(),
            root: root.clone(),
            desk,
            archive: None,
            frames_left: 0,
            report: Report::default(),
            dice,
            state: State::clone(root),
            snapshot: None,
            method: None,
            frames: 0,
            reported: 0,
            crashes: 0,
            has_reached_goal: false,
        })
    }

    pub(super) fn archive(&self) -> &Archive {
        self.archive.as_ref().expect("a hunter runs only in a round")
    }

    /// The archive together with the dice, which cannot be borrowed one after the other.
    pub(super) fn kit(&mut self) -> (&Archive, &mut Rng) {
        (self.archive.as_ref().expect("a hunter runs only in a round"), &mut self.dice)
    }

    pub(super) fn teach(&mut self, lesson: Lesson) {
        self.report.lessons.push(lesson);
    }

    pub(super) fn held(&self) -> Controls {
        self.state.path.held()
    }

    pub(super) fn snapshot(&mut self) -> Arc<State> {
        self.snapshot.get_or_insert_with(|| Arc::new(self.state.clone())).clone()
    }

    pub(super) fn go_to(&mut self, state: &Arc<State>) {
        if !self.snapshot.as_ref().is_some_and(|here| Arc::ptr_eq(here, state)) {
            self.state = State::clone(state);
            self.snapshot = Some(state.clone());
            self.watch.forget();
        }
    }

    /// Goes to where the hunt starts, with another power-on seed if there is a choice.
    pub(super) fn start_afresh(&mut self) {
        let seed = self.dice.u64(1..1_000_000);
        let session = self.brief.fixed_seed().is_none().then(|| self.brief.power_on(seed).ok()).flatten();
        let fresh = session.map(|session| Arc::new(State::new(session, seed, self.brief.states.clone())));
        self.go_to(&fresh.unwrap_or_else(|| self.root.clone()));
    }

    /// Hands in the report, and waits for a round with frames to play.
    pub(super) async fn await_orders(&mut self) {
        while self.frames_left == 0 {
            self.archive = None;
            std::future::poll_fn(|_| {
                let mut papers = self.desk.open();
                let Some((archive, frames)) = papers.orders.take() else {
                    papers.report = std::mem::take(&mut self.report);
                    return Poll::Pending;
                };
                (self.archive, self.frames_left) = (Some(archive), frames);
                Poll::Ready(())
            })
            .await;
        }
    }

    /// Plays a frame. False if this line of play can go no further.
    pub(super) async fn play(&mut self, controls: Controls) -> bool {
        self.await_orders().await;
        (self.frames_left, self.frames, self.snapshot) = (self.frames_left - 1, self.frames + 1, None);
        self.state.path.record(self.state.frame(), controls, &self.brief.links);
        self.watch.run_frame(&mut self.state, &self.brief.held_with(&controls));
        let is_alive = self.judge() && self.state.frame() < self.root.frame() + DEEPEST;
        self.note_frame(is_alive);
        is_alive
    }

    /// Holds some controls for so many frames.
    pub(super) async fn hold(&mut self, controls: Controls, frames: u64) -> bool {
        for _ in 0..frames {
            if !self.play(controls).await {
                return false;
            }
        }
        true
    }

    /// What to hold next, in random play.
    pub(super) fn wander(&mut self, habits: &Habits) -> Controls {
        let (frame, held) = (self.state.frame(), self.held());
        let (archive, dice) = self.kit();
        habits.next(frame, &held, &archive.moves, dice)
    }

    /// What the last frame came to by a measure.
    pub(super) fn reading(&self, measure: Measure) -> Option<i64> {
        match measure {
            Measure::Runs(location) => Some(self.watch.use_of(location).runs.into()),
            Measure::Push(location) => Some(self.watch.use_of(location).push_depth.into()),
            Measure::Lateness(limit) => {
                self.watch.slacks.iter().filter(|slack| slack.limit == limit).map(|slack| -slack.cycles).max()
            }
        }
    }

    /// Reports new findings, and says whether the program is still fit to go on. After a crash it would break rule
    /// upon rule, and all for one cause.
    fn judge(&mut self) -> bool {
        match self.brief.judge(&mut self.state.session, &mut self.watch.checker) {
            Ok(true) if !std::mem::replace(&mut self.has_reached_goal, true) => {
                self.report.leads.push(Lead::new(Aim::Goal, &self.state));
            }
            Ok(_) => {}
            Err(error) => self.report.error = self.report.error.take().or(Some(error)),
        }
        let findings = self.watch.checker.findings();
        for finding in &findings[std::mem::replace(&mut self.reported, findings.len())..] {
            self.report.leads.push(Lead::new(Aim::Finding(finding.clone()), &self.state));
        }
        let fatal = findings.iter().filter(|it| [&rules::HANG, &rules::STACK_OVERFLOW].contains(&it.rule));
        let crashes = fatal.map(|finding| finding.count).sum();
        // What the program does before any input, it presumably lives with.
        std::mem::replace(&mut self.crashes, crashes) == crashes || self.state.path.is_empty()
    }

    fn note_frame(&mut self, is_alive: bool) {
        let archive = self.archive();
        let (mut records, mut revisited) = (Vec::new(), Vec::new());
        for &location in &self.watch.ran {
            let (site, now) = (archive.sites.get(location), self.watch.use_of(location));
            if now.runs > site.most.runs {
                records.push((Measure::Runs(location), now.runs.into()));
            }
            if now.push_depth > site.most.push_depth {
                records.push((Measure::Push(location), now.push_depth.into()));
            }
            revisited.extend(site.ladder.checked_sub(1).map(|ladder| (ladder, None)));
        }
        for &ladder in &archive.measured {
            let is_matched = |rung: &&Rung| match rung.subject {
                Subject::Measure(it) => {
                    self.reading(it).is_some_and(|reading| it.is_near(reading, rung.value))
                }
                Subject::Cell(_) => false,
            };
            let matched = archive.ladders[ladder as usize].rungs.iter().filter(is_matched);
            revisited.extend(matched.map(|rung| (ladder, Some(rung.value))));
        }
        let lateness = self.watch.slacks.iter().map(|slack| (Measure::Lateness(slack.limit), -slack.cycles));
        records
            .extend(lateness.filter(|&(measure, value)| is_alive && Some(value) > archive.record(measure)));
        let changes = if is_alive { self.watch.changes.clone() } else { Vec::new() };
        let is_news = !records.is_empty() || changes.iter().any(|change| archive.variables.is_news(change));
        let state = (is_news && is_alive).then(|| self.snapshot());
        let (frame, method) = (self.state.frame(), self.method);
        self.teach(Lesson::Frame(Sighting { frame, changes, records, revisited, state, method }));
    }
}
