//! What a run is to stop for, and what it has seen.
//!
//! Each hit belongs to a moment: that of the instruction at a breakpoint, or of the one that made the access or broke
//! the rule. So a search finds the same hits whichever way it goes.

use std::ops::Range;

use beamrace_machine::{Access, Event, Location, Nanos, Target};

use super::{Breach, Cursor, Moment};
use crate::Session;
use crate::calls::Calls;

/// How near a tube's point must be to a place, as for the light pen.
const APERTURE: u32 = 8;

/// Where a step ends.
#[derive(Clone, Debug, Default)]
pub(crate) enum Goal {
    #[default]
    None,
    /// No deeper in calls than this, and outside these stretches of code unless it is stuck in them.
    Beyond {
        depth: usize,
        code: Vec<(Location, u32)>,
    },
    /// The first moment in each stretch of time of this length, counted from `start`.
    Every {
        period: Nanos,
        start: Nanos,
    },
    /// Any moment up to this time.
    By(Nanos),
    FrameEnd,
    /// An instruction that sends a tube a point.
    Point,
}

/// Words of memory, or a chip's registers, through all their mirrors.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    ram: Range<u32>,
    addresses: Range<u32>,
    decoded_bits: u32,
    pub(crate) on_read: bool,
    pub(crate) on_write: bool,
}

/// Something to stop at.
#[derive(Clone, Debug)]
pub(crate) enum Spot {
    Code(Location),
    Memory(Cells),
    Beam(i32, i32),
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Goal,
    /// The index of a spot, and for memory the event.
    Spot(usize, Option<Event>),
    Rule(Breach),
}

#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub(crate) moment: Moment,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lookout {
    pub(crate) spots: Vec<Spot>,
    pub(crate) rules: Vec<&'static str>,
    pub(crate) goal: Goal,
    /// Where to pause, whatever has been seen.
    pub(crate) until: Option<Moment>,
    pub(crate) alarm: Option<Nanos>,
    /// With this, the goal stops nothing, and only its last moment before this one is kept.
    pub(crate) horizon: Option<Moment>,
    pub(crate) last_goal: Option<Moment>,
    pub(crate) hits: Vec<Hit>,
    /// For the present run: the step to pause at, and when the goal and each beam spot are due.
    pause_step: Option<u32>,
    goal_due: Nanos,
    spots_due: Vec<Nanos>,
    has_spun: bool,
}

impl Cells {
    /// They are watched for writes: whatever is at these addresses, and the RAM that is there now.
    pub(crate) fn new(session: &Session, address: u32, length: u32) -> Self {
        let decoded_bits = session.decoded_bits(address);
        let run = |first: u32| first..first.saturating_add(length);
        let (ram, addresses) = (session.ram_cell(address).map(run), run(address & decoded_bits));
        Self { ram: ram.unwrap_or_default(), addresses, decoded_bits, on_read: false, on_write: true }
    }

    /// Only the word that is at an address now, and not what other banks put there.
    pub(crate) fn word(session: &Session, address: u32) -> Self {
        let cells = Self::new(session, address, 1);
        if cells.ram.is_empty() { cells } else { Self { addresses: 0..0, ..cells } }
    }

    fn hold(&self, access: Access) -> bool {
        self.addresses.contains(&(access.address & self.decoded_bits))
            || matches!(access.target, Target::Ram(cell) if self.ram.contains(&cell))
    }
}

/// The first of `start` and its repeats, before and after, that is later than `now`.
fn next_repeat(start: Nanos, period: Nanos, now: Nanos) -> Nanos {
    let since = (i128::from(now.0) - i128::from(start.0)).rem_euclid(period.0.into());
    now + period - Nanos(since as u64)
}

/// How many words into a stretch of code a place is, if it is in it. Offsets in the image tell banks apart.
pub(crate) fn words_into(here: Location, (first, length): (Location, u32)) -> Option<u32> {
    let (here, first) = here.image_offset.zip(first.image_offset).unwrap_or((here.address, first.address));
    here.checked_sub(first).filter(|&words| words < length)
}

impl Lookout {
    pub(crate) fn until(moment: Moment) -> Self {
        Self { until: Some(moment), ..Self::default() }
    }

    pub(crate) fn for_goal(goal: Goal) -> Self {
        Self { goal, ..Self::default() }
    }

    pub(crate) fn for_spots(spots: Vec<Spot>) -> Self {
        Self { spots, ..Self::default() }
    }

