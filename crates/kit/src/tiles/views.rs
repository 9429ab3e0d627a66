//! Cuts a drawing into cells, once for each frame and shift.

use crate::Mistake;
use crate::art::Drawing;
use crate::art::colour::{self, CLEAR, Colours};

/// The colours of eight rows of eight pixels.
pub(super) type Cell = [[u8; 8]; 8];

const MOST_VIEWS: usize = 256;

/// How a drawing is shifted along one axis.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pixels: usize,
    step: usize,
    wrap: bool,
    pub(super) shifts: usize,
    pub(super) cells: usize,
}

impl Axis {
    fn new(pixels: usize, step: usize, wrap: bool) -> Result<Self, String> {
        let period = if wrap { pixels } else { 8 };
        if step > 0 && !(period.is_multiple_of(step) && period.is_multiple_of(8)) {
            let rule =
                "a step must divide 8; with `wrap`, it must divide the picture's side, a multiple of 8";
            return Err(format!("a shift of {step} does not fit: {rule}"));
        }
        let shifts = period.checked_div(step).unwrap_or(1);
        let reach = if wrap { 0 } else { (shifts - 1) * step };
        Ok(Self { pixels, step, wrap, shifts, cells: (pixels + reach).div_ceil(8) })
    }

    /// The drawing's pixel that a shift brings to this place.
    fn source(self, at: usize, shift: usize) -> Option<usize> {
        let moved = shift * self.step;
        let source = if self.wrap && self.step > 0 {
            Some((at + self.pixels - moved) % self.pixels)
        } else {
            at.checked_sub(moved)
        };
        source.filter(|source| *source < self.pixels)
    }
}

pub(super) struct Views<'a> {
    drawing: &'a Drawing,
    pub(super) across: Axis,
    pub(super) down: Axis,
}

impl<'a> Views<'a> {
    pub(super) fn new(drawing: &'a Drawing) -> Result<Self, Mistake> {
        let (picture, options) = (&drawing.frames[0], &drawing.options);
        let axis =
            |pixels, step| Axis::new(pixels, step, options.wrap).map_err(|cause| drawing.mistake(cause));
        let (across, down) = (axis(picture.width, options.shift.0)?, axis(picture.height, options.shift.1)?);
        let views = Self { drawing, across, down };
        if views.count() > MOST_VIEWS {
            return Err(drawing.mistake(format!(
                "frames and shifts make {} views, and the limit is {MOST_VIEWS}",
                views.count()
            )));
        }
        Ok(views)
    }

    pub(super) fn count(&self) -> usize {
        self.drawing.frames.len() * self.down.shifts * self.across.shifts
    }

    /// The cells in a view.
    pub(super) fn area(&self) -> usize {
        self.across.cells * self.down.cells
    }

    /// One place, counted along the rows, as each of `views` shows it. In Graphics I they share two colours.
    pub(super) fn cells(
        &self,
        views: impl Iterator<Item = usize>,
        place: usize,
        is_graphics_1: bool,
    ) -> Result<Vec<Cell>, Mistake> {
        let (left, top) = (place % self.across.cells * 8, place / self.across.cells * 8);
        let mut colours = Colours::default();
        let cell = |view: usize| {
            let (right, rest) = (view % self.across.shifts, view / self.across.shifts);
            let (down, frame) = (rest % self.down.shifts, rest / self.down.shifts);
            let mut cell = Cell::default();
            let (picture, mut latest) = (&self.drawing.frames[frame], (0, 0));
            let columns: [_; 8] = std::array::from_fn(|x| self.across.source(left + x, right));
            for (y, row) in cell.iter_mut().enumerate() {
                let line = self.down.source(top + y, down);
                if !is_graphics_1 {
                    colours = Colours::default();
                }
                for (pixel, column) in row.iter_mut().zip(columns) {
                    let source = column.zip(line);
                    let drawn = source.map_or(CLEAR, |(x, y)| picture.at(x, y));
                    *pixel = if drawn == CLEAR { self.drawing.options.paper } else { drawn };
                    // When the margin is the third colour, the pixel before it is blamed.
                    latest = source.unwrap_or(latest);
                    colours = colours.with([&*pixel]);
                    if !colours.fit() {
                        let moved = (right * self.across.step, down * self.down.step);
                        return Err(self.drawing.mistake_at(
                            frame,
                            latest,
                            &clash(colours, is_graphics_1, moved),
                        ));
                    }
                }
            }
            Ok(cell)
        };
        views.map(cell).collect()
    }
}

fn clash(colours: Colours, is_graphics_1: bool, (right, down): (usize, usize)) -> String {
    let names = colours.iter().map(colour::name).collect::<Vec<_>>().join(", ");
    let part = if is_graphics_1 { "tile" } else { "row of 8" };
    let when = if right + down == 0 { String::new() } else { format!(" when shifted by {right},{down}") };
    format!("makes three colours in its {part}{when} ({names}), and the chip allows two")
}
