//! The 2600's hardware rules. An [`Inspector`] watches each bus cycle, and costs nothing when there is none.

mod frames;
mod stack;
mod step;
mod tap;
mod timer;
mod values;

use beamrace_machine::rules::HANG;
use beamrace_machine::{Event, Hold, Observer, Rule, Target, Violation};
use beamrace_mos6502::doubt::Doubt;
use beamrace_mos6502::{Cpu, OPCODES, Poll, Trail};

use crate::board::{Board, Chip};
use crate::tia::BLANK;
use crate::wait;
use frames::Frames;
use stack::Stack;
use timer::TimerUse;
pub(crate) use values::cell;
use values::{Source, Values};

pub(crate) static LINE_COUNT: Rule = Rule {
    name: "line-count",
    why: "a television's picture jumps or rolls when frames differ in length, and a digital one may go blank",
};
pub(crate) static TIMER_OVERRUN: Rule = Rule {
    name: "timer-overrun",
    why: "the work did not fit its part of the frame, so the picture comes late or the wait goes round again",
};
pub(crate) static UNDRIVEN_READ: Rule = Rule {
    name: "undriven-read",
    why: "those bits usually keep what was last on the bus, but not on every console or cartridge",
};
pub(crate) static CART_RAM_PORT: Rule = Rule {
    name: "cart-ram-port",
    why: "a cartridge cannot tell a read from a write, so its RAM is spoilt or fights the processor for the bus",
};

/// No instruction keeps more than this many of the bytes that it reads.
const MOST_READS: usize = 5;

/// The instruction being judged, and what it has been found to break.
#[derive(Clone, Debug, Default)]
struct Case {
    /// A packed location.
    at: u32,
    found: Vec<(&'static Rule, u32, String)>,
}

impl Case {
    #[cold]
    fn find(&mut self, rule: &'static Rule, at: u32, message: String) {
        self.found.push((rule, at, message));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Inspector {
    case: Case,
    /// Where the beam was when something was found.
    beam: (i32, i32),
    values: Values,
    stack: Stack,
    timer: TimerUse,
    frames: Frames,
    trail: Trail,
    /// Whether the instruction has done something that needs a closer look. The next two are blank unless it has.
    is_stirred: bool,
    /// About each byte that it has read.
    doubts: [Doubt<Source>; MOST_READS],
    /// A write port that a dummy read touched. An indexed store does so harmlessly, just before it writes there.
    spoilt: Option<u16>,
}

impl Inspector {
    pub(crate) fn new(board: &Board, at_power_on: bool, declared_lines: Option<u32>) -> Self {
        Self {
            case: Case::default(),
            beam: (0, 0),
            values: Values::new(board, at_power_on),
            stack: Stack::new(),
            timer: TimerUse::default(),
            frames: Frames::new(declared_lines),
            trail: Trail::default(),
            is_stirred: false,
            doubts: Default::default(),
            spoilt: None,
        }
    }

    pub(crate) fn footprint(board: &Board) -> usize {
        size_of::<Self>() + Values::footprint(board)
    }

    /// For a byte that was set from outside.
    pub(crate) fn trust_memory(&mut self, board: &Board, address: u16) {
        self.values.trust_memory(board, address);
        self.stack.forget(address);
    }

    pub(crate) fn is_unset(&self, board: &Board, address: u16) -> bool {
        self.values.is_unset(board, address)
    }

    pub(crate) fn trust_registers(&mut self) {
        self.values.trust_registers();
    }

    /// Tells what the instruction that has just run did.
    #[inline]
    fn tell<O: Observer>(&mut self, code: u8, states: [&Cpu; 2], board: &Board, observer: &mut O) {
        let target = |address| match cell(board, address) {
            Some(cell) => Target::Ram(cell as u32),
            None if Chip::at(address) == Chip::Riot && address & 4 != 0 => Target::Clock,
            None => Target::Other,
        };
        let locate = |address| board.locate(address);
        self.trail.tell(OPCODES[usize::from(code)], states, target, locate, observer);
        if let Some(cycles) = self.timer.slack.take() {
            observer.event(Event::TimerWait { cycles });
        }
        if O::HEARS_HOLDS
            && let Some(cycles) = board.just_held()
        {
            observer.event(Event::Held(Hold::Device, board.television.cycle() * cycles));
        }
    }

    /// Leaves out turns of a wait, once the rules have nothing more to learn from it.
    pub(crate) fn pass_wait(&mut self, poll: &Poll, cpu: &mut Cpu, board: &mut Board) {
        let is_settled = self.case.at as u16 == cpu.pc.wrapping_sub(3)
            && self.timer.has_turned_twice(self.case.at)
            && !poll.opcodes.iter().any(|&opcode| self.values.concern(opcode));
        if is_settled {
            wait::pass(poll, cpu, board);
            self.timer.see(&board.riot.timer, board.cycles);
        }
    }

    pub(crate) fn end_frame(&mut self, cpu: &Cpu, board: &Board) {
        self.beam = beam(board);
        match stuck(cpu, board) {
            Some(stop) => self.case.find(stop.rule, stop.address, stop.message),
            None => self.frames.end(board.synced_lines, &mut self.case),
        }
    }

    #[inline]
    pub(crate) fn report(&mut self, observer: &mut impl Observer) {
        if !self.case.found.is_empty() {
            for (rule, address, message) in self.case.found.drain(..) {
                observer.violation(Violation { rule, address, beam: Some(self.beam), message });
            }
        }
    }
}

/// The pixel, which is negative in the blank, and the line since VSYNC ended.
pub(crate) fn beam(board: &Board) -> (i32, i32) {
    let (line, clock) = board.tia.beam(3 * board.cycles);
    (clock as i32 - BLANK as i32, line as i32)
}

/// Whether the processor is jammed, or on an instruction that leads only to itself. The 6507 has no interrupts.
pub(crate) fn stuck(cpu: &Cpu, board: &Board) -> Option<Violation> {
    let (pc, message) = cpu.stuck(|address| board.peek(address))?;
    Some(Violation { rule: &HANG, address: board.locate(pc), beam: Some(beam(board)), message })
}
