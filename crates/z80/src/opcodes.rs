//! One encoding of an instruction: what it is, its bytes, and how long it takes.

use std::fmt;

use crate::{OPCODES, Operand};

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Adc, Add, And, Bit, Call, Ccf, Cp, Cpd, Cpdr, Cpi, Cpir, Cpl, Daa, Dec, Di, Djnz, Ei, Ex, Exx, Halt, Im,
    In, Inc, Ind, Indr, Ini, Inir, Jp, Jr, Ld, Ldd, Lddr, Ldi, Ldir, Neg, Nop, Or, Otdr, Otir, Out, Outd,
    Outi, Pop, Push, Res, Ret, Reti, Retn, Rl, Rla, Rlc, Rlca, Rld, Rr, Rra, Rrc, Rrca, Rrd, Rst, Sbc, Scf,
    Set, Sla, Sll, Sra, Srl, Sub, Xor,
    /// Not an instruction: the byte leads to another page.
    Prefix,
}

/// In the order of [`Operation`].
#[rustfmt::skip]
const MNEMONICS: [&str; Operation::Prefix as usize + 1] = [
    "adc", "add", "and", "bit", "call", "ccf", "cp", "cpd", "cpdr", "cpi", "cpir", "cpl", "daa", "dec", "di",
    "djnz", "ei", "ex", "exx", "halt", "im", "in", "inc", "ind", "indr", "ini", "inir", "jp", "jr", "ld", "ldd",
    "lddr", "ldi", "ldir", "neg", "nop", "or", "otdr", "otir", "out", "outd", "outi", "pop", "push", "res",
    "ret", "reti", "retn", "rl", "rla", "rlc", "rlca", "rld", "rr", "rra", "rrc", "rrca", "rrd", "rst", "sbc",
    "scf", "set", "sla", "sll", "sra", "srl", "sub", "xor", "prefix",
];

/// The 256 opcodes behind one prefix.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page { Plain, Cb, Ed, Dd, Fd, DdCb, FdCb }

/// `Display` writes it as Zilog's manual does: `ld (ix+d),n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub page: Page,
    pub byte: u8,
    pub operation: Operation,
    /// As written. Only the likes of `res 0,(ix+d),b` have three. `sub`, `and`, `xor`, `or` and `cp` have no `a`.
    pub operands: [Option<Operand>; 3],
    /// Without wait states, when no jump is taken and a block instruction ends.
    pub t_states: u8,
    /// When a condition holds or a block instruction repeats. For all others it is `t_states`.
    pub t_states_taken: u8,
    /// Whether another encoding is the one to assemble for this instruction.
    pub is_alias: bool,
}

impl Operation {
    /// In lower case.
    pub fn mnemonic(self) -> &'static str {
        MNEMONICS[self as usize]
    }
}

impl Page {
    pub const ALL: [Self; 7] = [Self::Plain, Self::Cb, Self::Ed, Self::Dd, Self::Fd, Self::DdCb, Self::FdCb];

    pub const fn prefix(self) -> &'static [u8] {
        match self {
            Self::Plain => &[],
            Self::Cb => &[0xcb],
            Self::Ed => &[0xed],
            Self::Dd => &[0xdd],
            Self::Fd => &[0xfd],
            Self::DdCb => &[0xdd, 0xcb],
            Self::FdCb => &[0xfd, 0xcb],
        }
    }

    /// Whether the displacement comes before the opcode.
    pub(crate) const fn is_indexed_bits(self) -> bool {
        matches!(self, Self::DdCb | Self::FdCb)
    }
}

