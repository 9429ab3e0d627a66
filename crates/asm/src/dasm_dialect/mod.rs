//! DASM's dialect for the 6502, giving the bytes that `dasm -f3` gives.
//!
//! Passes go on until one leaves nothing unsettled. A source can tell how many there were, through `IFCONST`
//! and much else that outlives a pass, so another is taken for exactly the reasons that make dasm take one.
//! Any pass may turn out to be the last, so each keeps its own bytes and diagnostics. `docs/dasm.md` describes
//! the language.

mod assertions;
mod data;
mod definitions;
mod expression;
mod fields;
mod files;
mod flags;
mod flow;
mod instruction;
mod keywords;
mod lines;
mod macros;
mod operand;
mod output;
mod segments;
mod statement;
mod symbols;
mod timing;
mod verdict;

use std::rc::Rc;

pub use self::files::HEADERS;
pub use crate::common::includes::{Files, Found, NoFiles};

use self::assertions::LateBound;
use self::flags::Flags;
use self::flow::Block;
use self::keywords::Keywords;
use self::lines::Lines;
use self::output::Output;
use self::segments::Segments;
use self::symbols::{Scope, Symbols, Use};
use self::verdict::Doubts;
use crate::common::assertions::Assertions;
use crate::common::hashed::HashMap;
use crate::common::includes::Library;
use crate::common::listing;
use crate::common::reading::{Budget, Cursor, brief};
use crate::common::speller::Speller;
use crate::{Assembly, DebugInfo, Diagnostic, Diagnostics, Sources, Span, limits};

/// Passes in a row that change no symbol, after which no later one can. Segments and macros take one to settle.
const IDLE_PASSES: usize = 2;

/// Assembles `files` one after another, as one program. The files that they include are added to `sources`.
///
/// Each of `defines` is a text of the form `NAME=VALUE` or `NAME`, as for dasm's `-D`. It also overrides the
/// program's own `NAME = value`.
pub fn assemble(sources: &mut Sources, files: &[Span], defines: &[Span], finder: &mut dyn Files) -> Assembly {
    let Some(&first) = files.first() else { return Assembly::default() };
    let mut assembler = Assembler::new(sources, finder);
    let start = Span { end: first.start, ..first };
    let (mut idle, mut before) = (0, Unsettled::default());
    let is_whole = loop {
        let is_whole = assembler.run_pass(files, defines).is_ok();
        idle = if assembler.symbols.take_progress() { 0 } else { idle + 1 };
        let is_hopeless = idle == IDLE_PASSES || assembler.passes == limits::SETTLING_PASSES;
        if !is_whole || !assembler.pass.unsettled.needs_pass() || is_hopeless {
            break is_whole;
        }
        if std::mem::replace(&mut before, assembler.pass.unsettled) == before {
            assembler.stops_dasm(start, "sees no progress");
        }
        assembler.keep_differences();
    };
    if is_whole {
        assembler.judge(start);
    }
    assembler.finish()
}

/// Why the rest of something is not assembled.
enum Abandon {
    /// A mistake, which has been reported.
    Statement,
    /// `MEXIT`.
    Macro,
    /// `END`.
    File,
    /// A limit was passed.
    Everything,
}

type Step<T = ()> = Result<T, Abandon>;

/// What a pass did not know in time, or found changed. dasm gives up when two passes in a row count the same.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Unsettled {
    wanted_values: usize,
    /// Defined after they were used.
    late_labels: usize,
    changes: usize,
    /// These alone call for no other pass.
    unknown_uses: usize,
}

impl Unsettled {
    fn needs_pass(self) -> bool {
        self.wanted_values + self.late_labels + self.changes > 0
    }
}

