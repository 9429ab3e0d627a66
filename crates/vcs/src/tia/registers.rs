//! What writing each register does to the picture, and how long it takes to do it.

use super::object::RESET_COUNT;
use super::{BALL, BLANK, Canvas, LINE, M0, P0, P1, Tia, mixer};

pub(crate) const VSYNC: u8 = 0x00;
pub(crate) const VBLANK: u8 = 0x01;
pub(crate) const WSYNC: u8 = 0x02;
const RSYNC: u8 = 0x03;
pub(super) const NUSIZ0: u8 = 0x04;
const NUSIZ1: u8 = 0x05;
pub(super) const COLUP0: u8 = 0x06;
const COLUBK: u8 = 0x09;
pub(super) const CTRLPF: u8 = 0x0a;
pub(super) const REFP0: u8 = 0x0b;
const REFP1: u8 = 0x0c;
pub(super) const PF0: u8 = 0x0d;
const PF2: u8 = 0x0f;
pub(super) const RESP0: u8 = 0x10;
const RESBL: u8 = 0x14;
pub(crate) const AUDC0: u8 = 0x15;
pub(crate) const AUDV1: u8 = 0x1a;
pub(super) const GRP0: u8 = 0x1b;
pub(super) const GRP1: u8 = 0x1c;
const ENABL: u8 = 0x1f;
pub(super) const HMP0: u8 = 0x20;
const HMBL: u8 = 0x24;
pub(super) const VDELP0: u8 = 0x25;
const VDELBL: u8 = 0x27;
pub(super) const RESMP0: u8 = 0x28;
const RESMP1: u8 = 0x29;
pub(super) const HMOVE: u8 = 0x2a;
const HMCLR: u8 = 0x2b;
const CXCLR: u8 = 0x2c;

/// Each register's name, and the bits of a write that it takes notice of.
#[rustfmt::skip]
pub(crate) const WRITABLE: [(&str, u8); 45] = [
    ("VSYNC", 0x02), ("VBLANK", 0xc2), ("WSYNC", 0), ("RSYNC", 0), ("NUSIZ0", 0x37), ("NUSIZ1", 0x37),
    ("COLUP0", 0xfe), ("COLUP1", 0xfe), ("COLUPF", 0xfe), ("COLUBK", 0xfe), ("CTRLPF", 0x37), ("REFP0", 0x08),
    ("REFP1", 0x08), ("PF0", 0xf0), ("PF1", 0xff), ("PF2", 0xff), ("RESP0", 0), ("RESP1", 0), ("RESM0", 0),
    ("RESM1", 0), ("RESBL", 0), ("AUDC0", 0x0f), ("AUDC1", 0x0f), ("AUDF0", 0x1f), ("AUDF1", 0x1f),
    ("AUDV0", 0x0f), ("AUDV1", 0x0f), ("GRP0", 0xff), ("GRP1", 0xff), ("ENAM0", 0x02), ("ENAM1", 0x02),
    ("ENABL", 0x02), ("HMP0", 0xf0), ("HMP1", 0xf0), ("HMM0", 0xf0), ("HMM1", 0xf0), ("HMBL", 0xf0),
    ("VDELP0", 0x01), ("VDELP1", 0x01), ("VDELBL", 0x01), ("RESMP0", 0x02), ("RESMP1", 0x02), ("HMOVE", 0),
    ("HMCLR", 0), ("CXCLR", 0),
];

/// Colour clocks from the end of the write until it tells.
#[inline]
fn delay(register: u8) -> u64 {
    match register {
        VBLANK | REFP0 | REFP1 | GRP0..=ENABL => 1,
        PF0..=PF2 | HMP0..=HMBL | HMCLR => 2,
        RSYNC => 3,
        HMOVE => 6,
        _ => 0,
    }
}

