//! The three ways to take a step make the same bus cycles.

use beamrace_mos6502::{Bus, Cpu, every_opcode};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cycle {
    Read(u16),
    DummyRead(u16),
    Write(u16, u8),
}

/// Three bytes of code, and elsewhere bytes that depend on their addresses.
#[derive(Clone, Debug, PartialEq)]
struct Recorder {
    start: u16,
    code: [u8; 3],
    irq_after: usize,
    cycles: Vec<Cycle>,
}

impl Recorder {
    fn at(&self, address: u16) -> u8 {
        let byte = self.code.get(usize::from(address.wrapping_sub(self.start)));
        byte.copied().unwrap_or((address.wrapping_mul(0x9e37) >> 8) as u8)
    }
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles.push(Cycle::Read(address));
        self.at(address)
    }

    fn dummy_read(&mut self, address: u16) {
        self.cycles.push(Cycle::DummyRead(address));
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles.push(Cycle::Write(address, value));
    }

    fn known_read(&mut self, address: u16, value: u8) {
        assert_eq!(self.read(address), value);
    }

    fn known_dummy_read(&mut self, address: u16, value: u8) {
        assert_eq!(self.at(address), value);
        self.dummy_read(address);
    }

    fn irq(&self) -> bool {
        self.cycles.len() >= self.irq_after
    }
}

macro_rules! steps {
    ($($opcode:literal)*) => { [$(|cpu, code, bus| cpu.step_known::<$opcode>(code, bus)),*] };
}

static KNOWN_STEPS: [fn(&mut Cpu, u32, &mut Recorder); 256] = every_opcode!(steps);

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn known_and_slow_steps_are_as_the_plain_one(start: u16, registers: [u8; 5], low: u8, high: u8, irq_after in 0..8_usize) {
        for (opcode, step_known) in (0..=255).zip(KNOWN_STEPS) {
            let mut cpu = Cpu::default();
            (cpu.pc, [cpu.a, cpu.x, cpu.y, cpu.s, cpu.p]) = (start, registers);
            let bus = Recorder { start, code: [opcode, low, high], irq_after, cycles: Vec::new() };
            let [mut plain, mut known, mut slow] = [(); 3].map(|()| (cpu, bus.clone()));
            plain.0.step(&mut plain.1);
            step_known(&mut known.0, u32::from_le_bytes([opcode, low, high, 0]), &mut known.1);
            slow.0.step_slowly(&mut slow.1);
            prop_assert_eq!(&known, &plain);
            prop_assert_eq!(&slow, &plain);
        }
    }
}
