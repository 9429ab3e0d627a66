//! `MACRO`, `REPT` and `IRP`. An argument is tokens, put in place of its parameter before a line is read.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::expression::Value;
use super::flow::Frame;
use super::lines::{Fields, Line, items};
use super::symbols::Role;
use super::tokens::{Kind, Token};
use super::{Abandon, Assembler, Step};
use crate::common::hashed::HashMap;
use crate::{Diagnostic, limits};

/// Each parameter's number.
type Parameters = Rc<HashMap<Rc<str>, usize>>;

pub(super) struct Macro {
    parameters: Parameters,
    lines: Rc<[Line]>,
    body: Range<usize>,
}

struct Binding {
    parameters: Parameters,
    arguments: Vec<Vec<Token>>,
    /// How many arguments `.SHIFT` has dropped.
    shifted: usize,
}

/// Those of the innermost macro call, then those of each `IRP` inside it.
#[derive(Default)]
pub(super) struct Bindings {
    all: Vec<Binding>,
    expansions: usize,
}

impl Bindings {
    pub(super) fn is_expanding(&self) -> bool {
        self.expansions > 0
    }
}

impl Binding {
    fn argument(&self, token: &Token) -> Option<&[Token]> {
        let number = token.is_name().then(|| self.parameters.get(&token.text))??;
        Some(self.arguments.get(number + self.shifted).map_or(&[], Vec::as_slice))
    }
}

