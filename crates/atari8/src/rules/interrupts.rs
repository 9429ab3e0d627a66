//! Handlers that change registers, and handlers that outstay their lines.

use beamrace_mos6502::Cpu;

use super::{Case, INTERRUPT_CLOBBER, INTERRUPT_NESTING};

/// An interrupt pushes this many bytes, so no more handlers than this can be under way.
const PUSHED: u8 = 3;
const DEEPEST: usize = 256 / PUSHED as usize;

#[derive(Clone, Copy, Debug)]
struct Handler {
    interrupted: Cpu,
    /// `None` for an IRQ.
    is_dli: Option<bool>,
}

/// Those under way, the innermost last.
#[derive(Clone, Debug, Default)]
pub(super) struct Handlers(Vec<Handler>);

fn name(is_dli: Option<bool>) -> &'static str {
    is_dli.map_or("IRQ", |is_dli| if is_dli { "DLI" } else { "vertical blank" })
}

impl Handlers {
    pub(super) fn enter(&mut self, interrupted: &Cpu, is_dli: Option<bool>, case: &mut Case) {
        if is_dli.is_some() && self.0.iter().any(|handler| handler.is_dli == Some(true)) {
            let message = format!("a DLI is still running here when the next {} begins", name(is_dli));
            case.found.push((&INTERRUPT_NESTING, case.last_own, message));
        }
        self.0.drain(..self.0.len().saturating_sub(DEEPEST));
        self.0.push(Handler { interrupted: *interrupted, is_dli });
    }

    /// After an `rti`. One that goes somewhere else is a switch of tasks, whose registers are its own affair.
    pub(super) fn leave(&mut self, cpu: &Cpu, case: &mut Case) {
        let Some(Handler { interrupted: old, is_dli }) = self.0.pop_if(|it| it.interrupted.s == cpu.s) else {
            return;
        };
        if old.pc != cpu.pc || (old.a, old.x, old.y) == (cpu.a, cpu.x, cpu.y) {
            return;
        }
        let registers = [("A", old.a, cpu.a), ("X", old.x, cpu.x), ("Y", old.y, cpu.y)];
        let differing = registers.iter().filter(|(_, old, new)| old != new);
        let changes: Vec<_> = differing
            .map(|(name, old, new)| format!("{name} changed from ${old:02X} to ${new:02X}"))
            .collect();
        let message = format!("the {} handler returns with {}", name(is_dli), changes.join(" and "));
        case.found.push((&INTERRUPT_CLOBBER, case.last_own, message));
    }

    /// A handler whose return address has been thrown away is over.
    #[inline]
    pub(super) fn follow_stack(&mut self, s: u8) {
        self.0.pop_if(|handler| (handler.interrupted.s.wrapping_sub(s) as i8) < PUSHED as i8);
    }
}
