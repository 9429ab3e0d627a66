//! Still pictures.

use std::io::{self, Cursor};

use beamrace_machine::Picture;

use crate::{Glow, Phosphor, tube};

/// Red, green and blue, in rows from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    /// The round tube as it looks now, this many pixels across.
    pub fn of_tube(phosphor: &Phosphor, size: usize) -> Self {
        let middle = size as f32 / 2.0;
        let scale = middle / tube::RIM_RADIUS;
        let offsets = || (0..size).map(|pixel| (pixel as f32 + 0.5 - middle) / scale);
        let mut light: Vec<[f32; 3]> = offsets()
            .flat_map(|y| offsets().map(move |x| tube::face_colour((x * x + y * y).sqrt())))
            .collect();
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for glow in phosphor.glows() {
            let glow = glow.at_least(Glow::NARROWEST_PIXELS / scale);
            let spread = glow.spread * scale;
            weights(middle + glow.centre[0] * scale, spread, size, &mut across);
            weights(middle - glow.centre[1] * scale, spread, size, &mut down);
            for &(y, y_weight) in &down {
                for &(x, x_weight) in &across {
                    for (sum, colour) in light[y * size + x].iter_mut().zip(glow.colour) {
                        *sum += 255.0 * x_weight * y_weight * colour;
                    }
                }
            }
        }
        let pixels = light.into_iter().map(|pixel| pixel.map(|channel| (channel + 0.5) as u8)).collect();
        Self { width: size, height: size, pixels }
    }

    /// One pixel for each of the hardware's. Points are grey on black, with the origin at column 512, row 511.
    pub fn native(picture: &Picture) -> Self {
        if let Some(raster) = &picture.raster {
            return Self::of_raster(raster);
        }
        let size = tube::POINTS_ACROSS;
        let mut pixels = vec![[0; 3]; size * size];
        for point in &picture.points {
            let pixel = &mut pixels[(511 - point.y) as usize * size + (512 + point.x) as usize];
            *pixel = (*pixel).max([(255 + 24 * (i32::from(point.intensity) - 3)) as u8; 3]);
        }
        Self { width: size, height: size, pixels }
    }

    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }

    pub fn from_png(bytes: &[u8]) -> io::Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        // The decoder panics on such a palette.
        if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
            return Err(io::Error::other("its palette is not a list of colours"));
        }
        let size = reader.output_buffer_size().filter(|&size| size <= 64 << 20);
        let mut buffer =
            vec![0; size.ok_or_else(|| io::Error::other("the picture is over 64 MiB unpacked"))?];
        let info = reader.next_frame(&mut buffer)?;
        let pixels =
            buffer[..info.buffer_size()].chunks(info.color_type.samples()).map(|pixel| match *pixel {
                [red, green, blue, ..] => [red, green, blue],
                _ => [pixel[0]; 3],
            });
        Ok(Self { width: info.width as usize, height: info.height as usize, pixels: pixels.collect() })
    }
}

/// Fills `weights` with the pixels of one axis that a glow reaches, each with its share of the light.
fn weights(centre: f32, spread: f32, size: usize, weights: &mut Vec<(usize, f32)>) {
    let reach = spread * Glow::REACH;
    let pixels = (centre - reach) as usize..size.min((centre + reach) as usize + 1);
    weights.clear();
    weights.extend(pixels.map(|pixel| (pixel, Glow::falloff((pixel as f32 + 0.5 - centre) / spread))));
}
