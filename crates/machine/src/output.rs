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
            picture.raster.iter_mut().for_each(|raster| raster.pixels.fill(0));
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
    /// What a television shows. A machine that drives one puts it here if it is missing.
    pub raster: Option<Raster>,
}

impl Picture {
    /// With this raster and no points.
    pub fn of(raster: Option<Raster>) -> Self {
        Self { points: Vec::new(), raster }
    }
}

/// A television picture, in the machine's own colour numbers. Colour 0 is black.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Raster {
    pub width: usize,
    /// In rows from the top.
    pub pixels: Vec<u8>,
    /// Red, green and blue for each colour number.
    pub palette: &'static [[u8; 3]; 256],
    /// The width of a pixel on the screen, and its height.
    pub pixel_shape: (u8, u8),
}

impl Raster {
    pub fn black(
        width: usize,
        height: usize,
        palette: &'static [[u8; 3]; 256],
        pixel_shape: (u8, u8),
    ) -> Self {
        Self { width, pixels: vec![0; width * height], palette, pixel_shape }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The whole picture's width over its height, on the screen.
    pub fn aspect(&self) -> f32 {
        let (across, down) = self.pixel_shape;
        (self.width * usize::from(across)) as f32 / (self.height() * usize::from(down)) as f32
    }
}

/// A lit point. The origin is the centre and y runs upward, both from -511 to 511.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i16,
    pub y: i16,
    /// From -4 (dimmest) through 0 (normal) to 3 (brightest).
    pub intensity: i8,
}
