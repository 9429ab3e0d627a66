//! ANTIC's playfield: the clock that paces its fetches, the line buffer, and the signals that come of them.
//!
//! One pulse goes round a short shift register from the playfield's start to its stop. Each tick fetches a
//! character's name at once, or a bitmap's byte two cycles later; a glyph comes after three, and the picture after
//! six. A program that moves the stop past the beam leaves the pulse going, on into the next line.

use std::ops::Range;

use super::modes::{FOUR_COLOUR, HIRES, Mode};
use crate::gtia::Signals;
use crate::memory::{Memory, block_bit};
use crate::{Cycles, LINE, Unseen, cycles_before};

const BITMAP_DELAY: u32 = 2;
const GLYPH_DELAY: u32 = 3;
const PICTURE_DELAY: u32 = 6;
/// From here a fetch does not stop the processor, and gets whatever that has on the bus.
pub(crate) const LAST_DMA: u32 = 106;
const BUFFER: usize = 48;
/// The buffer's counter goes round in this many steps.
const COUNTER: usize = 63;

const BLANKS: u8 = 1;
const INVERTS: u8 = 2;
const REFLECTS: u8 = 4;

/// The registers that shape a line of characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Font {
    pub(super) base: u8,
    pub(super) control: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Playfield {
    pub(super) mode: Mode,
    /// The line within the mode's row.
    pub(super) row: u8,
    /// Whether this line fills the buffer, or shows it again.
    pub(super) is_loading: bool,
    pub(super) address: u16,
    pub(super) font: Font,
    /// An odd HSCROL holds the picture back by a colour clock.
    pub(super) is_delayed: bool,
    ticks: Cycles,
    /// The last eight cycles' ticks in the line before.
    carried: u8,
    /// The ticks whose first fetch has not been made, and those that have not been shown.
    unloaded: Cycles,
    unshown: Cycles,
    loaded: usize,
    shown: usize,
    buffer: [u8; COUNTER],
    /// What the processor had on the bus in each cycle from [`LAST_DMA`] on.
    pub(super) stray: Unseen<[u8; 16]>,
}

/// Every `period`th cycle from `first`.
fn every(period: u32, first: u32) -> Cycles {
    const fn comb(period: u32) -> Cycles {
        Cycles::MAX / ((1 << period) - 1)
    }
    (match period {
        2 => const { comb(2) },
        4 => const { comb(4) },
        _ => const { comb(8) },
    }) << first
}

impl Playfield {
    pub(super) fn new() -> Self {
        Self {
            mode: Mode(0),
            row: 0,
            is_loading: false,
            address: 0,
            font: Font::default(),
            is_delayed: false,
            ticks: 0,
            carried: 0,
            unloaded: 0,
            unshown: 0,
            loaded: 0,
            shown: 0,
            buffer: [0; COUNTER],
            stray: Unseen([0xff; 16]),
        }
    }

    #[inline]
    pub(super) fn end_line(&mut self, has_dma: bool) {
        self.carried = if has_dma { (self.ticks >> (LINE - 8)) as u8 } else { 0 };
        (self.ticks, self.unloaded, self.unshown, self.loaded, self.shown) = (0, 0, 0, 0, 0);
    }

    /// Works out the ticks from cycle `from` on, for a playfield with this start and stop.
    pub(super) fn set_edges(&mut self, from: u32, edges: Option<(u32, u32)>) {
        let (period, before) = (self.mode.period(), cycles_before(from));
        let recent = if from < 8 {
            self.carried >> from | (self.ticks << (8 - from)) as u8
        } else {
            (self.ticks >> (from - 8)) as u8
        };
        let mut ticks = 0;
        if !self.mode.is_blank() {
            let mut going = recent >> (8 - period);
            while going != 0 {
                ticks |= every(period, from + going.trailing_zeros());
                going &= going - 1;
            }
            if let Some((start, stop)) = edges {
                ticks |= if start >= from { every(period, start) } else { 0 };
                ticks &= if stop >= from { !every(period, stop) } else { Cycles::MAX };
            }
        }
        ticks &= cycles_before(LINE);
        for mask in [&mut self.ticks, &mut self.unloaded, &mut self.unshown] {
            *mask = *mask & before | ticks;
        }
    }

    /// All that [`Playfield::set_edges`] and the fetches depend on at the start of a line, but for the edges.
    #[inline]
    pub(super) fn outset(&self) -> [u8; 2] {
        [self.mode.0, self.carried]
    }

    pub(super) fn ticks(&self) -> Cycles {
        self.ticks
    }

    /// In place of [`Playfield::set_edges`], at the start of a line.
    #[inline]
    pub(super) fn set_ticks(&mut self, ticks: Cycles) {
        (self.ticks, self.unloaded, self.unshown) = (ticks, ticks, ticks);
    }

