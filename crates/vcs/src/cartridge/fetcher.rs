//! One look-up for a whole instruction, so that its fetches need none.

use beamrace_mos6502::Cpu;

use super::{Cartridge, PAGE, Place};

/// The bytes from an address on, of which at least three can be read with no side effect. The first is the lowest.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub(crate) bytes: u32,
    pub(crate) place: Place,
}

/// Keeps hold of the pages that the program was last in. So it must not outlast a change of bank, or a jam.
pub(crate) struct Fetcher<'a> {
    /// The cartridge's image, by a handle that leaves the cartridge free to be changed.
    rom: &'a [u8],
    /// With the first bytes of the next page, if that follows it in the image.
    page: &'a [u8],
    /// Where the page is in the address space, and in the image.
    address: u16,
    offset: u32,
    /// The same for a page of RAM, whose bytes may change. The address is a wide one, so that it can be none.
    ram_page: (u32, u32),
}

const NO_RAM_PAGE: (u32, u32) = (1 << 16, 0);

#[cfg_attr(not(debug_assertions), inline(always))]
fn word(memory: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(memory.get(at..at + 4)?.try_into().ok()?))
}

impl<'a> Fetcher<'a> {
    #[inline]
    pub(crate) fn new(rom: &'a [u8]) -> Self {
        Self { rom, page: &[], address: 0, offset: 0, ram_page: NO_RAM_PAGE }
    }

    /// `None` if the next instruction has to be fetched a cycle at a time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn code(&mut self, cartridge: &Cartridge, cpu: &Cpu) -> Option<Code> {
        if let Some(code) = self.code_in_page(cpu.pc) {
            return Some(code);
        }
        if let Some(code) = self.code_in_ram_page(cartridge, cpu.pc) {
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
            self.ram_page = (u32::from(cpu.pc) - within as u32, offset - within as u32);
            return self.code_in_ram_page(cartridge, cpu.pc);
        }
        let (bytes, offset) = code_at_edge(cartridge, cpu.pc)?;
        Some(Code { bytes, place: Place::Rom(offset) })
    }

    /// After a step that it had no part in, and which may have jammed the processor.
    #[inline]
    pub(crate) fn let_go(&mut self) {
        (self.page, self.ram_page) = (&[], NO_RAM_PAGE);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn code_in_page(&self, address: u16) -> Option<Code> {
        let within = address.wrapping_sub(self.address);
        let bytes = word(self.page, within.into())?;
        Some(Code { bytes, place: Place::Rom(self.offset + u32::from(within)) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn code_in_ram_page(&self, cartridge: &Cartridge, address: u16) -> Option<Code> {
        let within = u32::from(address).wrapping_sub(self.ram_page.0);
        let offset = (within <= PAGE as u32 - 3).then(|| self.ram_page.1 + within)?;
        Some(Code { bytes: word(&cartridge.ram, offset as usize)?, place: Place::ReadPort(offset) })
    }
}

/// For ROM at the end of a bank, or in the page that has the hotspots. Gives the bytes and their offset.
#[cold]
fn code_at_edge(cartridge: &Cartridge, address: u16) -> Option<(u32, u32)> {
    let byte = |nth| cartridge.quiet_rom(address.wrapping_add(nth));
    let Place::Rom(offset) = cartridge.place(address) else { return None };
    Some((u32::from_le_bytes([byte(0)?, byte(1)?, byte(2)?, 0]), offset))
}
