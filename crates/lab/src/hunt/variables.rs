//! What the hunt has learnt of each cell of RAM: the values that it took, and how it moves.

use beamrace_machine::Description;

use super::watch::Change;

/// A change by no more than this is a step, as is one that repeats the last. Any other is a leap.
const STEP: i64 = 8;
/// The most values that count as new when they come by a leap. A random number has no more than this to give.
const LEAPS: u16 = 48;
/// Wide words are told apart by their remainder. It is prime, so that a count by any stride fills every slot.
const SLOTS: u32 = 2039;
/// A variable with less promise than this is taken for a timer, which climbs again by itself.
const HELPFUL: f64 = 0.15;
/// So many changes in strict time make a clock.
const TICKS: u8 = 3;

/// Whether a variable is a function of the frame number, in every line of play.
#[derive(Clone, Copy)]
enum Beat {
    Unheard,
    Once { frame: u64, value: u32, is_repeated: bool },
    Steady { frame: u64, value: u32, period: u64, step: i64, ticks: u8 },
    Irregular,
}

/// Changes in one direction.
#[derive(Clone, Copy, Default)]
struct Moves {
    count: u64,
    distance: u64,
    last: i64,
    /// How many were the same as the one before.
    repeats: u64,
}

pub(super) struct Variable {
    pub(super) address: u32,
    /// Each known value's slot, in order, and how many values were known before it.
    ranks: Vec<(u16, u16)>,
    leaps: u16,
    pub(super) lowest: i64,
    pub(super) highest: i64,
    /// The higher of its first two values.
    start: i64,
    rises: Moves,
    falls: Moves,
    /// How often it went over the top, with and without a carry into the next cell.
    carries: u64,
    wraps: u64,
    beat: Beat,
}

impl Variable {
    /// Values are ranked in the order in which they were found, so a higher rank is as a rule harder to reach.
    pub(super) fn rank(&self, value: u32) -> Option<u16> {
        self.find(value).ok().map(|index| self.ranks[index].1)
    }

    fn find(&self, value: u32) -> Result<usize, usize> {
        self.ranks.binary_search_by_key(&((value % SLOTS) as u16), |&(slot, _)| slot)
    }

    pub(super) fn values(&self) -> usize {
        self.ranks.len()
    }

    pub(super) fn is_clock(&self) -> bool {
        matches!(self.beat, Beat::Steady { ticks: TICKS.., .. })
    }

    /// How much it is like a count of progress, from 0 to 1. That changes seldom and by one step, as a copy of the
    /// controls or a running timer does not.
    pub(super) fn promise(&self, frames: u64) -> f64 {
        let (changes, repeats) =
            (self.rises.count + self.falls.count, self.rises.repeats.max(self.falls.repeats));
        let most = if self.rises.repeats >= self.falls.repeats { self.rises.count } else { self.falls.count };
        let evenness = (repeats + 1) as f64 / most.max(1) as f64;
        let calm = 1.0 / (1.0 + 30.0 * changes as f64 / frames.max(1) as f64);
        let doubt = match self.beat {
            _ if self.is_clock() => 1e-6,
            Beat::Steady { .. } | Beat::Once { is_repeated: true, .. } => 0.03,
            _ if self.is_erratic() => 0.1,
            _ => 1.0,
        };
        evenness * evenness * calm * doubt * (8.0 * self.frailty()).clamp(0.01, 1.0)
    }

    /// How often it is set back, for each time that it moves on. Any play raises a score in time, so that needs no
    /// search.
    pub(super) fn frailty(&self) -> f64 {
        let (rises, falls) = (self.rises.count, self.falls.count.saturating_sub(self.wraps));
        (rises.min(falls) as f64 + 0.5) / (rises.max(falls) + 1) as f64
    }

    /// Whether it moves as a random number or a copy of the controls does.
    pub(super) fn is_erratic(&self) -> bool {
        self.leaps >= LEAPS
    }

    /// Whether it is like a mode or a difficulty: it has few values, and keeps each for long.
    pub(super) fn is_setting(&self, frames: u64) -> bool {
        (2..=8).contains(&self.values()) && self.is_slow(frames)
    }

