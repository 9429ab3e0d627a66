//! The TIA's two sound channels.
//!
//! No program can read them, so their counters run only while someone listens, and take no part in equality.

use beamrace_machine::{Nanos, Sound};

/// Processor cycles from one step of the dividers to the next: twice a line.
const STEP: u64 = 38;
/// The level with both channels at their loudest.
const FULL_SCALE: i32 = 24_000;

/// Steps a shift register of `length` bits whose feedback is bit 0 and one more.
fn shift(register: u16, length: u32, tap: u32) -> u16 {
    register >> 1 | ((register ^ register >> tap) & 1) << (length - 1)
}

#[derive(Clone, Debug)]
struct Channel {
    /// AUDC, AUDF and AUDV.
    registers: [u8; 3],
    divider: u8,
    poly4: u16,
    poly5: u16,
    poly9: u16,
    /// Where the five-bit counter is in its round of 31, and the divider by six in its own.
    of_31: u8,
    of_6: u8,
    high: bool,
}

impl Channel {
    fn step(&mut self) {
        let [control, frequency, _] = self.registers;
        if self.divider != frequency {
            self.divider = (self.divider + 1) & 31;
            return;
        }
        self.divider = 0;
        self.poly5 = shift(self.poly5, 5, 2);
        self.of_31 = (self.of_31 + 1) % 31;
        // The low two bits of AUDC choose which steps get through, and the high two what they drive.
        let passes = match control & 3 {
            2 => matches!(self.of_31, 0 | 13),
            3 => self.poly5 & 1 != 0,
            _ => true,
        };
        self.high = match control {
            0 | 11 => true,
            _ if !passes => self.high,
            1..=3 => {
                self.poly4 = shift(self.poly4, 4, 1);
                self.poly4 & 1 != 0
            }
            4..=7 => !self.high,
            8 => {
                self.poly9 = shift(self.poly9, 9, 4);
                self.poly9 & 1 != 0
            }
            9 => self.poly5 & 1 != 0,
            10 => self.of_31 == 0,
            _ => {
                self.of_6 = (self.of_6 + 1) % 6;
                self.of_6 < 3
            }
        };
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Audio {
    channels: [Channel; 2],
    /// The cycle that the channels have run up to.
    cycle: u64,
    level: i32,
}

impl PartialEq for Audio {
    fn eq(&self, other: &Self) -> bool {
        self.channels.iter().zip(&other.channels).all(|(mine, theirs)| mine.registers == theirs.registers)
    }
}

impl Eq for Audio {}

/// Where sound goes, and how to tell the time there.
pub(crate) struct Speaker<'a> {
    pub(crate) sound: &'a mut Sound,
    pub(crate) frame_start: u64,
    pub(crate) cycle: Nanos,
}

impl Audio {
    pub(crate) fn new() -> Self {
        let channel = Channel {
            registers: [0; 3],
            divider: 0,
            poly4: 1,
            poly5: 1,
            poly9: 1,
            of_31: 0,
            of_6: 0,
            high: true,
        };
        Self { channels: [channel.clone(), channel], cycle: 0, level: 0 }
    }

    /// From AUDC0 to AUDV1.
    pub(crate) fn registers(&self) -> [u8; 6] {
        std::array::from_fn(|register| self.channels[register % 2].registers[register / 2])
    }

    /// `register` counts from AUDC0.
    pub(crate) fn write(&mut self, register: u8, value: u8, cycle: u64, mut speaker: Option<Speaker>) {
        self.catch_up(cycle, speaker.as_mut());
        let kind = usize::from(register / 2);
        self.channels[usize::from(register % 2)].registers[kind] = value & [0x0f, 0x1f, 0x0f][kind];
        if let Some(speaker) = &mut speaker {
            self.mix(cycle, speaker);
        }
    }

    pub(crate) fn catch_up(&mut self, cycle: u64, speaker: Option<&mut Speaker>) {
        let from = std::mem::replace(&mut self.cycle, cycle);
        let Some(speaker) = speaker else { return };
        self.mix(from, speaker);
        if self.channels.iter().any(|channel| channel.registers[2] != 0) {
            for step in from.div_ceil(STEP)..cycle.div_ceil(STEP) {
                self.channels.iter_mut().for_each(Channel::step);
                self.mix(step * STEP, speaker);
            }
        }
    }

    /// The two outputs pull on one resistor, so a loud channel takes some of the other's swing.
    fn mix(&mut self, cycle: u64, speaker: &mut Speaker) {
        let sum: i32 = self.channels.iter().map(|it| i32::from(it.registers[2]) * i32::from(it.high)).sum();
        let level = 2 * FULL_SCALE * sum / (30 + sum);
        if level != self.level {
            speaker.sound.step(speaker.cycle * cycle.saturating_sub(speaker.frame_start), level - self.level);
            self.level = level;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths are those in the Stella Programmer's Guide and Eckhard Stolberg's table of waveforms.
    #[test]
    fn each_waveform_has_its_documented_length() {
        let lengths = [1, 15, 465, 465, 2, 2, 31, 31, 511, 31, 31, 1, 6, 6, 93, 93];
        for (control, length) in (0..).zip(lengths) {
            let [mut channel, _] = Audio::new().channels;
            channel.registers = [control, 0, 15];
            let wave = std::iter::repeat_with(|| {
                channel.step();
                channel.high
            });
            let wave: Vec<_> = wave.skip(100).take(2000).collect();
            let period = (1..600).find(|&period| wave.iter().zip(&wave[period..]).all(|(a, b)| a == b));
            assert_eq!(period, Some(length), "AUDC {control}");
        }
    }
}
