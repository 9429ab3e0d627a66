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
    /// What the processor would read at each address, kept up so that a read is one load.
    view: Box<[u8; 1 << 16]>,
    firmware: Firmware,
    pub(crate) cartridge: Cartridge,
    /// The console's, and then the module's if there is one.
    ram: Vec<u8>,
    shows_upper_ram: bool,
    /// It is 0 while the module's RAM lies over the BIOS.
    firmware_end: u16,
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
        let view = vec![OPEN_BUS; 1 << 16].try_into().expect("it has that length");
        let mut memory = Self {
            view,
            firmware,
            cartridge,
            ram,
            shows_upper_ram: false,
            firmware_end: firmware::SIZE as u16,
        };
        memory.map_console();
        memory.map_bank(cartridge::START);
        memory.map_bank(cartridge::SWITCHED);
        memory
    }

    fn map_console(&mut self) {
        let (built_in, module) = self.ram.split_at(BUILT_IN_SIZE);
        let (lower, upper) = self.view[..cartridge::START.into()].split_at_mut(firmware::SIZE);
        lower.copy_from_slice(if self.firmware_end == 0 {
            &module[..firmware::SIZE]
        } else {
            &*self.firmware.rom
        });
        if self.shows_upper_ram {
            return upper.copy_from_slice(&module[firmware::SIZE..]);
        }
        let (gap, mirrors) = upper.split_at_mut(usize::from(BUILT_IN_START) - firmware::SIZE);
        gap.fill(OPEN_BUS);
        mirrors.chunks_mut(BUILT_IN_SIZE).for_each(|mirror| mirror.copy_from_slice(built_in));
    }

    fn map_bank(&mut self, address: u16) {
        let bank = self.cartridge.bank_at(address);
        self.view[address.into()..][..bank.len()].copy_from_slice(bank);
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn select_bank(&mut self, bank: usize) {
        if self.cartridge.select(bank) {
            self.map_bank(cartridge::SWITCHED);
        }
    }

    pub(crate) fn show_upper_ram(&mut self, is_shown: bool) {
        self.shows_upper_ram = is_shown;
        self.map_console();
    }

    pub(crate) fn show_lower_ram(&mut self, is_shown: bool) {
        self.firmware_end = if is_shown { 0 } else { firmware::SIZE as u16 };
        self.map_console();
    }

    /// Takes the contents of another's RAM, and keeps its own map.
    pub(crate) fn take_ram(&mut self, other: Self) {
        self.ram = other.ram;
        self.map_console();
    }

    pub(crate) fn ram_size(&self) -> usize {
        self.ram.len()
    }

    #[inline]
    pub(crate) fn ram_offset(&self, address: u16) -> Option<usize> {
        let in_module = BUILT_IN_SIZE + usize::from(address);
        match address {
            cartridge::START.. => None,
            BUILT_IN_START.. if !self.shows_upper_ram => Some(usize::from(address) % BUILT_IN_SIZE),
            _ if usize::from(address) < firmware::SIZE => (self.firmware_end == 0).then_some(in_module),
            _ => self.shows_upper_ram.then_some(in_module),
        }
    }

    #[inline]
    pub(crate) fn is_firmware(&self, address: u16) -> bool {
        address < self.firmware_end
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

    #[inline]
    pub(crate) fn peek(&self, address: u16) -> u8 {
        self.view[usize::from(address)]
    }

    /// As many bytes as an instruction can have.
    #[inline]
    pub(crate) fn peek_four(&self, address: u16) -> [u8; 4] {
        let at = |offset| self.peek(address.wrapping_add(offset));
        [at(0), at(1), at(2), at(3)]
    }

    #[inline]
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        // A cartridge with no banks ignores this.
        if address >= cartridge::FIRST_SELECTOR {
            self.select_bank(address.into());
        }
        self.peek(address)
    }

    /// It cannot panic, since a call would give each instruction that writes a stack frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        let offset = if (BUILT_IN_START..cartridge::START).contains(&address) && !self.shows_upper_ram {
            let offset = usize::from(address) % BUILT_IN_SIZE;
            let mirrors =
                self.view[BUILT_IN_START.into()..cartridge::START.into()].as_chunks_mut::<BUILT_IN_SIZE>().0;
            for mirror in mirrors {
                mirror[offset] = value;
            }
            offset
        } else {
            let Some(offset) = self.ram_offset(address) else { return };
            self.view[usize::from(address)] = value;
            offset
        };
        if let Some(byte) = self.ram.get_mut(offset) {
            *byte = value;
        }
    }
}
