//! The console's hardware rules. An [`Inspector`] looks at each instruction, and costs nothing when there is none.
//!
//! The firmware is not the program's to mend, so what goes wrong in it is put at the instruction that called it.

mod judges;
mod stack;
mod trail;
mod values;

use beamrace_machine::{Observer, Output, Rule, Violation};
use beamrace_z80::doubt::{Decision, Doubt, Doubts, Route, Shadow};
use beamrace_z80::{Cpu, Opcode, Operand, Operation, Pair, Register};

use crate::board::{Board, Port};
use crate::vdp::Haste;
use stack::Stack;
use trail::{Trail, Turn};
use values::{Source, Values};

pub(crate) static VRAM_TOO_FAST: Rule = Rule {
    name: "vram-too-fast",
    why: "the VDP drops the earlier access, so bytes go missing and the rest land in the wrong place",
};
pub(crate) static VDP_LATCH_SPLIT: Rule = Rule {
    name: "vdp-latch-split",
    why: "the second byte is taken for a first, so what follows goes to the wrong address or register; `di` cannot stop an NMI",
};

/// The instruction being judged, and what has been found. Places are packed locations.
#[derive(Clone, Debug, Default)]
struct Case {
    /// The last instruction that was not the firmware's.
    at: u32,
    is_firmware: bool,
    found: Vec<(&'static Rule, u32, String)>,
}

/// The program as an NMI found it.
#[derive(Clone, Copy, Debug)]
struct Interrupted {
    pc: u16,
    sp: u16,
    at: u32,
    /// The instruction that had sent the first byte of a control write, until the handler is found to spoil that.
    half_write: Option<u32>,
}

/// What belongs to the program's own course, and is put aside while a routine is called from outside.
#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    registers: Doubts<Source>,
    /// The last instruction that used the VDP.
    last_touch: u32,
    interrupted: Option<Interrupted>,
    /// Where an NMI is to return to, while it goes through the jumps that lead to its handler.
    vectoring: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Inspector {
    case: Case,
    course: Course,
    values: Values,
    stack: Stack,
    trail: Trail,
    /// The routine that an instruction has just begun, and where it is to return to. An NMI's handler is one.
    begun: Option<(u32, u32)>,
    /// Whether an instruction has met a doubt or broken a rule since this was last asked.
    has_stirred: bool,
}

impl Inspector {
    pub(crate) fn new(cpu: &Cpu, board: &Board, at_power_on: bool) -> Self {
        let (size, at) = (board.memory.ram_size(), board.memory.locate(cpu.pc).pack());
        let registers = if at_power_on { Doubts::about_everything(None) } else { Doubts::default() };
        Self {
            case: Case { at, ..Case::default() },
            course: Course { registers, last_touch: at, ..Course::default() },
            values: Values::new(size, at_power_on),
            stack: Stack::new(size),
            trail: Trail::default(),
            begun: None,
            has_stirred: true,
        }
    }

    /// For a byte of RAM that was set from outside.
    pub(crate) fn trust_memory(&mut self, offset: usize) {
        self.values.trust(offset);
        self.stack.forget(offset);
    }

    pub(crate) fn is_unset(&self, offset: usize) -> bool {
        self.values.is_unset(offset)
    }

    pub(crate) fn trust_registers(&mut self) {
        self.course.registers = Doubts::default();
    }

    pub(crate) fn begin_call(&mut self, cpu: &Cpu, board: &Board) -> Course {
        self.push_address(cpu, board);
        std::mem::take(&mut self.course)
    }

    pub(crate) fn end_call(&mut self, course: Course) {
        self.course = course;
    }

    fn push_address(&mut self, cpu: &Cpu, board: &Board) {
        let (sp, Self { case, values, stack, trail, .. }) = (cpu.pair(Pair::Sp), self);
        trail.clear();
        let mut tap = Tap { board, sp, case, values, stack, trail };
        for depth in [1, 2] {
            tap.write(sp.wrapping_sub(depth), Route::Stack, Doubt::default());
        }
    }

