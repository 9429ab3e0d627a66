//! Watching a run for broken rules and budgets, and gathering the findings.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use beamrace_asm::{Place, Symbol};
use beamrace_machine::{Location, Nanos, Observer, Rule, Violation, did_you_mean, rules};
use rhai::Engine;

use crate::{Error, Expression, Limit, Program, Result, Session, Slack};

/// The name in a manifest's budgets that stands for a whole frame.
pub(crate) const WHOLE_FRAME: &str = "frame";

/// A rule broken at one place, however often.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    pub rule: &'static Rule,
    /// The frame of the first time, counted from 1: running this many frames shows it.
    pub frame: u64,
    pub address: u32,
    /// Where the instruction is in the image, on a machine that runs it from there. This tells banks apart.
    pub image_offset: Option<u32>,
    pub place: Option<Place>,
    pub beam: Option<(i32, i32)>,
    pub message: String,
    pub count: u64,
}

impl Finding {
    /// The packed [`Location`], for [`Program::describe_address`] and [`Program::source_line`].
    pub fn location(&self) -> u32 {
        Location { address: self.address, image_offset: self.image_offset }.pack()
    }
}

/// A rule that is let be, everywhere or from one label to the next.
struct Allowance {
    rule: &'static Rule,
    label: Option<Location>,
}

struct RoutineBudget {
    name: String,
    location: Location,
    cycles: u32,
    called: bool,
    /// While it runs: where it may come back to, and when it was called.
    running: Option<(Range<u32>, Nanos)>,
}

/// What a checker knows of the budgeted routines that are running. It belongs with a snapshot.
#[derive(Clone, Default)]
pub(crate) struct Underway(Vec<Option<(Range<u32>, Nanos)>>);

pub(crate) struct Checker {
    program: Arc<Program>,
    allowances: Vec<Allowance>,
    frame_budget: Option<u32>,
    routines: Vec<RoutineBudget>,
    /// The frame being run, counted from 1.
    frame: u64,
    cycle: Nanos,
    /// Pause before the instruction here, unless no time has passed since this moment.
    pub(crate) stop_at: Option<(Location, Option<Nanos>)>,
    now: Nanos,
    /// Whether the program has hung in this frame, which then has no length worth judging.
    hung: bool,
    findings: Vec<Finding>,
    /// The least that was left of each budget in this frame.
    slacks: Vec<Slack>,
    /// Each place's index in `findings`, or `None` if it is allowed. The number tells assertions apart.
    places: HashMap<(&'static str, u32), Option<usize>>,
    /// If they are wanted, the breaches that have not been taken yet, each with its index in `findings`.
    news: Option<Vec<(usize, Violation)>>,
}

impl Checker {
    /// With nothing from the manifest.
    pub(crate) fn of_hardware(program: &Arc<Program>) -> Self {
        Self {
            program: program.clone(),
            allowances: Vec::new(),
            frame_budget: None,
            routines: Vec::new(),
            frame: 0,
            cycle: program.description().cycle,
            stop_at: None,
            now: Nanos::ZERO,
            hung: false,
            findings: Vec::new(),
            slacks: Vec::new(),
            places: HashMap::new(),
            news: None,
        }
    }

    pub(crate) fn new(program: &Arc<Program>) -> Result<Self> {
        let mut checker = Self::of_hardware(program);
        for allowed in &program.manifest.checks.allowed {
            checker.allow(&allowed.value).map_err(|cause| allowed.error(cause))?;
        }
        for (name, cycles) in &program.manifest.checks.budgets {
            if name == WHOLE_FRAME {
                checker.frame_budget = Some(cycles.value);
            } else {
                let location = program.location_of(name).map_err(|cause| cycles.error(cause))?;
                checker.routines.push(RoutineBudget {
                    name: name.clone(),
                    location,
                    cycles: cycles.value,
                    called: false,
                    running: None,
                });
            }
        }
        Ok(checker)
    }

    /// Takes `rule` or `rule@label`.
    pub(crate) fn allow(&mut self, text: &str) -> Result<()> {
        let (name, label) = text.split_once('@').map_or((text, None), |(name, label)| (name, Some(label)));
        let known = || rules::COMMON.iter().chain(self.program.description().rules).copied();
        let rule = known().find(|rule| rule.name == name).ok_or_else(|| {
            let names: Vec<_> = known().map(|rule| rule.name).collect();
            Error::new(format!(
                "there is no rule `{name}` ({}){}",
                names.join(", "),
                did_you_mean(name, &names)
            ))
        })?;
        let label = label.map(|label| self.program.location_of(label)).transpose()?;
        self.allowances.push(Allowance { rule, label });
        Ok(())
    }

    /// Gets ready to watch this session's next run.
    pub(crate) fn follow(&mut self, session: &Session) {
        (self.frame, self.cycle) = (session.frame() + 1, session.cycle());
        if !session.is_in_mid_frame() {
            self.slacks.clear();
        }
    }

    /// What the frame that has just ended left of each budget.
    pub(crate) fn slacks(&self) -> &[Slack] {
        &self.slacks
    }

    fn note_slack(&mut self, limit: Limit, cycles: i64) {
        match self.slacks.iter_mut().find(|slack| slack.limit == limit) {
            Some(slack) => slack.cycles = slack.cycles.min(cycles),
            None => self.slacks.push(Slack { limit, cycles }),
        }
    }

    pub(crate) fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(crate) fn uncalled_routines(&self) -> impl Iterator<Item = &str> {
        self.routines.iter().filter(|routine| !routine.called).map(|routine| routine.name.as_str())
    }

