//! Both finders, run on a bare processor, beside the model.

use beamrace_kit::bricks::{self, CELLS};
use beamrace_lab::{Session, Setup};
use beamrace_mos6502::{Bus, Cpu};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::{Variables, build, walls};

const CALLER: u16 = 0x0300;
const JSR: u8 = 0x20;

struct Flat {
    memory: Vec<u8>,
    cycles: u32,
}

impl Bus for Flat {
    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.memory[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.memory[usize::from(address)] = value;
    }
}

impl Flat {
    fn put(&mut self, address: u32, bytes: &[u8]) {
        self.memory[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

fn code_of(widths: &[usize]) -> Vec<u8> {
    let letters = ["a", "b", ".", "c"].into_iter().cycle();
    let picture: String = widths.iter().zip(letters).map(|(&width, letter)| letter.repeat(width)).collect();
    bricks::parse(&format!("a = $36, b = $56, c = $16\nwall w\n|{picture}|")).unwrap()[0].rows()[0].code()
}

/// The game's rows, 2,000 random ones, and the extremes. A finder's time is a sum over the instructions that it
/// passes, so the slowest row has some equal bricks with one that takes up the rest, before them or after.
fn rows() -> Vec<Vec<u8>> {
    let mut rows: Vec<_> = walls().iter().flat_map(bricks::Wall::rows).map(bricks::Row::code).collect();
    for (count, width) in (0..12).flat_map(|count| (3..=45).map(move |width| (count, width))) {
        if count * width + 3 <= CELLS {
            let mut widths = vec![width; count];
            widths.push(CELLS - count * width);
            rows.push(code_of(&widths));
            widths.reverse();
            rows.push(code_of(&widths));
        }
    }
    let extras = (1..=12_usize)
        .prop_flat_map(|count| (Just(count), prop::collection::vec(0..count, CELLS - 3 * count)));
    let mut random = TestRunner::deterministic();
    for _ in 0..2000 {
        let (count, extras) = extras.new_tree(&mut random).unwrap().current();
        let widths = (0..count).map(|brick| 3 + extras.iter().filter(|&&it| it == brick).count());
        rows.push(code_of(&widths.collect::<Vec<_>>()));
    }
    rows
}

/// Holds a finder to the model in every cell of every row, and gives its most cycles, with the call.
fn worst_cycles(finder: &str) -> u32 {
    let game = Session::power_on(build(&[]), &Setup::default()).unwrap();
    let mut flat = Flat { memory: vec![0; 0x10000], cycles: 0 };
    let fixed = game.constant("FIXED_WINDOW");
    flat.put(fixed, &(fixed..0xFFE0).map(|address| game.peek(address).unwrap() as u8).collect::<Vec<_>>());
    let [low, high, ..] = game.constant(finder).to_le_bytes();
    flat.put(CALLER.into(), &[JSR, low, high]);
    let stores = game.constant("ROWS_READ") + game.constant("FACE_SECTION") + game.constant("HEAD_SIZE");
    flat.put(game.constant("pointer"), &stores.to_le_bytes()[..2]);
    let tail: Vec<u8> =
        (0..game.constant("TAIL_SIZE")).map(|at| game.element("FaceTail", at) as u8).collect();

    let mut worst = 0;
    let rows = rows();
    for code in &rows {
        flat.put(stores, &[&code[..], &tail].concat());
        for cell in 0..CELLS {
            let mut cpu = Cpu::default();
            (cpu.pc, cpu.s, cpu.a, cpu.p, flat.cycles) = (CALLER, 0xFF, cell as u8, cell as u8 % 2, 0);
            while cpu.pc != CALLER + 3 && flat.cycles < 2000 {
                cpu.step(&mut flat);
            }
            assert_eq!(usize::from(cpu.y), bricks::find(code, cell), "cell {cell} of {code:02X?}");
            worst = worst.max(flat.cycles);
        }
    }
    println!("{finder}: at most {worst} cycles in {} rows", rows.len());
    worst
}

#[test]
fn the_finder_by_bytes_agrees_with_the_model_and_takes_the_stated_time() {
    assert_eq!(worst_cycles("FindByBytes"), 663);
}

#[test]
fn the_finder_by_opcodes_agrees_with_the_model_and_takes_the_stated_time() {
    assert_eq!(worst_cycles("FindByOpcodes"), 429);
}