    /// An NMI is about to be taken.
    pub(crate) fn interrupt(&mut self, cpu: &Cpu, board: &Board, observer: &mut impl Observer) {
        self.push_address(cpu, board);
        let course = &mut self.course;
        if course.interrupted.is_none_or(|outer| outer.half_write.is_none()) {
            let half_write = board.vdp.is_half_written.then_some(course.last_touch);
            course.interrupted =
                Some(Interrupted { pc: cpu.pc, sp: cpu.pair(Pair::Sp), at: self.case.at, half_write });
        }
        course.vectoring = Some(board.memory.locate(cpu.pc).pack());
        self.report(board, observer);
    }

    /// The NMI has been taken from where `cpu` was.
    pub(crate) fn tell_of_interrupt(&mut self, cpu: &Cpu, board: &Board, observer: &mut impl Observer) {
        self.trail.turn = Turn::Interrupt;
        self.trail.tell(cpu, board, observer);
    }

    pub(crate) fn take_stir(&mut self) -> bool {
        std::mem::take(&mut self.has_stirred)
    }

    /// Runs one instruction, which is at the packed location `here`. Gives the new `pc`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn step<O: Observer>(
        &mut self,
        here: u32,
        cpu: &mut Cpu,
        board: &mut Board,
        last_own: &mut u16,
        output: &mut Output,
        observer: &mut O,
    ) -> u16 {
        let judge = judges::next(here as u16, board);
        if !self.arrive(here, cpu, board) {
            *last_own = here as u16;
        }
        let pc = judge(self, cpu, board, output, here);
        if let Some((routine, return_address)) = self.begun {
            self.begun = None;
            observer.call(routine, return_address);
        }
        if O::HEARS_EVENTS {
            self.trail.tell(cpu, board, observer);
        }
        self.report(board, observer);
        pc
    }

    #[inline]
    fn report(&mut self, board: &Board, observer: &mut impl Observer) {
        while let Some((rule, address, message)) = self.case.found.pop() {
            self.has_stirred = true;
            observer.violation(Violation { rule, address, beam: Some(board.vdp.beam(board.now)), message });
        }
    }

    #[cold]
    #[inline(never)]
    fn follow_doubts(&mut self, cpu: &Cpu, bytes: [u8; 4], board: &Board) {
        let Self { case, values, stack, trail, .. } = self;
        let tap = &mut Tap { board, sp: cpu.pair(Pair::Sp), case, values, stack, trail };
        self.course.registers.follow(cpu, Opcode::find(bytes), bytes, tap);
        self.has_stirred = true;
    }

    /// Notes that the instruction at `here` is about to run. Gives whether it is the firmware's.
    #[inline]
    fn arrive(&mut self, here: u32, cpu: &Cpu, board: &Board) -> bool {
        let (pc, sp) = (here as u16, cpu.pair(Pair::Sp));
        if let Some(resumed) = self.course.interrupted.take_if(|it| (it.pc, it.sp) == (pc, sp)) {
            self.case.at = resumed.at;
        }
        self.case.is_firmware = board.memory.is_firmware(pc);
        if !self.case.is_firmware {
            self.case.at = here;
        }
        if let Some(offset) = board.memory.ram_offset(pc) {
            self.values.execute(offset, pc, &mut self.case);
        }
        self.trail.clear();
        self.case.is_firmware
    }

    /// The instruction, whose second byte is `operand`, has used one of the VDP's ports.
    fn note_transfer(&mut self, opcode: &Opcode, operand: u8, cpu: &Cpu, board: &Board) {
        let port =
            if let [_, Some(Operand::Port), _] = opcode.operands { operand } else { cpu.get(Register::C) };
        if opcode.operation == Operation::In && board.port(port) == Port::VdpControl {
            self.trail.turn = Turn::Poll;
        } else if let Some(transfer) = board.vdp.transfer {
            self.trail.turn = Turn::Moved(transfer);
        }
    }

