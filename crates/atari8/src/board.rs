//! The main board: which chip answers at an address, and keeping them all in step with the processor.

use std::hint::cold_path;
use std::ops::Range;

use beamrace_machine::{Output, Sound};

use crate::antic::{self, Antic};
use crate::clock::Clock;
use crate::gtia::{self, CLOCKS, Gtia, Row};
use crate::memory::{CHIP_BLOCKS, Memory, block_bit, is_chip};
use crate::pia::Pia;
use crate::pokey::{Pokey, Speaker};
use crate::sio::SerialBus;
use crate::television::{SHOWN_LINES, Television, WIDTH};
use crate::{Cycles, LINE, NEVER};

const WHOLE_LINE: Range<usize> = 0..CLOCKS;
const GTIA: u8 = 0xd0;
const POKEY: u8 = 0xd2;
const PIA: u8 = 0xd3;
const ANTIC: u8 = 0xd4;

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a line on the board")]
pub(crate) struct Board {
    pub(crate) clock: Clock,
    pub(crate) data_bus: u8,
    /// The processor's two interrupt lines, and whether the last NMI was for a DLI.
    pub(crate) nmi: bool,
    pub(crate) irq: bool,
    pub(crate) is_dli: bool,
    pub(crate) is_frame_over: bool,
    /// A bit for each block in which a write is more than a store.
    pub(crate) slow_blocks: u64,
    /// The cycles of this line in which a chip takes whatever the processor has on the bus.
    overheard: Cycles,
    pub(crate) frame_start: u64,
    pub(crate) television: Television,
    pub(crate) memory: Memory,
    pub(crate) antic: Antic,
    pub(crate) gtia: Gtia,
    pub(crate) pokey: Pokey,
    pub(crate) pia: Pia,
    pub(crate) serial: SerialBus,
}

/// Where the picture and the sound go, if anywhere.
#[derive(Default)]
pub(crate) struct Outlets<'a> {
    rows: Option<&'a mut [Row]>,
    sound: Option<&'a mut Sound>,
}

impl<'a> Outlets<'a> {
    pub(crate) fn new(output: &'a mut Output, television: Television) -> Self {
        let rows = output.picture.as_mut().map(|picture| {
            picture.raster.take_if(|raster| raster.pixels.len() != WIDTH * SHOWN_LINES.len());
            let raster = picture.raster.get_or_insert_with(|| television.blank_raster());
            raster.pixels.as_chunks_mut().0.as_chunks_mut().0
        });
        Self { rows, sound: output.sound.as_mut() }
    }
}

impl Board {
    pub(crate) fn new(television: Television, memory: Memory, serial: SerialBus) -> Self {
        let antic = Antic::new(television.lines());
        Self {
            clock: Clock::new(antic.stolen()),
            data_bus: 0xff,
            nmi: false,
            irq: false,
            is_dli: false,
            is_frame_over: false,
            slow_blocks: memory.read_only,
            overheard: 0,
            frame_start: 0,
            television,
            memory,
            antic,
            gtia: Gtia::new(television),
            pokey: Pokey::new(),
            pia: Pia::new(),
            serial,
        }
    }

    /// The cycles that have ended since power-on.
    #[inline]
    pub(crate) fn cycles(&self) -> u64 {
        self.clock.at(self.clock.x()) + 1
    }

    /// The colour clock and the scan line.
    pub(crate) fn beam(&self) -> (i32, i32) {
        (2 * self.clock.x() as i32, self.antic.line as i32)
    }

    /// The chips must have caught up for their registers to be right.
    pub(crate) fn peek(&self, address: u16) -> u8 {
        if is_chip(address) {
            self.peek_chip(address, self.clock.x())
        } else {
            self.memory.view[usize::from(address)]
        }
    }

