//! The snapshots that a timeline re-runs from, within a fixed amount of memory.

use std::collections::BTreeMap;

use super::Cursor;

/// What all the snapshots together may hold.
const BYTES: usize = 160 << 20;
const FRAMES_PER_SNAPSHOT: u64 = 60;
/// Every frame's start is kept near where the last run was, so that steps back from there re-run only one frame.
const NEARBY: usize = 2 * FRAMES_PER_SNAPSHOT as usize;

/// Each stands between two frames, and is known by the number that have ended.
pub(crate) struct Snapshots {
    /// Power-on's is always there.
    lasting: BTreeMap<u64, Cursor>,
    most_lasting: usize,
    nearby: BTreeMap<u64, Cursor>,
    /// The frame that the timeline stands in, whose start stays however far a search goes.
    pub(super) present: u64,
}

impl Snapshots {
    pub(super) fn new(power_on: &Cursor) -> Self {
        let most_lasting =
            (BYTES / (size_of::<Cursor>() + power_on.session.footprint())).saturating_sub(NEARBY);
        Self { lasting: [(0, power_on.clone())].into(), most_lasting, nearby: BTreeMap::new(), present: 0 }
    }

    pub(crate) fn at_or_before(&self, frame: u64) -> &Cursor {
        let latest =
            [&self.lasting, &self.nearby].into_iter().filter_map(|kept| kept.range(..=frame).next_back());
        latest.max_by_key(|(frame, _)| **frame).expect("power-on's is never dropped").1
    }

    pub(super) fn keep(&mut self, cursor: &Cursor) {
        let frame = cursor.moment().frame;
        let is_new = self.lasting.last_key_value().is_some_and(|(&last, _)| frame > last);
        if is_new && frame.is_multiple_of(FRAMES_PER_SNAPSHOT) {
            self.thin();
            self.lasting.insert(frame, cursor.snapshot());
        }
        if self.lasting.contains_key(&frame) || self.nearby.contains_key(&frame) {
            return;
        }
        if self.nearby.len() == NEARBY {
            let others = self.nearby.keys().copied().filter(|&kept| kept != self.present);
            let farthest = others.max_by_key(|kept| kept.abs_diff(frame));
            self.nearby.remove(&farthest.unwrap_or_default());
        }
        self.nearby.insert(frame, cursor.snapshot());
    }

    /// Makes room by dropping the one whose loss leaves the least gap for its age. So the distant past is slower
    /// to reach, and is never lost.
    fn thin(&mut self) {
        if self.lasting.len() < self.most_lasting {
            return;
        }
        let frames: Vec<u64> = self.lasting.keys().copied().collect();
        let cost = |[before, frame, after]: [u64; 3]| {
            (after - before) as f64 / ((frames[frames.len() - 1] - frame) as f64).sqrt()
        };
        if let Some([_, frame, _]) =
            frames.array_windows().min_by(|one, other| cost(**one).total_cmp(&cost(**other)))
        {
            self.lasting.remove(frame);
        }
    }

    /// Drops those that come after a cursor. One at the cursor itself becomes a copy of it.
    pub(super) fn forget_after(&mut self, cursor: &Cursor) {
        let moment = cursor.moment();
        for kept in [&mut self.lasting, &mut self.nearby] {
            kept.split_off(&(moment.frame + 1));
            if let Some(same) = kept.get_mut(&moment.frame).filter(|_| moment.step == 0) {
                *same = cursor.snapshot();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use beamrace_machine::{Controls, Output};

    use crate::{BuildOptions, Project, Setup, Timeline};

    #[test]
    fn a_full_store_keeps_to_its_size_and_still_reaches_every_frame() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/templates/pdp1");
        let program = Project::open(folder.as_ref(), None, &[]).unwrap().build(&BuildOptions::default());
        let mut timeline = Timeline::new(program.unwrap(), Setup::default()).unwrap();
        timeline.history.snapshots.most_lasting = 8;
        let mut sessions = vec![timeline.session().clone()];
        for _ in 0..1500 {
            timeline.advance(&Controls::default(), &mut Output::default(), |_| {});
            sessions.push(timeline.session().clone());
        }
        let kept = &timeline.history.snapshots;
        assert_eq!((kept.lasting.len(), kept.nearby.len()), (8, super::NEARBY));
        for frame in [1499, 700, 0, 61, 1200] {
            timeline.seek(crate::Moment::after(frame));
            assert!(*timeline.session() == sessions[frame as usize]);
        }
    }
}
