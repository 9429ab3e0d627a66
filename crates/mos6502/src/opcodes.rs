//! What each of the 256 opcodes is, and how long it takes.

use std::ops::RangeInclusive;

/// The undocumented ones are named as DASM names them.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Adc, Anc, And, Ane, Arr, Asl, Asr, Bcc, Bcs, Beq, Bit, Bmi, Bne, Bpl, Brk, Bvc, Bvs, Clc, Cld,
    Cli, Clv, Cmp, Cpx, Cpy, Dcp, Dec, Dex, Dey, Eor, Inc, Inx, Iny, Isb, Jam, Jmp, Jsr, Las, Lax,
    Lda, Ldx, Ldy, Lsr, Lxa, Nop, Ora, Pha, Php, Pla, Plp, Rla, Rol, Ror, Rra, Rti, Rts, Sax, Sbc,
    Sbx, Sec, Sed, Sei, Sha, Shs, Shx, Shy, Slo, Sre, Sta, Stx, Sty, Tax, Tay, Tsx, Txa, Txs, Tya,
}

/// In the order of [`Operation`].
#[rustfmt::skip]
const MNEMONICS: [&str; Operation::Tya as usize + 1] = [
    "adc", "anc", "and", "ane", "arr", "asl", "asr", "bcc", "bcs", "beq", "bit", "bmi", "bne", "bpl", "brk",
    "bvc", "bvs", "clc", "cld", "cli", "clv", "cmp", "cpx", "cpy", "dcp", "dec", "dex", "dey", "eor", "inc",
    "inx", "iny", "isb", "jam", "jmp", "jsr", "las", "lax", "lda", "ldx", "ldy", "lsr", "lxa", "nop", "ora",
    "pha", "php", "pla", "plp", "rla", "rol", "ror", "rra", "rti", "rts", "sax", "sbc", "sbx", "sec", "sed",
    "sei", "sha", "shs", "shx", "shy", "slo", "sre", "sta", "stx", "sty", "tax", "tay", "tsx", "txa", "txs",
    "tya",
];

const DOCUMENTED_NOP: u8 = 0xea;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// No operand, or the accumulator.
    Implied,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
    Relative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub operation: Operation,
    pub mode: Mode,
}

/// What an operation does with the byte that it addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    Modify,
}

impl Mode {
    /// How many bytes follow the opcode.
    pub fn operand_bytes(self) -> u8 {
        match self {
            Self::Implied => 0,
            Self::Absolute | Self::AbsoluteX | Self::AbsoluteY | Self::Indirect => 2,
            _ => 1,
        }
    }
}

impl Operation {
    /// In lower case.
    pub fn mnemonic(self) -> &'static str {
        MNEMONICS[self as usize]
    }

    #[inline]
    pub(crate) fn access(self) -> Access {
        use Operation as O;
        match self {
            O::Sta | O::Stx | O::Sty | O::Sax | O::Sha | O::Shs | O::Shx | O::Shy => Access::Write,
            O::Asl
            | O::Lsr
            | O::Rol
            | O::Ror
            | O::Inc
            | O::Dec
            | O::Slo
            | O::Sre
            | O::Rla
            | O::Rra
            | O::Isb
            | O::Dcp => Access::Modify,
            _ => Access::Read,
        }
    }
}

impl Opcode {
    /// In bytes, with the operand.
    pub fn length(self) -> u8 {
        1 + self.mode.operand_bytes()
    }

    /// The byte to assemble, if the operation has this mode. Of several that act alike, it is the documented
    /// one or else the lowest.
    pub fn encode(self) -> Option<u8> {
        if self == OPCODES[usize::from(DOCUMENTED_NOP)] {
            return Some(DOCUMENTED_NOP);
        }
        OPCODES.iter().position(|&opcode| opcode == self).map(|byte| byte as u8)
    }

