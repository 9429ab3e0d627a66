//! The opcode table, built from the octal fields that the Z80 itself decodes: `xx yyy zzz`, with `yyy` as `ppq`.

use crate::Operand::{Absolute, At, Byte, Indexed, Number, OtherAf, Port, PortC, Relative, Word};
use crate::{Condition, Opcode, Operand, Operation as O, Page, Pair, Register};

/// By [`Page`], then by byte.
pub static OPCODES: [[Opcode; 256]; 7] = {
    let mut table = [[opcode(Page::Plain, 0); 256]; 7];
    let mut index = 0;
    while index < 7 * 256 {
        table[index / 256][index % 256] = opcode(Page::ALL[index / 256], index as u8);
        index += 1;
    }
    table
};

const A: Operand = Operand::Register(Register::A);
const HL: Operand = Operand::Pair(Pair::Hl);
const SP: Operand = Operand::Pair(Pair::Sp);
const AF: Operand = Operand::Pair(Pair::Af);
/// The code that stands for `(hl)` among the registers.
const MEMORY: u8 = 6;

pub(crate) const fn opcode(page: Page, byte: u8) -> Opcode {
    let opcode = match page {
        Page::Plain => plain(byte),
        Page::Cb => bits(byte),
        Page::Ed => extended(byte),
        Page::Dd => indexed(byte, Pair::Ix, [Register::Ixl, Register::Ixh]),
        Page::Fd => indexed(byte, Pair::Iy, [Register::Iyl, Register::Iyh]),
        Page::DdCb => indexed_bits(byte, Pair::Ix),
        Page::FdCb => indexed_bits(byte, Pair::Iy),
    };
    Opcode { page, byte, ..opcode }
}

const fn row(operation: O, written: &[Operand], t_states: u8) -> Opcode {
    let mut operands = [None; 3];
    let mut index = 0;
    while index < written.len() {
        operands[index] = Some(written[index]);
        index += 1;
    }
    let (page, byte) = (Page::Plain, 0);
    Opcode { page, byte, operation, operands, t_states, t_states_taken: t_states, is_alias: false }
}

impl Opcode {
    const fn taken(self, t_states_taken: u8) -> Self {
        Self { t_states_taken, ..self }
    }

    const fn alias_if(self, is_alias: bool) -> Self {
        Self { is_alias, ..self }
    }
}

const fn fields(byte: u8) -> (u8, u8, u8) {
    (byte >> 6, byte >> 3 & 7, byte & 7)
}

const fn register(code: u8) -> Operand {
    use Register as R;
    let register = [R::B, R::C, R::D, R::E, R::H, R::L, R::F, R::A][code as usize];
    if code == MEMORY { At(Pair::Hl) } else { Operand::Register(register) }
}

const fn pair(y: u8, fourth: Pair) -> Operand {
    Operand::Pair([Pair::Bc, Pair::De, Pair::Hl, fourth][y as usize / 2])
}

const fn condition(code: u8) -> Operand {
    use Condition as C;
    Operand::Condition([C::Nz, C::Z, C::Nc, C::C, C::Po, C::Pe, C::P, C::M][code as usize])
}

const fn arithmetic(y: u8, operand: Operand, t_states: u8) -> Opcode {
    match [O::Add, O::Adc, O::Sub, O::Sbc, O::And, O::Xor, O::Or, O::Cp][y as usize] {
        operation @ (O::Add | O::Adc | O::Sbc) => row(operation, &[A, operand], t_states),
        operation => row(operation, &[operand], t_states),
    }
}