/// All that starts afresh with each pass.
#[derive(Default)]
struct Pass {
    unsettled: Unsettled,
    output: Output,
    assertions: Assertions,
    late_bounds: Vec<LateBound>,
    diagnostics: Diagnostics,
    speller: Speller,
    doubts: Doubts,
    scope: Scope,
    scopes_opened: u32,
    blocks: Vec<Block>,
    /// The name in each macro call under way, outermost first.
    calls: Vec<Span>,
    /// Of includes and macro calls together.
    depth: usize,
    /// The first place where dasm would give up, and what it does there.
    stop: Option<(Span, &'static str)>,
}

struct Assembler<'a> {
    sources: &'a mut Sources,
    library: Library<'a>,
    lines: HashMap<Span, Rc<Lines>>,
    keywords: Keywords,
    symbols: Symbols,
    segments: Segments,
    has_processor: bool,
    /// The value of `..`: the item that `DV` is at.
    item: i64,
    passes: usize,
    pass: Pass,
    budget: Budget,
    cursor: Cursor,
    /// The names without a value that this line has used.
    missing: Vec<Use>,
    /// Where dasm would have gone another way in a pass before the last.
    early_differences: Diagnostics,
    early_stop: Option<(Span, &'static str)>,
}

impl<'a> Assembler<'a> {
    fn new(sources: &'a mut Sources, finder: &'a mut dyn Files) -> Self {
        Self {
            sources,
            library: Library::new(finder, HEADERS),
            lines: HashMap::default(),
            keywords: Keywords::new(),
            symbols: Symbols::default(),
            segments: Segments::new(),
            has_processor: false,
            item: 0,
            passes: 0,
            pass: Pass::default(),
            budget: Budget::default(),
            cursor: Cursor::default(),
            missing: Vec::new(),
            early_differences: Diagnostics::default(),
            early_stop: None,
        }
    }

    fn run_pass(&mut self, files: &[Span], defines: &[Span]) -> Step {
        self.passes += 1;
        self.pass = Pass::default();
        self.budget.begin_pass();
        self.symbols.begin_pass();
        self.segments.begin_pass();
        for &define in defines {
            if let Err(Abandon::Everything) = self.command_line_define(define) {
                return Err(Abandon::Everything);
            }
        }
        files.iter().try_for_each(|&file| self.run_file(file))
    }

    fn keep_differences(&mut self) {
        self.early_stop = self.early_stop.or(self.pass.stop);
        for warning in self.pass.diagnostics.iter().filter(|it| it.code == "dasm-differs") {
            self.early_differences.push(warning.clone());
        }
    }

    fn finish(self) -> Assembly {
        let Pass { output, diagnostics, .. } = self.pass;
        let mut debug_info = DebugInfo::default();
        self.symbols.export(&output, &mut debug_info);
        output.rows.export(self.sources, &mut debug_info);
        Assembly {
            words: output.rows.words(output.start() as u32, &output.image),
            start: output.start() as u32,
            listing: listing::write::<Flags>(self.sources, &output.rows, &output.image, &debug_info),
            debug_info,
            diagnostics,
            echoes: output.echoes,
            image: output.image,
            areas: Vec::new(),
        }
    }

    /// Where a piece of the current line is, or the whole line if the piece was not written there.
    fn span(&self, piece: &str) -> Span {
        self.cursor.span_of(piece)
    }

    fn in_context(&self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic { calls: self.pass.calls.iter().rev().copied().collect(), ..diagnostic }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let diagnostic = self.in_context(diagnostic);
        self.pass.diagnostics.push(diagnostic);
    }

    fn warn(&mut self, code: &'static str, piece: &str, message: impl Into<String>) {
        self.report(Diagnostic::warning(code, self.span(piece), message));
    }

    fn error(&self, code: &'static str, piece: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.span(piece), message)
    }

    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Step<T> {
        self.report(diagnostic);
        Err(Abandon::Statement)
    }

    /// Notes a mistake that ends dasm's run in any pass, though for us only the last one counts.
    fn stops_dasm(&mut self, span: Span, what_it_does: &'static str) {
        self.pass.stop.get_or_insert((span, what_it_does));
    }

    fn give_up<T>(&mut self, message: String) -> Step<T> {
        self.report(Diagnostic::error("limit", self.cursor.span, message));
        Err(Abandon::Everything)
    }

    /// Counts text that is read, however it came to be.
    fn charge(&mut self, characters: usize) -> Step {
        self.budget.charge(characters).or_else(|message| self.give_up(message))
    }
}
