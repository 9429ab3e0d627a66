//! Cartridges: what answers in the top 4K of the address space, and the accesses that change it.
//!
//! No read/write line reaches the slot. So a bank is chosen by touching an address, and RAM has one window for
//! reading and another for writing.

mod detect;
mod fetcher;

use std::sync::Arc;

use beamrace_machine::{PowerOnNoise, Unseen};
pub use detect::{Scheme, is_cartridge_sized};
pub(crate) use fetcher::{Code, Fetcher};

use crate::Error;
use detect::Banking;

const K: usize = 1024;
/// The smallest window of any scheme.
const PAGE: usize = 128;
const PAGES: usize = 4 * K / PAGE;
/// Where RAM begins for [`Cartridge::plain_index`], which is beyond any image, and a place beyond both.
const PLAIN_RAM: u32 = 1 << 29;
const NOT_PLAIN: u32 = 1 << 30;

/// What is at an address: an offset into the image, or into RAM through one of its windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Rom(u32),
    ReadPort(u32),
    WritePort(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cartridge {
    scheme: Scheme,
    pub(crate) rom: Arc<[u8]>,
    pub(crate) ram: Vec<u8>,
    pages: [Place; PAGES],
    /// For each page of the whole address space, where it is in the image or RAM, if reading it does nothing else.
    plain: [u32; 2 * PAGES],
    /// Whether a bank has been chosen since the board last asked.
    pub(crate) has_switched: Unseen<bool>,
}

impl Cartridge {
    pub(crate) fn new(image: &[u8], scheme: Option<Scheme>, noise: &mut PowerOnNoise) -> Result<Self, Error> {
        let (scheme, rom) = detect::identify(image, scheme)?;
        let ram_size = match scheme.banking {
            Banking::Fa => 256,
            Banking::Cv => K,
            Banking::E7 => 2 * K,
            Banking::ThreeE => 32 * K,
            _ => PAGE * usize::from(scheme.superchip),
        };
        let mut cartridge = Self {
            scheme,
            rom: rom.into(),
            ram: (0..ram_size).map(|_| noise.byte()).collect(),
            pages: [Place::Rom(0); PAGES],
            plain: [NOT_PLAIN; 2 * PAGES],
            has_switched: Unseen(false),
        };
        cartridge.power_on(noise);
        Ok(cartridge)
    }

    /// The top of the image fills the slot, and whatever can be switched starts anywhere.
    fn power_on(&mut self, noise: &mut PowerOnNoise) {
        let size = self.rom.len();
        self.map_rom(0, 4 * K, size.saturating_sub(4 * K));
        match self.scheme.banking {
            Banking::Plain2K | Banking::Plain4K => self.map_fixed_ram(),
            Banking::F8 | Banking::F6 | Banking::F4 | Banking::Fa => {
                // The quiet seed starts where other emulators do, or else in a bank that has a reset vector.
                let usual = if matches!(self.scheme.banking, Banking::F8 | Banking::Fa) {
                    size / (4 * K) - 1
                } else {
                    0
                };
                let has_vector = |bank: &usize| self.rom[bank * 4 * K + 0xffd] & 0x10 != 0;
                let kind = [usual].into_iter().chain(0..size / (4 * K)).find(has_vector);
                self.select_4k(kind.filter(|_| noise.is_quiet()).unwrap_or(noise.byte().into()));
            }
            Banking::E0 => {
                for slice in 0..3 {
                    self.touch(0xfe0 + 8 * slice + (4 + slice + u16::from(noise.byte())) % 8);
                }
            }
            Banking::E7 => {
                self.map_rom(0, 2 * K, 0);
                self.touch(0xfe0 + u16::from(noise.byte() % 8));
                self.touch(0xfe8 + u16::from(noise.byte() % 4));
            }
            Banking::ThreeF | Banking::ThreeE => self.snoop(0x3f, noise.byte()),
            Banking::Cv => {
                // A 4K image carries what a battery kept in the RAM.
                if size == 4 * K {
                    self.ram.copy_from_slice(&self.rom[..K]);
                }
                self.map_ram(K, 0, K, 0);
            }
        }
    }

    pub(crate) fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Whether the RAM holds something at power-on.
    pub(crate) fn has_kept_ram(&self) -> bool {
        self.scheme.banking == Banking::Cv && self.rom.len() == 4 * K
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_index(&self, address: u16) -> usize {
        let address = usize::from(address);
        self.plain[address / PAGE % (2 * PAGES)] as usize + address % PAGE
    }

    /// The byte at an address anywhere, if it is in a page of ROM where no read switches anything.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_rom(&self, address: u16) -> Option<u8> {
        self.rom.get(self.plain_index(address)).copied()
    }

    /// The offset in RAM and the byte there, for an address anywhere that is in a read port.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_ram(&self, address: u16) -> Option<(u32, u8)> {
        let offset = (self.plain_index(address) as u32).wrapping_sub(PLAIN_RAM);
        Some((offset, *self.ram.get(offset as usize)?))
    }

    /// As [`Cartridge::plain_rom`], but also for the part of the last page that is below every hotspot.
    #[inline]
    pub(crate) fn quiet_rom(&self, address: u16) -> Option<u8> {
        self.plain_rom(address)
            .or_else(|| (0x1f80..0x1fe0).contains(&(address & 0x1fff)).then(|| self.peek(address)))
    }

    #[inline]
    pub(crate) fn place(&self, address: u16) -> Place {
        let within = u32::from(address) % PAGE as u32;
        match self.pages[usize::from(address) / PAGE % PAGES] {
            Place::Rom(page) => Place::Rom(page + within),
            Place::ReadPort(page) => Place::ReadPort(page + within),
            Place::WritePort(page) => Place::WritePort(page + within),
        }
    }

    /// Either window shows the RAM.
    pub(crate) fn peek(&self, address: u16) -> u8 {
        match self.place(address) {
            Place::Rom(offset) => self.rom[offset as usize],
            Place::ReadPort(offset) | Place::WritePort(offset) => self.ram[offset as usize],
        }
    }

    pub(crate) fn poke(&mut self, address: u16, value: u8) {
        match self.place(address) {
            Place::Rom(offset) => Arc::make_mut(&mut self.rom)[offset as usize] = value,
            Place::ReadPort(offset) | Place::WritePort(offset) => self.ram[offset as usize] = value,
        }
    }

    /// Reading the write window stores whatever is floating on the bus.
    #[inline]
    pub(crate) fn read(&mut self, address: u16, floating: u8) -> u8 {
        self.write(address, floating);
        self.peek(address)
    }

    #[inline]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        if address & 0xfe0 == 0xfe0 {
            self.touch(address & 0xfff);
        } else if let Place::WritePort(offset) = self.place(address) {
            self.ram[offset as usize] = value;
        }
    }

    /// Whether [`Cartridge::snoop`] can do anything.
    #[inline]
    pub(crate) fn snoops(&self) -> bool {
        matches!(self.scheme.banking, Banking::ThreeF | Banking::ThreeE)
    }

    /// A write to the TIA, which some cartridges listen to.
    #[inline]
    pub(crate) fn snoop(&mut self, address: u16, value: u8) {
        match (self.scheme.banking, address & 0x1fff) {
            (Banking::ThreeF, 0..=0x3f) | (Banking::ThreeE, 0x3f) => {
                self.map_rom(0, 2 * K, usize::from(value) * 2 * K);
            }
            (Banking::ThreeE, 0x3e) => self.map_ram(K, 0, K, usize::from(value) * K % self.ram.len()),
            _ => {}
        }
    }

    fn touch(&mut self, address: u16) {
        let from = |first: u16| usize::from(address - first);
        match (self.scheme.banking, address) {
            (Banking::F8, 0xff8..=0xff9) | (Banking::Fa, 0xff8..=0xffa) => self.select_4k(from(0xff8)),
            (Banking::F6, 0xff6..=0xff9) => self.select_4k(from(0xff6)),
            (Banking::F4, 0xff4..=0xffb) => self.select_4k(from(0xff4)),
            (Banking::E0, 0xfe0..=0xff7) => self.map_rom(from(0xfe0) / 8 * K, K, from(0xfe0) % 8 * K),
            (Banking::E7, 0xfe7) => self.map_ram(0, K, K, 0),
            (Banking::E7, 0xfe0..=0xfe6) => {
                // A smaller image lacks the first banks. One of 12K answers for them with its own first two.
                let missing = 8 - self.rom.len() / (2 * K);
                if let Some(bank) = from(0xfe0).checked_sub(missing).or((missing == 2).then(|| from(0xfe0))) {
                    self.map_rom(0, 2 * K, bank * 2 * K);
                }
            }
            (Banking::E7, 0xfe8..=0xfeb) => self.map_ram(2 * K, 2 * K + 256, 256, K + from(0xfe8) * 256),
            _ => {}
        }
    }

    fn select_4k(&mut self, bank: usize) {
        self.map_rom(0, 4 * K, bank * 4 * K);
        self.map_fixed_ram();
    }

    /// The Superchip's, or FA's.
    fn map_fixed_ram(&mut self) {
        self.map_ram(0, self.ram.len(), self.ram.len(), 0);
    }

    fn map_rom(&mut self, at: usize, length: usize, offset: usize) {
        let has_hotspots = matches!(
            self.scheme.banking,
            Banking::F8 | Banking::F6 | Banking::F4 | Banking::Fa | Banking::E0 | Banking::E7
        );
        self.has_switched.0 = true;
        let mut offset = offset % self.rom.len();
        for page in at / PAGE..(at + length) / PAGE {
            self.pages[page] = Place::Rom(offset as u32);
            self.plain[PAGES + page] =
                if has_hotspots && page == PAGES - 1 { NOT_PLAIN } else { offset as u32 };
            offset = if offset + PAGE == self.rom.len() { 0 } else { offset + PAGE };
        }
    }

    fn map_ram(&mut self, write_at: usize, read_at: usize, length: usize, offset: usize) {
        self.has_switched.0 = true;
        for within in (0..length).step_by(PAGE) {
            let offset = (offset + within) as u32;
            let (write_page, read_page) = ((write_at + within) / PAGE, (read_at + within) / PAGE);
            (self.pages[write_page], self.plain[PAGES + write_page]) = (Place::WritePort(offset), NOT_PLAIN);
            (self.pages[read_page], self.plain[PAGES + read_page]) =
                (Place::ReadPort(offset), PLAIN_RAM + offset);
        }
    }
}
