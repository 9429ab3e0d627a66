//! The nine instructions of which a row is made, and the model of the finder.

const COLUPF: u8 = 0x08;
/// An undocumented `nop`: above every operand, yet positive, unlike every store.
pub(super) const NOP: u8 = 0x7A;
const STORE: u8 = 0x84;
const ABSOLUTE: u8 = 0x08;

/// What a store writes. The values are the low bits of its opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// Y holds black, so this draws a gap.
    Y = 0,
    A = 1,
    X = 2,
    AAndX = 3,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Nop,
    Store { source: Source, absolute: bool },
}

impl Instruction {
    pub(super) fn bytes(self) -> Vec<u8> {
        match self {
            Self::Nop => vec![NOP],
            Self::Store { source, absolute: false } => vec![STORE | source as u8, COLUPF],
            Self::Store { source, absolute: true } => vec![STORE | ABSOLUTE | source as u8, COLUPF, 0],
        }
    }
}

/// The offset in a row's code of the store whose colour shows in a cell.
///
/// Cell 0 begins as the first store ends, and a store shows from the moment that it ends. Each instruction takes
/// one cycle more than it has bytes.
pub fn find(code: &[u8], cell: usize) -> usize {
    let length = |opcode| match opcode {
        NOP => 1,
        _ if opcode & ABSOLUTE == 0 => 2,
        _ => 3,
    };
    let (mut found, mut cycles) = (0, 0);
    let mut at = code.first().map_or(0, |&opcode| length(opcode));
    while let Some(&opcode) = code.get(at) {
        cycles += length(opcode) + 1;
        if cycles > cell {
            break;
        }
        if opcode != NOP {
            found = at;
        }
        at += length(opcode);
    }
    found
}
