//! What writing each register does to the picture, and how long it takes to do it.

use super::object::{RESET_COUNT, REVERSED};
use super::{BALL, BLANK, Canvas, LINE, M0, M1, P0, P1, Tia, mixer};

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
const ENAM0: u8 = 0x1d;
const ENAM1: u8 = 0x1e;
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
    /// It does not catch up at all for a write that makes no difference to the pixels on the way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write(&mut self, register: u8, value: u8, clock: u64, canvas: &mut Canvas) {
        if matches!(register, COLUP0..=COLUBK) {
            if canvas.is_some() {
                self.write_colour(register, value, clock, canvas);
            } else {
                self.set_colour(register, value);
            }
            return;
        }
        self.due = clock + delay(register);
        let is_same = std::mem::replace(&mut self.written[usize::from(register)], value) == value;
        match register {
            VBLANK | NUSIZ0..=PF2 | VDELP0..=RESMP1 if is_same => {}
            PF0..=PF2 => self.write_playfield(register, value, canvas),
            GRP0 => self.write_graphics::<P0>(value, canvas),
            GRP1 => self.write_graphics::<P1>(value, canvas),
            ENAM0 => self.write_graphics::<M0>(value, canvas),
            ENAM1 => self.write_graphics::<M1>(value, canvas),
            ENABL => self.write_graphics::<BALL>(value, canvas),
            HMP0..=HMBL | HMCLR if self.pulse.is_none() => self.set_motion(register, value),
            _ => self.write_control(register, value, canvas),
        }
    }

    #[inline]
    fn set_colour(&mut self, register: u8, value: u8) {
        self.colours.registers[usize::from(register - COLUP0) % 4] = value & 0xfe;
    }

    #[inline]
    fn set_motion(&mut self, register: u8, value: u8) {
        match self.objects.get_mut(usize::from(register - HMP0)) {
            Some(object) => object.motion = value >> 4 ^ 8,
            None => self.objects.iter_mut().for_each(|object| object.motion = 8),
        }
    }

    #[inline(never)]
    fn write_colour(&mut self, register: u8, value: u8, clock: u64, canvas: &mut Canvas) {
        if self.colours.registers[usize::from(register - COLUP0)] != value & 0xfe {
            self.catch_up(clock, canvas);
            self.set_colour(register, value);
        }
    }

    #[inline]
    fn write_playfield(&mut self, register: u8, value: u8, canvas: &mut Canvas) {
        self.catch_up(self.due, canvas);
        self.playfield.write(register - PF0, value, self.position.saturating_sub(BLANK));
    }

    /// Objects draw from their own copies, so the registers can be set before it is known whether to catch up.
    #[inline(never)]
    fn write_graphics<const OBJECT: usize>(&mut self, value: u8, canvas: &mut Canvas) {
        let latched: &[usize] = match OBJECT {
            P0 => &[P1],
            P1 => &[P0, BALL],
            _ => &[],
        };
        self.graphics[OBJECT] = value;
        let is_changed = self.graphics_for(OBJECT) != self.objects[OBJECT].graphics();
        let mut others_changed = [false; 2];
        for (&index, is_changed) in latched.iter().zip(&mut others_changed) {
            let old = std::mem::replace(&mut self.delayed_graphics[index], self.graphics[index]);
            *is_changed = self.delayed[index] && old != self.graphics[index];
        }
        let is_in_picture =
            (self.blank_end.into()..LINE.into()).contains(&self.due.wrapping_sub(self.line_start));
        if !is_changed
            && others_changed == [false; 2]
            && (is_in_picture || self.open_latches_among_objects() == 0)
        {
            return;
        }
        self.catch_up(self.due, canvas);
        if is_changed {
            self.show(OBJECT);
        }
        for (&index, is_changed) in latched.iter().zip(others_changed) {
            if is_changed {
                self.show(index);
            }
        }
        if self.position < self.blank_end && self.open_latches_among_objects() != 0 {
            self.collide_at_rest();
        }
    }

    #[inline(never)]
    fn write_control(&mut self, register: u8, value: u8, canvas: &mut Canvas) {
        if register == RSYNC {
            // The counter is reset before it can end the blank, so a line that is cut off there clocks no object.
            self.catch_up(self.due - delay(RSYNC), canvas);
            if self.position < self.blank_end {
                self.blank_end = LINE;
            }
        }
        self.catch_up(self.due, canvas);
        let nth = |first: u8| usize::from(register - first);
        let (x, in_blank) = (self.position.saturating_sub(BLANK), self.position < self.blank_end);
        match register {
            VBLANK => self.vertical_blank = value & 2 != 0,
            RSYNC if self.position > 0 => self.end_line(),
            NUSIZ0 | NUSIZ1 => {
                self.caught_up(P0 + nth(NUSIZ0)).set_copies(value & 7, in_blank);
                self.caught_up(M0 + nth(NUSIZ0)).set_width(value & 7, value >> 4 & 3);
            }
            CTRLPF => {
                self.playfield.reflect(value & 1 != 0, x);
                (self.colours.score_mode, self.colours.playfield_in_front) = (value & 2 != 0, value & 4 != 0);
                self.caught_up(BALL).set_width(0, value >> 4 & 3);
            }
            REFP0 | REFP1 => {
                self.reflected[nth(REFP0)] = value & 8 != 0;
                self.show(nth(REFP0));
            }
            RESP0..=RESBL => {
                // With no clock to load it, the counter is a step or two further on when the blank ends.
                let early = u8::from(in_blank) + u8::from(in_blank && self.position < BLANK + 5);
                self.caught_up(nth(RESP0)).reset(RESET_COUNT + early);
            }
            HMP0..=HMBL | HMCLR => self.set_motion(register, value),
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
            CXCLR => self.collisions = 0,
            _ => {}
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

    /// What the registers give an object to draw.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn graphics_for(&self, index: usize) -> u8 {
        let byte = if self.delayed[index] { self.delayed_graphics[index] } else { self.graphics[index] };
        match self.reflected.get(index) {
            Some(true) => byte,
            Some(false) => REVERSED[usize::from(byte)],
            None => byte >> 1 & u8::from(!self.objects[index].is_locked()),
        }
    }

    /// Hands an object the graphics that the registers now give it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn show(&mut self, index: usize) {
        let graphics = self.graphics_for(index);
        self.objects[index].set_graphics(graphics);
        self.showing = self.showing & !(1 << index) | u8::from(graphics != 0) << index;
    }

    #[inline]
    fn open_latches_among_objects(&self) -> u16 {
        if self.vertical_blank {
            0
        } else {
            mixer::LATCHES_AMONG[usize::from(self.showing & 31)] & !self.collisions
        }
    }

    /// Objects that the blank caught in mid-scan stay lit through it, and can be made to collide there.
    #[inline(never)]
    fn collide_at_rest(&mut self) {
        let mut lit = 0;
        for (index, object) in self.objects.iter_mut().enumerate() {
            if self.showing >> index & 1 != 0 && !object.stays_dark(self.object_clocks, 0) {
                object.catch_up(self.object_clocks);
                lit |= usize::from(object.is_lit()) << index;
            }
        }
        self.collisions |= mixer::LATCHES_AMONG[lit];
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::WIDTH;
    use super::*;

    const LINES: u32 = 40;

    /// Catches up a pixel at a time, with no object lagging, and takes every write for a change.
    fn write_eagerly(tia: &mut Tia, register: u8, value: u8, clock: u64, canvas: &mut Canvas) {
        for clock in tia.line_start + u64::from(tia.position)..=clock + delay(register) {
            tia.settle(clock, canvas);
        }
        tia.written[usize::from(register)] = !value;
        tia.write(register, value, clock, canvas);
        if matches!(register, GRP0..=ENABL)
            && tia.position < tia.blank_end
            && tia.open_latches_among_objects() != 0
        {
            tia.collide_at_rest();
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn lagging_past_writes_changes_no_pixel_and_no_collision(
            values: [u8; 2],
            writes in prop::collection::vec((NUSIZ0..=CXCLR, 0..3_usize, 3..12_u64), 250),
        ) {
            let [mut lazy, mut unseen, mut eager] = [(); 3].map(|()| Tia::new(0..LINES));
            let [mut picture, mut eager_picture] = [(); 2].map(|()| vec![0; WIDTH * LINES as usize]);
            let (canvas, eager_canvas) = (&mut Some(&mut picture[..]), &mut Some(&mut eager_picture[..]));
            let mut clock = 0;
            for (register, choice, cycles) in writes {
                let value = values.get(choice).copied().unwrap_or(0);
                clock += 3 * cycles;
                for (tia, canvas) in [(&mut lazy, &mut *canvas), (&mut unseen, &mut None)] {
                    tia.write(register, value, clock, canvas);
                }
                write_eagerly(&mut eager, register, value, clock, eager_canvas);
                for tia in [&lazy, &unseen] {
                    let mut tia = tia.clone();
                    tia.settle(clock, &mut None);
                    prop_assert_eq!(tia.collisions, eager.collisions);
                }
            }
            lazy.settle(clock, canvas);
            prop_assert!(picture == eager_picture);
        }
    }
}
