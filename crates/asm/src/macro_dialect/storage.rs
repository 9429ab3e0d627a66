//! Literals and variables: words that the assembler finds room for.

use beamrace_pdp1_isa::{ADDRESS, Access, access};

use super::Assembler;
use super::cursor::Token;
use super::expression::Value;
use super::symbols::Key;
use crate::common::hashed::HashMap;
use crate::{Diagnostic, Span};

#[derive(Debug)]
struct Variable {
    key: Key,
    name: String,
    first_use: Span,
    address: Option<u32>,
    read: bool,
    written: bool,
}

/// The room that one `constants` took in the first pass.
#[derive(Clone, Copy, Debug)]
struct Pool {
    address: u32,
    size: u32,
}

#[derive(Default)]
pub(super) struct Storage {
    pools: Vec<Pool>,
    pools_passed: usize,
    /// The literals since the last `constants`: how many uses, and each distinct value at its first.
    literal_uses: u32,
    literals: Vec<(Value, Span)>,
    literal_slots: HashMap<u32, usize>,
    variables: Vec<Variable>,
    variable_slots: HashMap<Key, usize>,
    /// For each `variables`, how many variables had been declared by then.
    variable_blocks: Vec<usize>,
    variable_blocks_passed: usize,
}

impl Storage {
    pub(super) fn begin_pass(&mut self) {
        (self.pools_passed, self.variable_blocks_passed, self.literal_uses) = (0, 0, 0);
        self.literals.clear();
        self.literal_slots.clear();
        for variable in &mut self.variables {
            (variable.read, variable.written) = (false, false);
        }
    }

    pub(super) fn declare(&mut self, token: Token) {
        self.variable_slots.entry(token.key()).or_insert_with(|| {
            let (key, name, first_use) = (token.key(), token.name(), token.span);
            self.variables.push(Variable {
                key,
                name,
                first_use,
                address: None,
                read: false,
                written: false,
            });
            self.variables.len() - 1
        });
    }

    pub(super) fn is_declared(&self, key: Key) -> bool {
        self.variable_slots.contains_key(&key)
    }

    /// Notes what a finished word does to the variable that it names.
    pub(super) fn note_use(&mut self, value: Value) {
        let Some(variable) = self.variable_in(value) else { return };
        let direct = variable.address == Some(value.word & ADDRESS);
        match access(value.word).filter(|_| direct) {
            Some(Access::Read) => variable.read = true,
            Some(Access::Write) => variable.written = true,
            _ => self.lose_track(value),
        }
    }

    /// A variable's address has gone where it cannot be followed, so it may be read and written.
    pub(super) fn lose_track(&mut self, value: Value) {
        if let Some(variable) = self.variable_in(value) {
            (variable.read, variable.written) = (true, true);
        }
    }

    fn variable_in(&mut self, value: Value) -> Option<&mut Variable> {
        Some(&mut self.variables[*self.variable_slots.get(&value.variable?)?])
    }
}

impl Assembler<'_> {
    /// The address of a word that holds `contents`.
    pub(super) fn literal(&mut self, contents: Value, span: Span) -> Value {
        let storage = &mut self.storage;
        storage.literal_uses += 1;
        if !self.last_pass {
            return Value::guess();
        }
        storage.lose_track(contents);
        let slot = *storage.literal_slots.entry(contents.word).or_insert_with(|| {
            storage.literals.push((contents, span));
            storage.literals.len() - 1
        });
        let pool = storage.pools.get(storage.pools_passed);
        pool.map_or(Value::guess(), |pool| Value::number((pool.address + slot as u32) & ADDRESS))
    }

    /// `constants`. The first pass cannot tell equal literals apart, so it keeps a word for each use.
    pub(super) fn place_literals(&mut self, span: Span) {
        let here = Pool { address: self.location, size: std::mem::take(&mut self.storage.literal_uses) };
        if !self.last_pass {
            self.storage.pools.push(here);
        }
        let pool = self.storage.pools.get(self.storage.pools_passed).copied().unwrap_or(here);
        self.storage.pools_passed += 1;
        self.storage.literal_slots.clear();
        let literals = std::mem::take(&mut self.storage.literals);
        if pool.address != here.address || literals.len() > pool.size as usize {
            let error = Diagnostic::error("phase", span, "the literals are not as the first pass found them");
            self.report(error.help("an origin or a `repeat` above uses a name that is defined further on"));
        }
        for (value, first_use) in literals {
            self.emit_literal(value, first_use, span);
        }
        self.location = here.address + pool.size;
    }

    /// `variables`. They take room, but nothing is punched for them.
    pub(super) fn place_variables(&mut self, span: Span) {
        let storage = &mut self.storage;
        if !self.last_pass {
            storage.variable_blocks.push(storage.variables.len());
        }
        let block = storage.variable_blocks_passed;
        storage.variable_blocks_passed += 1;
        let Some(&end) = storage.variable_blocks.get(block) else { return };
        if block > 0 && end > 0 {
            self.macro1_differs(
                span,
                "makes room for every variable at each `variables`",
                "keep only the last",
            );
        }
        let storage = &self.storage;
        for slot in block.checked_sub(1).map_or(0, |before| storage.variable_blocks[before])..end {
            let variable = &mut self.storage.variables[slot];
            // A marked name that went on to become a label needs no room.
            if variable.address.is_some() || !self.symbols.is_defined(variable.key) {
                let address = *variable.address.get_or_insert(self.location);
                self.symbols.define_variable(variable.key, &variable.name, variable.first_use, address);
                let first_use = variable.first_use;
                self.reserve_variable(first_use, span);
            }
        }
    }

    pub(super) fn check_storage(&mut self) {
        let mut found = Vec::new();
        if let Some(&(_, span)) = self.storage.literals.first() {
            let error = Diagnostic::error("no-constants", span, "no `constants` follows this literal");
            found.push(error.help("put `constants` after the code, where the literals can go"));
        }
        let variables = &self.storage.variables;
        if let Some(homeless) = variables.iter().find(|variable| !self.symbols.is_defined(variable.key)) {
            let error =
                Diagnostic::error("no-variables", homeless.first_use, "no `variables` follows this variable");
            found.push(error.help("put `variables` after the code, where the variables can go"));
        }
        let lopsided = variables.iter().filter(|variable| variable.read != variable.written);
        // A statement lost to an error may have been the missing read or write.
        if self.diagnostics.count(crate::Severity::Error) == 0 {
            found.extend(lopsided.map(|variable| {
                let (code, fault) = if variable.read {
                    ("never-written", "read but never written")
                } else {
                    ("never-read", "written but never read")
                };
                let others = variables.iter().map(|other| &other.name).filter(|name| **name != variable.name);
                Diagnostic::warning(
                    code,
                    variable.first_use,
                    format!("the variable `{}` is {fault}", variable.name),
                )
                .suggest(self.speller.closest(&variable.name, others))
            }));
        }
        for diagnostic in found {
            self.report(diagnostic);
        }
    }
}
