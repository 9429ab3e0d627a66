//! One statement that is to be assembled.

use std::fmt::Write;

use super::fields::Fields;
use super::keywords::{Directive, Keyword, Suffix};
use super::operand::Reader;
use super::{Abandon, Assembler, Step, brief};
use crate::Diagnostic;

impl Assembler<'_> {
    pub(super) fn statement(&mut self, fields: Fields, keyword: Option<Keyword>) -> Step {
        match keyword {
            Some(Keyword::Directive(directive)) => self.directive(directive, fields),
            Some(Keyword::Instruction(encodings)) => {
                self.label(fields)?;
                self.instruction(&encodings, fields)
            }
            Some(Keyword::Macro(index)) => {
                self.label(fields)?;
                self.call_macro(index, fields)
            }
            Some(Keyword::Structure(_)) | None => {
                if !fields.word.is_empty() {
                    self.unknown_word(fields);
                }
                self.label(fields)
            }
        }
    }

    pub(super) fn suffix(&mut self, fields: Fields) -> Suffix {
        let (_, text) = fields.name_and_suffix();
        let suffix = Suffix::parse(text);
        if suffix != Suffix::Unknown {
            return suffix;
        }
        self.warn("ignored", text, format!("the suffix `.{}` means nothing, and is ignored", brief(text)));
        Suffix::None
    }

    fn directive(&mut self, directive: Directive, fields: Fields) -> Step {
        use Directive as D;
        let operand = fields.operand;
        let is_labelled_after = matches!(directive, D::Seg | D::Org | D::Rorg | D::Align | D::Subroutine);
        if !is_labelled_after && !matches!(directive, D::Equ | D::Set | D::Eqm | D::Setstr) {
            self.label(fields)?;
        }
        let outcome = match directive {
            D::Equ | D::Set | D::Eqm | D::Setstr => self.definition(directive, fields),
            D::Byte | D::Word | D::Long | D::Dc | D::Dv => self.data(directive, fields),
            D::Ds => self.space(fields),
            D::Hex => self.hex(operand),
            D::Align => self.align(operand),
            D::Org => self.set_origin(operand),
            D::Rorg => self.relocate(operand),
            D::Include => self.include(operand),
            D::Incbin => self.include_binary(operand),
            D::Incdir => self.include_folder(operand),
            D::Processor => self.processor(operand),
            D::Echo => self.echo(operand),
            D::Err => self.err(fields),
            D::End => Err(Abandon::File),
            D::Mexit if !self.pass.calls.is_empty() => Err(Abandon::Macro),
            D::Mexit | D::Seg | D::Rend | D::Subroutine | D::List | D::Trace => {
                self.switch(directive, fields);
                Ok(())
            }
        };
        if is_labelled_after {
            self.label(fields)?;
        }
        outcome
    }

    /// The directives that cannot fail.
    fn switch(&mut self, directive: Directive, fields: Fields) {
        match directive {
            Directive::Seg => {
                let is_uninitialised = self.suffix(fields) == Suffix::Uninitialised;
                self.segments.select(fields.operand, is_uninitialised);
            }
            Directive::Rend => self.segments.end_relocation(),
            Directive::Subroutine => self.pass.scope.dot = self.new_scope(),
            Directive::List => self.pass.output.switch_listing(fields.operand),
            Directive::Mexit => self.warn("unmatched", fields.word, "this is in no macro"),
            _ => {}
        }
    }

    fn processor(&mut self, operand: &str) -> Step {
        self.has_processor = true;
        if operand == "6502" {
            return Ok(());
        }
        let error =
            self.error("processor", operand, format!("the processor `{}` is not supported", brief(operand)));
        self.fail(error.help("write `processor 6502`, which covers the 6507 too"))
    }

    fn echo(&mut self, operand: &str) -> Step {
        let mut reader = Reader::new(operand);
        let mut line = String::new();
        while let Some(value) = self.next_value(&mut reader)? {
            let gap = if line.is_empty() { "" } else { " " };
            let _ = match value.text {
                _ if !value.is_known => Ok(()),
                Some(text) => write!(line, "{gap}{text}"),
                None => write!(line, "{gap}${:x}", value.number),
            };
        }
        self.pass.output.echo(line, self.budget.lines);
        Ok(())
    }

    /// `ERR` takes no message, so by custom the reason is in the `ECHO`s just before it.
    fn err(&mut self, fields: Fields) -> Step {
        let span = self.span(fields.word);
        self.stops_dasm(span, "meets this ERR");
        let reason = self.pass.output.take_echoes_before(self.budget.lines);
        let reason = reason.unwrap_or_else(|| "the source stops itself with ERR".into());
        self.fail(Diagnostic::error("err", span, reason))
    }
}
