//! Enemy generators, after Tursi's account of Super Space Acer: emitters that drift along the top of the screen.
//! A stage file bounds what they may do, and the model tells what they will do.

mod emit;
mod map;
mod model;
mod text;

use std::ops::RangeInclusive;

pub use model::{Spacing, Spawn};
pub use text::parse;

use crate::{ExtraFile, Generated, Mistake, count};

/// A stage file.
#[derive(Clone, Debug, Default)]
pub struct Waves {
    kinds: Vec<Kind>,
    difficulties: Vec<String>,
    stages: Vec<Stage>,
}

#[derive(Clone, Debug)]
struct Kind {
    name: String,
    /// Frames from one spawn to the next.
    period: RangeInclusive<u8>,
}

#[derive(Clone, Debug)]
struct Stage {
    name: String,
    line: u32,
    /// In frames.
    length: u16,
    seed: u16,
    /// One for each difficulty.
    plans: Vec<Plan>,
}

#[derive(Clone, Debug)]
struct Plan {
    generators: usize,
    count: RangeInclusive<u8>,
    kinds: Vec<u8>,
}

impl Waves {
    /// The numbers of each stage and difficulty, from 0.
    pub fn plans(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.stages.len()).flat_map(|stage| (0..self.difficulties.len()).map(move |it| (stage, it)))
    }

    /// The most frames in a row with no spawn, counting those at the stage's start and end.
    pub fn longest_gap(&self, stage: usize, difficulty: usize, spacing: Spacing) -> u16 {
        let spawns = self.spawns(stage, difficulty, spacing);
        let starts = [0].into_iter().chain(spawns.iter().map(|it| it.distance + 1));
        let ends = spawns.iter().map(|it| it.distance).chain([self.stages[stage].length]);
        starts.zip(ends).map(|(start, end)| end.saturating_sub(start)).max().unwrap_or_default()
    }

    fn summary(&self) -> String {
        let gaps = self.plans().map(|(stage, it)| (self.longest_gap(stage, it, Spacing::Round), stage, it));
        let (gap, stage, difficulty) = gaps.max().unwrap_or_default();
        format!(
            "{}; the longest quiet gap is {}, in {} on {}",
            count(self.stages.len(), "stage"),
            count(gap.into(), "frame"),
            self.stages[stage].name,
            self.difficulties[difficulty]
        )
    }
}

pub(crate) fn generate(text: &str) -> Result<Generated, Vec<Mistake>> {
    let waves = parse(text)?;
    let files = waves.stages.iter().enumerate().map(|(number, stage)| ExtraFile {
        ending: format!("-{}.png", stage.name.to_lowercase()),
        bytes: map::draw(&waves, number),
    });
    Ok(Generated {
        source: emit::Include(&waves).to_string(),
        summary: waves.summary(),
        files: files.collect(),
    })
}
