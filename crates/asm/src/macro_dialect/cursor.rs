//! Reading a stretch of source, a character or a name at a time.

use super::symbols::Key;
use crate::{Sources, Span};

/// A run of letters and digits: a name, or a number if it is all digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
}

fn is_mark(character: char) -> bool {
    matches!(character, '\\' | '~')
}

impl Token<'_> {
    pub(super) fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it carries the overbar that declares a variable.
    pub(super) fn is_marked(&self) -> bool {
        self.text.contains(is_mark)
    }

    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&character| !is_mark(character))
    }

    pub(super) fn name(&self) -> String {
        self.letters().collect()
    }

    pub(super) fn key(&self) -> Key {
        Key::new(self.letters())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    whole: Span,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(sources: &'a Sources, span: Span) -> Self {
        Self { text: sources.text(span), whole: span, at: 0 }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn advance(&mut self) -> Option<char> {
        self.peek().inspect(|character| self.at += character.len_utf8())
    }

    pub(super) fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.advance().is_some()
    }

    /// Moves on to the first character that `stops` accepts, and gives what was passed.
    pub(super) fn take_until(&mut self, stops: impl Fn(char) -> bool) -> Span {
        let from = self.here();
        self.at += self.rest().find(stops).unwrap_or(self.rest().len());
        self.since(from)
    }

    pub(super) fn skip_spaces(&mut self) -> bool {
        self.take_until(|character| character != ' ').len() > 0
    }

    /// Skips spaces, tabs and page breaks.
    pub(super) fn skip_blanks(&mut self) {
        self.take_until(|character| !matches!(character, ' ' | '\t' | '\x0c'));
    }

    pub(super) fn rest_of_line(&mut self) -> Span {
        self.take_until(|character| character == '\n')
    }

    pub(super) fn rest_of_statement(&mut self) -> Span {
        self.take_until(ends_statement)
    }

    pub(super) fn at_end_of_statement(&self) -> bool {
        self.peek().is_none_or(ends_statement)
    }

    /// The next statement on this line, unless all that is left is a comment.
    pub(super) fn next_on_line(mut self) -> Option<Span> {
        self.skip_blanks();
        (!self.at_end_of_statement() && self.peek() != Some('/')).then(|| self.rest_of_statement())
    }

    pub(super) fn token(&mut self) -> Option<Token<'a>> {
        let from = *self;
        let span = self.take_until(|character| !character.is_ascii_alphanumeric() && !is_mark(character));
        let token = Token { text: &from.rest()[..span.len()], span };
        if token.letters().next().is_none() {
            *self = from;
            return None;
        }
        Some(token)
    }

    pub(super) fn rewound_to(self, span: Span) -> Self {
        Self { at: (span.start - self.whole.start) as usize, ..self }
    }

    /// The empty span at the cursor.
    pub(super) fn here(&self) -> Span {
        let at = self.whole.start + self.at as u32;
        Span { start: at, end: at, ..self.whole }
    }

    /// The character at the cursor.
    pub(super) fn next_span(&self) -> Span {
        Span { end: self.here().end + self.peek().map_or(0, char::len_utf8) as u32, ..self.here() }
    }

    pub(super) fn since(&self, from: Span) -> Span {
        Span { start: from.start, ..self.here() }
    }
}

fn ends_statement(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\x0c')
}
