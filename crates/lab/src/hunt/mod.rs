//! The search for input that breaks a rule.
//!
//! Hunters play in rounds. In a round each reads the same [`archive`] and plays a fixed number of frames; then the
//! archive takes in their reports in order. So nothing depends on how many threads there are, or how fast.

mod archive;
mod brief;
mod climb;
mod defeat;
mod errand;
mod guide;
mod hunter;
mod ladder;
mod marathon;
mod method;
mod moves;
mod scout;
mod shorten;
mod soak;
mod state;
mod survey;
mod variables;
mod vigil;
mod wander;
mod watch;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::archive::Archive;
use self::brief::Brief;
use self::hunter::Hunter;
use self::shorten::{Aim, Lead, is_same};
use self::state::State;
use self::watch::Watch;
use crate::{Coverage, Error, Finding, Program, Replay, Result, Setup, Slack};

/// What each hunter plays in a round.
const ROUND_FRAMES: u64 = 64;
/// A few hunters go deep sooner, and many keep more cores busy. One joins after each so many frames.
const FRAMES_PER_RECRUIT: u64 = 50_000;
const MOST_HUNTERS: usize = 64;
/// What is spent on shortening the first replay. The second gets half, the third a third.
const SHORTENING_FRAMES: u64 = 24_000;
/// A program that has run wild breaks rules everywhere.
const MOST_FINDINGS: usize = 50;
/// One fault may show at whatever instruction happens to be running, with the same message each time.
const MOST_ALIKE: usize = 3;
/// Of the cap on memory, this is left for the process itself, and a quarter of the rest for the allocator.
const RESERVED_MEBIBYTES: usize = 48;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HuntOptions {
    /// Decides every choice, the power-on seeds among them.
    pub seed: u64,
    /// Expressions that must be true at the end of every frame, besides the manifest's.
    pub assertions: Vec<String>,
    /// An expression to make true.
    pub goal: Option<String>,
    /// Rules to let be, as `rule` or `rule@label`.
    pub allowed: Vec<String>,
    /// With 0, there is one for each core.
    pub threads: usize,
    /// Whether to start with a hunter for each thread. The result then depends on their number.
    pub fills_threads: bool,
    pub mebibytes: usize,
}

impl Default for HuntOptions {
    fn default() -> Self {
        let (assertions, allowed) = (Vec::new(), Vec::new());
        Self { seed: 0, assertions, goal: None, allowed, threads: 0, fills_threads: false, mebibytes: 1024 }
    }
}

/// A replay that ends where it was wanted to, and the findings that it was the first to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Catch {
    pub replay: Replay,
    pub findings: Vec<Finding>,
    pub reaches_goal: bool,
}

pub struct Hunt {
    brief: Arc<Brief>,
    root: Arc<State>,
    archive: Arc<Archive>,
    hunters: Vec<Hunter>,
    pool: ThreadPool,
    dice: Rng,
    fewest_hunters: usize,
    /// In bytes.
    room: usize,
    /// The code that the prologue ran. It is still new to the archive.
    prologue_code: BTreeSet<u32>,
    leads: VecDeque<Lead>,
    findings: Vec<Finding>,
    has_reached_goal: bool,
    catches: u64,
}

impl Hunt {
    /// Every line of play starts with the setup's replay. The setup's own seed is not used.
    pub fn new(program: &Arc<Program>, setup: Setup, options: &HuntOptions) -> Result<Self> {
        let brief = Arc::new(Brief::new(program, setup, options)?);
        let pool = ThreadPoolBuilder::new().num_threads(options.threads).build();
        let pool = pool.map_err(|cause| Error::at("--threads", cause))?;
        let budget = options.mebibytes.saturating_sub(RESERVED_MEBIBYTES).saturating_mul(3 << 18);
        let seed = brief.fixed_seed().unwrap_or(options.seed);
        let mut root = State::new(brief.power_on(seed)?, seed, brief.states.clone());
        let (prologue_code, leads) = pool.install(|| play_prologue(&brief, &mut root))?;
        let threads = if options.fills_threads { pool.current_num_threads() } else { 0 };
        Ok(Self {
            archive: Arc::new(Archive::new(&brief, &root, budget)),
            brief,
            root: Arc::new(root),
            hunters: Vec::new(),
            pool,
            dice: Rng::with_seed(options.seed),
            fewest_hunters: threads.max(hunter::FEWEST),
            room: budget,
            prologue_code,
            leads,
            findings: Vec::new(),
            has_reached_goal: false,
            catches: 0,
        })
    }

    /// Plays one round, of no more than so many frames. It takes a fraction of a second.
    pub fn advance(&mut self, most_frames: u64) -> Result<()> {
        self.recruit()?;
        let (archive, hunters) = (&self.archive, &mut self.hunters);
        let share =
            |number: usize| most_frames.saturating_sub(number as u64 * ROUND_FRAMES).min(ROUND_FRAMES);
        let reports: Vec<_> = self.pool.install(|| {
            let hunters = hunters.par_iter_mut().with_max_len(1).enumerate();
            hunters.map(|(number, hunter)| hunter.play(archive, share(number))).collect()
        });
        let archive = Arc::get_mut(&mut self.archive).expect("hunters let go of it as a round ends");
        for report in reports {
            report.error.map_or(Ok(()), Err)?;
            report.lessons.into_iter().for_each(|lesson| archive.learn(lesson));
            self.leads.extend(report.leads);
        }
        archive.settle(&self.brief, self.room / 2);
        Ok(())
    }

