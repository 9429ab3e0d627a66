//! The pictures that generators draw for the user to look at.

/// `pixels` are whole rows of numbers in `palette`, which has three bytes for each colour.
pub(crate) fn encode(width: usize, pixels: &[u8], palette: &[u8], compression: png::Compression) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_compression(compression);
    encoder.set_palette(palette);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels));
    written.expect("the pixels fit the header, and memory takes any bytes");
    file
}
