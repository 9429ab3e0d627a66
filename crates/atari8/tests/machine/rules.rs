//! Each rule, with a faulty program and a clean one.

use beamrace_machine::{Machine, Output};

use crate::{Breaches, STARTED, hosted};

/// Each rule that is broken, with the address that is blamed.
fn broken(code: &str) -> Vec<(&'static str, u32)> {
    let (mut atari, mut breaches) = (hosted(code, &[]), Breaches::default());
    for _ in 0..STARTED {
        atari.run(&mut Output::default(), &mut breaches);
    }
    let mut found: Vec<_> = breaches.0.iter().map(|breach| (breach.rule.name, breach.address)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

fn rules(code: &str) -> Vec<&'static str> {
    let mut names: Vec<_> = broken(code).into_iter().map(|(name, _)| name).collect();
    names.dedup();
    names
}

/// The handler is at $2100, and `list` is the whole display.
fn with_dli(list: &str, handler: &str) -> String {
    format!(
        "lda #<Dli / sta VDSLST / lda #>Dli / sta VDSLST+1 / lda #<List / sta SDLSTL / lda #>List / sta SDLSTH
         lda #$C0 / sta NMIEN / ldx #0 / ldy #0 / jmp .
         List: .byte {list}, $41 / .word List / org $2100 / Dli: {handler}"
    )
}

fn lines(count: usize) -> String {
    format!("{} rti", "sta WSYNC /".repeat(count))
}

#[test]
fn interrupt_clobber() {
    assert_eq!(broken(&with_dli("$F0", "ldx #5 / stx COLBK / rti")), [("interrupt-clobber", 0x2105)]);
    assert_eq!(broken(&with_dli("$F0", "stx $80 / ldx #5 / stx COLBK / ldx $80 / rti")), []);
    let vertical_blank = |ending: &str| {
        rules(&format!(
            "lda #7 / ldx #>Vbi / ldy #<Vbi / jsr SETVBV / lda #1 / ldx #2 / ldy #3 / jmp . / Vbi: {ending}"
        ))
    };
    assert_eq!(vertical_blank("pla / tax / pla / tay / pla / rti"), ["interrupt-clobber"]);
    assert_eq!(vertical_blank("ldx #9 / jmp XITVBV"), [""; 0]);
}

#[test]
fn interrupt_nesting() {
    assert_eq!(rules(&with_dli("$F0, $F0", &lines(10))), ["interrupt-nesting"]);
    assert_eq!(rules(&with_dli("$F0, $F0", &lines(8))), [""; 0]);
    // The last of 29 rows ends on line 239.
    let to_the_bottom = format!("{}$F0", "$70, ".repeat(28));
    assert_eq!(rules(&with_dli(&to_the_bottom, &lines(11))), ["interrupt-nesting"]);
    assert_eq!(rules(&with_dli(&to_the_bottom, &lines(9))), [""; 0]);
}

/// The operating system clears the RAM that it can see, and not what lies under it.
#[test]
fn uninitialized_read() {
    let under_the_rom = |first: &str| {
        format!(
            "sei / lda #0 / sta NMIEN / lda #$FE / sta PORTB / {first} / lda $E000 / sta COLBK / Spin: inx / jmp Spin"
        )
    };
    assert_eq!(broken(&under_the_rom("bit $80")), [("uninitialized-read", 0x200d)]);
    assert_eq!(broken(&under_the_rom("sta $E000")), []);
}

#[test]
fn stack_overflow() {
    let nested = |depth: u8| {
        format!(
            "lda #1 / sta $140 / ldx #{depth} / jsr Deeper / lda $140 / sta COLOR4 / jmp .
             Deeper: dex / beq Back / jsr Deeper / Back: rts"
        )
    };
    assert_eq!(rules(&nested(110)), ["stack-overflow"]);
    assert_eq!(rules(&nested(60)), [""; 0]);
    assert_eq!(rules("Again: jsr Again"), ["stack-overflow"]);
}

#[test]
fn hang() {
    assert_eq!(broken("nop / .byte 2"), [("hang", 0x2001)]);
    assert_eq!(rules("sei / lda #0 / sta NMIEN / jmp ."), ["hang"]);
    assert_eq!(rules("sei / jmp ."), [""; 0]);
}
