//! POKEY: timers, sound, random numbers, the keyboard, paddles and the serial port.
//!
//! It lags behind the processor, and is woken only for a pulse that could interrupt or move the serial port.
//! Counters that nobody hears or waits for are jumped forward by arithmetic.

mod audio;
mod polys;
mod serial;
mod timers;

pub(crate) use audio::Speaker;
use audio::{Audio, NINE_BITS};
use beamrace_machine::Reading;
use serial::{Receiver, Transmitter};
use timers::{Timers, Wiring};

use crate::console::POT_LIMIT;
use crate::keyboard::Keys;
use crate::sio::SerialBus;
use crate::{LINE, NEVER, Unseen};

const BASE: u32 = 0xd200;
const AUDCTL: u8 = 0x8;
const ALLPOT: u8 = 0x8;
const STIMER: u8 = 0x9;
const KBCODE: u8 = 0x9;
const SKRES: u8 = 0xa;
const RANDOM: u8 = 0xa;
const POTGO: u8 = 0xb;
const SEROUT: u8 = 0xd;
const SERIN: u8 = 0xd;
const IRQEN: u8 = 0xe;
const IRQST: u8 = 0xe;
const SKCTL: u8 = 0xf;
const SKSTAT: u8 = 0xf;

/// Each counter's bit in IRQEN and IRQST, and the others.
const TIMER_IRQS: [u8; 4] = [1, 2, 0, 4];
const OUTPUT_DONE: u8 = 0x08;
const OUTPUT_WANTED: u8 = 0x10;
const INPUT_READY: u8 = 0x20;
const KEY: u8 = 0x40;
const BREAK_KEY: u8 = 0x80;

/// SKCTL. With neither of the first two bits, the chip is held in its initial state.
const RUNS: u8 = 0x03;
const SCANS_KEYS: u8 = 0x02;
const FAST_POTS: u8 = 0x04;
const TWO_TONE: u8 = 0x08;
const ASYNCHRONOUS: u8 = 0x10;
const FORCES_BREAK: u8 = 0x80;

/// SKSTAT's errors.
const INPUT_OVERRUN: u8 = 0x20;
const KEY_OVERRUN: u8 = 0x40;
const FRAMING_ERROR: u8 = 0x80;

const STIMER_DELAY: u64 = 4;
const TWO_TONE_DELAY: u64 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pokey {
    /// The cycle at which it must next catch up.
    pub(crate) next_event: u64,
    done: u64,
    timers: Timers,
    /// When all the counters will be reloaded, and when the first two will.
    restart_at: u64,
    resync_at: u64,
    /// The noise registers ran from the first cycle, and ones have been shifted into them from the second.
    noise: (u64, u64),
    audio: Unseen<Audio>,
    control: u8,
    enabled: u8,
    requests: u8,
    errors: u8,
    transmitter: Transmitter,
    receiver: Receiver,
    received: u8,
    keys: Keys,
    key_code: u8,
    pub(crate) pots: [u8; 2],
    pots_started: u64,
}

impl Pokey {
    pub(crate) fn new() -> Self {
        Self {
            next_event: NEVER,
            done: 0,
            timers: Timers::new(),
            restart_at: NEVER,
            resync_at: NEVER,
            noise: (0, 0),
            audio: Unseen::default(),
            control: 0,
            enabled: 0,
            requests: 0,
            errors: 0,
            transmitter: Transmitter::IDLE,
            receiver: Receiver::default(),
            received: 0xff,
            keys: Keys::default(),
            key_code: 0xff,
            pots: [POT_LIMIT; 2],
            pots_started: 0,
        }
    }

    /// The end of output is a state, and is not latched as the others are.
    #[inline]
    fn status(&self) -> u8 {
        self.requests | if self.transmitter.is_shifting() { 0 } else { OUTPUT_DONE }
    }

    #[inline]
    pub(crate) fn interrupts(&self) -> bool {
        self.may_interrupt() && self.status() & self.enabled != 0
    }

    pub(crate) fn may_interrupt(&self) -> bool {
        self.enabled != 0
    }

    /// Gives whether the last such request had not been dealt with.
    fn request(&mut self, cause: u8) -> bool {
        let is_overrun = self.requests & cause != 0;
        self.requests |= cause & self.enabled;
        is_overrun
    }

    pub(crate) fn set_keys(&mut self, keys: Keys) {
        let before = std::mem::replace(&mut self.keys, keys);
        if self.control & SCANS_KEYS == 0 {
            // A key that is still down when the scan starts is found then.
            self.keys = Keys::default();
        } else if let Some(code) =
            keys.code.filter(|code| before.code.is_none_or(|old| (old ^ code) & 0x3f != 0))
        {
            self.key_code = code;
            self.errors |= if self.request(KEY) { KEY_OVERRUN } else { 0 };
        }
        if self.keys.is_breaking && !before.is_breaking {
            self.request(BREAK_KEY);
        }
    }

