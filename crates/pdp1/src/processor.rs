//! The processor: fetch, defer and execute, until something outside it has to act.

#![expect(
    clippy::inline_always,
    reason = "the loop is fast only while the whole processor stays in registers"
)]

use std::hint::{black_box, cold_path};

use beamrace_machine::{Nanos, Observer};
use beamrace_pdp1_isa::{ADDRESS, INDIRECT, SIGN, WORD, op, opcode};

use crate::CYCLE;
use crate::arithmetic::{self, Outcome, is_negative};
use crate::console::Switches;
use crate::events::{self, Sequel};
use crate::shift::shift;

/// The bits of a full address that choose a 4K module.
pub(crate) const MODULE: u32 = 0o170000;
/// Where `cal` keeps AC.
pub(crate) const CAL_ADDRESS: u32 = 0o100;
/// Where a sequence break keeps the program counter.
const BREAK_RETURN: u32 = 1;
/// A chain of indirect words or `xct`s longer than the largest memory has gone round in a circle.
const LONGEST_CHAIN: u32 = 1 << 16;
/// The mask for a flag or sense switch number. Number 1 is the leftmost lamp, and 7 means all six.
pub(crate) const FLAG: [u32; 8] = [0, 0o40, 0o20, 0o10, 0o04, 0o02, 0o01, 0o77];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Processor {
    pub(crate) ac: u32,
    pub(crate) io: u32,
    /// The program counter within its module.
    pub(crate) pc: u32,
    pub(crate) module: u32,
    pub(crate) flags: u32,
    pub(crate) overflow: bool,
    pub(crate) extend: bool,
    pub(crate) time: Nanos,
}

/// What the processor can see of the rest of the machine, and when it must hand back.
pub(crate) struct Surroundings {
    pub(crate) switches: Switches,
    /// The flags whose every change has to be heard.
    pub(crate) speaker: u32,
    pub(crate) sequence_break_mode: bool,
    pub(crate) deadline: Nanos,
    /// Hand back on arriving here, unless no time has passed since `frame_start`.
    pub(crate) frame_address: u32,
    pub(crate) frame_start: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Deadline,
    FrameAddress,
    Paused,
    /// This in-out instruction has had its cycle, and the devices have yet to see it.
    InOut(u32),
    SpeakerChanged,
    BreakDismissed,
    Stopped(Stoppage),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stoppage {
    Halt,
    NoSuchInstruction,
    EndlessChain,
}

/// Takes an in-out instruction, AC, IO and the time.
pub(crate) trait Plot: FnMut(u32, u32, u32, Nanos) -> bool {}

impl<F: FnMut(u32, u32, u32, Nanos) -> bool> Plot for F {}

/// The core memory that the processor can reach: in extend mode all of it, and otherwise the current module.
/// The size of memory is a power of two, and addresses beyond it wrap round.
struct Core<'a, const EXTEND: bool>(&'a mut [u32]);

impl<'a, const EXTEND: bool> Core<'a, EXTEND> {
    #[inline(always)]
    fn new(memory: &'a mut [u32], module: u32) -> Self {
        let first = module as usize & (memory.len() - 1);
        Self(if EXTEND { memory } else { &mut memory[first..][..=ADDRESS as usize] })
    }

    #[inline(always)]
    fn at(&mut self, address: u32) -> &mut u32 {
        &mut self.0[address as usize & (self.0.len() - 1)]
    }
}

impl Processor {
    #[inline]
    pub(crate) fn address(&self) -> u32 {
        self.module | self.pc
    }

    /// The address of the instruction that has just run, if it neither jumped nor skipped.
    pub(crate) fn previous_address(&self) -> u32 {
        self.module | self.pc.wrapping_sub(1) & ADDRESS
    }

    #[inline]
    pub(crate) fn jump(&mut self, address: u32) {
        self.module = address & MODULE;
        self.pc = address & ADDRESS;
    }

    /// The program counter as a call or a sequence break saves it.
    #[inline]
    pub(crate) fn return_word(&self) -> u32 {
        u32::from(self.overflow) << 17 | u32::from(self.extend) << 16 | self.address()
    }

    /// Saves AC, the program counter and IO in words 0 to 2, and goes to 3.
    pub(crate) fn take_sequence_break(&mut self, memory: &mut [u32]) {
        memory[..3].copy_from_slice(&[self.ac, self.return_word(), self.io]);
        self.ac = self.return_word();
        self.overflow = false;
        self.extend = false;
        self.jump(3);
        self.time += CYCLE * 3;
    }

