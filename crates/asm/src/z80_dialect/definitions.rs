//! Giving names their values, and reading them.

use std::rc::Rc;

use super::expression::Value;
use super::lines::Line;
use super::symbols::{Role, Sighting};
use super::tokens::{Scanner, Token};
use super::{Assembler, Flavour, Step};
use crate::common::reading::brief;
use crate::{Diagnostic, Severity, Span, limits};

/// What `-D NAME` gives, as pasmo's `--equ` does.
const TRUE: i64 = 0xffff;

impl Assembler<'_> {
    pub(super) fn define(&mut self, name: &Token, role: Role, value: Value) -> Step {
        if self.symbols.len() == limits::SYMBOLS {
            return self.give_up(format!("the source defines more than {} Mi names", limits::SYMBOLS >> 20));
        }
        let Some(first) = self.symbols.define(&name.text, name.span, role, value) else { return Ok(()) };
        if (first.role, role) == (Role::Given, Role::Equate) {
            first.is_used.set(true);
            return Ok(());
        }
        let error =
            Diagnostic::error("redefined", name.span, format!("`{}` is defined twice", brief(&name.text)));
        let error = if first.span == name.span {
            error.help("in a macro or a repetition, declare it with `local`")
        } else {
            error.related(first.span, "it is first defined here")
        };
        self.report(error);
        Ok(())
    }

    pub(super) fn label(&mut self, label: Option<&Token>) -> Step {
        let Some(label) = label else { return Ok(()) };
        let address = self.pass.areas.here();
        self.pass.rows.show_address(address);
        self.define(label, self.pass.areas.label_role(), self.wrapped(address.into()))
    }

    pub(super) fn command_line_define(&mut self, define: Span) -> Step {
        self.line = define;
        let line = Line::new(define, self.sources.text(define), &mut Scanner::new(self.flavour));
        match &line.tokens[..] {
            [name] if name.is_name() => self.define(name, Role::Given, Value::known(TRUE)),
            [name, sign, value @ ..] if name.is_name() && sign.is("=") => {
                let value = self.value(value)?;
                self.define(name, Role::Given, value)
            }
            _ => self.refuse(
                "syntax",
                define,
                "expected NAME=VALUE, with a name that is no register, instruction or directive",
            ),
        }
    }

    pub(super) fn is_defined(&self, name: &Token) -> bool {
        let sighting = self.symbols.find(&name.text).inspect(|it| it.entry.is_used.set(true));
        sighting.is_some_and(|it| !it.is_late) || &*name.text == "BEAMRACE"
    }

    /// The value, and whether its definition is yet to come. `None` if it has none, which has been reported.
    pub(super) fn read(&mut self, name: &Token) -> Option<(Value, bool)> {
        if let Some(Sighting { entry, is_late }) = self.symbols.find(&name.text) {
            entry.is_used.set(true);
            let (value, guess) = (entry.value, entry.first_number);
            if is_late && value.is_known && guess != value.number {
                let reason = "since its definition comes later and itself uses a later name";
                self.pasmo_differs(name.span, &format!("takes this for ${guess:04X}, {reason}"));
            }
            return Some((value, is_late));
        }
        if let Some((number, is_late)) = self.built_in(&name.text) {
            return Some((Value::known(number.into()), is_late));
        }
        if self.symbols.is_first_pass() {
            return None;
        }
        // CVBasic's FM player names routines that a ColecoVision build lacks, and gasm80 builds it all the same.
        let is_excused = self.flavour == Flavour::Gasm80 && self.pass.is_in_instruction;
        let mut error = self.undefined(name);
        if is_excused {
            error.severity = Severity::Warning;
            error.message += ", and counts as 0 as it does for gasm80";
        }
        self.report(error);
        is_excused.then_some((Value::known(0), false))
    }

    fn built_in(&self, name: &str) -> Option<(u32, bool)> {
        if name == "THIS_BANK" {
            return Some((self.pass.areas.bank(), false));
        }
        let (label, suffix) = name.rsplit_once('.')?;
        let Sighting { entry, is_late } = self.symbols.find(&Rc::from(label))?;
        match (entry.role, suffix) {
            (Role::Label { bank, .. }, "bank") => Some((bank, is_late)),
            (Role::Label { bank, .. }, "switch") => Some((self.pass.areas.switch_address(bank), is_late)),
            _ => None,
        }
    }

    fn undefined(&self, name: &Token) -> Diagnostic {
        let error =
            Diagnostic::error("undefined", name.span, format!("`{}` is not defined", brief(&name.text)));
        let diagnostics = &self.pass.diagnostics;
        if !diagnostics.would_show(error.code, error.span)
            || diagnostics.count(Severity::Warning) >= limits::DIAGNOSTICS_SHOWN
        {
            return error;
        }
        match self.symbols.earlier_entries().find(|other| other.name == name.text) {
            Some(other) if other.role == Role::Changeable => {
                error.related(other.span, "a `defl` counts only from its own line on, and in its own block")
            }
            Some(other) => error.related(other.span, "this one is out of reach, since it is local"),
            None => error.suggest(
                self.pass.speller.closest(&name.text, self.symbols.earlier_entries().map(|it| &*it.name)),
            ),
        }
    }

    /// What can be judged only once the last pass is over.
    pub(super) fn judge_symbols(&mut self) {
        self.close_scopes(1);
        let (symbols, diagnostics) = (&self.symbols, &mut self.pass.diagnostics);
        for given in symbols.entries().filter(|entry| entry.role == Role::Given && !entry.is_used.get()) {
            let message = format!("nothing mentions `{}`", brief(&given.name));
            let others = symbols.entries().filter(|it| it.role != Role::Given).map(|it| &*it.name);
            let warning = Diagnostic::warning("unused-define", given.span, message);
            diagnostics.push(warning.suggest(self.pass.speller.closest(&given.name, others)));
        }
        if let Some(entry) = symbols.first_change() {
            let message = format!("`{}` does not settle in {} passes", brief(&entry.name), symbols.passes());
            diagnostics.push(Diagnostic::error("unsettled", entry.span, message));
        } else if diagnostics.count(Severity::Error) == 0
            && let Some(entry) = symbols.entries().find(|entry| !entry.value.is_known)
        {
            let message = format!(
                "`{}` has no value: it comes from names that depend on themselves",
                brief(&entry.name)
            );
            diagnostics.push(Diagnostic::error("circular", entry.span, message));
        }
    }

    pub(super) fn close_scopes(&mut self, depth: usize) {
        for procedure in self.symbols.close_scopes(depth) {
            self.report(Diagnostic::error("unclosed", procedure, "this has no `endp`"));
        }
    }
}