    /// Follows calls, returns and moves of the stack, for an instruction that found the stack pointer at `sp`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_course(
        &mut self,
        opcode: &Opcode,
        here: u32,
        sp: u16,
        cpu: &Cpu,
        board: &Board,
    ) -> Option<(u32, u32)> {
        let pc = here as u16;
        match (opcode.operation, opcode.operands) {
            (Operation::Ld, [Some(Operand::Pair(Pair::Sp)), Some(source), _]) => {
                self.stack.move_to(sp, cpu.pair(Pair::Sp), source, &board.memory);
            }
            (Operation::Call | Operation::Rst, _) if cpu.pair(Pair::Sp) != sp => {
                let [routine, next] = [cpu.pc, pc.wrapping_add(opcode.length().into())];
                (self.course.vectoring, self.trail.turn) = (None, Turn::Call { next });
                return Some((board.memory.locate(routine).pack(), board.memory.locate(next).pack()));
            }
            (Operation::Ret | Operation::Reti | Operation::Retn, _) if cpu.pair(Pair::Sp) != sp => {
                self.trail.turn = Turn::Return;
            }
            (Operation::Jp | Operation::Jr, _) if cpu.pc == pc => self.trail.turn = Turn::Spin,
            (Operation::Jp, [Some(Operand::Word), ..]) => return None,
            _ => {}
        }
        Some((here, self.course.vectoring.take()?))
    }

    /// The instruction has used one of the VDP's ports.
    fn judge_vdp(&mut self, board: &Board) {
        let case = &mut self.case;
        self.course.last_touch = case.at;
        if let Some(first) = self.course.interrupted.as_mut().and_then(|it| it.half_write.take()) {
            let message = format!(
                "an NMI comes between the two bytes of this control write, and its handler uses the VDP at ${:04X}",
                case.at as u16
            );
            case.found.push((&VDP_LATCH_SPLIT, first, message));
        }
        if let Some((_, Haste { gap, needed })) =
            board.vdp.haste.filter(|&(touch, _)| touch == board.vdp.touches)
        {
            let message = format!(
                "VRAM is used {gap} cycles after the last access, and while the picture is drawn the VDP may need {needed}"
            );
            case.found.push((&VRAM_TOO_FAST, case.at, message));
        }
    }
}

/// What one instruction is about to do to memory and the ports.
struct Tap<'a> {
    board: &'a Board,
    sp: u16,
    case: &'a mut Case,
    values: &'a mut Values,
    stack: &'a mut Stack,
    trail: &'a mut Trail,
}

impl Shadow<Source> for Tap<'_> {
    #[inline]
    fn is_sure(&self, address: u16) -> bool {
        self.board.memory.ram_offset(address).is_none_or(|offset| !self.values.is_unset(offset))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16, route: Route) -> (u8, Doubt<Source>) {
        let memory = &self.board.memory;
        self.trail.touch(address, route, Some(memory.peek(address)));
        let Some(offset) = memory.ram_offset(address) else {
            return (memory.peek(address), Doubt::default());
        };
        self.stack.read(address, offset, route, self.sp, memory, self.case);
        (memory.peek(address), self.values.read(offset, address, self.case))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, route: Route, doubt: Doubt<Source>) {
        let offset = self.board.memory.ram_offset(address);
        self.trail.touch(address, route, None);
        self.stack.write(address, offset, route, self.case);
        if let Some(offset) = offset {
            self.values.write(offset, address, doubt);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn output(&mut self, port: u8, doubt: Doubt<Source>) {
        if doubt.bits == 0 {
            return;
        }
        let heeded = match self.board.port(port) {
            Port::Nothing | Port::Keypads | Port::Sticks | Port::AyRead => 0,
            Port::UpperRam => 1,
            Port::LowerRam => 2,
            _ => 0xff,
        };
        if doubt.bits & heeded != 0 {
            values::blame(doubt.source, &format!("what is sent to port ${port:02X}"), self.case);
        }
    }

    fn decide(&mut self, decision: Decision, source: Source) {
        values::blame(
            source,
            if decision == Decision::Branch { "a branch" } else { "an address" },
            self.case,
        );
    }
}
