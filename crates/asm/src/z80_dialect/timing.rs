//! The Z80's cycles on the ColecoVision, for the listing and the assertions.

use beamrace_z80::{Condition, Opcode, Operand, Operation, Pair, Register};

use crate::common::paths::{Goes, Processor, Way, Ways};
use crate::common::rows::Row;

/// What a path has shown of the counters and the flags, so that a loop with a set count can be followed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Known {
    b: Option<u8>,
    c: Option<u8>,
    zero: Option<bool>,
    carry: Option<bool>,
}

/// Not taken and taken. The console adds a wait to each opcode fetch.
fn cycles(opcode: Opcode) -> (u64, u64) {
    ((opcode.t_states + opcode.m1_cycles()).into(), (opcode.t_states_taken + opcode.m1_cycles()).into())
}

impl Known {
    /// `None` if the condition cannot come out that way.
    fn given(mut self, condition: Condition, holds: bool) -> Option<Self> {
        let flag = match condition {
            Condition::Nz | Condition::Z => &mut self.zero,
            Condition::Nc | Condition::C => &mut self.carry,
            _ => return Some(self),
        };
        let is_set = matches!(condition, Condition::Z | Condition::C) == holds;
        flag.replace(is_set).is_none_or(|was_set| was_set == is_set).then_some(self)
    }

    fn forgetting(self, operand: Operand) -> Self {
        match operand {
            Operand::Register(Register::B) => Self { b: None, ..self },
            Operand::Register(Register::C) => Self { c: None, ..self },
            Operand::Pair(Pair::Bc) => Self { b: None, c: None, ..self },
            Operand::Pair(Pair::Af) => self.without_flags(),
            _ => self,
        }
    }

    fn without_flags(self) -> Self {
        Self { zero: None, carry: None, ..self }
    }

    /// For an instruction that goes straight on. `operands` are the two bytes after an unprefixed opcode.
    fn after(self, opcode: Opcode, [low, high]: [u8; 2]) -> Self {
        use Operand::{Byte, Register as R, Word};
        use Operation as O;
        let less = |counter: Option<u8>| counter.map(|count| count.wrapping_sub(1));
        let counted =
            |counter: Option<u8>| Self { zero: counter.map(|count| count == 1), carry: None, ..self };
        let is_plain = opcode.m1_cycles() == 1;
        match (opcode.operation, opcode.operands) {
            (O::Ld, [Some(R(Register::B)), Some(Byte), _]) if is_plain => Self { b: Some(low), ..self },
            (O::Ld, [Some(R(Register::C)), Some(Byte), _]) if is_plain => Self { c: Some(low), ..self },
            (O::Ld, [Some(Operand::Pair(Pair::Bc)), Some(Word), _]) if is_plain => {
                Self { b: Some(high), c: Some(low), ..self }
            }
            (O::Ld, [_, Some(R(Register::I | Register::R)), _])
            | (O::Add | O::Adc | O::Sub | O::Sbc | O::Cp | O::Bit, _) => self.without_flags(),
            (O::Ld | O::Pop | O::Ex, [Some(target), ..])
            | (O::Inc | O::Dec, [Some(target @ Operand::Pair(_)), ..]) => self.forgetting(target),
            (O::Dec, [Some(R(Register::B)), ..]) | (O::Outi | O::Outd | O::Ini | O::Ind, _) => {
                Self { b: less(self.b), ..counted(self.b) }
            }
            (O::Dec, [Some(R(Register::C)), ..]) => Self { c: less(self.c), ..counted(self.c) },
            (O::Nop | O::Out | O::Push | O::Di | O::Ei | O::Im, _) => self,
            (O::Scf, _) => Self { carry: Some(true), ..self },
            (O::And | O::Or | O::Xor, _) => Self { zero: None, carry: Some(false), ..self },

            (O::Exx | O::Ldi | O::Ldd | O::Cpi | O::Cpd, _) => Self::default(),
            _ => opcode.operands().fold(self.without_flags(), Self::forgetting),
        }
    }

