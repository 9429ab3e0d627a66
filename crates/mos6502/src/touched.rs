//! Which registers and flags each opcode reads or writes.

use crate::{Mode, OPCODES, Opcode, Operation as O};

pub(crate) const A: u16 = 1;
pub(crate) const X: u16 = 1 << 1;
pub(crate) const Y: u16 = 1 << 2;
pub(crate) const S: u16 = 1 << 3;
pub(crate) const CARRY: u16 = 1 << 4;
pub(crate) const ZERO: u16 = 1 << 5;
pub(crate) const DECIMAL: u16 = 1 << 6;
pub(crate) const OVERFLOW: u16 = 1 << 7;
pub(crate) const NEGATIVE: u16 = 1 << 8;
const TESTED: u16 = ZERO | NEGATIVE;
const FLAGS: u16 = TESTED | CARRY | DECIMAL | OVERFLOW;
pub(crate) const EVERYTHING: u16 = A | X | Y | S | FLAGS;

/// A rare opcode is said to touch everything.
pub(crate) const TOUCHED: [u16; 256] = {
    let mut table = [0; 256];
    let mut code = 0;
    while code < 256 {
        table[code] = touched(OPCODES[code]);
        code += 1;
    }
    table
};

const fn touched(Opcode { operation, mode }: Opcode) -> u16 {
    let index = match mode {
        Mode::ZeroPageX | Mode::AbsoluteX | Mode::IndirectX => X,
        Mode::ZeroPageY | Mode::AbsoluteY | Mode::IndirectY => Y,
        _ => 0,
    };
    let operands = match operation {
        O::Jmp | O::Nop | O::Cli | O::Sei => 0,
        O::Sta => A,
        O::Stx => X,
        O::Sty => Y,
        O::Sax => A | X,
        O::Jsr | O::Rts => S,
        O::Pha => A | S,
        O::Pla => A | S | TESTED,
        O::Php | O::Plp => S | FLAGS,
        O::Bcc | O::Bcs | O::Clc | O::Sec => CARRY,
        O::Beq | O::Bne => ZERO,
        O::Bmi | O::Bpl => NEGATIVE,
        O::Bvc | O::Bvs | O::Clv => OVERFLOW,
        O::Cld | O::Sed => DECIMAL,
        O::Inc | O::Dec => TESTED,
        O::Lda | O::And | O::Ora | O::Eor => A | TESTED,
        O::Ldx | O::Inx | O::Dex => X | TESTED,
        O::Ldy | O::Iny | O::Dey => Y | TESTED,
        O::Tax | O::Txa | O::Lax => A | X | TESTED,
        O::Tay | O::Tya => A | Y | TESTED,
        O::Tsx | O::Txs => X | S | TESTED,
        O::Cmp | O::Dcp | O::Asl | O::Lsr | O::Rol | O::Ror => A | TESTED | CARRY,
        O::Cpx => X | TESTED | CARRY,
        O::Cpy => Y | TESTED | CARRY,
        O::Bit => A | TESTED | OVERFLOW,
        O::Adc | O::Sbc | O::Isb => A | FLAGS,
        _ => EVERYTHING,
    };
    index | operands
}
