//! The image, put together from the areas once the last pass is over, and how full each is.

use std::ops::Range;

use super::Flavour;
use super::areas::{ADDRESSES, Area, Areas, BANK_BYTES, CARTRIDGE, FIXED_WINDOW, Piece, SWITCHED_WINDOW};
use super::data::bytes;
use crate::common::rows::{Content, Rows};
use crate::{Diagnostic, Diagnostics};

const ERASED: u8 = 0xff;
const HEADERS: [[u8; 2]; 2] = [[0x55, 0xaa], [0xaa, 0x55]];
const CONSOLE_RAM: Range<u32> = 0x7000..0x7400;
/// With the Super Game Module.
const EXPANDED_RAM: Range<u32> = 0x2000..CARTRIDGE;

#[derive(Default)]
pub(super) struct Layout {
    pub(super) image: Vec<u8>,
    /// The address of the program's lowest byte, or for a MegaCart of its header.
    pub(super) start: u32,
    pub(super) areas: Vec<crate::Area>,
    /// For each area in the image, its addresses and the offset of the first.
    places: Vec<Option<(Range<u32>, u32)>>,
}

impl Layout {
    pub(super) fn offset_of(&self, area: usize, address: u32) -> Option<u32> {
        let (addresses, offset) = self.places.get(area)?.as_ref()?;
        (addresses.start..=addresses.end).contains(&address).then(|| offset + (address - addresses.start))
    }
}

struct Builder<'b> {
    layout: Layout,
    flavour: Flavour,
    made: &'b [u8],
    rows: &'b mut Rows,
    diagnostics: &'b mut Diagnostics,
    is_written: Vec<bool>,
    is_banked: bool,
}

impl Areas {
    /// Gives each row its place in the image.
    pub(super) fn lay_out(
        mut self,
        flavour: Flavour,
        rows: &mut Rows,
        diagnostics: &mut Diagnostics,
    ) -> Layout {
        let variables = self.take_variables();
        let image = vec![ERASED; (self.banks.unwrap_or(0) * BANK_BYTES) as usize];
        let mut filled = self.all.iter().filter(|area| area.ram_name.is_none() && !area.pieces.is_empty());
        let mut builder = Builder {
            layout: Layout { image, start: ADDRESSES, ..Layout::default() },
            flavour,
            made: &self.made,
            rows,
            diagnostics,
            is_written: Vec::new(),
            is_banked: self.banks.is_some() || filled.any(|area| area.offset > 0),
        };
        for area in &self.all {
            let place = if area.ram_name.is_none() { builder.add_rom(area) } else { None };
            builder.layout.places.push(place);
        }
        for area in &self.all {
            if let (Some(name), Some(window)) = (&area.ram_name, &area.window) {
                builder.measure(name.to_string(), window, &area.pieces, false);
            }
        }
        builder.add_variables(&variables);
        Layout { start: builder.layout.start % ADDRESSES, ..builder.layout }
    }

    /// In a cartridge that declares no RAM area, room that is left where the console has RAM is for variables.
    fn take_variables(&mut self) -> Vec<Piece> {
        let is_header = |piece: &Piece| {
            piece.addresses.start == CARTRIDGE
                && !piece.is_room
                && HEADERS.iter().any(|header| self.made[piece.bytes.start..].starts_with(header))
        };
        if !self.all.iter().flat_map(|area| &area.pieces).any(is_header) {
            return Vec::new();
        }
        let is_variable = |piece: &mut Piece| piece.is_room && EXPANDED_RAM.contains(&piece.addresses.start);
        let rom = self.all.iter_mut().filter(|area| area.ram_name.is_none());
        rom.flat_map(|area| area.pieces.extract_if(.., is_variable)).collect()
    }
}

fn extent<'p>(pieces: impl IntoIterator<Item = &'p Piece>) -> Option<Range<u32>> {
    pieces
        .into_iter()
        .map(|piece| piece.addresses.clone())
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}

