//! Trying to get one rung higher on a ladder, and going on for as long as that works.

use std::sync::Arc;

use beamrace_machine::Controls;
use fastrand::Rng;

use super::archive::{Archive, Lesson};
use super::ladder::{Rung, Subject};
use super::moves::{chance, one_of, released};
use super::scout::Scout;
use super::state::State;
use super::wander::Habits;

/// In frames. However well it goes, other ladders then get a chance.
const LIFE: u64 = 1500;
const LONGEST_ECHO: u64 = 300;
/// How often a move is drawn again if it has been tried.
const REDRAWS: usize = 8;

/// How a rung was got. What worked once is tried again from there.
#[derive(Clone, Copy)]
pub(super) struct Method {
    style: Style,
    /// The frames that it may take to get anywhere.
    patience: u64,
    /// The variable that the errand was following.
    guide: Option<u32>,
}

#[derive(Clone, Copy)]
enum Style {
    Twigs(Twigs),
    /// Plays the last so many frames over and over. Without a number, it is the frames since the rung before.
    Echo(Option<u64>),
    /// Holds a move, or taps it with this period.
    Rhythm(u64),
    Wander(Habits),
}

/// Lets time pass, and at each stop on the way tries short presses and takes them back.
/// Many at one stop find the next move of a sequence; one at every frame finds the moment for a press.
#[derive(Clone, Copy)]
struct Twigs {
    first_wait: u64,
    stride: u64,
    per_stop: usize,
    hold: u64,
    tail: u64,
    choice: Choice,
    /// Whether the last move stays held while time passes.
    keeps_holding: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    /// Only moves that have worked on this ladder.
    Proven,
    Likely,
    Any,
}

impl Method {
    fn random(archive: &Archive, dice: &mut Rng) -> Self {
        let taps = Twigs {
            first_wait: one_of(dice, &[0, 1, 1, 2, 2, 2, 4, 10, 24]),
            stride: one_of(dice, &[3, 8, 20]),
            per_stop: 24,
            hold: one_of(dice, &[1, 2, 2, 2, 3, 5, 10]),
            tail: one_of(dice, &[0, 1, 1, 2, 2, 4, 12]),
            choice: Choice::Likely,
            keeps_holding: chance(dice, 0.1),
        };
        let sweep = Twigs {
            first_wait: dice.u64(1..3),
            stride: one_of(dice, &[1, 2, 2, 2, 3]),
            per_stop: one_of(dice, &[1, 1, 2, 5]),
            hold: one_of(dice, &[1, 1, 2]),
            tail: one_of(dice, &[1, 1, 1, 2, 2, 8, 32]),
            choice: one_of(dice, &[Choice::Proven, Choice::Proven, Choice::Likely]),
            ..taps
        };
        let (style, patience) = match dice.u8(..20) {
            0..5 => (Style::Twigs(taps), 100),
            5 => (Style::Twigs(Twigs { per_stop: 128, choice: Choice::Any, ..taps }), 400),
            6..11 => (Style::Twigs(sweep), 150 + 100 * sweep.per_stop as u64),
            11..13 => (Style::Echo(Some(1)), one_of(dice, &[40, 80, 300])),
            13..15 => (Style::Echo(one_of(dice, &[None, None, Some(8), Some(32)])), one_of(dice, &[40, 150])),
            15..17 => (Style::Rhythm(one_of(dice, &[1, 1, 1, 2, 4, 8])), one_of(dice, &[40, 80, 300])),
            _ => (Style::Wander(Habits::random(&archive.moves, dice)), one_of(dice, &[60, 200])),
        };
        Self { style, patience, guide: None }
    }
}

/// What an errand tries to push further, and how far it has got.
struct Guide {
    subject: Subject,
    best: i64,
    /// Values of its own finding, which the archive may not have heard of.
    fresh: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// It leapt back, or the line of play ended.
    Lost,
    Slipped,
    Level,
    Gained,
}

impl Guide {
    fn new(subject: Subject, best: i64) -> Self {
        Self { subject, best, fresh: Vec::new() }
    }

