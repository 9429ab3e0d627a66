//! Writes walls in DASM's dialect.

use std::fmt::{self, Display, Formatter};

use super::code::{Instruction, NOP};
use super::row::Kind;
use super::{NAME_LENGTH, Row, Wall};

const PREAMBLE: &str = "\
; Made by `beamrace gen bricks`. Change the walls' text, not this file.
;
; `WALL n` lays down wall n, counted from 0: a heading, and then a record for each row from the top.
; These are the offsets in each.

WALL_NAME    = 0     ; 12 characters, centred
WALL_FRAME   = 12    ; the colour of the sides and the roof
WALL_ROWS    = 13
WALL_BRICKS  = 14    ; how many can be broken
WALL_HEADING = 15

ROW_CELLS    = 0     ; a nibble for each cell, low one first: its bit in the bitmaps; 15 is steel
ROW_TOUGH    = 24    ; bitmap of the bricks that take two hits
ROW_MARK     = 26    ; the low bits of the store that draws a cracked or lit brick
ROW_SOLID    = 27    ; bitmap of the bricks
ROW_FACE     = 29    ; the colours in A and X
ROW_EDGE     = 31    ; the same, lighter, for the top line
ROW_LENGTH   = 33    ; the bytes of code
ROW_CODE     = 34    ; 48 cycles
";

pub(super) struct Include<'a>(pub(super) &'a [Wall]);

impl Display for Include<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "{PREAMBLE}\nWALL_COUNT   = {}\n\n        mac WALL", self.0.len())?;
        for (number, wall) in self.0.iter().enumerate() {
            writeln!(out, "        if [{{1}}] == {number}\n; {}", wall.name)?;
            bytes(out, format!("{:^NAME_LENGTH$}", wall.name).bytes())?;
            writeln!(out, "        .byte ${:02X},{},{}", wall.frame, wall.rows.len(), wall.breakable())?;
            wall.rows.iter().try_for_each(|it| row(out, it))?;
            writeln!(out, "        endif")?;
        }
        writeln!(out, "        endm")
    }
}

fn row(out: &mut Formatter, row: &Row) -> fmt::Result {
    // Braces and quotes mean something to DASM even in a macro's comments.
    let letters = row.cells().map(|span| row.spans[span].letter);
    let picture: String =
        letters.map(|it| if it.is_alphanumeric() || it == '.' { it } else { '#' }).collect();
    writeln!(out, "; |{picture}|")?;

    let bits: Vec<u8> = row.cells().map(|span| row.bit(span)).collect();
    bytes(out, bits.chunks(2).map(|pair| pair[0] | pair[1] << 4))?;
    writeln!(out, "        .word %{:016b}", row.bitmap(|kind| kind == Kind::Tough))?;
    writeln!(out, "        .byte {}", row.mark() as u8)?;
    writeln!(out, "        .word %{:016b}", row.bitmap(|kind| kind != Kind::Gap))?;
    bytes(out, row.registers.into_iter().chain(row.registers.map(lighter)))?;
    writeln!(out, "        .byte {}", row.code().len())?;
    row.instructions().try_for_each(|instruction| match instruction {
        Instruction::Nop => writeln!(out, "        .byte ${NOP:02X}"),
        Instruction::Store { source, absolute } => {
            let mnemonic = ["sty", "sta", "stx", "sax"][source as usize];
            writeln!(out, "        {mnemonic}{} COLUPF", if absolute { ".w" } else { "" })
        }
    })
}

/// The same hue, two steps brighter.
fn lighter(colour: u8) -> u8 {
    colour & 0xF0 | ((colour & 0x0F) + 4).min(0x0E)
}

fn bytes(out: &mut Formatter, bytes: impl Iterator<Item = u8>) -> fmt::Result {
    writeln!(out, "        .byte {}", bytes.map(|byte| format!("${byte:02X}")).collect::<Vec<_>>().join(","))
}
