//! The PDP-1, by small programs. Expected values are the handbook's, or plain arithmetic.

mod devices;
mod instructions;
mod properties;
mod tapes;

use beamrace_asm::{Assembly, Severity, Sources, macro_dialect};
use beamrace_machine::{Machine, Observer, Output, Violation};
use beamrace_pdp1::{Pdp1, Settings, tape};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Hears the rules broken, and when the last instruction began.
#[derive(Default)]
struct Witness {
    violations: Vec<Violation>,
    last_instruction_micros: f64,
}

impl Observer for Witness {
    const CHECKS_RULES: bool = true;

    fn instruction(&mut self, _: u32, time: beamrace_machine::Nanos) -> std::ops::ControlFlow<()> {
        self.last_instruction_micros = time.0 as f64 / 1000.0;
        std::ops::ControlFlow::Continue(())
    }

    fn violation(&mut self, violation: Violation) {
        self.violations.push(violation);
    }
}

struct Rig {
    machine: Pdp1,
    output: Output,
    witness: Witness,
    assembly: Assembly,
}

fn settings(pairs: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::default();
    for (name, value) in pairs {
        settings.set(name, value).unwrap();
    }
    settings
}

impl Rig {
    /// Statements are separated by semicolons. They start at 0200, and a halt follows them.
    fn new(code: &str, pairs: &[(&str, &str)]) -> Self {
        let text = format!(
            "test\nioh=iot i\n200/\n{}\nhlt\nconstants\nvariables\nstart 200\n",
            code.replace(';', "\n")
        );
        let mut sources = Sources::default();
        let file = sources.add("test.mac", &text);
        let assembly = macro_dialect::assemble(&sources, &[file], &[]);
        assert_eq!(
            assembly.diagnostics.count(Severity::Error),
            0,
            "{}",
            assembly.diagnostics.render(&sources, false)
        );
        let machine =
            Pdp1::load(tape::punch(&assembly.words, assembly.start).into(), &settings(pairs)).unwrap();
        Self { machine, output: Output::drawn(), witness: Witness::default(), assembly }
    }

    fn run(mut self, frames: u32) -> Self {
        for _ in 0..frames {
            self.machine.run(&mut self.output, &mut self.witness);
        }
        self
    }

    fn register(&self, name: &str) -> u32 {
        self.machine
            .register(Pdp1::DESCRIPTION.registers.iter().position(|register| register.name == name).unwrap())
    }

    fn word(&self, name: &str) -> u32 {
        self.machine.peek(self.assembly.debug_info.symbol(name).unwrap().value).unwrap()
    }
}

fn run(code: &str) -> Rig {
    Rig::new(code, &[]).run(1)
}
