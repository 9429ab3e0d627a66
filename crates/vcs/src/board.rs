//! The main board: which chip answers at an address, and the clock that they share.

use beamrace_machine::{Location, Output, Sound};
use beamrace_mos6502::Bus;

use crate::LONGEST_FRAME;
use crate::cartridge::{Cartridge, Place};
use crate::riot::Riot;
use crate::television::Television;
use crate::tia::audio::{Audio, Speaker};
use crate::tia::inputs::Inputs;
use crate::tia::registers::{AUDC0, AUDV1, VBLANK, VSYNC, WSYNC};
use crate::tia::{Canvas, LINE, Tia};

pub(crate) const CYCLES_PER_LINE: u64 = LINE as u64 / 3;
/// The bits of a TIA read that keep what was last on the bus.
pub(crate) const UNDRIVEN: u8 = 0x3f;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chip {
    Tia,
    Ram,
    Riot,
    Cartridge,
}

impl Chip {
    /// Only A12, A9 and A7 are decoded.
    #[inline]
    pub(crate) fn at(address: u16) -> Self {
        match address & 0x1280 {
            0x0080 => Self::Ram,
            0x0280 => Self::Riot,
            0x0000 | 0x0200 => Self::Tia,
            _ => Self::Cartridge,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// How many have ended since power-on.
    pub(crate) cycles: u64,
    pub(crate) frame_start: u64,
    /// The cycle by which the frame is over. The end of VSYNC brings it forward.
    pub(crate) frame_end: u64,
    /// The lines in the frame, once VSYNC has ended it.
    pub(crate) synced_lines: Option<u32>,
    in_vsync: bool,
    data_bus: u8,
    /// The cycle at which WSYNC last let the processor go, and how many it had held it for.
    release: (u64, u8),
    pub(crate) television: Television,
    pub(crate) tia: Tia,
    pub(crate) audio: Audio,
    pub(crate) inputs: Inputs,
    pub(crate) riot: Riot,
    pub(crate) cartridge: Cartridge,
}

/// Where the picture and the sound go, if anywhere.
#[derive(Default)]
pub(crate) struct Outlets<'a> {
    canvas: Canvas<'a>,
    sound: Option<&'a mut Sound>,
}

impl<'a> Outlets<'a> {
    pub(crate) fn new(output: &'a mut Output, television: Television) -> Self {
        let canvas = output.picture.as_mut().map(|picture| {
            picture.raster.take_if(|raster| raster.height() != television.shown_lines().len());
            &mut picture.raster.get_or_insert_with(|| television.blank_raster()).pixels[..]
        });
        Self { canvas, sound: output.sound.as_mut() }
    }
}

impl Board {
    pub(crate) fn new(television: Television, riot: Riot, cartridge: Cartridge) -> Self {
        Self {
            cycles: 0,
            frame_start: 0,
            frame_end: u64::from(LONGEST_FRAME) * CYCLES_PER_LINE,
            synced_lines: None,
            in_vsync: false,
            data_bus: 0,
            release: (0, 0),
            television,
            tia: Tia::new(television.shown_lines()),
            audio: Audio::new(),
            inputs: Inputs::default(),
            riot,
            cartridge,
        }
    }

    /// The packed [`Location`] of an address, with the banks as they are.
    #[inline]
    pub(crate) fn locate(&self, address: u16) -> u32 {
        let image_offset = match self.cartridge.place(address) {
            Place::Rom(offset) if Chip::at(address) == Chip::Cartridge => Some(offset),
            _ => None,
        };
        Location { address: address.into(), image_offset }.pack()
    }

    /// The cycles for which WSYNC held the processor, if the last bus cycle was a write to it.
    #[inline]
    pub(crate) fn just_held(&self) -> Option<u64> {
        let (released, held) = self.release;
        (released == self.cycles && held > 0).then_some(held.into())
    }

    /// The TIA must have caught up for its collisions to be right.
    pub(crate) fn peek(&self, address: u16) -> u8 {
        match Chip::at(address) {
            Chip::Ram => self.riot.ram[usize::from(address & 0x7f)],
            Chip::Riot => self.riot.peek(address, self.cycles),
            Chip::Cartridge => self.cartridge.peek(address),
            Chip::Tia => match address & 0xf {
                register @ 0..8 => self.tia.collisions(register as u8),
                register => u8::from(self.inputs.is_high(usize::from(register - 8), self.cycles)) << 7,
            },
        }
    }

