//! The console as the tools drive it.

mod running;

use beamrace_machine::rules::HANG;
use beamrace_machine::{
    Button, Call, Controls, Description, Ingredient, Instruction, LONGEST_INSTRUCTION, Location, Machine,
    Nanos, Observer, Output, PowerOnNoise, Raster, Region, Returned, Scan, Stop, View, Violation,
};
use beamrace_z80::{Cpu, Pair, Register};

use crate::board::{Board, M1_WAIT};
use crate::bus::Wired;
use crate::cartridge::{BANK, Cartridge, SWITCHED};
use crate::controllers;
use crate::description::DESCRIPTION;
use crate::rules::Inspector;
use crate::television::{CYCLE, HEIGHT, LINE, WIDTH};
use crate::{Error, Firmware, Settings, Unseen, firmware, views};

/// Where `peek` and `poke` find VRAM. For `peek`, the VDP's eight registers and its status follow it.
pub const VDP_WINDOW: u32 = 0x20_0000;

const CALL_CYCLES: u64 = 17 + M1_WAIT;
/// Where Coleco's BIOS puts the stack.
const USUAL_STACK: u16 = 0x73b9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coleco {
    cpu: Cpu,
    board: Board,
    /// The last instruction that was not the firmware's.
    last_own: u16,
    has_run: bool,
    /// The registers as the last run left them, if a routine has been called from outside since.
    interrupted: Option<Cpu>,
    /// What the rules remember, for as long as every run has been under them.
    inspector: Unseen<Option<Box<Inspector>>>,
}

impl Coleco {
    /// Switches on with this cartridge in the slot.
    pub fn load(image: &[u8], firmware: Firmware, settings: &Settings) -> Result<Self, Error> {
        let (cartridge, mut noise) = (Cartridge::new(image)?, PowerOnNoise::new(settings.seed));
        let mut cpu = Cpu::default();
        for pair in [Pair::Af, Pair::Bc, Pair::De, Pair::Hl, Pair::Ix, Pair::Iy] {
            cpu.set_pair(pair, u16::from_le_bytes([noise.byte(), noise.byte()]));
        }
        cpu.others.fill_with(|| noise.byte());
        cpu.set_pair(Pair::Sp, u16::MAX);
        let board = Board::new(cartridge, firmware, settings, &mut noise);
        Ok(Self { cpu, board, last_own: 0, has_run: false, interrupted: None, inspector: Unseen(None) })
    }

    /// Once a run has gone unwatched, the rules can only take what they find on trust.
    fn prepare<O: Observer>(&mut self) {
        if !O::CHECKS_RULES {
            self.inspector.0 = None;
        } else if self.inspector.0.is_none() {
            self.inspector.0 = Some(Box::new(Inspector::new(&self.cpu, &self.board, !self.has_run)));
        }
        self.has_run = true;
    }

    /// Where and how the program waits for an NMI, if that is all that it does.
    fn waiting(&self) -> Option<(u16, &'static str)> {
        let memory = &self.board.memory;
        if self.cpu.is_halted() {
            return Some((self.cpu.pc.wrapping_sub(1), "halts"));
        }
        let peek = |address| (!memory.cartridge.is_selector(address)).then(|| memory.peek(address));
        Some((self.cpu.endless_loop(&peek)?, "is in a loop that only an interrupt could end"))
    }
}

impl Machine for Coleco {
    const DESCRIPTION: &'static Description = &DESCRIPTION;

    fn set_controls(&mut self, controls: &Controls) {
        self.board.controllers.hold(controls);
    }

    fn run<O: Observer>(&mut self, output: &mut Output, observer: &mut O) -> Stop {
        self.cpu = self.interrupted.take().unwrap_or(self.cpu);
        self.prepare::<O>();
        if let Some(picture) = &mut output.picture {
            picture.raster.get_or_insert_with(|| self.board.television.blank_raster());
        }
        if !self.run_until::<O, false>(self.board.frame_end, output, observer, |_| false) {
            self.board.catch_up(output);
            return Stop::Paused;
        }
        let length = self.board.end_frame(output);
        if O::CHECKS_RULES
            && let Some(stop) = self.stopped()
        {
            observer.violation(stop);
        }
        Stop::FrameEnd(CYCLE * length)
    }

    /// As by a `call` that no NMI interrupts. Only what it does to RAM and VRAM lasts. An address that is a packed
    /// [`Location`] has its bank switched in for the while.
    fn call<O: Observer>(&mut self, call: Call, _: &mut Output, observer: &mut O) -> Option<Returned> {
        self.prepare::<O>();
        let (before, last_own, board) = (self.cpu, self.last_own, self.board.clone());
        self.interrupted.get_or_insert(before);
        let routine = Location::unpack(call.address);
        if let Some(offset) = routine.image_offset.filter(|_| routine.address >= SWITCHED.into()) {
            self.board.memory.select_bank(offset as usize / BANK);
        }
        if board.memory.ram_offset(before.pair(Pair::Sp).wrapping_sub(2)).is_none() {
            self.cpu.set_pair(Pair::Sp, USUAL_STACK);
        }
        if let Some(argument) = call.argument {
            self.cpu.set(Register::A, argument as u8);
        }
        let stack = self.cpu.pair(Pair::Sp);
        let flow = self.inspector.0.as_mut().map(|inspector| inspector.begin_call(&self.cpu, &self.board));
        let output = &mut Output::default();
        self.cpu.enter(&mut Wired::new(&mut self.board, output), routine.address as u16);
        let is_back = |cpu: &Cpu| (cpu.pc, cpu.pair(Pair::Sp)) == (before.pc, stack);
        self.run_until::<O, true>(board.now + call.limit.0 / CYCLE.0, output, observer, is_back);
        let took = CYCLE * (CALL_CYCLES + self.board.now - board.now);
        let returned = Returned { result: self.cpu.get(Register::A).into(), took, skipped: 0 };
        let returned = is_back(&self.cpu).then_some(returned);

        let used = std::mem::replace(&mut self.board, board);
        self.board.memory.take_ram(used.memory);
        self.board.vdp.vram = used.vdp.vram;
        (self.cpu.pc, self.last_own) = (before.pc, last_own);
        self.cpu.set_pair(Pair::Sp, before.pair(Pair::Sp));
        if let Some((inspector, flow)) = self.inspector.0.as_mut().zip(flow) {
            inspector.end_call(flow);
        }
        returned
    }

