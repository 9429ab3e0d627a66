//! Fits one row's picture to the cycles and the registers.

use super::code::{Instruction, Source};
use super::{CELLS, count};

/// The shortest store takes this many cycles.
const NARROWEST: usize = 3;
const MOST_STORES: usize = 12;
/// The bit of the bitmap that all steel in a row shares.
const STEEL_BIT: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Gap,
    Plain,
    /// Takes two hits.
    Tough,
    Steel,
}

impl Kind {
    pub(super) fn breaks(self) -> bool {
        matches!(self, Self::Plain | Self::Tough)
    }
}

/// What a letter of a picture stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub(super) colour: u8,
    pub(super) kind: Kind,
}

/// A brick or a gap: a run of one letter, drawn by one store.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub(super) letter: char,
    pub(super) width: usize,
    pub(super) colour: u8,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub(super) spans: Vec<Span>,
    /// The colours in A and X.
    pub(super) registers: [u8; 2],
    /// The colour of a brick that is cracked or lit.
    mark: Option<u8>,
}

impl Row {
    /// Gives the row, or all that is wrong with it.
    pub(super) fn fit(spans: Vec<Span>, mark: Option<u8>) -> Result<Self, Vec<String>> {
        let mut faults = timing_faults(&spans);
        if let (None, Some(tough)) = (mark, spans.iter().position(|span| span.kind == Kind::Tough)) {
            let brick = name(&spans, tough);
            faults
                .push(format!("{brick} is tough, so end the row with `>` and the letter that it cracks to"));
        }
        match choose_registers(&spans, mark) {
            Ok(registers) if faults.is_empty() => return Ok(Self { spans, registers, mark }),
            Ok(_) => {}
            Err(fault) => faults.push(fault),
        }
        Err(faults)
    }

    /// The 48 cycles that draw the row.
    pub fn code(&self) -> Vec<u8> {
        self.instructions().flat_map(Instruction::bytes).collect()
    }

    /// A span lasts until the *next* store ends, so its width decides that store's length: 3 cycles if it is odd,
    /// 4 if even, with `nop`s for the rest. The last span decides the first store's, which keeps the sum at 48.
    pub(super) fn instructions(&self) -> impl Iterator<Item = Instruction> {
        let before = self.spans.iter().cycle().skip(self.spans.len() - 1);
        self.spans.iter().zip(before).flat_map(|(span, before)| {
            let store =
                Instruction::Store { source: self.source(span.colour), absolute: before.width % 2 == 0 };
            std::iter::once(store).chain(std::iter::repeat_n(Instruction::Nop, (span.width - NARROWEST) / 2))
        })
    }

    pub(super) fn mark(&self) -> Source {
        self.source(self.mark.unwrap_or(self.registers[1]))
    }

    fn source(&self, colour: u8) -> Source {
        match colour {
            0 => Source::Y,
            _ if colour == self.registers[0] => Source::A,
            _ if colour == self.registers[1] => Source::X,
            _ => Source::AAndX,
        }
    }

    /// For each cell, the index of the span that covers it.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.spans.iter().enumerate().flat_map(|(index, span)| std::iter::repeat_n(index, span.width))
    }

    /// A span's bit in the row's bitmaps.
    pub(super) fn bit(&self, span: usize) -> u8 {
        if self.spans[span].kind == Kind::Steel { STEEL_BIT } else { span as u8 }
    }

    pub(super) fn bitmap(&self, wanted: impl Fn(Kind) -> bool) -> u16 {
        let spans = (0..self.spans.len()).filter(|&span| wanted(self.spans[span].kind));
        spans.fold(0, |bitmap, span| bitmap | 1 << self.bit(span))
    }
}

/// What a person would call a span. Gaps are not counted as bricks.
pub(super) fn name(spans: &[Span], index: usize) -> String {
    let bricks = spans[..=index].iter().filter(|span| span.kind != Kind::Gap).count();
    match (spans[index].kind, bricks) {
        (Kind::Gap, 0) => "the gap at the left".into(),
        (Kind::Gap, _) => format!("the gap after brick {bricks}"),
        _ => format!("brick {bricks} (`{}`)", spans[index].letter.escape_debug()),
    }
}

fn timing_faults(spans: &[Span]) -> Vec<String> {
    let (mut faults, mut end) = (Vec::new(), 0);
    for (index, span) in spans.iter().enumerate() {
        let name = name(spans, index);
        end += span.width;
        if end > CELLS {
            faults.push(format!("{name} ends at cycle {end}, but a row has {CELLS} cycles"));
            break;
        }
        if span.width < NARROWEST {
            let width = count(span.width, "cycle");
            faults.push(format!("{name} is {width} wide, but the shortest store takes {NARROWEST}"));
        }
        if index == MOST_STORES {
            faults.push(format!("{name} needs a 13th store, but a row has 12, and each gap takes one"));
        }
        if index + 1 == spans.len() && end < CELLS {
            faults.push(format!("{name} ends the row at cycle {end}, but a row has {CELLS} cycles"));
        }
    }
    if spans.is_empty() {
        faults.push(format!("the row is empty; draw {CELLS} dots for a row with no brick"));
    }
    faults
}

/// A and X may hold any two colours. A third must be what `sax` makes of them.
fn choose_registers(spans: &[Span], mark: Option<u8>) -> Result<[u8; 2], String> {
    let mut colours = Vec::new();
    let mut registers = [0; 2];
    let bricks = spans.iter().enumerate().map(|(index, span)| (Some(index), span.colour));
    for (index, colour) in bricks.chain(mark.map(|colour| (None, colour))) {
        if colour == 0 || colours.contains(&colour) {
            continue;
        }
        colours.push(colour);
        let who = || index.map_or("the letter after `>`".into(), |index| name(spans, index));
        registers = match colours[..] {
            [a] => [a, a],
            [a, x] => [a, x],
            [a, x, both] | [a, both, x] | [both, a, x] if a & x == both => [a, x],
            [a, x, _] => {
                return Err(format!(
                    "{} brings a third colour, ${colour:02X}, but one of a row's three must be the AND of the \
                     others (${a:02X} AND ${x:02X} is ${:02X})",
                    who(),
                    a & x
                ));
            }
            _ => return Err(format!("{} brings a fourth colour, but a row has three", who())),
        };
    }
    Ok(registers)
}
