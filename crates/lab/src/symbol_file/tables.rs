//! Plain tables of names and values: dasm's `-s`, ld65's `-Ln`, and the symbols of pasmo and gasm80. None tells a
//! label from an equate, or one bank from another.

use std::collections::BTreeMap;

use beamrace_asm::{DebugInfo, Symbol, SymbolKind};

use crate::{Result, files};

pub(super) const DASM_HEADING: &str = "--- Symbol List";
pub(super) const LD65_COMMAND: &str = "al ";

/// A guess from the value, and in the zero page from the custom of writing constants in capitals.
fn guessed(name: &str, value: u32) -> Symbol {
    let kind = match value {
        0x1000..=0xffff => SymbolKind::Label,
        0x80..=0xff if name.contains(char::is_lowercase) => SymbolKind::Variable,
        _ => SymbolKind::Constant,
    };
    Symbol::new(name, value, kind)
}

/// Each local is named after the last label at or before it.
fn collect(globals: Vec<Symbol>, mut locals: Vec<Symbol>) -> DebugInfo {
    let labels = globals.iter().filter(|symbol| symbol.kind == SymbolKind::Label);
    let owners: BTreeMap<_, _> = labels.map(|label| (label.value, &label.name)).collect();
    locals.sort_by_key(|local| local.value);
    for local in &mut locals {
        let owner = owners.range(..=local.value).next_back().map_or("", |(_, name)| name);
        local.name = DebugInfo::local_name(owner, &local.name);
    }
    let mut debug_info = DebugInfo::default();
    for global in globals {
        debug_info.insert_symbol(global);
    }
    debug_info.insert_locals(locals);
    debug_info
}

/// dasm writes a local after the number of its scope: `12.loop`, or `3$1$`.
pub(super) fn read_dasm(text: &str) -> DebugInfo {
    let (mut globals, mut locals) = (Vec::new(), Vec::new());
    for line in text.lines() {
        let mut fields = line.split_whitespace();
        let (Some(name), Some(value)) = (fields.next(), fields.next()) else { continue };
        let Ok(value) = u64::from_str_radix(value, 16) else { continue };
        if matches!(fields.next(), Some("????" | "str")) {
            continue;
        }
        match name.trim_start_matches(|digit: char| digit.is_ascii_digit()) {
            local if local.len() < name.len() => {
                locals.push(guessed(local.strip_prefix('$').unwrap_or(local), value as u32));
            }
            _ => globals.push(guessed(name, value as u32)),
        }
    }
    collect(globals, locals)
}

/// These are commands for the VICE monitor: `al 00F000 .Start`, perhaps with `C:` before the address.
pub(super) fn read_ld65(file: &str, text: &str) -> Result<DebugInfo> {
    let (mut globals, mut locals) = (Vec::new(), Vec::new());
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()) {
        let (name, value) = ld65_label(line)
            .ok_or_else(|| files::line_error(file, text, number, "expected `al`, an address and a name"))?;
        if let Some(local) = name.strip_prefix('@') {
            locals.push(guessed(local, value));
        } else if name.starts_with("__") && name.ends_with("__") {
            // The linker's own, for the sizes and bounds of segments.
            globals.push(Symbol::new(name, value, SymbolKind::Constant));
        } else {
            globals.push(guessed(name, value));
        }
    }
    Ok(collect(globals, locals))
}

fn ld65_label(line: &str) -> Option<(&str, u32)> {
    let (address, name) = line.strip_prefix(LD65_COMMAND)?.split_once(" .")?;
    Some((name, u32::from_str_radix(address.trim().trim_start_matches("C:"), 16).ok()?))
}

/// A guess from where the ColecoVision has its cartridge and its RAM.
pub(super) fn guessed_for_coleco(name: &str, value: u32) -> Symbol {
    let kind = match value {
        0x8000..=0xffff => SymbolKind::Label,
        0x2000..0x8000 => SymbolKind::Variable,
        _ => SymbolKind::Constant,
    };
    Symbol::new(name, value, kind)
}

/// pasmo writes `name EQU 08048H`, and gasm80 `NAME: equ 00008353h`.
pub(super) fn equate(line: &str) -> Option<(&str, u32)> {
    let [name, "EQU" | "equ", value] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((name, u32::from_str_radix(value.strip_suffix(['h', 'H'])?, 16).ok()?))
}

pub(super) fn read_equates(file: &str, text: &str) -> Result<DebugInfo> {
    let mut debug_info = DebugInfo::default();
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let (name, value) = equate(line)
            .ok_or_else(|| files::line_error(file, text, number, "expected a name, `equ` and a value"))?;
        // gasm80 joins a local's name to its owner's. pasmo gives only a serial number, which is of no use.
        let mut symbol = guessed_for_coleco(name.trim_end_matches(':'), value);
        symbol.is_local = name.ends_with(':') && name.contains('.');
        if !name.starts_with(|first: char| first.is_ascii_digit()) {
            debug_info.insert_symbol(symbol);
        }
    }
    Ok(debug_info)
}
