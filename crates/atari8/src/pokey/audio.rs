//! What the counters' pulses sound like, with the console's speaker mixed in.

use beamrace_machine::{Nanos, Sound};

use super::polys;

const VOLUME: u8 = 0x0f;
const VOLUME_ONLY: u8 = 0x10;
const PURE: u8 = 0x20;
const FOUR_BITS: u8 = 0x40;
const UNGATED: u8 = 0x80;
pub(super) const NINE_BITS: u8 = 0x80;
/// AUDCTL's bit for filtering each of the first two channels by the one two above it.
const FILTERS: [u8; 2] = [0x04, 0x02];
const FULL_SCALE: i32 = 26_000;
/// In steps of a channel's volume.
const CLICK: i32 = 8;

/// Where sound goes, and how to tell the time there.
pub(crate) struct Speaker<'a> {
    pub(crate) sound: &'a mut Sound,
    pub(crate) frame_start: u64,
    pub(crate) cycle: Nanos,
    pub(crate) is_clicking: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Audio {
    /// AUDC1 to AUDC4.
    pub(super) controls: [u8; 4],
    outputs: [bool; 4],
    filter_latches: [bool; 2],
    level: i32,
}

impl Audio {
    /// A bit for each counter whose pulses can be heard.
    pub(super) fn audible(&self, wiring: u8) -> u8 {
        let sounds = |channel: usize| {
            self.controls[channel] & VOLUME != 0 && self.controls[channel] & VOLUME_ONLY == 0
        };
        let filters =
            |channel: usize| channel >= 2 && wiring & FILTERS[channel - 2] != 0 && sounds(channel - 2);
        (0..4).map(|channel| u8::from(sounds(channel) || filters(channel)) << channel).sum()
    }

    pub(super) fn restart(&mut self) {
        self.outputs = [true, true, false, false];
    }

    /// `steps` is how far the noise registers have gone.
    #[inline]
    pub(super) fn pulse(&mut self, channel: usize, steps: u64, wiring: u8) {
        let control = self.controls[channel];
        if control & UNGATED != 0 || polys::five(steps) {
            self.outputs[channel] = match control & (PURE | FOUR_BITS) {
                0 => polys::long(steps, wiring & NINE_BITS != 0) & 1 != 0,
                FOUR_BITS => polys::four(steps),
                _ => !self.outputs[channel],
            };
        }
        if channel >= 2 {
            self.filter_latches[channel - 2] = self.outputs[channel - 2];
        }
    }

    /// The channels pull on one resistor, so each takes some of the others' swing.
    #[inline]
    pub(super) fn mix(&mut self, now: u64, wiring: u8, speaker: &mut Speaker) {
        let volume = |channel: usize| {
            let latch = channel < 2 && (wiring & FILTERS[channel] == 0 || self.filter_latches[channel]);
            let is_on = self.outputs[channel] != latch || self.controls[channel] & VOLUME_ONLY != 0;
            i32::from(self.controls[channel] & VOLUME) * i32::from(is_on)
        };
        let sum = (0..4).map(volume).sum::<i32>() + CLICK * i32::from(!speaker.is_clicking);
        let level = 2 * FULL_SCALE * sum / (60 + sum);
        if level != self.level {
            speaker.sound.step(speaker.cycle * now.saturating_sub(speaker.frame_start), level - self.level);
            self.level = level;
        }
    }
}
