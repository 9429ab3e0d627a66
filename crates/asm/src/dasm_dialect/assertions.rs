//! The counts in assertions, which dasm does not see and which so must not cause another pass.

use super::flags::Flags;
use super::macros::Arguments;
use super::symbols::Scope;
use super::{Abandon, Assembler, Cursor, Step};
use crate::common::remark::{Effects, Remark};
use crate::{Diagnostic, Span};

/// A count that uses a name that is defined further on.
pub(super) struct LateBound {
    stretch: usize,
    text: String,
    scope: Scope,
}

impl Assembler<'_> {
    pub(super) fn open_assertions(
        &mut self,
        (text, span): (&str, Span),
        arguments: Option<&Arguments>,
    ) -> Step<Effects> {
        self.charge(text.len())?;
        let statement = self.cursor;
        self.cursor = Cursor { span, text_address: Some(text.as_ptr().addr()) };
        let Remark { openings, effects, flaws } =
            Remark::read(text, self.cursor, self.pass.output.rows.count());
        for flaw in flaws {
            self.report(flaw);
        }
        for opening in openings {
            let bound = match opening.bound.map_or(Ok(None), |bound| self.bound(bound, arguments)) {
                Err(Abandon::Everything) => return Err(Abandon::Everything),
                bound => bound.unwrap_or(None),
            };
            let opened = self.pass.assertions.open(&opening, bound, &effects, &self.pass.calls);
            opened.or_else(|limit| self.give_up(limit))?;
        }
        self.cursor = statement;
        self.missing.clear();
        Ok(effects)
    }

    fn bound(&mut self, text: &str, arguments: Option<&Arguments>) -> Step<Option<i64>> {
        let mut expanded = String::new();
        let mut text = text;
        if let Some(arguments) = arguments.filter(|_| text.contains('{')) {
            self.substitute(text, arguments, &mut expanded)?;
            text = &expanded;
        }
        self.symbols.is_peeking = true;
        let value = self.sole_value(text);
        self.symbols.is_peeking = false;
        let value = value?;
        if !value.is_known {
            let stretch = self.pass.assertions.stretches.len();
            self.pass.late_bounds.push(LateBound { stretch, text: text.into(), scope: self.pass.scope });
        }
        Ok(value.is_known.then_some(value.number))
    }

    pub(super) fn check_assertions(&mut self) {
        for late in std::mem::take(&mut self.pass.late_bounds) {
            self.resolve_bound(&late);
        }
        let (assertions, output) = (&self.pass.assertions, &mut self.pass.output);
        assertions.check::<Flags>(&mut output.rows, &output.image, &mut self.pass.diagnostics);
    }

    fn resolve_bound(&mut self, late: &LateBound) {
        let span = self.pass.assertions.stretches[late.stretch].span;
        (self.cursor, self.pass.scope) = (Cursor { span, text_address: None }, late.scope);
        self.missing.clear();
        match self.sole_value(&late.text) {
            Ok(value) if value.is_known => {
                self.pass.assertions.stretches[late.stretch].bound = Some(value.number);
            }
            Ok(_) => {
                let error = match self.missing.first() {
                    Some(&used) => self.undefined(used),
                    None => self.error("undefined", "", "this count has no value"),
                };
                let calls = self.pass.assertions.stretches[late.stretch].calls.clone();
                self.pass.diagnostics.push(Diagnostic { calls, ..error });
            }
            Err(_) => {}
        }
    }
}
