//! The serial port's two shift registers. A byte is a start bit, eight bits from the lowest, and a stop bit.

use crate::NEVER;

const BITS: u8 = 10;
/// From the clock's edge to the shift.
const SHIFT_DELAY: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Transmitter {
    /// SEROUT, until it is taken.
    pub(super) waiting: Option<u8>,
    /// The byte going out, and its bits that have not ended.
    shifting: Option<(u8, u8)>,
    /// Its clock is a counter's pulses, halved.
    pub(super) phase: bool,
    pub(super) shift_at: u64,
}

impl Transmitter {
    pub(super) const IDLE: Self = Self { waiting: None, shifting: None, phase: false, shift_at: NEVER };

    pub(super) fn reset(&mut self) {
        *self = Self { phase: self.phase, ..Self::IDLE };
    }

    pub(super) fn is_shifting(&self) -> bool {
        self.shifting.is_some()
    }

    pub(super) fn has_work(&self) -> bool {
        self.is_shifting() || self.waiting.is_some()
    }

    pub(super) fn level(&self) -> bool {
        self.shifting.is_none_or(|(byte, left)| (u16::from(byte) << 1 | 0x200) >> (BITS - left) & 1 != 0)
    }

    pub(super) fn pulse(&mut self, now: u64) {
        self.phase = !self.phase;
        if self.phase && self.has_work() {
            self.shift_at = now + SHIFT_DELAY;
        }
    }

    /// Gives the byte that this ends, and whether it takes the next.
    pub(super) fn shift(&mut self) -> (Option<u8>, bool) {
        self.shift_at = NEVER;
        if let Some((_, left @ 2..)) = &mut self.shifting {
            *left -= 1;
            return (None, false);
        }
        let sent = std::mem::replace(&mut self.shifting, self.waiting.take().map(|byte| (byte, BITS)));
        (sent.map(|(byte, _)| byte), self.is_shifting())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Receiver {
    /// Half bits until the middle of the stop bit.
    pulses_left: u8,
    bits: u16,
}

impl Receiver {
    pub(super) fn is_busy(&self) -> bool {
        self.pulses_left > 0
    }

    pub(super) fn start(&mut self) {
        self.pulses_left = 2 * BITS - 1;
    }

    /// Gives a finished byte, and whether it had its stop bit.
    pub(super) fn pulse(&mut self, level: bool) -> Option<(u8, bool)> {
        self.pulses_left = self.pulses_left.checked_sub(1)?;
        if self.pulses_left.is_multiple_of(2) {
            self.bits = self.bits >> 1 | u16::from(level) << 8;
        }
        (!self.is_busy()).then_some((self.bits as u8, level))
    }
}
