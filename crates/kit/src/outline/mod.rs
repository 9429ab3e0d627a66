//! Shapes for the PDP-1's Type 30 display, as straight-line Macro code.
//!
//! The display has no lines and no memory, so a shape is a routine that plots each of its dots. `text` and `path`
//! find the dots, `steps` knows the instructions from one dot to another, and `order` picks the cheapest tour.

mod emit;
mod order;
mod path;
mod preview;
mod steps;
mod text;

use crate::{ExtraFile, Generated, Mistake, count};

pub use text::parse;

/// A coordinate's top ten bits reach the display, so this is one point.
const POINT: i32 = 256;
const MICROS_A_CYCLE: usize = 5;

/// Points to the right of the centre, and above it.
pub type Dot = (i32, i32);

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outlines {
    /// Starts the labels of what the shapes share.
    name: String,
    /// The program's own words for x and y, and for the sine and cosine. Otherwise the output has them.
    centre: Option<[String; 2]>,
    angle: Option<[String; 2]>,
    /// The dots of turning shapes are multiples of this.
    grid: i32,
    ends_in_decimal: bool,
    has_preview: bool,
    pub shapes: Vec<Shape>,
}

/// One routine. A mirror image is a shape of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shape {
    pub name: String,
    pub turns: bool,
    /// From -4 to 3.
    pub intensity: i32,
    /// In the order of plotting.
    pub dots: Vec<Dot>,
    /// A name to define as the routine's cycles.
    cycles_name: Option<String>,
    is_quick: bool,
}

impl Shape {
    fn style(&self, grid: i32) -> steps::Style {
        steps::Style { grid: self.turns.then_some(grid), is_quick: self.is_quick }
    }
}

impl Outlines {
    /// The screen points that a shape lights. The centre, sine and cosine are the signed values of their words.
    pub fn points(&self, shape: &Shape, (x, y): (i32, i32), (sine, cosine): (i32, i32)) -> Vec<Dot> {
        // Ones' complement shifts round towards zero, and its sums wrap at one less than a power of two.
        let on_screen = |word: i32| ((word + 0o377777).rem_euclid(0o777777) - 0o377777) / POINT;
        let [sine, cosine] = [sine, cosine].map(|it| it / (1 << self.angle_shift()));
        let offset = |(right, up): Dot| {
            if shape.turns {
                ((right * cosine + up * sine) / self.grid, (up * cosine - right * sine) / self.grid)
            } else {
                (right * POINT, up * POINT)
            }
        };
        shape
            .dots
            .iter()
            .map(|dot| offset(*dot))
            .map(|(dx, dy)| (on_screen(x + dx), on_screen(y + dy)))
            .collect()
    }

    /// The words that the output takes, with its tables.
    pub fn words(&self) -> usize {
        emit::Listing::of(self).words()
    }

    /// How long a shape's routine takes, from the start of its `jsp` until it is back.
    pub fn micros(&self, shape: &Shape) -> usize {
        emit::Listing::of(self).cycles(shape) * MICROS_A_CYCLE
    }

    /// Takes a full-scale sine down to the length of one step of the grid.
    fn angle_shift(&self) -> u32 {
        9 - self.grid.ilog2()
    }
}

pub(crate) fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    let outlines = parse(text)?;
    let listing = emit::Listing::of(&outlines);
    let each = outlines.shapes.iter().map(|shape| {
        let (dots, micros) = (count(shape.dots.len(), "dot"), listing.cycles(shape) * MICROS_A_CYCLE);
        format!("{} ({dots}, {} words, {micros} us)", shape.name, listing.words_of(shape))
    });
    let summary = format!("{} words in all: {}", listing.words(), each.collect::<Vec<_>>().join(", "));
    let picture = outlines
        .has_preview
        .then(|| ExtraFile { ending: "-preview.png".into(), bytes: preview::png(&outlines) });
    Ok(Generated { source: listing.to_string(), summary, files: picture.into_iter().collect() })
}
