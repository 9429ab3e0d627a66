//! DEC's Macro for the PDP-1, giving the words that the cross-assembler macro1 gives.
//!
//! The first pass finds where everything goes and the last makes the words. `docs/macro.md` describes the
//! language, and the few places where macro1 misreads a source and this assembler warns instead.

mod cursor;
mod expression;
mod listing;
mod macros;
mod output;
mod pseudo;
mod statement;
mod storage;
mod symbols;

use beamrace_pdp1_isa::ADDRESS;

use self::cursor::Cursor;
use self::macros::Macros;
use self::output::Output;
use self::storage::Storage;
use self::symbols::Symbols;
use crate::common::hashed::HashSet;
use crate::common::speller::Speller;
use crate::{Assembly, DebugInfo, Diagnostic, Diagnostics, Sources, Span, limits};

/// How many letters of a name count.
pub const SIGNIFICANT_LETTERS: usize = 6;
const DEFAULT_ORIGIN: u32 = 4;

/// Assembles `files` one after another, as one program. There must be at least one.
///
/// Each of `defines` is a text of the form `name=value`, which overrides the program's own definition.
pub fn assemble(sources: &Sources, files: &[Span], defines: &[Span]) -> Assembly {
    let mut exact_names = HashSet::default();
    let mut assembler = Assembler::new(sources, HashSet::default());
    // A name taken for a shortened macro may turn out to be defined further on, and then it wins.
    for attempt in 1..limits::PASSES {
        assembler.pass(files, defines);
        let mistaken = assembler.symbols.mistaken_abbreviations();
        if mistaken.is_empty() || attempt + 1 == limits::PASSES {
            break;
        }
        exact_names.extend(mistaken);
        assembler = Assembler::new(sources, exact_names.clone());
    }
    assembler.last_pass = true;
    assembler.pass(files, defines);
    assembler.finish(files)
}

/// Why the rest of something is not assembled. It has been reported already.
enum Abandon {
    Statement,
    /// A limit was passed.
    Everything,
}

type Step<T = ()> = Result<T, Abandon>;

struct Assembler<'a> {
    sources: &'a Sources,
    last_pass: bool,
    /// Whether a limit ended a pass early, leaving the names after it unknown.
    cut_short: bool,
    symbols: Symbols,
    storage: Storage,
    macros: Macros,
    output: Output,
    location: u32,
    radix: u32,
    expects_title: bool,
    start: Option<u32>,
    characters_read: usize,
    diagnostics: Diagnostics,
    speller: Speller,
}

impl<'a> Assembler<'a> {
    fn new(sources: &'a Sources, exact_names: HashSet<symbols::Key>) -> Self {
        Self {
            sources,
            last_pass: false,
            cut_short: false,
            symbols: Symbols::new(exact_names),
            storage: Storage::default(),
            macros: Macros::default(),
            output: Output::default(),
            location: DEFAULT_ORIGIN,
            radix: 8,
            expects_title: true,
            start: None,
            characters_read: 0,
            diagnostics: Diagnostics::default(),
            speller: Speller::default(),
        }
    }

    fn pass(&mut self, files: &[Span], defines: &[Span]) {
        (self.location, self.radix, self.start, self.characters_read) = (DEFAULT_ORIGIN, 8, None, 0);
        self.macros = Macros::default();
        self.output = Output::default();
        self.symbols.begin_pass();
        self.storage.begin_pass();
        for &define in defines {
            // A bad one has been reported, and the program can still be checked.
            let _ = self.override_symbol(&mut Cursor::new(self.sources, define));
        }
        let whole = files.iter().try_for_each(|&file| {
            self.expects_title = true;
            self.statements(file)
        });
        self.cut_short = whole.is_err();
        if whole.is_ok() && self.last_pass {
            self.check_storage();
            self.check_overrides();
        }
    }

    fn finish(mut self, files: &[Span]) -> Assembly {
        let last = files[files.len() - 1];
        let end = self.sources.lines(last).last().unwrap_or(last);
        let words = self.output.words();
        if self.diagnostics.count(crate::Severity::Error) > 0 {
            // Whatever is missing may have been lost to an error.
        } else if words.is_empty() {
            let error = Diagnostic::error("empty", end, "the program has no words");
            self.report(error.help("the first line of a file is its title, and is not assembled"));
        } else if self.start.is_none() {
            let message = format!("the program has no `start`, so its tape starts at {:o}", words[0].0);
            self.report(
                Diagnostic::warning("no-start", end, message).help("end it with `start` and a label"),
            );
        }
        let mut debug_info = DebugInfo::with_significant_letters(SIGNIFICANT_LETTERS);
        self.symbols.export(&mut debug_info);
        self.output.export(self.sources, &mut debug_info);
        Assembly {
            start: self.start.or(words.first().map(|&(address, _)| address)).unwrap_or_default() & ADDRESS,
            listing: listing::write(self.sources, files, self.output.rows(), &debug_info),
            words,
            debug_info,
            diagnostics: self.diagnostics,
            ..Assembly::default()
        }
    }

    /// Only the last pass knows enough to judge.
    fn report(&mut self, mut diagnostic: Diagnostic) {
        // Once one place has moved between the passes, all after it have, and one report is enough.
        let is_echo =
            diagnostic.code == "phase" && self.diagnostics.iter().any(|earlier| earlier.code == "phase");
        if self.last_pass && !is_echo {
            diagnostic.calls = self.macros.calls().rev().collect();
            self.diagnostics.push(diagnostic);
        }
    }

    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Step<T> {
        self.report(diagnostic);
        Err(Abandon::Statement)
    }

    fn give_up<T>(&mut self, span: Span, message: String) -> Step<T> {
        self.report(Diagnostic::error("limit", span, message));
        Err(Abandon::Everything)
    }

    /// Warns that macro1 would make other words of this than are written.
    fn macro1_differs(&mut self, span: Span, what_it_does: &str, remedy: &str) {
        self.report(
            Diagnostic::warning("macro1-differs", span, format!("macro1 {what_it_does}")).help(remedy),
        );
    }
}
