//! Data: `DC` and its other names, `DV`, `DS`, `ALIGN` and `HEX`.

use beamrace_mos6502::Mode;

use super::expression::Value;
use super::fields::Fields;
use super::keywords::{Directive, Suffix};
use super::lines::{is_space, trim_start};
use super::operand::Reader;
use super::{Assembler, Step, brief};
use crate::common::rows::Content;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Byte,
    Word,
    SwappedWord,
    Long,
}

impl Width {
    fn of(suffix: Suffix) -> Self {
        match suffix {
            Suffix::Mode(Mode::Absolute) => Self::Word,
            Suffix::Swapped => Self::SwappedWord,
            Suffix::Long => Self::Long,
            _ => Self::Byte,
        }
    }

    fn append(self, number: i64, bytes: &mut Vec<u8>) {
        match self {
            Self::Byte => bytes.push(number as u8),
            Self::Word => bytes.extend((number as u16).to_le_bytes()),
            Self::SwappedWord => bytes.extend((number as u16).to_be_bytes()),
            Self::Long => bytes.extend((number as u32).to_le_bytes()),
        }
    }
}

/// A number in a message.
pub(super) fn shown(number: i64) -> String {
    if number < 0 { number.to_string() } else { format!("${number:X} ({number})") }
}

impl Assembler<'_> {
    pub(super) fn data(&mut self, directive: Directive, fields: Fields) -> Step {
        let width = match directive {
            Directive::Byte => Width::Byte,
            Directive::Word => Width::Word,
            Directive::Long => Width::Long,
            _ => Width::of(self.suffix(fields)),
        };
        if width != Width::Byte {
            // With no processor, dasm puts the high byte first.
            self.require_processor(fields.word);
        }
        let (formula, list) = match directive {
            Directive::Dv => self.formula_and_list(fields.operand).map(|(name, list)| (Some(name), list))?,
            _ => (None, fields.operand),
        };
        let mut bytes = Vec::new();
        let mut reader = Reader::new(list);
        while !reader.is_finished() {
            let rest = reader.rest();
            // A label and a bare `byte` are a common way to reserve a variable.
            if rest.bytes().all(is_space) && (!list.is_empty() || fields.label.is_empty()) {
                self.warn("empty-item", list, "the list's last value is missing, so a 0 is made for it");
            }
            let value = self.next_value(&mut reader)?.unwrap_or_default();
            let mut append = |item| self.append_item(&item, formula, width, reader.since(rest), &mut bytes);
            match &value.text {
                Some(text) => text.bytes().try_for_each(|byte| append(Value::known(byte.into())))?,
                None => append(value)?,
            }
        }
        self.emit_data(&bytes);
        Ok(())
    }

    fn formula_and_list<'t>(&mut self, operand: &'t str) -> Step<(&'t str, &'t str)> {
        let (name, list) = operand.split_at(operand.bytes().take_while(|&byte| !is_space(byte)).count());
        let id = self.symbol_id(name)?;
        if self.symbols.is_formula(id) {
            return Ok((name, trim_start(list)));
        }
        let error = self.error("syntax", name, format!("`{}` has not been defined with EQM", brief(name)));
        self.fail(error.help("DV takes such a name, a space, and then its list"))
    }

    fn append_item(
        &mut self,
        item: &Value,
        formula: Option<&str>,
        width: Width,
        piece: &str,
        bytes: &mut Vec<u8>,
    ) -> Step {
        let mut number = self.need(item);
        if let Some(formula) = formula {
            self.item = item.number;
            let result = self.symbol_value(formula, 0)?;
            number = number.and(self.need(&result));
        }
        let number = number.unwrap_or(0);
        if width == Width::Byte && number.unsigned_abs() > 0xff {
            self.report(self.error("range", piece, format!("this is {}, which is no byte", shown(number))));
        } else if width == Width::Word && number.unsigned_abs() > 0xffff {
            self.warn(
                "range",
                piece,
                format!("this is {}, and only its low 16 bits are kept", shown(number)),
            );
        }
        width.append(number, bytes);
        Ok(())
    }

    pub(super) fn space(&mut self, fields: Fields) -> Step {
        let width = Some(Width::of(self.suffix(fields))).filter(|&width| width != Width::SwappedWord);
        let (count, fill) = self.value_and_fill(fields.operand)?;
        let fill = fill.and_then(|fill| self.need(&fill)).unwrap_or(0);
        let Some(count) = self.need(&count) else { return Ok(()) };
        let Ok(count) = u64::try_from(count) else {
            self.stops_dasm(self.cursor.span, "finds this count negative");
            let message =
                format!("this reserves {count} items: what comes before it may have grown too long");
            return self.fail(self.error("range", fields.operand, message));
        };
        let mut pattern = Vec::new();
        width.unwrap_or(Width::Byte).append(fill, &mut pattern);
        self.emit_fill(Content::Data, &pattern, count);
        Ok(())
    }

    pub(super) fn align(&mut self, operand: &str) -> Step {
        let (boundary, fill) = self.value_and_fill(operand)?;
        let fill = fill.and_then(|fill| self.need(&fill)).unwrap_or(0);
        let (Some(boundary), Some(here)) = (self.need(&boundary), self.need(&self.segments.address())) else {
            return Ok(());
        };
        if boundary <= 0 {
            self.stops_dasm(self.cursor.span, "finds nothing to align to here");
            return self.fail(self.error(
                "range",
                operand,
                format!("nothing can be aligned to {boundary} bytes"),
            ));
        }
        self.emit_fill(Content::Padding, &[fill as u8], here.wrapping_neg().rem_euclid(boundary) as u64);
        Ok(())
    }

    pub(super) fn hex(&mut self, operand: &str) -> Step {
        let mut bytes = Vec::with_capacity(operand.len() / 2);
        for group in operand.split_ascii_whitespace() {
            let digit = |byte: &u8| char::from(*byte).to_digit(16);
            for pair in group.as_bytes().chunks(2) {
                let (Some(high), Some(low)) = (pair.first().and_then(digit), pair.get(1).and_then(digit))
                else {
                    let message = "HEX takes pairs of hexadecimal digits, with no `$` and no commas";
                    return self.fail(self.error("syntax", group, message));
                };
                bytes.push((high << 4 | low) as u8);
            }
        }
        self.emit_data(&bytes);
        Ok(())
    }
}
