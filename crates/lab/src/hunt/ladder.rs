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
/// In frames: what a rung is taken to have cost before any was spent on it, and what it says against a rung that
/// other play came by it.
const HEAD_START: f64 = 150.0;
const REVISIT: f64 = 6.0;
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

#[derive(Clone)]
pub(super) struct Rung {
    pub(super) state: Arc<State>,
    pub(super) subject: Subject,
    pub(super) value: i64,
    /// How it was got, if by an errand.
    pub(super) method: Option<Method>,
    /// How many rungs in a row, up to this one, came by steps in one direction. With 0, this came by a leap.
    pub(super) streak: u32,
    is_rising: bool,
    /// Frames spent on getting beyond it.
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
    /// For a variable, the instruction that gave it its last new value.
    pub(super) writer: Option<u32>,
}

impl Ladder {
    pub(super) fn new(theme: Theme) -> Self {
        Self { theme, rungs: Vec::new(), moves: Vec::new(), added: 0, writer: None }
    }

    pub(super) fn add(&mut self, state: &Arc<State>, subject: Subject, value: i64, is_step: bool, method: Option<Method>) {
        if self.rungs.last().is_some_and(|last| Arc::ptr_eq(&last.state, state)) {
            return;
        }
        let last = self.rungs.iter().rfind(|rung| rung.subject == subject);
        let is_rising = last.is_none_or(|last| value > last.value);
        let before = last.filter(|last| last.is_rising == is_rising).map_or(0, |last| last.streak);
        let streak = if is_step { (before + 1).min(LONGEST_STREAK) } else { 0 };
        self.rungs.push(Rung { state: state.clone(), subject, value, method, streak, is_rising, effort: 0, revisits: 0 });
        self.added += 1;
        if self.rungs.len() > RUNGS {
            self.thin();
        }
        let recent = state.recent(REACTION);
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

    /// The rung with this value, or else the newest.
    pub(super) fn charge(&mut self, value: i64, frames: u64) {
        let index = self.rungs.iter().rposition(|rung| rung.value == value);
        if let Some(index) = index.or(self.rungs.len().checked_sub(1)) {
            self.rungs[index].effort += frames;
        }
    }

    pub(super) fn revisit(&mut self, value: Option<i64>) {
        for rung in self.rungs.iter_mut().filter(|rung| value.is_none_or(|value| value == rung.value)) {
            rung.revisits += 1;
        }
    }

    /// A rung is worth trying while it is new, little tried and seldom reached by chance.
    pub(super) fn weights(&self) -> impl Iterator<Item = f64> {
        let highest = self.highest();
        self.rungs.iter().enumerate().map(move |(index, rung)| {
            let freshness = match self.rungs.len() - index {
                1 => 1.0,
                _ if Some(index) == highest => 0.3,
                2 => 0.1,
                3 => 0.01,
                _ => 0.002,
            };
            let cost = HEAD_START + rung.effort as f64 + REVISIT * rung.revisits as f64;
            let promise = match rung.streak {
                0 => 0.05,
                streak => f64::from(streak * (streak + 1) / 2),
            };
            freshness * promise / (cost * cost)
        })
    }
}