    /// Only pulses in neighbouring cycles make more ticks in a line than the buffer's counter has steps.
    pub(super) fn may_lap_buffer(&self) -> bool {
        self.ticks & self.ticks >> 1 != 0
    }

    fn load_delay(&self) -> u32 {
        if self.mode.is_text() { 0 } else { BITMAP_DELAY }
    }

    fn fetches(&self) -> Cycles {
        let loads = if self.is_loading { self.ticks << self.load_delay() } else { 0 };
        loads | if self.mode.is_text() { self.ticks << GLYPH_DELAY } else { 0 }
    }

    /// The cycles that it takes from the processor.
    pub(super) fn stolen(&self) -> Cycles {
        self.fetches() & cycles_before(LAST_DMA)
    }

    /// The cycles in which it reads the bus without taking it.
    pub(super) fn strays(&self) -> Cycles {
        self.fetches() & !cycles_before(LAST_DMA) & cycles_before(LINE)
    }

    pub(super) fn catch_stray(&mut self, cycle: u32, byte: u8) {
        self.stray.0[(cycle - LAST_DMA) as usize] = byte;
    }

    /// The blocks of memory that it has yet to read in this line.
    #[inline]
    pub(super) fn blocks(&self) -> u64 {
        if self.mode.is_blank() && !self.is_loading {
            return 0;
        }
        let screen = block_bit(self.address) | block_bit(self.address_after(COUNTER as u16));
        let font = block_bit(u16::from(self.font.base) << 8);
        (if self.is_loading { screen } else { 0 }) | if self.mode.is_text() { font } else { 0 }
    }

    /// The counter has twelve bits.
    fn address_after(&self, bytes: u16) -> u16 {
        self.address & 0xf000 | self.address.wrapping_add(bytes) & 0xfff
    }

