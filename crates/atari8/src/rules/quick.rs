//! A short way through the rules for the usual instruction, which touches neither the stack nor anything in doubt.
//!
//! Its bytes tell beforehand what it will read and write, so it can run on the plain bus.

use std::sync::LazyLock;

use beamrace_mos6502::{Cpu, Mode, OPCODES, Opcode, Operation as O};

use super::Inspector;
use crate::board::Board;
use crate::memory::is_chip;

/// What an instruction does at its operand's address.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Nothing,
    Read,
    Write,
    Modify,
}

/// With its length, for each opcode that can go the short way.
static USES: LazyLock<[Option<(Use, u8)>; 256]> =
    LazyLock::new(|| OPCODES.map(|opcode| Some((use_of(opcode)?, opcode.length()))));

fn use_of(Opcode { operation, mode }: Opcode) -> Option<Use> {
    Some(match (operation, mode) {
        (O::Brk | O::Rti | O::Rts | O::Pha | O::Php | O::Pla | O::Plp | O::Txs | O::Jam, _)
        | (O::Nop, Mode::Immediate)
        | (_, Mode::Indirect | Mode::IndirectX) => return None,
        (O::Jmp, _) | (_, Mode::Implied | Mode::Relative | Mode::Immediate) => Use::Nothing,
        (
            O::Lda
            | O::Ldx
            | O::Ldy
            | O::Cmp
            | O::Cpx
            | O::Cpy
            | O::Bit
            | O::Adc
            | O::Sbc
            | O::And
            | O::Ora
            | O::Eor,
            _,
        ) => Use::Read,
        (O::Sta | O::Stx | O::Sty, _) => Use::Write,
        (O::Inc | O::Dec | O::Asl | O::Lsr | O::Rol | O::Ror, _) => Use::Modify,
        _ => return None,
    })
}

/// An instruction in which the rules will find nothing.
#[derive(Clone, Copy)]
pub(super) struct Plain {
    bytes: [u8; 4],
    length: u8,
    usage: Use,
    address: u16,
}

impl Plain {
    #[inline]
    pub(super) fn code(self) -> u8 {
        self.bytes[0]
    }
}

impl Inspector {
    /// The next instruction, if it can go the short way.
    #[inline]
    pub(super) fn foresee(&self, cpu: &Cpu, board: &Board) -> Option<Plain> {
        let (pc, view) = (cpu.pc, &board.memory.view);
        let bytes: [u8; 4] = *view[pc.into()..].first_chunk()?;
        let (usage, length) = USES[usize::from(bytes[0])]?;
        if cpu.is_interrupted()
            || cpu.is_jammed()
            || pc < 0x200
            || is_chip(pc)
            || self.values.concern(bytes[0])
            || !self.values.is_code_sure(board, pc, length)
        {
            return None;
        }
        if usage == Use::Nothing {
            return Some(Plain { bytes, length, usage, address: 0 });
        }
        let (low, word) = (bytes[1], u16::from_le_bytes([bytes[1], bytes[2]]));
        let address = match OPCODES[usize::from(bytes[0])].mode {
            Mode::Absolute => word,
            Mode::AbsoluteX => word.wrapping_add(cpu.x.into()),
            Mode::AbsoluteY => word.wrapping_add(cpu.y.into()),
            Mode::ZeroPage => low.into(),
            Mode::ZeroPageX => low.wrapping_add(cpu.x).into(),
            Mode::ZeroPageY => low.wrapping_add(cpu.y).into(),
            _ => {
                let byte = |at: u8| self.values.is_sure(board, at.into()).then(|| view[usize::from(at)]);
                u16::from_le_bytes([byte(low)?, byte(low.wrapping_add(1))?]).wrapping_add(cpu.y.into())
            }
        };
        let is_plain = match usage {
            Use::Write => true,
            Use::Modify if is_chip(address) => false,
            _ => self.values.is_sure(board, address),
        };
        (is_plain && address >> 8 != 1).then_some(Plain { bytes, length, usage, address })
    }

    /// Starts the trail with what is known before the instruction runs.
    pub(super) fn begin_trail(&mut self, plain: Plain, board: &Board) {
        let Plain { bytes, length, usage, address } = plain;
        bytes.iter().take(length.into()).for_each(|&byte| self.trail.fetch(byte));
        let mut read = |address: u16| self.trail.read(address, board.memory.view[usize::from(address)]);
        if OPCODES[usize::from(plain.code())].mode == Mode::IndirectY {
            read(bytes[1].into());
            read(bytes[1].wrapping_add(1).into());
        }
        if usage == Use::Modify {
            read(address);
        }
    }

    /// The instruction has run. What it last moved is still on the bus.
    #[inline]
    pub(super) fn note(&mut self, Plain { usage, address, .. }: Plain, board: &Board) {
        match usage {
            Use::Nothing => {}
            Use::Read => {
                self.has_stirred |= is_chip(address);
                self.trail.read(address, board.data_bus);
            }
            Use::Write | Use::Modify => {
                self.has_stirred = true;
                self.trail.write(address, board.data_bus);
                if let Some(offset) = board.memory.ram_offset(address) {
                    self.values.trust_memory(offset);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use beamrace_machine::{Event, Observer, PowerOnNoise, Violation};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::Firmware;
    use crate::board::Outlets;
    use crate::memory::Memory;
    use crate::sio::SerialBus;
    use crate::television::Television;

    #[derive(Debug, Default, PartialEq)]
    struct Log(Vec<Event>, Vec<Violation>);

    impl Observer for Log {
        fn event(&mut self, event: Event) {
            self.0.push(event);
        }

        fn violation(&mut self, violation: Violation) {
            self.1.push(violation);
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// The program is the noise of power-on, entered afresh for each instruction, and most of it is trusted.
        #[test]
        fn the_short_way_tells_what_the_long_way_does(seed: u64, starts in prop::collection::vec(any::<u16>(), 2000)) {
            let (firmware, noise) = (Firmware::whole(&[0xea; 0x4000]).unwrap(), &mut PowerOnNoise::new(seed));
            let board = Board::new(Television::Ntsc, Memory::new(firmware, Arc::default(), false, noise), SerialBus::default());
            let mut inspector = Inspector::new(&board, true);
            (0..0x1_0000).filter(|_| noise.byte() > 8).for_each(|offset| inspector.trust_memory(offset));
            let [short, long] = [true, false].map(|may_be_quick| {
                let (mut inspector, mut board, mut cpu) = (inspector.clone(), board.clone(), Cpu::default());
                let (mut log, mut stirs, outlets) = (Log::default(), Vec::new(), &mut Outlets::default());
                for &start in &starts {
                    cpu = if cpu.is_jammed() { Cpu::default() } else { cpu };
                    cpu.pc = start;
                    let before = cpu;
                    let code = if may_be_quick {
                        inspector.step(&mut cpu, &mut board, outlets, true)
                    } else {
                        inspector.step_closely(&mut cpu, &mut board, outlets)
                    };
                    inspector.tell(code, [&before, &cpu], &board, &mut log);
                    inspector.report(&mut log);
                    stirs.push(inspector.take_stir());
                }
                (log, stirs, (0..0x1_0000).filter(|&offset| inspector.is_unset(offset)).collect::<Vec<_>>())
            });
            prop_assert!(short == long);
        }
    }
}