    /// The fewest and the most. The most is for a page crossed, and for a branch, taken as well.
    /// `None` for an opcode that jams the processor.
    pub fn cycles(self) -> Option<RangeInclusive<u8>> {
        use Operation as O;
        let exactly = |cycles| Some(cycles..=cycles);
        let (reading, may_cross) = match (self.operation, self.mode) {
            (O::Jam, _) => return None,
            (O::Brk, _) => return exactly(7),
            (O::Jsr | O::Rts | O::Rti, _) => return exactly(6),
            (O::Pla | O::Plp, _) => return exactly(4),
            (O::Pha | O::Php, _) | (O::Jmp, Mode::Absolute) => return exactly(3),
            (_, Mode::Implied | Mode::Immediate) => return exactly(2),
            (_, Mode::Relative) => return Some(2..=4),
            (_, Mode::ZeroPage) => (3, 0),
            (_, Mode::ZeroPageX | Mode::ZeroPageY | Mode::Absolute) => (4, 0),
            (_, Mode::AbsoluteX | Mode::AbsoluteY) => (4, 1),
            (_, Mode::Indirect) => (5, 0),
            (_, Mode::IndirectY) => (5, 1),
            (_, Mode::IndirectX) => (6, 0),
        };
        match self.operation.access() {
            Access::Read => Some(reading..=reading + may_cross),
            Access::Write => exactly(reading + may_cross),
            Access::Modify => exactly(reading + may_cross + 2),
        }
    }
}

#[rustfmt::skip]
macro_rules! mode {
    (IMP) => { Mode::Implied };
    (IMM) => { Mode::Immediate };
    (ZP) => { Mode::ZeroPage };
    (ZPX) => { Mode::ZeroPageX };
    (ZPY) => { Mode::ZeroPageY };
    (ABS) => { Mode::Absolute };
    (ABX) => { Mode::AbsoluteX };
    (ABY) => { Mode::AbsoluteY };
    (IND) => { Mode::Indirect };
    (IZX) => { Mode::IndirectX };
    (IZY) => { Mode::IndirectY };
    (REL) => { Mode::Relative };
}

macro_rules! table {
    ($($operation:ident $mode:ident,)*) => {
        [$(Opcode { operation: Operation::$operation, mode: mode!($mode) }),*]
    };
}

