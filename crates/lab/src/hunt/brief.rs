//! What a hunt is given, which all its parts share and none changes.

use std::cell::RefCell;
use std::sync::Arc;

use beamrace_machine::Controls;

use super::HuntOptions;
use super::state::Tally;
use crate::check::Checker;
use crate::expression::Judge;
use crate::manifest::Written;
use crate::{Expression, Program, Replay, Result, Session, Setup};

thread_local! {
    /// Rhai's engine cannot move between threads. A hunt has threads of its own, so this lasts as long as it does.
    static BENCH: RefCell<Option<Bench>> = const { RefCell::new(None) };
}

pub(super) struct Brief {
    pub(super) program: Arc<Program>,
    setup: Setup,
    allowed: Vec<String>,
    /// The manifest's first. The rest go into each replay.
    assertions: Vec<Written>,
    goal: Option<String>,
    pub(super) states: Tally,
    pub(super) links: Tally,
}

impl Brief {
    pub(super) fn new(program: &Arc<Program>, mut setup: Setup, options: &HuntOptions) -> Result<Self> {
        setup.seed = None;
        let flags = options.assertions.iter().map(|text| Written::new(text.clone(), "--assert"));
        setup.replay.assertions.extend(flags);
        let assertions = program.assertions_with(&setup.replay);
        let brief = Self {
            program: program.clone(),
            setup,
            allowed: options.allowed.clone(),
            assertions,
            goal: options.goal.clone(),
            states: Tally::default(),
            links: Tally::default(),
        };
        Bench::new(&brief, brief.power_on(0)?)?;
        brief.checker().map(|_| brief)
    }

    pub(super) fn checker(&self) -> Result<Checker> {
        let mut checker = Checker::new(&self.program)?;
        self.allowed.iter().try_for_each(|rule| checker.allow(rule)).map(|()| checker)
    }

    pub(super) fn power_on(&self, seed: u64) -> Result<Session> {
        let mut setup = self.setup.clone();
        setup.seed = Some(seed);
        Session::power_on(self.program.clone(), &setup)
    }

    /// The replay that every line of play starts with. It may be empty.
    pub(super) fn prologue(&self) -> &Replay {
        &self.setup.replay
    }

    /// The power-on seed, if the prologue leaves no choice.
    pub(super) fn fixed_seed(&self) -> Option<u64> {
        self.prologue().seed.or((self.prologue().length() > 0).then_some(0))
    }

    /// With what `--hold` adds.
    pub(super) fn held_with(&self, controls: &Controls) -> Controls {
        controls.union(&self.setup.held)
    }

    /// The addresses that the expressions seem to look at.
    pub(super) fn named_addresses(&self) -> Vec<u32> {
        let texts = self.assertions.iter().map(|it| &it.value).chain(&self.goal);
        let words =
            texts.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        let address = |word: &str| match word.split_at_checked(2) {
            Some(("0x", digits)) => u32::from_str_radix(digits, 16).ok(),
            Some(("0o", digits)) => u32::from_str_radix(digits, 8).ok(),
            _ => word.parse().ok().or_else(|| Some(self.program.debug_info.symbol(word)?.value)),
        };
        words.filter_map(address).collect()
    }

    /// Tells the checker of each assertion that is false as a frame ends, and says whether the goal is reached.
    /// Only the hunt's own threads may call this.
    pub(super) fn judge(&self, session: &mut Session, checker: &mut Checker) -> Result<bool> {
        if self.assertions.is_empty() && self.goal.is_none() {
            return Ok(false);
        }
        BENCH.with_borrow_mut(|slot| {
            let bench = match slot {
                Some(bench) => bench,
                None => slot.insert(Bench::new(self, session.clone())?),
            };
            let here = session.next_location();
            bench.judge.look_at(session, |engine| {
                checker.judge(&bench.assertions, engine, here)?;
                bench.goal.as_ref().map_or(Ok(false), |goal| Ok(goal.verdict(engine)? == Some(true)))
            })
        })
    }

    /// A replay of these inputs, which stops the window at its last frame.
    pub(super) fn replay(&self, seed: u64, inputs: &[Controls]) -> Replay {
        let mut replay = self.setup.recording(&self.program);
        replay.replace_inputs(inputs.iter().map(|controls| self.held_with(controls)));
        let is_own = |it: &&Written| {
            self.program.manifest.checks.assertions.iter().all(|known| known.value != it.value)
        };
        replay.assertions = self.assertions.iter().filter(is_own).cloned().collect();
        (replay.seed, replay.pause) = (Some(seed), Some(inputs.len() as u64));
        replay
    }
}

/// The brief's expressions, compiled for one thread.
struct Bench {
    judge: Judge,
    assertions: Vec<Expression>,
    goal: Option<Expression>,
}

impl Bench {
    fn new(brief: &Brief, session: Session) -> Result<Self> {
        let judge = Judge::new(session);
        let assertions =
            brief.assertions.iter().map(|it| judge.compile(&it.value, &it.place)).collect::<Result<_>>()?;
        let goal = brief.goal.as_ref().map(|text| judge.compile(text, "--reach")).transpose()?;
        Ok(Self { judge, assertions, goal })
    }
}
