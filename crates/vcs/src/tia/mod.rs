//! The TIA's picture.
//!
//! It lags behind the processor and catches up when it is touched, a third of a line at a time at most, with a bit for
//! each pixel of each layer. With no picture wanted it looks only at layers that could set a collision latch
//! that is still clear.
//!
//! Timing follows Andrew Towers' notes on the chip's counters, and Stella 6.7 where those are silent. Real chips
//! differ among themselves when a reset or a change of size meets a scan or an HMOVE pulse.

pub(crate) mod audio;
pub(crate) mod inputs;
pub(crate) mod inspection;
mod mixer;
mod motion;
mod object;
mod playfield;
pub(crate) mod registers;

use std::ops::Range;

use mixer::{Colours, LATCHES_AMONG};
use object::{Kind, Object};
use playfield::Playfield;

pub(crate) const WIDTH: usize = 160;
/// Colour clocks in a line, and in the blank that it starts with.
pub(crate) const LINE: u32 = 228;
pub(crate) const BLANK: u32 = 68;
/// HMOVE makes the blank this much longer.
const BAR: u32 = 8;
const HALF: u32 = WIDTH as u32 / 2;
/// The most pixels that are dealt with at once: whole groups of eight, which fit in [`Pixels`] with part of a cell.
const SPAN: u32 = 56;

/// The layers, in the order of their reset and motion registers.
const P0: usize = 0;
const P1: usize = 1;
const M0: usize = 2;
const M1: usize = 3;
const BALL: usize = 4;
const FIELD: usize = 5;

/// A bit for each clock of a span, the earliest in bit 0.
type Pixels = u64;

#[inline]
fn ones(count: u32) -> Pixels {
    (1 << count) - 1
}

/// The rows that the television shows, if anyone is looking.
pub(crate) type Canvas<'a> = Option<&'a mut [u8]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tia {
    /// The colour clock at which the present line began, and how many of its clocks are done.
    line_start: u64,
    position: u32,
    /// The colour clock at which the last write tells. One that changes nothing leaves the chip short of it.
    due: u64,
    /// The last value written to each register, the colours aside.
    written: [u8; 64],
    /// Lines since the frame began.
    pub(crate) line: u32,
    shown_lines: Range<u32>,
    /// Where this line's blank ends.
    blank_end: u32,
    vertical_blank: bool,
    /// How many clocks the objects have been given in the picture. It wraps.
    object_clocks: u32,
    objects: [Object; 5],
    /// A bit for each object whose graphics are not blank.
    showing: u8,
    /// GRP0, GRP1, ENAM0, ENAM1 and ENABL, their delayed copies, and which of the two is used.
    graphics: [u8; 5],
    delayed_graphics: [u8; 5],
    delayed: [bool; 5],
    reflected: [bool; 2],
    /// The number of the next HMOVE pulse, while any object is taking them.
    pulse: Option<u8>,
    playfield: Playfield,
    colours: Colours,
    collisions: u16,
}

impl Tia {
    pub(crate) fn new(shown_lines: Range<u32>) -> Self {
        Self {
            line_start: 0,
            position: 0,
            due: 0,
            written: [0; 64],
            line: 0,
            shown_lines,
            blank_end: BLANK,
            vertical_blank: false,
            object_clocks: 0,
            objects: [Kind::Player, Kind::Player, Kind::Missile, Kind::Missile, Kind::Ball].map(Object::new),
            showing: 0,
            graphics: [0; 5],
            delayed_graphics: [0; 5],
            delayed: [false; 5],
            reflected: [false; 2],
            pulse: None,
            playfield: Playfield::default(),
            colours: Colours::default(),
            collisions: 0,
        }
    }

    /// The line, and the clock within it, at a moment no more than a line before the one caught up to.
    #[inline]
    pub(crate) fn beam(&self, clock: u64) -> (u32, u32) {
        let since = (clock + u64::from(LINE) - self.line_start) as u32;
        ((self.line + since / LINE).saturating_sub(1), since % LINE)
    }

    /// Bits 7 and 6 of a collision register.
    pub(crate) fn collisions(&self, register: u8) -> u8 {
        ((self.collisions >> (2 * register)) << 6) as u8
    }

