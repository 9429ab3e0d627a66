//! Where frames end. The Type 30 has none of its own, so they are sixtieths of a second, or passes of a loop.

use beamrace_machine::Nanos;

const FRAMES_PER_SECOND: u64 = 60;
/// How long a program may stay away from its frame address before it counts as lost.
const PATIENCE_SECONDS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frames {
    /// The address whose every arrival ends a frame.
    address: Option<u32>,
    start: Nanos,
    /// When this frame ends, if the address has not come first.
    deadline: Nanos,
    /// Counts to three, since three sixtieths are a whole number of nanoseconds and one is not.
    third: u64,
}

impl Frames {
    pub(crate) fn new(address: Option<u32>) -> Self {
        let mut frames = Self { address, start: Nanos::ZERO, deadline: Nanos::ZERO, third: 0 };
        frames.deadline =
            if address.is_some() { Nanos::SECOND * PATIENCE_SECONDS } else { frames.sixtieth() };
        frames
    }

    /// One frame of a given length.
    pub(crate) fn single(start: Nanos, length: Nanos) -> Self {
        Self { address: None, start, deadline: start + length, third: 0 }
    }

    pub(crate) fn postponed(self, delay: Nanos) -> Self {
        Self { start: self.start + delay, deadline: self.deadline + delay, ..self }
    }

    pub(crate) fn address(&self) -> Option<u32> {
        self.address
    }

    pub(crate) fn start(&self) -> Nanos {
        self.start
    }

    pub(crate) fn deadline(&self) -> Nanos {
        self.deadline
    }

    /// What is wrong, if the frame ending `now` is the first in which the program failed to arrive.
    pub(crate) fn complaint(&self, now: Nanos) -> Option<String> {
        let address = self.address.filter(|_| now >= self.start + Nanos::SECOND * PATIENCE_SECONDS)?;
        Some(format!(
            "the program has not come to its frame address, 0{address:03o}, for {PATIENCE_SECONDS} seconds"
        ))
    }

    /// Starts the next frame, and gives the length of the one that ended.
    ///
    /// A lost program gets sixtieths until it arrives again, so a long run of it ends in good time.
    pub(crate) fn end(&mut self, now: Nanos) -> Nanos {
        let arrived = now < self.deadline;
        self.deadline = if arrived {
            now + Nanos::SECOND * PATIENCE_SECONDS
        } else {
            // An endless chain can overshoot by more than a frame.
            Some(self.deadline + self.sixtieth()).filter(|&next| next > now).unwrap_or(now + Nanos(1))
        };
        now - std::mem::replace(&mut self.start, now)
    }

    fn sixtieth(&mut self) -> Nanos {
        let boundary = |count: u64| Nanos(Nanos::SECOND.0 * count / FRAMES_PER_SECOND);
        let length = boundary(self.third + 1) - boundary(self.third);
        self.third = (self.third + 1) % 3;
        length
    }
}
