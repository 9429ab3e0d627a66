//! SDCC's `.noi`, `.map` and `.cdb`. Each is a list of names and addresses, and with `--debug` some of the names
//! are records: `C$file$line$...` for a line of C, `G$name$...` and `Fmodule$name$...` for a global and a static,
//! and the same after an `X` for a function's last instruction.

use std::collections::BTreeMap;

use beamrace_asm::{DebugInfo, Place, Symbol, SymbolKind};

use super::short_name;
use super::tables::guessed_for_coleco;

/// Reads a name and its hexadecimal address from a line of one kind of file.
type Format = fn(&str) -> Option<(&str, &str)>;

/// `DEF _main 0x20A`
fn noi(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("DEF ")?.rsplit_once(" 0x")
}

/// `L:C$t.c$1$0_0$2:20A`
fn cdb(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("L:")?.rsplit_once(':')
}

/// `0000020A  _main  module`
fn map(line: &str) -> Option<(&str, &str)> {
    let mut fields = line.split_whitespace();
    let address = fields.next().filter(|address| address.len() == 8)?;
    Some((fields.next()?, address))
}

/// `None` if the text is none of the three.
pub(super) fn read(text: &str, first_line: &str) -> Option<DebugInfo> {
    let format: Format = match first_line {
        _ if noi(first_line).is_some() => noi,
        _ if first_line.starts_with("M:") => cdb,
        _ if first_line.starts_with("ASxxxx Linker") => map,
        _ => return None,
    };
    let mut debug_info = DebugInfo::default();
    let (mut lines, mut ends) = (BTreeMap::<u32, Place>::new(), Vec::new());
    for (name, address) in text.lines().filter_map(|line| format(line.trim())) {
        // Above the low 16 bits a linker script may keep a bank's number, by no one custom.
        let Ok(address) = u32::from_str_radix(address, 16).map(|address| address & 0xffff) else { continue };
        match name.split('$').collect::<Vec<_>>()[..] {
            [name] => add_name(&mut debug_info, name, address),
            ["C", file, line, _, ..] => {
                // Of several lines at one address, the earlier ones made no code.
                let line =
                    line.parse().ok().filter(|&line| lines.get(&address).is_none_or(|it| it.line < line));
                lines.extend(line.map(|line| (address, Place { file: short_name(file), line })));
            }
            [scope, name, _, ..] if scope.starts_with(['G', 'F']) => {
                debug_info.insert_symbol(guessed_for_coleco(name, address));
            }
            [scope, ..] if scope.starts_with('X') => ends.push(address),
            _ => {}
        }
    }
    ends.sort_unstable();
    for (&start, place) in &lines {
        let last = ends.get(ends.partition_point(|&end| end < start)).copied().unwrap_or(start);
        let next = lines.range(start + 1..).next().map_or(u32::MAX, |(&next, _)| next);
        (start..next.min(last + 1)).for_each(|address| debug_info.add_place(address, place.clone()));
    }
    Some(debug_info)
}

/// C's `main` is the linker's `_main`, and both can be asked for. `s__CODE` and `l__CODE` are an area's bounds.
fn add_name(debug_info: &mut DebugInfo, name: &str, address: u32) {
    let in_c = name.strip_prefix('_');
    if in_c.is_some() || ["s__", "l__", ".__"].iter().any(|prefix| name.starts_with(prefix)) {
        debug_info.insert_symbol(Symbol::new(name, address, SymbolKind::Constant));
    } else {
        debug_info.insert_symbol(guessed_for_coleco(name, address));
    }
    if let Some(name) = in_c.filter(|name| debug_info.symbol(name).is_none()) {
        debug_info.insert_symbol(guessed_for_coleco(name, address));
    }
}
