//! The samples' `.lst` and `.sym` are what dasm 2.20.14.1 wrote for `banks.asm`. Those named `count` are what
//! SDCC 4.2.0 wrote for `count.c`, with `-mz80 --debug --no-std-crt0 --code-loc 0x8100 --data-loc 0x7000`.

use beamrace_asm::dasm_dialect::{self, Files, Found};
use beamrace_asm::{DebugInfo, Sources, SymbolKind};
use beamrace_machine::{Description, Location, Machine};
use proptest::prelude::*;

use super::{belongs_to, read, write};

const LISTING: &str = include_str!("samples/banks.lst");
const TABLE: &str = include_str!("samples/banks.sym");
const SDCC: [&str; 3] =
    [include_str!("samples/count.noi"), include_str!("samples/count.map"), include_str!("samples/count.cdb")];
const HEXADECIMAL: Description = Description { octal: false, ..*beamrace_pdp1::Pdp1::DESCRIPTION };

struct Samples;

impl Files for Samples {
    fn find(&mut self, name: &str, _: &str, _: &[String]) -> Result<Option<Found>, String> {
        let text =
            if name == "code.h" { include_str!("samples/code.h") } else { include_str!("samples/macros.h") };
        Ok(Some(Found { name: name.into(), bytes: text.into() }))
    }

    fn text(&self, bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into_owned()
    }
}

fn assembled() -> DebugInfo {
    let mut sources = Sources::default();
    let file = sources.add("banks.asm", include_str!("samples/banks.asm"));
    dasm_dialect::assemble(&mut sources, &[file], &[], &mut Samples).debug_info
}

fn in_bank(address: u32, image_offset: u32) -> u32 {
    Location { address, image_offset: Some(image_offset) }.pack()
}

#[test]
fn our_own_file_keeps_offsets_and_locals() {
    let text = write(&assembled(), 7, &HEXADECIMAL);
    assert!(belongs_to(&text, 7) && !belongs_to(&text, 8));
    assert_eq!(read("a.sym", &text).unwrap(), assembled());
}

#[test]
fn a_file_from_before_there_were_offsets_still_reads() {
    let debug_info =
        read("a.sym", "beamrace-symbols 1\nprogram 0\nletters 6\nlabel 0010 go\nline 0011 a.mac:3\n")
            .unwrap();
    assert_eq!(debug_info.label_before(0o11).unwrap().name, "go");
    assert_eq!(debug_info.place(0o11).unwrap().to_string(), "a.mac:3");
}

#[test]
fn a_listing_from_dasm_says_all_that_our_assembler_does() {
    assert_eq!(read("a.lst", LISTING).unwrap(), assembled());
}

#[test]
fn of_a_listing_of_every_pass_the_last_counts() {
    let earlier = LISTING.replace("Start", "Stale");
    assert_eq!(read("a.lst", &(earlier + LISTING)).unwrap(), assembled());
}

#[test]
fn a_table_from_dasm_gives_names_by_address() {
    let debug_info = read("a.sym", TABLE).unwrap();
    assert_eq!(debug_info.symbol("score").map(|it| (it.value, it.kind)), Some((0x80, SymbolKind::Variable)));
    assert_eq!(debug_info.label_before(in_bank(0xf012, 0x12)).unwrap().name, "Last");
    assert!(debug_info.symbol("Inner.in").is_some_and(|local| local.is_local));
}

#[test]
fn a_table_adds_to_a_listing_without_spoiling_it() {
    let mut debug_info = read("a.lst", LISTING).unwrap();
    debug_info.merge(read("a.sym", TABLE).unwrap());
    assert_eq!(debug_info.label_before(in_bank(0xf001, 0x101)).unwrap().name, "Other");
}

#[test]
fn labels_from_ld65_leave_the_linkers_own_and_cheap_locals_out_of_addresses() {
    let text = "al 00F003 .__CODE_LAST__\nal 00F000 .main\nal 00F002 .@wait\nal C:0080 .lives\n";
    let debug_info = read("a.lbl", text).unwrap();
    assert_eq!(debug_info.label_before(0xf004).unwrap().name, "main");
    assert_eq!(debug_info.symbol("main.wait").unwrap().value, 0xf002);
    assert_eq!(debug_info.symbol("lives").unwrap().value, 0x80);
    assert!(read("a.lbl", "al 00F000 .main\nal what\n").unwrap_err().to_string().contains("a.lbl:2"));
}

#[test]
fn each_of_sdccs_files_gives_c_names_and_the_line_of_every_instruction() {
    for text in SDCC {
        let debug_info = read("count", text).unwrap();
        let line = |address| debug_info.place(in_bank(address, address - 0x8000)).map(ToString::to_string);
        let lines = [0x8101, 0x8106, 0x810d, 0x8114, 0x8117].map(|address| line(address).unwrap());
        assert_eq!(lines, ["count.c:2", "count.c:5", "count.c:5", "count.c:6", "count.c:8"]);
        assert_eq!((line(0x80ff), line(0x8119)), (None, None));
        assert_eq!(debug_info.label_before(0x8104).unwrap().name, "put");
        assert_eq!(debug_info.label_before(0x8110).unwrap().name, "main");
        for (name, address) in [("score", 0x7000), ("hidden", 0x7001)] {
            let symbol = debug_info.symbol(name).unwrap();
            assert_eq!((symbol.value, symbol.kind), (address, SymbolKind::Variable));
        }
    }
}

#[test]
fn without_debug_records_sdccs_names_go_with_and_without_their_underscore() {
    let debug_info = read("a.noi", "DEF _Draw 0x8100\r\nDEF s__HOME 0x8102\r\nLOAD a.ihx\r\n").unwrap();
    assert_eq!(debug_info.label_before(0x8104).unwrap().name, "Draw");
    assert_eq!(debug_info.symbol("_Draw").unwrap().value, 0x8100);
}

#[test]
fn tables_from_pasmo_and_gasm80_leave_locals_out_of_addresses() {
    let pasmo = "00000000\tEQU 08001H\nSTART\t\tEQU 08000H\nLIVES\t\tEQU 07000H\n";
    let gasm80 = "LIVES: equ 00007000h\nSTART: equ 00008000h\nSTART.1: equ 00008001h\n";
    for text in [pasmo, gasm80] {
        let debug_info = read("a.sym", text).unwrap();
        assert_eq!(debug_info.label_before(0x8002).unwrap().name, "START");
        assert_eq!(debug_info.symbol("LIVES").unwrap().kind, SymbolKind::Variable);
        assert!(read("a.sym", &format!("{text}what\n")).unwrap_err().to_string().contains("a.sym:4"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_damage_to_a_file_makes_a_reader_panic(
        sample in 0..6_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..9_usize, "[0-9a-fU*é@$. \t\n-]{0,9}"), 1..20),
    ) {
        let ours = write(&assembled(), 0, &HEXADECIMAL);
        let mut text = String::from([[LISTING, TABLE, &ours], SDCC].concat()[sample]);
        for (at, length, insertion) in edits {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &insertion);
        }
        if let Ok(debug_info) = read("a", &text) {
            for packed in [0, 0xf001, in_bank(0xf001, 0x101), u32::MAX] {
                let _ = (debug_info.place(packed), debug_info.label_before(packed));
            }
        }
    }
}

#[test]
fn a_file_name_that_many_addresses_share_is_kept_short() {
    let text = format!("DEF C${}$1$0 0x0\nDEF XG$main$0 0xFF\n", "a".repeat(100_000));
    assert_eq!(read("a.noi", &text).unwrap().place(0xff).unwrap().file.len(), super::NAME_LENGTH);
}
