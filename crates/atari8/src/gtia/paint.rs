//! Turns ANTIC's signals and the objects into collisions and pixels.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::collisions::Meetings;
use super::priority::Priority;
use super::{BACKGROUND, FIFTH_PLAYER, Gtia, PF1, Row, collisions};
use crate::antic::PLAYFIELD;
use crate::television::SHOWN_CLOCKS;

const LUMINANCES: u8 = 1;
const NINE_COLOURS: u8 = 2;
const PF2_LAYER: u8 = 0x40;
const PF3_LAYER: u8 = 0x80;

fn overlap(first: &Range<usize>, second: &Range<usize>) -> Range<usize> {
    let start = first.start.max(second.start);
    start..first.end.min(second.end).max(start)
}

/// The objects as the priority logic has them.
#[inline]
pub(super) fn layers_of(objects: u8, prior: u8) -> u8 {
    let is_fifth = objects > 15 && prior & FIFTH_PLAYER != 0;
    objects & 15 | if is_fifth { PF3_LAYER } else { objects >> 4 }
}

/// What the playfield puts in one colour clock.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Field {
    /// As the priority logic has them.
    layers: u8,
    /// The playfields that an object hits here.
    solid: u8,
    /// The two pixels of high resolution, or the four bits of one of GTIA's own modes.
    bits: u8,
}

/// For each signal, in low and in high resolution.
static FIELDS: [[Field; 8]; 2] = {
    let (mut table, mut number) = ([[Field { layers: 0, solid: 0, bits: 0 }; 8]; 2], 0);
    while number < 4 {
        let signal = (PLAYFIELD + number) as usize;
        table[0][signal] = Field { layers: 0x10 << number, solid: 1 << number, bits: 0 };
        table[1][signal] = Field { layers: PF2_LAYER, solid: if number > 0 { 4 } else { 0 }, bits: number };
        number += 1;
    }
    table
};

impl Gtia {
    fn own_mode(&self) -> u8 {
        self.prior >> 6
    }

    /// In one of GTIA's own modes.
    fn own_field(&self, clock: usize, window: &Range<usize>) -> Field {
        let signal = |clock: usize| if window.contains(&clock) { self.signals.0[clock] } else { 0 };
        let nibble = |clock: usize| (signal(clock & !1) & 3) << 2 | signal(clock | 1) & 3;
        match self.own_mode() {
            // This mode is a colour clock late.
            NINE_COLOURS => match nibble(clock - 1) {
                player @ 0..4 => Field { layers: 1 << player, ..Field::default() },
                bits if bits & 4 != 0 && signal((clock - 1) | 1) != 0 => FIELDS[0][usize::from(bits & 7)],
                _ => Field::default(),
            },
            _ => Field { bits: nibble(clock), ..Field::default() },
        }
    }

    fn own_pixels(&self, field: Field, objects: u8) -> [u8; 2] {
        let layers = field.layers | layers_of(objects, self.prior);
        let colour = Priority::new(self.prior, self.colours).colour(layers);
        match self.own_mode() {
            _ if layers & 15 != 0 => [colour; 2],
            LUMINANCES => [colour | field.bits; 2],
            NINE_COLOURS => [colour; 2],
            _ if field.bits == 0 => [colour & 0xf0; 2],
            _ => [colour | field.bits << 4; 2],
        }
    }

    /// The playfield's layers at a colour clock, and whether it has any bits that go past the priority logic.
    pub(super) fn playfield_at(&self, clock: usize, window: &Range<usize>) -> (u8, bool) {
        let signal = if window.contains(&clock) { self.signals.0[clock] } else { 0 };
        let plain = FIELDS[usize::from(self.is_hires)][usize::from(signal & 7)];
        let field = if self.own_mode() == 0 { plain } else { self.own_field(clock, window) };
        (field.layers, field.bits != 0)
    }

