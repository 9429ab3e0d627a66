//! Telling that a life or a game has been lost, in a program of which nothing is known.

use std::sync::Arc;

use super::archive::Archive;
use super::scout::Scout;
use super::state::State;
use crate::coverage::ByLocation;

/// Code that has not run for so many frames has been left behind.
const ABSENCE: u64 = 256;
const MOST_LIVES: u32 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Defeat {
    /// A count of lives went down.
    Life,
    /// The title came back.
    Game,
    Crash,
}

pub(super) struct Lookout {
    /// The code that runs before the game starts, and the last frame in which each instruction of it ran.
    title: Vec<u32>,
    last_run: ByLocation<u64>,
}

impl Lookout {
    pub(super) fn new(title: Vec<u32>) -> Self {
        Self { title, last_run: ByLocation::default() }
    }

    /// Judges the frame that the scout has just played.
    pub(super) fn look(&mut self, scout: &Scout, lives: &[u32]) -> Option<Defeat> {
        if scout.watch.changes.iter().any(|it| lives.contains(&it.cell) && it.before == Some(it.after + 1)) {
            return Some(Defeat::Life);
        }
        let (frame, mut absent, mut back) = (scout.state.frame(), 0, 0);
        let has_run = |location: u32| scout.watch.use_of(location).runs > 0;
        for &location in self.title.iter().filter(|&&it| self.last_run.get(it) + ABSENCE < frame) {
            (absent, back) = (absent + 1, back + u32::from(has_run(location)));
        }
        // A game may share a little of the title's code, such as that which prints.
        if absent >= 4 && back * 4 >= absent * 3 {
            return Some(Defeat::Game);
        }
        self.title.iter().filter(|&&it| has_run(it)).for_each(|&it| *self.last_run.entry(it) = frame);
        None
    }
}

/// The cells that counted down from a few to next to none, over the states of a game that was lost.
pub(super) fn life_counters(archive: &Archive, states: &[Arc<State>]) -> Vec<u32> {
    let counts_down = |cell: u32| {
        let mut values: Vec<_> = states.iter().filter_map(|state| state.words.get(cell)).collect();
        values.dedup();
        // They may be dealt after the first state, and the last may be one past zero.
        let values = values.strip_prefix(&[0]).unwrap_or(&values);
        let values = values.strip_suffix(&[u8::MAX.into()]).unwrap_or(values);
        matches!(values, [..=MOST_LIVES, _, .., 0 | 1])
            && values.windows(2).all(|pair| pair[0] == pair[1] + 1)
    };
    let rare = archive.variables.live().filter(|(_, it)| it.is_slow(archive.frames) && it.values() <= 12);
    rare.map(|(cell, _)| cell).filter(|&cell| counts_down(cell)).collect()
}
