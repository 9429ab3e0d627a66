//! Macros. Arguments are text, put in place of `{1}`, `{2}` and so on before a line is read.

use std::ops::Range;
use std::rc::Rc;

use super::fields::Fields;
use super::flow::Frame;
use super::keywords::{Keyword, Structure};
use super::lines::{Lines, find_unquoted, trim_start};
use super::symbols::Scope;
use super::{Abandon, Assembler, Step, brief};
use crate::{Diagnostic, Span, limits};

const DASM_MACRO_LEVELS: usize = 32;

pub(super) struct Macro {
    name: Span,
    lines: Rc<Lines>,
    body: Range<usize>,
}

/// The operand of a call.
pub(super) struct Arguments<'t>(&'t str);

impl Arguments<'_> {
    /// Number 0 is all of them. Every comma parts two, even one in quotes or brackets.
    fn get(&self, number: usize) -> Option<&str> {
        match number.checked_sub(1) {
            None => Some(self.0),
            Some(index) => self.0.split_terminator(',').nth(index).map(trim_start),
        }
    }
}

impl Assembler<'_> {
    pub(super) fn define_macro(&mut self, fields: Fields, frame: &mut Frame) -> Step {
        let (name, span) = (fields.operand, self.span(fields.operand));
        let body = self.macro_body(frame)?;
        let Some(body) = body else {
            let error = Diagnostic::error("unclosed", span, "this macro has no ENDM");
            return self.fail(error.help("in column 1, ENDM would be a label"));
        };
        if !self.is_active() {
            return Ok(());
        }
        if name.is_empty() {
            return self.fail(Diagnostic::error("syntax", span, "a macro's name goes after MAC"));
        }
        let ignored = |why| Diagnostic::warning("ignored", span, format!("this macro is ignored: {why}"));
        match self.keywords.find(name) {
            None => self.keywords.add_macro(name, Macro { name: span, lines: Rc::clone(frame.lines), body }),
            Some(Keyword::Macro(index)) => {
                let first = self.keywords.macros[index].name;
                if first != span {
                    self.report(ignored("its name is taken").related(first, "this definition is kept"));
                }
            }
            Some(_) => self.report(ignored("its name is that of an instruction or a directive")),
        }
        Ok(())
    }

    /// Reads up to the first `ENDM`, if there is one: definitions do not nest.
    fn macro_body(&mut self, frame: &mut Frame) -> Step<Option<Range<usize>>> {
        let start = frame.rest.start;
        for index in &mut frame.rest {
            let line = &frame.lines.all[index];
            let code = frame.lines.code(line);
            self.enter_line(line, code)?;
            self.begin_row(code);
            let (name, _) = Fields::split(code).name_and_suffix();
            if let Some(Keyword::Structure(Structure::EndMacro)) = self.keywords.find(name) {
                return Ok(Some(start..index));
            }
        }
        Ok(None)
    }

    pub(super) fn call_macro(&mut self, index: usize, fields: Fields) -> Step {
        let Macro { lines, body, .. } = &self.keywords.macros[index];
        let (lines, body) = (Rc::clone(lines), body.clone());
        if self.pass.calls.len() == DASM_MACRO_LEVELS {
            self.warn(
                "dasm-differs",
                fields.word,
                format!("dasm gives up on calls more than {DASM_MACRO_LEVELS} deep"),
            );
        }
        let caller = self.pass.scope;
        self.pass.scope = Scope { dot: self.new_scope(), dollar: self.symbols.new_dollar_scope() };
        self.pass.calls.push(self.span(fields.word));
        let outcome = self.run_lines(&lines, body, Some(&Arguments(fields.operand)));
        self.pass.calls.pop();
        self.pass.scope = caller;
        if let Err(Abandon::Macro) = outcome { Ok(()) } else { outcome }
    }

    pub(super) fn new_scope(&mut self) -> u32 {
        self.pass.scopes_opened += 1;
        self.pass.scopes_opened
    }

    /// Braces inside a string are left alone.
    pub(super) fn substitute(&mut self, text: &str, arguments: &Arguments, expanded: &mut String) -> Step {
        expanded.clear();
        let mut rest = text;
        while let Some(open) = find_unquoted(rest, |byte| byte == b'{') {
            let Some(close) = rest[open..].find('}').map(|length| open + length) else {
                return self.fail(self.error("syntax", &rest[open..], "this `{` has no `}`"));
            };
            let braces = &rest[open..=close];
            let Ok(number) = rest[open + 1..close].trim().parse() else {
                let error = self.error("syntax", braces, format!("`{}` is no argument", brief(braces)));
                return self
                    .fail(error.help("arguments go by number: {1} is the first, and {0} is all of them"));
            };
            let Some(argument) = arguments.get(number) else {
                return self.fail(self.error(
                    "arguments",
                    braces,
                    format!("the call has no argument {number}"),
                ));
            };
            expanded.extend([&rest[..open], argument]);
            rest = &rest[close + 1..];
            self.charge(arguments.0.len())?;
            if expanded.len() > limits::EXPANDED_LINE_LENGTH {
                let limit = limits::EXPANDED_LINE_LENGTH >> 10;
                return self.give_up(format!("this line expands to more than {limit} Ki characters"));
            }
        }
        expanded.push_str(rest);
        Ok(())
    }
}
