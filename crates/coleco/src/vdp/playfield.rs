//! A line of the pattern plane, in the four documented modes and their mixtures.

use super::{BITMAP, DISPLAY, MULTICOLOUR, TEXT, VRAM_SIZE, Vdp};
use crate::television::WIDTH;

const TEXT_COLUMNS: usize = 40;
const TEXT_CELL: usize = 6;
const TEXT_MARGIN: usize = 6;
/// A pattern that shows one colour in its left half and another in its right.
const HALVES: u8 = 0xf0;
const EACH_BYTE: u64 = u64::MAX / 255;

/// For each pattern, a byte of ones for each set bit, leftmost first.
static MASKS: [u64; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 8 * 256 {
        table[entry / 8] |= (0xff * ((entry / 8) >> (7 - entry % 8) & 1) as u64) << (8 * (entry % 8));
        entry += 1;
    }
    table
};

/// By the backdrop and then by a byte of colours, eight pixels of its paper, and what turns those into its ink.
/// Colour 0 shows the backdrop.
static INKS: [[[u64; 2]; 256]; 16] = {
    const fn pixels(colour: usize, backdrop: usize) -> u64 {
        EACH_BYTE * if colour == 0 { backdrop } else { colour } as u64
    }
    let mut table = [[[0; 2]; 256]; 16];
    let mut entry = 0;
    while entry < 16 * 256 {
        let (backdrop, colours) = (entry / 256, entry % 256);
        let paper = pixels(colours % 16, backdrop);
        table[backdrop][colours] = [paper, paper ^ pixels(colours / 16, backdrop)];
        entry += 1;
    }
    table
};

impl Vdp {
    /// Where in the name table a pixel's cell is. `None` in the margins of text mode.
    pub(super) fn name_address(&self, x: usize, line: usize) -> Option<usize> {
        let (column, columns) = if self.has(TEXT) {
            (x.checked_sub(TEXT_MARGIN)? / TEXT_CELL, TEXT_COLUMNS)
        } else {
            (x / 8, 32)
        };
        (column < columns).then(|| self.table(2, 0x400) + line / 8 * columns + column)
    }

    pub(super) fn draw_playfield(&self, line: usize, row: &mut [u8; WIDTH]) {
        let backdrop = self.registers[7] & 15;
        if !self.has(DISPLAY) {
            return row.fill(backdrop);
        }
        let inks = &INKS[usize::from(backdrop)];
        let pixels = |pattern: u8, colours: u8| {
            let [paper, change] = inks[usize::from(colours)];
            (paper ^ change & MASKS[usize::from(pattern)]).to_le_bytes()
        };
        // In bitmap mode each third of the screen has its own patterns, and a register's low bits are a mask.
        let is_bitmap = self.registers[0] & BITMAP != 0;
        let third = 0x2000 | (line / 64) << 11;
        let patterns = self.table(4, 0x800) & if is_bitmap { third } else { usize::MAX };
        let (names, colours) = (self.table(2, 0x400), self.table(3, 0x40));
        if self.has(TEXT) {
            row.fill(backdrop);
            let cells = row[TEXT_MARGIN..].as_chunks_mut::<TEXT_CELL>().0;
            for (cell, name) in
                cells.iter_mut().zip(&self.vram[names + line / 8 * TEXT_COLUMNS..][..TEXT_COLUMNS])
            {
                let glyph = self.byte(patterns + 8 * usize::from(*name) + line % 8);
                let pattern = if self.has(MULTICOLOUR) { HALVES } else { glyph };
                cell.copy_from_slice(&pixels(pattern, self.registers[7])[..TEXT_CELL]);
            }
            return;
        }
        let names = self.vram[names + line / 8 * 32..][..32].iter().map(|&name| usize::from(name));
        let cells = row.as_chunks_mut::<8>().0.iter_mut().zip(names);
        if self.has(MULTICOLOUR) {
            cells.for_each(|(cell, name)| {
                *cell = pixels(HALVES, self.byte(patterns + 8 * name + line / 4 % 8));
            });
        } else if is_bitmap {
            // The colour table's mask cuts down the names for the patterns too.
            let (mask, colours) = (colours & 0x7ff | 0x3f, colours & third);
            let [patterns, colours] = [patterns, colours].map(|table| self.patterns_at(table));
            for (cell, name) in cells {
                let index = (8 * name + line % 8) & mask;
                *cell = pixels(patterns[index], colours[index]);
            }
        } else {
            let (patterns, colours) = (self.patterns_at(patterns), &self.vram[colours..][..32]);
            for (cell, name) in cells {
                *cell = pixels(patterns[8 * name + line % 8], colours[name / 8]);
            }
        }
    }

    /// A table of eight bytes for each name, which starts at a multiple of its size.
    #[inline]
    fn patterns_at(&self, address: usize) -> &[u8; 0x800] {
        &self.vram.as_chunks().0[address % VRAM_SIZE / 0x800]
    }
}
