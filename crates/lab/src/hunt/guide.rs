//! What an errand tries to push further, and whether a frame did that.

use super::archive::Archive;
use super::ladder::Subject;
use super::scout::Scout;
use super::state::State;

/// A leap to a known value is a gain only if that was found within so many after the best.
const NEAR_RANKS: i64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// It leapt back, or the line of play ended.
    Lost,
    Slipped,
    Level,
    Gained,
    /// It gained by a leap.
    Leapt,
}

impl Step {
    pub(super) fn is_gain(self) -> bool {
        matches!(self, Self::Gained | Self::Leapt)
    }
}

pub(super) struct Guide {
    pub(super) subject: Subject,
    pub(super) best: i64,
    /// Values of its own finding, which the archive may not have heard of.
    fresh: Vec<i64>,
}

impl Guide {
    pub(super) fn new(subject: Subject, best: i64) -> Self {
        Self { subject, best, fresh: Vec::new() }
    }

    pub(super) fn of_cell(cell: u32, state: &State, archive: &Archive) -> Self {
        Self::new(Subject::Cell(cell), archive.variables.number(state.words.get(cell).unwrap_or_default()))
    }

    /// How far a known value is ahead of its best. A variable's values go in the order in which they were found.
    pub(super) fn lead_of(&self, archive: &Archive, value: i64) -> i64 {
        let Subject::Cell(cell) = self.subject else { return value - self.best };
        let rank =
            |number| Some(i64::from(archive.variables.get(cell)?.rank(archive.variables.word(number))?));
        rank(value).zip(rank(self.best)).map_or(0, |(theirs, own)| theirs - own)
    }

    pub(super) fn go_back_to(&mut self, value: i64) {
        self.fresh.pop_if(|last| *last == self.best);
        self.best = value;
    }

    /// Takes its variable's present value for its best.
    pub(super) fn start_over(&mut self, scout: &Scout) {
        if let Subject::Cell(cell) = self.subject {
            *self = Self::of_cell(cell, &scout.state, scout.archive());
        }
    }

    /// Judges the frame that the scout has just played.
    pub(super) fn follow(&mut self, scout: &Scout) -> Step {
        let archive = scout.archive();
        let cell = match self.subject {
            Subject::Cell(cell) => cell,
            Subject::Measure(measure) => {
                let Some(value) = scout.reading(measure).filter(|&value| value > self.best) else {
                    return Step::Level;
                };
                let is_slight = measure.is_near(std::mem::replace(&mut self.best, value), value);
                return if is_slight { Step::Leapt } else { Step::Gained };
            }
        };
        let Some(change) = scout.watch.changes.iter().find(|change| change.cell == cell) else {
            return Step::Level;
        };
        let (value, is_leap) = (archive.variables.number(change.after), archive.variables.is_leap(change));
        let lead = self.lead_of(archive, value);
        let is_news = archive.variables.is_news(change) && !self.fresh.contains(&value);
        if is_news || (lead > 0 && (!is_leap || lead <= NEAR_RANKS)) {
            self.fresh.push(value);
            self.best = value;
            return if is_leap { Step::Leapt } else { Step::Gained };
        }
        let is_cleared =
            archive.variables.get(cell).is_some_and(|variable| variable.rank(change.after) == Some(0));
        if is_cleared || !archive.variables.is_slight(change) { Step::Lost } else { Step::Slipped }
    }
}
