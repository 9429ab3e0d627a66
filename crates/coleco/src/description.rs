//! What the console tells the tools about itself.

use beamrace_machine::Description;
use beamrace_machine::rules::{STACK_OVERFLOW, UNINITIALIZED_READ};

use crate::rules::{VDP_LATCH_SPLIT, VRAM_TOO_FAST};
use crate::{controllers, settings, television};

pub(crate) static DESCRIPTION: Description = Description {
    name: "coleco",
    title: "ColecoVision",
    word_bits: 8,
    ones_complement: false,
    octal: false,
    cycle: television::CYCLE,
    longest_return_skip: 0,
    registers: beamrace_z80::REGISTERS,
    switches: &[],
    keys: &controllers::KEYS,
    settings: settings::SETTINGS,
    rules: &[&UNINITIALIZED_READ, &STACK_OVERFLOW, &VRAM_TOO_FAST, &VDP_LATCH_SPLIT],
};
