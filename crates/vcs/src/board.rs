//! The main board: which chip answers at an address, and the clock that they share.

use beamrace_machine::{Location, Nanos, Output, Sound, Unseen};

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

macro_rules! writes {
    ($($register:literal)*) => { [$(Board::write_register::<$register>),*] };
}

/// A function for each register, with the decoding folded away.
static TIA_WRITES: [fn(&mut Board, &mut Outlets, u8); 64] = writes!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
);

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
        if address & 0x1280 == 0x0080 {
            Self::Ram
        } else if address & 0x1080 == 0 {
            Self::Tia
        } else if address & 0x1000 == 0 {
            Self::Riot
        } else {
            Self::Cartridge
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
    /// The cycle at which the processor's loop hands back. It is brought forward by the frame's end, by a read of
    /// the timer, which may be part of a wait, and by whatever a [`Fetcher`](crate::cartridge::Fetcher) must not outlast.
    pub(crate) yield_at: Unseen<u64>,
    in_vsync: bool,
    pub(crate) data_bus: u8,
    /// The cycle at which WSYNC last let the processor go, and how many it had held it for.
    release: (u64, u8),
    /// Up to this cycle a write to the TIA needs care: just after WSYNC, or always if the cartridge snoops.
    care_until: u64,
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
            yield_at: Unseen(0),
            in_vsync: false,
            data_bus: 0,
            release: (0, 0),
            care_until: if cartridge.snoops() { u64::MAX } else { 0 },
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

    #[inline]
    pub(crate) fn time(&self) -> Nanos {
        self.television.cycle() * self.cycles
    }

    /// Here and below, the first test is free for an address in the zero page or the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_rom(&self, address: u16) -> Option<u8> {
        if address & 0x1000 == 0 { None } else { self.cartridge.plain_rom(address) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_ram(&self, address: u16) -> Option<(u32, u8)> {
        if address & 0x1000 == 0 { None } else { self.cartridge.plain_ram(address) }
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

    /// Ends the processor's loop after the present instruction.
    #[inline]
    pub(crate) fn hand_back(&mut self) {
        self.yield_at.0 = 0;
    }

    /// For an access that may choose a bank.
    #[inline]
    fn with_cartridge<T>(&mut self, access: impl FnOnce(&mut Cartridge) -> T) -> T {
        let result = access(&mut self.cartridge);
        if std::mem::take(&mut self.cartridge.has_switched.0) {
            self.hand_back();
        }
        result
    }

    /// Of anything but the RIOT's RAM.
    #[inline(never)]
    pub(crate) fn read_chip(&mut self, address: u16, outlets: &mut Outlets) -> u8 {
        match Chip::at(address) {
            Chip::Cartridge => {
                let floating = self.data_bus;
                self.with_cartridge(|cartridge| cartridge.read(address, floating))
            }
            Chip::Riot => {
                if address & 4 != 0 {
                    self.hand_back();
                }
                self.riot.read(address, self.cycles)
            }
            _ => {
                if address & 8 == 0 {
                    self.tia.catch_up(3 * self.cycles, &mut outlets.canvas);
                }
                self.peek(address) | self.data_bus & UNDRIVEN
            }
        }
    }

    /// To the cartridge, or a register of the RIOT.
    #[inline(never)]
    pub(crate) fn write_chip(&mut self, address: u16, value: u8) {
        match Chip::at(address) {
            Chip::Cartridge => self.with_cartridge(|cartridge| cartridge.write(address, value)),
            _ => self.riot.write(address, value, self.cycles),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write_tia(&mut self, address: u16, value: u8, outlets: &mut Outlets) {
        if self.cycles <= self.care_until {
            self.write_tia_with_care(address, value, outlets);
        } else {
            TIA_WRITES[usize::from(address & 0x3f)](self, outlets, value);
        }
    }

    /// WSYNC's wait is taken at once, so that no read need look for it. But it holds the processor only at its
    /// next read, so a write that comes straight after it goes back to before the wait.
    #[inline(never)]
    fn write_tia_with_care(&mut self, address: u16, value: u8, outlets: &mut Outlets) {
        self.with_cartridge(|cartridge| cartridge.snoop(address, value));
        let (register, (released, held)) = (address as u8 & 0x3f, self.release);
        let held = if self.cycles == released + 1 { held } else { 0 };
        self.cycles -= u64::from(held);
        TIA_WRITES[usize::from(register)](self, outlets, value);
        if held > 0 && register != WSYNC {
            self.hold(held - 1);
        }
    }

    fn write_register<const REGISTER: u8>(&mut self, outlets: &mut Outlets, value: u8) {
        let clock = 3 * self.cycles;
        match REGISTER {
            WSYNC => self.hold(self.tia.cycles_to_line_start(clock)),
            VSYNC => {
                if std::mem::replace(&mut self.in_vsync, value & 2 != 0) && !self.in_vsync {
                    self.synced_lines = Some(self.tia.beam(clock).0);
                    self.frame_end = 0;
                    self.hand_back();
                }
            }
            AUDC0..=AUDV1 => self.write_audio(REGISTER, value, outlets),
            _ => {
                if REGISTER == VBLANK {
                    self.inputs.write_vblank(value, self.cycles);
                }
                self.tia.write(REGISTER, value, clock, &mut outlets.canvas);
            }
        }
    }

    fn write_audio(&mut self, register: u8, value: u8, outlets: &mut Outlets) {
        self.audio.write(register - AUDC0, value, self.cycles, self.speaker(outlets));
    }

    #[inline]
    fn hold(&mut self, cycles: u8) {
        self.cycles += u64::from(cycles);
        self.release = (self.cycles, cycles);
        self.care_until = self.care_until.max(self.cycles + 1);
    }
}
