//! The computer's hardware rules. An [`Inspector`] looks at each instruction, and costs nothing when there is none.
//!
//! The firmware is not the program's to mend, so nothing is found at its instructions.

mod interrupts;
mod quick;
mod stack;
mod values;

use beamrace_machine::{Observer, Rule, Target, Violation};
use beamrace_mos6502::doubt::Operand;
use beamrace_mos6502::{Bus, Cpu, OPCODES, Opcode, Operation, Trail};

use crate::board::{Board, Outlets};
use crate::bus::{self, Wired};
use crate::memory::is_chip;
use interrupts::Handlers;
use stack::Stack;
use values::{Source, Values};

pub(crate) static INTERRUPT_CLOBBER: Rule = Rule {
    name: "interrupt-clobber",
    why: "the interrupted code goes on with another's value, and goes wrong only when the interrupt meets it at a bad moment",
};
pub(crate) static INTERRUPT_NESTING: Rule = Rule {
    name: "interrupt-nesting",
    why: "the rest of the handler runs after the next one, so its changes land on the wrong lines",
};

/// No instruction keeps more than this many of the bytes that it reads.
const MOST_READS: usize = 5;
const NMI_VECTOR: u16 = 0xfffa;
/// VCOUNT and NMIST, and the bits of an address that ANTIC heeds.
const CLOCKS: [u16; 2] = [0xd40b, 0xd40f];
const ANTIC_MIRRORS: u16 = 0xff0f;

