//! Names and lines for a program whose banks share addresses.

use beamrace_asm::{DebugInfo, SymbolKind};
use beamrace_machine::Location;

use crate::assemble_file;

fn debug_info() -> DebugInfo {
    let text = "\tprocessor 6502
\tmac WAIT
.again\tbne .again
\tendm
LINES = 192
\tseg.u ram
\torg $80
score\tds 2
\torg $1400
rows\tds 64
\tseg rom
\torg 0
\trorg $1400
First\tWAIT
\tWAIT
.loop\tjmp .loop
\torg $100
\trorg $1400
\tnop
Second\tlda $1234
\trorg $90
Copied\tnop
\trts
";
    assemble_file(text, &[]).0.debug_info
}

/// The label before a location, and its line.
fn at(address: u32, image_offset: Option<u32>) -> (Option<String>, Option<u32>) {
    let (debug_info, packed) = (debug_info(), Location { address, image_offset }.pack());
    (debug_info.label_before(packed).map(|it| it.name.clone()), debug_info.place(packed).map(|it| it.line))
}

#[test]
fn symbols_have_kinds_offsets_and_readable_local_names() {
    let debug_info = debug_info();
    for (name, kind, value, image_offset) in [
        ("LINES", SymbolKind::Constant, 192, None),
        ("score", SymbolKind::Variable, 0x80, None),
        ("Second", SymbolKind::Label, 0x1401, Some(0x101)),
        ("First.again", SymbolKind::Label, 0x1400, Some(0)),
        ("First.again.2", SymbolKind::Label, 0x1402, Some(2)),
        ("First.loop", SymbolKind::Label, 0x1404, Some(4)),
    ] {
        let symbol = debug_info.symbol(name).unwrap();
        assert_eq!(
            (symbol.kind, symbol.location()),
            (kind, Location { address: value, image_offset }),
            "{name}"
        );
    }
}

#[test]
fn an_offset_tells_banks_apart_and_sees_through_mirrors() {
    assert_eq!(at(0x1402, Some(2)), (Some("First".into()), Some(15)));
    assert_eq!(at(0x1405, Some(5)), (Some("First".into()), Some(16)));
    assert_eq!(at(0xf402, Some(0x102)), (Some("Second".into()), Some(20)));
    assert_eq!(at(0x1400, Some(0x100)), (None, Some(19)));
}

#[test]
fn ram_that_is_switched_in_among_banks_takes_no_line_from_them() {
    let text = "\tprocessor 6502\nROWS = $f400\n\torg 0\n\trorg $f400\nOne\tnop\n\tnop\n\torg $800\n\trorg $f400\nTwo\t.byte 1, 2\n";
    let debug_info = assemble_file(text, &[]).0.debug_info;
    assert_eq!((&*debug_info.label_before(0xf401).unwrap().name, debug_info.place(0xf401)), ("ROWS", None));
    assert_eq!(debug_info.code_lines().map(|place| place.line).collect::<Vec<_>>(), [5, 6]);
}

#[test]
fn code_in_ram_is_not_named_after_a_bank_that_shares_its_address() {
    assert_eq!(at(0x1400, None), (Some("rows".into()), None));
    assert_eq!(at(0x1420, None), (Some("rows".into()), None));
    assert_eq!(at(0x91, None), (Some("Copied".into()), Some(23)));
    assert_eq!(at(0x1403, None), (Some("Second".into()), Some(20)));
}
