//! The console as the tools drive it.

#[cfg(test)]
mod tests;

use beamrace_machine::{
    Button, Call, Controls, Description, Event, Hold, Ingredient, Instruction, LONGEST_INSTRUCTION, Location,
    Machine, Nanos, Observer, Output, PowerOnNoise, Raster, Region, Returned, Scan, Stop, Unwatched, View,
    Violation,
};
use beamrace_mos6502::Cpu;

use crate::board::{Board, CYCLES_PER_LINE, Chip, Outlets};
use crate::cartridge::Cartridge;
use crate::description::DESCRIPTION;
use crate::processor::{self, Wired};
use crate::riot::Riot;
use crate::rules::{self, Inspector};
use crate::television::Television;
use crate::tia::{BLANK, LINE, WIDTH};
use crate::{Error, Scheme, Settings, console, views, wait};

const JSR_CYCLES: u64 = 6;
/// How many frames a program is tried for, to tell which television it is for.
const TRIAL_FRAMES: usize = 24;

#[derive(Clone, Debug)]
pub struct Vcs {
    cpu: Cpu,
    board: Board,
    /// The switches as the settings have them, and as they are now.
    set_switches: u64,
    switches: u64,
    declared_lines: Option<u32>,
    has_run: bool,
    /// The registers as the last run left them, and whether a routine has been called from outside since.
    /// A frame ends in the middle of the program's work, which must not go on with that routine's registers.
    interrupted: (Cpu, bool),
    /// What the rules remember, for as long as every run has been under them.
    inspector: Option<Box<Inspector>>,
}

/// What the rules remember is no part of the console.
impl PartialEq for Vcs {
    fn eq(&self, other: &Self) -> bool {
        (&self.cpu, &self.board, self.switches) == (&other.cpu, &other.board, other.switches)
    }
}

impl Eq for Vcs {}

impl Vcs {
    /// Switches on with this cartridge in the slot.
    pub fn load(image: &[u8], settings: &Settings) -> Result<Self, Error> {
        let mut noise = PowerOnNoise::new(settings.seed);
        let riot = Riot::new(&mut noise);
        let cartridge = Cartridge::new(image, settings.scheme, &mut noise)?;
        let mut cpu = Cpu::default();
        [cpu.a, cpu.x, cpu.y, cpu.s, cpu.p] = std::array::from_fn(|_| noise.byte());
        let switched_on = |television| {
            let mut vcs = Self {
                cpu,
                board: Board::new(television, riot.clone(), cartridge.clone()),
                set_switches: settings.switches,
                switches: settings.switches,
                declared_lines: settings.lines,
                has_run: false,
                interrupted: (cpu, false),
                inspector: None,
            };
            vcs.set_controls(&Controls::default());
            vcs.cpu.reset(&mut Wired { board: &mut vcs.board, outlets: &mut Outlets::default() });
            // The beam may be anywhere by now. Stella has it at a line's start, which places unplaced objects.
            (vcs.board.cycles, vcs.interrupted.0) = (0, vcs.cpu);
            vcs
        };
        let lines = || settings.lines.unwrap_or_else(|| switched_on(Television::Ntsc).median_lines());
        Ok(switched_on(settings.television.unwrap_or_else(|| Television::for_lines(lines()))))
    }

    pub fn scheme(&self) -> Scheme {
        self.board.cartridge.scheme()
    }

    fn median_lines(mut self) -> u32 {
        let mut lines = [0; TRIAL_FRAMES].map(|_| {
            let start = self.board.cycles;
            self.run(&mut Output::default(), &mut Unwatched);
            (self.board.cycles - start) / CYCLES_PER_LINE
        });
        *lines.select_nth_unstable(TRIAL_FRAMES / 2).1 as u32
    }

    /// Once a run has gone unwatched, the rules can only take what they find on trust.
    fn prepare<O: Observer>(&mut self) {
        if !O::CHECKS_RULES {
            self.inspector = None;
        } else if self.inspector.is_none() {
            self.inspector = Some(Box::new(Inspector::new(&self.board, !self.has_run, self.declared_lines)));
        }
        self.has_run = true;
    }

