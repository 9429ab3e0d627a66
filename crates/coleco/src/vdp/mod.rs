//! The TMS9918A. It lags behind the processor, and catches up by whole lines, each as things stand when it begins.
//!
//! With no picture to draw it only looks at the sprites, for the status register.

mod inspection;
mod playfield;
mod slots;
mod sprites;

use beamrace_machine::{PowerOnNoise, Raster};

use crate::Settings;
use crate::television::{HEIGHT, LINE, WIDTH};
use slots::Slots;

pub(crate) const VRAM_SIZE: usize = 16 << 10;
/// The cycle in which line 0 first begins. A real one starts anywhere; this gives Gearcoleco's first interrupt.
const FIRST_TOP: u64 = 220;
pub(crate) const FIRST_BLANK: u64 = FIRST_TOP + HEIGHT as u64 * LINE;

const FRAME_FLAG: u8 = 0x80;
const FIFTH_FLAG: u8 = 0x40;
const COLLISION_FLAG: u8 = 0x20;
const SPRITE_NUMBER: u8 = 0x1f;

/// In register 0.
const BITMAP: u8 = 0x02;
/// In register 1.
const DISPLAY: u8 = 0x40;
const INTERRUPT: u8 = 0x20;
const TEXT: u8 = 0x10;
const MULTICOLOUR: u8 = 0x08;
const LARGE: u8 = 0x02;
const MAGNIFIED: u8 = 0x01;

/// In the second byte of a control write.
const TO_REGISTER: u8 = 0x80;
const FOR_WRITING: u8 = 0x40;

/// The last access to VRAM. It is carried out at once, and taken back if another comes before its slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Access {
    at: u64,
    /// The last cycle in which it still waits, and the last in which it might with the beam elsewhere in the line.
    waits_until: u64,
    may_wait_until: u64,
    /// What the byte of VRAM and the buffer held before it.
    byte: u8,
    buffer: u8,
}

/// An access that came too soon after the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Haste {
    pub(crate) gap: u64,
    pub(crate) needed: u64,
}

/// A byte that a port moved. The registers' offsets follow those of VRAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transfer {
    pub(crate) offset: u16,
    pub(crate) value: u8,
    pub(crate) is_write: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vdp {
    pub(crate) vram: Box<[u8; VRAM_SIZE]>,
    pub(crate) registers: [u8; 8],
    pub(crate) status: u8,
    address: u16,
    buffer: u8,
    /// Whether the first byte of a control write has come, and the second has not.
    pub(crate) is_half_written: bool,
    last_access: Option<Access>,
    /// Whether the interrupt output has risen since the processor last took an NMI.
    pub(crate) nmi: bool,
    /// When line 0 begins or began, the next line to deal with, and the cycles in a frame.
    top: u64,
    next_line: usize,
    frame: u64,
    sprites_in_a_line: usize,
    /// How often its ports have been used, and the last hasty access with its number in that count.
    pub(crate) touches: u64,
    pub(crate) haste: Option<(u64, Haste)>,
    /// What the last use of a port moved, if anything.
    pub(crate) transfer: Option<Transfer>,
}

impl Vdp {
    pub(crate) fn new(settings: &Settings, noise: &mut PowerOnNoise) -> Self {
        Self {
            vram: Box::new(std::array::from_fn(|_| noise.byte())),
            registers: [0; 8],
            status: 0,
            address: 0,
            buffer: 0,
            is_half_written: false,
            last_access: None,
            nmi: false,
            top: FIRST_TOP,
            next_line: 0,
            frame: settings.television.frame(),
            sprites_in_a_line: if settings.has_sprite_limit { sprites::LIMIT } else { sprites::COUNT },
            touches: 0,
            haste: None,
            transfer: None,
        }
    }

    fn has(&self, mode: u8) -> bool {
        self.registers[1] & mode != 0
    }

    fn is_interrupting(&self) -> bool {
        self.has(INTERRUPT) && self.status & FRAME_FLAG != 0
    }

