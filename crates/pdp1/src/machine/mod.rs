//! The whole machine: the processor and its devices, run a frame at a time.

mod call;

use std::ops::ControlFlow;

use beamrace_machine::{
    Button, Call, Controls, Description, Event, Hold, Instruction, LONGEST_INSTRUCTION, Machine, Nanos,
    Observer, Output, Region, Returned, Stop, View, Violation, rules,
};
use beamrace_pdp1_isa::{INDIRECT, WORD, instruction, op};

use crate::console::{READABLE_SWITCHES, Switches, control_boxes};
use crate::description::{DESCRIPTION, register};
use crate::frames::Frames;
use crate::inout::{InOut, SequenceBreak, device};
use crate::paper::Reader;
use crate::processor::{Exit, Processor, Stoppage, Surroundings};
use crate::{CYCLE, Settings, display, views};

/// How far all the wired flags together move the loudspeaker.
const SPEAKER_SWING: i32 = 12_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Activity {
    Running,
    /// Held in an in-out instruction until a completion pulse.
    Waiting,
    Stopped(Stoppage),
}

/// A PDP-1. Make one with [`Pdp1::load`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pdp1 {
    pub(crate) memory: Box<[u32]>,
    pub(crate) inout: InOut,
    cpu: Processor,
    activity: Activity,
    /// A sequence break cut into a wait. When the waiting instruction runs again it must only wait.
    wait_interrupted: bool,
    frames: Frames,
    start_address: u32,
    /// The switches as the settings have them.
    resting_switches: Switches,
    controls: Controls,
    /// Keys that are down and have not been struck yet. The typewriter takes one a frame.
    unstruck_keys: u128,
    /// The flags wired to the loudspeaker, and where they have put its cone.
    speaker: u32,
    speaker_level: i32,
}

impl Pdp1 {
    pub(crate) fn started(
        memory: Box<[u32]>,
        reader: Reader,
        start_address: u32,
        settings: &Settings,
    ) -> Self {
        let mut machine = Self {
            memory,
            inout: InOut::default(),
            cpu: Processor::default(),
            activity: Activity::Running,
            wait_interrupted: false,
            frames: Frames::new(settings.frame_at),
            start_address,
            resting_switches: settings.switches(),
            controls: Controls::default(),
            unstruck_keys: 0,
            speaker: settings.speaker,
            speaker_level: 0,
        };
        machine.inout.reader = reader;
        machine.press_start();
        machine
    }

    fn press_start(&mut self) {
        self.cpu = Processor { overflow: false, extend: false, ..self.cpu };
        self.cpu.jump(self.start_address);
        self.inout.pulse = false;
        self.inout.sequence_break = SequenceBreak::default();
        self.activity = Activity::Running;
        self.wait_interrupted = false;
    }

    /// Runs outside any frame, for at most this long.
    pub(crate) fn run_for<O: Observer>(
        &mut self,
        limit: Nanos,
        output: &mut Output,
        observer: &mut O,
    ) -> Stop {
        let began = self.cpu.time;
        let frames = std::mem::replace(&mut self.frames, Frames::single(began, limit));
        let sound = output.sound.take();
        let stop = self.run(output, observer);
        output.sound = sound;
        self.frames = frames.postponed(self.cpu.time - began);
        stop
    }

    /// Runs until the frame is over (`Continue`) or the observer pauses (`Break`).
    fn finish_frame<O: Observer>(&mut self, output: &mut Output, observer: &mut O) -> ControlFlow<()> {
        let mut around = Surroundings {
            switches: self.resting_switches.thrown(&self.controls),
            speaker: self.speaker,
            sequence_break_mode: false,
            deadline: Nanos::ZERO,
            frame_address: self.frames.address().unwrap_or(u32::MAX),
            frame_start: self.frames.start(),
        };
        loop {
            let mut next_event = self.inout.next_event();
            if self.cpu.time >= next_event {
                self.inout.catch_up(&mut self.cpu);
                self.drive_speaker(output);
                next_event = self.inout.next_event();
            }
            if self.cpu.time >= self.frames.deadline() {
                return ControlFlow::Continue(());
            }
            around.deadline = next_event.min(self.frames.deadline());
            around.sequence_break_mode = self.inout.sequence_break.mode;
            let break_is_due = self.inout.sequence_break.requested && self.inout.sequence_break.is_possible();
            match self.activity {
                Activity::Waiting if self.inout.pulse => {
                    self.inout.pulse = false;
                    self.activity = Activity::Running;
                    self.stand_still(CYCLE, observer);
                    continue;
                }
                // A break just as a frame begins would come back to its label and end it a second time.
                Activity::Running if break_is_due && self.cpu.time == around.frame_start => {
                    around.deadline = self.cpu.time + Nanos(1);
                }
                Activity::Running | Activity::Waiting if break_is_due => {
                    self.take_sequence_break(observer);
                    continue;
                }
                Activity::Running => {}
                Activity::Waiting | Activity::Stopped(_) => {
                    let cycles = (around.deadline - self.cpu.time).0.div_ceil(CYCLE.0);
                    self.stand_still(CYCLE * cycles, observer);
                    continue;
                }
            }
            let inout = &mut self.inout;
            let plot = |word, ac, io, now| {
                !(O::CHECKS_RULES && inout.display.overlap(now).is_some())
                    && inout.plot_at_once(word, ac, io, now, output)
            };
            match self.cpu.run(&mut self.memory, &around, observer, plot) {
                Exit::Deadline => {}
                Exit::FrameAddress => return ControlFlow::Continue(()),
                Exit::Paused => return ControlFlow::Break(()),
                Exit::InOut(word) => self.transfer(word, output, observer),
                Exit::SpeakerChanged => self.drive_speaker(output),
                Exit::BreakDismissed => {
                    self.inout.sequence_break.in_progress = false;
                    if O::HEARS_EVENTS {
                        observer.event(Event::Return { stack: None });
                    }
                }
                Exit::Stopped(stoppage) => self.activity = Activity::Stopped(stoppage),
            }
        }
    }

