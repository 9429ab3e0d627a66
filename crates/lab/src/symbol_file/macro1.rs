//! The listing that macro1 writes.

use beamrace_asm::macro_dialect::SIGNIFICANT_LETTERS;
use beamrace_asm::{DebugInfo, Place, SymbolKind};

const LEAST_INSTRUCTION: u32 = 0o020000;

/// A listing has a line number, an address and a word in fixed columns, then the source. Labels come from
/// those lines, and variables from the table that `macro1 -d` adds. Places point into the listing itself.
pub(super) fn read(file: &str, text: &str) -> DebugInfo {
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
            let place = Place { file: file.into(), line: number };
            // The listing does not say which words are data, but those with no opcode must be.
            let has_opcode = line.get(12..18).and_then(octal).is_some_and(|word| word >= LEAST_INSTRUCTION);
            debug_info.sort_lines([(place.clone(), has_opcode)]);
            debug_info.add_place(address, place);
            pending_labels
                .drain(..)
                .for_each(|label| debug_info.add_symbol(label, address, SymbolKind::Label));
        }
    }
    debug_info
}
