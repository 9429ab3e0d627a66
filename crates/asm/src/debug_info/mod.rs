//! Symbols and line maps: what ties a running program to its source.
//!
//! Look-ups take a packed [`Location`], which on a machine without banks is a plain address.

mod atlas;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use beamrace_machine::Location;

use self::atlas::{Atlas, Cache};

/// A cartridge is seen through a window this big, and RAM below the first such window is in no bank's way.
const WINDOW: u32 = 0x1000;
/// A constant below this is far more often a number than an address.
const LEAST_CONSTANT_ADDRESS: u32 = 0x100;
/// The most of an owner's name that goes into those of its locals.
const OWNER_LETTERS: usize = 80;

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
    /// Where a label stands in the program's image.
    pub image_offset: Option<u32>,
    /// Whether it is private to a routine or to one call of a macro. It is then named like `Owner.loop`.
    pub is_local: bool,
}

impl Symbol {
    pub fn new(name: impl Into<String>, value: u32, kind: SymbolKind) -> Self {
        Self { name: name.into(), value, kind, image_offset: None, is_local: false }
    }

    pub fn location(&self) -> Location {
        Location { address: self.value, image_offset: self.image_offset }
    }
}

/// A line of a source file, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// The bytes of the image that one line made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    pub image_offset: u32,
    pub length: u32,
    /// Where the first of them is meant to run.
    pub address: u32,
    pub place: Place,
}

