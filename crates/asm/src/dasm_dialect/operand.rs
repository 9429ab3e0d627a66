//! Operands: lists of expressions, and the marks among them that choose an addressing mode.
//!
//! dasm finds the mode while it reads the expression. In an instruction, a parenthesis anywhere means
//! "indirect" and groups nothing, until a `#` has been seen. And `,x` is an index in any list, even of data.

use beamrace_mos6502::Mode;

use super::expression::Value;
use super::lines::trim_start;
use super::{Assembler, Step};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Directive,
    /// In an instruction, where parentheses mark the mode.
    Address,
    /// In an instruction, after a `#`.
    Immediate,
}

pub(super) struct Reader<'t> {
    text: &'t str,
    at: usize,
    is_finished: bool,
    pub(super) depth: usize,
    context: Context,
    /// The shortest that fits what has been read.
    pub(super) mode: Mode,
    /// Whether the marks are not laid out as in any of the 6502's modes, and so may not do what was meant.
    pub(super) is_irregular: bool,
    /// Whether the last term was one like `-[a]`.
    pub(super) follows_prefixed_group: bool,
}

impl<'t> Reader<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self {
            text,
            at: 0,
            is_finished: false,
            depth: 0,
            context: Context::Directive,
            mode: if text.is_empty() { Mode::Implied } else { Mode::ZeroPage },
            is_irregular: false,
            follows_prefixed_group: false,
        }
    }

    pub(super) fn for_instruction(text: &'t str) -> Self {
        Self { context: Context::Address, ..Self::new(text) }
    }

    pub(super) fn whole(&self) -> &'t str {
        self.text
    }

    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub(super) fn bytes(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub(super) fn take(&mut self, length: usize) -> &'t str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    /// All that has been read since `rest` was what remained.
    pub(super) fn since(&self, rest: &'t str) -> &'t str {
        trim_start(&rest[..rest.len() - self.rest().len()]).trim_end_matches([',', ' ', '\t'])
    }

    pub(super) fn follows_digit(&self) -> bool {
        self.text[..self.at].ends_with(|letter: char| letter.is_ascii_digit())
    }

    pub(super) fn follows_group(&self) -> bool {
        matches!(self.text.as_bytes()[..self.at], [.., b']' | b')'] | [.., b']' | b')', b'd'])
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - trim_start(self.rest()).len();
    }

    pub(super) fn skip_to_term(&mut self) {
        loop {
            self.skip_spaces();
            match self.bytes() {
                [b'#', ..] => {
                    self.is_irregular |= self.mode == Mode::Indirect;
                    self.mode = Mode::Immediate;
                    if self.context == Context::Address {
                        self.context = Context::Immediate;
                    }
                }
                [b'(', ..] if self.context == Context::Address => {
                    self.is_irregular |= self.at > 0;
                    self.mode = Mode::Indirect;
                }
                _ => return,
            }
            self.at += 1;
        }
    }

    pub(super) fn skip_to_operator(&mut self) {
        self.skip_spaces();
        while self.context == Context::Address && self.bytes().starts_with(b")") {
            self.at += 1;
            if self.mode == Mode::Indirect && self.index() == Some(b'y') {
                self.mode = Mode::IndirectY;
                self.at += 2;
            }
            self.skip_spaces();
            self.is_irregular |= !self.bytes().is_empty();
        }
    }

    /// The register, if `,x` or `,y` comes next.
    fn index(&self) -> Option<u8> {
        match self.bytes() {
            [b',', register @ (b'x' | b'X' | b'y' | b'Y'), rest @ ..] => {
                let is_longer_name = rest.first().is_some_and(u8::is_ascii_alphanumeric);
                (!is_longer_name).then_some(register.to_ascii_lowercase())
            }
            _ => None,
        }
    }
}

impl Assembler<'_> {
    /// The next of a list. Every list has a first, and an empty one at the end is 0.
    pub(super) fn next_value(&mut self, reader: &mut Reader) -> Step<Option<Value>> {
        if reader.is_finished {
            return Ok(None);
        }
        reader.skip_spaces();
        let is_empty = reader.bytes().is_empty() || reader.index().is_some();
        let mut value = if is_empty { Value::known(0) } else { self.expression(reader)? };
        loop {
            reader.skip_to_operator();
            match (reader.bytes(), reader.index()) {
                ([], _) => reader.is_finished = true,
                (_, Some(register)) => {
                    self.index(reader, register)?;
                    reader.skip_to_operator();
                    // `table,x+1` is `table+1,x`.
                    if reader.bytes().starts_with(b"+") {
                        value = self.operators(reader, value, 0)?;
                    }
                    continue;
                }
                ([b',', ..], _) => reader.at += 1,
                ([b']' | b')', ..], _) => {
                    let bracket = reader.take(1);
                    self.warn("unmatched", bracket, "this closes no bracket");
                    value = self.operators(reader, value, 0)?;
                    continue;
                }
                _ => return self.unexpected(reader, "an operator"),
            }
            return Ok(Some(value));
        }
    }

    fn index(&mut self, reader: &mut Reader, register: u8) -> Step {
        let follows_parenthesis = reader.text[..reader.at].ends_with(')');
        let index = reader.take(2);
        if reader.context == Context::Directive {
            self.warn(
                "ignored",
                index,
                "dasm takes this for an index and drops it; put a space after the comma",
            );
            return Ok(());
        }
        let is_misplaced =
            if register == b'x' { follows_parenthesis } else { reader.rest().starts_with(')') };
        if reader.mode == Mode::Indirect && is_misplaced {
            let error = self.error("mode", reader.text, "the 6502 has only `(address,x)` and `(address),y`");
            return self.fail(error.help("to group, use [ ]"));
        }
        reader.is_irregular |=
            !matches!((reader.mode, register), (Mode::ZeroPage, _) | (Mode::Indirect, b'x'));
        reader.mode = match (reader.mode, register) {
            (Mode::Indirect, b'x') => Mode::IndirectX,
            (_, b'x') => Mode::ZeroPageX,
            _ => Mode::ZeroPageY,
        };
        Ok(())
    }

    /// The first of a list, and the second if there is one.
    pub(super) fn value_and_fill(&mut self, operand: &str) -> Step<(Value, Option<Value>)> {
        let mut reader = Reader::new(operand);
        let value = self.next_value(&mut reader)?.unwrap_or_default();
        let fill = self.next_value(&mut reader)?;
        self.ignore_rest(&mut reader)?;
        Ok((value, fill))
    }

    pub(super) fn sole_value(&mut self, operand: &str) -> Step<Value> {
        let mut reader = Reader::new(operand);
        let value = self.next_value(&mut reader)?.unwrap_or_default();
        self.ignore_rest(&mut reader)?;
        Ok(value)
    }

    pub(super) fn ignore_rest(&mut self, reader: &mut Reader) -> Step {
        if !reader.is_finished {
            self.warn("ignored", &reader.text[reader.at - 1..], "this is one value too many, and is ignored");
        }
        while let Some(value) = self.next_value(reader)? {
            if reader.context != Context::Directive {
                self.need(&value);
            }
        }
        Ok(())
    }
}
