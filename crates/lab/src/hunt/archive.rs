//! All that the hunt knows. Hunters only read it; between rounds it takes in what they saw, in a fixed order.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fastrand::Rng;

use super::brief::Brief;
use super::ladder::{Gain, Ladder, Measure, Subject, Theme};
use super::method::Method;
use super::moves::{Control, Effect, Moves};
use super::state::{Path, State};
use super::variables::Variables;
use super::watch::{Change, Use};
use crate::coverage::ByLocation;
use crate::{Limit, Slack};

/// An instruction that gives new values to more cells than this is filling a table.
const CELLS_PER_WRITER: usize = 8;
/// A variable with more values than this counts something other than rounds, such as mistakes.
const MOST_ROUNDS: usize = 4;
/// A game is long once new code has been met so many times past this frame.
const LATE_DISCOVERIES: u32 = 8;
const LATE_FRAME: u64 = 500;

/// What one frame showed.
pub(super) struct Sighting {
    pub(super) frame: u64,
    pub(super) changes: Vec<Change>,
    /// Those that beat the archive's.
    pub(super) records: Vec<(Measure, i64)>,
    /// The ladders whose code ran again, or whose rung of this value was matched.
    pub(super) revisited: Vec<(u32, Option<i64>)>,
    /// After the frame, if anything in it was news.
    pub(super) state: Option<Arc<State>>,
    pub(super) method: Option<Method>,
}

pub(super) enum Lesson {
    Frame(Sighting),
    /// A frame was spent on a ladder's rung of this value. It may be the first of its errand.
    Effort {
        ladder: usize,
        value: i64,
        is_first: bool,
    },
    /// Where an errand ended, for the next to go on from.
    Foothold {
        ladder: usize,
        state: Arc<State>,
        gain: Gain,
        method: Method,
    },
    /// What a control did, in a state of this frame.
    Effect(Control, Effect, u64),
    /// A marathon opened with these values in these cells.
    Opening(Vec<(u32, u32)>),
}

/// The most that an instruction has done in a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub(super) most: Use,
    /// One more than the index of the ladder that its first run started, or 0.
    pub(super) ladder: u32,
}

pub(super) struct Archive {
    pub(super) frames: u64,
    pub(super) variables: Variables,
    pub(super) moves: Moves,
    pub(super) ladders: Vec<Ladder>,
    themes: BTreeMap<Theme, usize>,
    /// The ladders of loops, the stack and slack.
    pub(super) measured: Vec<u32>,
    writers: HashMap<u32, Vec<u32>>,
    pub(super) sites: ByLocation<Site>,
    /// Every location that has run.
    pub(super) reached: Vec<u32>,
    lateness: BTreeMap<Limit, i64>,
    pub(super) tightest: Option<(Slack, Arc<State>)>,
    /// The first frame in which the program is known to heed a control.
    pub(super) awake: Option<u64>,
    /// How many marathons have opened with a value in a cell.
    pub(super) openings: HashMap<(u32, u32), u64>,
    named_addresses: Vec<u32>,
    late_discoveries: u32,
    /// Each rung's ladder and index, with the sum of the weights up to its own.
    choices: Vec<(f64, u32, u32)>,
    /// Of the largest state so far, in bytes.
    pub(super) footprint: usize,
}

impl Archive {
    pub(super) fn new(brief: &Brief, first: &State, room: usize) -> Self {
        Self {
            frames: 0,
            variables: Variables::new(brief.program.description(), room / 4),
            moves: Moves::new(&first.session.readable_controls()),
            ladders: Vec::new(),
            themes: BTreeMap::new(),
            measured: Vec::new(),
            writers: HashMap::new(),
            sites: ByLocation::default(),
            reached: Vec::new(),
            lateness: BTreeMap::new(),
            tightest: None,
            awake: None,
            openings: HashMap::new(),
            named_addresses: brief.named_addresses(),
            late_discoveries: 0,
            choices: Vec::new(),
            footprint: first.footprint(),
        }
    }

