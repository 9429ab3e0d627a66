//! The Macro source.
//!
//! It uses no macros, which might clash with the program's, and no literals, for which Macro keeps a word at each use.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::steps::{Axis, CALL_CYCLES, Op, Pause, Step};
use super::{MICROS_A_CYCLE, Outlines, POINT, Shape};

/// Added to `dpy-i`, this asks for a completion pulse.
const PULSE: i32 = 0o4000;

pub(super) struct Listing<'a> {
    outlines: &'a Outlines,
    /// The distances that fixed shapes add, in points.
    constants: Vec<i32>,
    /// The length of the tables of sines and cosines.
    multiples: usize,
    centre: [String; 2],
    angle: [String; 2],
}

/// The labels that the output may define besides the shapes' own.
pub(super) fn own_labels(outlines: &Outlines) -> Vec<String> {
    let centre = if outlines.centre.is_none() { &["x", "y"][..] } else { &[] };
    let angle = if outlines.angle.is_none() { &["sin", "cos"][..] } else { &[] };
    [&["k", "m", "s", "c"], centre, angle]
        .concat()
        .iter()
        .map(|end| format!("{}{end}", outlines.name))
        .collect()
}

fn steps(outlines: &Outlines, shape: &Shape) -> Vec<Step> {
    let origins = [None].into_iter().chain(shape.dots.iter().copied().map(Some));
    origins.zip(&shape.dots).map(|(from, to)| shape.style(outlines.grid).step(from, *to)).collect()
}

impl<'a> Listing<'a> {
    pub(super) fn of(outlines: &'a Outlines) -> Self {
        let (mut constants, mut multiples) = (BTreeSet::new(), 0);
        for op in outlines.shapes.iter().flat_map(|shape| steps(outlines, shape)).flat_map(|step| step.ops) {
            match op {
                Op::Add(points) => constants.extend([points.abs()]),
                Op::AddSines(n) | Op::AddCosines(n) => multiples = multiples.max(n.unsigned_abs() as usize),
                _ => {}
            }
        }
        let named = |given: &Option<[String; 2]>, ends: [&str; 2]| {
            given.clone().unwrap_or_else(|| ends.map(|end| format!("{}{end}", outlines.name)))
        };
        Self {
            outlines,
            constants: constants.into_iter().collect(),
            multiples,
            centre: named(&outlines.centre, ["x", "y"]),
            angle: named(&outlines.angle, ["sin", "cos"]),
        }
    }

    fn needs_multiples(&self, shape: &Shape) -> bool {
        shape.turns && self.multiples > 0
    }

    /// The words that the program sets, where it has not named its own.
    fn inputs(&self) -> Vec<&String> {
        let has_angle = self.outlines.angle.is_none() && self.outlines.shapes.iter().any(|shape| shape.turns);
        let pairs =
            [self.outlines.centre.is_none().then_some(&self.centre), has_angle.then_some(&self.angle)];
        pairs.into_iter().flatten().flatten().collect()
    }

    pub(super) fn words_of(&self, shape: &Shape) -> usize {
        let body: usize = steps(self.outlines, shape).iter().map(Step::words).sum();
        body + 2 + usize::from(self.needs_multiples(shape))
    }

    pub(super) fn words(&self) -> usize {
        let turning = if self.multiples > 0 { self.multiplier_words() + 2 * self.multiples } else { 0 };
        let shapes: usize = self.outlines.shapes.iter().map(|shape| self.words_of(shape)).sum();
        shapes + turning + self.constants.len() + self.inputs().len()
    }

    fn multiplier_words(&self) -> usize {
        4 + 4 * self.multiples
    }

    pub(super) fn cycles(&self, shape: &Shape) -> usize {
        let multiplier = if self.needs_multiples(shape) { 6 + 8 * self.multiples } else { 0 };
        CALL_CYCLES + multiplier + steps(self.outlines, shape).iter().map(|step| step.cycles).sum::<usize>()
    }