    /// `plot` is offered each in-out instruction. If it has dealt with it, the run goes on.
    #[inline]
    pub(crate) fn run<O: Observer>(
        &mut self,
        memory: &mut [u32],
        around: &Surroundings,
        observer: &mut O,
        plot: impl Plot,
    ) -> Exit {
        // Only in-out instructions and sequence breaks change the mode, and both end the run.
        if self.extend {
            self.run_in::<true, O>(memory, around, observer, plot)
        } else {
            self.run_in::<false, O>(memory, around, observer, plot)
        }
    }

    /// Kept out of line, where its loop has the host's registers to itself.
    #[inline(never)]
    fn run_in<const EXTEND: bool, O: Observer>(
        &mut self,
        memory: &mut [u32],
        around: &Surroundings,
        observer: &mut O,
        mut plot: impl Plot,
    ) -> Exit {
        let mut core = Core::<EXTEND>::new(memory, self.module);
        // A local copy lets the compiler keep the whole processor in registers.
        let mut cpu = Self { extend: EXTEND, ..*self };
        // Otherwise the compiler loads what these point to before the loop, and has no registers left for it.
        let (around, plot) = black_box((around, &mut plot));
        let deadline = around.deadline;
        let frame_address = if EXTEND { around.frame_address } else { around.frame_address ^ cpu.module };
        let mut sequel = Sequel::Nothing;
        let exit = 'run: loop {
            if O::HEARS_EVENTS && !matches!(sequel, Sequel::Nothing) {
                std::mem::replace(&mut sequel, Sequel::Nothing).tell(&{ cpu }, core.0, observer);
            }
            let address = cpu.reaching::<EXTEND>(cpu.pc);
            if address == frame_address {
                cold_path();
                if cpu.time != around.frame_start {
                    break Exit::FrameAddress;
                }
            }
            if cpu.time >= deadline {
                break Exit::Deadline;
            }
            if observer.instruction(cpu.address(), cpu.time).is_break() {
                break Exit::Paused;
            }
            if O::HEARS_EVENTS {
                sequel = events::foresee(&{ cpu }, core.0, observer);
            }
            let word = *core.at(address);
            cpu.advance();
            // Each value of the top six bits gets its own copy of `execute`, with the decoding folded away.
            macro_rules! dispatch {
                ($($top:literal)*) => {
                    match word >> 12 & 0o77 {
                        $($top => match cpu.execute($top << 12, word, &mut core, around, observer) {
                            Ok(()) => continue 'run,
                            Err(exit) => exit,
                        },)*
                        0o10 | 0o11 => {
                            cold_path();
                            let (after, outcome) = cpu.execute_target(word, &mut core, around, observer);
                            cpu = after;
                            let Err(exit) = outcome else { continue 'run };
                            exit
                        }
                        _ => unreachable!("there are only six bits"),
                    }
                };
            }
            // All but 10 and 11, which are `xct`.
            let exit = dispatch!(
                0o00 0o01 0o02 0o03 0o04 0o05 0o06 0o07 0o12 0o13 0o14 0o15 0o16 0o17
                0o20 0o21 0o22 0o23 0o24 0o25 0o26 0o27 0o30 0o31 0o32 0o33 0o34 0o35 0o36 0o37
                0o40 0o41 0o42 0o43 0o44 0o45 0o46 0o47 0o50 0o51 0o52 0o53 0o54 0o55 0o56 0o57
                0o60 0o61 0o62 0o63 0o64 0o65 0o66 0o67 0o70 0o71 0o72 0o73 0o74 0o75 0o76 0o77
            );
            if !matches!(exit, Exit::InOut(word) if plot(word, cpu.ac, cpu.io, cpu.time)) {
                break exit;
            }
        };
        *self = cpu;
        exit
    }

    /// The address part of a word as [`Core`] takes it, which is with no module outside extend mode.
    #[inline(always)]
    fn reaching<const EXTEND: bool>(&self, word: u32) -> u32 {
        word & ADDRESS | if EXTEND { self.module } else { 0 }
    }

    /// Goes to an address as [`Core`] takes it.
    #[inline(always)]
    fn go<const EXTEND: bool>(&mut self, address: u32) {
        if EXTEND { self.jump(address) } else { self.pc = address }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.pc = (self.pc + 1) & ADDRESS;
    }

    #[inline(always)]
    fn skip_if(&mut self, condition: bool) {
        if condition {
            self.advance();
        }
    }

    /// Follows an instruction's indirect words, at a cycle each, to the address that it means.
    #[inline(always)]
    fn defer<const EXTEND: bool>(&mut self, word: u32, core: &mut Core<EXTEND>) -> Result<u32, Exit> {
        let mut address = self.reaching::<EXTEND>(word);
        if word & INDIRECT == 0 {
            return Ok(address);
        }
        cold_path();
        for _ in 0..LONGEST_CHAIN {
            let pointer = *core.at(address);
            self.time += CYCLE;
            if EXTEND {
                return Ok(pointer & (MODULE | ADDRESS));
            }
            address = pointer & ADDRESS;
            if pointer & INDIRECT == 0 {
                return Ok(address);
            }
        }
        Err(Exit::Stopped(Stoppage::EndlessChain))
    }

