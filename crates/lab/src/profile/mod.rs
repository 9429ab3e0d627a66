//! Where a run's time goes: by kind, routine, source line and frame.

mod beam;
mod chart;
mod meter;
mod page;
mod routines;

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::sync::Arc;

use beamrace_machine::{Controls, Nanos, Output};

use self::meter::{Meter, Step};
use self::routines::{Chain, Routines};
use crate::check::Checker;
use crate::coverage::ByLocation;
use crate::{Coverage, Finding, Limit, Place, Program, Result, Session, Setup, Slack};

/// Start-up is over when the program's own code has run and waited in so many frames in a row. Until then
/// only a timer or a budget can make a frame the worst.
const SETTLING_FRAMES: u32 = 16;

/// Cycles, by what they were spent on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Times {
    /// Running instructions, outside interrupt handlers and inside them.
    pub work: u64,
    pub interrupts: u64,
    /// Lost to the video chip.
    pub dma: u64,
    /// Halted, held for a line or a device, or in a loop that polls the time.
    pub waiting: u64,
}

impl Times {
    /// The cycles in which instructions did something.
    pub fn busy(&self) -> u64 {
        self.work + self.interrupts
    }

    pub fn all(&self) -> u64 {
        self.busy() + self.dma + self.waiting
    }

    fn of(step: &Step, is_in_handler: bool, cycle: Nanos) -> Self {
        // Rounding the ends and not the length keeps the sum true where steps are not whole cycles.
        let all = (step.start + step.length).0 / cycle.0 - step.start.0 / cycle.0;
        let dma = (step.dma.0 / cycle.0).min(all);
        let waiting = if step.is_idle { all - dma } else { (step.held.0 / cycle.0).min(all - dma) };
        let busy = all - dma - waiting;
        let (work, interrupts) = if is_in_handler { (0, busy) } else { (busy, 0) };
        Self { work, interrupts, dma, waiting }
    }
}

impl AddAssign for Times {
    fn add_assign(&mut self, other: Self) {
        self.work += other.work;
        self.interrupts += other.interrupts;
        self.dma += other.dma;
        self.waiting += other.waiting;
    }
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameTime {
    pub times: Times,
    /// The least that was left before any limit. `None` if the frame waited for nothing and has no budget.
    pub slack: Option<Slack>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RoutineTime {
    pub name: String,
    pub place: Option<Place>,
    pub calls: u64,
    /// Over the whole run: in its own instructions, and in those with all that they call. Interrupts that cut in
    /// are in neither.
    pub own: Times,
    pub total: Times,
    /// The most busy cycles in one frame, and the frame with the most in total.
    pub worst_own: u64,
    pub worst_total: u64,
    pub worst_frame: u64,
}

/// A source line, or an instruction that has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LineTime {
    pub place: Option<Place>,
    /// The packed location of its first instruction that ran.
    pub location: u32,
    /// Of its busiest instruction.
    pub runs: u64,
    pub times: Times,
}

#[non_exhaustive]
pub struct Profile {
    pub frames: Vec<FrameTime>,
    pub times: Times,
    /// The busiest come first, in both. The firmware has no lines.
    pub routines: Vec<RoutineTime>,
    pub lines: Vec<LineTime>,
    pub coverage: Coverage,
    /// How many of the program's instructions ran.
    pub instructions: usize,
    pub findings: Vec<Finding>,
    program: Arc<Program>,
    worst: Option<Worst>,
}

impl Profile {
    /// The frame after start-up with the least slack, or else the busiest. It is counted from 1.
    pub fn worst_frame(&self) -> Option<u64> {
        self.worst.as_ref().map(|worst| worst.before.frame() + 1)
    }

    /// One page that needs no other file.
    pub fn to_html(&self) -> String {
        page::write(self)
    }
}

struct Worst {
    badness: (bool, bool, i64, u64),
    before: Session,
    controls: Controls,
    /// Each with its routine's name, as an index of `names`.
    steps: Vec<(Step, u32)>,
    names: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Site {
    runs: u64,
    times: Times,
}

pub struct Profiler {
    session: Session,
    setup: Setup,
    output: Output,
    meter: Meter,
    routines: Routines,
    by_routine: Vec<RoutineTime>,
    sites: ByLocation<Site>,
    reached: Vec<u32>,
    frames: Vec<FrameTime>,
    settled_frames: u32,
    worst: Option<Worst>,
}

impl Profiler {
    pub fn new(program: &Arc<Program>, setup: Setup) -> Result<Self> {
        let session = Session::power_on(program.clone(), &setup)?;
        Ok(Self {
            meter: Meter::new(Checker::new(program)?, &session),
            session,
            setup,
            output: Output::default(),
            routines: Routines::default(),
            by_routine: Vec::new(),
            sites: ByLocation::default(),
            reached: Vec::new(),
            frames: Vec::new(),
            settled_frames: 0,
            worst: None,
        })
    }

