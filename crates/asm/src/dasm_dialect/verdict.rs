//! What can be judged only once the last pass is over: names that never got a value, and words that mean nothing.

use super::expression::Value;
use super::fields::Fields;
use super::symbols::{Entry, Id, Use};
use super::{Assembler, brief};
use crate::common::hashed::HashSet;
use crate::{Diagnostic, Severity, Span, limits};

/// dasm gives up after this many, unless it is given `-p`.
const DASM_PASSES: usize = 10;
/// More than can be shown, since several may share one cause.
const DOUBTS_KEPT: usize = 50 * limits::DIAGNOSTICS_SHOWN;

/// A use of a name that had no value.
struct Unknown {
    used: Use,
    calls: Vec<Span>,
    /// Whether any bytes depend on it. dasm lets an unused equate stay unknown.
    is_needed: bool,
}

/// What may be a mistake, depending on the rest of the source and on whether this pass is the last.
#[derive(Default)]
pub(super) struct Doubts {
    unknowns: Vec<Unknown>,
    seen: HashSet<(Id, Span, bool)>,
    /// The first line that needed an address before any `ORG`.
    no_origin: Option<Diagnostic>,
    /// Whether an `ORG` or `RORG` was not known, which explains every address that is not.
    has_unknown_origin: bool,
    /// The first value that differs from the pass before. The rest follow from it.
    change: Option<Diagnostic>,
    unknown_words: Vec<(String, Diagnostic)>,
    keywords_as_labels: Vec<(Id, Diagnostic)>,
    pub(super) defines: Vec<(Id, Span)>,
    pub(super) lacks_processor: bool,
}

impl Doubts {
    pub(super) fn note_change(&mut self, span: Span, message: impl FnOnce() -> String) {
        self.change.get_or_insert_with(|| {
            Diagnostic::error("unsettled", span, message())
                .help("its value decides the size of something before it; force that mode with `.w` or `.z`")
        });
    }
}

