//! Steering several counters high at once, which no ladder asks for.
//!
//! From one state it tries a few moves, each for the same number of frames, and keeps the best. What changes whatever
//! the input is then the same in all of them, and cancels out.

use std::sync::Arc;

use beamrace_machine::Controls;
use fastrand::Rng;

use super::archive::Archive;
use super::ladder::Theme;
use super::moves::{chance, one_of, released, weighted};
use super::scout::Scout;
use super::state::State;
use super::variables::Variable;

/// In frames tried.
const LIFE: u64 = 16_000;
/// The frames tried between two looks at whether the plan is working, and how many plans may fail.
const SPELL: u64 = 320;
const FAILURES: u32 = 4;
const REMEMBERED_MOVES: usize = 5;
/// Every so many moves, all the candidates are tried. In between, the first will do that gains this share as much.
const CONTEST_INTERVAL: u32 = 3;
const GOOD_ENOUGH: f64 = 0.7;

struct Gauge {
    cell: u32,
    is_low_byte: bool,
    lowest: i64,
    range: f64,
    /// Whether two moves have been seen to leave it at different heights.
    is_steered: bool,
}

struct Plan {
    /// The frames for which a move is tried.
    stride: u64,
    /// Picks the counters, since some that look like the others must be let fall.
    salt: u64,
    share: f64,
    wants_draining: bool,
    wants_low_start: bool,
    aim: Aim,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    High,
    Low,
    /// The least slack, whatever the counters do.
    Late,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Move {
    pressed: Controls,
    /// It is down for so many frames and up for as many. With 0 it is held.
    tap: u64,
}

struct Outcome {
    state: Arc<State>,
    heights: Vec<f64>,
    score: f64,
}

impl Plan {
    fn random(dice: &mut Rng) -> Self {
        Self {
            stride: one_of(dice, &[2, 4, 4, 8, 8, 8, 16, 16, 32]),
            salt: dice.u64(..),
            share: one_of(dice, &[1.0, 1.0, 1.0, 1.0, 0.85, 0.6]),
            wants_draining: chance(dice, 0.3),
            wants_low_start: chance(dice, 0.75),
            aim: match dice.u8(..20) {
                0 => Aim::Low,
                1..3 => Aim::Late,
                _ => Aim::High,
            },
        }
    }

    fn gauges(&self, archive: &Archive) -> Vec<Gauge> {
        let is_high_byte =
            |cell: u32| archive.variables.get(cell.wrapping_sub(1)).is_some_and(Variable::is_low_byte);
        let counters = archive.variables.live().filter(|&(cell, variable)| {
            variable.is_counter()
                && (variable.drains() || !self.wants_draining)
                && (variable.starts_low() == (self.aim == Aim::High) || !self.wants_low_start)
                && !is_high_byte(cell)
                && chance(&mut Rng::with_seed(self.salt ^ u64::from(cell)), self.share)
        });
        let gauges = counters.map(|(cell, variable)| {
            let high_byte = archive.variables.get(cell + 1).filter(|_| variable.is_low_byte());
            let range = (variable.highest - variable.lowest) + high_byte.map_or(0, |it| it.highest << 8);
            let (is_low_byte, lowest) = (high_byte.is_some(), variable.lowest);
            Gauge { cell, is_low_byte, lowest, range: range.max(1) as f64, is_steered: false }
        });
        gauges.collect()
    }
}

struct Climb<'a> {
    scout: &'a mut Scout,
    plan: Plan,
    gauges: Vec<Gauge>,
    /// Those that have won. The latest is last.
    moves: Vec<Move>,
    base: Arc<State>,
    played: u32,
    /// What the winner of the last full contest gained.
    usual_gain: f64,
}

pub(super) async fn run(scout: &mut Scout) {
    let (archive, dice) = scout.kit();
    let plan = Plan::random(dice);
    let gauges = plan.gauges(archive);
    let tops = gauges.iter().filter_map(|gauge| archive.ladder_of(Theme::Variable(gauge.cell))?.rungs.last());
    let mut states: Vec<_> = tops.map(|rung| &rung.state).filter(|_| plan.aim != Aim::Late).collect();
    if states.is_empty() {
        states.extend(archive.tightest.iter().map(|(_, state)| state).filter(|_| plan.aim == Aim::Late));
    }
    if !states.is_empty() {
        let base = one_of(dice, &states).clone();
        Climb { scout, plan, gauges, moves: Vec::new(), base, played: 0, usual_gain: 0.0 }.run().await;
    }
}

