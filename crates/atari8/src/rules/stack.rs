//! The stack's page. Programs keep variables and code at its bottom, and look at what they have pushed.

use beamrace_machine::rules::STACK_OVERFLOW;
use beamrace_mos6502::{Mode, Opcode, Operation as O};

use super::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Byte {
    Free,
    /// The program stored it where the stack was not.
    Variable,
    /// It was a variable, until a push that this instruction led to.
    Overwritten(u16),
}

#[derive(Clone, Debug)]
pub(super) struct Stack {
    bytes: [Byte; 256],
    /// Bytes pushed and not pulled.
    depth: u16,
}

impl Stack {
    pub(super) fn new() -> Self {
        Self { bytes: [Byte::Free; 256], depth: 0 }
    }

    pub(super) fn forget(&mut self, offset: usize) {
        if let Some(byte) = self.bytes.get_mut(offset.wrapping_sub(0x100)) {
            *byte = Byte::Free;
        }
    }

    fn holds(&self, index: u8, s: u8) -> bool {
        u16::from(index.wrapping_sub(s).wrapping_sub(1)) < self.depth
    }

    pub(super) fn write(&mut self, index: u8, opcode: Opcode, s: u8, case: &mut Case) {
        let is_own = !case.is_firmware && !self.holds(index, s);
        let byte = &mut self.bytes[usize::from(index)];
        if !matches!(opcode.operation, O::Pha | O::Php | O::Jsr | O::Brk) {
            // Clearing the whole page makes no variables, so only a store that names its byte counts at the top.
            let is_variable = is_own && (index < 0x80 || opcode.mode == Mode::Absolute);
            *byte = if is_variable { Byte::Variable } else { Byte::Free };
            return;
        }
        if *byte == Byte::Variable {
            *byte = Byte::Overwritten(case.last_own);
        }
        self.depth += 1;
        if self.depth > 256 {
            self.depth = 0;
            case.found.push((
                &STACK_OVERFLOW,
                case.last_own,
                "the stack has filled its page, and overwrites its own start".into(),
            ));
        }
    }

    #[inline(never)]
    pub(super) fn read(&mut self, index: u8, opcode: Opcode, s: u8, case: &mut Case) {
        let is_indexed = opcode.mode != Mode::Absolute;
        if matches!(opcode.operation, O::Pla | O::Plp | O::Rts | O::Rti)
            && case.at != (0x100 | u16::from(index))
        {
            self.depth = self.depth.saturating_sub(1);
        } else if let Byte::Overwritten(at) = self.bytes[usize::from(index)]
            && !(is_indexed && self.holds(index, s))
        {
            self.bytes[usize::from(index)] = Byte::Free;
            let message = format!(
                "the stack overwrites the variable at $01{index:02X}, which is read again at ${:04X}",
                case.at
            );
            case.found.push((&STACK_OVERFLOW, at, message));
        }
    }

    /// `txs`. A short move makes or frees room, and a long one starts a new stack.
    pub(super) fn move_to(&mut self, from: u8, to: u8) {
        let growth = i16::from(from) - i16::from(to);
        self.depth = if growth < 64 { self.depth.saturating_add_signed(growth).min(255) } else { 0 };
    }
}
