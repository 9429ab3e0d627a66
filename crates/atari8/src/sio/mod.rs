//! The serial bus, with a disk drive or a tape recorder on it.

mod drive;
mod recorder;
pub(crate) mod shortcut;

use std::collections::VecDeque;

pub(crate) use drive::Drive;
use drive::Order;
pub(crate) use recorder::Recorder;

use crate::NEVER;
use crate::media::checksum;

const DRIVE_1: u8 = 0x31;
/// 19,040 baud.
const DRIVE_BIT: u64 = 94;
/// In cycles, before a drive acknowledges, and before it says that it is done.
const ACK_DELAY: u64 = 1000;
const WORK_DELAY: u64 = 5000;
const ACK: u8 = b'A';
const NAK: u8 = b'N';
const COMPLETE: u8 = b'C';
const COMMAND_FRAME: usize = 5;

/// A byte on its way to the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Signal {
    start: u64,
    bit: u64,
    byte: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SerialBus {
    pub(crate) drive: Option<Drive>,
    pub(crate) recorder: Option<Recorder>,
    is_commanding: bool,
    /// What the computer has sent of a command, or of the sector that it is writing.
    frame: Vec<u8>,
    writing: Option<(u16, usize)>,
    replies: VecDeque<Signal>,
    on_the_wire: Option<Signal>,
}

fn is_sound(frame: &[u8]) -> bool {
    frame.split_last().is_some_and(|(sum, bytes)| checksum(bytes) == *sum)
}

impl SerialBus {
    pub(crate) fn set_lines(&mut self, is_commanding: bool, runs_motor: bool, now: u64) {
        if let Some(recorder) = &mut self.recorder {
            recorder.set_motor(runs_motor, now);
        }
        match (std::mem::replace(&mut self.is_commanding, is_commanding), is_commanding) {
            (false, true) => (self.frame, self.writing, self.replies) = (Vec::new(), None, VecDeque::new()),
            (true, false) => self.obey(now),
            _ => {}
        }
    }

    fn obey(&mut self, now: u64) {
        let frame = std::mem::take(&mut self.frame);
        let (Some(drive), &[DRIVE_1, command, low, high, _]) = (&self.drive, &frame[..]) else { return };
        if !is_sound(&frame) {
            return;
        }
        let sector = u16::from_le_bytes([low, high]);
        match drive.order(command, sector) {
            Order::Refused => self.reply(now + ACK_DELAY, &[NAK]),
            Order::Give(bytes) => {
                self.reply(now + ACK_DELAY, &[ACK]);
                self.reply(now + WORK_DELAY, &[COMPLETE]);
                self.reply(now + WORK_DELAY + 12 * DRIVE_BIT, &[&bytes[..], &[checksum(&bytes)]].concat());
            }
            Order::Take(length) => {
                self.reply(now + ACK_DELAY, &[ACK]);
                self.writing = Some((sector, length));
            }
        }
    }

    fn reply(&mut self, start: u64, bytes: &[u8]) {
        let starts = (start..).step_by(10 * DRIVE_BIT as usize);
        self.replies.extend(starts.zip(bytes).map(|(start, &byte)| Signal { start, bit: DRIVE_BIT, byte }));
    }

    /// A byte from the computer, at whatever speed.
    pub(crate) fn send(&mut self, byte: u8, now: u64) {
        if self.is_commanding && self.frame.len() <= COMMAND_FRAME || self.writing.is_some() {
            self.frame.push(byte);
        }
        if let Some((sector, length)) = self.writing.take_if(|(_, length)| self.frame.len() > *length) {
            let (frame, start) = (std::mem::take(&mut self.frame), now + 2 * ACK_DELAY);
            self.replies.clear();
            match self.drive.as_mut().filter(|_| is_sound(&frame)) {
                Some(drive) => {
                    drive.write(sector, &frame[..length]);
                    self.reply(start, &[ACK]);
                    self.reply(now + WORK_DELAY, &[COMPLETE]);
                }
                None => self.reply(start, &[NAK]),
            }
        }
    }

    /// When the next byte for the computer begins.
    pub(crate) fn next_start(&self) -> u64 {
        let from_tape = self.recorder.as_ref().map_or(NEVER, Recorder::next_start);
        self.replies.front().map_or(from_tape, |signal| signal.start)
    }

    pub(crate) fn start_byte(&mut self) {
        self.on_the_wire = self.replies.pop_front().or_else(|| self.recorder.as_mut()?.play());
    }

    /// The line into the computer, which rests high.
    pub(crate) fn level(&self, now: u64) -> bool {
        self.on_the_wire.is_none_or(|Signal { start, bit, byte }| {
            (u16::from(byte) << 1 | 0x200) >> (now.saturating_sub(start) / bit).min(9) & 1 != 0
        })
    }
}
