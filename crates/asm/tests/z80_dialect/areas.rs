use beamrace_asm::{Assembly, SymbolKind};
use beamrace_machine::Location;

use crate::{built, each_says};

fn fullness(assembly: &Assembly) -> Vec<(&str, u32, u32)> {
    assembly.areas.iter().map(|area| (&*area.name, area.used, area.size)).collect()
}

#[test]
fn a_megacart_has_its_fixed_bank_last_and_its_symbols_and_lines_know_their_bank() {
    let assembly = built(include_str!("megacart.asm"));
    let Assembly { image, debug_info, .. } = &assembly;
    assert_eq!((image.len(), assembly.diagnostics.iter().count()), (128 << 10, 0));
    assert_eq!(image[0x1c000..0x1c002], [0x55, 0xaa]);
    assert_eq!(image[0x1c00c..0x1c014], [0x3a, 0xfd, 0xff, 0x21, 0x05, 0xc0, 0x06, 2]);
    assert_eq!(image[0x8000..0x8005], [2, 0x05, 0xc0, 0x02, 0x70]);
    assert_eq!(image[..6], *b"first\xff");
    let in_bank = |bank: u32| Location { address: 0xc005, image_offset: Some(bank * 0x4000 + 5) }.pack();
    assert_eq!([2, 5].map(|bank| &*debug_info.label_before(in_bank(bank)).unwrap().name), ["Stage", "Tune"]);
    assert_eq!([2, 5].map(|bank| debug_info.place(in_bank(bank)).unwrap().line), [22, 39]);
    assert_eq!(debug_info.symbol("lives").unwrap().kind, SymbolKind::Variable);
    let banks =
        [("fixed bank", 27, 0x4000), ("bank 0", 5, 0x3fc0), ("bank 2", 19, 0x3fc0), ("bank 5", 11, 0x3fc0)];
    assert_eq!(
        fullness(&assembly),
        [&banks[..], &[("Variables", 3, 960), ("Expansion", 300, 0x5c00)]].concat()
    );
}

#[test]
fn a_plain_cartridge_starts_at_its_header_and_its_variables_make_no_bytes() {
    let assembly = built(" org $7000¦x: ds 5¦ org $8000¦ db $55,$AA¦ dw x¦ ds $8100-$,$FF");
    assert_eq!((assembly.start, assembly.image.len()), (0x8000, 0x100));
    assert_eq!(fullness(&assembly), [("ROM", 4, 0x8000), ("RAM", 5, 0x400)]);
    assert_eq!(assembly.debug_info.symbol("x").unwrap().kind, SymbolKind::Variable);
}

#[test]
fn cvbasics_banks_and_ram_are_measured_without_their_padding() {
    let assembly = built(
        " forg $1c000¦ org $8000¦ db $55,$aa¦ times $c000-$ db $ff¦ forg 0¦ org $c000¦far: nop¦ times $40 db $ff\
         ¦ org $7c00¦ rb 128¦ org $2000¦ rb 2000",
    );
    assert_eq!(
        fullness(&assembly),
        [("fixed bank", 2, 0x3fc0), ("bank 0", 1, 0x3fc0), ("SGM RAM", 2128, 0x6000)]
    );
    assert_eq!(assembly.debug_info.symbol("far").unwrap().image_offset, Some(0));
}

#[test]
fn an_overflow_says_by_how_much() {
    each_says(&[
        (" MEGACART 128¦ ROM_BANK 1¦ ds $3fc0¦ nop¦ dw 1", "overflow: `bank 1` overflows by 3 bytes"),
        (" MEGACART 1024¦ ds $4001", "overflow: `fixed bank` overflows by 1 byte"),
        (" RAM_AREA v,$7000,4¦ ds 3¦ ROM_FIXED¦ nop¦ RAM_AREA v¦ ds 3", "overflow: `v` overflows by 2 bytes"),
        (" org $8000¦ ds $8000¦ dw 1", "overflow: `ROM` overflows by 2 bytes"),
        (" org $8000¦ db $55,$aa¦ org $7000¦ rb 1030", "overflow: `RAM` overflows by 6 bytes"),
        (" org $8000¦ ds 9¦ ds $8004-$", "overflow: what comes before this overflows $8004 by 5 bytes"),
        (" org $bfbf¦ dw 1¦ times $bfbf-$ db $ff", "overflow: what comes before this overflows $BFBF by 2"),
    ]);
}

#[test]
fn misplaced_bytes_and_areas_are_reported() {
    each_says(&[
        (" RAM_AREA v,$7000,4¦ db 1", "in-ram"),
        (" MEGACART 128¦ ROM_BANK 0¦ org $8000¦ nop", "outside: this is at $8000, outside `bank 0`"),
        (" MEGACART 128¦ ROM_BANK 8", "range: the bank is 8, and must be from 0 to 7"),
        (" MEGACART 64", "range"),
        (" nop¦ MEGACART 128", "bank"),
        (" ROM_BANK 0", "bank"),
        (" RAM_AREA v", "syntax"),
        (" MEGACART 128¦ ROM_BANK 0¦ nop¦ ROM_BANK 1¦ ROM_BANK 0", "pasmo-differs"),
        (" dw 1,2¦ org 1¦ dw 3", "overlap: this overwrites 2 bytes"),
    ]);
}
