//! The registers and the memory that each instruction touches. Most touch nothing in doubt, and then change no doubt.

use super::{Doubt, Doubts, Route, Shadow};
use crate::{Cpu, OPCODES, Opcode, Operand, Operation as O, Pair, Register};

/// With a bit for each [`Register`], this stands for the second set.
pub(super) const OTHERS: u32 = 1 << 16;

/// What an instruction moves. A number counts bytes.
#[derive(Clone, Copy)]
enum Traffic {
    None,
    Read(Operand, u8),
    Write(Operand, u8),
    Modify(Operand),
    Push,
    Pop,
    /// From `(hl)` to `(de)`, and from `(hl)` to a port.
    Copy,
    Send,
    Output(Operand),
    /// It is too rare to be worth describing.
    Other,
}

#[derive(Clone, Copy)]
struct Footprint {
    registers: u32,
    traffic: Traffic,
}

static FOOTPRINTS: [[Footprint; 256]; 7] = {
    let (mut table, mut index) = ([[Footprint { registers: 0, traffic: Traffic::None }; 256]; 7], 0);
    while index < 7 * 256 {
        let opcode = &OPCODES[index / 256][index % 256];
        table[index / 256][index % 256] =
            Footprint { registers: registers(opcode), traffic: traffic(opcode) };
        index += 1;
    }
    table
};

const fn halves(pair: Pair) -> u32 {
    3 << (2 * pair as u32)
}

const fn named(operand: Option<Operand>) -> u32 {
    match operand {
        Some(Operand::Register(register)) => 1 << register as u32,
        Some(Operand::Pair(pair) | Operand::At(pair) | Operand::Indexed(pair)) => halves(pair),
        Some(Operand::PortC) => 1 << Register::C as u32,
        Some(Operand::OtherAf) => OTHERS,
        _ => 0,
    }
}

/// AF and SP are seldom in doubt for long, so every instruction is taken to touch them.
const fn registers(opcode: &Opcode) -> u32 {
    const MAIN: u32 = halves(Pair::Bc) | halves(Pair::De) | halves(Pair::Hl);
    let implied = match (opcode.operation, traffic(opcode)) {
        (O::Exx, _) => MAIN | OTHERS,
        (O::Djnz, _) => 1 << Register::B as u32,
        (_, Traffic::Copy) => MAIN,
        (_, Traffic::Send) => halves(Pair::Bc) | halves(Pair::Hl),
        _ => 0,
    };
    let [first, second, third] = opcode.operands;
    halves(Pair::Af) | halves(Pair::Sp) | implied | named(first) | named(second) | named(third)
}

const fn traffic(opcode: &Opcode) -> Traffic {
    use Operand::{Absolute, At, Indexed};
    let length = if let [Some(Operand::Pair(_)), ..] | [_, Some(Operand::Pair(_)), _] = opcode.operands {
        2
    } else {
        1
    };
    let (memory, is_first) = match opcode.operands {
        [Some(it @ (At(_) | Indexed(_) | Absolute)), ..] => (Some(it), true),
        [_, Some(it @ (At(_) | Indexed(_) | Absolute)), _] => (Some(it), false),
        _ => (None, false),
    };
    match (opcode.operation, memory, opcode.operands[0]) {
        (O::Push | O::Call | O::Rst, ..) => Traffic::Push,
        (O::Pop | O::Ret | O::Reti | O::Retn, ..) => Traffic::Pop,
        (O::Ldi | O::Ldd | O::Ldir | O::Lddr, ..) => Traffic::Copy,
        (O::Outi | O::Outd | O::Otir | O::Otdr, ..) => Traffic::Send,
        (O::Out, _, Some(port)) => Traffic::Output(port),
        (
            O::Cpi
            | O::Cpd
            | O::Cpir
            | O::Cpdr
            | O::Ini
            | O::Ind
            | O::Inir
            | O::Indr
            | O::Rld
            | O::Rrd
            | O::Prefix,
            ..,
        )
        | (O::Ex, Some(_), _) => Traffic::Other,
        (O::Jp, ..) | (_, None, _) => Traffic::None,
        (O::Ld, Some(place), _) if is_first => Traffic::Write(place, length),
        (
            O::Ld | O::Add | O::Adc | O::Sub | O::Sbc | O::And | O::Xor | O::Or | O::Cp | O::Bit,
            Some(place),
            _,
        ) => Traffic::Read(place, length),
        (_, Some(place), _) => Traffic::Modify(place),
    }
}

impl<S: Copy + Default> Doubts<S> {
    /// A quick [`Doubts::follow`] for an instruction that touches nothing in doubt. For any other it does nothing,
    /// and gives false.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn follow_sure(
        &self,
        cpu: &Cpu,
        opcode: &Opcode,
        bytes: [u8; 4],
        shadow: &mut impl Shadow<S>,
    ) -> bool {
        let Footprint { registers, traffic } = FOOTPRINTS[opcode.page as usize][usize::from(opcode.byte)];
        registers & self.doubted == 0
            && (matches!(traffic, Traffic::None) || traffic.tell_apart(cpu, opcode, bytes, shadow))
    }

    /// [`Doubts::follow_sure`] for a row of [`OPCODES`] that is known when compiling, so that the rest folds away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn follow_sure_row<const PAGE: usize, const BYTE: usize>(
        &self,
        cpu: &Cpu,
        bytes: [u8; 4],
        shadow: &mut impl Shadow<S>,
    ) -> bool {
        let Footprint { registers, traffic } = const { FOOTPRINTS[PAGE][BYTE] };
        registers & self.doubted == 0 && traffic.tell(cpu, const { &{ OPCODES[PAGE][BYTE] } }, bytes, shadow)
    }
}

