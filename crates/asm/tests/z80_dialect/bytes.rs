use beamrace_asm::z80_dialect::is_for_coleco;
use beamrace_z80::{Opcode, Operand};
use proptest::prelude::*;

use crate::{assemble_with, built};

#[track_caller]
fn each_gives(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let digits: Vec<_> = built(text).image.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(digits.concat(), *expected, "{text}");
    }
}

#[test]
fn expressions_are_pasmos() {
    each_gives(&[
        (" dw -1+2, -2*3, -1 and 3, not 1+1, -1=1, - -1, !0, 3-(-1)", "fdfffaff0300fdff01000100ffff0400"),
        (" dw high 1234h+100h, low 1234h and 15, high 0 ? 1 : 2", "130004000200"),
        (" dw 1+1<<2, 1<<16, 1<<33, 1|2 xor 3, 1<2<3", "05000000020000000000"),
        (" dw 0 ? 1 : 0 ? 5 : 6, 1&&2, 1||1/0, 0&&x", "0600ffffffff0000"),
        (" db &hff, &o17, &x11, #ff, 0x1f, 17q, 11b, 11d, 1$0, 0b1h, %101", "ff0f03ff1f0f030b0ab105"),
        (r#" db 'a'+1, '', "\q\x4g\101\0\n", 'a''b', '\'"#, "6271046741000a6127625c"),
        (" db defined x¦x equ 1¦ db defined x", "00ff"),
    ]);
}

#[test]
fn operands_are_pasmos() {
    each_gives(&[
        (" ld a,[1]¦ ld a,(ix)¦ ld a,(ix-1+2)¦ld a,(iy-128)", "3a0100dd7e00dd7efdfd7e80"),
        (" ld b,(1)+2¦ ld a,+(1+2)*3¦ ld (ix+1),(2)¦ jp (ix)", "06033e09dd360102dde9"),
        (" sll b¦ ld ixh,ixl¦ rst 38h¦ im 2¦ EX AF,AF' ; it's", "cb30dd65ffed5e08"),
    ]);
}

#[test]
fn directives_are_pasmos() {
    each_gives(&[
        (" org 5¦ db 1¦ org 8¦ db 2¦ org 3¦ db 3¦ org 20¦ ds 0", "030001000002"),
        ("x org 5¦ ds 2¦ dw x,$¦ ds 2,7¦10 nop¦ end¦ nop", "000005000700070700"),
        (" if 1¦ db 1¦ else¦ db 2¦ endif¦ if 0¦ if 1¦ else¦ endif¦ else¦ db 3¦ endif", "0103"),
        (" include latin.inc¦ incbin \"abc.bin\"", "00616263"),
        ("times db 1¦rb: dw times", "010000"),
        ("rb macro n¦ ds n,1¦ endm¦ rb 2", "0101"),
    ]);
}

#[test]
fn macros_are_pasmos() {
    each_gives(&[
        (
            "mm macro u,q¦ db u¦ if nul q¦ db 9¦ else¦ db q¦ endif¦ endm¦ mm 1¦k: mm 1+1,\"a,b\"",
            "010902612c62",
        ),
        ("mm macro u¦x##u: db 1¦ endm¦ mm 1¦ mm 10h¦ dw x0001,x0010", "010100000100"),
        (" macro mm,u¦ db u¦ .shift¦ db u¦ exitm¦ nop¦ endm¦ mm 1,2", "0102"),
        (" rept 3,k,5,2¦ db k¦ endm¦ irp x,1,2+3¦ db x*2¦ endm", "0507090208"),
        ("mm macro u¦n macro¦ db u¦ endm¦ endm¦u equ 9¦ mm 4¦ n", "09"),
        ("x defl 1¦ rept 2¦x defl x+1¦ if 1¦ db x¦ endm", "0203"),
    ]);
}

#[test]
fn local_labels_are_declared_or_start_with_a_dot_or_an_underscore() {
    each_gives(&[
        (" proc¦ local k¦ dw k¦k: nop¦ endp¦k: dw k", "0200000300"),
        ("mm macro¦ local k¦k: dw k¦ endm¦ mm¦ mm", "00000200"),
        ("One: db _x¦_x: db .y¦.y:¦Two: db _x¦_x: db .y¦.y:", "01020304"),
        ("One: db _once¦Two: nop¦_once:", "0200"),
        ("mm macro to¦_in: db _in,to¦ endm¦One: mm _x¦ mm _x¦_x:¦Two:¦_x:", "00040204"),
    ]);
    let debug_info = built("One: nop¦.x: call _far¦Two: nop¦.x: nop¦_far: ret").debug_info;
    let names: Vec<_> = debug_info.symbols().map(|it| (&*it.name, it.is_local)).collect();
    assert_eq!(names, [("One", false), ("One.x", true), ("Two", false), ("Two.x", true), ("_far", false)]);
}

#[test]
fn a_directive_of_gasm80s_anywhere_makes_all_of_the_source_its() {
    each_gives(&[
        (" dw -1+2,1+1<<2,7&3,5%11,1|2^3,$12345>>8¦ cpu z80", "010008000300050001002301"),
        ("Low: db LOW¦.1: db .1,low.1,#n¦#N: equ 7¦ rb 1", "00010107"),
        (" org 4¦ db 1¦ rb 1¦ org 7¦ times 2 db $,$$¦ align 4", "01ffff0704090400"),
        (" forg 3¦ org $c000¦ db 1¦ forg 0¦ org $8000¦ ld a,(1)+2", "3e030001"),
        (" ifndef x¦ incbin \"abc.bin\",1,1¦ endif¦ endif¦ db '\\e'¦ call lost", "621bcd0000"),
    ]);
}

#[test]
fn a_define_overrides_an_equate() {
    let (assembly, messages) = assemble_with("N equ 1¦ dw N,ON", &["N=2+3", "ON", "OM=1"]);
    assert_eq!(assembly.image, [5, 0, 0xff, 0xff]);
    assert_eq!(messages.matches("warning").count(), 1);
    assert!(messages.contains("nothing mentions `OM`"));
}

#[test]
fn a_source_is_recognised_by_its_first_telling_line_or_else_by_its_instructions() {
    for text in [" include \"coleco.inc\"", " org $8000\r db $55,$AA", "Start: ld a,1\n ret", "COLECO: equ 1"]
    {
        assert!(is_for_coleco(text), "{text}");
    }
    for text in
        ["", "\tprocessor 6502\n call 1", " lda #1\n call x\n rts", "COLECO: equ 0\n ld a,1", "; ld a,1"]
    {
        assert!(!is_for_coleco(text), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::limits::seeded(8))]

    #[test]
    fn every_instruction_assembles_from_its_disassembly(values: [u8; 2]) {
        let (mut text, mut image) = (String::from(" org $8000\n"), Vec::new());
        for opcode in Opcode::all() {
            let mut code = opcode.encode(&values[..opcode.operands().map(Operand::bytes).sum::<u8>().into()]);
            let address = 0x8000 + image.len() as u16;
            image.extend(&code);
            code.resize(4, 0);
            text.extend([" ", &Opcode::disassemble(code.try_into().unwrap(), address).0, "\n"]);
        }
        prop_assert_eq!(built(&text).image, image);
    }
}