    /// Runs the next frame with the setup's inputs.
    pub fn run_frame(&mut self) {
        let (before, controls) = (self.session.clone(), self.setup.controls_at(self.session.frame()));
        self.meter.run_frame(&mut self.session, &controls, &mut self.output);
        let (times, owners) = self.share_out();
        let slack = self.meter.slacks.iter().copied().min_by_key(|slack| slack.cycles);
        self.frames.push(FrameTime { times, slack });

        let is_settled = self.settled_frames >= SETTLING_FRAMES;
        let has_own_code = self.meter.steps.iter().any(|step| !self.session.is_firmware(step.location));
        self.settled_frames =
            if is_settled || (has_own_code && times.waiting > 0) { self.settled_frames + 1 } else { 0 };
        // A frame that waits, but not for a limit, tells nothing. One that never waits has no time left.
        let lateness = slack.map_or(if times.waiting == 0 { 0 } else { i64::MIN }, |slack| -slack.cycles);
        let is_declared = before.frame() > 0 && slack.is_some_and(|slack| slack.limit != Limit::FrameEnd);
        let badness = (is_settled || is_declared, before.frame() > 0, lateness, times.busy());
        if self.worst.as_ref().is_none_or(|worst| badness > worst.badness) {
            let steps = self.meter.steps.iter().copied().zip(owners).collect();
            let names = self.routines.all.iter().map(|routine| routine.name.clone()).collect();
            self.worst = Some(Worst { badness, before, controls, steps, names });
        }
        self.session.apply_pokes(&self.setup.replay);
    }

    /// Adds the frame's steps to their lines and routines. Gives the frame's times, and each step's routine.
    fn share_out(&mut self) -> (Times, Vec<u32>) {
        let (session, outermost) = (&self.session, Chain::default());
        let chains = self.routines.chains(&self.meter.calls, session);
        let (mut frame, mut owners) = (Times::default(), Vec::with_capacity(self.meter.steps.len()));
        let mut shares = BTreeMap::<u32, (Times, Times)>::new();
        for run in self.meter.steps.chunk_by(|one, other| one.call == other.call) {
            let chain = run[0].call.map_or(&outermost, |index| &chains[index as usize]);
            let mut sum = Times::default();
            for step in run {
                let times = Times::of(step, chain.is_in_handler, session.cycle());
                let owner = self.routines.owner(chain, step.location, session);
                let (own, total) = shares.entry(owner).or_default();
                *own += times;
                if !chain.routines.contains(&owner) {
                    *total += times;
                }
                if !session.is_firmware(step.location) {
                    let site = self.sites.entry(step.location);
                    self.reached.extend((site.runs == 0 && step.is_instruction).then_some(step.location));
                    site.runs += u64::from(step.is_instruction);
                    site.times += times;
                }
                sum += times;
                owners.push(owner);
            }
            chain.routines.iter().for_each(|&routine| shares.entry(routine).or_default().1 += sum);
            frame += sum;
        }
        self.by_routine.resize_with(self.routines.all.len(), RoutineTime::default);
        for routine in chains.iter().skip(self.meter.inherited).filter_map(Routines::entered) {
            self.by_routine[routine as usize].calls += 1;
        }
        for (routine, (own, total)) in shares {
            self.by_routine[routine as usize].add_frame(own, total, session.frame());
        }
        (frame, owners)
    }

    pub fn finish(self) -> Profile {
        let program = self.session.program().clone();
        let mut routines = self.by_routine;
        for (time, routine) in routines.iter_mut().zip(self.routines.all) {
            (time.name, time.place) = (routine.name, routine.place);
        }
        routines.retain(|routine| routine.total.all() > 0);
        routines.sort_by_key(|routine| std::cmp::Reverse((routine.own.busy(), routine.total.busy())));
        let mut lines = BTreeMap::new();
        for &location in &self.reached {
            let (place, Site { runs, times }) =
                (program.debug_info.place(location), self.sites.get(location));
            let empty = || LineTime { place: place.cloned(), location, runs: 0, times: Times::default() };
            let line = lines.entry(place.ok_or(location)).or_insert_with(empty);
            line.runs = line.runs.max(runs);
            line.times += times;
        }
        let mut lines: Vec<_> = lines.into_values().collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.times.busy()));
        let mut times = Times::default();
        self.frames.iter().for_each(|frame| times += frame.times);
        Profile {
            frames: self.frames,
            times,
            routines,
            coverage: Coverage::new(&program, lines.iter().map(|line| (line.location, line.runs))),
            lines,
            instructions: self.reached.len(),
            findings: self.meter.checker.findings().to_vec(),
            program,
            worst: self.worst,
        }
    }
}

impl RoutineTime {
    fn add_frame(&mut self, own: Times, total: Times, frame: u64) {
        self.own += own;
        self.total += total;
        self.worst_own = self.worst_own.max(own.busy());
        if total.busy() > self.worst_total {
            (self.worst_total, self.worst_frame) = (total.busy(), frame);
        }
    }
}
