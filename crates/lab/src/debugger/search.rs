//! Going backward, by running each stretch between two snapshots again and keeping its last hit.

use beamrace_machine::{Controls, Location, Output, Stop};

use super::journey::Journey;
use super::{Debugger, Halt, Reason};
use crate::Moment;
use crate::timeline::{Cursor, Goal, Lookout};

/// A search for the instruction that wrote or drew something.
pub(super) struct Inquiry {
    /// What it is after, as it would follow "writes to".
    pub(super) subject: String,
    /// What to say if no instruction did.
    pub(super) failure: String,
    /// The address to search for next, from where the present search ends.
    pub(super) then: Option<u32>,
    /// It looks no further back than this many frames from power-on.
    pub(super) floor: u64,
}

/// For all but an inquiry, the lookout's spots are the breakpoints.
pub(super) enum Purpose {
    Stop,
    /// A step by lines comes first to a line's last instruction, and goes on to its start.
    Line,
    /// That start. If the line was entered elsewhere, it stays where it is.
    LineStart(Location),
    Inquiry(Inquiry),
}

pub(super) struct Search {
    lookout: Lookout,
    purpose: Purpose,
    /// The stretch being run again, the place in it, and its last hit so far.
    start: Moment,
    cursor: Cursor,
    best: Option<(Moment, Halt)>,
}

impl Search {
    pub(super) fn frame(&self) -> u64 {
        self.start.frame
    }

    pub(super) fn lookout_for_breakpoints(&mut self) -> Option<&mut Lookout> {
        (!matches!(self.purpose, Purpose::Inquiry(_))).then_some(&mut self.lookout)
    }
}

impl Debugger {
    /// Starts to look for the last hit before `horizon`. Nothing after `from` needs looking at.
    pub(super) fn search_back(
        &mut self,
        mut lookout: Lookout,
        horizon: Moment,
        from: Moment,
        purpose: Purpose,
    ) {
        (lookout.horizon, lookout.until) = (Some(horizon), Some(from.min(horizon)));
        let cursor = self.snapshot_before(from.min(horizon));
        let search = Search { lookout, purpose, start: cursor.moment(), cursor, best: None };
        self.journey = Some(Journey::Backward(Box::new(search)));
    }

    fn snapshot_before(&self, moment: Moment) -> Cursor {
        self.timeline.history.snapshots.at_or_before(moment.frames_begun().saturating_sub(1)).clone()
    }

    pub(super) fn work_backward(&mut self, search: &mut Search) -> Option<Halt> {
        let Search { lookout, purpose, start, cursor, best } = search;
        let (end, horizon) = (lookout.until.unwrap_or_default(), lookout.horizon.unwrap_or_default());
        while cursor.moment() < end {
            let history = &mut self.timeline.history;
            let stop = cursor.run(history, lookout, None, &Controls::default(), &mut Output::default());
            let hits = self.sift(Some(cursor), stop, lookout, matches!(purpose, Purpose::Inquiry(_)));
            *best = hits.into_iter().rfind(|(moment, _)| *moment < horizon).or(best.take());
            if stop != Stop::Paused && cursor.moment() < end {
                return None;
            }
        }
        let goal = lookout.last_goal.map(|moment| (moment, Halt::new(Reason::Arrived, "")));
        match (goal.into_iter().chain(best.take()).max_by_key(|(moment, _)| *moment), &*purpose) {
            (Some((moment, halt)), _) => self.arrive(moment, halt, purpose),
            (None, Purpose::Inquiry(inquiry)) if start.frame <= inquiry.floor => {
                Some(self.stop_at(self.moment(), Halt::new(Reason::NotFound, &inquiry.failure)))
            }
            _ if start.frame == 0 => {
                Some(self.stop_at(*start, Halt::new(Reason::PowerOn, "This is power-on")))
            }
            _ => {
                (lookout.until, *cursor) = (Some(*start), self.snapshot_before(*start));
                *start = cursor.moment();
                None
            }
        }
    }

    /// Stops at what a search has found, or starts the next search from there.
    fn arrive(&mut self, mut moment: Moment, mut halt: Halt, purpose: &Purpose) -> Option<Halt> {
        match purpose {
            Purpose::Inquiry(Inquiry { subject, then: Some(address), .. }) => {
                self.seek_writer(*address, None, moment, subject.clone());
                return None;
            }
            Purpose::Inquiry(inquiry) => halt.account = format!("This {} {}", halt.account, inquiry.subject),
            Purpose::Line if halt.reason == Reason::Arrived => {
                self.timeline.seek(moment);
                if let Some((start, rest)) = self.line_under_way() {
                    let mut lookout = self.breakpoints.lookout();
                    lookout.goal = Goal::Beyond { depth: self.calls().active().len(), code: vec![rest] };
                    self.search_back(lookout, moment, moment, Purpose::LineStart(start));
                    return None;
                }
            }
            Purpose::LineStart(start) if halt.reason == Reason::Arrived => {
                let there = self.timeline.history.cursor_at(moment).session.next_location();
                moment = if start.is_at(Location::unpack(there)) { moment } else { self.moment() };
            }
            _ => {}
        }
        Some(self.stop_at(moment, halt))
    }
}
