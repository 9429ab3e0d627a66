//! Telling that a life or a game has been lost, in a program of which nothing is known.

use std::sync::Arc;

use super::archive::Archive;
use super::scout::Scout;
use super::state::State;

/// Code that has not run for so many frames has been left behind.
const ABSENCE: u64 = 256;
/// It is back while it has run within so many.
const RETURN: u64 = 32;
/// A title has at least this much code of its own.
pub(super) const TITLE_INSTRUCTIONS: usize = 4;
const MOST_LIVES: u32 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Defeat {
    /// A count of lives went down.
    Life,
    /// The title came back.
    Game,
    Crash,
}

/// An instruction that runs before the game starts.
struct Mark {
    location: u32,
    last_run: u64,
    is_left_behind: bool,
}

pub(super) struct Lookout {
    title: Vec<Mark>,
}

impl Lookout {
    pub(super) fn new(title: &[u32]) -> Self {
        Self {
            title: title
                .iter()
                .map(|&location| Mark { location, last_run: 0, is_left_behind: false })
                .collect(),
        }
    }

    /// Judges the frame that the scout has just played.
    pub(super) fn look(&mut self, scout: &Scout, lives: &[u32]) -> Option<Defeat> {
        if scout.watch.changes.iter().any(|it| lives.contains(&it.cell) && it.before == Some(it.after + 1)) {
            return Some(Defeat::Life);
        }
        let (frame, mut left, mut back) = (scout.state.frame(), 0, 0);
        for mark in &mut self.title {
            mark.is_left_behind |= mark.last_run > 0 && mark.last_run + ABSENCE < frame;
            if mark.last_run == 0 || scout.watch.use_of(mark.location).runs > 0 {
                mark.last_run = frame;
            }
            left += usize::from(mark.is_left_behind);
            back +=
                usize::from(mark.is_left_behind && (mark.last_run..mark.last_run + RETURN).contains(&frame));
        }
        // A game may share a little of the title's code, such as that which prints.
        if left < TITLE_INSTRUCTIONS || back * 5 < left * 3 {
            return None;
        }
        self.title.iter_mut().filter(|mark| mark.is_left_behind).for_each(|mark| mark.last_run = 1);
        Some(Defeat::Game)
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
