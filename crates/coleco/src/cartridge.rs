//! A plain cartridge of up to 32K, or a MegaCart.
//!
//! A MegaCart keeps its last bank at $8000. Reading one of the top 64 addresses puts another at $C000.

use std::sync::Arc;

use crate::Error;

pub(crate) const START: u16 = 0x8000;
pub(crate) const SWITCHED: u16 = 0xc000;
pub(crate) const BANK: usize = 16 << 10;
const PLAIN_SIZE: usize = 2 * BANK;
const MOST_BANKS: usize = 64;
pub(crate) const FIRST_SELECTOR: u16 = 0xffc0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cartridge {
    rom: Arc<[u8]>,
    /// Where in it the banks at $8000 and $C000 begin.
    banks: [usize; 2],
}

fn has_header(bank: &[u8]) -> bool {
    matches!(bank, [0x55, 0xaa, ..] | [0xaa, 0x55, ..])
}

/// Whether a file has a ColecoVision header where a cartridge of its size should.
pub fn is_cartridge(image: &[u8]) -> bool {
    has_header(if image.len() > PLAIN_SIZE { &image[image.len() - BANK..] } else { image })
}

impl Cartridge {
    pub(crate) fn new(image: &[u8]) -> Result<Self, Error> {
        let size = image.len();
        let is_banked = size > PLAIN_SIZE;
        if is_banked && (!size.is_power_of_two() || size > MOST_BANKS * BANK) {
            return Err(Error(format!(
                "a cartridge has up to 32K, or as a MegaCart 64K, 128K, 256K, 512K or 1M, and this has {size} bytes, \
                 so it may be cut off"
            )));
        }
        if !is_cartridge(image) {
            let part = if is_banked { "the last 16K bank of a MegaCart" } else { "a ColecoVision cartridge" };
            let hint =
                if is_banked { ", so it may be cut off" } else { "; this may be a MegaCart that is cut off" };
            return Err(Error(format!("{part} begins with $55 $AA or $AA $55, and this does not{hint}")));
        }
        Ok(Self { rom: image.into(), banks: if is_banked { [size - BANK, 0] } else { [0, BANK] } })
    }

    /// Where in the image an address of the slot is. It may be past the end of a small one.
    #[inline]
    fn offset(&self, address: u16) -> usize {
        self.banks[usize::from(address) / BANK % 2] + usize::from(address) % BANK
    }

    #[inline]
    pub(crate) fn image_offset(&self, address: u16) -> Option<u32> {
        let offset = self.offset(address);
        (address >= START && offset < self.rom.len()).then_some(offset as u32)
    }

    /// What is at $8000 or at $C000. A small cartridge has less than a bank there.
    pub(crate) fn bank_at(&self, address: u16) -> &[u8] {
        let rest = self.rom.get(self.offset(address)..).unwrap_or_default();
        &rest[..rest.len().min(BANK)]
    }

    #[inline]
    pub(crate) fn is_selector(&self, address: u16) -> bool {
        address >= FIRST_SELECTOR && self.rom.len() > PLAIN_SIZE
    }

    #[inline]
    fn bank_offset(&self, bank: usize) -> usize {
        (bank * BANK) & self.rom.len().wrapping_sub(1)
    }

    /// What a read of this address gives if it is a selector: a byte of the bank that it selects.
    #[inline]
    pub(crate) fn selected_byte(&self, address: u16) -> Option<u8> {
        let offset = self.bank_offset(address.into()) + usize::from(address) % BANK;
        self.rom.get(offset).copied().filter(|_| self.is_selector(address))
    }

    /// Puts a bank at $C000, if banks can be switched. Gives whether that changes anything.
    pub(crate) fn select(&mut self, bank: usize) -> bool {
        let offset = self.bank_offset(bank);
        self.rom.len() > PLAIN_SIZE && std::mem::replace(&mut self.banks[1], offset) != offset
    }
}
