//! The computer as the tools drive it.

mod running;

use std::sync::Arc;

use beamrace_machine::rules::HANG;
use beamrace_machine::{
    Button, Call, Controls, Description, Ingredient, Instruction, LONGEST_INSTRUCTION, Machine, Nanos,
    Observer, Output, PowerOnNoise, Raster, Region, Returned, Scan, Stop, View, Violation,
};
use beamrace_mos6502::{Cpu, flag};

use crate::board::{Board, Outlets};
use crate::bus::Wired;
use crate::description::DESCRIPTION;
use crate::keyboard::{self, Keys};
use crate::media::Medium;
use crate::memory::Memory;
use crate::rules::Inspector;
use crate::sio::shortcut::Loader;
use crate::sio::{Drive, Recorder, SerialBus};
use crate::television::{SHOWN_CLOCKS, SHOWN_LINES};
use crate::{Firmware, LINE, Settings, Unseen, console, views};

const JSR_CYCLES: u64 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atari8 {
    cpu: Cpu,
    board: Board,
    /// The instruction before the next.
    previous: u16,
    loader: Option<Loader>,
    has_fast_sio: bool,
    /// Whether Reset is down, and whether that has yet to be acted on.
    reset_key: (bool, bool),
    /// The address that the program called and our firmware lacks, and the instruction that called it.
    lacking: Option<(u16, u16)>,
    /// The last instruction that went into the firmware by a call or a jump.
    caller: u16,
    has_run: bool,
    /// The registers as the last run left them, if a routine has been called from outside since.
    interrupted: Option<Cpu>,
    /// What the rules remember, for as long as every run has been under them.
    inspector: Unseen<Option<Box<Inspector>>>,
}

impl Atari8 {
    /// Switches on with this in the drive, the recorder or the slot. Option is held, to keep BASIC out, and Start
    /// too for a tape.
    pub fn load(medium: Medium, firmware: Firmware, settings: &Settings) -> Self {
        let (mut serial, mut loader, mut cartridge) = (SerialBus::default(), None, Arc::default());
        let boot_keys = console::OPTION | if matches!(medium, Medium::Tape(_)) { console::START } else { 0 };
        match medium {
            Medium::Executable(segments) => loader = (!segments.is_empty()).then(|| Loader::new(segments)),
            Medium::Disk(disk) => serial.drive = Some(Drive::holding(disk)),
            Medium::Tape(records) => {
                serial.recorder =
                    Some(Recorder::holding(records, settings.television.cycle(), settings.has_real_sio));
            }
            Medium::Cartridge(rom) => cartridge = rom.into(),
        }
        let mut noise = PowerOnNoise::new(settings.seed);
        let mut cpu = Cpu::default();
        [cpu.a, cpu.x, cpu.y, cpu.s, cpu.p] = std::array::from_fn(|_| noise.byte());
        let memory = Memory::new(firmware, cartridge, settings.has_extra_memory, &mut noise);
        let mut board = Board::new(settings.television, memory, serial);
        board.gtia.boot_keys = boot_keys;
        cpu.reset(&mut Wired::new(&mut board, &mut Outlets::default()));
        Self {
            cpu,
            board,
            previous: cpu.pc,
            loader,
            has_fast_sio: !settings.has_real_sio,
            reset_key: (false, false),
            lacking: None,
            caller: 0,
            has_run: false,
            interrupted: None,
            inspector: Unseen(None),
        }
    }

    /// Once a run has gone unwatched, the rules can only take what they find on trust.
    fn prepare<O: Observer>(&mut self) {
        if !O::CHECKS_RULES {
            self.inspector.0 = None;
        } else if self.inspector.0.is_none() {
            self.inspector.0 = Some(Box::new(Inspector::new(&self.board, !self.has_run)));
        }
        self.has_run = true;
    }
}

impl Machine for Atari8 {
    const DESCRIPTION: &'static Description = &DESCRIPTION;

