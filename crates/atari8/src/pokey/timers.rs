//! The four counters. Each is kept as the cycle at which it next fires, which is three after it runs out.

use crate::NEVER;

const SLOWEST: u8 = 0x01;
const LINKS: [u8; 2] = [0x10, 0x08];
const FAST: [u8; 2] = [0x40, 0x20];
const BORROW: u64 = 3;
/// A new AUDF is too late for a reload sooner than this.
const AUDF_DELAY: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wiring {
    /// AUDCTL.
    pub(super) control: u8,
    /// When the two slow clocks were let go, or `None` while they are held.
    pub(super) running_since: Option<u64>,
    /// The serial port holds the last two counters until a start bit comes.
    pub(super) awaits_start_bit: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Timers {
    pub(super) next: [u64; 4],
    /// What is left in a counter that has no clock.
    held: [u64; 4],
    pub(super) divisors: [u8; 4],
    /// Each AUDF's last value, and the cycle from which the present one counts.
    replaced: [(u8, u64); 4],
    pub(super) wiring: Wiring,
}

impl Timers {
    pub(super) fn new() -> Self {
        let wiring = Wiring { control: 0, running_since: None, awaits_start_bit: false };
        Self { next: [NEVER; 4], held: [1; 4], divisors: [0; 4], replaced: [(0, 0); 4], wiring }
    }

    pub(super) fn set_divisor(&mut self, timer: usize, value: u8, now: u64) {
        self.replaced[timer] = (std::mem::replace(&mut self.divisors[timer], value), now + AUDF_DELAY);
    }

    pub(super) fn is_linked(&self, timer: usize) -> bool {
        self.wiring.control & LINKS[timer / 2] != 0
    }

    fn is_high_half(&self, timer: usize) -> bool {
        timer % 2 == 1 && self.is_linked(timer)
    }

    /// The cycles between the ticks that drive a counter or its pair, and the cycle of one such tick.
    fn clock(&self, timer: usize) -> Option<(u64, u64)> {
        let Wiring { control, running_since, awaits_start_bit } = self.wiring;
        match running_since {
            _ if timer >= 2 && awaits_start_bit => None,
            _ if control & FAST[timer / 2] != 0 && (timer.is_multiple_of(2) || self.is_linked(timer)) => {
                Some((1, 0))
            }
            Some(since) if control & SLOWEST != 0 => Some((114, since + 81)),
            since => since.map(|since| (28, since + 22)),
        }
    }

    /// Sets a counter going with `count` in it. The low half of a pair must be set first.
    fn start(&mut self, timer: usize, count: u64, now: u64) {
        self.held[timer] = count;
        self.next[timer] = match self.clock(timer) {
            None => NEVER,
            Some((unit, _)) if self.is_high_half(timer) => {
                self.next[timer - 1] + (count - 1) * 256 * unit + BORROW
            }
            Some((1, _)) => now + count + BORROW,
            Some((unit, tick)) => now - (now + unit - tick) % unit + count * unit + BORROW,
        };
    }

    pub(super) fn reload(&mut self, timer: usize, now: u64) {
        let (old, until) = self.replaced[timer];
        self.start(timer, u64::from(if now < until { old } else { self.divisors[timer] }) + 1, now);
    }

    /// Goes on from a counter's firing.
    pub(super) fn fire(&mut self, timer: usize) {
        let now = self.next[timer];
        if self.is_high_half(timer) {
            self.reload(timer - 1, now);
            self.reload(timer, now);
        } else if self.is_linked(timer) {
            self.next[timer] = self.clock(timer).map_or(NEVER, |(unit, _)| now + 256 * unit);
        } else {
            self.reload(timer, now);
        }
    }

    /// Passes over all of a counter's firings up to `now`, and gives how many there were. Of a pair, the high half
    /// must go first.
    pub(super) fn skip(&mut self, timer: usize, now: u64) -> u64 {
        let mut count = 0;
        while self.next[timer] <= now {
            let last = self.next[timer];
            self.fire(timer);
            count += 1;
            // By the third, neither a change of divisor nor the slow clock's phase can still tell.
            if count == 3 && self.next[timer] < now {
                let period = self.next[timer] - last;
                let laps = (now - self.next[timer]) / period;
                (self.next[timer], count) = (self.next[timer] + laps * period, count + laps);
            }
        }
        count
    }

    /// Changes the clocks, and keeps what is in each counter. One that has run out still fires.
    pub(super) fn rewire(&mut self, wiring: Wiring, now: u64) {
        if wiring == self.wiring {
            return;
        }
        let counts: [_; 4] = std::array::from_fn(|timer| {
            let (next, is_high) = (self.next[timer], self.is_high_half(timer));
            match self.clock(timer) {
                _ if next <= now + BORROW * (1 + u64::from(is_high)) => None,
                None => Some(self.held[timer]),
                Some((unit, _)) if is_high => {
                    Some(next.saturating_sub(BORROW + self.next[timer - 1]) / (256 * unit) + 1)
                }
                Some((unit, _)) => Some((next - BORROW - now).div_ceil(unit)),
            }
        });
        self.wiring = wiring;
        for (timer, count) in counts.into_iter().enumerate() {
            if let Some(count) = count {
                self.start(timer, count, now);
            }
        }
    }
}
