//! What a debugger is shown of GTIA: its registers, and what it chooses for a pixel.

use std::ops::Range;

use beamrace_machine::{Ingredient, Reading};

use super::paint::layers_of;
use super::priority::Priority;
use super::{
    BACKGROUND, COLPM0, CONSOL, FIFTH_PLAYER, GRACTL, GRAFM, GRAFP0, Gtia, PRIOR, SIZEM, SIZEP0,
    TAKES_MISSILES, TAKES_PLAYERS, TRIG0, VDELAY,
};

const BASE: u32 = 0xd000;
const PF3: usize = 7;
#[rustfmt::skip]
const WRITTEN: [&str; 30] = [
    "HPOSP0", "HPOSP1", "HPOSP2", "HPOSP3", "HPOSM0", "HPOSM1", "HPOSM2", "HPOSM3", "SIZEP0", "SIZEP1", "SIZEP2",
    "SIZEP3", "SIZEM", "GRAFP0", "GRAFP1", "GRAFP2", "GRAFP3", "GRAFM", "COLPM0", "COLPM1", "COLPM2", "COLPM3",
    "COLPF0", "COLPF1", "COLPF2", "COLPF3", "COLBK", "PRIOR", "VDELAY", "GRACTL",
];
#[rustfmt::skip]
const READ: [&str; TRIG0 as usize + 2] = [
    "M0PF", "M1PF", "M2PF", "M3PF", "P0PF", "P1PF", "P2PF", "P3PF", "M0PL", "M1PL", "M2PL", "M3PL", "P0PL", "P1PL",
    "P2PL", "P3PL", "TRIG0", "TRIG1",
];

/// What shows in a pixel, and the register that colours it.
pub(crate) struct Winner {
    /// The players are 0 to 3, and the missiles 4 to 7.
    pub(crate) object: Option<usize>,
    pub(crate) is_playfield: bool,
    pub(crate) colour: Ingredient,
}

pub(crate) fn ingredient(register: u8) -> Ingredient {
    Ingredient::new(WRITTEN[usize::from(register)], BASE + u32::from(register))
}

impl Gtia {
    fn written(&self, register: u8) -> u8 {
        let (players, missiles) = self.objects.split_at(4);
        let packed =
            |bits: fn(&super::Object) -> u8| (0..4).map(|nth| bits(&missiles[nth]) << (2 * nth)).sum();
        let nth = |first: u8| usize::from(register - first);
        match register {
            ..SIZEP0 => self.objects[nth(0)].position,
            SIZEP0..SIZEM => players[nth(SIZEP0)].size,
            SIZEM => packed(|missile| missile.size),
            GRAFP0..GRAFM => players[nth(GRAFP0)].graphics,
            GRAFM => packed(|missile| missile.graphics >> 6),
            COLPM0..PRIOR => self.colours[nth(COLPM0)],
            PRIOR => self.prior,
            VDELAY => self.vertical_delay,
            GRACTL.. => self.control,
        }
    }

    pub(crate) fn readings(&self) -> Vec<Reading> {
        let written = WRITTEN.into_iter().zip(0..).map(|(name, register)| {
            Reading::byte(name, self.written(register)).at(BASE + u32::from(register))
        });
        let read = READ.into_iter().zip(0..).chain([("CONSOL", CONSOL)]);
        written.chain(read.map(|(name, register)| Reading::byte(name, self.read(register)))).collect()
    }

    /// Whether a player, or as the fifth the missiles, takes its graphics from DMA.
    pub(crate) fn takes(&self, index: usize) -> bool {
        self.control & if index < 4 { TAKES_PLAYERS } else { TAKES_MISSILES } != 0
    }

    /// The register that holds the graphics of a player, or as the fifth of the missiles.
    pub(crate) fn graphics_register(index: usize) -> Ingredient {
        ingredient(GRAFP0 + index as u8)
    }

    /// `None` if it has already dealt with this colour clock. ANTIC must have sent the line's signals.
    pub(crate) fn winner(mut self, clock: usize, is_hires: bool, window: &Range<usize>) -> Option<Winner> {
        if self.clock > clock || self.object_clocks.iter().any(|&done| usize::from(done) > clock) {
            return None;
        }
        self.run_objects(clock + 1);
        self.catch_up(clock, is_hires, Some(window), None);
        let objects = self.trail.0.take_objects(clock);
        let (field, is_lit) = self.playfield_at(clock, window);
        // With a bit of its own in each colour register, the mixture shows which are chosen.
        let marks = std::array::from_fn(|register| 1_u8.unbounded_shl(register as u32));
        let chosen = Priority::new(self.prior, marks).colour(field | layers_of(objects, self.prior));
        let register = (chosen.trailing_zeros() as usize).min(BACKGROUND);
        let is_fifth = self.prior & FIFTH_PLAYER != 0;
        let colour_of = |object: usize| if object >= 4 && is_fifth { PF3 } else { object % 4 };
        let object = (0..8).find(|&object| objects >> object & 1 != 0 && colour_of(object) == register);
        let register = if is_lit && object.is_none() && self.is_hires { super::PF1 } else { register };
        Some(Winner {
            object,
            is_playfield: field != 0 || is_lit,
            colour: ingredient(COLPM0 + register as u8),
        })
    }
}
