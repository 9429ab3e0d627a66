//! One statement that is to be assembled.

use std::rc::Rc;

use super::expression::Value;
use super::flow::Frame;
use super::lines::{Fields, items};
use super::symbols::Role;
use super::tokens::{Kind, Token};
use super::words::{self, Class, GASM80_DIRECTIVES};
use super::{Abandon, Assembler, Flavour, Step, carry_on};
use crate::common::reading::brief;
use crate::{Diagnostic, limits};

impl Assembler<'_> {
    pub(super) fn statement(&mut self, fields: Fields, frame: &mut Frame) -> Step {
        let Fields { label, operands, .. } = fields;
        let Some(operation) = fields.operation else {
            if let Some(label) = label.filter(|label| self.is_unlikely_label(label, fields)) {
                let message = format!("`{}` is taken for a label, and does nothing", brief(&label.text));
                let warning = Diagnostic::warning("lone-label", label.span, message);
                self.report(warning.help("if a label is meant, end it with `:`"));
            }
            return self.label(label);
        };
        if let Some(called) =
            self.pass.macros.get(&operation.text).filter(|_| operation.is_name()).map(Rc::clone)
        {
            self.label(label)?;
            return self.call_macro(&called, operation, operands);
        }
        if label.is_none()
            && !operation.is_name()
            && operands.first().is_some_and(|next| matches!(next.word, ":" | "equ" | "defl"))
        {
            return self.expected("a name", std::slice::from_ref(operation));
        }
        if !matches!(operation.class, Some(Class::Operation | Class::Extension)) {
            return self.unknown_word(operation, fields);
        }
        self.note_flavour(operation)?;
        match operation.word {
            "equ" | "defl" => return self.equate(operation, fields),
            "org" => return carry_on(self.set_origin(operands)).and_then(|_| self.label(label)),
            "macro" => {}
            _ => self.label(label)?,
        }
        if let (Some(label), "if" | "else" | "endif") = (label, operation.word) {
            self.pasmo_differs(label.span, "allows no label here");
        }
        if matches!(operation.word, "else" | "endif" | "proc" | "endp" | "exitm" | ".shift" | "rom_fixed") {
            carry_on(self.expect_end(operands))?;
        }
        match operation.word {
            "if" | "ifdef" | "ifndef" => self.begin_if(operation, operands, frame),
            "else" | "endif" => self.continue_if(operation, frame),
            "macro" | "rept" | "irp" => self.block(operation, fields, frame),
            _ => self.directive(operation, operands),
        }
    }

    fn directive(&mut self, operation: &Token, operands: &[Token]) -> Step {
        match operation.word {
            "endm" => self.refuse("unmatched", operation.span, "this ends no `macro`, `rept` or `irp`"),
            "exitm" | ".shift" => self.steer_expansion(operation),
            "proc" if self.symbols.depth() > 2 * limits::MACRO_LEVELS => {
                self.give_up(format!("blocks nest more than {} deep", 2 * limits::MACRO_LEVELS))
            }
            "proc" => {
                self.symbols.open_scope(Some(operation.span));
                Ok(())
            }
            "endp" if self.symbols.close_procedure() => Ok(()),
            "endp" => self.refuse("unmatched", operation.span, "this has no `proc`"),
            "local" => items(operands).try_for_each(|item| self.declare_local(item)),
            "public" => items(operands).try_for_each(|item| self.name(item).map(drop)),
            "include" => self.include(operands),
            "incbin" => self.include_binary(operands),
            "ds" | "defs" => self.space(operands),
            "times" => self.times(operands),
            "align" => self.align(operands),
            "forg" => self.set_file_origin(operands),
            "megacart" => self.declare_megacart(operands),
            "rom_bank" => self.enter_bank(operands),
            "rom_fixed" => {
                self.pass.areas.enter_fixed();
                Ok(())
            }
            "ram_area" => self.enter_ram(operands),
            "cpu" if matches!(operands, [cpu] if cpu.text.eq_ignore_ascii_case("z80")) => Ok(()),
            "cpu" => self.refuse("processor", self.span(operands), "the only processor is `z80`"),
            ".error" | ".warning" => {
                let message = operands.first().map_or("the source stops itself here", |it| &it.text);
                let diagnostic =
                    if operation.word == ".error" { Diagnostic::error } else { Diagnostic::warning };
                self.report(diagnostic("err", operation.span, message));
                Ok(())
            }
            "end" => {
                if !operands.is_empty() {
                    carry_on(self.value(operands))?;
                }
                Err(Abandon::Source)
            }
            _ => self.repeatable(operation, operands),
        }
    }

    /// What `TIMES` can repeat.
    pub(super) fn repeatable(&mut self, operation: &Token, operands: &[Token]) -> Step {
        match operation.word {
            "db" | "defb" | "defm" => self.data(operands, 1),
            "dw" | "defw" => self.data(operands, 2),
            "rb" => self.reserve(operands),
            _ => {
                self.pass.is_in_instruction = true;
                let outcome = self.instruction(operation, operands);
                self.pass.is_in_instruction = false;
                outcome
            }
        }
    }

    /// The first statement that only one of the peers has decides whose source this is.
    fn note_flavour(&mut self, operation: &Token) -> Step {
        if !GASM80_DIRECTIVES.contains(&operation.word) {
            if operation.class == Some(Class::Extension)
                || matches!(operation.word, "macro" | "rept" | "irp" | "proc")
            {
                self.pass.pasmo_statement.get_or_insert(operation.span);
            }
            return Ok(());
        }
        match (self.flavour, self.pass.pasmo_statement) {
            (Flavour::Gasm80, _) => Ok(()),
            (Flavour::Pasmo, None) => Err(Abandon::Flavour),
            (Flavour::Pasmo, Some(earlier)) => {
                let message = format!("`{}` is gasm80's, and this source is pasmo's", operation.text);
                let help = match operation.word {
                    "rb" => "write `ds`, after `RAM_AREA`",
                    "times" => "write `ds` or `rept`",
                    "forg" => "write `ROM_BANK`",
                    "align" => "write `ALIGN`, in capitals, which coleco.inc defines",
                    "cpu" => "leave it out",
                    _ => "write `if defined NAME` or `if !defined NAME`",
                };
                let error = Diagnostic::error("flavour", operation.span, message).help(help);
                self.report(error.related(earlier, "gasm80 does not have this"));
                if operation.word.starts_with("if") { Ok(()) } else { Err(Abandon::Statement) }
            }
        }
    }

    /// A name whose value has a mistake is still defined, so that its uses are not reported too.
    fn equate(&mut self, operation: &Token, fields: Fields) -> Step {
        let Some(name) = fields.label else {
            return self.refuse("syntax", operation.span, "a name goes before this");
        };
        let value = carry_on(self.value(fields.operands))?.unwrap_or(Value::default());
        self.define(name, if operation.word == "equ" { Role::Equate } else { Role::Changeable }, value)
    }

    fn declare_local(&mut self, item: &[Token]) -> Step {
        let name = self.name(item)?;
        if self.symbols.declare_local(&name.text) {
            return Ok(());
        }
        self.refuse("unmatched", name.span, "`local` belongs in a `proc`, `macro`, `rept` or `irp`")
    }

    /// Indented, and with no colon.
    fn is_unlikely_label(&self, label: &Token, fields: Fields) -> bool {
        let indentation = crate::Span { start: self.line.start, end: label.span.start, ..self.line };
        !fields.has_colon
            && label.span.file == self.line.file
            && self.line.range().contains(&(label.span.start as usize))
            && self.sources.text(indentation).starts_with([' ', '\t'])
    }

    /// A misspelt operation looks like a label, and its operand like an operation.
    fn unknown_word(&mut self, operation: &Token, fields: Fields) -> Step {
        if operation.is("=") {
            self.report(Diagnostic::error(
                "syntax",
                operation.span,
                "write `equ`, or `defl` for a value that changes",
            ));
            return fields.label.map_or(Ok(()), |name| self.define(name, Role::Changeable, Value::default()));
        }
        let is_blamed = |label: &&Token| {
            self.is_unlikely_label(label, fields) || !fields.has_colon && !operation.is_name()
        };
        let word = match fields.label.filter(is_blamed) {
            Some(label) => label,
            None => self.label(fields.label).map(|()| operation)?,
        };
        if word.kind != Kind::Name {
            return self.expected("a label, an instruction or a directive", std::slice::from_ref(word));
        }
        let message = format!("`{}` is no instruction, directive or macro", brief(&word.text));
        let mut error = Diagnostic::error("unknown-word", word.span, message);
        if !self.symbols.is_first_pass() && self.pass.diagnostics.would_show(error.code, error.span) {
            let macros = self.pass.macros.keys().map(|name| &**name);
            error = error.suggest(
                self.pass
                    .speller
                    .closest(&word.text, macros.chain(words::operations().map(|word| word as &str))),
            );
        }
        self.fail(error)
    }
}
