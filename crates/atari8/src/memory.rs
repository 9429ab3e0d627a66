//! RAM, the ROMs, and the XL's switching among them by PORTB.
//!
//! The processor's 64K are kept flat, so that a read is one load. Switching copies blocks in and out of that view.

use std::sync::Arc;

use beamrace_machine::PowerOnNoise;

use crate::firmware::{Firmware, ROM_START};

pub(crate) const BLOCK_BITS: u32 = 10;
pub(crate) const BLOCK: usize = 1 << BLOCK_BITS;
const BLOCKS: usize = 64;
const BANK_BLOCKS: usize = 16;
/// $D000 to $D7FF.
pub(crate) const CHIP_BLOCKS: u64 = 3 << 52;

const OS_ON: u8 = 0x01;
const BASIC_OFF: u8 = 0x02;
const CPU_BANK_OFF: u8 = 0x10;
const ANTIC_BANK_OFF: u8 = 0x20;
const SELF_TEST_OFF: u8 = 0x80;

/// What answers in a block of addresses. The number counts blocks of that memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Ram(u8),
    Os(u8),
    Cartridge(u8),
    /// The chips, and the socket for BASIC, which is empty.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    /// It is boxed, since a snapshot would otherwise copy it several times on its way through the stack.
    pub(crate) view: Box<[u8; BLOCKS * BLOCK]>,
    sources: [Source; BLOCKS],
    /// A bit for each block that is not RAM.
    pub(crate) read_only: u64,
    /// A bit for each block in which ANTIC sees other RAM than the processor does.
    antic_differs: u64,
    /// All RAM, though a block that is in the view is out of date here. Snapshots share the blocks.
    ram: Vec<Arc<[u8; BLOCK]>>,
    port: u8,
    pub(crate) firmware: Firmware,
    /// It ends at $BFFF.
    cartridge: Arc<[u8]>,
}

#[inline]
pub(crate) fn is_chip(address: u16) -> bool {
    address >> 11 == 0xd000 >> 11
}

#[inline]
pub(crate) fn block_bit(address: u16) -> u64 {
    1 << (address >> BLOCK_BITS)
}

impl Memory {
    pub(crate) fn new(
        firmware: Firmware,
        cartridge: Arc<[u8]>,
        is_large: bool,
        noise: &mut PowerOnNoise,
    ) -> Self {
        let block = |_| Arc::new(std::array::from_fn(|_| noise.byte()));
        let mut memory = Self {
            view: vec![0xff; BLOCKS * BLOCK].try_into().expect("it has that length"),
            sources: [Source::Nothing; BLOCKS],
            read_only: 0,
            antic_differs: 0,
            ram: (0..BLOCKS << u8::from(is_large)).map(block).collect(),
            port: 0,
            firmware,
            cartridge,
        };
        memory.switch(0xff);
        memory
    }

    pub(crate) fn has_cartridge(&self) -> bool {
        !self.cartridge.is_empty()
    }

    pub(crate) fn ram_size(&self) -> usize {
        self.ram.len() * BLOCK
    }

    /// Where in all of RAM an address is, if it is in RAM.
    #[inline]
    pub(crate) fn ram_offset(&self, address: u16) -> Option<usize> {
        match self.sources[usize::from(address >> BLOCK_BITS)] {
            Source::Ram(block) => Some(usize::from(block) * BLOCK + usize::from(address) % BLOCK),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_os(&self, address: u16) -> bool {
        matches!(self.sources[usize::from(address >> BLOCK_BITS)], Source::Os(_))
    }

    pub(crate) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| self.view[usize::from(at)]))
    }

    /// `bank_off` is the bit of PORTB that keeps the extra RAM from whoever asks.
    fn source(&self, block: usize, bank_off: u8) -> Source {
        let (address, port) = (block * BLOCK, self.port);
        let os = |address: usize| Source::Os(((address - usize::from(ROM_START)) / BLOCK) as u8);
        let cartridge_start = usize::from(ROM_START) - self.cartridge.len();
        match address {
            0xd000..0xd800 => Source::Nothing,
            0xc000.. if port & OS_ON != 0 => os(address),
            ..0xc000 if address >= cartridge_start => {
                Source::Cartridge(((address - cartridge_start) / BLOCK) as u8)
            }
            0xa000..0xc000 if port & BASIC_OFF == 0 => Source::Nothing,
            0x5000..0x5800 if port & (OS_ON | SELF_TEST_OFF) == OS_ON => os(address + 0x8000),
            0x4000..0x8000 if port & bank_off == 0 && self.ram.len() > BLOCKS => {
                Source::Ram((BLOCKS + usize::from(port >> 2 & 3) * BANK_BLOCKS + block % BANK_BLOCKS) as u8)
            }
            _ => Source::Ram(block as u8),
        }
    }

    pub(crate) fn switch(&mut self, port: u8) {
        if std::mem::replace(&mut self.port, port) == port {
            return;
        }
        (self.read_only, self.antic_differs) = (0, 0);
        for block in 0..BLOCKS {
            let source = self.source(block, CPU_BANK_OFF);
            self.read_only |= u64::from(!matches!(source, Source::Ram(_))) << block;
            self.antic_differs |= u64::from(source != self.source(block, ANTIC_BANK_OFF)) << block;
            let old = std::mem::replace(&mut self.sources[block], source);
            if old == source {
                continue;
            }
            let view = &mut self.view[block * BLOCK..][..BLOCK];
            if let Source::Ram(old) = old {
                Arc::make_mut(&mut self.ram[usize::from(old)]).copy_from_slice(view);
            }
            view.copy_from_slice(match source {
                Source::Ram(block) => &self.ram[usize::from(block)][..],
                Source::Os(block) => &self.firmware.rom[usize::from(block) * BLOCK..][..BLOCK],
                Source::Cartridge(block) => &self.cartridge[usize::from(block) * BLOCK..][..BLOCK],
                Source::Nothing => &[0xff; BLOCK],
            });
        }
    }

    /// The block that ANTIC finds an address in.
    #[inline]
    pub(crate) fn antic_block(&self, address: u16) -> &[u8; BLOCK] {
        let block = usize::from(address >> BLOCK_BITS);
        if self.antic_differs >> block & 1 != 0
            && let Source::Ram(hidden) = self.source(block, ANTIC_BANK_OFF)
        {
            return &self.ram[usize::from(hidden)];
        }
        &self.view.as_chunks().0[block]
    }

    #[inline]
    pub(crate) fn antic_read(&self, address: u16) -> u8 {
        self.antic_block(address)[usize::from(address) % BLOCK]
    }
}
