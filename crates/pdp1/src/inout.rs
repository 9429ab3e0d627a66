//! The in-out transfer instructions, completion pulses and the one-channel sequence break.

use beamrace_machine::{Nanos, Output};
use beamrace_pdp1_isa::INDIRECT;

use crate::display::{Display, POINT_TIME};
use crate::paper::{PUNCH_TIME, Reader};
use crate::processor::{FLAG, Processor};
use crate::tape::BINARY_HOLE;
use crate::typewriter::{TYPE_TIME, Typewriter};

/// Device codes: the last six bits of an in-out instruction.
pub(crate) mod device {
    /// `ioh`, which only waits.
    pub(crate) const NONE: u32 = 0;
    pub(crate) const RPA: u32 = 0o01;
    pub(crate) const RPB: u32 = 0o02;
    pub(crate) const TYO: u32 = 0o03;
    pub(crate) const TYI: u32 = 0o04;
    pub(crate) const PPA: u32 = 0o05;
    pub(crate) const PPB: u32 = 0o06;
    pub(crate) const DPY: u32 = 0o07;
    pub(crate) const CONTROL_BOXES: u32 = 0o11;
    pub(crate) const RRB: u32 = 0o30;
    pub(crate) const CKS: u32 = 0o33;
    pub(crate) const LSM: u32 = 0o54;
    pub(crate) const ESM: u32 = 0o55;
    pub(crate) const CBS: u32 = 0o56;
    pub(crate) const EXTEND_MODE: u32 = 0o74;
}

const BIT_6: u32 = 0o4000;

/// The devices that take time, as indices into [`InOut::jobs`].
const DISPLAY: usize = 0;
const READER: usize = 1;
const PUNCH: usize = 2;
const TYPEWRITER: usize = 3;

/// What a device is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Job {
    done_at: Nanos,
    wants_pulse: bool,
}