    #[inline]
    fn stand_still<O: Observer>(&mut self, time: Nanos, observer: &mut O) {
        self.cpu.time += time;
        if O::HEARS_EVENTS {
            observer.event(Event::Held(Hold::Device, time));
        }
    }

    fn take_sequence_break<O: Observer>(&mut self, observer: &mut O) {
        if self.activity == Activity::Waiting {
            self.cpu.jump(self.cpu.previous_address());
            self.wait_interrupted = true;
            self.activity = Activity::Running;
        }
        self.inout.sequence_break.requested = false;
        self.inout.sequence_break.in_progress = true;
        if O::HEARS_EVENTS {
            observer.event(Event::Interrupt { return_address: self.cpu.address(), stack: None, cycles: 3 });
        }
        self.cpu.take_sequence_break(&mut self.memory);
    }

    #[inline]
    fn transfer<O: Observer>(&mut self, word: u32, output: &mut Output, observer: &mut O) {
        let waits = word & INDIRECT != 0;
        if !(waits && std::mem::take(&mut self.wait_interrupted)) {
            if O::CHECKS_RULES && word & 0o77 == device::DPY {
                self.check_overlap(observer);
            }
            self.inout.command(word, &mut self.cpu, output);
        }
        if waits && !std::mem::take(&mut self.inout.pulse) {
            self.activity = Activity::Waiting;
        }
    }

    fn check_overlap<O: Observer>(&self, observer: &mut O) {
        if let Some(gap) = self.inout.display.overlap(self.cpu.time) {
            let message =
                format!("a point is sent {gap} after the last, while the beam is still moving to that one");
            let address = self.cpu.previous_address();
            observer.violation(Violation {
                rule: &display::OVERLAP,
                address,
                beam: Some(self.last_point()),
                message,
            });
        }
    }

    fn last_point(&self) -> (i32, i32) {
        let point = self.inout.display.point();
        (point.x.into(), point.y.into())
    }

    fn hang(&self, address: u32, message: String) -> Violation {
        Violation { rule: &rules::HANG, address, beam: Some(self.last_point()), message }
    }

    #[inline]
    fn drive_speaker(&mut self, output: &mut Output) {
        if self.speaker == 0 {
            return;
        }
        let raised = (self.cpu.flags & self.speaker).count_ones() as i32;
        let level = SPEAKER_SWING * raised / self.speaker.count_ones() as i32;
        let change = level - std::mem::replace(&mut self.speaker_level, level);
        if let Some(sound) = output.sound.as_mut().filter(|_| change != 0) {
            sound.step(self.cpu.time - self.frames.start(), change);
        }
    }

    fn word_at(&self, address: u32) -> u32 {
        self.memory[address as usize % self.memory.len()]
    }
}

impl Machine for Pdp1 {
    const DESCRIPTION: &'static Description = &DESCRIPTION;

    /// `start` is the console's CONTINUE lever and `reset` its START lever.
    fn set_controls(&mut self, controls: &Controls) {
        let pressed = |button| controls.holds(0, button) && !self.controls.holds(0, button);
        if pressed(Button::Reset) {
            self.press_start();
        } else if pressed(Button::Start) && matches!(self.activity, Activity::Stopped(_)) {
            self.activity = Activity::Running;
        }
        self.unstruck_keys |= controls.keys & !self.controls.keys;
        self.inout.control_boxes = control_boxes(controls);
        self.inout.display.pen = controls.pen;
        self.controls = *controls;
    }