    pub(super) fn is_slow(&self, frames: u64) -> bool {
        (self.rises.count + self.falls.count) * 100 < frames
    }

    /// Whether it takes many rises to get from its lowest to its highest, and it can fall without going round.
    pub(super) fn is_counter(&self) -> bool {
        self.is_gradual(self.rises) && self.wraps * 2 < self.falls.count && !self.is_clock()
    }

    /// Whether it sinks as gradually as it rises, and is not just cleared.
    pub(super) fn drains(&self) -> bool {
        self.is_gradual(self.falls) || self.is_low_byte()
    }

    /// Whether it starts near its lowest, as a position does not.
    pub(super) fn starts_low(&self) -> bool {
        (self.start - self.lowest) * 3 <= self.highest - self.lowest || self.is_low_byte()
    }

    pub(super) fn is_low_byte(&self) -> bool {
        self.carries > self.wraps && self.values() > usize::from(LEAPS)
    }

    fn is_gradual(&self, moves: Moves) -> bool {
        let steps = if moves.repeats * 10 >= moves.count * 9 { 3 } else { 5 };
        moves.count > 0 && moves.distance * steps <= moves.count * self.lowest.abs_diff(self.highest)
    }

    fn is_step(&self, step: Option<i64>) -> bool {
        step.is_some_and(|step| step.abs() <= STEP || step == self.rises.last || step == self.falls.last)
    }
}

pub(super) struct Variables {
    machine: &'static Description,
    by_cell: Vec<Option<Box<Variable>>>,
    /// Those that have had more than one value.
    live: Vec<u32>,
    pub(super) bytes: usize,
    /// Past this many bytes, nothing more is learnt.
    room: usize,
}

impl Variables {
    pub(super) fn new(machine: &'static Description, room: usize) -> Self {
        Self { machine, by_cell: Vec::new(), live: Vec::new(), bytes: 0, room }
    }

    pub(super) fn get(&self, cell: u32) -> Option<&Variable> {
        self.by_cell.get(cell as usize)?.as_deref()
    }

    pub(super) fn live(&self) -> impl Iterator<Item = (u32, &Variable)> {
        self.live.iter().filter_map(|&cell| Some((cell, self.get(cell)?)))
    }

    /// Bytes count from zero. Wider words have a sign, and often count up to zero.
    pub(super) fn number(&self, word: u32) -> i64 {
        if self.machine.word_bits > 8 { self.machine.signed(word) } else { word.into() }
    }

    pub(super) fn word(&self, number: i64) -> u32 {
        self.machine.word(number).unwrap_or_default()
    }

    /// The shortest way round from one word to another.
    fn step(&self, from: u32, to: u32) -> i64 {
        let spare = 64 - self.machine.word_bits;
        (self.number(to) - self.number(from)) << spare >> spare
    }

    pub(super) fn is_leap(&self, change: &Change) -> bool {
        let step = change.before.map(|before| self.step(before, change.after));
        !self.get(change.cell).is_some_and(|variable| variable.is_step(step))
    }

    /// Whether a change is small beside all that its variable has been seen to do.
    pub(super) fn is_slight(&self, change: &Change) -> bool {
        let range = self.get(change.cell).map_or(0, |variable| variable.highest - variable.lowest);
        change.before.is_some_and(|before| self.step(before, change.after).abs() <= (range / 16).max(1))
    }

