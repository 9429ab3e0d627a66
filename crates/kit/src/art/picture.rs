//! A rectangle of the chip's colours, and reading one from a PNG.

use std::io::Cursor;

use super::colour::{CLEAR, Matcher};

/// The longest side of a PNG. It is checked before anything is unpacked.
pub(super) const LONGEST_SIDE: usize = 2048;

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(super) pixels: Vec<u8>,
}

impl Picture {
    pub(super) fn from_fn(width: usize, height: usize, colour: impl Fn(usize, usize) -> u8) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| colour(x, y)));
        }
        Self { width, height, pixels }
    }

    pub(crate) fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause| match cause {
            _ if bytes.is_empty() => "this is not a sound PNG: the file is empty".into(),
            // Reading from memory fails only at its end.
            png::DecodingError::IoError(_) => "this is not a sound PNG: it is cut off".into(),
            _ => format!("this is not a sound PNG: {cause}"),
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let ((width, height), is_indexed) = (header.size(), header.color_type == png::ColorType::Indexed);
        if !is_indexed {
            decoder.set_transformations(png::Transformations::normalize_to_color8());
        }
        if width.max(height) as usize > LONGEST_SIDE {
            return Err(format!("the picture is {width}x{height}, and the limit is {LONGEST_SIDE} each way"));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        if reader.info().palette.as_ref().map_or(is_indexed, |it| it.len() % 3 != 0 || it.len() > 3 * 256) {
            return Err("this is not a sound PNG: its palette is not a list of colours".into());
        }
        let mut buffer = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
        if is_indexed {
            return Ok(Self::from_indices(&buffer, &frame, reader.info()));
        }
        let mut palette = Matcher::default();
        let pixels = buffer[..frame.buffer_size()].chunks(frame.color_type.samples()).map(|it| match *it {
            [_, alpha] | [_, _, _, alpha] if alpha < 128 => CLEAR,
            [red, green, blue, ..] => palette.nearest([red, green, blue]),
            _ => palette.nearest([it[0]; 3]),
        });
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels: pixels.collect() })
    }

    /// Matching each entry of the palette once is several times as quick as matching each pixel.
    fn from_indices(rows: &[u8], frame: &png::OutputInfo, info: &png::Info) -> Self {
        let (entries, alphas) =
            (info.palette.as_deref().unwrap_or_default(), info.trns.as_deref().unwrap_or_default());
        let mut palette = Matcher::default();
        let colours: [u8; 256] = std::array::from_fn(|index| match alphas.get(index) {
            Some(..128) => CLEAR,
            _ => palette.nearest(entries.as_chunks().0.get(index).copied().unwrap_or_default()),
        });
        let (width, height, bits) = (frame.width as usize, frame.height as usize, frame.bit_depth as usize);
        let mut pixels = Vec::with_capacity(width * height);
        for row in rows.chunks(frame.line_size).take(height) {
            let index = |bit: usize| row[bit / 8] << (bit % 8) >> (8 - bits);
            pixels.extend((0..width).map(|x| colours[usize::from(index(x * bits))]));
        }
        Self { width, height, pixels }
    }

    /// All beyond the edges is clear.
    pub(crate) fn at(&self, x: usize, y: usize) -> u8 {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { CLEAR }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_with_a_palette_is_read_at_any_depth() {
        const BLACK: u8 = 1;
        const WHITE: u8 = 15;
        // Two rows of three pixels, each ending in part of a byte: 0 1 0 and 1 1 0.
        let cases: [(_, &[u8]); 4] = [
            (png::BitDepth::One, &[0x40, 0xc0]),
            (png::BitDepth::Two, &[0x10, 0x50]),
            (png::BitDepth::Four, &[0x01, 0x00, 0x11, 0x00]),
            (png::BitDepth::Eight, &[0, 1, 0, 1, 1, 0]),
        ];
        for ((depth, rows), (alpha, dark)) in
            cases.into_iter().zip([(255, BLACK), (0, CLEAR)].into_iter().cycle())
        {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, 3, 2);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_depth(depth);
            encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
            encoder.set_trns(vec![alpha]);
            encoder.write_header().unwrap().write_image_data(rows).unwrap();
            assert_eq!(Picture::from_png(&file).unwrap().pixels, [dark, WHITE, dark, WHITE, WHITE, dark]);
        }
    }
}
