//! Sources that dasm builds, and its bytes.

use beamrace_asm::Sources;
use beamrace_asm::dasm_dialect;

use crate::{Shelf, assemble, assemble_file, codes, hex, source};

/// What a `§` in a case stands for.
const HEADERS: &str = " include \"vcs.h\"¦ include \"macro.h\"¦ org $f000¦";

#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (body, bytes) in cases {
        assert_eq!(hex(&assemble(&body.replace('§', HEADERS))), *bytes, "{body}");
    }
}

#[test]
fn numbers_strings_and_operators_are_dasms() {
    expect(&[
        (" .byte 10,010,$1f,0x1f,%101,'A,\"B\",' ,';", "0a081f1f054142203b"),
        (" .byte 1+2*3,1<<1+1,2&2==2,7/-2,-7%2,7%0", "070400fdff07"),
        (" .byte 2?3,0?3,2&&3,0||3,1=1,1!=1,!5,<~1", "03000101010000fe"),
        (" .byte >$12ff+1,<[$12ff+1],>($12ff+1)", "130013"),
        (" .long 1<<40>>38,-1,\"ab\"+0", "04000000ffffffff62610000"),
        (" .byte [12]d,[-3]d,\"a;b\",\"a\"+1", "31322d33613b6262"),
        (" .word \"ab\",*,.,**2", "61006200001000100020"),
        (" .byte 1||nowhere,0&&nowhere", "0100"),
        (" .byte 1,2¦ .byte ...¦ .byte 1,...", "0102030106"),
        ("K = #5¦ lda K¦ .byte #K", "a50505"),
    ]);
}

#[test]
fn the_shortest_mode_is_chosen_unless_one_is_forced() {
    expect(&[
        (" asl¦ lda #-1¦ lda 8¦ lda $100¦ lda 8,x¦ lda 8,Y¦ ldx 8,y", "0aa9ffa508ad0001b508b90800b608"),
        (" lda (8,x)¦ lda (8),y¦ jmp (8)¦ jmp 8¦ lda #(1+1)*2", "a108b1086c08004c0800a904"),
        (" lda.w 8¦ lda.w 8,x¦ lda.wy 8¦ ldx.z 8,y¦ jmp.ind 8¦ .LDA 8", "ad0800bd0800b90800b6086c0800a508"),
        (" bne *+129¦ bne *-126", "d07fd080"),
        (
            " nop 8¦ nop #8¦ lax 8¦ sax 8¦ dcp 8¦ isb 8¦ asr #8¦ sbx #8¦ sbc #8",
            "04088008a7088708c708e7084b08cb08e908",
        ),
        (" lda (1+1)*2,x¦ lda #8,x¦ lda 8,x+1¦ lda (8) ,y", "a103b508b509b90800"),
    ]);
}

#[test]
fn values_settle_over_as_many_passes_as_dasm_takes() {
    expect(&[
        (" lda z¦ lda z,x¦ lda z,y¦z = 1", "a501b501b90100"),
        (" lda z¦z = *-$f03", "ad0001"),
        (" .byte a¦a = b¦b = c¦c = 1", "01"),
        (" .byte a¦a set 1¦a set 2", "02"),
        (" ifconst z¦ nop¦ else¦ brk¦ endif¦z = 1", "00"),
        (" ifconst z¦ nop¦ else¦ brk¦ endif¦z = 1¦ jmp e¦e", "ea4c0410"),
        (" ifnconst z¦z = 1¦ mac m¦ clc¦ endm¦ nop¦ endif¦ m¦ jmp e¦e", "184c0410"),
        (" nop¦ org $1002¦ nop¦ org $1004,1¦ jmp z¦z", "ea01ea014c0710"),
        (" ifnconst z¦ brk¦ endif¦ if 0¦ ifconst z¦ endif¦ endif¦z nop", "ea"),
        (" ds z-*¦z = $1002¦ nop", "0000ea"),
    ]);
}

#[test]
fn data_and_segments_are_laid_out_as_dasm_does() {
    expect(&[
        (" dc 1¦ dc.w 1¦ dc.l 1¦ dc.s $1234¦ byte 1¦ WORD 1¦ hex 01fe 80", "01010001000000123401010001fe80"),
        (" ds 1¦ ds.w 2,$1234¦ ds 1,7¦ align 4,9¦ org *+2¦ nop¦ org $2000", "0034123412070909ffffea"),
        (" .byte 1,", "0100"),
        ("f eqm ..*2+n¦n set 1¦ dv f 1,\"a\"¦n set 0¦ dv.w f 200", "03c39001"),
        (" nop¦a align 4¦b rorg $2000¦ nop¦c rend¦ .word a,b,c", "ea000000ea041000200120"),
        (" rorg $2000¦ nop¦ org $1002¦ .word *¦. = $3000¦ .word .", "eaff01200030"),
        (" seg.u ram¦ org $80¦a ds 1¦ nop¦b word¦c¦ seg rom¦ org $f000¦ .byte a,b,c", "808284"),
    ]);
}

