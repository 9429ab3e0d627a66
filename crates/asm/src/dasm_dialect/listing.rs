//! The listing: each line beside its address, bytes and cycles, then the symbols.

use std::fmt::Write;

use beamrace_mos6502::{Mode, OPCODES};

use super::output::{Content, Output, Row};
use crate::{DebugInfo, Sources};

const LEGEND: &str =
    "A branch shows its cycles as not taken/taken, and a + marks a read that may cross a page.\n";
const HEADING: &str = " line  addr  bytes         cyc\n";
const BYTES_SHOWN: usize = 4;
/// The text starts on a tab stop, so that its own tabs line up as they do in the source.
const TEXT_COLUMN: usize = 32;
const LONGEST_TEXT: usize = 240;

pub(super) fn write(sources: &Sources, output: &Output, debug_info: &DebugInfo) -> String {
    let mut listing = String::from(LEGEND);
    let mut notes: Vec<_> = output.notes.iter().collect();
    notes.sort_by_key(|(after, _)| after);
    let mut notes = notes.into_iter().peekable();
    let mut file = None;
    for (index, row) in output.rows.iter().enumerate() {
        if row.is_listed && (row.site == row.span || row.content != Content::Nothing) {
            if file.replace(row.site.file) != Some(row.site.file) {
                listing.extend(["\n", sources.name(row.site), "\n", HEADING]);
            }
            write_row(&mut listing, sources, output, row);
        }
        while let Some((_, note)) = notes.next_if(|(after, _)| *after <= index + 1) {
            let _ = writeln!(listing, "{:>TEXT_COLUMN$}{note}", "-> ");
        }
    }
    listing += "\nsymbols\n";
    for symbol in debug_info.symbols() {
        let _ = writeln!(listing, "  {:24} {:04X}", symbol.name, symbol.value);
    }
    listing
}

fn pad(listing: &mut String, length: usize) {
    listing.extend(std::iter::repeat_n(' ', length.saturating_sub(listing.len())));
}

fn write_row(listing: &mut String, sources: &Sources, output: &Output, row: &Row) {
    let start = listing.len();
    let text = if row.site == row.span {
        let _ = write!(listing, "{:5}", sources.line_number(row.span));
        sources.text(sources.line(row.span))
    } else {
        listing.push_str("    +");
        &output.expansions[row.expansion.start as usize..row.expansion.end as usize]
    };
    if row.content != Content::Nothing {
        let _ = write!(listing, "  {:04X} ", row.address);
    }
    let bytes = output.bytes(row);
    for byte in bytes.iter().take(BYTES_SHOWN) {
        let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
        listing.extend([' ', digit(byte >> 4), digit(byte & 15)]);
    }
    if bytes.len() > BYTES_SHOWN {
        listing.push_str("..");
    }
    if let Content::Instruction(opcode) = row.content {
        pad(listing, start + HEADING.len() - 4);
        write_cycles(listing, opcode, bytes, row);
    }
    pad(listing, start + TEXT_COLUMN);
    listing.push_str(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
    listing.truncate(start + listing[start..].trim_end().len());
    listing.push('\n');
}

fn write_cycles(listing: &mut String, opcode: u8, bytes: &[u8], row: &Row) {
    let opcode = OPCODES[usize::from(opcode)];
    let Some(cycles) = opcode.cycles() else { return };
    let operand = bytes.get(1).copied();
    let _ = if opcode.mode == Mode::Relative {
        write!(listing, "2/{}", super::paths::branch(row.address, operand.unwrap_or(0)).1)
    } else {
        let may_cross = cycles.end() > cycles.start() && super::paths::may_cross(opcode.mode, operand, row);
        write!(listing, "{}{}", cycles.start(), if may_cross { "+" } else { "" })
    };
}