    /// Why no NMI can come unless the program does something, if that is so.
    pub(crate) fn why_silent(&self) -> Option<&'static str> {
        match (self.nmi, self.has(INTERRUPT), self.is_interrupting()) {
            (false, false, _) => Some("the VDP's interrupt is off"),
            (false, _, true) => Some("the VDP's status has not been read since its last interrupt"),
            _ => None,
        }
    }

    /// The pixel and the line. Pixels from 256 and lines from 192 are outside the picture.
    pub(crate) fn beam(&self, now: u64) -> (i32, i32) {
        let cycle = (now + self.frame - FIRST_TOP) % self.frame;
        ((cycle % LINE * 3 / 2) as i32, (cycle / LINE) as i32)
    }

    #[inline]
    pub(crate) fn catch_up(&mut self, now: u64, raster: Option<&mut Raster>) {
        if now >= self.top + self.next_line as u64 * LINE {
            self.run_lines(now, raster);
        }
    }

    /// Whether the next use of the data port could change the sprites. It may take back the access before it.
    #[inline]
    pub(crate) fn is_among_sprites(&self) -> bool {
        let is_in = |register: usize, size: usize| {
            usize::from(self.address).wrapping_sub(self.table(register, size)) % VRAM_SIZE <= size
        };
        is_in(5, 0x80) || is_in(6, 0x800)
    }

    /// Whether this byte at the control port would set a register.
    #[inline]
    pub(crate) fn sets_register(&self, value: u8) -> bool {
        self.is_half_written && value & TO_REGISTER != 0
    }

    #[inline(never)]
    fn run_lines(&mut self, now: u64, mut raster: Option<&mut Raster>) {
        while now >= self.top {
            let begun = ((now - self.top) / LINE) as usize + 1;
            let lines = self.next_line..begun.min(HEIGHT);
            let mut rows =
                raster.as_mut().map(|raster| &mut raster.pixels.as_chunks_mut::<WIDTH>().0[lines.clone()]);
            for (line, row) in lines.clone().zip(rows.iter_mut().flat_map(|rows| rows.iter_mut())) {
                self.draw_playfield(line, row);
            }
            if self.has(DISPLAY) && !self.has(TEXT) {
                self.run_sprites(lines, rows);
            }
            if begun <= HEIGHT {
                self.next_line = begun;
                return;
            }
            self.nmi |= self.has(INTERRUPT) && !self.is_interrupting();
            self.status |= FRAME_FLAG;
            (self.top, self.next_line) = (self.top + self.frame, 0);
        }
    }

    pub(crate) fn read_status(&mut self) -> u8 {
        self.touches += 1;
        (self.is_half_written, self.transfer) = (false, None);
        let status = self.status;
        self.status &= SPRITE_NUMBER;
        status
    }

    #[inline]
    pub(crate) fn write_control(&mut self, now: u64, value: u8) {
        self.touches += 1;
        (self.last_access, self.transfer) = (None, None);
        let [low, high] = self.address.to_le_bytes();
        self.is_half_written = !self.is_half_written;
        if self.is_half_written {
            self.address = u16::from_le_bytes([value, high]);
            return;
        }
        self.address = u16::from_le_bytes([low, value]) % VRAM_SIZE as u16;
        if value & TO_REGISTER != 0 {
            let was_interrupting = self.is_interrupting();
            self.registers[usize::from(value & 7)] = low;
            self.transfer = Some(Transfer {
                offset: VRAM_SIZE as u16 + u16::from(value & 7),
                value: low,
                is_write: true,
            });
            self.nmi |= self.is_interrupting() && !was_interrupting;
        } else if value & FOR_WRITING == 0 {
            self.access(now, None);
        }
    }

    pub(crate) fn read_data(&mut self, now: u64) -> u8 {
        self.meet_last_access(now);
        let (byte, offset) = (self.buffer, self.address.wrapping_sub(1) % VRAM_SIZE as u16);
        self.transfer = Some(Transfer { offset, value: byte, is_write: false });
        self.access(now, None);
        byte
    }

    #[inline]
    pub(crate) fn write_data(&mut self, now: u64, value: u8) {
        self.meet_last_access(now);
        self.transfer = Some(Transfer { offset: self.address, value, is_write: true });
        self.access(now, Some(value));
    }

    #[inline]
    fn meet_last_access(&mut self, now: u64) {
        self.touches += 1;
        self.is_half_written = false;
        let Some(last) = self.last_access.filter(|last| now <= last.may_wait_until) else { return };
        self.haste =
            Some((self.touches, Haste { gap: now - last.at, needed: last.may_wait_until + 1 - last.at }));
        if now <= last.waits_until {
            self.address = self.address.wrapping_sub(1) % VRAM_SIZE as u16;
            (self.vram[usize::from(self.address)], self.buffer) = (last.byte, last.buffer);
        }
    }

    /// Writes a byte or reads one ahead, and steps the address.
    #[inline]
    fn access(&mut self, now: u64, written: Option<u8>) {
        // Text mode and the blank leave slots closer together than any two instructions.
        let is_busy = self.has(DISPLAY) && !self.has(TEXT) && now >= self.top;
        let slots = if self.has(MULTICOLOUR) { &Slots::MULTICOLOUR } else { &Slots::GRAPHICS };
        let byte = &mut self.vram[usize::from(self.address) % VRAM_SIZE];
        self.last_access = is_busy.then(|| Access {
            at: now,
            waits_until: now + slots.wait((now - self.top) % LINE),
            may_wait_until: now + slots.longest_wait(),
            byte: *byte,
            buffer: self.buffer,
        });
        *byte = written.unwrap_or(*byte);
        self.buffer = *byte;
        self.address = (self.address + 1) % VRAM_SIZE as u16;
    }

    #[inline]
    fn byte(&self, address: usize) -> u8 {
        self.vram[address % VRAM_SIZE]
    }

    /// Where the table that a register points to begins.
    #[inline]
    fn table(&self, register: usize, alignment: usize) -> usize {
        usize::from(self.registers[register]) * alignment % VRAM_SIZE
    }
}