impl Assembler<'_> {
    /// Reads up to the `ENDM` of the block that has just begun, if there is one.
    pub(super) fn body(&mut self, frame: &mut Frame) -> Step<Option<Range<usize>>> {
        let (start, mut depth) = (frame.rest.start, 0);
        for index in &mut frame.rest {
            let line = &frame.lines[index];
            self.pass_over(line)?;
            match line.word {
                "macro" | "rept" | "irp" => depth += 1,
                "endm" if depth == 0 => return Ok(Some(start..index)),
                "endm" => depth -= 1,
                _ => {}
            }
        }
        Ok(None)
    }

    /// The body is read first, so that a mistake in the opening line does not leave it to be assembled.
    pub(super) fn block(&mut self, word: &Token, fields: Fields, frame: &mut Frame) -> Step {
        let opening = self.line;
        let body = self.body(frame)?;
        self.line = opening;
        let Some(body) = body else { return self.refuse("unclosed", word.span, "this has no `endm`") };
        let block = Macro { parameters: Rc::default(), lines: Rc::clone(frame.lines), body };
        if word.word == "macro" {
            return self.define_macro(fields, block);
        }
        let operands: Vec<_> = items(fields.operands).collect();
        let was_repeated = std::mem::replace(&mut self.pass.is_repeated, true);
        let outcome = if word.word == "rept" {
            self.repeat(&operands, &block)
        } else {
            self.for_each(&operands, &block)
        };
        self.pass.is_repeated = was_repeated;
        if let Err(Abandon::Expansion) = outcome { Ok(()) } else { outcome }
    }

    pub(super) fn name<'t>(&mut self, item: &'t [Token]) -> Step<&'t Token> {
        match item {
            [name, rest @ ..] if name.is_name() => self.expect_end(rest).map(|()| name),
            _ => self.expected("a name", item),
        }
    }

    fn define_macro(&mut self, fields: Fields, block: Macro) -> Step {
        let mut names = items(fields.operands);
        let name = match fields.label {
            Some(label) => label,
            None => self.name(names.next().unwrap_or_default())?,
        };
        let parameters = names.zip(0..).map(|(item, number)| Ok((Rc::clone(&self.name(item)?.text), number)));
        let parameters = Rc::new(parameters.collect::<Step<_>>()?);
        self.pass.macros.insert(Rc::clone(&name.text), Rc::new(Macro { parameters, ..block }));
        Ok(())
    }

    pub(super) fn call_macro(&mut self, called: &Macro, name: &Token, operands: &[Token]) -> Step {
        let arguments = items(operands).map(<[Token]>::to_vec).collect();
        let binding = Binding { parameters: Rc::clone(&called.parameters), arguments, shifted: 0 };
        let outer = std::mem::replace(&mut self.pass.bindings.all, vec![binding]);
        self.pass.calls.push(name.span);
        let outcome = self.expand(called, None);
        self.pass.calls.pop();
        self.pass.bindings.all = outer;
        if let Err(Abandon::Expansion) = outcome { Ok(()) } else { outcome }
    }

    /// `REPT count[,counter[,first[,step]]]`
    fn repeat(&mut self, operands: &[&[Token]], block: &Macro) -> Step {
        let count = self.early_number(operands.first().copied().unwrap_or_default())?;
        let counter = operands.get(1).map(|item| self.name(item)).transpose()?;
        let first = operands.get(2).map_or(Ok(0), |item| self.early_number(item))?;
        let step = operands.get(3).map_or(Ok(1), |item| self.early_number(item))?;
        self.expect_end(operands.get(4).copied().unwrap_or_default())?;
        (0..count).try_for_each(|turn| {
            let value = self.wrapped(first + turn * step);
            self.expand(block, counter.map(|counter| (counter, value)))
        })
    }

    /// `IRP parameter,argument,...`
    fn for_each(&mut self, operands: &[&[Token]], block: &Macro) -> Step {
        let name = self.name(operands.first().copied().unwrap_or_default())?;
        let parameters = Rc::new(HashMap::from_iter([(Rc::clone(&name.text), 0)]));
        operands[1..].iter().try_for_each(|argument| {
            let (parameters, arguments) = (Rc::clone(&parameters), vec![argument.to_vec()]);
            self.pass.bindings.all.push(Binding { parameters, arguments, shifted: 0 });
            let outcome = self.expand(block, None);
            self.pass.bindings.all.pop();
            outcome
        })
    }

    fn expand(&mut self, block: &Macro, counter: Option<(&Token, Value)>) -> Step {
        self.budget.charge_line(0).or_else(|limit| self.give_up(limit))?;
        let depth = self.symbols.depth();
        self.symbols.open_scope(None);
        if let Some((name, value)) = counter {
            self.symbols.declare_local(&name.text);
            self.define(name, Role::Changeable, value)?;
        }
        self.pass.bindings.expansions += 1;
        let outcome = self.run_lines(&block.lines, block.body.clone());
        self.pass.bindings.expansions -= 1;
        self.close_scopes(depth);
        outcome.map(drop)
    }

    /// `EXITM` and `.SHIFT`.
    pub(super) fn steer_expansion(&mut self, word: &Token) -> Step {
        let Bindings { all, expansions } = &mut self.pass.bindings;
        match (word.word, all.first_mut()) {
            ("exitm", _) if *expansions > 0 => Err(Abandon::Expansion),
            ("exitm", _) if self.pass.depth > 1 => {
                if !self.pass.is_in_header {
                    self.pasmo_differs(word.span, "does not leave an included file this way");
                }
                Err(Abandon::Expansion)
            }
            (".shift", Some(call)) if !self.pass.calls.is_empty() => {
                call.shifted += 1;
                Ok(())
            }
            _ => self.fail(Diagnostic::error("unmatched", word.span, "this is in no macro")),
        }
    }

    pub(super) fn substitute<'t>(&mut self, tokens: &'t [Token]) -> Step<Cow<'t, [Token]>> {
        let mut tokens = Cow::Borrowed(tokens);
        for index in 0..self.pass.bindings.all.len() {
            let binding = &self.pass.bindings.all[index];
            let (mut expanded, mut length) = (Vec::new(), 0);
            for token in tokens.iter() {
                let pieces = binding.argument(token).unwrap_or(std::slice::from_ref(token));
                length += pieces.iter().map(|piece| piece.text.len()).sum::<usize>();
                if length > limits::EXPANDED_LINE_LENGTH {
                    let limit = limits::EXPANDED_LINE_LENGTH >> 10;
                    return self.give_up(format!("this line expands to more than {limit} Ki characters"));
                }
                expanded.extend_from_slice(pieces);
            }
            self.charge(length + 1)?;
            tokens = Cow::Owned(if index == 0 && !self.pass.calls.is_empty() {
                self.paste(expanded)?
            } else {
                expanded
            });
        }
        Ok(tokens)
    }

    /// Joins the two sides of each `##` into a name. pasmo spells a number there with four hexadecimal digits.
    fn paste(&mut self, tokens: Vec<Token>) -> Step<Vec<Token>> {
        let spelt = |token: &Token| match token.kind {
            Kind::Number(number) => format!("{number:04X}"),
            _ => token.text.to_string(),
        };
        let mut pasted = Vec::<Token>::with_capacity(tokens.len());
        for token in tokens {
            if let [.., left, sign] = &pasted[..]
                && sign.is("##")
            {
                let joined = Token::from_word(&(spelt(left) + &spelt(&token)), left.span, self.flavour);
                self.charge(joined.text.len())?;
                pasted.splice(pasted.len() - 2.., [joined]);
            } else {
                pasted.push(token);
            }
        }
        Ok(pasted)
    }
}