impl Extent {
    fn covers(&self, address: u32) -> bool {
        address.wrapping_sub(self.address) < self.length
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DebugInfo {
    /// How many letters of a name count, in a dialect that ignores the rest.
    significant_letters: Option<usize>,
    symbols: BTreeMap<String, Symbol>,
    places: BTreeMap<u32, Place>,
    /// By image offset.
    extents: BTreeMap<u32, Extent>,
    /// The lines that are known to make no instruction.
    data_lines: BTreeSet<Place>,
    /// Any change to the symbols or the extents drops it.
    atlas: Cache,
}

impl DebugInfo {
    pub fn with_significant_letters(count: usize) -> Self {
        Self { significant_letters: Some(count), ..Self::default() }
    }

    pub fn significant_letters(&self) -> Option<usize> {
        self.significant_letters
    }

    pub fn add_symbol(&mut self, name: &str, value: u32, kind: SymbolKind) {
        self.insert_symbol(Symbol::new(name, value, kind));
    }

    /// Replaces any symbol of the same name.
    pub fn insert_symbol(&mut self, symbol: Symbol) {
        self.atlas.0.take();
        self.symbols.insert(self.key(&symbol.name).into(), symbol);
    }

    /// The name that a local symbol goes by: `Owner.loop`.
    pub fn local_name(owner: &str, local: &str) -> String {
        format!("{owner:.OWNER_LETTERS$}.{}", local.strip_prefix('.').unwrap_or(local))
    }

    /// Adds local symbols, each with its whole name. One whose name is taken gets a number: `Owner.loop.2`.
    pub fn insert_locals(&mut self, locals: impl IntoIterator<Item = Symbol>) {
        let mut uses = BTreeMap::<String, u32>::new();
        for local in locals {
            let count = uses.entry(local.name.clone()).or_insert(1);
            let mut name = local.name.clone();
            while self.symbol(&name).is_some() && self.key(&name) == name {
                *count += 1;
                name = format!("{}.{count}", local.name);
            }
            self.insert_symbol(Symbol { name, is_local: true, ..local });
        }
    }

    pub fn add_place(&mut self, address: u32, place: Place) {
        self.places.insert(address, place);
    }

    pub fn add_extent(&mut self, extent: Extent) {
        self.atlas.0.take();
        self.extents.insert(extent.image_offset, extent);
    }

    /// All the extents and lines of data at once, which is several times as fast as one by one.
    pub(crate) fn set_map(&mut self, extents: Vec<Extent>, data_lines: impl Iterator<Item = Place>) {
        self.atlas.0.take();
        self.extents = extents.into_iter().map(|extent| (extent.image_offset, extent)).collect();
        self.data_lines = data_lines.collect();
    }

    /// Takes all that each line makes, and whether that is an instruction. A line that makes none is data.
    pub fn sort_lines(&mut self, made: impl IntoIterator<Item = (Place, bool)>) {
        let (code, data): (Vec<_>, Vec<_>) =
            made.into_iter().partition(|(_, is_instruction)| *is_instruction);
        self.data_lines.extend(data.into_iter().map(|(place, _)| place));
        for (place, _) in code {
            self.data_lines.remove(&place);
        }
    }

    pub fn data_lines(&self) -> impl Iterator<Item = &Place> {
        self.data_lines.iter()
    }

    /// The lines that make something and are not known to be data. One may come many times.
    pub fn code_lines(&self) -> impl Iterator<Item = &Place> {
        let all = self.places.values().chain(self.extents().map(|extent| &extent.place));
        all.filter(|place| place.line > 0 && !self.data_lines.contains(place))
    }

    /// Takes in another's symbols and lines, which win where both have one. A symbol that knows its place in
    /// the image is not given up for one of the same value that does not.
    pub fn merge(&mut self, other: Self) {
        self.significant_letters = self.significant_letters.or(other.significant_letters);
        for symbol in other.symbols.into_values() {
            let knows_more = |mine: &Symbol| {
                mine.value == symbol.value && mine.image_offset.is_some() && symbol.image_offset.is_none()
            };
            if !self.symbol(&symbol.name).is_some_and(knows_more) {
                self.insert_symbol(symbol);
            }
        }
        self.places.extend(other.places);
        self.atlas.0.take();
        self.extents.extend(other.extents);
        self.data_lines.extend(other.data_lines);
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.get(self.key(name))
    }

    /// In the order of their names.
    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.values()
    }

    /// The line that made the word at a location. For a macro's word, that is the outermost call.
    pub fn place(&self, packed: u32) -> Option<&Place> {
        let Location { address, image_offset } = Location::unpack(packed);
        let extent = match image_offset {
            Some(offset) if !self.extents.is_empty() => self.extent_at(offset),
            _ if self.places.contains_key(&address) => return self.places.get(&address),
            _ => self.extent_meant_for(address),
        };
        extent.map(|extent| &extent.place)
    }

    /// The lines that are known by address alone, in that order.
    pub fn places(&self) -> impl Iterator<Item = (u32, &Place)> {
        self.places.iter().map(|(&address, place)| (address, place))
    }

    /// In the order of the image.
    pub fn extents(&self) -> impl Iterator<Item = &Extent> {
        self.extents.values()
    }

    /// The last label that is not local, at or before a location and in its bank. For code that runs in RAM it
    /// may be a variable or a constant instead, since a label at that address may belong to any bank.
    pub fn label_before(&self, packed: u32) -> Option<&Symbol> {
        let Location { address, image_offset } = Location::unpack(packed);
        let atlas = self.atlas();
        if self.extents.is_empty() && !atlas.has_offsets {
            return atlas.label_at_or_below(address);
        }
        if let Some(offset) = image_offset {
            let shift = self.extent_at(offset).map(|it| it.address.wrapping_sub(it.image_offset));
            return atlas.label_in_image(offset, shift);
        }
        let mut fitting = atlas.downwards_from(address).filter(|symbol| {
            let is_near = symbol.value / WINDOW == address / WINDOW;
            match symbol.kind {
                SymbolKind::Label => true,
                SymbolKind::Variable => is_near,
                SymbolKind::Constant => is_near && symbol.value >= LEAST_CONSTANT_ADDRESS,
            }
        });
        let may_be_copy = !atlas.is_banked(address) && atlas.first_extent_for(address).is_some();
        let is_likely = |symbol: &&Symbol| {
            symbol.image_offset.is_none() || (may_be_copy && self.extent_after(symbol, address).is_some())
        };
        fitting.clone().find(is_likely).or_else(|| fitting.next())
    }

    fn atlas(&self) -> &Atlas {
        self.atlas.0.get_or_init(|| Box::new(Atlas::of(self)))
    }

    /// The bytes for an address in the same bank as a label before it.
    fn extent_after(&self, label: &Symbol, address: u32) -> Option<&Extent> {
        let offset = label.image_offset?.wrapping_add(address - label.value);
        self.extent_at(offset).filter(|extent| extent.covers(address))
    }

    fn extent_at(&self, offset: u32) -> Option<&Extent> {
        let (_, extent) = self.extents.range(..=offset).next_back()?;
        (offset - extent.image_offset < extent.length).then_some(extent)
    }

    /// The bytes that were assembled to run at an address, unless it more likely holds something else.
    fn extent_meant_for(&self, address: u32) -> Option<&Extent> {
        let any = self.extents.get(&self.atlas().first_extent_for(address)?)?;
        match self.label_before(address) {
            Some(label) if label.image_offset.is_some() => self.extent_after(label, address).or(Some(any)),
            Some(_) if address >= WINDOW => None,
            _ => Some(any),
        }
    }

    fn key<'a>(&self, name: &'a str) -> &'a str {
        self.significant_letters.and_then(|count| name.get(..count)).unwrap_or(name)
    }
}
