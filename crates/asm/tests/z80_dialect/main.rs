//! The Z80 dialect. Expected bytes are those of pasmo 0.5.3 or gasm80, and expected cycles are added up from
//! Zilog's manual with one more for each opcode fetch.

mod areas;
mod assertions;
mod bytes;
mod diagnostics;
mod limits;

use beamrace_asm::z80_dialect::{self, Files, Found};
use beamrace_asm::{Assembly, Severity, Sources};

struct Shelf;

impl Files for Shelf {
    fn find(&mut self, name: &str, _: &str, _: &[String]) -> Result<Option<Found>, String> {
        let bytes: &[u8] = match name {
            "latin.inc" => b"\xef\xbb\xbf; caf\xe9\r\n\tnop\r\n\x1a",
            "itself.inc" => b" include itself.inc\n",
            "abc.bin" => b"abc",
            _ => return Ok(None),
        };
        Ok(Some(Found { name: name.into(), bytes: bytes.into() }))
    }

    fn text(&self, bytes: &[u8]) -> String {
        z80_dialect::NoFiles.text(bytes)
    }
}

/// A `¦` stands for a line break, so that a case fits on one line.
fn assemble_with(text: &str, defines: &[&str]) -> (Assembly, String) {
    let mut sources = Sources::default();
    let defines: Vec<_> = defines.iter().map(|define| sources.add("-D", define)).collect();
    let file = sources.add("test.asm", &text.replace('¦', "\n"));
    let assembly = z80_dialect::assemble(&mut sources, &[file], &defines, &mut Shelf);
    let messages = assembly.diagnostics.render(&sources, false);
    (assembly, messages)
}

#[track_caller]
fn built(text: &str) -> Assembly {
    let (assembly, messages) = assemble_with(text, &[]);
    assert_eq!(assembly.diagnostics.count(Severity::Error), 0, "{text}\n{messages}");
    assembly
}

/// Each diagnostic as `code: message`.
fn said(text: &str) -> Vec<String> {
    assemble_with(text, &[]).0.diagnostics.iter().map(|it| format!("{}: {}", it.code, it.message)).collect()
}

/// Each source must give just one diagnostic, which starts as expected.
#[track_caller]
fn each_says(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let said = said(text);
        assert!(matches!(&said[..], [only] if only.starts_with(expected)), "{text}: {said:?}");
    }
}
