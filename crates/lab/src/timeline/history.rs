//! All that is needed to reach any moment of a timeline again: inputs, edits and snapshots.

use beamrace_machine::{Controls, Output};

use super::log::Log;
use super::snapshots::Snapshots;
use super::{Cursor, Lookout, Moment};
use crate::check::Checker;
use crate::replay::Poke;
use crate::{Error, Replay, Session, Setup};

/// A change made from outside the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Memory { address: u32, value: u32 },
    Register { index: usize, value: u32 },
}

impl Edit {
    pub(super) fn apply(self, session: &mut Session) {
        match self {
            Self::Memory { address, value } => session.poke(address, value),
            Self::Register { index, value } => session.set_register(index, value),
        }
    }

    fn as_poke(self, moment: Moment) -> Option<Poke> {
        match self {
            Self::Memory { address, value } if moment.step == 0 => {
                Some(Poke { frame: moment.frame, address, value })
            }
            _ => None,
        }
    }
}

pub(crate) struct History {
    pub(crate) recording: Replay,
    held: Controls,
    /// In order.
    edits: Vec<(Moment, Edit)>,
    pub(crate) snapshots: Snapshots,
    pub(crate) log: Log,
    pub(crate) checker: Checker,
    /// What is wrong with the manifest's checks. The game can still be played without them.
    pub(crate) trouble: Option<Error>,
}

impl History {
    pub(super) fn new(power_on: &Cursor, setup: Setup) -> Self {
        let program = power_on.session.program();
        let (mut checker, trouble) = match Checker::new(program) {
            Ok(checker) => (checker, None),
            Err(trouble) => (Checker::of_hardware(program), Some(trouble)),
        };
        checker.keep_news();
        let (mut recording, Setup { held, .. }) = (setup.recording(program), setup);
        recording.hold_throughout(&held);
        Self {
            recording,
            held,
            edits: Vec::new(),
            snapshots: Snapshots::new(power_on),
            log: Log::new(),
            checker,
            trouble,
        }
    }

    /// A frame that has no inputs yet gets `live`.
    pub(super) fn controls_for(&mut self, frame: u64, live: &Controls) -> Controls {
        if frame >= self.recording.length() {
            self.recording.record(frame, self.held.union(live));
        }
        self.recording.controls_at(frame)
    }

    /// A cursor of its own at a moment that has been reached before.
    pub(crate) fn cursor_at(&mut self, moment: Moment) -> Cursor {
        let mut cursor = self.snapshots.at_or_before(moment.frame).clone();
        cursor.run_to(moment, self, &mut Output::default());
        cursor
    }

    /// For what the checker has found at a frame's end.
    pub(crate) fn hear_checker(&mut self, moment: Moment, lookout: &mut Lookout) {
        self.log.hear(&mut self.checker, moment, lookout);
    }

    pub(super) fn next_edit(&self, after: Moment) -> Option<Moment> {
        self.edits.iter().map(|(moment, _)| *moment).find(|&moment| moment > after)
    }

    pub(super) fn apply_edits(&self, cursor: &mut Cursor) {
        let now = cursor.moment();
        for (_, edit) in self.edits.iter().filter(|(moment, _)| *moment == now) {
            edit.apply(&mut cursor.session);
        }
    }

    /// `cursor` has had it made already.
    pub(super) fn add_edit(&mut self, edit: Edit, cursor: &Cursor) {
        self.forget_course_after(cursor);
        let after = self.edits.partition_point(|(moment, _)| *moment <= cursor.moment());
        self.edits.insert(after, (cursor.moment(), edit));
    }

    pub(super) fn forget_inputs_after(&mut self, cursor: &Cursor) {
        self.recording.end_at(cursor.moment().frames_begun());
        self.edits.retain(|(moment, _)| *moment <= cursor.moment());
        self.forget_course_after(cursor);
    }

    fn forget_course_after(&mut self, cursor: &Cursor) {
        self.snapshots.forget_after(cursor);
        self.log.forget_after(cursor.moment());
    }

    pub(super) fn replay(&self, until: Moment) -> Replay {
        let mut replay = self.recording.clone();
        self.edits
            .iter()
            .filter_map(|(moment, edit)| edit.as_poke(*moment))
            .for_each(|poke| replay.record_poke(poke));
        replay.end_at(until.frames_begun());
        replay.pause.take_if(|pause| *pause < until.frames_begun());
        replay
    }

    pub(super) fn is_repeatable(&self, until: Moment) -> bool {
        self.edits.iter().all(|&(moment, edit)| moment > until || edit.as_poke(moment).is_some())
    }
}
