//! The words made so far, and the lines that made them.

use beamrace_pdp1_isa::ADDRESS;

use super::expression::Value;
use super::{Assembler, Step};
use crate::{DebugInfo, Diagnostic, Sources, Span, limits};

const MEMORY_WORDS: usize = ADDRESS as usize + 1;
/// Only a program that overlaps itself many times over can make more rows than this.
const LISTED_ROWS: usize = 4 * MEMORY_WORDS;
const HOPELESS_LOCATION: usize = 16 * MEMORY_WORDS;

/// One word of memory that the program takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) address: u32,
    /// `None` for a variable.
    pub(super) value: Option<Value>,
    /// What it was made from, which may be in a macro.
    pub(super) span: Span,
    /// The statement outside every macro that led to it.
    pub(super) site: Span,
}

pub(super) struct Output {
    memory: Vec<Option<Row>>,
    rows: Vec<Row>,
    count: usize,
    /// An overlap here goes on from one that has been reported.
    overlap_continues_at: Option<u32>,
    overflowed: bool,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            memory: vec![None; MEMORY_WORDS],
            rows: Vec::new(),
            count: 0,
            overlap_continues_at: None,
            overflowed: false,
        }
    }
}

impl Output {
    pub(super) fn words(&self) -> Vec<(u32, u32)> {
        self.memory.iter().flatten().filter_map(|row| Some((row.address, row.value?.word))).collect()
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn export(&self, sources: &Sources, debug_info: &mut DebugInfo) {
        for row in self.memory.iter().flatten() {
            debug_info.add_place(row.address, sources.place(row.site));
        }
        let is_instruction = |row: &Row| row.value.is_some_and(|value| value.is_instruction);
        let rows = self.memory.iter().flatten();
        debug_info.sort_lines(rows.map(|row| (sources.place(row.site), is_instruction(row))));
    }
}

impl Assembler<'_> {
    pub(super) fn emit(&mut self, value: Value, span: Span) -> Step {
        self.output.count += 1;
        if self.output.count > limits::OUTPUT_WORDS {
            return self.give_up(
                span,
                format!("the program makes more than {} Mi words", limits::OUTPUT_WORDS >> 20),
            );
        }
        if self.location as usize > HOPELESS_LOCATION {
            return self.give_up(span, "the program is many times too big, so the rest is not read".into());
        }
        self.storage.note_use(value);
        self.occupy(Some(value), span, span);
        Ok(())
    }

    pub(super) fn emit_literal(&mut self, value: Value, first_use: Span, constants: Span) {
        self.occupy(Some(Value { is_instruction: false, ..value }), first_use, constants);
    }

    pub(super) fn reserve_variable(&mut self, first_use: Span, variables: Span) {
        self.occupy(None, first_use, variables);
    }

    fn occupy(&mut self, value: Option<Value>, span: Span, statement: Span) {
        let address = self.location;
        self.location += 1;
        if !self.last_pass {
            return;
        }
        let row = Row { address, value, span, site: self.macros.calls().next().unwrap_or(statement) };
        let Some(slot) = self.output.memory.get_mut(address as usize) else {
            if !std::mem::replace(&mut self.output.overflowed, true) {
                self.report(Diagnostic::error(
                    "too-big",
                    statement,
                    "the program runs past the end of memory, at 7777",
                ));
            }
            return;
        };
        let earlier = *slot;
        // A variable punches nothing, so a word that was there stays on the tape.
        *slot = if value.is_none() { earlier.or(Some(row)) } else { Some(row) };
        if self.output.rows.len() < LISTED_ROWS {
            self.output.rows.push(row);
        }
        if let Some(earlier) = earlier
            && self.output.overlap_continues_at.replace(address + 1) != Some(address)
        {
            let warning = Diagnostic::warning(
                "overlap",
                statement,
                format!("this goes at {address:o}, which is taken"),
            );
            self.report(warning.related(earlier.site, "this went there first"));
        }
    }
}