    /// Paints some colour clocks as if there were no objects.
    pub(super) fn paint_playfield(&self, clocks: &Range<usize>, window: &Range<usize>, row: &mut Row) {
        let clocks = overlap(clocks, &SHOWN_CLOCKS);
        if clocks.is_empty() {
            return;
        }
        let pixels = &mut row[clocks.start - SHOWN_CLOCKS.start..clocks.end - SHOWN_CLOCKS.start];
        if self.own_mode() != 0 {
            pixels
                .iter_mut()
                .zip(clocks)
                .for_each(|(pixels, clock)| *pixels = self.own_pixels(self.own_field(clock, window), 0));
            return;
        }
        pixels.fill([self.colours[BACKGROUND]; 2]);
        let [.., pf0, pf1, pf2, pf3, background] = self.colours;
        let lit = pf2 & 0xf0 | pf1 & 15;
        let playfields = if self.is_hires {
            [[pf2, pf2], [pf2, lit], [lit, pf2], [lit, lit]]
        } else {
            [pf0, pf1, pf2, pf3].map(|colour| [colour; 2])
        };
        let inside = overlap(&clocks, window);
        if !inside.is_empty() {
            // Masks in place of a table let the compiler work on many pixels at once.
            let [first, second, third, fourth] = playfields.map(u16::from_ne_bytes);
            let background = u16::from_ne_bytes([background; 2]);
            for (pixels, &signal) in
                pixels[inside.start - clocks.start..].iter_mut().zip(&self.signals.0[inside])
            {
                let pick = |bit: u32, clear: u16, set: u16| {
                    clear ^ (clear ^ set) & ((i16::from(signal) << (15 - bit)) >> 15) as u16
                };
                *pixels = pick(2, background, pick(1, pick(0, first, second), pick(0, third, fourth)))
                    .to_ne_bytes();
            }
        }
    }

    /// Takes the objects' trail up to a colour clock. `window` is `None` in the vertical blank, where nothing shows.
    pub(super) fn paint_objects(&mut self, end: usize, window: Option<&Range<usize>>, row: Option<&mut Row>) {
        let Some(window) = window else { return self.take_trail(end, |_, _, _| {}) };
        let (mut hits, mut meetings) = (0, Meetings::default());
        match (self.own_mode(), row) {
            (0, None) => self.take_trail(end, |this, group, objects| {
                meetings.add(group, objects, this.signals_in(group), this.is_hires, window);
            }),
            (0, Some(row)) => {
                // For each signal, the objects that were last over it, and the pixels that they made.
                let mut known = [(0, [0; 2]); 8];
                self.take_trail(end, |this, group, objects| {
                    let signals = this.signals_in(group);
                    meetings.add(group, objects, signals, this.is_hires, window);
                    let signals = (signals & collisions::within(group, window)).to_le_bytes();
                    for (clock, objects) in lit_clocks(group, objects) {
                        let signal = signals[clock % 8] % 8;
                        let known = &mut known[usize::from(signal)];
                        if known.0 != objects {
                            *known = (objects, this.plain_pixels(signal, objects));
                        }
                        if let Some(pixels) = row.get_mut(clock.wrapping_sub(SHOWN_CLOCKS.start)) {
                            *pixels = known.1;
                        }
                    }
                });
            }
            (_, row) => {
                let row = row.map_or(&mut [][..], |row| row);
                self.take_trail(end, |this, group, objects| {
                    for (clock, objects) in lit_clocks(group, objects) {
                        let field = this.own_field(clock.max(1), window);
                        hits |= collisions::in_clock(clock, objects, field.solid);
                        if let Some(pixels) = row.get_mut(clock.wrapping_sub(SHOWN_CLOCKS.start)) {
                            *pixels = this.own_pixels(field, objects);
                        }
                    }
                });
            }
        }
        self.collisions |= hits | meetings.hits();
    }

    #[inline]
    fn signals_in(&self, group: usize) -> u64 {
        u64::from_le_bytes(self.signals.0.as_chunks().0[group])
    }

    /// Outside GTIA's own modes.
    #[inline]
    fn plain_pixels(&self, signal: u8, objects: u8) -> [u8; 2] {
        let field = FIELDS[usize::from(self.is_hires)][usize::from(signal)];
        let colour =
            Priority::new(self.prior, self.colours).colour(field.layers | layers_of(objects, self.prior));
        let lit = colour & 0xf0 | self.colours[PF1] & 15;
        [2, 1].map(|bit| select_unpredictable(field.bits & bit != 0, lit, colour))
    }

    #[inline]
    fn take_trail(&mut self, end: usize, mut each: impl FnMut(&Self, usize, u64)) {
        let mut due = self.trail.0.groups_before(end);
        while due != 0 {
            let group = due.trailing_zeros() as usize % 32;
            let objects = self.trail.0.take(group, end);
            each(self, group, objects);
            due &= due - 1;
        }
    }
}

/// Those of a group that have objects, with the objects.
#[inline]
fn lit_clocks(group: usize, mut objects: u64) -> impl Iterator<Item = (usize, u8)> {
    std::iter::from_fn(move || {
        let shift = (objects != 0).then(|| objects.trailing_zeros() & 0x38)?;
        let lowest = (objects >> shift) as u8;
        objects ^= u64::from(lowest) << shift;
        Some((8 * group + shift as usize / 8, lowest))
    })
}