impl Tia {
    /// A write that ends at `clock`. The chip runs ahead by the delay: the next write cannot tell any sooner.
    #[inline]
    pub(crate) fn write(&mut self, register: u8, value: u8, clock: u64, canvas: &mut Canvas) {
        if register == RSYNC {
            // The counter is reset before it can end the blank, so a line that is cut off there clocks no object.
            self.catch_up(clock, canvas);
            if self.position < self.blank_end {
                self.blank_end = LINE;
            }
        }
        if canvas.is_some() || !matches!(register, COLUP0..=COLUBK) {
            self.catch_up(clock + delay(register), canvas);
        }
        let nth = |first: u8| usize::from(register - first);
        let (x, in_blank) = (self.position.saturating_sub(BLANK), self.position < self.blank_end);
        match register {
            VBLANK => self.vertical_blank = value & 2 != 0,
            RSYNC if self.position > 0 => self.end_line(),
            NUSIZ0 | NUSIZ1 => {
                self.caught_up(P0 + nth(NUSIZ0)).set_copies(value & 7, in_blank);
                self.caught_up(M0 + nth(NUSIZ0)).set_width(value & 7, value >> 4 & 3);
            }
            COLUP0..=COLUBK => self.colours.registers[nth(COLUP0)] = value & 0xfe,
            CTRLPF => {
                self.playfield.reflect(value & 1 != 0, x);
                (self.colours.score_mode, self.colours.playfield_in_front) = (value & 2 != 0, value & 4 != 0);
                self.caught_up(BALL).set_width(0, value >> 4 & 3);
            }
            REFP0 | REFP1 => {
                self.reflected[nth(REFP0)] = value & 8 != 0;
                self.show(nth(REFP0));
            }
            PF0..=PF2 => self.playfield.write(register - PF0, value, x),
            RESP0..=RESBL => {
                // With no clock to load it, the counter is a step or two further on when the blank ends.
                let early = u8::from(in_blank) + u8::from(in_blank && self.position < BLANK + 5);
                self.caught_up(nth(RESP0)).reset(RESET_COUNT + early);
            }
            GRP0..=ENABL => {
                self.graphics[nth(GRP0)] = value;
                self.show(nth(GRP0));
                match register {
                    GRP0 => self.latch(P1),
                    GRP1 => [P0, BALL].into_iter().for_each(|index| self.latch(index)),
                    _ => {}
                }
            }
            HMP0..=HMBL => self.objects[nth(HMP0)].motion = value >> 4 ^ 8,
            VDELP0..=VDELBL => {
                let index = [P0, P1, BALL][nth(VDELP0)];
                self.delayed[index] = value & 1 != 0;
                self.show(index);
            }
            RESMP0 | RESMP1 => {
                let player = self.caught_up(P0 + nth(RESMP0)).clone();
                self.caught_up(M0 + nth(RESMP0)).lock_to(&player, value & 2 != 0);
                self.show(M0 + nth(RESMP0));
            }
            HMOVE => self.start_motion(),
            HMCLR => self.objects.iter_mut().for_each(|object| object.motion = 8),
            CXCLR => self.collisions = 0,
            _ => {}
        }
        if in_blank && matches!(register, GRP0..=ENABL) {
            self.collide_at_rest();
        }
    }

    /// Cycles from the end of a write at `clock` to the start of a line.
    #[inline]
    pub(crate) fn cycles_to_line_start(&self, clock: u64) -> u8 {
        ((LINE - self.beam(clock).1) % LINE / 3) as u8
    }

    #[inline]
    fn caught_up(&mut self, index: usize) -> &mut super::Object {
        self.objects[index].catch_up(self.object_clocks);
        &mut self.objects[index]
    }

    #[inline]
    fn latch(&mut self, index: usize) {
        self.delayed_graphics[index] = self.graphics[index];
        if self.delayed[index] {
            self.show(index);
        }
    }

    /// Hands an object the graphics that the registers now give it.
    #[inline]
    fn show(&mut self, index: usize) {
        let byte = if self.delayed[index] { self.delayed_graphics[index] } else { self.graphics[index] };
        let graphics = match self.reflected.get(index) {
            Some(true) => byte,
            Some(false) => byte.reverse_bits(),
            None => byte >> 1 & u8::from(!self.objects[index].is_locked()),
        };
        self.objects[index].set_graphics(graphics);
        self.showing = self.showing & !(1 << index) | u8::from(graphics != 0) << index;
    }

    /// Objects that the blank caught in mid-scan stay lit through it, and can be made to collide there.
    #[inline]
    fn collide_at_rest(&mut self) {
        let latches = self.open_latches() & mixer::LATCHES_AMONG[usize::from(self.showing & 31)];
        if latches != 0 {
            let showing = self.showing;
            let lit = (0..=BALL).filter(|&index| showing >> index & 1 != 0 && self.caught_up(index).is_lit());
            let lit = lit.map(|index| 1 << index).sum::<usize>();
            self.collisions |= mixer::LATCHES_AMONG[lit];
        }
    }
}
