//! The registers, and the way from a fetched byte to its row of the table.

use crate::table::opcode;
use crate::{Bus, Condition, OPCODES, Opcode, Operation, Page, Pair, Register};

/// The bits of F.
pub mod flag {
    pub const CARRY: u8 = 0x01;
    pub const SUBTRACT: u8 = 0x02;
    /// Also overflow.
    pub const PARITY: u8 = 0x04;
    pub const HALF_CARRY: u8 = 0x10;
    pub const ZERO: u8 = 0x40;
    pub const SIGN: u8 = 0x80;
    /// Bits 3 and 5, which most instructions copy from their result.
    pub const COPIES: u8 = 0x28;
}

const NMI_HANDLER: u16 = 0x66;
const NMI_T_STATES: u8 = 11;
/// The bits of R that count.
const REFRESH_BITS: u8 = 0x7f;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cpu {
    pub pc: u16,
    /// By [`Register`]. Only the top bit of R is here.
    pub(crate) registers: [u8; 16],
    /// BC', DE', HL' and AF', each with its low byte first.
    pub others: [u8; 8],
    pub(crate) refresh: u8,
    /// The address latch, also called WZ. It shows in the flags after `bit n,(hl)`.
    pub memptr: u16,
    /// The flags if the last instruction worked them out, or else 0. It shows after `scf` and `ccf`.
    pub q: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    pub(crate) is_halted: bool,
}

impl Condition {
    /// The flag that it tests.
    #[inline]
    pub(crate) fn flag(self) -> u8 {
        [flag::ZERO, flag::CARRY, flag::PARITY, flag::SIGN][self as usize / 2]
    }
}

impl Cpu {
    #[inline]
    pub fn get(&self, register: Register) -> u8 {
        match (register, self.registers[register as usize]) {
            (Register::R, top) => top | self.refresh & REFRESH_BITS,
            (_, value) => value,
        }
    }

    #[inline]
    pub fn set(&mut self, register: Register, mut value: u8) {
        if register == Register::R {
            (self.refresh, value) = (value, value & !REFRESH_BITS);
        }
        self.registers[register as usize] = value;
    }

    #[inline]
    pub fn pair(&self, pair: Pair) -> u16 {
        u16::from_le_bytes([self.registers[2 * pair as usize], self.registers[2 * pair as usize + 1]])
    }

