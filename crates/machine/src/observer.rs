//! Watching a machine run, and the rules that it can break.

use std::ops::ControlFlow;

use crate::{Event, Nanos};

/// Hears what a machine does. Every method does nothing by default and is compiled away.
pub trait Observer {
    /// Whether it has any use for [`Observer::instruction`]. If not, a machine may leave the calls out, and the
    /// instructions too where it can work out their result.
    const HEARS_INSTRUCTIONS: bool = true;

    /// Whether to work out [`Violation`]s at all.
    const CHECKS_RULES: bool = false;

    /// Whether to tell of [`Event`]s. It needs [`Observer::CHECKS_RULES`] too.
    const HEARS_EVENTS: bool = false;

    /// Whether those are to include the holds for DMA and for the end of a line, which take time to work out.
    const HEARS_HOLDS: bool = Self::HEARS_EVENTS;

    /// Called before each instruction. After a pause, the same instruction is announced again.
    /// Here and below, an address is a packed [`crate::Location`].
    #[inline]
    fn instruction(&mut self, _address: u32, _time: Nanos) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Whether a machine may keep quiet about the turns of a loop that nothing but an interrupt or a timer can end,
    /// once two have been told. Their time is then told as a halt.
    #[inline]
    fn lets_idling_pass(&self) -> bool {
        false
    }

    /// The current instruction calls `routine`, which is to come back to `return_address`.
    #[inline]
    fn call(&mut self, _routine: u32, _return_address: u32) {}

    /// Heard only with [`Observer::HEARS_EVENTS`].
    #[inline]
    fn event(&mut self, _event: Event) {}

    /// The machine broke a rule. Heard only with [`Observer::CHECKS_RULES`].
    #[inline]
    fn violation(&mut self, _violation: Violation) {}
}

/// The observer that costs nothing.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Observer for Unwatched {
    const HEARS_INSTRUCTIONS: bool = false;
}

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    /// Why breaking it matters on the real machine.
    pub why: &'static str,
}

/// One breach of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub rule: &'static Rule,
    /// The instruction at fault, as a packed [`crate::Location`].
    pub address: u32,
    /// Where the beam was, in the machine's own screen coordinates.
    pub beam: Option<(i32, i32)>,
    pub message: String,
}

/// The rules that machines share. Every machine has those in [`rules::COMMON`].
pub mod rules {
    use super::Rule;

    pub static HANG: Rule =
        Rule { name: "hang", why: "the picture stops and only the operator can get the program going again" };
    pub static FRAME_BUDGET: Rule =
        Rule { name: "frame-budget", why: "a late frame makes the picture flicker and the game slow down" };
    pub static ASSERTION: Rule =
        Rule { name: "assertion", why: "the program reached a state that its author ruled out" };

    pub static UNINITIALIZED_READ: Rule = Rule {
        name: "uninitialized-read",
        why: "memory and registers hold anything at power-on, so the program works on some days and not on others",
    };
    pub static STACK_OVERFLOW: Rule =
        Rule { name: "stack-overflow", why: "the program goes on with a value that is not the one it saved" };

    pub static COMMON: [&Rule; 3] = [&HANG, &FRAME_BUDGET, &ASSERTION];
}
