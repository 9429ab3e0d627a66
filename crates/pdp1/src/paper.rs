//! The photoelectric tape reader and the punch.

use std::sync::Arc;

use beamrace_machine::Nanos;

use crate::tape;

/// 400 frames a second.
const READ_TIME: Nanos = Nanos::micros(2500);
/// 63 frames a second.
pub(crate) const PUNCH_TIME: Nanos = Nanos::micros(15_873);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reader {
    tape: Arc<[u8]>,
    pub(crate) position: usize,
    pub(crate) buffer: u32,
    /// The status bit: the buffer holds something that `rrb` has not taken.
    pub(crate) full: bool,
    /// Whether the last read found no more tape.
    pub(crate) ran_out: bool,
}

impl Reader {
    pub(crate) fn new(tape: Arc<[u8]>, position: usize) -> Self {
        Self { tape, position, ..Self::default() }
    }

    /// Reads one frame (`rpa`) or one word (`rpb`) into the buffer, and says how long that takes.
    pub(crate) fn read(&mut self, binary: bool) -> Option<Nanos> {
        let from = self.position;
        let read = if binary {
            tape::read_word(&self.tape, &mut self.position)
        } else {
            self.tape.get(from).inspect(|_| self.position += 1).map(|&frame| frame.into())
        };
        self.ran_out = read.is_none();
        self.buffer = read?;
        Some(READ_TIME * (self.position - from) as u64)
    }
}