impl Default for Job {
    fn default() -> Self {
        Self { done_at: Nanos::NEVER, wants_pulse: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SequenceBreak {
    pub(crate) mode: bool,
    pub(crate) requested: bool,
    pub(crate) in_progress: bool,
}

impl SequenceBreak {
    pub(crate) fn is_possible(self) -> bool {
        self.mode && !self.in_progress
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct InOut {
    pub(crate) display: Display,
    pub(crate) reader: Reader,
    pub(crate) typewriter: Typewriter,
    pub(crate) control_boxes: u32,
    pub(crate) sequence_break: SequenceBreak,
    /// The in-out synchronizer: one flip-flop that remembers a completion pulse until a wait uses it.
    pub(crate) pulse: bool,
    jobs: [Job; 4],
}

impl InOut {
    /// When the next device finishes.
    #[inline]
    pub(crate) fn next_event(&self) -> Nanos {
        self.jobs.iter().fold(Nanos::NEVER, |soonest, job| soonest.min(job.done_at))
    }

    pub(crate) fn pulse_is_coming(&self) -> bool {
        self.jobs.iter().any(|job| job.wants_pulse)
    }

    /// Finishes every job that is done by the processor's time.
    pub(crate) fn catch_up(&mut self, cpu: &mut Processor) {
        for index in [DISPLAY, READER, PUNCH, TYPEWRITER] {
            if self.jobs[index].done_at > cpu.time {
                continue;
            }
            let job = std::mem::take(&mut self.jobs[index]);
            self.pulse |= job.wants_pulse;
            self.sequence_break.requested |= index != DISPLAY;
            match index {
                DISPLAY if self.display.is_under_pen() => {
                    self.display.pen_saw_point = true;
                    cpu.flags |= FLAG[3];
                }
                READER if job.wants_pulse => cpu.io = self.reader.buffer,
                READER => self.reader.full = true,
                _ => {}
            }
        }
    }

    /// The operator strikes a typewriter key.
    pub(crate) fn strike(&mut self, key: usize, cpu: &mut Processor, output: &mut Output) {
        self.typewriter.strike(key, output);
        self.sequence_break.requested = true;
        cpu.flags |= FLAG[1];
    }

    /// Takes a `dpy` that asks for nothing back and can set nothing off, which most are. Otherwise gives false.
    #[inline]
    pub(crate) fn plot_at_once(
        &mut self,
        word: u32,
        ac: u32,
        io: u32,
        now: Nanos,
        output: &mut Output,
    ) -> bool {
        let is_plain = word & (INDIRECT | BIT_6 | 0o77) == device::DPY
            && self.display.pen.is_none()
            && !self.is_busy(DISPLAY);
        if is_plain {
            self.display.plot(word, ac, io, now, output);
        }
        is_plain
    }

    /// Hands an instruction to its device at the end of its cycle. A device that is not fitted ignores it.
    #[inline]
    pub(crate) fn command(&mut self, word: u32, cpu: &mut Processor, output: &mut Output) {
        let wants_pulse = (word & INDIRECT != 0) != (word & BIT_6 != 0);
        match word & 0o77 {
            device::DPY => {
                self.display.plot(word, cpu.ac, cpu.io, cpu.time, output);
                let matters = wants_pulse || self.display.is_under_pen();
                self.jobs[DISPLAY] = if matters {
                    Job { done_at: cpu.time + POINT_TIME, wants_pulse }
                } else {
                    Job::default()
                };
            }
            device::NONE => {}
            _ => self.seldom_command(word, wants_pulse, cpu, output),
        }
    }

    #[inline(never)]
    fn seldom_command(&mut self, word: u32, wants_pulse: bool, cpu: &mut Processor, output: &mut Output) {
        let now = cpu.time;
        let job = |duration: Nanos| Job { done_at: now + duration, wants_pulse };
        match word & 0o77 {
            code @ (device::RPA | device::RPB) => {
                self.reader.full = false;
                self.jobs[READER] = self.reader.read(code == device::RPB).map(job).unwrap_or_default();
            }
            device::RRB => {
                cpu.io = if self.is_busy(READER) { 0 } else { self.reader.buffer };
                self.reader.full = false;
            }
            device::TYO if self.is_busy(TYPEWRITER) => self.jobs[TYPEWRITER].wants_pulse = wants_pulse,
            device::TYO => {
                self.typewriter.print(cpu.io as u8 & 0o77, output);
                self.jobs[TYPEWRITER] = job(TYPE_TIME);
            }
            device::TYI => {
                cpu.io = self.typewriter.buffer.into();
                self.typewriter.key_waiting = false;
            }
            code @ (device::PPA | device::PPB) => {
                output.punched.push(if code == device::PPA {
                    cpu.io as u8
                } else {
                    BINARY_HOLE | (cpu.io >> 12) as u8
                });
                self.jobs[PUNCH] = job(PUNCH_TIME);
            }
            device::CONTROL_BOXES => cpu.io |= self.control_boxes,
            device::CKS => cpu.io = self.status(),
            device::LSM => self.sequence_break.mode = false,
            device::ESM => self.sequence_break.mode = true,
            device::CBS => {
                self.sequence_break = SequenceBreak { mode: self.sequence_break.mode, ..Default::default() }
            }
            device::EXTEND_MODE => cpu.extend = word & BIT_6 != 0,
            _ => {}
        }
    }

    fn is_busy(&self, device: usize) -> bool {
        self.jobs[device].done_at != Nanos::NEVER
    }

    /// What `cks` reads, from bit 0 on.
    fn status(&self) -> u32 {
        let bits = [
            self.display.pen_saw_point,
            self.reader.full,
            !self.is_busy(TYPEWRITER),
            self.typewriter.key_waiting,
            !self.is_busy(PUNCH),
            false,
            self.sequence_break.mode,
        ];
        bits.iter().zip((0..18).rev()).map(|(&set, place)| u32::from(set) << place).sum()
    }
}
