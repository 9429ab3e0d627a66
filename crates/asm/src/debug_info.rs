//! Symbols and line maps: what ties a running program to its source.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    Label,
    Variable,
    /// A name for a number, which need not be an address.
    Constant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    pub name: String,
    pub value: u32,
    pub kind: SymbolKind,
}

/// A line of a source file, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DebugInfo {
    /// How many letters of a name count, in a dialect that ignores the rest.
    significant_letters: Option<usize>,
    symbols: BTreeMap<String, Symbol>,
    places: BTreeMap<u32, Place>,
}

impl DebugInfo {
    pub fn with_significant_letters(count: usize) -> Self {
        Self { significant_letters: Some(count), ..Self::default() }
    }

    pub fn significant_letters(&self) -> Option<usize> {
        self.significant_letters
    }

    pub fn add_symbol(&mut self, name: &str, value: u32, kind: SymbolKind) {
        self.symbols.insert(self.key(name).into(), Symbol { name: name.into(), value, kind });
    }

    pub fn add_place(&mut self, address: u32, place: Place) {
        self.places.insert(address, place);
    }

    /// Takes in another's symbols and lines, which win where both have one.
    pub fn merge(&mut self, other: Self) {
        self.significant_letters = self.significant_letters.or(other.significant_letters);
        for symbol in other.symbols.into_values() {
            self.add_symbol(&symbol.name, symbol.value, symbol.kind);
        }
        self.places.extend(other.places);
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.get(self.key(name))
    }

    /// In the order of their names.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.values()
    }

    /// The line that made the word at an address. For a macro's word, that is the outermost call.
    pub fn place(&self, address: u32) -> Option<&Place> {
        self.places.get(&address)
    }

    /// In the order of their addresses.
    pub fn places(&self) -> impl Iterator<Item = (u32, &Place)> {
        self.places.iter().map(|(&address, place)| (address, place))
    }

    /// The last label at or before an address.
    pub fn label_before(&self, address: u32) -> Option<&Symbol> {
        let labels =
            self.symbols().filter(|symbol| symbol.kind == SymbolKind::Label && symbol.value <= address);
        labels.max_by_key(|label| label.value)
    }

    fn key<'a>(&self, name: &'a str) -> &'a str {
        self.significant_letters.and_then(|count| name.get(..count)).unwrap_or(name)
    }
}