#[rustfmt::skip]
const fn plain(byte: u8) -> Opcode {
    let (x, y, z) = fields(byte);
    match (x, y, z) {
        (0, 0, 0) => row(O::Nop, &[], 4),
        (0, 1, 0) => row(O::Ex, &[AF, OtherAf], 4),
        (0, 2, 0) => row(O::Djnz, &[Relative], 8).taken(13),
        (0, 3, 0) => row(O::Jr, &[Relative], 12),
        (0, _, 0) => row(O::Jr, &[condition(y - 4), Relative], 7).taken(12),
        (0, 0 | 2 | 4 | 6, 1) => row(O::Ld, &[pair(y, Pair::Sp), Word], 10),
        (0, _, 1) => row(O::Add, &[HL, pair(y, Pair::Sp)], 11),
        (0, 0, 2) => row(O::Ld, &[At(Pair::Bc), A], 7),
        (0, 1, 2) => row(O::Ld, &[A, At(Pair::Bc)], 7),
        (0, 2, 2) => row(O::Ld, &[At(Pair::De), A], 7),
        (0, 3, 2) => row(O::Ld, &[A, At(Pair::De)], 7),
        (0, 4, 2) => row(O::Ld, &[Absolute, HL], 16),
        (0, 5, 2) => row(O::Ld, &[HL, Absolute], 16),
        (0, 6, 2) => row(O::Ld, &[Absolute, A], 13),
        (0, _, 2) => row(O::Ld, &[A, Absolute], 13),
        (0, _, 3) => row(if y % 2 == 0 { O::Inc } else { O::Dec }, &[pair(y, Pair::Sp)], 6),
        (0, _, 4) => row(O::Inc, &[register(y)], if y == MEMORY { 11 } else { 4 }),
        (0, _, 5) => row(O::Dec, &[register(y)], if y == MEMORY { 11 } else { 4 }),
        (0, _, 6) => row(O::Ld, &[register(y), Byte], if y == MEMORY { 10 } else { 7 }),
        (0, _, _) => row([O::Rlca, O::Rrca, O::Rla, O::Rra, O::Daa, O::Cpl, O::Scf, O::Ccf][y as usize], &[], 4),
        (1, MEMORY, MEMORY) => row(O::Halt, &[], 4),
        (1, _, _) => row(O::Ld, &[register(y), register(z)], if y == MEMORY || z == MEMORY { 7 } else { 4 }),
        (2, _, _) => arithmetic(y, register(z), if z == MEMORY { 7 } else { 4 }),
        (_, _, 0) => row(O::Ret, &[condition(y)], 5).taken(11),
        (_, 1, 1) => row(O::Ret, &[], 10),
        (_, 3, 1) => row(O::Exx, &[], 4),
        (_, 5, 1) => row(O::Jp, &[At(Pair::Hl)], 4),
        (_, 7, 1) => row(O::Ld, &[SP, HL], 6),
        (_, _, 1) => row(O::Pop, &[pair(y, Pair::Af)], 10),
        (_, _, 2) => row(O::Jp, &[condition(y), Word], 10),
        (_, 0, 3) => row(O::Jp, &[Word], 10),
        (_, 1, 3) | (_, 3 | 5 | 7, 5) => row(O::Prefix, &[], 4),
        (_, 2, 3) => row(O::Out, &[Port, A], 11),
        (_, 3, 3) => row(O::In, &[A, Port], 11),
        (_, 4, 3) => row(O::Ex, &[At(Pair::Sp), HL], 19),
        (_, 5, 3) => row(O::Ex, &[Operand::Pair(Pair::De), HL], 4),
        (_, 6, 3) => row(O::Di, &[], 4),
        (_, _, 3) => row(O::Ei, &[], 4),
        (_, _, 4) => row(O::Call, &[condition(y), Word], 10).taken(17),
        (_, 1, 5) => row(O::Call, &[Word], 17),
        (_, _, 5) => row(O::Push, &[pair(y, Pair::Af)], 11),
        (_, _, 6) => arithmetic(y, Byte, 7),
        _ => row(O::Rst, &[Number(y * 8)], 11),
    }
}

const fn bits(byte: u8) -> Opcode {
    const SHIFTS: [O; 8] = [O::Rlc, O::Rrc, O::Rl, O::Rr, O::Sla, O::Sra, O::Sll, O::Srl];
    let (x, y, z) = fields(byte);
    let t_states = if z == MEMORY { 15 } else { 8 };
    match x {
        0 => row(SHIFTS[y as usize], &[register(z)], t_states),
        1 => row(O::Bit, &[Number(y), register(z)], if z == MEMORY { 12 } else { 8 }),
        2 => row(O::Res, &[Number(y), register(z)], t_states),
        _ => row(O::Set, &[Number(y), register(z)], t_states),
    }
}

