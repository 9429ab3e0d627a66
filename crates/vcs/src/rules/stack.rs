//! The stack, which shares 128 bytes with every variable.
//!
//! Programs aim it at the TIA, fill tables with it, read their return addresses and lend it their scratch bytes,
//! all on purpose. So a push alone proves nothing: what counts is reading a byte as a variable after the stack
//! has had it, or running out of RAM with a return address still to be used.

use beamrace_machine::rules::STACK_OVERFLOW;
use beamrace_mos6502::{Mode, Opcode, Operation as O};

use super::Case;

#[derive(Clone, Copy, Debug)]
struct Push {
    /// The instruction, as a packed location.
    at: u32,
    is_return_address: bool,
    is_pulled: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Byte {
    /// Whether the program has stored to it by its own address, with no index.
    is_named: bool,
    /// What wrote it last, if that was the stack.
    push: Option<Push>,
}

#[derive(Clone, Debug)]
pub(super) struct Stack {
    bytes: [Byte; 128],
    /// A bit for each byte whose push is not yet pulled.
    live: u128,
}

#[inline]
fn is_push(opcode: Opcode) -> bool {
    matches!(opcode.operation, O::Pha | O::Php | O::Jsr | O::Brk)
}

pub(super) fn is_pull(opcode: Opcode, address: u16) -> bool {
    matches!(opcode.operation, O::Pla | O::Plp | O::Rts | O::Rti) && address >> 8 == 1
}

/// The TIA is what lies under the stack's RAM.
#[inline]
pub(super) fn is_push_past_ram(opcode: Opcode, address: u16) -> bool {
    address == 0x17f && is_push(opcode)
}

#[inline]
fn is_by_name(opcode: Opcode) -> bool {
    matches!(opcode.mode, Mode::ZeroPage | Mode::Absolute)
}

impl Stack {
    pub(super) fn new() -> Self {
        Self { bytes: [Byte::default(); 128], live: 0 }
    }

    pub(super) fn forget(&mut self, address: u16) {
        if address & 0x1000 == 0 {
            self.bytes[usize::from(address & 0x7f)].push = None;
        }
    }

    /// Whether the stack was the last to write this byte. If not, a read of it is of no interest.
    #[inline]
    pub(super) fn has_pushed(&self, address: u16) -> bool {
        self.bytes[usize::from(address & 0x7f)].push.is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write(&mut self, address: u16, opcode: Opcode, at: u32) {
        let byte = &mut self.bytes[usize::from(address & 0x7f)];
        if is_push(opcode) {
            byte.push = Some(Push {
                at,
                is_return_address: matches!(opcode.operation, O::Jsr | O::Brk),
                is_pulled: false,
            });
            self.live |= 1 << (address & 0x7f);
        } else {
            *byte = Byte { is_named: byte.is_named || is_by_name(opcode), push: None };
        }
    }

    #[inline]
    pub(super) fn read(&mut self, address: u16, opcode: Opcode, case: &mut Case) {
        let byte = &mut self.bytes[usize::from(address & 0x7f)];
        let Some(push) = &mut byte.push else { return };
        if is_pull(opcode, address) {
            push.is_pulled = true;
            self.live &= !(1 << (address & 0x7f));
        } else if byte.is_named && (push.is_pulled || is_by_name(opcode))
            || push.is_pulled && opcode.operation != O::Bit
        {
            let message = format!(
                "the stack overwrites the variable at ${:02X}, which is read again at ${:04X}",
                address & 0xff,
                case.at & 0xffff
            );
            case.find(&STACK_OVERFLOW, push.at, message);
            byte.push = None;
        }
    }

    /// For the first push past RAM.
    #[cold]
    pub(super) fn run_out(&self, case: &mut Case) {
        let pending = |byte: &Byte| byte.push.filter(|push| !push.is_pulled);
        if pending(&self.bytes[0]).is_some()
            && self.bytes.iter().filter_map(pending).any(|push| push.is_return_address)
        {
            case.find(
                &STACK_OVERFLOW,
                case.at,
                "the stack has filled all of RAM, and runs on into the TIA".into(),
            );
        }
    }

    /// `txs`. What was pushed and never pulled was being stored; a return address left behind is done with.
    pub(super) fn move_to(&mut self, pointer: u8) {
        let mut live = self.live;
        while live != 0 {
            let index = live.trailing_zeros();
            live &= live - 1;
            let push = &mut self.bytes[index as usize].push;
            match push {
                Some(Push { is_return_address: true, .. }) if index + 0x80 > pointer.into() => continue,
                Some(Push { is_return_address: true, is_pulled, .. }) => *is_pulled = true,
                _ => *push = None,
            }
            self.live &= !(1 << index);
        }
    }
}
