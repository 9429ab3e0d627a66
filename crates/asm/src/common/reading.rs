//! Where an assembler is in its source, and how much of it has been read.

use crate::{Span, limits};

/// What a line costs beside its text, so that the limit on all passes also bounds their time.
const LINE_OVERHEAD: usize = 16;

/// The line being assembled.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub(crate) span: Span,
    /// Where its text lies in memory, if that is just as written. A slice of it then tells its own span.
    pub(crate) text_address: Option<usize>,
}

impl Cursor {
    /// Where a piece of the line is, or the whole line if the piece was not written there.
    pub(crate) fn span_of(self, piece: &str) -> Span {
        let Self { span, text_address } = self;
        match text_address.and_then(|line| piece.as_ptr().addr().checked_sub(line)) {
            Some(at) if !piece.is_empty() && at + piece.len() <= span.len() => {
                let start = span.start + at as u32;
                Span { start, end: start + piece.len() as u32, ..span }
            }
            _ => span,
        }
    }
}

/// Counts text that is read, however it came to be. An error names the limit that was passed.
#[derive(Default)]
pub(crate) struct Budget {
    /// In this pass.
    pub(crate) lines: usize,
    characters: usize,
    characters_in_all: usize,
}

impl Budget {
    pub(crate) fn begin_pass(&mut self) {
        (self.lines, self.characters) = (0, 0);
    }

    pub(crate) fn charge_line(&mut self, characters: usize) -> Result<(), String> {
        self.lines += 1;
        if self.lines > limits::EXPANDED_LINES {
            return Err(format!("the source expands to more than {} Mi lines", limits::EXPANDED_LINES >> 20));
        }
        self.charge(characters + LINE_OVERHEAD)
    }

    pub(crate) fn charge(&mut self, characters: usize) -> Result<(), String> {
        self.characters += characters;
        self.characters_in_all += characters;
        let (limit, when) = if self.characters > limits::EXPANDED_CHARACTERS {
            (limits::EXPANDED_CHARACTERS, "one pass")
        } else if self.characters_in_all > limits::SETTLING_CHARACTERS {
            (limits::SETTLING_CHARACTERS, "all passes")
        } else {
            return Ok(());
        };
        Err(format!("the source expands to more than {} Mi characters in {when}", limit >> 20))
    }
}

/// A piece of source to quote in a message, which may be of any length.
pub(crate) fn brief(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}
