//! Zilog's syntax for the Z80, giving the bytes that pasmo gives, or gasm80 for a source that is written for it.
//!
//! Each pass reads the names that it has not yet met from the pass before, and the last is the one that leaves
//! every name as it found it. `docs/z80.md` describes the language.

mod areas;
mod data;
mod definitions;
mod expression;
mod flow;
mod instruction;
mod layout;
mod lines;
mod macros;
mod recognition;
mod statement;
mod symbols;
mod timing;
mod tokens;
mod words;

use std::rc::Rc;

pub use self::recognition::is_for_coleco;
pub use crate::common::includes::{Files, Found, NoFiles};

use self::areas::Areas;
use self::lines::Line;
use self::macros::{Bindings, Macro};
use self::symbols::Symbols;
use self::timing::Known;
use crate::common::assertions::Assertions;
use crate::common::hashed::{HashMap, HashSet};
use crate::common::includes::Library;
use crate::common::listing;
use crate::common::reading::Budget;
use crate::common::rows::Rows;
use crate::common::speller::Speller;
use crate::{Assembly, Diagnostic, Diagnostics, Severity, Sources, Span, limits};

/// Our own headers, by name. They stand in when the user's are not found.
pub const HEADERS: &[(&str, &str)] = &[
    ("coleco.inc", include_str!("headers/coleco.inc")),
    ("end_bank.inc", include_str!("headers/end_bank.inc")),
];

/// Assembles `files` one after another, as one program. The files that they include are added to `sources`.
///
/// Each of `defines` is a text of the form `NAME=VALUE` or `NAME`, as for pasmo's `--equ`. It also overrides the
/// program's own `NAME equ value`.
pub fn assemble(sources: &mut Sources, files: &[Span], defines: &[Span], finder: &mut dyn Files) -> Assembly {
    let Some(&first) = files.first() else { return Assembly::default() };
    let start = Span { end: first.start, ..first };
    let mut assembler = Assembler {
        sources,
        library: Library::new(finder, HEADERS),
        flavour: Flavour::Pasmo,
        lines: HashMap::default(),
        tokens_left: limits::TOKENS,
        budget: Budget::default(),
        symbols: Symbols::default(),
        pass: Pass::default(),
        wild_offsets: HashSet::default(),
        line: start,
    };
    let is_whole = loop {
        match assembler.run_pass(files, defines) {
            Err(Abandon::Flavour) => {
                assembler.flavour = Flavour::Gasm80;
                assembler.symbols = Symbols::default();
                (assembler.lines, assembler.tokens_left) = (HashMap::default(), limits::TOKENS);
            }
            Err(Abandon::Everything) => break false,
            _ if assembler.symbols.is_first_pass() => {}
            _ if assembler.symbols.first_change().is_none() => break true,
            _ if assembler.symbols.passes() == limits::SETTLING_PASSES => break true,
            _ => {}
        }
    };
    assembler.finish(start, is_whole)
}

/// Whose reading counts where pasmo and gasm80 differ.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    Pasmo,
    Gasm80,
}

/// Why the rest of something is not assembled.
enum Abandon {
    /// A mistake, which has been reported.
    Statement,
    /// `EXITM`.
    Expansion,
    /// `END`.
    Source,
    /// The source has turned out to be gasm80's.
    Flavour,
    /// A limit was passed.
    Everything,
}

type Step<T = ()> = Result<T, Abandon>;

/// Lets a mistake go, since it has been reported, but not what ends more than its statement.
fn carry_on<T>(step: Step<T>) -> Step<Option<T>> {
    match step {
        Err(Abandon::Statement) => Ok(None),
        other => other.map(Some),
    }
}

/// All that starts afresh with each pass.
#[derive(Default)]
struct Pass {
    areas: Areas,
    rows: Rows,
    assertions: Assertions,
    diagnostics: Diagnostics,
    speller: Speller,
    macros: HashMap<Rc<str>, Rc<Macro>>,
    bindings: Bindings,
    /// The name in each macro call under way, outermost first.
    calls: Vec<Span>,
    /// Of includes and expansions together.
    depth: usize,
    is_repeated: bool,
    is_in_header: bool,
    is_in_instruction: bool,
    /// The first statement that gasm80 does not have.
    pasmo_statement: Option<Span>,
    /// The value of `$` for pasmo.
    statement_address: u32,
}

struct Assembler<'a> {
    sources: &'a mut Sources,
    library: Library<'a>,
    flavour: Flavour,
    /// Each file is cut up once. `None` if it was too long.
    lines: HashMap<Span, Option<Rc<[Line]>>>,
    tokens_left: usize,
    budget: Budget,
    symbols: Symbols,
    pass: Pass,
    /// Index offsets that are out of range in the first pass, when later names count as 0.
    wild_offsets: HashSet<Span>,
    /// The statement being assembled.
    line: Span,
}

impl Assembler<'_> {
    fn run_pass(&mut self, files: &[Span], defines: &[Span]) -> Step {
        self.pass = Pass::default();
        self.budget.begin_pass();
        self.symbols.begin_pass(self.flavour);
        for &define in defines {
            carry_on(self.command_line_define(define))?;
        }
        files.iter().try_for_each(|&file| self.run_file(file))
    }

    /// `start` stands for the program as a whole.
    fn finish(mut self, start: Span, is_whole: bool) -> Assembly {
        if is_whole {
            self.judge_symbols();
        }
        let Pass { areas, mut rows, assertions, mut diagnostics, .. } = self.pass;
        let layout = areas.lay_out(self.flavour, &mut rows, &mut diagnostics);
        if layout.image.is_empty() && diagnostics.count(Severity::Error) == 0 {
            diagnostics.push(Diagnostic::error("empty", start, "the program has no bytes"));
        }
        // After any other error, the code is not what was meant.
        if diagnostics.iter().all(|it| it.severity == Severity::Warning || it.code == "err") {
            assertions.check::<Known>(&mut rows, &layout.image, &mut diagnostics);
        }
        let mut debug_info = self.symbols.export(&layout);
        rows.export(self.sources, &mut debug_info);
        Assembly {
            words: rows.words(layout.start, &layout.image),
            start: layout.start,
            listing: listing::write::<Known>(self.sources, &rows, &layout.image, &debug_info),
            debug_info,
            diagnostics,
            echoes: Vec::new(),
            image: layout.image,
            areas: layout.areas,
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let calls = self.pass.calls.iter().rev().copied().collect();
        self.pass.diagnostics.push(Diagnostic { calls, ..diagnostic });
    }

    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Step<T> {
        self.report(diagnostic);
        Err(Abandon::Statement)
    }

    fn refuse<T>(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Step<T> {
        self.fail(Diagnostic::error(code, span, message))
    }

    /// A warning that only a source for pasmo gets.
    fn warn(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        if self.flavour == Flavour::Pasmo {
            self.report(Diagnostic::warning(code, span, message));
        }
    }

    fn pasmo_differs(&mut self, span: Span, what_it_does: &str) {
        self.warn("pasmo-differs", span, format!("pasmo {what_it_does}"));
    }

    fn give_up<T>(&mut self, message: String) -> Step<T> {
        self.report(Diagnostic::error("limit", self.line, message));
        Err(Abandon::Everything)
    }

    fn charge(&mut self, characters: usize) -> Step {
        self.budget.charge(characters).or_else(|limit| self.give_up(limit))
    }
}
