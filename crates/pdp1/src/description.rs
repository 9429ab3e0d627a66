//! What the PDP-1 tells the tools about itself.

use beamrace_machine::{Description, Register};

use crate::{CYCLE, console, display, settings, typewriter};

pub(crate) static DESCRIPTION: Description = Description {
    name: "pdp1",
    title: "PDP-1",
    word_bits: 18,
    ones_complement: true,
    octal: true,
    cycle: CYCLE,
    longest_return_skip: 3,
    registers: &[
        Register { name: "pc", legend: "program counter", bits: 16 },
        Register { name: "ac", legend: "accumulator", bits: 18 },
        Register { name: "io", legend: "in-out", bits: 18 },
        Register { name: "flags", legend: "program flags", bits: 6 },
        Register { name: "ir", legend: "instruction", bits: 5 },
        Register { name: "run", legend: "run", bits: 1 },
        Register { name: "overflow", legend: "overflow", bits: 1 },
        Register { name: "extend", legend: "extend", bits: 1 },
        Register { name: "sbm", legend: "seq. break", bits: 1 },
    ],
    switches: console::SWITCH_ROWS,
    keys: typewriter::KEYS,
    settings: settings::SETTINGS,
    rules: &[&display::OVERLAP],
};

/// Indices into the registers above.
pub(crate) mod register {
    pub(crate) const PC: usize = 0;
    pub(crate) const AC: usize = 1;
    pub(crate) const IO: usize = 2;
    pub(crate) const FLAGS: usize = 3;
    pub(crate) const IR: usize = 4;
    pub(crate) const RUN: usize = 5;
    pub(crate) const OVERFLOW: usize = 6;
    pub(crate) const EXTEND: usize = 7;
    pub(crate) const SEQUENCE_BREAK_MODE: usize = 8;
}
