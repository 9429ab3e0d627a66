//! Telling a program's waiting from its work, and how much slack a frame has.
//!
//! A program waits when it halts, jumps to itself, or goes round a short loop that polls the time: a chip's clock, or
//! a variable that an interrupt handler writes. A loop that counts down to pass time cannot be told from work.

use beamrace_machine::{Event, Hold, Nanos, Target};

use crate::Program;

/// The most instructions in a turn of a wait. There is room for one that stirs a random number.
const LONGEST_TURN: u32 = 24;

/// What a frame could have run out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The timer that the instruction at this packed location waits for.
    Timer(u32),
    /// The end of the frame, which the program waits for.
    FrameEnd,
    /// The manifest's budget for a whole frame.
    FrameBudget,
    /// The manifest's budget for the routine at this packed location.
    RoutineBudget(u32),
}

impl Limit {
    /// As it would follow "cycles before".
    pub fn describe(self, program: &Program) -> String {
        match self {
            Self::Timer(location) => format!("the timer at {}", program.describe_place(location)),
            Self::FrameEnd => "the end of the frame".into(),
            Self::FrameBudget => "the frame's budget".into(),
            Self::RoutineBudget(location) => format!("the budget of {}", program.describe_address(location)),
        }
    }
}

/// The cycles that were left before a limit. They are negative if it was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slack {
    pub limit: Limit,
    pub cycles: i64,
}

/// What has happened since an instruction last polled the time.
#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    poll: u32,
    began: Nanos,
    /// The count of instructions at which it is too long to be a wait.
    expires: u64,
    /// Hashes of the addresses read in it and in the turn before. A search differs from turn to turn.
    reads: u32,
    earlier_reads: u32,
}

/// An observer passes on each instruction and event.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waits {
    /// For each word of RAM, whether a handler has written it.
    is_shared: Vec<bool>,
    here: u32,
    now: Nanos,
    instructions: u64,
    turn: Turn,
    is_spinning: bool,
    /// In this frame.
    waited: Nanos,
    timers: Vec<Slack>,
}

impl Waits {
    #[inline]
    pub(crate) fn instruction(&mut self, address: u32, time: Nanos) {
        if std::mem::take(&mut self.is_spinning) {
            self.waited += time - self.now;
        }
        (self.here, self.now) = (address, time);
        self.instructions += 1;
    }

    /// If the event ends a turn of a wait, gives the time of the instruction that began that turn. All from that one
    /// up to the present one was waiting.
    #[inline]
    pub(crate) fn event(&mut self, event: Event, is_in_handler: bool) -> Option<Nanos> {
        match event {
            Event::Read(access) => {
                self.turn.reads = self.turn.reads.rotate_left(5) ^ access.address;
                let tells_time = match access.target {
                    Target::Ram(cell) => {
                        !is_in_handler && !access.is_stack && self.is_shared.get(cell as usize) == Some(&true)
                    }
                    target => target == Target::Clock,
                };
                return if tells_time { self.poll() } else { None };
            }
            Event::Write(access) if is_in_handler && !access.is_stack => {
                if let Target::Ram(cell) = access.target {
                    self.is_shared.resize(self.is_shared.len().max(cell as usize + 1), false);
                    self.is_shared[cell as usize] = true;
                }
            }
            Event::Spin => self.is_spinning = true,
            Event::Held(Hold::Halt, time) => {
                // It is no part of the spin or the turn that it lies in.
                self.waited += time;
                self.now += time;
                self.turn.began += time;
            }
            Event::TimerWait { cycles } => self.timers.push(Slack { limit: Limit::Timer(self.here), cycles }),
            Event::Interrupt { .. } => self.turn.expires = 0,
            _ => {}
        }
        None
    }

    fn poll(&mut self) -> Option<Nanos> {
        let last = self.turn;
        let is_running = self.instructions < last.expires;
        // A loop may poll twice in a turn. The first poll keeps the lead until its turn has grown too long.
        if is_running && (last.poll != self.here || last.began == self.now) {
            return None;
        }
        let is_again = is_running && last.poll == self.here;
        self.turn = Turn {
            poll: self.here,
            began: self.now,
            expires: self.instructions + u64::from(LONGEST_TURN) + 1,
            reads: 0,
            earlier_reads: if is_again { last.reads } else { 0 },
        };
        let is_wait = is_again && last.reads == last.earlier_reads;
        is_wait.then(|| self.waited += self.now - last.began).map(|()| last.began)
    }

    /// Adds the frame's slack before each timer that it waited for. With no timer, its slack is all its waiting.
    /// A frame with no wait at all gives none.
    pub(crate) fn end_frame(&mut self, cycle: Nanos, slacks: &mut Vec<Slack>) {
        let waited = std::mem::take(&mut self.waited);
        if self.timers.is_empty() && waited > Nanos::ZERO {
            slacks.push(Slack { limit: Limit::FrameEnd, cycles: (waited.0 / cycle.0) as i64 });
        }
        slacks.append(&mut self.timers);
    }

    /// So far in this frame.
    pub(crate) fn waited(&self) -> Nanos {
        self.waited
    }

    /// For when the machine is set back from the middle of a frame.
    pub(crate) fn forget_frame(&mut self) {
        self.forget_turn();
        (self.waited, self.timers) = (Nanos::ZERO, Vec::new());
    }

    /// For when the machine is set back.
    pub(crate) fn forget_turn(&mut self) {
        (self.turn, self.is_spinning) = (Turn::default(), false);
    }
}
