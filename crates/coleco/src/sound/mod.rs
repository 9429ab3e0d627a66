//! The two sound chips. Each lags until it is written to or the frame ends, and then goes from edge to edge.

mod ay;
mod sn;

use beamrace_machine::{Output, Sound};

use crate::television::CYCLE;
pub(crate) use ay::Ay;
pub(crate) use sn::Sn;

/// Both chips' tones change level every 16 cycles for each unit of their period.
const TONE_UNIT: u64 = 16;
/// A tone with a shorter period is above 22 kHz. It is heard as its average, which programs use to play samples.
const SHORTEST_HEARD: u16 = 6;

/// Where the chips' levels go, if anywhere.
pub(crate) struct Speaker<'a> {
    sound: Option<&'a mut Sound>,
    frame_start: u64,
}

impl<'a> Speaker<'a> {
    #[inline]
    pub(crate) fn new(output: &'a mut Output, frame_start: u64) -> Self {
        Self { sound: output.sound.as_mut(), frame_start }
    }

    fn is_on(&self) -> bool {
        self.sound.is_some()
    }

    /// Moves a voice from the level that it had to a new one.
    fn set(&mut self, at: u64, level: &mut i32, new: i32) {
        if let Some(sound) = self.sound.as_mut().filter(|_| new != *level) {
            sound.step(CYCLE * (at - self.frame_start), new - *level);
            *level = new;
        }
    }
}

/// A counter that runs out again and again.
#[derive(Clone, Copy, Debug, Default)]
struct Divider {
    /// The cycle in which it next does.
    due: u64,
    /// How often it has.
    count: u64,
}

impl Divider {
    fn is_high(self) -> bool {
        self.count % 2 == 1
    }

    fn tick(&mut self, period: u64) {
        (self.due, self.count) = (self.due + period, self.count + 1);
    }

    /// Goes through every tick before `now` at once.
    fn skip_to(&mut self, now: u64, period: u64) {
        if self.due < now {
            let ticks = (now - self.due).div_ceil(period);
            (self.due, self.count) = (self.due + ticks * period, self.count + ticks);
        }
    }
}
