//! What a debugger is shown of the console.

use beamrace_machine::{Instruction, LONGEST_INSTRUCTION, Reading, Region, View};
use beamrace_z80::{Cpu, Opcode, Operand};

use crate::VDP_WINDOW;
use crate::board::{Board, M1_WAIT};
use crate::vdp::VRAM_SIZE;

pub(crate) fn disassemble(bytes: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
    let bytes = bytes.map(|byte| byte as u8);
    let (opcode, (text, length)) = (Opcode::decode(bytes), Opcode::disassemble(bytes, address as u16));
    let waited = |t_states: u8| u32::from(t_states) + u32::from(opcode.m1_cycles()) * M1_WAIT as u32;
    let has_address =
        opcode.operands().any(|it| matches!(it, Operand::Word | Operand::Absolute | Operand::Relative));
    let digits = text.split_once('$').filter(|_| has_address).and_then(|(_, rest)| rest.get(..4));
    let operand = digits.and_then(|it| Some((u32::from_str_radix(it, 16).ok()?, format!("${it}"))));
    let cycles = waited(opcode.t_states)..=waited(opcode.t_states_taken);
    let mut instruction = Instruction::new(text, length.into(), Some(cycles));
    instruction.operand = operand;
    instruction
}

pub(crate) fn regions(board: &Board) -> Vec<Region> {
    let ram = if board.memory.ram_offset(0x2000).is_some() { 0x2000..0x8000 } else { 0x7000..0x7400 };
    vec![
        Region { name: "RAM", addresses: ram },
        Region { name: "VRAM", addresses: VDP_WINDOW..VDP_WINDOW + VRAM_SIZE as u32 },
        Region { name: "All", addresses: 0..0x1_0000 },
    ]
}

pub(crate) fn of(cpu: &Cpu, board: &Board) -> Vec<View> {
    let others = ["bc'", "de'", "hl'", "af'"].into_iter().zip(cpu.others.as_chunks().0);
    let others = others.map(|(name, &pair)| Reading::word(name, u16::from_le_bytes(pair)));
    let states = [("iff1", cpu.iff1.into()), ("im", cpu.interrupt_mode), ("halted", cpu.is_halted().into())];
    let mut views = board.vdp.views(&board.television.blank_raster());
    views.push(View::registers("Sound", board.sound_readings()));
    views.push(View::registers("Z80", others.chain(states.map(|(name, value)| Reading::new(name, value)))));
    views
}
