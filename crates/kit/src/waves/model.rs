//! What the generators do, frame by frame. `games/starwake/generators.asm` is the same in Z80.

use std::ops::RangeInclusive;

use super::{Plan, Waves};

pub(super) const MOST_GENERATORS: usize = 3;
/// Frames from the check of one generator to that of the next.
pub(super) const CHECK_EVERY: u16 = 32;
/// Generators nearer than this, in pixels, are too close.
pub(super) const SPACING: u8 = 24;
/// The most frames for which a spawn is put off.
pub(super) const PATIENCE: u8 = 20;
/// A third of the way round. Two other generators can spoil only two of three such places.
pub(super) const SIDESTEP: u8 = 85;
/// In 256ths of a pixel a frame.
pub(super) const SPEEDS: [i16; 8] = [-320, -128, -128, 0, 0, 128, 128, 320];
/// Added at each step of the xorshift, so that near seeds soon part and none is stuck at 0.
pub(super) const STIR: u16 = 0x3D4B;

/// How generators keep apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// Distance is measured round the wrap, and a spawn is put off only so long.
    Round,
    /// The article's rule: 255 is far from 1, and a spawn may be put off for ever.
    Naive,
}

/// An enemy that a generator offers. The game drops it if no slot is free, which the generator never learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    /// Frames from the start of the stage.
    pub distance: u16,
    pub position: u8,
    /// Counted from 0, in the order of the file.
    pub kind: u8,
}

#[derive(Clone, Copy, Default)]
struct Emitter {
    /// Idle at 0.
    count: u8,
    /// In 256ths of a pixel.
    position: u16,
    speed: i16,
    countdown: u8,
    period: u8,
    kind: u8,
    waited: u8,
}

impl Emitter {
    fn pixel(self) -> u8 {
        self.position.to_be_bytes()[0]
    }
}

struct Random(u16);

impl Random {
    fn byte(&mut self) -> u8 {
        self.0 ^= self.0 << 7;
        self.0 ^= self.0 >> 9;
        self.0 ^= self.0 << 8;
        self.0 = self.0.wrapping_add(STIR);
        self.0.to_be_bytes()[0]
    }

    fn below(&mut self, limit: usize) -> usize {
        (usize::from(self.byte()) * limit) >> 8
    }

    fn within(&mut self, range: &RangeInclusive<u8>) -> u8 {
        range.start() + self.below(range.len()) as u8
    }
}

struct Sky {
    emitters: [Emitter; MOST_GENERATORS],
    spacing: Spacing,
}

impl Sky {
    fn is_crowded(&self, number: usize, pixel: u8) -> bool {
        let others = self.emitters.iter().enumerate().filter(|(other, it)| *other != number && it.count > 0);
        others.map(|(_, it)| it.pixel().abs_diff(pixel)).any(|apart| match self.spacing {
            Spacing::Round => apart.min(apart.wrapping_neg()) < SPACING,
            Spacing::Naive => apart < SPACING,
        })
    }

    fn restart(&mut self, number: usize, mut random: Random, waves: &Waves, plan: &Plan) {
        random.byte();
        let mut pixel = random.byte();
        while self.is_crowded(number, pixel) {
            pixel = pixel.wrapping_add(SIDESTEP);
        }
        let speed = SPEEDS[random.below(SPEEDS.len())];
        let kind = plan.kinds[random.below(plan.kinds.len())];
        let period = random.within(&waves.kinds[usize::from(kind)].period);
        let count = random.within(&plan.count);
        let position = u16::from(pixel) << 8;
        self.emitters[number] =
            Emitter { count, position, speed, countdown: period, period, kind, waited: 0 };
    }

    /// Moves a busy generator on by a frame, and tells whether it spawns.
    fn step(&mut self, number: usize) -> bool {
        let mut it = self.emitters[number];
        it.position = it.position.wrapping_add_signed(it.speed);
        let is_patient = self.spacing == Spacing::Naive || it.waited < PATIENCE;
        let mut spawns = false;
        if it.countdown > 1 {
            it.countdown -= 1;
        } else if is_patient && self.is_crowded(number, it.pixel()) {
            it.waited = it.waited.wrapping_add(1);
        } else {
            it = Emitter { count: it.count - 1, countdown: it.period, waited: 0, ..it };
            spawns = true;
        }
        self.emitters[number] = it;
        spawns
    }
}

impl Waves {
    /// All of a stage's spawns, in order. The numbers are those of [`Waves::plans`].
    pub fn spawns(&self, stage: usize, difficulty: usize, spacing: Spacing) -> Vec<Spawn> {
        let stage = &self.stages[stage];
        let plan = &stage.plans[difficulty];
        let mut sky = Sky { emitters: Default::default(), spacing };
        let mut spawns = Vec::new();
        for distance in 0..stage.length {
            let checked = usize::from(distance / CHECK_EVERY % 4);
            if distance % CHECK_EVERY == 0 && checked < plan.generators && sky.emitters[checked].count == 0 {
                sky.restart(checked, Random(stage.seed.wrapping_add(distance)), self, plan);
            }
            for number in 0..MOST_GENERATORS {
                if sky.emitters[number].count > 0 && sky.step(number) {
                    let it = sky.emitters[number];
                    spawns.push(Spawn { distance, position: it.pixel(), kind: it.kind });
                }
            }
        }
        spawns
    }
}
