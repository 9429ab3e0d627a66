//! Which lines are assembled, and how often: `IF` and `REPEAT`.

use std::ops::Range;
use std::rc::Rc;

use super::fields::Fields;
use super::keywords::{Keyword, Structure};
use super::lines::{Line, Lines};
use super::macros::Arguments;
use super::{Abandon, Assembler, Cursor, Step};
use crate::{Diagnostic, Span, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    If,
    Repeat { first_line: usize, turns_left: i64, is_first_turn: bool },
}

/// What a macro left open by `MEXIT`. dasm never closes that, and takes it for the block round the call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leftover {
    Nothing,
    If,
    Repeat,
}

/// An `IF` or `REPEAT` that has not ended.
pub(super) struct Block {
    kind: Kind,
    span: Span,
    is_in_active: bool,
    /// `None` if the condition is not known, or was never looked at; then neither arm is assembled.
    is_taken: Option<bool>,
    /// Whether the lines round it have been seen before, on an earlier turn of a `REPEAT`.
    is_in_repetition: bool,
    leftover: Leftover,
}

/// One file or one call of a macro, as it is read.
pub(super) struct Frame<'f> {
    pub(super) lines: &'f Rc<Lines>,
    /// The lines still to come.
    pub(super) rest: Range<usize>,
    pub(super) arguments: Option<&'f Arguments<'f>>,
    /// How many blocks were open before it.
    outer_blocks: usize,
}