    /// Fills the buffer with the fetches before cycle `end`. With `has_dma` off, they find nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn load(&mut self, end: u32, memory: &Memory, has_dma: bool) {
        if !self.is_loading {
            return;
        }
        let delay = self.load_delay();
        let mut due = self.unloaded & cycles_before(end.saturating_sub(delay));
        self.unloaded &= !due;
        if due == 0 {
            return;
        }
        let real = due & cycles_before(LAST_DMA - delay);
        let (count, block) = (real.count_ones() as usize, memory.antic_block(self.address));
        let run = block[usize::from(self.address) % block.len()..].get(..count);
        if let Some(run) = run.filter(|_| has_dma && self.loaded + count <= BUFFER) {
            self.buffer[self.loaded..][..count].copy_from_slice(run);
            (self.loaded, self.address) = (self.loaded + count, self.address_after(count as u16));
            due &= !real;
        }
        while due != 0 {
            let byte = self.fetch(due.trailing_zeros() + delay, || memory.antic_read(self.address));
            self.buffer[self.loaded] = if self.loaded < BUFFER && has_dma { byte } else { 0xff };
            (self.loaded, self.address) = ((self.loaded + 1) % COUNTER, self.address_after(1));
            due &= due - 1;
        }
    }

    #[inline]
    fn fetch(&self, cycle: u32, read: impl FnOnce() -> u8) -> u8 {
        if cycle < LAST_DMA { read() } else { self.stray.0[(cycle - LAST_DMA) as usize % 16] }
    }

    #[inline]
    fn glyph_row(&self) -> usize {
        let row = if matches!(self.mode.0, 5 | 7) { self.row >> 1 } else { self.row & 7 };
        usize::from(row ^ if self.font.control & REFLECTS != 0 { 7 } else { 0 })
    }

    /// Where the characters begin in their block of memory, and the bits of a name that choose one.
    #[inline]
    fn character_set(&self) -> (usize, u8) {
        if self.mode.0 < 6 { (0, 0x7f) } else { (usize::from(self.font.base & 2) << 8, 0x3f) }
    }

    pub(super) fn glyph_address(&self, name: u8) -> u16 {
        let (first, names) = self.character_set();
        u16::from(self.font.base & 0xfc) << 8
            | (first + usize::from(name & names) * 8 + self.glyph_row()) as u16
    }

    /// Where the byte that shows at a colour clock came from, once all the row's bytes are loaded.
    pub(super) fn screen_address(&self, clock: usize) -> Option<u16> {
        let last_tick = ((clock - usize::from(self.is_delayed)) as u32 / 2).checked_sub(PICTURE_DELAY)?;
        let (earlier, later) = (self.ticks & cycles_before(last_tick + 1), self.ticks >> (last_tick + 1));
        (earlier != 0).then(|| self.address_after(!(later.count_ones() as u16)))
    }

    /// Sends the signals for each tick whose last fetch comes before cycle `end`, or at least for those that reach
    /// the `wanted` colour clocks.
    pub(super) fn show(&mut self, end: u32, memory: &Memory, signals: &mut Signals, wanted: &Range<usize>) {
        let mut due = self.unshown & cycles_before(end.saturating_sub(GLYPH_DELAY));
        self.unshown &= !due;
        if wanted.start > 0 && !self.may_lap_buffer() {
            // GTIA's own modes look up to two colour clocks back, and one on.
            let first = (wanted.start as u32 / 2).saturating_sub(PICTURE_DELAY + self.mode.period() + 2);
            self.shown = (self.shown + (due & cycles_before(first)).count_ones() as usize) % COUNTER;
            due &= !cycles_before(first)
                & cycles_before((wanted.end as u32 / 2 + 1).saturating_sub(PICTURE_DELAY));
        }
        if due == 0 {
            return;
        }
        let (font, row) = (self.font, self.row);
        let glyph_row = self.glyph_row();
        let glyphs = memory.antic_block(u16::from(font.base) << 8);
        let (first, names) = self.character_set();
        let glyph = |this: &Self, tick: u32, name: u8| {
            this.fetch(tick + GLYPH_DELAY, || {
                glyphs[(first + usize::from(name & names) * 8 + glyph_row) % glyphs.len()]
            })
        };
        let put = |signals: &mut [u8], four: u32| signals[..4].copy_from_slice(&four.to_le_bytes());
        match self.mode.0 {
            2 | 3 => {
                let hidden = hidden_rows(self.mode, row);
                let kept = if font.control & BLANKS != 0 { 0 } else { 0xff };
                let flipped = if font.control & INVERTS != 0 { 0xff } else { 0 };
                self.each_tick(due, signals, |this, tick, name, signals| {
                    let byte =
                        if hidden[usize::from(name & 0x60 == 0x60)] { 0 } else { glyph(this, tick, name) };
                    put(signals, HIRES[usize::from(if name < 0x80 { byte } else { byte & kept ^ flipped })]);
                });
            }
            4 | 5 => self.each_tick(due, signals, |this, tick, name, signals| {
                put(signals, FOUR_COLOUR[usize::from(name >> 7)][usize::from(glyph(this, tick, name))]);
            }),
            6 | 7 => self.each_tick(due, signals, |this, tick, name, signals| {
                this.mode.spread(name, glyph(this, tick, name), signals);
            }),
            13..=15 => {
                let table = if self.mode.is_hires() { &HIRES } else { &FOUR_COLOUR[0] };
                self.each_tick(due, signals, |_, _, byte, signals| put(signals, table[usize::from(byte)]));
            }
            _ => self.each_tick(due, signals, |this, _, byte, signals| this.mode.spread(0, byte, signals)),
        }
    }

    #[inline]
    fn each_tick(&mut self, due: Cycles, signals: &mut Signals, send: impl Fn(&Self, u32, u8, &mut [u8])) {
        let (period, first, last) = (self.mode.period(), due.trailing_zeros(), due.ilog2());
        let count = ((last - first) >> period.trailing_zeros()) as usize + 1;
        let is_regular = due == every(period, first) & cycles_before(last + 1);
        if is_regular && last + GLYPH_DELAY < LAST_DMA && self.shown + count <= BUFFER {
            let clock = 2 * (first + PICTURE_DELAY) as usize + usize::from(self.is_delayed);
            let (bytes, signals) = (&self.buffer[self.shown..][..count], &mut signals[clock..]);
            match period {
                2 => self.send_run::<4>(bytes, signals, &send),
                4 => self.send_run::<8>(bytes, signals, &send),
                _ => self.send_run::<16>(bytes, signals, &send),
            }
            self.shown += count;
            return;
        }
        let mut index = self.shown;
        for (base, mut half) in [(0, due as u64), (64, (due >> 64) as u64)] {
            while half != 0 {
                let tick = base + half.trailing_zeros();
                let clock = 2 * (tick + PICTURE_DELAY) as usize + usize::from(self.is_delayed);
                send(
                    self,
                    tick,
                    if index < BUFFER { self.buffer[index] } else { 0xff },
                    &mut signals[clock..],
                );
                index = if index + 1 == COUNTER { 0 } else { index + 1 };
                half &= half - 1;
            }
        }
        self.shown = index;
    }

    /// The usual case: evenly spaced ticks of so many colour clocks each, none of them late.
    #[inline]
    fn send_run<const CLOCKS: usize>(
        &self,
        bytes: &[u8],
        signals: &mut [u8],
        send: &impl Fn(&Self, u32, u8, &mut [u8]),
    ) {
        for (&byte, signals) in bytes.iter().zip(signals.as_chunks_mut::<CLOCKS>().0) {
            send(self, 0, byte, signals);
        }
    }
}

/// Whether a line is blank in an ordinary character, and in one of the last 32, which mode 3 gives descenders.
fn hidden_rows(mode: Mode, row: u8) -> [bool; 2] {
    [matches!(row, 8 | 9), mode.0 == 3 && row < 2]
}
