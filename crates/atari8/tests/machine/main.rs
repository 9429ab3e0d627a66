//! The computer and our operating system, through small programs. Expected values are from Atari's hardware and
//! operating system manuals, and from the figures that Acid800 and Altirra agree on.

mod media;
mod memory;
mod os;
mod picture;
mod pokey;
mod properties;
mod rules;
mod timing;

use std::sync::LazyLock;

use beamrace_asm::dasm_dialect::{self, Files, Found};
use beamrace_asm::{Assembly, Severity, Sources, SymbolKind};
use beamrace_atari8::media::{Medium, Segment};
use beamrace_atari8::{Atari8, FIRMWARE_SOURCE, Firmware, Settings};
use beamrace_machine::{Controls, Machine, Observer, Output, Unwatched, Violation};

/// By then our operating system has started a program, and that has had a few frames.
const STARTED: usize = 16;

struct FirmwareFiles;

impl Files for FirmwareFiles {
    fn find(&mut self, name: &str, _: &str, _: &[String]) -> Result<Option<Found>, String> {
        let file = FIRMWARE_SOURCE.get_file(name).or_else(|| FIRMWARE_SOURCE.get_file(format!("os/{name}")));
        Ok(file.map(|file| Found { name: name.into(), bytes: file.contents().into() }))
    }

    fn text(&self, bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into_owned()
    }
}

/// Statements are parted by `/`, and a label has a colon after it.
fn assemble(source: &str) -> Assembly {
    let statements = source.split(['/', '\n']).map(str::trim);
    let text: String =
        statements.flat_map(|it| [if it.contains(':') { "" } else { " " }, it, "\n"]).collect();
    let mut sources = Sources::default();
    let file = sources.add("test.asm", &text);
    let assembly = dasm_dialect::assemble(&mut sources, &[file], &[], &mut FirmwareFiles);
    assert!(
        assembly.diagnostics.count(Severity::Error) == 0,
        "{}",
        assembly.diagnostics.render(&sources, false)
    );
    assembly
}

fn bytes_at(origin: u16, code: &str) -> Vec<u8> {
    assemble(&format!("processor 6502 / include atari.h / org {origin} / {code}")).image
}

static OUR_OS: LazyLock<Firmware> = LazyLock::new(|| {
    let os = assemble("include main.asm");
    let labels = os.debug_info.symbols().filter(|it| it.kind == SymbolKind::Label && !it.is_local);
    Firmware::partial(&os.image, labels.map(|label| label.value as u16).collect()).unwrap()
});

fn settings(given: &[(&str, &str)]) -> Settings {
    let mut all = Settings::default();
    for (name, value) in given {
        all.set(name, value).unwrap();
    }
    all
}

fn program(code: &str) -> Vec<Segment> {
    vec![Segment { address: 0x2000, bytes: bytes_at(0x2000, code) }]
}

/// A program at $2000, under our operating system.
fn hosted(code: &str, given: &[(&str, &str)]) -> Atari8 {
    Atari8::load(Medium::Executable(program(code)), OUR_OS.clone(), &settings(given))
}

/// A program in place of the operating system, which starts with page 0 cleared. Interrupts go to `Handler`.
fn bare(code: &str, given: &[(&str, &str)]) -> Atari8 {
    let handler = if code.contains("Handler:") { "" } else { "Handler: rti" };
    let rom = bytes_at(
        0xc000,
        &format!(
            "cld / ldx #$FF / txs / inx / txa / Clear: sta 0,x / inx / bne Clear / {code} / {handler}
             org $FFFA / .word Handler, $C000, Handler"
        ),
    );
    Atari8::load(Medium::Executable(Vec::new()), Firmware::whole(&rom).unwrap(), &settings(given))
}

/// Gives the last frame's picture, and all the sound.
fn run_holding(atari: &mut Atari8, frames: usize, held: &str) -> Output {
    let mut output = Output::full();
    for _ in 0..frames {
        output.picture = Output::drawn().picture;
        atari.set_controls(&Controls::parse(held, Atari8::DESCRIPTION).unwrap());
        atari.run(&mut output, &mut Unwatched);
    }
    output
}

fn run(atari: &mut Atari8, frames: usize) -> Output {
    run_holding(atari, frames, "")
}

fn memory<const N: usize>(atari: &Atari8, from: u32) -> [u32; N] {
    std::array::from_fn(|at| atari.peek(from + at as u32).unwrap())
}

/// The bytes from $80, once a bare program that runs straight through has stopped.
fn results<const N: usize>(code: &str, given: &[(&str, &str)]) -> [u32; N] {
    let mut atari = bare(&format!("{code} / jmp ."), given);
    run(&mut atari, 3);
    memory(&atari, 0x80)
}

#[derive(Default)]
struct Breaches(Vec<Violation>);

impl Observer for Breaches {
    const CHECKS_RULES: bool = true;

    fn violation(&mut self, violation: Violation) {
        self.0.push(violation);
    }
}
