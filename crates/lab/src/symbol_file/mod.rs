//! Symbol files: our own, and those of other assemblers, told apart by what is in them.

mod dasm_listing;
mod macro1;
mod sdcc;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};

use beamrace_asm::{DebugInfo, Extent, Place, Symbol, SymbolKind};
use beamrace_machine::Description;

use crate::machines::Identity;
use crate::{Error, Result, files};

pub(crate) const HEADER: &str = "beamrace-symbols 1";
const KINDS: [(SymbolKind, &str); 3] =
    [(SymbolKind::Label, "label"), (SymbolKind::Variable, "variable"), (SymbolKind::Constant, "constant")];
/// Before the kind of a local symbol.
const LOCAL: &str = "local-";
/// The most of a file's name that is kept, where many lines get a copy of one.
const NAME_LENGTH: usize = 260;

fn short_name(file: &str) -> String {
    file[..file.floor_char_boundary(NAME_LENGTH)].into()
}

fn program_line(image_hash: u32) -> String {
    format!("program {image_hash:08x}")
}

/// An address may be followed by `@` and its offset in the image.
pub(crate) fn write(debug_info: &DebugInfo, image_hash: u32, machine: &Description) -> String {
    let location = |address, image_offset: Option<u32>| {
        fmt::from_fn(move |out| {
            write!(out, "{}", machine.address(address))?;
            image_offset.map_or(Ok(()), |offset| write!(out, "@{}", machine.address(offset)))
        })
    };
    let mut text = format!("{HEADER}\n{}\n", program_line(image_hash));
    let mut line = |line: fmt::Arguments| {
        let _ = text.write_fmt(line);
        text.push('\n');
    };
    if let Some(count) = debug_info.significant_letters() {
        line(format_args!("letters {count}"));
    }
    for (kind, word) in KINDS {
        for symbol in debug_info.symbols().filter(|symbol| symbol.kind == kind) {
            let prefix = if symbol.is_local { LOCAL } else { "" };
            line(format_args!(
                "{prefix}{word} {} {}",
                location(symbol.value, symbol.image_offset),
                symbol.name
            ));
        }
    }
    for (address, place) in debug_info.places() {
        line(format_args!("line {} {place}", location(address, None)));
    }
    for Extent { image_offset, length, address, place } in debug_info.extents() {
        line(format_args!("bytes {} {length} {place}", location(*address, Some(*image_offset))));
    }
    debug_info.data_lines().for_each(|place| line(format_args!("data {place}")));
    text
}

/// Whether this is a file of ours, written for the image with this hash.
pub(crate) fn belongs_to(text: &str, image_hash: u32) -> bool {
    text.lines().take(2).eq([HEADER, &program_line(image_hash)])
}

/// As [`read`], for a file that the user has named, which may be anything.
pub(crate) fn load(file: &str, bytes: &[u8]) -> Result<DebugInfo> {
    read(file, &files::text(bytes)).map_err(|refusal| match Identity::of(bytes) {
        // A damaged listing has source in it.
        Identity::Symbols | Identity::Source(_) => refusal,
        found => found.explain(refusal, file, "a symbol file"),
    })
}

pub(crate) fn read(file: &str, text: &str) -> Result<DebugInfo> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let first = lines.next().map_or("", |(first, _)| first);
    if first != HEADER {
        return read_foreign(file, text, first);
    }
    let mut debug_info = DebugInfo::default();
    for (line, number) in lines {
        read_line(line, &mut debug_info).ok_or_else(|| {
            let cause = "expected `label`, `variable`, `constant` or `line`, a number, and a name";
            files::line_error(file, text, number, cause)
        })?;
    }
    Ok(debug_info)
}

fn read_foreign(file: &str, text: &str, first_line: &str) -> Result<DebugInfo> {
    if first_line.starts_with(dasm_listing::FILE_MARK) {
        return Ok(dasm_listing::read(text));
    }
    if first_line.starts_with(tables::DASM_HEADING) {
        return Ok(tables::read_dasm(text));
    }
    if first_line.starts_with(tables::LD65_COMMAND) {
        return tables::read_ld65(file, text);
    }
    if let Some(debug_info) = sdcc::read(text, first_line) {
        return Ok(debug_info);
    }
    if tables::equate(first_line).is_some() {
        return tables::read_equates(file, text);
    }
    let debug_info = macro1::read(file, text);
    if debug_info.symbols().next().is_none() {
        return Err(Error::at(
            file,
            "this is neither a .sym that beamrace or dasm wrote, a listing from dasm or macro1, nor labels from ld65, \
             pasmo, gasm80 or SDCC",
        ));
    }
    Ok(debug_info)
}

fn number(digits: &str) -> Option<u32> {
    match digits.strip_prefix('$') {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16).ok(),
        None => u32::from_str_radix(digits, 8).ok(),
    }
}

fn place(text: &str) -> Option<Place> {
    let (file, line) = text.rsplit_once(':')?;
    Some(Place { file: file.into(), line: line.parse().ok()? })
}

fn read_line(line: &str, debug_info: &mut DebugInfo) -> Option<()> {
    let (word, rest) = line.split_once(' ')?;
    match word {
        "program" => return Some(()),
        "data" => {
            debug_info.sort_lines([(place(rest)?, false)]);
            return Some(());
        }
        "letters" => {
            debug_info.merge(DebugInfo::with_significant_letters(rest.parse().ok()?));
            return Some(());
        }
        _ => {}
    }
    let (location, rest) = rest.split_once(' ')?;
    let (address, image_offset) = match location.split_once('@') {
        Some((address, offset)) => (number(address)?, Some(number(offset)?)),
        None => (number(location)?, None),
    };
    match word {
        "line" => debug_info.add_place(address, place(rest)?),
        "bytes" => {
            let (length, rest) = rest.split_once(' ')?;
            let (image_offset, length, place) = (image_offset?, length.parse().ok()?, place(rest)?);
            debug_info.add_extent(Extent { image_offset, length, address, place });
        }
        _ => {
            let local = word.strip_prefix(LOCAL);
            let (kind, _) = KINDS.iter().find(|(_, known)| *known == local.unwrap_or(word))?;
            let mut symbol = Symbol::new(rest, address, *kind);
            (symbol.image_offset, symbol.is_local) = (image_offset, local.is_some());
            debug_info.insert_symbol(symbol);
        }
    }
    Some(())
}
