//! Trying to get one rung higher on a ladder, and going on for as long as that works.

use std::collections::VecDeque;
use std::sync::Arc;

use beamrace_machine::Controls;

use super::archive::Lesson;
use super::guide::{Guide, Step};
use super::ladder::{Gain, Rung, Theme};
use super::method::{CHARGE_FRAMES, Choice, Method, Rest, Style, Twigs};
use super::moves::{chance, one_of, released};
use super::scout::Scout;
use super::state::State;

/// In frames. However well it goes, other ladders then get a chance.
const LIFE: u64 = 1500;
/// A variable that is set back less often than this gets a shorter errand.
const STURDY: f64 = 0.005;
/// What a gain by a leap takes from that life. Such values are seldom on the way to anything.
const LEAP_COST: u64 = 200;
/// How far back a remix draws on, and the longest piece that it takes.
const REMIXED_FRAMES: u64 = 64;
const LONGEST_PIECE: u32 = 8;
/// How many frames before a deadline are tried.
const DEADLINE_FRAMES: usize = 8;
/// How many earlier bases are kept, since the last may be doomed.
const FOOTHOLDS: usize = 4;
/// How often a move is drawn again if it has been tried.
const REDRAWS: usize = 8;

struct Errand<'a> {
    scout: &'a mut Scout,
    ladder: usize,
    method: Method,
    guide: Guide,
    helper: Option<Guide>,
    /// The moves that have worked for the helper. The newest is last.
    moves: Vec<Controls>,
    base: Arc<State>,
    /// Earlier bases with the guide's value at each, and how many have been gone back to.
    footholds: VecDeque<(Arc<State>, i64)>,
    retreats: u32,
    /// The frames tried since it last got further.
    fruitless: u64,
    is_at_top: bool,
    /// In the scout's count of frames.
    began: u64,
    ends_at: u64,
}

pub(super) async fn run(scout: &mut Scout) {
    let (archive, dice) = scout.kit();
    let Some((ladder, index)) = archive.choose(dice) else {
        let held = scout.held();
        scout.hold(held, 8).await;
        return;
    };
    let rungs = &archive.ladders[ladder].rungs;
    let (rung, is_at_top) = (&rungs[index], index + 1 == rungs.len());
    let is_below = |it: &&Rung| it.subject == rung.subject && it.state.frame() < rung.state.frame();
    let below = rungs[index.saturating_sub(FOOTHOLDS)..index].iter().filter(is_below);
    let footholds: VecDeque<_> = below.map(|it| (it.state.clone(), it.value)).collect();
    let gaps: Vec<_> = footholds.iter().map(|(state, _)| rung.state.frame() - state.frame()).collect();
    let method = Method::for_rung(rung, &gaps, archive, dice);
    let variable = rung.subject.cell().and_then(|cell| archive.variables.get(cell));
    let is_sturdy = variable.is_some_and(|variable| variable.frailty() < STURDY);
    let helper = rung
        .helper
        .filter(|_| !is_sturdy && chance(dice, 0.8))
        .map(|cell| Guide::of_cell(cell, &rung.state, archive));
    let teacher = rung.helper.and_then(|cell| archive.ladder_of(Theme::Variable(cell)));
    let moves = teacher.map(|ladder| ladder.moves.clone()).unwrap_or_default();
    let life = if is_sturdy { LIFE / 4 } else { LIFE };
    let (guide, base) = (Guide::new(rung.subject, rung.value), rung.state.clone());
    let (began, ends_at, retreats, fruitless) = (scout.frames, scout.frames + life, 0, 0);
    Errand {
        scout,
        ladder,
        method,
        guide,
        helper,
        moves,
        base,
        footholds,
        retreats,
        fruitless,
        is_at_top,
        began,
        ends_at,
    }
    .run()
    .await;
    scout.method = None;
}