    /// The counter that clocks the output, if the clock is not the bus's.
    fn output_timer(&self) -> Option<usize> {
        [None, Some(3), Some(3), Some(1)][usize::from(self.control >> 5 & 3)]
    }

    /// A bit for each counter whose next pulse a program could notice.
    fn watched(&self) -> u8 {
        let interrupting = self.enabled & !self.requests;
        let sending =
            self.output_timer().filter(|_| self.transmitter.has_work()).map_or(0, |timer| 1 << timer);
        let two_tone = if self.control & TWO_TONE != 0 { 3 } else { 0 };
        interrupting & 3
            | (interrupting & 4) << 1
            | u8::from(self.receiver.is_busy()) << 3
            | sending
            | two_tone
    }

    /// The first of these counters to fire, and when.
    fn first_of(&self, timers: u8) -> (u64, usize) {
        let firings =
            (0..4).filter(|timer| timers >> timer & 1 != 0).map(|timer| (self.timers.next[timer], timer));
        firings.min().unwrap_or((NEVER, 0))
    }

    /// A pair's low half is reloaded by the high one, so it cannot be followed without it.
    fn with_high_halves(&self, timers: u8) -> u8 {
        timers
            | (timers & (u8::from(self.timers.is_linked(0)) | u8::from(self.timers.is_linked(2)) << 2)) << 1
    }

    fn next_other_event(&self, bus: &SerialBus) -> u64 {
        self.restart_at.min(self.resync_at).min(self.transmitter.shift_at).min(bus.next_start())
    }

    pub(crate) fn plan(&mut self, bus: &SerialBus) {
        self.next_event =
            self.first_of(self.with_high_halves(self.watched())).0.min(self.next_other_event(bus));
    }

    /// Runs up to and including cycle `now`.
    pub(crate) fn catch_up(&mut self, now: u64, bus: &mut SerialBus, mut speaker: Option<Speaker>) {
        let wiring = self.timers.wiring.control;
        let audible = speaker.as_ref().map_or(0, |_| self.audio.0.audible(wiring));
        if let Some(speaker) = &mut speaker {
            self.audio.0.mix(self.done, wiring, speaker);
        }
        loop {
            let followed = self.with_high_halves(self.watched() | audible);
            let ((firing, timer), other) = (self.first_of(followed), self.next_other_event(bus));
            if firing.min(other) > now {
                self.skip(!followed, now);
                break;
            }
            if other <= firing {
                self.skip(!followed, other - 1);
                self.other_event(other, bus);
            } else {
                self.fire(timer, bus);
                if let Some(speaker) = speaker.as_mut().filter(|_| audible >> timer & 1 != 0) {
                    let steps = self.noise_steps(firing);
                    self.audio.0.pulse(timer, steps, wiring);
                    self.audio.0.mix(firing, wiring, speaker);
                }
            }
        }
        self.done = now;
        self.plan(bus);
    }

    fn skip(&mut self, timers: u8, now: u64) {
        for timer in (0..4).rev().filter(|timer| timers >> timer & 1 != 0) {
            let count = self.timers.skip(timer, now);
            if count > 0 && self.output_timer() == Some(timer) {
                self.transmitter.phase ^= count % 2 == 1;
            }
        }
    }

    fn fire(&mut self, timer: usize, bus: &SerialBus) {
        let now = self.timers.next[timer];
        self.timers.fire(timer);
        self.request(TIMER_IRQS[timer]);
        let is_mark = self.transmitter.level() && self.control & FORCES_BREAK == 0;
        if self.control & TWO_TONE != 0 && (timer == 1 || timer == 0 && is_mark) {
            self.resync_at = self.resync_at.min(now + TWO_TONE_DELAY);
        }
        if self.output_timer() == Some(timer) {
            self.transmitter.pulse(now);
        }
        if timer == 3
            && let Some((byte, has_stop_bit)) = self.receiver.pulse(bus.level(now))
        {
            self.received = byte;
            self.errors |= if self.request(INPUT_READY) { INPUT_OVERRUN } else { 0 };
            self.errors |= if has_stop_bit { 0 } else { FRAMING_ERROR };
            self.rewire(self.timers.wiring, now);
        }
    }

    fn other_event(&mut self, now: u64, bus: &mut SerialBus) {
        if self.restart_at == now {
            self.restart_at = NEVER;
            (0..4).for_each(|timer| self.timers.reload(timer, now));
            self.audio.0.restart();
        } else if self.resync_at == now {
            self.resync_at = NEVER;
            (0..2).for_each(|timer| self.timers.reload(timer, now));
        } else if self.transmitter.shift_at == now {
            let (sent, wants_more) = self.transmitter.shift();
            if let Some(byte) = sent {
                bus.send(byte, now);
            }
            if wants_more {
                self.request(OUTPUT_WANTED);
            }
        } else {
            bus.start_byte();
            if self.control & RUNS != 0 && self.control & 0x30 != 0 && !self.receiver.is_busy() {
                self.receiver.start();
                self.skip(0b1100, now);
                self.rewire(self.timers.wiring, now);
            }
        }
    }

