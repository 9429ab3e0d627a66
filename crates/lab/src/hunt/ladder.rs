//! The states that got furthest by one measure, and how much each deserves another try.

use std::sync::Arc;

use beamrace_machine::Controls;

use super::method::Method;
use super::moves::released;
use super::state::State;
use crate::Limit;

const RUNGS: usize = 12;
const REMEMBERED_MOVES: usize = 8;
/// A move may act a few frames late.
const REACTION: u64 = 4;
/// The frames after which a rung has lost most of its promise: on a variable's young ladder, and at the least.
const FIRST_TRIAL: u64 = 500;
const SHORTEST_TRIAL: u64 = 100;
/// So many visits by other play halve a rung's promise, down to this share of it.
const REVISITS: f64 = 8.0;
const MOST_REVISITED: f64 = 0.04;
const LONGEST_STREAK: u32 = 6;

/// Something of which more is nearer to a limit, or further into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Measure {
    /// How often the instruction at a location ran in a frame.
    Runs(u32),
    /// How deep it pushed.
    Push(u32),
    /// The slack, negated.
    Lateness(Limit),
}

impl Measure {
    /// Whether a reading is as good as a record, or too little short of it to matter.
    pub(super) fn is_near(self, reading: i64, record: i64) -> bool {
        let margin = match self {
            Self::Runs(_) => record / 32,
            Self::Push(_) => 0,
            Self::Lateness(_) => record.abs() / 32,
        };
        reading >= record - margin
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Cell(u32),
    Measure(Measure),
}

impl Subject {
    pub(super) fn cell(self) -> Option<u32> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Measure(_) => None,
        }
    }
}

/// What a ladder's rungs have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Theme {
    Variable(u32),
    /// The many cells that one instruction writes, such as a screen.
    Table(u32),
    /// The first run of the code at a location.
    Code(u32),
    Loops,
    Stack,
    Slack(Limit),
}

/// What makes a state a rung.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub(super) subject: Subject,
    pub(super) value: i64,
    pub(super) is_step: bool,
    /// A variable that was set back by this gain, and may have to be climbed again for the next: the low byte of a
    /// count, or the place in a sequence that has several rounds.
    pub(super) helper: Option<u32>,
}

#[derive(Clone)]
pub(super) struct Rung {
    pub(super) state: Arc<State>,
    pub(super) subject: Subject,
    pub(super) value: i64,
    /// How it was got, if by an errand.
    pub(super) method: Option<Method>,
    pub(super) helper: Option<u32>,
    /// How many rungs in a row, up to this one, came by steps in one direction. With 0, this came by a leap.
    pub(super) streak: u32,
    is_rising: bool,
    /// The errands and the frames spent on getting beyond it.
    pub(super) tries: u64,
    pub(super) effort: u64,
    revisits: u64,
}

pub(super) struct Ladder {
    pub(super) theme: Theme,
    /// The newest is last.
    pub(super) rungs: Vec<Rung>,
    /// The moves that led to rungs. The newest is last.
    pub(super) moves: Vec<Controls>,
    pub(super) added: u64,
    /// The frames that errands have spent on it in all, and since its newest rung.
    pub(super) spent: u64,
    stalled: u64,
    /// Whether its newest rung has led to a gain on another ladder, and so was probably its last.
    pub(super) is_finished: bool,
    /// For a variable, the instruction that gave it its last new value.
    pub(super) writer: Option<u32>,
}

impl Ladder {
    pub(super) fn new(theme: Theme) -> Self {
        Self {
            theme,
            rungs: Vec::new(),
            moves: Vec::new(),
            added: 0,
            spent: 0,
            stalled: 0,
            is_finished: false,
            writer: None,
        }
    }

