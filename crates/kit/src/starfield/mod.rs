//! Starfields for the Atari 8-bit computers, after Norman Lin's Starfield Invasion.
//!
//! A player or missile that is lit from top to bottom becomes a star on every line if a kernel moves it on every
//! line. [`parse`] reads a field's description and refuses one that ANTIC leaves no time for, and
//! [`Starfield::stars`] is the model of what the emitted code shows.

mod antic;
mod emit;
mod kernel;
mod motion;
mod text;

pub use text::parse;

use self::antic::{Line, Screen};
use self::kernel::Object;
use self::motion::Layer;
use crate::{Generated, Mistake, count};

/// The colour clock at the left of the normal playfield.
const LEFT: usize = 48;
/// The colour clocks across it. Stars wrap at its edges, so none is ever out of sight.
const WIDTH: usize = 160;

/// The looped kernel's table repeats after this many lines,
const PATTERN: usize = 16;
/// but moved right by this much: near `WIDTH` over the golden ratio squared, so that the repeats do not line up.
/// Having no factor in common with `WIDTH`, it reaches every column, so any motion is a step along the table.
const SHEAR: usize = 61;
const TABLE_ENTRIES: usize = PATTERN * WIDTH;
/// Each page of the table starts this many entries after the last, so that a screenful never crosses a page and
/// every line takes the same time.
const PAGE_STEP: usize = 64;
const TABLE_PAGES: usize = TABLE_ENTRIES / PAGE_STEP;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kernel {
    /// Code for each line, with the columns as operands. The layers take turns by line.
    Unrolled,
    /// One loop that reads the columns from a table. Each object is a layer.
    Looped,
}

#[derive(Clone, Debug)]
pub struct Starfield {
    name: String,
    kernel: Kernel,
    screen: Screen,
    /// The first scan line.
    top: usize,
    lines: usize,
    objects: Vec<Object>,
    layers: Vec<Layer>,
    /// The cycles that the program's own macro takes on a row's first line, and on its others.
    extra: usize,
    later_extra: usize,
    seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Star {
    /// From the top of the field. If the beam has passed its column when a looped kernel stores it, the star
    /// shows on the next line.
    pub line: usize,
    /// The colour clock.
    pub column: u8,
    pub colour: u8,
}

impl Starfield {
    /// The stars after so many calls of the mover: line by line, and on each line in the order of the objects.
    pub fn stars(&self, frames: usize) -> Vec<Star> {
        let places =
            (0..self.lines).flat_map(|line| (0..self.objects.len()).map(move |object| (line, object)));
        let star = |(line, object)| {
            let (layer, column) = match self.kernel {
                Kernel::Unrolled => {
                    let layer = &self.layers[line % self.layers.len()];
                    (layer, self.first_column(line, object) + layer.moves(frames) % WIDTH * layer.shift())
                }
                Kernel::Looped => {
                    let layer = &self.layers[object];
                    let travel = layer.moves(frames) % TABLE_ENTRIES * layer.stride();
                    (layer, self.table_entry(self.first_entry(object) + travel + self.lines - line))
                }
            };
            Star { line, column: (LEFT + column % WIDTH) as u8, colour: layer.colour }
        };
        places.map(star).collect()
    }

    /// Where an unrolled kernel's star starts. Each object has its own share of the line, so that no two meet.
    fn first_column(&self, line: usize, object: usize) -> usize {
        let share = WIDTH / self.objects.len();
        let within = if object == 0 { 0 } else { self.random(1 + object, line) % share };
        (self.random(0, line) + object * share + within) % WIDTH
    }

    /// Where in the table a looped kernel's layer starts.
    fn first_entry(&self, layer: usize) -> usize {
        let share = TABLE_ENTRIES / self.layers.len();
        layer * share + self.random(1, layer) % share
    }

    fn table_entry(&self, index: usize) -> usize {
        (self.random(0, index % PATTERN) + index / PATTERN * SHEAR) % WIDTH
    }

    /// `SplitMix64`'s mixer, so that a seed gives the same sky on every host and in every version.
    fn random(&self, stream: usize, index: usize) -> usize {
        let key = u64::from(self.seed) << 32 | (stream as u64) << 16 | index as u64;
        let mut bits = key.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (bits >> 40) as usize
    }

    fn has_extra(&self) -> bool {
        self.extra + self.later_extra > 0
    }

    fn summary(&self) -> String {
        format!(
            "{} in {}; {} of {} free cycles a line; the mover takes at most {}",
            count(self.lines * self.objects.len(), "star"),
            count(self.layers.len(), "layer"),
            self.line_cycles(),
            self.screen.free_cycles(Line::First),
            self.mover_cycles()
        )
    }
}

pub(crate) fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    let field = parse(text)?;
    Ok(Generated { files: Vec::new(), source: emit::Include(&field).to_string(), summary: field.summary() })
}
