//! What a path has shown of the processor's flags, so that a branch used as a jump is followed one way only.

use beamrace_mos6502::{Mode, Opcode, Operation, flag};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Flags {
    known: u8,
    /// Of those that are known.
    set: u8,
}

impl Flags {
    fn with(self, mask: u8, is_set: bool) -> Self {
        Self { known: self.known | mask, set: self.set & !mask | if is_set { mask } else { 0 } }
    }

    fn without(self, mask: u8) -> Self {
        Self { known: self.known & !mask, set: self.set & !mask }
    }

    /// `None` if the branch cannot go that way.
    pub(super) fn after_branch(self, branch: Operation, is_taken: bool) -> Option<Self> {
        use Operation as O;
        let mask = match branch {
            O::Bcc | O::Bcs => flag::CARRY,
            O::Bne | O::Beq => flag::ZERO,
            O::Bpl | O::Bmi => flag::NEGATIVE,
            _ => flag::OVERFLOW,
        };
        let after = self.with(mask, matches!(branch, O::Bcs | O::Beq | O::Bmi | O::Bvs) == is_taken);
        (self.known & mask == 0 || after == self).then_some(after)
    }

    #[rustfmt::skip]
    pub(super) fn after(self, Opcode { operation, mode }: Opcode, operand: u8) -> Self {
        use Operation as O;
        match operation {
            O::Clc | O::Sec => self.with(flag::CARRY, operation == O::Sec),
            O::Clv => self.with(flag::OVERFLOW, false),
            O::Lda | O::Ldx | O::Ldy if mode == Mode::Immediate => {
                self.with(flag::ZERO, operand == 0).with(flag::NEGATIVE, operand >= 0x80)
            }
            O::Nop | O::Sta | O::Stx | O::Sty | O::Sax | O::Pha | O::Php | O::Txs | O::Cld | O::Sed | O::Cli
            | O::Sei => self,
            O::Lda | O::Ldx | O::Ldy | O::Lax | O::Pla | O::And | O::Ora | O::Eor | O::Inc | O::Dec | O::Inx
            | O::Iny | O::Dex | O::Dey | O::Tax | O::Tay | O::Txa | O::Tya | O::Tsx => {
                self.without(flag::ZERO | flag::NEGATIVE)
            }
            _ => Self::default(),
        }
    }
}
