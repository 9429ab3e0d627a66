//! The prefixed instructions. The usual ones have an arm each, as the plain ones do, and the rest are looked up.

use crate::table::opcode;
use crate::{Bus, Cpu, Page};

macro_rules! arms {
    ($cpu:ident, $bus:ident, $page:expr, $($code:literal)*) => {
        match $cpu.fetch($bus) {
            $($code => $cpu.execute($bus, const { &opcode($page, $code) }),)*
            byte => $cpu.look_up($bus, $page, byte),
        }
    };
}

impl Cpu {
    /// The rest of an instruction, after the prefix that [`Cpu::step_plain`] gave.
    #[inline]
    pub fn step_prefixed(&mut self, bus: &mut impl Bus, prefix: Page) {
        match prefix {
            Page::Cb => self.step_bits(bus),
            Page::Ed => self.step_extended(bus),
            Page::Dd => self.step_indexed::<false>(bus),
            _ => self.step_indexed::<true>(bus),
        }
    }

    /// `rl`, `rr`, `sla`, `sra` and `srl` of a register, `bit` of the accumulator, and `bit`, `res` and `set` of `(hl)`.
    #[inline(never)]
    fn step_bits(&mut self, bus: &mut impl Bus) {
        arms!(self, bus, Page::Cb,
            0x10 0x11 0x12 0x13 0x14 0x15 0x18 0x19 0x1a 0x1b 0x1c 0x1d 0x20 0x21 0x22 0x23 0x24 0x25 0x27
            0x28 0x2a 0x2c 0x2f 0x38 0x39 0x3a 0x3b 0x3c 0x3d 0x3f
            0x46 0x47 0x4e 0x4f 0x56 0x57 0x5e 0x5f 0x66 0x67 0x6e 0x6f 0x76 0x77 0x78 0x7a 0x7c 0x7e 0x7f
            0x86 0x8e 0x96 0x9e 0xa6 0xae 0xb6 0xbe 0xc6 0xce 0xd6 0xde 0xe6 0xee 0xf6 0xfe
        );
    }

    /// Sums and loads of words, `neg`, the usual ports and the blocks that go upward.
    #[inline(never)]
    fn step_extended(&mut self, bus: &mut impl Bus) {
        arms!(self, bus, Page::Ed,
            0x42 0x43 0x44 0x4a 0x4b 0x52 0x53 0x5a 0x5b 0x6a 0x78 0x79 0xa0 0xa2 0xa3 0xb0 0xb3
        );
    }

    /// Those that Zilog documents, but for a few rare ones.
    #[inline(never)]
    fn step_indexed<const IS_IY: bool>(&mut self, bus: &mut impl Bus) {
        arms!(self, bus, if IS_IY { Page::Fd } else { Page::Dd },
            0x09 0x19 0x21 0x23 0x2a 0x2b 0x34 0x35 0x36 0x39 0x46 0x4e 0x56 0x5e 0x66 0x6e
            0x70 0x71 0x72 0x73 0x74 0x75 0x77 0x7e 0x86 0x8e 0x96 0x9e 0xa6 0xae 0xb6 0xbe 0xe1 0xe5
        );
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
        fn an_arm_does_what_its_row_does(registers: [u8; 16], [third, fourth]: [u8; 2]) {
            for (prefix, byte) in [0xcb, 0xdd, 0xed, 0xfd].into_iter().flat_map(|it| (0..=255).map(move |byte| (it, byte))) {
                let fresh = || (Cpu { registers, ..Cpu::default() }, Log([prefix, byte, third, fourth], Vec::new()));
                let (mut stepped, mut looked_up) = (fresh(), fresh());
                stepped.0.step(&mut stepped.1);
                looked_up.0.interpret(&mut looked_up.1);
                prop_assert_eq!(stepped, looked_up);
            }
        }
    }
}