#[test]
fn labels_keep_to_their_scopes() {
    expect(&[
        ("a: nop¦b:nop¦ ^c nop¦d=1¦ .word a,b,c,d", "eaeaea0010011002100100"),
        (".a nop¦b nop¦ .word .a¦ subroutine¦.a .word .a", "eaea00100410"),
        ("1$ .word 1$¦a¦1$ .word 1$", "00100210"),
        (" mac m¦.a bne .a¦ endm¦.a m¦ m¦ .word .a", "d0fed0fe0010"),
        ("i set 3¦a,i,\"x\" nop¦b set a,i,\"x\"¦ .word a3x,b", "ea00100010"),
    ]);
}

#[test]
fn macros_repeats_and_conditions_expand_as_dasms_do() {
    expect(&[
        (" mac m¦ .byte {2},{0},\"{1}\"¦ endm¦ M 1, 2", "0201027b317d"),
        (" macro m¦{1}x {2} 1¦n setstr {1}¦ endm¦ m q,lda¦ .word qx¦ .byte n", "a501001071"),
        (" mac m¦ if {1} == 0¦ mexit¦ endif¦ .byte {1}¦ m {1}-1¦ endm¦ m 3", "030201"),
        ("y set 0¦ repeat 2¦ repeat 2¦ .byte y¦y set y+1¦ repend¦ repend¦ repeat 0¦ brk¦ repend", "00010203"),
        (" if 0¦ if 1¦ nop¦ else¦ (((¦ endif¦ else¦ clc¦ eif¦#if 1¦ sec¦#endif", "1838"),
        (" nop /* a */¦ /* b¦ brk¦ */ clc ; /* c¦ sec", "ea1838"),
    ]);
}

#[test]
fn files_are_included() {
    expect(&[
        (" include seven.h¦ .word .seven", "070010"),
        ("name = \"ends.h\"¦ include name¦ clc", "ea18"),
        (" incdir art¦ incbin \"abc.bin\"", "616263"),
    ]);
}

#[test]
fn our_headers_make_the_bytes_of_the_usual_ones() {
    expect(&[
        ("§ SLEEP 2¦ SLEEP 7", "ea0400eaea"),
        ("§ VERTICAL_SYNC¦ CLEAN_START", "a90e850285004ad0f978d8a2008aa8ca9a48d0fb"),
        ("§ SET_POINTER $80,$1233+1", "a9348580a9128581"),
        ("§ nop¦ BOUNDARY 5¦ nop", "ea00000000ea"),
        ("§ org $f0fd¦ nop¦ BOUNDARY 100¦ nop", "ea0000ea"),
        ("§ org $f0fd¦ nop¦ BOUNDARY 0¦ BOUNDARY 0¦ nop", "ea0000ea"),
        ("§NO_ILLEGAL_OPCODES = 1¦ SLEEP 3", "2400"),
        ("§ .word COLUPF,CXCLR,INPT5,TIMINT,T1024T", "08002c000d0085029702"),
        ("TIA_BASE_ADDRESS = $40¦§ .byte WSYNC,INPT4", "424c"),
    ]);
}

#[test]
fn the_users_own_header_wins_over_ours() {
    expect(&[(" incdir art¦ include macro.h¦ SLEEP 2", "00")]);
}

#[test]
fn a_byte_order_mark_dos_endings_and_latin_comments_are_passed_over() {
    expect(&[(" include latin.h", "ea")]);
}

#[test]
fn a_file_is_asked_for_once_however_many_passes_there_are() {
    let (mut sources, mut shelf) = (Sources::default(), Shelf::default());
    let file = sources.add("test.asm", &source(" lda z¦ include ends.h¦ include ends.h¦e jmp e¦z = 1"));
    assert_eq!(hex(&dasm_dialect::assemble(&mut sources, &[file], &[], &mut shelf)), "a501eaea4c0410");
    assert_eq!(shelf.0, 1);
}

#[test]
fn a_define_is_seen_by_ifconst_and_wins_over_an_equate() {
    let text = source(" ifconst FLAG¦ .byte FLAG¦ endif¦SPEED = 1¦ .byte SPEED¦ jmp e¦e");
    let (assembly, _) = assemble_file(&text, &["FLAG", "SPEED=1+2"]);
    assert_eq!((hex(&assembly).as_str(), codes(&assembly)), ("00034c0510", vec![]));
    assert_eq!(codes(&assemble_file(&text, &["SPED=2"]).0), ["unused-define"]);
}

#[test]
fn words_leave_out_the_gaps_and_go_by_origin() {
    let assembly = assemble(" rorg $f000¦ nop¦ org $1002¦ ds 1,7");
    assert_eq!(assembly.words, [(0x1000, 0xea), (0x1002, 7)]);
}