    /// Runs one instruction, and may go on until the cycle `until`. Gives false if the observer paused.
    #[inline]
    fn advance<O: Observer>(
        &mut self,
        until: u64,
        rom: &[u8],
        outlets: &mut Outlets,
        observer: &mut O,
    ) -> bool {
        let Self { cpu, board, inspector, .. } = self;
        board.yield_at.0 = until;
        match inspector {
            Some(inspector) if O::CHECKS_RULES => inspector.run(board, outlets, cpu, rom, observer),
            _ => processor::run(board, outlets, cpu, rom, observer),
        }
    }

    /// Gives false if the observer paused before the frame's end.
    #[inline]
    fn finish_frame<O: Observer>(&mut self, outlets: &mut Outlets, observer: &mut O) -> bool {
        let rom = self.board.cartridge.rom.clone();
        while self.board.cycles < self.board.frame_end {
            if !self.advance(self.board.frame_end, &rom, outlets, observer) {
                return false;
            }
            if !O::HEARS_INSTRUCTIONS || O::CHECKS_RULES && observer.lets_idling_pass() {
                let time = self.pass_wait();
                if O::HEARS_EVENTS && time != Nanos::ZERO {
                    observer.event(Event::Held(Hold::Halt, time));
                }
            }
        }
        true
    }

    /// If the processor is waiting for the timer, leaves out what turns it can, and gives their time.
    fn pass_wait(&mut self) -> Nanos {
        let Self { cpu, board, inspector, .. } = self;
        let began = board.cycles;
        match (wait::find(cpu, board), inspector) {
            (Some(poll), Some(inspector)) => inspector.pass_wait(&poll, cpu, board),
            (Some(poll), None) => wait::pass(&poll, cpu, board),
            (None, _) => {}
        }
        board.television.cycle() * (board.cycles - began)
    }
}

impl Machine for Vcs {
    const DESCRIPTION: &'static Description = &DESCRIPTION;

    fn set_controls(&mut self, controls: &Controls) {
        self.switches = self.set_switches ^ controls.switches;
        self.board
            .riot
            .connect(console::joystick_port(controls), console::switch_port(controls, self.switches));
        self.board.inputs.connect(console::fire_buttons(controls), controls.paddles);
    }

    fn run<O: Observer>(&mut self, output: &mut Output, observer: &mut O) -> Stop {
        self.prepare::<O>();
        let mut outlets = Outlets::new(output, self.board.television);
        if let (cpu, true) = self.interrupted {
            self.cpu = cpu;
        }
        let is_over = self.finish_frame(&mut outlets, observer);
        self.interrupted = (self.cpu, false);
        if !is_over {
            self.board.settle(&mut outlets);
            return Stop::Paused;
        }
        if let Some(inspector) = &mut self.inspector {
            inspector.end_frame(&self.cpu, &self.board);
            inspector.report(observer);
        }
        Stop::FrameEnd(self.cycle() * self.board.end_frame(&mut outlets))
    }

    /// As by a `jsr` just before the next instruction. The beam and the timer are then put back where they were,
    /// and the registers are when the program next runs.
    fn call<O: Observer>(&mut self, call: Call, _: &mut Output, observer: &mut O) -> Option<Returned> {
        self.prepare::<O>();
        let outlets = &mut Outlets::default();
        self.board.settle(outlets);
        let (before, board) = (self.cpu, self.board.clone());
        for byte in before.pc.wrapping_sub(1).to_be_bytes() {
            self.poke(self.cpu.s.into(), byte.into());
            self.cpu.s = self.cpu.s.wrapping_sub(1);
        }
        if let Some(argument) = call.argument {
            self.set_register(1, argument);
        }
        (self.cpu.pc, self.interrupted.1) = (call.address as u16, true);
        self.board.cycles += JSR_CYCLES;
        let deadline = board.cycles + call.limit.0 / self.cycle().0;
        let is_back = |cpu: &Cpu| (cpu.pc, cpu.s) == (before.pc, before.s);
        let rom = self.board.cartridge.rom.clone();
        while !is_back(&self.cpu) && self.board.cycles < deadline && self.advance(0, &rom, outlets, observer)
        {
        }
        let took = self.board.cycles - board.cycles;
        let returned = is_back(&self.cpu).then(|| Returned {
            result: self.cpu.a.into(),
            took: self.cycle() * took,
            skipped: 0,
        });

        (self.cpu.pc, self.cpu.s) = (before.pc, before.s);
        let lost = took.next_multiple_of(CYCLES_PER_LINE);
        self.board.cycles = board.cycles + lost;
        self.board.settle(outlets);
        (self.board.tia.line, self.board.synced_lines) = (board.tia.line, None);
        (self.board.frame_start, self.board.frame_end) = (board.frame_start + lost, board.frame_end + lost);
        if self.board.riot.timer == board.riot.timer {
            self.board.riot.timer.postpone(lost);
        }
        returned
    }