impl Climb<'_> {
    async fn run(mut self) {
        let (ends_at, mut failures) = (self.scout.frames + LIFE, 0);
        while failures < FAILURES && self.scout.frames < ends_at {
            self.gauges = self.plan.gauges(self.scout.archive());
            if !self.spell().await {
                failures += 1;
                self.plan = Plan::random(&mut self.scout.dice);
            }
        }
    }

    /// Climbs for a while, and says whether that gained anything.
    async fn spell(&mut self) -> bool {
        let (before, ends_at) = (self.heights(&self.base), self.scout.frames + SPELL + 24 * self.plan.stride);
        let mut scores = Vec::new();
        self.played = 0;
        while self.scout.frames < ends_at {
            let Some(score) = self.choose_and_play().await else { return false };
            scores.push(score);
            let is_blind = self.plan.aim != Aim::Late && self.gauges.iter().all(|gauge| !gauge.is_steered);
            if is_blind && scores.len() > 3 {
                return false;
            }
        }
        if self.plan.aim == Aim::Late {
            return scores.last() > scores.first();
        }
        let gains = self.heights(&self.base).into_iter().zip(before).map(|(after, before)| after - before);
        gains.zip(&self.gauges).filter(|(_, gauge)| gauge.is_steered).map(|(gain, _)| gain).sum::<f64>()
            > 0.01
    }

    /// Gives the score that it reached, or `None` if every move ends the line of play.
    async fn choose_and_play(&mut self) -> Option<f64> {
        let start: f64 = self.heights(&self.base).iter().sum();
        let mut best: Option<(Move, Outcome)> = None;
        let is_contest = self.played.is_multiple_of(CONTEST_INTERVAL)
            || self.usual_gain <= 0.0
            || self.plan.aim == Aim::Late;
        self.played += 1;
        for candidate in self.candidates() {
            let Some(outcome) = self.try_move(candidate).await else { continue };
            if let Some((_, rival)) = &best {
                let pairs = outcome.heights.iter().zip(&rival.heights);
                for (gauge, (one, other)) in self.gauges.iter_mut().zip(pairs) {
                    gauge.is_steered |= one.total_cmp(other).is_ne();
                }
            }
            let will_do = !is_contest && outcome.score - start >= GOOD_ENOUGH * self.usual_gain;
            if best.as_ref().is_none_or(|(_, rival)| outcome.score > rival.score) {
                best = Some((candidate, outcome));
            }
            if will_do {
                break;
            }
        }
        let (winner, Outcome { state, score, .. }) = best?;
        self.base = state;
        self.moves.retain(|known| *known != winner);
        self.moves.push(winner);
        self.moves.drain(..self.moves.len().saturating_sub(REMEMBERED_MOVES));
        if is_contest {
            self.usual_gain = score - start;
        }
        Some(score)
    }

    /// Moves that have won, one like them, one that has raised a low counter, and a few others.
    fn candidates(&mut self) -> Vec<Move> {
        let heights = self.heights(&self.base);
        let (archive, dice) = self.scout.kit();
        let needs = heights.iter().map(|height| (1.05 - height).powi(2));
        let lagging = weighted(dice, needs).map(|index| self.gauges[index].cell);
        let ladder = lagging.and_then(|cell| archive.ladder_of(Theme::Variable(cell)));
        let proven = ladder.filter(|it| !it.moves.is_empty()).map(|it| one_of(dice, &it.moves));
        let taps = [0, 0, 0, 1, 2, self.plan.stride / 2];
        let anyhow = |pressed, dice: &mut Rng| Move { pressed, tap: one_of(dice, &taps) };
        let mut fresh = Vec::from_iter(proven.map(|pressed| anyhow(pressed, dice)));
        if !self.moves.is_empty() {
            let Move { pressed, tap } = one_of(dice, &self.moves);
            fresh.push(Move { pressed: archive.moves.akin(&pressed, dice), tap });
        }
        while fresh.len() < (REMEMBERED_MOVES - self.moves.len()).max(2) || chance(dice, 0.3) {
            fresh.push(anyhow(archive.moves.likely(&self.base.path.held(), dice), dice));
        }
        // The last winner comes first, and then the others in turn.
        let mut candidates = self.moves.clone();
        candidates.rotate_right(self.moves.len().min(1));
        for Move { pressed, tap } in fresh {
            let candidate = Move { pressed, tap: tap.min(self.plan.stride / 2) };
            if !candidates.contains(&candidate) {
                candidates.push(candidate);
            }
        }
        candidates
    }

    async fn try_move(&mut self, Move { pressed, tap }: Move) -> Option<Outcome> {
        self.scout.go_to(&self.base);
        let mut least_slack = i64::MAX;
        for frame in 0..self.plan.stride {
            let is_up = tap > 0 && (frame / tap) % 2 == 1;
            if !self.scout.play(if is_up { released(&pressed) } else { pressed }).await {
                return None;
            }
            least_slack =
                self.scout.watch.slacks.iter().map(|slack| slack.cycles).fold(least_slack, i64::min);
        }
        let heights = self.heights(&self.scout.state);
        let score = if self.plan.aim == Aim::Late { -(least_slack as f64) } else { heights.iter().sum() };
        Some(Outcome { state: self.scout.snapshot(), heights, score })
    }

    /// From 0 to about 1. The root makes a gain count for more in a low counter than in a high one.
    fn heights(&self, state: &State) -> Vec<f64> {
        let variables = &self.scout.archive().variables;
        let number = |cell| state.words.get(cell).map(|word| variables.number(word));
        let height = |gauge: &Gauge| {
            let carried = number(gauge.cell + 1).filter(|_| gauge.is_low_byte).unwrap_or(0) << 8;
            let share = (number(gauge.cell).map_or(0, |it| it - gauge.lowest) + carried) as f64 / gauge.range;
            (if self.plan.aim == Aim::Low { 1.0 - share } else { share }).max(0.0).sqrt()
        };
        self.gauges.iter().map(height).collect()
    }
}
