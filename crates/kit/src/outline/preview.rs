//! A picture of the shapes, in rows, each in a square with its centre marked.

use super::Outlines;
use crate::indexed_png;

const COLUMNS: usize = 5;
const MARGIN: usize = 6;
/// Small shapes are enlarged until a square is about this wide.
const SQUARE_PIXELS: usize = 200;
/// The dark tube, a centre, and a dot.
const PALETTE: [u8; 9] = [8, 12, 16, 150, 70, 40, 200, 240, 255];

pub(super) fn png(outlines: &Outlines) -> Vec<u8> {
    let shapes = &outlines.shapes;
    let reaches = shapes.iter().flat_map(|shape| &shape.dots).map(|(x, y)| x.abs().max(y.abs()) as usize);
    let reach = reaches.max().unwrap_or(0) + MARGIN;
    let zoom = (SQUARE_PIXELS / (2 * reach)).max(1);
    let side = 2 * reach * zoom;
    let (width, height) = (side * shapes.len().min(COLUMNS), side * shapes.len().div_ceil(COLUMNS));
    let mut pixels = vec![0; width * height];
    for (index, shape) in shapes.iter().enumerate() {
        for ((x, y), colour) in [((0, 0), 1)].into_iter().chain(shape.dots.iter().map(|dot| (*dot, 2))) {
            let left = index % COLUMNS * side + (reach as i32 + x) as usize * zoom;
            let top = index / COLUMNS * side + (reach as i32 - y) as usize * zoom;
            for row in top..=top + zoom {
                pixels[row * width + left..][..=zoom].fill(colour);
            }
        }
    }
    indexed_png::encode(width, &pixels, &PALETTE, png::Compression::default())
}
