//! Macros and repeats. Arguments are values, worked out at the call.

use std::rc::Rc;

use beamrace_pdp1_isa::ADDRESS;

use super::cursor::{Cursor, Token};
use super::expression::Value;
use super::symbols::{Key, collision};
use super::{Assembler, Step};
use crate::common::hashed::HashMap;
use crate::{Diagnostic, Span, limits};

#[derive(Debug)]
pub(super) struct Macro {
    pub(super) name: String,
    span: Span,
    parameters: Vec<Key>,
    body: Span,
}

struct Call {
    name: Span,
    body: Span,
    location: u32,
    dummies: HashMap<Key, Value>,
}

#[derive(Default)]
pub(super) struct Macros {
    defined: HashMap<Key, Rc<Macro>>,
    /// The latest macro to start with each three letters.
    abbreviated: HashMap<[u8; 3], Rc<Macro>>,
    calls: Vec<Call>,
    repeats: usize,
}

impl Macros {
    pub(super) fn is_at_top(&self) -> bool {
        self.calls.is_empty() && self.repeats == 0
    }

    /// The names in the calls under way, outermost first.
    pub(super) fn calls(&self) -> impl DoubleEndedIterator<Item = Span> {
        self.calls.iter().map(|call| call.name)
    }

    pub(super) fn dummy(&mut self, key: Key) -> Option<&mut Value> {
        self.calls.last_mut()?.dummies.get_mut(&key)
    }

    pub(super) fn is_defined(&self, key: Key) -> bool {
        self.defined.contains_key(&key)
    }

    pub(super) fn named(&self, key: Key) -> Option<Rc<Macro>> {
        self.defined.get(&key).cloned()
    }

    /// A macro that called itself would never end, so inside one a name like its own is some other symbol.
    pub(super) fn abbreviated(&self, key: Key) -> Option<Rc<Macro>> {
        let is_under_way = |definition: &Macro| self.calls.iter().any(|call| call.body == definition.body);
        self.abbreviated.get(&key.abbreviation()).filter(|definition| !is_under_way(definition)).cloned()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.defined.values().map(|definition| definition.name.as_str())
    }
}

impl<'a> Assembler<'a> {
    /// The location as a label here takes it: in a macro, counted from the call.
    pub(super) fn location_in_scope(&self) -> u32 {
        self.macros
            .calls
            .last()
            .map_or(self.location, |call| self.location.wrapping_sub(call.location) & ADDRESS)
    }

    pub(super) fn define_macro(&mut self, keyword: Token, cursor: &mut Cursor<'a>) -> Step {
        cursor.take_until(|character| !character.is_ascii_whitespace());
        let heading = self.macro_heading(cursor);
        cursor.rest_of_line();
        let body_start = cursor.here();
        let body = loop {
            let body = cursor.since(body_start);
            if !cursor.eat('\n') {
                let error = Diagnostic::error("unfinished-macro", keyword.span, "this macro never ends");
                return self.fail(error.help("end it with `terminate` on a line of its own"));
            }
            cursor.skip_blanks();
            let is_last = cursor.rest().starts_with("term");
            cursor.rest_of_line();
            if is_last {
                break body;
            }
        };
        let (name, parameters) = heading?;
        if let Some(other) = self.macros.named(name.key()).filter(|other| other.name != name.name()) {
            self.report(collision(name, &other.name, other.span));
        }
        let definition = Rc::new(Macro { name: name.name(), span: name.span, parameters, body });
        self.macros.abbreviated.insert(name.key().abbreviation(), definition.clone());
        self.macros.defined.insert(name.key(), definition);
        Ok(())
    }

    fn macro_heading(&mut self, cursor: &mut Cursor<'a>) -> Step<(Token<'a>, Vec<Key>)> {
        let Some(name) = cursor.token().filter(|token| !token.is_number()) else {
            return self.unexpected(cursor, "the macro's name");
        };
        let mut parameters = Vec::new();
        loop {
            cursor.skip_spaces();
            if cursor.at_end_of_statement() || cursor.peek() == Some('/') {
                return Ok((name, parameters));
            }
            match cursor.token().filter(|token| !token.is_number()) {
                Some(parameter) => parameters.push(parameter.key()),
                None => return self.unexpected(cursor, "the name of an argument"),
            }
            cursor.eat(',');
        }
    }

