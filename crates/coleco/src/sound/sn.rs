//! The SN76489: three square waves, and noise from a register of 15 bits.

use beamrace_machine::{PowerOnNoise, Reading};

use super::{Divider, SHORTEST_HEARD, Speaker, TONE_UNIT};
use crate::Unseen;

/// 2 dB less for each step of attenuation.
const LEVELS: [i32; 16] =
    [5000, 3972, 3155, 2506, 1991, 1581, 1256, 998, 792, 629, 500, 397, 315, 251, 199, 0];
const SILENT: u8 = 15;
const NOISE: usize = 3;
const WHITE: u16 = 4;
const NOISE_START: u16 = 1 << 14;

#[derive(Clone, Debug, Default)]
struct Voices {
    time: u64,
    dividers: [Divider; 4],
    levels: [i32; 4],
    noise: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sn {
    /// The tones' periods, and then the noise's control.
    periods: [u16; 4],
    attenuations: [u8; 4],
    /// The voice in bits 1 and 2, and in bit 0 whether it is the attenuation.
    latched: u8,
    voices: Unseen<Voices>,
}

impl Sn {
    /// The real chip comes up sounding.
    pub(crate) fn new(noise: &mut PowerOnNoise) -> Self {
        Self {
            periods: std::array::from_fn(|_| u16::from(noise.byte()) << 2),
            attenuations: std::array::from_fn(|_| SILENT - noise.byte() % 16),
            latched: 0,
            voices: Unseen(Voices { noise: NOISE_START, ..Voices::default() }),
        }
    }

    pub(crate) fn readings(&self) -> impl Iterator<Item = Reading> {
        let periods = ["period 0", "period 1", "period 2", "noise"].into_iter().zip(self.periods);
        let attenuations =
            (0..).zip(self.attenuations).map(|(nth, it)| Reading::new(format!("atten. {nth}"), it));
        periods.map(|(name, period)| Reading::new(name, period)).chain(attenuations)
    }

    pub(crate) fn write(&mut self, now: u64, value: u8, speaker: &mut Speaker) {
        self.catch_up(now, speaker);
        let is_latch = value & 0x80 != 0;
        if is_latch {
            self.latched = value >> 4 & 7;
        }
        let voice = usize::from(self.latched >> 1);
        let (period, bits) = (&mut self.periods[voice], u16::from(value));
        if self.latched & 1 != 0 {
            self.attenuations[voice] = value & 15;
        } else if voice == NOISE {
            (*period, self.voices.0.noise) = (bits & 7, NOISE_START);
        } else if is_latch {
            *period = *period & 0x3f0 | bits & 15;
        } else {
            *period = *period & 15 | (bits & 0x3f) << 4;
        }
    }

    /// The cycles from one edge of a tone, or one shift of the noise, to the next.
    fn period(&self, voice: usize) -> u64 {
        let tone = |voice: usize| {
            TONE_UNIT * if self.periods[voice] == 0 { 1024 } else { self.periods[voice].into() }
        };
        match (voice, self.periods[NOISE] & 3) {
            (NOISE, 3) => 2 * tone(2),
            (NOISE, rate) => 512 << rate,
            _ => tone(voice),
        }
    }

    pub(crate) fn catch_up(&mut self, now: u64, speaker: &mut Speaker) {
        for voice in 0..4 {
            let (period, loudness) = (self.period(voice), LEVELS[usize::from(self.attenuations[voice])]);
            let Voices { time, dividers, levels, noise } = &mut self.voices.0;
            let (divider, level) = (&mut dividers[voice], &mut levels[voice]);
            let is_too_high = voice != NOISE && (1..SHORTEST_HEARD).contains(&self.periods[voice]);
            if is_too_high || loudness == 0 || !speaker.is_on() {
                speaker.set(*time, level, loudness / 2);
                divider.skip_to(now, period);
                continue;
            }
            let mut at = *time;
            loop {
                let is_high = if voice == NOISE { *noise & 1 != 0 } else { divider.is_high() };
                speaker.set(at, level, loudness * i32::from(is_high));
                at = divider.due;
                if at >= now {
                    break;
                }
                divider.tick(period);
                if voice == NOISE {
                    let feedback =
                        if self.periods[NOISE] & WHITE == 0 { *noise } else { *noise ^ *noise >> 1 };
                    *noise = *noise >> 1 | (feedback & 1) << 14;
                }
            }
        }
        self.voices.0.time = now;
    }
}
