//! Expressions. pasmo's are unsigned and of 16 bits; gasm80's are signed, of 32 bits, and bind as in C.

use super::tokens::{Kind, Token, span_of};
use super::words::Class;
use super::{Abandon, Assembler, Flavour, Step};
use crate::common::reading::brief;
use crate::{Diagnostic, Span, limits};

/// A name with no value counts as 0, as in pasmo's first pass, and makes the result unknown.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    pub(super) number: i64,
    pub(super) is_known: bool,
}

impl Value {
    pub(super) fn known(number: i64) -> Self {
        Self { number, is_known: true }
    }
}

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Choice,
    Half,
    Either,
    Both,
    Or,
    Xor,
    And,
    Sign,
    Comparison,
    Shift,
    Sum,
    Product,
    Term,
}

/// An operator's level, and that of its right operand.
fn levels(token: &Token, flavour: Flavour) -> Option<(Level, Level)> {
    use Level as L;
    Some(match (token.word, flavour) {
        _ if token.is_name() => return None,
        ("<<" | ">>", Flavour::Gasm80) => (L::Shift, L::Sum),
        ("^", Flavour::Gasm80) => (L::Xor, L::And),
        ("||", _) => (L::Either, L::Both),
        ("&&", _) => (L::Both, L::Or),
        ("|" | "or" | "xor" | "^", _) => (L::Or, L::Xor),
        ("&" | "and", _) => (L::And, L::Sign),
        ("=" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "eq" | "ne" | "lt" | "le" | "gt" | "ge", _) => {
            (L::Comparison, L::Shift)
        }
        ("+" | "-", _) => (L::Sum, L::Product),
        ("*" | "/" | "%" | "mod" | "<<" | ">>" | "shl" | "shr", _) => (L::Product, L::Term),
        _ => return None,
    })
}

fn truth(holds: bool) -> i64 {
    -i64::from(holds)
}

/// `None` for a division by zero.
fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
        "||" => truth(left != 0 || right != 0),
        "&&" => truth(left != 0 && right != 0),
        "|" | "or" => left | right,
        "^" | "xor" => left ^ right,
        "&" | "and" => left & right,
        "=" | "==" | "eq" => truth(left == right),
        "!=" | "ne" => truth(left != right),
        "<" | "lt" => truth(left < right),
        "<=" | "le" => truth(left <= right),
        ">" | "gt" => truth(left > right),
        ">=" | "ge" => truth(left >= right),
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => (left as u32).checked_div(right as u32)?.into(),
        "%" | "mod" => left.checked_rem(right)?,
        // Both peers leave the count to a processor that takes its low five bits.
        "<<" | "shl" => left << (right & 31),
        _ => left >> (right & 31),
    })
}

/// What is left of an operand, and what has been seen of it.
#[expect(clippy::struct_excessive_bools, reason = "each is a separate thing that was seen")]
pub(super) struct Reader<'t> {
    pub(super) rest: &'t [Token],
    depth: usize,
    /// In an operand that cannot matter, where no name is looked up.
    is_idle: bool,
    late_name: Option<Span>,
    lacks_name: bool,
    pub(super) mentions_here: bool,
    /// Whether the last operation outside brackets added or subtracted.
    pub(super) is_sum: bool,
}

impl<'t> Reader<'t> {
    pub(super) fn new(rest: &'t [Token]) -> Self {
        Self {
            rest,
            depth: 0,
            is_idle: false,
            late_name: None,
            lacks_name: false,
            mentions_here: false,
            is_sum: false,
        }
    }

    fn take(&mut self, word: &str) -> bool {
        self.rest.first().is_some_and(|first| first.is(word)) && self.rest.split_off_first().is_some()
    }
}

