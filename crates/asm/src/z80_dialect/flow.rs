//! Which lines are assembled: files and `IF`.

use std::ops::Range;
use std::rc::Rc;

use super::lines::{self, Fields, Line};
use super::tokens::{Kind, Scanner, Token};
use super::{Abandon, Assembler, Flavour, Step, carry_on};
use crate::common::includes::Found;
use crate::common::reading::{Cursor, brief};
use crate::common::remark::{Effects, Remark};
use crate::{Diagnostic, Span, limits};

/// One file or one expansion, as it is read.
pub(super) struct Frame<'f> {
    pub(super) lines: &'f Rc<[Line]>,
    /// The lines still to come.
    pub(super) rest: Range<usize>,
    /// Each `IF` that has not ended.
    conditions: Vec<Span>,
}

impl Assembler<'_> {
    pub(super) fn run_file(&mut self, file: Span) -> Step {
        let cut = || lines::cut(file, self.sources.text(file), self.flavour, &mut self.tokens_left);
        let Some(lines) = self.lines.entry(file).or_insert_with(cut).clone() else {
            return self.give_up(format!(
                "the source has more than {} Mi lines, words and signs",
                limits::TOKENS >> 20
            ));
        };
        for span in self.run_lines(&lines, 0..lines.len())? {
            self.report(Diagnostic::error("unclosed", span, "this has no `endif`"));
        }
        Ok(())
    }

    /// Gives each `IF` that is left open, which `ENDM` would close.
    pub(super) fn run_lines(&mut self, lines: &Rc<[Line]>, rest: Range<usize>) -> Step<Vec<Span>> {
        if self.pass.depth > limits::MACRO_LEVELS {
            return self.give_up(format!("includes and macros nest more than {} deep", limits::MACRO_LEVELS));
        }
        let (mut frame, outer_line) = (Frame { lines, rest, conditions: Vec::new() }, self.line);
        let mut outcome = Ok(None);
        self.pass.depth += 1;
        while outcome.is_ok()
            && let Some(index) = frame.rest.next()
        {
            outcome = carry_on(self.run_line(&lines[index], &mut frame));
        }
        self.pass.depth -= 1;
        self.line = outer_line;
        outcome.map(|_| frame.conditions)
    }

    /// Moves to a line, and counts it.
    fn enter_line(&mut self, line: &Line) -> Step {
        self.line = line.span;
        self.budget.charge_line(line.span.len()).or_else(|limit| self.give_up(limit))
    }

    /// Lists a line that is not assembled.
    pub(super) fn pass_over(&mut self, line: &Line) -> Step {
        self.enter_line(line)?;
        self.begin_row(&[]);
        if let Some(odd) =
            line.tokens.iter().find(|token| matches!(token.kind, Kind::Bad(_)) || token.is("^"))
        {
            self.pasmo_differs(odd.span, "cannot read this, even in a line that it skips");
        }
        Ok(())
    }

    pub(super) fn begin_row(&mut self, tokens: &[Token]) {
        let call = self.pass.calls.first().map(|&call| (call, written(tokens)));
        let call = call.as_ref().map(|(call, text)| (*call, text.as_str()));
        let is_listed = !self.pass.is_in_header;
        self.pass.rows.begin(self.line, call, is_listed, self.pass.is_repeated);
    }

    fn run_line(&mut self, line: &Line, frame: &mut Frame) -> Step {
        self.enter_line(line)?;
        let tokens = self.substitute(&line.tokens)?;
        let effects =
            line.remark.as_ref().map(|(text, span)| self.open_assertions(text, *span)).transpose()?;
        self.begin_row(&tokens);
        self.pass.statement_address = self.pass.areas.here();
        let fields = Fields::split(&tokens, |name| self.pass.macros.contains_key(name));
        let outcome = self.statement(fields, frame);
        for warning in effects.map_or(Vec::new(), |it| self.pass.assertions.close(&it, &mut self.pass.rows)) {
            self.report(warning);
        }
        outcome
    }

    fn open_assertions(&mut self, text: &str, span: Span) -> Step<Effects> {
        self.charge(text.len())?;
        let cursor = Cursor { span, text_address: Some(text.as_ptr().addr()) };
        let remark = Remark::read(text, cursor, self.pass.rows.count());
        for flaw in remark.flaws {
            self.report(flaw);
        }
        for opening in &remark.openings {
            let mut bound = None;
            if let Some(text) = opening.bound {
                let (tokens, _) = Scanner::new(self.flavour).scan(text, cursor.span_of(text));
                let tokens = self.substitute(&tokens)?;
                bound = carry_on(self.value(&tokens))?.filter(|it| it.is_known).map(|it| it.number);
            }
            let opened = self.pass.assertions.open(opening, bound, &remark.effects, &self.pass.calls);
            opened.or_else(|limit| self.give_up(limit))?;
        }
        Ok(remark.effects)
    }

    /// After a mistake in the condition, neither arm is assembled.
    pub(super) fn begin_if(&mut self, word: &Token, operands: &[Token], frame: &mut Frame) -> Step {
        let holds = match (word.word, operands) {
            ("if", _) => self.early_number(operands).map(|number| number != 0),
            (_, [name]) if name.is_name() => Ok(self.is_defined(name) == (word.word == "ifdef")),
            _ => self.expected("one name", operands),
        };
        frame.conditions.push(word.span);
        match carry_on(holds)? {
            Some(true) => Ok(()),
            holds => self.skip_arm(frame, holds.is_some()),
        }
    }

    pub(super) fn continue_if(&mut self, word: &Token, frame: &mut Frame) -> Step {
        // gasm80 passes over a stray `endif`, and CVBasic's library has one.
        let is_excused = self.flavour == Flavour::Gasm80 && word.word == "endif";
        if frame.conditions.is_empty() && !is_excused {
            return self.refuse("unmatched", word.span, "this has no `if` in the same file or macro");
        }
        if word.word == "else" {
            return self.skip_arm(frame, false);
        }
        frame.conditions.pop();
        Ok(())
    }

    fn skip_arm(&mut self, frame: &mut Frame, stops_at_else: bool) -> Step {
        let mut depth = 0;
        while let Some(index) = frame.rest.next() {
            let line = &frame.lines[index];
            self.pass_over(line)?;
            match line.word {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "else" if depth == 0 && stops_at_else => break,
                "endif" if depth == 0 => {
                    frame.conditions.pop();
                    break;
                }
                "endif" => depth -= 1,
                "macro" | "rept" | "irp" => {
                    let body = self.body(frame)?;
                    let first = body.map_or("", |body| frame.lines[body.start].word);
                    if matches!(first, "endm" | "macro" | "rept" | "irp") && !self.pass.is_in_header {
                        self.pasmo_differs(
                            line.span,
                            "misses a skipped block's first line; put an empty one there",
                        );
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn include(&mut self, operands: &[Token]) -> Step {
        self.expect_end(operands.get(1..).unwrap_or_default())?;
        let found = self.find(operands)?;
        let file = self.library.source(&found, self.sources);
        let was_in_header = std::mem::replace(&mut self.pass.is_in_header, found.is_built_in());
        let outcome = self.run_file(file);
        self.pass.is_in_header = was_in_header;
        match outcome {
            Err(Abandon::Expansion) if !self.pass.bindings.is_expanding() => Ok(()),
            _ => outcome,
        }
    }

    /// The file that the first of these names.
    pub(super) fn find(&mut self, operands: &[Token]) -> Step<Rc<Found>> {
        let Some((Kind::Text(name), span)) = operands.first().map(|it| (&it.kind, it.span)) else {
            return self.expected("the name of a file", operands);
        };
        let name = String::from_utf8_lossy(name);
        let answer = self.library.find(&name, self.line, self.sources, &mut self.budget);
        match answer.or_else(|limit| self.give_up(limit))? {
            Ok(Some(found)) => Ok(found),
            Ok(None) => {
                let error =
                    Diagnostic::error("no-file", span, format!("there is no file `{}`", brief(&name)));
                self.fail(error.help("it is looked for beside this file, beside the first, and then on `-I`"))
            }
            Err(message) => self.refuse("no-file", span, message),
        }
    }
}

/// For the listing, as much of a macro's line as it shows.
fn written(tokens: &[Token]) -> String {
    const SHOWN: usize = 40;
    let mut text = String::from(if tokens.get(1).is_some_and(|it| it.is(":")) { "" } else { "\t" });
    let is_wordy = |token: &Token| token.kind != Kind::Reserved || token.class.is_some();
    for (index, token) in tokens.iter().enumerate().take(SHOWN) {
        let follows_word = index.checked_sub(1).map(|before| &tokens[before]).is_some_and(|before| {
            before.is(":")
                || is_wordy(before)
                    && (is_wordy(token) || matches!(token.word, "(" | "$") || index == 1 && !token.is(":"))
        });
        text.extend([if follows_word { " " } else { "" }, brief(&token.text)]);
    }
    text
}