    #[inline]
    fn peek_chip(&self, address: u16, x: u32) -> u8 {
        match address.to_be_bytes() {
            [GTIA, register] => self.gtia.read(register & 0x1f),
            [POKEY, register] => self.pokey.read(register & 15, self.clock.at(x), &self.serial),
            [PIA, _] => self.pia.peek(address),
            [ANTIC, register] => self.antic.read(register & 15, x),
            _ => 0xff,
        }
    }

    /// The Reset key's line goes to ANTIC and the PIA as well as to the processor.
    pub(crate) fn reset(&mut self) {
        self.antic.reset();
        self.pia = Pia::new();
        self.follow_pia(self.clock.x());
    }

    /// Brings the picture and the sound up to now.
    pub(crate) fn settle(&mut self, outlets: &mut Outlets) {
        let x = self.clock.x();
        self.draw(x + 1, 2 * x as usize + 2, outlets);
        self.run_pokey(self.clock.at(x), outlets);
    }

    /// Starts the next frame, and gives the cycles in this one.
    pub(crate) fn end_frame(&mut self, outlets: &mut Outlets) -> u64 {
        self.settle(outlets);
        let length = u64::from(self.television.lines() * LINE);
        (self.frame_start, self.is_frame_over) = (self.frame_start + length, false);
        if let Some(sound) = &mut outlets.sound {
            sound.end_frame(self.television.cycle() * length);
        }
        length
    }

    /// For the middle of a line.
    #[inline(never)]
    fn draw(&mut self, fetched: u32, clock: usize, outlets: &mut Outlets) {
        self.draw_to(fetched, clock, outlets);
    }