    fn instruction(&self, op: Op) -> String {
        let name = &self.outlines.name;
        let entry = |table: &str, sign: i32, index: usize| {
            format!("{} {name}{table}+{index:o}", if sign < 0 { "sub" } else { "add" })
        };
        match op {
            Op::Load(axis) => format!("lac {}", self.centre[axis as usize]),
            Op::LoadIo => format!("lio {}", self.centre[Axis::Y as usize]),
            Op::AddCentre(axis) => format!("add {}", self.centre[axis as usize]),
            Op::Law(points) => {
                format!("law {}{:o}", if points < 0 { "i " } else { "" }, points.abs() * POINT)
            }
            Op::Add(points) => entry("k", points, self.constants.partition_point(|it| *it < points.abs())),
            Op::AddSines(n) => entry("s", n, n.unsigned_abs() as usize - 1),
            Op::AddCosines(n) => entry("c", n, n.unsigned_abs() as usize - 1),
            Op::HalfSwap => "rcl 9s".into(),
        }
    }

    fn routine(&self, out: &mut Formatter, shape: &Shape) -> fmt::Result {
        let (words, cycles) = (self.words_of(shape), self.cycles(shape));
        writeln!(
            out,
            "\n/ {words} words; {cycles} cycles, or {} us, with the jsp.",
            cycles * MICROS_A_CYCLE
        )?;
        if let Some(name) = &shape.cycles_name {
            writeln!(out, "{name}={cycles:o}")?;
        }
        writeln!(out, "{},\tdap .+{:o}", shape.name, words - 1)?;
        if self.needs_multiples(shape) {
            writeln!(out, "\tjsp {}m", self.outlines.name)?;
        }
        let (steps, intensity) = (steps(self.outlines, shape), (shape.intensity & 7) << 6);
        for (index, (step, (x, y))) in steps.iter().zip(&shape.dots).enumerate() {
            for op in &step.ops {
                writeln!(out, "\t{}", self.instruction(*op))?;
            }
            match step.pause {
                Pause::Nops(count) => out.write_str(&"\tnop\n".repeat(count))?,
                Pause::Wait => writeln!(out, "\tiot i")?,
            }
            // The last plot waits, so that the caller may plot at once.
            let (plot, bits) = match steps.get(index + 1).map(|next| next.pause) {
                None => ("dpy", intensity),
                Some(Pause::Wait) => ("dpy-i", PULSE | intensity),
                Some(_) => ("dpy-i", intensity),
            };
            writeln!(out, "\t{plot} {bits:o}\t/ {x}, {y}")?;
        }
        writeln!(out, "\tjmp .")
    }

    fn multiplier(&self, out: &mut Formatter) -> fmt::Result {
        let name = &self.outlines.name;
        writeln!(
            out,
            "\n/ Fills the tables with multiples of one step of the grid, times the sine and cosine."
        )?;
        writeln!(out, "{name}m,\tdap .+{:o}", self.multiplier_words() - 1)?;
        for (word, table) in self.angle.iter().zip(["s", "c"]) {
            writeln!(out, "\tlac {word}\n\tsar {}s\n\tdac {name}{table}", self.outlines.angle_shift())?;
            for index in 1..self.multiples {
                writeln!(out, "\tadd {name}{table}\n\tdac {name}{table}+{index:o}")?;
            }
        }
        writeln!(out, "\tjmp .\n{name}s,\trepeat {0:o}, 0\n{name}c,\trepeat {0:o}, 0", self.multiples)
    }
}

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let ([x, y], [sine, cosine]) = (&self.centre, &self.angle);
        writeln!(out, "/ Made by beamrace gen outline: {} words\n/", self.words())?;
        writeln!(out, "/ Put the centre in {x} and {y}, and call a shape with jsp. It changes AC and IO.")?;
        if self.multiples > 0 {
            writeln!(
                out,
                "/ One that turns goes clockwise by the angle in {sine} and {cosine}; 377777 is one."
            )?;
        }
        writeln!(out, "\noctal")?;
        for word in self.inputs() {
            writeln!(out, "{word},\t0")?;
        }
        for shape in &self.outlines.shapes {
            self.routine(out, shape)?;
        }
        if self.multiples > 0 {
            self.multiplier(out)?;
        }
        if !self.constants.is_empty() {
            write!(out, "\n/ Distances, in points.\n{}k,", self.outlines.name)?;
        }
        for points in &self.constants {
            writeln!(out, "\t{:o}\t/ {points}", points * POINT)?;
        }
        if self.outlines.ends_in_decimal {
            writeln!(out, "\ndecimal")?;
        }
        Ok(())
    }
}
