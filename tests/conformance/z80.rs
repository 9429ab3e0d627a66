//! The Z80 against the single-step vectors of Thomas Harte and others.

use std::collections::BTreeMap;

use beamrace_z80::{Bus, Cpu, Opcode, Pair, Register as R};
use serde_json::Value;

#[derive(Debug, Default, PartialEq)]
struct Recorder {
    memory: BTreeMap<u16, u8>,
    /// What any port gives.
    incoming: u8,
    /// Each address and value, with `r` or `w`.
    ports: Vec<(u16, u8, char)>,
    t_states: u8,
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[&address]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.insert(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.ports.push((port, self.incoming, 'r'));
        self.incoming
    }

    fn output(&mut self, port: u16, value: u8) {
        self.ports.push((port, value, 'w'));
    }

    fn spend(&mut self, t_states: u8, _: u8) {
        self.t_states += t_states;
    }
}

fn state(vector: &Value) -> (Cpu, BTreeMap<u16, u8>) {
    let word = |name: &str| vector[name].as_u64().unwrap() as u16;
    let mut cpu = Cpu::default();
    for register in [R::A, R::F, R::B, R::C, R::D, R::E, R::H, R::L, R::I, R::R] {
        cpu.set(register, word(register.name()) as u8);
    }
    for pair in [Pair::Ix, Pair::Iy, Pair::Sp] {
        cpu.set_pair(pair, word(pair.name()));
    }
    cpu.others
        .copy_from_slice(["bc_", "de_", "hl_", "af_"].map(|name| word(name).to_le_bytes()).as_flattened());
    (cpu.pc, cpu.memptr, cpu.q, cpu.interrupt_mode) =
        (word("pc"), word("wz"), word("q") as u8, word("im") as u8);
    (cpu.iff1, cpu.iff2) = (word("iff1") != 0, word("iff2") != 0);
    (cpu, serde_json::from_value::<Vec<(u16, u8)>>(vector["ram"].clone()).unwrap().into_iter().collect())
}

fn visible(cpu: Cpu) -> impl std::fmt::Debug + PartialEq {
    let registers: Vec<_> = (0..beamrace_z80::REGISTERS.len()).map(|index| cpu.register(index)).collect();
    (registers, cpu.others, cpu.memptr, cpu.q, cpu.iff1, cpu.iff2, cpu.interrupt_mode)
}

#[test]
#[ignore = "needs BEAMRACE_REFERENCE"]
fn every_vector_passes() {
    let text = std::fs::read_to_string(crate::reference_folder().join("cpu/z80.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 16040);
    for line in text.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let ports: Vec<(u16, u8, char)> = serde_json::from_value(vector["ports"].clone()).unwrap_or_default();
        let incoming = ports.first().map_or(0, |&(_, value, _)| value);
        let (mut cpu, memory) = state(&vector["initial"]);
        let bytes = [0, 1, 2, 3].map(|offset| memory.get(&cpu.pc.wrapping_add(offset)).copied().unwrap_or(0));
        let mut bus = Recorder { memory, incoming, ..Recorder::default() };
        cpu.step(&mut bus);
        let ((expected, memory), t_states) =
            (state(&vector["final"]), vector["cycles"].as_u64().unwrap() as u8);
        let name = format!("{}: {}", vector["name"], Opcode::decode(bytes));
        assert_eq!(
            (visible(cpu), bus),
            (visible(expected), Recorder { memory, incoming, ports, t_states }),
            "{name}"
        );
    }
}
