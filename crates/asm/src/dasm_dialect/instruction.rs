//! Instructions: choosing the mode, and making the bytes.

use beamrace_mos6502::Mode;

use super::fields::Fields;
use super::keywords::{Encodings, Suffix};
use super::operand::Reader;
use super::{Assembler, Step, brief};
use crate::Diagnostic;

#[rustfmt::skip]
const FORMS: [(Mode, &str); 12] = [
    (Mode::Implied, "no operand"), (Mode::Immediate, "#n"), (Mode::ZeroPage, "zp"), (Mode::ZeroPageX, "zp,x"),
    (Mode::ZeroPageY, "zp,y"), (Mode::Absolute, "abs"), (Mode::AbsoluteX, "abs,x"), (Mode::AbsoluteY, "abs,y"),
    (Mode::Indirect, "(abs)"), (Mode::IndirectX, "(zp,x)"), (Mode::IndirectY, "(zp),y"), (Mode::Relative, "a label"),
];

fn form(mode: Mode) -> &'static str {
    FORMS.iter().find(|(known, _)| *known == mode).map_or("", |(_, form)| form)
}

/// The mode to try when this one is lacking or too short.
fn wider(mode: Mode) -> Option<Mode> {
    match mode {
        Mode::ZeroPage => Some(Mode::Absolute),
        Mode::ZeroPageX => Some(Mode::AbsoluteX),
        Mode::ZeroPageY => Some(Mode::AbsoluteY),
        Mode::Absolute => Some(Mode::Relative),
        _ => None,
    }
}

