//! `;@cycles` and `;@same-page`.

use crate::{assemble, assemble_file, codes, hex, source};

/// What the listing says of a stretch.
#[track_caller]
fn timed(before: &str, stretch: &str, after: &str) -> String {
    let assembly = assemble(&format!("{before}¦top ;@cycles <= 999¦{stretch}¦;@end¦end:¦{after}"));
    assert_eq!(codes(&assembly), [""; 0], "{stretch}: {:?}", assembly.diagnostics);
    assembly.listing.lines().find_map(|line| line.trim().strip_prefix("-> ")).unwrap().into()
}

#[test]
fn every_path_is_counted() {
    for (stretch, expected) in [
        ("", "0 cycles to the end"),
        (" lda #0¦ sta 2¦ inc $80,x", "11 cycles to the end"),
        (" bcc .a¦ inc $80¦.a nop", "5 to 9 cycles to the end"),
        (" dey¦ bne top", "5 cycles round the loop, 4 cycles to the end"),
        (" bcc top+99¦ nop¦ rts", "3 to 10 cycles to leave"),
        (" bmi end¦ jmp top", "5 cycles round the loop, 3 cycles to the end"),
        (" lda $1234,x¦ lda ($80),y", "9 to 11 cycles to the end"),
        (" lda $1200,y¦ sta $1234,x¦ lda ($80),y ;@no-cross", "14 cycles to the end"),
        (" .byte $7a¦ hex 04 00", "5 cycles to the end"),
        (" bcs .a¦ lda #0¦ .byte $2c¦.a lda $80", "6 to 8 cycles to the end"),
        (" jmp .b¦.a jmp end¦.b jmp .a", "9 cycles to the end"),
    ] {
        assert_eq!(timed("", stretch, " rts"), expected, "{stretch}");
    }
}

#[test]
fn a_branch_pays_for_the_page_that_it_really_crosses() {
    assert_eq!(timed(" org $10fe", " dey¦ bne top", ""), "6 cycles round the loop, 4 cycles to the end");
    assert_eq!(timed(" org $10fe", " bne .a¦ nop¦.a nop", ""), "5 to 6 cycles to the end");
    assert_eq!(timed(" rorg $f0fd", " bne .a¦ nop¦.a nop", ""), "6 cycles to the end");
}

#[test]
fn a_branch_whose_flag_is_known_goes_one_way() {
    assert_eq!(timed("", " bcs .a¦ lda #0¦ beq end¦.a inc $80¦ nop", ""), "7 to 10 cycles to the end");
    assert_eq!(timed("", " bne end¦ sta 0¦ beq end¦ brk", ""), "3 to 8 cycles to the end");
    assert_eq!(timed("", " clc¦ adc #1¦ bcc end¦ nop", ""), "7 to 8 cycles to the end");
}

#[test]
fn routines_are_followed_even_into_the_only_other_bank_that_has_them() {
    assert_eq!(timed("", " jsr end¦ jsr .b", " jsr .b¦ bcc .b¦ nop¦.b rts"), "39 to 40 cycles to the end");
    assert_eq!(
        timed(" rorg $f000", " jsr far", " org $2000¦ rorg $f800¦far nop¦ rts"),
        "14 cycles to the end"
    );
}

#[test]
fn an_exact_count_is_for_the_loop_if_there_is_one_and_a_limit_is_for_every_path() {
    for (claim, stretch, holds) in [
        ("== 5", " dey¦ bne top", true),
        ("== 4", " dey¦ bne top", false),
        ("== 4", " bne top+99¦ nop", true),
        ("== 3", " bne end¦ nop", false),
        ("== 4", " bne end¦ nop", false),
        ("== 8", " nop¦ rts", true),
        ("<= 4", " dey¦ bne top", false),
        ("<= 8", " bne end¦ inc $80¦ rts", false),
        ("== LATER*2", " nop", true),
    ] {
        let assembly = assemble(&format!("top ;@cycles {claim}¦{stretch} ;@end¦end:¦LATER = 1"));
        assert_eq!(codes(&assembly), if holds { vec![] } else { vec!["cycles"] }, "{claim} {stretch}");
    }
}

#[test]
fn stretches_nest_and_work_in_macros_and_repeats() {
    let body = " mac WAIT¦;@cycles == {1}*2¦ repeat {1}¦ nop ;@cycles == 2 ;@end¦ repend¦;@end¦ endm¦\
                ;@same-page¦;@cycles == 10 ; both¦ WAIT 2¦ WAIT 3¦;@end¦;@end¦ if 0¦;@cycles == 1¦ endif";
    assert_eq!(codes(&assemble(body)), [""; 0]);
    assert_eq!(codes(&assemble(&body.replace("{1}*2", "4"))), ["cycles"]);
    assert_eq!(codes(&assemble(" mac GET¦ lda (0),y¦ endm¦ GET ;@cycles == 5 ;@no-cross ;@end")), [""; 0]);
}

#[test]
fn an_assertion_causes_no_further_pass() {
    let body = " ifconst y¦ brk¦ endif¦ nop ;@cycles == z-$0fff ;@end¦y = 1¦z";
    assert_eq!(hex(&assemble(body)), "ea");
}

#[test]
fn what_cannot_be_checked_is_reported() {
    for (body, code) in [
        (";@cycles <= 99¦ nop¦.a dex¦ bne .a¦;@end", "uncountable"),
        (";@cycles <= 99¦ jmp ($80)¦;@end", "uncountable"),
        (";@cycles <= 99¦ jsr $80¦;@end", "uncountable"),
        (";@cycles <= 99¦ brk¦;@end", "uncountable"),
        (";@cycles <= 99¦ nop¦ org $1010¦ nop¦;@end", "uncountable"),
        (" jsr a ;@cycles <= 99 ;@end¦a jsr a¦ rts", "uncountable"),
        (" jsr a ;@cycles <= 99 ;@end¦a dex¦ bne a¦ rts", "uncountable"),
        (" jsr $f000 ;@cycles <= 99 ;@end¦ rorg $f000¦ rts¦ rorg $f000¦ rts", "uncountable"),
        (" nop¦ seg.u ram¦ org 0¦ nop ;@cycles == 0 ;@end", "uncountable"),
        (" org $10ff¦;@same-page¦ .word 0¦;@end", "same-page"),
        (" nop¦ seg.u ram¦ org $ff¦ ds 2 ;@same-page ;@end", "same-page"),
        (" nop ;@cycles == 2", "unclosed"),
        (" nop ;@cycles 2 ;@end", "syntax"),
        (" nop ;@cycles == nothing ;@end", "undefined"),
        (" nop ;@end", "unmatched"),
        (" nop ;@cylces == 2", "unknown-assertion"),
        (" nop ; @cycles == 2", "unknown-assertion"),
    ] {
        assert_eq!(codes(&assemble(body)), [code], "{body}");
    }
    assert_eq!(
        codes(&assemble(" nop ;@45 ; @param ; me@example¦ align 256 ;@same-page¦ ds 256 ;@end")),
        [""; 0]
    );
}

#[test]
fn a_failed_count_points_out_its_path() {
    let body = " org $10f8¦line ;@cycles == 12¦ lda table,y¦ sta $1b¦ dey¦ bne line¦;@end¦;@same-page¦table ds 300¦;@end";
    let (assembly, sources) = assemble_file(&source(body), &[]);
    insta::assert_snapshot!(assembly.diagnostics.render(&sources, false));
}
