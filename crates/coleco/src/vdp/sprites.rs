//! Sprites: which are on a line, what that does to the status register, and their pixels.

use std::ops::Range;

use super::{COLLISION_FLAG, FIFTH_FLAG, FRAME_FLAG, LARGE, MAGNIFIED, SPRITE_NUMBER, Vdp};
use crate::television::{HEIGHT, WIDTH};

pub(super) const COUNT: usize = 32;
pub(super) const LIMIT: usize = 4;
/// The Y that ends the list.
pub(super) const END: u8 = 0xd0;
/// In the colour byte. It moves a sprite left by the width of the widest.
const EARLY: u8 = 0x80;
const WIDEST: usize = 32;

/// One line of a sprite, cut to the screen.
struct Strip {
    x: usize,
    /// The top bit is at `x`.
    pixels: u32,
    colour: u8,
}

/// The numbers of a set's bits, from the lowest.
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// How far down a sprite with this Y a line is.
fn row_of(y: u8, line: usize) -> usize {
    (line as u8).wrapping_sub(y).wrapping_sub(1).into()
}

/// Each of 16 bits twice.
fn doubled(bits: u16) -> u32 {
    let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    3 * steps.into_iter().fold(u32::from(bits), |bits, (shift, mask)| (bits | bits << shift) & mask)
}

impl Vdp {
    /// `rows` are those of `lines`.
    pub(super) fn run_sprites(&mut self, lines: Range<usize>, mut rows: Option<&mut [[u8; WIDTH]]>) {
        let height = self.sprite_height();
        let (mut on_lines, mut last_examined) = ([0_u32; HEIGHT], 0);
        for number in 0..COUNT {
            last_examined = number;
            let [y, ..] = self.attributes(number);
            if y == END {
                break;
            }
            // Most catching up is of a line or two, which most sprites are not on.
            if row_of(y, lines.end) >= height + lines.len() {
                continue;
            }
            // A sprite starts on the line after its Y, and one near 255 comes in from the top.
            let bottom = (usize::from(y) + height) % 256 + 1;
            let covered = bottom.saturating_sub(height).max(lines.start)..bottom.min(lines.end);
            for present in on_lines.get_mut(covered).unwrap_or_default() {
                *present |= 1 << number;
            }
        }
        let mut before = None;
        for (index, line) in lines.enumerate() {
            let present = on_lines[line];
            // The same sprites as on the line before leave the same number.
            if self.status & FIFTH_FLAG == 0 && before.replace(present) != Some(present) {
                let fifth = members(present).nth(LIMIT).filter(|_| self.status & FRAME_FLAG == 0);
                let found = fifth.map_or(last_examined as u8, |number| FIFTH_FLAG | number as u8);
                self.status = self.status & !SPRITE_NUMBER | found;
            }
            let row = rows.as_mut().map(|rows| &mut rows[index]);
            let may_collide = present & present.wrapping_sub(1) != 0 && self.status & COLLISION_FLAG == 0;
            if (may_collide || present != 0 && row.is_some()) && self.lay_sprites(line, present, row) {
                self.status |= COLLISION_FLAG;
            }
        }
    }

    fn sprite_height(&self) -> usize {
        8 << (usize::from(self.has(LARGE)) + usize::from(self.has(MAGNIFIED)))
    }

    /// The sprite that shows in a pixel, and the byte of its pattern that does.
    pub(super) fn sprite_at(&self, x: usize, line: usize) -> Option<(usize, usize)> {
        let listed = (0..COUNT).take_while(|&number| self.attributes(number)[0] != END);
        let present =
            listed.filter(|&number| row_of(self.attributes(number)[0], line) < self.sprite_height());
        let number = present.take(self.sprites_in_a_line).find(|&number| {
            let strip = self.strip(number, line);
            strip.colour != 0 && x >= strip.x && strip.pixels.unbounded_shl((x - strip.x) as u32) >> 31 != 0
        })?;
        let [_, left, _, colour] = self.attributes(number);
        let column = x + if colour & EARLY == 0 { 0 } else { WIDEST } - usize::from(left);
        Some((number, self.pattern_row(number, line) + 16 * (column >> u8::from(self.has(MAGNIFIED)) >> 3)))
    }

    /// Where the left byte of a sprite's pattern is for a line.
    #[inline]
    fn pattern_row(&self, number: usize, line: usize) -> usize {
        let [y, _, name, _] = self.attributes(number);
        let row = row_of(y, line) >> u8::from(self.has(MAGNIFIED));
        self.table(6, 0x800) + 8 * usize::from(if self.has(LARGE) { name & !3 } else { name }) + row
    }

    /// Y, X, pattern and colour.
    pub(super) fn attributes(&self, number: usize) -> [u8; 4] {
        self.vram.as_chunks().0[self.table(5, 0x80) / 4 + number]
    }

    /// Gives whether any two have a pixel in the same place. Transparent ones collide, but hide nothing.
    fn lay_sprites(&self, line: usize, present: u32, mut row: Option<&mut [u8; WIDTH]>) -> bool {
        let (mut taken, mut painted) = ([0_u32; WIDTH / WIDEST + 1], [0_u32; WIDTH / WIDEST + 1]);
        let mut collides = false;
        for number in members(present).take(self.sprites_in_a_line) {
            let strip = self.strip(number, line);
            collides |= strip.claim(&mut taken) != strip.pixels;
            if let Some(row) = row.as_mut().filter(|_| strip.colour != 0) {
                for bit in members(strip.claim(&mut painted)) {
                    row[strip.x + WIDEST - 1 - bit] = strip.colour;
                }
            }
        }
        collides
    }

    fn strip(&self, number: usize, line: usize) -> Strip {
        let ([_, x, _, colour], address) = (self.attributes(number), self.pattern_row(number, line));
        let bits = u16::from_be_bytes([
            self.byte(address),
            if self.has(LARGE) { self.byte(address + 16) } else { 0 },
        ]);
        let pixels = if self.has(MAGNIFIED) { doubled(bits) } else { u32::from(bits) << 16 };
        let x = i32::from(x) - if colour & EARLY == 0 { 0 } else { WIDEST as i32 };
        let (off_left, off_right) = ((-x).max(0) as u32, (x + WIDEST as i32 - WIDTH as i32).max(0) as u32);
        let pixels = pixels.unbounded_shl(off_left) & u32::MAX << off_right;
        Strip { x: x.max(0) as usize, pixels, colour: colour & 15 }
    }
}

impl Strip {
    /// Marks its pixels in a line's worth of bits, and gives those that were free.
    fn claim(&self, line: &mut [u32; WIDTH / WIDEST + 1]) -> u32 {
        let (word, shift) = (self.x / WIDEST, WIDEST - self.x % WIDEST);
        let before = u64::from(line[word]) << WIDEST | u64::from(line[word + 1]);
        let after = before | u64::from(self.pixels) << shift;
        (line[word], line[word + 1]) = ((after >> WIDEST) as u32, after as u32);
        ((after ^ before) >> shift) as u32
    }
}
