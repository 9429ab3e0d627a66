//! The console, driven by small programs over a BIOS that only starts them.

mod memory;
mod picture;
mod properties;
mod rules;
mod sound;
mod timing;

use beamrace_asm::z80_dialect::{self, NoFiles};
use beamrace_asm::{Severity, Sources};
use beamrace_coleco::{Coleco, Firmware, Settings, VDP_WINDOW};
use beamrace_machine::{Machine, Observer, Output, Stop, Unwatched, Violation};

/// `:` separates statements, and a label ends with `>`.
fn assemble(origin: u16, code: &str) -> Vec<u8> {
    let statements = code.split([':', '\n']).map(|statement| match statement.split_once('>') {
        Some((label, rest)) => format!("{}: {rest}", label.trim()),
        None => format!(" {statement}"),
    });
    let mut sources = Sources::default();
    let file =
        sources.add("test.asm", &format!(" org {origin}\n{}\n", statements.collect::<Vec<_>>().join("\n")));
    let assembly = z80_dialect::assemble(&mut sources, &[file], &[], &mut NoFiles);
    assert_eq!(
        assembly.diagnostics.count(Severity::Error),
        0,
        "{}",
        assembly.diagnostics.render(&sources, false)
    );
    assembly.image
}

fn bios() -> Firmware {
    let mut image = vec![0xff; 8192];
    image[..6].copy_from_slice(&[0x31, 0x00, 0x74, 0xc3, 0x05, 0x80]); // ld sp,$7400; jp $8005
    image[0x66..0x69].copy_from_slice(&[0xc3, 0x02, 0x80]); // jp $8002
    Firmware::partial(&image).unwrap()
}

fn load(image: &[u8], settings: &[(&str, &str)]) -> Coleco {
    let mut chosen = Settings::default();
    for (name, value) in settings {
        chosen.set(name, value).unwrap();
    }
    Coleco::load(image, bios(), &chosen).unwrap()
}

/// `main` ends in a loop that reads a controller, which is no hang.
fn cartridge(main: &str, nmi: &str) -> Vec<u8> {
    assemble(
        0x8000,
        &format!("db $55,$aa : jp nmi : {main} : done> in a,($fc) : jr done : nmi> {nmi} : retn"),
    )
}

fn console(main: &str) -> Coleco {
    load(&cartridge(main, "nop"), &[])
}

fn control(first: u8, second: u8) -> String {
    format!("ld a,{first} : out ($bf),a : ld a,{second} : out ($bf),a")
}

fn registers(values: &[u8]) -> String {
    values.iter().zip(0x80..).map(|(&value, register)| control(value, register)).collect::<Vec<_>>().join(":")
}

fn frame(machine: &mut Coleco, output: &mut Output, observer: &mut impl Observer) {
    while machine.run(output, observer) == Stop::Paused {}
}

fn after(frames: u32, mut machine: Coleco) -> Coleco {
    (0..frames).for_each(|_| frame(&mut machine, &mut Output::default(), &mut Unwatched));
    machine
}

fn bytes<const N: usize>(machine: &Coleco, from: u32) -> [u8; N] {
    std::array::from_fn(|index| machine.peek(from + index as u32).unwrap() as u8)
}

fn put(machine: &mut Coleco, vram_address: u32, bytes: &[u8]) {
    (VDP_WINDOW + vram_address..).zip(bytes).for_each(|(address, &byte)| machine.poke(address, byte.into()));
}

fn register(machine: &Coleco, name: &str) -> u32 {
    machine.register(Coleco::DESCRIPTION.registers.iter().position(|register| register.name == name).unwrap())
}

#[derive(Default)]
struct Watcher {
    breaches: Vec<Violation>,
    calls: Vec<(u16, u16)>,
}

impl Observer for Watcher {
    const CHECKS_RULES: bool = true;

    fn call(&mut self, routine: u32, return_address: u32) {
        self.calls.push((routine as u16, return_address as u16));
    }

    fn violation(&mut self, violation: Violation) {
        self.breaches.push(violation);
    }
}

fn watch(frames: u32, mut machine: Coleco) -> Watcher {
    let mut watcher = Watcher::default();
    (0..frames).for_each(|_| frame(&mut machine, &mut Output::default(), &mut watcher));
    watcher
}
