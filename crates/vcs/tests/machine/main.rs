//! The console, through small programs. Expected values are from the chips' documents and from Stella 6.7.

mod cartridges;
mod picture;
mod properties;
mod riot;
mod rules;
mod waits;

use beamrace_asm::dasm_dialect::{self, NoFiles};
use beamrace_asm::{Severity, Sources};
use beamrace_machine::{Machine, Observer, Output, Unwatched, Violation};
use beamrace_vcs::{Settings, Vcs};

const PRELUDE: &str = " processor 6502\n include \"vcs.h\"\n include \"macro.h\"\n";

/// Statements are parted by `/`, and a label has a colon after it.
fn assemble(source: &str) -> Vec<u8> {
    let statements = source.split(['/', '\n']).map(str::trim);
    let text: String =
        statements.flat_map(|it| [if it.contains(':') { "" } else { " " }, it, "\n"]).collect();
    let mut sources = Sources::default();
    let file = sources.add("test.asm", &format!("{PRELUDE}{text}"));
    let assembly = dasm_dialect::assemble(&mut sources, &[file], &[], &mut NoFiles);
    assert_eq!(
        assembly.diagnostics.count(Severity::Error),
        0,
        "{}",
        assembly.diagnostics.render(&sources, false)
    );
    assembly.image
}

/// A 4K cartridge that starts at its first statement.
fn bare(code: &str) -> Vec<u8> {
    assemble(&format!("org $F000 / Start: / {code} / org $FFFC / .word Start, Start"))
}

/// Clears the console, then runs `work` in every frame of 262 lines, from the start of line 30.
fn framed_source(work: &str, routines: &str) -> String {
    format!(
        "CLEAN_START / Frame: VERTICAL_SYNC / ldx #30 / Top: sta WSYNC / dex / bne Top
         lda #255 / sta TIM64T / sta WSYNC / {work}
         Wait: lda INTIM / cmp #200 / bcs Wait / sta WSYNC
         ldx #181 / Rest: sta WSYNC / dex / bne Rest / jmp Frame / {routines}"
    )
}

fn framed(work: &str) -> Vec<u8> {
    bare(&framed_source(work, ""))
}

fn power_on(image: &[u8], settings: &[(&str, &str)]) -> Vcs {
    let mut all = Settings::default();
    for (name, value) in settings {
        all.set(name, value).unwrap();
    }
    Vcs::load(image, &all).unwrap()
}

fn run(vcs: &mut Vcs, frames: usize) -> Output {
    let mut output = Output::full();
    for _ in 0..frames {
        output.clear();
        vcs.run(&mut output, &mut Unwatched);
    }
    output
}

/// The first bytes of RAM, once a program that runs straight through has stopped.
fn results<const N: usize>(code: &str) -> [u32; N] {
    let mut vcs = power_on(&bare(&format!("{code} / jmp .")), &[]);
    run(&mut vcs, 2);
    ram(&vcs)
}

fn ram<const N: usize>(vcs: &Vcs) -> [u32; N] {
    std::array::from_fn(|at| vcs.peek(0x80 + at as u32).unwrap())
}

#[derive(Default)]
struct Breaches(Vec<Violation>);

impl Observer for Breaches {
    const CHECKS_RULES: bool = true;

    fn violation(&mut self, violation: Violation) {
        self.0.push(violation);
    }
}
