//! Writes tiles in Zilog's dialect.

use std::fmt::{self, Display, Formatter};

use super::table::GROUP;
use super::{Block, Figure, Tiles};
use crate::zilog::{bytes, constants, heading, words};

/// Four tiles. A line costs an assembler far more than a byte does, and a game may have thousands of tiles.
const PER_LINE: usize = 32;

const GUIDE: &str = "\
;
; The patterns belong at 8 * FIRST in the pattern table, and the colours at COLOUR_AT in the colour table.
; A map is names, along the rows. View number (frame * SHIFTS_Y + y) * SHIFTS_X + x is a map, or if it is streamed,
; the patterns of the tiles that change, followed by their colours if RECOLOURS is 1.
";

pub(super) struct Include<'a>(pub(super) &'a Tiles);

impl Display for Include<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Tiles { name, mode, resident, figures, .. } = self.0;
        let Block { first, patterns, colours } = resident;
        heading(out, "tiles")?;
        writeln!(out, "{GUIDE}")?;
        let next = first + patterns.len() / 8;
        constants(
            out,
            name,
            &[("MODE", *mode), ("FIRST", *first), ("NEXT", next), ("BYTES", patterns.len())],
        )?;
        let colour_at = if *mode == 1 { first / GROUP } else { first * 8 };
        constants(out, name, &[("COLOUR_AT", colour_at), ("COLOUR_BYTES", colours.len())])?;
        block(out, name, "", resident)?;
        figures.iter().try_for_each(|it| figure(out, it))
    }
}

fn block(out: &mut Formatter, name: &str, ending: &str, block: &Block) -> fmt::Result {
    writeln!(out, "{name}_Patterns{ending}:")?;
    bytes(out, &block.patterns, PER_LINE)?;
    writeln!(out, "{name}_Colours{ending}:")?;
    bytes(out, &block.colours, PER_LINE)
}

fn figure(out: &mut Formatter, figure: &Figure) -> fmt::Result {
    let Figure { name, width, height, shifts, maps, streamed, thirds } = figure;
    let views = maps.len().max(streamed.len());
    let per_line = (*width).min(PER_LINE);
    writeln!(out)?;
    constants(out, name, &[("WIDTH", *width), ("HEIGHT", *height), ("COUNT", views)])?;
    constants(out, name, &[("SHIFTS_X", shifts.0), ("SHIFTS_Y", shifts.1)])?;
    if *width * *height == 1 {
        constants(out, name, &[("TILE", maps[0][0].into())])?;
    }
    if views > 1 {
        writeln!(out, "{name}_Views:")?;
        words(out, (0..views).map(|view| format!("{name}_{view}")))?;
    }
    writeln!(out, "{name}_Map:")?;
    if let Some(first) = streamed.first() {
        bytes(out, &maps[0], per_line)?;
        let recolours = streamed.iter().any(|view| view.colours != first.colours);
        constants(
            out,
            name,
            &[("FIRST", first.first), ("BYTES", first.patterns.len()), ("RECOLOURS", recolours.into())],
        )?;
        for (view, block) in streamed.iter().enumerate() {
            writeln!(out, "{name}_{view}:")?;
            bytes(out, &block.patterns, PER_LINE)?;
            bytes(out, if recolours { &block.colours } else { &[] }, PER_LINE)?;
        }
    } else {
        for (view, map) in maps.iter().enumerate() {
            writeln!(out, "{name}_{view}:")?;
            bytes(out, map, per_line)?;
        }
    }
    for (third, tiles) in thirds.iter().enumerate() {
        let (first, length) = (format!("FIRST{third}"), format!("BYTES{third}"));
        constants(out, name, &[(&first, tiles.first), (&length, tiles.patterns.len())])?;
        block(out, name, &third.to_string(), tiles)?;
    }
    Ok(())
}
