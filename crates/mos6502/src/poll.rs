//! A loop that does nothing but read one address until it likes what it finds.

use crate::cpu::same_page;
use crate::{Cpu, Mode, OPCODES, Operation as O};

/// An absolute read, perhaps a test against a constant, and a branch back to the read.
///
/// A second turn that reads the same value changes no register, so a machine that knows when the value will change
/// can leave out the turns until then.
#[derive(Clone, Copy, Debug)]
pub struct Poll {
    /// What it reads.
    pub address: u16,
    /// In each turn.
    pub cycles: u8,
    /// Of its instructions. With no test, the branch's is there twice.
    pub opcodes: [u8; 3],
    read: O,
    test: Option<(O, u8)>,
    branch: O,
}

impl Poll {
    /// The loop whose read ends just before `pc`. `rom` gives a byte if it is fixed and reading it does nothing.
    #[inline]
    pub fn around(pc: u16, rom: impl Fn(u16) -> Option<u8>) -> Option<Self> {
        let head = pc.wrapping_sub(3);
        let byte = |nth: u16| rom(head.wrapping_add(nth));
        let has_test = OPCODES[usize::from(byte(3)?)].mode == Mode::Immediate;
        let length = if has_test { 7 } else { 5 };
        if byte(length - 1)? != (length as u8).wrapping_neg() {
            return None;
        }
        let opcodes = [byte(0)?, byte(3)?, byte(length - 2)?];
        let [read, test, branch] = opcodes.map(|code| OPCODES[usize::from(code)]);
        let is_compare = |operation| matches!(operation, O::Cmp | O::Cpx | O::Cpy);
        let read_repeats = is_compare(read.operation)
            || matches!(read.operation, O::Lda | O::Ldx | O::Ldy | O::Lax | O::Bit);
        let test_repeats = !has_test
            || is_compare(test.operation)
            || read.operation == O::Lda && matches!(test.operation, O::And | O::Ora | O::Eor);
        if read.mode != Mode::Absolute || branch.mode != Mode::Relative || !read_repeats || !test_repeats {
            return None;
        }
        // The branch's dummy reads must do nothing either.
        let end = head.wrapping_add(length);
        rom(end).and(rom(same_page(end, head)))?;
        Some(Self {
            address: u16::from_le_bytes([byte(1)?, byte(2)?]),
            cycles: 7 + 2 * u8::from(has_test) + u8::from(same_page(end, head) != head),
            opcodes,
            read: read.operation,
            test: has_test.then_some((test.operation, byte(4)?)),
            branch: branch.operation,
        })
    }

    /// Takes a processor from the end of one read to the end of the next, which finds `value`.
    /// `None` if it leaves the loop instead.
    #[inline]
    pub fn turn(&self, mut cpu: Cpu, value: u8) -> Option<Cpu> {
        if let Some((test, constant)) = self.test {
            cpu.consume(test, constant);
        }
        cpu.takes(self.branch).then(|| {
            cpu.consume(self.read, value);
            cpu
        })
    }
}