impl Traffic {
    #[inline(never)]
    fn tell_apart<S: Default>(
        self,
        cpu: &Cpu,
        opcode: &Opcode,
        bytes: [u8; 4],
        shadow: &mut impl Shadow<S>,
    ) -> bool {
        self.tell(cpu, opcode, bytes, shadow)
    }

    /// Gives false, and tells nothing, if a byte to be read is in doubt.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tell<S: Default>(
        self,
        cpu: &Cpu,
        opcode: &Opcode,
        bytes: [u8; 4],
        shadow: &mut impl Shadow<S>,
    ) -> bool {
        let place = |operand| match operand {
            Operand::At(pair) => (cpu.pair(pair), Route::Pointer),
            Operand::Indexed(pair) => (cpu.pair(pair).wrapping_add(bytes[2] as i8 as u16), Route::Pointer),
            _ => (u16::from_le_bytes(opcode.operand_bytes(bytes)), Route::Named),
        };
        let is_taken =
            || if let Some(Operand::Condition(it)) = opcode.operands[0] { cpu.holds(it) } else { true };
        let (sp, hl) = (|| cpu.pair(Pair::Sp), || (cpu.pair(Pair::Hl), Route::Pointer));
        match self {
            Self::None => true,
            Self::Push | Self::Pop if !is_taken() => true,
            Self::Read(operand, 1) => read(shadow, place(operand)),
            Self::Read(operand, _) => read_word(shadow, place(operand)),
            Self::Pop => read_word(shadow, (sp(), Route::Stack)),
            Self::Write(operand, 1) => write(shadow, place(operand)),
            Self::Write(operand, _) => {
                let (address, route) = place(operand);
                write(shadow, (address, route)) && write(shadow, (address.wrapping_add(1), route))
            }
            Self::Push => {
                write(shadow, (sp().wrapping_sub(1), Route::Stack))
                    && write(shadow, (sp().wrapping_sub(2), Route::Stack))
            }
            Self::Modify(operand) => read(shadow, place(operand)) && write(shadow, place(operand)),
            Self::Copy => read(shadow, hl()) && write(shadow, (cpu.pair(Pair::De), Route::Pointer)),
            Self::Send => read(shadow, hl()) && output(shadow, cpu.get(Register::C)),
            Self::Output(Operand::Port) => output(shadow, opcode.operand_bytes(bytes)[0]),
            Self::Output(_) => output(shadow, cpu.get(Register::C)),
            Self::Other => false,
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<S>(shadow: &mut impl Shadow<S>, (address, route): (u16, Route)) -> bool {
    let is_sure = shadow.is_sure(address);
    if is_sure {
        shadow.read(address, route);
    }
    is_sure
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_word<S>(shadow: &mut impl Shadow<S>, (address, route): (u16, Route)) -> bool {
    let next = address.wrapping_add(1);
    shadow.is_sure(next) && read(shadow, (address, route)) && read(shadow, (next, route))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write<S: Default>(shadow: &mut impl Shadow<S>, (address, route): (u16, Route)) -> bool {
    shadow.write(address, route, Doubt::default());
    true
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn output<S: Default>(shadow: &mut impl Shadow<S>, port: u8) -> bool {
    shadow.output(port, Doubt::default());
    true
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::Decision;
    use super::*;

    /// Notes what it is told. The bytes at some addresses are in doubt.
    #[derive(Debug, PartialEq)]
    struct Log(u16, Vec<(&'static str, u16, Option<Route>, u8)>);

    impl Shadow<()> for Log {
        fn is_sure(&self, address: u16) -> bool {
            address % 5 != self.0
        }

        fn read(&mut self, address: u16, route: Route) -> (u8, Doubt<()>) {
            self.1.push(("read", address, Some(route), 0));
            (address as u8, Doubt { bits: u8::from(!self.is_sure(address)), source: () })
        }

        fn write(&mut self, address: u16, route: Route, doubt: Doubt<()>) {
            self.1.push(("write", address, Some(route), doubt.bits));
        }

        fn output(&mut self, port: u8, doubt: Doubt<()>) {
            self.1.push(("output", port.into(), None, doubt.bits));
        }

        fn decide(&mut self, _: Decision, (): ()) {
            self.1.push(("decide", 0, None, 0));
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_quick_way_does_what_the_slow_way_does_or_nothing(
            registers: [u8; 16], operands: [u8; 2], doubted in 0..26_usize, bits in 1..=255_u8, unset in 0..5_u16,
        ) {
            let (cpu, mut doubts) = (Cpu { registers, ..Cpu::default() }, Doubts::<()>::default());
            let Doubts { registers, others, carry, .. } = &mut doubts;
            if let Some(doubt) = registers.iter_mut().chain(others).nth(doubted) {
                doubt.bits = bits;
            }
            carry.bits = (doubted == 24).into();
            doubts.take_stock();
            for opcode in OPCODES.as_flattened() {
                let mut bytes = opcode.encode(&operands[..if opcode.page.is_indexed_bits() { 1 } else { 2 }]);
                bytes.resize(4, 0);
                let bytes = bytes.try_into().unwrap();
                let (mut quick, mut slow, mut after) = (Log(unset, Vec::new()), Log(unset, Vec::new()), doubts);
                if doubts.follow_sure(&cpu, opcode, bytes, &mut quick) {
                    after.follow(&cpu, opcode, bytes, &mut slow);
                }
                prop_assert_eq!(quick, slow, "{}", opcode);
                prop_assert_eq!((after.registers, after.others, after.carry), (doubts.registers, doubts.others, doubts.carry), "{}", opcode);
            }
        }
    }
}
