//! What a debugger is shown of the VDP: its registers and latch, its patterns and sprites, and what makes a pixel.

use beamrace_machine::{Ingredient, Raster, Reading, View, ViewBody};

use super::sprites::{COUNT, END};
use super::{BITMAP, DISPLAY, LARGE, MULTICOLOUR, TEXT, VRAM_SIZE, Vdp};
use crate::VDP_WINDOW;
use crate::television::WIDTH;

const BACKDROP: usize = 7;
const TABLES: [(&str, usize, usize); 3] =
    [("names", 2, 0x400), ("sprite list", 5, 0x80), ("sprite shapes", 6, 0x800)];
const WHITE: u8 = 15;

fn vram(what: impl Into<String>, address: usize) -> Ingredient {
    Ingredient::new(what, VDP_WINDOW + (address % VRAM_SIZE) as u32)
}

fn register_address(register: usize) -> u32 {
    VDP_WINDOW + (VRAM_SIZE + register) as u32
}

fn register(what: &str, register: usize) -> Ingredient {
    Ingredient::new(format!("{what} in register {register}"), register_address(register))
}

impl Vdp {
    /// `blank` is a black picture of the screen.
    pub(crate) fn views(&self, blank: &Raster) -> Vec<View> {
        vec![
            View::registers("VDP", self.readings()),
            View { title: "Patterns", body: ViewBody::Picture(self.patterns(blank)) },
            View { title: "Sprites", body: ViewBody::Listing(self.sprite_list()) },
            View { title: "Shapes", body: ViewBody::Picture(self.sprite_shapes(blank)) },
        ]
    }

    fn readings(&self) -> Vec<Reading> {
        let registers = self.registers.iter().enumerate();
        let registers =
            registers.map(|(nth, &value)| Reading::byte(format!("R{nth}"), value).at(register_address(nth)));
        let latch = if self.is_half_written {
            Reading::byte("latch", self.address as u8)
        } else {
            Reading::new("latch", "empty")
        };
        let (patterns, colours) = self.cell_addresses(0, 0);
        let inner = [
            Reading::byte("status", self.status),
            latch,
            Reading::word("pointer", self.address),
            Reading::byte("read-ahead", self.buffer),
            Reading::word("patterns", patterns as u16),
        ];
        let colours = colours.map(|colours| Reading::word("colours", colours as u16));
        let tables =
            TABLES.map(|(name, register, step)| Reading::word(name, self.table(register, step) as u16));
        registers.chain(inner).chain(colours).chain(tables).collect()
    }

    /// Where a name's pattern is for a line of the screen, and its colours if the mode has a table of them.
    fn cell_addresses(&self, name: usize, line: usize) -> (usize, Option<usize>) {
        let is_bitmap = self.registers[0] & BITMAP != 0;
        let third = 0x2000 | (line / 64) << 11;
        let patterns = self.table(4, 0x800) & if is_bitmap { third } else { usize::MAX };
        let (colours, index) = (self.table(3, 0x40), 8 * name + line % 8);
        if self.has(TEXT) {
            (patterns + index, None)
        } else if self.has(MULTICOLOUR) {
            (patterns + 8 * name + line / 4 % 8, None)
        } else if is_bitmap {
            let index = index & (colours & 0x7ff | 0x3f);
            (patterns + index, Some((colours & third) + index))
        } else {
            (patterns + index, Some(colours + name / 8))
        }
    }

    /// The screen as it would be if each third of it named every pattern in order.
    fn patterns(&self, blank: &Raster) -> Raster {
        let rows = if self.registers[0] & BITMAP == 0 { 64 } else { blank.height() };
        let mut picture = Raster::black(WIDTH, rows, blank.palette, blank.pixel_shape);
        for (at, cell) in picture.pixels.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let (column, line) = (at % 32, at / 32);
            let (pattern, colours) = self.cell_addresses(line / 8 % 8 * 32 + column, line);
            let colours = colours.map_or(WHITE << 4, |at| self.byte(at));
            *cell = std::array::from_fn(|x| colours >> (4 * (self.byte(pattern) >> (7 - x) & 1)) & 15);
        }
        picture
    }

    fn sprite_list(&self) -> Vec<Reading> {
        let listed = (0..COUNT).take_while(|&number| self.attributes(number)[0] != END);
        let entries = listed.map(|number| {
            let [y, x, name, colour] = self.attributes(number);
            let text = format!("y {y:3}  x {x:3}  shape ${name:02X}  colour ${colour:02X}");
            Reading::new(format!("{number:2}"), text)
                .at(VDP_WINDOW + (self.table(5, 0x80) + 4 * number) as u32)
        });
        entries.collect()
    }

    /// All 256 patterns, put together in fours if sprites are large.
    fn sprite_shapes(&self, blank: &Raster) -> Raster {
        let mut picture = Raster::black(WIDTH, 64, blank.palette, blank.pixel_shape);
        let height = if self.has(LARGE) { 16 } else { 8 };
        for (at, cell) in picture.pixels.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let (column, line) = (at % 32, at / 32);
            let bits =
                self.byte(self.table(6, 0x800) + (line / height * 32 + column) * height + line % height);
            *cell = std::array::from_fn(|x| WHITE * (bits >> (7 - x) & 1));
        }
        picture
    }

    /// `None` if it has already drawn this line.
    pub(crate) fn ingredients(&self, x: usize, line: usize) -> Option<Vec<Ingredient>> {
        if self.next_line > line {
            return None;
        }
        if !self.has(DISPLAY) {
            return Some(vec![register("the backdrop", BACKDROP), register("the blanking", 1)]);
        }
        if let Some((number, shape)) = self.sprite_at(x, line).filter(|_| !self.has(TEXT)) {
            let entry = self.table(5, 0x80) + 4 * number;
            let parts = [
                ("shape number", entry + 2),
                ("pattern", shape),
                ("colour", entry + 3),
                ("y", entry),
                ("x", entry + 1),
            ];
            return Some(parts.map(|(what, at)| vram(format!("sprite {number}'s {what}"), at)).into());
        }
        let Some(entry) = self.name_address(x, line) else {
            return Some(vec![register("the backdrop", BACKDROP)]);
        };
        let (pattern, colours) = self.cell_addresses(self.byte(entry).into(), line);
        let colours = colours.map_or(register("the colours", BACKDROP), |at| vram("the colours", at));
        Some(vec![vram("the name", entry), vram("the pattern", pattern), colours])
    }
}
