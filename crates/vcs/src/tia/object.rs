//! A player, missile or ball: a counter that goes round once a line, and a scan that it starts.
//!
//! An object is clocked only while the beam is in the picture, and by HMOVE. It lags behind those clocks until
//! someone looks at it, and then jumps from one start signal to the next.

use super::{Pixels, WIDTH, ones};

/// An age by which every scan is over.
const IDLE: u8 = 63;
/// The count at which the main copy is started. The others start 16, 32 and 64 clocks later.
const START: usize = 156;
/// What a reset loads in the picture. In blank it loads one or two more.
pub(super) const RESET_COUNT: u8 = 157;

/// For each NUSIZ and count, the clocks until a copy has been started.
static UNTIL_START: [[u8; WIDTH]; 8] = {
    const COPIES: [&[usize]; 8] =
        [&[0], &[0, 16], &[0, 32], &[0, 16, 32], &[0, 64], &[0], &[0, 32, 64], &[0]];
    let mut table = [[u8::MAX; WIDTH]; 8];
    let mut entry = 0;
    while entry < 8 * WIDTH {
        let (copies, count, mut copy) = (entry / WIDTH, entry % WIDTH, 0);
        while copy < COPIES[copies].len() {
            let wait = ((START + COPIES[copies][copy] + WIDTH - count) % WIDTH + 1) as u8;
            if wait < table[copies][count] {
                table[copies][count] = wait;
            }
            copy += 1;
        }
        entry += 1;
    }
    table
};

/// Each byte with its bits made 1, 2, 4 and 8 pixels wide.
pub(super) static STRETCHED: [[u64; 256]; 4] = {
    let mut table = [[0; 256]; 4];
    let mut entry = 0;
    while entry < 4 * 256 * 8 {
        let (power, byte, bit) = (entry / 2048, entry / 8 % 256, entry % 8);
        table[power][byte] |= ((byte >> bit & 1) as u64 * ((1 << (1 << power)) - 1)) << (bit << power);
        entry += 1;
    }
    table
};

/// Each byte from its last bit to its first, which takes most hosts a dozen instructions to work out.
pub(super) static REVERSED: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Player,
    Missile,
    Ball,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Object {
    kind: Kind,
    /// How many of the picture's clocks it has had.
    clocked: u32,
    count: u8,
    /// Clocks since the last start signal.
    age: u8,
    copies: u8,
    /// Each graphics bit is two to this power wide.
    size: u8,
    /// The first to be drawn is bit 0. A missile or ball has only that one.
    graphics: u8,
    /// The age at which each graphics bit begins, and the last ends, in a scan that was disturbed.
    edges: Option<[u8; 9]>,
    /// Whether it is lit at each age: in the present scan, and in an undisturbed one.
    shape: u64,
    regular_shape: u64,
    /// A player takes two clocks of a scan to narrow. These are left for the next scan, which starts as a wide one.
    unnarrowed: u8,
    /// A missile that is locked to its player starts no scan.
    locked: bool,
    /// The HMOVE pulse at which it stops taking them.
    pub(super) motion: u8,
    pub(super) moving: bool,
    /// Whether the ball's last start signal came among HMOVE pulses in the picture.
    pub(super) is_jostled: bool,
}

#[cold]
fn disturbed_shape(graphics: u8, edges: &[u8; 9]) -> u64 {
    let lit = (0..8).filter(|bit| graphics >> bit & 1 != 0);
    lit.map(|bit| ones(edges[bit + 1].into()) ^ ones(edges[bit].into())).sum()
}

