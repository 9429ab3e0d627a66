//! What our operating system promises to programs.

use beamrace_atari8::Atari8;
use beamrace_machine::Machine;

use crate::{STARTED, hosted, memory, run, run_holding};

const SCREEN: u32 = 0xbc40;

fn started(code: &str) -> Atari8 {
    let mut atari = hosted(code, &[]);
    run(&mut atari, STARTED);
    atari
}

/// A command to CIO on channel 0, with a buffer of 40 bytes.
fn cio(command: &str, buffer: &str) -> String {
    format!(
        "ldx #0 / stx ICBLH / lda #40 / sta ICBLL / lda #{command} / sta ICCOM
         lda #<{buffer} / sta ICBAL / lda #>{buffer} / sta ICBAH / jsr CIOV"
    )
}

#[test]
fn a_program_starts_in_the_documented_state() {
    let atari = started("jmp .");
    let word = |address: u32| memory::<2>(&atari, address).iter().rfold(0, |word, byte| word << 8 | byte);
    assert_eq!([0x58, 0x230, 0x2e5, 0x2e7].map(word), [SCREEN, 0xbc20, 0xbc1f, 0x0700]);
    assert_eq!([0x6a, 0x22f, 0x10, 0x2f4].map(|at| atari.peek(at).unwrap()), [0xc0, 0x22, 0xc0, 0xe0]);
    assert_eq!(memory(&atari, 0x2c4), [0x28, 0xca, 0x94, 0x46, 0x00]);
}

#[test]
fn both_vertical_blank_stages_and_the_timers_run_and_critic_stops_the_second() {
    let mut atari = started(
        "lda #0 / sta $80 / sta $81 / sta $82 / lda #<Timer / sta CDTMA2 / lda #>Timer / sta CDTMA2+1
         lda #6 / ldx #>First / ldy #<First / jsr SETVBV / lda #7 / ldx #>Second / ldy #<Second / jsr SETVBV
         lda #2 / ldx #0 / ldy #20 / jsr SETVBV / jmp .
         First: inc $80 / jmp SYSVBV / Second: inc $81 / jmp XITVBV / Timer: lda $81 / sta $82 / rts",
    );
    run(&mut atari, 30);
    let [first, second, timer] = memory(&atari, 0x80);
    // The timer's routine comes before the deferred one, in its twentieth frame.
    assert_eq!((first, timer), (second, 19));
    atari.poke(0x42, 1);
    run(&mut atari, 5);
    assert_eq!(memory(&atari, 0x80), [first + 5, second]);
}

#[test]
fn shadows_go_to_the_chips_and_come_from_the_controls() {
    let mut atari = started("lda #$36 / sta COLOR4 / jmp .");
    let pixels = run_holding(&mut atari, 2, "left fire key.q").picture.unwrap().raster.unwrap().pixels;
    assert_eq!(pixels[0], 0x36);
    assert_eq!([0x278, 0x284, 0x2fc].map(|at| atari.peek(at).unwrap()), [0x0b, 0, 0x2f]);
}

#[test]
fn the_editor_prints_a_line_and_reads_one() {
    let (print, read) = (cio("PUTREC", "Text"), cio("GETREC", "$600"));
    let mut atari = started(&format!("{print} / {read} / jmp . / Text: .byte \"Hi!\", EOL"));
    // Screen codes, after a margin of two.
    assert_eq!(memory(&atari, SCREEN), [0, 0, 0x28, 0x69, 0x01, 0]);
    for key in ["key.o", "key.x", "key.backspace", "key.k", "key.return"] {
        run_holding(&mut atari, 4, key);
        run(&mut atari, 4);
    }
    assert_eq!(memory(&atari, 0x600), [b'O', b'K', 0x9b].map(u32::from));
}

#[test]
fn a_call_to_a_part_that_it_lacks_stops_with_the_address_and_the_remedy() {
    for entry in ["$D800", "$EF9C"] {
        let stop = started(&format!("nop / jsr {entry} / jmp .")).stopped().unwrap();
        assert!(stop.message.contains(entry) && stop.message.contains("--firmware"), "{}", stop.message);
        assert_eq!(stop.address, 0x2001);
    }
}

#[test]
fn reset_starts_again_through_dosini_and_keeps_memory() {
    let mut atari = started(
        "lda #7 / sta $600 / lda #<Again / sta DOSINI / lda #>Again / sta DOSINI+1 / jmp .
         Again: inc $600 / rts",
    );
    run_holding(&mut atari, 3, "reset");
    run(&mut atari, STARTED);
    assert_eq!((atari.peek(0x600), atari.stopped()), (Some(8), None));
}

#[test]
fn a_program_does_not_find_option_held_from_the_boot() {
    assert_eq!(started("lda CONSOL / and #7 / sta $80 / jmp .").peek(0x80), Some(7));
}