    pub(super) fn call_macro(&mut self, definition: &Macro, name: Token, cursor: &mut Cursor<'a>) -> Step {
        self.check_depth(name.span)?;
        self.characters_read += definition.parameters.len();
        let arguments = self.arguments(definition, cursor)?;
        self.check_call(definition, name, arguments.is_empty(), *cursor);
        let values = arguments.into_iter().chain(std::iter::repeat(Value::default()));
        // Last, since it wins over a parameter of the same name.
        let call_address = (Key::new("R".chars()), Value::number(self.location));
        let dummies = definition.parameters.iter().copied().zip(values).chain([call_address]).collect();
        self.macros.calls.push(Call {
            name: name.span,
            body: definition.body,
            location: self.location,
            dummies,
        });
        let result = self.statements(definition.body);
        self.macros.calls.pop();
        result
    }

    fn arguments(&mut self, definition: &Macro, cursor: &mut Cursor<'a>) -> Step<Vec<Value>> {
        let mut arguments = Vec::new();
        cursor.skip_spaces();
        while !cursor.at_end_of_statement() && cursor.peek() != Some('/') {
            let from = cursor.here();
            if cursor.eat(',') {
                let warning =
                    Diagnostic::warning("ignored", cursor.since(from), "an empty argument takes no place");
                self.report(warning.help("write 0 to leave one out"));
            } else {
                arguments.push(self.expression(cursor)?);
                if arguments.len() == definition.parameters.len() + 1 {
                    let message = format!("`{}` has no use for this argument", definition.name);
                    let warning = Diagnostic::warning("ignored", cursor.since(from), message);
                    self.report(warning.related(definition.span, "it is defined here"));
                }
                if !cursor.eat(',') {
                    self.end_of_statement(cursor)?;
                }
            }
            cursor.skip_spaces();
        }
        Ok(arguments)
    }

    /// `cursor` is at the end of the call.
    fn check_call(&mut self, definition: &Macro, name: Token, is_bare: bool, cursor: Cursor) {
        let call = cursor.since(name.span);
        match cursor.next_on_line() {
            Some(next) if is_bare && !definition.parameters.is_empty() => self.warn_of_split(name.span, next),
            Some(next) => {
                self.macro1_differs(next, "garbles a statement after a macro call", "start a new line");
            }
            None if !is_bare && definition.body.len() == 0 => {
                self.macro1_differs(
                    call,
                    "assembles the arguments of an empty macro",
                    "give the macro a comment",
                );
            }
            None if self.macros.repeats > 0 && self.sources.text(call).contains('.') => {
                self.macro1_differs(
                    call,
                    "gives `.` the same value in each repeated call",
                    "write the calls out",
                );
            }
            None => {}
        }
    }

    /// `repeat count, statements`: the rest of the line, or in a macro, up to a tab.
    pub(super) fn repeat(&mut self, keyword: Token, cursor: &mut Cursor<'a>) -> Step {
        self.check_depth(keyword.span)?;
        cursor.skip_spaces();
        let count = self.expression(cursor)?.word & ADDRESS;
        if !cursor.eat(',') {
            return self.unexpected(cursor, "a comma after the count");
        }
        cursor.skip_blanks();
        let body =
            if self.macros.calls.is_empty() { cursor.rest_of_line() } else { cursor.rest_of_statement() };
        self.macros.repeats += 1;
        let result = (0..count).try_for_each(|_| self.statements(body));
        self.macros.repeats -= 1;
        result
    }

    fn check_depth(&mut self, span: Span) -> Step {
        if self.macros.calls.len() + self.macros.repeats < limits::MACRO_LEVELS {
            return Ok(());
        }
        self.give_up(
            span,
            format!("macros and repeats are nested more than {} levels deep", limits::MACRO_LEVELS),
        )
    }
}