    /// The word that a memory instruction works on, in a cycle of its own.
    #[inline(always)]
    fn operand<'a, const EXTEND: bool>(
        &mut self,
        word: u32,
        core: &'a mut Core<EXTEND>,
    ) -> Result<&'a mut u32, Exit> {
        let address = self.defer(word, core)?;
        self.time += CYCLE;
        Ok(core.at(address))
    }

    /// Follows a chain of `xct`s, at a cycle each, to the instruction that it means.
    #[inline(always)]
    fn resolve<const EXTEND: bool>(&mut self, mut word: u32, core: &mut Core<EXTEND>) -> Result<u32, Exit> {
        for _ in 0..LONGEST_CHAIN {
            self.time += CYCLE;
            let address = self.defer(word, core)?;
            word = *core.at(address);
            if opcode(word) != op::XCT {
                return Ok(word);
            }
        }
        Err(Exit::Stopped(Stoppage::EndlessChain))
    }

    /// `xct`. It takes the processor by value, so that the loop's copy can stay in registers.
    #[inline(never)]
    fn execute_target<const EXTEND: bool, O: Observer>(
        mut self,
        word: u32,
        core: &mut Core<EXTEND>,
        around: &Surroundings,
        observer: &mut O,
    ) -> (Self, Result<(), Exit>) {
        let outcome =
            self.resolve(word, core).and_then(|word| self.execute(word, word, core, around, observer));
        (self, outcome)
    }

    /// `known` has the top six bits of `word`. Where it is a constant, the compiler drops the other
    /// arms as it inlines this, which takes far less time than dropping them afterwards.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn execute<const EXTEND: bool, O: Observer>(
        &mut self,
        known: u32,
        word: u32,
        core: &mut Core<EXTEND>,
        around: &Surroundings,
        observer: &mut O,
    ) -> Result<(), Exit> {
        self.time += CYCLE;
        let word = known & !ADDRESS | word & ADDRESS;
        match opcode(known) {
            op::AND => self.ac &= *self.operand(word, core)?,
            op::IOR => self.ac |= *self.operand(word, core)?,
            op::XOR => self.ac ^= *self.operand(word, core)?,
            op::LAC => self.ac = *self.operand(word, core)?,
            op::LIO => self.io = *self.operand(word, core)?,
            op::DAC => *self.operand(word, core)? = self.ac,
            op::DIO => *self.operand(word, core)? = self.io,
            op::DZM => *self.operand(word, core)? = 0,
            op::DAP => self.deposit_part(word, core, ADDRESS)?,
            op::DIP => self.deposit_part(word, core, WORD ^ ADDRESS)?,
            op::ADD => self.accumulate(word, core, arithmetic::add)?,
            op::SUB => self.accumulate(word, core, arithmetic::subtract)?,
            op::IDX => self.index(word, core)?,
            op::ISP => {
                self.index(word, core)?;
                self.skip_if(!is_negative(self.ac));
            }
            op::SAD => {
                let operand = *self.operand(word, core)?;
                self.skip_if(self.ac != operand);
            }
            op::SAS => {
                let operand = *self.operand(word, core)?;
                self.skip_if(self.ac == operand);
            }
            op::MUL | op::DIV => {
                let operand = *self.operand(word, core)?;
                self.multiply_or_divide(opcode(known), operand, around.switches);
            }
            op::JMP
                if word & (INDIRECT | ADDRESS) == INDIRECT | BREAK_RETURN
                    && around.sequence_break_mode
                    && self.module == 0 =>
            {
                self.dismiss_sequence_break(*core.at(BREAK_RETURN));
                return Err(Exit::BreakDismissed);
            }
            op::JMP => {
                let target = self.defer(word, core)?;
                self.go::<EXTEND>(target);
            }
            op::JSP => {
                let target = self.defer(word, core)?;
                observer.call(if EXTEND { target } else { self.module | target }, self.address());
                self.ac = self.return_word();
                self.go::<EXTEND>(target);
            }
            op::CAL => {
                let target = self.reaching::<EXTEND>(if word & INDIRECT == 0 { CAL_ADDRESS } else { word });
                observer.call(if EXTEND { target } else { self.module | target }, self.address());
                *core.at(target) = self.ac;
                self.ac = self.return_word();
                self.go::<EXTEND>(target);
                self.advance();
                self.time += CYCLE;
            }
            op::SKIP => self.skip_group(word, around.switches),
            op::SHIFT => (self.ac, self.io) = shift(word, self.ac, self.io),
            op::LAW => self.ac = word & ADDRESS ^ if word & INDIRECT == 0 { 0 } else { WORD },
            op::IOT => return Err(Exit::InOut(word)),
            op::OPERATE => self.operate_group(word, around)?,
            _ => return Err(Exit::Stopped(Stoppage::NoSuchInstruction)),
        }
        Ok(())
    }

    #[inline(always)]
    fn deposit_part<const EXTEND: bool>(
        &mut self,
        word: u32,
        core: &mut Core<EXTEND>,
        part: u32,
    ) -> Result<(), Exit> {
        let target = self.operand(word, core)?;
        *target = *target & !part | self.ac & part;
        Ok(())
    }

    #[inline(always)]
    fn accumulate<const EXTEND: bool>(
        &mut self,
        word: u32,
        core: &mut Core<EXTEND>,
        operation: impl Fn(u32, u32) -> (u32, bool),
    ) -> Result<(), Exit> {
        let operand = *self.operand(word, core)?;
        let (result, overflow) = operation(self.ac, operand);
        self.ac = result;
        self.overflow |= overflow;
        Ok(())
    }

    #[inline(always)]
    fn index<const EXTEND: bool>(&mut self, word: u32, core: &mut Core<EXTEND>) -> Result<(), Exit> {
        let counter = self.operand(word, core)?;
        *counter = arithmetic::increment(*counter);
        self.ac = *counter;
        Ok(())
    }

    #[inline(always)]
    fn multiply_or_divide(&mut self, code: u32, operand: u32, switches: Switches) {
        if switches.mus_dis() {
            let step = if code == op::MUL { arithmetic::multiply_step } else { arithmetic::divide_step };
            (self.ac, self.io) = step(self.ac, self.io, operand);
            return;
        }
        let Outcome { ac, io, skips, extra_time } = if code == op::MUL {
            arithmetic::multiply(self.ac, operand)
        } else {
            arithmetic::divide(self.ac, self.io, operand)
        };
        (self.ac, self.io) = (ac, io);
        self.skip_if(skips);
        self.time += extra_time;
    }

    #[inline(always)]
    fn dismiss_sequence_break(&mut self, saved: u32) {
        self.overflow = saved & SIGN != 0;
        self.extend = saved & SIGN >> 1 != 0;
        self.jump(saved);
        self.time += CYCLE;
    }

    #[inline(always)]
    fn skip_group(&mut self, word: u32, switches: Switches) {
        const SZA: u32 = 0o100;
        const SPA: u32 = 0o200;
        const SMA: u32 = 0o400;
        const SZO: u32 = 0o1000;
        const SPI: u32 = 0o2000;
        let when = |condition: bool, bit: u32| if condition { bit } else { 0 };
        let conditions = when(self.ac == 0, SZA)
            | if is_negative(self.ac) { SMA } else { SPA }
            | when(!self.overflow, SZO)
            | when(!is_negative(self.io), SPI);
        let mut skips = word & conditions != 0;
        if word & 0o77 != 0 {
            let is_off = |number: u32, lit: u32| number != 0 && lit & FLAG[number as usize] == 0;
            skips |= is_off(word >> 3 & 7, switches.sense()) || is_off(word & 7, self.flags);
        }
        self.overflow &= word & SZO == 0;
        self.skip_if(skips != (word & INDIRECT != 0));
    }

    #[inline(always)]
    fn operate_group(&mut self, word: u32, around: &Surroundings) -> Result<(), Exit> {
        const STF: u32 = 0o10;
        const LAP: u32 = 0o100;
        const CLA: u32 = 0o200;
        const HLT: u32 = 0o400;
        const CMA: u32 = 0o1000;
        const LAT: u32 = 0o2000;
        const CLI: u32 = 0o4000;
        let with = |bit: u32, value: u32| if word & bit == 0 { 0 } else { value };
        self.io &= !with(CLI, WORD);
        self.ac &= !with(CLA, WORD);
        if word & (LAT | LAP) != 0 {
            cold_path();
            self.ac |= with(LAT, around.switches.test_word()) | with(LAP, self.return_word());
        }
        self.ac ^= with(CMA, WORD);
        if word & (HLT | 7) == 0 {
            return Ok(());
        }
        let flag = FLAG[(word & 7) as usize];
        self.flags = self.flags & !flag | with(STF, flag);
        if word & HLT != 0 {
            return Err(Exit::Stopped(Stoppage::Halt));
        }
        if flag & around.speaker == 0 { Ok(()) } else { Err(Exit::SpeakerChanged) }
    }
}
