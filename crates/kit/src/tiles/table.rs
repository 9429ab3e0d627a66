//! The chip's 256 tiles: giving out their names, and turning pixels into patterns and colours.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Block;
use super::views::Cell;
use crate::art::colour::Colours;

/// What one name shows: a single cell, or one for each view if it is streamed.
pub(super) type Tile = Vec<Cell>;

/// In Graphics I, this many names share a byte of colour.
pub(super) const GROUP: usize = 8;

#[derive(Clone)]
pub(super) struct Table {
    pub(super) is_graphics_1: bool,
    /// The names that may be given out.
    pub(super) free: Range<usize>,
    tiles: BTreeMap<usize, Tile>,
    /// Of each row of a tile, in all of its views.
    row_colours: BTreeMap<usize, [Colours; 8]>,
    /// The name of each cell that never changes.
    shared: BTreeMap<Cell, u8>,
    groups: [Colours; 256 / GROUP],
}

impl Table {
    pub(super) fn new(is_graphics_1: bool, free: Range<usize>) -> Self {
        Self {
            is_graphics_1,
            free,
            tiles: BTreeMap::new(),
            row_colours: BTreeMap::new(),
            shared: BTreeMap::new(),
            groups: Default::default(),
        }
    }

    /// From the lowest name in use to the highest.
    pub(super) fn span(&self) -> Range<usize> {
        let mut names = self.tiles.keys();
        let empty = self.free.start..self.free.start;
        names.next().map_or(empty, |first| *first..names.next_back().unwrap_or(first) + 1)
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Fails if the name is taken, or its group has other colours.
    pub(super) fn put(&mut self, name: usize, tile: &[Cell]) -> Option<u8> {
        if self.tiles.contains_key(&name) {
            return None;
        }
        let rows = std::array::from_fn(|y| Colours::of(tile.iter().flat_map(|cell| &cell[y])));
        let colours = rows.into_iter().fold(self.groups[name / GROUP], Colours::union);
        if self.is_graphics_1 && !colours.fit() {
            return None;
        }
        self.groups[name / GROUP] = colours;
        self.tiles.insert(name, tile.to_vec());
        self.row_colours.insert(name, rows);
        if let [cell] = tile {
            self.shared.entry(*cell).or_insert(name as u8);
        }
        Some(name as u8)
    }

    /// The name of a cell, which is added if it is new.
    pub(super) fn share(&mut self, cell: &Cell) -> Option<u8> {
        self.shared.get(cell).copied().or_else(|| {
            // Names are given out from the lowest up, so most of those are taken.
            let taken = self.tiles.range(self.free.start..).zip(self.free.start..);
            let taken = taken.take_while(|((name, _), next)| *name == next).count();
            self.free.clone().skip(taken).find_map(|name| self.put(name, &[*cell]))
        })
    }

    /// Gives the tiles rising names with no other tile between, so that one copy replaces them all.
    pub(super) fn put_together(&mut self, tiles: &[Tile]) -> Option<Vec<u8>> {
        let is_clear = |start: &usize| self.tiles.range(*start..*start + tiles.len()).next().is_none();
        let (table, names) = self.free.clone().filter(is_clear).find_map(|start| {
            let mut table = self.clone();
            let end = self.tiles.range(start..).next().map_or(256, |(name, _)| *name).min(self.free.end);
            let mut names = start..end;
            let given = tiles.iter().map(|tile| names.find_map(|name| table.put(name, tile)));
            given.collect::<Option<Vec<u8>>>().map(|names| (table, names))
        })?;
        *self = table;
        // A change of colour in Graphics I leaves a gap, which the copy will run over.
        for name in names.first().map_or(0, |it| *it)..names.last().map_or(0, |it| *it) {
            self.tiles.entry(name.into()).or_default();
        }
        Some(names)
    }

    /// The bytes for these names as a view shows them. Names that are not in use are zeros.
    pub(super) fn block(&self, names: Range<usize>, view: usize) -> Block {
        let mut block = Block { first: names.start, patterns: Vec::new(), colours: Vec::new() };
        for name in names.clone() {
            let tile = self.tiles.get(&name).map_or(&[][..], Vec::as_slice);
            let cell = tile.get(view).copied().unwrap_or_default();
            let rows = self.row_colours.get(&name).copied().unwrap_or_default();
            let whole = rows.into_iter().fold(Colours::default(), Colours::union);
            for (row, in_every_view) in cell.iter().zip(rows) {
                // The widest choice that fits, so that a streamed tile's colours stay put if they can.
                let group = self.is_graphics_1.then_some(self.groups[name / GROUP]);
                let mut choices = group.into_iter().chain([whole, in_every_view]);
                let byte = choices.find(|it| it.fit()).unwrap_or(Colours::of(row)).byte();
                block
                    .patterns
                    .push(row.iter().fold(0, |bits, colour| bits << 1 | u8::from(*colour != byte & 15)));
                block.colours.push(byte);
            }
        }
        if self.is_graphics_1 {
            let groups = &self.groups[names.start / GROUP..names.end.div_ceil(GROUP)];
            block.colours = groups.iter().map(|colours| colours.byte()).collect();
        }
        block
    }
}