impl Builder<'_> {
    fn add_rom(&mut self, area: &Area) -> Option<(Range<u32>, u32)> {
        let Some(filled) = extent(area.pieces.iter().filter(|piece| !piece.bytes.is_empty())) else {
            return area.window.clone().map(|window| (window, area.offset));
        };
        let is_fixed =
            self.is_banked && FIXED_WINDOW.contains(&area.window.as_ref().unwrap_or(&filled).start);
        let window = area.window.clone().unwrap_or(filled.start.min(ADDRESSES)..ADDRESSES);
        let name = match (self.is_banked, is_fixed) {
            (true, true) => "fixed bank".into(),
            (true, false) => format!("bank {}", area.offset / BANK_BYTES),
            (false, _) => "ROM".into(),
        };
        let pieces = area.pieces.iter().filter(|piece| !piece.bytes.is_empty());
        self.measure(name, &window, pieces.clone(), self.flavour == Flavour::Gasm80);
        if let Some(last) = self.layout.areas.last_mut().filter(|_| self.is_banked && area.window.is_none()) {
            // CVBasic keeps clear of the switching addresses in every bank, since the fixed one can be switched in.
            last.size = (SWITCHED_WINDOW.len() as u32).max(last.used);
        }
        let addresses = if area.window.is_some() { window } else { window.start..filled.end.min(window.end) };
        let (start, end) = (area.offset as usize, area.offset as usize + addresses.len());
        self.layout.image.resize(end.max(self.layout.image.len()), 0);
        self.is_written.resize(self.layout.image.len(), false);
        if self.flavour == Flavour::Gasm80 {
            self.layout.image[start..end].fill(ERASED);
        }
        for piece in
            pieces.filter(|it| addresses.start <= it.addresses.start && it.addresses.end <= addresses.end)
        {
            self.copy(piece, area.offset + (piece.addresses.start - addresses.start));
        }
        self.layout.start = self.layout.start.min(addresses.start);
        Some((addresses, area.offset))
    }

    fn copy(&mut self, piece: &Piece, offset: u32) {
        let row = &mut self.rows.all[piece.row];
        row.bytes = offset..offset + piece.bytes.len() as u32;
        let place = offset as usize..row.bytes.end as usize;
        let overlap = self.is_written[place.clone()].iter().filter(|&&is_written| is_written).count();
        if overlap > 0 {
            let message = format!("this overwrites {} made earlier", bytes(overlap as u32));
            let warning = Diagnostic::warning("overlap", row.site, message);
            self.diagnostics.push(warning.help("what comes before an `org` may have grown too long"));
        }
        self.is_written[place.clone()].fill(true);
        self.layout.image[place].copy_from_slice(&self.made[piece.bytes.clone()]);
    }

    /// The console's 1K shows at eight places. Variables that fit none of them need the Super Game Module.
    fn add_variables(&mut self, pieces: &[Piece]) {
        let Some(taken) = extent(pieces) else { return };
        let size = CONSOLE_RAM.len() as u32;
        let mirror = taken.start / size * size;
        if CONSOLE_RAM.contains(&taken.start) || taken.start >= 0x6000 && taken.end <= mirror + size {
            self.measure("RAM".into(), &(mirror..mirror + size), pieces, false);
        } else {
            self.measure("SGM RAM".into(), &EXPANDED_RAM, pieces, true);
        }
    }

    /// Lists an area, and reports what lies outside it. It is used up to the end of its last piece that is not
    /// padding, unless `counts_pieces`; then gaps are free.
    fn measure<'p>(
        &mut self,
        name: String,
        window: &Range<u32>,
        pieces: impl IntoIterator<Item = &'p Piece, IntoIter: Clone>,
        counts_pieces: bool,
    ) {
        let pieces = pieces.into_iter();
        let site = |piece: &Piece| self.rows.all[piece.row].site;
        let place = format!("${:04X}-${:04X}", window.start, window.end.saturating_sub(1));
        if let Some(stray) = pieces.clone().find(|piece| piece.addresses.start < window.start) {
            let message = format!("this is at ${:04X}, outside `{name}` at {place}", stray.addresses.start);
            self.diagnostics.push(Diagnostic::error("outside", site(stray), message));
        }
        if let Some(first) = pieces.clone().find(|piece| piece.addresses.end > window.end) {
            let excess = extent(pieces.clone()).map_or(0, |all| all.end - window.end);
            let error = Diagnostic::error(
                "overflow",
                site(first),
                format!("`{name}` overflows by {}", bytes(excess)),
            );
            self.diagnostics.push(
                error.help(format!("it lies at {place}, and this is the first line that does not fit")),
            );
        }
        let contents = pieces.filter(|piece| self.rows.all[piece.row].content != Content::Padding);
        let used = if counts_pieces {
            contents.fold(0, |sum: u32, piece| sum.saturating_add(piece.addresses.len() as u32))
        } else {
            extent(contents).map_or(0, |all| all.end.saturating_sub(window.start))
        };
        self.layout.areas.push(crate::Area { name, used, size: window.len() as u32 });
    }
}