impl Assembler<'_> {
    /// The number, if it is known. If not there must be another pass, and after the last one it is an error.
    pub(super) fn need(&mut self, value: &Value) -> Option<i64> {
        if value.is_known {
            return Some(value.number);
        }
        self.pass.unsettled.wanted_values += 1;
        if self.missing.is_empty() && !self.segments.address().is_known {
            self.doubt_origin();
        }
        self.keep_missing(true);
        None
    }

    pub(super) fn doubt_equate(&mut self) {
        let first = self.missing.first().copied();
        self.keep_missing(false);
        self.missing.extend(first);
    }

    pub(super) fn note_origin_doubt(&mut self, origin: &Value) {
        if !origin.is_known && !self.missing.is_empty() {
            self.pass.doubts.has_unknown_origin = true;
            self.keep_missing(true);
        }
    }

    pub(super) fn doubt_origin(&mut self) {
        self.pass.unsettled.wanted_values += 1;
        if self.pass.doubts.no_origin.is_none() {
            self.pass.doubts.no_origin = Some(self.in_context(no_origin(self.cursor.span)));
        }
    }

    fn keep_missing(&mut self, is_needed: bool) {
        let Doubts { unknowns, seen, .. } = &mut self.pass.doubts;
        for used in self.missing.drain(..) {
            if unknowns.len() < DOUBTS_KEPT && seen.insert((used.id, used.span, is_needed)) {
                unknowns.push(Unknown {
                    used,
                    calls: self.pass.calls.iter().rev().copied().collect(),
                    is_needed,
                });
            }
        }
    }

    pub(super) fn doubt_column_one(&mut self, id: Id, label: &str) {
        let is_keyword = self.keywords.find(label.strip_prefix('.').unwrap_or(label)).is_some();
        if is_keyword && self.pass.doubts.keywords_as_labels.len() < DOUBTS_KEPT {
            let message = format!("`{}` is in column 1, so it is a label and does nothing", brief(label));
            let warning = Diagnostic::warning("column-one", self.span(label), message)
                .help("indent it, or end it with `:` if a label is meant");
            self.pass.doubts.keywords_as_labels.push((id, self.in_context(warning)));
        }
    }

    pub(super) fn unknown_word(&mut self, fields: Fields) {
        let (word, (name, _)) = (fields.word, fields.name_and_suffix());
        let error = self.error(
            "unknown-word",
            word,
            format!("`{}` is no instruction, directive or macro", brief(word)),
        );
        let (label, _) = Fields { word: fields.label, ..fields }.name_and_suffix();
        let stem = &name[..name.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let is_definition = Fields::split(fields.operand).word == "="
            || fields.operand.to_ascii_lowercase().starts_with("equ ");
        let error = if !fields.has_colon && self.keywords.find(label).is_some() {
            let message = format!("`{}` is in column 1, so it is taken for a label", brief(fields.label));
            self.error("column-one", fields.label, message).help("indent it")
        } else if fields.label.is_empty() && (word.contains([':', '=']) || is_definition) {
            error.help("a label, or a name to define, must start in column 1")
        } else if name[stem.len()..].starts_with(['#', '(', '$', '"', '['])
            && self.keywords.find(stem).is_some()
        {
            error.help(format!("put a space after `{stem}`"))
        } else {
            error
        };
        if self.pass.doubts.unknown_words.len() < DOUBTS_KEPT {
            self.pass.doubts.unknown_words.push((name.into(), self.in_context(error)));
        }
    }

    /// `start` stands for the program as a whole.
    pub(super) fn judge(&mut self, start: Span) {
        let mut doubts = std::mem::take(&mut self.pass.doubts);
        self.judge_words(&mut doubts);
        self.judge_unknowns(&mut doubts);
        for (id, span) in doubts.defines {
            if !self.symbols.entry(id).is_used {
                let name = &self.symbols.entry(id).name;
                let warning =
                    Diagnostic::warning("unused-define", span, format!("nothing mentions `{}`", brief(name)));
                let others = self.symbols.entries().filter(|it| !it.is_overridden).map(|it| &*it.name);
                self.pass.diagnostics.push(warning.suggest(self.pass.speller.closest(name, others)));
            }
        }
        for warning in self.early_differences.iter() {
            self.pass.diagnostics.push(warning.clone());
        }
        // Whatever else is wrong may only follow from an error.
        if self.pass.diagnostics.count(Severity::Error) > 0 {
            let mut errors = self.pass.diagnostics.iter().filter(|it| it.severity == Severity::Error);
            let is_layout_sound = errors.all(|error| matches!(error.code, "err" | "range"));
            drop(errors);
            if is_layout_sound && !self.pass.unsettled.needs_pass() {
                self.check_assertions();
            }
            return;
        }
        if self.pass.unsettled.needs_pass() {
            let message = format!("the source does not settle in {} passes", self.passes);
            return self
                .report(doubts.change.unwrap_or_else(|| Diagnostic::error("unsettled", start, message)));
        }
        if self.pass.output.image.is_empty() {
            let error = Diagnostic::error("empty", start, "the program has no bytes");
            return self.report(if self.segments.began_uninitialised {
                error.help("a pass starts in the segment that the source ends in; put a SEG before the code")
            } else {
                error
            });
        }
        if self.passes > DASM_PASSES {
            let message =
                format!("dasm gives up before the {} passes that this takes, unless it has -p", self.passes);
            self.report(Diagnostic::warning("dasm-differs", start, message));
        }
        if let Some((span, what_it_does)) = self.early_stop {
            let message =
                format!("dasm {what_it_does} in an early pass, while values are unsettled, and gives up");
            self.report(Diagnostic::warning("dasm-differs", span, message));
        }
        self.check_assertions();
    }

    fn judge_words(&mut self, doubts: &mut Doubts) {
        for (name, mut error) in doubts.unknown_words.drain(..) {
            if error.help.is_none() && self.pass.diagnostics.would_show(error.code, error.span) {
                error = match self.keywords.find(&name) {
                    Some(_) => error.help("a macro must be defined before it is called"),
                    None => error.suggest(self.keywords.closest(&name, &self.pass.speller)),
                };
            }
            self.pass.diagnostics.push(error);
        }
        for (id, warning) in doubts.keywords_as_labels.drain(..) {
            if !self.symbols.entry(id).is_used {
                self.pass.diagnostics.push(warning);
            }
        }
    }

    /// Reports causes, and not each name that is unknown because another is.
    fn judge_unknowns(&mut self, doubts: &mut Doubts) {
        doubts.unknowns.sort_by_key(|unknown| !unknown.is_needed);
        let mut circular = None;
        for Unknown { used, calls, is_needed } in doubts.unknowns.drain(..) {
            let is_error = is_needed && self.pass.unsettled.needs_pass();
            let cause = self.cause(used);
            let entry = self.symbols.entry(cause.id);
            match entry.definition {
                None if is_error => {
                    let calls = if cause.span == used.span { calls } else { Vec::new() };
                    self.pass.diagnostics.push(Diagnostic { calls, ..self.undefined(cause) });
                }
                None => {
                    let warning = Diagnostic { severity: Severity::Warning, ..self.undefined(cause) };
                    self.pass.diagnostics.push(warning);
                }
                Some(_) if !is_error || entry.number().is_some() => {}
                Some(definition) if definition.waits_for.is_none() => {
                    doubts.no_origin.get_or_insert_with(|| no_origin(definition.span));
                }
                Some(definition) => {
                    let message = format!("the value of `{}` depends on itself", brief(&entry.name));
                    circular.get_or_insert(Diagnostic::error("circular", definition.span, message));
                }
            }
        }
        let is_explained = doubts.has_unknown_origin && self.pass.diagnostics.count(Severity::Error) > 0;
        for error in doubts.no_origin.take().filter(|_| !is_explained).into_iter().chain(circular) {
            self.pass.diagnostics.push(error);
        }
    }

    fn cause(&self, used: Use) -> Use {
        let next = |used: &Use| {
            let entry = self.symbols.entry(used.id);
            entry.definition.filter(|_| entry.number().is_none())?.waits_for
        };
        std::iter::successors(Some(used), next).take(limits::EXPRESSION_LEVELS).last().unwrap_or(used)
    }

    pub(super) fn undefined(&self, used: Use) -> Diagnostic {
        let Entry { name, scope, .. } = self.symbols.entry(used.id);
        let error = Diagnostic::error("undefined", used.span, format!("`{}` is not defined", brief(name)));
        let counted = [Severity::Error, Severity::Warning].map(|it| self.pass.diagnostics.count(it));
        if !self.pass.diagnostics.would_show(error.code, error.span)
            || counted[1] >= limits::DIAGNOSTICS_SHOWN
        {
            return error;
        }
        let defined = || self.symbols.entries().filter_map(|entry| Some((entry, entry.definition?)));
        if let Some((_, elsewhere)) = defined().find(|(other, _)| other.name == *name) {
            return error
                .related(elsewhere.span, "this one is out of reach, in another SUBROUTINE or macro call");
        }
        match &**name {
            "a" | "A" => error.help("for the accumulator, write no operand"),
            "x" | "X" | "y" | "Y" => error.help("an index follows its comma with no space"),
            _ => {
                let in_reach = defined().filter(|(other, _)| other.scope.is_none() || other.scope == *scope);
                error.suggest(self.pass.speller.closest(name, in_reach.map(|(other, _)| &*other.name)))
            }
        }
    }
}

fn no_origin(span: Span) -> Diagnostic {
    Diagnostic::error("no-origin", span, "this has no address")
        .help("each segment needs an ORG before its first use")
}
