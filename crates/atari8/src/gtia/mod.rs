//! GTIA: colours, players and missiles, collisions, the triggers and the console's keys.
//!
//! It lags behind the beam. A write to an object runs only that object, and the picture is made when a colour or a
//! collision is touched. With no picture wanted, it looks only at the colour clocks in which an object is lit.

mod collisions;
pub(crate) mod inspection;
mod objects;
mod paint;
mod priority;
mod trail;

use std::ops::Range;

use objects::Object;
use trail::Trail;

use crate::television::{Television, WIDTH};
use crate::{LINE, Unseen};

const HPOSM3: u8 = 0x07;
const SIZEP0: u8 = 0x08;
const SIZEP3: u8 = 0x0b;
const SIZEM: u8 = 0x0c;
const GRAFP0: u8 = 0x0d;
const GRAFM: u8 = 0x11;
pub(crate) const COLPM0: u8 = 0x12;
const COLBK: u8 = 0x1a;
const PRIOR: u8 = 0x1b;
const VDELAY: u8 = 0x1c;
const GRACTL: u8 = 0x1d;
const HITCLR: u8 = 0x1e;
pub(crate) const CONSOL: u8 = 0x1f;
pub(crate) const TRIG0: u8 = 0x10;
const TRIG3: u8 = 0x13;
const PAL: u8 = 0x14;

const PF1: usize = 5;
const BACKGROUND: usize = 8;
const FIFTH_PLAYER: u8 = 0x10;
const TAKES_MISSILES: u8 = 1;
const TAKES_PLAYERS: u8 = 2;
const LATCHES_TRIGGERS: u8 = 4;
const SPEAKER: u8 = 8;

/// Nothing shows or collides until after this colour clock.
const HIRES_LATCHED: usize = 32;
/// The colour clocks from the start of a write's cycle until it tells.
const POSITION_DELAY: usize = 5;
const SHAPE_DELAY: usize = 3;

pub(crate) const CLOCKS: usize = 2 * LINE as usize;