    /// Whether one known value of its variable was found later than its best.
    fn is_outranked(&self, archive: &Archive, value: i64) -> bool {
        let Subject::Cell(cell) = self.subject else { return value > self.best };
        let rank = |number| archive.variables.get(cell)?.rank(archive.variables.word(number));
        rank(value).zip(rank(self.best)).is_some_and(|(theirs, own)| theirs > own)
    }

    fn follow(&mut self, scout: &Scout) -> Step {
        let archive = scout.archive();
        let value = match self.subject {
            Subject::Measure(measure) => match scout.reading(measure) {
                Some(value) if value > self.best => value,
                _ => return Step::Level,
            },
            Subject::Cell(cell) => {
                let Some(change) = scout.watch.changes.iter().find(|it| it.cell == cell) else {
                    return Step::Level;
                };
                let value = archive.variables.number(change.after);
                let is_news = archive.variables.is_news(change) && !self.fresh.contains(&value);
                if !is_news && !self.is_outranked(archive, value) {
                    return if archive.variables.is_leap(change) { Step::Lost } else { Step::Slipped };
                }
                self.fresh.push(value);
                value
            }
        };
        self.best = value;
        Step::Gained
    }
}

struct Errand<'a> {
    scout: &'a mut Scout,
    ladder: usize,
    method: Method,
    guide: Guide,
    /// A variable that was set back on the way to this rung, and may have to be climbed again for the next: the
    /// low byte of a count, or the place in a sequence that has several rounds.
    helper: Option<Guide>,
    base: Arc<State>,
    /// The frames between the last two bases, and those tried since the last.
    since: u64,
    fruitless: u64,
    is_at_top: bool,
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
    let (rung, is_at_top) = (rungs[index].clone(), index + 1 == rungs.len());
    let inherits = chance(dice, if rung.effort < 200 { 0.7 } else { 0.2 });
    let mut method = rung.method.filter(|_| inherits).unwrap_or_else(|| Method::random(archive, dice));
    method.patience = method.patience.max(dice.u64(..=rung.effort.min(4000) / 4));
    let helper = helper_for(&rung, archive).filter(|_| chance(dice, 0.6));
    method.guide = match helper.as_ref().map_or(rung.subject, |helper| helper.subject) {
        Subject::Cell(cell) => Some(cell),
        Subject::Measure(_) => None,
    };
    let ends_at = scout.frames + LIFE + if helper.is_some() { LIFE + rung.effort } else { 0 };
    let (guide, Rung { state: base, since, .. }) = (Guide::new(rung.subject, rung.value), rung);
    Errand { scout, ladder, method, guide, helper, base, since, fruitless: 0, is_at_top, ends_at }
        .run()
        .await;
    scout.method = None;
}

fn helper_for(rung: &Rung, archive: &Archive) -> Option<Guide> {
    let cell = rung.method?.guide.filter(|&cell| rung.subject != Subject::Cell(cell))?;
    let (variable, word) = (archive.variables.get(cell)?, rung.state.words.get(cell)?);
    let is_set_back = usize::from(variable.rank(word)?) < variable.values() / 4 && !variable.is_erratic();
    is_set_back.then(|| Guide::new(Subject::Cell(cell), archive.variables.number(word)))
}

