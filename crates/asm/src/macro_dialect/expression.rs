//! Expressions: left to right in ones' complement, with a space meaning plus.

use beamrace_pdp1_isa::{WORD, end_around_add};

use super::cursor::{Cursor, Token};
use super::symbols::Key;
use super::{Assembler, Step};
use crate::{Diagnostic, limits};

/// A word, and what the warnings and the listing need to know of where it came from.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Value {
    pub(super) word: u32,
    /// A variable whose address went into it.
    pub(super) variable: Option<Key>,
    /// Whether the name of an instruction went into it.
    pub(super) is_instruction: bool,
    /// Whether it rests on a name that had no value yet.
    pub(super) is_guess: bool,
}

impl Value {
    pub(super) fn number(word: u32) -> Self {
        Self { word, ..Self::default() }
    }

    pub(super) fn guess() -> Self {
        Self { is_guess: true, ..Self::default() }
    }
}

/// macro1 folds a result that does not fit by adding one, whatever was carried out.
fn fold(result: u32) -> u32 {
    if result as i32 > WORD as i32 { (result + 1) & WORD } else { result & WORD }
}

impl<'a> Assembler<'a> {
    /// Reads up to a comma, a slash, a closing bracket or the end of the statement.
    pub(super) fn expression(&mut self, cursor: &mut Cursor<'a>) -> Step<Value> {
        self.nested_expression(cursor, 0)
    }

    fn nested_expression(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Step<Value> {
        if depth > limits::EXPRESSION_LEVELS {
            let message = format!("this expression is more than {} levels deep", limits::EXPRESSION_LEVELS);
            return self.give_up(cursor.next_span(), message);
        }
        let from = cursor.here();
        let mut left = self.signed_term(cursor, depth)?;
        loop {
            let spaced = cursor.skip_spaces();
            let operator = match cursor.peek() {
                Some('/') if spaced => {
                    let error = Diagnostic::error("syntax", cursor.next_span(), "a slash after a space");
                    return self.fail(error.help("put a tab before a comment; a space means plus"));
                }
                Some('=') if spaced => {
                    let error = Diagnostic::error("syntax", cursor.next_span(), "a space before `=`");
                    return self.fail(error.help("write `name=value` with no spaces; a space means plus"));
                }
                Some(',' | '/' | ')' | ']') => return Ok(left),
                _ if cursor.at_end_of_statement() => return Ok(left),
                _ if spaced => '+',
                Some(operator @ ('+' | '-' | '*' | '&' | '!')) => cursor.advance().unwrap_or(operator),
                _ => return self.unexpected(cursor, "an operator or the end of the statement"),
            };
            let right = self.signed_term(cursor, depth)?;
            if operator == '*' && u64::from(left.word) * u64::from(right.word) > WORD.into() {
                let warning =
                    Diagnostic::warning("number", cursor.since(from), "this product does not fit in 18 bits");
                self.report(warning.help("`*` takes all that is on its left, and takes it as positive"));
            }
            left = self.combine(left, operator, right);
        }
    }

    fn combine(&mut self, left: Value, operator: char, right: Value) -> Value {
        if left.variable.is_some() {
            self.storage.lose_track(right);
        }
        Value {
            word: match operator {
                '+' => end_around_add(left.word, right.word),
                '-' => end_around_add(left.word, right.word ^ WORD),
                '*' => fold(left.word.wrapping_mul(right.word)),
                '&' => left.word & right.word,
                _ => left.word | right.word,
            },
            variable: left.variable.or(right.variable),
            is_instruction: left.is_instruction || right.is_instruction,
            is_guess: left.is_guess || right.is_guess,
        }
    }

    fn signed_term(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Step<Value> {
        let negative = cursor.eat('-');
        if !negative {
            cursor.eat('+');
        }
        let term = self.term(cursor, depth)?;
        Ok(if negative { Value { word: term.word ^ WORD, ..term } } else { term })
    }

    fn term(&mut self, cursor: &mut Cursor<'a>, depth: usize) -> Step<Value> {
        let from = cursor.here();
        if let Some(token) = cursor.token() {
            return if token.is_number() { Ok(self.number(token)) } else { self.named_term(token, cursor) };
        }
        if cursor.eat('.') {
            Ok(Value::number(self.location))
        } else if cursor.eat('(') {
            let contents = self.nested_expression(cursor, depth + 1)?;
            cursor.eat(')');
            Ok(self.literal(contents, cursor.since(from)))
        } else if cursor.eat('[') {
            let contents = self.nested_expression(cursor, depth + 1)?;
            if cursor.eat(']') { Ok(contents) } else { self.unexpected(cursor, "`]`") }
        } else {
            self.unexpected(cursor, "a number, a name, `.` or `(`")
        }
    }

    fn number(&mut self, token: Token) -> Value {
        let mut digits = token.text.chars().map(|digit| digit.to_digit(self.radix));
        let mut fits = true;
        let number = digits.try_fold(0_u32, |number, digit| {
            let longer = number.wrapping_mul(self.radix).wrapping_add(digit?);
            fits &= longer <= WORD;
            Some(longer)
        });
        let Some(number) = number else {
            let error =
                Diagnostic::error("number", token.span, format!("`{}` is not an octal number", token.text));
            self.report(error.help("numbers are octal until `decimal`"));
            return Value::guess();
        };
        if !fits {
            self.report(Diagnostic::warning("number", token.span, "this number does not fit in 18 bits"));
        }
        Value::number(number & WORD)
    }

    fn named_term(&mut self, token: Token<'a>, cursor: &mut Cursor<'a>) -> Step<Value> {
        if let Some(value) = self.macros.dummy(token.key()) {
            return Ok(*value);
        }
        match self.pseudo_in_expression(token) {
            Some(pseudo) => self.pseudo_value(pseudo, token, cursor),
            None => Ok(self.symbol_value(token)),
        }
    }

    pub(super) fn unexpected<T>(&mut self, cursor: &Cursor, expected: &str) -> Step<T> {
        let (found, help) = match cursor.peek() {
            None | Some('\n') => ("the end of the line".into(), None),
            Some('\t') => ("a tab".into(), Some("a tab ends a statement, as a new line does")),
            Some(' ') => ("a space".into(), Some("a space means plus, so leave it out here")),
            Some(comment @ (';' | '#')) => {
                (format!("`{comment}`"), Some("a comment starts with a tab and a slash"))
            }
            Some(':') => ("`:`".into(), Some("a label ends with a comma")),
            Some(other) => (format!("`{}`", other.escape_debug()), None),
        };
        let mut error =
            Diagnostic::error("syntax", cursor.next_span(), format!("expected {expected}, found {found}"));
        error.help = help.map(String::from);
        self.fail(error)
    }
}
