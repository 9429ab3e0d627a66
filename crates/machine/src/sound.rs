//! Turns a level that jumps at exact moments into samples without aliasing.
//!
//! Each jump adds a windowed-sinc impulse to a buffer of differences, which is summed into samples when the
//! frame ends. The sum leaks a little, as a coupling capacitor does, so a steady level is silence.

use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::Nanos;

const TAPS: usize = 32;
const PHASES: u64 = 128;
const UNIT_BITS: u32 = 15;
/// The share of the band up to half the sample rate that is let through.
const PASSBAND: f64 = 0.82;
/// The sum loses one part in 2^8 each sample: a corner near 30 Hz.
const LEAK_BITS: u32 = 8;

static IMPULSES: LazyLock<Vec<[i64; TAPS]>> = LazyLock::new(|| (0..PHASES).map(impulse).collect());

fn impulse(phase: u64) -> [i64; TAPS] {
    let windowed_sinc = |t: f64| {
        let turn = 2.0 * PI * t / TAPS as f64;
        (0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn)) * libm::sin(PI * PASSBAND * t) / t
    };
    // A tap is the area under the curve across its sample. The height alone would lift the treble.
    let shape: [f64; TAPS] = std::array::from_fn(|tap| {
        let from = tap as f64 + 0.5 - TAPS as f64 / 2.0 - (phase as f64 + 0.5) / PHASES as f64;
        (0..8).map(|part| windowed_sinc(from + (f64::from(part) + 0.5) / 8.0)).sum()
    });
    let scale = f64::from(1 << UNIT_BITS) / shape.iter().sum::<f64>();
    let mut taps = shape.map(|tap| (tap * scale).round() as i64);
    // Every impulse must sum to exactly one, or rounding would pile up as a drift.
    taps[TAPS / 2] += (1 << UNIT_BITS) - taps.iter().sum::<i64>();
    taps
}

/// Mono sound at [`Sound::RATE`].
#[derive(Clone, Debug, Default)]
pub struct Sound {
    /// The samples of the frames ended since the buffer was last emptied.
    pub samples: Vec<i16>,
    differences: Vec<i64>,
    /// How far into a sample this frame began, in billionths of a sample.
    remainder: u64,
    sum: i64,
}

impl Sound {
    pub const RATE: u32 = 48_000;

    /// Moves the level by `change`, at this long after the start of the frame.
    pub fn step(&mut self, since_frame_start: Nanos, change: i32) {
        let position = self.position(since_frame_start);
        let first = (position / Nanos::SECOND.0) as usize;
        let phase = position % Nanos::SECOND.0 * PHASES / Nanos::SECOND.0;
        self.reserve(first + TAPS);
        for (difference, tap) in self.differences[first..].iter_mut().zip(IMPULSES[phase as usize]) {
            *difference += tap * i64::from(change);
        }
    }

    /// Adds the samples of a frame of this length to [`Sound::samples`].
    pub fn end_frame(&mut self, length: Nanos) {
        let position = self.position(length);
        let count = (position / Nanos::SECOND.0) as usize;
        self.remainder = position % Nanos::SECOND.0;
        self.reserve(count);
        for difference in self.differences.drain(..count) {
            self.sum += difference - self.sum / (1 << LEAK_BITS);
            self.samples.push((self.sum / (1 << UNIT_BITS)).clamp(-32767, 32767) as i16);
        }
    }

    fn position(&self, time: Nanos) -> u64 {
        self.remainder + time.0 * u64::from(Self::RATE)
    }

    fn reserve(&mut self, length: usize) {
        self.differences.resize(self.differences.len().max(length), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn amplitude(samples: &[i16], hertz: f64) -> f64 {
        let project = |wave: fn(f64) -> f64| -> f64 {
            let step = 2.0 * PI * hertz / f64::from(Sound::RATE);
            samples.iter().zip(0..).map(|(&sample, n)| f64::from(sample) * wave(step * f64::from(n))).sum()
        };
        2.0 * project(f64::sin).hypot(project(f64::cos)) / samples.len() as f64
    }

    #[test]
    fn a_square_wave_keeps_its_fundamental_and_does_not_alias() {
        let mut sound = Sound::default();
        for _ in 0..60 {
            for edge in 0..400 {
                sound.step(Nanos::micros(50 * edge), if edge % 2 == 0 { 10_000 } else { -10_000 });
            }
            sound.end_frame(Nanos::micros(20_000));
        }
        assert_eq!(sound.samples.len(), 57_600);
        let settled = &sound.samples[9_600..];
        // A square wave of height h has a fundamental of 2h/pi. Its third harmonic would fold to 18 kHz.
        assert!((amplitude(settled, 10_000.0) / (20_000.0 / PI) - 1.0).abs() < 0.01);
        assert!(amplitude(settled, 18_000.0) < 20.0);
    }

    #[test]
    fn a_steady_level_fades_to_silence() {
        let mut sound = Sound::default();
        sound.step(Nanos::ZERO, -20_000);
        sound.end_frame(Nanos::SECOND);
        assert!(sound.samples[..100].iter().any(|&sample| sample < -19_000));
        assert_eq!(sound.samples.last(), Some(&0));
    }
}
