//! The processor of every run that is not under the rules.
//!
//! Each usual opcode has a function, which ends by calling that of the next instruction. An optimised build makes
//! those calls jumps, so the arguments stay in the host's registers and each jump is predicted apart.

use beamrace_machine::Output;
use beamrace_z80::{Cpu, Operation};

use crate::board::Board;
use crate::bus::{Clock, Quick, Wired};
use crate::usual::{NEAR_SELECTORS, PLAIN, Table, length, row, table};

/// The most cycles in a run. It bounds the stack in a build whose calls stay calls, and the clock's M1 cycles.
const LONGEST_RUN: u64 = 1024;

/// Runs the instruction at `pc` and those that follow. `own` is the last one that was not the firmware's, and what
/// that has become is the result.
type Handler =
    fn(cpu: &mut Cpu, board: &mut Board, output: &mut Output, pc: u16, clock: Clock, own: u16) -> u16;

static HANDLERS: Table<Handler> = {
    let mut pages = table!(Handler, perform, prefix, look_up);
    pages[PLAIN][0xff] = restart_or_gap;
    pages
};

/// Runs one instruction, and may go on until the board's deadline, a halt or a gap in the firmware.
#[inline]
pub(crate) fn run_to_deadline(cpu: &mut Cpu, board: &mut Board, last_own: &mut u16, output: &mut Output) {
    board.deadline.0 = board.deadline.0.max(board.now).min(board.now + LONGEST_RUN);
    *last_own = begin(cpu, board, output, cpu.pc, Clock::of(board), *last_own);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn begin(cpu: &mut Cpu, board: &mut Board, output: &mut Output, pc: u16, clock: Clock, own: u16) -> u16 {
    let own = if board.memory.is_firmware(pc) { own } else { pc };
    if pc >= NEAR_SELECTORS {
        return look_up(cpu, board, output, pc, clock, own);
    }
    HANDLERS[PLAIN][usize::from(board.memory.peek(pc))](cpu, board, output, pc, clock, own)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn go_on(cpu: &mut Cpu, board: &mut Board, output: &mut Output, clock: Clock, own: u16) -> u16 {
    if clock.is_due() { stop(cpu, board, clock, own) } else { begin(cpu, board, output, cpu.pc, clock, own) }
}

#[inline]
fn stop(cpu: &mut Cpu, board: &mut Board, clock: Clock, own: u16) -> u16 {
    clock.settle(cpu, board);
    own
}

fn perform<const PAGE: usize, const BYTE: usize>(
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    pc: u16,
    clock: Clock,
    own: u16,
) -> u16 {
    let opcode = row::<PAGE, BYTE>();
    let mut bus = Quick { board, output, clock, selector: None };
    cpu.pc = pc.wrapping_add(length(PAGE));
    cpu.perform(&mut bus, opcode);
    let Quick { clock, selector, .. } = bus;
    match selector {
        Some(selector) => select_bank(cpu, board, output, selector, clock, own),
        None if matches!(opcode.operation, Operation::Halt) => stop(cpu, board, clock, own),
        None => go_on(cpu, board, output, clock, own),
    }
}

fn prefix<const PAGE: usize>(
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    pc: u16,
    clock: Clock,
    own: u16,
) -> u16 {
    HANDLERS[PAGE][usize::from(board.memory.peek(pc.wrapping_add(1)))](cpu, board, output, pc, clock, own)
}

/// A gap is filled with `rst $38`, so no other instruction need look for one.
fn restart_or_gap(
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    pc: u16,
    clock: Clock,
    own: u16,
) -> u16 {
    if board.memory.is_gap(pc) {
        return stop(cpu, board, clock, own);
    }
    perform::<PLAIN, 0xff>(cpu, board, output, pc, clock, own)
}

#[cold]
#[inline(never)]
fn select_bank(
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    selector: u16,
    clock: Clock,
    own: u16,
) -> u16 {
    board.memory.select_bank(selector.into());
    go_on(cpu, board, output, clock, own)
}

#[cold]
#[inline(never)]
fn look_up(cpu: &mut Cpu, board: &mut Board, output: &mut Output, _: u16, clock: Clock, own: u16) -> u16 {
    clock.settle(cpu, board);
    interpret(cpu, board, output);
    if cpu.is_halted() { own } else { go_on(cpu, board, output, Clock::of(board), own) }
}

/// It is apart because a function that lends out a local cannot end in a jump.
#[inline(never)]
pub(crate) fn interpret(cpu: &mut Cpu, board: &mut Board, output: &mut Output) {
    cpu.interpret(&mut Wired::new(board, output));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::usual::tests::noisy_console;

    proptest! {
        #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_run_does_what_looking_up_each_instruction_does(
            seed: u64, runs in prop::collection::vec((any::<u16>(), 1..LONGEST_RUN), 200),
        ) {
            let ((mut cpu, mut board), output) = (noisy_console(seed), &mut Output::default());
            let (mut slow_cpu, mut slow, mut own, mut slow_own) = (cpu, board.clone(), 0, 0);
            for (pc, cycles) in runs {
                for (cpu, board) in [(&mut cpu, &mut board), (&mut slow_cpu, &mut slow)] {
                    cpu.set_register(0, pc.into());
                    board.deadline.0 = board.now + cycles;
                }
                run_to_deadline(&mut cpu, &mut board, &mut own, output);
                while slow.now < slow.deadline.0 && !slow_cpu.is_halted() && !slow.memory.is_gap(slow_cpu.pc) {
                    if !slow.memory.is_firmware(slow_cpu.pc) {
                        slow_own = slow_cpu.pc;
                    }
                    interpret(&mut slow_cpu, &mut slow, output);
                }
                prop_assert_eq!((cpu, own), (slow_cpu, slow_own));
                prop_assert!(board == slow);
            }
        }
    }
}
