//! One instruction under the rules. Each usual opcode has its own copy, in which what cannot apply to it folds away.

use beamrace_machine::Output;
use beamrace_z80::{Cpu, Opcode, Operand, Operation, Pair};

use super::{Inspector, Tap};
use crate::board::Board;
use crate::bus::Wired;
use crate::dispatch::interpret;
use crate::usual::{NEAR_SELECTORS, PLAIN, Table, length, row, table};

/// Runs the instruction at the packed location `here`. It gives the new `pc`, which then stays in a host's register.
type Judge = fn(&mut Inspector, &mut Cpu, &mut Board, &mut Output, here: u32) -> u16;

static JUDGES: Table<Judge> = table!(Judge, usual, prefix, general);

#[inline]
pub(super) fn next(pc: u16, board: &Board) -> Judge {
    if pc < NEAR_SELECTORS { JUDGES[PLAIN][usize::from(board.memory.peek(pc))] } else { general }
}

fn prefix<const PAGE: usize>(
    inspector: &mut Inspector,
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    here: u32,
) -> u16 {
    JUDGES[PAGE][usize::from(board.memory.peek((here as u16).wrapping_add(1)))](
        inspector, cpu, board, output, here,
    )
}

fn usual<const PAGE: usize, const BYTE: usize>(
    inspector: &mut Inspector,
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    here: u32,
) -> u16 {
    let (opcode, before) = (row::<PAGE, BYTE>(), Before::of(cpu, board, here));
    let Inspector { case, values, stack, trail, course, .. } = inspector;
    let tap = &mut Tap { board, sp: before.sp, case, values, stack, trail };
    if !course.registers.follow_sure_row::<PAGE, BYTE>(cpu, before.bytes, tap) {
        return general(inspector, cpu, board, output, here);
    }
    cpu.pc = (here as u16).wrapping_add(length(PAGE));
    cpu.idle(opcode.m1_cycles().into());
    cpu.perform(&mut Wired::new(board, output), opcode);
    before.conclude(inspector, opcode, cpu, board)
}

#[inline(never)]
fn general(
    inspector: &mut Inspector,
    cpu: &mut Cpu,
    board: &mut Board,
    output: &mut Output,
    here: u32,
) -> u16 {
    let before = Before::of(cpu, board, here);
    let opcode = Opcode::find(before.bytes);
    let Inspector { case, values, stack, trail, course, .. } = inspector;
    let tap = &mut Tap { board, sp: before.sp, case, values, stack, trail };
    if !course.registers.follow_sure(cpu, opcode, before.bytes, tap) {
        inspector.follow_doubts(cpu, before.bytes, board);
    }
    interpret(cpu, board, output);
    before.conclude(inspector, opcode, cpu, board)
}

/// Things as an instruction finds them.
#[derive(Clone, Copy)]
struct Before {
    here: u32,
    sp: u16,
    bytes: [u8; 4],
    touches: u64,
}

impl Before {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of(cpu: &Cpu, board: &Board, here: u32) -> Self {
        Self {
            here,
            sp: cpu.pair(Pair::Sp),
            bytes: board.memory.peek_four(here as u16),
            touches: board.vdp.touches,
        }
    }

    /// The instruction has run.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn conclude(self, inspector: &mut Inspector, opcode: &Opcode, cpu: &Cpu, board: &Board) -> u16 {
        let Self { here, sp, bytes, touches } = self;
        if uses_port(opcode.operation) && board.vdp.touches != touches {
            inspector.judge_vdp(board);
            inspector.note_transfer(opcode, bytes[1], cpu, board);
        }
        let uses_stack =
            cpu.pair(Pair::Sp) != sp || matches!(opcode.operands[0], Some(Operand::Pair(Pair::Sp)));
        if uses_stack || cpu.pc == here as u16 || inspector.course.vectoring.is_some() {
            inspector.begun = inspector.follow_course(opcode, here, sp, cpu, board);
        }
        cpu.pc
    }
}

#[inline]
fn uses_port(operation: Operation) -> bool {
    use Operation::{In, Ind, Indr, Ini, Inir, Otdr, Otir, Out, Outd, Outi};
    matches!(operation, In | Ini | Ind | Inir | Indr | Out | Outi | Outd | Otir | Otdr)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::usual::tests::noisy_console;

    proptest! {
        #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_opcodes_own_judge_agrees_with_the_general_one(
            seed: u64, at_power_on: bool, places in prop::collection::vec(any::<u16>(), 1000),
        ) {
            let (cpu, board) = noisy_console(seed);
            let start = (Inspector::new(&cpu, &board, at_power_on), cpu, board);
            let [quick, slow] = [next, |_: u16, _: &Board| general as Judge].map(|choose| {
                let (mut inspector, mut cpu, mut board) = start.clone();
                let mut told = Vec::new();
                for &pc in &places {
                    cpu.set_register(0, pc.into());
                    inspector.arrive(pc.into(), &cpu, &board);
                    let judge = choose(pc, &board);
                    let after = judge(&mut inspector, &mut cpu, &mut board, &mut Output::default(), pc.into());
                    told.push((after, inspector.begun.take(), cpu, format!("{:?}", inspector.trail)));
                }
                (told, board, format!("{inspector:?}"))
            });
            prop_assert!(quick == slow);
        }
    }
}
