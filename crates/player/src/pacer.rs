//! Keeping machine time level with real time, whatever the monitor's rate.

use beamrace_machine::Nanos;

/// After a longer stall, such as a dragged window, the game goes on from where it was.
const LONGEST_GAP: f64 = 0.25;
/// A program with tiny frames is slowed down rather than left to freeze the window.
const FRAMES_PER_REPAINT: u32 = 2000;

#[derive(Default)]
pub(crate) struct Pacer {
    /// Seconds of machine time still to run.
    owed: f64,
    frame_length: f64,
}

impl Pacer {
    /// Calls `frame`, which gives its length, as often as `speed` times `elapsed` seconds call for.
    ///
    /// One frame runs rather early and a second rather late. So on a monitor near the machine's own rate,
    /// jitter in the repaints does not turn into skipped and doubled frames.
    pub(crate) fn run(&mut self, elapsed: f64, speed: f64, mut frame: impl FnMut() -> Option<Nanos>) {
        self.owed += elapsed.clamp(0.0, LONGEST_GAP) * speed;
        for count in 0..FRAMES_PER_REPAINT {
            if self.owed <= self.frame_length.min(0.05) * if count == 0 { 0.25 } else { 1.25 } {
                return;
            }
            let Some(length) = frame() else { break };
            self.frame_length = length.seconds();
            self.owed -= self.frame_length;
        }
        self.owed = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIXTIETH: Nanos = Nanos(16_666_667);

    fn frames_in(pacer: &mut Pacer, elapsed: f64) -> u32 {
        let mut frames = 0;
        pacer.run(elapsed, 1.0, || {
            frames += 1;
            Some(SIXTIETH)
        });
        frames
    }

    #[test]
    fn a_minute_is_3600_frames_on_any_monitor() {
        for rate in [24, 30, 50, 60, 75, 120, 144, 240] {
            let mut pacer = Pacer::default();
            let frames: u32 = (0..rate * 60).map(|_| frames_in(&mut pacer, 1.0 / f64::from(rate))).sum();
            assert!(frames.abs_diff(3600) <= 1, "{frames} frames at {rate} Hz");
        }
    }

    #[test]
    fn long_frames_keep_true_speed() {
        let (mut pacer, mut frames) = (Pacer::default(), 0);
        for _ in 0..3600 {
            pacer.run(1.0 / 60.0, 1.0, || {
                frames += 1;
                Some(Nanos::SECOND * 2)
            });
        }
        assert_eq!(frames, 30);
    }

    #[test]
    fn jitter_at_sixty_hertz_gives_one_frame_each_time() {
        let mut pacer = Pacer::default();
        for repaint in 0..600 {
            let jitter = if repaint % 2 == 0 { -0.004 } else { 0.004 };
            assert_eq!(frames_in(&mut pacer, 1.0 / 60.0 + jitter), 1);
        }
    }
}
