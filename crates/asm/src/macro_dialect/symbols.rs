//! The symbol table: labels, assignments and variables, known by their first six letters.

use beamrace_pdp1_isa::MNEMONICS;

use super::cursor::{Cursor, Token};
use super::expression::Value;
use super::{Assembler, SIGNIFICANT_LETTERS, Step};
use crate::common::hashed::{HashMap, HashSet};
use crate::{DebugInfo, Diagnostic, Span, SymbolKind};

/// The letters of a name that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key([u8; SIGNIFICANT_LETTERS]);

impl Key {
    pub(super) fn new(mut letters: impl Iterator<Item = char>) -> Self {
        Self(std::array::from_fn(|_| letters.next().map_or(0, |letter| letter as u8)))
    }

    /// The three letters by which a macro or pseudo-instruction may be called.
    pub(super) fn abbreviation(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    BuiltIn,
    /// Given with `-D`. `used` is whether the program has mentioned it.
    Override {
        used: bool,
    },
    Assignment,
    Label,
    /// A label in a macro, which is an offset from the call.
    MacroLabel,
    Variable,
}

#[derive(Debug)]
struct Entry {
    name: String,
    value: Value,
    origin: Origin,
    span: Span,
    /// Whether this pass has come to the definition.
    reached: bool,
}

pub(super) struct Symbols {
    table: HashMap<Key, Entry>,
    /// Names that are defined somewhere, and so are never short for a macro.
    exact_names: HashSet<Key>,
    abbreviations: HashSet<Key>,
    expunged: bool,
}

impl Symbols {
    pub(super) fn new(exact_names: HashSet<Key>) -> Self {
        Self { table: HashMap::default(), exact_names, abbreviations: HashSet::default(), expunged: false }
    }

    pub(super) fn begin_pass(&mut self) {
        self.expunged = false;
        self.table.values_mut().for_each(|entry| entry.reached = false);
        for &(name, word) in MNEMONICS {
            let value = Value { is_instruction: word > 0o10000, ..Value::number(word) };
            let entry = Entry {
                name: name.into(),
                value,
                origin: Origin::BuiltIn,
                span: Span::default(),
                reached: true,
            };
            self.table.entry(Key::new(name.chars())).or_insert(entry);
        }
    }

    pub(super) fn is_defined(&self, key: Key) -> bool {
        self.table.contains_key(&key)
    }

    /// Whether this name may stand for a longer one, as it is not a symbol.
    pub(super) fn may_abbreviate(&self, key: Key) -> bool {
        !self.is_defined(key) && !self.exact_names.contains(&key)
    }

    pub(super) fn note_abbreviation(&mut self, key: Key) {
        self.abbreviations.insert(key);
    }

    pub(super) fn mistaken_abbreviations(&self) -> Vec<Key> {
        self.abbreviations.iter().copied().filter(|&key| self.is_defined(key)).collect()
    }

    pub(super) fn expunge(&mut self) {
        self.expunged = true;
        self.table.retain(|_, entry| entry.origin != Origin::BuiltIn);
    }

    pub(super) fn define_variable(&mut self, key: Key, name: &str, span: Span, address: u32) {
        let value = Value { variable: Some(key), ..Value::number(address) };
        self.table
            .insert(key, Entry { name: name.into(), value, origin: Origin::Variable, span, reached: true });
    }

    pub(super) fn export(&self, debug_info: &mut DebugInfo) {
        for entry in self.table.values() {
            let kind = match entry.origin {
                Origin::BuiltIn => continue,
                Origin::Label => SymbolKind::Label,
                Origin::Variable => SymbolKind::Variable,
                Origin::Override { .. } | Origin::Assignment | Origin::MacroLabel => SymbolKind::Constant,
            };
            debug_info.add_symbol(&entry.name, entry.value.word, kind);
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.table.values().map(|entry| entry.name.as_str())
    }

    fn define(&mut self, token: Token, value: Value, origin: Origin) {
        self.table.insert(
            token.key(),
            Entry { name: token.name(), value, origin, span: token.span, reached: true },
        );
    }
}

impl<'a> Assembler<'a> {
    pub(super) fn symbol_value(&mut self, token: Token) -> Value {
        let Some(entry) = self.symbols.table.get_mut(&token.key()) else {
            if token.is_marked() {
                self.storage.declare(token);
            } else if self.last_pass && !self.cut_short && !self.storage.is_declared(token.key()) {
                self.report_unknown(token);
            }
            return Value::guess();
        };
        if let Origin::Override { used } = &mut entry.origin {
            *used = true;
        }
        let (value, definition) = (entry.value, entry.span);
        if value.is_guess && !entry.reached {
            let message = format!("`{}` is used before its value can be known", token.name());
            let error = Diagnostic::error("forward-value", token.span, message);
            self.report(error.related(definition, "it is defined here, from a name that comes later still"));
        }
        self.check_spelling(token);
        value
    }

