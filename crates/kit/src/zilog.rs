//! Writes data in Zilog's dialect.

use std::fmt::{self, Display, Formatter};

pub(crate) fn heading(out: &mut Formatter, kind: &str) -> fmt::Result {
    writeln!(out, "; Made by `beamrace gen {kind}`. Change what it was made from, not this file.")
}

/// Each is called `NAME_ENDING`.
pub(crate) fn constants(out: &mut Formatter, name: &str, all: &[(&str, usize)]) -> fmt::Result {
    all.iter().try_for_each(|(ending, value)| writeln!(out, "{:<23} equ {value}", format!("{name}_{ending}")))
}

pub(crate) fn bytes(out: &mut Formatter, bytes: &[u8], per_line: usize) -> fmt::Result {
    bytes
        .chunks(per_line)
        .try_for_each(|line| list(out, "db", line.iter().map(|byte| format!("${byte:02X}"))))
}

pub(crate) fn words(out: &mut Formatter, words: impl Iterator<Item = String>) -> fmt::Result {
    words.collect::<Vec<_>>().chunks(8).try_for_each(|line| list(out, "dw", line.iter()))
}

fn list(out: &mut Formatter, directive: &str, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    writeln!(out, "        {directive} {}", items.map(|it| it.to_string()).collect::<Vec<_>>().join(","))
}
