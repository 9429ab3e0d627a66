//! The cycles of every path through a stretch of code.
//!
//! The code is decoded from the image, so an opcode written as data counts, and so does one that swallows the
//! next. Each instruction is visited once for each state of knowledge that it can be reached with.

use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

use super::hashed::{HashMap, HashSet};
use super::rows::{Row, Rows};
use crate::{Span, limits};

/// A processor's instructions. A value is what a path has shown of its registers, and the default is nothing.
pub(crate) trait Processor: Copy + Default + Eq + Hash {
    /// The listing's first line.
    const LEGEND: &str;
    /// What moves code on to the start of a page.
    const ALIGN_TO_PAGE: &str;

    /// For the listing, in five characters at most. `bytes` is empty if the row's are not in the image.
    fn listed_cycles(first_byte: u8, bytes: &[u8], row: &Row) -> String;

    /// The length of the instruction that `code` starts with and the ways through it, or why it has no count.
    fn ways(self, code: [u8; 4], address: u32, row: &Row) -> Result<(u32, Ways<Self>), String>;

    /// What tells one turn of a counted loop from the next.
    fn turn(self) -> u32 {
        0
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Goes {
    On,
    To(u32),
    /// To a routine, and then on.
    Through(u32),
    Back,
}

/// One way to get through an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Way<P> {
    pub(crate) cycles: (u64, u64),
    pub(crate) goes: Goes,
    pub(crate) known: P,
    /// What to tell the user of it, if it is not the only way or the only time.
    pub(crate) remark: Option<&'static str>,
}

pub(crate) type Ways<P> = [Option<Way<P>>; 2];

/// Where a path stops being counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Start,
    End,
    /// By a jump, a branch or a return.
    Elsewhere,
}

impl Ending {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Start => "round the loop",
            Self::End => "to the end",
            Self::Elsewhere => "to leave",
        }
    }
}

/// Why a stretch has no count.
pub(super) struct Obstacle {
    pub(super) why: String,
    pub(super) span: Option<Span>,
}

fn obstacle<T>(why: impl Into<String>, row: &Row) -> Result<T, Obstacle> {
    Err(Obstacle { why: why.into(), span: Some(row.site) })
}

/// An instruction, by its offset in the image, and what is known on reaching it.
type State<P> = (u32, P);
/// The fewest and the most cycles from some point to each [`Ending`].
type Totals = [Option<(u64, u64)>; 3];

#[derive(Clone, Copy)]
enum Next<P> {
    State(State<P>),
    Ending(Ending),
}

/// A [`Way`] once it is known where that leads.
#[derive(Clone, Copy)]
struct Edge<P> {
    cycles: (u64, u64),
    next: Next<P>,
    remark: Option<&'static str>,
}

struct Node<P> {
    edges: [Option<Edge<P>>; 2],
    span: Span,
    totals: Totals,
}

/// The paths from one instruction on.
pub(super) struct Timing<P> {
    first: Next<P>,
    nodes: HashMap<State<P>, Node<P>>,
}

impl<P: Processor> Timing<P> {
    fn totals(&self, next: Next<P>) -> Totals {
        match next {
            Next::State(state) => self.nodes[&state].totals,
            Next::Ending(ending) => std::array::from_fn(|index| (index == ending as usize).then_some((0, 0))),
        }
    }

    fn through(&self, edge: &Edge<P>, ending: usize) -> Option<(u64, u64)> {
        let (least, most) = self.totals(edge.next)[ending]?;
        Some((least.saturating_add(edge.cycles.0), most.saturating_add(edge.cycles.1)))
    }

    pub(super) fn cycles(&self, ending: Ending) -> Option<RangeInclusive<u64>> {
        self.totals(self.first)[ending as usize].map(|(least, most)| least..=most)
    }

