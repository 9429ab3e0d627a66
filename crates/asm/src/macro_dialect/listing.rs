//! The listing: each line beside its words and their times, then the symbols.

use beamrace_pdp1_isa::{CYCLE_MICROS, timing};

use super::output::Row;
use crate::{DebugInfo, Sources, Span};

const HEADING: &str = " line  addr    word    us\n";
const LEGEND: &str = "A + marks a time that may be longer: xct, mul, div, or a wait for a device.\n";

/// Address, word and time, in as many columns as the heading has.
fn columns(row: Option<&Row>) -> String {
    let Some(row) = row else { return String::new() };
    let word = row.value.map(|value| format!("{:06o}", value.word)).unwrap_or_default();
    let time = row.value.filter(|value| value.is_instruction).and_then(|value| timing(value.word));
    let time = time
        .map(|time| format!("{:4}{}", time.cycles * CYCLE_MICROS, if time.may_be_longer { "+" } else { "" }));
    format!("{:04o}  {word:6}  {}", row.address, time.unwrap_or_default())
}

fn line_of_listing(number: &str, row: Option<&Row>, text: &str) -> String {
    // The text starts on a tab stop, so that its own tabs line up as they do in the source.
    format!("{number:>5}  {:25}{text}", columns(row)).trim_end().to_owned() + "\n"
}

pub(super) fn write(sources: &Sources, files: &[Span], rows: &[Row], debug_info: &DebugInfo) -> String {
    let mut listing = String::from(LEGEND);
    let mut rows = rows.iter().peekable();
    for &file in files {
        listing.extend(["\n", sources.name(file), "\n", HEADING]);
        for (line, number) in sources.lines(file).zip(1_u32..) {
            let on_line =
                |span: Span| span.file == line.file && (line.start..=line.end).contains(&span.start);
            let own_word = rows.next_if(|row| on_line(row.site) && row.span == row.site);
            listing += &line_of_listing(&number.to_string(), own_word, sources.text(line));
            while let Some(row) = rows.next_if(|row| on_line(row.site)) {
                let expansion = if row.span == row.site { "" } else { sources.text(row.span) };
                listing += &line_of_listing("", Some(row), &format!("\t  {expansion:.80}"));
            }
        }
    }
    listing += "\nsymbols\n";
    listing.extend(debug_info.symbols().map(|symbol| format!("  {:12} {:06o}\n", symbol.name, symbol.value)));
    listing
}