    fn peek(&self, address: u32) -> Option<u32> {
        let vdp = &self.board.vdp;
        let byte = match address.checked_sub(VDP_WINDOW) {
            Some(offset) => {
                *vdp.vram.iter().chain(&vdp.registers).chain([&vdp.status]).nth(offset as usize)?
            }
            None => self.board.memory.peek(address.try_into().ok()?),
        };
        Some(byte.into())
    }

    /// Changes RAM or VRAM. ROM and the VDP's registers are left alone.
    fn poke(&mut self, address: u32, value: u32) {
        if let Some(byte) = self.board.vdp.vram.get_mut(address.wrapping_sub(VDP_WINDOW) as usize) {
            *byte = value as u8;
        }
        let Some(offset) = u16::try_from(address).ok().and_then(|at| self.board.memory.ram_offset(at)) else {
            return;
        };
        self.board.memory.write(address as u16, value as u8);
        if !self.has_run {
            self.inspector.0.get_or_insert_with(|| Box::new(Inspector::new(&self.cpu, &self.board, true)));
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

    fn locate(&self, address: u32) -> Location {
        self.board.memory.locate(address as u16)
    }

    fn switches(&self) -> u64 {
        0
    }

    fn time(&self) -> Nanos {
        CYCLE * self.board.now
    }

    fn stopped(&self) -> Option<Violation> {
        let (board, pc) = (&self.board, self.cpu.pc);
        let (address, message) = if board.memory.is_gap(pc) && !self.cpu.is_halted() {
            (self.last_own, firmware::lack(pc))
        } else {
            let cause = board.vdp.why_silent()?;
            let (address, how) = self.waiting()?;
            (address, format!("the program {how}, and {cause}"))
        };
        let (address, beam) = (board.memory.locate(address).pack(), Some(board.vdp.beam(board.now)));
        Some(Violation { rule: &HANG, address, beam, message })
    }

    fn is_unset(&self, address: u32) -> bool {
        let offset = u16::try_from(address).ok().and_then(|address| self.board.memory.ram_offset(address));
        self.inspector.0.as_ref().zip(offset).is_some_and(|(inspector, offset)| inspector.is_unset(offset))
    }

    /// The processor has a view of all its addresses, and the rules keep two bytes for each of RAM.
    fn footprint(&self) -> usize {
        let memories = (1 << u16::BITS) + self.board.vdp.vram.len() + 3 * self.board.memory.ram_size();
        size_of::<Self>() + size_of::<Inspector>() + memories
    }

    fn has_sound(&self) -> bool {
        true
    }

    fn blank_raster(&self) -> Option<Raster> {
        Some(self.board.television.blank_raster())
    }

    fn readable_controls(&self) -> Controls {
        let mut controls = Controls::two_sticks_and(&[Button::Fire2]);
        controls.press(1, Button::Fire2);
        controls.keys = (1 << controllers::KEYS.len()) - 1;
        controls
    }

    fn is_firmware(&self, address: u32) -> bool {
        self.board.memory.is_firmware(address as u16)
    }

    fn beam(&self) -> Option<(i32, i32)> {
        Some(self.board.vdp.beam(self.board.now))
    }

    fn scan(&self) -> Option<Scan> {
        let cycles_per_line = LINE as u32;
        let width = cycles_per_line * 3 / 2;
        Some(Scan { cycles_per_line, first_x: 0, width, picture_origin: (0, 0), pixels_per_x: 1 })
    }

    fn lines_per_frame(&self) -> Option<u32> {
        Some((self.board.television.frame() / LINE) as u32)
    }

    fn disassemble(&self, words: [u32; LONGEST_INSTRUCTION], address: u32) -> Instruction {
        views::disassemble(words, address)
    }

    fn flag_letters(&self) -> Option<(usize, &'static str)> {
        Some(beamrace_z80::FLAG_LETTERS)
    }

    fn regions(&self) -> Vec<Region> {
        views::regions(&self.board)
    }

    fn ram_cell(&self, address: u32) -> Option<u32> {
        self.board.memory.ram_offset(address.try_into().ok()?).map(|offset| offset as u32)
    }

    fn views(&self) -> Vec<View> {
        views::of(&self.cpu, &self.board)
    }

    fn ingredients(&self, x: i32, y: i32) -> Option<Vec<Ingredient>> {
        let within = |at: i32, size: usize| usize::try_from(at).ok().filter(|&at| at < size);
        self.board.vdp.ingredients(within(x, WIDTH)?, within(y, HEIGHT)?)
    }
}