#[rustfmt::skip]
pub const OPCODES: [Opcode; 256] = table![
    /* 00 */ Brk IMP, Ora IZX, Jam IMP, Slo IZX, Nop ZP,  Ora ZP,  Asl ZP,  Slo ZP,
    /* 08 */ Php IMP, Ora IMM, Asl IMP, Anc IMM, Nop ABS, Ora ABS, Asl ABS, Slo ABS,
    /* 10 */ Bpl REL, Ora IZY, Jam IMP, Slo IZY, Nop ZPX, Ora ZPX, Asl ZPX, Slo ZPX,
    /* 18 */ Clc IMP, Ora ABY, Nop IMP, Slo ABY, Nop ABX, Ora ABX, Asl ABX, Slo ABX,
    /* 20 */ Jsr ABS, And IZX, Jam IMP, Rla IZX, Bit ZP,  And ZP,  Rol ZP,  Rla ZP,
    /* 28 */ Plp IMP, And IMM, Rol IMP, Anc IMM, Bit ABS, And ABS, Rol ABS, Rla ABS,
    /* 30 */ Bmi REL, And IZY, Jam IMP, Rla IZY, Nop ZPX, And ZPX, Rol ZPX, Rla ZPX,
    /* 38 */ Sec IMP, And ABY, Nop IMP, Rla ABY, Nop ABX, And ABX, Rol ABX, Rla ABX,
    /* 40 */ Rti IMP, Eor IZX, Jam IMP, Sre IZX, Nop ZP,  Eor ZP,  Lsr ZP,  Sre ZP,
    /* 48 */ Pha IMP, Eor IMM, Lsr IMP, Asr IMM, Jmp ABS, Eor ABS, Lsr ABS, Sre ABS,
    /* 50 */ Bvc REL, Eor IZY, Jam IMP, Sre IZY, Nop ZPX, Eor ZPX, Lsr ZPX, Sre ZPX,
    /* 58 */ Cli IMP, Eor ABY, Nop IMP, Sre ABY, Nop ABX, Eor ABX, Lsr ABX, Sre ABX,
    /* 60 */ Rts IMP, Adc IZX, Jam IMP, Rra IZX, Nop ZP,  Adc ZP,  Ror ZP,  Rra ZP,
    /* 68 */ Pla IMP, Adc IMM, Ror IMP, Arr IMM, Jmp IND, Adc ABS, Ror ABS, Rra ABS,
    /* 70 */ Bvs REL, Adc IZY, Jam IMP, Rra IZY, Nop ZPX, Adc ZPX, Ror ZPX, Rra ZPX,
    /* 78 */ Sei IMP, Adc ABY, Nop IMP, Rra ABY, Nop ABX, Adc ABX, Ror ABX, Rra ABX,
    /* 80 */ Nop IMM, Sta IZX, Nop IMM, Sax IZX, Sty ZP,  Sta ZP,  Stx ZP,  Sax ZP,
    /* 88 */ Dey IMP, Nop IMM, Txa IMP, Ane IMM, Sty ABS, Sta ABS, Stx ABS, Sax ABS,
    /* 90 */ Bcc REL, Sta IZY, Jam IMP, Sha IZY, Sty ZPX, Sta ZPX, Stx ZPY, Sax ZPY,
    /* 98 */ Tya IMP, Sta ABY, Txs IMP, Shs ABY, Shy ABX, Sta ABX, Shx ABY, Sha ABY,
    /* A0 */ Ldy IMM, Lda IZX, Ldx IMM, Lax IZX, Ldy ZP,  Lda ZP,  Ldx ZP,  Lax ZP,
    /* A8 */ Tay IMP, Lda IMM, Tax IMP, Lxa IMM, Ldy ABS, Lda ABS, Ldx ABS, Lax ABS,
    /* B0 */ Bcs REL, Lda IZY, Jam IMP, Lax IZY, Ldy ZPX, Lda ZPX, Ldx ZPY, Lax ZPY,
    /* B8 */ Clv IMP, Lda ABY, Tsx IMP, Las ABY, Ldy ABX, Lda ABX, Ldx ABY, Lax ABY,
    /* C0 */ Cpy IMM, Cmp IZX, Nop IMM, Dcp IZX, Cpy ZP,  Cmp ZP,  Dec ZP,  Dcp ZP,
    /* C8 */ Iny IMP, Cmp IMM, Dex IMP, Sbx IMM, Cpy ABS, Cmp ABS, Dec ABS, Dcp ABS,
    /* D0 */ Bne REL, Cmp IZY, Jam IMP, Dcp IZY, Nop ZPX, Cmp ZPX, Dec ZPX, Dcp ZPX,
    /* D8 */ Cld IMP, Cmp ABY, Nop IMP, Dcp ABY, Nop ABX, Cmp ABX, Dec ABX, Dcp ABX,
    /* E0 */ Cpx IMM, Sbc IZX, Nop IMM, Isb IZX, Cpx ZP,  Sbc ZP,  Inc ZP,  Isb ZP,
    /* E8 */ Inx IMP, Sbc IMM, Nop IMP, Sbc IMM, Cpx ABS, Sbc ABS, Inc ABS, Isb ABS,
    /* F0 */ Beq REL, Sbc IZY, Jam IMP, Isb IZY, Nop ZPX, Sbc ZPX, Inc ZPX, Isb ZPX,
    /* F8 */ Sed IMP, Sbc ABY, Nop IMP, Isb ABY, Nop ABX, Sbc ABX, Inc ABX, Isb ABX,
];