impl Errand<'_> {
    async fn run(mut self) {
        let first = self.base.clone();
        self.climb().await;
        if !Arc::ptr_eq(&first, &self.base) && self.retreats == 0 {
            let helper = self.helper.and_then(|helper| helper.subject.cell());
            let gain = Gain { subject: self.guide.subject, value: self.guide.best, is_step: true, helper };
            let (ladder, state, method) = (self.ladder, self.base, self.method);
            self.scout.teach(Lesson::Foothold { ladder, state, gain, method });
        }
    }

    async fn climb(&mut self) {
        while !self.is_over() {
            self.catch_up();
            self.scout.go_to(&self.base);
            match self.method.style {
                Style::Twigs(twigs) => self.twigs(twigs).await,
                Style::Deadline(choice) => self.beat_deadline(choice).await,
                Style::Echo(period) => {
                    let pattern = self.base.recent(period);
                    self.play_until_lost(pattern.into_iter().cycle()).await;
                    return;
                }
                Style::Rhythm(period) => {
                    let pressed = self.draw(Choice::Likely, &[]).unwrap_or_default();
                    let beat = |frame| if frame % period < period / 2 { released(&pressed) } else { pressed };
                    self.play_until_lost((0..LIFE).map(beat)).await;
                }
                Style::Remix => {
                    let (past, mut dice) = (self.base.recent(REMIXED_FRAMES), self.scout.dice.fork());
                    let pieces = std::iter::repeat_with(|| {
                        let start = dice.u32(..past.len() as u32) as usize;
                        past[start..].iter().copied().take(dice.u32(1..=LONGEST_PIECE) as usize)
                    });
                    self.play_until_lost(pieces.flatten()).await;
                    self.retreat();
                }
                Style::Wander(habits) => {
                    while !self.is_over() {
                        let controls = self.scout.wander(&habits);
                        if self.step(controls).await == Step::Lost {
                            break;
                        }
                    }
                    self.retreat();
                }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.fruitless >= self.method.patience || self.scout.frames >= self.ends_at
    }

    /// Moves up to a rung that another hunter has reached, and says whether there was one.
    fn catch_up(&mut self) -> bool {
        let archive = self.scout.archive();
        let is_ahead =
            |top: &&Rung| top.subject == self.guide.subject && self.guide.lead_of(archive, top.value) > 0;
        let top = archive.ladders[self.ladder].rungs.last().filter(is_ahead);
        let Some(top) = top.filter(|_| self.is_at_top && self.helper.is_none() && self.retreats == 0) else {
            return false;
        };
        (self.base, self.guide.best) = (top.state.clone(), top.value);
        true
    }

    /// Now and then, goes back to the base before.
    fn retreat(&mut self) {
        if self.helper.is_none()
            && chance(&mut self.scout.dice, 0.3)
            && let Some((state, value)) = self.footholds.pop_back()
        {
            (self.base, self.retreats) = (state, self.retreats + 1);
            self.guide.go_back_to(value);
        }
    }

    async fn step(&mut self, controls: Controls) -> Step {
        self.fruitless += 1;
        self.scout.method = Some(self.method.after(self.fruitless));
        let is_first = self.scout.frames == self.began;
        let is_alive = self.scout.play(controls).await;
        self.scout.teach(Lesson::Effort { ladder: self.ladder, value: self.guide.best, is_first });
        if !is_alive {
            return Step::Lost;
        }
        let before = self.guide.best;
        let step = match (self.guide.follow(self.scout), &mut self.helper) {
            (Step::Level, Some(helper)) => helper.follow(self.scout),
            (step, helper) => {
                helper.iter_mut().filter(|_| step.is_gain()).for_each(|helper| helper.start_over(self.scout));
                step
            }
        };
        if step.is_gain() {
            self.footholds.push_back((std::mem::replace(&mut self.base, self.scout.snapshot()), before));
            self.footholds.drain(..self.footholds.len().saturating_sub(FOOTHOLDS));
            if self.retreats == 0 {
                (self.method, self.fruitless) = (self.method.after(self.fruitless), 0);
            }
            self.retreats = self.retreats.saturating_sub(1);
            self.ends_at = self.ends_at.saturating_sub(if step == Step::Leapt { LEAP_COST } else { 0 });
        }
        step
    }

    async fn play_until_lost(&mut self, inputs: impl Iterator<Item = Controls>) {
        for controls in inputs {
            if self.step(controls).await == Step::Lost || self.is_over() {
                return;
            }
        }
    }

    /// Returns at the first gain, or when waiting itself loses ground.
    async fn twigs(&mut self, twigs: Twigs) {
        let held = self.scout.held();
        let (first, resting) = match twigs.rest {
            Rest::Released => (released(&held), released(&held)),
            Rest::Held => (held, held),
            Rest::Charging => (released(&held), self.base.recent(CHARGE_FRAMES)[0]),
        };
        for (meanwhile, wait) in
            [(first, twigs.first_wait)].into_iter().chain(std::iter::repeat((resting, twigs.stride)))
        {
            for _ in 0..wait {
                match self.step(meanwhile).await {
                    Step::Level | Step::Slipped => {}
                    Step::Gained | Step::Leapt => return,
                    Step::Lost => return self.retreat(),
                }
            }
            if let Some(frames) = self.try_moves(twigs, resting).await {
                self.method.style = Style::Twigs(twigs.trimmed_to(frames));
                return;
            }
            if self.is_over() || self.catch_up() {
                return;
            }
        }
    }

    /// Waits until that loses ground, and then tries presses in the frames just before.
    async fn beat_deadline(&mut self, choice: Choice) {
        let (resting, mut stops) = (released(&self.scout.held()), VecDeque::new());
        loop {
            stops.push_front(self.scout.snapshot());
            stops.truncate(DEADLINE_FRAMES);
            match self.step(resting).await {
                Step::Gained | Step::Leapt => return,
                Step::Level if self.fruitless < self.method.patience / 2 => {}
                Step::Level => return self.fruitless = self.method.patience,
                Step::Slipped | Step::Lost => break,
            }
        }
        // A program reads its controls a frame or so before it judges them.
        for early in [1, 2, 3, 0, 4, 5, 6, 7] {
            let Some(stop) = stops.get(early).filter(|_| !self.is_over()) else { continue };
            self.scout.go_to(stop);
            if self.try_moves(Twigs::before_deadline(early as u64, choice), resting).await.is_some() {
                return;
            }
        }
        self.fruitless = self.method.patience;
    }

    /// Tries moves from where the scout is, and comes back. If one gains, it stays, and gives the frames that took.
    async fn try_moves(&mut self, twigs: Twigs, resting: Controls) -> Option<u64> {
        let (stop, mut tried) = (self.scout.snapshot(), vec![resting]);
        while tried.len() <= twigs.per_stop && !self.is_over() {
            let pressed = self.draw(twigs.choice, &tried)?;
            tried.push(pressed);
            for frame in 1..=twigs.hold + twigs.tail {
                match self.step(if frame <= twigs.hold { pressed } else { released(&pressed) }).await {
                    Step::Gained | Step::Leapt => return Some(frame),
                    Step::Lost => break,
                    Step::Level | Step::Slipped => {}
                }
            }
            self.scout.go_to(&stop);
        }
        None
    }

    /// A move that is not among those tried.
    fn draw(&mut self, choice: Choice, tried: &[Controls]) -> Option<Controls> {
        let held = self.scout.held();
        let (archive, dice) = self.scout.kit();
        let proven = if self.helper.is_some() { &self.moves } else { &archive.ladders[self.ladder].moves };
        let untried = |controls: &Controls| !tried.contains(controls);
        match choice {
            Choice::Proven => {
                let mut newest = proven.iter().rev().copied();
                newest.next().into_iter().chain([released(&held)]).chain(newest).find(untried)
            }
            Choice::Any => {
                std::iter::repeat_with(|| archive.moves.any(&held, dice)).take(8 * REDRAWS).find(untried)
            }
            Choice::Likely => {
                let draw = || match dice.u8(..20) {
                    0 => released(&held),
                    1..8 if !proven.is_empty() => one_of(dice, proven),
                    8..11 if !proven.is_empty() => archive.moves.akin(&one_of(dice, proven), dice),
                    _ => archive.moves.likely(&held, dice),
                };
                std::iter::repeat_with(draw).take(REDRAWS).find(untried)
            }
        }
    }
}