impl Assembler<'_> {
    pub(super) fn is_active(&self) -> bool {
        self.pass.blocks.last().is_none_or(|block| block.is_taken == Some(true))
    }

    pub(super) fn is_repeating(&self) -> bool {
        self.pass.blocks.last().is_some_and(|block| {
            block.is_in_repetition || matches!(block.kind, Kind::Repeat { is_first_turn: false, .. })
        })
    }

    pub(super) fn run_lines(
        &mut self,
        lines: &Rc<Lines>,
        range: Range<usize>,
        arguments: Option<&Arguments>,
    ) -> Step {
        if self.pass.depth > limits::MACRO_LEVELS {
            return self
                .give_up(format!("includes and macro calls nest more than {} deep", limits::MACRO_LEVELS));
        }
        let mut frame = Frame { lines, rest: range, arguments, outer_blocks: self.pass.blocks.len() };
        let (cursor, is_listed_here) = (self.cursor, self.pass.output.is_listed_here);
        let mut expanded = String::new();
        self.pass.depth += 1;
        let outcome = loop {
            let Some(index) = frame.rest.next() else {
                self.report_unclosed(&frame);
                break Ok(());
            };
            match self.run_line(&lines.all[index], &mut frame, &mut expanded) {
                Ok(()) | Err(Abandon::Statement) => {}
                Err(further) => break Err(further),
            }
        };
        self.pass.depth -= 1;
        while self.pass.blocks.len() > frame.outer_blocks {
            self.close_block(true);
        }
        (self.cursor, self.pass.output.is_listed_here) = (cursor, is_listed_here);
        outcome
    }

    fn close_block(&mut self, is_abandoned: bool) {
        if let (Some(block), Some(outer)) = (self.pass.blocks.pop(), self.pass.blocks.last_mut()) {
            let own = match block.kind {
                _ if !is_abandoned => Leftover::Nothing,
                Kind::If => Leftover::If,
                Kind::Repeat { .. } => Leftover::Repeat,
            };
            outer.leftover = outer.leftover.max(block.leftover).max(own);
        }
    }

    fn warn_of_leftover(&mut self, word: &str) {
        self.warn(
            "dasm-differs",
            word,
            "dasm loses track of this, after a macro in the block has left by MEXIT",
        );
    }

    /// Moves to a line, and counts it.
    pub(super) fn enter_line(&mut self, line: &Line, code: &str) -> Step {
        self.cursor =
            Cursor { span: line.span, text_address: line.is_verbatim.then_some(code.as_ptr().addr()) };
        self.missing.clear();
        self.budget.charge_line(code.len()).or_else(|message| self.give_up(message))
    }

    fn run_line(&mut self, line: &Line, frame: &mut Frame, expanded: &mut String) -> Step {
        let mut code = frame.lines.code(line);
        self.enter_line(line, code)?;
        if let Some(arguments) = frame.arguments.filter(|_| line.has_braces) {
            self.substitute(code, arguments, expanded)?;
            code = expanded;
            self.cursor.text_address = None;
        }
        let fields = Fields::split(code);
        let keyword =
            if fields.word.is_empty() { None } else { self.keywords.find(fields.name_and_suffix().0) };
        let remark = frame.lines.remark(line).filter(|_| self.is_active());
        let effects = match remark {
            Some(remark) => Some(self.open_assertions(remark, frame.arguments)?),
            None => None,
        };
        self.begin_row(code);
        let outcome = match keyword {
            Some(Keyword::Structure(structure)) => self.structure(structure, fields, frame),
            _ if self.is_active() => self.statement(fields, keyword),
            _ => Ok(()),
        };
        if let Some(effects) = effects {
            for warning in self.pass.assertions.close(&effects, &mut self.pass.output.rows) {
                self.report(warning);
            }
        }
        outcome
    }

    fn structure(&mut self, structure: Structure, fields: Fields, frame: &mut Frame) -> Step {
        match structure {
            Structure::IfConst | Structure::IfNotConst if !self.is_active() => {
                self.open(Kind::If, fields, |_| Ok(None))?;
                // dasm reads even these, so a label that one names calls for another pass.
                self.sole_value(fields.operand).map(drop)
            }
            Structure::If | Structure::IfConst | Structure::IfNotConst => {
                self.open(Kind::If, fields, |assembler| assembler.condition(structure, fields.operand))
            }
            Structure::Repeat => self.repeat(fields, frame),
            Structure::Else | Structure::EndIf => self.continue_if(structure, fields, frame),
            Structure::RepeatEnd => self.end_repeat(fields, frame),
            Structure::Macro => self.define_macro(fields, frame),
            Structure::EndMacro => self.fail(self.error("unmatched", fields.word, "this ends no macro")),
        }
    }

    /// The block is opened even if its line has a mistake, so that its end is not reported too.
    fn open(
        &mut self,
        kind: Kind,
        fields: Fields,
        decide: impl FnOnce(&mut Self) -> Step<Option<bool>>,
    ) -> Step {
        let is_in_active = self.is_active();
        let decision = if is_in_active { self.label(fields).and_then(|()| decide(self)) } else { Ok(None) };
        self.pass.blocks.push(Block {
            kind,
            span: self.span(fields.word),
            is_in_active,
            is_taken: decision.as_ref().ok().copied().flatten(),
            is_in_repetition: self.is_repeating(),
            leftover: Leftover::Nothing,
        });
        decision.map(drop)
    }

    fn condition(&mut self, structure: Structure, operand: &str) -> Step<Option<bool>> {
        let value = self.sole_value(operand)?;
        if structure != Structure::If {
            // For dasm, a name that holds a string is no constant.
            let is_constant = value.is_known && value.text.is_none();
            return Ok(Some(is_constant == (structure == Structure::IfConst)));
        }
        if value.text.is_some() {
            return self.fail(self.error(
                "syntax",
                operand,
                "a string is neither true nor false; compare it",
            ));
        }
        Ok(self.need(&value).map(|number| number != 0))
    }

    fn continue_if(&mut self, structure: Structure, fields: Fields, frame: &Frame) -> Step {
        let Some(block) = self.pass.blocks[frame.outer_blocks..].last_mut() else {
            return self.unmatched(fields, "IF");
        };
        if block.kind != Kind::If {
            let span = block.span;
            let error =
                self.error("unmatched", fields.word, "this has no IF inside the REPEAT that it is in");
            return self.fail(error.related(span, "the REPEAT starts here"));
        }
        let is_in_active = block.is_in_active;
        block.is_taken = block.is_taken.map(|is_taken| !is_taken);
        if structure == Structure::EndIf {
            self.close_block(false);
        } else if block.leftover != Leftover::Nothing {
            self.warn_of_leftover(fields.word);
        }
        if is_in_active { self.label(fields) } else { Ok(()) }
    }

    fn repeat(&mut self, fields: Fields, frame: &Frame) -> Step {
        let mut turns = 0;
        let kind = |turns: i64| Kind::Repeat {
            first_line: frame.rest.start,
            turns_left: turns,
            is_first_turn: true,
        };
        self.open(kind(0), fields, |assembler| {
            turns = assembler.turns(fields.operand)?;
            Ok(Some(turns > 0))
        })?;
        if let Some(block) = self.pass.blocks.last_mut() {
            block.kind = kind(turns);
        }
        Ok(())
    }

    fn turns(&mut self, operand: &str) -> Step<i64> {
        let count = self.sole_value(operand)?;
        if !count.is_known && count.number == 0 {
            let message =
                "this count is not known yet, so nothing is repeated; dasm takes no further pass for it";
            self.warn("ignored", operand, message);
            return Ok(0);
        }
        let count = self.need(&count).unwrap_or(0);
        if count < 0 {
            self.warn("ignored", operand, format!("the count is {count}, so nothing is repeated"));
        }
        Ok(count.max(0))
    }

    fn end_repeat(&mut self, fields: Fields, frame: &mut Frame) -> Step {
        let Some(block) = self.pass.blocks[frame.outer_blocks..].last_mut() else {
            return self.unmatched(fields, "REPEAT");
        };
        let Kind::Repeat { first_line, turns_left, .. } = block.kind else {
            let span = block.span;
            let error =
                self.error("unmatched", fields.word, "this has no REPEAT inside the IF that it is in");
            return self.fail(error.related(span, "the IF starts here"));
        };
        if turns_left > 1 {
            block.kind = Kind::Repeat { first_line, turns_left: turns_left - 1, is_first_turn: false };
            frame.rest.start = first_line;
            if block.leftover == Leftover::Repeat {
                self.warn_of_leftover(fields.word);
            }
            return Ok(());
        }
        self.close_block(false);
        if self.is_active() { self.label(fields) } else { Ok(()) }
    }

    /// dasm passes over an end that has no start, so that is only a warning unless it could mean an outer block.
    fn unmatched(&mut self, fields: Fields, opening: &str) -> Step {
        if self.pass.blocks.is_empty() {
            self.warn("unmatched", fields.word, format!("this has no {opening}"));
            return self.label(fields);
        }
        self.fail(self.error(
            "unmatched",
            fields.word,
            format!("this has no {opening} in the same file or macro"),
        ))
    }

    fn report_unclosed(&mut self, frame: &Frame) {
        for Block { kind, span, is_taken, .. } in self.pass.blocks.split_off(frame.outer_blocks) {
            let message = if kind == Kind::If { "this has no ENDIF" } else { "this has no REPEND" };
            // dasm would go on skipping the lines after the include or the call.
            let is_harmless = is_taken == Some(true) || self.pass.depth == 1;
            let diagnostic = if is_harmless { Diagnostic::warning } else { Diagnostic::error };
            self.report(diagnostic("unclosed", span, message));
        }
    }
}
