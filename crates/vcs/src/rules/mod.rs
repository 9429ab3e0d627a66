//! The 2600's hardware rules. An [`Inspector`] watches each bus cycle, and costs nothing when there is none.

mod frames;
mod stack;
mod timer;
mod values;

use beamrace_machine::rules::HANG;
use beamrace_machine::{Event, Hold, Observer, Rule, Target, Violation};
use beamrace_mos6502::doubt::Operand;
use beamrace_mos6502::{Bus, Cpu, OPCODES, Opcode, Operation, Trail};

use crate::board::{Board, Chip, Wired};
use crate::cartridge::Place;
use crate::tia::BLANK;
use crate::tia::registers::WSYNC;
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

    /// Runs one instruction, and gives its opcode.
    pub(crate) fn step(&mut self, cpu: &mut Cpu, bus: &mut Wired) -> u8 {
        let (before, code) = (*cpu, bus.board.peek(cpu.pc));
        self.trail.clear();
        if cpu.is_jammed() {
            bus.dummy_read(0xffff);
            return 0;
        }
        let (previous, is_slow) = (self.case.at, runs_in_superchip(bus.board, cpu.pc));
        self.case.at = bus.board.locate(cpu.pc);
        if is_slow && !runs_in_superchip(bus.board, previous as u16) {
            let message = format!(
                "this leads to code at ${:04X} in Superchip RAM, which is too slow to run it",
                cpu.pc
            );
            self.case.find(&CART_RAM_PORT, previous, message);
        }
        let opcode = OPCODES[usize::from(code)];
        let mut tap = Tap {
            inspector: self,
            bus,
            opcode,
            pc: cpu.pc,
            reads: [Operand::default(); MOST_READS],
            read_count: 0,
            written: None,
            spoilt: None,
        };
        cpu.step(&mut tap);
        let Tap { reads, read_count, written, spoilt, .. } = tap;
        let board = &*bus.board;
        if let Some(address) = spoilt.filter(|&address| written != Some(address)) {
            let message = format!(
                "${address:04X} is in the write port of the cartridge's RAM, and a dummy read touches it"
            );
            self.case.find(&CART_RAM_PORT, self.case.at, message);
        }
        if opcode.operation == Operation::Txs {
            self.stack.move_to(cpu.s);
        }
        self.values.follow(&before, &reads[..read_count], written, board, &mut self.case);
        if !self.case.found.is_empty() {
            self.beam = beam(board);
        }
        code
    }

    /// Tells what the instruction that has just run did.
    #[inline]
    pub(crate) fn tell<O: Observer>(&mut self, code: u8, states: [&Cpu; 2], board: &Board, observer: &mut O) {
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

fn runs_in_superchip(board: &Board, pc: u16) -> bool {
    board.cartridge.scheme().superchip && pc & 0x1f80 == 0x1080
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

/// The bus, with an inspector listening to one instruction.
struct Tap<'a, 'b, 'c> {
    inspector: &'a mut Inspector,
    bus: &'a mut Wired<'b, 'c>,
    opcode: Opcode,
    pc: u16,
    reads: [Operand<Source>; MOST_READS],
    read_count: usize,
    written: Option<u16>,
    /// A write port that a dummy read touched. An indexed store does so harmlessly, just before it writes there.
    spoilt: Option<u16>,
}

impl Tap<'_, '_, '_> {
    /// A read of anything but plain ROM.
    #[inline(never)]
    fn read_closely(&mut self, address: u16) -> Operand<Source> {
        let Inspector { case, values, stack, timer, .. } = &mut *self.inspector;
        let board = &*self.bus.board;
        let is_pull = stack::is_pull(self.opcode, address);
        match Chip::at(address) {
            Chip::Ram => stack.read(address, self.opcode, case),
            Chip::Riot if address & 4 != 0 => timer.read(board, self.pc, self.opcode, case),
            Chip::Cartridge if matches!(board.cartridge.place(address), Place::WritePort(_)) => {
                let message =
                    format!("${address:04X} is in the write port of the cartridge's RAM, and is read");
                case.find(&CART_RAM_PORT, case.at, message);
            }
            _ => {}
        }
        let doubt = values.doubt_about(board, address, is_pull, case.at);
        Operand { value: self.bus.read(address), doubt }
    }

    #[inline(never)]
    fn dummy_read_closely(&mut self, address: u16) {
        if Chip::at(address) == Chip::Cartridge
            && matches!(self.bus.board.cartridge.place(address), Place::WritePort(_))
        {
            self.spoilt = Some(address);
        }
        self.bus.read(address);
    }
}

impl Bus for Tap<'_, '_, '_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        let operand = if self.bus.board.cartridge.plain_rom(address).is_some() {
            Operand { value: self.bus.read(address), ..Operand::default() }
        } else {
            self.read_closely(address)
        };
        self.reads[self.read_count] = operand;
        self.read_count += 1;
        self.inspector.trail.read(address, operand.value);
        operand.value
    }

    #[inline]
    fn dummy_read(&mut self, address: u16) {
        if self.bus.board.cartridge.plain_rom(address).is_some() {
            self.bus.read(address);
        } else {
            self.dummy_read_closely(address);
        }
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        let Inspector { case, values, stack, timer, frames, trail, .. } = &mut *self.inspector;
        trail.write(address, value);
        let board = &*self.bus.board;
        match Chip::at(address) {
            Chip::Ram => stack.write(address, self.opcode, case.at),
            Chip::Tia => {
                stack.write_outside(address, self.opcode, case);
                frames.is_alive |= address as u8 & 0x3f != WSYNC;
            }
            Chip::Riot if address & 0x14 == 0x14 => timer.set(),
            // A read-modify-write comes here twice.
            Chip::Cartridge
                if self.written.is_none() && matches!(board.cartridge.place(address), Place::ReadPort(_)) =>
            {
                let message =
                    format!("${address:04X} is in the read port of the cartridge's RAM, and is written");
                case.find(&CART_RAM_PORT, case.at, message);
            }
            _ => {}
        }
        if self.written.is_some_and(|earlier| earlier != address) {
            values.trust_memory(board, self.written.unwrap_or(address));
        }
        self.written = Some(address);
        self.bus.write(address, value);
    }
}
