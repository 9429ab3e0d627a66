//! Walls for the Atari 2600, after supercat's brick-buster kernel.
//!
//! A row of bricks is 48 cycles of code that stores colours to `COLUPF` as the beam goes by. One cycle is one
//! *cell*, three pixels wide, and one character of the wall's picture. [`parse`] reads the pictures, [`Row::code`]
//! is what the processor runs, and [`find`] is the model of the routines that look for a brick in that code.

mod code;
mod emit;
mod reach;
mod row;
mod text;

pub use code::find;
pub use row::Row;
pub use text::parse;

use crate::{Generated, Mistake, count};

/// The cells in a row, and so the cycles in its code.
pub const CELLS: usize = 48;

/// Each row takes 128 bytes of the cartridge's 1K of RAM.
const MOST_ROWS: usize = 8;

/// The letters in a line of the game's text.
const NAME_LENGTH: usize = 12;

#[derive(Clone, Debug)]
pub struct Wall {
    /// Capitals, digits and spaces.
    name: String,
    /// The colour of the sides and the roof.
    frame: u8,
    rows: Vec<Row>,
}

impl Wall {
    /// From the top down.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// How many bricks must go before the wall is cleared.
    pub fn breakable(&self) -> usize {
        self.rows.iter().flat_map(|row| &row.spans).filter(|span| span.kind.breaks()).count()
    }
}

pub(crate) fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    let walls = parse(text)?;
    let rows = walls.iter().map(|wall| wall.rows.len()).sum();
    let bricks = walls.iter().map(Wall::breakable).sum();
    let summary = [(walls.len(), "wall"), (rows, "row"), (bricks, "brick")].map(|(n, noun)| count(n, noun));
    Ok(Generated {
        files: Vec::new(),
        source: emit::Include(&walls).to_string(),
        summary: summary.join(", "),
    })
}
