//! Expressions, worked out as they are read, in 64 bits as dasm does on today's hosts.

use std::rc::Rc;

use super::operand::Reader;
use super::symbols::{Meaning, Use};
use super::{Assembler, Step, brief};
use crate::{Diagnostic, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Value {
    /// A string's is its last eight bytes. An unknown one's is worked out as if unknown names were 0.
    pub(super) number: i64,
    pub(super) is_known: bool,
    pub(super) text: Option<Rc<str>>,
}

impl Value {
    pub(super) fn known(number: i64) -> Self {
        Self::number(number, true)
    }

    pub(super) fn number(number: i64, is_known: bool) -> Self {
        Self { number, is_known, text: None }
    }

    pub(super) fn string(text: &str) -> Self {
        let number = text.bytes().fold(0, |number, byte| number << 8 | i64::from(byte));
        Self { number, is_known: true, text: Some(text.into()) }
    }
}

#[rustfmt::skip]
#[derive(Clone, Copy)]
enum Operator {
    Times, Divide, Remainder, Plus, Minus, ShiftLeft, ShiftRight, Less, AtMost, Greater, AtLeast, Equal, Unequal,
    BitAnd, BitXor, BitOr, And, Or, Then,
}

/// The operator that a text starts with, its length, and how tightly it binds.
fn operator(text: &[u8]) -> Option<(Operator, usize, u8)> {
    use Operator as O;
    Some(match text {
        [b'*', ..] => (O::Times, 1, 11),
        [b'/', ..] => (O::Divide, 1, 11),
        [b'%', ..] => (O::Remainder, 1, 11),
        [b'+', ..] => (O::Plus, 1, 10),
        [b'-', ..] => (O::Minus, 1, 10),
        [b'<', b'<', ..] => (O::ShiftLeft, 2, 9),
        [b'>', b'>', ..] => (O::ShiftRight, 2, 9),
        [b'<', b'=', ..] => (O::AtMost, 2, 8),
        [b'>', b'=', ..] => (O::AtLeast, 2, 8),
        [b'<', ..] => (O::Less, 1, 8),
        [b'>', ..] => (O::Greater, 1, 8),
        [b'=', b'=', ..] => (O::Equal, 2, 7),
        [b'=', ..] => (O::Equal, 1, 7),
        [b'!', b'=', ..] => (O::Unequal, 2, 7),
        [b'!', ..] => (O::Unequal, 1, 7),
        [b'&', b'&', ..] => (O::And, 2, 3),
        [b'|', b'|', ..] => (O::Or, 2, 2),
        [b'&', ..] => (O::BitAnd, 1, 6),
        [b'^', ..] => (O::BitXor, 1, 5),
        [b'|', ..] => (O::BitOr, 1, 4),
        [b'?', ..] => (O::Then, 1, 1),
        _ => return None,
    })
}

/// `None` for a division by zero. `&&`, `||` and `?` are known as soon as one side decides them.
fn apply(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use Operator as O;
    let (a, b, is_known) = (left.number, right.number, left.is_known && right.is_known);
    let either_is = |truth| [left, right].iter().any(|side| side.is_known && (side.number != 0) == truth);
    let number = match operator {
        O::And if either_is(false) => return Some(Value::known(0)),
        O::Or if either_is(true) => return Some(Value::known(1)),
        O::Then if left.is_known && a == 0 => return Some(Value::known(0)),
        O::Then if !left.is_known => 0,
        O::Divide | O::Remainder | O::ShiftLeft | O::ShiftRight if !is_known => 0,
        O::Divide if b == 0 => return None,
        O::Remainder if b == 0 => a,
        O::Times => a.wrapping_mul(b),
        O::Divide => a.wrapping_div(b),
        O::Remainder => a.wrapping_rem(b),
        O::Plus => a.wrapping_add(b),
        O::Minus => a.wrapping_sub(b),
        O::ShiftLeft => a.wrapping_shl(b as u32),
        O::ShiftRight => a.wrapping_shr(b as u32),
        O::Less => (a < b).into(),
        O::AtMost => (a <= b).into(),
        O::Greater => (a > b).into(),
        O::AtLeast => (a >= b).into(),
        O::Equal => (a == b).into(),
        O::Unequal => (a != b).into(),
        O::BitAnd => a & b,
        O::BitXor => a ^ b,
        O::BitOr => a | b,
        O::And => 1,
        O::Or => 0,
        O::Then => b,
    };
    Some(Value::number(number, is_known))
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'@')
}

