//! Moving pictures, as GIF.

use std::collections::HashMap;
use std::io::{self, Write};

use beamrace_machine::Nanos;

use crate::phosphor::{BLUE, GREEN};
use crate::{Image, tube};

/// A GIF counts in hundredths of a second.
const TICK: Nanos = Nanos::micros(10_000);
/// Viewers slow down anything much faster than this, so frames in between are left out.
const SHORTEST_DELAY: u64 = 3;
/// Beyond the palette. It marks a pixel that has not changed, and long runs of it pack well.
const UNCHANGED: u8 = 255;

/// One palette for the whole film, so that nothing flickers: ramps from the glass through each mix of the two
/// phosphors, the face's own shades, and greys.
fn palette() -> Vec<[u8; 3]> {
    let glass = tube::face_colour(0.0);
    let ramps = [0.0, 0.3, 0.55, 0.8, 1.0].into_iter().flat_map(|blue: f32| {
        (1..=42_u8).map(move |step| {
            let level = 255.0 * (0.4 + 1.3 * blue.sqrt()) * (f32::from(step) / 42.0).powi(2);
            std::array::from_fn(|at| (glass[at] + level * (blue * BLUE[at] + (1.0 - blue) * GREEN[at])) as u8)
        })
    });
    let face =
        (0..12_u8).map(|step| 66.0 * f32::from(step)).chain((0..20_u8).map(|step| 733.0 + f32::from(step)));
    let face = face.map(|distance| tube::face_colour(distance).map(|channel| (channel + 0.5) as u8));
    let greys = [0].into_iter().chain((0..8).map(|step| 255 - 24 * step)).map(|grey| [grey; 3]);
    greys.chain(face).chain(ramps).collect()
}

pub struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    shown: Vec<u8>,
    elapsed: Nanos,
    ticks_written: u64,
}

impl<W: Write> Film<W> {
    /// A film of the round tube that loops, of images this size.
    pub fn new(writer: W, width: usize, height: usize) -> io::Result<Self> {
        Self::with_palette(writer, width, height, palette())
    }

    pub(crate) fn with_palette(
        writer: W,
        width: usize,
        height: usize,
        mut palette: Vec<[u8; 3]>,
    ) -> io::Result<Self> {
        // The table in the file must reach the index that marks no change.
        palette.resize(UNCHANGED.into(), [0; 3]);
        let mut encoder = gif::Encoder::new(writer, width as u16, height as u16, palette.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![UNCHANGED; width * height];
        Ok(Self { encoder, palette, nearest: HashMap::new(), shown, elapsed: Nanos::ZERO, ticks_written: 0 })
    }

    /// Adds a frame of this length. `image` is asked for only if the frame is kept.
    pub fn add(&mut self, length: Nanos, image: impl FnOnce() -> Image) -> io::Result<()> {
        self.elapsed += length;
        if self.ticks_owed() < SHORTEST_DELAY { Ok(()) } else { self.write(&image()) }
    }

    /// Ends on `image`, unless that has just been written.
    pub fn finish(mut self, image: impl FnOnce() -> Image) -> io::Result<W> {
        if self.ticks_owed() > 0 || self.ticks_written == 0 {
            self.write(&image())?;
        }
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn ticks_owed(&self) -> u64 {
        self.elapsed.0 / TICK.0 - self.ticks_written
    }

    fn write(&mut self, image: &Image) -> io::Result<()> {
        let mut indices = Vec::with_capacity(image.pixels.len());
        for run in image.pixels.chunk_by(|a, b| a == b) {
            let index = *self.nearest.entry(run[0]).or_insert_with(|| nearest(&self.palette, run[0]));
            indices.resize(indices.len() + run.len(), index);
        }
        for (index, shown) in indices.iter_mut().zip(&mut self.shown) {
            if std::mem::replace(shown, *index) == *index {
                *index = UNCHANGED;
            }
        }
        let (width, height) = (image.width as u16, image.height as u16);
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = self.ticks_owed().max(2) as u16;
        self.ticks_written += self.ticks_owed();
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

fn nearest(palette: &[[u8; 3]], colour: [u8; 3]) -> u8 {
    let distance =
        |other: [u8; 3]| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
    (0..palette.len()).min_by_key(|&index| distance(palette[index])).unwrap_or_default() as u8
}
