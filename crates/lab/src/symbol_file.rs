//! Symbol files: our own, and the listing that macro1 writes.

use beamrace_asm::macro_dialect::SIGNIFICANT_LETTERS;
use beamrace_asm::{DebugInfo, Place, SymbolKind};
use beamrace_machine::Description;

use crate::{Error, Result};

const HEADER: &str = "beamrace-symbols 1";
const KINDS: [(SymbolKind, &str); 3] =
    [(SymbolKind::Label, "label"), (SymbolKind::Variable, "variable"), (SymbolKind::Constant, "constant")];

fn program_line(image_hash: u32) -> String {
    format!("program {image_hash:08x}")
}

pub(crate) fn write(debug_info: &DebugInfo, image_hash: u32, machine: &Description) -> String {
    let number = |value| machine.format_address(value);
    let mut lines = vec![HEADER.into(), program_line(image_hash)];
    lines.extend(debug_info.significant_letters().map(|count| format!("letters {count}")));
    for (kind, word) in KINDS {
        let symbols = debug_info.symbols().filter(|symbol| symbol.kind == kind);
        lines.extend(symbols.map(|symbol| format!("{word} {} {}", number(symbol.value), symbol.name)));
    }
    lines.extend(debug_info.places().map(|(address, place)| format!("line {} {place}", number(address))));
    lines.join("\n") + "\n"
}

/// Whether this is a file of ours, written for the image with this hash.
pub(crate) fn belongs_to(text: &str, image_hash: u32) -> bool {
    text.lines().take(2).eq([HEADER, &program_line(image_hash)])
}

pub(crate) fn read(file: &str, text: &str) -> Result<DebugInfo> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    if lines.next().is_none_or(|(first, _)| first != HEADER) {
        let debug_info = read_macro1_listing(file, text);
        if debug_info.symbols().next().is_none() {
            return Err(Error::at(
                file,
                "this is neither a .sym that beamrace wrote nor a listing from macro1",
            ));
        }
        return Ok(debug_info);
    }
    let mut debug_info = DebugInfo::default();
    for (line, number) in lines {
        read_line(line, &mut debug_info).ok_or_else(|| {
            Error::at(
                format!("{file}:{number}"),
                "expected `label`, `variable`, `constant` or `line`, a number, and a name",
            )
        })?;
    }
    Ok(debug_info)
}

fn read_line(line: &str, debug_info: &mut DebugInfo) -> Option<()> {
    let (word, rest) = line.split_once(' ')?;
    match word {
        "program" => return Some(()),
        "letters" => {
            debug_info.merge(DebugInfo::with_significant_letters(rest.parse().ok()?));
            return Some(());
        }
        _ => {}
    }
    let (number, name) = rest.split_once(' ')?;
    let value = match number.strip_prefix('$') {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16).ok()?,
        None => u32::from_str_radix(number, 8).ok()?,
    };
    if word == "line" {
        let (file, line) = name.rsplit_once(':')?;
        debug_info.add_place(value, Place { file: file.into(), line: line.parse().ok()? });
    } else {
        debug_info.add_symbol(name, value, KINDS.iter().find(|(_, known)| *known == word)?.0);
    }
    Some(())
}

/// A listing has a line number, an address and a word in fixed columns, then the source. Labels come from
/// those lines, and variables from the table that `macro1 -d` adds. Places point into the listing itself.
fn read_macro1_listing(file: &str, text: &str) -> DebugInfo {
    let mut debug_info = DebugInfo::with_significant_letters(SIGNIFICANT_LETTERS);
    let octal = |digits: &str| u32::from_str_radix(digits, 8).ok();
    let is_name =
        |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && octal(name).is_none();
    let mut pending_labels = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        if let [name, value] = line.split_whitespace().collect::<Vec<_>>()[..]
            && let Some(value) = octal(value).filter(|_| value.len() == 6 && is_name(&name))
            && debug_info.symbol(name).is_none()
        {
            debug_info.add_symbol(name, value, SymbolKind::Constant);
        }
        let label = line.get(24..).and_then(|source| source.split_once(',')).map(|(label, _)| label);
        pending_labels.extend(label.filter(|label| !label.is_empty()).filter(is_name));
        if let Some(address) = line.get(6..11).and_then(octal) {
            debug_info.add_place(address, Place { file: file.into(), line: number });
            pending_labels
                .drain(..)
                .for_each(|label| debug_info.add_symbol(label, address, SymbolKind::Label));
        }
    }
    debug_info
}