    #[inline]
    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        self.registers[2 * pair as usize..][..2].copy_from_slice(&value.to_le_bytes());
    }

    /// Whether it waits for an interrupt. `pc` is then just past the `halt`.
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// Accounts for the opcode fetches of a halt, so that a machine can skip it.
    #[inline]
    pub fn idle(&mut self, m1_cycles: u64) {
        self.refresh = self.refresh.wrapping_add(m1_cycles as u8);
    }

    /// Pushes `pc` and goes to `address`, out of a halt if need be.
    pub fn enter(&mut self, bus: &mut impl Bus, address: u16) {
        self.push(bus, self.pc);
        (self.pc, self.memptr, self.q, self.is_halted) = (address, address, 0, false);
    }

    pub fn take_nmi(&mut self, bus: &mut impl Bus) {
        bus.spend(NMI_T_STATES, 1);
        self.idle(1);
        self.iff1 = false;
        self.enter(bus, NMI_HANDLER);
    }

    /// Runs one instruction, or one round of a block instruction. It is not for a halted processor.
    ///
    /// There is an arm for each plain opcode, so that an optimised build folds the table away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, bus: &mut impl Bus) {
        let byte = self.fetch(bus);
        macro_rules! arms {
            ($($code:literal)*) => {
                match byte {
                    $($code => self.execute(bus, const { &opcode(Page::Plain, $code) }),)*
                    0xcb | 0xdd | 0xed | 0xfd => self.look_up(bus, byte),
                }
            };
        }
        arms!(
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35
            36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68
            69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99 100
            101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119 120 121 122 123 124
            125 126 127 128 129 130 131 132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147 148
            149 150 151 152 153 154 155 156 157 158 159 160 161 162 163 164 165 166 167 168 169 170 171 172
            173 174 175 176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191 192 193 194 195 196
            197 198 199 200 201 202 204 205 206 207 208 209 210 211 212 213 214 215 216 217 218 219 220 222
            223 224 225 226 227 228 229 230 231 232 233 234 235 236 238 239 240 241 242 243 244 245 246 247
            248 249 250 251 252 254 255
        );
    }

    /// As [`Cpu::step`], but by looking the instruction up, which is slow and takes little code.
    pub fn interpret(&mut self, bus: &mut impl Bus) {
        let first = self.fetch(bus);
        self.look_up(bus, first);
    }

    /// Runs the instruction that begins with `first`, which has been fetched.
    #[inline(never)]
    fn look_up(&mut self, bus: &mut impl Bus, first: u8) {
        let page = match first {
            0xcb => Page::Cb,
            0xed => Page::Ed,
            0xdd => Page::Dd,
            0xfd => Page::Fd,
            _ => Page::Plain,
        };
        let byte = if page == Page::Plain { first } else { self.fetch(bus) };
        let mut opcode: &Opcode = &OPCODES[page as usize][usize::from(byte)];
        if opcode.operation == Operation::Prefix {
            if byte == 0xcb {
                let page = if page == Page::Dd { Page::DdCb } else { Page::FdCb };
                opcode = &OPCODES[page as usize][usize::from(bus.fetch(self.pc.wrapping_add(1)))];
            } else {
                // The later prefix wins, and leaves this one as a `nop`.
                self.pc = self.pc.wrapping_sub(1);
                opcode = &OPCODES[0][0];
            }
        }
        self.execute(bus, opcode);
        self.pc = self.pc.wrapping_add(opcode.page.is_indexed_bits().into());
    }

    #[inline]
    pub(crate) fn holds(&self, condition: Condition) -> bool {
        (self.flags() & condition.flag() != 0) == (condition as u8 % 2 == 1)
    }

    #[inline]
    pub(crate) fn flags(&self) -> u8 {
        self.get(Register::F)
    }

    #[inline]
    pub(crate) fn set_flags(&mut self, flags: u8) {
        self.set(Register::F, flags);
        self.q = flags;
    }

    /// Adds to a pair, and gives what it was.
    #[inline]
    pub(crate) fn advance(&mut self, pair: Pair, by: i16) -> u16 {
        let before = self.pair(pair);
        self.set_pair(pair, before.wrapping_add_signed(by));
        before
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let address = self.pc;
        // In this order the compiler need not load `pc` again, whatever the read may have called.
        let byte = bus.fetch(address);
        self.pc = address.wrapping_add(1);
        byte
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, bus: &mut impl Bus, word: u16) {
        let (top, [low, high]) = (self.advance(Pair::Sp, -2), word.to_le_bytes());
        bus.write(top.wrapping_sub(1), high);
        bus.write(top.wrapping_sub(2), low);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let top = self.advance(Pair::Sp, 2);
        u16::from_le_bytes([bus.read(top), bus.read(top.wrapping_add(1))])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// An instruction at address 0, with a note of all that is done to it.
    #[derive(Debug, PartialEq)]
    struct Log([u8; 4], Vec<(&'static str, u16, u8)>);

    impl Bus for Log {
        fn read(&mut self, address: u16) -> u8 {
            self.1.push(("read", address, 0));
            self.0.get(usize::from(address)).copied().unwrap_or(address as u8)
        }

        fn write(&mut self, address: u16, value: u8) {
            self.1.push(("write", address, value));
        }

        fn input(&mut self, port: u16) -> u8 {
            self.1.push(("input", port, 0));
            port as u8
        }

        fn output(&mut self, port: u16, value: u8) {
            self.1.push(("output", port, value));
        }

        fn spend(&mut self, t_states: u8, m1_cycles: u8) {
            self.1.push(("spend", t_states.into(), m1_cycles));
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 20, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_step_does_what_its_row_does(registers: [u8; 16], [third, fourth]: [u8; 2]) {
            for (prefix, byte) in (0..=255).flat_map(|it| (0..=255).map(move |byte| (it, byte))) {
                let fresh = || (Cpu { registers, ..Cpu::default() }, Log([prefix, byte, third, fourth], Vec::new()));
                let (mut stepped, mut looked_up) = (fresh(), fresh());
                stepped.0.step(&mut stepped.1);
                looked_up.0.interpret(&mut looked_up.1);
                prop_assert_eq!(stepped, looked_up);
            }
        }
    }
}
