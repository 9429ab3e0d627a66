//! What the computer tells the tools about itself.

use beamrace_machine::Description;
use beamrace_machine::rules::{STACK_OVERFLOW, UNINITIALIZED_READ};

use crate::rules::{INTERRUPT_CLOBBER, INTERRUPT_NESTING};
use crate::television::Television;
use crate::{keyboard, settings};

pub(crate) static DESCRIPTION: Description = Description {
    name: "atari8",
    title: "Atari 800XL",
    word_bits: 8,
    ones_complement: false,
    octal: false,
    cycle: Television::Ntsc.cycle(),
    longest_return_skip: 0,
    registers: beamrace_mos6502::REGISTERS,
    switches: &[],
    keys: &keyboard::NAMES,
    settings: settings::SETTINGS,
    rules: &[&UNINITIALIZED_READ, &STACK_OVERFLOW, &INTERRUPT_CLOBBER, &INTERRUPT_NESTING],
};
