//! The instructions that take AC and IO from one dot to the next, and what they cost.

use super::Dot;

/// From one plot to the next, if the first point is to have its full 50 us.
const BEAM_CYCLES: usize = 10;
/// From one plot to the next, with a wait for the completion pulse between them.
const WAIT_CYCLES: usize = 12;
/// The most points that fit in the twelve bits of a `law`.
const LAW_REACH: i32 = 15;
/// A turning shape adds multiples of the sine and cosine from a table. A longer step takes several.
pub(super) const LONGEST_MULTIPLE: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Load(Axis),
    LoadIo,
    AddCentre(Axis),
    /// This and the next three hold signed numbers of points, or of steps of the grid.
    Law(i32),
    Add(i32),
    AddSines(i32),
    AddCosines(i32),
    /// Two of these exchange AC and IO.
    HalfSwap,
}

const SWAP: [Op; 2] = [Op::HalfSwap; 2];

/// What keeps a plot clear of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    Nops(usize),
    /// For the display's completion pulse, which the earlier plot must ask for.
    Wait,
}

/// All that leads up to a plot.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) ops: Vec<Op>,
    pub(super) pause: Pause,
    /// With the plot.
    pub(super) cycles: usize,
}

/// How a shape is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// That of a turning shape.
    pub(super) grid: Option<i32>,
    /// Time counts before words.
    pub(super) is_quick: bool,
}

impl Style {
    /// `from` is None for the first dot.
    pub(super) fn step(self, from: Option<Dot>, to: Dot) -> Step {
        let ways = self.grid.map_or_else(|| fixed_ways(from, to), |grid| turning_ways(from, to, grid));
        let steps = ways.into_iter().map(|ops| self.paced(ops, from.is_some()));
        steps.min_by_key(|step| self.cost(step)).expect("any dot can be reached from the centre")
    }

    fn paced(self, ops: Vec<Op>, follows_a_plot: bool) -> Step {
        let time = |op: &Op| if matches!(op, Op::Law(_) | Op::HalfSwap) { 1 } else { 2 };
        let busy = ops.iter().map(time).sum::<usize>() + 1;
        let early = if follows_a_plot { BEAM_CYCLES.saturating_sub(busy) } else { 0 };
        if early <= 1 || self.is_quick {
            Step { ops, pause: Pause::Nops(early), cycles: busy + early }
        } else {
            Step { ops, pause: Pause::Wait, cycles: WAIT_CYCLES }
        }
    }

    /// The lesser concern only settles ties.
    pub(super) fn cost(self, step: &Step) -> i64 {
        let (first, second) =
            if self.is_quick { (step.cycles, step.words()) } else { (step.words(), step.cycles) };
        (first * 1000 + second) as i64
    }
}

impl Step {
    pub(super) fn words(&self) -> usize {
        let pause = if let Pause::Nops(count) = self.pause { count } else { 1 };
        self.ops.len() + pause + 1
    }
}

/// The cycles of a routine besides its steps: `jsp`, `dap`, the wait for the last point, and `jmp`.
pub(super) const CALL_CYCLES: usize = 1 + 2 + (WAIT_CYCLES - 1) + 1;

fn add(points: i32) -> Vec<Op> {
    if points == 0 { Vec::new() } else { vec![Op::Add(points)] }
}

/// The ways to put a coordinate in AC. `law` needs no constant, but the slower way may save a `nop`.
fn loads(axis: Axis, points: i32) -> Vec<Vec<Op>> {
    let immediate = (points.abs() <= LAW_REACH).then(|| vec![Op::Law(points), Op::AddCentre(axis)]);
    immediate.into_iter().chain([[vec![Op::Load(axis)], add(points)].concat()]).collect()
}

fn fixed_ways(from: Option<Dot>, (x, y): Dot) -> Vec<Vec<Op>> {
    let mut ways = Vec::new();
    if let Some((last_x, last_y)) = from {
        let row = if y == last_y { Vec::new() } else { [&SWAP[..], &add(y - last_y), &SWAP].concat() };
        ways.push([row, add(x - last_x)].concat());
        if y == 0 {
            ways.push([vec![Op::LoadIo], add(x - last_x)].concat());
        }
    }
    let rows = loads(Axis::Y, y).into_iter().map(|load| [&load[..], &SWAP].concat());
    for row in rows.chain((y == 0).then(|| vec![Op::LoadIo])) {
        ways.extend(loads(Axis::X, x).into_iter().map(|column| [&row[..], &column].concat()));
    }
    ways
}

fn multiples(op: fn(i32) -> Op, mut left: i32) -> impl Iterator<Item = Op> {
    std::iter::from_fn(move || {
        let part = left.clamp(-LONGEST_MULTIPLE, LONGEST_MULTIPLE);
        left -= part;
        (part != 0).then(|| op(part))
    })
}

fn turning_ways(from: Option<Dot>, (x, y): Dot, grid: i32) -> Vec<Vec<Op>> {
    let way = |start_y: &[Op], start_x: &[Op], (right, up): Dot| {
        let (right, up) = (right / grid, up / grid);
        let mut ops = start_y.to_vec();
        ops.extend(multiples(Op::AddCosines, up).chain(multiples(Op::AddSines, -right)).chain(SWAP));
        ops.extend(start_x);
        ops.extend(multiples(Op::AddSines, up).chain(multiples(Op::AddCosines, right)));
        ops
    };
    let mut ways = vec![way(&[Op::Load(Axis::Y)], &[Op::Load(Axis::X)], (x, y))];
    ways.extend(from.map(|(last_x, last_y)| way(&SWAP, &[], (x - last_x, y - last_y))));
    ways.extend(((x, y) == (0, 0)).then(|| vec![Op::LoadIo, Op::Load(Axis::X)]));
    ways
}
