//! The listing: each line beside its address, bytes and cycles, then the symbols.

use std::fmt::Write;

use super::paths::Processor;
use super::rows::{Content, Row, Rows};
use crate::{DebugInfo, Sources};

const HEADING: &str = " line  addr  bytes         cyc\n";
const BYTES_SHOWN: usize = 4;
/// The text starts on a tab stop, so that its own tabs line up as they do in the source.
const TEXT_COLUMN: usize = 32;
const LONGEST_TEXT: usize = 240;
const NAME_WIDTH: usize = 24;
const SPACES: &str = "                                ";

pub(crate) fn write<P: Processor>(
    sources: &Sources,
    rows: &Rows,
    image: &[u8],
    debug_info: &DebugInfo,
) -> String {
    let mut listing = String::from(P::LEGEND);
    let mut notes: Vec<_> = rows.notes.iter().collect();
    notes.sort_by_key(|(after, _)| after);
    let mut notes = notes.into_iter().peekable();
    let mut file = None;
    for (index, row) in rows.all.iter().enumerate() {
        if row.is_listed && (row.site == row.span || row.content != Content::Nothing) {
            if file.replace(row.site.file) != Some(row.site.file) {
                listing.extend(["\n", sources.name(row.site), "\n", HEADING]);
            }
            write_row::<P>(&mut listing, sources, rows, image, row);
        }
        while let Some((_, note)) = notes.next_if(|(after, _)| *after <= index + 1) {
            let _ = writeln!(listing, "{:>TEXT_COLUMN$}{note}", "-> ");
        }
    }
    listing += "\nsymbols\n";
    for symbol in debug_info.symbols() {
        listing.extend(["  ", &symbol.name]);
        listing += &SPACES[..=NAME_WIDTH.saturating_sub(symbol.name.chars().count())];
        push_digits::<16>(&mut listing, symbol.value, "0000");
        listing.push('\n');
    }
    listing
}

fn pad(listing: &mut String, length: usize) {
    listing.push_str(&SPACES[..length.saturating_sub(listing.len())]);
}

/// Aligned to the right of `blank`. With `write!`, the listing would take longer than a pass.
fn push_digits<const RADIX: u32>(listing: &mut String, number: u32, blank: &str) {
    if number >= RADIX {
        push_digits::<RADIX>(listing, number / RADIX, blank.get(1..).unwrap_or_default());
    } else {
        listing.push_str(blank.get(1..).unwrap_or_default());
    }
    listing.push(b"0123456789ABCDEF"[(number % RADIX) as usize].into());
}

fn write_row<P: Processor>(listing: &mut String, sources: &Sources, rows: &Rows, image: &[u8], row: &Row) {
    let start = listing.len();
    let text = if row.site == row.span {
        push_digits::<10>(listing, sources.line_number(row.span), "     ");
        sources.text(sources.line(row.span))
    } else {
        listing.push_str("    +");
        &rows.expansions[row.expansion.start as usize..row.expansion.end as usize]
    };
    if row.content != Content::Nothing {
        listing.push_str("  ");
        push_digits::<16>(listing, row.address, "0000");
        listing.push(' ');
    }
    let bytes = &image[row.bytes.start as usize..row.bytes.end as usize];
    for byte in bytes.iter().take(BYTES_SHOWN) {
        let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
        listing.extend([' ', digit(byte >> 4), digit(byte & 15)]);
    }
    if bytes.len() > BYTES_SHOWN {
        listing.push_str("..");
    }
    if let Content::Instruction(opcode) = row.content {
        let cycles = P::listed_cycles(opcode, bytes, row);
        pad(listing, start + (HEADING.len() - 4).min(TEXT_COLUMN - 1 - cycles.len()));
        listing.push_str(&cycles);
    }
    pad(listing, start + TEXT_COLUMN);
    listing.push_str(&text[..text.floor_char_boundary(LONGEST_TEXT)]);
    listing.truncate(start + listing[start..].trim_end().len());
    listing.push('\n');
}