    fn set_controls(&mut self, controls: &Controls) {
        let board = &mut self.board;
        board.pia.joysticks = console::joystick_port(controls);
        board.gtia.set_triggers(console::triggers(controls, board.memory.has_cartridge()));
        board.gtia.console_keys = console::console_keys(controls);
        board.pokey.pots = console::pots(controls);
        board.pokey.set_keys(Keys::held(controls.keys));
        let is_down = console::is_held(controls, Button::Reset);
        self.reset_key = (is_down, is_down && !self.reset_key.0);
    }

    fn run<O: Observer>(&mut self, output: &mut Output, observer: &mut O) -> Stop {
        self.prepare::<O>();
        let outlets = &mut Outlets::new(output, self.board.television);
        self.cpu = self.interrupted.take().unwrap_or(self.cpu);
        if std::mem::take(&mut self.reset_key.1) {
            self.board.reset();
            self.cpu.reset(&mut Wired::new(&mut self.board, outlets));
            (self.lacking, self.previous) = (None, self.cpu.pc);
            if let Some(inspector) = &mut self.inspector.0 {
                inspector.forget_stack();
            }
        }
        if !self.run_until::<O, false>(outlets, observer, |_, board| board.is_frame_over) {
            self.board.settle(outlets);
            return Stop::Paused;
        }
        if let Some(stop) = self.stopped().filter(|_| O::CHECKS_RULES) {
            observer.violation(stop);
        }
        Stop::FrameEnd(self.cycle() * self.board.end_frame(outlets))
    }

    /// As by a `jsr` with interrupts off. Only what it does to memory lasts, and its time is the processor's own.
    fn call<O: Observer>(&mut self, call: Call, _: &mut Output, observer: &mut O) -> Option<Returned> {
        self.prepare::<O>();
        let (before, previous, board) = (self.cpu, self.previous, self.board.clone());
        self.interrupted.get_or_insert(before);
        self.board.antic.reset();
        self.board.nmi = false;
        self.cpu = Cpu::default();
        (self.cpu.a, self.cpu.x, self.cpu.y) =
            (call.argument.map_or(before.a, |a| a as u8), before.x, before.y);
        (self.cpu.pc, self.cpu.s, self.cpu.p) =
            (call.address as u16, before.s.wrapping_sub(2), before.p | flag::NO_IRQ);
        for (byte, depth) in before.pc.wrapping_sub(1).to_be_bytes().into_iter().zip(0..) {
            self.poke(0x100 + u32::from(before.s.wrapping_sub(depth)), byte.into());
        }
        self.previous = self.cpu.pc;
        let deadline = board.clock.line_start + call.limit.0 / self.cycle().0;
        let is_back = |cpu: &Cpu| (cpu.pc, cpu.s) == (before.pc, before.s);
        self.run_until::<O, true>(&mut Outlets::default(), observer, |cpu, board| {
            is_back(cpu) || board.clock.line_start >= deadline
        });
        let took = self.cycle()
            * (JSR_CYCLES + self.board.clock.processor_cycles() - board.clock.processor_cycles());
        let returned = is_back(&self.cpu).then(|| Returned { result: self.cpu.a.into(), took, skipped: 0 });

        self.board.memory = std::mem::replace(&mut self.board, board).memory;
        self.board.memory.switch(self.board.pia.memory_port());
        (self.cpu.pc, self.cpu.s, self.previous) = (before.pc, before.s, previous);
        returned
    }

    fn peek(&self, address: u32) -> Option<u32> {
        Some(self.board.peek(address.try_into().ok()?).into())
    }

    /// Changes RAM. ROM and the chips' registers are left alone.
    fn poke(&mut self, address: u32, value: u32) {
        let Some(offset) = u16::try_from(address).ok().and_then(|at| self.board.memory.ram_offset(at)) else {
            return;
        };
        self.board.memory.view[address as usize] = value as u8;
        if !self.has_run {
            self.inspector.0.get_or_insert_with(|| Box::new(Inspector::new(&self.board, true)));
        }
        if let Some(inspector) = &mut self.inspector.0 {
            inspector.trust_memory(offset);
        }
    }

    fn register(&self, index: usize) -> u32 {
        self.cpu.register(index)
    }

    fn set_register(&mut self, index: usize, value: u32) {
        self.cpu.set_register(index, value);
        if let Some(inspector) = &mut self.inspector.0 {
            inspector.trust_registers();
        }
    }