    /// Leaves nothing lagging, so that the state does not tell whether a picture was drawn.
    pub(crate) fn settle(&mut self, clock: u64, canvas: &mut Canvas) {
        let due = std::mem::take(&mut self.due);
        self.catch_up(clock.max(due), canvas);
        self.objects.iter_mut().for_each(|object| object.catch_up(self.object_clocks));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn catch_up(&mut self, clock: u64, canvas: &mut Canvas) {
        let end = clock.saturating_sub(self.line_start);
        if end >= LINE.into() || self.pulse.is_some() {
            return self.run_to(clock, canvas);
        }
        let end = end as u32;
        self.position = self.position.max(end.min(self.blank_end));
        if self.position < end {
            self.draw(end, canvas);
        }
    }

    /// Across the ends of lines, and through HMOVE's pulses.
    #[inline(never)]
    fn run_to(&mut self, clock: u64, canvas: &mut Canvas) {
        loop {
            let end = clock.saturating_sub(self.line_start).min(LINE.into()) as u32;
            if self.position < self.blank_end && self.position < end {
                let stop = end.min(self.blank_end);
                if self.pulse.is_some() {
                    self.move_in_blank(stop);
                }
                self.position = stop;
            }
            while self.position < end {
                let stop = if self.pulse.is_some() { self.move_in_picture(end) } else { end };
                self.draw(stop, canvas);
            }
            if end < LINE {
                return;
            }
            self.end_line();
        }
    }

    #[inline]
    fn end_line(&mut self) {
        self.line_start += u64::from(self.position);
        (self.position, self.blank_end) = (0, BLANK);
        self.line += 1;
        self.playfield.start_line();
    }

    /// The collision latches that are clear and could be set.
    #[inline]
    fn open_latches(&self) -> u16 {
        let layers = self.showing | u8::from(!self.playfield.is_empty()) << FIELD;
        if self.vertical_blank { 0 } else { LATCHES_AMONG[usize::from(layers & 63)] & !self.collisions }
    }

    /// Runs to `end`, within the picture.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw(&mut self, end: u32, canvas: &mut Canvas) {
        match canvas {
            Some(rows) if !self.vertical_blank && self.shown_lines.contains(&self.line) => {
                self.paint_to(end, rows);
            }
            _ if self.open_latches() != 0 => self.collide_to(end),
            _ => self.advance(end - self.position),
        }
    }

    #[inline]
    fn advance(&mut self, length: u32) {
        self.position += length;
        self.object_clocks = self.object_clocks.wrapping_add(length);
    }

    #[inline(never)]
    fn paint_to(&mut self, end: u32, rows: &mut [u8]) {
        let row = (self.line - self.shown_lines.start) as usize * WIDTH;
        while self.position < end {
            let x = self.position - BLANK;
            let room = if self.colours.score_mode && x < HALF { SPAN.min(HALF - x) } else { SPAN };
            let length = room.min(end - self.position);
            let mut layers = [0; 6];
            let lit = self.draw_objects(length, &mut layers);
            layers[FIELD] = self.playfield.pixels(x);
            let pixels = &mut rows[row + x as usize..];
            if lit == 0 {
                self.colours.paint_playfield(layers[FIELD], x, length as usize, pixels);
            } else {
                self.collide(&layers, lit);
                self.colours.paint(&layers, x, length as usize, pixels);
            }
            self.advance(length);
        }
    }

    #[inline(never)]
    fn collide_to(&mut self, end: u32) {
        while self.position < end {
            let length = SPAN.min(end - self.position);
            let mut layers = [0; 6];
            let lit = self.draw_objects(length, &mut layers);
            if lit != 0 {
                layers[FIELD] = self.playfield.pixels(self.position - BLANK);
                self.collide(&layers, lit);
            }
            self.advance(length);
        }
    }

    /// Fills in the objects' layers for the next pixels, and gives a bit for each that is lit in any of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw_objects(&mut self, length: u32, layers: &mut [Pixels; 6]) -> usize {
        let (mut showing, mut lit) = (self.showing, 0);
        while showing != 0 {
            let index = showing.trailing_zeros() as usize;
            showing &= showing - 1;
            let object = &mut self.objects[index];
            if !object.stays_dark(self.object_clocks, length) {
                layers[index] = object.draw(self.object_clocks, length) & ones(length);
                lit |= usize::from(layers[index] != 0) << index;
            }
        }
        lit
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collide(&mut self, layers: &[Pixels; 6], lit: usize) {
        let lit = lit | usize::from(layers[FIELD] != 0) << FIELD;
        self.collisions |= mixer::collide(layers, LATCHES_AMONG[lit & 63] & !self.collisions);
    }
}
