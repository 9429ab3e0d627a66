//! What a kernel does on each line, and whether there is time for it.

use std::fmt::{self, Display, Formatter};

use super::antic::Line;
use super::{Kernel, Starfield, count};

const LOAD_IMMEDIATE: usize = 2;
const LOAD_INDEXED: usize = 4;
const STORE: usize = 4;
const WSYNC: usize = STORE;
const LOOP: usize = 5;
/// A, X and Y are loaded before WSYNC.
const REGISTERS: usize = 3;

/// From the start of the vertical blank to the end of an NTSC frame.
const LINES_BEFORE_TOP: usize = 262 - 248;
/// What an operating system's vertical blank takes before it calls the program's.
const SYSTEM_CYCLES: usize = 800;
/// What refresh, objects and the display list leave of a blank line.
const BLANK_LINE_CYCLES: usize = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Object {
    Player(u8),
    Missile(u8),
}

impl Display for Object {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Player(n) => write!(out, "p{n}"),
            Self::Missile(n) => write!(out, "m{n}"),
        }
    }
}

/// A colour register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Player(u8),
    /// Playfield 3, which all missiles take as the fifth player.
    Fifth,
}

impl Starfield {
    /// Whether the missiles take playfield 3's colour. An unrolled kernel would stripe their players otherwise.
    pub(super) fn fifth_player(&self) -> bool {
        match self.kernel {
            Kernel::Unrolled => self.objects.iter().any(|it| matches!(it, Object::Missile(_))),
            Kernel::Looped => self.colour_clash(false).is_some(),
        }
    }

    pub(super) fn ink(object: Object, fifth_player: bool) -> Ink {
        match object {
            Object::Missile(_) if fifth_player => Ink::Fifth,
            Object::Player(n) | Object::Missile(n) => Ink::Player(n),
        }
    }

    /// Each colour register in use, with the first object that takes it.
    pub(super) fn inks(&self) -> Vec<(Ink, usize)> {
        let mut inks: Vec<(Ink, usize)> = Vec::new();
        for (index, &object) in self.objects.iter().enumerate() {
            let ink = Self::ink(object, self.fifth_player());
            if inks.iter().all(|it| it.0 != ink) {
                inks.push((ink, index));
            }
        }
        inks
    }

    /// Two layers of a looped kernel that want different colours from one register.
    pub(super) fn colour_clash(&self, fifth_player: bool) -> Option<(usize, usize)> {
        let ink = |layer: usize| Self::ink(self.objects[layer], fifth_player);
        (0..self.layers.len().min(self.objects.len()))
            .flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
            .find(|&(a, b)| ink(a) == ink(b) && self.layers[a].colour != self.layers[b].colour)
    }

    /// An unrolled line's loads, and its stores after WSYNC.
    fn loads_and_stores(&self) -> (usize, usize) {
        (self.objects.len() + 1, self.objects.len() + self.inks().len())
    }

    fn line_costs(&self, line: Line) -> Vec<(usize, String)> {
        let ((loads, stores), load) = match self.kernel {
            Kernel::Unrolled => (self.loads_and_stores(), LOAD_IMMEDIATE),
            Kernel::Looped => ((self.objects.len(), self.objects.len()), LOAD_INDEXED),
        };
        let mut costs = vec![
            (loads * load, count(loads, "load")),
            (stores * STORE, count(stores, "store")),
            (WSYNC, "WSYNC".into()),
            (if self.kernel == Kernel::Looped { LOOP } else { 0 }, "the loop".into()),
            (if line == Line::First { self.extra } else { self.later_extra }, "`extra`".into()),
        ];
        costs.retain(|it| it.0 > 0);
        costs
    }

    /// What the kernel takes of a row's first line, with the program's `extra`.
    pub fn line_cycles(&self) -> usize {
        self.line_costs(Line::First).iter().map(|it| it.0).sum()
    }

    /// Why the kernel would fall behind the beam.
    pub(super) fn overrun(&self) -> Option<String> {
        [(Line::First, "a line"), (Line::Later, "on a row's later lines")].into_iter().find_map(
            |(line, which)| {
                let costs = self.line_costs(line);
                let (needed, free) =
                    (costs.iter().map(|it| it.0).sum::<usize>(), self.screen.free_cycles(line));
                let terms: Vec<_> = costs.iter().map(|(n, what)| format!("{n} for {what}")).collect();
                (needed > free).then(|| {
                    format!(
                        "the kernel needs {needed} cycles {which} ({}), but {} leaves {free} ({})",
                        terms.join(" + "),
                        self.screen,
                        self.screen.arithmetic(line)
                    )
                })
            },
        )
    }

    /// Why an unrolled kernel would show a star in the place or the colour of the one above it.
    pub(super) fn late_store(&self) -> Option<String> {
        let (loads, stores) = self.loads_and_stores();
        let late_loads = loads.saturating_sub(REGISTERS);
        let (needed, free) = (stores * STORE + late_loads * LOAD_IMMEDIATE, self.screen.cycles_in_border());
        (self.kernel == Kernel::Unrolled && needed > free).then(|| {
            format!(
                "an unrolled kernel must finish before the beam leaves the border, {free} free cycles after WSYNC \
                 on {}, but it needs {needed} ({stores} x {STORE} for stores + {late_loads} x {LOAD_IMMEDIATE} for \
                 loads); use fewer objects, or `kernel looped`",
                self.screen
            )
        })
    }

    /// Why the mover could not finish between the vertical blank and the next frame's kernel.
    pub(super) fn slow_mover(&self) -> Option<String> {
        let (needed, lines) = (self.mover_cycles(), LINES_BEFORE_TOP + self.top - 1);
        let free = lines * BLANK_LINE_CYCLES - SYSTEM_CYCLES;
        (needed > free).then(|| {
            format!(
                "the mover can take {needed} cycles, but NTSC leaves {free} from the vertical blank to the kernel \
                 ({lines} lines x {BLANK_LINE_CYCLES} - {SYSTEM_CYCLES} for the OS); use fewer stars, or move the layers less often"
            )
        })
    }
}