const fn extended(byte: u8) -> Opcode {
    const BLOCKS: [[O; 4]; 4] = [
        [O::Ldi, O::Cpi, O::Ini, O::Outi],
        [O::Ldd, O::Cpd, O::Ind, O::Outd],
        [O::Ldir, O::Cpir, O::Inir, O::Otir],
        [O::Lddr, O::Cpdr, O::Indr, O::Otdr],
    ];
    let (x, y, z) = fields(byte);
    match (x, y, z) {
        (1, MEMORY, 0) => row(O::In, &[Operand::Register(Register::F), PortC], 12),
        (1, _, 0) => row(O::In, &[register(y), PortC], 12),
        (1, MEMORY, 1) => row(O::Out, &[PortC, Number(0)], 12),
        (1, _, 1) => row(O::Out, &[PortC, register(y)], 12),
        (1, _, 2) => row(if y % 2 == 0 { O::Sbc } else { O::Adc }, &[HL, pair(y, Pair::Sp)], 15),
        (1, 0 | 2 | 4 | 6, 3) => row(O::Ld, &[Absolute, pair(y, Pair::Sp)], 20).alias_if(y == 4),
        (1, _, 3) => row(O::Ld, &[pair(y, Pair::Sp), Absolute], 20).alias_if(y == 5),
        (1, _, 4) => row(O::Neg, &[], 8).alias_if(y != 0),
        (1, _, 5) => row(if y == 1 { O::Reti } else { O::Retn }, &[], 14).alias_if(y > 1),
        (1, _, 6) => row(O::Im, &[Number((y % 4).saturating_sub(1))], 8).alias_if(y == 1 || y > 3),
        (1, 0, 7) => row(O::Ld, &[Operand::Register(Register::I), A], 9),
        (1, 1, 7) => row(O::Ld, &[Operand::Register(Register::R), A], 9),
        (1, 2, 7) => row(O::Ld, &[A, Operand::Register(Register::I)], 9),
        (1, 3, 7) => row(O::Ld, &[A, Operand::Register(Register::R)], 9),
        (1, 4, 7) => row(O::Rrd, &[], 18),
        (1, 5, 7) => row(O::Rld, &[], 18),
        (2, 4 | 5, 0..=3) => row(BLOCKS[y as usize - 4][z as usize], &[], 16),
        (2, 6 | 7, 0..=3) => row(BLOCKS[y as usize - 4][z as usize], &[], 16).taken(21),
        _ => row(O::Nop, &[], 8).alias_if(true),
    }
}

/// The plain instruction with an index register for HL. Where there is no HL, the prefix only takes time.
const fn indexed(byte: u8, index: Pair, [low, high]: [Register; 2]) -> Opcode {
    let mut opcode = plain(byte).alias_if(true);
    let is_jump = matches!(opcode.operation, O::Jp);
    let uses_memory =
        !is_jump && matches!(opcode.operands, [Some(At(Pair::Hl)), ..] | [_, Some(At(Pair::Hl)), _]);
    let mut place = 0;
    while place < 2 {
        let replacement = match opcode.operands[place] {
            Some(At(Pair::Hl)) => Some(if is_jump { At(index) } else { Indexed(index) }),
            _ if uses_memory
                || matches!((opcode.operation, opcode.operands[0]), (O::Ex, Some(Operand::Pair(_)))) =>
            {
                None
            }
            Some(HL) => Some(Operand::Pair(index)),
            Some(Operand::Register(Register::L)) => Some(Operand::Register(low)),
            Some(Operand::Register(Register::H)) => Some(Operand::Register(high)),
            _ => None,
        };
        if replacement.is_some() {
            opcode.operands[place] = replacement;
            opcode.is_alias = false;
        }
        place += 1;
    }
    let extra = match (uses_memory, opcode.operands[1]) {
        (false, _) => 4,
        // The displacement is added while the next byte is fetched.
        (true, Some(Byte)) => 9,
        (true, _) => 12,
    };
    opcode.t_states += extra;
    opcode.t_states_taken += extra;
    opcode
}

/// These all work on memory. One that names a register as well leaves a copy of the result there.
const fn indexed_bits(byte: u8, index: Pair) -> Opcode {
    let (x, y, z) = fields(byte);
    let (operation, memory) = (bits(byte).operation, Indexed(index));
    match (x, z) {
        (0, MEMORY) => row(operation, &[memory], 23),
        (0, _) => row(operation, &[memory, register(z)], 23),
        (1, _) => row(operation, &[Number(y), memory], 20).alias_if(z != MEMORY),
        (_, MEMORY) => row(operation, &[Number(y), memory], 23),
        _ => row(operation, &[Number(y), memory, register(z)], 23),
    }
}
