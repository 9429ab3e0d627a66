//! The bus, with an inspector listening to one instruction.
//!
//! ROM, plain variables and writes to the TIA are dealt with in line. All else gets a closer look, out of line.

use beamrace_mos6502::{Bus, OPCODES, Opcode};

use super::{CART_RAM_PORT, Inspector, stack};
use crate::board::{Board, Chip, Outlets};
use crate::cartridge::Place;
use crate::processor::Wired;
use crate::tia::registers::WSYNC;

pub(super) struct Tap<'a, 'b> {
    pub(super) inspector: &'a mut Inspector,
    pub(super) board: &'a mut Board,
    pub(super) outlets: &'a mut Outlets<'b>,
    /// The instruction's first byte.
    pub(super) code: u8,
}

impl<'b> Tap<'_, 'b> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wired(&mut self) -> Wired<'_, 'b> {
        Wired { board: self.board, outlets: self.outlets }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn opcode(&self) -> Opcode {
        OPCODES[usize::from(self.code)]
    }
}

impl Bus for Tap<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&mut self, address: u16) -> u8 {
        let is_plain = if Chip::at(address) == Chip::Ram {
            self.inspector.values.is_sure(address) && !self.inspector.stack.has_pushed(address)
        } else {
            let is_sure = |(offset, _)| self.inspector.values.is_sure_in_cartridge::<1>(offset);
            self.board.plain_rom(address).is_some() || self.board.plain_ram(address).is_some_and(is_sure)
        };
        let value = if is_plain {
            self.wired().read(address)
        } else {
            self.inspector.read_closely(address, self.opcode(), self.board, self.outlets)
        };
        self.inspector.trail.read(address, value);
        value
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dummy_read(&mut self, address: u16) {
        if address & 0x1000 == 0 || self.board.plain_rom(address).is_some() {
            self.wired().read(address);
        } else {
            self.inspector.dummy_read_closely(address, self.board, self.outlets);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known_read(&mut self, address: u16, value: u8) {
        self.inspector.trail.fetch(value);
        self.wired().known_read(address, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known_dummy_read(&mut self, address: u16, value: u8) {
        self.wired().known_dummy_read(address, value);
    }

    /// What is written is trusted, unless following the instruction then shows otherwise.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, address: u16, value: u8) {
        let (opcode, inspector) = (self.opcode(), &mut *self.inspector);
        match Chip::at(address) {
            Chip::Ram => {
                inspector.stack.write(address, opcode, inspector.case.at);
                inspector.values.trust_memory(self.board, address);
            }
            Chip::Tia => {
                inspector.frames.is_alive |= address as u8 & 0x3f != WSYNC;
                if stack::is_push_past_ram(opcode, address) {
                    inspector.stack.run_out(&mut inspector.case);
                    inspector.is_stirred = true;
                }
            }
            Chip::Riot | Chip::Cartridge => inspector.foresee_write(address, self.board),
        }
        inspector.trail.write(address, value);
        self.wired().write(address, value);
    }
}

impl Inspector {
    #[inline(never)]
    fn read_closely(&mut self, address: u16, opcode: Opcode, board: &mut Board, outlets: &mut Outlets) -> u8 {
        let Self { case, values, stack, timer, .. } = self;
        match Chip::at(address) {
            Chip::Ram => stack.read(address, opcode, case),
            Chip::Riot if address & 4 != 0 => timer.read(board, opcode, case),
            Chip::Cartridge if matches!(board.cartridge.place(address), Place::WritePort(_)) => {
                let message =
                    format!("${address:04X} is in the write port of the cartridge's RAM, and is read");
                case.find(&CART_RAM_PORT, case.at, message);
            }
            _ => {}
        }
        let doubt = values.doubt_about(board, address, stack::is_pull(opcode, address), case.at);
        if doubt.bits != 0 || !case.found.is_empty() {
            (self.doubts[self.trail.values().len()], self.is_stirred) = (doubt, true);
        }
        Wired { board, outlets }.read(address)
    }

    /// Of the cartridge.
    #[inline(never)]
    fn dummy_read_closely(&mut self, address: u16, board: &mut Board, outlets: &mut Outlets) {
        if matches!(board.cartridge.place(address), Place::WritePort(_)) {
            (self.spoilt, self.is_stirred) = (Some(address), true);
        }
        Wired { board, outlets }.read(address);
    }

    /// To the cartridge, or a register of the RIOT.
    #[inline(never)]
    fn foresee_write(&mut self, address: u16, board: &Board) {
        match (Chip::at(address), board.cartridge.place(address)) {
            (Chip::Riot, _) if address & 0x14 == 0x14 => self.timer.set(),
            (Chip::Cartridge, Place::WritePort(_)) => self.values.trust_memory(board, address),
            // A read-modify-write comes here twice.
            (Chip::Cartridge, Place::ReadPort(_)) if self.trail.written().is_none() => {
                let message =
                    format!("${address:04X} is in the read port of the cartridge's RAM, and is written");
                self.case.find(&CART_RAM_PORT, self.case.at, message);
                self.is_stirred = true;
            }
            _ => {}
        }
    }
}