impl Assembler<'_> {
    pub(super) fn expression(&mut self, reader: &mut Reader) -> Step<Value> {
        let first = self.term(reader)?;
        self.operators(reader, first, 0)
    }

    /// Applies to `left` the operators that follow, as long as they bind more tightly than `floor`.
    pub(super) fn operators(&mut self, reader: &mut Reader, mut left: Value, floor: u8) -> Step<Value> {
        let mut trips_dasm = reader.follows_prefixed_group;
        loop {
            reader.skip_to_operator();
            let Some((operator, length, tightness)) = operator(reader.bytes()).filter(|it| it.2 > floor)
            else {
                return Ok(left);
            };
            let sign = reader.take(length);
            if trips_dasm {
                self.check_sign_after(sign, reader);
            }
            let right = self.term(reader)?;
            let right = self.operators(reader, right, tightness)?;
            trips_dasm = !matches!(operator, Operator::Times | Operator::Plus | Operator::Minus);
            left = apply(operator, &left, &right).unwrap_or_else(|| {
                self.stops_dasm(self.span(sign), "divides by zero here");
                self.report(self.error("range", sign, "this divides by zero"));
                Value::known(0)
            });
        }
    }

    /// When reading an operator makes dasm finish an earlier one, it mostly forgets that a value comes next, and
    /// takes the `-` of `a/b+-c` or the `%` of `%1|%10|%100` for another operator.
    fn check_sign_after(&mut self, operator: &str, reader: &Reader) {
        let mut next = reader.bytes().iter().take(limits::EXPRESSION_LEVELS);
        if next.find(|byte| !b" \t#[(".contains(byte)).is_some_and(|byte| b"-~!<>%*".contains(byte)) {
            let warning = Diagnostic::warning(
                "dasm-differs",
                self.span(operator),
                "dasm may misread the sign after this",
            );
            self.report(warning.help("put all that is to the left of it in [ ]"));
        }
    }

    fn term(&mut self, reader: &mut Reader) -> Step<Value> {
        if reader.depth >= limits::EXPRESSION_LEVELS {
            let message = format!("this expression nests more than {} deep", limits::EXPRESSION_LEVELS);
            return self.fail(self.error("too-deep", "", message));
        }
        reader.skip_to_term();
        reader.depth += 1;
        let is_prefixed = matches!(reader.bytes(), [b'-' | b'~' | b'!' | b'<' | b'>', ..]);
        let value = match reader.bytes() {
            [b'-', ..] => self.prefixed(reader, i64::wrapping_neg),
            [b'~', ..] => self.prefixed(reader, |number| !number),
            [b'!', ..] => self.prefixed(reader, |number| (number == 0).into()),
            [b'<', ..] => self.prefixed(reader, |number| number & 0xff),
            [b'>', ..] => self.prefixed(reader, |number| number >> 8 & 0xff),
            [b'[' | b'(', ..] => self.group(reader),
            [b'"', ..] => self.string(reader),
            [b'\'', ..] => self.character(reader),
            [b'$', ..] => Ok(digits(reader, 1, 16)),
            [b'%', ..] => Ok(digits(reader, 1, 2)),
            [b'*', ..] => {
                reader.take(1);
                Ok(self.segments.address())
            }
            [first, ..] if is_name_byte(*first) => self.number_or_name(reader),
            _ => self.unexpected(reader, "a value"),
        };
        reader.depth -= 1;
        reader.follows_prefixed_group = is_prefixed && reader.follows_group();
        value
    }

    fn prefixed(&mut self, reader: &mut Reader, operation: fn(i64) -> i64) -> Step<Value> {
        reader.take(1);
        let value = self.term(reader)?;
        Ok(Value::number(operation(value.number), value.is_known))
    }

    /// Either kind of bracket closes either, and a `d` straight after makes a string of the decimal digits.
    fn group(&mut self, reader: &mut Reader) -> Step<Value> {
        let opening = reader.take(1);
        let value = self.expression(reader)?;
        match reader.bytes() {
            [b']' | b')', b'd', ..] => {
                reader.take(2);
                Ok(Value { text: value.is_known.then(|| value.number.to_string().into()), ..value })
            }
            [b']' | b')', ..] => {
                reader.take(1);
                Ok(value)
            }
            [] | [b',', ..] => self.fail(self.error("syntax", opening, "this bracket is not closed")),
            _ => self.unexpected(reader, "an operator"),
        }
    }

    fn string(&mut self, reader: &mut Reader) -> Step<Value> {
        let Some(length) = reader.rest()[1..].find('"') else {
            return self.fail(self.error("syntax", reader.rest(), "this string has no closing quote"));
        };
        let text = &reader.take(length + 2)[1..=length];
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let error = self.error("encoding", text, "this string has bytes that are not UTF-8");
            return self.fail(error.help("write them as numbers"));
        }
        Ok(Value::string(text))
    }

    fn character(&mut self, reader: &mut Reader) -> Step<Value> {
        let (length, byte) = match *reader.bytes() {
            [_, b'\t', ..] => (2, b' '),
            [_, byte, ..] if byte.is_ascii() => (2, byte),
            [_, _, ..] => {
                return self.fail(self.error("encoding", reader.rest(), "this character is not ASCII"));
            }
            _ => (1, b' '),
        };
        reader.take(length);
        Ok(Value::known(byte.into()))
    }

    fn number_or_name(&mut self, reader: &mut Reader) -> Step<Value> {
        let bytes = reader.bytes();
        let digit_count = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digit_count > 0 && bytes.get(digit_count) != Some(&b'$') {
            return Ok(match bytes {
                [b'0', b'x', ..] => digits(reader, 2, 16),
                [b'0', ..] => digits(reader, 0, 8),
                _ => digits(reader, 0, 10),
            });
        }
        let length = bytes.iter().take_while(|&&byte| is_name_byte(byte)).count();
        let name = reader.take(length + usize::from(bytes.get(length) == Some(&b'$')));
        match name {
            "." => Ok(self.segments.address()),
            ".." => Ok(Value::known(self.item)),
            "..." => Ok(Value::known(self.pass.output.checksum)),
            _ => self.symbol_value(name, reader.depth),
        }
    }

    pub(super) fn symbol_value(&mut self, name: &str, depth: usize) -> Step<Value> {
        let id = self.symbol_id(name)?;
        match self.symbols.read(id).clone() {
            Meaning::Value(value) => {
                if !value.is_known {
                    self.pass.unsettled.unknown_uses += usize::from(!self.symbols.is_peeking);
                    self.missing.push(Use { id, span: self.span(name) });
                }
                self.charge(value.text.as_ref().map_or(0, |text| text.len()))?;
                Ok(value)
            }
            Meaning::Formula(formula) => {
                self.charge(formula.len() + FORMULA_OVERHEAD)?;
                let mut reader = Reader::new(&formula);
                reader.depth = depth;
                Ok(self.next_value(&mut reader)?.unwrap_or_default())
            }
        }
    }

    pub(super) fn unexpected<T>(&mut self, reader: &Reader, expected: &str) -> Step<T> {
        let rest = reader.rest();
        let Some(next) = rest.chars().next() else {
            return self.fail(self.error(
                "syntax",
                reader.whole(),
                format!("expected {expected} after this"),
            ));
        };
        let piece = &rest[..rest.bytes().take_while(|&byte| is_name_byte(byte)).count().max(next.len_utf8())];
        let mut error = self.error("syntax", piece, format!("expected {expected}, not `{}`", brief(piece)));
        error.help = match next {
            '\'' => Some("a character has no closing quote: write 'A or \"A\""),
            '8' | '9' if reader.follows_digit() => Some("a number that starts with 0 is octal"),
            '{' => Some("arguments such as {1} mean something only inside a macro"),
            '/' => Some("a comment starts with `;`"),
            _ if expected == "an operator" && next.is_alphabetic() => Some("a comment starts with `;`"),
            _ => None,
        }
        .map(String::from);
        self.fail(error)
    }
}

/// What working out an `EQM` costs beside its text.
const FORMULA_OVERHEAD: usize = 16;

/// No digits at all make 0.
fn digits(reader: &mut Reader, prefix: usize, radix: u32) -> Value {
    reader.take(prefix);
    let values = reader.bytes().iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let (count, number) = values.fold((0, 0_i64), |(count, number), digit| {
        (count + 1, number.wrapping_mul(radix.into()).wrapping_add(digit.into()))
    });
    reader.take(count);
    Value::known(number)
}