    /// Gets ready for a run from `session`, whose frame began at `frame_start`.
    pub(super) fn prepare(&mut self, session: &Session, frame_start: &Cursor, next_edit: Option<Moment>) {
        let pauses = self.until.into_iter().chain(next_edit).filter(|it| it.frame == session.frame());
        self.pause_step = pauses.map(|moment| moment.step).min();
        let (now, start) = (session.time(), &frame_start.session);
        self.goal_due = match self.goal {
            Goal::Every { period, start } => next_repeat(start, period, now),
            _ => Nanos::NEVER,
        };
        let due = |spot: &Spot| match *spot {
            Spot::Beam(x, y) => {
                let time = start.time_of_beam(x, y)?;
                start
                    .frame_period()
                    .map_or((time > now).then_some(time), |it| Some(next_repeat(time, it, now)))
            }
            _ => None,
        };
        self.spots_due = self.spots.iter().map(|spot| due(spot).unwrap_or(Nanos::NEVER)).collect();
    }

    /// Whether to pause before an instruction.
    #[inline]
    pub(super) fn look(&mut self, moment: Moment, location: u32, time: Nanos, calls: &Calls) -> bool {
        let here = Location::unpack(location);
        for (index, spot) in self.spots.iter().enumerate() {
            if matches!(spot, Spot::Code(wanted) if wanted.is_at(here)) {
                self.hits.push(Hit { moment, cause: Cause::Spot(index, None) });
            }
        }
        self.look_around(moment, here, time, calls);
        let is_time = self.pause_step == Some(moment.step) || self.alarm.is_some_and(|alarm| time >= alarm);
        is_time || !self.hits.is_empty()
    }

    /// No breakpoint is tried here, since an interrupt may come before the instruction.
    pub(super) fn look_between_frames(&mut self, moment: Moment, session: &Session, calls: &Calls) {
        if matches!(self.goal, Goal::FrameEnd) {
            self.reach_goal(moment);
        }
        self.look_around(moment, Location::unpack(session.next_location()), session.time(), calls);
    }

    #[inline]
    fn look_around(&mut self, moment: Moment, here: Location, time: Nanos, calls: &Calls) {
        for (index, _) in self.spots_due.iter().enumerate().filter(|(_, due)| time >= **due) {
            self.hits.push(Hit { moment, cause: Cause::Spot(index, None) });
        }
        let has_spun = std::mem::take(&mut self.has_spun);
        let is_goal = match self.goal {
            Goal::Beyond { depth, ref code } => {
                calls.active().len() <= depth
                    && (has_spun || !code.iter().any(|&it| words_into(here, it).is_some()))
            }
            Goal::Every { period, start } if time >= self.goal_due => {
                self.goal_due = next_repeat(start, period, time);
                true
            }
            Goal::None | Goal::Every { .. } | Goal::FrameEnd | Goal::Point => false,
            Goal::By(last) => time <= last,
        };
        if is_goal {
            self.reach_goal(moment);
        }
    }

    fn reach_goal(&mut self, moment: Moment) {
        match self.horizon {
            Some(horizon) if moment < horizon => self.last_goal = Some(moment),
            Some(_) => {}
            None => self.hits.push(Hit { moment, cause: Cause::Goal }),
        }
    }

    /// The instruction at this moment has done something.
    #[inline]
    pub(super) fn hear(&mut self, moment: Moment, event: Event) {
        self.has_spun |= event == Event::Spin;
        if matches!((&self.goal, event), (Goal::Point, Event::Plot { .. })) {
            self.reach_goal(moment);
        }
        for (index, spot) in self.spots.iter().enumerate() {
            let is_hit = match (spot, event) {
                (Spot::Memory(cells), Event::Read(it) | Event::PortRead(it)) => {
                    cells.on_read && cells.hold(it)
                }
                (Spot::Memory(cells), Event::Write(it) | Event::PortWrite(it)) => {
                    cells.on_write && cells.hold(it)
                }
                (&Spot::Beam(left, up), Event::Plot { x, y }) => {
                    left.abs_diff(x.into()).max(up.abs_diff(y.into())) <= APERTURE
                }
                _ => false,
            };
            if is_hit {
                self.hits.push(Hit { moment, cause: Cause::Spot(index, Some(event)) });
            }
        }
    }

    pub(super) fn hear_breach(&mut self, breach: &Breach) {
        if self.rules.contains(&breach.violation.rule.name) {
            self.hits.push(Hit { moment: breach.moment, cause: Cause::Rule(breach.clone()) });
        }
    }
}