    /// The most promising variable that went from the furthest that it has been back to its start, in a frame.
    pub(super) fn carried_over(&self, changes: &[Change], frames: u64) -> Option<u32> {
        let promise = |change: &Change| {
            let variable = self.get(change.cell)?;
            let (from, to) = (variable.rank(change.before?)?, variable.rank(change.after)?);
            let is_over =
                variable.values() >= 4 && usize::from(from) + 2 >= variable.values() && to <= from / 3;
            let promise = variable.promise(frames);
            (is_over && (promise >= HELPFUL || variable.is_low_byte())).then_some((change.cell, promise))
        };
        changes
            .iter()
            .filter_map(promise)
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(cell, _)| cell)
    }

    /// Whether a change gives a value worth keeping a state for. The first that a variable has is not one.
    pub(super) fn is_news(&self, change: &Change) -> bool {
        self.get(change.cell).is_some_and(|variable| {
            !variable.is_clock()
                && variable.find(change.after).is_err()
                && !(variable.is_erratic() && self.is_leap(change))
                && self.bytes < self.room
        })
    }

    /// Takes in one of a frame's changes, and says whether it was news.
    pub(super) fn learn(&mut self, change: &Change, frame: u64, others: &[Change]) -> bool {
        let (is_news, after) = (self.is_news(change), self.number(change.after));
        let is_leap = self.is_leap(change);
        let Some(beat) = self.get(change.cell).map(|variable| self.next_beat(variable.beat, change, frame))
        else {
            self.add(change);
            return false;
        };
        let moved = change.before.map(|it| (after - self.number(it), self.step(it, change.after)));
        let carries = |step: i64| {
            let is_carry =
                |it: &Change| it.before.is_some_and(|before| self.step(before, it.after) == step.signum());
            others.iter().any(|other| other.cell == change.cell + 1 && is_carry(other))
        };
        let is_short = |step: i64| step.unsigned_abs() <= u64::from(self.machine.word_mask() / 4);
        let is_round = moved.is_some_and(|(difference, step)| difference != step && is_short(step));
        let is_carried = is_round && moved.is_some_and(|(_, step)| carries(step));
        let Some(variable) = &mut self.by_cell[change.cell as usize] else { return false };
        (variable.lowest, variable.highest) = (variable.lowest.min(after), variable.highest.max(after));
        variable.beat = beat;
        if let Some((difference, step)) = moved {
            variable.carries += u64::from(is_carried);
            variable.wraps += u64::from(is_round && !is_carried && step > 0);
            let difference = if is_carried { step } else { difference };
            let tally = if difference > 0 { &mut variable.rises } else { &mut variable.falls };
            tally.count += 1;
            tally.distance += difference.unsigned_abs();
            tally.repeats += u64::from(std::mem::replace(&mut tally.last, step) == step);
        }
        if let Some(index) = variable.find(change.after).err().filter(|_| is_news) {
            variable.ranks.insert(index, ((change.after % SLOTS) as u16, variable.ranks.len() as u16));
            variable.leaps += u16::from(is_leap);
            self.bytes += 2 * size_of::<(u16, u16)>();
            if variable.values() == 2 {
                variable.start = variable.start.max(after);
                self.live.push(change.cell);
            }
        }
        is_news
    }

    fn add(&mut self, change: &Change) {
        let number = self.number(change.after);
        self.by_cell.resize_with(self.by_cell.len().max(change.cell as usize + 1), || None);
        self.by_cell[change.cell as usize] = Some(Box::new(Variable {
            address: change.address,
            ranks: vec![((change.after % SLOTS) as u16, 0)],
            leaps: 0,
            lowest: number,
            highest: number,
            start: number,
            rises: Moves::default(),
            falls: Moves::default(),
            carries: 0,
            wraps: 0,
            beat: Beat::Unheard,
        }));
        self.bytes += size_of::<Variable>() + 64;
    }

    fn next_beat(&self, beat: Beat, change: &Change, now: u64) -> Beat {
        let Some(before) = change.before else { return beat };
        match beat {
            Beat::Unheard => Beat::Once { frame: now, value: change.after, is_repeated: false },
            Beat::Once { frame, value, .. } if (frame, value) == (now, change.after) => {
                Beat::Once { frame, value, is_repeated: true }
            }
            Beat::Once { frame, value, .. } if now > frame && value == before => Beat::Steady {
                frame,
                value,
                period: now - frame,
                step: self.step(value, change.after),
                ticks: 0,
            },
            Beat::Steady { frame, value, period, step, ticks } => {
                let elapsed = now as i64 - frame as i64;
                let expected = self.number(value) + step * (elapsed / period as i64);
                let error = (expected - self.number(change.after)) & i64::from(self.machine.word_mask());
                if elapsed % period as i64 != 0 || error != 0 {
                    return Beat::Irregular;
                }
                let ticks = ticks.max((elapsed / period as i64).clamp(0, TICKS.into()) as u8);
                Beat::Steady { frame, value, period, step, ticks }
            }
            _ => Beat::Irregular,
        }
    }
}
