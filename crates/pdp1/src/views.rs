//! What a debugger is shown of the PDP-1.

use beamrace_machine::{Instruction, Reading, View};
use beamrace_pdp1_isa::{ADDRESS, has_address, timing};

use crate::inout::InOut;
use crate::processor::MODULE;

pub(crate) fn disassemble(word: u32, address: u32) -> Instruction {
    let cycles = timing(word).map(|timing| timing.cycles..=timing.cycles);
    let mut instruction = Instruction::new(beamrace_pdp1_isa::disassemble(word), 1, cycles);
    let part = word & ADDRESS;
    instruction.operand = has_address(word).then(|| (address & MODULE | part, format!("{part:o}")));
    instruction
}

pub(crate) fn of(inout: &InOut) -> Vec<View> {
    let InOut { display, reader, typewriter, sequence_break, .. } = inout;
    let octal = |name: &str, word: u32| Reading::new(name, format_args!("{word:06o}"));
    let bit = |name: &str, is_set: bool| Reading::new(name, u8::from(is_set));
    let point = display.point();
    let display = [
        Reading::new("x", point.x),
        Reading::new("y", point.y),
        Reading::new("intensity", point.intensity),
        bit("pen saw it", display.pen_saw_point),
    ];
    let devices = [
        bit("pulse", inout.pulse),
        bit("pulse due", inout.pulse_is_coming()),
        bit("break asked", sequence_break.requested),
        bit("in a break", sequence_break.in_progress),
        octal("boxes", inout.control_boxes),
        octal("reader", reader.buffer),
        bit("reader full", reader.full),
        Reading::new("tape frame", reader.position),
        octal("typewriter", typewriter.buffer.into()),
        bit("key struck", typewriter.key_waiting),
    ];
    vec![View::registers("Type 30", display), View::registers("In-out", devices)]
}
