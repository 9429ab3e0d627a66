//! What sprites and tiles share: drawings, typed as text or cut from a PNG, in the TMS9918A's colours.

pub(crate) mod colour;
mod options;
mod picture;
mod text;

pub(crate) use options::Options;
pub(crate) use picture::Picture;
pub(crate) use text::{Format, parse};

use crate::Mistake;
use crate::statements::quoted;

/// What a PNG that stands alone is called in the text that it implies.
pub(crate) const LONE_PICTURE: &str = "the picture";

/// A named run of frames, all of one size.
pub(crate) struct Drawing {
    pub(crate) line: u32,
    /// The keyword that began it.
    pub(crate) kind: &'static str,
    pub(crate) name: String,
    pub(crate) options: Options,
    pub(crate) frames: Vec<Picture>,
    /// Where each frame's top left was in the PNG or the rows.
    corners: Vec<(usize, usize)>,
    /// The line of each row that was typed.
    row_lines: Vec<u32>,
}

impl Drawing {
    pub(crate) fn mistake(&self, message: String) -> Mistake {
        Mistake { line: self.line, message }
    }

    /// Names a pixel as its artist sees it: in the whole PNG, or in a frame of text.
    pub(crate) fn mistake_at(&self, frame: usize, (x, y): (usize, usize), fault: &str) -> Mistake {
        let width = self.frames[frame].width;
        let x = if self.options.mirror && (width / 2..width).contains(&x) { width - 1 - x } else { x };
        let (left, top) = self.corners[frame];
        let place = match self.options.from.as_deref() {
            Some(LONE_PICTURE) => format!("pixel {},{}", left + x, top + y),
            Some(file) => format!("pixel {},{} of {}", left + x, top + y, quoted(file)),
            None if self.frames.len() == 1 => format!("pixel {x},{y} of `{}`", self.name),
            None => format!("pixel {x},{y} in frame {frame} of `{}`", self.name),
        };
        let line = self.row_lines.get(top + y).copied().unwrap_or(self.line);
        Mistake { line, message: format!("{place} {fault}") }
    }
}
