//! What has been seen of a timeline's frames: their times, the rules that they broke, and the memory that they wrote.

use std::collections::{BTreeMap, VecDeque};

use beamrace_machine::{Access, Target, Violation};

use super::{Lookout, Moment};
use crate::check::Checker;

/// Nearly five hours at sixty frames a second. Older marks are dropped.
const MOST_MARKS: usize = 1 << 20;
/// Words of RAM, and then as many of the chips' own memories. Any beyond share these places.
const WORDS: usize = 1 << 17;

/// A rule broken at a moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// That of the instruction that was running, or the frame's end for what is judged there.
    pub moment: Moment,
    /// Counted from 1, as for a [`crate::Finding`].
    pub frame: u64,
    pub violation: Violation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameMark {
    /// The frame's length in cycles, and how many of them were not spent waiting. Both are 0 until it has ended.
    pub cycles: u32,
    pub work: u32,
    pub breaks_rule: bool,
}

pub(crate) struct Log {
    first_marked: u64,
    marks: VecDeque<FrameMark>,
    /// By the index of the checker's finding.
    breaches: BTreeMap<usize, Breach>,
    /// For each word, a count of frames by which it had been written for the last time.
    written_by: Vec<u32>,
}

fn slot(address: u32, cell: Option<u32>) -> usize {
    cell.map_or(WORDS + address as usize % WORDS, |cell| cell as usize % WORDS)
}

impl Log {
    pub(super) fn new() -> Self {
        Self {
            first_marked: 0,
            marks: VecDeque::new(),
            breaches: BTreeMap::new(),
            written_by: vec![0; 2 * WORDS],
        }
    }

    pub(super) fn mark(&self, frame: u64) -> Option<FrameMark> {
        self.marks.get(frame.checked_sub(self.first_marked)? as usize).copied()
    }

    fn mark_mut(&mut self, frame: u64) -> Option<&mut FrameMark> {
        if frame == self.first_marked + self.marks.len() as u64 {
            if self.marks.len() == MOST_MARKS {
                self.marks.pop_front();
                self.first_marked += 1;
            }
            self.marks.push_back(FrameMark::default());
        }
        self.marks.get_mut(frame.checked_sub(self.first_marked)? as usize)
    }

    pub(super) fn end_frame(&mut self, frame: u64, cycles: u32, waited: u32) {
        if let Some(mark) = self.mark_mut(frame).filter(|mark| mark.cycles == 0) {
            (mark.cycles, mark.work) = (cycles, cycles.saturating_sub(waited));
        }
    }

    pub(super) fn breaches(&self) -> Vec<&Breach> {
        let mut breaches: Vec<_> = self.breaches.values().collect();
        breaches.sort_by_key(|breach| breach.moment);
        breaches
    }

    /// Takes what the checker has found since it was last asked, and tells the lookout.
    pub(super) fn hear(&mut self, checker: &mut Checker, moment: Moment, lookout: &mut Lookout) {
        let frame = checker.frame();
        for (index, violation) in checker.take_news() {
            let breach = Breach { moment, frame, violation };
            lookout.hear_breach(&breach);
            self.breaches.entry(index).or_insert(breach);
            self.mark_mut(frame - 1).into_iter().for_each(|mark| mark.breaks_rule = true);
        }
    }

    #[inline]
    pub(super) fn note_write(&mut self, access: Access, frame: u64) {
        let cell = if let Target::Ram(cell) = access.target { Some(cell) } else { None };
        let known = &mut self.written_by[slot(access.address, cell)];
        *known = u32::try_from(frame + 1).unwrap_or(u32::MAX).max(*known);
    }

    /// A count of frames after which nothing has written a word. It holds only for one that has no mirrors, or is RAM.
    pub(crate) fn written_by(&self, address: u32, cell: Option<u32>) -> u64 {
        match self.written_by[slot(address, cell)] {
            u32::MAX => u64::MAX,
            frames => frames.into(),
        }
    }

    pub(super) fn forget_after(&mut self, moment: Moment) {
        self.breaches.retain(|_, breach| breach.moment < moment || breach.frame <= moment.frame);
        let has_broken = self.breaches.values().any(|breach| breach.frame > moment.frame);
        self.marks.truncate(moment.frame.saturating_sub(self.first_marked) as usize);
        self.first_marked = self.first_marked.min(moment.frame);
        if has_broken {
            self.marks.push_back(FrameMark { breaks_rule: true, ..FrameMark::default() });
        }
    }
}
