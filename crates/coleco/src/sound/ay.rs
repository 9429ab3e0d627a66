//! The Super Game Module's AY-3-8910, at half the processor's clock: three tones, one noise and one envelope.

use beamrace_machine::Reading;

use super::{Divider, SHORTEST_HEARD, Speaker, TONE_UNIT};
use crate::Unseen;

/// 3 dB more for each step of volume.
const LEVELS: [i32; 16] = [0, 39, 55, 78, 110, 156, 221, 313, 442, 625, 884, 1250, 1768, 2500, 3536, 5000];
/// The bits that each register has.
const WIDTHS: [u8; 16] = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8];

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const SHAPE: usize = 13;

/// In a volume.
const ENVELOPED: u8 = 0x10;
/// In the shape.
const CONTINUE: u8 = 8;
const ATTACK: u8 = 4;
const ALTERNATE: u8 = 2;
const HOLD: u8 = 1;
const STEPS: u64 = 16;

/// The dividers that follow the three tones'.
const NOISE: usize = 3;
const ENVELOPE: usize = 4;

#[derive(Clone, Debug, Default)]
struct Voices {
    time: u64,
    dividers: [Divider; 5],
    level: i32,
    /// A register of 17 bits, kept inverted so that it may start at 0.
    noise: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ay {
    registers: [u8; 16],
    selected: u8,
    voices: Unseen<Voices>,
}

impl Ay {
    pub(crate) fn readings(&self) -> impl Iterator<Item = Reading> {
        (0..=SHAPE).map(|nth| Reading::byte(format!("AY R{nth}"), self.registers[nth]))
    }

    pub(crate) fn select(&mut self, register: u8) {
        self.selected = register % 16;
    }

    pub(crate) fn read(&self) -> u8 {
        self.registers[usize::from(self.selected)]
    }

    pub(crate) fn write(&mut self, now: u64, value: u8, speaker: &mut Speaker) {
        self.catch_up(now, speaker);
        let register = usize::from(self.selected);
        self.registers[register] = value & 0xff >> (8 - WIDTHS[register]);
        // The counters count up, so a period that is made shorter takes effect at once.
        for (divider, period) in self.periods().into_iter().enumerate() {
            let divider = &mut self.voices.0.dividers[divider];
            divider.due = divider.due.min(now + period);
        }
        if register == SHAPE {
            self.voices.0.dividers[ENVELOPE] = Divider { due: now + self.periods()[ENVELOPE], count: 0 };
        }
    }

    fn word(&self, register: usize) -> u16 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]])
    }

    /// Of each divider, in cycles.
    fn periods(&self) -> [u64; 5] {
        let slow = [self.registers[NOISE_PERIOD].into(), self.word(ENVELOPE_PERIOD)];
        let [a, b, c] = [0, 2, 4].map(|register| TONE_UNIT * u64::from(self.word(register).max(1)));
        let [noise, envelope] = slow.map(|period| 2 * TONE_UNIT * u64::from(period.max(1)));
        [a, b, c, noise, envelope]
    }

    fn is_envelope_over(&self) -> bool {
        self.registers[SHAPE] & (CONTINUE | HOLD) != CONTINUE
            && self.voices.0.dividers[ENVELOPE].count >= STEPS
    }

    fn envelope(&self) -> u8 {
        let (has, count) = (|bit| self.registers[SHAPE] & bit != 0, self.voices.0.dividers[ENVELOPE].count);
        if self.is_envelope_over() {
            return if has(CONTINUE) && has(ATTACK) != has(ALTERNATE) { 15 } else { 0 };
        }
        let (step, is_turned) = ((count % STEPS) as u8, has(ALTERNATE) && count / STEPS % 2 == 1);
        if has(ATTACK) == is_turned { 15 - step } else { step }
    }

    /// Whether the mixer lets a voice's tone through, and its noise.
    fn sources(&self, voice: usize) -> (bool, bool) {
        let off = self.registers[MIXER] >> voice;
        (off & 1 == 0, off & 8 == 0)
    }

    fn is_too_high(&self, voice: usize) -> bool {
        self.word(2 * voice) < SHORTEST_HEARD
    }

    fn level(&self, voice: usize) -> i32 {
        let (volume, (has_tone, has_noise)) = (self.registers[VOLUMES + voice], self.sources(voice));
        let loudness = LEVELS[usize::from(if volume & ENVELOPED == 0 { volume } else { self.envelope() })];
        match has_tone {
            _ if has_noise && self.voices.0.noise & 1 != 0 => 0,
            true if self.is_too_high(voice) => loudness / 2,
            true if !self.voices.0.dividers[voice].is_high() => 0,
            _ => loudness,
        }
    }

    /// Which dividers make a difference to what is heard.
    fn heard(&self) -> [bool; 5] {
        let mut heard = [false; 5];
        for voice in (0..3).filter(|voice| self.registers[VOLUMES + voice] != 0) {
            let (has_tone, has_noise) = self.sources(voice);
            heard[voice] = has_tone && !self.is_too_high(voice);
            heard[NOISE] |= has_noise;
            heard[ENVELOPE] |= self.registers[VOLUMES + voice] & ENVELOPED != 0 && !self.is_envelope_over();
        }
        heard
    }

    pub(crate) fn catch_up(&mut self, now: u64, speaker: &mut Speaker) {
        let (periods, heard, mut at) = (self.periods(), self.heard(), self.voices.0.time);
        while speaker.is_on() {
            let new = (0..3).map(|voice| self.level(voice)).sum();
            let Voices { dividers, level, noise, .. } = &mut self.voices.0;
            speaker.set(at, level, new);
            let waiting = (0..5).filter(|&divider| heard[divider] && dividers[divider].due < now);
            let Some(next) = waiting.min_by_key(|&divider| dividers[divider].due) else { break };
            at = dividers[next].due;
            dividers[next].tick(periods[next]);
            if next == NOISE {
                *noise = *noise >> 1 | (!(*noise ^ *noise >> 3) & 1) << 16;
            }
        }
        let voices = &mut self.voices.0;
        voices.dividers.iter_mut().zip(periods).for_each(|(divider, period)| divider.skip_to(now, period));
        voices.time = now;
    }
}
