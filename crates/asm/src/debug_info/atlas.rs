//! Symbols and extents in the order of addresses. A profile looks up every instruction, so a look-up must not
//! read them all.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::{DebugInfo, Symbol, SymbolKind};

/// A packed location has 16 bits of address.
const ADDRESSES: u32 = 1 << 16;
const LEAST_BANK: u32 = 0x400;

/// It follows from the rest, and so counts for nothing in a comparison.
#[derive(Clone, Debug, Default)]
pub(super) struct Cache(pub(super) OnceLock<Box<Atlas>>);

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Cache {}

/// It has no local symbols. Of others that are alike, the last by name wins.
#[derive(Clone, Debug, Default)]
pub(super) struct Atlas {
    pub(super) has_offsets: bool,
    /// In rising order of value, and then of how likely each is to be an address in RAM.
    symbols: Vec<Symbol>,
    /// These three give places in `symbols`. A shift is an address less its offset in the image.
    labels: BTreeMap<u32, usize>,
    by_offset: BTreeMap<u32, usize>,
    by_shift: BTreeMap<(u32, u32), usize>,
    /// For each address, the image offset of the first extent that is meant to run there.
    first_extents: Vec<Option<u32>>,
    /// The shifts of the whole banks that have bytes in each stretch of [`LEAST_BANK`] addresses.
    banks: BTreeMap<u32, BTreeSet<u32>>,
}

impl Atlas {
    pub(super) fn of(info: &DebugInfo) -> Self {
        let has_offsets = info.symbols().any(|symbol| symbol.image_offset.is_some());
        let mut atlas = Self { has_offsets, ..Self::default() };
        atlas.add_symbols(info);
        atlas.add_extents(info);
        atlas
    }

    fn add_symbols(&mut self, info: &DebugInfo) {
        let mut sorted: Vec<_> = info.symbols().filter(|symbol| !symbol.is_local).enumerate().collect();
        sorted.sort_by_key(|(_, it)| (it.value, it.image_offset.is_none(), it.kind != SymbolKind::Constant));
        self.symbols = sorted.iter().map(|&(_, symbol)| symbol.clone()).collect();
        let mut by_name: Vec<_> = (0..sorted.len()).collect();
        by_name.sort_by_key(|&place| sorted[place].0);
        for place in by_name {
            let symbol = &self.symbols[place];
            self.labels.extend((symbol.kind == SymbolKind::Label).then_some((symbol.value, place)));
            if let Some(offset) = symbol.image_offset {
                self.by_offset.insert(offset, place);
                self.by_shift.insert((symbol.value.wrapping_sub(offset), offset), place);
            }
        }
    }

    fn add_extents(&mut self, info: &DebugInfo) {
        self.first_extents = vec![None; ADDRESSES as usize];
        // Each address is taken once, however many extents lie over it.
        let mut free: BTreeSet<u32> = (0..ADDRESSES).collect();
        for extent in info.extents() {
            let (end, wraps) = extent.address.overflowing_add(extent.length);
            let parts = if wraps { [extent.address..u32::MAX, 0..end] } else { [extent.address..end, 0..0] };
            for part in parts {
                for address in free.extract_if(part, |_| true) {
                    self.first_extents[address as usize] = Some(extent.image_offset);
                }
            }
            let shift = extent.address.wrapping_sub(extent.image_offset);
            if shift.is_multiple_of(LEAST_BANK) {
                self.banks.entry(extent.address / LEAST_BANK).or_default().insert(shift);
            }
        }
    }

    pub(super) fn label_at_or_below(&self, address: u32) -> Option<&Symbol> {
        self.labels.range(..=address).next_back().map(|(_, &place)| &self.symbols[place])
    }

    /// The last at or before an offset, in the bank that has this shift if one is known.
    pub(super) fn label_in_image(&self, offset: u32, shift: Option<u32>) -> Option<&Symbol> {
        let place = match shift {
            Some(shift) => self.by_shift.range((shift, 0)..=(shift, offset)).next_back()?.1,
            None => self.by_offset.range(..=offset).next_back()?.1,
        };
        Some(&self.symbols[*place])
    }

    pub(super) fn downwards_from(&self, address: u32) -> impl Iterator<Item = &Symbol> + Clone {
        self.symbols[..self.symbols.partition_point(|symbol| symbol.value <= address)].iter().rev()
    }

    pub(super) fn first_extent_for(&self, address: u32) -> Option<u32> {
        *self.first_extents.get(address as usize)?
    }

    /// Whether several banks have bytes near an address. RAM that is switched in there is no copy of any of them.
    pub(super) fn is_banked(&self, address: u32) -> bool {
        self.banks.get(&(address / LEAST_BANK)).is_some_and(|shifts| shifts.len() > 1)
    }
}

#[cfg(test)]
mod tests {
    use crate::{DebugInfo, Extent, Place, SymbolKind};

    #[test]
    fn a_look_up_sees_what_was_added_after_the_last_one() {
        let mut info = DebugInfo::default();
        for (name, address, line) in [("first", 0x2000, 1), ("second", 0x2010, 2)] {
            info.add_symbol(name, address, SymbolKind::Label);
            assert_eq!(info.label_before(0x2012).unwrap().name, name);
            assert_eq!(info.place(line), None);
            let place = Place { file: "a".into(), line };
            info.add_extent(Extent { image_offset: line, length: 1, address: line, place });
            assert_eq!(info.place(line).unwrap().line, line);
        }
    }
}
