//! The playfield: forty cells of four pixels, each read as the beam enters it.

use super::object::{REVERSED, STRETCHED};
use super::{HALF, Pixels};

const HALF_CELLS: u32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Playfield {
    /// The left half as the registers have it, leftmost cell in bit 0.
    pattern: u32,
    /// The same from right to left.
    mirror_image: u32,
    reflected: bool,
    /// What `reflected` was when the beam last came to the middle.
    reflected_now: bool,
    /// This line's cells: those passed as they were drawn, the rest as they stand to be.
    cells: u64,
}

impl Playfield {
    /// Writes PF0, PF1 or PF2 with the beam about to draw pixel `x`.
    #[inline]
    pub(super) fn write(&mut self, register: u8, value: u8, x: u32) {
        let (forwards, backwards) = (u32::from(value), u32::from(REVERSED[usize::from(value)]));
        let [(bits, mask), (mirrored, mirror_mask)] = match register {
            0 => [(forwards >> 4, 0xf), ((backwards & 0xf) << 16, 0xf0000)],
            1 => [(backwards << 4, 0xff0), (forwards << 8, 0xff00)],
            _ => [(forwards << 12, 0xff000), (backwards, 0xff)],
        };
        self.pattern = self.pattern & !mask | bits;
        self.mirror_image = self.mirror_image & !mirror_mask | mirrored;
        self.redraw_from(x);
    }

    /// PF0, PF1 and PF2.
    pub(super) fn registers(&self) -> [u8; 3] {
        [(self.pattern << 4) as u8, ((self.pattern >> 4) as u8).reverse_bits(), (self.pattern >> 12) as u8]
    }

    /// Which of those gives pixel `x` of this line.
    pub(super) fn register_at(&self, x: u32) -> u8 {
        let cell = x % HALF / 4;
        let cell = if x >= HALF && self.reflected_now { HALF_CELLS - 1 - cell } else { cell };
        ((cell + 4) / 8) as u8
    }

    pub(super) fn is_reflected(&self) -> bool {
        self.reflected
    }

    pub(super) fn reflect(&mut self, reflected: bool, x: u32) {
        self.reflected = reflected;
        self.redraw_from(x);
    }

    #[inline]
    pub(super) fn start_line(&mut self) {
        self.redraw_from(0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn redraw_from(&mut self, x: u32) {
        if x < HALF {
            self.reflected_now = self.reflected;
        }
        let right = if self.reflected_now { self.mirror_image } else { self.pattern };
        let passed = (1 << x.div_ceil(4)) - 1;
        self.cells =
            self.cells & passed | (u64::from(self.pattern) | u64::from(right) << HALF_CELLS) & !passed;
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.cells == 0
    }

    /// From pixel `x`, for a span and a little more.
    #[inline]
    pub(super) fn pixels(&self, x: u32) -> Pixels {
        let cells = (self.cells >> (x / 4)).to_le_bytes();
        let stretched = |byte: usize| STRETCHED[2][usize::from(cells[byte])] << (32 * byte);
        (stretched(0) | stretched(1)) >> (x % 4)
    }
}
