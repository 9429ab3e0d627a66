//! What instructions work on, and how Zilog writes it.

use std::fmt;

/// A register of eight bits. The halves of a [`Pair`] are neighbours, low byte first.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register { C, B, E, D, L, H, F, A, Ixl, Ixh, Iyl, Iyh, Spl, Sph, R, I }

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pair { Bc, De, Hl, Af, Ix, Iy, Sp }

/// In the order of their codes.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition { Nz, Z, Nc, C, Po, Pe, P, M }

/// `Display` writes it in lower case, with `n`, `nn`, `d` and `e` for the bytes that follow the opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Register(Register),
    Pair(Pair),
    /// `af'`
    OtherAf,
    /// `(hl)`, and the `(ix)` of `jp (ix)`.
    At(Pair),
    /// `(ix+d)`
    Indexed(Pair),
    /// `n`
    Byte,
    /// `nn`
    Word,
    /// `(nn)`
    Absolute,
    /// `(n)`
    Port,
    /// `(c)`
    PortC,
    /// `e`, counted from the next instruction.
    Relative,
    Condition(Condition),
    /// A number that the opcode holds: a bit, a restart address, an interrupt mode, or the 0 of `out (c),0`.
    Number(u8),
}

impl Register {
    pub fn name(self) -> &'static str {
        ["c", "b", "e", "d", "l", "h", "f", "a", "ixl", "ixh", "iyl", "iyh", "spl", "sph", "r", "i"]
            [self as usize]
    }
}

impl Pair {
    pub fn name(self) -> &'static str {
        ["bc", "de", "hl", "af", "ix", "iy", "sp"][self as usize]
    }
}

impl Condition {
    pub fn name(self) -> &'static str {
        ["nz", "z", "nc", "c", "po", "pe", "p", "m"][self as usize]
    }
}

impl Operand {
    /// How many bytes it adds to the instruction.
    pub const fn bytes(self) -> u8 {
        match self {
            Self::Indexed(_) | Self::Byte | Self::Port | Self::Relative => 1,
            Self::Word | Self::Absolute => 2,
            _ => 0,
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Register(register) => f.write_str(register.name()),
            Self::Pair(pair) => f.write_str(pair.name()),
            Self::OtherAf => f.write_str("af'"),
            Self::At(pair) => write!(f, "({})", pair.name()),
            Self::Indexed(pair) => write!(f, "({}+d)", pair.name()),
            Self::Byte => f.write_str("n"),
            Self::Word => f.write_str("nn"),
            Self::Absolute => f.write_str("(nn)"),
            Self::Port => f.write_str("(n)"),
            Self::PortC => f.write_str("(c)"),
            Self::Relative => f.write_str("e"),
            Self::Condition(condition) => f.write_str(condition.name()),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}