impl Opcode {
    /// Every instruction once, in the encoding to assemble.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        OPCODES.iter().flatten().filter(|opcode| !opcode.is_alias && opcode.operation != Operation::Prefix)
    }

    /// The instruction that these bytes begin with. A prefix that another prefix cancels is a `nop` by itself.
    pub fn decode(bytes: [u8; 4]) -> Self {
        let opcode = *Self::find(bytes);
        if opcode.page == Page::Plain { Self { byte: bytes[0], ..opcode } } else { opcode }
    }

    /// As [`Opcode::decode`], but it gives the row of the table. For a cancelled prefix that is the real `nop`.
    #[inline]
    pub fn find(bytes: [u8; 4]) -> &'static Self {
        let plain = &OPCODES[0][usize::from(bytes[0])];
        if plain.operation != Operation::Prefix {
            return plain;
        }
        let (page, byte) = match bytes {
            [0xdd | 0xfd, 0xdd | 0xed | 0xfd, ..] => (Page::Plain, 0),
            [0xdd, 0xcb, _, byte] => (Page::DdCb, byte),
            [0xfd, 0xcb, _, byte] => (Page::FdCb, byte),
            [0xcb, byte, ..] => (Page::Cb, byte),
            [0xed, byte, ..] => (Page::Ed, byte),
            [0xdd, byte, ..] => (Page::Dd, byte),
            [_, byte, ..] => (Page::Fd, byte),
        };
        &OPCODES[page as usize][usize::from(byte)]
    }

    /// The two bytes that follow the opcode in an instruction, or that start with its displacement.
    #[inline]
    pub(crate) fn operand_bytes(&self, bytes: [u8; 4]) -> [u8; 2] {
        if matches!(self.page, Page::Plain) { [bytes[1], bytes[2]] } else { [bytes[2], bytes[3]] }
    }

    /// The operands that there are.
    pub fn operands(self) -> impl Iterator<Item = Operand> {
        self.operands.into_iter().flatten()
    }

    /// In bytes, with prefixes and operands.
    pub fn length(self) -> u8 {
        self.page.prefix().len() as u8 + 1 + self.operands().map(Operand::bytes).sum::<u8>()
    }

    /// How many opcode fetches it makes. A machine may add a wait state to each.
    pub const fn m1_cycles(self) -> u8 {
        if matches!(self.page, Page::Plain) { 1 } else { 2 }
    }

    /// The whole instruction, given its operands' bytes in the order written, low byte first.
    pub fn encode(self, operand_bytes: &[u8]) -> Vec<u8> {
        if self.page.is_indexed_bits() {
            [self.page.prefix(), operand_bytes, &[self.byte]].concat()
        } else {
            [self.page.prefix(), &[self.byte], operand_bytes].concat()
        }
    }

    /// The text and the length of the instruction at `address`.
    pub fn disassemble(bytes: [u8; 4], address: u16) -> (String, u8) {
        let opcode = Self::decode(bytes);
        let first = if opcode.page.is_indexed_bits() { 2 } else { opcode.page.prefix().len() + 1 };
        let mut rest = bytes[first..].iter().copied();
        let text = opcode.written(|operand| {
            let mut next = || rest.next().unwrap_or(0);
            match operand {
                Operand::Indexed(pair) => format!("({}{:+})", pair.name(), next() as i8),
                Operand::Byte => format!("${:02X}", next()),
                Operand::Port => format!("(${:02X})", next()),
                Operand::Word => format!("${:04X}", u16::from_le_bytes([next(), next()])),
                Operand::Absolute => format!("(${:04X})", u16::from_le_bytes([next(), next()])),
                Operand::Relative => {
                    let next_instruction = address.wrapping_add(opcode.length().into());
                    format!("${:04X}", next_instruction.wrapping_add(next() as i8 as u16))
                }
                Operand::Number(number) if opcode.operation == Operation::Rst => format!("${number:02X}"),
                _ => operand.to_string(),
            }
        });
        (text, opcode.length())
    }

    fn written(self, operand_text: impl FnMut(Operand) -> String) -> String {
        let operands: Vec<_> = self.operands().map(operand_text).collect();
        format!("{} {}", self.operation.mnemonic(), operands.join(",")).trim_end().to_owned()
    }
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(|operand| operand.to_string()))
    }
}
