//! Writes sprites in Zilog's dialect.

use std::fmt::{self, Display, Formatter};

use super::{Layer, Sprite, Sprites};
use crate::zilog::{bytes, constants, heading, words};

const GUIDE: &str = "\
;
; The patterns belong at 8 * FIRST in the sprite pattern table. A frame is a count of layers, and then each layer
; as the sprite attribute table has it: Y and X from the frame's top left, a pattern and a colour.
";

pub(super) struct Include<'a>(pub(super) &'a Sprites);

impl Display for Include<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Sprites { name, size, first, patterns, sprites } = self.0;
        heading(out, "sprites")?;
        writeln!(out, "{GUIDE}")?;
        let next = first + patterns.len() / 8;
        constants(
            out,
            name,
            &[("SIZE", *size), ("FIRST", *first), ("NEXT", next), ("BYTES", patterns.len())],
        )?;
        writeln!(out, "{name}_Patterns:")?;
        bytes(out, patterns, *size)?;
        sprites.iter().try_for_each(|it| sprite(out, it))
    }
}

fn sprite(out: &mut Formatter, sprite: &Sprite) -> fmt::Result {
    let Sprite { name, width, height, frames } = sprite;
    let layers = frames.iter().map(Vec::len).max().unwrap_or_default();
    writeln!(out)?;
    constants(
        out,
        name,
        &[("WIDTH", *width), ("HEIGHT", *height), ("COUNT", frames.len()), ("LAYERS", layers)],
    )?;
    if let Some(layer) = frames.iter().flatten().next() {
        constants(out, name, &[("PATTERN", layer.pattern.into()), ("COLOUR", layer.colour.into())])?;
    }
    writeln!(out, "{name}_Frames:")?;
    words(out, (0..frames.len()).map(|frame| format!("{name}_{frame}")))?;
    for (frame, layers) in frames.iter().enumerate() {
        writeln!(out, "{name}_{frame}:\n        db {}", layers.len())?;
        for Layer { y, x, pattern, colour } in layers {
            writeln!(out, "        db {y},{x},{pattern},{colour}")?;
        }
    }
    Ok(())
}