    fn peek(&self, address: u32) -> Option<u32> {
        Some(self.board.peek(address.try_into().ok()?).into())
    }

    /// Changes RAM, or the ROM as this console sees it. A chip's registers are left alone.
    fn poke(&mut self, address: u32, value: u32) {
        let Ok(address) = u16::try_from(address) else { return };
        match Chip::at(address) {
            Chip::Ram => self.board.riot.ram[usize::from(address & 0x7f)] = value as u8,
            Chip::Cartridge => self.board.cartridge.poke(address, value as u8),
            Chip::Tia | Chip::Riot => return,
        }
        let at_power_on = !self.has_run;
        if at_power_on && self.inspector.is_none() {
            self.inspector = Some(Box::new(Inspector::new(&self.board, true, self.declared_lines)));
        }
        if let Some(inspector) = &mut self.inspector {
            inspector.trust_memory(&self.board, address);
        }
    }

    fn register(&self, index: usize) -> u32 {
        self.cpu.register(index)
    }

    fn set_register(&mut self, index: usize, value: u32) {
        self.cpu.set_register(index, value);
        if let Some(inspector) = &mut self.inspector {
            inspector.trust_registers();
        }
    }

    fn program_counter(&self) -> u32 {
        self.cpu.pc.into()
    }

    fn locate(&self, address: u32) -> Location {
        Location::unpack(self.board.locate(address as u16))
    }

    fn switches(&self) -> u64 {
        self.switches
    }

    fn time(&self) -> Nanos {
        self.board.time()
    }

    fn stopped(&self) -> Option<Violation> {
        rules::stuck(&self.cpu, &self.board)
    }

    fn is_unset(&self, address: u32) -> bool {
        let asked = self.inspector.as_ref().zip(u16::try_from(address).ok());
        asked.is_some_and(|(inspector, address)| inspector.is_unset(&self.board, address))
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.board.cartridge.ram.len() + Inspector::footprint(&self.board)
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
        let mut controls = Controls::two_sticks_and(&[Button::Select, Button::Reset]);
        controls.paddles = [Some(0); 2];
        controls.switches = console::BLACK_AND_WHITE | console::LEFT_A | console::RIGHT_A;
        controls
    }

    fn beam(&self) -> Option<(i32, i32)> {
        Some(rules::beam(&self.board))
    }

    fn scan(&self) -> Option<Scan> {
        Some(Scan {
            cycles_per_line: CYCLES_PER_LINE as u32,
            first_x: -(BLANK as i32),
            width: LINE,
            picture_origin: (0, self.board.television.shown_lines().start as i32),
            pixels_per_x: 1,
        })
    }

    fn disassemble(&self, words: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
        beamrace_mos6502::disassemble(words, address)
    }

    fn flag_letters(&self) -> Option<(usize, &'static str)> {
        Some(beamrace_mos6502::FLAG_LETTERS)
    }

    fn regions(&self) -> Vec<Region> {
        views::regions()
    }

    fn ram_cell(&self, address: u32) -> Option<u32> {
        rules::cell(&self.board, address.try_into().ok()?).map(|cell| cell as u32)
    }

    fn decoded_bits(&self, address: u32) -> u32 {
        views::decoded_bits(address as u16)
    }

    fn views(&self) -> Vec<View> {
        views::of(&self.board)
    }

    fn ingredients(&self, x: i32, y: i32) -> Option<Vec<Ingredient>> {
        let x = u32::try_from(x).ok().filter(|&x| x < WIDTH as u32)?;
        self.board.tia.clone().ingredients(x, u32::try_from(y).ok().filter(|&y| y < crate::LONGEST_FRAME)?)
    }
}
