//! The address map: the BIOS, 1K of RAM repeated over $6000-$7FFF, and the cartridge. The Super Game Module can
//! put RAM of its own over $2000-$7FFF, and over the BIOS.

use beamrace_machine::{Location, PowerOnNoise};

use crate::cartridge::{self, Cartridge};
use crate::firmware::{self, Firmware};

pub(crate) const OPEN_BUS: u8 = 0xff;
pub(crate) const BUILT_IN_SIZE: usize = 1 << 10;
const BUILT_IN_START: u16 = 0x6000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    pub(crate) firmware: Firmware,
    pub(crate) cartridge: Cartridge,
    /// The console's, and then the module's if there is one.
    pub(crate) ram: Vec<u8>,
    pub(crate) shows_upper_ram: bool,
    pub(crate) shows_lower_ram: bool,
}

impl Memory {
    pub(crate) fn new(
        firmware: Firmware,
        cartridge: Cartridge,
        has_module: bool,
        noise: &mut PowerOnNoise,
    ) -> Self {
        let size = BUILT_IN_SIZE + if has_module { cartridge::START.into() } else { 0 };
        let ram = (0..size).map(|_| noise.byte()).collect();
        Self { firmware, cartridge, ram, shows_upper_ram: false, shows_lower_ram: false }
    }

    #[inline]
    pub(crate) fn ram_offset(&self, address: u16) -> Option<usize> {
        let is_low = usize::from(address) < firmware::SIZE;
        if address >= cartridge::START {
            None
        } else if if is_low { self.shows_lower_ram } else { self.shows_upper_ram } {
            Some(BUILT_IN_SIZE + usize::from(address))
        } else {
            (address >= BUILT_IN_START).then_some(usize::from(address) % BUILT_IN_SIZE)
        }
    }

    #[inline]
    pub(crate) fn is_firmware(&self, address: u16) -> bool {
        usize::from(address) < firmware::SIZE && !self.shows_lower_ram
    }

    /// Whether an instruction here would be a part of the BIOS that ours does not have.
    #[inline]
    pub(crate) fn is_gap(&self, address: u16) -> bool {
        self.is_firmware(address) && self.firmware.lacks(address)
    }

    #[inline]
    pub(crate) fn locate(&self, address: u16) -> Location {
        Location { address: address.into(), image_offset: self.cartridge.image_offset(address) }
    }

    fn peek_console(&self, address: u16) -> u8 {
        match self.ram_offset(address) {
            Some(offset) => self.ram[offset],
            None => self.firmware.rom.get(usize::from(address)).copied().unwrap_or(OPEN_BUS),
        }
    }

    #[inline]
    pub(crate) fn peek(&self, address: u16) -> u8 {
        if address >= cartridge::START { self.cartridge.peek(address) } else { self.peek_console(address) }
    }

    #[inline]
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        if address >= cartridge::START { self.cartridge.read(address) } else { self.peek_console(address) }
    }

    #[inline]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        if let Some(offset) = self.ram_offset(address) {
            self.ram[offset] = value;
        }
    }
}