    pub(crate) fn underway(&self) -> Underway {
        Underway(self.routines.iter().map(|routine| routine.running.clone()).collect())
    }

    pub(crate) fn resume(&mut self, underway: &Underway) {
        self.forget_calls();
        self.routines.iter_mut().zip(&underway.0).for_each(|(routine, it)| routine.running.clone_from(it));
    }

    /// The frame being run, counted from 1.
    pub(crate) fn frame(&self) -> u64 {
        self.frame
    }

    /// From now on, every breach waits for [`Checker::take_news`].
    pub(crate) fn keep_news(&mut self) {
        self.news = Some(Vec::new());
    }

    #[inline]
    pub(crate) fn has_news(&self) -> bool {
        self.news.as_ref().is_some_and(|news| !news.is_empty())
    }

    pub(crate) fn take_news(&mut self) -> impl Iterator<Item = (usize, Violation)> {
        self.news.iter_mut().flat_map(|news| news.drain(..))
    }

    /// For when the machine is set back, or a routine is given up.
    pub(crate) fn forget_calls(&mut self) {
        self.routines.iter_mut().for_each(|routine| routine.running = None);
    }

    /// `address` is where the frame ended. The first frame holds the program's start-up, and has no budget.
    pub(crate) fn end_frame(&mut self, length: Nanos, address: u32) {
        let took = length.0.div_ceil(self.cycle.0);
        let is_judged = !std::mem::take(&mut self.hung) && self.frame > 1;
        let Some(budget) = self.frame_budget.filter(|_| is_judged) else { return };
        self.note_slack(Limit::FrameBudget, i64::from(budget) - took as i64);
        if took > budget.into() {
            let message = format!("the frame takes {took} cycles, and its budget is {budget}");
            self.violation(Violation { rule: &rules::FRAME_BUDGET, address, beam: None, message });
        }
    }

    /// Tries the assertions as a frame ends at `address`.
    pub(crate) fn judge(&mut self, assertions: &[Expression], engine: &Engine, address: u32) -> Result<()> {
        for (assertion, number) in assertions.iter().zip(0..) {
            if assertion.verdict(engine)? == Some(false) {
                let message = format!(
                    "`{}` is false ({}){}",
                    assertion.text,
                    assertion.source,
                    assertion.readings(engine, &self.program)
                );
                self.note(Violation { rule: &rules::ASSERTION, address, beam: None, message }, number);
            }
        }
        Ok(())
    }

    /// Counts a breach. `key` tells it from other breaches of the same rule.
    pub(crate) fn note(&mut self, violation: Violation, key: u32) {
        let Violation { rule, address, beam, .. } = violation;
        let index = *self.places.entry((rule.name, key)).or_insert_with(|| {
            let label = self.program.debug_info.label_before(address).map(Symbol::location);
            let allowed = |it: &Allowance| it.rule == rule && (it.label.is_none() || it.label == label);
            (!self.allowances.iter().any(allowed)).then(|| {
                let place = self.program.debug_info.place(address).cloned();
                let Location { address, image_offset } = Location::unpack(address);
                self.findings.push(Finding {
                    rule,
                    frame: self.frame,
                    address,
                    image_offset,
                    place,
                    beam,
                    message: violation.message.clone(),
                    count: 0,
                });
                self.findings.len() - 1
            })
        });
        if let Some(index) = index {
            self.findings[index].count += 1;
            if let Some(news) = &mut self.news {
                news.push((index, violation));
            }
        }
    }

    #[cold]
    fn end_routine(&mut self, index: usize, time: Nanos) {
        let RoutineBudget { name, location, cycles, running, .. } = &mut self.routines[index];
        let Some((_, called)) = running.take() else { return };
        let took = (time - called).0.div_ceil(self.cycle.0);
        let (limit, left) = (Limit::RoutineBudget(location.pack()), i64::from(*cycles) - took as i64);
        if left < 0 {
            let message = format!("`{name}` takes {took} cycles, and its budget is {cycles}");
            let violation =
                Violation { rule: &rules::FRAME_BUDGET, address: location.pack(), beam: None, message };
            self.violation(violation);
        }
        self.note_slack(limit, left);
    }
}

impl Observer for Checker {
    const CHECKS_RULES: bool = true;

    #[inline]
    fn instruction(&mut self, address: u32, time: Nanos) -> ControlFlow<()> {
        self.now = time;
        let here = Location::unpack(address);
        for index in 0..self.routines.len() {
            if self.routines[index]
                .running
                .as_ref()
                .is_some_and(|(returns, _)| returns.contains(&here.address))
            {
                self.end_routine(index, time);
            }
        }
        match self.stop_at {
            Some((wanted, since)) if wanted.is_at(here) && since != Some(time) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    #[inline]
    fn lets_idling_pass(&self) -> bool {
        self.stop_at.is_none()
    }

    #[inline]
    fn call(&mut self, routine: u32, return_address: u32) {
        let (routine, return_address) = (Location::unpack(routine), Location::unpack(return_address).address);
        if let Some(budget) = self.routines.iter_mut().find(|budget| budget.location.is_at(routine)) {
            let routine = routine.address;
            let end = return_address + self.program.description().longest_return_skip + 1;
            // A routine may lie just after its call, and its own first words are no return.
            let end = if routine > return_address { end.min(routine) } else { end };
            budget.called = true;
            budget.running = Some((return_address..end, self.now));
        }
    }

    fn violation(&mut self, violation: Violation) {
        let address = violation.address;
        self.hung |= violation.rule == &rules::HANG;
        self.note(violation, address);
    }
}