    fn rewire(&mut self, wiring: Wiring, now: u64) {
        let awaits_start_bit = self.control & ASYNCHRONOUS != 0 && !self.receiver.is_busy();
        let was_waiting = self.timers.wiring.awaits_start_bit;
        self.skip(if awaits_start_bit == was_waiting { 0 } else { 15 }, now - 1);
        self.timers.rewire(Wiring { awaits_start_bit, ..wiring }, now);
        if was_waiting && !awaits_start_bit {
            (2..4).for_each(|timer| self.timers.reload(timer, now));
        }
    }

    fn noise_steps(&self, now: u64) -> u64 {
        now.min(self.noise.1.saturating_add(16)).saturating_sub(self.noise.0)
    }

    fn pot_count(&self, now: u64) -> u8 {
        let elapsed = now - self.pots_started;
        (if self.control & FAST_POTS != 0 { elapsed } else { elapsed / u64::from(LINE) })
            .min(POT_LIMIT.into()) as u8
    }

    /// Nothing that can be read changes between its events, but for what is worked out from the time.
    pub(crate) fn read(&self, register: u8, now: u64, bus: &SerialBus) -> u8 {
        let pot = |number: u8| self.pots.get(usize::from(number)).copied().unwrap_or(POT_LIMIT);
        match register {
            ..ALLPOT => self.pot_count(now).min(pot(register)),
            ALLPOT => (0..8).map(|number| u8::from(self.pot_count(now) < pot(number)) << number).sum(),
            KBCODE => self.key_code,
            RANDOM => {
                let ones = (0xf_fe00_u32 >> now.saturating_sub(self.noise.1).min(10)) as u8;
                let is_flushed = now.saturating_sub(self.noise.1) > 9;
                let noise = polys::long(self.noise_steps(now), self.timers.wiring.control & NINE_BITS != 0);
                if is_flushed { 0xff } else { noise | ones }
            }
            SERIN => self.received,
            IRQST => !self.status(),
            SKSTAT => {
                let low =
                    [self.receiver.is_busy(), self.keys.code.is_some(), self.keys.shift, !bus.level(now)];
                !(self.errors | low.iter().zip(1..).map(|(&is_low, bit)| u8::from(is_low) << bit).sum::<u8>())
            }
            _ => 0xff,
        }
    }

    /// The registers that no program can read back.
    pub(crate) fn readings(&self) -> Vec<Reading> {
        let channels = (0..4).flat_map(|nth| {
            let values = [("AUDF", self.timers.divisors[nth]), ("AUDC", self.audio.0.controls[nth])];
            values.map(|(name, value)| (format!("{name}{}", nth + 1), value))
        });
        let channels = channels.zip(0..).map(|((name, value), register)| (name, register, value));
        let others = [
            ("AUDCTL", AUDCTL, self.timers.wiring.control),
            ("IRQEN", IRQEN, self.enabled),
            ("SKCTL", SKCTL, self.control),
        ];
        let all = channels.chain(others.map(|(name, register, value)| (name.into(), register, value)));
        all.map(|(name, register, value)| Reading::byte(name, value).at(BASE + u32::from(register))).collect()
    }

    /// It must have caught up.
    pub(crate) fn write(&mut self, register: u8, value: u8, now: u64, bus: &SerialBus) {
        let channel = usize::from(register / 2);
        match register {
            ..AUDCTL if register.is_multiple_of(2) => self.timers.set_divisor(channel, value, now),
            ..AUDCTL => self.audio.0.controls[channel] = value,
            AUDCTL => self.rewire(Wiring { control: value, ..self.timers.wiring }, now),
            STIMER => self.restart_at = now + STIMER_DELAY,
            SKRES => self.errors = 0,
            POTGO => self.pots_started = now,
            SEROUT => self.transmitter.waiting = Some(value),
            IRQEN => (self.enabled, self.requests) = (value, self.requests & value),
            SKCTL => self.set_control(value, now),
            _ => {}
        }
        self.plan(bus);
    }

    fn set_control(&mut self, value: u8, now: u64) {
        let (mut wiring, runs) = (self.timers.wiring, value & RUNS != 0);
        if runs != (std::mem::replace(&mut self.control, value) & RUNS != 0) {
            wiring.running_since = runs.then_some(now);
            self.noise = if runs { (now + 1, NEVER) } else { (self.noise.0, now) };
            self.transmitter.reset();
            self.receiver = Receiver::default();
        }
        self.transmitter.phase &= value & 0x70 != 0;
        self.rewire(wiring, now);
    }
}