    /// `ldir` and its like.
    fn block(self, opcode: Opcode) -> Result<Way<Self>, String> {
        use Operation as O;
        let (last, repeated) = cycles(opcode);
        let (counter, repeats, c) = match opcode.operation {
            O::Otir | O::Otdr | O::Inir | O::Indr => ("b", self.b.map(|b| b.wrapping_sub(1).into()), self.c),
            _ => ("bc", self.b.zip(self.c).map(|(b, c)| u16::from_be_bytes([b, c]).wrapping_sub(1)), Some(0)),
        };
        let repeats =
            repeats.ok_or_else(|| format!("`{opcode}` needs `ld {counter},N` before it in the stretch"))?;
        let most = last + u64::from(repeats) * repeated;
        Ok(if matches!(opcode.operation, O::Cpir | O::Cpdr) {
            Way {
                cycles: (last, most),
                goes: Goes::On,
                known: Self::default(),
                remark: Some("this search finds nothing"),
            }
        } else {
            Way {
                cycles: (most, most),
                goes: Goes::On,
                known: Self { b: Some(0), c, ..Self::default() },
                remark: None,
            }
        })
    }
}

impl Processor for Known {
    const LEGEND: &str =
        "Cycles include the wait at each opcode fetch. Two are not taken/taken, or last turn/other turns.\n";
    const ALIGN_TO_PAGE: &str = "ALIGN 256";

    fn listed_cycles(_: u8, bytes: &[u8], _: &Row) -> String {
        match cycles(Opcode::decode(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)))) {
            _ if bytes.is_empty() => String::new(),
            (passed, taken) if passed == taken => passed.to_string(),
            (passed, taken) => format!("{passed}/{taken}"),
        }
    }

    fn ways(self, code: [u8; 4], address: u32, _: &Row) -> Result<(u32, Ways<Self>), String> {
        use Operation as O;
        let opcode = Opcode::decode(code);
        let (length, (passed, taken)) = (usize::from(opcode.length()), cycles(opcode));
        let way = |cycles, goes, known, remark| Way { cycles: (cycles, cycles), goes, known, remark };
        let target = match opcode.operands().last() {
            Some(Operand::Relative) => {
                (address + length as u32).wrapping_add_signed((code[length - 1] as i8).into())
            }
            Some(Operand::Word) => u16::from_le_bytes([code[length - 2], code[length - 1]]).into(),
            Some(Operand::Number(restart)) => restart.into(),
            _ => 0,
        };
        let only = |way| Ok((length as u32, [Some(way), None]));
        let goes = match (opcode.operation, opcode.operands[0]) {
            (O::Halt, _) => return Err("`halt` waits for an interrupt".into()),
            (O::Jp, Some(Operand::At(_))) => {
                return Err(format!("the target of `{opcode}` is not known; end the stretch before it"));
            }
            (O::Jp | O::Jr | O::Djnz, _) => Goes::To(target),
            (O::Call | O::Rst, _) => Goes::Through(target),
            (O::Ret | O::Reti | O::Retn, _) => Goes::Back,
            _ if passed != taken => return only(self.block(opcode)?),
            _ => return only(way(passed, Goes::On, self.after(opcode, [code[1], code[2]]), None)),
        };
        let [if_taken, if_passed] = [true, false].map(|is_taken| match opcode.operands[0] {
            Some(Operand::Condition(condition)) => self.given(condition, is_taken),
            _ if opcode.operation == O::Djnz => {
                let b = self.b.map(|count| count.wrapping_sub(1));
                b.is_none_or(|b| (b != 0) == is_taken).then_some(Self { b, ..self })
            }
            _ => is_taken.then_some(self),
        });
        let remark = |text| (if_taken.is_some() && if_passed.is_some()).then_some(text);
        let ways = [
            if_taken.map(|known| way(taken, goes, known, remark("this condition holds"))),
            if_passed.map(|known| way(passed, Goes::On, known, remark("this condition fails"))),
        ];
        Ok((length as u32, ways))
    }

    fn turn(self) -> u32 {
        let code = |counter: Option<u8>| counter.map_or(0x100, u32::from);
        code(self.b) << 16 | code(self.c)
    }
}
