//! What the 2600 tells the tools about itself.

use beamrace_machine::Description;
use beamrace_machine::rules::{STACK_OVERFLOW, UNINITIALIZED_READ};

use crate::rules::{CART_RAM_PORT, LINE_COUNT, TIMER_OVERRUN, UNDRIVEN_READ};
use crate::television::Television;
use crate::{console, settings};

pub(crate) static DESCRIPTION: Description = Description {
    name: "vcs",
    title: "Atari 2600",
    word_bits: 8,
    ones_complement: false,
    octal: false,
    cycle: Television::Ntsc.cycle(),
    longest_return_skip: 0,
    registers: beamrace_mos6502::REGISTERS,
    switches: console::SWITCH_ROWS,
    keys: &[],
    settings: settings::SETTINGS,
    rules: &[
        &UNINITIALIZED_READ,
        &STACK_OVERFLOW,
        &LINE_COUNT,
        &TIMER_OVERRUN,
        &UNDRIVEN_READ,
        &CART_RAM_PORT,
    ],
};
