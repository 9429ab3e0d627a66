//! Where a machine puts what it draws, plays and prints.

use crate::Sound;

/// Buffers that the caller owns and empties. A machine does no work for one that is `None`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    pub picture: Option<Picture>,
    pub sound: Option<Sound>,
    /// Text from a typewriter or printer.
    pub typed: String,
    /// Frames of punched tape.
    pub punched: Vec<u8>,
}

impl Output {
    /// With a picture and no sound.
    pub fn drawn() -> Self {
        Self { picture: Some(Picture::default()), ..Self::default() }
    }

    /// With a picture and sound.
    pub fn full() -> Self {
        Self { sound: Some(Sound::default()), ..Self::drawn() }
    }

    /// Empties every buffer, ready for the next frame.
    pub fn clear(&mut self) {
        if let Some(picture) = &mut self.picture {
            picture.points.clear();
        }
        if let Some(sound) = &mut self.sound {
            sound.samples.clear();
        }
        self.typed.clear();
        self.punched.clear();
    }
}

/// What one frame put on the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The points lit on a point-plotting tube, in order.
    pub points: Vec<Point>,
}

/// A lit point. The origin is the centre and y runs upward, both from -511 to 511.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i16,
    pub y: i16,
    /// From -4 (dimmest) through 0 (normal) to 3 (brightest).
    pub intensity: i8,
}