/// A suffix without an index takes the operand's. One with an index must agree with it.
fn forced(written: Mode, suffix: Mode) -> Option<Mode> {
    use Mode as M;
    match (written, suffix) {
        (M::ZeroPageX, M::ZeroPage | M::ZeroPageX) => Some(M::ZeroPageX),
        (M::ZeroPageY, M::ZeroPage | M::ZeroPageY) => Some(M::ZeroPageY),
        (M::ZeroPageX, M::Absolute | M::AbsoluteX) => Some(M::AbsoluteX),
        (M::ZeroPageY, M::Absolute | M::AbsoluteY) => Some(M::AbsoluteY),
        (M::ZeroPageX | M::ZeroPageY | M::IndirectX | M::IndirectY, _) => None,
        _ => Some(suffix),
    }
}

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, encodings: &Encodings, fields: Fields) -> Step {
        self.require_processor(fields.word);
        let mut reader = Reader::for_instruction(fields.operand);
        let value = self.next_value(&mut reader)?.unwrap_or_default();
        let written = reader.mode;
        let suffix = self.suffix(fields);
        let mut mode = self.choose_mode(encodings, &reader, suffix, fields)?;
        let number = self.need(&value);
        self.ignore_rest(&mut reader)?;
        let is_overridden = matches!(written, Mode::Immediate | Mode::Indirect) && mode != written;
        if reader.is_irregular || is_overridden {
            let message = format!("dasm reads this as `{}`, whatever was meant", form(mode));
            let warning = Diagnostic::warning("odd-operand", self.span(fields.operand), message);
            self.report(if fields.operand.contains('(') {
                warning.help("without a `#` before them, parentheses group nothing: use [ ]")
            } else {
                warning
            });
        }
        // A value that is not known yet is given two bytes, even under `.z`, and may shrink in a later pass.
        let widened = wider(mode).filter(|&it| mode.operand_bytes() == 1 && encodings.get(it).is_some());
        let is_widened = widened.is_some() && number.is_none_or(|number| number > 0xff);
        if let Some(number) = number {
            self.check_range(number, widened.filter(|_| is_widened && suffix == Suffix::None), mode, fields);
        }
        mode = widened.filter(|_| is_widened).unwrap_or(mode);
        let number =
            if mode == Mode::Relative { self.displacement(number, fields.operand) } else { value.number };
        let bytes = [encodings.get(mode).unwrap_or_default(), number as u8, (number >> 8) as u8];
        self.emit_instruction(&bytes[..=usize::from(mode.operand_bytes())]);
        Ok(())
    }

    pub(super) fn require_processor(&mut self, word: &str) {
        if !self.has_processor && !std::mem::replace(&mut self.pass.doubts.lacks_processor, true) {
            let error = self.error("processor", word, "no processor has been named");
            self.report(error.help("start the source with an indented `processor 6502`"));
        }
    }

    fn choose_mode(
        &mut self,
        encodings: &Encodings,
        reader: &Reader,
        suffix: Suffix,
        fields: Fields,
    ) -> Step<Mode> {
        let exists = |mode: &Mode| encodings.get(*mode).is_some();
        let natural = std::iter::successors(Some(reader.mode), |&mode| wider(mode)).find(exists);
        let mode = natural.and_then(|natural| match suffix {
            Suffix::None => Some(natural),
            Suffix::Mode(suffix) => forced(reader.mode, suffix).filter(exists),
            _ => None,
        });
        if let Some(mode) = mode {
            return Ok(mode);
        }
        let (name, _) = fields.name_and_suffix();
        let forms: Vec<_> = FORMS.iter().filter(|(mode, _)| exists(mode)).map(|(_, form)| *form).collect();
        let help = if reader.mode == Mode::Indirect {
            "parentheses mean an indirect address; to group, use [ ]".into()
        } else {
            format!("`{name}` takes {}", forms.join("  "))
        };
        let error = match natural {
            Some(_) => self.error(
                "mode",
                fields.word,
                format!("`{}` forces a mode that does not fit", brief(fields.word)),
            ),
            None if fields.operand.is_empty() => {
                self.error("mode", fields.word, format!("`{name}` needs an operand"))
            }
            None => self.error("mode", fields.operand, format!("`{name}` takes no operand of this form")),
        };
        self.fail(error.help(help))
    }

    /// A value out of range still makes its bytes, since it may be only this pass's guess.
    fn check_range(&mut self, number: i64, widened: Option<Mode>, mode: Mode, fields: Fields) {
        let bytes = widened.unwrap_or(mode).operand_bytes();
        if mode == Mode::Relative || number.unsigned_abs() < 1 << (8 * bytes) {
            return;
        }
        let (operand, shown) = (fields.operand, super::data::shown(number));
        // The cases that dasm lets through.
        if widened.is_some() || number < 0 && matches!(mode, Mode::IndirectX | Mode::IndirectY) {
            return self.warn(
                "range",
                operand,
                format!("this is {shown}, and only its low {} bits are kept", 8 * bytes),
            );
        }
        let room = ["no operand", "a byte", "two bytes"][usize::from(bytes)];
        let error =
            self.error("range", operand, format!("this is {shown}, and `{}` here takes {room}", fields.word));
        self.report(if mode == Mode::Immediate && operand.contains(['<', '>']) {
            error.help("`<` and `>` bind more tightly than `+`: write #<[label+1]")
        } else if mode == Mode::Immediate {
            error.help("`#<value` is the low byte, and `#>value` the high")
        } else {
            error
        });
    }

    fn displacement(&mut self, target: Option<i64>, operand: &str) -> i64 {
        let here = self.segments.address();
        let Some(target) = target.filter(|_| here.is_known) else { return 0 };
        let distance = target.wrapping_sub(here.number).wrapping_sub(2);
        if i8::try_from(distance).is_err() {
            let excess = if distance > 0 { distance.abs_diff(127) } else { distance.abs_diff(-128) };
            let plural = if excess == 1 { "" } else { "s" };
            let error = self.error(
                "branch-range",
                operand,
                format!("this is {excess} byte{plural} too far for a branch"),
            );
            self.report(error.help("branch on the opposite condition over a `jmp`"));
        }
        distance
    }
}
