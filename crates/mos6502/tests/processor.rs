//! What the public vectors leave out: interrupts, reset and the table of times. Also a check that needs no vectors.

use beamrace_mos6502::{Bus, Cpu, OPCODES, flag};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const START: u16 = 0x200;
const NMI_HANDLER: u16 = 0x8000;
const IRQ_HANDLER: u16 = 0x9000;
const NOP: u8 = 0xea;

/// Memory full of `nop`, and interrupt lines that fall once so many cycles have gone by.
struct Board {
    memory: Vec<u8>,
    cycles: u32,
    irq_after: u32,
    nmi_after: u32,
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.memory[usize::from(address)] = value;
    }

    fn irq(&self) -> bool {
        self.cycles >= self.irq_after
    }

    fn nmi(&self) -> bool {
        self.cycles >= self.nmi_after
    }

    fn acknowledge_nmi(&mut self) {
        self.nmi_after = u32::MAX;
    }
}

fn power_on(program: &[u8], flags: u8) -> (Cpu, Board) {
    let mut board = Board { memory: vec![NOP; 0x10000], cycles: 0, irq_after: u32::MAX, nmi_after: u32::MAX };
    board.memory[START.into()..][..program.len()].copy_from_slice(program);
    board.memory[0xfffa..]
        .copy_from_slice([NMI_HANDLER, START, IRQ_HANDLER].map(u16::to_le_bytes).as_flattened());
    let mut cpu = Cpu::default();
    cpu.reset(&mut board);
    assert_eq!((cpu.pc, cpu.s, cpu.p, std::mem::take(&mut board.cycles)), (START, 0xfd, flag::NO_IRQ, 7));
    cpu.p = flags;
    (cpu, board)
}

/// Runs into a handler. Gives which, how far into the program it will return, and the flags pushed.
fn until_handler(mut cpu: Cpu, board: &mut Board) -> (u16, u16, u8) {
    while cpu.pc != NMI_HANDLER && cpu.pc != IRQ_HANDLER {
        cpu.step(board);
    }
    (cpu.pc, u16::from_le_bytes([board.memory[0x1fc], board.memory[0x1fd]]) - START, board.memory[0x1fb])
}

#[test]
fn an_irq_is_taken_after_the_instruction_unless_it_comes_in_the_last_cycle() {
    let (cli, sei, taken_branch) = ([0x58], [0x78], [0xd0, 0x00]);
    for (program, flags, irq_after, returns_to) in [
        (&[NOP][..], 0, 1, 1),
        (&[NOP], 0, 2, 2),
        (&cli, flag::NO_IRQ, 0, 2),
        (&sei, 0, 0, 1),
        (&taken_branch, 0, 1, 2),
        (&taken_branch, 0, 2, 3),
    ] {
        let (cpu, mut board) = power_on(program, flags);
        board.irq_after = irq_after;
        let (handler, offset, pushed) = until_handler(cpu, &mut board);
        assert_eq!(
            (handler, offset, pushed & 0x30),
            (IRQ_HANDLER, returns_to, 0x20),
            "{program:x?}, {irq_after}"
        );
    }
}

#[test]
fn an_nmi_ignores_the_mask_takes_seven_cycles_and_can_take_over_a_break() {
    let (cpu, mut board) = power_on(&[], flag::NO_IRQ);
    board.nmi_after = 0;
    assert_eq!((until_handler(cpu, &mut board), board.cycles), ((NMI_HANDLER, 1, 0x24), 2 + 7));
    for (nmi_after, handler, is_spent) in
        [(4, NMI_HANDLER, true), (5, IRQ_HANDLER, true), (6, IRQ_HANDLER, false)]
    {
        let (cpu, mut board) = power_on(&[0x00], 0);
        board.nmi_after = nmi_after;
        assert_eq!(until_handler(cpu, &mut board), (handler, 2, 0x30));
        assert_eq!(board.nmi_after == u32::MAX, is_spent);
    }
}

#[test]
fn only_a_reset_ends_a_jam() {
    let (mut cpu, mut board) = power_on(&[0x02], 0);
    board.nmi_after = 0;
    (0..10).for_each(|_| cpu.step(&mut board));
    assert!(cpu.is_jammed() && cpu.pc == START + 1);
    cpu.reset(&mut board);
    assert!(!cpu.is_jammed());
}

#[test]
fn decimal_mode_adds_and_subtracts_every_pair_of_numbers() {
    let packed = |number: i32| (number / 10 * 16 + number % 10) as u8;
    let (fresh, mut board) = power_on(&[], flag::DECIMAL);
    for (a, b, carry) in (0..20_000).map(|case| (case % 100, case / 100 % 100, case / 10_000)) {
        for (opcode, exact) in [(0x69, a + b + carry), (0xe9, 100 + a - b - (1 - carry))] {
            board.memory[START.into()..][..2].copy_from_slice(&[opcode, packed(b)]);
            let mut cpu = fresh;
            (cpu.a, cpu.p) = (packed(a), cpu.p | carry as u8);
            cpu.step(&mut board);
            assert_eq!((cpu.a, cpu.p & flag::CARRY), (packed(exact % 100), (exact / 100) as u8));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_tables_times_are_the_processors(operand: [u8; 2], x: u8, y: u8, flags: u8) {
        for (code, opcode) in (0..=255).zip(OPCODES) {
            let (mut cpu, mut board) = power_on(&[code, operand[0], operand[1]], flags);
            (cpu.x, cpu.y) = (x, y);
            cpu.step(&mut board);
            let agrees = opcode.cycles().map_or(cpu.is_jammed(), |cycles| cycles.contains(&(board.cycles as u8)));
            prop_assert!(agrees, "{:?} took {}", opcode, board.cycles);
        }
    }
}