    /// Half the room is the archive's, and half is for the states that hunters make in a round.
    fn recruit(&mut self) -> Result<()> {
        let affordable = self.room / 2 / (ROUND_FRAMES as usize * self.archive.footprint);
        let wanted = self.fewest_hunters.max(hunter::FEWEST + (self.frames() / FRAMES_PER_RECRUIT) as usize);
        while self.hunters.len()
            < wanted.min(affordable.clamp(hunter::FEWEST, MOST_HUNTERS.max(self.fewest_hunters)))
        {
            self.hunters.push(Hunter::new(self.hunters.len(), &self.brief, &self.root, self.dice.fork())?);
        }
        Ok(())
    }

    /// Whether something has been found that [`Hunt::next_catch`] has not yet given.
    pub fn has_catch(&mut self) -> bool {
        while let Some(lead) = self.leads.front() {
            match &lead.aim {
                Aim::Goal if !self.has_reached_goal => return true,
                Aim::Finding(finding) if self.is_wanted(finding) => return true,
                _ => self.leads.pop_front(),
            };
        }
        false
    }

    fn is_wanted(&self, finding: &Finding) -> bool {
        let alike = self
            .findings
            .iter()
            .filter(|known| (known.rule, &known.message) == (finding.rule, &finding.message));
        !self.is_full()
            && alike.count() < MOST_ALIKE
            && !self.findings.iter().any(|known| is_same(known, finding))
    }

    /// Whether it has as many findings as it will report.
    pub fn is_full(&self) -> bool {
        self.findings.len() >= MOST_FINDINGS
    }

    /// Shortens the replay of the next thing that was found, which takes some seconds unless `stop` is set.
    pub fn next_catch(&mut self, stop: &AtomicBool) -> Result<Option<Catch>> {
        while let Some(lead) = self.has_catch().then(|| self.leads.pop_front()).flatten() {
            let frames = SHORTENING_FRAMES / (self.catches + 1);
            let Some(proof) = self.pool.install(|| shorten::shorten(&self.brief, &lead, frames, stop))?
            else {
                continue;
            };
            let replay = self.brief.replay(proof.seed, &proof.inputs);
            // One that comes earlier in the replay gets a replay of its own, which ends there.
            let is_last = |finding: &Finding| finding.frame == replay.length();
            let findings: Vec<_> =
                proof.findings.into_iter().filter(|it| is_last(it) && self.is_wanted(it)).collect();
            let reaches_goal = matches!(lead.aim, Aim::Goal);
            self.findings.extend(findings.iter().cloned());
            (self.has_reached_goal, self.catches) = (self.has_reached_goal || reaches_goal, self.catches + 1);
            return Ok(Some(Catch { replay, findings, reaches_goal }));
        }
        Ok(None)
    }

    /// The frames tried. Those of the prologue and of shortening are not counted.
    pub fn frames(&self) -> u64 {
        self.archive.frames
    }

    /// How many states it holds.
    pub fn states(&self) -> usize {
        self.brief.states.count()
    }

    /// How many of the program's instructions have run.
    pub fn instructions(&self) -> usize {
        self.code().count()
    }

    pub fn coverage(&self) -> Coverage {
        Coverage::new(&self.brief.program, self.code().map(|location| (location, 1)))
    }

    fn code(&self) -> impl Iterator<Item = u32> {
        let only_before = self.prologue_code.iter().filter(|&&it| self.archive.sites.get(it).most.runs == 0);
        self.archive.reached.iter().chain(only_before).copied()
    }

    /// The least slack of any frame.
    pub fn tightest(&self) -> Option<Slack> {
        self.archive.tightest.as_ref().map(|(slack, _)| *slack)
    }

    /// It ends with the frame that had the least slack.
    pub fn tightest_replay(&self) -> Option<Replay> {
        let (_, state) = self.archive.tightest.as_ref()?;
        Some(self.brief.replay(state.seed, &state.recent(state.frame())))
    }
}

/// Gives the code that it ran, and what it found.
fn play_prologue(brief: &Brief, state: &mut State) -> Result<(BTreeSet<u32>, VecDeque<Lead>)> {
    let (mut watch, mut code, mut leads) =
        (Watch::new(brief.checker()?, state), BTreeSet::new(), VecDeque::new());
    let mut has_reached_goal = false;
    for frame in 0..brief.prologue().length() {
        let (controls, known) = (brief.prologue().controls_at(frame), watch.checker.findings().len());
        state.path.record(frame, controls, &brief.links);
        watch.run_frame(state, &brief.held_with(&controls));
        if brief.judge(&mut state.session, &mut watch.checker)?
            && !std::mem::replace(&mut has_reached_goal, true)
        {
            leads.push_back(Lead::new(Aim::Goal, state));
        }
        leads.extend(
            watch.checker.findings()[known..].iter().map(|it| Lead::new(Aim::Finding(it.clone()), state)),
        );
        code.extend(&watch.ran);
        state.session.apply_pokes(brief.prologue());
    }
    Ok((code, leads))
}
