//! Driving a session with no window: inputs in, findings and values out.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use beamrace_machine::{Controls, Nanos, Output, Stop, Unwatched};
use rhai::Engine;

use crate::check::Checker;
use crate::expression::{self, Shared};
use crate::{Expression, Finding, Program, Result, Session, Setup};

/// Whether the hardware rules, and the manifest's budgets and assertions, are watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Off,
    On,
}

pub struct Runner {
    pub(crate) session: Shared<Session>,
    pub(crate) checker: Checker,
    pub(crate) engine: Engine,
    setup: Setup,
    rules: Rules,
    assertions: Vec<Expression>,
}

impl Runner {
    pub fn new(program: &Arc<Program>, setup: Setup, rules: Rules) -> Result<Self> {
        let session = Rc::new(RefCell::new(Session::power_on(program.clone(), &setup)?));
        let engine = expression::engine(&session);
        let checker = Checker::new(program)?;
        let mut runner = Self { session, checker, engine, setup, rules, assertions: Vec::new() };
        for assertion in program.assertions_with(&runner.setup.replay).iter().filter(|_| rules == Rules::On) {
            runner.assertions.push(runner.compile(&assertion.value, &assertion.place)?);
        }
        Ok(runner)
    }

    /// `source` is the flag or place to name in errors.
    pub fn compile(&self, text: &str, source: &str) -> Result<Expression> {
        Expression::compile(&self.engine, text, source)
    }

    pub fn evaluate(&self, expression: &Expression) -> Result<serde_json::Value> {
        serde_json::to_value(expression.evaluate(&self.engine)?).map_err(|cause| expression.error(cause))
    }

    /// Adds something that must be true at the end of every frame.
    pub fn assert(&mut self, text: &str, source: &str) -> Result<()> {
        if self.assertions.iter().all(|known| known.text.trim() != text.trim()) {
            self.assertions.push(self.compile(text, source)?);
        }
        Ok(())
    }

    /// Lets a rule be: `rule`, or `rule@label`.
    pub fn allow(&mut self, rule: &str) -> Result<()> {
        self.checker.allow(rule)
    }

    /// Runs the next frame with the setup's inputs, and gives its length.
    pub fn run_frame(&mut self, output: &mut Output) -> Result<Nanos> {
        let controls = self.setup.controls_at(self.session().frame());
        loop {
            if let Stop::FrameEnd(length) = self.advance(&controls, output)? {
                self.session.borrow_mut().apply_pokes(&self.setup.replay);
                return Ok(length);
            }
        }
    }

    /// Runs to the end of the frame, or to where the checker is told to stop.
    pub(crate) fn advance(&mut self, controls: &Controls, output: &mut Output) -> Result<Stop> {
        let mut session = self.session.borrow_mut();
        self.checker.follow(&session);
        let stop = match self.rules {
            Rules::Off => session.run(controls, output, &mut Unwatched),
            Rules::On => session.run(controls, output, &mut self.checker),
        };
        let Stop::FrameEnd(length) = stop else { return Ok(stop) };
        let address = session.next_location();
        drop(session);
        if self.rules == Rules::On {
            self.checker.end_frame(length, address);
        }
        self.checker.judge(&self.assertions, &self.engine, address).map(|()| stop)
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.session.borrow()
    }

    /// The routines that have a budget but have not been called, so that nothing is known of them.
    pub fn uncalled_routines(&self) -> impl Iterator<Item = &str> {
        self.checker.uncalled_routines()
    }

    /// In the order in which they first happened.
    pub fn findings(&self) -> &[Finding] {
        self.checker.findings()
    }
}
