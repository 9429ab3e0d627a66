//! The Type 30 point-plotting display and its light pen.
//!
//! A point takes 50 us: 35 to move the beam and the rest to light it. A `dpy` during the move sends the beam
//! elsewhere, and the first point is never lit.

use beamrace_machine::{Nanos, Output, Point, Rule};

use crate::CYCLE;

const DEFLECTION: Nanos = Nanos::micros(35);
pub(crate) const POINT_TIME: Nanos = Nanos::micros(50);
/// How far from its tip the pen sees, in screen points.
const PEN_APERTURE: i32 = 8;

pub(crate) static OVERLAP: Rule = Rule {
    name: "display-overlap",
    why: "the Type 30 abandons the earlier point, so it is missing from the real tube though most emulators draw it",
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Display {
    /// The last point sent. It stays as the machine's words until somebody wants to see it.
    ac: u32,
    io: u32,
    instruction: u32,
    sent_at: Nanos,
    /// Whether that point has yet to be put in the picture.
    unlit: bool,
    pub(crate) pen: Option<(i16, i16)>,
    /// The light pen's status bit.
    pub(crate) pen_saw_point: bool,
}

pub(crate) fn coordinate(word: u32) -> i16 {
    let top = (word >> 8) as i16;
    if top < 0o1000 { top } else { top - 0o1777 }
}

impl Display {
    pub(crate) fn point(&self) -> Point {
        let intensity = ((self.instruction >> 6 & 7) as i8 ^ 4) - 4;
        Point { x: coordinate(self.ac), y: coordinate(self.io), intensity }
    }

    /// If a `dpy` whose cycle ends `now` comes too soon, how long after the last one it comes.
    #[inline]
    pub(crate) fn overlap(&self, now: Nanos) -> Option<Nanos> {
        (self.unlit && now < self.sent_at + DEFLECTION + CYCLE).then(|| now - self.sent_at)
    }

    /// Puts the last point in the picture, unless the next instruction could still take it away.
    #[inline]
    pub(crate) fn settle(&mut self, now: Nanos, output: &mut Output) {
        if self.unlit && now >= self.sent_at + DEFLECTION {
            self.unlit = false;
            if let Some(picture) = &mut output.picture {
                picture.points.push(self.point());
            }
        }
    }

    /// Takes a `dpy` whose cycle ends `now`.
    #[inline]
    pub(crate) fn plot(&mut self, instruction: u32, ac: u32, io: u32, now: Nanos, output: &mut Output) {
        self.settle(now - CYCLE, output);
        *self = Self { ac, io, instruction, sent_at: now, unlit: true, pen: self.pen, pen_saw_point: false };
    }

    /// Whether the last point lies under the light pen.
    #[inline]
    pub(crate) fn is_under_pen(&self) -> bool {
        self.pen.is_some_and(|(x, y)| {
            let point = self.point();
            i32::from(point.x - x).pow(2) + i32::from(point.y - y).pow(2) <= PEN_APERTURE.pow(2)
        })
    }
}