    fn program_counter(&self) -> u32 {
        self.cpu.pc.into()
    }

    fn switches(&self) -> u64 {
        0
    }

    fn time(&self) -> Nanos {
        self.cycle() * self.board.cycles()
    }

    fn stopped(&self) -> Option<Violation> {
        let (cpu, board) = (&self.cpu, &self.board);
        let pc = cpu.pc.wrapping_sub(cpu.is_jammed().into());
        let is_in_gap = cpu.is_jammed() && board.memory.is_os(pc) && board.memory.firmware.is_partial();
        let may_be_woken =
            board.antic.may_interrupt() || board.pokey.may_interrupt() && cpu.p & flag::NO_IRQ == 0;
        let (address, message) = match self.lacking.or(is_in_gap.then_some((pc, self.caller))) {
            Some((entry, caller)) => (
                caller,
                format!(
                    "the program needs ${entry:04X} in Atari's operating system, which ours lacks; give a ROM with `--firmware`"
                ),
            ),
            None => cpu.stuck(|address| board.peek(address)).filter(|_| cpu.is_jammed() || !may_be_woken)?,
        };
        Some(Violation { rule: &HANG, address: address.into(), beam: Some(board.beam()), message })
    }

    fn is_unset(&self, address: u32) -> bool {
        let offset = u16::try_from(address).ok().and_then(|address| self.board.memory.ram_offset(address));
        self.inspector.0.as_ref().zip(offset).is_some_and(|(inspector, offset)| inspector.is_unset(offset))
    }

    /// The rules keep a byte for each of RAM.
    fn footprint(&self) -> usize {
        let memory = &self.board.memory;
        size_of::<Self>() + size_of::<Inspector>() + memory.view.len() + 2 * memory.ram_size()
    }

    fn has_sound(&self) -> bool {
        true
    }

    fn cycle(&self) -> Nanos {
        self.board.television.cycle()
    }

    fn blank_raster(&self) -> Option<Raster> {
        Some(self.board.television.blank_raster())
    }

    fn has_paddles(&self) -> bool {
        true
    }

    fn readable_controls(&self) -> Controls {
        let mut controls = Controls::two_sticks_and(&[Button::Start, Button::Select, Button::Option]);
        (controls.paddles, controls.keys) = ([Some(0); 2], (1 << keyboard::NAMES.len()) - 1);
        controls
    }

    fn is_firmware(&self, address: u32) -> bool {
        self.board.memory.is_os(address as u16)
    }

    fn beam(&self) -> Option<(i32, i32)> {
        Some(self.board.beam())
    }

    fn scan(&self) -> Option<Scan> {
        Some(Scan {
            cycles_per_line: LINE,
            first_x: 0,
            width: 2 * LINE,
            picture_origin: (SHOWN_CLOCKS.start as i32, SHOWN_LINES.start as i32),
            pixels_per_x: 2,
        })
    }

    fn lines_per_frame(&self) -> Option<u32> {
        Some(self.board.television.lines())
    }

    fn disassemble(&self, words: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
        beamrace_mos6502::disassemble(words, address)
    }

    fn flag_letters(&self) -> Option<(usize, &'static str)> {
        Some(beamrace_mos6502::FLAG_LETTERS)
    }

    fn regions(&self) -> Vec<Region> {
        vec![Region { name: "Memory", addresses: 0..0x1_0000 }]
    }

    fn ram_cell(&self, address: u32) -> Option<u32> {
        self.board.memory.ram_offset(address.try_into().ok()?).map(|offset| offset as u32)
    }

    fn decoded_bits(&self, address: u32) -> u32 {
        views::decoded_bits(address)
    }

    fn views(&self) -> Vec<View> {
        views::of(&self.board)
    }

    fn ingredients(&self, x: i32, y: i32) -> Option<Vec<Ingredient>> {
        let clock = usize::try_from(x).ok().filter(|clock| SHOWN_CLOCKS.contains(clock))?;
        views::ingredients(Box::new(self.board.clone()), clock, y.try_into().ok()?)
    }
}
