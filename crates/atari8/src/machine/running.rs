//! The loop that runs instructions.
//!
//! Only its outside is generic over an observer, so the processor is compiled here and not again for each tool.

use std::ops::Range;

use beamrace_machine::{Event, Hold, Observer};
use beamrace_mos6502::Cpu;

use super::Atari8;
use crate::board::{Board, Outlets};
use crate::bus::{self, Wired};
use crate::firmware::ROM_START;
use crate::holds::Moment;
use crate::idle::{self, Lookout};
use crate::sio::shortcut::{AFTER_INIT, AFTER_RUN, Host, SIOV};

const JSR: u8 = 0x20;
const JUMPS: [u8; 3] = [JSR, 0x4c, 0x6c];
/// The furthest jump back that an unwatched run looks at, as one that may close an idle loop.
const SHORT_JUMP: u16 = 24;

/// The addresses around `pc` among which nothing needs [`Atari8::meet_firmware`]. It is empty if `pc` itself does.
#[inline]
fn zone_of(pc: u16) -> Range<u16> {
    let zones = [0..ROM_START, ROM_START..AFTER_INIT, AFTER_RUN + 1..SIOV, SIOV + 1..u16::MAX];
    zones.into_iter().find(|zone| zone.contains(&pc)).unwrap_or_default()
}

impl Atari8 {
    /// Runs until `is_done`, and gives false if the observer paused first. Unless it is a call, the end of the frame
    /// must be what makes it done.
    pub(super) fn run_until<O: Observer, const IS_CALL: bool>(
        &mut self,
        outlets: &mut Outlets,
        observer: &mut O,
        is_done: impl Fn(&Cpu, &Board) -> bool,
    ) -> bool {
        let mut turn = None;
        while !is_done(&self.cpu, &self.board) {
            let (pc, time) = (self.cpu.pc, self.board.television.cycle() * self.board.cycles());
            if !self.cpu.is_interrupted() && observer.instruction(pc.into(), time).is_break() {
                return false;
            }
            if pc.max(self.previous) >= ROM_START && self.is_at_border() {
                turn = None;
                if self.meet_firmware(outlets) {
                    continue;
                }
            }
            if O::CHECKS_RULES {
                self.step_under_rules(outlets, observer);
                if !IS_CALL && self.cpu.pc <= pc && observer.lets_idling_pass() {
                    self.idle_under_rules(&mut turn, outlets, observer);
                }
            } else if IS_CALL || O::HEARS_INSTRUCTIONS {
                self.previous = pc;
                bus::step(&mut self.cpu, &mut self.board, outlets);
            } else {
                self.run_in_zone(outlets);
            }
        }
        true
    }

    #[inline]
    fn is_at_border(&self) -> bool {
        (self.cpu.pc >= ROM_START) != (self.previous >= ROM_START) || zone_of(self.cpu.pc).is_empty()
    }

    /// Looks at an instruction on the way into or out of the firmware. Gives whether it has dealt with it.
    #[inline(never)]
    fn meet_firmware(&mut self, outlets: &mut Outlets) -> bool {
        let (pc, previous, memory) = (self.cpu.pc, self.previous, &self.board.memory);
        if pc < ROM_START {
            self.board.gtia.boot_keys = 0;
            return false;
        }
        if !memory.is_os(previous) && memory.is_os(pc) && JUMPS.contains(&memory.view[usize::from(previous)])
        {
            self.caller = previous;
            self.lacking = self.lacking.or(memory.firmware.lacks(pc).then_some((pc, previous)));
        }
        let is_sio = pc == SIOV && memory.is_os(pc);
        let inspector = &mut self.inspector.0;
        let wrote = &mut |offset| inspector.iter_mut().for_each(|inspector| inspector.trust_memory(offset));
        let mut host = Host { cpu: &mut self.cpu, board: &mut self.board, outlets, wrote };
        if self.lacking.is_some() {
            host.read(pc);
            return true;
        }
        match &mut self.loader {
            _ if host.cpu.is_interrupted() => return false,
            Some(loader) if pc == AFTER_INIT || is_sio && !loader.has_begun() => {
                if loader.go_on(&mut host) {
                    self.loader = None;
                }
            }
            _ if pc == AFTER_RUN => host.leave(),
            _ if is_sio && self.has_fast_sio => host.serve(),
            _ => return false,
        }
        self.previous = pc;
        true
    }

    /// Runs one instruction, and then goes on until the frame is over or it leaves its zone.
    #[inline(never)]
    fn run_in_zone(&mut self, outlets: &mut Outlets) {
        let (zone, mut lookout) = (zone_of(self.cpu.pc), Lookout::default());
        while run_to_loop(&mut self.cpu, &mut self.previous, &zone, &mut lookout, &mut self.board, outlets) {
            self.previous =
                idle::pass(&mut self.cpu, &zone, &mut self.board, outlets).unwrap_or(self.previous);
            if self.board.is_frame_over {
                break;
            }
        }
    }

    #[inline]
    fn step_under_rules<O: Observer>(&mut self, outlets: &mut Outlets, observer: &mut O) {
        let (before, began) = (self.cpu, O::HEARS_HOLDS.then(|| Moment::of(&self.board)));
        let Self { cpu, board, inspector, previous, .. } = self;
        let Some(inspector) = &mut inspector.0 else { return };
        *previous = before.pc;
        let code = inspector.step(cpu, board, outlets, O::HEARS_EVENTS);
        if code == JSR {
            observer.call(cpu.pc.into(), before.pc.wrapping_add(3).into());
        }
        if let Some(began) = began {
            began.tell_holds(board, observer);
        }
        if O::HEARS_EVENTS {
            inspector.tell(code, [&before, cpu], board, observer);
        }
        inspector.report(observer);
    }

    /// After a jump back. `turn` is the processor as it was after the last one.
    fn idle_under_rules<O: Observer>(
        &mut self,
        turn: &mut Option<Cpu>,
        outlets: &mut Outlets,
        observer: &mut O,
    ) {
        let is_same = turn.replace(self.cpu) == Some(self.cpu);
        if self.inspector.0.as_mut().is_none_or(|inspector| inspector.take_stir()) || !is_same {
            return;
        }
        *turn = None;
        let began = self.board.cycles();
        if let Some(last) = idle::pass(&mut self.cpu, &zone_of(self.previous), &mut self.board, outlets) {
            self.previous = last;
            if O::HEARS_EVENTS {
                let time = self.board.television.cycle() * (self.board.cycles() - began);
                observer.event(Event::Held(Hold::Halt, time));
            }
        }
    }
}

/// As [`Atari8::run_in_zone`], but it also stops in what may be an idle loop, and gives whether that is why.
#[inline(never)]
fn run_to_loop(
    processor: &mut Cpu,
    previous: &mut u16,
    zone: &Range<u16>,
    lookout: &mut Lookout,
    board: &mut Board,
    outlets: &mut Outlets,
) -> bool {
    let (mut cpu, bus) = (*processor, &mut Wired::new(board, outlets));
    let (start, length) = (zone.start, zone.len() as u16);
    let (last, is_suspect) = loop {
        let pc = cpu.pc;
        cpu.step(bus);
        if cpu.pc.wrapping_sub(start) >= length || bus.board().is_frame_over {
            break (pc, false);
        }
        if pc.wrapping_sub(cpu.pc) <= SHORT_JUMP && lookout.suspects(&cpu) {
            break (pc, true);
        }
    };
    (*processor, *previous) = (cpu, last);
    is_suspect
}
