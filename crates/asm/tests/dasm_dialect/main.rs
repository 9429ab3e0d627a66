//! DASM's dialect. Expected bytes are those of dasm 2.20.14.1, and expected cycles are added up by hand.

mod assertions;
mod banks;
mod bytes;
mod diagnostics;
mod limits;

use beamrace_asm::dasm_dialect::{self, Files, Found};
use beamrace_asm::{Assembly, Severity, Sources};

const FILES: [(&str, &[u8]); 6] = [
    ("seven.h", b".seven .byte 7\n"),
    ("ends.h", b" nop\n end\n brk\n"),
    ("itself.h", b" include \"itself.h\"\n"),
    ("latin.h", b"\xef\xbb\xbf; caf\xe9\r\n\tnop\r\n\x1a"),
    ("art/abc.bin", b"abc"),
    ("art/macro.h", b" mac SLEEP\n brk\n endm\n"),
];

/// Counts how often it is asked.
#[derive(Default)]
struct Shelf(usize);

impl Files for Shelf {
    fn find(&mut self, name: &str, _: &str, folders: &[String]) -> Result<Option<Found>, String> {
        self.0 += 1;
        if name == "locked" {
            return Err("locked: permission denied".into());
        }
        let mut paths =
            [name.into()].into_iter().chain(folders.iter().map(|folder| format!("{folder}/{name}")));
        let file = paths.find_map(|path| FILES.iter().find(|(known, _)| *known == path));
        Ok(file.map(|(name, bytes)| Found { name: (*name).into(), bytes: bytes.to_vec() }))
    }

    fn text(&self, bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into_owned()
    }
}

fn assemble_file(text: &str, defines: &[&str]) -> (Assembly, Sources) {
    let mut sources = Sources::default();
    let file = sources.add("test.asm", text);
    let defines: Vec<_> = defines.iter().map(|define| sources.add("-D", define)).collect();
    (dasm_dialect::assemble(&mut sources, &[file], &defines, &mut Shelf::default()), sources)
}

/// A `¦` stands for a line break, so that a case fits on one line. The body starts on line 3, at $1000.
fn source(body: &str) -> String {
    format!(" processor 6502\n org $1000\n{}\n", body.replace('¦', "\n"))
}

fn assemble(body: &str) -> Assembly {
    assemble_file(&source(body), &[]).0
}

fn codes(assembly: &Assembly) -> Vec<&'static str> {
    assembly.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[track_caller]
fn hex(assembly: &Assembly) -> String {
    assert_eq!(assembly.diagnostics.count(Severity::Error), 0, "{:?}", assembly.diagnostics);
    assembly.image.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat()
}