/// The instruction being judged, and what has been found.
#[derive(Clone, Debug, Default)]
struct Case {
    at: u16,
    is_firmware: bool,
    /// The last instruction that was not the firmware's.
    last_own: u16,
    found: Vec<(&'static Rule, u16, String)>,
}

impl Case {
    #[inline]
    fn begin(&mut self, pc: u16, board: &Board) {
        (self.at, self.is_firmware) = (pc, board.memory.is_os(pc));
        self.last_own = if self.is_firmware { self.last_own } else { pc };
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Inspector {
    case: Case,
    beam: (i32, i32),
    values: Values,
    stack: Stack,
    handlers: Handlers,
    trail: Trail,
    /// Whether an instruction has written anything, or read a chip or a doubtful byte, since this was last asked.
    has_stirred: bool,
}

impl Inspector {
    pub(crate) fn new(board: &Board, at_power_on: bool) -> Self {
        let values = Values::new(board, at_power_on);
        Self {
            case: Case::default(),
            beam: (0, 0),
            values,
            stack: Stack::new(),
            handlers: Handlers::default(),
            trail: Trail::default(),
            has_stirred: true,
        }
    }

    /// For a byte of RAM that was set from outside.
    pub(crate) fn trust_memory(&mut self, offset: usize) {
        self.values.trust_memory(offset);
        self.stack.forget(offset);
    }

    pub(crate) fn is_unset(&self, offset: usize) -> bool {
        self.values.is_unset(offset)
    }

    pub(crate) fn trust_registers(&mut self) {
        self.values.trust_registers();
        self.handlers = Handlers::default();
    }

    pub(crate) fn forget_stack(&mut self) {
        (self.stack, self.handlers) = (Stack::new(), Handlers::default());
    }

    /// Runs one instruction and gives its opcode, or enters an interrupt and gives 0. `will_tell` is whether
    /// [`Inspector::tell`] is to follow.
    #[inline(never)]
    pub(crate) fn step(
        &mut self,
        cpu: &mut Cpu,
        board: &mut Board,
        outlets: &mut Outlets,
        will_tell: bool,
    ) -> u8 {
        let Some(plain) = self.foresee(cpu, board) else { return self.step_closely(cpu, board, outlets) };
        self.case.begin(cpu.pc, board);
        self.trail.clear();
        if will_tell {
            self.begin_trail(plain, board);
        }
        bus::step(cpu, board, outlets);
        self.note(plain, board);
        self.handlers.follow_stack(cpu.s);
        plain.code()
    }

    /// The same, listening to each bus cycle.
    #[inline(never)]
    fn step_closely(&mut self, cpu: &mut Cpu, board: &mut Board, outlets: &mut Outlets) -> u8 {
        self.trail.clear();
        let before = *cpu;
        let code = if cpu.is_interrupted() || cpu.is_jammed() { 0 } else { board.peek(cpu.pc) };
        if !cpu.is_jammed() {
            self.case.begin(cpu.pc, board);
        }
        let opcode = OPCODES[usize::from(code)];
        let mut reads = [Operand::default(); MOST_READS];
        let (read_count, written, took_nmi) = {
            let mut tap = Tap {
                inspector: self,
                bus: Wired::new(board, outlets),
                opcode,
                s: cpu.s,
                reads: &mut reads,
                read_count: 0,
                written: None,
                took_nmi: false,
            };
            cpu.step(&mut tap);
            (tap.read_count, tap.written, tap.took_nmi)
        };
        if before.is_jammed() {
            return 0;
        }
        let case = &mut self.case;
        match opcode.operation {
            Operation::Brk if before.is_interrupted() || took_nmi => {
                self.handlers.enter(&before, took_nmi.then_some(board.is_dli), case);
            }
            Operation::Rti => self.handlers.leave(cpu, case),
            Operation::Txs => self.stack.move_to(before.s, cpu.s),
            _ => {}
        }
        self.handlers.follow_stack(cpu.s);
        if before.is_interrupted() {
            self.values.interrupt(&before, written, board);
        } else {
            self.values.follow(&before, &reads[..read_count], written, board, case);
        }
        if !case.found.is_empty() {
            case.found.retain(|&(_, at, _)| !board.memory.is_os(at));
            self.beam = board.beam();
        }
        code
    }

    #[inline]
    pub(crate) fn take_stir(&mut self) -> bool {
        std::mem::take(&mut self.has_stirred)
    }

    /// Tells what the instruction that has just run did.
    #[inline]
    pub(crate) fn tell(&self, code: u8, states: [&Cpu; 2], board: &Board, observer: &mut impl Observer) {
        let target = |address| match board.memory.ram_offset(address) {
            Some(offset) => Target::Ram(offset as u32),
            None if CLOCKS.contains(&(address & ANTIC_MIRRORS)) => Target::Clock,
            None => Target::Other,
        };
        self.trail.tell(OPCODES[usize::from(code)], states, target, u32::from, observer);
    }

    #[inline]
    pub(crate) fn report(&mut self, observer: &mut impl Observer) {
        while let Some((rule, at, message)) = self.case.found.pop() {
            observer.violation(Violation { rule, address: at.into(), beam: Some(self.beam), message });
        }
    }
}

/// The bus, with an inspector listening to one instruction.
struct Tap<'a, 'b> {
    inspector: &'a mut Inspector,
    bus: Wired<'a, 'b>,
    opcode: Opcode,
    /// The stack pointer before it.
    s: u8,
    reads: &'a mut [Operand<Source>; MOST_READS],
    read_count: usize,
    written: Option<u16>,
    took_nmi: bool,
}

impl Bus for Tap<'_, '_> {
    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        let Inspector { case, values, stack, .. } = &mut *self.inspector;
        if let [1, index] = address.to_be_bytes() {
            stack.read(index, self.opcode, self.s, case);
        }
        let doubt = values.doubt_about(self.bus.board(), address, case.at);
        let value = self.bus.read(address);
        self.took_nmi |= address == NMI_VECTOR;
        self.inspector.has_stirred |= is_chip(address) || doubt.bits != 0;
        self.reads[self.read_count] = Operand { value, doubt };
        self.read_count += 1;
        self.inspector.trail.read(address, value);
        value
    }

    #[inline(never)]
    fn dummy_read(&mut self, address: u16) {
        self.bus.dummy_read(address);
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        let Inspector { case, values, stack, trail, has_stirred, .. } = &mut *self.inspector;
        *has_stirred = true;
        trail.write(address, value);
        if let [1, index] = address.to_be_bytes() {
            stack.write(index, self.opcode, self.s, case);
        }
        // Of several pushes, all but the last are a return address.
        let earlier = self.written.replace(address).filter(|&earlier| earlier != address);
        if let Some(earlier) = earlier {
            values.trust_memory(earlier.into());
        }
        self.bus.write(address, value);
    }

    #[inline]
    fn irq(&self) -> bool {
        self.bus.irq()
    }

    #[inline]
    fn nmi(&self) -> bool {
        self.bus.nmi()
    }

    fn acknowledge_nmi(&mut self) {
        self.bus.acknowledge_nmi();
    }
}