    pub(super) fn add(&mut self, state: &Arc<State>, gain: Gain, method: Option<Method>) {
        if self.rungs.last().is_some_and(|last| Arc::ptr_eq(&last.state, state)) {
            return;
        }
        let Gain { subject, value, is_step, helper } = gain;
        let last = self.rungs.iter().rfind(|rung| rung.subject == subject);
        let is_rising =
            last.is_none_or(|last| if value == last.value { last.is_rising } else { value > last.value });
        let before = last.filter(|last| last.is_rising == is_rising).map_or(0, |last| last.streak);
        let before = if helper.is_some() { LONGEST_STREAK } else { before };
        let streak = if is_step { (before + 1).min(LONGEST_STREAK) } else { 0 };
        let (state, recent) = (state.clone(), state.recent(REACTION));
        self.rungs.push(Rung {
            state,
            subject,
            value,
            method,
            helper,
            streak,
            is_rising,
            tries: 0,
            effort: 0,
            revisits: 0,
        });
        (self.added, self.stalled, self.is_finished) = (self.added + 1, 0, false);
        if self.rungs.len() > RUNGS {
            self.thin();
        }
        let pressed = recent.iter().rfind(|held| **held != released(held)).or(recent.last());
        if let Some(&pressed) = pressed {
            self.moves.retain(|known| *known != pressed);
            self.moves.push(pressed);
            self.moves.drain(..self.moves.len().saturating_sub(REMEMBERED_MOVES));
        }
    }

    /// Drops one of the older rungs, so that they grow sparser with age. The highest goes last.
    pub(super) fn thin(&mut self) {
        let older = self.rungs.len() / 2;
        let index = older.saturating_sub(self.added.trailing_zeros() as usize + 1);
        let is_spared = Some(index) == self.highest() && index + 2 < self.rungs.len();
        self.rungs.remove(index + usize::from(is_spared));
    }

    fn highest(&self) -> Option<usize> {
        (0..self.rungs.len()).max_by_key(|&index| self.rungs[index].value)
    }

    /// Takes the state at which an errand ended with no new value. One that is partway up a helper makes a new rung.
    /// One that has come level with the newest takes its place, since that may have been doomed.
    pub(super) fn refresh(&mut self, state: &Arc<State>, gain: Gain, method: Method) {
        match self.rungs.last_mut() {
            _ if gain.helper.is_some() => self.add(state, gain, Some(method)),
            Some(top) if (top.subject, top.value) == (gain.subject, gain.value) => top.state = state.clone(),
            _ => {}
        }
    }

    /// Puts a frame down to the rung with this value, or else to the newest.
    pub(super) fn charge(&mut self, value: i64, is_first: bool) {
        (self.spent, self.stalled) = (self.spent + 1, self.stalled + 1);
        let index = self.rungs.iter().rposition(|rung| rung.value == value);
        if let Some(index) = index.or(self.rungs.len().checked_sub(1)) {
            self.rungs[index].effort += 1;
            self.rungs[index].tries += u64::from(is_first);
        }
    }

    pub(super) fn revisit(&mut self, value: Option<i64>) {
        for rung in self.rungs.iter_mut().filter(|rung| value.is_none_or(|value| value == rung.value)) {
            rung.revisits += 1;
        }
    }

    /// A rung is worth trying while it is new, little tried and seldom reached by chance. A ladder that went up with
    /// no trouble and then stopped has probably ended.
    pub(super) fn weights(&self) -> impl Iterator<Item = f64> {
        let highest = self.highest();
        let first = if matches!(self.theme, Theme::Variable(_)) { FIRST_TRIAL } else { 0 };
        let trial = (SHORTEST_TRIAL + 3 * (self.spent - self.stalled + first) / (self.added + 2)) as f64;
        self.rungs.iter().enumerate().map(move |(index, rung)| {
            let freshness = match self.rungs.len() - index {
                1 => 1.0,
                _ if Some(index) == highest => 0.3,
                2 => 0.1,
                3 => 0.01,
                _ => 0.002,
            };
            let wear = 1.0 + rung.effort.max(self.stalled / 4) as f64 / trial;
            let rarity = (REVISITS / (REVISITS + rung.revisits as f64)).max(MOST_REVISITED);
            let promise = match rung.streak {
                0 => 0.05,
                streak => f64::from(streak * (streak + 1) / 2),
            };
            freshness * promise * rarity / (wear * wear)
        })
    }
}