    /// Has ANTIC make its fetches before cycle `fetched`, and GTIA run up to a colour clock.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw_to(&mut self, fetched: u32, clock: usize, outlets: &mut Outlets) {
        let line = self.antic.line.wrapping_sub(SHOWN_LINES.start) as usize;
        let row = outlets.rows.as_mut().and_then(|rows| rows.get_mut(line));
        self.gtia.run_objects(clock);
        // Before the line's end, an object may yet appear over what is being fetched.
        let wanted = if row.is_some() || fetched <= LINE { WHOLE_LINE } else { self.gtia.lit_clocks() };
        self.fetch(fetched, wanted);
        self.gtia.catch_up(clock, self.antic.is_hires(), self.antic.window().as_ref(), row);
    }

    /// Has ANTIC make its fetches before a cycle, and send the signals for at least these colour clocks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fetch(&mut self, end: u32, wanted: Range<usize>) {
        if self.antic.has_playfield() {
            let signals = (!wanted.is_empty()).then(|| self.gtia.signals());
            self.antic.catch_up(end, &self.memory, signals, &wanted);
        }
    }

    #[inline(never)]
    fn fetch_through(&mut self, x: u32) {
        self.fetch(x + 1, WHOLE_LINE);
    }

    fn speaker<'a>(&self, outlets: &'a mut Outlets) -> Option<Speaker<'a>> {
        let (sound, is_clicking) = (outlets.sound.as_deref_mut()?, self.gtia.is_speaker_on());
        Some(Speaker { sound, frame_start: self.frame_start, cycle: self.television.cycle(), is_clicking })
    }

    #[inline(never)]
    fn run_pokey(&mut self, now: u64, outlets: &mut Outlets) {
        let speaker = self.speaker(outlets);
        self.pokey.catch_up(now, &mut self.serial, speaker);
    }

    /// Does what the chips have to do, up to the next cycle that the processor can have.
    #[inline(never)]
    pub(crate) fn next_stretch(&mut self, is_write: bool, outlets: &mut Outlets) {
        let (mut x, mut owed) = (self.clock.stop, 0);
        loop {
            if self.overheard != 0 {
                self.overhear_before(x);
            }
            if x == LINE {
                self.end_line(outlets);
                x = 0;
            }
            if x < antic::EARLY_CYCLES {
                x = self.step_antic(x);
            }
            let now = self.clock.at(x);
            if self.pokey.next_event <= now {
                self.run_pokey(now, outlets);
            }
            if self.clock.halt.end <= now {
                self.clock.halt = NEVER..NEVER;
            }
            let is_halted = self.clock.halt.start <= now;
            let change = if is_halted { self.clock.halt.end } else { self.clock.halt.start };
            let change = change.min(self.pokey.next_event) - self.clock.line_start;
            let mut stop = u64::from(self.antic.next_step(x + 1)).min(change) as u32;
            if self.overheard != 0 {
                cold_path();
                stop = stop.min(x + 1 + (self.overheard >> x).trailing_zeros());
            }
            let free = self.clock.slots_in(x + u32::from(self.antic.has_stolen_early(x))..stop);
            if free.is_empty() || is_halted && !is_write {
                x = stop;
            } else if now + 1 == self.clock.halt.start && !is_write {
                // This is an opcode's fetch. Put after the wait, it lets that instruction see interrupts that came.
                (x, owed) = (stop, 1);
            } else {
                self.irq = self.pokey.interrupts() || self.pia.interrupts();
                self.clock.begin(free, stop, owed);
                if is_halted {
                    // RDY cannot stop a write.
                    self.clock.cut(self.clock.x());
                }
                return;
            }
        }
    }

    #[inline]
    fn end_line(&mut self, outlets: &mut Outlets) {
        self.draw_to(LINE + 4, CLOCKS, outlets);
        self.antic.end_line();
        self.gtia.end_line();
        self.clock.line_start += u64::from(LINE);
        self.overheard = 0;
        self.is_frame_over |= self.antic.line == SHOWN_LINES.end;
    }

    /// Does ANTIC's work in one of the first cycles, and goes on for as long as it takes them for itself. Gives the
    /// cycle that it has come to.
    #[inline]
    fn step_antic(&mut self, mut x: u32) -> u32 {
        if x == 0 {
            let Some(byte) = self.antic.fetch_missiles(&self.memory) else { return 0 };
            self.gtia.offer_missiles(byte, self.antic.line, 0);
            x = 1;
        }
        if x == 1 {
            self.antic.begin_line(&self.memory);
            self.follow_antic();
            if self.antic.first_fetch() == Some(1) && self.antic.is_in_picture() {
                self.gtia.offer_missiles(self.antic.last_fetched, self.antic.line, 2);
            }
            if !self.antic.has_stolen_early(1) {
                return 1;
            }
            x = 2;
        }
        if x < 6 {
            if self.antic.next_step(x) != x {
                return x;
            }
            let bytes = self.antic.fetch_players(x, &self.memory);
            if bytes != self.gtia.player_graphics() {
                self.offer_players(bytes, x);
            }
            x = 6;
        }
        if self.antic.next_step(x) == x { self.step_antic_late(x) } else { x }
    }

    /// Those that were fetched from cycle `from` on.
    #[inline(never)]
    fn offer_players(&mut self, bytes: [u8; 4], from: u32) {
        for x in from as usize..6 {
            self.gtia.offer_player(x - 2, bytes[x - 2], self.antic.line, 2 * x);
        }
    }

    #[inline(never)]
    fn step_antic_late(&mut self, mut x: u32) -> u32 {
        loop {
            if self.antic.step_late(x, &self.memory) {
                (self.nmi, self.is_dli) = (true, self.antic.nmi_cause == antic::DLI);
            }
            if x == 7 {
                self.follow_antic();
            }
            if !self.antic.has_stolen_early(x) || self.overheard as u16 != 0 {
                return x;
            }
            x += 1;
            if self.antic.next_step(x) != x {
                return x;
            }
        }
    }

    /// GTIA takes the first stolen cycle of a line for the missiles' DMA, and counts on to the players' from there,
    /// whether or not ANTIC makes those fetches.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_antic(&mut self) {
        self.clock.leave_out(self.antic.stolen());
        self.slow_blocks = self.memory.read_only | self.antic.blocks();
        self.overheard = self.antic.strays();
        if self.gtia.takes_players() && !self.antic.fetches_players() && self.antic.is_in_picture() {
            cold_path();
            self.overheard |= self.antic.first_fetch().map_or(0, |first| 0b11_1100 << first);
        }
    }

    #[cold]
    fn overhear_before(&mut self, next: u32) {
        if self.overheard << 1 >> next & 1 == 0 {
            return;
        }
        let x = next - 1;
        match self.antic.first_fetch().filter(|_| x < 8) {
            Some(first) => {
                let is_stolen = self.antic.has_stolen_early(x) || self.antic.stolen() >> x & 1 != 0;
                let byte = if is_stolen { self.antic.last_fetched } else { self.data_bus };
                self.gtia.offer_player((x - first - 2) as usize, byte, self.antic.line, 2 * x as usize);
            }
            None => self.antic.catch_stray(x, self.data_bus),
        }
    }

    fn follow_pia(&mut self, x: u32) {
        self.fetch_through(x);
        self.memory.switch(self.pia.memory_port());
        self.slow_blocks = self.memory.read_only | self.antic.blocks();
        self.serial.set_lines(self.pia.sends_command(), self.pia.runs_motor(), self.clock.at(x));
        self.pokey.plan(&self.serial);
        self.clock.cut(x);
    }

    #[inline(never)]
    pub(crate) fn read_chip(&mut self, address: u16, outlets: &mut Outlets) -> u8 {
        let x = self.clock.x();
        match address.to_be_bytes() {
            [GTIA, register] if register & 0x1f < gtia::TRIG0 => {
                self.draw(x + 1, 2 * x as usize + 2, outlets);
            }
            [PIA, _] => {
                if self.irq {
                    self.clock.cut(x);
                }
                return self.pia.read(address);
            }
            _ => {}
        }
        self.peek_chip(address, x)
    }

    /// A write in the present cycle, to anywhere.
    #[inline(never)]
    pub(crate) fn store(&mut self, address: u16, value: u8, outlets: &mut Outlets) {
        match address.to_be_bytes() {
            // A kernel makes more of these than of all the rest.
            [GTIA, register] if register & 0x1f < gtia::COLPM0 => {
                self.gtia.write_object(register & 0x1f, value, 2 * self.clock.x() as usize);
            }
            _ => self.store_elsewhere(address, value, outlets),
        }
    }

    #[inline(never)]
    fn store_elsewhere(&mut self, address: u16, value: u8, outlets: &mut Outlets) {
        let block = block_bit(address);
        if block & self.memory.read_only & !CHIP_BLOCKS != 0 {
            return;
        }
        let x = self.clock.x();
        let (now, clock) = (self.clock.at(x), 2 * x as usize);
        match address.to_be_bytes() {
            [GTIA, register] => {
                let register = register & 0x1f;
                if let Some(end) = gtia::wants_picture(register, clock, outlets.rows.is_some()) {
                    self.draw(x + 1, end, outlets);
                } else if register == gtia::CONSOL {
                    self.run_pokey(now, outlets);
                }
                self.gtia.write(register, value);
            }
            [POKEY, register] => {
                self.run_pokey(now, outlets);
                self.pokey.write(register & 15, value, now, &self.serial);
                self.clock.cut(x);
            }
            [PIA, _] => {
                self.run_pokey(now, outlets);
                self.pia.write(address, value);
                self.follow_pia(x);
            }
            [ANTIC, register] => {
                match register & 15 {
                    antic::WSYNC => self.clock.wait_for_sync(x),
                    register => {
                        self.draw(
                            x + 1 + u32::from(register == antic::CHBASE && x + 1 < antic::LAST_DMA),
                            clock + 2,
                            outlets,
                        );
                        self.antic.write(register, value, x);
                        self.follow_antic();
                    }
                }
                self.clock.cut(x);
            }
            _ if is_chip(address) => {}
            _ => {
                self.fetch_through(x);
                self.memory.view[usize::from(address)] = value;
            }
        }
    }
}