    pub(super) fn record(&self, measure: Measure) -> Option<i64> {
        let known = |most: u16| (most > 0).then_some(most.into());
        match measure {
            Measure::Runs(location) => known(self.sites.get(location).most.runs),
            Measure::Push(location) => known(self.sites.get(location).most.push_depth),
            Measure::Lateness(limit) => self.lateness.get(&limit).copied(),
        }
    }

    /// Whether the program keeps showing new code far into a game.
    pub(super) fn is_long_game(&self) -> bool {
        self.late_discoveries >= LATE_DISCOVERIES
    }

    pub(super) fn ladder_of(&self, theme: Theme) -> Option<&Ladder> {
        self.themes.get(&theme).map(|&index| &self.ladders[index])
    }

    /// The indices of a ladder and one of its rungs.
    pub(super) fn choose(&self, dice: &mut Rng) -> Option<(usize, usize)> {
        let mark = dice.f64() * self.choices.last()?.0;
        let &(_, ladder, rung) = self.choices.get(self.choices.partition_point(|choice| choice.0 <= mark))?;
        Some((ladder as usize, rung as usize))
    }

    pub(super) fn learn(&mut self, lesson: Lesson) {
        match lesson {
            Lesson::Frame(sighting) => {
                self.frames += 1;
                self.footprint = self.footprint.max(sighting.state.as_ref().map_or(0, |it| it.footprint()));
                for &(ladder, value) in &sighting.revisited {
                    self.ladders[ladder as usize].revisit(value);
                }
                self.learn_changes(&sighting);
                self.learn_records(&sighting);
            }
            Lesson::Effort { ladder, value, is_first } => self.ladders[ladder].charge(value, is_first),
            Lesson::Foothold { ladder, state, gain, method } => {
                self.ladders[ladder].refresh(&state, gain, method);
            }
            Lesson::Effect(control, effect, frame) => {
                self.moves.learn(control, effect);
                if effect == Effect::Code {
                    self.awake = Some(self.awake.map_or(frame, |known| known.min(frame)));
                }
            }
            Lesson::Opening(values) => {
                for key in values {
                    *self.openings.entry(key).or_default() += 1;
                }
            }
        }
    }

    fn learn_changes(&mut self, sighting: &Sighting) {
        let helper =
            sighting.state.as_ref().and_then(|_| self.variables.carried_over(&sighting.changes, self.frames));
        for change in &sighting.changes {
            let (own, value) = (Theme::Variable(change.cell), self.variables.number(change.after));
            let is_step = !self.variables.is_leap(change);
            if self.variables.learn(change, sighting.frame, &sighting.changes) {
                let cells = self.writers.entry(change.writer).or_default();
                if cells.len() < CELLS_PER_WRITER && !cells.contains(&change.cell) {
                    cells.push(change.cell);
                }
                let is_alone = cells.contains(&change.cell) || self.themes.contains_key(&own);
                let theme = if is_alone { own } else { Theme::Table(change.writer) };
                let (subject, helper) =
                    (Subject::Cell(change.cell), helper.filter(|&cell| cell != change.cell));
                self.add(theme, Gain { subject, value, is_step, helper }, sighting);
                let is_new_round =
                    self.variables.get(change.cell).is_some_and(|it| it.values() <= MOST_ROUNDS);
                if let Some(&ladder) = helper.and_then(|cell| self.themes.get(&Theme::Variable(cell))) {
                    self.ladders[ladder].is_finished |= is_new_round;
                }
                if let Some(&ladder) = self.themes.get(&theme) {
                    self.ladders[ladder].writer = Some(change.writer);
                }
            } else if let Some(&ladder) = self.themes.get(&own) {
                self.ladders[ladder].revisit(Some(value));
            }
        }
    }

