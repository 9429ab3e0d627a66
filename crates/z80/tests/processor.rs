//! The table against itself and Zilog's manual, and doubts against what the processor really does.

use std::collections::{BTreeMap, HashSet};

use beamrace_z80::doubt::{Decision, Doubt, Doubts, Route, Shadow};
use beamrace_z80::{Bus, Cpu, OPCODES, Opcode, Operation, Pair};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn rows_are_as_in_the_manual() {
    for (bytes, text, length, t_states, m1_cycles) in [
        ([0x10, 0xfe, 0, 0], "djnz $1000", 2, (8, 13), 1),
        ([0xdc, 0x34, 0x12, 0], "call c,$1234", 3, (10, 17), 1),
        ([0xed, 0xb3, 0, 0], "otir", 2, (16, 21), 2),
        ([0xdd, 0x36, 0xfe, 0x07], "ld (ix-2),$07", 4, (19, 19), 2),
        ([0xfd, 0x66, 0x01, 0], "ld h,(iy+1)", 3, (19, 19), 2),
        ([0xdd, 0x65, 0, 0], "ld ixh,ixl", 2, (8, 8), 2),
        ([0xfd, 0xcb, 0x03, 0x80], "res 0,(iy+3),b", 4, (23, 23), 2),
        ([0xdd, 0xfd, 0x21, 0], "nop", 1, (4, 4), 1),
    ] {
        let opcode = Opcode::decode(bytes);
        assert_eq!(Opcode::disassemble(bytes, 0x1000), (text.into(), length));
        assert_eq!(
            ((opcode.t_states, opcode.t_states_taken), opcode.m1_cycles()),
            (t_states, m1_cycles),
            "{text}"
        );
    }
}

#[test]
fn every_instruction_has_one_encoding_to_assemble_and_it_decodes() {
    let texts: HashSet<_> = Opcode::all().map(Opcode::to_string).collect();
    assert_eq!(texts.len(), Opcode::all().count());
    for opcode in instructions() {
        assert!(texts.contains(&opcode.to_string()), "{opcode}");
        assert_eq!(Opcode::decode(encoded(opcode, [7, 9])), opcode);
    }
}

fn instructions() -> Vec<Opcode> {
    OPCODES.as_flattened().iter().copied().filter(|opcode| opcode.operation != Operation::Prefix).collect()
}

fn encoded(opcode: Opcode, operands: [u8; 2]) -> [u8; 4] {
    let bytes =
        opcode.encode(&operands[..opcode.operands().map(|operand| usize::from(operand.bytes())).sum()]);
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

/// The instruction is at 0. Every other byte is `fill` until it is written, and has `doubtful` bits.
#[derive(Clone, Default)]
struct World {
    code: [u8; 4],
    fill: u8,
    doubtful: u8,
    written: BTreeMap<u16, u8>,
    doubts: BTreeMap<u16, u8>,
    has_decided: bool,
}

impl Bus for World {
    fn read(&mut self, address: u16) -> u8 {
        *self.code.get(usize::from(address)).or(self.written.get(&address)).unwrap_or(&self.fill)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.written.insert(address, value);
    }

    fn input(&mut self, _: u16) -> u8 {
        0x5a
    }

    fn output(&mut self, _: u16, _: u8) {}

    fn spend(&mut self, _: u8, _: u8) {}
}

impl Shadow<()> for World {
    fn read(&mut self, address: u16, _: Route) -> (u8, Doubt<()>) {
        let bits = if address < 4 { 0 } else { *self.doubts.get(&address).unwrap_or(&self.doubtful) };
        (Bus::read(self, address), Doubt { bits, source: () })
    }

    fn write(&mut self, address: u16, _: Route, doubt: Doubt<()>) {
        self.doubts.insert(address, doubt.bits);
    }

    fn output(&mut self, _: u8, _: Doubt<()>) {}

    fn decide(&mut self, _: Decision, (): ()) {
        self.has_decided = true;
    }
}

/// Loads A and B from doubtful memory, runs `code`, and pushes AF and BC.
fn run(code: [u8; 4], fill: u8, doubtful: u8) -> World {
    const LOAD_A: [u8; 4] = [0x3a, 0, 0x10, 0];
    let (mut cpu, mut doubts) = (Cpu::default(), Doubts::default());
    let mut world = World { fill, doubtful, ..World::default() };
    for (pair, value) in [(Pair::De, 0x2345), (Pair::Hl, 0x4567), (Pair::Ix, 0x6789), (Pair::Iy, 0x789a)] {
        cpu.set_pair(pair, value);
    }
    for code in [LOAD_A, [0x47, 0, 0, 0], code, [0x31, 4, 0x90, 0], [0xf5, 0, 0, 0], [0xc5, 0, 0, 0]] {
        (world.code, cpu.pc) = (code, 0);
        doubts.follow(&cpu, &Opcode::decode(code), code, &mut world);
        cpu.step(&mut world);
    }
    world
}

proptest! {
    #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_bit_that_is_not_in_doubt_is_the_same_whatever_memory_held(
        opcode in prop::sample::select(instructions()),
        operands: [u8; 2],
        [fill, doubtful, flipped]: [u8; 3],
    ) {
        const PUSHED_FLAGS: u16 = 0x9002;
        let [one, other] = [0, flipped & doubtful].map(|flips| run(encoded(opcode, operands), fill ^ flips, doubtful));
        for (address, byte) in one.written.iter().filter(|_| !one.has_decided && !other.has_decided) {
            // Of the flags, only the sign and zero are followed through every instruction.
            let followed = if *address == PUSHED_FLAGS { 0xc0 } else { 0xff };
            prop_assert_eq!((byte ^ other.written[address]) & followed & !one.doubts[address], 0, "{}", opcode);
        }
    }
}
