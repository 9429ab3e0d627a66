//! A television's look: soft edges, a little glow, and dark gaps between the lines.
//!
//! [`soften`] does the part that runs along a line. The window has the GPU stretch that and lay the gaps over it,
//! and [`Image::of_television`] does the same itself.

use std::f32::consts::TAU;

use beamrace_machine::Raster;

use crate::Image;

/// Samples along a line for each pixel.
const SAMPLES: usize = 3;
/// How much of its light a sample takes from the pixel before, its own and the next, in 256ths.
/// Each row adds up to more than the whole, to make up for the gaps.
const SPREAD: [[u32; 3]; SAMPLES] = [[62, 214, 0], [8, 260, 8], [0, 214, 62]];
/// The glow is the mean of this many pixels either side, on this line and its neighbours.
const GLOW_REACH: usize = 3;
const GLOW_SHARE: u32 = 26;
/// How much darker the middle of a gap is than the middle of a line.
const GAP_DEPTH: f32 = 0.42;

/// The share of the light that is left at this fraction of the way down a line.
pub fn line_brightness(fraction: f32) -> f32 {
    1.0 - GAP_DEPTH * (0.5 + 0.5 * libm::cosf(TAU * fraction))
}

/// Red, green and blue, far enough apart in one word that sums of them do not meet.
fn spaced([red, green, blue]: [u8; 3]) -> u64 {
    u64::from(red) | u64::from(green) << 21 | u64::from(blue) << 42
}

fn channels(spaced: u64) -> [u32; 3] {
    [0, 21, 42].map(|shift| (spaced >> shift) as u32 & 0x1f_ffff)
}

/// A row for each line, with several samples for each pixel.
pub fn soften(raster: &Raster) -> Image {
    let (width, height, palette) = (raster.width, raster.height(), raster.palette.map(spaced));
    let line = |y: usize| raster.pixels.chunks(width).nth(y).unwrap_or_default();
    let mut pixels = Vec::with_capacity(SAMPLES * width * height);
    let (mut own, mut columns) = (vec![0; width + 2], vec![0; width + 2 * GLOW_REACH]);
    for y in 0..height {
        own[1..].iter_mut().zip(line(y)).for_each(|(light, &colour)| *light = palette[usize::from(colour)]);
        columns.fill(0);
        for near in y.saturating_sub(1)..=y + 1 {
            let sums = columns[GLOW_REACH..].iter_mut().zip(line(near));
            sums.for_each(|(sum, &colour)| *sum += palette[usize::from(colour)]);
        }
        let mut last = None;
        for (three, near) in own.windows(3).zip(columns.windows(2 * GLOW_REACH + 1)) {
            // Most pixels stand among the same colours as the one before.
            let around = ([three[0], three[1], three[2]], near.iter().sum());
            if last.replace(around) == Some(around) {
                let same: [_; SAMPLES] = std::array::from_fn(|nth| pixels[pixels.len() - SAMPLES + nth]);
                pixels.extend(same);
                continue;
            }
            let glow = channels(around.1).map(|sum| sum * GLOW_SHARE / (3 * (2 * GLOW_REACH as u32 + 1)));
            for weights in SPREAD {
                let light = channels(
                    three.iter().zip(weights).map(|(light, weight)| light * u64::from(weight)).sum(),
                );
                pixels.push(std::array::from_fn(|at| ((light[at] + glow[at]) >> 8).min(255) as u8));
            }
        }
    }
    Image { width: SAMPLES * width, height, pixels }
}

impl Image {
    /// One pixel for each of the machine's, in its own colours.
    pub fn of_raster(raster: &Raster) -> Self {
        let pixels = raster.pixels.iter().map(|&colour| raster.palette[usize::from(colour)]).collect();
        Self { width: raster.width, height: raster.height(), pixels }
    }

    /// In the shape that it has on a screen, with this many rows to a line, and with or without the look of one.
    pub fn of_television(raster: &Raster, rows_per_line: usize, crt: bool) -> Self {
        let lines = if crt { soften(raster) } else { Self::of_raster(raster) };
        let height = lines.height * rows_per_line;
        let width = (height as f32 * raster.aspect()).round() as usize;
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            let line = &lines.pixels[row / rows_per_line * lines.width..][..lines.width];
            let brightness = line_brightness((row % rows_per_line) as f32 / rows_per_line as f32);
            pixels.extend((0..width).map(|column| {
                let along = (column as f32 + 0.5) * lines.width as f32 / width as f32;
                if !crt {
                    return line[along as usize];
                }
                let along = (along - 0.5).max(0.0);
                let [left, right] =
                    [0, 1].map(|step| line[(along as usize + step).min(lines.width - 1)].map(f32::from));
                std::array::from_fn(|at| {
                    (brightness * (left[at] + (right[at] - left[at]) * along.fract())) as u8
                })
            }));
        }
        Self { width, height, pixels }
    }
}
