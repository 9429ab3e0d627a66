//! The tape recorder, with Play pressed.

use std::sync::Arc;

use beamrace_machine::Nanos;

use super::Signal;
use crate::NEVER;
use crate::media::Record;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recorder {
    records: Arc<[Record]>,
    /// The next byte: its record, and its place there.
    place: (usize, usize),
    /// The cycles of tape before it, counted from when the motor started if that is running.
    distance: u64,
    running_since: Option<u64>,
    /// `None` where records are handed over whole, and the motor moves nothing.
    cycles_per_second: Option<u64>,
}

impl Recorder {
    pub(crate) fn holding(records: Vec<Record>, cycle: Nanos, rolls: bool) -> Self {
        let cycles_per_second = rolls.then(|| Nanos::SECOND.0 / cycle.0);
        let mut recorder = Self {
            records: records.into(),
            place: (0, 0),
            distance: 0,
            running_since: None,
            cycles_per_second,
        };
        recorder.distance = recorder.gap();
        recorder
    }

    fn gap(&self) -> u64 {
        let milliseconds = self.records.get(self.place.0).map_or(0, |record| record.gap);
        1 + u64::from(milliseconds) * self.cycles_per_second.unwrap_or_default() / 1000
    }

    pub(super) fn set_motor(&mut self, is_on: bool, now: u64) {
        match (self.running_since, is_on) {
            (None, true) => self.running_since = self.cycles_per_second.map(|_| now),
            (Some(since), false) => {
                (self.distance, self.running_since) =
                    (self.distance.saturating_sub(now - since).max(1), None);
            }
            _ => {}
        }
    }

    pub(super) fn next_start(&self) -> u64 {
        self.running_since
            .filter(|_| self.place.0 < self.records.len())
            .map_or(NEVER, |since| since + self.distance)
    }

    pub(super) fn play(&mut self) -> Option<Signal> {
        let (record, start) = (self.records.get(self.place.0)?, self.next_start());
        let (byte, bit) = (record.bytes[self.place.1], self.cycles_per_second? / u64::from(record.baud));
        self.place.1 += 1;
        self.distance += 10 * bit;
        if self.place.1 == record.bytes.len() {
            self.place = (self.place.0 + 1, 0);
            self.distance += self.gap();
        }
        Some(Signal { start, bit, byte })
    }

    pub(super) fn take_record(&mut self) -> Option<Vec<u8>> {
        let bytes = self.records.get(self.place.0)?.bytes.clone();
        self.place = (self.place.0 + 1, 0);
        Some(bytes)
    }
}
