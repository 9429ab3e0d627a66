use crate::{built, each_says, said};

/// The body must take just that many cycles.
#[track_caller]
fn takes(cycles: u32, body: &str) {
    let source = |count| format!(" org $8000¦Top: ;@cycles == {count}¦{body}¦ ;@end¦ ret¦Rest: nop¦ ret");
    assert_eq!(said(&source(cycles)), [""; 0], "{body}");
    assert!(said(&source(cycles + 1))[0].starts_with("cycles: this takes"), "{body}");
}

#[test]
fn cycles_include_the_wait_at_each_opcode_fetch() {
    takes(7 + 11, " inc hl¦ jp Top");
    takes(21 + 10 + 25, " ld a,(ix+1)¦ neg¦ set 0,(iy+2)");
    takes(18 + 5 + 11, " call Rest");
    takes(8 + 12 + 14, " ld a,(hl)¦ out ($BE),a¦ djnz Top");
    takes(5 + 13, " scf¦ jr c,.on¦ nop¦.on:");
}

#[test]
fn a_loop_with_a_set_count_is_followed() {
    takes(8 + 3 * 5 + 2 * 14 + 9, " ld b,3¦.in: nop¦ djnz .in");
    takes(11 + 4 * (18 + 11), " ld bc,$04BE¦.in: outi¦ jp nz,.in");
    takes(8 + 255 * 23 + 18, " ld b,0¦ otir");
    takes(11 + 9 * 23 + 18, " ld bc,10¦ ldir");
    takes(8 + 2 * (8 + 14 + 9 + 5) + 13 + 8, " ld c,2¦.out: ld b,2¦.in: djnz .in¦ dec c¦ jr nz,.out");
}

#[test]
fn a_count_may_use_a_parameter_or_a_later_name() {
    let listing = built("mm macro n¦ nop ;@cycles <= n+LATER ;@end¦ endm¦ mm 2¦LATER equ 3").listing;
    assert!(listing.contains("-> 5 cycles to the end"), "{listing}");
}

#[test]
fn what_cannot_be_counted_or_does_not_hold_is_an_error() {
    each_says(&[
        (" ;@cycles <= 12¦ ret z¦ nop¦ ld a,1 ;@end", "cycles: this takes 19 cycles to the end"),
        (" ;@cycles <= 99¦ ld b,2¦.in: ld b,a¦ djnz .in ;@end", "uncountable"),
        (" ;@cycles <= 99¦ ld bc,2¦ exx¦ ldir ;@end", "uncountable"),
        (" jp (hl) ;@cycles <= 9 ;@end", "uncountable"),
        (" halt ;@cycles <= 9 ;@end", "uncountable"),
        (" call $1FDF ;@cycles <= 9 ;@end", "uncountable"),
        (" org $80FF¦ dw 1 ;@same-page ;@end", "same-page"),
        (" nop ;@cycles <= 9", "unclosed"),
    ]);
}