    fn learn_records(&mut self, sighting: &Sighting) {
        let mut has_new_code = false;
        for &(measure, value) in &sighting.records {
            let known = self.record(measure);
            if known.is_some_and(|known| known >= value) {
                continue;
            }
            let theme = match measure {
                Measure::Runs(location) => {
                    self.sites.entry(location).most.runs = value as u16;
                    self.reached.extend(known.is_none().then_some(location));
                    match known {
                        Some(_) => Theme::Loops,
                        None if std::mem::replace(&mut has_new_code, true) => continue,
                        None => Theme::Code(location),
                    }
                }
                Measure::Push(location) => {
                    self.sites.entry(location).most.push_depth = value as u16;
                    if known.is_none() {
                        continue;
                    }
                    Theme::Stack
                }
                Measure::Lateness(limit) => {
                    self.lateness.insert(limit, value);
                    if self.tightest.as_ref().is_none_or(|(least, _)| -value < least.cycles) {
                        self.tightest =
                            sighting.state.clone().map(|it| (Slack { limit, cycles: -value }, it));
                    }
                    Theme::Slack(limit)
                }
            };
            let is_step = known.is_none_or(|known| !measure.is_near(known, value));
            self.add(
                theme,
                Gain { subject: Subject::Measure(measure), value, is_step, helper: None },
                sighting,
            );
        }
    }

    fn add(&mut self, theme: Theme, gain: Gain, sighting: &Sighting) {
        let Some(state) = &sighting.state else { return };
        let index = *self.themes.entry(theme).or_insert_with(|| {
            if matches!(theme, Theme::Loops | Theme::Stack | Theme::Slack(_)) {
                self.measured.push(self.ladders.len() as u32);
            }
            self.ladders.push(Ladder::new(theme));
            self.ladders.len() - 1
        });
        if let Theme::Code(location) = theme {
            self.sites.entry(location).ladder = index as u32 + 1;
            self.late_discoveries += u32::from(sighting.frame > LATE_FRAME);
        }
        self.ladders[index].add(state, gain, sighting.method);
    }

    /// Ends a round: drops states until all fits in `room` bytes, and works out the odds of the rest.
    pub(super) fn settle(&mut self, brief: &Brief, room: usize) {
        while self.bytes(brief) > room && self.evict() {}
        let mut choices = std::mem::take(&mut self.choices);
        choices.clear();
        let mut sum = 0.0;
        for (ladder, number) in self.ladders.iter().zip(0..) {
            let worth = self.worth(ladder);
            choices.extend(ladder.weights().zip(0..).map(|(weight, rung)| {
                sum += worth * weight;
                (sum, number, rung)
            }));
        }
        self.choices = choices;
    }

    fn bytes(&self, brief: &Brief) -> usize {
        const LADDER_BYTES: usize = 4096;
        brief.states.count() * self.footprint
            + brief.links.count() * Path::LINK_BYTES
            + self.ladders.len() * LADDER_BYTES
            + self.variables.bytes
    }

    /// Takes a rung from each of the least promising ladders. False if there was none to take.
    fn evict(&mut self) -> bool {
        let promise =
            |ladder: &Ladder| self.worth(ladder) * ladder.weights().sum::<f64>() / ladder.rungs.len() as f64;
        let stocked = self.ladders.iter().enumerate().filter(|(_, ladder)| !ladder.rungs.is_empty());
        let mut order: Vec<_> =
            stocked.map(|(index, it)| (it.rungs.len() == 1, promise(it), index)).collect();
        order.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        order.iter().take(order.len().div_ceil(8)).for_each(|&(_, _, index)| self.ladders[index].thin());
        !order.is_empty()
    }

    fn worth(&self, ladder: &Ladder) -> f64 {
        // One that has had a lot must not keep the others waiting for ever.
        let tiring = 1.0 / (1.0 + ladder.added as f64 / 64.0 + (ladder.spent as f64 / 3000.0).powi(2));
        match ladder.theme {
            Theme::Variable(cell) => self.variables.get(cell).map_or(0.0, |variable| {
                let favour = if self.named_addresses.contains(&variable.address) { 8.0 } else { 1.0 };
                // The cells of a small table share one ladder's worth.
                let kin = ladder.writer.and_then(|writer| self.writers.get(&writer)).map_or(1, Vec::len);
                let doubt = if ladder.is_finished { 0.1 } else { 1.0 };
                favour * doubt * tiring * variable.promise(self.frames) / kin as f64
            }),
            Theme::Table(_) => 0.02 * tiring,
            Theme::Code(_) | Theme::Loops => 0.1 * tiring,
            Theme::Stack | Theme::Slack(_) => 0.5,
        }
    }
}