impl Object {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            clocked: 0,
            count: 0,
            age: IDLE,
            copies: 0,
            size: 0,
            graphics: 0,
            edges: None,
            shape: 0,
            regular_shape: 0,
            unnarrowed: 0,
            locked: false,
            motion: 8,
            moving: false,
            is_jostled: false,
        }
    }

    /// Gives it these clocks besides the picture's.
    #[inline]
    pub(super) fn owe(&mut self, clocks: u32) {
        self.clocked = self.clocked.wrapping_sub(clocks);
    }

    /// Takes all that it is owed, the picture having given `clocks`.
    #[inline]
    pub(super) fn catch_up(&mut self, clocks: u32) {
        let (owed, lap) = (clocks.wrapping_sub(self.clocked), WIDTH as u32);
        if owed != 0 {
            // One lap wipes out all that came before it, but for a late start.
            self.run::<false>(if owed > 3 * lap { 2 * lap + owed % lap } else { owed });
            self.clocked = clocks;
        }
    }

    /// Whether it is plain, with no catching up, that [`Object::draw`] would give nothing.
    #[inline]
    pub(super) fn stays_dark(&self, clocks: u32, length: u32) -> bool {
        clocks.wrapping_sub(self.clocked) + length <= self.until_start(self.count.into())
            && self.shape >> self.age == 0
    }

    #[inline]
    fn until_start(&self, count: u32) -> u32 {
        UNTIL_START[usize::from(self.copies & 7)][count as usize].into()
    }

    /// Which of the next clocks, at most a span, it is lit for.
    #[inline]
    pub(super) fn draw(&mut self, clocks: u32, length: u32) -> Pixels {
        self.catch_up(clocks);
        self.clocked = clocks.wrapping_add(length);
        self.run::<true>(length)
    }

    #[inline]
    fn run<const DRAWS: bool>(&mut self, length: u32) -> Pixels {
        let mut pixels = self.shape >> self.age;
        let (mut done, mut count) = (0, u32::from(self.count));
        loop {
            let wait = self.until_start(count);
            if done + wait > length || self.locked {
                break;
            }
            done += wait;
            count = (count + wait) % WIDTH as u32;
            (self.age, self.edges, self.shape) = (0, None, self.regular_shape);
            if self.unnarrowed > 0 {
                self.delay_scan();
            }
            if DRAWS {
                pixels = pixels & ones(done) | self.shape << done;
            }
        }
        self.count = ((count + length - done) % WIDTH as u32) as u8;
        self.age = (u32::from(self.age) + length - done).min(IDLE.into()) as u8;
        pixels
    }

    #[cold]
    fn delay_scan(&mut self) {
        let (mut edges, late) = (self.edges(), std::mem::take(&mut self.unnarrowed));
        edges[0] += 1;
        for edge in &mut edges[1..] {
            *edge += late;
        }
        self.edges = Some(edges);
        self.set_graphics(self.graphics);
    }

    /// Whether it is lit while it gets no clock. It must have caught up, as for all that follows.
    #[inline]
    pub(super) fn is_lit(&self) -> bool {
        self.shape >> self.age & 1 != 0
    }

    #[inline]
    pub(super) fn graphics(&self) -> u8 {
        self.graphics
    }

    /// This alone needs no catching up, since no timing depends on it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn set_graphics(&mut self, graphics: u8) {
        self.graphics = graphics;
        self.regular_shape = STRETCHED[usize::from(self.size & 3)][usize::from(graphics)] << self.lead();
        self.shape = self.edges.as_ref().map_or(self.regular_shape, |edges| disturbed_shape(graphics, edges));
    }

    /// The clocks from a start signal to the first pixel.
    #[inline]
    fn lead(&self) -> u8 {
        if self.kind == Kind::Player { 5 + u8::from(self.size > 0) } else { 4 }
    }

    fn edges(&self) -> [u8; 9] {
        let last = if self.kind == Kind::Player { 8 } else { 1 };
        self.edges
            .unwrap_or_else(|| std::array::from_fn(|bit| self.lead() + (bit.min(last) << self.size) as u8))
    }

    fn is_scanning(&self) -> bool {
        self.age < self.edges()[8]
    }

    fn end_scan(&mut self) {
        (self.age, self.edges) = (IDLE, None);
    }

    /// Lights a missile or ball for these ages in its present scan.
    fn light(&mut self, from: u8, to: u8) {
        self.edges = Some(std::array::from_fn(|bit| if bit == 0 { from } else { to }));
        self.set_graphics(self.graphics);
    }

    /// A reset also sets back the counter's two-bit clock divider, which a start signal on its way still needs.
    pub(super) fn reset(&mut self, count: u8) {
        (self.count, self.is_jostled) = (count, false);
        let (phase, in_blank) = (count - RESET_COUNT, count != RESET_COUNT);
        if self.kind == Kind::Ball {
            (self.age, self.edges, self.shape) = (phase, None, self.regular_shape);
        } else if self.age < 4 {
            self.age = phase;
        } else if self.kind == Kind::Missile && self.is_scanning() {
            match (self.size, self.age - 4) {
                (2 | 3, drawn) => self.age = 4 + (drawn & 4) + phase,
                (0 | 1, _) if in_blank => self.age = IDLE,
                (1, 0) => self.age += 1,
                _ => {}
            }
        }
    }

    /// Locks a missile, or lets it go from the middle of its player.
    pub(super) fn lock_to(&mut self, player: &Self, locked: bool) {
        if self.locked && !locked {
            let behind = [5, 8, 12][usize::from(player.size)];
            self.count = ((usize::from(player.count) + WIDTH - behind) % WIDTH) as u8;
        }
        self.locked = locked;
    }

    pub(super) fn is_locked(&self) -> bool {
        self.locked
    }

    pub(super) fn copies(&self) -> u8 {
        self.copies
    }

    pub(super) fn size(&self) -> u8 {
        self.size
    }

    /// Where its main copy begins, if the next pixel to be drawn is `x`.
    pub(super) fn first_pixel(&self, x: u32) -> u32 {
        (x + u32::from(RESET_COUNT + self.lead()) + WIDTH as u32 - u32::from(self.count)) % WIDTH as u32
    }

    /// Sets a missile's or the ball's copies and width.
    pub(super) fn set_width(&mut self, copies: u8, size: u8) {
        self.copies = copies;
        if size != self.size {
            let was_scanning = self.is_scanning();
            (self.size, self.edges) = (size, None);
            if was_scanning && !self.is_scanning() && self.kind == Kind::Ball {
                self.light(4, self.age + 1);
            } else if !was_scanning || !self.is_scanning() {
                self.end_scan();
            }
            self.set_graphics(self.graphics);
        }
    }

    /// Sets a player's NUSIZ.
    pub(super) fn set_copies(&mut self, copies: u8, in_blank: bool) {
        let decoded_at = (usize::from(self.count) + WIDTH - 1 - usize::from(self.age)) % WIDTH;
        let table = |copies: u8| &UNTIL_START[usize::from(copies)];
        let is_withdrawn =
            self.age < 2 && table(copies)[decoded_at] != 1 && table(copies) != table(self.copies);
        if is_withdrawn || !self.is_scanning() {
            self.end_scan();
        }
        self.copies = copies;
        let size = u8::from(copies == 5) + 2 * u8::from(copies == 7);
        if size != self.size {
            let (end, until_start) = (self.edges()[8], table(copies)[usize::from(self.count)]);
            let clocks_left = end.saturating_sub(self.age).min(until_start - 1);
            let is_narrowed = size == 0 && !in_blank && (5..end).contains(&self.age);
            self.unnarrowed = if is_narrowed { 2_u8.saturating_sub(clocks_left) } else { 0 };
        }
        if size != self.size && self.age != IDLE {
            self.edges = self.resized_scan(size, in_blank);
        }
        self.size = size;
        self.set_graphics(self.graphics);
    }

    /// The edges of a scan whose size changes under way. The new size passes through latches that take a clock
    /// or two, and the step from bit to bit stays in phase with the start signal.
    fn resized_scan(&mut self, size: u8, in_blank: bool) -> Option<[u8; 9]> {
        let (age, blank, width) = (self.age, u8::from(in_blank), 1 << self.size);
        let last_old_clock = match (self.size, size) {
            (0, _) | (_, 0) if age < 3 + blank => return None,
            (0, _) => (age + 2 - blank).max(6),
            (_, 0) if age < 5 + blank => {
                self.age -= 1;
                return None;
            }
            (_, 0) => age + 2 - blank,
            _ if age < 6 => return None,
            _ if in_blank && (age - 6) % width == 0 => age,
            _ => age + 1 + width - (age - 6) % width,
        };
        let steps =
            (age + 1..IDLE).filter(|&clock| match if clock <= last_old_clock { self.size } else { size } {
                0 => clock > 5,
                size => clock > 6 && (clock - 6) % (1 << size) == 0,
            });
        let mut edges = self.edges();
        edges[1..].iter_mut().filter(|edge| **edge > age).zip(steps).for_each(|(edge, clock)| *edge = clock);
        Some(edges)
    }

    /// HMOVE pulses that go on into the picture widen or swallow a missile or ball, by where they fall against its
    /// start. This is the star field of Cosmic Ark. `since_pulse` is for the clock that it is about to get.
    pub(super) fn jostle(&mut self, since_pulse: u32) {
        let is_narrow = self.size < 2;
        match (self.kind, since_pulse) {
            (Kind::Missile, 2) if self.age == 3 && is_narrow => self.light(3, 5),
            (Kind::Missile, 1) if self.age == 3 => self.light(4, 4),
            // The ball's fate is settled at its start signal, four clocks sooner.
            (Kind::Ball, _) if usize::from(self.count) == START => self.is_jostled = true,
            (Kind::Ball, 3) if self.age == 3 && self.is_jostled && is_narrow => self.light(3, 5),
            (Kind::Ball, 2) if self.age == 3 && self.is_jostled => self.light(4, 4),
            _ => {}
        }
    }

    /// Before a pulse in the picture. A narrow ball that was started on the clock before comes a pixel early.
    pub(super) fn meet_pulse(&mut self) {
        if self.is_jostled && self.age == 0 && self.size < 2 {
            self.light(3, 3 + (1 << self.size));
        }
    }
}
