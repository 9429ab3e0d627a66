//! Data, and room for it.

use super::expression::{Reader, Value};
use super::lines::items;
use super::tokens::{Kind, Token};
use super::words::Class;
use super::{Assembler, Flavour, Step, carry_on};
use crate::Diagnostic;
use crate::common::rows::Content;

impl Assembler<'_> {
    /// An item with a mistake still takes its room, so that later addresses stay as meant.
    pub(super) fn data(&mut self, operands: &[Token], width: usize) -> Step {
        let items = operands.split(|token| token.is(","));
        // Most of a large cartridge is lines of plain bytes, which need no working out.
        if width == 1
            && let Some(bytes) = items.clone().map(plain_byte).collect::<Option<Vec<_>>>()
        {
            return self.emit(Content::Data, &bytes);
        }
        for item in items {
            if let (Some(Kind::Text(bytes)), 1) = (sole_kind(item), width) {
                self.emit(Content::Data, bytes)?;
                continue;
            }
            let value = carry_on(self.value(item))?.unwrap_or_default();
            if width == 1 {
                self.check_byte(value, item);
            }
            self.emit(Content::Data, &value.number.to_le_bytes()[..width])?;
        }
        Ok(())
    }

    pub(super) fn check_byte(&mut self, value: Value, tokens: &[Token]) {
        if value.is_known && (0x100..0xff00).contains(&value.number) {
            let message = format!("${:04X} loses its high byte; if that is meant, write `low`", value.number);
            self.warn("range", self.span(tokens), message);
        }
    }

    /// A count of bytes or turns. One that uses `$` pads up to some address, which may have been passed.
    fn count(&mut self, reader: &mut Reader) -> Step<(u32, Content)> {
        let tokens = reader.rest;
        let mut count = self.next_early_number(reader)?;
        let span = self.span(&tokens[..tokens.len() - reader.rest.len()]);
        if self.flavour == Flavour::Pasmo
            && reader.mentions_here
            && count + i64::from(self.pass.areas.here()) > 0x10000
        {
            count -= 0x10000;
        }
        match (u32::try_from(count), reader.mentions_here) {
            (Ok(count), true) => Ok((count, Content::Padding)),
            (Ok(count), false) => Ok((count, Content::Data)),
            (Err(_), true) => {
                let goal = i64::from(self.pass.areas.here()) + count;
                let message =
                    format!("what comes before this overflows ${goal:04X} by {}", bytes(-count as u32));
                self.fail(Diagnostic::error("overflow", span, message))
            }
            (Err(_), false) => self.refuse("range", span, format!("the count is {count}")),
        }
    }

    fn sole_count(&mut self, tokens: &[Token]) -> Step<(u32, Content)> {
        let mut reader = Reader::new(tokens);
        let count = self.count(&mut reader)?;
        self.expect_end(reader.rest).map(|()| count)
    }

    /// `DS count[,fill]`
    pub(super) fn space(&mut self, operands: &[Token]) -> Step {
        let mut parts = operands.splitn(2, |token| token.is(","));
        let (count, content) = self.sole_count(parts.next().unwrap_or_default())?;
        let Some(fill) = parts.next() else { return self.leave_room(content, count, true) };
        let value = self.value(fill)?;
        self.check_byte(value, fill);
        self.emit_fill(content, value.number as u8, count)
    }

    /// gasm80's `RB`.
    pub(super) fn reserve(&mut self, operands: &[Token]) -> Step {
        let (count, content) = self.sole_count(operands)?;
        self.leave_room(content, count, false)
    }

    /// gasm80's, which moves on by a whole step if it is already at a boundary.
    pub(super) fn align(&mut self, operands: &[Token]) -> Step {
        let (step, _) = self.sole_count(operands)?;
        let Some(past) = self.pass.areas.here().checked_rem(step) else {
            return self.refuse("range", self.span(operands), "there is no boundary of 0");
        };
        self.emit_fill(Content::Padding, 0, step - past)
    }

    /// gasm80's `TIMES count statement`.
    pub(super) fn times(&mut self, operands: &[Token]) -> Step {
        let mut reader = Reader::new(operands);
        let (count, content) = self.count(&mut reader)?;
        let Some((operation, operands)) = reader
            .rest
            .split_first()
            .filter(|(it, _)| matches!(it.class, Some(Class::Operation | Class::Extension)))
        else {
            return self.expected("data or an instruction", reader.rest);
        };
        if let ("db", Some(&Kind::Number(fill))) = (operation.word, sole_kind(operands)) {
            return self.emit_fill(if fill == 0xff { Content::Padding } else { content }, fill as u8, count);
        }
        for _ in 0..count {
            self.budget.charge_line(self.line.len()).or_else(|limit| self.give_up(limit))?;
            self.repeatable(operation, operands)?;
        }
        if let Some(row) = self.pass.rows.all.last_mut().filter(|row| row.length > 0) {
            row.content = content;
        }
        Ok(())
    }

    /// `INCBIN name[,skip[,length]]`
    pub(super) fn include_binary(&mut self, operands: &[Token]) -> Step {
        let found = self.find(operands)?;
        let parts: Vec<_> = items(operands).collect();
        self.expect_end(&parts[0][1..])?;
        self.expect_end(parts.get(3).copied().unwrap_or_default())?;
        let mut number = |index: usize| parts.get(index).map(|part| self.early_number(part)).transpose();
        let (skip, length) = (number(1)?, number(2)?);
        if skip.is_some() {
            self.pasmo_differs(self.span(parts[1]), "includes only whole files");
        }
        let rest = found.bytes.get(skip.unwrap_or(0) as usize..);
        match rest.and_then(|rest| length.map_or(Some(rest), |length| rest.get(..length as usize))) {
            Some(part) => self.emit(Content::Data, part),
            None => self.refuse(
                "range",
                self.span(operands),
                format!("the file has only {}", bytes(found.bytes.len() as u32)),
            ),
        }
    }
}

fn sole_kind(tokens: &[Token]) -> Option<&Kind> {
    if let [only] = tokens { Some(&only.kind) } else { None }
}

fn plain_byte(item: &[Token]) -> Option<u8> {
    if let Kind::Number(number) = *sole_kind(item)? { number.try_into().ok() } else { None }
}

pub(super) fn bytes(count: u32) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
