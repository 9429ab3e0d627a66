//! The routines and interrupt handlers that are under way.
//!
//! Programs drop return addresses, push their own and call routines that never come back. So a routine is over when
//! the stack pointer has risen past its return address, or, with no stack, when the program arrives there.

use beamrace_machine::{Description, Event, Location};

/// Runaway recursion must not use up memory. The oldest calls are forgotten.
const DEEPEST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Activation {
    /// Packed locations: where it was entered, the instruction that called it or that it came after, and where it
    /// is to come back to.
    pub(crate) routine: u32,
    pub(crate) caller: u32,
    pub(crate) return_address: u32,
    pub(crate) is_interrupt: bool,
    /// The stack pointer inside it.
    stack: Option<u32>,
}

/// An observer passes on each instruction and event. It belongs with a snapshot, since a frame may end in a routine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Calls {
    active: Vec<Activation>,
    longest_return_skip: u32,
    here: u32,
    handlers: u32,
    /// Whether the next instruction is a handler's first.
    is_entering: bool,
}

impl Calls {
    pub(crate) fn new(machine: &Description) -> Self {
        let longest_return_skip = machine.longest_return_skip;
        Self { active: Vec::new(), longest_return_skip, here: 0, handlers: 0, is_entering: false }
    }

    /// The innermost comes last.
    pub(crate) fn active(&self) -> &[Activation] {
        &self.active
    }

    #[inline]
    pub(crate) fn is_in_handler(&self) -> bool {
        self.handlers > 0
    }

    #[inline]
    pub(crate) fn instruction(&mut self, address: u32) {
        self.here = address;
        if self.is_entering || self.active.last().is_some_and(|it| it.stack.is_none()) {
            self.arrive(address);
        }
    }

    #[inline]
    pub(crate) fn event(&mut self, event: Event) {
        match event {
            Event::Call { routine, return_address, stack } => {
                self.enter(routine, return_address, stack, false);
            }
            Event::Interrupt { return_address, stack, .. } => {
                self.enter(return_address, return_address, stack, true);
            }
            Event::Return { stack: Some(pointer) } => self.leave_while(|it| it.stack < Some(pointer)),
            Event::Return { stack: None } => {
                self.leave_from(self.active.iter().rposition(|it| it.is_interrupt));
            }
            _ => {}
        }
    }

    fn arrive(&mut self, address: u32) {
        if std::mem::take(&mut self.is_entering) {
            self.active.last_mut().into_iter().for_each(|handler| handler.routine = address);
            return;
        }
        let (address, skip) = (Location::unpack(address).address, self.longest_return_skip);
        let is_back = |it: &Activation| {
            // A routine may lie just after its call, and its own first words are no return.
            let is_own = it.routine > it.return_address && address >= it.routine;
            address.wrapping_sub(it.return_address) <= skip && !is_own
        };
        let inner = self.active.iter().enumerate().rev().take_while(|(_, it)| !it.is_interrupt);
        let returned = inner.filter(|(_, it)| is_back(it)).map(|(depth, _)| depth).next();
        self.leave_from(returned);
    }

    #[inline(never)]
    fn enter(&mut self, routine: u32, return_address: u32, stack: Option<u32>, is_interrupt: bool) {
        if stack.is_some() {
            self.leave_while(|it| it.stack <= stack);
        } else if !is_interrupt {
            // With no stack there is no recursion, so an earlier call of the same routine never came back.
            self.leave_from(self.active.iter().position(|it| it.routine == routine && !it.is_interrupt));
        }
        if self.active.len() == DEEPEST {
            self.handlers -= u32::from(self.active.remove(0).is_interrupt);
        }
        self.active.push(Activation { routine, caller: self.here, return_address, is_interrupt, stack });
        self.handlers += u32::from(is_interrupt);
        self.is_entering = is_interrupt;
    }

    fn leave_from(&mut self, depth: Option<usize>) {
        for left in self.active.drain(depth.unwrap_or(self.active.len())..) {
            self.handlers -= u32::from(left.is_interrupt);
        }
    }

    #[inline]
    fn leave_while(&mut self, is_over: impl Fn(&Activation) -> bool) {
        while let Some(left) = self.active.pop_if(|it| is_over(it)) {
            self.handlers -= u32::from(left.is_interrupt);
        }
    }
}
