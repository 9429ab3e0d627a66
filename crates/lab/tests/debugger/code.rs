//! Source lines and disassembly.

use beamrace_lab::System;
use beamrace_lab::debugger::{Debugger, Stride};

use crate::{COUNTER, add, built, forward, lawless, line};

fn listing(debugger: &Debugger, from: u32, count: usize) -> Vec<String> {
    debugger.instructions_from(from).take(count).map(|address| debugger.disassembled(address).text).collect()
}

fn words(debugger: &Debugger, addresses: std::ops::Range<u32>) -> Vec<Option<u32>> {
    addresses.map(|address| debugger.session().peek(address)).collect()
}

#[test]
fn a_line_has_the_cycles_of_all_that_it_makes() {
    let debugger = lawless(built(System::Vcs, COUNTER));
    let cycles = |text: &str| {
        debugger
            .source("main.asm")
            .unwrap()
            .lines
            .iter()
            .find(|line| line.text.contains(text))
            .unwrap()
            .cycles
            .clone()
    };
    // The macro is lda #, sta, sta, lsr and bne.
    assert_eq!(
        ["VERTICAL_SYNC", "bne .line", "jsr Inner", ".word"].map(cycles),
        [Some(12..=13), Some(2..=3), Some(6..=6), None]
    );
    let outer = debugger.address_of("Outer").unwrap();
    assert_eq!(listing(&debugger, outer, 5), ["inc count", "jsr Inner", "rts", "lda count", "sta $0181"]);
    assert_eq!(
        listing(&debugger, debugger.address_of("Frame").unwrap(), 3),
        ["lda #$0E", "sta WSYNC", "sta VSYNC"]
    );
    assert_eq!(debugger.instructions_before(outer + 6, 3), [outer, outer + 2, outer + 5]);
    assert_eq!(debugger.variables(), [("count", 0x80), ("copy", 0x81), ("never", 0x82)]);
}

#[test]
fn code_that_has_changed_itself_is_told_from_its_source() {
    let mut debugger =
        lawless(built(System::Pdp1, "call\ngo,\tjsp sub\n\tjmp go\nsub,\tdap out\nout,\tjmp .\nstart go\n"));
    let out = debugger.address_of("out").unwrap();
    assert!(!debugger.is_rewritten(out));
    add(&mut debugger, "main.asm:5");
    forward(&mut debugger, Stride::Continue);
    assert_eq!((line(&debugger), debugger.is_rewritten(out)), ("out, jmp .".into(), true));
    assert_eq!(debugger.stack().len(), 2);
    assert_eq!(listing(&debugger, out - 1, 2), ["dap out", "jmp 5"]);
}

#[test]
fn every_6502_instruction_assembles_to_the_bytes_that_it_came_from() {
    let source = |lines: &[String]| {
        format!(" processor 6502\n org $F000\n {}\n org $FFFC\n .word $F000,0\n", lines.join("\n "))
    };
    let opcodes = beamrace_mos6502::OPCODES
        .iter()
        .zip(0..=255)
        .filter(|(it, code)| it.encode() == Some(*code) && it.cycles().is_some());
    let bytes: Vec<_> =
        opcodes.flat_map(|(it, code)| [code, 0x34, 0x12].into_iter().take(it.length().into())).collect();
    let first = lawless(built(
        System::Vcs,
        &source(&bytes.iter().map(|byte| format!(".byte {byte}")).collect::<Vec<_>>()),
    ));
    let span = 0xf000..0xf000 + bytes.len() as u32;
    let count = first.instructions_from(span.start).take_while(|address| span.contains(address)).count();
    let second = lawless(built(System::Vcs, &source(&listing(&first, span.start, count))));
    assert!(count > 200 && words(&first, span.clone()) == words(&second, span));
}

#[test]
fn any_pdp1_word_assembles_to_the_word_that_it_came_from() {
    let mut random = fastrand::Rng::with_seed(1);
    let masks = [0o777777, 0o770077, 0o777000, 0o777007];
    let source = |lines: Vec<String>| format!("words\n100/\n\t{}\nstart 100\n", lines.join("\n\t"));
    let first = (0..3000).map(|nth| format!("{:o}", random.u32(..) & masks[nth % 4])).collect();
    let first = lawless(built(System::Pdp1, &source(first)));
    let second = lawless(built(System::Pdp1, &source(listing(&first, 0o100, 3000))));
    for address in 0o100..0o100 + 3000 {
        assert_eq!(
            first.session().peek(address),
            second.session().peek(address),
            "{}",
            first.disassembled(address).text
        );
    }
}
