//! Writes data in Zilog's dialect.

use std::fmt::{self, Formatter};

pub(crate) fn heading(out: &mut Formatter, kind: &str) -> fmt::Result {
    writeln!(out, "; Made by `beamrace gen {kind}`. Change what it was made from, not this file.")
}

/// Each is called `NAME_ENDING`.
pub(crate) fn constants(out: &mut Formatter, name: &str, all: &[(&str, usize)]) -> fmt::Result {
    all.iter().try_for_each(|(ending, value)| writeln!(out, "{:<23} equ {value}", format!("{name}_{ending}")))
}

pub(crate) fn bytes(out: &mut Formatter, bytes: &[u8], per_line: usize) -> fmt::Result {
    // A game has a hundred thousand of these, which is too many for `format!`.
    let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
    let mut items = String::new();
    bytes.chunks(per_line).try_for_each(|line| {
        items.clear();
        for byte in line {
            items.extend([',', '$', digit(byte >> 4), digit(byte & 15)]);
        }
        writeln!(out, "        db {}", &items[1..])
    })
}

pub(crate) fn words(out: &mut Formatter, words: impl Iterator<Item = String>) -> fmt::Result {
    words.collect::<Vec<_>>().chunks(8).try_for_each(|line| writeln!(out, "        dw {}", line.join(",")))
}