impl Assembler<'_> {
    pub(super) fn wrapped(&self, number: i64) -> Value {
        Value::known(if self.flavour == Flavour::Pasmo { number & 0xffff } else { (number as i32).into() })
    }

    pub(super) fn span(&self, tokens: &[Token]) -> Span {
        span_of(tokens).unwrap_or(self.line)
    }

    /// Of all these tokens.
    pub(super) fn value(&mut self, tokens: &[Token]) -> Step<Value> {
        let mut reader = Reader::new(tokens);
        let value = self.next_value(&mut reader)?;
        self.expect_end(reader.rest)?;
        Ok(value)
    }

    /// As [`Self::value`], for a number that decides where later bytes go.
    pub(super) fn early_number(&mut self, tokens: &[Token]) -> Step<i64> {
        let mut reader = Reader::new(tokens);
        let number = self.next_early_number(&mut reader)?;
        self.expect_end(reader.rest)?;
        Ok(number)
    }

    pub(super) fn next_value(&mut self, reader: &mut Reader) -> Step<Value> {
        self.expression(reader, Level::Choice)
    }

    pub(super) fn next_early_number(&mut self, reader: &mut Reader) -> Step<i64> {
        let value = self.next_value(reader)?;
        match reader.late_name {
            Some(span) => self.refuse("too-late", span, "this must be defined before this line"),
            None if reader.lacks_name => Err(Abandon::Statement),
            None => Ok(value.number),
        }
    }

    pub(super) fn expect_end(&mut self, rest: &[Token]) -> Step {
        if rest.is_empty() { Ok(()) } else { self.expected("the end of the operand", rest) }
    }

    pub(super) fn expected<T>(&mut self, what: &str, rest: &[Token]) -> Step<T> {
        let Some(token) = rest.first() else {
            return self.refuse("syntax", self.line, format!("expected {what}"));
        };
        let error =
            Diagnostic::error("syntax", token.span, format!("expected {what}, not `{}`", brief(&token.text)));
        self.fail(match token.kind {
            Kind::Bad(why) => Diagnostic::error("syntax", token.span, why),
            Kind::Number(_) if token.text.starts_with(['&', '%']) => {
                error.help("pasmo reads this as a number; for the operator, put a space after it")
            }
            Kind::Reserved if token.class.is_some() => error.help("this word is reserved, in any case"),
            Kind::Name if token.text.starts_with('?') => {
                error.help("for the operator, put a space after `?`")
            }
            _ => error,
        })
    }

    fn expression(&mut self, reader: &mut Reader, least: Level) -> Step<Value> {
        reader.depth += 1;
        if reader.depth > limits::EXPRESSION_LEVELS {
            let message = format!("this expression nests more than {} deep", limits::EXPRESSION_LEVELS);
            return self.refuse("too-deep", self.line, message);
        }
        let mut left = self.term(reader, least)?;
        reader.is_sum = false;
        while let Some((operator, rest)) = reader.rest.split_first()
            && let Some((_, inner)) = levels(operator, self.flavour).filter(|&(level, _)| level >= least)
        {
            reader.rest = rest;
            let is_decided = matches!((operator.word, left.number), ("&&", 0) | ("||", 1..));
            let right = self.operand(reader, inner, is_decided)?;
            left = self.operate(operator, left, right, reader.is_idle);
            reader.is_sum = matches!(operator.word, "+" | "-");
        }
        if least == Level::Choice && reader.take("?") {
            let first = self.operand(reader, Level::Choice, left.number == 0)?;
            if !reader.take(":") {
                return self.expected("`:`", reader.rest);
            }
            let second = self.operand(reader, Level::Choice, left.number != 0)?;
            let chosen = if left.number == 0 { second } else { first };
            left = Value { is_known: left.is_known && chosen.is_known, ..chosen };
        }
        reader.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self, reader: &mut Reader, least: Level, is_idle: bool) -> Step<Value> {
        let was_idle = reader.is_idle;
        reader.is_idle |= is_idle;
        let value = self.expression(reader, least);
        reader.is_idle = was_idle;
        value
    }

    fn operate(&mut self, operator: &Token, left: Value, right: Value, is_idle: bool) -> Value {
        match operator.word {
            "^" => self.pasmo_differs(operator.span, "has no `^`; write `xor`"),
            "==" => self.pasmo_differs(operator.span, "has no `==`; write `=`"),
            _ => {}
        }
        let number = apply(operator.word, left.number, right.number);
        if number.is_none() && right.is_known && !is_idle {
            self.report(Diagnostic::error("range", operator.span, "this divides by zero"));
        }
        Value { is_known: left.is_known && right.is_known, ..self.wrapped(number.unwrap_or(0)) }
    }

    fn term(&mut self, reader: &mut Reader, least: Level) -> Step<Value> {
        let whole = reader.rest;
        let Some(token) = reader.rest.split_off_first() else { return self.expected("a value", whole) };
        let number = match (&token.kind, token.word) {
            (Kind::Name, _) if reader.is_idle => 0,
            (Kind::Name, _) => {
                let Some((value, is_late)) = self.read(token) else {
                    reader.lacks_name = true;
                    return Ok(Value::default());
                };
                reader.late_name = reader.late_name.or(is_late.then_some(token.span));
                return Ok(value);
            }
            (&Kind::Number(number), _) => self.literal(token, number),
            // Both peers read a character as signed.
            (Kind::Text(bytes), _) if bytes.len() == 1 => (bytes[0] as i8).into(),
            (Kind::Text(_), _) => {
                return self.refuse("syntax", token.span, "only a string of one byte is a number");
            }
            (_, "$") => {
                reader.mentions_here = true;
                let is_pasmo = self.flavour == Flavour::Pasmo;
                (if is_pasmo { self.pass.statement_address } else { self.pass.areas.here() }).into()
            }
            (_, "$$") if self.flavour == Flavour::Gasm80 => self.pass.areas.first_origin().into(),
            (_, "(") => {
                let value = self.next_value(reader)?;
                return if reader.take(")") { Ok(value) } else { self.expected("`)`", reader.rest) };
            }
            (_, "nul") => truth(std::mem::take(&mut reader.rest).is_empty()),
            (_, "defined") => match reader.rest {
                [name, rest @ ..] if name.is_name() => {
                    reader.rest = rest;
                    truth(self.is_defined(name))
                }
                rest => return self.expected("a name", rest),
            },
            (_, "+" | "-" | "~" | "!" | "not" | "high" | "low") => {
                return self.prefixed(token, reader, least);
            }
            _ if token.class == Some(Class::Register) => {
                return self.refuse(
                    "operand",
                    token.span,
                    format!("`{}` is a register or a condition, and has no value", token.text),
                );
            }
            _ => return self.expected("a value", whole),
        };
        Ok(self.wrapped(number))
    }

    fn literal(&mut self, token: &Token, number: i64) -> i64 {
        if number > 0xffff && token.text.starts_with(['$', '#', '&', '%']) {
            self.pasmo_differs(token.span, "refuses a number over $FFFF that is written this way");
        } else if number > 0x10000 {
            self.warn("range", token.span, "this number loses its high bits");
        }
        number
    }

    fn prefixed(&mut self, operator: &Token, reader: &mut Reader, least: Level) -> Step<Value> {
        let own = match operator.word {
            _ if self.flavour == Flavour::Gasm80 => Level::Term,
            "high" | "low" => Level::Half,
            _ => Level::Sign,
        };
        if own < least {
            self.pasmo_differs(operator.span, "needs brackets round this operator and its operand");
        }
        let value = self.expression(reader, if own < least { Level::Term } else { own })?;
        let number = match operator.word {
            "-" => {
                self.warn_of_negated_sum(operator.span, reader);
                -value.number
            }
            "~" | "not" => !value.number,
            "!" => truth(value.number == 0),
            "high" => value.number >> 8,
            "low" => value.number & 0xff,
            _ => value.number,
        };
        Ok(Value { is_known: value.is_known, ..self.wrapped(number) })
    }

    pub(super) fn warn_of_negated_sum(&mut self, minus: Span, reader: &Reader) {
        if reader.is_sum {
            self.warn(
                "odd-operand",
                minus,
                "this `-` negates the whole sum after it, as in pasmo; use brackets",
            );
        }
    }
}