    /// What makes the longest or the shortest path to an ending what it is.
    pub(super) fn choices(&self, ending: Ending, is_longest: bool) -> Vec<(Span, &'static str)> {
        let pick =
            |range: Option<(u64, u64)>| range.map(|(least, most)| if is_longest { most } else { least });
        let (mut choices, mut next) = (Vec::new(), self.first);
        while let Next::State(state) = next {
            let node = &self.nodes[&state];
            let total = pick(node.totals[ending as usize]);
            let is_on_path = |edge: &&Edge<P>| pick(self.through(edge, ending as usize)) == total;
            let Some(edge) = node.edges.iter().flatten().find(is_on_path) else { break };
            let is_telling = is_longest || edge.cycles.0 == edge.cycles.1;
            choices.extend(edge.remark.filter(|_| is_telling).map(|remark| (node.span, remark)));
            next = edge.next;
        }
        choices
    }
}

pub(super) struct Timer<'o> {
    image: &'o [u8],
    /// Those that have bytes, in the order of the image.
    rows: Vec<&'o Row>,
    routines: HashMap<u32, (u64, u64)>,
    /// The routines that are being timed.
    calls: Vec<u32>,
    steps: usize,
}

impl<'o> Timer<'o> {
    pub(super) fn new(rows: &'o Rows, image: &'o [u8]) -> Self {
        Self { image, rows: rows.with_bytes(), routines: HashMap::default(), calls: Vec::new(), steps: 0 }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.steps > limits::ASSERTION_STEPS
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Obstacle> {
        self.steps += steps;
        if self.is_spent() {
            let why =
                format!("the assertions take more than {} Mi steps to check", limits::ASSERTION_STEPS >> 20);
            return Err(Obstacle { why, span: None });
        }
        Ok(())
    }

    pub(super) fn time<P: Processor>(&mut self, stretch: &[&Row]) -> Result<Timing<P>, Obstacle> {
        let (Some(first), Some(last)) = (stretch.first(), stretch.last()) else {
            return Ok(Timing { first: Next::Ending(Ending::End), nodes: HashMap::default() });
        };
        if first.bytes.is_empty() {
            return obstacle("an uninitialised segment has no code", first);
        }
        let adjoins =
            |a: &Row, b: &Row| a.bytes.end == b.bytes.start && address_in(a, a.bytes.end) == b.address;
        if let Some(pair) = stretch.windows(2).find(|pair| !adjoins(pair[0], pair[1])) {
            return obstacle("the code moves to another origin", pair[1]);
        }
        self.calls.clear();
        self.walk(first.bytes.start, Some(&(first.bytes.start..last.bytes.end)))
    }

    /// With no `stretch` it is a routine, which goes wherever it leads until it returns.
    fn walk<P: Processor>(
        &mut self,
        start: u32,
        stretch: Option<&Range<u32>>,
    ) -> Result<Timing<P>, Obstacle> {
        let first = (start, P::default());
        let mut timing = Timing { first: Next::State(first), nodes: HashMap::default() };
        // Depth first, with a stack of our own since a path may be as long as the image.
        let mut path = vec![(first, self.node(first, stretch)?)];
        let mut on_path = HashSet::from_iter([(start, first.1.turn())]);
        while let Some((state, mut node)) = path.pop() {
            let waiting = node.edges.iter().flatten().find_map(|edge| match edge.next {
                Next::State(next) if !timing.nodes.contains_key(&next) => Some(next),
                _ => None,
            });
            if let Some(next) = waiting {
                if !on_path.insert((next.0, next.1.turn())) {
                    let why = "it has an inner loop; give the loop's body a stretch of its own";
                    return Err(Obstacle { why: why.into(), span: Some(node.span) });
                }
                path.extend([(state, node), (next, self.node(next, stretch)?)]);
                continue;
            }
            node.totals = std::array::from_fn(|ending| {
                let ranges = node.edges.iter().flatten().filter_map(|edge| timing.through(edge, ending));
                ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            });
            on_path.remove(&(state.0, state.1.turn()));
            timing.nodes.insert(state, node);
        }
        Ok(timing)
    }

    fn node<P: Processor>(
        &mut self,
        (offset, known): State<P>,
        stretch: Option<&Range<u32>>,
    ) -> Result<Node<P>, Obstacle> {
        self.spend(1)?;
        let Some(row) = self.row_at(offset) else {
            return Err(Obstacle {
                why: "a routine that it calls runs off the end of the code".into(),
                span: None,
            });
        };
        let code = std::array::from_fn(|index| self.image.get(offset as usize + index).copied().unwrap_or(0));
        let (length, ways) =
            known.ways(code, address_in(row, offset), row).or_else(|why| obstacle(why, row))?;
        let onward = |known| match offset + length {
            next if stretch.is_some_and(|stretch| next >= stretch.end) => Next::Ending(Ending::End),
            next => Next::State((next, known)),
        };
        let mut edges = [None, None];
        for (edge, Way { mut cycles, goes, known, mut remark }) in
            edges.iter_mut().zip(ways.into_iter().flatten())
        {
            let next = match goes {
                Goes::On => onward(known),
                Goes::To(target) => self.jump(row, target, known, stretch)?,
                Goes::Back => Next::Ending(Ending::Elsewhere),
                Goes::Through(target) => {
                    let (shortest, longest) = self.routine::<P>(row, target)?;
                    cycles = (shortest.saturating_add(cycles.0), longest.saturating_add(cycles.1));
                    remark = (shortest < longest).then_some("this routine takes its longest path").or(remark);
                    onward(P::default())
                }
            };
            *edge = Some(Edge { cycles, next, remark });
        }
        Ok(Node { edges, span: row.site, totals: Totals::default() })
    }

    fn jump<P>(
        &mut self,
        from: &Row,
        target: u32,
        known: P,
        stretch: Option<&Range<u32>>,
    ) -> Result<Next<P>, Obstacle> {
        let Some(stretch) = stretch else { return Ok(Next::State((self.locate(from, target)?, known))) };
        Ok(match offset_beside(from, target) {
            offset if offset == stretch.start => Next::Ending(Ending::Start),
            offset if offset == stretch.end => Next::Ending(Ending::End),
            offset if stretch.contains(&offset) => Next::State((offset, known)),
            _ => Next::Ending(Ending::Elsewhere),
        })
    }

    /// The fewest and the most cycles that a routine takes, with its return.
    fn routine<P: Processor>(&mut self, from: &Row, address: u32) -> Result<(u64, u64), Obstacle> {
        let start = self.locate(from, address)?;
        if let Some(&cycles) = self.routines.get(&start) {
            return Ok(cycles);
        }
        if self.calls.contains(&start) {
            return obstacle("a routine calls itself", from);
        }
        if self.calls.len() == limits::MACRO_LEVELS {
            return obstacle(format!("calls nest more than {} deep", limits::MACRO_LEVELS), from);
        }
        self.calls.push(start);
        let timing = self.walk::<P>(start, None)?;
        self.calls.pop();
        let cycles = timing.totals(timing.first)[Ending::Elsewhere as usize].unwrap_or_default();
        self.routines.insert(start, cycles);
        Ok(cycles)
    }

    /// The offset of the code at an address: in the same bank as `from`, or else in the only one that has it.
    fn locate(&mut self, from: &Row, address: u32) -> Result<u32, Obstacle> {
        let beside = offset_beside(from, address);
        if self.row_at(beside).is_some_and(|row| address_in(row, beside) == address) {
            return Ok(beside);
        }
        // Looking at a row is far cheaper than a step along a path.
        self.spend(self.rows.len() / 64)?;
        let mut offsets = self
            .rows
            .iter()
            .filter_map(|row| Some(offset_beside(row, address)).filter(|it| row.bytes.contains(it)));
        match (offsets.next(), offsets.next()) {
            (Some(offset), None) => Ok(offset),
            (Some(_), Some(_)) => obstacle(format!("more than one bank has code at ${address:04X}"), from),
            (None, _) => obstacle(format!("the program has no code at ${address:04X}"), from),
        }
    }

    fn row_at(&self, offset: u32) -> Option<&'o Row> {
        let index = self.rows.partition_point(|row| row.bytes.end <= offset);
        self.rows.get(index).copied().filter(|row| row.bytes.contains(&offset))
    }
}

fn address_in(row: &Row, offset: u32) -> u32 {
    row.address.wrapping_add(offset - row.bytes.start)
}

/// The offset that an address would have, if it were under the same origin as a row.
fn offset_beside(row: &Row, address: u32) -> u32 {
    row.bytes.start.wrapping_add(address.wrapping_sub(row.address))
}
