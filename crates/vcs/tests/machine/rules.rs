//! For each rule, programs that break it and programs that only look as if they do.

use beamrace_machine::{Machine, Output};

use crate::{Breaches, assemble, bare, framed, framed_source, power_on};

fn breaches(image: &[u8], settings: &[(&str, &str)]) -> Breaches {
    let (mut vcs, mut breaches) = (power_on(image, settings), Breaches::default());
    for _ in 0..45 {
        vcs.run(&mut Output::default(), &mut breaches);
    }
    breaches
}

#[track_caller]
fn expect(rules: &[&str], image: &[u8], settings: &[(&str, &str)]) {
    let found = breaches(image, settings).0;
    let mut names: Vec<_> = found.iter().map(|violation| violation.rule.name).collect();
    names.sort_unstable();
    names.dedup();
    assert_eq!(names, rules, "{:?}", found.first());
}

/// `start` takes the place of the usual clearing.
fn unclear(start: &str, work: &str) -> Vec<u8> {
    bare(&framed_source(work, "").replace("CLEAN_START", start))
}

fn with_routines(work: &str, routines: &str) -> Vec<u8> {
    bare(&framed_source(work, routines))
}

#[test]
fn line_count() {
    let sometimes_long = |frame: u32| {
        let extra = format!("inc $80 / lda $80 / cmp #{frame} / bne Frame / sta WSYNC / jmp Frame");
        bare(&framed_source("", "").replace("jmp Frame", &extra))
    };
    expect(&[], &framed(""), &[("lines", "262")]);
    expect(&[], &sometimes_long(1), &[]);
    expect(&["line-count"], &framed(""), &[("lines", "263")]);
    let found = breaches(&sometimes_long(20), &[]).0;
    let messages: Vec<_> = found.iter().map(|violation| violation.message.as_str()).collect();
    assert_eq!(messages, ["the frame has 263 lines, and the usual number is 262"]);
    expect(&["line-count"], &bare("lda #0 / Loop: sta COLUBK / jmp Loop"), &[]);
}

#[test]
fn timer_overrun() {
    let waiting = |work: u32, wait: &str| {
        bare(&format!(
            "Frame: VERTICAL_SYNC / sta COLUBK / lda #2 / sta TIM64T / SLEEP {work} / {wait} / jmp Frame"
        ))
    };
    for wait in ["Wait: lda INTIM / bpl Wait", "Wait: bit TIMINT / bpl Wait"] {
        expect(&[], &waiting(100, wait), &[]);
        expect(&["timer-overrun"], &waiting(140, wait), &[]);
    }
    expect(&[], &waiting(140, "lda INTIM / sta $80 / nop"), &[]);
    expect(&[], &waiting(20, "Wait: lda INTIM / bne Wait / SLEEP 90 / Again: bit TIMINT / bpl Again"), &[]);
}

#[test]
fn undriven_read() {
    let faulty = [
        "lda 13 / sta COLUBK",
        "lda CXM0P / beq Wait",
        "ldx INPT4 / lda $F000,x",
        "lda INPT4 / sta $80 / lsr $80 / bcc Wait",
    ];
    for work in faulty {
        expect(&["undriven-read"], &framed(work), &[]);
    }
    let clean = [
        "lda #13 / sta COLUBK",
        "bit CXM0P / bvs Wait / bmi Wait",
        "lda CXM0P / ora CXM1P / and #$C0 / beq Wait",
        "lda INPT4 / asl / rol $80 / lda $80 / beq Wait",
        "lda INPT4 / cmp #$80 / bcs Wait",
        "lda 0 / sta WSYNC / sta HMOVE / nop 0 / inc $2D",
    ];
    for work in clean {
        expect(&[], &framed(work), &[]);
    }
    let found = breaches(&framed("Slip: lda 13 / tax / stx COLUBK"), &[]).0;
    assert_eq!(power_on(&framed("lda 13"), &[]).peek(found[0].address & 0xffff), Some(0xa5));
}

#[test]
fn uninitialized_read() {
    let start = "cld / ldx #$FF / txs";
    let faulty = [
        (start, "lda $90 / beq Wait"),
        (start, "inc $90 / lda $90 / sta COLUBK"),
        (start, "ldy #0 / lda ($90),y"),
        (start, "lda #1 / sta $90 / lda $90,y"),
        ("cld", "pha / pla"),
        ("ldx #$FF / txs", "lda #9 / clc / adc #1 / sta COLUBK"),
    ];
    for (start, work) in faulty {
        expect(&["uninitialized-read"], &unclear(start, work), &[]);
    }
    let clean = [
        "lda $90 / sta $91 / inc $92 / sta WSYNC",
        "lda $90 / and #0 / beq Wait",
        "lda $90 / ora #1 / bne Wait",
        "ldx #1 / stx $91 / lda $90,x / beq Wait",
        "lda #0 / cmp #0 / php / pla / sta ENAM0",
    ];
    for work in clean {
        expect(&[], &unclear(start, work), &[]);
    }
}

#[test]
fn stack_overflow() {
    let routines = "Outer: jsr Inner / Inner: rts";
    expect(&["stack-overflow"], &with_routines("inc $FC / jsr Outer", routines), &[]);
    expect(&["stack-overflow"], &framed("lda #1 / sta $FF / pha / pla / lda $FF"), &[]);
    let recursion = breaches(&bare("CLEAN_START / Deeper: jsr Deeper"), &[]).0;
    assert!(recursion[0].message.contains("filled all of RAM"));
    expect(&[], &with_routines("inc $FB / jsr Outer", routines), &[]);
    expect(&[], &with_routines("jsr Outer / lda #1 / sta $FE / lda $FE", routines), &[]);
    expect(&[], &with_routines("jsr Peek", "Peek: tsx / lda 1,x / lda $FF / rts"), &[]);
    expect(&[], &framed("ldx #ENABL / txs / cpx #0 / php / pla / ldx #$FF / txs"), &[]);
    expect(
        &[],
        &framed("ldx #$90 / txs / pha / pha / ldx #$8E / txs / pla / pla / ldx #$FF / txs / lda $90"),
        &[],
    );
}

#[test]
fn cart_ram_port() {
    let superchip = |work: &str| {
        let code = framed_source(&format!("lda #$60 / ldx #1 / sta $F000 / {work}"), "");
        assemble(&format!("org $F000 / ds 256 / Start: / {code} / org $FFFC / .word Start, Start"))
    };
    for work in ["lda $F000", "sta $F080", "inc $F000", "lda $F0FF,x", "jsr $F080"] {
        expect(&["cart-ram-port"], &superchip(work), &[("cart", "4KSC")]);
    }
    for work in ["lda $F080", "sta $F000,x / lda $F080,x / beq Wait"] {
        expect(&[], &superchip(work), &[("cart", "4KSC")]);
    }
}

#[test]
fn hang() {
    for code in [".byte 2", "jmp .", "sec / bcs .", "Loop: sta WSYNC / jmp Loop"] {
        expect(&["hang"], &bare(code), &[]);
    }
}
