//! What gives a name its value: labels, `EQU`, `SET`, `SETSTR`, `EQM` and `-D`.

use std::borrow::Cow;
use std::fmt::Write;

use super::expression::{Value, is_name_byte};
use super::fields::Fields;
use super::keywords::Directive;
use super::lines::{find_unquoted, trim_end, trim_start};
use super::symbols::{Definition, Id, Meaning, Role, is_local};
use super::{Assembler, Cursor, Step, brief};
use crate::{Diagnostic, Span, limits};

fn first_comma(text: &str) -> Option<usize> {
    find_unquoted(text, |byte| byte == b',')
}

fn is_name(text: &str) -> bool {
    let stem = text.strip_suffix('$').unwrap_or(text);
    let is_numbered = stem.starts_with(|first: char| first.is_ascii_digit());
    !stem.is_empty() && stem.bytes().all(is_name_byte) && (!is_numbered || stem.len() < text.len())
}

impl Assembler<'_> {
    pub(super) fn symbol_id(&mut self, name: &str) -> Step<Id> {
        if let Some(id) = self.symbols.find(name, self.pass.scope) {
            return Ok(id);
        }
        if self.symbols.len() == limits::SYMBOLS {
            return self.give_up(format!("the source has more than {} Mi symbols", limits::SYMBOLS >> 20));
        }
        Ok(self.symbols.add(name, self.pass.scope))
    }

    pub(super) fn label(&mut self, fields: Fields) -> Step {
        if fields.label.is_empty() {
            return Ok(());
        }
        let Some(name) = self.label_name(fields)? else { return Ok(()) };
        if !is_local(&name) {
            self.pass.scope.dollar = self.symbols.new_dollar_scope();
        }
        let (id, span) = (self.symbol_id(&name)?, self.span(fields.label));
        if !fields.has_colon && fields.word.is_empty() {
            self.doubt_column_one(id, fields.label);
        }
        let address = self.segments.address();
        let entry = self.symbols.entry(id);
        match entry.number() {
            Some(old) if address.is_known => self.compare(id, old, address.number, span),
            _ => self.pass.unsettled.late_labels += usize::from(entry.is_used),
        }
        let role = if self.segments.is_uninitialised() {
            Role::Variable
        } else {
            Role::Label(self.segments.origin().number)
        };
        self.missing.clear();
        self.define(id, Meaning::Value(address), role, span);
        self.pass.output.show_address(&self.segments);
        Ok(())
    }

    /// `None` if it is made from a value that is not known yet.
    fn label_name<'t>(&mut self, fields: Fields<'t>) -> Step<Option<Cow<'t, str>>> {
        let label = fields.label;
        if is_name(label) {
            return Ok(Some(label.into()));
        }
        if first_comma(label).is_none() {
            self.warn("odd-label", label, format!("no expression can name the label `{}`", brief(label)));
            return Ok(Some(label.into()));
        }
        if !label.ends_with('"') && (fields.has_colon || !fields.word.is_empty()) {
            let message = "dasm reads the rest of the line as part of this label; end it with `,\"\"`";
            self.warn("dasm-differs", label, message);
        }
        let name = self.joined(label)?;
        if name.is_none() {
            self.need(&Value::default());
        }
        Ok(name.map(Cow::Owned))
    }

    /// `row,n+1,"a"` is `row4a` when `n` is 3.
    fn joined(&mut self, parts: &str) -> Step<Option<String>> {
        let (first, mut rest) = parts.split_at(first_comma(parts).unwrap_or(parts.len()));
        let mut text = first.to_owned();
        while let Some(list) = rest.strip_prefix(',') {
            let part;
            (part, rest) = list.split_at(first_comma(list).unwrap_or(list.len()));
            let value = self.sole_value(part)?;
            match value.text {
                _ if !value.is_known => return Ok(None),
                Some(literal) if trim_start(part).starts_with('"') => text.push_str(&literal),
                _ => drop(write!(text, "{}", value.number)),
            }
        }
        Ok(Some(text))
    }

    pub(super) fn definition(&mut self, directive: Directive, fields: Fields) -> Step {
        let operand = fields.operand;
        match (fields.label, directive) {
            ("", _) => {
                self.warn("ignored", fields.word, "this has no name in column 1 to define");
                return Ok(());
            }
            ("." | "*", Directive::Equ) if self.segments.is_relocated() => return self.relocate(operand),
            ("." | "*", Directive::Equ) => return self.set_origin(operand),
            _ => {}
        }
        let Some(name) = self.label_name(fields)? else { return Ok(()) };
        let (id, span) = (self.symbol_id(&name)?, self.span(fields.label));
        let meaning = match directive {
            Directive::Equ => return self.equate(id, span, operand),
            Directive::Eqm => Meaning::Formula(operand.into()),
            Directive::Setstr => {
                let words: Vec<_> = operand.split_ascii_whitespace().collect();
                Meaning::Value(Value::string(&words.join(" ")))
            }
            _ if operand.starts_with('"') || first_comma(operand).is_none() => {
                Meaning::Value(self.value_for(id, span, operand)?)
            }
            _ => Meaning::Value(match self.joined(operand)? {
                Some(expression) => self.value_for(id, span, &expression)?,
                None => Value::default(),
            }),
        };
        self.define(id, meaning, Role::Changeable, span);
        Ok(())
    }

    /// A name whose expression has a mistake is still defined, so that its uses are not reported too.
    fn value_for(&mut self, id: Id, span: Span, operand: &str) -> Step<Value> {
        self.sole_value(operand)
            .inspect_err(|_| self.define(id, Meaning::Value(Value::known(0)), Role::Equate, span))
    }

    fn equate(&mut self, id: Id, span: Span, operand: &str) -> Step {
        let entry = self.symbols.entry_mut(id);
        if entry.is_overridden {
            entry.is_used = true;
            return Ok(());
        }
        let value = self.value_for(id, span, operand)?;
        if let Some(old) = self.symbols.entry(id).number()
            && let Some(new) = self.need(&value)
        {
            self.compare(id, old, new, span);
        }
        if !value.is_known {
            self.doubt_equate();
        }
        self.define(id, Meaning::Value(value), Role::Equate, span);
        Ok(())
    }

    /// A label or an equate may be given the same value again, but another one calls for a further pass.
    fn compare(&mut self, id: Id, old: i64, new: i64, span: Span) {
        if old == new {
            return;
        }
        self.pass.unsettled.changes += 1;
        let entry = self.symbols.entry(id);
        let name = brief(&entry.name);
        let Some(first) = entry.definition.filter(|first| first.pass == self.passes) else {
            let message = || format!("`{name}` does not settle: it was ${old:X}, and is now ${new:X}");
            return self.pass.doubts.note_change(span, message);
        };
        let error = Diagnostic::error(
            "redefined",
            span,
            format!("`{name}` is defined twice, as ${old:X} and ${new:X}"),
        );
        self.report(if first.span != span {
            error.related(first.span, "it is first defined here")
        } else if first.role == Role::Equate {
            error.help("a name that changes is defined with SET")
        } else {
            error.help("start it with a dot, which makes it private to a macro's call or to a SUBROUTINE")
        });
    }

    fn define(&mut self, id: Id, meaning: Meaning, role: Role, span: Span) {
        let waits_for = self.missing.first().copied();
        self.symbols.define(id, meaning, Definition { role, span, pass: self.passes, waits_for });
    }

    pub(super) fn command_line_define(&mut self, define: Span) -> Step {
        let text = self.sources.text(define).to_owned();
        self.cursor = Cursor { span: define, text_address: Some(text.as_ptr().addr()) };
        self.missing.clear();
        let (name, value) = text.split_once('=').unwrap_or((&text, ""));
        let name = trim_end(trim_start(name));
        if !is_name(name) {
            return self.fail(self.error("syntax", &text, "expected NAME=VALUE"));
        }
        let (id, span) = (self.symbol_id(name)?, self.span(name));
        let value = self.value_for(id, span, value)?;
        if !value.is_known {
            self.doubt_equate();
        }
        self.define(id, Meaning::Value(value), Role::Changeable, span);
        self.symbols.entry_mut(id).is_overridden = true;
        self.pass.doubts.defines.push((id, span));
        Ok(())
    }
}
