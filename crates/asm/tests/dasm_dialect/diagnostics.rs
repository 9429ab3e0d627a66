//! Errors, warnings, echoes and the listing.

use beamrace_asm::Severity;

use crate::{assemble, assemble_file, codes, hex, source};

#[test]
fn each_mistake_is_one_error() {
    for (body, code) in [
        (" lda nowhere", "undefined"),
        ("a = nowhere¦b = a¦ lda a¦ lda b", "undefined"),
        (" org nowhere¦a jmp a", "undefined"),
        ("a = b¦b = a¦ lda a", "circular"),
        ("a nop¦a nop", "redefined"),
        (" repeat 3¦.a nop¦ repend", "redefined"),
        ("a = 1¦a = 2¦ nop", "redefined"),
        (" lda z¦z = $1102-*", "unsettled"),
        (" seg.u ram¦a ds 1¦ seg rom¦ org 0¦ lda a", "no-origin"),
        (" nop¦ org $1000¦ nop¦ nop", "origin-reversed"),
        (" lda #256", "range"),
        (" lda #<$12ff+1", "range"),
        (" stx $100,y", "range"),
        (" lda.z $100", "range"),
        (" .byte -256", "range"),
        (" .byte 1/0", "range"),
        (" ds -1", "range"),
        (" align 0", "range"),
        (" bne *+130", "branch-range"),
        (" sta #1", "mode"),
        (" lda", "mode"),
        (" lda (2+3)*4", "mode"),
        (" lda (1),x", "mode"),
        (" lda.z 1,y", "mode"),
        (" ldq 1", "unknown-word"),
        (" m¦ mac m¦ endm", "unknown-word"),
        ("lda #1", "column-one"),
        (" .byte 'a'", "syntax"),
        (" .byte 08", "syntax"),
        (" .byte [1", "syntax"),
        (" .byte \"a", "syntax"),
        ("a = 1+¦ lda a", "syntax"),
        (" if 1+¦ else¦ endif", "syntax"),
        (" hex 123", "syntax"),
        (" .byte \"\u{fffd}\"", "encoding"),
        (" mac m¦ .byte {2}¦ endm¦ m 1", "arguments"),
        (" mac m¦endm", "unclosed"),
        (" nop /* a", "unclosed"),
        (" endm", "unmatched"),
        (" include nothing.h", "no-file"),
        (" incbin locked", "no-file"),
        (" processor 6803", "processor"),
        (" err", "err"),
        ("", "empty"),
        (" jmp z¦z¦ seg.u ram¦ org 0", "empty"),
    ] {
        let assembly = assemble(body);
        assert_eq!(
            (codes(&assembly), assembly.diagnostics.count(Severity::Error)),
            (vec![code], 1),
            "{body}"
        );
    }
    assert_eq!(codes(&assemble_file(" org 0\n nop\n nop\n", &[]).0), ["processor"]);
    assert_eq!(codes(&assemble_file(" processor 6502\n nop\n nop\n", &[]).0), ["no-origin"]);
}

#[test]
fn what_dasm_takes_in_silence_is_a_warning() {
    for (body, code) in [
        ("nop¦ clc", "column-one"),
        (" mac m¦ endm¦m¦ clc", "column-one"),
        (" lda (1+1)*2,x", "odd-operand"),
        (" lda #8,x", "odd-operand"),
        (" lda.w #1", "odd-operand"),
        (" .byte 1,", "empty-item"),
        (" .byte 1,x", "ignored"),
        (" lda 1,2", "ignored"),
        (" mac nop¦ endm¦ nop", "ignored"),
        (" repeat z¦ brk¦ repend¦z = 2¦ nop", "ignored"),
        (" .word $10000", "range"),
        (" lda #1)", "unmatched"),
        (" nop¦ endif", "unmatched"),
        (" if 1¦ nop", "unclosed"),
        ("a = nowhere¦ nop", "undefined"),
        ("a-b nop", "odd-label"),
        (" nop¦ org $1004+z¦ nop¦z = 1", "origin-guessed"),
    ] {
        let assembly = assemble(body);
        assert_eq!(
            (codes(&assembly), assembly.diagnostics.count(Severity::Error)),
            (vec![code], 0),
            "{body}"
        );
    }
    assert_eq!(codes(&assemble("inc:¦end¦ jmp end¦flag byte")), [""; 0]);
}

#[test]
fn what_dasm_gets_wrong_is_assembled_as_written_with_a_warning() {
    for (body, bytes) in [
        (" .byte %1|%10|%100", "07"),
        (" .byte 8/2+-1", "03"),
        (" .word */2", "0008"),
        (" nop /* ; */", "ea"),
        (" .byte \"/*\"", "2f2a"),
        (" nop¦ org z¦ nop¦z = $1002", "eaffea"),
        (" lda z¦a ds $1002-a¦z = 1", "a501"),
        (" mac m¦ if 1¦ mexit¦ endif¦ endm¦ if 1¦ m¦ else¦ endif¦ clc", "18"),
    ] {
        let assembly = assemble(body);
        assert_eq!((hex(&assembly).as_str(), codes(&assembly)), (bytes, vec!["dasm-differs"]), "{body}");
    }
}

#[test]
fn err_and_echo_count_only_in_the_last_pass() {
    let assembly = assemble(" lda z¦ echo \"at\", *, [z]d¦ if * > $1002¦ err¦ endif¦z = 10");
    assert_eq!((hex(&assembly).as_str(), codes(&assembly)), ("a50a", vec!["dasm-differs"]));
    assert_eq!(assembly.echoes, ["at $1002 10"]);
}

#[test]
fn all_errors_come_in_one_run_with_the_call_chain_and_a_guess() {
    let body = " include vcs.h¦ include macro.h¦ org $f000¦ mac PUT¦ lda #{1}¦ sta COLUBG¦ endm¦Start PUT 300¦rts¦ \
                jpm Strat¦ jmp Strat¦ lda Start, x¦ SLEEP 1¦ isc $80";
    let (assembly, sources) = assemble_file(&source(body), &[]);
    insta::assert_snapshot!(assembly.diagnostics.render(&sources, false));
}

#[test]
fn the_listing_shows_addresses_bytes_and_cycles() {
    let body = " mac PUT¦\tlda {1},x¦ endm¦ rorg $f0fa¦Start ;@cycles <= 30¦\tPUT Start¦\tPUT $f000¦.back\tbne Start ; far¦\
                \tjmp .back+5 ;@end¦ repeat 2¦\t.byte 1,2,3,4,5¦ repend¦ list off¦ brk¦ list on¦ echo \"free\", [-*&255]d";
    insta::assert_snapshot!(assemble(body).listing);
}
