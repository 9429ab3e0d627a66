//! The block instructions. One that repeats does a round, and steps back to be fetched again.

use crate::alu::{parity, sign_and_zero, subtract, when};
use crate::flag::{CARRY, COPIES, HALF_CARRY, PARITY, SIGN, SUBTRACT, ZERO};
use crate::{Bus, Cpu, Opcode, Operation as O, Pair, Register};

/// Bits 3 and 1 of a sum that the transfer makes on the side.
#[inline]
fn copies(sum: u8) -> u8 {
    sum & 0x08 | sum << 4 & 0x20
}

impl Cpu {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn block(&mut self, bus: &mut impl Bus, opcode: &Opcode) {
        let direction = if opcode.byte & 0x08 == 0 { 1 } else { -1 };
        let (a, before, address) = (self.get(Register::A), self.flags(), self.advance(Pair::Hl, direction));
        let may_repeat = opcode.t_states_taken != opcode.t_states;
        let (mut flags, has_more) = match opcode.operation {
            O::Ldi | O::Ldd | O::Ldir | O::Lddr => {
                let byte = bus.read(address);
                bus.write(self.advance(Pair::De, direction), byte);
                let has_more = self.advance(Pair::Bc, -1) != 1;
                let kept = before & (SIGN | ZERO | CARRY);
                (kept | copies(byte.wrapping_add(a)) | when(has_more, PARITY), has_more)
            }
            O::Cpi | O::Cpd | O::Cpir | O::Cpdr => {
                let (difference, flags) = subtract(a, bus.read(address), 0);
                let has_more = self.advance(Pair::Bc, -1) != 1;
                self.memptr = self.memptr.wrapping_add_signed(direction);
                let copies = copies(difference.wrapping_sub((flags & HALF_CARRY != 0).into()));
                let flags = flags & (SIGN | ZERO | HALF_CARRY | SUBTRACT) | before & CARRY;
                (flags | copies | when(has_more, PARITY), has_more && difference != 0)
            }
            O::Ini | O::Ind | O::Inir | O::Indr => {
                let port = self.advance(Pair::Bc, -0x100);
                let byte = bus.input(port);
                bus.write(address, byte);
                self.memptr = port.wrapping_add_signed(direction);
                self.port_flags(byte, self.memptr as u8, may_repeat)
            }
            _ => {
                self.advance(Pair::Bc, -0x100);
                let (byte, port) = (bus.read(address), self.pair(Pair::Bc));
                bus.output(port, byte);
                self.memptr = port.wrapping_add_signed(direction);
                self.port_flags(byte, self.get(Register::L), may_repeat)
            }
        };
        if may_repeat && has_more {
            bus.spend(opcode.t_states_taken - opcode.t_states, 0);
            self.pc = self.pc.wrapping_sub(2);
            self.memptr = self.pc.wrapping_add(1);
            flags = flags & !COPIES | (self.pc >> 8) as u8 & COPIES;
        }
        self.set_flags(flags);
    }

    /// Also gives whether there is more to move. The flags of a round that repeats are as David Banks measured.
    #[inline]
    fn port_flags(&self, byte: u8, addend: u8, may_repeat: bool) -> (u8, bool) {
        let (count, (sum, carries)) = (self.get(Register::B), byte.overflowing_add(addend));
        let is_negative = byte & SIGN != 0;
        let (mut parity_of, mut half_carries) = (sum & 7 ^ count, carries);
        if may_repeat && count != 0 {
            let next = count.wrapping_add_signed(i8::from(carries) * if is_negative { -1 } else { 1 });
            parity_of ^= next & 7;
            half_carries = (next ^ count) & HALF_CARRY != 0;
        }
        let flags = sign_and_zero(count) | when(is_negative, SUBTRACT) | parity(parity_of);
        (flags | when(half_carries, HALF_CARRY) | when(carries, CARRY), count != 0)
    }
}
