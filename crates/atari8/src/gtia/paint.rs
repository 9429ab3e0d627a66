//! Turns ANTIC's signals and the objects into collisions and pixels.

use std::ops::Range;

use super::{BACKGROUND, FIFTH_PLAYER, Gtia, PF1, Row, priority};
use crate::antic::PLAYFIELD;
use crate::television::SHOWN_CLOCKS;

/// Objects collide only here, which is a little more than a television shows.
const VISIBLE: Range<usize> = 34..222;
const LUMINANCES: u8 = 1;
const NINE_COLOURS: u8 = 2;
const PF2_LAYER: u8 = 0x40;
const PF3_LAYER: u8 = 0x80;

/// For each set of objects, a 1 in the byte of each.
static EACH_OBJECT: [u64; 256] = {
    let (mut table, mut entry) = ([0; 256], 0);
    while entry < 8 * 256 {
        table[entry / 8] |= ((entry / 8 >> (entry % 8) & 1) as u64) << (8 * (entry % 8));
        entry += 1;
    }
    table
};

fn overlap(first: &Range<usize>, second: &Range<usize>) -> Range<usize> {
    let start = first.start.max(second.start);
    start..first.end.min(second.end).max(start)
}

/// What the playfield puts in one colour clock.
#[derive(Clone, Copy, Default)]
struct Field {
    /// As the priority logic has them.
    layers: u8,
    /// The playfields that an object hits here.
    solid: u8,
    /// The two pixels of high resolution, or the four bits of one of GTIA's own modes.
    bits: u8,
}

impl Gtia {
    fn own_mode(&self) -> u8 {
        self.prior >> 6
    }

    #[inline]
    fn field(&self, clock: usize, window: &Range<usize>) -> Field {
        let signal = |clock: usize| if window.contains(&clock) { self.signals.0[clock] } else { 0 };
        let nibble = |clock: usize| (signal(clock & !1) & 3) << 2 | signal(clock | 1) & 3;
        let playfield = |number: u8| Field { layers: 0x10 << number, solid: 1 << number, bits: 0 };
        match (self.own_mode(), signal(clock)) {
            (0, 0) => Field::default(),
            (0, signal) if self.is_hires => {
                Field { layers: PF2_LAYER, solid: if signal > PLAYFIELD { 4 } else { 0 }, bits: signal & 3 }
            }
            (0, signal) => playfield(signal & 3),
            // This mode is a colour clock late.
            (NINE_COLOURS, _) => match nibble(clock - 1) {
                player @ 0..4 => Field { layers: 1 << player, ..Field::default() },
                bits if bits & 4 != 0 && signal((clock - 1) | 1) != 0 => playfield(bits & 3),
                _ => Field::default(),
            },
            _ => Field { bits: nibble(clock), ..Field::default() },
        }
    }

    #[inline]
    fn pixels(&self, field: Field, objects: u8) -> [u8; 2] {
        let missiles = match objects >> 4 {
            1.. if self.prior & FIFTH_PLAYER != 0 => PF3_LAYER,
            missiles => missiles,
        };
        let layers = field.layers | objects & 15 | missiles;
        let colour = priority::colour(self.prior, layers, &self.colours);
        match self.own_mode() {
            0 => [2, 1].map(|bit| {
                if field.bits & bit != 0 { colour & 0xf0 | self.colours[PF1] & 15 } else { colour }
            }),
            _ if layers & 15 != 0 => [colour; 2],
            LUMINANCES => [colour | field.bits; 2],
            NINE_COLOURS => [colour; 2],
            _ if field.bits == 0 => [colour & 0xf0; 2],
            _ => [colour | field.bits << 4; 2],
        }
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
                .for_each(|(pixels, clock)| *pixels = self.pixels(self.field(clock, window), 0));
            return;
        }
        pixels.fill([self.colours[BACKGROUND]; 2]);
        let [.., pf0, pf1, pf2, pf3, background] = self.colours;
        let lit = pf2 & 0xf0 | pf1 & 15;
        let mut by_signal = [[background; 2]; 8];
        by_signal[4..].copy_from_slice(&if self.is_hires {
            [[pf2, pf2], [pf2, lit], [lit, pf2], [lit, lit]]
        } else {
            [pf0, pf1, pf2, pf3].map(|colour| [colour; 2])
        });
        let inside = overlap(&clocks, window);
        if !inside.is_empty() {
            let pairs = pixels[inside.start - clocks.start..].iter_mut().zip(&self.signals.0[inside]);
            pairs.for_each(|(pixels, &signal)| *pixels = by_signal[usize::from(signal & 7)]);
        }
    }

    /// Runs the objects through some colour clocks. `window` is `None` in the vertical blank, where nothing shows.
    pub(super) fn run_objects(
        &mut self,
        clocks: &Range<usize>,
        window: Option<&Range<usize>>,
        mut row: Option<&mut Row>,
    ) {
        let (mut count, (present, lit)) = (0_u8, &mut self.lit.0);
        let mut waiting = self.active;
        while waiting != 0 {
            let index = waiting.trailing_zeros() as usize % 8;
            waiting &= waiting - 1;
            self.objects[index].run(clocks.clone(), |clock| {
                let objects = &mut present[clock % 256];
                lit[usize::from(count)] = clock as u8;
                count += u8::from(*objects == 0);
                *objects |= 1 << index;
            });
            self.active &= !(u8::from(self.objects[index].is_idle()) << index);
        }
        for at in 0..usize::from(count) {
            let clock = usize::from(self.lit.0.1[at]);
            let objects = std::mem::take(&mut self.lit.0.0[clock]);
            let Some(window) = window.filter(|_| VISIBLE.contains(&clock)) else { continue };
            let field = self.field(clock, window);
            self.collisions |= EACH_OBJECT[usize::from(objects)] * u64::from(objects << 4 | field.solid);
            let shown = row.as_mut().and_then(|row| row.get_mut(clock.wrapping_sub(SHOWN_CLOCKS.start)));
            if let Some(pixels) = shown {
                *pixels = self.pixels(field, objects);
            }
        }
    }
}