    pub(super) fn define_label(&mut self, token: Token) {
        let location = self.location_in_scope();
        if let Some(dummy) = self.macros.dummy(token.key()) {
            *dummy = Value::number(location);
            return;
        }
        let origin = if self.macros.calls().next().is_some() { Origin::MacroLabel } else { Origin::Label };
        let name = token.name();
        if !self.symbols.expunged && MNEMONICS.iter().any(|(known, _)| *known == name) {
            let message = format!("the label `{name}` hides the instruction of that name");
            self.report(Diagnostic::warning("hides-instruction", token.span, message));
        }
        let error = match self.symbols.table.get(&token.key()) {
            Some(entry) if entry.origin == Origin::BuiltIn => None,
            Some(entry)
                if entry.value.word == location || entry.origin == Origin::Assignment && !entry.reached =>
            {
                None
            }
            Some(entry) if entry.span == token.span && !entry.reached => {
                let message =
                    format!("`{name}` was {:o} in the first pass, and is {location:o} now", entry.value.word);
                let help = "an origin or a `repeat` above it uses a name that is defined further on";
                self.report(Diagnostic::error("phase", token.span, message).help(help));
                None
            }
            Some(entry) => {
                let error = Diagnostic::error("duplicate", token.span, format!("`{name}` is defined twice"));
                let error = error.related(entry.span, "the other definition is here");
                Some(if entry.name == name {
                    error
                } else {
                    error.help("only the first six letters of a name count")
                })
            }
            None => None,
        };
        if let Some(error) = error {
            return self.report(error);
        }
        self.check_spelling(token);
        self.symbols.define(token, Value::number(location), origin);
    }

    pub(super) fn assign(&mut self, token: Token, value: Value) {
        if let Some(dummy) = self.macros.dummy(token.key()) {
            *dummy = value;
            return;
        }
        self.check_spelling(token);
        match self.symbols.table.get_mut(&token.key()) {
            Some(Entry { origin: Origin::Override { used }, .. }) => *used = true,
            Some(Entry {
                origin: Origin::Label | Origin::Variable, reached: true, value: old, span, ..
            }) if old.word != value.word => {
                let message = format!("this gives the address `{}` another value", token.name());
                let warning = Diagnostic::warning("redefined", token.span, message)
                    .related(*span, "it is defined here");
                self.report(warning);
                self.symbols.define(token, value, Origin::Assignment);
            }
            // In the last pass, a guess comes from an error that has been reported.
            _ => self.symbols.define(
                token,
                Value { is_guess: value.is_guess && !self.last_pass, ..value },
                Origin::Assignment,
            ),
        }
    }

    /// Reads one `-D`.
    pub(super) fn override_symbol(&mut self, cursor: &mut Cursor<'a>) -> Step {
        let Some(token) = cursor.token().filter(|token| !token.is_number()) else {
            return self.unexpected(cursor, "a name");
        };
        if !cursor.eat('=') {
            return self.unexpected(cursor, "`=`");
        }
        let value = self.expression(cursor)?;
        if cursor.peek().is_some() {
            return self.unexpected(cursor, "the end of the value");
        }
        self.symbols.define(token, value, Origin::Override { used: false });
        Ok(())
    }

    pub(super) fn check_overrides(&mut self) {
        let unused =
            self.symbols.table.values().filter(|entry| entry.origin == Origin::Override { used: false });
        let warnings: Vec<_> = unused
            .map(|entry| {
                let others = self.symbols.names().filter(|name| *name != entry.name);
                Diagnostic::warning(
                    "unused-define",
                    entry.span,
                    format!("the program never mentions `{}`", entry.name),
                )
                .suggest(self.speller.closest(&entry.name, others))
            })
            .collect();
        for warning in warnings {
            self.report(warning);
        }
    }

    /// Warns if this is a symbol's name only because letters after the sixth are ignored.
    fn check_spelling(&mut self, token: Token) {
        let entry = self.symbols.table.get(&token.key()).filter(|_| self.last_pass);
        if let Some(entry) = entry.filter(|entry| !entry.name.chars().eq(token.letters())) {
            let warning = collision(token, &entry.name, entry.span);
            self.report(warning);
        }
    }

    fn report_unknown(&mut self, token: Token) {
        let name = token.name();
        let mut error = Diagnostic::error("unknown-name", token.span, format!("`{name}` is not defined"));
        if self.diagnostics.would_show(error.code, error.span) {
            let known = self.symbols.names().chain(self.macros.names()).chain(super::pseudo::names());
            error = match name.as_str() {
                _ if self.macros.is_defined(token.key()) => {
                    error.help("it is a macro, which must start a statement")
                }
                "ioh" => error.help("it is not built in: put `ioh=iot i` near the top"),
                "swap" => error.help("it is not built in: define it as a macro of two `rcl 9s`"),
                _ => error
                    .help(format!("`\\{name}` would declare it as a variable"))
                    .suggest(self.speller.closest(&name, known)),
            };
        }
        self.report(error);
    }
}

pub(super) fn collision(token: Token, other: &str, other_span: Span) -> Diagnostic {
    let message = format!("`{}` and `{other}` are the same name", token.name());
    Diagnostic::warning("six-letters", token.span, message)
        .help("only the first six letters of a name count")
        .related(other_span, format!("`{other}` is here"))
}
