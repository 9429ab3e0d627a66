//! Statements: titles, comments, labels, assignments, origins and words.

use beamrace_pdp1_isa::{ADDRESS, MNEMONICS, needs_operand};

use super::cursor::Cursor;
use super::expression::Value;
use super::{Abandon, Assembler, Step};
use crate::{Diagnostic, Span, limits};

/// macro1 reads no more of a line than this.
const MACRO1_LINE_BYTES: usize = 94;

impl<'a> Assembler<'a> {
    /// Assembles a file, the body of a macro, or what a `repeat` repeats.
    pub(super) fn statements(&mut self, span: Span) -> Step {
        self.characters_read += span.len() + 1;
        if self.characters_read > limits::EXPANDED_CHARACTERS {
            let limit = limits::EXPANDED_CHARACTERS >> 20;
            return self
                .give_up(span, format!("macros and repeats expand to more than {limit} Mi characters"));
        }
        let mut cursor = Cursor::new(self.sources, span);
        loop {
            cursor.take_until(|character| !matches!(character, ' ' | '\t' | '\n' | '\x0c'));
            if cursor.peek().is_none() {
                return Ok(());
            }
            let is_title = self.macros.is_at_top() && std::mem::take(&mut self.expects_title);
            if is_title {
                self.check_title(cursor);
            }
            if is_title || cursor.peek() == Some('/') {
                let comment = cursor.rest_of_line();
                self.check_line_length(comment);
                continue;
            }
            let from = cursor.here();
            match self.statement(&mut cursor) {
                Ok(()) => self.check_line_length(cursor.since(from)),
                Err(Abandon::Statement) => {
                    let rest = cursor.rest_of_statement();
                    if self.sources.text(rest).starts_with(['/', ';', '#']) {
                        cursor.rest_of_line();
                    }
                }
                Err(Abandon::Everything) => return Err(Abandon::Everything),
            }
        }
    }

    fn statement(&mut self, cursor: &mut Cursor<'a>) -> Step {
        let start = *cursor;
        if let Some(token) = cursor.token().filter(|token| !token.is_number()) {
            if cursor.eat(',') {
                self.define_label(token);
                return Ok(());
            }
            if cursor.eat('=') {
                let value = self.expression(cursor)?;
                self.assign(token, value);
                return self.end_of_statement(cursor);
            }
            if let Some(command) = self.command(token) {
                return self.obey(command, token, cursor);
            }
        }
        *cursor = start;
        self.expression_statement(cursor)
    }

    /// An origin, a check of the location, or a word.
    pub(super) fn expression_statement(&mut self, cursor: &mut Cursor<'a>) -> Step {
        let from = cursor.here();
        let value = self.expression(cursor)?;
        let span = cursor.since(from);
        if cursor.eat('/') {
            self.set_origin(value, span, cursor)
        } else if cursor.eat(',') {
            self.check_location(value, span);
            Ok(())
        } else {
            self.end_of_statement(cursor)?;
            self.check_split(value, span, *cursor);
            self.emit(value, span)
        }
    }

    pub(super) fn end_of_statement(&mut self, cursor: &mut Cursor) -> Step {
        cursor.skip_spaces();
        if cursor.at_end_of_statement() {
            Ok(())
        } else {
            self.unexpected(cursor, "the end of the statement")
        }
    }

    fn set_origin(&mut self, origin: Value, span: Span, cursor: &mut Cursor) -> Step {
        if self.sources.text(span).contains(' ') {
            if let Some(ignored) = cursor.next_on_line() {
                let message = "this is ignored: after an origin with a space in it, the line is a comment";
                self.report(Diagnostic::warning("ignored", ignored, message).help("start a new line"));
            }
            cursor.rest_of_line();
        } else if let Some(next) = cursor.next_on_line().filter(|_| cursor.peek() != Some('\t')) {
            self.macro1_differs(next, "loses the first name after an origin", "put a tab after the slash");
        }
        if origin.word > ADDRESS {
            let message = format!("this sets the location to {:o}, but memory ends at 7777", origin.word);
            let error = Diagnostic::error("origin", span, message);
            self.report(error.help("`value/` sets the location; a comment needs a tab before its slash"));
            cursor.rest_of_line();
            return Err(Abandon::Statement);
        }
        self.location = origin.word;
        Ok(())
    }

    fn check_location(&mut self, expected: Value, span: Span) {
        let location = self.location_in_scope();
        if expected.word != location && !expected.is_guess {
            let message = format!("the location here is {location:o}, not {:o}", expected.word);
            self.report(Diagnostic::error("location", span, message).help("`value,` checks the location"));
        }
    }

    /// Looks for a tab where a space was meant, as in `lac<TAB>5`.
    fn check_split(&mut self, value: Value, span: Span, cursor: Cursor) {
        let Some(next) = cursor.next_on_line().filter(|_| self.last_pass) else { return };
        let text = self.sources.text(span).trim_end();
        let only_mnemonics = text.split(' ').all(|name| MNEMONICS.iter().any(|(known, _)| *known == name));
        let unfinished = only_mnemonics && (needs_operand(value.word) || text == "clf");
        if unfinished || self.sources.text(next).starts_with('+') {
            self.warn_of_split(span, next);
        }
    }

    pub(super) fn warn_of_split(&mut self, first: Span, second: Span) {
        let (before, after) = (self.sources.text(first).trim_end(), self.sources.text(second).trim_end());
        let message = format!("a tab splits this into two statements, `{before}` and `{after}`");
        let warning = Diagnostic::warning("tab-splits-statement", Span { end: second.end, ..first }, message);
        self.report(warning.help(format!("write `{before} {after}` with a space")));
    }

    /// A file that starts with code loses its first line without a word from macro1.
    fn check_title(&mut self, mut cursor: Cursor) {
        let line = self.sources.line(cursor.here());
        let indented = self.sources.text(line).starts_with('\t');
        let Some(token) = cursor.token() else { return };
        let is_mnemonic = MNEMONICS.iter().any(|(name, _)| *name == token.text);
        let is_label = cursor.rest().starts_with(",\t");
        let is_origin = token.is_number() && cursor.eat('/');
        if (indented && is_mnemonic) || is_label || is_origin || cursor.eat('=') || token.text == "define" {
            let warning =
                Diagnostic::warning("title", line, "this line is taken as a title, and is not assembled");
            self.report(warning.help("the first line of a file, and the one after `start`, is a title"));
        }
    }

    fn check_line_length(&mut self, statement: Span) {
        if !self.last_pass {
            return;
        }
        let line = self.sources.line(statement);
        if statement.end <= line.end && (statement.end - line.start) as usize > MACRO1_LINE_BYTES {
            self.macro1_differs(
                line,
                "cuts a line at 94 characters, and reads the rest as a new one",
                "split the line",
            );
        }
    }
}
