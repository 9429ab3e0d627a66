//! Serving a call to the operating system's SIOV at once, and loading an executable where a disk would boot.

use std::sync::Arc;

use beamrace_mos6502::{Bus, Cpu, flag};

use super::drive::Order;
use super::{DRIVE_1, is_sound};
use crate::board::{Board, Outlets};
use crate::bus::Wired;
use crate::media::{INITAD, RUNAD, Segment};

pub(crate) const SIOV: u16 = 0xe459;
/// Where an executable's routines return to. Nothing answers at these addresses.
pub(crate) const AFTER_INIT: u16 = 0xd7fe;
pub(crate) const AFTER_RUN: u16 = 0xd7ff;

const BOOTED: u16 = 0x09;
const DOSVEC: u16 = 0x0a;
const STATUS: u16 = 0x30;
const CRITIC: u16 = 0x42;
const COLDST: u16 = 0x244;
const DCB: u16 = 0x300;
const DSTATS: u16 = DCB + 3;

const CASSETTE: u8 = 0x60;
const READS: u8 = 0x40;
const SUCCESS: u8 = 1;
const TIMEOUT: u8 = 138;
const NAK: u8 = 139;
const CHECKSUM_ERROR: u8 = 143;

/// The processor and the board, with a note of each address that is written from outside.
pub(crate) struct Host<'a, 'b> {
    pub(crate) cpu: &'a mut Cpu,
    pub(crate) board: &'a mut Board,
    pub(crate) outlets: &'a mut Outlets<'b>,
    pub(crate) wrote: &'a mut dyn FnMut(usize),
}

impl Host<'_, '_> {
    /// A cycle of the processor's.
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        Wired::new(self.board, self.outlets).read(address)
    }

    fn store(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
            let address = address.wrapping_add(offset);
            self.board.store(address, byte, self.outlets);
            if let Some(offset) = self.board.memory.ram_offset(address) {
                (self.wrote)(offset);
            }
        }
    }

    fn call(&mut self, routine: u16, return_address: u16) {
        for byte in (return_address - 1).to_be_bytes() {
            self.store(0x100 | u16::from(self.cpu.s), &[byte]);
            self.cpu.s = self.cpu.s.wrapping_sub(1);
        }
        self.cpu.pc = routine;
    }

    /// Does what the device control block asks, and returns as SIO does.
    pub(crate) fn serve(&mut self) {
        let memory = &self.board.memory;
        let [device, unit, command, direction] = std::array::from_fn(|at| memory.view[usize::from(DCB) + at]);
        let [buffer, length, sector] = [4, 8, 10].map(|at| memory.word(DCB + at));
        let outgoing: Vec<_> =
            (0..length).map(|at| memory.view[usize::from(buffer.wrapping_add(at))]).collect();
        let serial = &mut self.board.serial;
        let (status, mut incoming) = match (&mut serial.drive, &mut serial.recorder) {
            (_, Some(recorder)) if device == CASSETTE && direction & READS != 0 => {
                match recorder.take_record() {
                    Some(record) => (if is_sound(&record) { SUCCESS } else { CHECKSUM_ERROR }, record),
                    None => (TIMEOUT, Vec::new()),
                }
            }
            (Some(drive), _) if device.wrapping_add(unit).wrapping_sub(1) == DRIVE_1 => {
                match drive.order(command, sector) {
                    Order::Refused => (NAK, Vec::new()),
                    Order::Give(bytes) if bytes.len() < length.into() => (TIMEOUT, bytes),
                    Order::Give(bytes) => {
                        (if bytes.len() == length.into() { SUCCESS } else { CHECKSUM_ERROR }, bytes)
                    }
                    Order::Take(wanted) if wanted != outgoing.len() => (NAK, Vec::new()),
                    Order::Take(_) => {
                        drive.write(sector, &outgoing);
                        (SUCCESS, Vec::new())
                    }
                }
            }
            _ => (TIMEOUT, Vec::new()),
        };
        incoming.truncate(if direction & READS != 0 { length.into() } else { 0 });
        self.store(buffer, &incoming);
        for (address, byte) in [(DSTATS, status), (STATUS, status), (CRITIC, 0)] {
            self.store(address, &[byte]);
        }
        self.cpu.y = status;
        self.cpu.p = self.cpu.p & !(flag::NEGATIVE | flag::ZERO) | status & flag::NEGATIVE | flag::CARRY;
        let bytes = [0, 1].map(|_| {
            self.cpu.s = self.cpu.s.wrapping_add(1);
            self.read(0x100 | u16::from(self.cpu.s))
        });
        self.cpu.pc = u16::from_le_bytes(bytes).wrapping_add(1);
    }

    /// Where a program goes when it returns.
    pub(crate) fn leave(&mut self) {
        self.cpu.pc = u16::from_le_bytes([DOSVEC, DOSVEC + 1].map(|address| self.read(address)));
    }
}

/// An executable, and how much of it is loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Loader {
    segments: Arc<[Segment]>,
    loaded: usize,
}

impl Loader {
    pub(crate) fn new(segments: Vec<Segment>) -> Self {
        Self { segments: segments.into(), loaded: 0 }
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.loaded > 0
    }

    /// Loads up to the next routine that is to be called, and calls it. Gives whether that is the program itself.
    pub(crate) fn go_on(&mut self, host: &mut Host) -> bool {
        host.read(host.cpu.pc);
        if !self.has_begun() {
            host.store(BOOTED, &[1]);
            host.store(COLDST, &[0]);
            host.store(RUNAD, &self.segments[0].address.to_le_bytes());
        }
        while let Some(segment) = self.segments.get(self.loaded) {
            self.loaded += 1;
            host.store(segment.address, &segment.bytes);
            let init = host.board.memory.word(INITAD);
            if segment.covers(INITAD + 1) && init != 0 {
                host.call(init, AFTER_INIT);
                return false;
            }
        }
        host.call(host.board.memory.word(RUNAD), AFTER_RUN);
        true
    }
}
