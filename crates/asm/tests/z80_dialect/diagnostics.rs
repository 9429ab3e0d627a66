use crate::{assemble_with, built, each_says};

#[test]
fn all_errors_come_in_one_run_with_the_call_chain_and_a_guess() {
    let text = "PUT macro value¦ ld (hl),value¦ endm¦Start: PUT Strat¦ lod a,5¦ add b¦ jr Start+200¦Start: bit 8,a\
                ¦ db \"open¦ rb 1¦ include nowhere.inc";
    insta::assert_snapshot!(assemble_with(text, &[]).1);
}

#[test]
fn the_listing_shows_addresses_bytes_and_cycles() {
    let text = "PUT macro at¦\tld (ix+at),a¦\tendm¦\torg $8000¦Start: ;@cycles <= 70¦\tPUT 2¦\tcall z,Done\
                ¦.back:\tjr nz,Start ;@end¦\trept 2¦\tdb 1,2,3,4,5¦\tendm¦\tif 0¦\tnop¦\tendif¦Done:\tret";
    insta::assert_snapshot!(built(text).listing);
}

#[test]
fn each_mistake_is_reported_once() {
    each_says(&[
        ("", "empty"),
        ("x equ lost¦ jr x¦ ds x¦ nop", "undefined: `lost`"),
        (" dw x¦x defl 1", "undefined"),
        (" proc¦ local x¦x: endp¦ dw x", "undefined"),
        ("x equ y¦y equ x¦ dw x", "circular"),
        (" ds later¦later equ 1", "too-late"),
        (" if later¦ nop¦ else¦ nop¦ endif¦later:", "too-late"),
        ("x equ y+1¦ if x=1¦ nop¦ endif¦y: nop", "unsettled"),
        (" dw 7&3", "syntax"),
        ("x = 1¦ db x", "syntax"),
        ("l: nop", "syntax"),
        ("Sub: nop", "syntax: expected a name, not `Sub`"),
        (" db 1/0", "range"),
        (" ld a,(ix-129)", "range"),
        (" ld h,ixl", "operand"),
        (" jp (5)", "operand"),
        (" rept 2¦x: nop¦ endm", "redefined"),
        (" nop¦ if 1", "unclosed"),
        (" nop¦ proc", "unclosed"),
        (" rept 2¦ nop", "unclosed"),
        (" nop¦ endif", "unmatched"),
        (" exitm", "unmatched"),
        (" local x", "unmatched"),
        (" .error too big ; why", "err: too big"),
        (" incbin 'abc.bin',2,2¦ rb 1", "range"),
    ]);
}

#[test]
fn what_is_likely_not_meant_gets_a_warning() {
    each_says(&[
        (" nop¦ rett", "lone-label"),
        (" ld a,$7000", "range"),
        (" ld a,(ix+200)", "range"),
        (" ld b,($70)", "odd-operand"),
        (" dw -1+2", "odd-operand"),
        (" ld a,(ix-1+2)", "odd-operand"),
        (" dw 2*-1", "pasmo-differs"),
        (" ld a,(1+2)*3", "pasmo-differs"),
        (" out (c),0", "pasmo-differs"),
        (" inc (ix+later-1)¦later equ 3", "pasmo-differs"),
        (" nop¦ if 0¦ rept 2¦ endm¦ endif", "pasmo-differs"),
        (" dw x¦x equ y+1¦y equ 5", "pasmo-differs: pasmo takes this for $0001"),
    ]);
}
