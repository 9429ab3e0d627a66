//! The 6502 against Thomas Harte's single-step vectors, cycle by cycle.

use std::collections::BTreeMap;

use beamrace_mos6502::{Bus, Cpu};
use serde_json::{Value, json};

/// The two bits of P that are not flags.
const NOT_FLAGS: u8 = 0x30;

struct Recorder {
    memory: BTreeMap<u16, u8>,
    cycles: Vec<Value>,
}

impl Bus for Recorder {
    fn read(&mut self, address: u16) -> u8 {
        let value = self.memory.get(&address).copied().unwrap_or_default();
        self.cycles.push(json!([address, value, "read"]));
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.insert(address, value);
        self.cycles.push(json!([address, value, "write"]));
    }
}

fn state(vector: &Value) -> (Cpu, BTreeMap<u16, u8>) {
    let mut cpu = Cpu::default();
    [cpu.a, cpu.x, cpu.y, cpu.s, cpu.p] =
        ["a", "x", "y", "s", "p"].map(|name| vector[name].as_u64().unwrap() as u8);
    cpu.pc = vector["pc"].as_u64().unwrap() as u16;
    (cpu, serde_json::from_value::<Vec<(u16, u8)>>(vector["ram"].clone()).unwrap().into_iter().collect())
}

#[test]
#[ignore = "needs BEAMRACE_REFERENCE"]
fn every_vector_passes() {
    let text = std::fs::read_to_string(crate::reference_folder().join("cpu/6502.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 9140);
    for line in text.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let (name, cycles) = (&vector["name"], vector["cycles"].as_array().unwrap());
        let (mut cpu, memory) = state(&vector["initial"]);
        let mut bus = Recorder { memory, cycles: Vec::new() };
        cpu.step(&mut bus);
        while cpu.is_jammed() && bus.cycles.len() < cycles.len() {
            cpu.step(&mut bus);
        }
        let (expected, memory) = state(&vector["final"]);
        let registers = |cpu: Cpu| (cpu.pc, cpu.a, cpu.x, cpu.y, cpu.s, cpu.p | NOT_FLAGS);
        assert_eq!(
            (&bus.cycles, registers(cpu), bus.memory),
            (cycles, registers(expected), memory),
            "{name}"
        );
    }
}
