//! One look-up for a whole instruction, so that its fetches need none.

use beamrace_mos6502::Cpu;

use super::{Cartridge, PAGE, Place};

/// The bytes from an address on, of which at least three can be read with no side effect. The first is the lowest.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) bytes: u32,
    pub(crate) place: Place,
}

/// Keeps hold of the page of ROM that the program is in. So it must not outlast a change of bank, or a jam.
pub(crate) struct Fetcher<'a> {
    /// The cartridge's image, by a handle that leaves the cartridge free to be changed.
    rom: &'a [u8],
    /// With the first bytes of the next page, if that follows it in the image.
    page: &'a [u8],
    /// Where the page is in the address space, and in the image.
    address: u16,
    offset: u32,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn word(memory: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(memory.get(at..at + 4)?.try_into().ok()?))
}

impl<'a> Fetcher<'a> {
    #[inline]
    pub(crate) fn new(rom: &'a [u8]) -> Self {
        Self { rom, page: &[], address: 0, offset: 0 }
    }

    /// `None` if the next instruction has to be fetched a cycle at a time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn code(&mut self, cartridge: &Cartridge, cpu: &Cpu) -> Option<Code> {
        if let Some(code) = self.code_in_page(cpu.pc) {
            return Some(code);
        }
        if cpu.is_jammed() {
            return None;
        }
        let (within, index) = (usize::from(cpu.pc) % PAGE, cartridge.plain_index(cpu.pc));
        if index < self.rom.len() {
            let (address, offset) = (cpu.pc - within as u16, index - within);
            let runs_on = cartridge.plain_index(address.wrapping_add(PAGE as u16)) == offset + PAGE;
            self.page = &self.rom[offset..offset + PAGE + if runs_on { 3 } else { 0 }];
            (self.address, self.offset) = (address, offset as u32);
            if let Some(code) = self.code_in_page(cpu.pc) {
                return Some(code);
            }
        } else if let Some((offset, _)) = cartridge.plain_ram(cpu.pc) {
            let bytes = word(&cartridge.ram, offset as usize).filter(|_| within <= PAGE - 3)?;
            return Some(Code { bytes, place: Place::ReadPort(offset) });
        }
        let (bytes, offset) = code_at_edge(cartridge, cpu.pc)?;
        Some(Code { bytes, place: Place::Rom(offset) })
    }

    /// After a step that it had no part in, and which may have jammed the processor.
    #[inline]
    pub(crate) fn let_go(&mut self) {
        self.page = &[];
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn code_in_page(&self, address: u16) -> Option<Code> {
        let within = address.wrapping_sub(self.address);
        let bytes = word(self.page, within.into())?;
        Some(Code { bytes, place: Place::Rom(self.offset + u32::from(within)) })
    }
}

/// For ROM at the end of a bank, or in the page that has the hotspots. Gives the bytes and their offset.
#[cold]
fn code_at_edge(cartridge: &Cartridge, address: u16) -> Option<(u32, u32)> {
    let byte = |nth| cartridge.quiet_rom(address.wrapping_add(nth));
    let Place::Rom(offset) = cartridge.place(address) else { return None };
    Some((u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, 0]), offset))
}
