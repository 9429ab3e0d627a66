//! The colours that a television makes of a composite signal.

/// `signal` gives each colour number's hue, in degrees from the B-Y axis or `None` for grey, and its luminance
/// from 0 to 1.
pub fn composite_palette(signal: impl Fn(usize) -> (Option<u16>, f64)) -> [[u8; 3]; 256] {
    std::array::from_fn(|colour| {
        let (angle, luminance) = signal(colour);
        let step = libm::pow(luminance, 0.82);
        let (y, u, v) = match angle.map(|angle| f64::from(angle).to_radians()) {
            Some(angle) => (0.14 + 0.68 * step, 0.22 * libm::cos(angle), 0.22 * libm::sin(angle)),
            None => (0.94 * step, 0.0, 0.0),
        };
        [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u].map(|channel| (255.0 * channel + 0.5) as u8)
    })
}
