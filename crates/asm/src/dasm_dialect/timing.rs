//! The 6502's cycles, for the listing and the assertions.

use beamrace_mos6502::{Mode, OPCODES, Opcode, Operation};

use super::flags::Flags;
use crate::common::paths::{Goes, Processor, Way, Ways};
use crate::common::rows::Row;

/// Where a branch at an address goes, and the cycles that it takes to.
fn branch(address: u32, operand: u8) -> (u32, u64) {
    let next = address.wrapping_add(2);
    let target = next.wrapping_add_signed((operand as i8).into());
    (target, if target >> 8 == next >> 8 { 3 } else { 4 })
}

/// Whether an indexed read with this low byte may carry into the next page.
fn may_cross(mode: Mode, low_byte: Option<u8>, row: &Row) -> bool {
    !row.stays_in_page && (mode == Mode::IndirectY || low_byte != Some(0))
}

impl Processor for Flags {
    const LEGEND: &str =
        "A branch shows its cycles as not taken/taken, and a + marks a read that may cross a page.\n";
    const ALIGN_TO_PAGE: &str = "align 256";

    fn listed_cycles(first_byte: u8, bytes: &[u8], row: &Row) -> String {
        let (opcode, operand) = (OPCODES[usize::from(first_byte)], bytes.get(1).copied());
        let Some(cycles) = opcode.cycles() else { return String::new() };
        if opcode.mode == Mode::Relative {
            return format!("2/{}", branch(row.address, operand.unwrap_or(0)).1);
        }
        let may_cross = cycles.end() > cycles.start() && may_cross(opcode.mode, operand, row);
        format!("{}{}", cycles.start(), if may_cross { "+" } else { "" })
    }

    fn ways(self, code: [u8; 4], address: u32, row: &Row) -> Result<(u32, Ways<Self>), String> {
        let [first, low, high, _] = code;
        let opcode = OPCODES[usize::from(first)];
        let Some(cycles) = opcode.cycles().filter(|_| opcode.operation != Operation::Brk) else {
            return Err(format!("it runs into ${first:02X}, which is `{}`", opcode.operation.mnemonic()));
        };
        let (least, most) = (u64::from(*cycles.start()), u64::from(*cycles.end()));
        let target = u32::from(u16::from_le_bytes([low, high]));
        let plain = |goes, known| [Some(Way { cycles: (least, least), goes, known, remark: None }), None];
        let ways = match opcode {
            Opcode { operation: Operation::Rts | Operation::Rti, .. } => plain(Goes::Back, self),
            Opcode { mode: Mode::Indirect, .. } => {
                return Err("the target of an indirect `jmp` is not known; end the stretch before it".into());
            }
            Opcode { operation: Operation::Jmp, .. } => plain(Goes::To(target), self),
            Opcode { operation: Operation::Jsr, .. } => plain(Goes::Through(target), self),
            Opcode { operation, mode: Mode::Relative } => {
                let (target, cycles) = branch(address, low);
                let taken = if cycles > 3 {
                    "this branch is taken, and crosses a page"
                } else {
                    "this branch is taken"
                };
                let way = |is_taken, cycles, goes, remark| {
                    let known = self.after_branch(operation, is_taken)?;
                    Some(Way { cycles: (cycles, cycles), goes, known, remark: Some(remark) })
                };
                [
                    way(true, cycles, Goes::To(target), taken),
                    way(false, 2, Goes::On, "this branch is not taken"),
                ]
            }
            Opcode { mode, .. } if most > least && may_cross(mode, Some(low), row) => {
                let remark = Some("this read crosses a page; if it never can, mark its line `;@no-cross`");
                [
                    Some(Way {
                        cycles: (least, most),
                        goes: Goes::On,
                        known: self.after(opcode, low),
                        remark,
                    }),
                    None,
                ]
            }
            _ => plain(Goes::On, self.after(opcode, low)),
        };
        Ok((opcode.length().into(), ways))
    }
}