/// What ANTIC sends in each colour clock of the line, with room for a byte that runs past its end.
pub(crate) type Signals = [u8; 272];
/// The two pixels of each colour clock that is shown.
pub(crate) type Row = [[u8; 2]; WIDTH / 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gtia {
    /// The colour clocks of this line that are done.
    clock: usize,
    /// The four players, then the missiles, and a bit for each that may have something to show.
    objects: [Object; 8],
    active: u8,
    /// GRAFM, as the missiles hold it between them.
    missile_graphics: u8,
    /// The colour clocks that each has run through.
    object_clocks: [u8; 8],
    colours: [u8; 9],
    prior: u8,
    /// Set by ANTIC in each line's blank, and cleared for the rest of the line by any of GTIA's own modes.
    is_hires: bool,
    vertical_delay: u8,
    control: u8,
    /// A byte for each object: the other players that it has touched, above the playfields.
    collisions: u64,
    television: Television,
    triggers: u8,
    latched_triggers: u8,
    pub(crate) console_keys: u8,
    /// Those that are held for the operating system to see, until it hands over to a program.
    pub(crate) boot_keys: u8,
    console_output: u8,
    signals: Unseen<Signals>,
    has_signals: Unseen<bool>,
    trail: Unseen<Trail>,
}

/// The colour clock up to which the picture must be made before a write whose cycle starts at `clock`, if any.
#[inline]
pub(crate) fn wants_picture(register: u8, clock: usize, is_drawn: bool) -> Option<usize> {
    let delay = match register {
        HITCLR => 3,
        COLPM0..=COLBK if is_drawn => 1,
        PRIOR => 2,
        _ => return None,
    };
    Some(clock + delay).filter(|&end| end > HIRES_LATCHED)
}

impl Gtia {
    pub(crate) fn new(television: Television) -> Self {
        Self {
            clock: 0,
            objects: [Object::default(); 8],
            active: 0,
            missile_graphics: 0,
            object_clocks: [0; 8],
            colours: [0; 9],
            prior: 0,
            is_hires: false,
            vertical_delay: 0,
            control: 0,
            collisions: 0,
            television,
            triggers: 15,
            latched_triggers: 15,
            console_keys: 0,
            boot_keys: 0,
            console_output: 0,
            signals: Unseen([0; _]),
            has_signals: Unseen(false),
            trail: Unseen(Trail::EMPTY),
        }
    }

    /// For ANTIC to fill.
    #[inline]
    pub(crate) fn signals(&mut self) -> &mut Signals {
        self.has_signals.0 = true;
        &mut self.signals.0
    }

    pub(crate) fn takes_players(&self) -> bool {
        self.control & TAKES_PLAYERS != 0
    }

    pub(crate) fn is_speaker_on(&self) -> bool {
        self.console_output & SPEAKER != 0
    }

    pub(crate) fn set_triggers(&mut self, triggers: u8) {
        self.triggers = triggers;
        self.latched_triggers =
            triggers & if self.control & LATCHES_TRIGGERS != 0 { self.latched_triggers } else { 15 };
    }

    #[inline]
    pub(crate) fn end_line(&mut self) {
        (self.clock, self.object_clocks) = (0, [0; 8]);
        if std::mem::take(&mut self.has_signals.0) {
            self.signals.0.fill(0);
        }
    }

    /// Runs an object up to a colour clock.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_object(&mut self, index: usize, end: usize) {
        let (start, end) = (self.object_clocks[index], end.min(CLOCKS) as u8);
        self.object_clocks[index] = start.max(end);
        let object = &mut self.objects[index];
        if object.shows_in(start..end) {
            object.run(start..end, index, &mut self.trail.0);
            if object.is_idle() {
                self.active &= !(1 << index);
            }
        }
    }

    #[inline(never)]
    fn set_position(&mut self, index: usize, position: u8, clock: usize) {
        self.run_object(index % 8, clock + POSITION_DELAY);
        self.objects[index % 8].position = position;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_graphics(&mut self, index: usize, graphics: u8, clock: usize) {
        self.run_object(index, clock + SHAPE_DELAY);
        self.objects[index].graphics = graphics;
        self.active = self.active & !(1 << index) | u8::from(!self.objects[index].is_idle()) << index;
    }

    #[inline(never)]
    fn set_player_graphics(&mut self, player: usize, graphics: u8, clock: usize) {
        self.set_graphics(player % 4, graphics, clock);
    }

    #[inline(never)]
    fn set_missile_graphics(&mut self, graphics: u8, clock: usize) {
        self.missile_graphics = graphics;
        for missile in 0..4 {
            self.set_graphics(4 + missile, graphics >> (2 * missile) << 6, clock);
        }
    }

    #[inline(never)]
    fn set_sizes(&mut self, objects: Range<usize>, sizes: u8, clock: usize) {
        for (nth, index) in objects.enumerate() {
            self.run_object(index, clock + SHAPE_DELAY);
            self.objects[index].size = sizes >> (2 * nth) & 3;
        }
    }

    /// Runs every object up to a colour clock.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run_objects(&mut self, end: usize) {
        let mut waiting = self.active;
        while waiting != 0 {
            self.run_object(waiting.trailing_zeros() as usize % 8, end);
            waiting &= waiting - 1;
        }
        if end < CLOCKS {
            self.object_clocks = self.object_clocks.map(|clock| clock.max(end as u8));
        }
    }

    /// The colour clocks in which the objects need the playfield's signals.
    #[inline]
    pub(crate) fn lit_clocks(&self) -> Range<usize> {
        self.trail.0.extent()
    }

    /// Makes the picture and the collisions up to a colour clock that the objects have reached. `window` is where
    /// ANTIC has a playfield, or `None` in the vertical blank.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn catch_up(
        &mut self,
        end: usize,
        is_hires: bool,
        window: Option<&Range<usize>>,
        mut row: Option<&mut Row>,
    ) {
        let clocks = self.clock..end.min(CLOCKS);
        if clocks.is_empty() {
            return;
        }
        self.clock = clocks.end;
        self.is_hires =
            (if clocks.start <= HIRES_LATCHED { is_hires } else { self.is_hires }) && self.prior < 0x40;
        if let (Some(row), Some(window)) = (&mut row, window) {
            self.paint_playfield(&clocks, window, row);
        }
        if !self.trail.0.is_empty() {
            self.paint_objects(clocks.end, window, row);
        }
    }

    #[inline]
    pub(crate) fn player_graphics(&self) -> [u8; 4] {
        [0, 1, 2, 3].map(|player| self.objects[player].graphics)
    }

    /// VDELAY, if it counts on this line. A delayed object takes its byte of DMA only on odd ones.
    #[inline]
    fn delayed(&self, line: u32) -> u8 {
        if line & 1 == 0 { self.vertical_delay } else { 0 }
    }

    /// A byte of DMA, in the cycle that starts at a colour clock.
    #[inline]
    pub(crate) fn offer_player(&mut self, player: usize, byte: u8, line: u32, clock: usize) {
        if byte != self.objects[player].graphics
            && self.takes_players()
            && self.delayed(line) >> (4 + player) & 1 == 0
        {
            self.set_player_graphics(player, byte, clock);
        }
    }

    #[inline]
    pub(crate) fn offer_missiles(&mut self, byte: u8, line: u32, clock: usize) {
        if byte != self.missile_graphics && self.control & TAKES_MISSILES != 0 {
            let delayed = self.delayed(line);
            let kept: u8 = (0..4).map(|missile| (3 * (delayed >> missile & 1)) << (2 * missile)).sum();
            let graphics = self.missile_graphics & kept | byte & !kept;
            if graphics != self.missile_graphics {
                self.set_missile_graphics(graphics, clock);
            }
        }
    }

    /// It must have caught up for a register below TRIG0.
    pub(crate) fn read(&self, register: u8) -> u8 {
        let (hits, number) = (self.collisions.to_le_bytes(), usize::from(register & 3));
        match register {
            0x0..0x4 => hits[4 + number] & 15,
            0x4..0x8 => hits[number] & 15,
            0x8..0xc => hits[4 + number] >> 4,
            0xc..TRIG0 => hits[number] >> 4,
            TRIG0..=TRIG3 => self.latched_triggers >> number & 1,
            PAL if self.television == Television::Pal => 1,
            CONSOL => !(self.console_keys | self.boot_keys | self.console_output) & 15,
            _ => 15,
        }
    }

    /// A write to a register below COLPM0, whose cycle starts at a colour clock.
    #[inline]
    pub(crate) fn write_object(&mut self, register: u8, value: u8, clock: usize) {
        let nth = |first: u8| usize::from(register - first);
        match register {
            ..=HPOSM3 => self.set_position(nth(0), value, clock),
            SIZEP0..=SIZEP3 => self.set_sizes(nth(SIZEP0)..nth(SIZEP0) + 1, value, clock),
            SIZEM => self.set_sizes(4..8, value, clock),
            GRAFP0..GRAFM => self.set_player_graphics(nth(GRAFP0), value, clock),
            _ => self.set_missile_graphics(value, clock),
        }
    }

    /// A write to any other. The picture must be as far on as [`wants_picture`] says.
    #[inline]
    pub(crate) fn write(&mut self, register: u8, value: u8) {
        match register {
            COLPM0..=COLBK => self.colours[usize::from(register - COLPM0)] = value & 0xfe,
            PRIOR => self.prior = value,
            VDELAY => self.vertical_delay = value,
            GRACTL => {
                self.control = value;
                self.set_triggers(self.triggers);
            }
            HITCLR => self.collisions = 0,
            _ => self.console_output = value,
        }
    }
}