impl Errand<'_> {
    async fn run(mut self) {
        while !self.is_over() {
            self.catch_up();
            self.scout.go_to(&self.base);
            match self.method.style {
                Style::Twigs(twigs) => self.twigs(twigs).await,
                Style::Echo(period) => {
                    let pattern = self.base.recent(period.unwrap_or(self.since).clamp(1, LONGEST_ECHO));
                    return self.repeat(&pattern).await;
                }
                Style::Rhythm(period) => {
                    let pressed = self.draw(Choice::Likely, &[]).unwrap_or_default();
                    let beat = |frame| if frame < period / 2 { released(&pressed) } else { pressed };
                    self.repeat(&(0..period).map(beat).collect::<Vec<_>>()).await;
                }
                Style::Wander(habits) => self.wander(habits).await,
            }
        }
    }

    fn is_over(&self) -> bool {
        self.fruitless >= self.method.patience || self.scout.frames >= self.ends_at
    }

    /// Moves up to a rung that another hunter has reached.
    fn catch_up(&mut self) {
        let archive = self.scout.archive();
        let is_ahead =
            |top: &&Rung| top.subject == self.guide.subject && self.guide.is_outranked(archive, top.value);
        let top = archive.ladders[self.ladder].rungs.last().filter(is_ahead);
        if let Some(top) = top.filter(|_| self.is_at_top && self.helper.is_none()) {
            (self.base, self.guide.best) = (top.state.clone(), top.value);
        }
    }

    async fn step(&mut self, controls: Controls) -> Step {
        self.fruitless += 1;
        self.scout.method =
            Some(Method { patience: self.method.patience.max(3 * self.fruitless), ..self.method });
        let is_alive = self.scout.play(controls).await;
        self.scout.teach(Lesson::Effort { ladder: self.ladder, value: self.guide.best });
        if !is_alive {
            return Step::Lost;
        }
        let step = match (self.guide.follow(self.scout), &mut self.helper) {
            (Step::Gained, Some(Guide { subject: Subject::Cell(cell), best, .. })) => {
                let word = self.scout.state.words.get(*cell).unwrap_or_default();
                *best = self.scout.archive().variables.number(word);
                Step::Gained
            }
            (Step::Level, Some(helper)) => helper.follow(self.scout),
            (step, _) => step,
        };
        if step == Step::Gained {
            self.since = self.scout.state.frame().saturating_sub(self.base.frame());
            self.method.patience = self.method.patience.max(3 * self.fruitless).min(LIFE);
            (self.base, self.fruitless) = (self.scout.snapshot(), 0);
        }
        step
    }

    async fn repeat(&mut self, pattern: &[Controls]) {
        for &controls in pattern.iter().cycle() {
            if self.step(controls).await == Step::Lost || self.is_over() {
                return;
            }
        }
    }

    async fn wander(&mut self, habits: Habits) {
        loop {
            let (frame, held) = (self.scout.state.frame(), self.scout.held());
            let (archive, dice) = self.scout.kit();
            let controls = habits.next(frame, &held, &archive.moves, dice);
            if self.step(controls).await == Step::Lost || self.is_over() {
                return;
            }
        }
    }

    /// Returns at the first gain, or when waiting itself loses ground.
    async fn twigs(&mut self, twigs: Twigs) {
        let held = self.scout.held();
        let resting = if twigs.keeps_holding { held } else { released(&held) };
        let mut wait = twigs.first_wait;
        loop {
            for _ in 0..wait {
                if matches!(self.step(resting).await, Step::Gained | Step::Lost) {
                    return;
                }
            }
            let (stop, mut tried) = (self.scout.snapshot(), vec![resting]);
            while tried.len() <= twigs.per_stop && !self.is_over() {
                let Some(pressed) = self.draw(twigs.choice, &tried) else { break };
                tried.push(pressed);
                for frame in 0..twigs.hold + twigs.tail {
                    match self.step(if frame < twigs.hold { pressed } else { released(&pressed) }).await {
                        Step::Gained => return,
                        Step::Lost => break,
                        Step::Level | Step::Slipped => {}
                    }
                }
                self.scout.go_to(&stop);
            }
            let best = self.guide.best;
            self.catch_up();
            if self.is_over() || best != self.guide.best {
                return;
            }
            wait = twigs.stride;
        }
    }

    /// A move that is not among those tried.
    fn draw(&mut self, choice: Choice, tried: &[Controls]) -> Option<Controls> {
        let held = self.scout.held();
        let (archive, dice) = self.scout.kit();
        let proven = &archive.ladders[self.ladder].moves;
        if choice == Choice::Proven {
            return proven.iter().rev().chain([&released(&held)]).find(|it| !tried.contains(it)).copied();
        }
        let draw = || match choice {
            Choice::Any => archive.moves.any(&held, dice),
            _ if !proven.is_empty() && chance(dice, 0.4) => one_of(dice, proven),
            _ => archive.moves.likely(&held, dice),
        };
        std::iter::repeat_with(draw).take(REDRAWS).find(|it| !tried.contains(it))
    }
}
