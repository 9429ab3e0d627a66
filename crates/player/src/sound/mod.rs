//! The loudspeaker: a short queue between the frames and the sound device.

#[cfg_attr(any(not(target_os = "linux"), feature = "portable-devices"), path = "portable.rs")]
#[cfg_attr(all(target_os = "linux", not(feature = "portable-devices")), path = "pulse.rs")]
mod device;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use beamrace_machine::Sound;

/// How much is kept waiting, to ride out uneven frames: 50 ms.
const CUSHION: usize = Sound::RATE as usize / 20;
/// The most that the pitch is bent to hold the cushion while the two clocks drift apart.
const BEND: f64 = 0.004;

#[derive(Default)]
struct Queue {
    samples: VecDeque<i16>,
    /// How far playing is between the first two samples.
    position: f64,
    /// False from running dry until the cushion is back, so that one gap does not become many.
    flowing: bool,
}

impl Queue {
    /// The next sample for a device with this rate, from -1 to 1.
    fn next(&mut self, device_rate: u32) -> f32 {
        self.flowing = self.samples.len() >= if self.flowing { 2 } else { CUSHION };
        if !self.flowing {
            return 0.0;
        }
        let (from, to) = (f64::from(self.samples[0]), f64::from(self.samples[1]));
        let sample = from + (to - from) * self.position;
        let surplus = (self.samples.len() as f64 / CUSHION as f64 - 1.0).min(1.0);
        self.position += f64::from(Sound::RATE) / f64::from(device_rate) * (1.0 + BEND * surplus);
        self.samples.drain(..self.samples.len().min(self.position as usize));
        self.position = self.position.fract();
        sample as f32 / 32768.0
    }

    fn push(&mut self, samples: &[i16]) {
        self.samples.extend(samples);
        if self.samples.len() > 4 * CUSHION {
            self.samples.drain(..self.samples.len() - CUSHION);
        }
    }
}

pub(crate) struct Speaker {
    queue: Arc<Mutex<Queue>>,
    _stream: device::Stream,
}

impl Speaker {
    pub(crate) fn open() -> Result<Self, String> {
        let queue = Arc::<Mutex<Queue>>::default();
        Ok(Self { _stream: device::open(queue.clone()).map_err(|cause| cause.to_string())?, queue })
    }

    pub(crate) fn play(&self, samples: &[i16]) {
        if let Ok(mut queue) = self.queue.lock() {
            queue.push(samples);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drifting_clock_neither_starves_nor_floods_the_queue() {
        for (rate, drift) in [(48_000, 1.001), (48_000, 0.999), (44_100, 1.0)] {
            let mut queue = Queue::default();
            for frame in 0..3600 {
                queue.push(&[1000; 800]);
                let silent = (0..(f64::from(rate) * drift / 60.0).round() as u32)
                    .filter(|_| queue.next(rate) == 0.0)
                    .count();
                assert!(frame < 3 || silent == 0, "ran dry in frame {frame} at {rate} Hz");
                assert!(queue.samples.len() < 2 * CUSHION);
            }
        }
    }
}
