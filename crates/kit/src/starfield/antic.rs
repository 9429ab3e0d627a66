//! The cycles that ANTIC takes from the processor. A row's first line is taken to load an address as well.
//! Fine scrolling is not allowed for; it fetches as the next width does.

use std::fmt::{self, Display, Formatter};

const LINE: usize = 114;
/// WSYNC lets the processor go on from this cycle.
const RELEASE: usize = 105;
/// A position stored later than this misses a star in the first column.
const LAST_STORE: usize = 21;
/// From this cycle on, a playfield fetch takes nothing.
const FETCH_END: usize = 106;
/// A wide playfield is still being fetched as WSYNC ends, which in atari800 costs the next line up to this much.
const WIDE_MARGIN: usize = 2;
/// The opcode after a store to WSYNC is fetched before the wait, unless ANTIC takes that cycle. It can when the
/// line above ends early, as one does where a row's lines differ.
const UNEVEN_MARGIN: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Narrow,
    Normal,
    Wide,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Screen {
    /// 2 to 15, or none for blank lines.
    pub(super) mode: Option<u8>,
    pub(super) width: Width,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fetch {
    Objects,
    List,
    Playfield,
    Refresh,
    Margin,
}

/// Which of a row's lines. Only the first fetches an instruction, and names or a bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    First,
    Later,
}

impl Screen {
    pub(super) fn has_later_lines(self) -> bool {
        !matches!(self.mode, Some(0xC | 0xE | 0xF))
    }

    pub(super) fn free_cycles(self, line: Line) -> usize {
        self.taken(line, None)
    }

    /// From WSYNC's release until the beam reaches the stars.
    pub(super) fn cycles_in_border(self) -> usize {
        let line = self.fetches(Line::First);
        line[RELEASE..].iter().chain(&line[..=LAST_STORE]).filter(|it| it.is_none()).count()
    }

    /// How [`Self::free_cycles`] comes about.
    pub(super) fn arithmetic(self, line: Line) -> String {
        let takers = [
            (Fetch::Objects, "players and missiles"),
            (Fetch::List, "display list"),
            (Fetch::Playfield, "playfield"),
            (Fetch::Refresh, "refresh"),
            (Fetch::Margin, "margin at WSYNC"),
        ];
        let terms = takers.map(|(fetch, name)| (self.taken(line, Some(fetch)), name));
        let terms: Vec<_> =
            terms.iter().filter(|it| it.0 > 0).map(|(n, name)| format!("{n} {name}")).collect();
        format!("{LINE} - {}", terms.join(" - "))
    }

    fn taken(self, line: Line, by: Option<Fetch>) -> usize {
        self.fetches(line).iter().filter(|&&it| it == by).count()
    }

    fn fetches(self, which: Line) -> [Option<Fetch>; LINE] {
        let mut line = [None; LINE];
        line[..6].fill(Some(Fetch::Objects));
        let is_first = which == Line::First;
        line[1] = is_first.then_some(Fetch::List);
        if self.has_later_lines() {
            line[LINE - UNEVEN_MARGIN..].fill(Some(Fetch::Margin));
        }

        if let Some(mode) = self.mode {
            line[6..8].fill(is_first.then_some(Fetch::List));
            let (start, length) = match self.width {
                Width::Narrow => (26, 64),
                Width::Normal => (18, 80),
                Width::Wide => (10, 96),
            };
            if self.width == Width::Wide {
                line[LINE - WIDE_MARGIN..].fill(Some(Fetch::Margin));
            }
            let spacing = match mode {
                8 | 9 => 8,
                6 | 7 | 10..=12 => 4,
                _ => 2,
            };
            // A character's name and its glyph, or a byte of a bitmap.
            let delays: &[usize] = match (mode < 8, which) {
                (true, Line::First) => &[0, 3],
                (true, Line::Later) => &[3],
                (false, Line::First) => &[2],
                (false, Line::Later) => &[],
            };
            let slots = (start..start + length).step_by(spacing);
            for cycle in slots.flat_map(|slot| delays.iter().map(move |delay| slot + delay)) {
                if cycle < FETCH_END {
                    line[cycle] = Some(Fetch::Playfield);
                }
            }
        }

        // A refresh waits for a free cycle, and is lost if another is already waiting.
        let mut waiting = false;
        for (cycle, slot) in line.iter_mut().enumerate() {
            waiting |= (25..=57).contains(&cycle) && cycle % 4 == 1;
            if waiting && slot.is_none() {
                (*slot, waiting) = (Some(Fetch::Refresh), false);
            }
        }
        line
    }
}

impl Display for Screen {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (self.mode, self.width) {
            (None, _) => write!(out, "a blank line"),
            (Some(mode), Width::Narrow) => write!(out, "narrow mode {mode:X}"),
            (Some(mode), Width::Normal) => write!(out, "mode {mode:X}"),
            (Some(mode), Width::Wide) => write!(out, "wide mode {mode:X}"),
        }
    }
}
