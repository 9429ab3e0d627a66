//! Bytes written as the instruction that DASM would assemble into them.

use beamrace_machine::{Instruction, LONGEST_INSTRUCTION};

use crate::opcodes::Access;
use crate::{Mode, OPCODES};

pub fn disassemble(bytes: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
    let [code, low, high, _] = bytes.map(|byte| byte as u8);
    let opcode = OPCODES[usize::from(code)];
    let (value, digits) = match opcode.mode {
        Mode::Relative => ((address as u16).wrapping_add(2).wrapping_add_signed((low as i8).into()), 4),
        _ if opcode.length() == 3 => (u16::from_le_bytes([low, high]), 4),
        _ => (low.into(), 2),
    };
    let number = format!("${value:0digits$X}");
    let operand = match opcode.mode {
        Mode::Implied => String::new(),
        Mode::Immediate => format!(" #{number}"),
        Mode::ZeroPage | Mode::Absolute | Mode::Relative => format!(" {number}"),
        Mode::ZeroPageX | Mode::AbsoluteX => format!(" {number},x"),
        Mode::ZeroPageY | Mode::AbsoluteY => format!(" {number},y"),
        Mode::Indirect => format!(" ({number})"),
        Mode::IndirectX => format!(" ({number},x)"),
        Mode::IndirectY => format!(" ({number}),y"),
    };
    let cycles = opcode.cycles().map(|cycles| {
        let stays_in_page = opcode.mode == Mode::Relative && (address + 2) >> 8 == u32::from(value >> 8);
        u32::from(*cycles.start())..=u32::from(*cycles.end()) - u32::from(stays_in_page)
    });
    let text = format!("{}{operand}", opcode.operation.mnemonic());
    let mut instruction = Instruction::new(text, opcode.length().into(), cycles);
    let names_address = !matches!(opcode.mode, Mode::Implied | Mode::Immediate);
    instruction.operand = names_address.then_some((value.into(), number));
    instruction.is_store = opcode.operation.access() != Access::Read;
    instruction
}