    fn run<O: Observer>(&mut self, output: &mut Output, observer: &mut O) -> Stop {
        if self.unstruck_keys != 0 && self.cpu.time == self.frames.start() {
            self.inout.strike(self.unstruck_keys.trailing_zeros() as usize, &mut self.cpu, output);
            self.unstruck_keys &= self.unstruck_keys - 1;
        }
        let paused = self.finish_frame(output, observer).is_break();
        self.inout.display.settle(self.cpu.time, output);
        if paused {
            return Stop::Paused;
        }
        if O::CHECKS_RULES {
            let lost =
                self.frames.complaint(self.cpu.time).map(|message| self.hang(self.cpu.address(), message));
            if let Some(violation) = self.stopped().or(lost) {
                observer.violation(violation);
            }
        }
        let length = self.frames.end(self.cpu.time);
        if let Some(sound) = &mut output.sound {
            sound.end_frame(length);
        }
        Stop::FrameEnd(length)
    }

    fn call<O: Observer>(&mut self, call: Call, output: &mut Output, observer: &mut O) -> Option<Returned> {
        self.call_routine(call, output, observer)
    }

    fn peek(&self, address: u32) -> Option<u32> {
        self.memory.get(address as usize).copied()
    }

    fn poke(&mut self, address: u32, value: u32) {
        if let Some(word) = self.memory.get_mut(address as usize) {
            *word = value & WORD;
        }
    }

    fn register(&self, index: usize) -> u32 {
        match index {
            register::PC => self.cpu.address(),
            register::AC => self.cpu.ac,
            register::IO => self.cpu.io,
            register::FLAGS => self.cpu.flags,
            register::IR if self.activity == Activity::Running => self.word_at(self.cpu.address()) >> 13,
            register::IR => self.word_at(self.cpu.previous_address()) >> 13,
            register::RUN => (!matches!(self.activity, Activity::Stopped(_))).into(),
            register::OVERFLOW => self.cpu.overflow.into(),
            register::EXTEND => self.cpu.extend.into(),
            register::SEQUENCE_BREAK_MODE => self.inout.sequence_break.mode.into(),
            _ => 0,
        }
    }

    /// `ir` only shows the word at the program counter, and cannot be set.
    fn set_register(&mut self, index: usize, value: u32) {
        let on = value & 1 != 0;
        match index {
            register::PC => {
                self.cpu.jump(value);
                self.activity = Activity::Running;
            }
            register::AC => self.cpu.ac = value & WORD,
            register::IO => self.cpu.io = value & WORD,
            register::FLAGS => self.cpu.flags = value & 0o77,
            register::RUN => {
                self.activity = if on { Activity::Running } else { Activity::Stopped(Stoppage::Halt) }
            }
            register::OVERFLOW => self.cpu.overflow = on,
            register::EXTEND => self.cpu.extend = on,
            register::SEQUENCE_BREAK_MODE => self.inout.sequence_break.mode = on,
            _ => {}
        }
    }

    fn program_counter(&self) -> u32 {
        self.cpu.address()
    }

    fn switches(&self) -> u64 {
        self.resting_switches.thrown(&self.controls).in_listed_order()
    }

    fn time(&self) -> Nanos {
        self.cpu.time
    }

    fn stopped(&self) -> Option<Violation> {
        let previous = self.cpu.previous_address();
        let here = self.cpu.address();
        let break_possible = self.inout.sequence_break.is_possible();
        let (address, message) = match self.activity {
            Activity::Stopped(Stoppage::Halt) => (previous, "the machine halts".into()),
            Activity::Stopped(Stoppage::NoSuchInstruction) => (
                previous,
                format!(
                    "the machine stops: the word here, {:06o}, runs no instruction",
                    self.word_at(previous)
                ),
            ),
            Activity::Stopped(Stoppage::EndlessChain) => {
                (previous, "a chain of indirect addresses or `xct`s goes round for ever".into())
            }
            Activity::Waiting if self.inout.pulse || self.inout.pulse_is_coming() => return None,
            Activity::Waiting if self.inout.reader.ran_out => {
                (previous, "the program waits for the reader, but the tape has run out".into())
            }
            _ if break_possible => return None,
            Activity::Waiting => {
                (previous, "the program waits for a completion pulse that no device will send".into())
            }
            Activity::Running if self.word_at(here) == instruction(op::JMP, here) => {
                (here, "the program jumps to itself, and no sequence break can get it out".into())
            }
            Activity::Running => return None,
        };
        Some(self.hang(address, message))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.memory)
    }

    fn has_sound(&self) -> bool {
        self.speaker != 0
    }

    fn readable_controls(&self) -> Controls {
        let mut controls = Controls::two_sticks_and(&[]);
        (controls.keys, controls.switches) = ((1 << DESCRIPTION.keys.len()) - 1, READABLE_SWITCHES);
        controls
    }

    fn beam(&self) -> Option<(i32, i32)> {
        Some(self.last_point())
    }

    fn disassemble(&self, words: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
        views::disassemble(words[0], address)
    }

    fn regions(&self) -> Vec<Region> {
        vec![Region { name: "Core", addresses: 0..self.memory.len() as u32 }]
    }

    fn ram_cell(&self, address: u32) -> Option<u32> {
        self.peek(address).map(|_| address)
    }

    fn views(&self) -> Vec<View> {
        views::of(&self.inout)
    }
}
