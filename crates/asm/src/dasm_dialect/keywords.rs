//! What may stand in a statement's second field: instructions, directives and macros. Case does not count.

use beamrace_mos6502::{Mode, OPCODES, Opcode, Operation};

use super::macros::Macro;
use crate::common::hashed::HashMap;
use crate::common::speller::Speller;

const MODES: usize = Mode::Relative as usize + 1;

/// An instruction's opcode in each mode that it has.
#[derive(Clone, Copy, Default)]
pub(super) struct Encodings([Option<u8>; MODES]);

impl Encodings {
    pub(super) fn get(&self, mode: Mode) -> Option<u8> {
        self.0[mode as usize]
    }
}

/// The directives that are read even where the rest are skipped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Structure {
    If,
    IfConst,
    IfNotConst,
    Else,
    EndIf,
    Repeat,
    RepeatEnd,
    Macro,
    EndMacro,
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Align, Byte, Dc, Ds, Dv, Echo, End, Eqm, Equ, Err, Hex, Incbin, Incdir, Include, List, Long, Mexit, Org,
    Processor, Rend, Rorg, Seg, Set, Setstr, Subroutine, Trace, Word,
}

#[derive(Clone, Copy)]
pub(super) enum Keyword {
    Instruction(Encodings),
    Structure(Structure),
    Directive(Directive),
    /// An index into [`Keywords::macros`].
    Macro(usize),
}

const STRUCTURES: [(&str, Structure); 11] = [
    ("if", Structure::If),
    ("ifconst", Structure::IfConst),
    ("ifnconst", Structure::IfNotConst),
    ("else", Structure::Else),
    ("endif", Structure::EndIf),
    ("eif", Structure::EndIf),
    ("repeat", Structure::Repeat),
    ("repend", Structure::RepeatEnd),
    ("mac", Structure::Macro),
    ("macro", Structure::Macro),
    ("endm", Structure::EndMacro),
];

#[rustfmt::skip]
const DIRECTIVES: [(&str, Directive); 28] = {
    use Directive as D;
    [
        ("=", D::Equ), ("align", D::Align), ("byte", D::Byte), ("dc", D::Dc), ("ds", D::Ds), ("dv", D::Dv),
        ("echo", D::Echo), ("end", D::End), ("eqm", D::Eqm), ("equ", D::Equ), ("err", D::Err), ("hex", D::Hex),
        ("incbin", D::Incbin), ("incdir", D::Incdir), ("include", D::Include), ("list", D::List),
        ("long", D::Long), ("mexit", D::Mexit), ("org", D::Org), ("processor", D::Processor), ("rend", D::Rend),
        ("rorg", D::Rorg), ("seg", D::Seg), ("set", D::Set), ("setstr", D::Setstr),
        ("subroutine", D::Subroutine), ("trace", D::Trace), ("word", D::Word),
    ]
};

/// Other assemblers' words, and dasm's for the same thing.
#[rustfmt::skip]
const FOREIGN: [(&str, &str); 16] = [
    ("alr", "asr"), ("axs", "sbx"), ("db", "dc.b"), ("dcm", "dcp"), ("dw", "dc.w"), ("endmac", "endm"),
    ("endmacro", "endm"), ("endr", "repend"), ("endrep", "repend"), ("ifdef", "ifconst"), ("ifndef", "ifnconst"),
    ("isc", "isb"), ("rept", "repeat"), ("res", "ds"), ("segment", "seg"), ("xaa", "ane"),
];

/// Macros outlive the pass that defines them, as they must if a header is guarded by `IFNCONST`.
pub(super) struct Keywords {
    by_name: HashMap<String, Keyword>,
    pub(super) macros: Vec<Macro>,
    lower_case: String,
}

impl Keywords {
    pub(super) fn new() -> Self {
        let mut instructions = HashMap::<_, Encodings>::default();
        for opcode @ Opcode { operation, mode } in OPCODES {
            if operation != Operation::Jam {
                instructions.entry(operation.mnemonic()).or_default().0[mode as usize] = opcode.encode();
            }
        }
        let by_name = (instructions.into_iter().map(|(name, it)| (name, Keyword::Instruction(it))))
            .chain(STRUCTURES.map(|(name, it)| (name, Keyword::Structure(it))))
            .chain(DIRECTIVES.map(|(name, it)| (name, Keyword::Directive(it))))
            .map(|(name, keyword)| (name.to_owned(), keyword));
        Self { by_name: by_name.collect(), macros: Vec::new(), lower_case: String::new() }
    }

    pub(super) fn find(&mut self, name: &str) -> Option<Keyword> {
        self.lower_case.clear();
        self.lower_case.push_str(name);
        self.lower_case.make_ascii_lowercase();
        self.by_name.get(&self.lower_case).copied()
    }

    pub(super) fn add_macro(&mut self, name: &str, definition: Macro) {
        self.by_name.insert(name.to_ascii_lowercase(), Keyword::Macro(self.macros.len()));
        self.macros.push(definition);
    }

    pub(super) fn closest(&self, name: &str, speller: &Speller) -> Option<&str> {
        if let Some((_, ours)) = FOREIGN.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(name)) {
            return Some(ours);
        }
        speller.closest(name, self.by_name.keys().map(String::as_str))
    }
}

/// What a suffix such as `.w` asks for. Only its first two letters count, so `.word` is `.w` too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Suffix {
    None,
    Mode(Mode),
    Long,
    /// Words with the high byte first.
    Swapped,
    Uninitialised,
    /// A mode of some other processor.
    Foreign,
    Unknown,
}

impl Suffix {
    pub(super) fn parse(text: &str) -> Self {
        let mut letters = text.bytes().map(|letter| letter.to_ascii_lowercase());
        let Some(first) = letters.next() else { return Self::None };
        Self::Mode(match (first, letters.next()) {
            (b'0' | b'i', Some(b'x' | b'y')) | (b'b' | b'd' | b'z', Some(b'i' | b'b')) => {
                return Self::Foreign;
            }
            (b'0' | b'i', Some(b'n')) => Mode::Indirect,
            (b'0' | b'i', _) => Mode::Implied,
            (b'b' | b'd' | b'z', Some(b'x')) => Mode::ZeroPageX,
            (b'b' | b'd' | b'z', Some(b'y')) => Mode::ZeroPageY,
            (b'b' | b'd' | b'z', _) => Mode::ZeroPage,
            (b'w' | b'e' | b'a', Some(b'x')) => Mode::AbsoluteX,
            (b'w' | b'e' | b'a', Some(b'y')) => Mode::AbsoluteY,
            (b'w' | b'e' | b'a', _) => Mode::Absolute,
            (b'r', _) => Mode::Relative,
            (b'l', _) => return Self::Long,
            (b's', _) => return Self::Swapped,
            (b'u', _) => return Self::Uninitialised,
            _ => return Self::Unknown,
        })
    }
}