    /// Brings the picture and the sound up to now.
    pub(crate) fn settle(&mut self, outlets: &mut Outlets) {
        self.tia.settle(3 * self.cycles, &mut outlets.canvas);
        let mut speaker = self.speaker(outlets);
        self.audio.catch_up(self.cycles, speaker.as_mut());
    }

    /// Starts the next frame, and gives the cycles in this one.
    pub(crate) fn end_frame(&mut self, outlets: &mut Outlets) -> u64 {
        self.settle(outlets);
        let length = self.cycles - std::mem::replace(&mut self.frame_start, self.cycles);
        if let Some(sound) = &mut outlets.sound {
            sound.end_frame(self.television.cycle() * length);
        }
        self.tia.line -= self.synced_lines.take().unwrap_or(self.tia.line);
        self.frame_end = self.cycles + u64::from(LONGEST_FRAME) * CYCLES_PER_LINE;
        length
    }

    fn speaker<'a>(&self, outlets: &'a mut Outlets) -> Option<Speaker<'a>> {
        let sound = outlets.sound.as_deref_mut()?;
        Some(Speaker { sound, frame_start: self.frame_start, cycle: self.television.cycle() })
    }

    #[inline(never)]
    fn read_chip(&mut self, address: u16, outlets: &mut Outlets) -> u8 {
        match Chip::at(address) {
            Chip::Cartridge => self.cartridge.read(address, self.data_bus),
            Chip::Riot => self.riot.read(address, self.cycles),
            _ => {
                if address & 8 == 0 {
                    self.tia.catch_up(3 * self.cycles, &mut outlets.canvas);
                }
                self.peek(address) | self.data_bus & UNDRIVEN
            }
        }
    }

    #[inline(never)]
    fn write_chip(&mut self, address: u16, value: u8, outlets: &mut Outlets) {
        match Chip::at(address) {
            Chip::Cartridge => self.cartridge.write(address, value),
            Chip::Riot => self.riot.write(address, value, self.cycles),
            _ => {
                self.cartridge.snoop(address, value);
                self.write_tia(address as u8 & 0x3f, value, outlets);
            }
        }
    }

    /// WSYNC's wait is taken at once, so that no read need look for it. But it holds the processor only at its
    /// next read, so a write that comes straight after it goes back to before the wait.
    #[inline]
    fn write_tia(&mut self, register: u8, value: u8, outlets: &mut Outlets) {
        let (released, held) = self.release;
        let mut wait = 0;
        if self.cycles == released + 1 && held > 0 {
            self.cycles -= u64::from(held);
            wait = held - 1;
        }
        let clock = 3 * self.cycles;
        match register {
            WSYNC => wait = self.tia.cycles_to_line_start(clock),
            VSYNC => {
                if std::mem::replace(&mut self.in_vsync, value & 2 != 0) && !self.in_vsync {
                    (self.frame_end, self.synced_lines) = (0, Some(self.tia.beam(clock).0));
                }
            }
            AUDC0..=AUDV1 => self.audio.write(register - AUDC0, value, self.cycles, self.speaker(outlets)),
            _ => {
                if register == VBLANK {
                    self.inputs.write_vblank(value, self.cycles);
                }
                self.tia.write(register, value, clock, &mut outlets.canvas);
            }
        }
        self.cycles += u64::from(wait);
        self.release = (self.cycles, wait);
    }
}

/// The board as the processor sees it.
pub(crate) struct Wired<'a, 'b> {
    pub(crate) board: &'a mut Board,
    pub(crate) outlets: &'a mut Outlets<'b>,
}

impl Bus for Wired<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        let board = &mut *self.board;
        board.cycles += 1;
        board.data_bus = match board.cartridge.plain_rom(address) {
            Some(value) => value,
            None if Chip::at(address) == Chip::Ram => board.riot.ram[usize::from(address & 0x7f)],
            None => board.read_chip(address, self.outlets),
        };
        board.data_bus
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dummy_read(&mut self, address: u16) {
        self.read(address);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        let board = &mut *self.board;
        board.cycles += 1;
        board.data_bus = value;
        if Chip::at(address) == Chip::Ram {
            board.riot.ram[usize::from(address & 0x7f)] = value;
        } else {
            board.write_chip(address, value, self.outlets);
        }
    }
}
