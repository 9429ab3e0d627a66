//! The stack, which shares 1K with every variable.
//!
//! Programs clear its room with the rest of RAM, keep arguments and locals in it, and fill tables by pushing. So a
//! push alone proves nothing: what counts is reading a byte as a variable after the stack has had it.

use std::collections::BTreeMap;

use beamrace_machine::rules::STACK_OVERFLOW;
use beamrace_z80::Operand;
use beamrace_z80::doubt::Route;

use super::Case;
use crate::memory::{BUILT_IN_SIZE, Memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Byte {
    Free,
    Variable,
    /// It was a variable until a push.
    Overwritten,
}

#[derive(Clone, Debug)]
pub(super) struct Stack {
    bytes: Vec<Byte>,
    /// The instruction that led to the push, for each byte that is overwritten.
    pushes: BTreeMap<usize, u32>,
    /// Where the stack was started, if that was seen.
    base: Option<u16>,
}

impl Stack {
    pub(super) fn new(size: usize) -> Self {
        Self { bytes: vec![Byte::Free; size], pushes: BTreeMap::new(), base: None }
    }

    pub(super) fn forget(&mut self, offset: usize) {
        self.bytes[offset] = Byte::Free;
    }

    #[inline]
    pub(super) fn write(&mut self, address: u16, offset: Option<usize>, route: Route, case: &mut Case) {
        match (offset, route) {
            (Some(offset), Route::Stack)
                if self.bytes[offset] != Byte::Variable && !self.is_lapped(address) => {}
            (_, Route::Stack) => self.push_onto(address, offset, case),
            (Some(offset), _) => self.bytes[offset] = Byte::Variable,
            (None, _) => {}
        }
    }

    /// The console's RAM repeats, so the stack goes round it before it leaves.
    #[inline]
    fn is_lapped(&self, address: u16) -> bool {
        self.base == Some(address.wrapping_add(BUILT_IN_SIZE as u16 + 1))
    }

    /// A push onto something other than free RAM.
    #[cold]
    fn push_onto(&mut self, address: u16, offset: Option<usize>, case: &mut Case) {
        let message = if let Some(offset) = offset {
            if self.bytes[offset] == Byte::Variable {
                self.bytes[offset] = Byte::Overwritten;
                self.pushes.insert(offset, case.at);
            }
            if offset >= BUILT_IN_SIZE || !self.is_lapped(address) {
                return;
            }
            "the stack has filled all 1K of RAM, and overwrites its own start".into()
        } else {
            format!("the stack is at ${address:04X}, where there is no RAM")
        };
        case.found.push((&STACK_OVERFLOW, case.at, message));
    }

    #[inline]
    pub(super) fn read(
        &mut self,
        address: u16,
        offset: usize,
        route: Route,
        sp: u16,
        memory: &Memory,
        case: &mut Case,
    ) {
        if route != Route::Stack && self.bytes[offset] == Byte::Overwritten {
            self.read_overwritten(address, offset, route, sp, memory, case);
        }
    }

    #[cold]
    fn read_overwritten(
        &mut self,
        address: u16,
        offset: usize,
        route: Route,
        sp: u16,
        memory: &Memory,
        case: &mut Case,
    ) {
        let is_stacked = memory.ram_offset(sp.wrapping_sub(1)).is_none_or(|next_free| offset > next_free);
        if route == Route::Named || !is_stacked {
            self.forget(offset);
            let reader = case.at as u16;
            let message = format!(
                "the stack overwrites the variable at ${address:04X}, which is read again at ${reader:04X}"
            );
            case.found.push((&STACK_OVERFLOW, self.pushes[&offset], message));
        }
    }

    /// `ld sp`. A short move by way of a register makes or frees room for locals. Any other starts a new stack, and
    /// what is left on the old one was put there to be read.
    pub(super) fn move_to(&mut self, from: u16, to: u16, source: Operand, memory: &Memory) {
        let is_near = |base: u16| usize::from(base.wrapping_sub(to)) < BUILT_IN_SIZE;
        if matches!(source, Operand::Pair(_)) && self.base.is_some_and(is_near) {
            return;
        }
        let left = from..self.base.replace(to).unwrap_or(from);
        for offset in left.take(BUILT_IN_SIZE).filter_map(|address| memory.ram_offset(address)) {
            self.forget(offset);
        }
    }
}
