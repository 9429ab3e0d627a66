//! The P7 phosphor: a blue flash over a yellow-green layer that glows on.
//!
//! The glow is not one exponential: most of it is gone in a second, yet a faint trail stays for several.
//! So each spot holds three charges. Only lit spots are kept, since a frame lights a few hundred of a million.

use beamrace_machine::{Nanos, Picture};

use crate::tube::POINTS_ACROSS;

pub(crate) const BLUE: [f32; 3] = [0.56, 0.74, 1.0];
pub(crate) const GREEN: [f32; 3] = [0.66, 0.86, 0.16];

struct Layer {
    half_life: f32,
    /// How much of the way to full charge one point of normal intensity takes it.
    gain: f32,
}

/// The flash, the afterglow and its long tail.
const LAYERS: [Layer; 3] = [
    Layer { half_life: 0.011, gain: 0.9 },
    Layer { half_life: 0.2, gain: 0.16 },
    Layer { half_life: 1.6, gain: 0.03 },
];
/// Beam energy at each intensity, from -4 to 3.
const ENERGY: [f32; 8] = [0.2, 0.32, 0.48, 0.7, 1.0, 1.25, 1.55, 1.9];
/// A spot whose tail is under this share of a normal point's is too dim to see.
const DARK: f32 = 0.1;
/// The side of a patch, in screen points. The beam is about this wide, so points in one patch share phosphor.
const PATCH: usize = 4;
const NO_SPOT: u32 = u32::MAX;

/// A round blob of light, to be added to whatever is under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// In screen points from the centre, y upward.
    pub centre: [f32; 2],
    /// The standard deviation of its bell curve, in screen points.
    pub spread: f32,
    /// At its centre. 1 is full white, and more is clipped after adding.
    pub colour: [f32; 3],
}

impl Glow {
    /// How many spreads from its centre a glow is drawn.
    pub const REACH: f32 = 3.0;
    /// A glow with less spread than this many pixels twinkles as it moves.
    pub const NARROWEST_PIXELS: f32 = 0.6;

    /// Widened and dimmed if it is narrower than this.
    #[must_use]
    pub fn at_least(self, spread: f32) -> Self {
        let spread = spread.max(self.spread);
        Self { spread, colour: self.colour.map(|channel| channel * self.spread / spread), ..self }
    }

    /// The share of the light that is left at this many spreads from the centre, along one axis.
    pub fn falloff(spreads: f32) -> f32 {
        let bell = |at: f32| libm::expf(-0.5 * at * at);
        ((bell(spreads) - bell(Self::REACH)) / (1.0 - bell(Self::REACH))).max(0.0)
    }
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    x: i16,
    y: i16,
    charge: [f32; 3],
}

fn cell(x: i16, y: i16) -> usize {
    let axis = |coordinate: i16| (coordinate as usize).wrapping_add(POINTS_ACROSS / 2) % POINTS_ACROSS;
    axis(y) * POINTS_ACROSS + axis(x)
}

fn patch(spot: &Spot) -> usize {
    let cell = cell(spot.x, spot.y);
    cell / POINTS_ACROSS / PATCH * (POINTS_ACROSS / PATCH) + cell % POINTS_ACROSS / PATCH
}

#[derive(Clone, Debug)]
pub struct Phosphor {
    spots: Vec<Spot>,
    /// For each place on the screen, its index in `spots`.
    cells: Vec<u32>,
}

impl Default for Phosphor {
    fn default() -> Self {
        Self { spots: Vec::new(), cells: vec![NO_SPOT; POINTS_ACROSS * POINTS_ACROSS] }
    }
}

impl Phosphor {
    /// Lets the length of a frame go by, and lights its points.
    pub fn expose(&mut self, picture: &Picture, length: Nanos) {
        self.fade(length);
        for point in &picture.points {
            let index = &mut self.cells[cell(point.x, point.y)];
            if *index == NO_SPOT {
                *index = self.spots.len() as u32;
                self.spots.push(Spot { x: point.x, y: point.y, charge: [0.0; 3] });
            }
            let energy = ENERGY[(point.intensity + 4) as usize % ENERGY.len()];
            for (charge, layer) in self.spots[*index as usize].charge.iter_mut().zip(&LAYERS) {
                // A weak beam cannot charge a spot fully, however often it comes.
                *charge += (energy - *charge).max(0.0) * layer.gain;
            }
        }
    }

    pub fn glows(&self) -> impl Iterator<Item = Glow> {
        let mut crowding = vec![0.0_f32; (POINTS_ACROSS / PATCH).pow(2)];
        for spot in &self.spots {
            crowding[patch(spot)] += spot.charge[0].max(spot.charge[1]).min(1.0);
        }
        self.spots.iter().flat_map(move |spot| {
            // Phosphor saturates, or an outline of close points would be a white blob.
            let share = 1.0 / (0.25 + 0.75 * crowding[patch(spot)]).max(1.0);
            let [flash, afterglow, tail] = spot.charge;
            let glow = |spread: f32, blue: f32, green: f32| Glow {
                centre: [spot.x.into(), spot.y.into()],
                spread,
                colour: std::array::from_fn(|channel| {
                    share * (blue * BLUE[channel] + green * GREEN[channel])
                }),
            };
            // The eye sees a faint glow as brighter than it is.
            let green = 0.2 * afterglow + 0.11 * tail.sqrt();
            // It also blends the flashes of a spot that is lit again and again, which a monitor's frames do not.
            let blue = (1.7 * afterglow * afterglow).clamp(flash, 5.0 * flash).min(1.6);
            let is_fresh = blue > 0.02;
            [
                Some(glow(1.9, 0.0, green)),
                is_fresh.then(|| glow(1.15 + 0.25 * blue, 1.6 * blue, 0.0)),
                is_fresh.then(|| glow(7.0, 0.045 * blue, 0.0)),
            ]
            .into_iter()
            .flatten()
        })
    }

    fn fade(&mut self, time: Nanos) {
        let kept = LAYERS.map(|layer| libm::exp2f(-(time.seconds() as f32) / layer.half_life));
        let mut index = 0;
        while let Some(spot) = self.spots.get_mut(index) {
            for (charge, kept) in spot.charge.iter_mut().zip(kept) {
                // Left to shrink, the flash would become a subnormal number, and those are slow.
                *charge = if *charge < 1e-4 { 0.0 } else { *charge * kept };
            }
            if spot.charge[2] >= DARK * LAYERS[2].gain {
                index += 1;
                continue;
            }
            let dark = self.spots.swap_remove(index);
            self.cells[cell(dark.x, dark.y)] = NO_SPOT;
            if let Some(moved) = self.spots.get(index) {
                self.cells[cell(moved.x, moved.y)] = index as u32;
            }
        }
    }
}
