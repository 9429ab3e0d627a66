//! The size and colour of the Type 30's face.

pub(crate) const POINTS_ACROSS: usize = 1024;
/// Half the side of the square that a program can reach, in screen points.
pub const HALF_RASTER: f32 = 512.0;
/// The radius of the glass in screen points. The whole square lies inside it, as on the real tube.
pub const RADIUS: f32 = 736.0;
/// The outer radius of the rim round the glass.
pub const RIM_RADIUS: f32 = 752.0;
pub const SURROUND: [u8; 3] = [13, 15, 18];

/// The colour at each distance from the centre, with straight blends between.
pub const FACE: [(f32, [u8; 3]); 6] = [
    (0.0, [9, 15, 17]),
    (480.0, [7, 12, 14]),
    (RADIUS - 2.0, [2, 4, 5]),
    (RADIUS + 1.0, [62, 72, 80]),
    (RIM_RADIUS - 2.0, [36, 42, 48]),
    (RIM_RADIUS, SURROUND),
];

pub(crate) fn face_colour(distance: f32) -> [f32; 3] {
    let band = FACE.windows(2).find(|band| distance < band[1].0);
    band.map_or(SURROUND.map(f32::from), |band| {
        let along = (distance - band[0].0) / (band[1].0 - band[0].0);
        std::array::from_fn(|channel| {
            f32::from(band[0].1[channel]) * (1.0 - along) + f32::from(band[1].1[channel]) * along
        })
    })
}
